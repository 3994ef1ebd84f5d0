//! Bevy with no window, and a main loop that the caller turns, so that each frame can have any length.

use std::time::Duration;

use adapter_bevy::{SmokePlugin, key_code_of};
use anyhow::{Context, Result};
use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::{ButtonState, InputPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

/// An app with the plugin in it.
#[derive(Deref, DerefMut)]
pub struct Rig(App);

impl Rig {
    /// An app with no renderer, as on a server.
    pub fn server(smoke: SmokePlugin) -> Self {
        Self::new((MinimalPlugins, InputPlugin, smoke))
    }

    /// Bevy's default plugins, set to draw each frame in full before it ends, with no window.
    pub fn offscreen_plugins() -> PluginGroupBuilder {
        DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
    }

    /// An app with these plugins, whose clock stands still between ticks.
    pub fn new<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins(plugins);
        app.insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX));
        // A frame of a day must not mean millions of fixed steps.
        app.insert_resource(Time::<Fixed>::from_duration(Duration::MAX));
        app.finish();
        app.cleanup();
        let mut rig = Self(app);
        // The first frame starts the clock, and has no length.
        rig.tick(0.0);
        rig
    }

    /// One frame.
    pub fn tick(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds))).update();
    }

    /// Sends what a window would when a key goes down or comes up.
    pub fn key(&mut self, key: adapter_bevy::Key, is_down: bool) {
        let Some(key_code) = key_code_of(key) else { return };
        let state = if is_down { ButtonState::Pressed } else { ButtonState::Released };
        let (logical_key, window) = (Key::Unidentified(NativeKey::Unidentified), Entity::PLACEHOLDER);
        self.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    /// An image for cameras to draw into, which can be [read](Self::read).
    pub fn add_target(&mut self, [width, height]: [u32; 2]) -> Handle<Image> {
        let mut image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        self.world_mut().add_asset(image)
    }

    /// Draws frames of no length until every shader that they need has been compiled.
    pub fn settle(&mut self) -> Result<()> {
        /// A new camera or mesh takes a frame to reach the renderer, and another to ask for its pipelines.
        const QUIET_FRAMES: u32 = 3;
        let mut quiet = 0;
        for _ in 0..1000 {
            self.tick(0.0);
            let cache = self.sub_app(RenderApp).world().resource::<PipelineCache>();
            quiet = if cache.waiting_pipelines().next().is_none() { quiet + 1 } else { 0 };
            if quiet == QUIET_FRAMES {
                return Ok(());
            }
        }
        anyhow::bail!("Bevy's shaders did not compile")
    }

    /// A target's pixels as RGBA, top row first.
    pub fn read(&self, target: &Handle<Image>) -> Result<Vec<u8>> {
        let world = self.sub_app(RenderApp).world();
        let (device, queue) = (world.resource::<RenderDevice>(), world.resource::<RenderQueue>());
        let texture = &world.resource::<RenderAssets<GpuImage>>().get(target).context("nothing was drawn")?.texture;
        let row = 4 * texture.width() as usize;
        let stride = RenderDevice::align_copy_bytes_per_row(row);
        let buffer = device.create_buffer(&BufferDescriptor {
            label: Some("picture"),
            size: stride as u64 * u64::from(texture.height()),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        let destination = TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        queue.submit([encoder.finish()]);
        buffer.slice(..).map_async(MapMode::Read, drop);
        device.poll(PollType::wait_indefinitely()).context("the picture cannot be read back")?;
        let rows = buffer.slice(..).get_mapped_range();
        Ok(rows.chunks(stride).map(|padded| &padded[..row]).collect::<Vec<_>>().concat())
    }
}
