//! Steps that are too small for an `f32` to take one at a time.

use smoke_core::*;

use crate::support::*;

fn one_particle(life: f32) -> EmitterSettings {
    let one = EmitterSettings::default().with_duration(0.0).with_bursts([TimedBurst::new(0.0, 1)]).with_rise(0.0);
    one.with_shape(Shape::Point).with_min_life_time(life).with_max_life_time(life).with_fade_in(0.0)
}

#[test]
fn a_light_wind_moves_smoke_far_from_the_origin_as_it_does_at_the_origin() {
    for (far, dt, has_collider) in
        [(1100.0, 0.01 / 144.0, false), (1024.0, 0.01 / 144.0, true), (40_000.0, 1.0 / 144.0, false)]
    {
        let drift = |x: f32| {
            let settings = WorldSettings::default().with_wind([0.5, 0.0, 0.0]);
            let mut world = World::with_settings(Space::ThreeD, settings).unwrap();
            world.add_emitter_at([x, 0.0, 0.0], one_particle(1000.0).with_drag(9.0)).unwrap();
            if has_collider {
                world.add_collider(CAR, ColliderSettings::plane([0.0, 1.0, 0.0])).unwrap();
                world.place(CAR, [x, -0.01, 0.0], 0.0);
            }
            (0..20_000).for_each(|_| _ = world.update(dt));
            mean_center(&world).x - x
        };
        assert!(drift(0.0) > 0.6);
        assert_near(drift(far), drift(0.0), 0.005 * drift(0.0));
    }
}

#[test]
fn gravity_speeds_up_fast_smoke_in_slow_motion() {
    let mut world = World::new(Space::ThreeD);
    let thrown = one_particle(9.0).with_drag(0.0).with_min_speed(100.0).with_gravity([0.0, -1.0, 0.0]);
    world.add_emitter(CAR, thrown.with_spread(0.0)).unwrap();
    let mut whole = world.clone();
    (0..100_000).for_each(|_| _ = world.update(2e-6));
    for world in [&mut world, &mut whole] {
        world.update(if world.counts().spawned == 0 { 5.2 } else { 5.0 });
    }
    assert_close(mean_center(&world), mean_center(&whole), 0.01);
}

#[test]
fn a_long_life_ends_on_time_in_tiny_steps() {
    for turbulence in [0.0, 0.1] {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter(CAR, one_particle(600.0).with_turbulence(turbulence)).unwrap();
        world.update(599.0);
        let steps = (1..100_000).find(|_| world.update(0.000_028) == Outcome::Done && world.counts().particles == 0);
        assert_near(steps.unwrap() as f32 * 0.000_028, 1.0, 0.002);
    }
}

#[test]
fn a_pool_of_its_own_keeps_an_hours_age_to_a_few_frames() {
    let mut pool: Pool = Pool::new(1).unwrap();
    pool.push(Particle { lifetime: 4000.0, ..Particle::default() });
    (0..3600 * 144).for_each(|_| pool.grow_older(1.0 / 144.0));
    assert_near(pool.ages()[0], 3600.0, 0.02);
}
