//! Click to drop a smoke grenade. Its gas fills the room, and then pours out through the door.

use adapter_bevy::prelude::*;
use bevy::{color::palettes::css::SIENNA, input::common_conditions::input_just_pressed, prelude::*};

const TILE: f32 = 30.0;
const MAP: [&str; 9] = [
    "################",
    "#.....#........#",
    "#.....#........#",
    "#..............#",
    "#.....#..####..#",
    "#######..#..#..#",
    "#........#..#..#",
    "#..............#",
    "################",
];

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, SmokePlugin::new_2d()))
        .add_systems(Startup, set_up)
        .add_systems(Update, drop_grenade.run_if(input_just_pressed(MouseButton::Left)))
        .add_observer(|gas: On<GasFinished>, mut commands: Commands| commands.entity(gas.entity).despawn())
        .run();
}

fn set_up(mut commands: Commands) {
    commands.spawn((Camera2d, Transform::from_xyz(8.0 * TILE, -4.5 * TILE, 0.0)));
    commands.spawn(SmokeLevel::from_rows(MAP, TILE));
    for (row, tiles) in MAP.iter().enumerate() {
        for (column, _) in tiles.match_indices('#') {
            let middle = vec3(column as f32 + 0.5, -(row as f32) - 0.5, 0.0) * TILE;
            commands.spawn((Sprite::from_color(SIENNA, Vec2::splat(TILE)), Transform::from_translation(middle)));
        }
    }
}

fn drop_grenade(mut commands: Commands, window: Single<&Window>, camera: Single<(&Camera, &GlobalTransform)>) {
    if let Some(spot) = window.cursor_position().and_then(|at| camera.0.viewport_to_world_2d(camera.1, at).ok()) {
        commands.spawn((SmokeGas::default(), Transform::from_translation(spot.extend(0.0))));
    }
}
