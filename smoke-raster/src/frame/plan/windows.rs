//! Small parts of the picture that are drawn whole at full size, so that the rest need not be.

use glam::Vec3;

use super::GRID;
use super::footprints::Footprints;
use super::softness::{COARSEST, Softness};
use crate::View;
use crate::frame::{Tunnel, Volume};
use crate::rect::Rect;

pub(crate) const MOST_WINDOWS: usize = 4;
/// How far scaling up may spread a piece, in pixels.
const MARGIN: f32 = 2.0 * COARSEST as f32;
/// One sees through a hole, and it has an edge, where a ray stays in it for this share of a stamp's radius.
const LONG_CHORD: f32 = 0.5;
/// With this radius in a layer's pixels it needs no more of them.
const WIDE_RADIUS: f32 = 12.0;

/// Where one looks along a hole, smoke has a sharp edge however large its stamps are.
pub(super) fn around_holes(volume: &Volume, softness: &Softness, windows: &mut Vec<Rect>) {
    let wide = WIDE_RADIUS * f32::from(1_u8 << softness.most_halvings());
    for tunnel in volume.details.holes.tunnels.iter().filter(|_| volume.details.is_pierced()) {
        if let Some(sharp) = see_through_part(tunnel, volume.view, softness.mean_radius(), wide) {
            add(windows, sharp.within(softness.bounds()), volume.view);
        }
    }
}

/// Adds those for the pieces that need full size and have soft ones both before and behind them. Says whether there are any.
pub(super) fn around_sharp_pieces(
    volume: &Volume,
    footprints: &Footprints,
    softness: &Softness,
    windows: &mut Vec<Rect>,
) -> bool {
    let (halvings, is_soft) = (softness.halvings(), |&halvings: &u8| halvings > 0);
    let among = halvings.iter().position(is_soft).unwrap_or(0)..halvings.iter().rposition(is_soft).unwrap_or(0);
    for place in among.filter(|&place| halvings[place] == 0) {
        let bounds = footprints.of(&volume.pieces[place], volume).bounds;
        if !holds(windows, bounds, volume.view) {
            add(windows, bounds, volume.view);
        }
    }
    !windows.is_empty()
}

/// Whether a piece with these bounds shows only in the windows, however small it is drawn.
#[inline]
pub(super) fn holds(windows: &[Rect], bounds: Rect, view: &View) -> bool {
    windows.iter().any(|window| window.contains(Rect(bounds.0 - MARGIN).within(Rect::of(view))))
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
    if part.within(Rect::of(view)).area() == 0.0 {
        return;
    }
    let mut window = part.padded(MARGIN, GRID).within(Rect::of(view));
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
