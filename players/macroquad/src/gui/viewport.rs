//! The picture beside the panels.

use adapter_macroquad::{DepthTarget, GraphicsError};
use macroquad::prelude::*;

use super::egui;

/// It is drawn off the screen, since a browser does not let the window's own depth be read.
#[derive(Default)]
pub struct Viewport(Option<DepthTarget>);

impl Viewport {
    /// Pixels to the point. A phone has more than it can fill with smoke.
    pub fn density() -> f32 {
        if crate::host::is_touched() { 1.0 } else { screen_dpi_scale() }
    }

    /// What to draw into, for an area of the window.
    pub fn target(&mut self, area: egui::Rect) -> Result<&RenderTarget, GraphicsError> {
        let size = (vec2(area.width(), area.height()) * Self::density()).round().max(Vec2::ONE);
        let kept = self.0.take().filter(|target| target.texture.size() == size);
        Ok(self.0.insert(kept.map_or_else(|| DepthTarget::new(size.x as u32, size.y as u32), Ok)?))
    }

    /// Puts it on the window, and leaves the default camera set. A `Camera3D` draws the bottom row first.
    pub fn present(&self, area: egui::Rect, sky: Color, is_3d: bool) {
        set_default_camera();
        clear_background(sky);
        if let Some(target) = &self.0 {
            let dest_size = Some(vec2(area.width(), area.height()));
            let params = DrawTextureParams { dest_size, flip_y: is_3d, ..Default::default() };
            draw_texture_ex(&target.texture, area.left(), area.top(), WHITE, params);
        }
    }
}
