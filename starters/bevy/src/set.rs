//! Shows a scene with Bevy's own camera, meshes and lights.

use std::f32::consts::PI;

use adapter_bevy::raster::stage::{self, Face, Finish, LevelFaces};
use adapter_bevy::raster::{Light, LightKind, Rgb};
use adapter_bevy::scene::{Body, Playback};
use adapter_bevy::{Pose, SmokeLight, SmokePainter};
use bevy::asset::RenderAssetUsages;
use bevy::camera::Exposure;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::math::Affine2;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// The ground's side, in metres.
const GROUND_SIDE: f32 = 8000.0;
const GROUND_TEXELS: u32 = 512;
/// In metres: that of the CPU's camera.
const NEAR_PLANE: f32 = 0.1;

/// The scene that is shown.
#[derive(Resource, Deref, DerefMut)]
pub struct Played(pub Playback);

/// The systems that show it, in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Show;

/// The body that an entity's meshes were made for.
#[derive(Component)]
struct MadeFor(Body);

#[derive(Component)]
struct Ground;

#[derive(Component)]
struct Levels;

/// The materials of faces that are lit, and of those that glow.
#[derive(Resource)]
struct Paints([(Finish, Handle<StandardMaterial>); 2]);

/// Adds the camera, the ground and the systems.
pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(color(stage::SKY))).add_systems(Startup, set_up);
    app.add_systems(Update, (show_bodies, show_levels, show_lights, show_rest).in_set(Show));
}

fn set_up(world: &mut World) {
    // The stage's colours are meant to be seen as they are.
    world.spawn((Camera3d::default(), Tonemapping::None, Msaa::Off));
    world.resource_mut::<SmokePainter>().lit_by_scene = false;

    let matte = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    let ground = StandardMaterial {
        base_color_texture: Some(world.add_asset(paving())),
        uv_transform: Affine2::from_scale(Vec2::splat(GROUND_SIDE / stage::GROUND_TILE)),
        ..matte.clone()
    };
    let plane = world.add_asset(Plane3d::default().mesh().size(GROUND_SIDE, GROUND_SIDE).subdivisions(39).build());
    let ground = world.add_asset::<StandardMaterial>(ground);
    world.spawn((Ground, Mesh3d::from(plane), MeshMaterial3d(ground)));
    world.spawn((Levels, Transform::default(), Visibility::default()));

    let matte = StandardMaterial { double_sided: true, cull_mode: None, ..matte };
    let paints = [(Finish::Glow, StandardMaterial { unlit: true, ..default() }), (Finish::Matte, matte)];
    let paints = Paints(paints.map(|(finish, material)| (finish, world.add_asset(material))));
    world.insert_resource(paints);
}

/// The scene's camera, for a picture whose width is `aspect` times its height.
pub fn camera(playback: &Playback, aspect: f32) -> (Transform, PerspectiveProjection) {
    let shot = playback.camera(aspect);
    let (eye, ahead) = (vector(shot.eye), vector(shot.target - shot.eye));
    let up = if ahead.xz() == Vec2::ZERO { Vec3::NEG_Z } else { Vec3::Y };
    let lens = PerspectiveProjection {
        fov: shot.fov_y,
        aspect_ratio: aspect,
        near: NEAR_PLANE,
        far: GROUND_SIDE,
        ..default()
    };
    (Transform::from_translation(eye).looking_to(ahead, up), lens)
}

/// Hands the scene's smoke and beams to the painter, for this frame.
pub fn show_smoke(painter: &mut SmokePainter, playback: &Playback) {
    stage::add_images(playback, &mut painter.textures);
    painter.draw(playback.world());
    painter.draw_beams(stage::beams(playback));
}

/// Replaces the smoke's lights by these.
pub fn place_smoke_lights(world: &mut World, lights: Vec<Light>) {
    let old: Vec<Entity> = world.query_filtered::<Entity, With<SmokeLight>>().iter(world).collect();
    old.into_iter().for_each(|entity| _ = world.despawn(entity));
    world.spawn_batch(lights.into_iter().map(|light| (SmokeLight::from(light), place_of(&light))));
}

fn show_rest(
    playback: Res<Played>,
    mut painter: ResMut<SmokePainter>,
    window: Single<&Window>,
    mut eye: Single<(&mut Transform, &mut Projection)>,
) {
    show_smoke(&mut painter, &playback);
    let (pose, lens) = camera(&playback, window.width() / window.height().max(1.0));
    (*eye.0, *eye.1) = (pose, lens.into());
}

/// Puts an entity where each body is, and makes it anew whenever the body's looks change.
fn show_bodies(
    mut commands: Commands,
    mut shown: Query<(Entity, &MadeFor, &mut Transform)>,
    (playback, paints): (Res<Played>, Res<Paints>),
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let mut kept = std::collections::BTreeSet::new();
    for (entity, made_for, mut transform) in &mut shown {
        match playback.body(made_for.0.entity).filter(|&body| looks(body) == made_for.0) {
            Some(body) => (*transform, _) = (pose_of(body), kept.insert(body.entity)),
            None => commands.entity(entity).despawn(),
        }
    }
    for body in playback.bodies().filter(|body| !kept.contains(&body.entity)) {
        let entity = commands.spawn((MadeFor(looks(body)), pose_of(body), Visibility::default()));
        paints.add_faces(entity, &stage::model(&body), &mut meshes);
    }
}

fn show_levels(
    mut commands: Commands,
    root: Single<Entity, With<Levels>>,
    mut ground: Single<&mut Transform, With<Ground>>,
    (playback, paints): (Res<Played>, Res<Paints>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut levels: Local<LevelFaces>,
) {
    if levels.update(&playback) {
        ground.translation.y = levels.ground();
        commands.entity(*root).despawn_children();
        paints.add_faces(commands.entity(*root), levels.faces(), &mut meshes);
    }
}

/// Lights the meshes as the scene asks, or else with a sun and a sky. The smoke then keeps its own light.
fn show_lights(world: &mut World, mut shown: Local<Option<Vec<Light>>>, mut lamps: Local<Vec<Entity>>) {
    let given: Vec<Light> = stage::lights(world.resource::<Played>()).collect();
    if shown.replace(given.clone()).as_ref() == Some(&given) {
        return;
    }
    place_smoke_lights(world, given.clone());
    lamps.drain(..).for_each(|lamp| _ = world.despawn(lamp));
    let daylight = [Light::ambient().with_intensity(0.3), Light::sun(-stage::SUN).with_intensity(0.9)];
    // What makes a white surface that faces a light white.
    let lux = PI / Exposure::default().exposure();
    let mut ambient = LinearRgba::BLACK;
    for light in if given.is_empty() { &daylight[..] } else { &given } {
        let (color, range, place) = (color(light.color), light.range, place_of(light));
        // Bevy's lamps fade with the square of the distance. These match the scene's at a third of their range.
        let intensity = light.intensity * lux * 4.0 * PI * (range / 3.0).powi(2);
        let (inner_angle, outer_angle) = (0.7 * light.angle, light.angle);
        let mut lamp = world.spawn(place);
        lamps.push(lamp.id());
        match light.kind {
            LightKind::Sun => {
                _ = lamp.insert(DirectionalLight { color, illuminance: light.intensity * lux, ..default() })
            }
            LightKind::Point => _ = lamp.insert(PointLight { color, intensity, range, ..default() }),
            LightKind::Spot => {
                _ = lamp.insert(SpotLight { color, intensity, range, inner_angle, outer_angle, ..default() })
            }
            _ => ambient += color.to_linear() * light.intensity,
        }
    }
    world.insert_resource(GlobalAmbientLight {
        color: ambient.with_alpha(1.0).into(),
        brightness: lux / PI,
        ..default()
    });
}

impl Paints {
    fn add_faces(&self, mut parent: EntityCommands, faces: &[Face], meshes: &mut Assets<Mesh>) {
        for (finish, material) in &self.0 {
            let faces: Vec<&Face> = faces.iter().filter(|face| face.finish == *finish).collect();
            if !faces.is_empty() {
                parent.with_child((Mesh3d(meshes.add(mesh(&faces))), MeshMaterial3d(material.clone())));
            }
        }
    }
}

fn mesh(faces: &[&Face]) -> Mesh {
    let corners: Vec<Vec3> = faces.iter().flat_map(|face| face.corners.map(vector)).collect();
    let normals: Vec<Vec3> = faces.iter().flat_map(|face| [vector(face.normal); 3]).collect();
    let colors: Vec<Vec4> = faces.iter().flat_map(|face| [color(face.color).to_linear().to_vec4(); 3]).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

/// Bevy makes no mipmaps, so each is painted at its own size.
fn paving() -> Image {
    let size = Extent3d { width: GROUND_TEXELS, height: GROUND_TEXELS, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, default());
    let levels = GROUND_TEXELS.ilog2() + 1;
    image.data = Some((0..levels).flat_map(|level| stage::ground_texture(GROUND_TEXELS >> level)).collect());
    image.texture_descriptor.mip_level_count = levels;
    let (address_mode_u, address_mode_v) = (ImageAddressMode::Repeat, ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u,
        address_mode_v,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

fn looks(mut body: Body) -> Body {
    (body.pose, body.velocity) = (Pose::default(), default());
    body
}

fn pose_of(body: Body) -> Transform {
    Transform::from_translation(vector(body.pose.position)).with_rotation(Quat::from_rotation_y(body.pose.yaw))
}

fn place_of(light: &Light) -> Transform {
    Transform::from_translation(vector(light.position)).looking_to(vector(light.direction), Vec3::Y)
}

fn vector(vector: adapter_bevy::Vec3) -> Vec3 {
    vector.to_array().into()
}

fn color(rgb: Rgb) -> Color {
    Color::srgb_from_array(rgb)
}
