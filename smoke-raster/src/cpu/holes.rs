//! The stretches of each pixel's ray that lie in holes. They are found once for a tile, whatever the number of balls.

use fearless_simd::prelude::*;
use smoke_core::__private::simd::out_of_line;
use smoke_core::optics::Hole;

use super::lanes::{Channel, Floats, LANES, SIDE, VECTORS, dot, splat, unit};
use super::rays::{middle_rays, rays_at, tile_slack};
use super::strip::BANDS;
use crate::View;
use crate::frame::ViewHoles;

/// A ray keeps this many separate stretches: its longest.
const STRETCHES: usize = 8;
/// The count of a tile that has not been looked at.
const UNKNOWN: u8 = u8::MAX;

/// For each ray of a tile, the depths at which it enters a hole and leaves it. The two are equal where it meets none.
pub(super) type Stretch = [Channel; 2];

/// The stretches of a strip's tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct StripHoles {
    counts: Vec<u8>,
    stretches: Vec<[Stretch; STRETCHES]>,
    columns: usize,
    top: usize,
}

impl StripHoles {
    pub fn start(&mut self, columns: usize, top: usize) {
        (self.columns, self.top) = (columns, top);
        self.counts.clear();
        self.counts.resize(columns * BANDS, UNKNOWN);
        self.stretches.resize(self.counts.len().max(self.stretches.len()), Default::default());
    }

    /// Those of one tile, which do not overlap.
    #[inline(always)]
    pub fn of_tile<S: Simd>(&mut self, simd: S, holes: &ViewHoles, view: &View, index: usize) -> &[Stretch] {
        if self.counts[index] == UNKNOWN {
            self.find(simd, holes, view, index / self.columns, index % self.columns / LANES * LANES);
        }
        &self.stretches[index][..usize::from(self.counts[index])]
    }

    /// Does sixteen tiles in a row, since one test of their middle rays turns most holes away.
    fn find<S: Simd>(&mut self, simd: S, holes: &ViewHoles, view: &View, band: usize, first: usize) {
        out_of_line(
            simd,
            #[inline(always)]
            || {
                let (start, count) = (band * self.columns + first, LANES.min(self.columns - first));
                let top = self.top + band * SIDE;
                self.counts[start..start + count].fill(0);
                let (x, y) = middle_rays(simd, view, [first * SIDE, top]);
                let (slack, leans) = (tile_slack(view), f32::from(view.is_perspective()));
                let secant = ((x * x + y * y) * leans + 1.0).sqrt() + slack * leans;
                for hole in &holes.all {
                    // From each ray to the hole's start, and from there to its end, each at its own depth.
                    let (from, to) = (view.spread(hole.from.z), view.spread(hole.to.z));
                    let (start_x, start_y) = (hole.from.x - x * from, hole.from.y - y * from);
                    let (run_x, run_y) = (hole.to.x - x * to - start_x, hole.to.y - y * to - start_y);
                    let along = unit(-(start_x * run_x + start_y * run_y) / (run_x * run_x + run_y * run_y).max(1e-20));
                    let (gap_x, gap_y) = (start_x + run_x * along, along * run_y + start_y);
                    let reach = secant * hole.radius + slack * from.abs().max(to.abs());
                    let mut near = (gap_x * gap_x + gap_y * gap_y).simd_le(reach * reach).to_bitmask() % (1 << count);
                    while near != 0 {
                        let tile = near.trailing_zeros() as usize;
                        near &= near - 1;
                        self.add(simd, start + tile, [(first + tile) * SIDE, top], hole, holes, view);
                    }
                }
            },
        );
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add<S: Simd>(&mut self, simd: S, index: usize, corner: [usize; 2], hole: &Hole, holes: &ViewHoles, view: &View) {
        let (count, zero) = (usize::from(self.counts[index]), splat(simd, 0.0));
        let (known, free) = self.stretches[index].split_at_mut(count);
        // Holes that follow each other, as a slow bullet's do, need not quite touch.
        let (mut is_longer, slack) = (false, 0.05 * hole.radius);
        for vector in 0..VECTORS {
            let [enters, leaves] = stretch(hole, view, rays_at(simd, view, corner, vector));
            let (mut enters, mut leaves) = (enters.max(holes.bounds[0].z), leaves.min(holes.bounds[1].z));
            let is_met = enters.simd_lt(leaves);
            (enters, leaves) = (is_met.select(enters, zero), is_met.select(leaves, zero));
            // It swallows those that it overlaps, and then the longer of each two stays.
            for [starts, ends] in known.iter_mut() {
                let (start, end) = (starts.get(simd, vector), ends.get(simd, vector));
                let overlaps =
                    start.simd_lt(leaves + slack) & enters.simd_lt(end + slack) & start.simd_lt(end) & is_met;
                (enters, leaves) =
                    (overlaps.select(enters.min(start), enters), overlaps.select(leaves.max(end), leaves));
                ends.set(vector, overlaps.select(start, end));
            }
            for [starts, ends] in known.iter_mut() {
                let (start, end) = (starts.get(simd, vector), ends.get(simd, vector));
                let stays = (leaves - enters).simd_gt(end - start);
                starts.set(vector, stays.select(enters, start));
                ends.set(vector, stays.select(leaves, end));
                (enters, leaves) = (stays.select(start, enters), stays.select(end, leaves));
            }
            if let Some([starts, ends]) = free.first_mut() {
                starts.set(vector, enters);
                ends.set(vector, leaves);
                is_longer |= enters.simd_lt(leaves).any_true();
            }
        }
        self.counts[index] += u8::from(is_longer);
    }
}

/// [`Hole::stretch`], in lanes and in depths. A ray that misses leaves no later than it enters.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn stretch<S: Simd>(hole: &Hole, view: &View, [x, y]: [Floats<S>; 2]) -> [Floats<S>; 2] {
    let (simd, leans, length) = (x.simd, f32::from(view.is_perspective()), hole.from.distance(hole.to));
    let axis = (hole.to - hole.from) / length;
    let axis = [splat(simd, axis.x), splat(simd, axis.y), splat(simd, axis.z)];
    let mut aside = [x * (1.0 - leans) - hole.from.x, y * (1.0 - leans) - hole.from.y, splat(simd, -hole.from.z)];
    let mut drift = [x * leans, y * leans, splat(simd, 1.0)];
    let (along, pace) = (dot(aside, axis), dot(drift, axis));
    for k in 0..3 {
        (aside[k], drift[k]) = (aside[k] - axis[k] * along, drift[k] - axis[k] * pace);
    }
    let per_speed = 1.0 / dot(drift, drift).max(1e-12);
    let nearest = -dot(aside, drift) * per_speed;
    let gap = [aside[0] + drift[0] * nearest, aside[1] + drift[1] * nearest, aside[2] + drift[2] * nearest];
    let half = ((hole.radius * hole.radius - dot(gap, gap)).max(0.0) * per_speed).sqrt();
    let per_pace = 1.0 / pace.abs().max(1e-12).copysign(pace);
    let (first, second) = (-along * per_pace, (length - along) * per_pace);
    [(nearest - half).max(first.min(second)), (nearest + half).min(first.max(second))]
}
