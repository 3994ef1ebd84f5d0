//! The gun and the grenades.

use adapter_bevy::prelude::*;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::block;
use super::cameras::VIEW_MODEL;
use super::walker::Walker;

const GRENADES: [(KeyCode, Stock); 4] = [
    (KeyCode::Digit1, Stock::SmokeGrenade),
    (KeyCode::Digit2, Stock::TearGas),
    (KeyCode::Digit3, Stock::FragGrenade),
    (KeyCode::Digit4, Stock::Molotov),
];
/// From the eyes, in metres.
const MUZZLE: Vec3 = vec3(0.17, -0.14, -0.85);
/// In seconds.
const FUSE: f32 = 1.3;
const BETWEEN_SHOTS: f32 = 0.12;

#[derive(Component)]
struct Grenade {
    effect: Stock,
    velocity: Vec3,
    fuse: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostStartup, arm).add_systems(Update, (shoot, throw)).add_systems(FixedUpdate, fly);
}

fn arm(world: &mut World) -> Result {
    let walker = world.query_filtered::<Entity, With<Walker>>().single(world)?;
    let (steel, wood) = (Color::srgb(0.2, 0.21, 0.23), Color::srgb(0.4, 0.24, 0.12));
    let parts = [
        (vec3(0.02, 0.02, 0.3), vec3(0.0, 0.0, 0.15), steel),
        (vec3(0.006, 0.03, 0.015), vec3(0.0, 0.02, 0.03), steel),
        (vec3(0.04, 0.04, 0.18), vec3(0.0, -0.02, 0.2), wood),
        (vec3(0.035, 0.05, 0.45), vec3(0.0, -0.015, 0.51), steel),
    ];
    for (size, from_muzzle, color) in parts {
        let (part, place) = (block(world, size, color), Transform::from_translation(MUZZLE + from_muzzle));
        world.spawn((part, place, VIEW_MODEL, NotShadowCaster, ChildOf(walker)));
    }
    Ok(())
}

fn shoot(
    mut commands: Commands,
    walker: Single<(Entity, &Transform), With<Walker>>,
    (buttons, keys, time): (Res<ButtonInput<MouseButton>>, Res<ButtonInput<KeyCode>>, Res<Time>),
    mut smoke: ResMut<Smoke>,
    mut ready_at: Local<f32>,
) -> Result {
    let is_tapped = buttons.just_pressed(MouseButton::Left) || keys.just_pressed(KeyCode::Space);
    let is_held = buttons.pressed(MouseButton::Left) || keys.pressed(KeyCode::Space);
    if !(is_tapped || is_held && time.elapsed_secs() >= *ready_at) {
        return Ok(());
    }
    *ready_at = time.elapsed_secs() + BETWEEN_SHOTS;
    let (walker, pose) = *walker;
    let (eye, ahead) = (pose.translation, *pose.forward());
    smoke.pierce(eye, eye + ahead * 60.0, 0.22, 1.6);
    let flash = (SmokeEffect::stock(Stock::MuzzleFlash).with_size(0.4), Transform::from_translation(MUZZLE));
    let tidy_up = |finished: On<EffectFinished>, mut commands: Commands| commands.entity(finished.entity).despawn();
    commands.spawn((flash, VIEW_MODEL, ChildOf(walker))).observe(tidy_up);
    if let Some(hit) = smoke.raycast(eye, eye + ahead * 60.0) {
        smoke.play_at(hit.point, Play::new(Stock::BulletImpact).on_surface(hit.normal))?;
    }
    Ok(())
}

fn throw(mut commands: Commands, walker: Single<&Transform, With<Walker>>, keys: Res<ButtonInput<KeyCode>>) {
    for (_, effect) in GRENADES.into_iter().filter(|&(key, _)| keys.just_pressed(key)) {
        let grenade = Grenade { effect, velocity: walker.forward() * 9.0 + Vec3::Y * 2.0, fuse: FUSE };
        let place = Transform::from_translation(walker.translation - Vec3::Y * 0.3);
        commands.queue(move |world: &mut World| {
            let can = block(world, vec3(0.08, 0.14, 0.08), Color::srgb(0.2, 0.3, 0.15));
            world.spawn((grenade, can, place));
        });
    }
}

fn fly(
    mut commands: Commands,
    grenades: Query<(Entity, &mut Grenade, &mut Transform)>,
    mut smoke: ResMut<Smoke>,
    time: Res<Time>,
) -> Result {
    for (entity, mut grenade, mut pose) in grenades {
        grenade.velocity.y -= 9.8 * time.delta_secs();
        grenade.fuse -= time.delta_secs();
        let next = pose.translation + grenade.velocity * time.delta_secs();
        match smoke.raycast(pose.translation, next) {
            Some(hit) => grenade.velocity = 0.4 * grenade.velocity.reflect(hit.normal.to_array().into()),
            None => pose.translation = next,
        }
        if grenade.fuse <= 0.0 {
            smoke.play_at(pose.translation, grenade.effect)?;
            commands.entity(entity).despawn();
        }
    }
    Ok(())
}
