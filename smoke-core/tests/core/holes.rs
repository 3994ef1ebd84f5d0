use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

fn two_full_rooms(space: Space, look: Look) -> World {
    let mut world = world(space, look);
    build(&mut world, &TWO_ROOMS, Build::Tiles);
    for x in [4.0, 11.0] {
        world.add_gas_at(at(space, [x, 4.0], 0.2), gas_over(space, 50.0)).unwrap();
    }
    world.update(3.0);
    world
}

#[test]
fn a_bullets_hole_is_as_wide_as_it_is_told_for_half_its_time_and_ends_at_a_wall() {
    for (space, &look) in SPACES.into_iter().flat_map(|space| Look::ALL.iter().map(move |look| (space, look))) {
        let mut world = two_full_rooms(space, look);
        let along = |world: &World, aside: f32, [from, to]: [f32; 2]| {
            world.transmittance(at(space, [from, 4.0 + aside], 1.5), at(space, [to, 4.0 + aside], 1.5))
        };
        world.pierce(at(space, [1.1, 4.0], 1.5), at(space, [14.0, 4.0], 1.5), 0.1, 2.0);
        world.update(1.0);
        assert!(along(&world, 0.095, [1.2, 6.9]) > 0.999 && along(&world, 0.105, [1.2, 6.9]) < 0.01);
        assert!(along(&world, 0.0, [8.1, 13.9]) < 0.01);
        assert_eq!(world.density(at(space, [4.0, 4.05], 1.5)), 0.0);
        assert_eq!(world.transmittance_from_above(at(space, [4.0, 4.05], 1.5)) > 0.999, space.is_2d());
        world.update(0.5);
        assert!(along(&world, 0.045, [1.2, 6.9]) > 0.999 && along(&world, 0.055, [1.2, 6.9]) < 0.01);
        world.update(0.5);
        assert!(along(&world, 0.0, [1.2, 6.9]) < 0.01);
    }
}

#[test]
fn holes_that_overlap_take_their_smoke_once() {
    let mut world = two_full_rooms(Space::ThreeD, Look::Billow);
    let [from, to] = [[3.0, 1.5, 4.0], [5.0, 1.5, 4.0]];
    let ends = world.transmittance(from, [3.5, 1.5, 4.0]) * world.transmittance([4.5, 1.5, 4.0], to);
    for x in [3.8, 4.2, 4.0, 4.0] {
        world.pierce([x, 1.5, 1.5], [x, 1.5, 6.5], 0.3, 1.0);
    }
    assert_near(world.transmittance(from, to), ends, 1e-3);
}

#[test]
fn a_blasts_hole_is_held_open_and_does_not_reach_through_a_wall() {
    for space in SPACES {
        let mut world = two_full_rooms(space, Look::Classic);
        let (blast, beyond) = (at(space, [6.5, 4.0], 1.0), at(space, [8.5, 4.0], 1.0));
        let before = world.density(beyond);
        world.carve_held(blast, blast, 5.0, 2.0, 1.0);
        assert_eq!(world.density(beyond), before);
        world.update(2.0);
        assert_eq!(world.density(blast), 0.0);
        world.update(1.0);
        assert!(world.density(blast) > 1.0);
    }
}

#[test]
fn the_smoke_of_one_emitter_knows_its_worlds_holes_and_look() {
    let mut world = world(Space::ThreeD, Look::Billow);
    let chimney = world.add_emitter_at([0.0; 3], Preset::Chimney).unwrap();
    world.update(0.1);
    let (from, to) = ([-9.0, 3.0, 0.0], [9.0, 3.0, 0.0]);
    assert_eq!(transmittance(&world.smoke_of(chimney), from, to), world.transmittance(from, to));
    assert!(world.transmittance(from, to) < 0.3);
    let mut carved = world.clone();
    carved.carve(from, to, 6.0, 1.0);
    world.pierce(from, to, 0.1, 1.0);
    assert_eq!([&world, &carved].map(|world| transmittance(&world.smoke_of(chimney), from, to)), [1.0; 2]);
}

#[test]
fn sight_reaches_to_where_visibility_falls_below_the_threshold() {
    for (space, &look) in SPACES.into_iter().flat_map(|space| Look::ALL.iter().map(move |look| (space, look))) {
        let mut world = busy_after(space, 70);
        world.tune(|settings| settings.with_look(look)).unwrap();
        world.add_level(Level::new().with_segment([-40.0, 15.0], [40.0, 15.0])).unwrap();
        world.pierce(at(space, [-9.0, 0.0], 0.5), at(space, [9.0, 3.0], 0.5), 0.4, 1.0);
        let (eye, mut stopped) = (at(space, [0.0, -2.0], 0.5), 0);
        let fan: Vec<Vec3> = world.sight().polygon(eye, 0.0, std::f32::consts::TAU, 30.0, 0.6, 60).collect();
        assert_eq!(fan.len(), 60);
        for end in fan {
            let step = (end - eye).normalize() * 0.03;
            assert!(world.visibility(eye, end - step) >= 0.6, "{space:?} {look:?} {end}");
            if end.distance(eye) < 29.99 {
                assert!(world.visibility(eye, end + step) < 0.6, "{space:?} {look:?} {end}");
                stopped += 1;
            }
        }
        assert!((20..60).contains(&stopped), "{stopped}");
    }
}

#[test]
fn a_vision_cone_begins_at_the_eye_and_spans_its_angle() {
    let cone: Vec<(f32, f32)> =
        World::new(Space::YDown).sight().polygon((5.0, 0.0), [0.0, 1.0], std::f32::consts::PI, 10.0, 0.3, 3).collect();
    for (corner, wanted) in cone.iter().zip([(5.0, 0.0), (15.0, 0.0), (5.0, 10.0), (-5.0, 0.0)]) {
        assert_close(Vec2::from(*corner).extend(0.0), Vec2::from(wanted).extend(0.0), 1e-4);
    }
    assert_eq!(cone.len(), 4);
}

#[test]
fn a_density_grid_holds_the_density_of_each_cell() {
    for space in SPACES {
        let (mut world, mut grid) = (two_full_rooms(space, Look::Billow), [f32::NAN; 33 * 20]);
        world.pierce(at(space, [1.5, 2.0], 1.0), at(space, [6.5, 5.0], 1.0), 0.3, 1.0);
        world.explosion(at(space, [3.0, 3.0], 1.0), 2.0);
        world.update(0.2);
        assert_eq!(world.density_grid(at(space, [-1.0, -0.5], 1.0), 0.47, 33, &mut grid), Outcome::Done);
        for (cell, &density) in grid.iter().enumerate() {
            let center = [-1.0 + 0.47 * ((cell % 33) as f32 + 0.5), -0.5 + 0.47 * ((cell / 33) as f32 + 0.5)];
            assert_near(density, world.density(at(space, center, 1.0)), 1e-3);
        }
        assert!(grid.iter().filter(|&&density| density > 1.0).count() > 250);
    }
}

#[test]
fn what_is_drawn_over_the_bottom_layer_is_seen_by_rays_and_watchers_that_say_so() {
    let mut world = World::with_settings(Space::YDown, WorldSettings::default().with_look(Look::Billow)).unwrap();
    world.burst([0.0, 0.0], BurstSettings::smoke().with_count(40));
    world.place(COP, [-200.0, 0.0], 0.0);
    world.place(3, [200.0, 0.0], 0.0);
    world.watch(3, CAR);
    world.watch_with(COP, CAR, WatchSettings::default().with_lowest_layer(Layer::Sprite)).unwrap();
    world.update(0.5);
    assert!(world.transmittance_from_above([0.0, 0.0]) < 0.3);
    assert_eq!(world.sight().with_lowest_layer(Layer::Sprite).transmittance_from_above([0.0, 0.0]), 1.0);
    assert!(world.sees(COP, CAR) && !world.sees(3, CAR));
}

#[test]
fn a_watcher_looks_from_its_eye_to_a_point_of_its_target() {
    let mut world = World::new(Space::ThreeD);
    world.add_level(Level::new().with_box([5.0, 0.5, 0.0], [0.2, 1.0, 9.0])).unwrap();
    world.place(CAR, [10.0, 0.0, 0.0], 0.0);
    let tall = WatchSettings::default().with_eye_offset([0.0, 1.7, 0.0]);
    let (entity, target) = (COP, CAR);
    world.watch_with(COP, CAR, tall.clone()).unwrap();
    assert_eq!(run(&mut world, 0.1, 10.0), [Event::SightLost { entity, target }]);
    world.watch_with(COP, CAR, tall.with_target_offset([0.0, 1.0, 0.0])).unwrap();
    assert_eq!(run(&mut world, 0.1, 10.0), [Event::SightRegained { entity, target }]);
}

#[test]
fn changes_between_questions_give_the_answers_of_a_scan() {
    let mut world = busy_after(Space::ThreeD, 70);
    let gas = world.add_gas_at([0.0, 0.5, 5.0], GasSettings::default().with_thickness(0.1)).unwrap();
    world.add_wall(9, WallSettings::cuboid([9.0, 9.0, 0.1])).unwrap();
    world.update(0.5);
    let emitters: Vec<_> = world.emitters().map(|(id, _)| id).collect();
    for round in 0..70 {
        let (share, emitter) = (round as f32 / 70.0, emitters[round % emitters.len()]);
        match round % 7 {
            0 => world.tune_emitter(emitter, |it| it.with_intensity(share)).unwrap(),
            1 => world.tune_emitter(emitter, |it| it.with_fade_in(share).with_blocks_sight(round % 2 == 0)).unwrap(),
            2 => _ = world.carve([20.0 * share - 10.0, 0.5, -9.0], [0.0, 0.5, 9.0], 0.1, 1.0),
            3 => world.tune_gas(gas, |it| it.with_thickness(0.2 * share)).unwrap(),
            4 => world.tune_screen(CAR, |it| it.with_blind_radius(3.0 + share)).unwrap(),
            5 => _ = world.teleport(9, [0.0, 0.0, 9.0 * share], share),
            _ => world
                .tune(|it| it.with_wind([share, 0.0, 0.0]).with_extinction(share).with_look(Look::ALL[round / 20 % 2]))
                .unwrap(),
        }
        for turn in 0..8 {
            let (from, to) = (Vec3::new(0.0, 0.7, 1.0), Space::ThreeD.heading(turn as f32 * 0.8) * 20.0);
            assert_eq!(world.transmittance(from, to), transmittance(&world, from, to), "{round}");
        }
    }
}
