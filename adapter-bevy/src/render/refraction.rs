//! Glass that refracts shows a copy of the frame, which has no smoke on it yet. So while a camera shows smoke, its
//! transmissive phase is drawn here rather than by Bevy, with the smoke that is behind the glass laid on that copy.

use std::ops::Range;

use adapter_wgpu::Target;
use bevy::camera::Viewport;
use bevy::pbr::{ScreenSpaceTransmission, Transmissive3d, ViewTransmissionTexture};
use bevy::prelude::*;
use bevy::render::render_phase::{SortedRenderPhase, TrackedRenderPass, ViewSortedRenderPhases};
use bevy::render::render_resource::{
    RenderPassDescriptor, StoreOp, TextureDescriptor, TextureDimension, TextureUsages,
};
use bevy::render::renderer::{RenderContext, RenderDevice, ViewQuery};
use bevy::render::texture::{CachedTexture, TextureCache};

use super::recordings::Recordings;
use super::viewer::{SmokeGpu, Viewer, report};

/// The phase of the camera that is being drawn, while Bevy's own pass must find it empty.
#[derive(Resource, Default)]
pub(super) struct Taken(Option<Glass>);

struct Glass {
    phase: SortedRenderPhase<Transmissive3d>,
    steps: usize,
    /// Bevy's copy of the frame cannot be drawn into.
    canvas: CachedTexture,
}

pub(super) fn take(
    viewer: ViewQuery<(Viewer, &ScreenSpaceTransmission, &ViewTransmissionTexture)>,
    (recordings, device): (Res<Recordings>, Res<RenderDevice>),
    (mut phases, mut taken): (ResMut<ViewSortedRenderPhases<Transmissive3d>>, ResMut<Taken>),
    mut textures: ResMut<TextureCache>,
) {
    let (viewer, &ScreenSpaceTransmission { steps, .. }, copy) = viewer.into_inner();
    let Some(phase) = phases.get_mut(&viewer.view.retained_view_entity) else { return };
    if steps > 0 && !phase.items.is_empty() && viewer.smoke(&recordings).is_some() {
        let descriptor = TextureDescriptor {
            label: Some("smoke behind glass"),
            size: copy.texture.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: copy.texture.format(),
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST,
            view_formats: &[],
        };
        taken.0 = Some(Glass { phase: std::mem::take(phase), steps, canvas: textures.get(&device, descriptor) });
    }
}

fn render<'w>(glass: &Glass, items: Range<usize>, mut pass: TrackedRenderPass<'w>, world: &'w World, view: Entity) {
    if let Err(error) = glass.phase.render_range(&mut pass, world, view, items) {
        warn_once!("Glass cannot be drawn among the smoke: {error:?}");
    }
}

pub(super) fn draw(world: &World, viewer: ViewQuery<(Viewer, &ViewTransmissionTexture)>, mut context: RenderContext) {
    let (viewer, copy) = viewer.into_inner();
    let Some(glass @ Glass { phase, steps, canvas }) = &world.resource::<Taken>().0 else { return };
    let (Some(smoke), Some(depth)) = (viewer.smoke(world.resource()), viewer.depth) else { return };
    let (mut gpu, count) = (world.resource::<SmokeGpu>().lock(), phase.items.len());

    // From the back, so that each step shows the glass of those before it.
    let per_step = count.div_ceil(*steps);
    for items in (0..count).step_by(per_step).map(|first| first..count.min(first + per_step)) {
        let (target, encoder) = (viewer.in_scene(Target::new(viewer.color()), smoke), context.command_encoder());
        let behind = gpu.compose_behind(&smoke.recording, &target, encoder, |pass| {
            render(glass, items.clone(), TrackedRenderPass::new(world.resource(), pass), world, viewer.entity);
        });
        let (frame, size) = (viewer.target.main_texture(), canvas.texture.size());
        encoder.copy_texture_to_texture(frame.as_image_copy(), canvas.texture.as_image_copy(), size);
        let behind = behind.map_err(report).ok().flatten();
        gpu.lay(behind.as_ref(), &viewer.describe(Target::new(&canvas.default_view)), encoder);
        encoder.copy_texture_to_texture(canvas.texture.as_image_copy(), copy.texture.as_image_copy(), size);

        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("glass before smoke"),
            color_attachments: &[Some(viewer.target.get_color_attachment())],
            depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
            ..default()
        });
        if let Some(viewport) =
            Viewport::from_viewport_and_override(viewer.camera.viewport.as_ref(), viewer.main_pass_size)
        {
            pass.set_camera_viewport(&viewport);
        }
        render(glass, items, pass, world, viewer.entity);
    }
}

pub(super) fn put_back(
    viewer: ViewQuery<Viewer>,
    mut phases: ResMut<ViewSortedRenderPhases<Transmissive3d>>,
    mut taken: ResMut<Taken>,
) {
    if let Some(Glass { phase, .. }) = taken.0.take() {
        phases.insert(viewer.into_inner().view.retained_view_entity, phase);
    }
}
