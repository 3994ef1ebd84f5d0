//! bevy_firework, in 3D.

use std::hint::black_box;

use bevy::prelude::*;
use bevy_firework::bevy_utilitarian::prelude::{RandF32, RandVec3};
use bevy_firework::core::{self, EmissionPacing, EmissionSettings, ParticleData, ParticleSettings};
use bevy_firework::curve::{FireworkCurve, FireworkGradient};

use crate::{COLORS, Flow, Peer, bare_app};

pub fn start(Flow { births_per_second, life: [min, max] }: Flow) -> Peer {
    let mut app = bare_app();
    app.add_systems(Update, (core::sync_spawner_data, core::spawn_particles, core::update_particles).chain());
    let particles = ParticleSettings {
        lifetime: RandF32 { min, max },
        scale_curve: FireworkCurve::even_samples([1.0, 2.0]),
        base_color: FireworkGradient::even_samples(COLORS),
        ..default()
    };
    let emission = EmissionSettings {
        emission_pacing: EmissionPacing::rate(births_per_second),
        initial_velocity: RandVec3 { magnitude: RandF32 { min: 2.0, max: 4.0 }, direction: Vec3::Y, spread: 0.3 },
        ..default()
    };
    let settings = core::ParticleSpawner {
        particle_settings: vec![particles],
        emission_settings: vec![emission],
        starts_enabled: births_per_second > 0.0,
        ..default()
    };
    let spawner = app.world_mut().spawn(settings).id();

    // What its private `extract_component` does.
    let pack = |spawner: EntityRef| {
        let data = spawner.get::<core::ParticleSpawnerData>().expect("a spawner requires it");
        let instance = |it: &ParticleData| {
            (it.position, it.scale, it.rotation, it.base_color.to_f32_array(), it.emissive_color.to_f32_array())
        };
        black_box(data.particles[0].iter().map(instance).collect::<Vec<_>>()).len()
    };
    Peer { app, spawner, pack: Box::new(pack) }
}
