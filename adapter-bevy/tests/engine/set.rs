//! What the tests put before the camera.

use adapter_bevy::Layer;
use adapter_bevy::prelude::*;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

use crate::studio::Studio;
use crate::support::Game;

pub const EYE: Vec3 = vec3(0.0, 3.0, 14.0);
pub const MIDDLE: Vec3 = vec3(0.0, 2.0, 0.0);

/// A 3D camera whose colours are not tone-mapped.
pub fn plain_3d() -> impl Bundle {
    (Camera3d::default(), Tonemapping::None, DebandDither::Disabled, looking())
}

pub fn looking() -> Transform {
    Transform::from_translation(EYE).looking_at(MIDDLE, Vec3::Y)
}

pub fn blast(studio: &mut Studio, seconds: f64) {
    let (at, radius) = if studio.smoke().space().is_2d() { (Vec3::ZERO, 60.0) } else { (MIDDLE, 3.5) };
    studio.smoke().explosion(at, radius);
    studio.tick(seconds);
}

/// A ball of white smoke that hides all that is behind it.
pub fn cloud(studio: &mut Studio) {
    let settings = BurstSettings::default().with_layer(Layer::Sprite).with_count(40).with_spread(0.6).with_size(1.6);
    studio.smoke().burst(MIDDLE, settings.with_alpha(1.0));
    studio.tick(0.5);
}

pub fn block(studio: &mut Studio, size: Vec3, place: Vec3, material: StandardMaterial) -> Entity {
    let (mesh, material) =
        (studio.world_mut().add_asset(Cuboid::from_size(size)), studio.world_mut().add_asset(material));
    studio.spawn((Mesh3d(mesh), MeshMaterial3d::<StandardMaterial>(material), Transform::from_translation(place)))
}

pub fn unlit(color: Color) -> StandardMaterial {
    StandardMaterial { base_color: color, unlit: true, ..default() }
}

pub fn ground(studio: &mut Studio) {
    block(studio, vec3(60.0, 1.0, 60.0), vec3(0.0, -0.5, 0.0), Color::srgb(0.35, 0.38, 0.33).into());
}

pub fn sun(studio: &mut Studio, from: Vec3) -> Entity {
    studio.spawn((DirectionalLight::default(), Transform::from_translation(from).looking_at(Vec3::ZERO, Vec3::Y)))
}
