//! What goes from the main world to the render world in each frame, and the little that comes back.

use std::mem;

use adapter_wgpu::Recording;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::renderer::{RenderDevice, WgpuWrapper};

/// One frame's draws. Each world has one, and they change places.
#[derive(Resource, Default)]
pub(super) struct Recordings {
    pub cameras: EntityHashMap<CameraRecording>,
    /// Of the bottom overlay and the top one, in 2D.
    pub z: [f32; 2],
}

pub(super) struct CameraRecording {
    pub recording: WgpuWrapper<Recording>,
    pub has_depth: bool,
    /// The light whose shadow maps shade the smoke.
    pub sun: Option<Entity>,
    /// How far from the camera volumetric fog reaches, if it shows any.
    pub fog_reach: Option<f32>,
    /// One of an earlier frame is kept only for its buffers.
    pub is_current: bool,
    /// As it was when this was last drawn.
    pub main_pass: MainPass,
}

/// What only the render world knows of a camera.
#[derive(Clone, Copy, Default)]
pub(super) struct MainPass {
    pub has_transparent_things: bool,
    /// If an upscaler has it drawn smaller than the viewport.
    pub size: Option<UVec2>,
}

impl Default for CameraRecording {
    fn default() -> Self {
        let (recording, main_pass) = (WgpuWrapper::new(Recording::default()), MainPass::default());
        Self { recording, has_depth: false, sun: None, fog_reach: None, is_current: false, main_pass }
    }
}

impl Recordings {
    pub fn of(&self, camera: Entity) -> Option<&CameraRecording> {
        self.cameras.get(&camera).filter(|camera| camera.is_current)
    }

    pub fn outdate(&mut self) {
        self.cameras.values_mut().for_each(|camera| camera.is_current = false);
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
