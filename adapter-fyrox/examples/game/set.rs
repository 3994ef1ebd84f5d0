//! The ground, the sun and the bodies, as Fyrox's own meshes and lights.

use std::collections::BTreeMap;

use adapter_fyrox::raster::Rgb;
use adapter_fyrox::raster::stage::{self, Face, Finish};
use adapter_fyrox::scene::{Body, Playback};
use adapter_fyrox::{Pose, Vec3};
use anyhow::Result;
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::color::Color;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{
    CompressionOptions, Texture, TextureImportOptions, TextureKind, TexturePixelKind, TextureResource,
};
use fyrox::scene::EnvironmentLightingSource;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions};
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::StaticVertex;
use fyrox::scene::mesh::{Mesh, MeshBuilder};

use crate::host::NodeHost;
use crate::rig::Rig;

/// Half the ground's side, in metres.
const GROUND_REACH: f32 = 4000.0;
const GROUND_TEXELS: u32 = 512;
/// How far from the camera each shadow map reaches, in metres.
const SHADOW_REACHES: [f32; 3] = [30.0, 70.0, 160.0];

pub struct Set {
    /// Each entity's mesh, and the body that it was made for.
    meshes: BTreeMap<u64, (Handle<Mesh>, Body)>,
}

impl Set {
    pub fn new(rig: &mut Rig) -> Result<Self> {
        let options = &mut *rig.engine.scenes[rig.scene].rendering_options;
        options.clear_color = Some(color(stage::SKY).srgb_to_linear());
        options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        options.ambient_lighting_color = Color::opaque(150, 155, 170);

        let mut quality = rig.renderer().get_quality_settings();
        (quality.use_ssao, quality.hdr_settings.bloom_settings.use_bloom) = (false, false);
        quality.csm_settings.size = 1024;
        rig.renderer().set_quality_settings(&quality)?;

        let graph = rig.graph();
        let mut shadows = CsmOptions::default();
        shadows.split_options = FrustumSplitOptions::Absolute { far_planes: SHADOW_REACHES };
        let light = BaseLightBuilder::new(BaseBuilder::new()).with_scatter_enabled(false).with_intensity(1.5);
        let sun = DirectionalLightBuilder::new(light).with_csm_options(shadows).build(graph);
        // A directional light lies along its y axis.
        let turn = UnitQuaternion::rotation_between(&Vector3::y(), &vector(stage::SUN));
        graph[sun].set_rotation(turn.unwrap_or_default());
        MeshBuilder::new(BaseBuilder::new().with_cast_shadows(false)).with_surfaces(vec![ground()?]).build(graph);
        Ok(Self { meshes: BTreeMap::new() })
    }

    /// Gives each body's node a mesh, and a new one whenever its looks change.
    pub fn dress(&mut self, host: &mut NodeHost, playback: &Playback) {
        let graph = &mut host.rig.engine.scenes[host.rig.scene].graph;
        self.meshes.retain(|_, (mesh, _)| graph.is_valid_handle(*mesh));
        for mut body in playback.bodies() {
            (body.pose, body.velocity) = (Pose::default(), Vec3::ZERO);
            if self.meshes.get(&body.id).is_some_and(|(_, dressed)| *dressed == body) {
                continue;
            }
            let mesh = mesh(graph, &stage::model(&body));
            graph.link_nodes(mesh, host.nodes[&body.id]);
            if let Some((old, _)) = self.meshes.insert(body.id, (mesh, body)) {
                graph.remove_node(old);
            }
        }
    }
}

fn mesh(graph: &mut Graph, faces: &[Face]) -> Handle<Mesh> {
    let mut paints: BTreeMap<_, Vec<StaticVertex>> = BTreeMap::new();
    for face in faces {
        let vertices = face.corners.map(|corner| vertex(corner, face.normal, Vector2::zeros()));
        paints.entry((face.color.map(f32::to_bits), face.finish == Finish::Glow)).or_default().extend(vertices);
    }
    let surfaces = paints.into_iter().map(|((paint, glows), vertices)| {
        let mut material = Material::standard();
        material.set_property("diffuseColor", color(paint.map(f32::from_bits)));
        if glows {
            material.bind("emissionTexture", white());
        }
        surface(vertices, material)
    });
    MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces.collect()).build(graph)
}

fn ground() -> Result<Surface> {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]];
    let vertices = corners.map(|corner| {
        let place = Vector2::from(corner) * GROUND_REACH;
        vertex(Vec3::new(place.x, 0.0, place.y), Vec3::Y, place / stage::GROUND_TILE)
    });
    let mut material = Material::standard();
    // Fyrox makes mipmaps only as it imports a file.
    let file = xtask::picture::encode([GROUND_TEXELS; 2], &stage::ground_texture(GROUND_TEXELS))?;
    let options =
        TextureImportOptions::default().with_compression(CompressionOptions::NoCompression).with_anisotropy(1.0);
    let paving = TextureResource::new_embedded(Texture::load_from_memory(&file, options)?);
    material.bind("diffuseTexture", paving);
    Ok(surface(vertices.into(), material))
}

fn surface(vertices: Vec<StaticVertex>, material: Material) -> Surface {
    let triangles = (0..vertices.len() as u32 / 3).map(|face| TriangleDefinition([0, 1, 2].map(|at| 3 * face + at)));
    let triangles = TriangleBuffer::new(triangles.collect());
    let vertices = VertexBuffer::new(vertices.len(), vertices).expect("the count is the vector's own");
    let data = SurfaceResource::new_embedded(SurfaceData::new(vertices, triangles));
    SurfaceBuilder::new(data).with_material(MaterialResource::new_embedded(material)).build()
}

fn vertex(position: Vec3, normal: Vec3, tex_coord: Vector2<f32>) -> StaticVertex {
    let tangent = normal.any_orthonormal_vector().extend(1.0).to_array().into();
    StaticVertex { position: vector(position), tex_coord, normal: vector(normal), tangent }
}

fn white() -> Option<TextureResource> {
    let kind = TextureKind::Rectangle { width: 1, height: 1 };
    Texture::from_bytes(kind, TexturePixelKind::RGBA8, vec![u8::MAX; 4]).map(TextureResource::new_embedded)
}

fn vector(vector: Vec3) -> Vector3<f32> {
    vector.to_array().into()
}

fn color(rgb: Rgb) -> Color {
    Vector3::from(rgb).into()
}
