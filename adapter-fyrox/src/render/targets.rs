//! The offscreen targets of one camera. Each is made on first use, and follows the picture's size.

use std::rc::Rc;

use fyrox::core::math::Rect;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer};
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureKind, PixelKind};
use fyrox::graphics::server::GraphicsServer;
use smoke_raster::gpu::{Draw, Sheet};

use super::shaders::{once, upload};

type Made = Result<GpuFrameBuffer, FrameworkError>;

/// Full size, three smaller ones, and that of the smoke's depths.
const SIZES: usize = 5;

/// Which of the smoke a draw is run for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Whole,
    /// What lies before the nearest forward node.
    Near,
}

#[derive(Default)]
pub(crate) struct Targets {
    /// For each part and index, a target of each size that the picture is drawn at, with the one that was drawn into last first.
    scratch: [[[Option<GpuFrameBuffer>; SIZES]; Draw::SCRATCH_TARGETS]; 2],
    overlays: [Option<GpuFrameBuffer>; 2],
    stand_ins: [Option<GpuFrameBuffer>; 3],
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

    pub(super) fn scratch(&mut self, server: &dyn GraphicsServer, part: Part, index: usize, size: [u32; 2]) -> Made {
        let targets = &mut self.scratch[part as usize][index];
        let place = targets.iter().position(|it| it.as_ref().is_some_and(|it| has_size(it, size)));
        targets[..=place.unwrap_or(SIZES - 1)].rotate_right(1);
        sized(&mut targets[0], server, size, false)
    }

    pub(super) fn filled_scratch(&self, part: Part, index: usize) -> Option<&GpuTexture> {
        self.scratch[part as usize][index][0].as_ref().map(color_of)
    }

    /// One for each part of the smoke.
    pub(super) fn overlays(
        &mut self,
        server: &dyn GraphicsServer,
        size: [u32; 2],
    ) -> Result<[GpuFrameBuffer; 2], FrameworkError> {
        let [whole, near] = &mut self.overlays;
        Ok([sized(whole, server, size, false)?, sized(near, server, size, false)?])
    }

    /// Targets with depth, which take the place of the camera's own.
    pub(super) fn stand_ins(
        &mut self,
        server: &dyn GraphicsServer,
        size: [u32; 2],
    ) -> Result<[GpuFrameBuffer; 3], FrameworkError> {
        let [first, second, third] = self.stand_ins.each_mut().map(|slot| sized(slot, server, size, true));
        Ok([first?, second?, third?])
    }

    pub(super) fn sheet(&mut self, server: &dyn GraphicsServer, sheet: &Sheet) -> Result<GpuTexture, FrameworkError> {
        self.sheet.take_if(|(uploaded, _)| uploaded != sheet);
        Ok(once(&mut self.sheet, || Ok((sheet.clone(), upload(server, "SmokeSheet", sheet.size(), sheet.rgba())?)))?.1)
    }

    pub(super) fn mask(&mut self, server: &dyn GraphicsServer, size: [u32; 2]) -> Made {
        sized(&mut self.mask, server, size, true)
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

pub(super) fn depth_of(target: &GpuFrameBuffer) -> Option<&GpuTexture> {
    target.depth_attachment().map(|attachment| &attachment.texture)
}

pub(super) fn size_of_texture(texture: &GpuTexture) -> [u32; 2] {
    match texture.kind() {
        GpuTextureKind::Rectangle { width, height } => [width as u32, height as u32],
        _ => [0; 2],
    }
}

pub(super) fn whole_of(target: &GpuFrameBuffer) -> Rect<i32> {
    let [width, height] = size_of_texture(color_of(target));
    Rect::new(0, 0, width as i32, height as i32)
}

fn sized(slot: &mut Option<GpuFrameBuffer>, server: &dyn GraphicsServer, size: [u32; 2], has_depth: bool) -> Made {
    slot.take_if(|target| !has_size(target, size));
    once(slot, || {
        let texture = |name, kind| server.create_2d_render_target(name, kind, size[0] as usize, size[1] as usize);
        let depth = has_depth.then(|| texture("SmokeDepth", PixelKind::D24S8)).transpose()?;
        let color = Attachment::color(texture("SmokeColor", PixelKind::RGBA16F)?);
        server.create_frame_buffer(depth.map(Attachment::depth_stencil), vec![color])
    })
}

fn has_size(target: &GpuFrameBuffer, size: [u32; 2]) -> bool {
    size_of_texture(color_of(target)) == size
}
