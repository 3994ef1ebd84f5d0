//! Pulls, orbits and vortices.

use super::*;

fn dot(more: &str) -> String {
    format!(
        "{{ name: 'dot', emitter: {{ shape: 'point', offset: [0, 2, 4], duration: 0, bursts: [{{ at: 0, count: 1 }}], rise: 0,
            fadeIn: 0, minLifeTime: 99, maxLifeTime: 99, pullOffset: [0, 2, 0], {more} }} }}"
    )
}

/// From the point that it swirls round.
fn place_after(mut world: World, seconds: f64, fps: f64) -> Vec3 {
    run(&mut world, seconds, fps);
    Shown::by(&world).balls[0].center - Vec3::Y * 2.0
}

fn playing(parts: &str) -> World {
    let mut world = yard();
    world.play_at([0.0; 3], effect(parts)).unwrap();
    world
}

#[test]
fn a_pull_draws_in_at_its_speed_and_never_overshoots() {
    for fps in [7.0, 60.0, 240.0] {
        let [soon, late] = [1.0, 9.0].map(|seconds| place_after(playing(&dot("pull: 2")), seconds, fps));
        assert!(soon.distance(Vec3::Z * 2.18) < 0.02 && (0.0..0.01).contains(&late.z), "{soon} and {late} at {fps}");
        assert!(place_after(playing(&dot("pull: -2")), 1.0, fps).z > 5.8);
    }
}

#[test]
fn an_orbit_keeps_its_distance_and_turns_against_the_clock_from_above() {
    for fps in [7.0, 60.0, 240.0] {
        let [soon, late] = [1.0, 30.0].map(|seconds| place_after(playing(&dot("orbit: 4.3")), seconds, fps));
        assert!(soon.distance(4.0 * Space::ThreeD.heading(1.0)) < 0.01, "{soon} at {fps}");
        assert!((late.length() - 4.0).abs() < 0.01, "{late} at {fps}");
    }
}

const VORTEX: &str = "{ name: 'whirl', vortex: { radius: 9, pull: 2, orbit: 3, seconds: 4, offset: [0, 2, 0] } }";

#[test]
fn a_vortex_draws_in_other_smoke_at_any_frame_rate_but_not_through_a_wall() {
    let stirred = |has_wall: bool, fps: f64| {
        let mut world = playing(VORTEX);
        world.play_at([0.0, 0.0, 4.0], effect(&dot("").replace("[0, 2, 4]", "[0, 2, 0]"))).unwrap();
        if has_wall {
            world.add_level(Level::new().with_box([0.0, 5.0, 2.0], [30.0, 10.0, 0.2])).unwrap();
        }
        place_after(world, 1.5, fps)
    };
    let [slow, fast] = [30.0, 144.0].map(|fps| stirred(false, fps));
    assert!(slow.length() < 2.0 && slow.x > 0.5 && slow.distance(fast) < 0.02, "{slow} and {fast}");
    assert!(stirred(true, 60.0).distance(Vec3::Z * 4.0) < 1e-5);
}

#[test]
fn a_vortex_that_starts_late_has_drawn_its_own_smoke_in() {
    let (parts, mut late) = (format!("{VORTEX}, {}", dot("")), yard());
    late.cued(Cue::new(1).with_age(1.0)).play_at([0.0; 3], effect(&parts)).unwrap();
    let (late, on_time) = (place_after(late, 0.5, 60.0), place_after(playing(&parts), 1.5, 60.0));
    assert!(late.distance(on_time) < 0.2, "{late} and {on_time}");
}

#[test]
fn the_librarys_vortex_swallows_a_grenades_gas() {
    let [calm, swallowed] = [false, true].map(|has_vortex| {
        let mut world = yard();
        let gas = world.add_gas_at([1.0, 0.2, 0.0], GasSettings::default()).unwrap();
        run(&mut world, 3.0, 30.0);
        has_vortex.then(|| world.play_at([0.0; 3], Stock::Vortex).unwrap());
        run(&mut world, 9.0, 30.0);
        world.gas_amount(gas)
    });
    assert!(calm == 150.0 && swallowed < 50.0, "{swallowed}");
}

#[test]
fn a_heros_height_scales_every_default_and_the_library() {
    let reach = |settings: WorldSettings| {
        let mut world = World::with_settings(Space::YDown, settings.with_top_down(true)).unwrap();
        world.play_at([0.0; 2], Stock::TearGas).unwrap();
        world.add_emitter_at([0.0; 2], Preset::Dust).unwrap();
        run(&mut world, 7.0, 30.0);
        Shown::by(&world).balls.iter().map(|ball| ball.center.length() + ball.radius).fold(0.0, f32::max)
    };
    let [usual, small] = [WorldSettings::default(), WorldSettings::default().with_hero_height(16.0)].map(reach);
    assert!((small / usual - 16.0 / 36.0).abs() < 0.03 && small < 90.0, "{usual} and {small}");
    assert!(World::with_settings(Space::YDown, WorldSettings::default().with_hero_height(-1.0)).is_err());
}
