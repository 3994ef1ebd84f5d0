use proptest::prelude::*;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

/// Which tiles can be reached from one, side by side.
fn reachable(rows: &[String], from: [usize; 2]) -> Vec<[usize; 2]> {
    let (mut seen, mut next) = (vec![from], 0);
    while let Some(&[x, y]) = seen.get(next) {
        for tile in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
            if rows[tile[1]].as_bytes()[tile[0]] == b'.' && !seen.contains(&tile) {
                seen.push(tile);
            }
        }
        next += 1;
    }
    seen
}

fn add_every_kind_of_smoke(world: &mut World, point: Vec3, heading: f32) {
    let fast = Preset::Steam.settings().with_max_speed(80.0).with_spread(3.0).with_collides(false);
    let wide = Preset::Dust.settings().with_emit_radius(5.0).with_offset([3.0, 0.5, 2.0]);
    for settings in [fast, wide, Preset::Fire.settings().with_local(true), Preset::SmokeGrenade.settings()] {
        world.add_emitter(CAR, settings.with_capacity(40)).unwrap();
    }
    world.add_screen(CAR, ScreenSettings::default().with_capacity(10)).unwrap();
    world.place(CAR, point, heading);
    world.deploy(CAR);
    world.explosion(point, 4.0);
    world.add_gas_at(point, gas_over(world.space(), 30.0).with_fill_seconds(0.3)).unwrap();
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn nothing_is_sensed_in_a_part_that_is_closed_off(
        tiles in prop::collection::vec(prop::bool::weighted(0.42), 81),
        space in prop::sample::select(&SPACES[..]),
        how in prop::sample::select(&BUILDS[..]),
        look in prop::sample::select(Look::ALL),
        (within, height, heading) in ([0.001..0.999_f32, 0.001..0.999], 0.0..2.9_f32, -3.0..3.0_f32),
    ) {
        let is_solid = |x: usize, y: usize| [x, y] != [4, 4] && (x.is_multiple_of(8) || y.is_multiple_of(8) || tiles[9 * y + x]);
        let rows: Vec<String> = (0..9).map(|y| (0..9).map(|x| if is_solid(x, y) { '#' } else { '.' }).collect()).collect();
        let (mut world, open) = (world(space, look), reachable(&rows, [4, 4]));
        build(&mut world, &rows, how);
        let source = at(space, within.map(|along| 4.0 + along), height);
        add_every_kind_of_smoke(&mut world, source, heading);
        for (frame, dt) in [0.02, 0.1, 0.3, 0.016, 0.5].into_iter().enumerate() {
            world.place(CAR, source.lerp(at(space, [4.5, 4.5], 1.0), frame as f32 / 4.0), heading + frame as f32);
            world.update(dt);
            for (x, y) in (0..11).flat_map(|x| (0..11).map(move |y| (x, y))) {
                if open.contains(&[usize::wrapping_sub(x, 1), usize::wrapping_sub(y, 1)]) {
                    continue;
                }
                let corner = |dx: f32, dy: f32, height| at(space, [x as f32 - 1.0 + dx, y as f32 - 1.0 + dy], height);
                let [a, b, c, d] = [corner(0.005, 0.005, 0.1), corner(0.995, 0.005, 2.9), corner(0.995, 0.995, 0.1), corner(0.005, 0.995, 2.9)];
                for (from, to) in [(a, b), (b, c), (c, d), (d, a), (a, c)] {
                    prop_assert_eq!(world.transmittance(from, to), 1.0, "{} to {} in {:#?}", from, to, rows);
                    prop_assert_eq!(world.density(from) + concentration(&world, from), 0.0);
                }
            }
            if !space.is_2d() {
                for y in [-0.01, 3.06] {
                    prop_assert_eq!(world.transmittance([0.0, y, 0.0], [9.0, y, 9.0]), 1.0);
                }
            }
        }
        prop_assert!(world.density(at(space, [4.5, 4.5], 1.5)) > 0.3);
    }
}

fn each_build(rows: &[&str], mut check: impl FnMut(World, Space, Build)) {
    for (space, how) in SPACES.into_iter().flat_map(|space| BUILDS.map(|how| (space, how))) {
        let mut world = world(space, Look::Classic);
        build(&mut world, rows, how);
        check(world, space, how);
    }
}

#[test]
fn touching_a_wall_is_not_crossing_it_and_no_seam_lets_sight_through() {
    each_build(&TWO_ROOMS, |world, space, how| {
        let seen = |from, low, to, high| world.visibility(at(space, from, low), at(space, to, high));
        assert_eq!(seen([2.0, 2.0], 0.0, [6.0, 5.0], 0.0), 1.0, "feet to feet, {space:?} {how:?}");
        assert_eq!(seen([2.0, 2.0], -1e-6, [6.0, 5.0], 1.7), 1.0, "sunken feet, {space:?} {how:?}");
        assert_eq!(seen([1.0, 3.0], 1.0, [7.0, 3.0], 1.0), 1.0, "wall to wall, {space:?} {how:?}");
        assert_eq!(seen([7.0, 1.5], 1.0, [7.0, 6.5], 1.0), 1.0, "along a wall, {space:?} {how:?}");
        assert_eq!(seen([2.0, 2.5], 0.0, [12.0, 2.5], 0.0), 0.0, "under a wall, {space:?} {how:?}");
        assert_eq!(seen([2.0, 3.0], 1.0, [12.0, 3.0], 1.0), 0.0, "between two tiles, {space:?} {how:?}");
        assert_eq!(world.transmittance(at(space, [2.0, 3.0], 1.0), at(space, [12.0, 3.0], 1.0)), 1.0);
    });
    each_build(&["####", "#.##", "##.#", "####"], |world, space, how| {
        assert_eq!(world.visibility(at(space, [1.5, 1.5], 1.0), at(space, [2.5, 2.5], 1.0)), 0.0, "{space:?} {how:?}");
    });
}

#[test]
fn a_source_that_has_sunk_into_a_wall_belongs_to_the_nearer_side() {
    each_build(&TWO_ROOMS, |mut world, space, how| {
        let (sunk, mut settings) = (at(space, [7.04, 3.0], 1.0), BurstSettings::explosion(2.0));
        if matches!(how, Build::Outlines | Build::Triangles) {
            settings = settings.with_normal([-1.0, 0.0, 0.0]);
        }
        world.burst(sunk, settings);
        run(&mut world, 0.5, 60.0);
        assert_eq!(world.counts().particles, 24, "{space:?} {how:?}");
        assert!(balls(&world).iter().all(|ball| ball.center.x < 7.0), "{space:?} {how:?}");
    });
}

#[test]
fn within_two_centimetres_of_a_thin_floor_up_wins() {
    for (depth, is_above) in [(0.0, true), (0.015, true), (0.05, false)] {
        let mut world = world(Space::ThreeD, Look::Classic);
        let slope = [[-50.0, -10.0, -50.0], [50.0, 10.0, -50.0], [0.0, 0.0, 90.0]];
        world.add_level(Level::from_triangles(&slope, &[[0, 1, 2]])).unwrap();
        world.explosion([5.0, 1.0 - depth, 0.0], 3.0);
        world.add_emitter_at([5.0, 1.0 - depth, 0.0], Preset::Chimney).unwrap();
        run(&mut world, 1.0, 30.0);
        assert!(balls(&world).len() > 50);
        assert!(
            balls(&world).iter().all(|ball| (ball.center.y > 0.2 * ball.center.x) == is_above || ball.center.x > 20.0),
            "{depth}"
        );
    }
}

#[test]
fn glass_stops_only_smoke_and_a_hedge_only_sight() {
    for (stops, holds_smoke) in [(Stops::Smoke, true), (Stops::Sight, false)] {
        let mut world = world(Space::YUp, Look::Classic);
        world.add_level(Level::new().with_segment([1.0, -50.0], [1.0, 50.0]).with_stops(stops)).unwrap();
        assert_eq!(world.visibility([0.0, 0.0], [2.0, 0.0]) == 1.0, holds_smoke);
        world.add_gas_at([0.0, 0.0], GasSettings::default()).unwrap();
        world.update(2.0);
        assert_eq!(world.density([2.0, 0.0]) == 0.0, holds_smoke);
    }
}

#[test]
fn a_wall_leaves_its_own_entity_alone() {
    let mut world = world(Space::ThreeD, Look::Classic);
    for (entity, x) in [(CAR, 0.0), (COP, 20.0), (3, -20.0)] {
        world.add_wall(entity, WallSettings::cuboid([4.0, 3.0, 2.0])).unwrap();
        world.place(entity, [x, 0.0, 0.0], 0.0);
    }
    assert!(world.sees(COP, CAR) && !world.sees(COP, 3));
    world.add_emitter(CAR, Preset::Fire).unwrap();
    run(&mut world, 1.0, 60.0);
    assert_eq!(world.counts().particles, 46);
    assert!(world.density([0.0, 0.5, 0.0]) > 0.5);
}

#[test]
fn a_moving_wall_pushes_smoke_ahead_of_it_at_any_speed() {
    for fps in [5.0, 60.0] {
        let mut world = world(Space::ThreeD, Look::Classic);
        let still = EmitterSettings::default().with_rise(0.0).with_emit_radius(1.0).with_min_life_time(9.0);
        world
            .add_emitter_at([0.0, 0.0, 0.0], still.with_emit_rate(0.0).with_bursts([TimedBurst::new(0.0, 50)]))
            .unwrap();
        world.add_wall(5, WallSettings::cuboid([0.01, 20.0, 20.0])).unwrap();
        world.place(5, [-3.0, 0.0, 0.0], 0.0);
        run_with(&mut world, 1.0, fps, |world, t| _ = world.place(5, [-3.0 + 10.0 * t as f32, 0.0, 0.0], 0.0));
        assert_eq!(balls(&world).iter().filter(|ball| ball.center.x > 7.0).count(), 50);
        assert_eq!(world.transmittance([6.99, -9.0, 0.0], [6.99, 9.0, 0.0]), 1.0);
    }
}

#[test]
fn a_door_turns_about_its_hinge() {
    let mut world = world(Space::YUp, Look::Classic);
    world.add_wall(5, WallSettings::cuboid([2.0, 0.1]).with_offset([1.0, 0.0])).unwrap();
    world.place(5, [0.0, 0.0], 0.0);
    let seen = |world: &World| [world.visibility([1.5, -1.0], [1.5, 1.0]), world.visibility([-1.0, 1.5], [1.0, 1.5])];
    assert_eq!(seen(&world), [0.0, 1.0]);
    world.place(5, [0.0, 0.0], std::f32::consts::FRAC_PI_2);
    assert_eq!(seen(&world), [1.0, 0.0]);
    world.remove(5);
    assert_eq!(seen(&world), [1.0, 1.0]);
}

#[test]
fn a_puff_neither_lands_nor_blinds_beyond_a_wall() {
    each_build(&TWO_ROOMS, |mut world, space, how| {
        world.add_screen(CAR, ScreenSettings::default()).unwrap();
        world.place(CAR, at(space, [6.0, 3.5], 0.5), [-1.0, 0.0]);
        for (entity, x) in [(COP, 8.5), (3, 4.0)] {
            world.tag(entity, "enemy");
            world.place(entity, at(space, [x, 3.5], 0.0), 0.0);
        }
        world.deploy(CAR);
        run(&mut world, 1.0, 30.0);
        assert!(
            world.screen(CAR).unwrap().puffs().all(|puff| (6.9..7.0).contains(&puff.position.x)),
            "{space:?} {how:?}"
        );
        assert_eq!(world.screen(CAR).unwrap().blinded(), [3], "{space:?} {how:?}");
    });
}

#[test]
fn rolling_back_undoes_a_change_of_tiles_and_a_save_keeps_it() {
    let mut world = world(Space::YUp, Look::Classic);
    let level = world.add_level(Level::from_rows(TWO_ROOMS, 1.0)).unwrap();
    let (kept, seen) = (world.clone(), |world: &World| world.visibility([2.5, 3.5], [12.5, 3.5]));
    assert_eq!(world.set_tile(level, [7, 3], false), Outcome::Done);
    assert!(world.set_tile(level, [15, 3], false).is_ignored());
    let loaded = World::load(&world.save()).unwrap();
    assert_eq!([seen(&world), seen(&kept), seen(&loaded)], [1.0, 0.0, 1.0]);
    assert_eq!((loaded.hash(), loaded.tile(level, [7, 3])), (world.hash(), Some(false)));
    assert_ne!(world.hash(), kept.hash());
    world.set_tile(level, [7, 3], true);
    assert_eq!(world.hash(), kept.hash());
    world.remove_level(level);
    assert_eq!(seen(&world), 1.0);
    world.clone_from(&kept);
    assert_eq!(seen(&world), 0.0);
}

#[test]
fn levels_are_moved_scaled_and_shifted_with_the_origin() {
    let mut world = World::new(Space::YUp);
    let level = Level::from_rows(["\u{feff}.#\r", "..\r"], 10.0).with_scale([1.0, -1.0]).with_position([100.0, 0.0]);
    let id = world.add_level(level).unwrap();
    assert_eq!([[0, 0], [1, 0], [2, 0]].map(|tile| world.tile(id, tile)), [Some(false), Some(true), None]);
    assert_near(world.sight().distance([0.0, -5.0], 0.0, 500.0, 0.3), 110.0, 0.1);
    world.shift_origin([50.0, 0.0]);
    assert_near(world.sight().distance([0.0, -5.0], 0.0, f32::INFINITY, 0.3), 160.0, 0.1);
    assert_eq!(world.sight().distance([0.0, 5.0], 0.0, 500.0, 0.3), 500.0);
}

#[test]
fn an_impossible_level_is_refused_by_its_cause() {
    let refusal = |level| World::new(Space::YDown).add_level(level).unwrap_err().to_string();
    assert!(refusal(Level::from_rows(["#"], 0.0)).contains("`tile_size` is 0.0"));
    assert!(refusal(Level::from_tiles([u32::MAX; 2], 1.0, |_, _| unreachable!())).contains("64 million"));
    assert!(refusal(Level::from_triangles(&[[0.0; 3]; 3], &[[0, 1, 3]])).contains("`indices` is 3"));
    assert!(refusal(Level::new().with_segment([0.0, f32::NAN], [1.0, 1.0])).contains("`segment`"));
    assert!(refusal(Level::new().with_box([0.0, 0.0], [-1.0, 1.0])).contains("`size`"));
    assert!(refusal(Level::from_voxels([1; 3], 1.0, |_, _, _| true)).contains("3D"));
}

#[test]
fn walls_that_are_far_away_change_nothing() {
    let mut worlds = [busy_world(Space::ThreeD), busy_world(Space::ThreeD)];
    worlds[1].add_level(Level::from_rows(TWO_ROOMS, 1.0).with_position([500.0, -500.0, 0.0])).unwrap();
    worlds.iter_mut().for_each(|world| (0..90).for_each(|frame| busy_frame(world, frame)));
    assert_eq!(balls(&worlds[0]), balls(&worlds[1]));
}

#[test]
fn seen_from_above_nothing_rises_and_presets_spray_all_round() {
    for preset in [Preset::Plain, Preset::Chimney, Preset::Fire, Preset::Steam, Preset::SmokeGrenade] {
        let mut world = World::with_settings(Space::YDown, WorldSettings::default().with_top_down(true)).unwrap();
        world.add_emitter_at([0.0, 0.0], preset.settings().with_emit_rate(300.0).with_turbulence(0.0)).unwrap();
        run(&mut world, 2.0, 30.0);
        let spread = balls(&world).iter().map(|ball| ball.center.length()).sum::<f32>() / balls(&world).len() as f32;
        assert!(mean_center(&world).length() < 0.15 * spread && spread > 8.0, "{preset:?}: {spread}");
    }
}
