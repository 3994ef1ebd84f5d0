//! The drawing calls.

use std::fmt;

use smoke_core::optics::Source;
use smoke_raster::{Beam, Compositor, DrawList, Style, View};

use crate::GraphicsError;
use crate::gpu::Gpu;

/// Draws smoke and beams on the GPU, through whatever camera the game has set.
///
/// Each call draws at once, over what the game has drawn so far, and leaves the game's camera, material and viewport
/// as they were. The smoke may be a [`World`](crate::World), or several: `&[&shared, &cosmetic]`. Under a camera that
/// shows nothing, such as that of a minimized window, nothing is drawn.
///
/// ```no_run
/// # use adapter_macroquad as smoke;
/// # use macroquad::prelude::*;
/// # let world = smoke::World::new(smoke::Space::YDown);
/// let mut painter = smoke::Painter::new()?;
/// // Each frame:
/// painter.draw_bottom(&world);
/// draw_circle(100.0, 100.0, 20.0, YELLOW);
/// painter.draw_top(&world);
/// # Ok::<(), smoke::GraphicsError>(())
/// ```
pub struct Painter {
    list: DrawList,
    gpu: Gpu,
}

impl Painter {
    /// Compiles the shaders, so the window must be open. Dropping the painter frees all that it holds on the GPU.
    ///
    /// # Errors
    ///
    /// If the graphics back end cannot draw smoke. The error says what it lacks.
    pub fn new() -> Result<Self, GraphicsError> {
        Ok(Self { list: DrawList::new(), gpu: Gpu::new()? })
    }

    /// The colours, the light and the size of the layers.
    pub fn style(&self) -> &Style {
        &self.list.style
    }

    /// Changes them. Layers at [`Resolution::Half`](crate::Resolution::Half) have a quarter of the pixels to fill.
    pub fn style_mut(&mut self) -> &mut Style {
        &mut self.list.style
    }

    /// Draws what lies under the game's own drawing: the bottom layer.
    pub fn draw_bottom(&mut self, smoke: &(impl Source + ?Sized)) {
        self.paint(|list, view, frame| list.draw_bottom(smoke, view, frame));
    }

    /// Draws what lies over it: sprites, the top layer and flashes.
    pub fn draw_top(&mut self, smoke: &(impl Source + ?Sized)) {
        self.paint(|list, view, frame| list.draw_top(smoke, view, frame));
    }

    /// Draws both, back to back. Under a `Camera3D`, call this after the game's solid things.
    pub fn draw(&mut self, smoke: &(impl Source + ?Sized)) {
        self.paint(|list, view, frame| list.draw(smoke, view, frame));
    }

    /// Draws a beam for this frame.
    pub fn draw_beam(&mut self, beam: &Beam) {
        self.draw_beams([*beam]);
    }

    /// Draws several. Under a `Camera3D` this reads the scene's depth once, where [`draw_beam`](Self::draw_beam) does each time.
    pub fn draw_beams<'a>(&mut self, beams: impl IntoIterator<Item = Beam<'a>>) {
        self.paint(|list, view, frame| beams.into_iter().for_each(|beam| list.draw_beam(&beam, view, frame)));
    }

    fn paint(&mut self, draw: impl FnOnce(&mut DrawList, &View, &mut dyn Compositor)) {
        self.gpu.with_frame(|view, frame| draw(&mut self.list, view, frame));
    }
}

impl fmt::Debug for Painter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Painter").field("style", self.style()).finish_non_exhaustive()
    }
}
