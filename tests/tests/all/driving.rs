//! `CarDrive` and `Pursue`.

use smoke_core::scene::{Body, Playback};
use smoke_core::{Key, Space, Vec3};
use smoke_raster::stage;

use crate::support::{frames, play, scene_text, start};

fn body(playback: &Playback, name: &str) -> Body {
    playback.body(playback.scene().id(name).unwrap()).unwrap()
}

fn drive(holds: &[(Key, f64, f64)], seconds: f64) -> Playback {
    let mut playback = start(&scene_text("arcade-room"));
    holds.iter().for_each(|&(key, from, until)| _ = playback.press(key, from, until));
    playback.advance(seconds);
    playback
}

#[test]
fn a_car_reaches_its_top_speed_and_rolls_to_a_dead_stop() {
    let fast = body(&drive(&[(Key::KeyW, 0.0, 3.0)], 3.0), "Car");
    assert!(fast.velocity.distance(Vec3::Z * 24.0) < 1e-3, "{}", fast.velocity);
    let stopped = drive(&[(Key::ArrowUp, 0.0, 3.0), (Key::KeyA, 2.0, 4.0)], 10.0);
    assert_eq!(body(&stopped, "Car").velocity, Vec3::ZERO);
}

#[test]
fn the_back_key_brakes_and_then_reverses() {
    let holds = [(Key::KeyW, 0.0, 3.0), (Key::KeyS, 3.0, 9.0)];
    assert!((body(&drive(&holds, 3.5), "Car").velocity.z - 8.0).abs() < 0.01);
    assert!((body(&drive(&holds, 6.0), "Car").velocity.z + 9.6).abs() < 0.01);
}

#[test]
fn the_right_key_turns_right_on_screen_with_some_slide() {
    let playback = drive(&[(Key::KeyW, 0.0, 3.0), (Key::KeyD, 2.0, 3.0)], 2.8);
    let car = body(&playback, "Car");
    let heading = Space::ThreeD.heading(car.pose.yaw);
    let view = stage::view(&playback, [100, 100]).unwrap();
    assert!(view.project(car.pose.position + heading).unwrap().x > view.project(car.pose.position).unwrap().x);
    assert!((0.15..0.5).contains(&heading.angle_between(car.velocity)));
}

#[test]
fn a_parked_car_does_not_turn() {
    assert_eq!(body(&drive(&[(Key::KeyA, 0.0, 1.0)], 1.0), "Car").pose.yaw, 0.0);
}

fn chase(tags: &str, entry: &str) -> Playback {
    start(&format!(
        "{{
            Prey: {{ components: {{ MeshPrimitive: {{ position: [0, 1, 60] }} }} }},
            Hunter: {{ tags: [{tags}], components: {{
                MeshPrimitive: {{ position: [0, 1, 0], yaw: 3 }}, Pursue: {{ target: 'Prey', speed: 15 }},
            }} }},
            Decoy: {{ components: {{
                MeshPrimitive: {{ position: [0, 1, 0] }},
                SmokeScreen: {{ blindRadius: 30, ventSeconds: 0.1, puffLifetime: 3, emitRate: 0 }},
                Timeline: {{ entries: [{entry}] }},
            }} }},
        }}"
    ))
}

#[test]
fn a_pursuer_turns_round_keeps_its_speed_and_pulls_up_at_its_target() {
    let mut playback = chase("", "");
    playback.advance(3.0);
    assert!((body(&playback, "Hunter").velocity.length() - 15.0).abs() < 0.1);
    playback.advance(7.0);
    let gap = body(&playback, "Hunter").pose.position.distance(body(&playback, "Prey").pose.position);
    assert!((3.0..5.0).contains(&gap), "{gap}");
}

#[test]
fn a_pursuer_drops_the_chase_while_blinded_or_out_of_sight_and_then_takes_it_up() {
    let cloud = "{ at: 1, event: 'smoke', position: [0, 1, 40], count: 120, alpha: 1, size: 6, spread: 1 }";
    for (tags, entry) in [("'enemy'", "{ at: 1, event: 'smokeScreen.deploy' }"), ("", cloud)] {
        let mut playback = chase(tags, entry);
        play(&mut playback, frames(2.5, 30.0));
        let hunter = body(&playback, "Hunter");
        assert!(hunter.lost && hunter.velocity.length() < 0.1, "{entry}: {hunter:?}");
        assert!(playback.sight_lines().all(|line| !line.sees));
        play(&mut playback, frames(3.0, 30.0));
        let hunter = body(&playback, "Hunter");
        assert!(!hunter.lost && hunter.velocity.length() > 10.0, "{entry}: {hunter:?}");
    }
}
