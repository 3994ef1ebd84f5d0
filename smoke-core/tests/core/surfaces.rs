//! Sources where games put them: on surfaces, in corners, under doors, and far from the origin.

use proptest::prelude::*;
use proptest::sample::select;
use smoke_core::optics::{Ball, EffectLight, Hole, Optics, Sink, Source, Sprite};
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

/// Where every ball, sprite, light and hole is.
#[derive(Default)]
struct Places(Vec<Vec3>);

impl Sink for Places {
    fn next_world(&mut self, _: Optics, holes: &[Hole]) {
        self.0.extend(holes.iter().map(|hole| hole.from));
    }

    fn take(&mut self, balls: &[Ball]) {
        self.0.extend(balls.iter().map(|ball| ball.center));
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) {
        self.0.extend(sprites.iter().map(|sprite| sprite.center));
    }

    fn take_light(&mut self, light: EffectLight) {
        self.0.push(light.position);
    }
}

/// Runs a world whose first room has its corner at `origin`, and returns how much it showed, all of it in that room.
fn run_in_the_first_room(world: &mut World, origin: Vec3, frames: usize) -> Result<usize, TestCaseError> {
    let (space, mut shown) = (world.space(), 0);
    let (low, high) = (at(space, [1.0, 1.0], 0.0), at(space, [7.0, 7.0], 3.0));
    for _ in 0..frames {
        world.update(0.05);
        let mut places = Places::default();
        world.visit(&mut places);
        for place in places.0.iter().map(|&place| place - origin) {
            prop_assert!(place.cmpge(low - 1e-4).all() && place.cmple(high + 1e-4).all(), "{} is outside", place);
        }
        shown += places.0.len();
    }
    Ok(shown)
}

fn puff() -> EmitterSettings {
    EmitterSettings::default().with_duration(0.0).with_bursts([TimedBurst::new(0.0, 6)]).with_emit_radius(0.1)
}

/// One part of each kind, and sparks that fly into every surface and leave one of each there too.
fn every_part(space: Space) -> Effect {
    let sparks = puff().with_min_speed(20.0).with_max_speed(40.0).with_spread(3.1).with_drag(0.0);
    let sparks = sparks.with_min_life_time(0.3).with_max_life_time(0.4);
    let kinds = || -> [PartKind; 6] {
        [
            puff().with_offset([0.0, 4.0, 0.0]).into(),
            BurstSettings::smoke().with_count(3).into(),
            gas_over(space, 1.0).with_fill_seconds(0.1).into(),
            RingSettings::default().with_radius(1e-4).into(),
            LightSettings::default().into(),
            HoleSettings::default()
                .with_narrow(true)
                .with_radius(0.01)
                .with_length(0.5)
                .with_offset([0.0, 4.0, 0.0])
                .into(),
        ]
    };
    let mut parts = vec![EffectPart::new("sparks", sparks)];
    for (index, trigger) in [None, Some(Trigger::Hit), Some(Trigger::Death)].into_iter().enumerate() {
        parts.extend(kinds().into_iter().enumerate().map(|(place, kind)| {
            let part = EffectPart::new(format!("{index} {place}"), kind);
            trigger.map_or(part.clone(), |on| part.with_parent("sparks", on))
        }));
    }
    parts.push(
        EffectPart::new("trail", EmitterSettings::default().with_emit_rate(40.0)).with_parent("sparks", Trigger::Birth),
    );
    Effect::new(parts).unwrap()
}

fn two_rooms(space: Space, how: Build, origin: Vec3) -> World {
    let mut world = world(space, Look::Classic);
    build(&mut world, &TWO_ROOMS, how);
    world.shift_origin(origin);
    world
}

fn origins() -> impl Strategy<Value = Vec3> {
    select(vec![Vec3::ZERO, Vec3::ZERO, Vec3::new(700.0, -90.0, -400.0), Vec3::new(-2500.0, 300.0, 1800.0)])
}

/// Along one side of a room: often at its very ends, so that corners come up.
fn along() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(1.0), 0.0..0.004_f32, 0.996..1.0_f32, 0.0..1.0_f32]
}

proptest! {
    #![proptest_config(cases(160))]

    #[test]
    fn whatever_is_played_where_a_shot_ends_stays_in_the_room(
        space in select(&SPACES[..]),
        how in select(&BUILDS[..]),
        origin in origins(),
        [x, z, y] in [along(), along(), along()],
        call in 0..6,
    ) {
        let origin = if space.is_2d() { origin.with_z(0.0) } else { origin };
        let (mut world, eye) = (two_rooms(space, how, origin), origin + at(space, [3.7, 4.2], 1.6));
        let aim = origin + at(space, [1.0 + 6.0 * x, 1.0 + 6.0 * z], 3.0 * y);
        let Hit { point, normal, .. } = world.raycast(eye, eye + (aim - eye).normalize() * 40.0).unwrap();
        match call {
            0 => _ = world.play_at(point, Play::new(every_part(space)).on_surface(normal)).unwrap(),
            1 => _ = world.play_at(point, every_part(space)).unwrap(),
            2 => _ = world.burst(point, BurstSettings::explosion(1.0).with_normal(normal)),
            3 => _ = world.explosion(point, 1.0),
            4 => _ = world.add_gas_at(point, gas_over(space, 4.0).with_fill_seconds(0.2)).unwrap(),
            _ => _ = world.add_emitter_at(point, puff()).unwrap(),
        }
        prop_assert!(run_in_the_first_room(&mut world, origin, 10)? > 0);
    }

    #[test]
    fn a_source_on_the_floor_that_touches_a_wall_comes_out_into_the_room(
        space in select(&SPACES[..]),
        how in select(&BUILDS[..4]),
        origin in origins(),
        (x, z) in (select(vec![0.0, 1.0]), along()),
        (into_the_wall, into_the_floor) in (select(vec![0.0, 0.001, 0.03]), select(vec![0.0, 0.001, 0.0035, 0.015])),
        is_gas: bool,
    ) {
        let origin = if space.is_2d() { origin.with_z(0.0) } else { origin };
        let mut world = two_rooms(space, how, origin);
        let x: f32 = 1.0 + 6.0 * x + (2.0 * x - 1.0) * into_the_wall;
        let point = origin + at(space, [x, 1.0 + 6.0 * z], -into_the_floor);
        if is_gas {
            world.add_gas_at(point, gas_over(space, 4.0).with_fill_seconds(0.2)).unwrap();
        } else {
            world.add_emitter_at(point, puff()).unwrap();
        }
        prop_assert!(run_in_the_first_room(&mut world, origin, 5)? > 0);
    }

    #[test]
    fn a_grenade_that_a_door_shuts_on_comes_out_beside_the_door(
        space in select(&SPACES[..]),
        how in select(&BUILDS[..]),
        origin in origins(),
        (thickness, across, z) in (select(vec![0.04_f32, 0.2, 0.6]), -0.5..0.5_f32, 0.002..0.998_f32),
        height in select(vec![-0.01_f32, 0.0, 0.003, 0.05]),
    ) {
        let origin = if space.is_2d() { origin.with_z(0.0) } else { origin };
        let mut world = two_rooms(space, how, origin);
        world.add_gas_at(origin + at(space, [4.0 + across * thickness, 1.0 + 6.0 * z], height), gas_over(space, 4.0).with_fill_seconds(0.2)).unwrap();
        world.add_wall(9, WallSettings::cuboid(at(space, [thickness, 6.0], 3.0))).unwrap();
        world.place(9, origin + at(space, [4.0, 4.0], 1.5), 0.0);
        prop_assert!(run_in_the_first_room(&mut world, origin, 5)? > 0);
    }
}

#[test]
fn what_flies_up_to_a_ceiling_of_planes_leaves_its_children_under_it() {
    let mut world = world(Space::ThreeD, Look::Classic);
    world.add_collider(1, ColliderSettings::plane([0.0, 1.0, 0.0])).unwrap();
    world.place(1, [0.0, 2.5, 0.0], 0.0);
    let sparks = puff().with_min_speed(20.0).with_max_speed(20.0).with_spread(0.3).with_offset([0.0, 3.0, 0.0]);
    let parts =
        [EffectPart::new("sparks", sparks), EffectPart::new("dust", puff()).with_parent("sparks", Trigger::Hit)];
    world.play_at([0.0, 1.0, 0.0], Effect::new(parts).unwrap()).unwrap();
    run(&mut world, 0.5, 60.0);
    assert_eq!(balls(&world).iter().filter(|ball| ball.center.y < 2.5).count(), 6 + 36);
}

#[test]
fn a_puff_that_would_land_above_the_ceiling_smokes_under_it() {
    let mut world = two_rooms(Space::ThreeD, Build::Triangles, Vec3::ZERO);
    world.add_screen(CAR, ScreenSettings::default().with_puff_y(5.0).with_drop_back(0.0)).unwrap();
    world.place(CAR, [4.0, 1.0, 4.0], 0.0);
    world.deploy(CAR);
    assert!(run_in_the_first_room(&mut world, Vec3::ZERO, 10).unwrap() > 0);
}

#[test]
fn a_world_opens_again_whatever_was_played_at_the_edge_of_its_range() {
    for corner in [-1e9, 1e9].map(|far| [Vec3::X * far, Vec3::Z * far, Vec3::splat(far)]).into_iter().flatten() {
        for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
            let mut world = World::new(Space::ThreeD);
            world.add_level(Level::from_rows(TWO_ROOMS, 1.0).with_box(corner, [10.0; 3])).unwrap();
            world.play_at(corner, Play::new(every_part(Space::ThreeD)).on_surface(normal)).unwrap();
            for dt in [0.0, 0.1, 0.4] {
                world.update(dt);
                assert_eq!(World::load(&world.save()).map(|it| it.hash()), Ok(world.hash()), "{corner} {normal}");
            }
        }
    }
}
