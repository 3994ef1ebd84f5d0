//! Draws the smoke.
//!
//! In the main world, `smoke-raster` turns each camera's smoke into draws, which are [recorded](record). In the render
//! world, `adapter-wgpu` [draws](draw) them.

mod draw;
mod glows;
mod lights;
mod painter;
mod record;
mod smoke_light;

use adapter_wgpu::Abilities;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems, CorePipelinePlugin};
use bevy::prelude::*;
use bevy::render::render_phase::AddRenderCommand;
use bevy::render::renderer::RenderAdapter;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

pub use glows::SmokeGlow;
pub use painter::SmokePainter;
pub use smoke_light::SmokeLight;

use crate::SmokeSystems;
use draw::{LayOverlay, SmokeGpu};
use record::Recordings;

#[derive(Resource, Clone, Copy, Deref)]
struct GpuAbilities(Abilities);

/// A game's drawing calls work with no renderer too, so that a server can run the same systems.
pub(crate) fn build(app: &mut App) {
    let forget_beams = |mut painter: ResMut<SmokePainter>| painter.beams.clear();
    app.register_type::<SmokeLight>().register_type::<SmokeGlow>().init_resource::<SmokePainter>();
    app.add_systems(PreUpdate, glows::shine);
    app.add_systems(Last, forget_beams.after(SmokeSystems::Draw));
}

pub(crate) fn finish(app: &mut App) {
    let adapter = app.world().get_resource::<RenderAdapter>().filter(|_| app.is_plugin_added::<CorePipelinePlugin>());
    let Some(abilities) = adapter.map(|adapter| GpuAbilities(Abilities::of(adapter))) else { return };
    app.insert_resource(abilities).init_resource::<Recordings>();
    app.add_systems(Last, (record::expose_depth, record::record).in_set(SmokeSystems::Draw));

    app.sub_app_mut(RenderApp)
        .insert_resource(abilities)
        .init_resource::<Recordings>()
        .init_gpu_resource::<SmokeGpu>()
        .add_render_command::<Transparent2d, LayOverlay>()
        .add_systems(ExtractSchedule, record::extract)
        .add_systems(Render, draw::queue_2d.in_set(RenderSystems::Queue))
        .add_systems(Core2d, draw::prepare_2d.before(Core2dSystems::MainPass))
        .add_systems(Core3d, draw::draw_3d.after(Core3dSystems::MainPass).before(Core3dSystems::EarlyPostProcess));
}
