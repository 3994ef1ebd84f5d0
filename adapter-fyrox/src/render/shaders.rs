//! The programs, the quads and the textures, each made when it is first needed.

use fyrox::core::math::TriangleDefinition;
use fyrox::graphics::buffer::BufferUsage;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::geometry_buffer::{
    AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
    VertexBufferData, VertexBufferDescriptor,
};
use fyrox::graphics::gpu_program::{
    GpuProgram, SamplerFallback, SamplerKind, ShaderProperty, ShaderResourceDefinition, ShaderResourceKind,
};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, DrawParameters};
use fyrox::renderer::resources::RendererResources;
use smoke_raster::gpu::{Atlas, Blend, CORNERS, Draw, Image, Shader, TRANSPARENCY_GLSL};

/// Fyrox declares the uniforms itself, as the fields of a block.
const UNIFORMS: &str = "#define smoke_uniforms block.vectors\n";
const VERTEX: &str = include_str!("glsl/vertex.glsl");
const READS: &str = include_str!("glsl/reads.glsl");
const FRAGMENT: &str = include_str!("glsl/fragment.glsl");
const SCREEN_VERTEX: &str = "vec2 smoke_vertex(vec2 corner, vec4 a, vec4 b, vec4 c) { return corner; }\n";
/// Which of the quad's two buffers holds the instances.
const INSTANCES: usize = 1;

/// The textures that a program can read, by binding point.
#[derive(Clone, Copy)]
pub(super) enum Texture {
    Scratch0,
    Scratch1,
    Scratch2,
    Scratch3,
    Scratch4,
    Image,
    Atlas,
    Depth,
    Mask,
    Sheet,
    FrameDepth,
}

impl Texture {
    const NAMES: [&str; 11] = [
        "scratch0",
        "scratch1",
        "scratch2",
        "scratch3",
        "scratch4",
        "picture",
        "atlas",
        "scene_depth",
        "mask",
        "sheet",
        "frame_depth",
    ];

    pub fn bind(self, texture: Option<&GpuTexture>, stock: &RendererResources) -> ResourceBinding {
        let sampler = match self {
            Self::Depth | Self::Mask | Self::FrameDepth => &stock.nearest_clamp_sampler,
            _ => &stock.linear_clamp_sampler,
        };
        ResourceBinding::texture(texture.unwrap_or(&stock.white_dummy), sampler, self as usize)
    }
}

/// The passes of `transparency.rs`.
#[derive(Clone, Copy)]
pub(super) enum Screen {
    Solid,
    Backdrop,
    Rejoin,
}

#[derive(Default)]
pub(super) struct Shaders {
    programs: [Option<GpuProgram>; Shader::ALL.len()],
    /// Those that the driver would not compile, which are not tried again.
    refused: Vec<Shader>,
    screens: [Option<GpuProgram>; 3],
    /// By the number of an instance's attributes.
    quads: [Option<GpuGeometryBuffer>; 16],
    image: Option<GpuTexture>,
    atlas: Option<GpuTexture>,
}

impl Shaders {
    pub fn is_refused(&self, shader: Shader) -> bool {
        self.refused.contains(&shader)
    }

    pub fn has_details(&self) -> bool {
        !self.refused.iter().any(|shader| shader.is_detailed())
    }

    pub fn screen(&mut self, server: &dyn GraphicsServer, screen: Screen) -> Result<GpuProgram, FrameworkError> {
        once(&mut self.screens[screen as usize], || {
            let main = match screen {
                Screen::Solid => include_str!("glsl/solid.glsl"),
                Screen::Backdrop => include_str!("glsl/backdrop.glsl"),
                Screen::Rejoin => include_str!("glsl/rejoin.glsl"),
            };
            let fragment = [TRANSPARENCY_GLSL, include_str!("glsl/screen.glsl"), main].concat();
            let resources = resources(["range", "exposure"].map(ShaderProperty::new_vector3).into());
            server.create_program("SmokeScreen", [SCREEN_VERTEX, &vertex_main(0)].concat(), 0, fragment, 0, &resources)
        })
    }

    pub fn program(&mut self, server: &dyn GraphicsServer, shader: Shader) -> Result<GpuProgram, FrameworkError> {
        once(&mut self.programs[shader.index()], || {
            let details = |way: &str| match shader.details() {
                0 => String::new(),
                count => format!("flat {way} vec4 smoke_details[{count}];\n"),
            };
            let vertex = [UNIFORMS, &details("out"), &shader.vertex_glsl(), &vertex_main(shader.details())].concat();
            let fragment = [UNIFORMS, &details("in"), READS, &shader.fragment_glsl(), FRAGMENT].concat();
            let vectors = ShaderProperty::new_vec4_f32_array("vectors", Draw::UNIFORM_VECTORS);
            let resources = resources(vec![vectors, ShaderProperty::new_float("mask_depth")]);
            server.create_program(&format!("smoke_{shader}"), vertex, 0, fragment, 0, &resources)
        })
        .inspect_err(|_| self.refused.push(shader))
    }

    pub fn atlas(&mut self, server: &dyn GraphicsServer) -> Result<GpuTexture, FrameworkError> {
        once(&mut self.atlas, || upload(server, "SmokeAtlas", Atlas::SIZE, Atlas::get().rgba()))
    }

    pub fn image(&mut self, server: &dyn GraphicsServer, image: Image) -> Result<GpuTexture, FrameworkError> {
        let [width, height] = image.size.map(|side| side as usize);
        let (kind, pixel_kind) = (GpuTextureKind::Rectangle { width, height }, PixelKind::RGBA8);
        let texture = once(&mut self.image, || {
            server.create_texture(GpuTextureDescriptor {
                name: "SmokeImage",
                kind,
                pixel_kind,
                ..GpuTextureDescriptor::default()
            })
        })?;
        texture.set_data(kind, pixel_kind, 1, Some(image.rgba))?;
        Ok(texture)
    }

    /// The corners, with instances that have `width` attributes each.
    pub fn quad(
        &mut self,
        server: &dyn GraphicsServer,
        instances: &[[f32; 4]],
        width: usize,
    ) -> Result<GpuGeometryBuffer, FrameworkError> {
        let floats = |location: usize, component_count: usize, divisor: u32| AttributeDefinition {
            location: location as u32,
            kind: AttributeKind::Float,
            component_count,
            normalized: false,
            divisor,
        };
        let quad = once(&mut self.quads[width], || {
            server.create_geometry_buffer(GpuGeometryBufferDescriptor {
                name: "SmokeQuad",
                buffers: &[
                    VertexBufferDescriptor {
                        usage: BufferUsage::StaticDraw,
                        attributes: &[floats(0, 2, 0)],
                        data: VertexBufferData::new(Some(&CORNERS)),
                    },
                    VertexBufferDescriptor {
                        usage: BufferUsage::StreamDraw,
                        attributes: &Vec::from_iter((1..=width).map(|location| floats(location, 4, 1))),
                        data: VertexBufferData { element_size: width * size_of::<[f32; 4]>(), bytes: None },
                    },
                ],
                usage: BufferUsage::StaticDraw,
                elements: ElementsDescriptor::Triangles(&[[0, 1, 2], [3, 4, 5]].map(TriangleDefinition)),
            })
        })?;
        quad.set_buffer_data(INSTANCES, bytemuck::cast_slice(instances));
        Ok(quad)
    }
}

pub(super) fn upload(
    server: &dyn GraphicsServer,
    name: &str,
    size: [u32; 2],
    rgba: &[u8],
) -> Result<GpuTexture, FrameworkError> {
    let [width, height] = size.map(|side| side as usize);
    let (kind, pixel_kind) = (GpuTextureKind::Rectangle { width, height }, PixelKind::RGBA8);
    server.create_texture(GpuTextureDescriptor { name, kind, pixel_kind, data: Some(rgba), ..Default::default() })
}

/// The vertex stage's `main`, which passes this many details on.
fn vertex_main(details: usize) -> String {
    let declared = (0..details).map(|index| format!("layout(location = {}) in vec4 detail{index};\n", 4 + index));
    let passed_on: String = (0..details).map(|index| format!("smoke_details[{index}] = detail{index};\n")).collect();
    declared.collect::<String>() + &VERTEX.replace("#include <details>", &passed_on)
}

/// Fyrox's default culls, tests depth and writes it. Smoke does none of those.
pub(super) fn draw_parameters(blend: Option<Blend>) -> DrawParameters {
    let blend = blend.map(|blend| {
        let kept = match blend {
            Blend::Add => BlendFactor::One,
            Blend::Over => BlendFactor::OneMinusSrcAlpha,
        };
        BlendParameters { func: BlendFunc::new(BlendFactor::One, kept), ..BlendParameters::default() }
    });
    DrawParameters { cull_face: None, depth_test: None, depth_write: false, blend, ..DrawParameters::default() }
}

fn resources(block: Vec<ShaderProperty>) -> Vec<ShaderResourceDefinition> {
    let texture = ShaderResourceKind::Texture { kind: SamplerKind::Sampler2D, fallback: SamplerFallback::White };
    (Texture::NAMES.into_iter().enumerate())
        .map(|(binding, name)| (name, texture.clone(), binding))
        .chain([("block", ShaderResourceKind::PropertyGroup(block), 0)])
        .map(|(name, kind, binding)| ShaderResourceDefinition { name: name.into(), kind, binding })
        .collect()
}

/// What is in the slot, which is filled first if it is empty. Fyrox's GPU objects are shared, so a clone is cheap.
pub(super) fn once<T: Clone>(
    slot: &mut Option<T>,
    make: impl FnOnce() -> Result<T, FrameworkError>,
) -> Result<T, FrameworkError> {
    match slot {
        Some(made) => Ok(made.clone()),
        None => Ok(slot.insert(make()?).clone()),
    }
}
