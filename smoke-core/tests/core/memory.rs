use allocation_counter::measure;
use smoke_core::*;

use crate::support::*;

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut world = busy_world(Space::ThreeD);
    let (exhaust, _) = world.emitters().next().unwrap();
    let rays = [([-20.0, 1.0, 0.0], [20.0, 1.0, 0.0]); 10];
    let mut play = |frames: std::ops::Range<u32>| {
        for frame in frames {
            world.tune_emitter(exhaust, |settings| settings.with_emit_rate(f64::from(frame % 30))).unwrap();
            world.tag(COP, "enemy");
            busy_frame(&mut world, frame);
            world.transmittances(&rays, &mut [0.0; 10]);
            std::hint::black_box((world.density([0.0, 0.0]), world.hash(), world.counts()));
        }
    };
    play(0..960);
    assert_eq!(measure(|| play(960..1440)).count_total, 0);
}

#[test]
fn cloning_into_a_world_with_the_same_emitters_allocates_nothing() {
    let (mut world, mut copy) = (busy_world(Space::ThreeD), busy_world(Space::ThreeD));
    for frame in 0..720 {
        busy_frame(&mut world, frame);
        let allocations = measure(|| copy.clone_from(&world)).count_total;
        assert!(frame < 480 || allocations == 0, "{allocations} in frame {frame}");
        assert_eq!(copy.hash(), world.hash());
    }
}

#[test]
fn a_particle_takes_at_most_96_bytes() {
    let settings = EmitterSettings::default().with_capacity(100_000);
    let bytes = measure(|| drop(Emitter::new(&Environment::new(Space::ThreeD), 0, settings))).bytes_max;
    assert_eq!(bytes, 88 * 100_000);
}

#[test]
fn a_screen_tuned_to_no_puffs_takes_no_more_than_one_tuned_to_one() {
    let bytes = [0, 1].map(|puffs| {
        let mut world = World::new(Space::ThreeD);
        world.add_screen(CAR, ScreenSettings::default()).unwrap();
        measure(|| world.tune_screen(CAR, |settings| settings.with_max_puffs(puffs)).unwrap()).bytes_max
    });
    assert!(bytes[0] <= bytes[1] && bytes[1] < 1 << 20, "{bytes:?}");
}

#[test]
fn past_the_limit_on_particles_the_refusal_comes_before_the_allocation() {
    let mut world = World::new(Space::ThreeD);
    let most = limits::MAX_PARTICLES;
    let id = world.add_emitter(CAR, Preset::Fire).unwrap();
    world.add_screen(CAR, ScreenSettings::default()).unwrap();
    let refusals = measure(|| {
        assert!(Pool::<()>::new(most + 1).is_err());
        assert!(World::with_settings(Space::YUp, WorldSettings::default().with_max_particles(most + 1)).is_err());
        assert!(world.tune(|settings| settings.with_max_particles(most)).is_err());
        assert!(world.add_emitter(COP, EmitterSettings::default().with_capacity(most)).is_err());
        assert!(world.tune_emitter(id, |settings| settings.with_capacity(most)).is_err());
        assert!(world.add_screen(COP, ScreenSettings::default().with_max_puffs(u32::MAX)).is_err());
        assert!(world.add_screen(COP, ScreenSettings::default().with_max_puffs(16).with_capacity(most / 16)).is_err());
        assert!(world.tune_screen(CAR, |settings| settings.with_capacity(most / 2)).is_err());
    });
    assert!(refusals.bytes_max < 10_000, "{refusals:?}");
}

#[test]
fn a_day_of_comings_and_goings_ends_with_the_memory_of_its_first_minute() {
    let mut world = World::new(Space::ThreeD);
    // Every 20 seconds a new car, with a screen, a trail and a pursuer, takes the place of the one before.
    let mut play = |rounds: std::ops::Range<u64>| {
        for round in rounds {
            let (car, cop) = (2 * round + 2, 2 * round + 3);
            world.add_screen(car, ScreenSettings::default()).unwrap();
            world.add_emitter(car, Preset::Plain).unwrap();
            world.add_emitter_at([0.0, 0.0], EmitterSettings::default().with_duration(1.0)).unwrap();
            world.tag(cop, "enemy");
            world.watch(cop, car);
            world.remove(car - 2);
            world.remove(cop - 2);
            world.deploy(car);
            world.explosion([0.0, 0.0], 3.0);
            world.carve([0.0, 0.0], [0.0, 1.0], 1.0, 3.0);
            let events = run_with(&mut world, 20.0, 2.0, |world, end| {
                world.place(car, [0.0, 0.0, 9.0 * end as f32], 0.0);
                world.place(cop, [0.0, 0.0, 9.0 * end as f32 - 20.0], 0.0);
            });
            assert!(events.contains(&Event::Blinded { entity: cop, owner: car }));
        }
    };
    play(0..3);
    assert_eq!(measure(|| play(3..3 * 60 * 24)).bytes_current, 0);
}

#[test]
fn a_loaded_world_allocates_nothing_after_its_first_frame() {
    let mut world = World::load(&busy_after(Space::ThreeD, 960).save()).unwrap();
    busy_frame(&mut world, 960);
    let allocating: Vec<_> =
        (961..1440).filter(|&frame| measure(|| busy_frame(&mut world, frame)).count_total > 0).collect();
    assert_eq!(allocating, [0; 0]);
}

#[test]
fn snapshots_keep_only_the_memory_that_their_particles_need() {
    let mut world = World::new(Space::ThreeD);
    let brief = EmitterSettings::default().with_duration(0.0);
    let early: Vec<_> = (0..20).map(|_| world.add_emitter(COP, brief.clone()).unwrap()).collect();
    let large = EmitterSettings::default().with_capacity(100_000).with_emit_rate(2000.0);
    world.add_emitter(CAR, large).unwrap();
    let mut snapshots = Vec::new();
    assert!(measure(|| snapshots.push(world.clone())).bytes_max < 300_000, "the large pool is empty");
    snapshots.resize(8, world.clone());

    let memory = measure(|| {
        for frame in 0..200 {
            early.get(frame / 9).into_iter().for_each(|&id| world.remove_emitter(id));
            world.add_emitter_at([0.0, 0.0], brief.clone().with_duration(0.2)).unwrap();
            world.update(1.0 / 60.0);
            snapshots[frame % 8].clone_from(&world);
            assert_eq!(snapshots[frame % 8].hash(), world.hash());
        }
    });
    // Each has twice the room of 4,000 particles, and 130 small emitters.
    assert!(memory.bytes_max < 9 * 2_000_000, "{memory:?}");
}

#[test]
fn an_emitter_can_go_when_it_has_finished_though_its_entity_stays() {
    let mut world = World::new(Space::ThreeD);
    let shot = EmitterSettings::default().with_duration(0.1).with_remove_when_finished(true);
    let mut fire = || {
        let id = world.add_emitter(CAR, shot.clone()).unwrap();
        assert!(world.emitters_of(CAR).eq([id]));
        world.update(3.0);
        assert_eq!(world.events(), [Event::EmitterFinished { entity: Some(CAR), emitter: id }]);
        assert!(world.emitter(id).is_none() && world.emitters_of(CAR).next().is_none());
    };
    fire();
    assert_eq!(measure(|| (0..1000).for_each(|_| fire())).bytes_current, 0);
}
