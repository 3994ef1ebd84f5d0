//! Click for an explosion.

use adapter_bevy::prelude::*;
use bevy::{color::palettes::css::GOLD, input::common_conditions::input_just_pressed, prelude::*};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, SmokePlugin::new_2d()))
        .insert_resource(ClearColor(Color::srgb_u8(0x54, 0x6b, 0x87)))
        .add_systems(Startup, set_up)
        .add_systems(Update, explode.run_if(input_just_pressed(MouseButton::Left)))
        .run();
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    let between_the_layers = Transform::from_xyz(0.0, 0.0, 1.0);
    commands.spawn((Sprite::from_color(GOLD, Vec2::splat(40.0)), between_the_layers));
}

fn explode(mut smoke: ResMut<Smoke>, window: Single<&Window>, camera: Single<(&Camera, &GlobalTransform)>) {
    if let Some(spot) = window.cursor_position().and_then(|at| camera.0.viewport_to_world_2d(camera.1, at).ok()) {
        smoke.explosion(spot, 60.0);
    }
}
