//! `demo`: a scene in lit 3D, behind the player's car.

mod pace;

use std::path::Path;
use std::time::{Instant, SystemTime};

use adapter_fyrox::raster::{View, stage};
use adapter_fyrox::scene::{Playback, Scene};
use adapter_fyrox::{Resolution, Space, Vec3, key_of};
use anyhow::{Context as _, Result};
use devkit::DemoOptions;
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

const HELP: &str = "WASD drives    Space lays smoke    Click: explosion    Right click: beam    R: again    Esc: quit";
/// After a stall the scene goes on from where it was, rather than jump.
const LONGEST_FRAME: f64 = 0.25;
/// In metres.
const BLAST_RADIUS: f32 = 3.5;
const TUNNEL_RADIUS: f32 = 1.5;
/// In seconds.
const BEAM_FADES: f64 = 0.5;
const HOLE_CLOSES: f64 = 2.5;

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
    saved_at: Option<SystemTime>,
    is_open: bool,
}

impl<'a> Demo<'a> {
    fn new(options: &'a DemoOptions, mut host: NodeHost, scene: &Scene) -> Result<Self> {
        let playback = start(options, &mut host, scene)?;
        let rig = &mut host.rig;
        rig.smoke.render_passes().into_iter().for_each(|pass| rig.renderer().add_render_pass(pass));
        rig.smoke.scene(rig.scene).style_mut().resolution = Resolution::Half;
        rig.smoke.scene(rig.scene).set_lit_by_scene(true);
        set::choose_quality(rig.renderer())?;
        let set = Set::new(&mut rig.engine.scenes[rig.scene]);
        let mut ui = UserInterface::new(rig.renderer().get_frame_bounds());
        let (pace, hud) = (Pace::new(&mut ui), Hud::new(&mut ui, HELP));
        rig.engine.user_interfaces.add(ui);
        let camera = CameraBuilder::new(BaseBuilder::new()).build(rig.graph());
        let saved_at = options.scene.as_deref().and_then(saved_at);
        Ok(Self { options, host, playback, set, hud, pace, camera, cursor: [0.0; 2], saved_at, is_open: true })
    }

    fn frame(&mut self, seconds: f64) -> Result<()> {
        for event in self.host.rig.window_events() {
            self.handle(&event)?;
        }
        let saved_at = self.options.scene.as_deref().and_then(saved_at);
        if std::mem::replace(&mut self.saved_at, saved_at) != saved_at {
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
        let player = self.playback.player().and_then(|player| self.playback.body(player));
        let height = player.map_or(1.0, |body| body.pose.position.y);
        let [eye, ahead] = [0.0, 1.0].map(|depth| view.unproject(self.cursor, depth));
        let reach = (height - eye.y) / (ahead.y - eye.y);
        if reach <= 0.0 {
            return Ok(());
        }
        let spot = eye.lerp(ahead, reach);
        if button == MouseButton::Left {
            self.playback.world_mut().carve(spot, spot, BLAST_RADIUS, HOLE_CLOSES);
            self.playback.world_mut().explosion(spot + Vec3::Y, BLAST_RADIUS);
        } else {
            let muzzle =
                player.map_or(eye - Vec3::Y, |it| it.pose.position + it.pose.heading(Space::ThreeD) * it.size.z / 2.0);
            self.playback.fire_beam(muzzle, spot, BEAM_FADES);
            self.playback.world_mut().carve(muzzle, spot, TUNNEL_RADIUS, HOLE_CLOSES);
        }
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
            self.playback = start(self.options, &mut self.host, &scene)?;
        }
        Ok(())
    }
}

fn load(options: &DemoOptions) -> Result<Scene> {
    match &options.scene {
        Some(path) => devkit::load_scene(path),
        None => Ok(Scene::load(include_bytes!("../../../../scenes/getaway.json"), "getaway.json")?),
    }
}

fn start(options: &DemoOptions, host: &mut NodeHost, scene: &Scene) -> Result<Playback> {
    let mut playback = Playback::with_host(scene, host)?;
    options.timing.press_keys(&mut playback);
    if let Some(look) = options.look {
        playback.world_mut().tune(|settings| settings.with_look(look))?;
    }
    if let Some(player) = playback.player() {
        playback.follow(player);
    }
    Ok(playback)
}

fn saved_at(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
