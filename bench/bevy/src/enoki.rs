//! bevy_enoki, in 2D.

use std::hint::black_box;

use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::prelude::*;
use bevy::reflect::structs::GetField;
use bevy::render::RenderApp;
use bevy::render::render_phase::DrawFunctions;
use bevy_enoki::prelude::*;

use crate::{COLORS, FRAME, Flow, Peer, bare_app};

/// The columns of its store that make an instance, in order.
const INSTANCE: [&str; 12] = [
    "position_x",
    "position_y",
    "position_z",
    "rotation",
    "scale_x",
    "scale_y",
    "duration_fraction",
    "duration",
    "color_r",
    "color_g",
    "color_b",
    "color_a",
];

pub fn start(Flow { births_per_second, life: [shortest, longest] }: Flow) -> Peer {
    let (mut app, mut renderer) = (bare_app(), SubApp::new());
    // Its plugin wants a renderer to add systems to. That one never runs.
    renderer.init_resource::<DrawFunctions<Transparent2d>>();
    app.insert_sub_app(RenderApp, renderer);
    app.add_plugins(AssetPlugin { watch_for_changes_override: Some(false), ..default() });
    app.init_asset::<Shader>().add_plugins(EnokiPlugin);

    let colors = MultiCurve::new().with_point(COLORS[0], 0.0, None).with_point(COLORS[1], 0.5, None);
    let effect = app.world_mut().resource_mut::<Assets<Particle2dEffect>>().add(Particle2dEffect {
        // It gives birth at most once a frame.
        spawn_rate: FRAME / 2.0,
        spawn_amount: (births_per_second * FRAME).round() as u32,
        emission_shape: EmissionShape::Circle(300.0),
        lifetime: Rval((shortest + longest) / 2.0, (longest - shortest) / (longest + shortest)),
        linear_damp: Some(Rval(1.5, 0.0)),
        scale_curve: Some(MultiCurve::new().with_point(2.0, 0.0, None).with_point(4.0, 1.0, None)),
        color_curve: Some(colors.with_point(COLORS[2], 1.0, None)),
        ..default()
    });
    let parts = (ParticleSpawnerState::default(), ParticleEffectInstance::default(), ParticleStore::default());
    let spawner = app.world_mut().spawn((parts, ParticleEffectHandle(effect), GlobalTransform::default())).id();

    // What its private `extract_particles` does.
    let mut instances: Vec<[f32; 12]> = Vec::new();
    let pack = move |spawner: EntityRef| {
        let store = spawner.get::<ParticleStore>().expect("it was spawned with one");
        let columns = INSTANCE.map(|name| &store.get_field::<Vec<f32>>(name).expect("it is a column")[..store.len()]);
        instances.clear();
        instances.extend((0..store.len()).map(|index| std::array::from_fn(|column| columns[column][index])));
        black_box(&instances).len()
    };
    Peer { app, spawner, pack: Box::new(pack) }
}
