//! Has `adapter-wgpu` draw a 2D camera's recording into two overlays, and lays those among the sprites.

use adapter_wgpu::{Overlays, Target};
use bevy::core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d};
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::{Read, SRes};
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::*;
use bevy::render::render_resource::{CachedRenderPipelineId, CompareFunction, DepthStencilState};
use bevy::render::renderer::{RenderContext, ViewQuery, WgpuWrapper};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ExtractedView;

use super::recordings::Recordings;
use super::viewer::{SmokeGpu, Viewer, report};

#[derive(Resource)]
pub(super) struct Sandwich {
    /// Those of the camera that is being drawn.
    overlays: WgpuWrapper<Overlays>,
    /// A phase keeps one item for each entity, so the bottom and the top each stand for one.
    items: [Entity; 2],
}

impl FromWorld for Sandwich {
    fn from_world(world: &mut World) -> Self {
        Self { overlays: WgpuWrapper::new(Overlays::default()), items: [(); 2].map(|()| world.spawn_empty().id()) }
    }
}

pub(super) fn prepare(
    viewer: ViewQuery<Viewer>,
    (recordings, gpu): (Res<Recordings>, Res<SmokeGpu>),
    mut smoke: ResMut<Sandwich>,
    mut context: RenderContext,
) {
    *smoke.overlays = Overlays::default();
    let viewer = viewer.into_inner();
    let Some(camera) = recordings.of(**viewer.main_entity) else { return };
    // Opaque 2D meshes are not sorted among the sprites, so only their depth can put them over an overlay.
    let depth_test = DepthStencilState {
        format: CORE_2D_DEPTH_FORMAT,
        depth_write_enabled: Some(false),
        depth_compare: Some(CompareFunction::GreaterEqual),
        stencil: default(),
        bias: default(),
    };
    let target = viewer.describe(Target::new(viewer.color()));
    let overlays = gpu.lock().prepare(&camera.recording, &target, Some(depth_test), context.command_encoder());
    *smoke.overlays = overlays.map_err(report).unwrap_or_default();
}

/// Puts the two overlays among a 2D camera's sprites.
pub(super) fn queue(
    views: Query<(&MainEntity, &ExtractedView), With<ExtractedCamera>>,
    (recordings, smoke): (Res<Recordings>, Res<Sandwich>),
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    functions: Res<DrawFunctions<Transparent2d>>,
) {
    for (&main_entity, view) in &views {
        let has_smoke = recordings.of(*main_entity).is_some_and(|camera| !camera.recording.is_empty());
        let Some(phase) = phases.get_mut(&view.retained_view_entity).filter(|_| has_smoke) else { continue };
        for (item, z) in smoke.items.into_iter().zip(recordings.z) {
            phase.add_transient(Transparent2d {
                sort_key: FloatOrd(z),
                entity: (item, Entity::PLACEHOLDER.into()),
                pipeline: CachedRenderPipelineId::INVALID,
                draw_function: functions.read().id::<LayOverlay>(),
                batch_range: 0..1,
                extracted_index: usize::MAX,
                extra_index: PhaseItemExtraIndex::None,
                indexed: false,
            });
        }
    }
}

pub(super) struct LayOverlay;

impl RenderCommand<Transparent2d> for LayOverlay {
    type Param = SRes<Sandwich>;
    type ViewQuery = (Read<ExtractedView>, Read<ExtractedCamera>);
    type ItemQuery = ();

    fn render<'w>(
        item: &Transparent2d,
        (view, camera): (&ExtractedView, &ExtractedCamera),
        _: Option<()>,
        smoke: SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let overlay = if item.entity() == smoke.items[0] { &smoke.overlays.bottom } else { &smoke.overlays.top };
        let Some(overlay) = overlay else { return RenderCommandResult::Skip };
        let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
        overlay.lay(pass.wgpu_pass(), clip_from_world.project_point3(Vec3::Z * item.sort_key.0).z);
        if let Some(viewport) = &camera.viewport {
            pass.set_camera_viewport(viewport);
        }
        RenderCommandResult::Success
    }
}
