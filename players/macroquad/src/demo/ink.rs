//! Plain text and plates, for the HUD.

use macroquad::prelude::*;

pub const INK: Color = Color::new(0.93, 0.95, 0.98, 1.0);
pub const FAINT: Color = Color::new(0.62, 0.67, 0.75, 1.0);
pub const ACCENT: Color = Color::new(1.0, 0.76, 0.22, 1.0);
pub const PAPER: Color = Color::new(0.05, 0.06, 0.09, 0.86);
/// The advance of macroquad's built-in font at its own size.
const LETTER: f32 = 7.0;
const FONT_SIZE: u16 = 16;

/// Draws one line from its top left corner. A whole `scale` keeps the pixel font sharp.
pub fn text(line: &str, at: Vec2, scale: u16, color: Color) {
    let params = TextParams { font_size: FONT_SIZE * scale, color, ..Default::default() };
    draw_text_ex(line, at.x.round(), at.y.round() + 12.0 * f32::from(scale), params);
}

pub fn text_width(line: &str, scale: u16) -> f32 {
    line.chars().count() as f32 * LETTER * f32::from(scale)
}

/// Cuts a text into lines that fit `width`.
pub fn wrap(text: &str, width: f32) -> Vec<String> {
    let letters = ((width / LETTER) as usize).max(1);
    let lines = text.lines().map(|line| line.chars().collect::<Vec<_>>());
    lines.flat_map(|line| line.chunks(letters).map(String::from_iter).collect::<Vec<_>>()).collect()
}

pub fn fill(area: Rect, color: Color) {
    draw_rectangle(area.x, area.y, area.w, area.h, color);
}

/// Cuts an area into equal parts, side by side.
pub fn cells(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (area.w + 2.0) / count as f32;
    (0..count).map(move |index| Rect { x: area.x + index as f32 * pitch, w: pitch - 2.0, ..area })
}
