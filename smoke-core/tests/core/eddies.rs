//! Turbulence stirs smoke, and gathers it nowhere.

use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

/// The fullest square metre of the first room beside the mean, and the share that is within 10 cm of a wall.
fn unevenness(world: &World) -> [f32; 2] {
    let (space, balls, mut squares) = (world.space(), balls(world), [0.0_f32; 36]);
    let on_the_ground = |at: Vec3| Vec2::new(at.x, if space.is_2d() { at.y } else { at.z }) - 1.0;
    let places = || balls.iter().map(|ball| on_the_ground(ball.center));
    places().for_each(|at| squares[at.x as usize + 6 * at.y as usize] += 36.0 / balls.len() as f32);
    let by_a_wall = places().filter(|&at| (at - 3.0).abs().max_element() > 2.9).count();
    [squares.into_iter().fold(0.0, f32::max), by_a_wall as f32 / balls.len() as f32]
}

#[test]
fn smoke_that_fills_a_closed_room_stays_even() {
    let builds = [Some(Build::Tiles), Some(Build::Triangles), Some(Build::Walls), None];
    for (space, how) in SPACES.into_iter().flat_map(|space| builds.map(|how| (space, how))) {
        let mut world = world(space, Look::Classic);
        let middle = at(space, [4.0, 4.0], 1.5);
        match how {
            Some(how) => build(&mut world, &TWO_ROOMS, how),
            None => {
                let sides = [at(space, [3.0, 0.0], 0.0), at(space, [0.0, 3.0], 0.0), at(space, [0.0; 2], 1.5)];
                for (entity, side) in
                    (1..).zip(sides.into_iter().filter(|&it| it != Vec3::ZERO).flat_map(|it| [it, -it]))
                {
                    world.add_collider(entity, ColliderSettings::plane(-side)).unwrap();
                    world.place(entity, middle + side, 0.0);
                }
            }
        }
        let even = EmitterSettings::default().with_shape(Shape::Box).with_emit_size(at(space, [5.98; 2], 2.98));
        let even = even.with_duration(0.0).with_bursts([TimedBurst::new(0.0, 800)]).with_rise(0.0).with_max_speed(0.0);
        let lasting = even.with_min_speed(0.0).with_min_life_time(200.0).with_max_life_time(200.0).with_fade_in(0.0);
        world.add_emitter_at(middle, lasting.with_turbulence(1.0).with_min_size(0.05).with_max_size(0.05)).unwrap();
        world.update(0.01);
        let before = sorted_balls(&world);
        run(&mut world, 120.0, 30.0);

        let [fullest, by_a_wall] = unevenness(&world);
        assert!(fullest < 2.0 && by_a_wall < 0.1, "{space:?} {how:?}: {fullest} {by_a_wall}");
        let moved = before.iter().zip(sorted_balls(&world)).filter(|(a, b)| a.center.distance(b.center) > 1.0).count();
        assert!(moved > 500, "{space:?} {how:?}: {moved}");
    }
}
