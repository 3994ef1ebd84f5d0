//! `demo`: a scene in lit 3D, behind the player's car.

mod pace;

use std::time::Instant;

use adapter_fyrox::key_of;
use adapter_fyrox::raster::{View, stage};
use adapter_fyrox::scene::{Playback, Scene};
use adapter_fyrox::text::FileWatch;
use anyhow::{Context as _, Result};
use devkit::DemoOptions;
use devkit::demo::{HELP, click, load, start, watch};
use fyrox::core::pool::Handle;
use fyrox::dpi::LogicalSize;
use fyrox::event::{ElementState, MouseButton, WindowEvent};
use fyrox::event_loop::EventLoop;
use fyrox::gui::UserInterface;
use fyrox::gui::message::{ButtonState, KeyCode, OsEvent};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder};
use fyrox::utils::translate_event;
use fyrox::window::WindowAttributes;
use starter_fyrox::{
    camera,
    hud::Hud,
    set::{self, Set},
};

use crate::host::{self, NodeHost};
use pace::Pace;

/// After a stall the scene goes on from where it was, rather than jump.
const LONGEST_FRAME: f64 = 0.25;

pub fn run(options: &DemoOptions) -> Result<()> {
    let scene = load(options)?;
    let mut host = NodeHost::new()?;
    let window = WindowAttributes::default().with_title("Smoke in Fyrox").with_inner_size(LogicalSize::new(960, 540));
    host.rig.open_window(EventLoop::new().context("there is no display")?, window)?;
    let mut demo = Demo::new(options, host, &scene)?;
    let mut last_frame = Instant::now();
    while demo.is_open && options.timing.seconds.is_none_or(|end| demo.playback.time() < end) {
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        demo.frame(options.timing.fps.map_or(elapsed.min(LONGEST_FRAME), f64::recip))?;
    }
    Ok(())
}

struct Demo<'a> {
    options: &'a DemoOptions,
    host: NodeHost,
    playback: Playback,
    set: Set,
    hud: Hud,
    pace: Pace,
    camera: Handle<Camera>,
    cursor: [f32; 2],
    file: Option<FileWatch>,
    is_open: bool,
}

impl<'a> Demo<'a> {
    fn new(options: &'a DemoOptions, mut host: NodeHost, scene: &Scene) -> Result<Self> {
        let playback = start(options, scene, &mut host)?;
        let rig = &mut host.rig;
        rig.smoke.render_passes().into_iter().for_each(|pass| rig.renderer().add_render_pass(pass));
        set::choose_quality(rig.renderer())?;
        let set = Set::new(&mut rig.engine.scenes[rig.scene]);
        let mut ui = UserInterface::new(rig.renderer().get_frame_bounds());
        let (pace, hud) = (Pace::new(&mut ui), Hud::new(&mut ui, HELP));
        rig.engine.user_interfaces.add(ui);
        let camera = CameraBuilder::new(BaseBuilder::new()).build(rig.graph());
        let file = watch(options);
        Ok(Self { options, host, playback, set, hud, pace, camera, cursor: [0.0; 2], file, is_open: true })
    }

    fn frame(&mut self, seconds: f64) -> Result<()> {
        for event in self.host.rig.window_events() {
            self.handle(&event)?;
        }
        if self.file.as_mut().is_some_and(FileWatch::poll) {
            self.restart()?;
        }
        self.playback.advance_with(seconds, &mut self.host);

        let view = self.view()?;
        let rig = &mut self.host.rig;
        self.set.show(&mut rig.engine.scenes[rig.scene], &self.playback);
        let ui = rig.engine.user_interfaces.first_mut();
        self.hud.show_marks(ui, stage::rack_marks(&self.playback, &view));
        while ui.poll_message().is_some() {}
        host::show(rig, &self.playback);
        camera::aim_at_scene(rig.graph(), self.camera, &self.playback, view.size());
        let began = Instant::now();
        rig.render()?;
        self.pace.adapt(began.elapsed(), rig)
    }

    fn view(&mut self) -> Result<View> {
        Ok(stage::view(&self.playback, self.host.rig.renderer().get_frame_size().into())?)
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match *event {
            WindowEvent::CloseRequested => self.is_open = false,
            WindowEvent::Resized(size) => self.host.rig.engine.set_frame_size(size.into())?,
            WindowEvent::CursorMoved { position, .. } => self.cursor = position.cast::<f32>().into(),
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => self.click(button)?,
            _ => {}
        }
        let Some(OsEvent::KeyboardInput { button, state, .. }) = translate_event(event) else { return Ok(()) };
        match (button, state, key_of(button)) {
            (KeyCode::Escape, ButtonState::Pressed, _) => self.is_open = false,
            (KeyCode::KeyR, ButtonState::Released, _) => self.restart()?,
            (_, _, Some(key)) => self.playback.key(key, state == ButtonState::Pressed),
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, button: MouseButton) -> Result<()> {
        let view = self.view()?;
        click(&mut self.playback, &view, self.cursor, button == MouseButton::Left);
        Ok(())
    }

    /// Plays the file from its start. While it is broken, the last good scene goes on.
    fn restart(&mut self) -> Result<()> {
        // A trial with no engine, so that a refusal leaves the nodes as they are.
        let loaded = load(self.options).and_then(|scene| Ok(Playback::new(&scene).map(|_| scene)?));
        let message = loaded.as_ref().map_or_else(|error| format!("{error:#}"), |_| HELP.to_owned());
        self.hud.say(self.host.rig.engine.user_interfaces.first(), message);
        if let Ok(scene) = loaded {
            self.host.clear();
            self.playback = start(self.options, &scene, &mut self.host)?;
        }
        Ok(())
    }
}
