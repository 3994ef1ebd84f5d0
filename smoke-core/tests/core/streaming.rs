//! Levels, walls and colliders come and go one at a time, and what a world keeps of them between calls changes no answer.

use proptest::prelude::*;
use smoke_core::*;

use crate::support::*;

fn change(world: &mut World, (kind, id, x, z): (u8, u64, f32, f32)) {
    let (at, levels) = ([x, 0.0, z], Vec::from_iter(world.levels()));
    let level = levels.get(id as usize % levels.len().max(1)).copied();
    match kind {
        0 => world.add_wall(id, WallSettings::default()).unwrap(),
        1 => world.add_collider(id, ColliderSettings::default()).unwrap(),
        2 => world.remove_wall(id),
        3 => world.remove_collider(id),
        4 => world.remove(id),
        5 => _ = world.place(id, at, x),
        6 => _ = world.teleport(id, at, z),
        7 => {
            let floor = -((id % 3) as f32);
            world.add_level(Level::from_rows(["#.", ".#"], 1.0).with_position([x, floor, z])).unwrap();
        }
        8 => level.into_iter().for_each(|level| world.remove_level(level)),
        9 => level.into_iter().for_each(|level| _ = world.set_tile(level, [0, 1], x > 0.0)),
        // More than fit beside the tree.
        10 if id == 0 => (100..180).for_each(|id| world.add_wall(id, WallSettings::default()).unwrap()),
        _ => _ = world.update(0.05),
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_world_that_has_followed_each_change_agrees_with_one_that_is_loaded_after_it(
        changes in prop::collection::vec((0..14_u8, 0..8_u64, -4.0..4.0_f32, -4.0..4.0_f32), 60),
    ) {
        let mut world = World::new(Space::ThreeD);
        world.add_emitter_at([0.3, 4.0, 0.2], Preset::Dust.settings().with_gravity([0.0, -30.0, 0.0])).unwrap();
        let mut afresh = world.clone();
        for step in changes {
            afresh = World::load(&afresh.save()).unwrap();
            let answers = [&mut world, &mut afresh].map(|world| {
                change(world, step);
                let ends = (0..12_u8).map(|turn| Vec3::new(f32::from(turn).cos(), -0.7, f32::from(turn).sin()) * 9.0);
                (world.hash(), Vec::from_iter(ends.map(|end| world.raycast([0.1, 3.5, 0.1], end))))
            });
            prop_assert_eq!(&answers[0], &answers[1]);
        }
    }
}
