//! The offscreen targets of one camera. Each is made on first use, and follows the picture's size.

use std::rc::Rc;

use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use smoke_raster::gpu::{Draw, Sheet};

use super::shaders::{once, upload};

type Made = Result<GpuFrameBuffer, FrameworkError>;

/// Full size, and three smaller ones.
const SIZES: usize = 4;

#[derive(Default)]
pub(crate) struct Targets {
    /// For each index, a target of each size that the picture is drawn at, with the one that was drawn into last first.
    scratch: [[Option<GpuFrameBuffer>; SIZES]; Draw::SCRATCH_TARGETS],
    /// The size of the picture that those were made for.
    picture: [u32; 2],
    mask: Option<GpuFrameBuffer>,
    frame: Option<GpuFrameBuffer>,
    /// Each scene has textures of its own.
    sheet: Option<(Sheet, GpuTexture)>,
}

impl Targets {
    /// Frees the scratch targets of a picture of another size.
    pub(super) fn follow(&mut self, picture: [u32; 2]) {
        if std::mem::replace(&mut self.picture, picture) != picture {
            self.scratch = Default::default();
        }
    }

    pub(super) fn scratch(&mut self, server: &dyn GraphicsServer, index: usize, size: [u32; 2]) -> Made {
        let targets = &mut self.scratch[index];
        let place = targets.iter().position(|it| it.as_ref().is_some_and(|it| has_size(it, size)));
        targets[..=place.unwrap_or(SIZES - 1)].rotate_right(1);
        sized(&mut targets[0], size, |width, height| {
            let color = server.create_2d_render_target("SmokeScratch", PixelKind::RGBA16F, width, height)?;
            server.create_frame_buffer(None, vec![Attachment::color(color)])
        })
    }

    pub(super) fn filled_scratch(&self, index: usize) -> Option<&GpuTexture> {
        self.scratch[index][0].as_ref().map(color_of)
    }

    pub(super) fn sheet(&mut self, server: &dyn GraphicsServer, sheet: &Sheet) -> Result<GpuTexture, FrameworkError> {
        self.sheet.take_if(|(uploaded, _)| uploaded != sheet);
        Ok(once(&mut self.sheet, || Ok((sheet.clone(), upload(server, "SmokeSheet", sheet.size(), sheet.rgba())?)))?.1)
    }

    pub(super) fn mask(&mut self, server: &dyn GraphicsServer, size: [u32; 2]) -> Made {
        sized(&mut self.mask, size, |width, height| {
            let color = server.create_2d_render_target("SmokeMask", PixelKind::RGBA16F, width, height)?;
            let depth = server.create_2d_render_target("SmokeMaskDepth", PixelKind::D24S8, width, height)?;
            server.create_frame_buffer(Some(Attachment::depth_stencil(depth)), vec![Attachment::color(color)])
        })
    }

    /// The camera's picture without its depth buffer, which a shader may not read while it is attached.
    pub(super) fn frame(&mut self, server: &dyn GraphicsServer, cameras: &GpuFrameBuffer) -> Made {
        let color = color_of(cameras);
        self.frame.take_if(|frame| !Rc::ptr_eq(&color_of(frame).0, &color.0));
        once(&mut self.frame, || server.create_frame_buffer(None, vec![Attachment::color(color.clone())]))
    }
}

pub(super) fn color_of(target: &GpuFrameBuffer) -> &GpuTexture {
    &target.color_attachments()[0].texture
}

fn sized(slot: &mut Option<GpuFrameBuffer>, size: [u32; 2], make: impl FnOnce(usize, usize) -> Made) -> Made {
    slot.take_if(|target| !has_size(target, size));
    once(slot, || make(size[0] as usize, size[1] as usize))
}

fn has_size(target: &GpuFrameBuffer, size: [u32; 2]) -> bool {
    matches!(color_of(target).kind(), GpuTextureKind::Rectangle { width, height } if [width, height] == size.map(|side| side as usize))
}
