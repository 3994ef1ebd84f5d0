//! `demo`: a scene to drive in, with weapons and a tuning panel. The built-in scene is a game.

mod heist;
mod hud;
mod panel;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod traffic;
mod tuning;
mod weapons;

use std::error::Error;

use adapter_macroquad::raster::{View, stage};
use adapter_macroquad::scene::Playback;
use adapter_macroquad::{self as smoke, GraphicsError, Pose};
use macroquad::prelude::*;
use starter_macroquad::stage::{Stage, draw_racks};

use crate::gui::{self, Gui, Viewport, egui};
use crate::host;
use heist::{Heist, Phase};
use panel::Panel;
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

#[cfg(any(all(test, target_os = "linux"), target_arch = "wasm32"))]
fn built_in_scene() -> smoke::scene::Scene {
    smoke::scene::Scene::load(include_bytes!("../../../../scenes/getaway.json"), "getaway.json")
        .expect("the built-in scene is sound")
}

pub fn window() -> Conf {
    Conf { window_title: "Smoke".into(), window_width: 1280, window_height: 720, high_dpi: true, ..Default::default() }
}

pub async fn play(mut script: impl Script) -> Result<(), Box<dyn Error>> {
    let mut demo = Demo::new(script.start()?)?;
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
    fn new(mut playback: Playback, held: impl IntoIterator<Item = KeyCode>) -> Self {
        if let Some(car) = playback.player() {
            playback.follow(car);
        }
        // A key that is held goes on driving. One that deploys waits for a fresh press.
        for key in held.into_iter().filter_map(smoke::key_of) {
            if !playback.world().screens().any(|screen| screen.listens_to(key)) {
                playback.key(key, true);
            }
        }
        Self { heist: Heist::of(&playback), playback, traffic: Traffic::default(), weapons: Weapons::new() }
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

    fn shoot(&mut self, view: &View, is_pointing: bool, has_keys: bool) {
        let fires_ahead = has_keys && self.is_pressed(KeyCode::F);
        let Self { playback, traffic, weapons, .. } = self;
        let aim = weapons::ground_under(view, mouse_position().into()).filter(|_| is_pointing);
        if let Some(place) = aim.filter(|_| is_mouse_button_pressed(MouseButton::Left)) {
            weapons.blast(playback, traffic, place);
        }
        // With no car, the beam starts at the bottom of the view.
        let edge = weapons::ground_under(view, UVec2::from(view.size()).as_vec2() * vec2(0.5, 1.0)).unwrap_or_default();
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
    viewport: Viewport,
    gui: Gui,
    panel: Panel,
    best_score: u32,
    problem: Option<String>,
}

impl Demo {
    fn new(playback: Playback) -> Result<Self, GraphicsError> {
        let stage = Stage::new()?;
        let (viewport, gui, panel) = Default::default();
        Ok(Self { round: Round::new(playback, []), stage, viewport, gui, panel, best_score: 0, problem: None })
    }

    fn frame(&mut self, script: &mut impl Script) -> Result<(), Box<dyn Error>> {
        // The panel has the first claim on each click and key.
        let (area, is_pointing, has_keys) = self.gui.run(|context| {
            let was_busy = context.memory(|memory| memory.any_popup_open()) || context.wants_keyboard_input();
            let area = self.panel.show(context, &mut self.round.playback, self.stage.painter.style_mut());
            let pointer = egui::Pos2::from(mouse_position());
            let is_covered = context.layer_id_at(pointer).is_some_and(|it| it.order != egui::Order::Background);
            (area, area.contains(pointer) && !is_covered && !was_busy, !was_busy && !gui::is_command_down())
        });
        let is_dismissed = self.round.is_over() && is_pointing && is_mouse_button_pressed(MouseButton::Left);
        let wants_restart = std::mem::take(&mut self.panel.wants_restart) || is_dismissed;
        match script.reload() {
            Some(Ok(playback)) => {
                self.panel.tuning.start_over();
                (self.round, self.problem) = (Round::new(playback, get_keys_down()), None);
            }
            Some(Err(problem)) => self.problem = Some(problem),
            None if wants_restart || (has_keys && self.round.is_pressed(KeyCode::R)) => {
                let mut playback = script.start()?;
                self.panel.tuning.carry_over(&mut playback);
                self.round = Round::new(playback, get_keys_down());
            }
            None => {}
        }
        for (key, down) in smoke::key_changes().filter(|&(_, down)| has_keys || !down) {
            self.round.playback.key(key, down);
        }
        if let Some(heist) = &mut self.round.heist {
            heist.is_practice = self.panel.is_open;
            self.best_score = self.best_score.max(heist.score);
        }
        self.round.advance(script.frame_seconds().unwrap_or(f64::from(get_frame_time()).min(LONGEST_FRAME)));

        // A minimized window has no view.
        if let Ok(view) = stage::view(&self.round.playback, [area.width() as u32, area.height() as u32]) {
            self.stage.draw(&self.round.playback, &view, Some(self.viewport.target(area)?));
            self.viewport.present(area, self.stage.sky(), true);
            self.draw_hud(&view);
            self.round.shoot(&view, is_pointing && !is_dismissed, has_keys);
        }
        self.gui.draw();
        Ok(())
    }

    fn draw_hud(&self, view: &View) {
        let (Round { playback, heist, weapons, .. }, size) = (&self.round, UVec2::from(view.size()).as_vec2());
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
        if !(host::is_touched() || self.panel.is_open && hud::is_cramped(size)) {
            hud::controls(playback, weapons, size);
        }
        if let Some(rack) = playback.racks().find(|rack| playback.player().is_none_or(|car| car == rack.entity)) {
            hud::rack(rack, size, heist.as_ref().is_some_and(|heist| hud::shows_score(heist, size)));
        }
        if let Some(problem) = &self.problem {
            hud::problem(&format!("{problem}\nThe last good scene goes on."), size);
        }
    }
}
