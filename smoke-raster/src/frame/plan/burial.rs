//! A rough and low guess at how much smoke lies in front of each part of the picture, from the rays of a coarse grid.
//! Nothing is left out on the strength of it, so a wrong guess only blurs.

use fearless_simd::prelude::*;
use glam::{UVec4, Vec2, Vec4};
use smoke_core::__private::lanes::{Floats, LANES};
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::windows::see_through_part;
use crate::frame::{StampCuts, StampKind, Volume};
use crate::rect::Rect;
use crate::{Stamp, View};

/// The grid's rays, of which the outer ones run along the picture's edges.
const COLUMNS: usize = 2 * LANES;
const ROWS: usize = 20;
/// The optical depth from which each [`Cover`] but the first counts.
const DEPTHS: [f32; 3] = [1.0, 2.2, 5.0];
/// The share of its strength that a stamp is taken to have at its centre.
const CAUTION: f32 = 0.85;

/// The least smoke that lies in front of a part of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cover {
    None,
    Thin,
    Thick,
    Opaque,
}

impl Cover {
    /// The most that it lets through.
    pub fn shown(self) -> f32 {
        [1.0, 0.37, 0.11, 0.007][self as usize]
    }
}

#[derive(Debug, Default)]
pub(super) struct Burial {
    optical_depths: [[[f32; LANES]; 2]; ROWS],
    /// For each row and each of [`DEPTHS`], a bit for each ray that has reached it.
    reached: [UVec4; ROWS],
    /// The grid's cells for each pixel.
    scale: Vec2,
}

impl Burial {
    /// `radius` is that of a typical stamp.
    pub fn start(&mut self, volume: &Volume, radius: f32) {
        let cells = Vec2::new((COLUMNS - 1) as f32, (ROWS - 1) as f32);
        *self = Self { scale: cells / Rect::of(volume.view).corners()[1], ..Self::default() };
        if !volume.details.is_pierced() {
            return;
        }
        for tunnel in &volume.details.holes.tunnels {
            let Some(open) = see_through_part(tunnel, volume.view, radius, f32::INFINITY) else { continue };
            let [left, top, right, bottom] = self.rays_around(open);
            for row in self.optical_depths.iter_mut().take(bottom + 1).skip(top) {
                row.as_flattened_mut().iter_mut().take(right + 1).skip(left).for_each(|depth| *depth = f32::MIN);
            }
        }
    }

    #[inline(always)]
    pub fn cover(&self, bounds: Rect) -> Cover {
        let [left, top, right, bottom] = self.rays_around(bounds);
        let reached = self.reached[top.min(bottom)..=bottom].iter().fold(UVec4::MAX, |all, &row| all & row);
        let columns = UVec4::splat(u32::MAX << left & u32::MAX >> (COLUMNS - 1 - right));
        let depths = (reached & columns).cmpeq(columns).bitmask().trailing_ones();
        [Cover::None, Cover::Thin, Cover::Thick, Cover::Opaque][depths.min(3) as usize]
    }

    /// Adds a whole stamp, which lies behind those that were added before.
    #[inline(never)]
    pub fn add(&mut self, volume: &Volume, index: usize, bounds: Rect) {
        let ([left, top, right, bottom], tag) = (self.rays_around(bounds), &volume.details.tags[index]);
        // The classic bottom and top layers never hide all.
        let hides = tag.kind.is_billow() || tag.kind == StampKind::ClassicSprite;
        if hides && right > left + 1 && bottom > top + 1 {
            let (stamp, cuts) = (&volume.stamps[index], volume.details.cuts_of(tag).unwrap_or(&StampCuts::NONE));
            let erosion = if tag.kind.is_billow() { stamp.age.clamp(0.0, 1.0).powi(2) } else { 0.0 };
            let stamp = Stamp { strength: stamp.strength * CAUTION * (1.0 - erosion), ..*stamp };
            // Those around it miss it, unless the picture's edge cuts it off.
            let inner = |side: usize, edge: usize| usize::from(side != edge);
            let rays = [
                left + inner(left, 0),
                top + inner(top, 0),
                right - inner(right, COLUMNS - 1),
                bottom - inner(bottom, ROWS - 1),
            ];
            dispatch!(SimdLevel::new(), simd => self.add_to_rays(simd, volume.view, &stamp, cuts, rays));
        }
    }

    /// The first and last column and row of the rays that enclose a part of the picture.
    #[inline(always)]
    fn rays_around(&self, bounds: Rect) -> [usize; 4] {
        let last = Vec2::new((COLUMNS - 1) as f32, (ROWS - 1) as f32);
        // The far sides count back from the last ray, so that all four are rounded down.
        let places = bounds.0 * Vec4::from((self.scale, self.scale)) + Vec4::from((Vec2::ZERO, last));
        // From 2²³ on a float is a whole number, which is in its lowest bits.
        let whole = (places - 0.499).max(Vec4::ZERO).min(Vec4::from((last, last))) + 8_388_608.0;
        let [left, top, right, bottom] = whole.to_array().map(|place| place.to_bits() as usize % COLUMNS);
        [left, top, COLUMNS - 1 - right, ROWS - 1 - bottom]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_to_rays<S: Simd>(&mut self, simd: S, view: &View, stamp: &Stamp, cuts: &StampCuts, rays: [usize; 4]) {
        let ([left, top, right, bottom], leans) = (rays, f32::from(view.is_perspective()));
        let (step, first) = ((self.scale * view.focal).recip(), -view.principal / view.focal);
        let (stretch, center) = (view.spread(stamp.center.z) / stamp.radius, stamp.center / stamp.radius);
        let ahead = center.z - view.near() / stamp.radius;
        for half in left / LANES..=right / LANES {
            let places = Floats::load_array(simd, std::array::from_fn(|lane| lane as f32)) + (half * LANES) as f32;
            let ray_x = places * step.x + first.x;
            let (x, lean_x) = (ray_x * stretch - center.x, ray_x * leans);
            let columns = u32::MAX << left & u32::MAX >> (COLUMNS - 1 - right) & 0xffff << (half * LANES);
            for row in top..=bottom {
                if columns & !self.reached[row].z == 0 {
                    continue;
                }
                let ray_y = row as f32 * step.y + first.y;
                let (y, lean_y) = (ray_y * stretch - center.y, ray_y * leans);
                // From the centre to the ray's nearest point, in radii.
                let z = -(x * lean_x + y * lean_y) / (lean_x * lean_x + (1.0 + lean_y * lean_y));
                let (x, y) = (x + lean_x * z, z * lean_y + y);
                let (q, mut share) = ((1.0 - x * x - y * y - z * z).max(0.0), (z + (ahead + 0.5)).min(1.0));
                for plane in &cuts.planes[..cuts.count] {
                    share = share.min(2.0 - (x * plane.x + y * plane.y + z * plane.z) * 2.0);
                }
                let sums = &mut self.optical_depths[row][half];
                let sum = Floats::load_array_ref(simd, sums) + q * q * q * share.max(0.0) * stamp.strength;
                sum.store_array(sums);
                for (level, depth) in DEPTHS.into_iter().enumerate() {
                    self.reached[row][level] |= (sum.simd_ge(depth).to_bitmask() as u32) << (half * LANES);
                }
            }
        }
    }
}
