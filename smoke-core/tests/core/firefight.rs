//! A level, a door, changing tiles, gas, air and holes, all at once, against the rules that hold everywhere.

use std::collections::BTreeSet;

use allocation_counter::measure;
use ggrs::GgrsRequest;
use proptest::prelude::*;
use proptest::sample::select;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

const DOOR: u64 = 9;
const FAN: u64 = 10;

fn firefight(space: Space) -> World {
    let mut world = world(space, Look::Billow);
    build(&mut world, &rooms_with_a_doorway(), Build::Tiles);
    world.add_level(Level::new().with_polygon([[3.0, 3.0], [4.0, 3.2], [3.4, 4.0]])).unwrap();
    let door = WallSettings::cuboid(at(space, [1.0, 0.05], 3.0)).with_offset(at(space, [0.5, 0.0], 1.5));
    world.add_wall(DOOR, door).unwrap();
    world.add_gas(CAR, gas_over(space, 40.0).with_duration(1e9)).unwrap();
    world.add_emitter(COP, Preset::Fire).unwrap();
    world.add_collider(COP, ColliderSettings::sphere(0.4).with_response(Response::Pass)).unwrap();
    let smoke = gas_over(space, 30.0).with_rate(1.0).with_loose(true).with_buoyancy(0.5).with_half_life(20.0);
    world.add_gas_at(at(space, [12.0, 2.0], 0.5), smoke.with_duration(1e9)).unwrap();
    world.add_vent(FAN, VentSettings::default().with_flow(-0.3)).unwrap();
    world.place(FAN, at(space, [13.5, 6.5], 2.0), 0.0);
    world.tag(COP, "enemy");
    world.watch(COP, CAR);
    world
}

/// It repeats every 240 frames, and allocates nothing itself.
fn steady_frame(world: &mut World, frame: u32) {
    let (space, turn) = (world.space(), (frame % 240) as f32 / 240.0 * std::f32::consts::TAU);
    let (sway, shooter) = (Space::YUp.heading(turn), at(space, [11.0, 3.5], 1.0));
    world.place(DOOR, at(space, [7.0, 3.0], 0.0), 1.6 * sway.x.max(0.0) * if space.is_2d() { 1.0 } else { -1.0 });
    world.place(CAR, at(space, [5.0 + sway.y.max(0.0), 5.0], 0.2), 0.0);
    world.place(COP, shooter + Vec3::X * 2.0 * sway.y, 0.0);
    match frame % 120 {
        50 => _ = world.explosion(shooter, 2.0),
        49 => _ = world.blast(shooter, 2.0),
        51 => _ = world.carve_held(shooter, shooter, 2.0, 0.2, 0.5),
        shot if shot % 6 == 0 => _ = world.pierce(shooter, at(space, [1.0, 3.5 + sway.y], 1.0), 0.1, 1.0),
        _ => {}
    }
    world.update(1.0 / 60.0);
}

fn frame(world: &mut World, frame: u32) {
    let level = world.levels().next().unwrap();
    world.set_tile(level, [7, 6], frame % 100 < 50);
    if frame % 170 == 20 {
        let grenade = gas_over(world.space(), 20.0).with_duration(1.5).with_fade_seconds(0.5).with_kind("tear");
        world.add_gas_at(at(world.space(), [10.0, 5.0], 0.0), grenade).unwrap();
    }
    if frame % 200 == 5 {
        let fire = gas_over(world.space(), 2.0).with_kind("fire").with_smothered_by("smoke");
        let flames =
            EffectPart::new("flames", Preset::Fire.settings().with_emit_rate(5.0)).with_parent("fire", Trigger::Birth);
        let effect = Effect::new([EffectPart::new("fire", fire), flames]).unwrap();
        world.play_at(at(world.space(), [5.0, 5.0], 0.1), effect).unwrap();
    }
    steady_frame(world, frame);
}

#[test]
fn the_ggrs_sync_test_passes_with_rollbacks_of_8() {
    struct Game;

    impl ggrs::Config for Game {
        type Input = u8;
        type InputPredictor = ggrs::PredictRepeatLast;
        type State = (World, u32);
        type Address = u8;
    }

    for space in SPACES {
        let builder = ggrs::SessionBuilder::<Game>::new().with_max_prediction_window(9).with_check_distance(8);
        let (mut session, mut world, mut now) = (builder.start_synctest_session().unwrap(), firefight(space), 0);
        for _ in 0..400 {
            (0..2).for_each(|player| session.add_local_input(player, 0).unwrap());
            for request in session.advance_frame().unwrap() {
                match request {
                    GgrsRequest::SaveGameState { cell, frame } => {
                        cell.save(frame, Some((world.clone(), now)), Some(world.hash().into()));
                    }
                    GgrsRequest::LoadGameState { cell, .. } => {
                        let kept = cell.data().unwrap();
                        world.clone_from(&kept.0);
                        now = kept.1;
                    }
                    GgrsRequest::AdvanceFrame { .. } => {
                        frame(&mut world, now);
                        now += 1;
                    }
                }
            }
        }
        assert!(world.counts().particles > 100);
    }
}

#[test]
fn a_save_of_any_frame_goes_on_bit_for_bit() {
    for space in SPACES {
        let (mut world, mut resumed, mut names) = (firefight(space), firefight(space), BTreeSet::new());
        for now in 0..300 {
            if now % 7 == 0 {
                resumed = World::load(&resumed.save()).unwrap();
            }
            [&mut world, &mut resumed].into_iter().for_each(|world| frame(world, now));
            assert_eq!((world.hash(), world.events()), (resumed.hash(), resumed.events()), "{now}");
            names.extend(world.events().iter().map(Event::name));
        }
        assert_eq!(balls(&world), balls(&resumed));
        for name in ["gas.entered", "gas.left", "gas.smothered", "gas.finished", "sight.lost"] {
            assert!(names.contains(name), "{space:?}: no {name}");
        }
    }
}

#[test]
fn a_steady_frame_allocates_nothing_even_with_a_rollback() {
    for space in SPACES {
        let (mut world, mut kept, mut grid) = (firefight(space), firefight(space), [0.0; 64]);
        let mut play = |frames: std::ops::Range<u32>| {
            for now in frames {
                kept.clone_from(&world);
                steady_frame(&mut world, now);
                world.clone_from(&kept);
                steady_frame(&mut world, now);
                let eye = at(space, [9.0, 3.5], 1.0);
                world.density_grid(at(space, [0.0, 0.0], 1.0), 1.0, 8, &mut grid);
                let cone = world.sight().polygon(eye, 3.0, 1.0, 20.0, 0.3, 4).sum::<Vec3>();
                std::hint::black_box((cone, concentration(&world, eye), world.hash()));
            }
        };
        play(0..720);
        assert_eq!(measure(|| play(720..960)).count_total, 0, "{space:?}");
    }
}

#[test]
fn a_copy_of_a_world_shares_its_levels() {
    let mut world = World::new(Space::YDown);
    let level = world.add_level(Level::from_tiles([1000, 1000], 20.0, |x, y| (x * y) % 7 == 3)).unwrap();
    let empty = measure(|| drop(World::new(Space::YDown).clone())).bytes_total;
    assert!(measure(|| drop(world.clone())).bytes_total < empty + 1000);
    assert!(measure(|| _ = world.set_tile(level, [0, 0], true)).bytes_total < 4000);
    assert!(measure(|| _ = world.set_tile(level, [1, 0], true)).bytes_total < 1000);
}

#[test]
fn a_corrupt_save_gives_an_error_or_a_world_that_runs() {
    let mut world = world(Space::ThreeD, Look::Classic);
    build(&mut world, &["###", "#.#", "###"], Build::Tiles);
    world.add_level(Level::from_triangles(&[Vec3::X, Vec3::Y, Vec3::Z], &[[0, 1, 2]])).unwrap();
    world.add_wall(DOOR, WallSettings::default()).unwrap();
    world.add_gas_at([1.5, 0.2, 1.5], GasSettings::default().with_volume(1.0)).unwrap();
    world.add_gas_at([9.5, 0.2, 1.5], GasSettings::default().with_volume(0.5)).unwrap();
    world.add_gas_at([1.5, 1.2, 1.5], GasSettings::default().with_volume(0.5).with_loose(true)).unwrap();
    world.add_vent(FAN, VentSettings::default()).unwrap();
    world.place(FAN, [1.5, 2.0, 1.5], 0.0);
    world.pierce([1.2, 0.2, 1.5], [9.0, 0.0, 0.0], 0.1, 1.0);
    world.update(0.1);
    crate::saving::corrupt(&world.save());
}

fn number() -> impl Strategy<Value = f32> {
    let wild = vec![0.0, -0.0, 1e-30, 1e-9, 1e-6, 1.0, 1e3, 1e9, -1e9, 1e30, f32::NAN, f32::INFINITY, -1.0];
    prop_oneof![4 => 0f32..1.0, 4 => -8f32..8.0, 1 => select(wild)]
}

fn perform(world: &mut World, kind: u8, entity: u64, [x, y, z, a, b, c]: [f32; 6]) {
    let (from, to) = ([x, y, z], [a, b, c]);
    let (gas, level) = (world.gases().map(|(id, _)| id).nth(entity as usize), world.levels().nth(entity as usize));
    let metre = 20.0 * world.recipe().scale;
    let volume = a.abs().min(9.0) * metre.powi(if world.space().is_2d() { 2 } else { 3 });
    let settings = GasSettings::default().with_volume(volume).with_buoyancy(b / 8.0).with_fill_seconds(c.abs());
    let settings = if y > 0.5 {
        settings.with_loose(z > 0.3).with_rate(volume * x.abs().min(2.0)).with_half_life(b.abs())
    } else {
        settings
    };
    let stops = Stops::ALL[entity as usize % 3];
    match (kind, gas, level) {
        (0, ..) => _ = world.add_level(Level::from_rows(["#.#", " ##"], a).with_position(from).with_height(b.abs())),
        (1, ..) => _ = world.add_level(Level::from_triangles(&[from, to, [y, c, x]], &[[0, 1, 2]]).with_stops(stops)),
        (2, ..) => _ = world.add_level(Level::new().with_segment([x, y], [a, b]).with_scale([z, c])),
        (3, _, Some(level)) => _ = world.set_tile(level, [x as u32, y as u32], z > 0.0),
        (4, _, Some(level)) => world.remove_level(level),
        (5, ..) => {
            _ = world.add_wall(entity, WallSettings::cuboid(from.map(f32::abs)).with_offset(to).with_stops(stops))
        }
        (6, ..) => _ = world.add_gas(entity, settings.with_normal(from)),
        (7, ..) => _ = world.add_gas_at(from, settings.with_duration(x.abs())),
        (8, Some(gas), _) => _ = world.tune_gas(gas, |_| settings.with_kind("tear").with_thickness(x.abs())),
        (9, Some(gas), _) => [World::stop_gas, World::remove_gas][usize::from(x > 0.0)](world, gas),
        (10, ..) => _ = world.pierce(from, to, x.abs(), a.abs()),
        (11, ..) => _ = world.carve_held(from, to, x.abs(), a.abs(), b.abs()),
        (12 | 13, ..) => _ = world.place(entity, from, a),
        (14, ..) => _ = world.teleport(entity, from, to),
        (15, ..) => world.tag(entity, "enemy"),
        (16, ..) => world.remove(entity),
        (17, ..) => _ = world.shift_origin(from),
        (18, ..) => _ = world.tune(|it| it.with_wind(from).with_scale(a.abs()).with_top_down(b > 0.0)),
        (19, ..) => _ = world.explosion(from, a.abs()),
        (20, ..) => {
            _ = world
                .add_emitter(entity, Preset::Steam.settings().with_offset(from).with_local(a > 0.0).with_capacity(20))
        }
        (21, ..) => _ = world.add_vent(entity, VentSettings::default().with_flow(a * metre * metre)),
        (22, ..) => _ = world.blast(from, a.abs()),
        (23, ..) => _ = world.add_collider(entity, ColliderSettings::cuboid(to.map(f32::abs)).with_stir(x.abs())),
        (24, ..) => _ = world.add_gas_at(from, settings.with_kind("fire").with_smothered_by("smoke")),
        _ => _ = world.update(x.abs()),
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn no_calls_break_a_world_with_walls_and_gas(
        space in select(&SPACES[..]),
        calls in prop::collection::vec((0u8..33, 0u64..3, prop::array::uniform6(number())), 0..60),
    ) {
        let mut world = world(space, Look::Classic);
        for (kind, entity, numbers @ [x, y, z, a, b, c]) in calls {
            perform(&mut world, kind, entity, numbers);
            let (seen, through) = (world.visibility([x, y, z], [a, b, c]), world.transmittance([x, y, z], [a, b, c]));
            prop_assert!((0.0..=1.0).contains(&through) && (seen == through || seen == 0.0));
            prop_assert!(world.gases_at([x, y, z]).all(|gas| gas.concentration <= 1.0) && world.draught([x, y, z]).is_finite());
            prop_assert!(world.gases_in([x, y, z], [a, b, c]).all(|(gas, amount)| amount <= 1.001 * world.gas_amount(gas)));
            prop_assert!((0.0..=a.max(0.0)).contains(&world.sight().distance([x, y, z], b, a, c)));
            prop_assert!([0.0, seen].contains(&world.sight().visibility_in_cone([x, y, z], c, b, a, [a, b, c])));
            prop_assert!(world.sight().might_see([x, y, z], b, [a, b, c], [z, x, y], 0.9 * seen) || seen == 0.0);
            let hit = world.raycast([x, y, z], [a, b, c]);
            prop_assert!(hit.is_none_or(|hit| hit.point.is_finite() && hit.normal.is_normalized()), "{:?}", hit);
            let mut grid = [0.0; 9];
            world.density_grid([x, y, z], a, 3, &mut grid);
            prop_assert!(grid.iter().all(|density| *density >= 0.0));
        }
        prop_assert_eq!(World::load(&world.save()).map(|loaded| loaded.hash()), Ok(world.hash()));
    }
}

#[test]
fn copying_back_and_forth_between_two_gases_takes_no_more_memory() {
    let [mut a, mut b] = [150.0, 200.0].map(|volume| {
        let mut world = World::new(Space::ThreeD);
        world.add_gas_at(Vec3::ZERO, GasSettings::default().with_volume(volume)).unwrap();
        world
    });
    let mut swap = || {
        a.clone_from(&b);
        b.clone_from(&a);
    };
    swap();
    assert_eq!(measure(|| (0..8).for_each(|_| swap())).count_total, 0);
}

#[test]
fn a_velocity_given_to_a_wall_means_the_same_to_a_world_and_to_its_copy() {
    let mut world = firefight(Space::ThreeD);
    (0..200).for_each(|now| frame(&mut world, now));
    (0..2).for_each(|_| _ = world.update(2.0));
    let mut pair = [world.clone(), world];
    for world in &mut pair {
        world.set_velocity(DOOR, Vec3::X);
        world.update(0.2);
    }
    assert_eq!(pair[0].hash(), pair[1].hash());
}

#[test]
fn a_carve_reaches_a_ball_that_a_dead_end_has_shrunk_with_or_without_an_index() {
    let mut world = world(Space::ThreeD, Look::Classic);
    world.add_level(Level::from_rows(["######", "#.....", "######"], 2.0).with_height(2.0).with_roof(true)).unwrap();
    let large =
        Preset::Plain.settings().with_min_size(10.0).with_max_size(10.0).with_max_speed(0.0).with_emit_radius(0.0);
    world.add_emitter_at([3.0, 1.0, 3.0], large.with_min_speed(0.0).with_rise(0.0)).unwrap();
    world.update(0.5);
    let look = |world: &World| world.transmittance([2.1, 1.0, 3.0], [4.0, 1.0, 3.0]);
    // The third question builds the index.
    let [.., before] = [(); 3].map(|()| look(&world));
    world.carve([5.5, 1.0, 3.0], [5.5, 1.0, 3.0], 0.1, 1.0);
    assert!(look(&world) == look(&world.clone()) && look(&world) > before);
}
