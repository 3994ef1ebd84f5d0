//! A window, its device and its input: the least of an engine. Nothing here is about smoke.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::{WindowAttributes, WindowId};

/// After a stall the game goes on from where it was, rather than jump.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// How long to wait for events while there is nothing to draw into.
const NAP: Duration = Duration::from_millis(20);

/// An open window.
pub struct Window {
    /// The GPU.
    pub adapter: wgpu::Adapter,
    /// Makes the game's things on it.
    pub device: wgpu::Device,
    /// Takes the game's commands.
    pub queue: wgpu::Queue,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    window: Arc<winit::window::Window>,
    input: Input,
    event_loop: EventLoop<()>,
    last_frame: Instant,
}

/// What has happened since the last frame, and what to draw this one with.
pub struct Frame {
    /// How much time has passed.
    pub seconds: f32,
    /// Where the left button went down, in pixels.
    pub clicks: Vec<[f32; 2]>,
    /// The keys that went down (`true`) or up.
    pub keys: Vec<(KeyCode, bool)>,
    /// In pixels.
    pub size: [u32; 2],
    /// The window's picture.
    pub color: wgpu::TextureView,
    /// Submitted when the frame is presented.
    pub encoder: wgpu::CommandEncoder,
    texture: wgpu::SurfaceTexture,
}

impl Window {
    /// Opens one, with a device for it.
    pub fn open(title: &str) -> Result<Self, Box<dyn Error>> {
        let attributes = WindowAttributes::default().with_title(title).with_inner_size(LogicalSize::new(800, 600));
        let (mut event_loop, mut input) = (EventLoop::new()?, Input { attributes, ..Input::default() });
        let window = loop {
            event_loop.pump_app_events(Some(NAP), &mut input);
            if let Some(opened) = input.opened.take() {
                break Arc::new(opened?);
            }
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let adapter =
            pollster::block_on(wgpu::util::initialize_adapter_from_env_or_default(&instance, Some(&surface)))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("the GPU cannot draw into this window")?;
        // The game's colours are sRGB already.
        (config.format, config.present_mode) = (config.format.remove_srgb_suffix(), wgpu::PresentMode::AutoVsync);
        Ok(Self { adapter, device, queue, surface, config, window, input, event_loop, last_frame: Instant::now() })
    }

    /// That of each frame's picture.
    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// Waits until there is a frame to draw, or the window is closed.
    pub fn next_frame(&mut self) -> Option<Frame> {
        let mut wait = Duration::ZERO;
        let texture = loop {
            self.event_loop.pump_app_events(Some(wait), &mut self.input);
            if self.input.is_closed {
                return None;
            }
            match self.next_texture() {
                Some(texture) => break texture,
                None => wait = NAP,
            }
        };
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        Some(Frame {
            seconds: (self.last_frame - before).min(LONGEST_FRAME).as_secs_f32(),
            clicks: std::mem::take(&mut self.input.clicks),
            keys: std::mem::take(&mut self.input.keys),
            size: [self.config.width, self.config.height],
            color: texture.texture.create_view(&Default::default()),
            encoder: self.device.create_command_encoder(&Default::default()),
            texture,
        })
    }

    /// Submits a frame, and shows it.
    pub fn present(&self, frame: Frame) {
        self.queue.submit([frame.encoder.finish()]);
        frame.texture.present();
    }

    /// There is none while the window is minimized or hidden.
    fn next_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let (width, height) = self.window.inner_size().into();
        if width == 0 || height == 0 {
            return None;
        }
        if (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => Some(texture),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => None,
            _ => {
                self.surface.configure(&self.device, &self.config);
                None
            }
        }
    }
}

impl Frame {
    /// Begins a pass that clears the picture to an sRGB colour, and any depth buffer to 0.
    pub fn clear(&mut self, color: [f32; 3], depth: Option<&wgpu::TextureView>) -> wgpu::RenderPass<'_> {
        let ([r, g, b], store) = (color.map(f64::from), wgpu::StoreOp::Store);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), store };
        let color = wgpu::RenderPassColorAttachment { view: &self.color, depth_slice: None, resolve_target: None, ops };
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
        let depth = depth.map(|view| wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            ..Default::default()
        })
    }
}

#[derive(Default)]
struct Input {
    attributes: WindowAttributes,
    opened: Option<Result<winit::window::Window, winit::error::OsError>>,
    is_closed: bool,
    cursor: [f32; 2],
    clicks: Vec<[f32; 2]>,
    keys: Vec<(KeyCode, bool)>,
}

impl ApplicationHandler for Input {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.opened = Some(event_loop.create_window(self.attributes.clone()));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.is_closed = true,
            WindowEvent::CursorMoved { position, .. } => self.cursor = position.into(),
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                self.clicks.push(self.cursor);
            }
            WindowEvent::KeyboardInput { event, .. } if !event.repeat => {
                if let PhysicalKey::Code(code) = event.physical_key {
                    self.keys.push((code, event.state.is_pressed()));
                }
            }
            _ => {}
        }
    }
}
