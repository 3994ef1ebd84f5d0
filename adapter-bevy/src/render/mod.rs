//! Draws the smoke.
//!
//! In the main world, `smoke-raster` turns each camera's smoke into draws, which are [recorded](record). The render world
//! [runs](passes) them into one or two overlays of that camera's size, and [lays](lay) those on its target. So the smoke's
//! own shaders know nothing of MSAA, HDR or colour spaces, and in 2D each overlay is one item among the sprites.

mod glows;
mod gpu;
mod lay;
mod lights;
mod painter;
mod passes;
mod record;
mod smoke_light;
mod translate;

use bevy::asset::embedded_asset;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems, CorePipelinePlugin};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::AddRenderCommand;
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::renderer::RenderAdapter;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

pub use glows::SmokeGlow;
pub use painter::SmokePainter;
pub use smoke_light::SmokeLight;

use crate::SmokeSystems;
use gpu::{Abilities, Gpu};
use lay::{DrawOverlay, LayPipeline, ViewOverlays};
use passes::ViewPasses;
use record::Recordings;

/// A game's drawing calls work with no renderer too, so that a server can run the same systems.
pub(crate) fn build(app: &mut App) {
    let forget_beams = |mut painter: ResMut<SmokePainter>| painter.beams.clear();
    app.register_type::<SmokeLight>().register_type::<SmokeGlow>().init_resource::<SmokePainter>();
    app.add_systems(PreUpdate, glows::shine);
    app.add_systems(Last, forget_beams.after(SmokeSystems::Draw));
}

pub(crate) fn finish(app: &mut App) {
    let adapter = app.world().get_resource::<RenderAdapter>().filter(|_| app.is_plugin_added::<CorePipelinePlugin>());
    let Some(abilities) = adapter.map(Abilities::of) else { return };
    embedded_asset!(app, "lay.wgsl");
    app.insert_resource(abilities).init_resource::<Recordings>();
    app.add_systems(Last, (record::expose_depth, record::record).in_set(SmokeSystems::Draw));

    let render_app = app.sub_app_mut(RenderApp);
    render_app.world_mut().register_required_components::<ExtractedCamera, ViewOverlays>();
    render_app.world_mut().register_required_components::<ExtractedCamera, ViewPasses>();
    render_app
        .insert_resource(abilities)
        .init_resource::<Recordings>()
        .init_gpu_resource::<Gpu>()
        .init_gpu_resource::<SpecializedRenderPipelines<LayPipeline>>()
        .add_render_command::<Transparent2d, DrawOverlay>()
        .init_gpu_resource::<LayPipeline>()
        .add_systems(ExtractSchedule, record::extract)
        .add_systems(Render, lay::queue.in_set(RenderSystems::Queue))
        .add_systems(Render, passes::prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(Core2d, passes::run.before(Core2dSystems::MainPass))
        .add_systems(
            Core3d,
            (passes::run, lay::lay_3d).chain().after(Core3dSystems::MainPass).before(Core3dSystems::EarlyPostProcess),
        );
}
