//! The light that balls gather, sixteen at a time. Directions are in the grid's axes until they are finished.

use fearless_simd::prelude::*;
use glam::{Mat3A, Vec3};
use smoke_core::__private::lanes::{Column, Floats, Vectors, dot, load_vectors, mask, splat_vector};

use super::{BallLight, MAX_SPOTS};

/// The share of the ambient light that reaches the deepest smoke.
const LEAST_AMBIENT: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct Receivers {
    /// A bit for each that is sound. The others stand at the origin, and take no lamp's light.
    pub lanes: u16,
    pub center: [Column; 3],
    pub radius: Column,
    /// Its optical depth summed over its disc, or in 2D what of that shades along a line.
    pub shade: Column,
    /// The share of light that reaches each from both ends of the grid's axes, and the optical depth of a cell there.
    pub ahead: [Column; 3],
    pub behind: [Column; 3],
    pub depth_per_cell: Column,
    direct: [Column; 3],
    /// Weighted by brightness.
    direction: [Column; 3],
    pub spots: [Column; MAX_SPOTS],
    /// The share of the brightest sun that is in the direct light.
    pub sun: Column,
    /// These two are known once it is finished. The first is the share of the ambient light.
    ambient: Column,
    normal: [Column; 3],
}

impl Receivers {
    /// Takes away all its balls and their light.
    #[inline]
    pub fn clear(&mut self) {
        (self.lanes, self.center, self.radius, self.shade, self.direct, self.direction, self.spots, self.sun) =
            Default::default();
    }

    #[inline]
    pub fn set(&mut self, lane: usize, center: Vec3, radius: f32, shade: f32) {
        (0..3).for_each(|axis| self.center[axis][lane] = center[axis]);
        (self.radius[lane], self.shade[lane], self.lanes) = (radius, shade, self.lanes | 1 << lane);
    }

    #[inline]
    pub fn center(&self, lane: usize) -> Vec3 {
        Vec3::new(self.center[0][lane], self.center[1][lane], self.center[2][lane])
    }

    /// The way from each to a point, its square, and a bit for each that is within `reach`.
    #[inline(always)]
    pub fn way_to<S: Simd>(&self, simd: S, point: Vec3, reach: f32) -> (Vectors<S>, Floats<S>, u16) {
        let [x, y, z] = load_vectors(simd, &self.center);
        let offset = [point.x - x, point.y - y, point.z - z];
        let squared = dot(offset, offset);
        (offset, squared, self.lanes & squared.simd_lt(reach * reach).to_bitmask() as u16)
    }

    /// The share of light that smoke lets through from a direction of length 1.
    #[inline(always)]
    pub fn exposure<S: Simd>(&self, towards: Vectors<S>) -> Floats<S> {
        let simd = towards[0].simd;
        let (ahead, behind, mut sum) =
            (load_vectors(simd, &self.ahead), load_vectors(simd, &self.behind), Floats::splat(simd, 0.0));
        for axis in 0..3 {
            sum += towards[axis] * towards[axis] * towards[axis].simd_gt(0.0).select(ahead[axis], behind[axis]);
        }
        sum
    }

    /// The share of light that smoke lets through from a lamp at an `offset` in the grid's axes, and the way to it.
    /// `distant_smoke` is the optical depth that is added for each unit of the `squared` distance.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn exposure_to_lamp<S: Simd>(
        &self,
        offset: Vectors<S>,
        squared: Floats<S>,
        per_cell: f32,
        distant_smoke: f32,
    ) -> (Floats<S>, Vectors<S>) {
        // A lamp inside the ball lights it from all round.
        let radius = Floats::load_array_ref(squared.simd, &self.radius);
        let softened = (squared + radius * radius * 0.25).sqrt();
        let scale = 1.0 / softened;
        let towards = [offset[0] * scale, offset[1] * scale, offset[2] * scale];
        // The grid's shade runs on past the lamp, so the smoke between the two sets a bound on it.
        let depth = Floats::load_array_ref(squared.simd, &self.depth_per_cell);
        let between = depth * per_cell * softened + squared * distant_smoke;
        let open = self.exposure(towards) + (1.0 - squared * scale * scale) * 0.5;
        (open.min(1.0).max(1.0 / (1.0 + between * (0.6 + between * 0.1))), towards)
    }

    /// Adds a share of a light's colour to the `lanes`. It pulls their direction by as much of `pull`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, lanes: u16, share: Floats<S>, color: Vec3, pull: Vectors<S>) {
        let (simd, is_lit) = (share.simd, mask(share.simd, lanes));
        let (direct, direction) = (load_vectors(simd, &self.direct), load_vectors(simd, &self.direction));
        for axis in 0..3 {
            self.direct[axis] = is_lit.select(direct[axis] + share * color[axis], direct[axis]).to_array();
            self.direction[axis] = is_lit.select(direction[axis] + share * pull[axis], direction[axis]).to_array();
        }
    }

    /// `sky` is how much each of the grid's axes counts for the ambient light, and where its sky is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn finish<S: Simd>(&mut self, simd: S, sky: (Vec3, Vec3), to_world: &Mat3A) {
        let (ahead, behind) = (load_vectors(simd, &self.ahead), load_vectors(simd, &self.behind));
        let (mut open, mut outwards) = (self.exposure(splat_vector(simd, sky.1)), ahead);
        for axis in 0..3 {
            open += (ahead[axis] + behind[axis]) * (0.5 * sky.0[axis]);
            outwards[axis] -= behind[axis];
        }
        self.ambient = (open.sqrt() * (1.0 - LEAST_AMBIENT) + LEAST_AMBIENT).to_array();
        let [red, green, blue] = load_vectors(simd, &self.direct);
        let (per_brightness, per_length) =
            (1.0 / (red + green + blue + 1e-6), 1.0 / dot(outwards, outwards).max(1.0).sqrt());
        let (direction, normal) = (turned(to_world, load_vectors(simd, &self.direction)), turned(to_world, outwards));
        for axis in 0..3 {
            self.direction[axis] = (direction[axis] * per_brightness).to_array();
            self.normal[axis] = (normal[axis] * per_length).to_array();
        }
    }

    /// The light on one of them, once it is finished.
    #[inline]
    pub fn light(&self, lane: usize, ambient: Vec3) -> BallLight {
        let vector = |[x, y, z]: &[Column; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        let [first, second, third, fourth] = &self.spots;
        BallLight {
            ambient: ambient * self.ambient[lane],
            direct: vector(&self.direct),
            direction: vector(&self.direction),
            normal: vector(&self.normal),
            sun: self.sun[lane],
            spots: [first[lane], second[lane], third[lane], fourth[lane]],
        }
    }
}

#[inline(always)]
pub fn turned<S: Simd>(turn: &Mat3A, [x, y, z]: Vectors<S>) -> Vectors<S> {
    let mut turned = [x; 3];
    for (axis, turned) in turned.iter_mut().enumerate() {
        *turned = x * turn.x_axis[axis] + y * turn.y_axis[axis] + z * turn.z_axis[axis];
    }
    turned
}
