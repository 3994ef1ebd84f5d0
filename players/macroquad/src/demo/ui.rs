//! Just enough of an immediate-mode interface for the panel: a scrolling column of rows, worked by the mouse alone.

use macroquad::prelude::*;

pub const ROW: f32 = 22.0;
pub const INK: Color = Color::new(0.93, 0.95, 0.98, 1.0);
pub const FAINT: Color = Color::new(0.62, 0.67, 0.75, 1.0);
pub const ACCENT: Color = Color::new(1.0, 0.76, 0.22, 1.0);
pub const PAPER: Color = Color::new(0.05, 0.06, 0.09, 0.86);
/// The advance of macroquad's built-in font at its own size.
pub const LETTER: f32 = 7.0;
const FONT_SIZE: u16 = 16;
const WELL: Color = Color::new(0.2, 0.23, 0.3, 1.0);
const FILL: Color = Color::new(0.25, 0.42, 0.66, 1.0);
const PADDING: f32 = 8.0;
const LABEL_WIDTH: f32 = 140.0;
const BAR_WIDTH: f32 = 10.0;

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

pub fn mouse() -> Vec2 {
    mouse_position().into()
}

/// Draws a button, and says whether it was clicked.
pub fn button(area: Rect, label: &str, lit: bool) -> bool {
    let hovered = area.contains(mouse());
    fill(area, if lit { FILL } else { WELL });
    let inset = (area.size() - vec2(text_width(label, 1), 16.0)) / 2.0;
    text(label, area.point() + inset, 1, if hovered { ACCENT } else { INK });
    clicked(area)
}

fn clicked(area: Rect) -> bool {
    is_mouse_button_pressed(MouseButton::Left) && area.contains(mouse())
}

/// What a column keeps from one frame to the next.
#[derive(Default)]
pub struct Memory {
    first_row: usize,
    rows: usize,
    /// The slider or scroll bar that the mouse holds.
    held: Option<Rect>,
}

/// Rows of controls. Each call adds a row, and returns what the user did to it.
pub struct Column<'a> {
    memory: &'a mut Memory,
    area: Rect,
    shown: usize,
    row: usize,
}

impl<'a> Column<'a> {
    /// Takes as much of `room` as last frame's rows need.
    pub fn begin(memory: &'a mut Memory, room: Rect) -> Self {
        let shown = memory.rows.min(((room.h - 2.0 * PADDING) / ROW) as usize);
        let area = Rect { h: shown as f32 * ROW + 2.0 * PADDING, ..room };
        fill(area, PAPER);
        let mut column = Self { memory, area, shown, row: 0 };
        column.scroll();
        column
    }

    /// Returns the area that it covered.
    pub fn end(self) -> Rect {
        self.memory.rows = self.row;
        self.memory.held.take_if(|_| !is_mouse_button_down(MouseButton::Left));
        self.area
    }

    pub fn note(&mut self, note: &str, color: Color) {
        for line in wrap(note, self.inner_width()) {
            if let Some(area) = self.next_row() {
                text(&line, area.point() + vec2(0.0, 2.0), 1, color);
            }
        }
    }

    /// Buttons side by side, each with whether it is lit. Returns the one that was clicked.
    pub fn buttons(&mut self, label: &str, buttons: &[(&str, bool)]) -> Option<usize> {
        let area = if label.is_empty() { self.next_row() } else { self.labelled(label) }?;
        let cells = cells(area, buttons.len()).zip(buttons).enumerate();
        cells.fold(None, |hit, (index, (cell, &(label, lit)))| button(cell, label, lit).then_some(index).or(hit))
    }

    /// Steps through `names` with two arrows. Returns the new choice.
    pub fn choice(&mut self, label: &str, names: &[String], current: &str) -> Option<usize> {
        let area = self.labelled(label)?;
        let back = button(Rect { w: ROW, ..area }, "<", false);
        let on = button(Rect { x: area.x + ROW + 2.0, w: area.w - 2.0 * ROW - 4.0, ..area }, current, true);
        let forward = button(Rect { x: area.right() - ROW, w: ROW, ..area }, ">", false) || on;
        let (index, count) = (names.iter().position(|name| name == current), names.len());
        match (back, forward) {
            _ if count == 0 => None,
            (true, _) => Some((index.unwrap_or(0) + count - 1) % count),
            (_, true) => Some(index.map_or(0, |index| (index + 1) % count)),
            _ => None,
        }
    }

    /// One slider for each of `values`, side by side. Returns whether one moved.
    pub fn sliders(&mut self, label: &str, values: &mut [f64], range: Range) -> bool {
        let Some(area) = self.labelled(label) else { return false };
        let mut moved = false;
        for (cell, value) in cells(area, values.len()).zip(values) {
            if self.holds(cell) {
                let wanted = range.value_at(f64::from((mouse().x - cell.x) / cell.w));
                moved |= (std::mem::replace(value, wanted) - wanted).abs() > range.step / 100.0;
            }
            fill(cell, WELL);
            fill(Rect { w: cell.w * range.share_of(*value) as f32, ..cell }, FILL);
            text(&((*value * 1000.0).round() / 1000.0).to_string(), cell.point() + vec2(4.0, 2.0), 1, INK);
        }
        moved
    }

    /// Shows a colour beside the label of the last row.
    pub fn swatch(&mut self, color: Color) {
        self.row -= 1;
        if let Some(area) = self.next_row() {
            fill(Rect::new(area.x + LABEL_WIDTH - ROW, area.y + 2.0, area.h - 4.0, area.h - 4.0), color);
        }
    }

    fn holds(&mut self, area: Rect) -> bool {
        if clicked(area) {
            self.memory.held = Some(area);
        }
        self.memory.held == Some(area)
    }

    fn scroll(&mut self) {
        let hidden = self.memory.rows - self.shown;
        let mut first = self.memory.first_row as f32;
        if hidden > 0 {
            let bar = Rect { x: self.area.right() - BAR_WIDTH, w: BAR_WIDTH, ..self.area };
            let row_height = bar.h / self.memory.rows as f32;
            if self.holds(bar) {
                first = (mouse().y - bar.y) / row_height - self.shown as f32 / 2.0;
            } else if self.area.contains(mouse()) && mouse_wheel().1 != 0.0 {
                first -= 3.0 * mouse_wheel().1.signum();
            }
            first = first.clamp(0.0, hidden as f32).round();
            fill(Rect { y: bar.y + first * row_height, h: self.shown as f32 * row_height, ..bar }, FILL);
        }
        self.memory.first_row = (first as usize).min(hidden);
    }

    fn inner_width(&self) -> f32 {
        self.area.w - 2.0 * PADDING - BAR_WIDTH
    }

    /// `None` for a row that is scrolled out of view.
    fn next_row(&mut self) -> Option<Rect> {
        self.row += 1;
        let place = (self.row - 1).checked_sub(self.memory.first_row).filter(|&place| place < self.shown)?;
        Some(Rect::new(
            self.area.x + PADDING,
            self.area.y + PADDING + place as f32 * ROW,
            self.inner_width(),
            ROW - 2.0,
        ))
    }

    fn labelled(&mut self, label: &str) -> Option<Rect> {
        let area = self.next_row()?;
        text(label, area.point() + vec2(0.0, 2.0), 1, FAINT);
        Some(Rect { x: area.x + LABEL_WIDTH, w: area.w - LABEL_WIDTH, ..area })
    }
}

/// Cuts an area into equal parts, side by side.
pub fn cells(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (area.w + 2.0) / count as f32;
    (0..count).map(move |index| Rect { x: area.x + index as f32 * pitch, w: pitch - 2.0, ..area })
}

/// What a slider spans.
#[derive(Clone, Copy)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

impl Range {
    fn value_at(self, share: f64) -> f64 {
        let steps = ((self.min + (self.max - self.min) * share.clamp(0.0, 1.0)) / self.step).round();
        // Dividing keeps three tenths 0.3, where multiplying would make it 0.30000000000000004.
        steps / self.step.recip()
    }

    fn share_of(self, value: f64) -> f64 {
        ((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0)
    }
}
