//! The ground, the bodies, the levels and the lights, as Fyrox's own meshes and lights.

use std::collections::BTreeMap;

use adapter_fyrox::raster::Rgb;
use adapter_fyrox::raster::stage::{self, Face, Finish, LevelFaces};
use adapter_fyrox::scene::{Body, Playback};
use adapter_fyrox::{Pose, Vec3};
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::color::Color;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::graphics::error::FrameworkError;
use fyrox::material::{Material, MaterialResource};
use fyrox::renderer::Renderer;
use fyrox::resource::texture::{
    CompressionOptions, Texture, TextureImportOptions, TextureKind, TexturePixelKind, TextureResource,
};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::StaticVertex;
use fyrox::scene::mesh::{Mesh, MeshBuilder};

use crate::lamps::Lamps;

/// Half the ground's side, in metres.
const GROUND_REACH: f32 = 4000.0;
const GROUND_TEXELS: u16 = 512;

/// Turns off the effects that flat-coloured bodies do not need.
pub fn choose_quality(renderer: &mut Renderer) -> Result<(), FrameworkError> {
    let mut quality = renderer.get_quality_settings();
    (quality.use_ssao, quality.hdr_settings.bloom_settings.use_bloom) = (false, false);
    quality.csm_settings.size = 1024;
    renderer.set_quality_settings(&quality)
}

/// The nodes that stand for a scene.
#[derive(Clone)]
pub struct Set {
    /// Each entity's mesh, and the body that it was made for.
    meshes: BTreeMap<u64, (Handle<Mesh>, Body)>,
    levels: LevelFaces,
    level_mesh: Option<Handle<Mesh>>,
    ground: Handle<Mesh>,
    lamps: Lamps,
}

impl Set {
    /// Adds the ground.
    pub fn new(scene: &mut Scene) -> Self {
        scene.set_skybox(None);
        let ground = MeshBuilder::new(BaseBuilder::new().with_cast_shadows(false)).with_surfaces(vec![ground()]);
        let (meshes, levels, lamps) = Default::default();
        Self { meshes, levels, level_mesh: None, ground: ground.build(&mut scene.graph), lamps }
    }

    /// Catches up with a playback.
    pub fn show(&mut self, scene: &mut Scene, playback: &Playback) {
        self.lamps.show(scene, playback);
        let graph = &mut scene.graph;
        self.show_bodies(graph, playback);
        if self.levels.update(playback) {
            if let Some(old) = self.level_mesh.replace(mesh(graph, self.levels.faces())) {
                graph.remove_node(old);
            }
            graph[self.ground].set_position(Vector3::y() * self.levels.ground());
        }
    }

    /// Puts a mesh where each body is, and makes it anew whenever the body's looks change.
    fn show_bodies(&mut self, graph: &mut Graph, playback: &Playback) {
        let outdated = |id: &u64, (_, made_for): &mut (_, Body)| playback.body(*id).map(looks) != Some(*made_for);
        self.meshes.extract_if(.., outdated).for_each(|(_, (mesh, _))| graph.remove_node(mesh));
        for body in playback.bodies() {
            let make = || (mesh(graph, &stage::model(&body)), looks(body));
            let (mesh, _) = *self.meshes.entry(body.entity).or_insert_with(make);
            let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), body.pose.yaw);
            graph[mesh].local_transform_mut().set_position(vector(body.pose.position)).set_rotation(turn);
            // After a tick, it would otherwise be drawn where it was in the frame before.
            graph.update_hierarchical_data_for_descendants(mesh);
        }
    }
}

fn looks(mut body: Body) -> Body {
    (body.pose, body.velocity) = (Pose::default(), Vec3::ZERO);
    body
}

fn mesh(graph: &mut Graph, faces: &[Face]) -> Handle<Mesh> {
    let mut paints: BTreeMap<_, Vec<StaticVertex>> = BTreeMap::new();
    for face in faces {
        let vertices = face.corners.map(|corner| vertex(corner, face.normal, Vector2::zeros()));
        let paint = paints.entry((face.color.map(f32::to_bits), face.finish == Finish::Glow)).or_default();
        paint.extend(vertices);
        if face.is_two_sided {
            paint.extend(face.corners.iter().rev().map(|&corner| vertex(corner, -face.normal, Vector2::zeros())));
        }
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

fn ground() -> Surface {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]];
    let vertices = corners.map(|corner| {
        let place = Vector2::from(corner) * GROUND_REACH;
        vertex(Vec3::new(place.x, 0.0, place.y), Vec3::Y, place / stage::GROUND_TILE)
    });
    let mut material = Material::standard();
    material.bind("diffuseTexture", paving());
    surface(vertices.into(), material)
}

/// Fyrox makes mipmaps only as it imports a file, and TGA is the plainest kind: a header, then BGRA.
fn paving() -> Option<TextureResource> {
    let [low, high] = GROUND_TEXELS.to_le_bytes();
    let mut file = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, low, high, low, high, 32, 0x28];
    let pixels = stage::ground_texture(GROUND_TEXELS.into());
    file.extend(pixels.as_chunks().0.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]));
    let options =
        TextureImportOptions::default().with_compression(CompressionOptions::NoCompression).with_anisotropy(1.0);
    Texture::load_from_memory(&file, options).ok().map(TextureResource::new_embedded)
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
