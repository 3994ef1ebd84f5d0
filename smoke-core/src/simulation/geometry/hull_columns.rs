//! Sixteen hulls side by side.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::hull::FEATHER;
use super::{Hull, Plane};
use crate::optics::{CutColumns, Cuts};
use crate::simulation::lanes::{Column, Floats, LANES, Vectors, dot, load, load_vectors, mask};

/// The share of the way to a plane that a ball may go from its hull's centre.
const LEEWAY: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct HullColumns {
    pub center: [Column; 3],
    pub reach: Column,
    pub normals: [[Column; 3]; Cuts::MOST],
    pub distances: [Column; Cuts::MOST],
    pub softness: [Column; Cuts::MOST],
    /// For each plane, a bit for each hull that has it.
    pub used: [u16; Cuts::MOST],
}

impl HullColumns {
    #[inline]
    pub fn set(&mut self, lane: usize, hull: &Hull) {
        let lane = lane % LANES;
        (0..3).for_each(|axis| self.center[axis][lane] = hull.center[axis]);
        self.reach[lane] = hull.reach;
        for slot in 0..Cuts::MOST {
            let own = hull.planes().get(slot);
            let plane = own.copied().unwrap_or(Plane { distance: 1.0, ..Plane::default() });
            (0..3).for_each(|axis| self.normals[slot][axis][lane] = plane.normal[axis]);
            (self.distances[slot][lane], self.softness[slot][lane]) = (plane.distance, plane.softness);
            self.used[slot] = self.used[slot] & !(1 << lane) | u16::from(own.is_some()) << lane;
        }
    }

    pub fn get(&self, lane: usize) -> Hull {
        let vector = |[x, y, z]: &[Column; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        let mut hull = Hull::open(vector(&self.center), self.reach[lane]);
        for slot in (0..Cuts::MOST).filter(|&slot| self.used[slot] >> lane & 1 == 1) {
            let (distance, softness) = (self.distances[slot][lane], self.softness[slot][lane]);
            hull.push(Plane { normal: vector(&self.normals[slot]), distance, softness });
        }
        hull
    }

    /// Makes `inner` the hulls of balls that go as far from the centres as keeps them well inside. They slide along the
    /// planes that are in their way.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn move_within<S: Simd>(&self, mut travel: Vectors<S>, radius: Floats<S>, inner: &mut Self) {
        let (simd, slots) = (radius.simd, self.used.iter().take_while(|&&used| used != 0).count());
        let reach = load(simd, &self.reach);
        let mut share = (reach * 0.5 / dot(travel, travel).sqrt()).min(1.0);
        for slot in 0..slots {
            let normal = load_vectors(simd, &self.normals[slot]);
            let beyond = (dot(normal, travel) - load(simd, &self.distances[slot]) * LEEWAY).max(0.0);
            for axis in 0..3 {
                travel[axis] -= normal[axis] * beyond;
            }
        }
        for slot in 0..slots {
            let most = load(simd, &self.distances[slot]) * LEEWAY;
            share = share.min(most / dot(load_vectors(simd, &self.normals[slot]), travel).max(most));
        }
        for (axis, travel) in travel.iter_mut().enumerate() {
            *travel *= share;
            inner.center[axis] = (load(simd, &self.center[axis]) + *travel).to_array();
        }
        let radius = radius.min(reach - dot(travel, travel).sqrt());
        (inner.reach, inner.used) = (radius.to_array(), [0; _]);
        for slot in 0..slots {
            let distance = load(simd, &self.distances[slot]) - dot(load_vectors(simd, &self.normals[slot]), travel);
            (inner.normals[slot], inner.softness[slot]) = (self.normals[slot], self.softness[slot]);
            inner.distances[slot] = distance.to_array();
            inner.used[slot] = self.used[slot] & distance.simd_lt(radius).to_bitmask() as u16;
        }
    }

    /// As [`Hull::cuts`].
    #[inline(always)]
    pub fn cuts<S: Simd>(&self, radius: Floats<S>, cuts: &mut CutColumns) {
        let (simd, zero) = (radius.simd, Floats::splat(radius.simd, 0.0));
        cuts.used = self.used;
        for slot in 0..Cuts::MOST {
            if self.used[slot] != 0 {
                let (is_used, nearness) = (mask(simd, self.used[slot]), 1.0 / load(simd, &self.distances[slot]));
                for (plane, normal) in cuts.planes[slot].iter_mut().zip(&self.normals[slot]) {
                    *plane = is_used.select(load(simd, normal) * nearness, zero).to_array();
                }
                cuts.feathers[slot] =
                    is_used.select(radius * FEATHER * load(simd, &self.softness[slot]), zero).to_array();
            }
        }
    }
}
