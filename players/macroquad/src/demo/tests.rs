//! The demo as a player meets it.

use std::fs;

use ::tests::{Isolated, xdotool};
use adapter_macroquad::scene::settings_json;
use adapter_macroquad::{Key, Space};
use devkit::{Backend, DemoOptions, Timing};

use super::*;
use crate::commands::watch::Watched;

const CAR: &str = "{ Car: { components: { MeshPrimitive: {}, KeyboardInput: {}, CarDrive: {}, SETTINGS } } }";

const WINDOW: [&str; 2] = ["--class", "miniquad"];

fn in_window(window: Conf, test: impl Future<Output = ()> + 'static) {
    Isolated::on_screen().run(|finish| {
        macroquad::Window::from_config(window, async {
            test.await;
            finish.done();
        });
    });
}

struct Session {
    demo: Demo,
    script: Watched,
    file: tempfile::NamedTempFile,
}

impl Session {
    fn new(screen: &str) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, CAR.replace("SETTINGS", screen)).unwrap();
        let timing = Timing { fps: Some(20.0), ..Timing::default() };
        let options = DemoOptions { scene: Some(file.path().into()), timing, look: None, backend: Backend::Macroquad };
        let script = Watched::open(options).unwrap();
        Self { demo: Demo::new(script.start().unwrap()).unwrap(), script, file }
    }

    fn save(&self, screen: &str) {
        fs::write(&self.file, CAR.replace("SETTINGS", screen)).unwrap();
    }

    fn screen(&self) -> &smoke::Screen {
        self.demo.round.playback.world().screens().next().unwrap()
    }

    async fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = get_time() + 60.0;
        loop {
            next_frame().await;
            self.demo.frame(&mut self.script).unwrap();
            if is_done(self) {
                return;
            }
            assert!(get_time() < deadline, "it never happened");
        }
    }
}

fn small_window() -> Conf {
    Conf { window_width: 640, window_height: 360, ..window() }
}

#[test]
fn a_broken_file_shows_its_error_while_the_last_good_scene_goes_on() {
    in_window(small_window(), async {
        let red_pixels = || get_screen_data().bytes.chunks(4).filter(|pixel| pixel[0] > 90 && pixel[1] < 30).count();
        let mut session = Session::new("SmokeScreen: { maxCharges: 3 }");
        session.play_until(|it| it.demo.round.playback.time() > 0.2).await;
        assert!(red_pixels() < 100);

        session.save("SmokeScreen: { maxCharge: 4 }");
        session.play_until(|it| it.demo.problem.is_some()).await;
        assert!(session.demo.problem.as_ref().unwrap().contains("maxCharge") && red_pixels() > 10_000);
        xdotool(WINDOW, "key space");
        session.play_until(|it| it.screen().charges() == 2).await;

        session.save("SmokeScreen: { maxCharges: 5 }");
        session.play_until(|it| it.screen().charges() == 5).await;
        assert!(red_pixels() < 100);
    });
}

#[test]
fn a_slider_acts_on_live_puffs_and_comes_back_as_scene_json() {
    in_window(small_window(), async {
        let mut session = Session::new("SmokeScreen: { puffLifetime: 1000, ventSeconds: 0.9, dropInterval: 0.3 }");
        xdotool(WINDOW, "key space mousemove 280 24 click 1");
        session.play_until(|it| it.screen().puffs().count() == 3 && it.demo.panel.is_open()).await;

        // Near the left end of the slider for `maxPuffs`.
        xdotool(WINDOW, "mousemove 400 190 click 1");
        session.play_until(|it| it.screen().puffs().count() == 1).await;
        assert_eq!(session.demo.round.weapons.blast.progress(), 1.0, "a click on the panel is no blast");

        let pasted = CAR.replace("SETTINGS", &settings_json("SmokeScreen", session.screen().settings()));
        let pasted = Playback::new(&Scene::load(pasted.as_bytes(), "pasted").unwrap()).unwrap();
        assert_eq!(pasted.world().screens().next().unwrap().recipe(), session.screen().recipe());
    });
}

/// A car that stands in its own thick screen, and the share that shows along a line through that.
fn in_thick_smoke() -> (Round, Pose, impl Fn(&Round) -> f32) {
    let mut round = Round::new(Playback::new(&built_in_scene()).unwrap());
    round.playback.world_mut().deploy_all();
    round.advance(1.0);
    let car = round.playback.world().pose(round.playback.player().unwrap()).unwrap();
    let eye = car.position + Vec3::Y / 2.0;
    (round, car, move |round: &Round| round.playback.world().transmittance(eye, eye - 12.0 * Vec3::Z))
}

#[test]
fn the_beam_bores_a_tunnel_that_closes_again() {
    let (mut round, car, sight) = in_thick_smoke();
    assert!(sight(&round) < 0.1);
    round.weapons.beam(&mut round.playback, &mut round.traffic, car, Some(car.position - Vec3::Z));
    round.advance(0.1);
    assert!(sight(&round) > 0.5, "{}", sight(&round));
    round.advance(2.0);
    assert!(sight(&round) < 0.1);
}

#[test]
fn a_blast_opens_a_hole_that_closes_again() {
    let (mut round, car, sight) = in_thick_smoke();
    round.weapons.blast(&mut round.playback, &mut round.traffic, car.position.with_y(0.0) - 3.5 * Vec3::Z);
    assert!(sight(&round) > 0.5, "{}", sight(&round));
    round.advance(2.5);
    assert!(sight(&round) < 0.1);
}

/// Plays a round as a simple driver would, straight for the nearest gold.
fn drive(lays_smoke: bool) -> Heist {
    let mut round = Round::new(Playback::new(&built_in_scene()).unwrap());
    let id = round.playback.player().unwrap();
    while let Some(heist) = round.heist.as_ref().filter(|it| matches!(it.phase, Phase::Ready | Phase::Running)) {
        let car = round.playback.body(id).unwrap().pose;
        assert!(car.position.abs().max_element() < 65.0, "the walls hold");
        let ways = heist.loot(&round.playback).map(|loot| (loot - car.position).xz());
        let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
        let turn = way.angle_between(car.heading(Space::ThreeD).xz());
        let is_chased = round.playback.sight_lines().any(|line| line.sees && line.from.distance(line.to) < 12.0);
        for (key, down) in [(Key::KeyW, true), (Key::KeyA, turn > 0.15), (Key::KeyD, turn < -0.15)] {
            round.playback.key(key, down);
        }
        round.playback.key(Key::Space, lays_smoke && is_chased);
        round.playback.key(Key::Space, false);
        round.advance(0.1);
    }
    round.heist.unwrap()
}

#[test]
fn smoke_is_what_wins_the_game() {
    let [without, with] = [false, true].map(|lays_smoke| {
        let rounds = (0..4).map(|seed| {
            rand::srand(seed);
            let heist = drive(lays_smoke);
            println!("smoke: {lays_smoke}, {} points, {:.0} s left", heist.score, heist.seconds_left);
            heist.score
        });
        rounds.sum::<u32>()
    });
    assert!(with > 2 * without, "{with} points with smoke, {without} without");
}
