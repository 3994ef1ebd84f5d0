//! Finds the parts of stamps that the scene hides, from the farthest depth in each square of the picture.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};
use smoke_core::__private::simd::dispatch;

use crate::constants::FAR;
use crate::cpu::depth::SceneDepth;
use crate::cpu::lanes::{Floats, LANES, splat};
use crate::cpu::layer::LayerPainter;
use crate::frame::{StampCuts, Volume};
use crate::rect::Rect;
use crate::{Stamp, View};

/// The pixels on each side of a square.
const SIDE: usize = 2 * LANES;

#[derive(Debug, Default)]
pub(super) struct Occlusion {
    /// Row by row, each with a vector to spare.
    farthest: Vec<f32>,
}

impl Occlusion {
    /// Shrinks each stamp's box to the squares in which the scene is behind its front.
    pub fn shrink(&mut self, painter: &mut LayerPainter, scene: SceneDepth, volume: &Volume, bounds: &mut [Rect]) {
        let (level, [columns, rows]) = (painter.level, scene.size.map(|side| side.div_ceil(SIDE)));
        let stride = columns + LANES;
        self.farthest.resize(stride * rows, FAR);
        let bands = self.farthest.chunks_mut(stride).zip(scene.values.chunks(SIDE * scene.size[0]));
        painter.workers.share(bands, |_, (farthest, band)| {
            dispatch!(level, simd => for (column, farthest) in farthest[..columns].iter_mut().enumerate() {
                *farthest = farthest_in(simd, band, scene.size[0], column * SIDE);
            });
        });
        dispatch!(level, simd => for ((stamp, tag), bounds) in volume.stamps.iter().zip(volume.details.tags).zip(bounds) {
            let cuts = volume.details.cuts_of(tag).unwrap_or(&StampCuts::NONE);
            *bounds = self.shown(simd, *bounds, &Front::of(stamp, cuts, volume.view), stride).within(*bounds);
        });
    }

    /// The box around the squares, among those that `bounds` reaches, that have anything behind a front.
    #[inline(always)]
    fn shown<S: Simd>(&self, simd: S, bounds: Rect, front: &Front, stride: usize) -> Rect {
        let [[left, top], [right, bottom]] = Rect(bounds.0 / SIDE as f32)
            .padded(0.0, 1.0)
            .corners()
            .map(|corner| [corner.x as usize, corner.y as usize]);
        let (mut low, mut high) = ([usize::MAX; 2], [0; 2]);
        for first in (left..right).step_by(LANES) {
            let (within, mut columns) = (u64::MAX >> (64 - LANES.min(right - first)), 0);
            let places = Floats::load_array(simd, std::array::from_fn(|lane| lane as f32)) + first as f32;
            let nearing = places * front.nearing.x + front.nearing.z;
            for row in top..bottom {
                let farthest = Floats::from_slice(simd, &self.farthest[row * stride + first..][..LANES]);
                let is_past_cut = (farthest * (nearing + row as f32 * front.nearing.y)).simd_gt(front.cut);
                let open = (farthest.simd_gt(front.depth) & is_past_cut).to_bitmask() & within;
                if open != 0 {
                    (low[1], high[1], columns) = (low[1].min(row), high[1].max(row + 1), columns | open);
                }
            }
            if columns != 0 {
                (low[0], high[0]) =
                    (low[0].min(first + columns.trailing_zeros() as usize), first + columns.ilog2() as usize + 1);
            }
        }
        match high[0] {
            0 => Rect::EMPTY,
            _ => Rect::new([low, high].map(|[x, y]| Vec2::new(x as f32, y as f32) * SIDE as f32)),
        }
    }
}

/// Where a stamp's smoke begins. One that stands behind a wall reaches through it, but is cut off there.
struct Front {
    depth: f32,
    /// How far the eye is outside of a cut, or else less than any product.
    cut: f32,
    /// By a square's column and row, and for all: the most that one of its rays nears that cut for each unit of depth.
    nearing: Vec3,
}

impl Front {
    #[inline(always)]
    fn of(stamp: &Stamp, cuts: &StampCuts, view: &View) -> Self {
        let mut front = Self { depth: stamp.center.z - stamp.radius, cut: -1.0, nearing: Vec3::ZERO };
        for plane in cuts.planes[..cuts.count].iter().filter(|_| view.is_perspective()) {
            let (inwards, length) = (-plane.truncate(), plane.truncate().length());
            let outside = (inwards.dot(stamp.center) - stamp.radius) / length;
            if outside > front.cut.max(0.0) {
                let (inwards, side) = (inwards / length, SIDE as f32);
                let step = inwards.truncate() / view.focal * side;
                let first = inwards.z - step.dot(view.principal) / side + step.max(Vec2::ZERO).element_sum();
                (front.cut, front.nearing) = (outside, step.extend(first));
            }
        }
        front
    }
}

/// In one square of a band of rows. A NaN stands for nothing at all.
#[inline(always)]
fn farthest_in<S: Simd>(simd: S, band: &[f32], width: usize, left: usize) -> f32 {
    let (far, mut farthest, mut of_rest) = (splat(simd, FAR), splat(simd, -FAR), -FAR);
    for line in band.chunks(width) {
        let (vectors, rest) = line[left..width.min(left + SIDE)].as_chunks();
        for depths in vectors {
            let depths = Floats::load_array_ref(simd, depths);
            farthest = farthest.max(depths.simd_lt(FAR).select(depths, far));
        }
        of_rest = rest.iter().fold(of_rest, |all, &depth| all.max(if depth < FAR { depth } else { FAR }));
    }
    farthest.reduce_max().max(of_rest)
}
