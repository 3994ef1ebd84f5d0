//! Has `adapter-wgpu` draw each camera's recording: after the main pass in 3D, and among the sprites in 2D.

use adapter_wgpu::{ColorSpace, Gpu, GraphicsError, Overlays, Target};
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::{Read, SRes};
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::*;
use bevy::render::render_resource::{CachedRenderPipelineId, CompareFunction, DepthStencilState};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery, WgpuWrapper};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};

use super::GpuAbilities;
use super::record::Recordings;

/// Its pipelines do not go through Bevy's cache, which would skip their draws for the frames that it takes to compile
/// them: a flash would be over by then.
#[derive(Resource)]
pub(super) struct SmokeGpu {
    gpu: WgpuWrapper<Gpu>,
    /// Those of the 2D camera that is being drawn.
    overlays: WgpuWrapper<Overlays>,
    /// A phase keeps one item for each entity, so the bottom and the top each stand for one.
    items: [Entity; 2],
}

impl FromWorld for SmokeGpu {
    fn from_world(world: &mut World) -> Self {
        let (device, queue) = (world.resource::<RenderDevice>(), world.resource::<RenderQueue>());
        Self {
            gpu: WgpuWrapper::new(Gpu::new(**world.resource::<GpuAbilities>(), device.wgpu_device(), queue)),
            overlays: WgpuWrapper::new(Overlays::default()),
            items: [(); 2].map(|()| world.spawn_empty().id()),
        }
    }
}

#[derive(QueryData)]
pub(super) struct Viewer {
    main_entity: &'static MainEntity,
    camera: &'static ExtractedCamera,
    view: &'static ExtractedView,
    target: &'static ViewTarget,
    depth: Option<&'static ViewDepthTexture>,
}

impl ViewerItem<'_, '_> {
    fn describe<'a>(&self, target: Target<'a>) -> Target<'a> {
        let color_space = match self.camera.compositing_space {
            Some(CompositingSpace::Srgb) => ColorSpace::Srgb,
            Some(CompositingSpace::Oklab) => ColorSpace::Oklab,
            _ => ColorSpace::Linear,
        };
        let origin = self.view.viewport.xy().to_array();
        target.with_format(self.view.target_format).with_color_space(color_space).with_origin(origin)
    }
}

fn report(error: GraphicsError) {
    warn_once!("A camera shows no smoke: {error}");
}

pub(super) fn draw_3d(
    viewer: ViewQuery<Viewer>,
    recordings: Res<Recordings>,
    mut smoke: ResMut<SmokeGpu>,
    mut context: RenderContext,
) {
    let viewer = viewer.into_inner();
    let Some(camera) = recordings.of(**viewer.main_entity) else { return };
    // Bevy's attachment resolves MSAA, which is not worth a pass for no smoke.
    let mut target = viewer.describe(if camera.recording.is_empty() {
        Target::new(viewer.target.main_texture_view())
    } else {
        Target::from_attachment(viewer.target.get_color_attachment())
    });
    if let Some(depth) = viewer.depth.filter(|_| camera.has_depth) {
        target = target.with_depth(depth.view());
    }
    smoke.gpu.draw(&camera.recording, &target, context.command_encoder()).unwrap_or_else(report);
}

pub(super) fn prepare_2d(
    viewer: ViewQuery<Viewer>,
    recordings: Res<Recordings>,
    mut smoke: ResMut<SmokeGpu>,
    mut context: RenderContext,
) {
    *smoke.overlays = Overlays::default();
    let viewer = viewer.into_inner();
    let Some(camera) = recordings.of(**viewer.main_entity) else { return };
    let color = viewer.target.sampled_main_texture_view().unwrap_or(viewer.target.main_texture_view());
    // Opaque 2D meshes are not sorted among the sprites, so only their depth can put them over an overlay.
    let depth_test = DepthStencilState {
        format: CORE_2D_DEPTH_FORMAT,
        depth_write_enabled: Some(false),
        depth_compare: Some(CompareFunction::GreaterEqual),
        stencil: default(),
        bias: default(),
    };
    let target = viewer.describe(Target::new(color));
    let overlays = smoke.gpu.prepare(&camera.recording, &target, Some(depth_test), context.command_encoder());
    *smoke.overlays = overlays.map_err(report).unwrap_or_default();
}

/// Puts the two overlays among a 2D camera's sprites.
pub(super) fn queue_2d(
    views: Query<(&MainEntity, &ExtractedView), With<ExtractedCamera>>,
    (recordings, smoke): (Res<Recordings>, Res<SmokeGpu>),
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
    type Param = SRes<SmokeGpu>;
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
