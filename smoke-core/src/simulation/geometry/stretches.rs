//! Cuts a long line into stretches. What counts as touching a wall grows with the coordinates, so without this a far end
//! would blur the walls at the near one.

use glam::{DVec3, Vec3};

use super::Geometry;
use crate::limits::MAX_MAGNITUDE;

/// In metres: within this distance of the origin, the skin hardly grows.
const NEAR: f32 = 200.0;

/// A part of a line, whose two ends are within a few times as far from the origin as each other point of it.
pub(super) struct Stretch {
    pub from: Vec3,
    pub to: Vec3,
    /// The shares of the whole line at which it begins and ends.
    pub shares: [f64; 2],
}

impl Geometry<'_> {
    /// Whether a line is one stretch.
    #[inline]
    pub(super) fn is_short(&self, from: Vec3, to: Vec3) -> bool {
        let extent = from.abs().max(to.abs()).max_element();
        let is_long = extent > NEAR * self.metre && (to - from).abs().max_element() > 0.5 * extent;
        !(is_long && from.is_finite() && to.is_finite())
    }

    /// In order. They overlap a little, and leave out what is beyond all walls.
    pub(super) fn stretches(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Stretch> {
        // The nearer end has more digits, so points are worked out from there.
        let (start, end, near) = (from.as_dvec3(), to.as_dvec3(), f64::from(NEAR * self.metre));
        let (length, way) = (start.distance(end), (end - start).normalize_or_zero());
        let base = if start.length() <= end.length() { start } else { end };
        let closest: DVec3 = base - way * base.dot(way);
        let ends = [start, end].map(|it| it.dot(way));
        let farthest = 8.0 * f64::from(MAX_MAGNITUDE);
        let (mut at, last, least) = (ends[0].max(-farthest), ends[1].min(farthest), near.max(closest.length()));
        std::iter::from_fn(move || {
            let next = if at < -2.0 * least { 0.25 * at } else { (4.0 * at).max(least) }.min(last);
            let overlap = 1e-3 * at.abs().max(least);
            let along = [(std::mem::replace(&mut at, next)), next];
            (along[0] < along[1]).then(|| {
                let along = [(along[0] - overlap).max(ends[0]), along[1]];
                let [from, to] = along.map(|along| (closest + way * along).as_vec3());
                Stretch { from, to, shares: along.map(|along| (along - ends[0]) / length) }
            })
        })
    }
}
