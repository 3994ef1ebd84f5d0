//! Lays the CPU's picture of the stage into Bevy's colour and depth buffers. Bevy would light and tone-map meshes, and
//! the pictures could then not be compared with those of the other back ends.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::{Core3d, Core3dSystems, FullscreenShader};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};
use bevy::render::{RenderApp, RenderStartup};

/// That of a camera which composites in sRGB.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A resource of the render world. Both lists have the top row first.
#[derive(Resource)]
pub struct Backdrop {
    pub pixels: Vec<u8>,
    /// As Bevy's depth buffer holds them.
    pub depths: Vec<f32>,
}

#[derive(Resource)]
struct Pipeline(CachedRenderPipelineId, BindGroupLayoutDescriptor);

pub fn plugin(app: &mut App) {
    let shader = app.world_mut().add_asset(Shader::from_wgsl(include_str!("backdrop.wgsl"), "backdrop.wgsl"));
    let make_pipeline = move |mut commands: Commands, cache: Res<PipelineCache>, screen: Res<FullscreenShader>| {
        let texture = binding_types::texture_2d(TextureSampleType::Float { filterable: false });
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, (texture, texture));
        let layout = BindGroupLayoutDescriptor::new("backdrop", &entries);
        let pipeline = cache.queue_render_pipeline(RenderPipelineDescriptor {
            layout: vec![layout.clone()],
            vertex: screen.to_vertex_state(),
            fragment: Some(FragmentState { shader: shader.clone(), targets: vec![Some(FORMAT.into())], ..default() }),
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(CompareFunction::Always),
                stencil: default(),
                bias: default(),
            }),
            ..default()
        });
        commands.insert_resource(Pipeline(pipeline, layout));
    };
    let draw = draw.after(Core3dSystems::Prepass).before(Core3dSystems::MainPass);
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, make_pipeline).add_systems(Core3d, draw);
}

fn draw(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    backdrop: If<Res<Backdrop>>,
    pipeline: Res<Pipeline>,
    cache: Res<PipelineCache>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut context: RenderContext,
) {
    let Some(compiled) = cache.get_render_pipeline(pipeline.0) else { return };
    let (target, depth) = view.into_inner();
    let upload = |format: TextureFormat, bytes: &[u8]| {
        let descriptor = TextureDescriptor {
            label: Some("backdrop"),
            size: target.main_texture().size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        device.create_texture_with_data(&queue, &descriptor, default(), bytes).create_view(&default())
    };
    let colors = upload(FORMAT, &backdrop.pixels);
    let depths = upload(TextureFormat::R32Float, bytemuck::cast_slice(&backdrop.depths));
    let entries = BindGroupEntries::sequential((&colors, &depths));
    let bindings = device.create_bind_group("backdrop", &cache.get_bind_group_layout(&pipeline.1), &entries);
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    pass.set_render_pipeline(compiled);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..3, 0..1);
}
