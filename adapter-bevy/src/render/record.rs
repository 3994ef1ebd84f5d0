//! Records what each camera is to draw. It is done in the main world, so the smoke itself is never copied.

use std::mem;

use adapter_wgpu::{Layering, Recording};
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Exposure, Hdr};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::query::QueryData;
use bevy::platform::sync::LazyLock;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::render_resource::TextureUsages;
use bevy::render::renderer::{RenderDevice, RenderQueue, WgpuWrapper};
use smoke_core::optics::Source;
use smoke_raster::gpu::Renderer;
use smoke_raster::{ClipDepth, DrawError, View};

use super::lights::{Eye, SceneLights};
use super::{GpuAbilities, SmokePainter};
use crate::Smoke;

/// One frame's draws. Each world has one, and they change places.
#[derive(Resource, Default)]
pub(super) struct Recordings {
    cameras: EntityHashMap<CameraRecording>,
    /// Of the bottom overlay and the top one, in 2D.
    pub z: [f32; 2],
}

pub(super) struct CameraRecording {
    pub recording: WgpuWrapper<Recording>,
    pub has_depth: bool,
    /// One of an earlier frame is kept only for its buffers.
    is_current: bool,
}

impl Default for CameraRecording {
    fn default() -> Self {
        Self { recording: WgpuWrapper::new(Recording::default()), has_depth: false, is_current: false }
    }
}

impl Recordings {
    pub fn of(&self, camera: Entity) -> Option<&CameraRecording> {
        self.cameras.get(&camera).filter(|camera| camera.is_current)
    }

    fn outdate(&mut self) {
        self.cameras.values_mut().for_each(|camera| camera.is_current = false);
    }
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
    (smoke, abilities): (Res<Smoke>, Res<GpuAbilities>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    painter: ResMut<SmokePainter>,
    viewers: Query<Viewer>,
    scene_lights: SceneLights,
    mut renderers: Local<EntityHashMap<Renderer>>,
    recordings: ResMut<Recordings>,
) {
    let (painter, recordings) = (painter.into_inner(), recordings.into_inner());
    recordings.outdate();
    recordings.cameras.retain(|&camera, _| viewers.contains(camera));
    recordings.z = [painter.bottom_z, painter.top_z];
    painter.glows.clear();
    painter.cost = Default::default();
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
        renderer.set_clock(seconds);
        renderer.style_mut().clone_from(&painter.style);
        renderer.textures_mut().clone_from(&painter.textures);
        renderer.lights_mut().clone_from(&painter.lights);
        scene_lights.add_own(&eye, !smoke.space().is_2d(), renderer.lights_mut());
        if is_3d && painter.lit_by_scene {
            scene_lights.add_bevys(&eye, renderer.lights_mut());
        }

        let camera = recordings.cameras.entry(viewer.entity).or_default();
        (camera.is_current, camera.has_depth) = (true, is_3d && abilities.can_read_depth(viewer.msaa.samples()));
        let offer = abilities.offer(camera.has_depth, if eye.is_hdr { painter.hdr_gain } else { 1.0 });
        let layering = if is_3d { Layering::Together } else { Layering::BottomApart };
        let mut recorder = camera.recording.begin((device.wgpu_device(), &queue), &view, offer, layering);
        renderer.draw(sources, beams.clone(), &view, &mut recorder);
        painter.cost += renderer.cost();
        if renderer.glows().len() > painter.glows.len() {
            renderer.glows().clone_into(&mut painter.glows);
        }
    }
    painter.textures.take_warnings().iter().for_each(|warning| warn!("{warning}"));
}

/// Lets shaders read each 3D camera's depth, where the GPU allows that.
pub(super) fn expose_depth(mut cameras: Query<(&mut Camera3d, &Msaa)>, abilities: Res<GpuAbilities>) {
    for (mut camera, &msaa) in &mut cameras {
        let (mut usages, can_read) =
            (TextureUsages::from(camera.depth_texture_usages), abilities.can_read_depth(msaa.samples()));
        if !can_read {
            warn_once!("This GPU cannot read a camera's depth, so nothing hides the smoke. On WebGL 2, use Msaa::Off.");
        }
        if usages.contains(TextureUsages::TEXTURE_BINDING) != can_read {
            usages.toggle(TextureUsages::TEXTURE_BINDING);
            camera.depth_texture_usages = usages.into();
        }
    }
}

pub(super) fn extract(
    mut main_world: ResMut<MainWorld>,
    mut recordings: ResMut<Recordings>,
    device: Res<RenderDevice>,
) {
    // Or a frame in which a game skips the recording would show an earlier one.
    recordings.outdate();
    mem::swap(&mut *main_world.resource_mut::<Recordings>(), &mut *recordings);
    // They may hold buffers of a device that has been lost.
    if device.is_changed() {
        recordings.outdate();
    }
}

/// Unlike the standard library's clock, Bevy's runs in a browser too.
fn seconds() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}
