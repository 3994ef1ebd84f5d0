//! What the passes share: the GPU's half of the painter, and a camera as a target.

use std::sync::{Mutex, MutexGuard, PoisonError};

use adapter_wgpu::wgpu::TextureView;
use adapter_wgpu::{Cascade, ClipDepth, ColorSpace, Gpu, GraphicsError, Target};
use bevy::camera::{CompositingSpace, MainPassResolutionOverride};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::renderer::{RenderDevice, RenderQueue, WgpuWrapper};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};

use super::GpuAbilities;
use super::recordings::{CameraRecording, Recordings};

/// Its pipelines do not go through Bevy's cache, which would skip their draws for the frames that it takes to compile
/// them: a flash would be over by then. It is behind a lock, since a pass that draws the game's things reads the whole world.
#[derive(Resource)]
pub(super) struct SmokeGpu(Mutex<WgpuWrapper<Gpu>>);

impl FromWorld for SmokeGpu {
    fn from_world(world: &mut World) -> Self {
        let (device, queue) = (world.resource::<RenderDevice>(), world.resource::<RenderQueue>());
        Self(WgpuWrapper::new(Gpu::new(**world.resource::<GpuAbilities>(), device.wgpu_device(), queue)).into())
    }
}

impl SmokeGpu {
    pub fn lock(&self) -> MutexGuard<'_, WgpuWrapper<Gpu>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The shadow maps of a camera's sun.
#[derive(Component, Deref)]
pub(super) struct SunShadow(pub WgpuWrapper<Vec<Cascade>>);

#[derive(QueryData)]
pub(super) struct Viewer {
    pub entity: Entity,
    pub main_entity: &'static MainEntity,
    pub camera: &'static ExtractedCamera,
    pub view: &'static ExtractedView,
    pub target: &'static ViewTarget,
    pub depth: Option<&'static ViewDepthTexture>,
    pub main_pass_size: Option<&'static MainPassResolutionOverride>,
    pub is_jittered: Has<TemporalJitter>,
    sun_shadow: Option<&'static SunShadow>,
}

impl<'w> ViewerItem<'w, '_> {
    /// None if it shows no smoke in this frame.
    pub fn smoke<'a>(&self, recordings: &'a Recordings) -> Option<&'a CameraRecording> {
        recordings.of(**self.main_entity).filter(|camera| !camera.recording.is_empty())
    }

    /// What its passes draw into, to describe them by. Asking Bevy for the attachment would count as drawing.
    pub fn color(&self) -> &'w TextureView {
        self.target.sampled_main_texture_view().unwrap_or(self.target.main_texture_view())
    }

    /// Says where in a target this camera draws, and what the colours there stand for.
    pub fn describe<'a>(&self, target: Target<'a>) -> Target<'a> {
        let color_space = match self.camera.compositing_space {
            Some(CompositingSpace::Srgb) => ColorSpace::Srgb,
            Some(CompositingSpace::Oklab) => ColorSpace::Oklab,
            _ => ColorSpace::Linear,
        };
        let (origin, size) =
            (self.view.viewport.xy(), self.main_pass_size.map_or(self.view.viewport.zw(), |size| **size));
        target
            .with_format(self.view.target_format)
            .with_color_space(color_space)
            .with_origin(origin.into())
            .with_size(size.into())
    }

    /// As [`describe`](Self::describe), with the scene's depth and shadows.
    pub fn in_scene<'a>(&self, target: Target<'a>, smoke: &CameraRecording) -> Target<'a>
    where
        'w: 'a,
    {
        let cascades = self.sun_shadow.map_or(&[][..], |cascades| cascades);
        let target = self.describe(target).with_sun_shadow(cascades, ClipDepth::OneToZero);
        self.depth.filter(|_| smoke.has_depth).into_iter().fold(target, |target, depth| target.with_depth(depth.view()))
    }
}

pub(super) fn report(error: GraphicsError) {
    warn_once!("A camera shows no smoke: {error}");
}
