//! Draws a camera's transparent phase once more, for the smoke to find its place among it.
//!
//! The items are the game's, or any other library's, and so are their draw functions. Only their pipelines are exchanged,
//! for copies that differ in a setting or two.

use adapter_wgpu::Redraw;
use adapter_wgpu::wgpu::RenderPass;
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_phase::{SortedRenderPhase, TrackedRenderPass, ViewSortedRenderPhases};
use bevy::render::render_resource::{
    BlendState, CachedRenderPipelineId, ColorWrites, PipelineCache, RenderPipelineDescriptor,
};
use bevy::render::renderer::RenderDevice;
use bevy::shader::ShaderDefVal;

/// For each pipeline of a transparent item, those for [`Redraw::Depth`] and for [`Redraw::Color`].
#[derive(Resource, Default)]
pub(super) struct Variants(HashMap<CachedRenderPipelineId, [CachedRenderPipelineId; 2]>);

/// It runs before there is any smoke, so that the copies are compiled by then.
pub(super) fn queue_variants(
    phases: Res<ViewSortedRenderPhases<Transparent3d>>,
    cache: Res<PipelineCache>,
    mut variants: ResMut<Variants>,
) {
    let mut last = CachedRenderPipelineId::INVALID;
    for &Transparent3d { pipeline, .. } in phases.values().flat_map(|phase| phase.items.values()) {
        let is_new = std::mem::replace(&mut last, pipeline) != pipeline && !variants.0.contains_key(&pipeline);
        if is_new && cache.get_render_pipeline(pipeline).is_some() {
            let own = cache.get_render_pipeline_descriptor(pipeline);
            let blended = without_oit(own);
            let depth = cache.queue_render_pipeline(only_depth(blended.as_ref().unwrap_or(own).clone()));
            variants.0.insert(pipeline, [depth, blended.map_or(pipeline, |it| cache.queue_render_pipeline(it))]);
        }
    }
}

/// With order-independent transparency, a pipeline would add to the camera's lists rather than draw.
fn without_oit(pipeline: &RenderPipelineDescriptor) -> Option<RenderPipelineDescriptor> {
    let is_oit = |def: &ShaderDefVal| matches!(def, ShaderDefVal::Bool(name, true) if name == "OIT_ENABLED");
    let mut pipeline = pipeline.fragment.as_ref()?.shader_defs.iter().any(is_oit).then(|| pipeline.clone())?;
    pipeline.vertex.shader_defs.retain(|def| !is_oit(def));
    let fragment = pipeline.fragment.as_mut()?;
    fragment.shader_defs.retain(|def| !is_oit(def));
    fragment.targets.iter_mut().flatten().for_each(|target| _ = target.blend.get_or_insert(BlendState::ALPHA_BLENDING));
    Some(pipeline)
}

/// Its fragment stage stays, for the pixels that it discards.
fn only_depth(mut pipeline: RenderPipelineDescriptor) -> RenderPipelineDescriptor {
    pipeline.depth_stencil.iter_mut().for_each(|depth| depth.depth_write_enabled = Some(true));
    let targets = pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
    targets.flatten().for_each(|target| target.write_mask = ColorWrites::empty());
    pipeline
}

/// `copy` is only room. An item with no pipeline yet is left out, and so lies behind all the smoke.
pub(super) fn redraw(
    (phase, copy): (&SortedRenderPhase<Transparent3d>, &mut SortedRenderPhase<Transparent3d>),
    redraw: Redraw,
    pass: RenderPass<'static>,
    world: &World,
    view: Entity,
) {
    let variants = world.resource::<Variants>();
    copy.clear();
    for item in phase.items.values() {
        let own = variants.0.get(&item.pipeline).map(|both| both[usize::from(redraw == Redraw::Color)]);
        let (batch_range, extra_index) = (item.batch_range.clone(), item.extra_index.clone());
        // It keeps its place, by which the batch that it is in is counted.
        let batch_range = if own.is_some() { batch_range } else { 0..0 };
        copy.add_retained(Transparent3d { pipeline: own.unwrap_or(item.pipeline), batch_range, extra_index, ..*item });
    }
    if let Err(error) = copy.render(&mut TrackedRenderPass::new(world.resource::<RenderDevice>(), pass), world, view) {
        warn_once!("Transparent things cannot be drawn among the smoke: {error:?}");
    }
}
