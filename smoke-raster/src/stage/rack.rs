//! Each screen's charges, as a row of lamps over its car.

use smoke_core::scene::{Playback, Rack};

use crate::View;

const PLATE: [u8; 4] = [14, 18, 26, 200];
const EMPTY: [u8; 4] = [70, 80, 98, 255];
const CHARGING: [u8; 4] = [80, 160, 200, 255];
const READY: [u8; 4] = [120, 240, 255, 255];
const VENTING: [u8; 4] = [255, 214, 110, 255];
/// A rack that holds more is shown as one bar.
const MAX_LAMPS: u32 = 8;
/// The layout's unit is a pixel in a picture of this height.
const UNIT_HEIGHT: f32 = 240.0;
/// In units.
const LAMP: [f32; 2] = [6.0, 3.0];
const LIFT: f32 = 7.0;

/// A rectangle to draw over the finished frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// x, y, width and height, in pixels from the top left corner.
    pub rect: [f32; 4],
    /// Straight RGBA.
    pub color: [u8; 4],
}

/// The marks of every rack that the view can see, in drawing order.
pub fn rack_marks(playback: &Playback, view: &View) -> impl Iterator<Item = Mark> {
    let unit = (view.size()[1] as f32 / UNIT_HEIGHT).round().max(1.0);
    let placed = playback.racks().filter_map(|rack| Some((rack, view.project(rack.position)?.round())));
    placed.flat_map(move |(rack, anchor)| {
        layout(rack).map(move |([x, y, width, height], color)| Mark {
            rect: [anchor.x + x * unit, anchor.y + (y - LIFT) * unit, width * unit, height * unit],
            color,
        })
    })
}

fn layout(rack: Rack) -> impl Iterator<Item = ([f32; 4], [u8; 4])> {
    let (lamps, width, held) = if rack.max_charges > MAX_LAMPS {
        (1, LAMP[0] * MAX_LAMPS as f32, (rack.charges as f32 + rack.recharge) / rack.max_charges as f32)
    } else {
        (rack.max_charges, LAMP[0], rack.charges as f32 + rack.recharge)
    };
    let whole = lamps as f32 * (width + 1.0) + 1.0;
    let left = (-whole / 2.0).floor();
    let plate = ([left, -1.0, whole, LAMP[1] + 2.0], PLATE);
    let vent = rack.venting.then_some(([left, LAMP[1] + 1.0, whole, 1.0], VENTING));
    let lamps = (0..lamps).flat_map(move |lamp| {
        let (x, fill) = (left + 1.0 + lamp as f32 * (width + 1.0), (held - lamp as f32).clamp(0.0, 1.0));
        let color = if lamp < rack.charges { READY } else { CHARGING };
        [([x, 0.0, width, LAMP[1]], EMPTY), ([x, 0.0, width * fill, LAMP[1]], color)]
    });
    [plate].into_iter().chain(vent).chain(lamps)
}
