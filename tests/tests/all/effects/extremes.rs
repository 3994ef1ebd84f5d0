//! Effects at the edges of what a file may say.

use allocation_counter::measure;
use smoke_core::*;

use super::*;

#[test]
fn a_flood_of_copies_or_of_births_takes_bounded_work_and_memory() {
    for parts in [
        "{ name: 'a', burst: { count: 100000 } }, { name: 'b', parent: 'a', limit: 1024, ring: { seconds: 0 } }",
        "{ name: 'a', burst: { count: 1024 } }, { name: 'c', parent: 'b', light: {} },
         { name: 'b', parent: 'a', limit: 1024, emitter: { emitRate: 1e9, minLifeTime: 0, maxLifeTime: 0, capacity: 10000 } }",
    ] {
        let mut world = World::new(Space::ThreeD);
        let memory = measure(|| {
            world.play_at([0.0; 3], effect(parts)).unwrap();
            world.update(0.02);
        });
        assert!(memory.bytes_max < 200_000_000 && world.counts().spawned < 400_000, "{memory:?} {:?}", world.counts());
    }
}

#[test]
fn copies_count_against_the_limit_on_particles() {
    let rings = (0..63).map(|index| format!("{{ name: 'r{index}', parent: 'a', limit: 1024, ring: {{}} }}"));
    let effect = effect(&format!("{{ name: 'a', burst: {{ count: 1 }} }}, {}", rings.collect::<Vec<_>>().join(",")));
    let mut world = World::new(Space::ThreeD);
    let refusal = (0..40).find_map(|_| world.play_at([0.0; 3], &effect).err());
    assert!(matches!(refusal, Some(Error::TooManyParticles { .. })));
    assert!(Effect::new(std::iter::repeat(effect.parts()[0].clone())).is_err());
}

#[test]
fn every_endless_part_ends_with_its_entity() {
    for part in ["ring: { seconds: 1e9 }", "hole: { hold: 1e9 }", "emitter: { paused: true, duration: 1 }"] {
        let mut world = World::new(Space::ThreeD);
        let id = world.play(1, effect(&format!("{{ name: 'a', {part} }}"))).unwrap();
        assert_eq!(finished(&run(&mut world, 3.0, 10.0)), []);
        world.remove(1);
        assert_eq!(finished(&run(&mut world, 5.0, 10.0)), [(Some(1), id)], "{part}");
    }
}

#[test]
fn a_gas_follows_a_change_of_scale_and_a_size_that_would_not_load_is_refused() {
    let mut world = World::new(Space::ThreeD);
    world.play_at([0.0; 3], Stock::SmokeGrenade).unwrap();
    world.update(1.0);
    world.tune(|settings| settings.with_scale(0.005)).unwrap();
    world.update(2.0);
    assert!(world.density([0.0, 0.1, 0.0]) > 1.0 && world.density([1.0, 0.1, 0.0]) == 0.0);

    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_scale(1e5)).unwrap();
    let refusal = world.play_at([0.0; 3], Play::new(effect("{ name: 'a', ring: {} }")).with_size(100.0));
    assert!(refusal.unwrap_err().to_string().contains("`size` is 100"));
}

#[test]
fn a_narrow_hole_stays_wide_open_for_its_hold() {
    let mut world = World::new(Space::ThreeD);
    world.add_gas_at([0.0, 0.0, 5.0], GasSettings::default()).unwrap();
    let hole = effect("{ name: 'a', hole: { narrow: true, radius: 0.2, length: 20, hold: 3, seconds: 1 } }");
    world.play_at([0.0, 0.0, -5.0], hole).unwrap();
    let seen = [2.9, 0.6].map(|dt| {
        world.update(dt);
        world.transmittance([0.19, 0.0, -4.0], [0.19, 0.0, 14.0]) > 0.9
    });
    assert_eq!(seen, [true, false]);
}
