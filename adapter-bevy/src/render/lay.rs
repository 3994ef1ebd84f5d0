//! Lays a camera's overlays on its target: after the main pass in 3D, and among the sprites in 2D.

use bevy::asset::load_embedded_asset;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::FullscreenShader;
use bevy::core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d};
use bevy::ecs::query::ROQueryItem;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::{Read, SRes};
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, ViewQuery};
use bevy::render::sync_world::MainEntity;
use bevy::render::texture::TextureCache;
use bevy::render::view::{ExtractedView, ViewTarget};

use super::gpu::{Abilities, target};
use super::record::{Overlay, Recordings};

#[derive(Resource)]
pub(super) struct LayPipeline {
    layout: BindGroupLayoutDescriptor,
    vertex: VertexState,
    shader: Handle<Shader>,
    /// A phase keeps one item for each entity, so each overlay stands for one.
    items: [Entity; Overlay::ALL.len()],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LayKey {
    format: TextureFormat,
    samples: u32,
    space: Option<CompositingSpace>,
    is_3d: bool,
}

impl FromWorld for LayPipeline {
    fn from_world(world: &mut World) -> Self {
        let overlay = binding_types::texture_2d(TextureSampleType::Float { filterable: false });
        Self {
            layout: BindGroupLayoutDescriptor::new(
                "smoke_lay",
                &BindGroupLayoutEntries::single(ShaderStages::FRAGMENT, overlay),
            ),
            vertex: world.resource::<FullscreenShader>().to_vertex_state(),
            shader: load_embedded_asset!(world, "lay.wgsl"),
            items: Overlay::ALL.map(|_| world.spawn_empty().id()),
        }
    }
}

impl SpecializedRenderPipeline for LayPipeline {
    type Key = LayKey;

    fn specialize(&self, key: LayKey) -> RenderPipelineDescriptor {
        let switches = [
            ("SRGB", key.space == Some(CompositingSpace::Srgb)),
            ("OKLAB", key.space == Some(CompositingSpace::Oklab)),
        ];
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        RenderPipelineDescriptor {
            label: Some("smoke_lay".into()),
            layout: vec![self.layout.clone()],
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs: switches.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| name.into()).collect(),
                targets: vec![Some(ColorTargetState { format: key.format, blend, write_mask: ColorWrites::ALL })],
                ..default()
            }),
            // Opaque 2D meshes are not sorted among the sprites, so only their depth can put them over an overlay.
            depth_stencil: (!key.is_3d).then(|| DepthStencilState {
                format: CORE_2D_DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: key.samples, ..default() },
            ..default()
        }
    }
}

/// The overlays that a camera has in this frame.
#[derive(Component, Default)]
pub(super) struct ViewOverlays(pub [Option<ReadyOverlay>; Overlay::ALL.len()]);

pub(super) struct ReadyOverlay {
    pub texture: TextureView,
    bindings: BindGroup,
    pipeline: CachedRenderPipelineId,
    /// What the depth buffer would hold at its z.
    depth: f32,
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are what it uses")]
pub(super) fn queue(
    mut views: Query<(&MainEntity, &ExtractedCamera, &ExtractedView, &Msaa, &mut ViewOverlays)>,
    recordings: Res<Recordings>,
    lay: Res<LayPipeline>,
    mut pipelines: ResMut<SpecializedRenderPipelines<LayPipeline>>,
    cache: Res<PipelineCache>,
    (device, abilities): (Res<RenderDevice>, Res<Abilities>),
    mut textures: ResMut<TextureCache>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    functions: Res<DrawFunctions<Transparent2d>>,
) {
    for (&main_entity, camera, view, msaa, mut overlays) in &mut views {
        *overlays = ViewOverlays::default();
        let Some(recording) = recordings.cameras.get(&*main_entity) else { continue };
        let (format, samples, space) = (view.target_format, msaa.samples(), camera.compositing_space);
        // Asked for while there is no smoke yet, it is ready for the first.
        let pipeline = pipelines.specialize(&cache, &lay, LayKey { format, samples, space, is_3d: recording.is_3d });
        for overlay in Overlay::ALL.into_iter().filter(|&overlay| recordings.fills(recording, overlay)) {
            let texture = textures.get(&device, target(recording.size, abilities.format())).default_view;
            let layout = cache.get_bind_group_layout(&lay.layout);
            let bindings = device.create_bind_group("smoke_lay", &layout, &BindGroupEntries::single(&texture));
            let z = recordings.z[overlay as usize];
            let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
            let depth = clip_from_world.project_point3(Vec3::Z * z).z.clamp(0.0, 1.0);
            overlays.0[overlay as usize] = Some(ReadyOverlay { texture, bindings, pipeline, depth });
            if let Some(phase) = phases.get_mut(&view.retained_view_entity) {
                phase.add_transient(Transparent2d {
                    sort_key: FloatOrd(z),
                    entity: (lay.items[overlay as usize], Entity::PLACEHOLDER.into()),
                    pipeline,
                    draw_function: functions.read().id::<DrawOverlay>(),
                    batch_range: 0..1,
                    extracted_index: usize::MAX,
                    extra_index: PhaseItemExtraIndex::None,
                    indexed: false,
                });
            }
        }
    }
}

impl ReadyOverlay {
    fn lay<'w>(&'w self, cache: &'w PipelineCache, view: &ExtractedView, pass: &mut TrackedRenderPass<'w>) {
        let Some(pipeline) = cache.get_render_pipeline(self.pipeline) else { return };
        let [x, y, width, height] = view.viewport.as_vec4().to_array();
        // A viewport with no range of depths gives the whole triangle that depth.
        pass.set_viewport(x, y, width, height, self.depth, self.depth);
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..3, 0..1);
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
    }
}

pub(super) struct DrawOverlay;

impl RenderCommand<Transparent2d> for DrawOverlay {
    type Param = (SRes<LayPipeline>, SRes<PipelineCache>);
    type ViewQuery = (Read<ViewOverlays>, Read<ExtractedView>, Read<ExtractedCamera>);
    type ItemQuery = ();

    fn render<'w>(
        item: &Transparent2d,
        (overlays, view, camera): ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        (lay, cache): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let found = overlays.0.iter().zip(lay.items).find(|&(_, entity)| entity == item.entity());
        let Some((Some(overlay), _)) = found else { return RenderCommandResult::Skip };
        overlay.lay(cache.into_inner(), view, pass);
        if let Some(viewport) = &camera.viewport {
            pass.set_camera_viewport(viewport);
        }
        RenderCommandResult::Success
    }
}

pub(super) fn lay_3d(
    view: ViewQuery<(&ViewOverlays, &ExtractedView, &ViewTarget)>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let (overlays, view, target) = view.into_inner();
    if overlays.0.iter().any(Option::is_some) {
        let color_attachments = &[Some(target.get_color_attachment())];
        let pass = RenderPassDescriptor { label: Some("smoke_lay"), color_attachments, ..default() };
        let mut pass = context.begin_tracked_render_pass(pass);
        overlays.0.iter().flatten().for_each(|overlay| overlay.lay(&cache, view, &mut pass));
        // WebGL 2 would keep the viewport for the next pass.
        let size = target.main_texture().size();
        pass.set_viewport(0.0, 0.0, size.width as f32, size.height as f32, 0.0, 1.0);
    }
}
