//! The shapes of an object layer, as walls.

use std::f32::consts::TAU;

use glam::Vec2;
use tiled::{Object, ObjectAlignment, ObjectShape};

use crate::Level;

/// The sides of a round outline. They stray from it by less than 1% of its radius.
const SIDES: u32 = 24;

pub fn add(level: Level, object: &Object, offset: Vec2) -> Level {
    let (sin, cos) = libm::sincosf(object.rotation * (TAU / 360.0));
    let origin = offset + Vec2::new(object.x, object.y);
    let place = |point: Vec2| origin + Vec2::new(cos, sin).rotate(point);
    let outline = |level: Level, corners: &mut dyn Iterator<Item = Vec2>| level.with_polygon(corners.map(place));
    match object.shape {
        ObjectShape::Rect { width, height } if width != 0.0 || height != 0.0 => {
            let size = Vec2::new(width, height);
            let corner = -size * anchor(object);
            if object.rotation == 0.0 {
                return level.with_footprint(place(corner + 0.5 * size), size.abs());
            }
            outline(level, &mut [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().map(|it| corner + it * size))
        }
        ObjectShape::Ellipse { width, height } => {
            let half = 0.5 * Vec2::new(width, height);
            outline(level, &mut (0..SIDES).map(|side| half + half * around(side)))
        }
        ObjectShape::Capsule { width, height } => {
            let half = 0.5 * Vec2::new(width, height);
            // Each quarter of a circle, with both its ends, is moved out to its own corner.
            let quarter = |index: u32| {
                let middle = half + (half - half.min_element()) * around(index * SIDES / 4 + SIDES / 8).signum();
                (0..=SIDES / 4).map(move |side| middle + half.min_element() * around(index * SIDES / 4 + side))
            };
            outline(level, &mut (0..4).flat_map(quarter))
        }
        ObjectShape::Polygon { ref points } => outline(level, &mut points.iter().map(|&point| point.into())),
        ObjectShape::Polyline { ref points } => points
            .array_windows()
            .fold(level, |level, &[from, to]| level.with_segment(place(from.into()), place(to.into()))),
        _ => level,
    }
}

fn around(side: u32) -> Vec2 {
    let (sin, cos) = libm::sincosf(side as f32 / SIDES as f32 * TAU);
    Vec2::new(cos, sin)
}

/// Which point of its rectangle an object's position is, from (0, 0) at the top left to (1, 1).
fn anchor(object: &Object) -> Vec2 {
    use ObjectAlignment::*;
    let (x, y) = match object.get_tile().map_or(TopLeft, |tile| tile.get_tileset().object_alignment) {
        TopLeft => (0.0, 0.0),
        Top => (0.5, 0.0),
        TopRight => (1.0, 0.0),
        Left => (0.0, 0.5),
        Center => (0.5, 0.5),
        Right => (1.0, 0.5),
        BottomLeft | Unspecified => (0.0, 1.0),
        Bottom => (0.5, 1.0),
        BottomRight => (1.0, 1.0),
    };
    Vec2::new(x, y)
}
