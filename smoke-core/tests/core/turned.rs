//! Levels that are turned, whose up is z, or that are made from heights.

use glam::Quat;
use proptest::prelude::*;
use proptest::sample::select;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_turned_level_is_the_same_level_seen_from_turned_axes(
        space in select(&SPACES[..]),
        is_mesh: bool,
        (yaw, pitch, roll) in (-3.2..3.2_f32, select(vec![0.0_f32, 0.4, -2.0]), select(vec![0.0_f32, 1.0])),
        aims in prop::collection::vec((-3.2..3.2_f32, -1.0..1.0_f32), 10),
    ) {
        let turn = if space.is_2d() { Quat::from_rotation_z(yaw) } else { Quat::from_euler(glam::EulerRot::YXZ, yaw, pitch, roll) };
        let shard = [[3.0, 1.2], [6.0, 1.5], [6.5, 3.0]].map(|it| at(space, it, it[0] - 3.5));
        let rest = Level::from_rows(TWO_ROOMS, 1.0).with_roof(true).with_segment([1.5, 5.0], [3.0, 6.5]).with_box(at(space, [6.0; 2], 1.0), Vec3::ONE);
        let level = if is_mesh { Level::new() } else { rest }.with_triangles(&shard, &[[0, 1, 2]]);
        let (shift, mut worlds) = (at(space, [20.0, -7.0], 3.0), [0; 2].map(|_| world(space, Look::Classic)));
        let ids = [worlds[0].add_level(level.clone()), worlds[1].add_level(level.with_rotation(turn).with_position(shift))];
        worlds.iter_mut().zip(ids).for_each(|(world, id)| _ = world.set_tile(id.unwrap(), [7, 3], false));
        let [plain, turned] = worlds.map(|world| World::load(&world.save()).unwrap());
        let (eye, placed) = (at(space, [4.5, 3.5], 1.5), |point: Vec3| turn * point + shift);
        for (heading, rise) in aims {
            let far = eye + (space.heading(heading) + at(space, [0.0; 2], rise)) * 20.0;
            let (expected, hit) = (plain.raycast(eye, far), turned.raycast(placed(eye), placed(far)));
            prop_assert_eq!(hit.is_some(), expected.is_some());
            prop_assert!(hit.zip(expected).is_none_or(|(a, b)| a.point.distance(placed(b.point)) < 0.03), "{:?}", hit);
            prop_assert_eq!(turned.visibility(placed(eye), placed(far)), plain.visibility(eye, far));
        }
    }
}

#[test]
fn gas_stays_in_a_room_that_is_turned() {
    let mut world = world(Space::ThreeD, Look::Classic);
    world.add_level(Level::from_rows(TWO_ROOMS, 1.0).with_roof(true).with_rotation(0.7)).unwrap();
    let turn = Quat::from_rotation_y(0.7);
    world.add_gas_at(turn * Vec3::new(6.9, 0.0, 4.0), GasSettings::default()).unwrap();
    run(&mut world, 2.0, 10.0);
    assert!(
        world.density(turn * Vec3::new(2.0, 1.5, 2.0)) > 1.0 && world.density(turn * Vec3::new(8.2, 1.5, 4.0)) == 0.0
    );
}

#[test]
fn a_level_whose_up_is_z_stands_upright() {
    let mut world = World::new(Space::ThreeD);
    world.add_level(Level::new().with_box([1.0, 5.0, 1.0], [1.0, 1.0, 2.0]).with_z_up()).unwrap();
    assert_close(world.raycast([1.0, 9.0, -5.0], [1.0, 0.0, -5.0]).unwrap().point, Vec3::new(1.0, 2.0, -5.0), 0.005);
    assert!(world.add_level(Level::new().with_rotation(f32::NAN)).unwrap_err().to_string().contains("`rotation`"));
}

#[test]
fn heights_make_a_ground_with_no_gap() {
    let mut world = World::new(Space::ThreeD);
    world.add_level(Level::from_heights([9, 5], 2.0, |column, row| 0.5 * column as f32 - row as f32)).unwrap();
    for (x, z) in (0..33 * 17).map(|it| ((it % 33) as f32 / 2.0, (it / 33) as f32 / 2.0)) {
        assert_near(world.raycast([x, 20.0, z], [x, -20.0, z]).unwrap().point.y, 0.25 * x - 0.5 * z, 0.01);
    }
    let refusal = |level| World::new(Space::ThreeD).add_level(level).unwrap_err().to_string();
    assert!(refusal(Level::from_heights([u32::MAX; 2], 1.0, |_, _| unreachable!())).contains("4 million"));
    assert!(refusal(Level::from_heights([2; 2], 1.0, |_, _| f32::NAN)).contains("NaN"));
}
