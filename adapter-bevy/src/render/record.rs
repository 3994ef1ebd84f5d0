//! Records what each camera is to draw. It is done in the main world, so the smoke itself is never copied.

use std::mem;
use std::ops::Range;

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Exposure, Hdr};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::render_resource::TextureUsages;
use smoke_core::optics::Source;
use smoke_raster::gpu::{self, Backend, Device, Draw, Renderer, Shader, Target};
use smoke_raster::{ClipDepth, DrawError, View};

use super::SmokePainter;
use super::gpu::Abilities;
use super::lights::{Eye, SceneLights};
use crate::Smoke;

/// A uniform buffer is bound at multiples of 256 bytes.
const UNIFORM_STRIDE: usize = Draw::UNIFORM_VECTORS.next_multiple_of(16);

/// A picture of some of the smoke, with nothing behind it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overlay {
    /// What lies under a 2D game's sprites.
    Bottom,
    Top,
}

impl Overlay {
    pub const ALL: [Self; 2] = [Self::Bottom, Self::Top];
}

/// One frame's draws. Each world has one, and they change places.
#[derive(Resource, Default)]
pub(super) struct Recordings {
    pub cameras: EntityHashMap<Recording>,
    pub draws: Vec<Recorded>,
    /// The data of all the draws, back to back, as it goes into the GPU's buffers.
    pub instances: Vec<[f32; 4]>,
    pub uniforms: Vec<[f32; 4]>,
    pub images: Vec<u8>,
    /// Of each overlay, in 2D.
    pub z: [f32; Overlay::ALL.len()],
}

/// One camera's part.
pub(super) struct Recording {
    pub size: [u32; 2],
    pub is_3d: bool,
    pub draws: Range<usize>,
    /// If the draws read the depth: the instance that says where the viewport begins.
    pub depth_origin: Option<usize>,
}

/// A [`Draw`], with places in [`Recordings`] for what it borrowed.
pub(super) struct Recorded {
    pub shader: Shader,
    pub target: Target,
    pub overlay: Overlay,
    pub instances: Range<usize>,
    pub uniforms: usize,
    pub reads_atlas: bool,
    pub image: Option<([u32; 2], Range<usize>)>,
    pub textures: Option<gpu::Sheet>,
}

impl Recordings {
    pub fn fills(&self, camera: &Recording, overlay: Overlay) -> bool {
        self.draws[camera.draws.clone()].iter().any(|draw| draw.target == Target::Frame && draw.overlay == overlay)
    }

    fn clear(&mut self) {
        self.cameras.clear();
        self.draws.clear();
        self.instances.clear();
        self.uniforms.clear();
        self.images.clear();
    }
}

struct Recorder<'a> {
    tape: &'a mut Recordings,
    device: Device,
    is_3d: bool,
}

impl Backend for Recorder<'_> {
    fn device(&mut self) -> Device {
        self.device
    }

    fn run(&mut self, draw: &Draw) {
        let Recordings { draws, instances, uniforms, images, .. } = self.tape;
        draws.push(Recorded {
            shader: draw.shader,
            target: draw.target,
            overlay: if draw.is_under_game && !self.is_3d { Overlay::Bottom } else { Overlay::Top },
            instances: append(instances, draw.instances),
            uniforms: append(uniforms, draw.uniforms).start,
            reads_atlas: draw.reads_atlas,
            image: draw.image.map(|image| (image.size, append(images, image.rgba))),
            textures: draw.sheet.cloned(),
        });
        uniforms.resize(uniforms.len().next_multiple_of(UNIFORM_STRIDE), [0.0; 4]);
    }
}

fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    all.extend_from_slice(more);
    all.len() - more.len()..all.len()
}

#[derive(QueryData)]
pub(super) struct Viewer {
    entity: Entity,
    camera: &'static Camera,
    pose: &'static GlobalTransform,
    msaa: &'static Msaa,
    layers: Option<&'static RenderLayers>,
    exposure: Option<&'static Exposure>,
    ambient: Option<&'static AmbientLight>,
    is_2d: Has<Camera2d>,
    is_3d: Has<Camera3d>,
    is_hdr: Has<Hdr>,
}

impl ViewerItem<'_, '_> {
    fn view(&self, size: [u32; 2]) -> Result<View, DrawError> {
        let matrix = (self.camera.clip_from_view() * self.pose.to_matrix().inverse()).to_cols_array();
        if self.is_3d {
            View::from_matrix_3d_with_depth(size, matrix, ClipDepth::OneToZero)
        } else {
            View::from_matrix_2d(size, matrix)
        }
    }

    fn eye(&self) -> Eye<'_> {
        let exposure = self.exposure.copied().unwrap_or_default().exposure();
        Eye { layers: self.layers.unwrap_or_default(), ambient: self.ambient, exposure, is_hdr: self.is_hdr }
    }
}

pub(super) fn record(
    (smoke, abilities): (Res<Smoke>, Res<Abilities>),
    painter: ResMut<SmokePainter>,
    viewers: Query<Viewer>,
    scene_lights: SceneLights,
    mut renderers: Local<EntityHashMap<Renderer>>,
    tape: ResMut<Recordings>,
) {
    let (painter, tape) = (painter.into_inner(), tape.into_inner());
    tape.clear();
    tape.z = [painter.bottom_z, painter.top_z];
    painter.glows.clear();
    renderers.retain(|&camera, _| viewers.contains(camera));
    let own: &dyn Source = &**smoke;
    let sources: &[&dyn Source] = if let Some(shown) = &painter.shown { &[shown, own] } else { &[own] };
    let beams = painter.beams.iter().map(|beam| beam.with_scale(beam.scale.unwrap_or(smoke.recipe().scale)));

    // A 3D game's 2D camera is there for its HUD.
    for viewer in viewers.iter().filter(|it| it.camera.is_active && (it.is_3d || it.is_2d && smoke.space().is_2d())) {
        let (eye, is_3d) = (viewer.eye(), viewer.is_3d);
        let viewport = viewer.camera.physical_viewport_rect().filter(|viewport| !viewport.is_empty());
        let Some(viewport) = viewport.filter(|_| eye.layers.intersects(&painter.render_layers)) else { continue };
        let size = viewport.size().to_array();
        let Ok(view) = viewer.view(size).inspect_err(|error| warn_once!("A camera shows no smoke: {error}")) else {
            continue;
        };

        let renderer = renderers.entry(viewer.entity).or_default();
        renderer.style_mut().clone_from(&painter.style);
        renderer.textures_mut().clone_from(&painter.textures);
        renderer.lights_mut().clone_from(&painter.lights);
        scene_lights.add_own(&eye, !smoke.space().is_2d(), renderer.lights_mut());
        if is_3d && painter.lit_by_scene {
            scene_lights.add_bevys(&eye, renderer.lights_mut());
        }

        let has_depth = is_3d && abilities.can_read_depth(*viewer.msaa);
        let glow = if eye.is_hdr { Srgba::gamma_function_inverse(painter.hdr_gain) } else { 1.0 };
        let device = abilities.device().with_depth(has_depth).with_hdr_gain(glow);
        let first = tape.draws.len();
        renderer.draw(sources, beams.clone(), &view, &mut Recorder { tape, device, is_3d });
        if renderer.glows().len() > painter.glows.len() {
            renderer.glows().clone_into(&mut painter.glows);
        }

        let draws = first..tape.draws.len();
        let origin = [viewport.min.as_vec2().extend(0.0).extend(0.0).to_array()];
        let depth_origin = (has_depth && !draws.is_empty()).then(|| append(&mut tape.instances, &origin).start);
        tape.cameras.insert(viewer.entity, Recording { size, is_3d, draws, depth_origin });
    }
    painter.textures.take_warnings().iter().for_each(|warning| warn!("{warning}"));
}

/// Lets shaders read each 3D camera's depth, where the GPU allows that.
pub(super) fn expose_depth(mut cameras: Query<(&mut Camera3d, &Msaa)>, abilities: Res<Abilities>) {
    for (mut camera, &msaa) in &mut cameras {
        let (mut usages, can_read) = (TextureUsages::from(camera.depth_texture_usages), abilities.can_read_depth(msaa));
        if !can_read {
            warn_once!("This GPU cannot read a camera's depth, so nothing hides the smoke. On WebGL 2, use Msaa::Off.");
        }
        if usages.contains(TextureUsages::TEXTURE_BINDING) != can_read {
            usages.toggle(TextureUsages::TEXTURE_BINDING);
            camera.depth_texture_usages = usages.into();
        }
    }
}

pub(super) fn extract(mut main_world: ResMut<MainWorld>, mut tape: ResMut<Recordings>) {
    // Emptied first, or a frame in which a game skips the recording would show an earlier one.
    tape.clear();
    mem::swap(&mut *main_world.resource_mut::<Recordings>(), &mut *tape);
}
