use crate::{DrawError, View};

/// Your pixels and the camera that looks at them, with the scene's depth if there is one.
#[derive(Debug)]
pub struct Canvas<'a> {
    pub(super) pixels: &'a mut [[u8; 4]],
    pub(super) depth: Option<&'a [f32]>,
    pub(super) view: View,
}

impl<'a> Canvas<'a> {
    /// Borrows RGBA bytes, top row first, with no gaps between rows. If they are not opaque they are premultiplied.
    ///
    /// # Errors
    /// If they are not as many as the view's size calls for.
    pub fn new(pixels: &'a mut [u8], view: View) -> Result<Self, DrawError> {
        check_length("pixel", pixels.len(), area(&view) * 4)?;
        Ok(Self { pixels: pixels.as_chunks_mut().0, depth: None, view })
    }

    /// Lets solid things hide smoke under a 3D camera. Each pixel's depth is the z of [`View::to_view`], or infinity
    /// where there is nothing.
    ///
    /// # Errors
    /// If there is not one value for each pixel.
    pub fn with_depth(self, depth: &'a [f32]) -> Result<Self, DrawError> {
        check_length("depth", depth.len(), area(&self.view))?;
        Ok(Self { depth: self.view.is_3d().then_some(depth), ..self })
    }

    /// The camera.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The pixels, for the game's own drawing between the layers.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        self.pixels.as_flattened_mut()
    }

    /// Lays an RGBA colour over the pixels whose centres are in a rectangle: x, y, width and height.
    pub fn fill_rect(&mut self, [x, y, width, height]: [f32; 4], color: [u8; 4]) {
        let [columns, rows] = self.view.size().map(|side| side as usize);
        let span = |start: f32, length: f32, limit: usize| {
            let [a, b] = [start, start + length].map(|edge| ((edge - 0.5).ceil() as usize).min(limit));
            if (start + length).is_nan() { 0..0 } else { a.min(b)..a.max(b) }
        };
        let color = premultiplied(color);
        for row in span(y, height, rows) {
            let pixels = &mut self.pixels[row * columns..][span(x, width, columns)];
            if color[3] == u8::MAX {
                pixels.fill(color);
            } else {
                for (under, over) in pixels.as_flattened_mut().iter_mut().zip(color.iter().cycle()) {
                    *under = over.saturating_add(scaled(*under, !color[3]));
                }
            }
        }
    }
}

pub(crate) fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [scaled(red, alpha), scaled(green, alpha), scaled(blue, alpha), alpha]
}

fn scaled(level: u8, by: u8) -> u8 {
    ((u16::from(level) * u16::from(by) + 127) / 255) as u8
}

fn area(view: &View) -> usize {
    view.size().iter().map(|&side| side as usize).product()
}

fn check_length(name: &'static str, found: usize, needed: usize) -> Result<(), DrawError> {
    if found == needed { Ok(()) } else { Err(DrawError::Buffer { name, found, needed }) }
}
