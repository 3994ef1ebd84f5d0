//! The demo as a player meets it.

use std::fs;

use adapter_macroquad::scene::Scene;
use adapter_macroquad::{EmitterSettings, Key, Preset, Space};
use devkit::{Backend, DemoOptions, Timing};

use super::*;
use crate::commands::watch::Watched;
use crate::gui::robot::{Robot, in_window};
use tuning::{Mount, Subject, Tuning};

const CAR: &str = "{ Car: { components: { MeshPrimitive: {}, KeyboardInput: {}, CarDrive: {}, SETTINGS } } }";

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
        let options = DemoOptions {
            scene: Some(file.path().into()),
            timing,
            look: None,
            backend: Backend::Macroquad,
            game: None,
        };
        let script = Watched::open(options).unwrap();
        Self { demo: Demo::new(script.start().unwrap()).unwrap(), script, file }
    }

    fn save(&self, screen: &str) {
        fs::write(&self.file, CAR.replace("SETTINGS", screen)).unwrap();
    }

    fn screen(&self) -> &smoke::Screen {
        self.demo.round.playback.world().screens().next().unwrap()
    }

    fn emitters(&self) -> Vec<&EmitterSettings> {
        let world = self.demo.round.playback.world();
        world.emitters().map(|(id, _)| world.emitter(id).unwrap().settings()).collect()
    }
}

impl Robot for Session {
    fn gui(&self) -> &Gui {
        &self.demo.gui
    }

    fn frame(&mut self) {
        self.demo.frame(&mut self.script).unwrap();
    }
}

fn small_window() -> Conf {
    Conf { window_width: 720, window_height: 480, ..window() }
}

#[test]
fn a_broken_file_shows_its_error_while_the_last_good_scene_goes_on() {
    in_window(small_window(), async {
        let red_pixels = || get_screen_data().bytes.chunks(4).filter(|pixel| pixel[0] > 90 && pixel[1] < 30).count();
        let mut session = Session::new("SmokeScreen: { maxCharges: 3 }");
        session.until(|it| it.demo.round.playback.time() > 0.2).await;
        assert!(red_pixels() < 100);

        session.save("SmokeScreen: { maxCharge: 4 }");
        session.until(|it| it.demo.problem.is_some()).await;
        assert!(session.demo.problem.as_ref().unwrap().contains("maxCharge") && red_pixels() > 10_000);
        session.send("key space").await;
        session.until(|it| it.screen().charges() == 2).await;

        session.save("SmokeScreen: { maxCharges: 5 }");
        session.until(|it| it.screen().charges() == 5).await;
        assert!(red_pixels() < 100);
    });
}

#[test]
fn a_restart_keeps_the_tuning_fills_the_rack_and_leaves_a_held_key_down() {
    in_window(small_window(), async {
        let mut session = Session::new("SmokeScreen: { maxCharges: 3 }");
        session.click("⚙ Tune").await;
        session.enter("Max charges", "8").await;
        session.click("Emitters").await;
        session.click("Add one here").await;
        assert_eq!(session.demo.round.weapons.blast.progress(), 1.0, "a click on the panel is no blast");
        assert_eq!((session.screen().charges(), session.screen().recipe().max_charges), (3, 8));

        session.click("Find a setting").await;
        let before = session.demo.round.playback.time();
        session.send("key r space BackSpace BackSpace").await;
        assert!(session.demo.round.playback.time() > before && !session.screen().is_venting(), "typing is not playing");
        session.send("key Return").await;

        session.send("keydown w").await;
        session.send("key r").await;
        assert!(session.demo.round.playback.time() < before);
        assert!(session.demo.round.playback.world().is_key_down(Key::KeyW));
        assert_eq!((session.screen().charges(), session.emitters()), (8, vec![&Preset::Fire.settings()]));

        session.send("keyup w key ctrl+z").await;
        assert!(session.emitters().is_empty());
        session.click("Undo").await;
        assert_eq!(session.screen().recipe().max_charges, 3);
    });
}

#[test]
fn an_emitter_keeps_its_tuning_through_presets_and_pages_until_it_is_reset_or_removed() {
    in_window(small_window(), async {
        let mut session = Session::new("SmokeScreen: {}, Emitter: { preset: 'exhaust' }");
        for button in ["⚙ Tune", "Emitters", "Add one here", "Emitter 1", "Car"] {
            session.click(button).await;
        }
        session.enter("Emit rate", "77").await;
        for button in ["Exhaust", "Chimney", "World", "Emitters", "Chimney", "Exhaust"] {
            session.click(button).await;
        }
        let (exhaust, fire) = (Preset::Exhaust.settings(), Preset::Fire.settings());
        assert_eq!(session.emitters(), [&exhaust.clone().with_emit_rate(77), &fire]);

        session.enter("Capacity", "16000000").await;
        assert!(session.shows("This needs a capacity of"));
        session.click("Reset").await;
        assert_eq!(session.emitters(), [&exhaust, &fire]);
        session.click("Remove").await;
        session.click("Restart").await;
        assert_eq!(session.emitters(), [&fire]);
        session.click("Undo").await;
        assert_eq!(session.emitters(), [&fire, &exhaust]);
        session.click("🗙").await;
        assert!(!session.demo.panel.is_open);
    });
}

#[test]
fn an_emitter_that_is_added_to_the_car_is_one_entry_and_keeps_its_tuning_through_a_restart() {
    in_window(small_window(), async {
        let mut session = Session::new("SmokeScreen: {}");
        for button in ["⚙ Tune", "Emitters", "Add one to the car"] {
            session.click(button).await;
        }
        session.enter("Emit rate", "77").await;
        session.click("Restart").await;
        assert_eq!(session.demo.panel.tuning.emitters(&session.demo.round.playback), [Subject::Added(0)]);
        assert_eq!(session.emitters(), [&Preset::MissileTrail.settings().with_emit_rate(77)]);
    });
}

#[test]
fn scene_json_can_be_pasted_where_it_says() {
    let play = |text: &str| Playback::new(&Scene::load(text.as_bytes(), "pasted").unwrap()).unwrap();
    let mut playback = play(&CAR.replace("SETTINGS", "SmokeScreen: { maxCharges: 7 }"));
    let (mut tuning, place) = (Tuning::default(), vec3(4.0, 0.0, -9.5));
    let added = tuning.add(Mount::Point(place), Preset::Fire.into(), &mut playback).unwrap();
    let [screen, emitter] = [Subject::Screen(playback.player().unwrap()), added]
        .map(|it| tuning.scene_json(it, &tuning.read(it, &playback).unwrap(), &playback));
    assert!(screen.starts_with("// For the components of \"Car\""));

    let pasted = play(&CAR.replace("SETTINGS", &screen).replacen('{', &format!("{{{emitter}"), 1));
    let (world, entity) = (pasted.world(), pasted.scene().id("Emitter 1").unwrap());
    assert_eq!(world.screens().next().unwrap().charges(), 7);
    assert_eq!(world.pose(entity).unwrap().position, place);
    assert_eq!(*world.emitter(pasted.emitter(entity).unwrap()).unwrap().settings(), Preset::Fire.settings());
}

/// A car that stands in its own thick screen, and the share that shows along a line through that.
fn in_thick_smoke() -> (Round, Pose, impl Fn(&Round) -> f32) {
    let mut round = Round::new(Playback::new(&built_in_scene()).unwrap(), []);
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
    let mut round = Round::new(Playback::new(&built_in_scene()).unwrap(), []);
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
