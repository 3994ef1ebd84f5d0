//! Small parts of the picture that are drawn whole at full size, so that the rest need not be.

use glam::Vec3;

use super::footprints::Footprints;
use super::softness::{COARSEST, Softness, coarsest_divisor};
use super::{Choice, GRID};
use crate::View;
use crate::frame::{Tunnel, Volume};
use crate::rect::Rect;

pub(crate) const MOST_WINDOWS: usize = 4;
/// How far scaling up may spread a piece, in pixels.
const MARGIN: f32 = 2.0 * COARSEST as f32;
/// One sees through a hole, and it has an edge, where a ray stays in it for this share of a stamp's radius.
const LONG_CHORD: f32 = 0.5;
/// With this radius in a layer's pixels it needs no more of them.
const WIDE_RADIUS: f32 = 6.0;

/// Where one looks along a hole, smoke has a sharp edge however large its stamps are.
pub(super) fn around_holes(Volume { view, details, .. }: &Volume, footprints: &Footprints, windows: &mut Vec<Rect>) {
    let wide = WIDE_RADIUS * coarsest_divisor(view) as f32;
    for tunnel in details.holes.tunnels.iter().filter(|_| details.is_pierced()) {
        if let Some(sharp) = see_through_part(tunnel, view, footprints.typical_radius(), wide) {
            add(windows, sharp, view);
        }
    }
}

/// Adds those for the pieces of some segments.
pub(super) fn around_pieces(
    volume: &Volume,
    footprints: &Footprints,
    softness: &Softness,
    is_chosen: Choice,
    windows: &mut Vec<Rect>,
) {
    let mut pieces = softness.pieces();
    for (place, segment) in softness.segments().iter().enumerate() {
        let own;
        (own, pieces) = pieces.split_at(segment.count);
        if is_chosen(place, segment.rating) {
            own.iter().for_each(|piece| add(windows, footprints.of(piece, volume).bounds, volume.view));
        }
    }
}

/// The box around the part of a tunnel that one sees through among stamps of some radius, where it is under `wide` pixels
/// in radius.
pub(super) fn see_through_part(tunnel: &Tunnel, view: &View, stamp_radius: f32, wide: f32) -> Option<Rect> {
    let [near, far] = if tunnel.from.z < tunnel.to.z { [tunnel.from, tunnel.to] } else { [tunnel.to, tunnel.from] };
    let (axis, radius) = ((far - near).try_normalize()?, tunnel.radii[0].max(tunnel.radii[1]));
    // A ray that crosses it at an angle stays in it for its width over the angle's sine.
    let (sine, pixels) = (2.0 * radius / (LONG_CHORD * stamp_radius), radius * view.focal.max_element());
    let start = match view.is_perspective() {
        true => {
            let (aside, along) = (near.cross(axis).length(), near.dot(axis));
            let aligned = ((aside / sine).powi(2) - aside * aside).max(0.0).sqrt() - along;
            aligned.max((pixels / wide - near.z) / axis.z.max(1e-6)).max(0.0)
        }
        false if axis.cross(Vec3::Z).length() < sine && pixels < wide => 0.0,
        false => return None,
    };
    let [first, last] = [near + axis * start, far].map(|end| Rect::new(view.bounds(end, radius)));
    (start < near.distance(far)).then(|| first.union(last))
}

/// Joins a part of the picture to the windows, which never overlap.
fn add(windows: &mut Vec<Rect>, part: Rect, view: &View) {
    let mut window = Rect(part.0 - MARGIN).within(Rect::of(view));
    if window.area() == 0.0 || windows.iter().any(|other| other.contains(window)) {
        return;
    }
    window = window.padded(0.0, GRID).within(Rect::of(view));
    loop {
        let growth = |other: &Rect| other.union(window).area() - other.area() - window.area();
        let overlapping = windows.iter().position(|other| other.within(window).area() > 0.0);
        let nearest = || (0..windows.len()).min_by(|&a, &b| growth(&windows[a]).total_cmp(&growth(&windows[b])));
        match overlapping.or_else(|| nearest().filter(|_| windows.len() == MOST_WINDOWS)) {
            Some(other) => window = window.union(windows.swap_remove(other)),
            None => return windows.push(window),
        }
    }
}
