//! Loose gas, vents, wind, wakes, blasts and smothering. A 2D world is seen from the side, unless it says otherwise.

use smoke_core::limits::{MAX_AIR_SECONDS, MAX_LOOSE_PARCELS};
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

const FAN: u64 = 7;

fn loose(space: Space, area: f32) -> GasSettings {
    gas_over(space, area).with_loose(true).with_duration(1e9)
}

/// A vent that moves the air over this many square metres a second.
fn add_vent(world: &mut World, place: [f32; 2], area: f32) {
    let space = world.space();
    world.place(FAN, at(space, place, 1.5), Vec3::X);
    world.add_vent(FAN, VentSettings::default().with_flow(if space.is_2d() { area } else { 3.0 * area })).unwrap();
}

/// A picture from the side, with its top row first. In 3D it is 3 m deep, from z = 0.
fn section(space: Space, rows: &[&str]) -> World {
    let (mut world, size) = (world(space, Look::Billow), [rows[0].len() as u32, rows.len() as u32]);
    let is_solid = |x: u32, y: u32| rows[rows.len() - 1 - y as usize].as_bytes()[x as usize] == b'#';
    let level = match space.is_2d() {
        true => Level::from_tiles(size, 1.0, is_solid),
        false => Level::from_voxels([size[0], size[1], 5], 1.0, |x, y, z| z % 4 == 0 || is_solid(x, y))
            .with_position([0.0, 0.0, -1.0]),
    };
    world.add_level(level).unwrap();
    world
}

/// The square metres of gas within a rectangle of a [`section`].
fn area_in(world: &World, [left, bottom, right, top]: [f32; 4]) -> f32 {
    let amounts = world.gases_in([left, bottom, -9.0], [right, top, 9.0]).map(|(_, amount)| amount);
    amounts.sum::<f32>() / if world.space().is_2d() { 1.0 } else { 3.0 }
}

#[test]
fn smoke_layers_under_a_ceiling_and_leaves_by_the_top_of_a_door_as_air_comes_in_by_its_bottom() {
    for space in SPACES {
        let mut world = section(
            space,
            &["###############", "#......#......#", "#.............#", "#.............#", "###############"],
        );
        world.add_wall(9, WallSettings::cuboid([0.2, 9.0, 9.0])).unwrap();
        world.place(9, [7.5, 2.0, 1.5], 0.0);
        let rate = if space.is_2d() { 0.2 } else { 0.6 };
        world.add_gas_at([2.5, 1.2, 1.5], loose(space, 0.0).with_rate(rate).with_buoyancy(1.0)).unwrap();
        let layers = |world: &World| [1.0, 2.0, 3.0].map(|y| area_in(world, [0.0, y, 7.5, y + 1.0]));
        run(&mut world, 15.0, 10.0);
        let early = layers(&world);
        run(&mut world, 20.0, 10.0);
        let late = layers(&world);
        assert!(early[2] > 2.0 && early[1] < 0.6 && late[1] > 1.5 && late[0] < 0.6, "{early:?} {late:?}");
        assert_near(late.iter().sum(), 7.0, 0.02);
        world.remove(9);
        run(&mut world, 3.0, 10.0);
        let [low, high] = [1.5, 2.5].map(|y| world.draught([7.5, y, 1.5]).x);
        assert!(low < -0.02 && high > 0.02, "{low} {high}");
        run(&mut world, 30.0, 10.0);
        assert!(area_in(&world, [8.0, 3.0, 15.0, 4.0]) > 2.5 && area_in(&world, [8.0, 1.0, 15.0, 2.0]) < 0.3);
    }
}

#[test]
fn heavy_gas_runs_down_steps_into_a_pit_and_comes_to_rest_there() {
    for space in SPACES {
        let mut world = section(
            space,
            &["##########", "#........#", "#........#", "###......#", "####.....#", "######...#", "##########"],
        );
        world.add_gas_at([1.5, 4.2, 1.5], loose(space, 2.0).with_buoyancy(-1.0)).unwrap();
        run(&mut world, 120.0, 1.0);
        assert!(area_in(&world, [6.0, 1.0, 9.0, 2.0]) > 1.7);
        let before = (area_in(&world, [6.0, 1.0, 7.0, 2.0]), concentration(&world, Vec3::new(7.3, 1.4, 1.5)));
        run(&mut world, 20.0, 1.0);
        assert_eq!((area_in(&world, [6.0, 1.0, 7.0, 2.0]), concentration(&world, Vec3::new(7.3, 1.4, 1.5))), before);
    }
}

#[test]
fn from_above_smoke_spreads_from_room_to_room() {
    let mut world = world(Space::YUp, Look::Billow);
    world.tune(|settings| settings.with_top_down(true)).unwrap();
    build(&mut world, &rooms_with_a_doorway(), Build::Tiles);
    world.add_gas_at([3.0, 5.0], loose(Space::YUp, 0.0).with_rate(0.5).with_buoyancy(1.0)).unwrap();
    run(&mut world, 60.0, 5.0);
    assert!((5.0..14.0).contains(&area_between(&world, [8.0, 14.0])), "{}", area_between(&world, [8.0, 14.0]));
    assert_near(
        concentration(&world, Vec3::new(10.0, 1.5, 0.0)),
        concentration(&world, Vec3::new(10.0, 5.5, 0.0)),
        0.03,
    );
}

#[test]
fn loose_gas_hides_in_proportion_to_its_concentration() {
    for (space, &look) in SPACES.into_iter().flat_map(|space| Look::ALL.iter().map(move |look| (space, look))) {
        for share in [0.006, 0.03, 0.2, 0.6] {
            let mut world = world(space, look);
            build(&mut world, &TWO_ROOMS, Build::Tiles);
            for place in 0..36 {
                let point = at(space, [1.5 + (place % 6) as f32, 1.5 + (place / 6) as f32], 1.5);
                world.add_gas_at(point, loose(space, share)).unwrap();
            }
            world.update(4.0);
            let rays = (0..40)
                .map(|ray| [1.5, 6.5].map(|x| at(space, [x, 1.5 + 0.125 * ray as f32], 0.5 + (ray % 5) as f32 * 0.5)));
            let depth = rays.map(|[from, to]| -world.transmittance(from, to).ln()).sum::<f32>() / 40.0 / 5.0;
            assert!((2.0..3.7).contains(&(depth / share)), "{space:?} {look:?}: {depth} at {share}");
        }
    }
}

#[test]
fn loose_gas_halves_in_each_half_life_also_through_a_frame_that_is_too_long_for_the_air() {
    for (space, frame) in SPACES.into_iter().flat_map(|space| [(space, 0.1), (space, 20.0)]) {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        world
            .add_gas_at(at(space, [3.0, 3.0], 0.2), loose(space, 20.0).with_half_life(10.0).with_fill_seconds(0.0))
            .unwrap();
        run(&mut world, 20.0, 1.0 / frame);
        assert_near(area_between(&world, [0.0, 8.0]), 5.0, 0.3);
    }
}

#[test]
fn a_long_frame_moves_the_air_for_only_so_long_and_timers_keep_their_time() {
    let mut world = world(Space::ThreeD, Look::Billow);
    build(&mut world, &TWO_ROOMS, Build::Tiles);
    let gas = world.add_gas_at([3.0, 0.2, 3.0], loose(Space::ThreeD, 0.0).with_rate(1.0).with_duration(100.0)).unwrap();
    world.update(99.0);
    assert_eq!(f64::from(world.gas_amount(gas)), MAX_AIR_SECONDS);
    world.update(3.9);
    assert!(world.gas(gas).is_some_and(Gas::is_fading));
    world.update(0.2);
    assert!(world.gas(gas).is_none());
}

#[test]
fn a_draught_carries_gas_and_particles_along_a_corridor_at_its_flow_over_the_section() {
    for (space, flow) in SPACES.into_iter().flat_map(|space| [(space, 2.0), (space, -2.0)]) {
        let mut world = corridor(space, 40);
        add_vent(&mut world, [1.2, 2.0], flow);
        world.update(3.0);
        assert_near(world.draught(at(space, [30.0, 2.0], 1.0)).x, 0.5 * flow, 0.04);
        world.add_gas_at(at(space, [20.0, 2.0], 1.5), loose(space, 4.0).with_fill_seconds(0.0)).unwrap();
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let puff = still
            .with_duration(0.0)
            .with_bursts([TimedBurst::new(0.0, 20)])
            .with_min_life_time(20.0)
            .with_max_life_time(20.0);
        let [light, heavy] = [5.0, 0.0]
            .map(|drag| world.add_emitter_at(at(space, [20.0, 2.0], 1.5), puff.clone().with_drag(drag)).unwrap());
        run(&mut world, 10.0, 30.0);
        let arrived = 20.0 + 5.0 * flow;
        assert_near(area_between(&world, [0.0, arrived]), 2.0, 0.4);
        assert_near(mean_center(&world.smoke_of(light)).x, arrived, 0.8);
        assert_near(mean_center(&world.smoke_of(heavy)).x, 20.0, 0.3);
    }
}

#[test]
fn an_extractor_clears_held_gas_about_as_fast_as_loose_and_nothing_through_a_wall() {
    for space in SPACES {
        let left = |rows: &[&str], is_loose: bool| {
            let mut world = world(space, Look::Billow);
            build(&mut world, rows, Build::Tiles);
            world.add_gas_at(at(space, [3.0, 3.5], 0.2), loose(space, 10.0).with_loose(is_loose)).unwrap();
            add_vent(&mut world, [13.5, 3.5], -1.5);
            run(&mut world, 50.0, 5.0);
            area_between(&world, [0.0, 15.0])
        };
        let mut open = rooms_with_a_doorway();
        open[3] = "..............#";
        let [held, loose] = [false, true].map(|is_loose| left(&open, is_loose));
        assert!((1.5..5.0).contains(&held) && (1.0..5.0).contains(&loose), "{space:?}: {held} {loose}");
        assert_eq!([false, true].map(|is_loose| left(&TWO_ROOMS, is_loose)), [10.0; 2]);
    }
}

#[test]
fn air_that_is_blown_into_a_sealed_room_leaks_away_and_takes_no_gas() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        world.add_gas_at(at(space, [3.0, 3.5], 0.2), loose(space, 10.0).with_loose(is_loose)).unwrap();
        add_vent(&mut world, [1.2, 3.5], 1.0);
        run(&mut world, 20.0, 5.0);
        assert_eq!((area_between(&world, [1.0, 7.0]), world.draught(at(space, [8.2, 3.5], 1.5))), (10.0, Vec3::ZERO));
        assert!((0.3..8.0).contains(&world.draught(at(space, [3.0, 3.5], 1.5)).x));
    }
}

#[test]
fn the_wind_reaches_loose_gas_indoors_only_through_openings() {
    for space in SPACES {
        let [shut, one_window, two_windows] = ["#......#", ".......#", "........"].map(|row| {
            let (mut world, mut rows) = (world(space, Look::Billow), TWO_ROOMS.map(|row| &row[..8]));
            world.tune(|settings| settings.with_wind([3.0, 0.0, 0.0]).with_top_down(true)).unwrap();
            rows[3] = row;
            build(&mut world, &rows, Build::Tiles);
            world.add_gas_at(at(space, [4.0, 4.0], 0.2), loose(space, 20.0)).unwrap();
            run(&mut world, 30.0, 5.0);
            area_between(&world, [1.0, 7.0])
        });
        assert!(
            shut == 20.0 && one_window > two_windows + 3.0 && two_windows < 8.0,
            "{shut} {one_window} {two_windows}"
        );
    }
}

#[test]
fn wisps_stream_from_the_lee_of_a_held_gas_which_loses_nothing_by_them() {
    for space in SPACES {
        let mut world = on_a_floor(space);
        world.tune(|settings| settings.with_wind([4.0, 0.0, 0.0])).unwrap();
        let gas = world.add_gas_at(at(space, [0.0, 0.0], 0.2), gas_over(space, 40.0)).unwrap();
        world.update(5.0);
        let wisps = balls(&world).into_iter().filter(|ball| area_between(&world, [ball.center.x - 1.0, 99.0]) == 0.0);
        assert!(wisps.count() > 0 && world.gas_amount(gas) == gas_over(space, 40.0).volume.unwrap());
    }
}

#[test]
fn the_open_air_costs_a_bounded_amount() {
    for (rate, most) in [(1.0, 2500), (300.0, MAX_LOOSE_PARCELS as u64)] {
        let mut world = on_a_floor(Space::ThreeD);
        world.tune(|settings| settings.with_wind([4.0, 0.0, 1.0])).unwrap();
        world.add_gas_at([0.0, 0.2, 0.0], loose(Space::ThreeD, 0.0).with_rate(rate).with_buoyancy(1.0)).unwrap();
        run_with(&mut world, if rate > 1.0 { 12.0 } else { 60.0 }, 1.0, |world, _| {
            assert!(world.counts().particles <= most)
        });
        assert!(world.counts().particles > most / 20, "{:?}", world.counts());
    }
}

/// Drives a body of this width through a grenade's cloud at 6 m/s, and returns what `look` gives in each frame.
fn drive_through<T>(world: &mut World, width: f32, seconds: f64, look: impl Fn(&World) -> T) -> Vec<T> {
    let (space, mut seen) = (world.space(), Vec::new());
    let size = at(space, [2.0 * width, width], width.max(1.8));
    world.add_collider(CAR, ColliderSettings::cuboid(size).with_response(Response::Pass)).unwrap();
    run_with(world, seconds, 30.0, |world, t| {
        seen.push(look(world));
        world.place(CAR, at(space, [6.0 * t as f32 - 12.0, 0.0], 0.5 * width.max(1.8)), 0.0);
    });
    seen
}

fn grenade(space: Space) -> (World, GasId) {
    let mut world = on_a_floor(space);
    let gas = world.add_gas_at(at(space, [0.0, 0.0], 0.2), GasSettings::default().with_duration(1e9)).unwrap();
    world.update(3.0);
    (world, gas)
}

#[test]
fn a_runner_drags_a_tongue_out_of_a_cloud_and_only_a_truck_opens_a_line_of_sight() {
    for space in SPACES {
        let look = |world: &World| {
            (
                world.transmittance(at(space, [-15.0, 0.0], 1.3), at(space, [15.0, 0.0], 1.3)),
                world.density(at(space, [6.3, 0.0], 1.0)),
            )
        };
        let [runner, truck] = [0.6, 2.6].map(|width| drive_through(&mut grenade(space).0, width, 5.0, look));
        let most =
            |seen: &[(f32, f32)]| seen.iter().fold((0.0_f32, 0.0_f32), |most, it| (most.0.max(it.0), most.1.max(it.1)));
        assert!(
            runner[0].1 == 0.0 && most(&runner).0 < 0.01 && most(&runner).1 > 0.4,
            "{space:?}: {:?}",
            most(&runner)
        );
        assert!(most(&truck).0 > 0.5, "{space:?}: {:?}", most(&truck));
    }
}

#[test]
fn what_bodies_and_blasts_did_to_a_held_gas_wears_off_to_the_bit() {
    for space in SPACES {
        let [(mut quiet, _), (mut stirred, gas)] = [(); 2].map(|()| grenade(space));
        let (middle, poured) = (at(space, [0.0, 0.0], 0.5), stirred.gas_amount(gas));
        assert_eq!(stirred.blast(middle, 4.0), Outcome::Done);
        assert_eq!(balls(&stirred).len(), balls(&quiet).len());
        stirred.update(0.5);
        assert!(
            stirred.density(middle) == 0.0
                && concentration(&stirred, middle) == 0.0
                && stirred.gas_amount(gas) == poured
        );
        drive_through(&mut stirred, 2.0, 4.0, |_| ());
        stirred.remove(CAR);
        stirred.update(7.5);
        run(&mut quiet, 12.0, 7.0);
        assert_eq!(stirred.hash(), quiet.hash());
    }
}

#[test]
fn a_blast_throws_loose_gas_and_particles_for_good_and_does_not_reach_through_a_wall() {
    for space in SPACES {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let puff = still
            .with_duration(0.0)
            .with_bursts([TimedBurst::new(0.0, 20)])
            .with_min_life_time(9.0)
            .with_max_life_time(9.0);
        let smoke = [5.5, 8.5].map(|x| {
            let place = at(space, [x, 4.0], 1.5);
            (
                world.add_emitter_at(place, puff.clone().with_drag(2.0)).unwrap(),
                world.add_gas_at(place, loose(space, 2.0)).unwrap(),
            )
        });
        world.update(2.0);
        let mut spared = world.clone();
        world.blast(at(space, [6.8, 4.0], 1.5), 4.0);
        [&mut world, &mut spared].into_iter().for_each(|world| _ = run(world, 5.0, 30.0));
        let moved =
            |producer: Producer| mean_center(&world.smoke_of(producer)).x - mean_center(&spared.smoke_of(producer)).x;
        let [near, beyond] = smoke.map(|(emitter, gas)| [moved(emitter.into()), moved(gas.into())]);
        assert!(near[0] < -1.5 && near[1] < -0.5 && beyond[0] == 0.0 && beyond[1].abs() < 0.1, "{near:?} {beyond:?}");
        assert_eq!(area_between(&world, [1.0, 7.0]), 2.0);
    }
}

#[test]
fn a_runners_lane_closes_again_in_the_smoke_of_an_emitter() {
    for (space, response) in SPACES.into_iter().flat_map(|space| [(space, Response::Pass), (space, Response::Slide)]) {
        let mut world = world(space, Look::Billow);
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let bank = still.with_shape(Shape::Box).with_emit_size(at(space, [12.0, 6.0], 1.6)).with_duration(0.0);
        let bank = bank.with_bursts([TimedBurst::new(0.0, 3000)]).with_min_life_time(60.0).with_max_life_time(60.0);
        world.add_emitter_at(at(space, [0.0, 0.0], 0.9), bank).unwrap();
        world.add_collider(CAR, ColliderSettings::cuboid(at(space, [0.6, 0.6], 1.8)).with_response(response)).unwrap();
        let in_lane = |world: &World| {
            let aside = |center: Vec3| if space.is_2d() { center.y } else { center.z };
            balls(world).iter().filter(|ball| aside(ball.center).abs() < 0.4 && ball.center.x.abs() < 4.0).count()
                as f32
        };
        world.place(CAR, at(space, [-12.0, 0.0], 0.9), 0.0);
        world.update(2.0);
        let before = in_lane(&world);
        run_with(&mut world, 7.0, 60.0, |world, t| {
            _ = world.place(CAR, at(space, [6.0 * t as f32 - 12.0, 0.0], 0.9), 0.0)
        });
        assert!(
            (0.7..1.6).contains(&(in_lane(&world) / before)),
            "{space:?} {response:?}: {before}, then {}",
            in_lane(&world)
        );
    }
}

#[test]
fn a_wall_that_slides_past_drags_gas_and_particles_after_it() {
    for space in SPACES {
        let (mut world, gas) = grenade(space);
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let puff = still
            .with_emit_radius(0.1)
            .with_duration(0.0)
            .with_bursts([TimedBurst::new(0.0, 9)])
            .with_min_life_time(9.0);
        let puff = world.add_emitter_at(at(space, [0.0, 0.4], 1.0), puff.with_max_life_time(9.0)).unwrap();
        let mut spared = world.clone();
        world.add_wall(CAR, WallSettings::cuboid(at(space, [3.0, 0.02], 3.0))).unwrap();
        run_with(&mut world, 1.5, 30.0, |world, t| {
            _ = world.place(CAR, at(space, [8.0 * t as f32 - 8.0, 0.0], 1.5), 0.0)
        });
        spared.update(1.5);
        let moved =
            |producer: Producer| mean_center(&world.smoke_of(producer)).x - mean_center(&spared.smoke_of(producer)).x;
        assert!(moved(puff.into()) > 0.5 && moved(gas.into()) > 0.02, "{} {}", moved(puff.into()), moved(gas.into()));
    }
}

#[test]
fn smoke_puts_out_fire_where_they_meet_and_that_is_reported_when_none_is_left() {
    for space in SPACES {
        let [far, near, over] = [12.0, 5.0, 1.0].map(|distance| {
            let mut world = on_a_floor(space);
            let fire = gas_over(space, 16.0).with_buoyancy(-1.0).with_kind("fire").with_smothered_by("smoke");
            world.tune(|settings| settings.with_top_down(true)).unwrap();
            let fire = world.add_gas_at(at(space, [0.0, 0.0], 0.1), fire.with_volume(16.0)).unwrap();
            world.update(2.0);
            world.add_gas_at(at(space, [distance, 0.0], 0.1), GasSettings::default()).unwrap();
            let names: Vec<_> = run(&mut world, 4.0, 30.0).iter().map(Event::name).collect();
            (world.gas_amount(fire), names)
        });
        assert_eq!((far, over), ((16.0, vec![]), (0.0, vec!["gas.smothered", "gas.finished"])));
        assert!((4.0..15.5).contains(&near.0) && near.1.is_empty(), "{near:?}");
    }
}

#[test]
fn an_impossible_vent_or_blast_is_refused() {
    let mut world = World::new(Space::ThreeD);
    assert!(world.add_vent(1, VentSettings::default().with_flow(f32::NAN)).unwrap_err().to_string().contains("`flow`"));
    assert!(world.blast([0.0; 3], -1.0) != Outcome::Done && world.blast([f32::NAN; 3], 1.0) != Outcome::Done);
    assert_eq!(world.hash(), World::new(Space::ThreeD).hash());
}

#[test]
fn no_wind_blows_in_a_sealed_space_however_long_or_high() {
    for (space, is_from_above) in [(Space::YUp, false), (Space::YUp, true), (Space::ThreeD, false)] {
        for (size, source) in [([150, 5], [120.5, 2.5, 1.5]), ([5, 150], [2.5, 2.5, 1.5])] {
            let rows = (0..size[1]).map(|row| match row % (size[1] - 1) {
                0 => "#".repeat(size[0]),
                _ => format!("#{}#", ".".repeat(size[0] - 2)),
            });
            let rows: Vec<_> = rows.collect();
            let mut world = section(space, &rows.iter().map(String::as_str).collect::<Vec<_>>());
            world.tune(|settings| settings.with_wind([3.0, 0.0, 0.0]).with_top_down(is_from_above)).unwrap();
            let gas = world.add_gas_at(source, loose(space, 2.0)).unwrap();
            run(&mut world, 30.0, 1.0);
            assert_eq!(Some(world.gas_amount(gas)), loose(space, 2.0).volume, "{space:?} {size:?}");
        }
    }
}

#[test]
fn the_wind_finds_settled_gas_when_a_distant_wall_is_taken_away() {
    for space in SPACES {
        let mut world = corridor(space, 60);
        world.tune(|settings| settings.with_wind([-3.0, 0.0, 0.0]).with_top_down(true)).unwrap();
        world.add_wall(9, WallSettings::cuboid(at(space, [0.2, 4.0], 5.0))).unwrap();
        world.place(9, at(space, [40.0, 2.0], 1.5), 0.0);
        world.add_gas_at(at(space, [20.0, 2.0], 1.5), loose(space, 0.5)).unwrap();
        run(&mut world, 120.0, 1.0);
        let before = balls(&world).len();
        let settled = area_between(&world, [0.0, 19.0]);
        world.remove(9);
        run(&mut world, 8.0, 1.0);
        assert!(before > 0 && area_between(&world, [0.0, 19.0]) != settled);
    }
}

#[test]
fn a_vent_that_faces_a_thin_wall_from_close_by_stays_on_its_own_side() {
    for (space, is_loose) in SPACES.into_iter().flat_map(|space| [(space, false), (space, true)]) {
        let left = [3.95, 4.05].map(|x| {
            let mut world = world(space, Look::Billow);
            build(&mut world, &TWO_ROOMS, Build::Tiles);
            world.add_level(Level::new().with_segment([4.0, 0.0], [4.0, 8.0])).unwrap();
            world.add_gas_at(at(space, [5.0, 3.5], 0.2), loose(space, 10.0).with_loose(is_loose)).unwrap();
            add_vent(&mut world, [x, 3.5], -1.0);
            run(&mut world, 20.0, 1.0);
            area_between(&world, [0.0, 8.0])
        });
        assert!(left[0] == 10.0 && left[1] < 5.0, "{space:?} {is_loose}: {left:?}");
    }
}

#[test]
fn loose_gas_that_a_blast_throws_together_adds_up() {
    for space in SPACES {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        world.add_gas_at(at(space, [4.0, 4.0], 1.5), loose(space, 4.0)).unwrap();
        run(&mut world, 60.0, 1.0);
        let sum = |world: &World| {
            let points = (0..24 * 24 * 6).map(|it| [it % 24, it / 24 % 24, it / 576].map(|it| it as f32 + 0.5));
            points
                .map(|[x, y, up]| concentration(world, at(space, [1.0 + x / 4.0, 1.0 + y / 4.0], up / 2.0)))
                .sum::<f32>()
        };
        let before = sum(&world);
        world.blast(at(space, [4.0, 4.0], 0.5), 3.0);
        run_with(&mut world, 2.0, 5.0, |world, _| assert_near(sum(world) / before, 1.0, 0.05));
    }
}

#[test]
fn no_loose_gas_passes_a_door_that_has_shut_at_any_moment_of_a_tick() {
    for (space, moment) in SPACES.into_iter().flat_map(|space| (0..8).map(move |moment| (space, moment))) {
        let mut world = corridor(space, 20);
        add_vent(&mut world, [1.2, 2.0], 2.0);
        world.add_gas_at(at(space, [4.0, 2.0], 1.5), loose(space, 4.0)).unwrap();
        world.update(3.0 + f64::from(moment) / 128.0);
        world.add_wall(9, WallSettings::cuboid(at(space, [0.0, 4.0], 5.0))).unwrap();
        world.place(9, at(space, [6.0, 2.0], 1.5), 0.0);
        for mut world in [World::load(&world.save()).unwrap(), world] {
            let beyond = area_between(&world, [6.0, 99.0]);
            world.update(0.5);
            assert!(beyond > 0.5 && area_between(&world, [6.0, 99.0]) == beyond, "{space:?} {moment}");
        }
    }
}
