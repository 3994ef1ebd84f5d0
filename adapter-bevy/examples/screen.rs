//! Steer with the mouse, and lose the police with Space.

use adapter_bevy::prelude::*;
use bevy::{color::palettes::css::*, prelude::*};

#[derive(Component)]
struct Car;

#[derive(Component)]
struct Cop {
    speed: f32,
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, SmokePlugin::new_2d()))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, chase, show_charges))
        .add_observer(|event: On<Blinded>, cops: Query<&mut Sprite>| paint(cops, event.entity, NAVY))
        .add_observer(|event: On<Cleared>, cops: Query<&mut Sprite>| paint(cops, event.entity, RED))
        .run();
}

fn set_up(mut commands: Commands) {
    let body = |color| Sprite::from_color(color, vec2(36.0, 20.0));
    commands.spawn(Camera2d);
    commands.spawn(Text::default());
    commands.spawn((Car, body(GOLD), SmokeScreen::new(ScreenSettings::default().with_max_charges(3))));
    for (speed, y) in [(80.0, -300.0), (100.0, 300.0), (120.0, 0.0)] {
        commands.spawn((Cop { speed }, body(RED), Transform::from_xyz(-600.0, y, 0.0), SmokeTags::enemy()));
    }
}

fn steer(mut car: Single<&mut Transform, With<Car>>, window: Single<&Window>, time: Res<Time>) {
    if let Some(cursor) = window.cursor_position() {
        drive(&mut car, (cursor - window.size() / 2.0) * vec2(1.0, -1.0), 220.0 * time.delta_secs());
    }
}

fn chase(
    mut cops: Query<(Entity, &Cop, &mut Transform)>,
    car: Single<(Entity, &GlobalTransform), With<Car>>,
    sight: SmokeSight,
    time: Res<Time>,
) {
    for (entity, cop, mut transform) in &mut cops {
        // The police see through the same smoke as the player.
        if !sight.is_blinded(entity) && sight.between(entity, car.0) > 0.3 {
            drive(&mut transform, car.1.translation().xy(), cop.speed * time.delta_secs());
        }
    }
}

fn show_charges(mut text: Single<&mut Text>, car: Single<Entity, With<Car>>, smoke: Res<Smoke>) {
    let charges = smoke.screen(*car).map_or(0, |screen| screen.charges());
    text.0 = format!("Mouse steers. Space lays smoke: {charges} left");
}

fn drive(transform: &mut Transform, goal: Vec2, step: f32) {
    let way = goal - transform.translation.xy();
    if way.length() > step {
        transform.translation += way.clamp_length_max(step).extend(0.0);
        transform.rotation = Quat::from_rotation_z(way.to_angle());
    }
}

fn paint(mut cops: Query<&mut Sprite>, cop: Entity, color: Srgba) {
    if let Ok(mut sprite) = cops.get_mut(cop) {
        sprite.color = color.into();
    }
}
