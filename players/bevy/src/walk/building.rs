//! A hall, a corridor, a store behind a sliding door, and an open yard.

use adapter_bevy::prelude::*;
use bevy::prelude::*;

use super::block;
use super::walker::Walker;

pub const HEIGHT: f32 = 3.4;
const THICKNESS: f32 = 0.3;
/// What is left open in a wall, from the floor up.
const DOORWAY: [f32; 2] = [0.0, 2.4];
const WINDOW: [f32; 2] = [1.0, 2.6];
const DOOR: Vec3 = vec3(17.0, 1.2, 6.0);

/// Its ends on the ground, and its openings: each from and to a distance along it, at a height.
struct Wall([f32; 2], [f32; 2], &'static [([f32; 2], [f32; 2])]);

const WALLS: [Wall; 7] = [
    Wall([0.0, 0.0], [24.0, 0.0], &[]),
    Wall([0.0, 0.0], [0.0, 16.0], &[]),
    Wall([24.0, 0.0], [24.0, 16.0], &[]),
    Wall([0.0, 16.0], [24.0, 16.0], &[([1.5, 4.0], WINDOW), ([6.0, 8.5], WINDOW)]),
    Wall([10.0, 0.0], [10.0, 16.0], &[([6.4, 8.6], DOORWAY), ([11.0, 14.5], WINDOW)]),
    Wall([10.0, 6.0], [24.0, 6.0], &[([6.2, 7.8], DOORWAY)]),
    Wall([10.0, 9.0], [24.0, 9.0], &[([2.0, 5.0], WINDOW), ([10.0, 12.0], DOORWAY)]),
];
/// Two corners on the ground each. The hall's have a skylight between them.
const ROOFS: [[[f32; 2]; 2]; 5] = [
    [[0.0, 0.0], [24.0, 6.0]],
    [[0.0, 6.0], [5.5, 9.0]],
    [[7.5, 6.0], [24.0, 9.0]],
    [[0.0, 9.0], [10.0, 16.0]],
    [[10.0, 15.0], [24.0, 16.0]],
];
const PILLARS: [[f32; 2]; 2] = [[5.0, 4.5], [5.0, 11.0]];
/// A place on the ground, and a side.
const CRATES: [([f32; 2], f32); 6] = [
    ([8.8, 4.6], 1.2),
    ([8.9, 3.4], 0.8),
    ([7.8, 10.6], 1.0),
    ([14.0, 2.0], 1.4),
    ([20.5, 3.0], 1.2),
    ([16.5, 12.5], 1.5),
];

#[derive(Component)]
struct Door;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, slide_door);
}

fn build(world: &mut World) {
    let (plaster, wood) = (Color::srgb(0.72, 0.66, 0.56), Color::srgb(0.5, 0.33, 0.18));
    let mut solid = |low: Vec3, high: Vec3, color: Color| {
        let mesh = block(world, high - low, color);
        world.spawn((mesh, Transform::from_translation(low.midpoint(high)), SmokeLevel::from_own_mesh()));
    };
    let at = |[x, z]: [f32; 2], y: f32| vec3(x, y, z);
    solid(vec3(-20.0, -1.0, -20.0), vec3(44.0, 0.0, 36.0), Color::srgb(0.3, 0.31, 0.33));
    for Wall(from, to, openings) in WALLS {
        let (start, way) = (at(from, 0.0), at(to, 0.0) - at(from, 0.0));
        let (along, aside) = (way.normalize(), way.normalize().zyx() * THICKNESS / 2.0);
        let mut piece = |[near, far]: [f32; 2], [low, high]: [f32; 2]| {
            solid(start + along * near + Vec3::Y * low - aside, start + along * far + Vec3::Y * high + aside, plaster);
        };
        let mut reached = 0.0;
        for &(span @ [near, far], [low, high]) in openings {
            piece([reached, near], [0.0, HEIGHT]);
            piece(span, [high, HEIGHT]);
            if low > 0.0 {
                piece(span, [0.0, low]);
            }
            reached = far;
        }
        piece([reached, way.length()], [0.0, HEIGHT]);
    }
    for [low, high] in ROOFS {
        solid(at(low, HEIGHT), at(high, HEIGHT + THICKNESS), Color::srgb(0.55, 0.55, 0.55));
    }
    for place in PILLARS {
        solid(
            at(place, 0.0) - vec3(0.3, 0.0, 0.3),
            at(place, HEIGHT) + vec3(0.3, 0.0, 0.3),
            Color::srgb(0.3, 0.42, 0.46),
        );
    }
    for (place, side) in CRATES {
        solid(at(place, side / 2.0) - side / 2.0, at(place, side / 2.0) + side / 2.0, wood);
    }
    let size = vec3(1.7, 2.4, 0.1);
    let door = block(world, size, Color::srgb(0.6, 0.16, 0.12));
    world.spawn((Door, door, Transform::from_translation(DOOR), SmokeWall::new(WallSettings::cuboid(size))));
}

fn slide_door(
    mut door: Single<&mut Transform, With<Door>>,
    walker: Single<&GlobalTransform, With<Walker>>,
    time: Res<Time>,
) {
    let goal = DOOR + Vec3::X * if walker.translation().distance(DOOR) < 2.5 { 1.6 } else { 0.0 };
    door.translation = door.translation.move_towards(goal, 3.0 * time.delta_secs());
}
