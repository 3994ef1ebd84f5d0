use proptest::prelude::*;
use smoke_core::*;

use crate::support::*;

const WALL: u64 = 9;

/// Particles that leave the origin along x, and live long.
fn gun(count: u32, speed: f32, spread: f32) -> EmitterSettings {
    let settings = EmitterSettings::default().with_emit_rate(0.0).with_bursts([TimedBurst::new(0.0, count)]);
    let settings =
        settings.with_shape(Shape::Point).with_rise(0.0).with_drag(0.0).with_aim([1.0, 0.0]).with_spread(spread);
    settings.with_min_speed(speed).with_max_speed(speed).with_min_life_time(50.0).with_fade_in(0.0)
}

fn shot_at(wall: ColliderSettings, gun: EmitterSettings) -> World {
    let mut world = World::new(Space::ThreeD);
    world.add_collider(WALL, wall).unwrap();
    world.place(WALL, [5.0, 0.0, 0.0], 0.0);
    world.add_emitter(CAR, gun).unwrap();
    run(&mut world, 1.0, 60.0);
    world
}

#[test]
fn each_shape_slides_bounces_kills_or_lets_pass() {
    for (wall, surface) in [
        (ColliderSettings::plane([1.0, 0.0]), 5.0),
        (ColliderSettings::sphere(1.0), 4.0),
        (ColliderSettings::cuboid([4.0, 1.0, 1.0]), 3.0),
    ] {
        let end = |response| shot_at(wall.clone().with_response(response).with_bounce(0.5), gun(1, 10.0, 0.0));
        assert_near(mean_center(&end(Response::Slide)).x, surface, 0.01);
        assert_near(mean_center(&end(Response::Bounce)).x, surface - 0.5 * (10.0 - surface), 0.01);
        assert_near(mean_center(&end(Response::Pass)).x, 10.0, 0.01);
        assert_eq!(end(Response::Kill).counts().particles, 0);
        assert_near(mean_center(&shot_at(wall, gun(1, 10.0, 0.0).with_collides(false))).x, 10.0, 0.01);
    }
}

#[test]
fn sliding_keeps_the_speed_along_the_wall() {
    let world = shot_at(ColliderSettings::plane([1.0, 0.0]), gun(1, 10.0, 0.0).with_aim([4.0, 3.0]));
    assert_close(mean_center(&world), Vec3::new(5.0, 6.0, 0.0), 0.01);
}

#[test]
fn a_blast_beside_a_wall_puts_no_smoke_behind_it() {
    let mut world = World::new(Space::YDown);
    world.add_collider(WALL, ColliderSettings::cuboid([0.0, 2000.0])).unwrap();
    world.explosion([-5.0, 0.0], 100.0);
    run(&mut world, 0.2, 10.0);
    assert!(balls(&world).len() == 32 && balls(&world).iter().all(|ball| ball.center.x < 0.0));
}

#[test]
fn a_car_that_drives_through_smoke_stirs_it() {
    let moved = |stir| {
        let mut world = World::new(Space::ThreeD);
        world
            .add_emitter(COP, gun(100, 0.0, 0.0).with_shape(Shape::Ball).with_emit_radius(2.0).with_drag(1.5))
            .unwrap();
        world
            .add_collider(CAR, ColliderSettings::cuboid([4.0, 1.0, 2.0]).with_response(Response::Pass).with_stir(stir))
            .unwrap();
        run_with(&mut world, 3.0, 60.0, |world, end| _ = world.place(CAR, [15.0 * (end as f32 - 1.0), 0.0, 0.0], 0.0));
        mean_center(&world).x
    };
    assert!(moved(0.0).abs() < 0.3 && moved(1.0) > 2.0, "{} and {}", moved(0.0), moved(1.0));
}

#[test]
fn a_fast_wall_pushes_smoke_ahead_of_it() {
    let mut world = World::new(Space::ThreeD);
    world.add_emitter(COP, gun(100, 0.0, 0.0).with_shape(Shape::Ball).with_emit_radius(2.0).with_drag(3.0)).unwrap();
    world.add_collider(WALL, ColliderSettings::cuboid([0.01, 500.0, 500.0]).with_stir(0.0)).unwrap();
    run_with(&mut world, 1.0, 10.0, |world, end| _ = world.place(WALL, [300.0 * (end as f32 - 0.5), 0.0, 0.0], 0.0));
    assert!(balls(&world).len() == 100 && balls(&world).iter().all(|ball| ball.center.x > 150.0));
}

fn response() -> impl Strategy<Value = Response> {
    prop_oneof![Just(Response::Slide), Just(Response::Bounce)]
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn nothing_gets_out_of_a_room_of_thin_walls(
        (seed, speed, fps) in (any::<u64>(), 1f32..=1000.0, prop_oneof![Just(10.0), 10f64..150.0]),
        (yaw, thickness, half) in (-3f32..3.0, prop_oneof![Just(0.0), 0f32..0.05], 0.5f32..30.0),
        (planes, flat, response) in (any::<bool>(), any::<bool>(), response()),
        (gravity, turbulence) in (0f32..50.0, prop_oneof![Just(0.0), 0f32..20.0]),
        center in [-500f32..500.0, -500f32..500.0],
    ) {
        let space = if flat { Space::YUp } else { Space::ThreeD };
        let mut world = World::with_settings(space, WorldSettings::default().with_seed(seed).with_scale(0.05)).unwrap();
        let (center, ahead) = (Vec2::from(center).extend(0.0), space.heading(yaw));
        let sides = if flat { vec![(ahead, Vec3::X), (Vec3::Z.cross(ahead), Vec3::Y)] }
            else { vec![(ahead, Vec3::Z), (Vec3::Y.cross(ahead), Vec3::X), (Vec3::Y, Vec3::Y)] };
        for (wall, (&(outward, own), sign)) in (10..).zip(sides.iter().flat_map(|side| [(side, 1.0), (side, -1.0)])) {
            let slab = ColliderSettings::cuboid((Vec3::ONE - own) * 2.2 * half + own * thickness);
            world.add_collider(wall, if planes { ColliderSettings::plane(own) } else { slab }.with_response(response)).unwrap();
            world.place(wall, center + outward * sign * half, yaw);
        }
        let spray = gun(40, speed, 4.0).with_emit_rate(30.0).with_gravity([0.0, -gravity]).with_turbulence(turbulence);
        world.add_emitter_at(center, spray.with_shape(Shape::Ball).with_emit_radius(2.0 * half)).unwrap();
        run(&mut world, 1.0, fps);

        prop_assert_eq!(world.counts().particles, 70);
        for ball in balls(&world) {
            let offset = ball.center - center;
            prop_assert!(sides.iter().all(|(outward, _)| offset.dot(*outward).abs() < half), "{} got out", offset);
        }
    }

    #[test]
    fn nothing_gets_through_a_small_sphere(speed in 10f32..=1000.0, radius in 0.01f32..2.0, seed in any::<u64>()) {
        let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_seed(seed)).unwrap();
        world.add_collider(WALL, ColliderSettings::sphere(radius).with_response(Response::Kill)).unwrap();
        world.place(WALL, [5.0, 0.0, 0.0], 0.0);
        world.add_emitter(CAR, gun(50, speed, 0.95 * radius / 5.0)).unwrap();
        run(&mut world, 1.0, 10.0);
        prop_assert_eq!((world.counts().spawned, world.counts().particles), (50, 0));
    }
}

#[test]
fn a_source_that_is_barely_inside_a_collider_smokes_outside_it() {
    let slope = Vec3::new(0.3, 1.0, -0.2).normalize();
    let cases = [
        (ColliderSettings::plane([0.0, 1.0, 0.0]), Vec3::Y, 0.0),
        (ColliderSettings::plane(slope), slope, 0.0),
        (ColliderSettings::cuboid([900.0, 2.0, 900.0]), Vec3::Y, 1.0),
        (ColliderSettings::sphere(200.0), Vec3::Y, 200.0),
    ];
    for ((collider, out, surface), depth) in cases.iter().flat_map(|case| [0.0, 1e-6, 0.015].map(|depth| (case, depth)))
    {
        let mut world = World::new(Space::ThreeD);
        world.add_collider(9, collider.clone()).unwrap();
        world.place(9, -*out * *surface, 0.0);
        world.add_emitter_at(-*out * depth, Preset::Chimney).unwrap();
        (0..10).for_each(|hit| {
            _ = world.explosion(out.any_orthonormal_vector() * (0.07 * hit as f32) - *out * depth, 2.0)
        });
        run(&mut world, 0.5, 30.0);
        let height = |at: Vec3| if *surface == 200.0 { (at + *out * 200.0).length() - 200.0 } else { at.dot(*out) };
        assert!(
            balls(&world).len() > 300 && balls(&world).iter().all(|ball| height(ball.center) > 0.0),
            "{collider:?} {depth}"
        );
    }
}

#[test]
fn carrying_offsets_drops_and_widening_all_stop_at_a_collider() {
    let mut world = World::new(Space::ThreeD);
    world.add_collider(9, ColliderSettings::cuboid([0.3, 90.0, 90.0])).unwrap();
    world.place(9, [2.5, 0.0, 0.0], 0.0);
    world.add_emitter(CAR, Preset::Steam.settings().with_local(true).with_aim([1.0, 0.0, 0.0])).unwrap();
    world.add_emitter(CAR, EmitterSettings::default().with_offset([0.0, 0.0, -4.0])).unwrap();
    world.add_screen(CAR, ScreenSettings::default()).unwrap();
    world.deploy(CAR);
    run_with(&mut world, 1.0, 60.0, |world, t| _ = world.place(CAR, [2.0 * t as f32, 0.0, 0.0], [-1.0, 0.0]));
    world.tune_screen(CAR, |screen| screen.with_blind_radius(15.0)).unwrap();
    assert!(balls(&world).len() > 100 && balls(&world).iter().all(|ball| ball.center.x < 2.35));
}

#[test]
fn a_collider_that_turns_in_place_leaves_alone_what_it_does_not_touch() {
    for (collider, clear) in [(ColliderSettings::sphere(2.0), 2.05), (ColliderSettings::cuboid([2.0, 2.0, 2.0]), 1.8)] {
        let mut world = World::new(Space::ThreeD);
        let still = EmitterSettings::default()
            .with_rise(0.0)
            .with_shape(Shape::Ring)
            .with_emit_radius(clear)
            .with_emit_rate(200.0);
        let emitter = world.add_emitter_at([0.0; 3], still.with_min_life_time(9.0)).unwrap();
        world.update(1.0);
        world.stop_emitter(emitter);
        world.add_collider(9, collider).unwrap();
        world.place(9, [0.0; 3], 0.0);
        world.update(0.5);
        let before = sorted_balls(&world);
        world.place(9, [0.0; 3], 3.1);
        world.update(1.0 / 60.0);
        before
            .iter()
            .zip(sorted_balls(&world))
            .for_each(|(before, after)| assert_close(after.center, before.center, 1e-5));
        assert_eq!(before.len(), 200);
    }
}
