//! `demo`: a scene to drive in, with weapons and a tuning panel. The built-in scene is a game.

mod controls;
mod heist;
mod hud;
mod panel;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod touch;
mod traffic;
mod ui;
mod weapons;

use std::error::Error;

use adapter_macroquad::raster::{View, stage};
use adapter_macroquad::scene::{Playback, Scene};
use adapter_macroquad::{self as smoke, DepthTarget, GraphicsError, Pose};
use macroquad::prelude::*;
use starter_macroquad::stage::{Stage, draw_racks};

use heist::{Heist, Phase};
use panel::Panel;
use touch::TouchPad;
use traffic::Traffic;
use weapons::Weapons;

/// After a stall the game goes on from where it was.
const LONGEST_FRAME: f64 = 0.25;
/// The game's own rules look at the cars at least this often.
const LONGEST_STEP: f64 = 1.0 / 50.0;

/// What to play, and for how long.
pub trait Script {
    fn start(&self) -> Result<Playback, Box<dyn Error>>;

    /// A fresh start, or what is wrong with it, if the scene has changed.
    fn reload(&mut self) -> Option<Result<Playback, String>> {
        None
    }

    /// A fixed step in place of the clock's.
    fn frame_seconds(&self) -> Option<f64> {
        None
    }

    fn is_over(&self, _playback: &Playback) -> bool {
        false
    }
}

#[cfg(target_arch = "wasm32")]
pub struct BuiltIn;

#[cfg(target_arch = "wasm32")]
impl Script for BuiltIn {
    fn start(&self) -> Result<Playback, Box<dyn Error>> {
        let mut playback = Playback::new(&built_in_scene())?;
        playback.world_mut().tune(|settings| settings.overlay(&smoke::device_settings()))?;
        info!("smoke: ready, with room for {} burst particles", playback.world().recipe().max_particles);
        Ok(playback)
    }
}

pub fn built_in_scene() -> Scene {
    Scene::load(include_bytes!("../../../../scenes/getaway.json"), "getaway.json").expect("the built-in scene is sound")
}

pub fn window() -> Conf {
    Conf { window_title: "Smoke".into(), window_width: 1280, window_height: 720, ..Default::default() }
}

pub async fn play(mut script: impl Script) -> Result<(), Box<dyn Error>> {
    let mut demo = Demo::new(script.start()?)?;
    prevent_quit();
    while !is_quit_requested() && !script.is_over(&demo.round.playback) {
        demo.frame(&mut script)?;
        next_frame().await;
    }
    Ok(())
}

/// All that starts over with the scene.
struct Round {
    playback: Playback,
    heist: Option<Heist>,
    traffic: Traffic,
    weapons: Weapons,
}

impl Round {
    fn new(mut playback: Playback) -> Self {
        if let Some(car) = playback.player() {
            playback.follow(car);
        }
        Self { heist: Heist::of(&playback), playback, traffic: Traffic::default(), weapons: Weapons::new() }
    }

    /// A new round that keeps what was tuned.
    fn again(&self, mut playback: Playback) -> Self {
        panel::carry_over(self.playback.world(), playback.world_mut());
        Self::new(playback)
    }

    fn is_over(&self) -> bool {
        self.heist.as_ref().is_some_and(|heist| matches!(heist.phase, Phase::Busted | Phase::Escaped))
    }

    /// A key that deploys a screen does nothing else.
    fn is_pressed(&self, code: KeyCode) -> bool {
        let deploys = |key| self.playback.world().screens().any(|screen| screen.listens_to(key));
        is_key_pressed(code) && !smoke::key_of(code).is_some_and(deploys)
    }

    fn advance(&mut self, seconds: f64) {
        let steps = (seconds / LONGEST_STEP).ceil().max(1.0);
        let dt = (seconds / steps) as f32;
        for _ in 0..steps as u64 {
            if let Some(heist) = &mut self.heist {
                heist.step(&mut self.playback, &mut self.traffic, dt);
            }
            self.traffic.step(&mut self.playback, dt);
            self.weapons.step(dt);
            self.playback.advance(seconds / steps);
        }
    }

    fn shoot(&mut self, view: &View, is_pointing: bool) {
        let fires_ahead = self.is_pressed(KeyCode::F);
        let Self { playback, traffic, weapons, .. } = self;
        let aim = weapons::ground_under(view, ui::mouse()).filter(|_| is_pointing);
        if let Some(place) = aim.filter(|_| is_mouse_button_pressed(MouseButton::Left)) {
            weapons.blast(playback, traffic, place);
        }
        // With no car, the beam starts at the bottom of the window.
        let edge = weapons::ground_under(view, vec2(screen_width() / 2.0, screen_height())).unwrap_or_default();
        let car = playback.player().and_then(|car| playback.world().pose(car));
        let gun = car.unwrap_or(Pose::new(smoke::Space::ThreeD, edge, 0.0));
        if aim.is_some() && is_mouse_button_pressed(MouseButton::Right) {
            weapons.beam(playback, traffic, gun, aim);
        } else if fires_ahead {
            weapons.beam(playback, traffic, gun, None);
        }
    }
}

struct Demo {
    round: Round,
    stage: Stage,
    /// A browser does not let the window's own depth be read.
    offscreen: Option<DepthTarget>,
    panel: Panel,
    pad: TouchPad,
    best_score: u32,
    problem: Option<String>,
}

impl Demo {
    fn new(playback: Playback) -> Result<Self, GraphicsError> {
        let mut stage = Stage::new()?;
        stage.painter.style_mut().resolution = smoke::Resolution::Half;
        Ok(Self {
            round: Round::new(playback),
            stage,
            offscreen: None,
            panel: Panel::default(),
            pad: TouchPad::default(),
            best_score: 0,
            problem: None,
        })
    }

    fn frame(&mut self, script: &mut impl Script) -> Result<(), Box<dyn Error>> {
        match script.reload() {
            Some(Ok(playback)) => (self.round, self.problem) = (Round::new(playback), None),
            Some(Err(problem)) => self.problem = Some(problem),
            None if self.round.is_pressed(KeyCode::R) || (self.round.is_over() && self.pad.is_tapped()) => {
                self.round = self.round.again(script.start()?)
            }
            None => {}
        }
        for (key, down) in smoke::key_changes().chain(self.pad.key_changes()) {
            self.round.playback.key(key, down);
        }
        if let Some(heist) = &mut self.round.heist {
            heist.is_practice = self.panel.is_open();
            self.best_score = self.best_score.max(heist.score);
        }
        self.round.advance(script.frame_seconds().unwrap_or(f64::from(get_frame_time()).min(LONGEST_FRAME)));

        // A minimized window has no view.
        let Ok(view) = stage::view(&self.round.playback, [screen_width() as u32, screen_height() as u32]) else {
            return Ok(());
        };
        self.draw_scene(&view)?;
        self.draw_hud(&view);
        let has_mouse = self.panel.show(&mut self.round.playback, self.stage.painter.style_mut());
        self.round.shoot(&view, !has_mouse && !self.pad.has_mouse());
        Ok(())
    }

    fn draw_scene(&mut self, view: &View) -> Result<(), GraphicsError> {
        let size = UVec2::from(view.size());
        if cfg!(target_arch = "wasm32") && self.offscreen.as_ref().is_none_or(|it| it.texture.size() != size.as_vec2())
        {
            self.offscreen = Some(DepthTarget::new(size.x, size.y)?);
        }
        self.stage.draw(&self.round.playback, view, self.offscreen.as_deref());
        set_default_camera();
        if let Some(target) = &self.offscreen {
            clear_background(self.stage.sky());
            draw_texture_ex(&target.texture, 0.0, 0.0, WHITE, DrawTextureParams { flip_y: true, ..Default::default() });
        }
        Ok(())
    }

    fn draw_hud(&self, view: &View) {
        let Round { playback, heist, weapons, .. } = &self.round;
        if self.panel.shows_blind_radius {
            hud::blind_radii(playback, view);
        }
        if self.panel.shows_sight_lines {
            hud::sight_lines(playback, view);
        }
        draw_racks(playback, view);
        if heist.as_ref().is_none_or(|heist| heist.phase == Phase::Running) {
            hud::lost_police(playback, view);
        }
        if let Some(heist) = heist {
            hud::heist(heist, self.best_score, playback, view);
        }
        if self.pad.is_shown() {
            self.pad.draw();
        } else {
            hud::controls(playback, weapons);
        }
        if let Some(rack) = playback.racks().find(|rack| playback.player().is_none_or(|car| car == rack.entity)) {
            hud::rack(rack, self.pad.is_shown());
        }
        if let Some(problem) = &self.problem {
            hud::problem(&format!("{problem}\nThe last good scene goes on."));
        }
    }
}
