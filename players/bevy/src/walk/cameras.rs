//! The world's camera, and the one that draws the gun over it.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, Hdr};
use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::common_conditions::input_just_pressed;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::camera::{MipBias, TemporalJitter};

use super::walker::Walker;

pub const VIEW_MODEL: RenderLayers = RenderLayers::layer(1);

pub fn everywhere() -> RenderLayers {
    VIEW_MODEL.with(0)
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, switch_anti_aliasing.run_if(input_just_pressed(KeyCode::KeyT)));
}

/// It leaves its picture for the other to finish.
pub fn of_the_world() -> impl Bundle {
    let camera = Camera { output_mode: CameraOutputMode::Skip, ..default() };
    (Camera3d::default(), camera, Hdr, Tonemapping::None, DistanceFog::default(), lens(1.05))
}

pub fn of_the_view_model() -> impl Bundle {
    let camera = Camera { order: 1, clear_color: ClearColorConfig::None, ..default() };
    (Camera3d::default(), camera, Hdr, Bloom::NATURAL, VIEW_MODEL, lens(0.8))
}

fn lens(fov: f32) -> Projection {
    PerspectiveProjection { fov, ..default() }.into()
}

fn switch_anti_aliasing(
    mut commands: Commands,
    walker: Single<(Entity, Has<TemporalAntiAliasing>), With<Walker>>,
    mut cameras: Query<&mut Msaa>,
) {
    let (mut walker, had_taa) = (commands.entity(walker.0), walker.1);
    if had_taa {
        walker.remove::<(TemporalAntiAliasing, TemporalJitter, MipBias, DepthPrepass, MotionVectorPrepass)>();
    } else {
        walker.insert(TemporalAntiAliasing::default());
    }
    cameras.iter_mut().for_each(|mut msaa| *msaa = if had_taa { Msaa::default() } else { Msaa::Off });
}
