//! Sixteen particles at a time. All of it is inlined, and so compiled for its caller's SIMD level.
//!
//! The large kernels, here and in `smoke-raster`, are not forced inline on WebAssembly. It has one SIMD level, chosen at compile time,
//! and without SIMD the merged functions take its compiler many minutes.

use fearless_simd::{f32x8, f32x16, mask32x8, mask32x16, prelude::*};
use glam::Vec3;

/// How many go side by side.
pub const LANES: usize = 16;

/// A value for each of them.
pub type Floats<S> = f32x16<S>;

/// The same in memory.
pub type Column = [f32; LANES];

/// A vector for each of them.
pub type Vectors<S> = [Floats<S>; 3];

/// A column, in registers.
#[inline(always)]
pub fn load<S: Simd>(simd: S, column: &Column) -> Floats<S> {
    Floats::load_array_ref(simd, column)
}

/// A column for each axis, in registers.
#[inline(always)]
pub fn load_vectors<S: Simd>(simd: S, [x, y, z]: &[Column; 3]) -> Vectors<S> {
    [load(simd, x), load(simd, y), load(simd, z)]
}

/// One vector in every lane.
#[inline(always)]
pub fn splat_vector<S: Simd>(simd: S, vector: Vec3) -> Vectors<S> {
    [Floats::splat(simd, vector.x), Floats::splat(simd, vector.y), Floats::splat(simd, vector.z)]
}

/// The dot product in each lane.
#[inline(always)]
pub fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Floats<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// From a bit for each lane.
#[inline(always)]
pub fn mask<S: Simd>(simd: S, lanes: u16) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, lanes.into())
}

/// The sixteen values from `first` on. If there are fewer, they are copied to the start of `spare`.
#[inline(always)]
pub(crate) fn padded<'a, T: Copy>(values: &'a [T], first: usize, spare: &'a mut [T; LANES]) -> &'a [T; LANES] {
    let rest = &values[first..];
    rest.first_chunk().unwrap_or_else(|| {
        spare[..rest.len()].copy_from_slice(rest);
        spare
    })
}

/// Eight vectors fill three of these. Every third lane of each holds one axis, and no two of them hold it in one lane.
type Eight<S> = f32x8<S>;

/// The x, y and z of sixteen vectors.
#[inline(always)]
pub(crate) fn by_axis<S: Simd>(simd: S, vectors: &[Vec3; LANES]) -> [Floats<S>; 3] {
    let [a, b, c, d, e, f]: &[[f32; 8]; 6] = bytemuck::cast_ref(vectors);
    let early = [Eight::load_array_ref(simd, a), Eight::load_array_ref(simd, b), Eight::load_array_ref(simd, c)];
    let late = [Eight::load_array_ref(simd, d), Eight::load_array_ref(simd, e), Eight::load_array_ref(simd, f)];
    [
        axis(early, 0).combine(axis(late, 0)),
        axis(early, 1).combine(axis(late, 1)),
        axis(early, 2).combine(axis(late, 2)),
    ]
}

#[inline(always)]
fn axis<S: Simd>(flat: [Eight<S>; 3], axis: usize) -> Eight<S> {
    let mixed = blend(flat, axis);
    Eight::from_fn(
        mixed.simd,
        #[inline(always)]
        |vector| mixed[(3 * vector + axis) % 8],
    )
}

/// The reverse of [`by_axis`].
#[inline(always)]
pub(crate) fn store_vectors<S: Simd>([x, y, z]: [Floats<S>; 3], vectors: &mut [Vec3; LANES]) {
    let ((x, y, z), [early, late]): (_, &mut [[[f32; 8]; 3]; 2]) =
        ((x.split(), y.split(), z.split()), bytemuck::cast_mut(vectors));
    for (flat, [x, y, z]) in [(early, [x.0, y.0, z.0]), (late, [x.1, y.1, z.1])] {
        let mixed = [spread(x, 0), spread(y, 1), spread(z, 2)];
        *flat = [blend(mixed, 0).to_array(), blend(mixed, 1).to_array(), blend(mixed, 2).to_array()];
    }
}

/// Puts each value in the lane that it has among the vectors. Three is its own inverse, modulo eight.
#[inline(always)]
fn spread<S: Simd>(values: Eight<S>, axis: usize) -> Eight<S> {
    Eight::from_fn(
        values.simd,
        #[inline(always)]
        |lane| values[3 * (lane + 8 - axis) % 8],
    )
}

/// Takes each lane from the one of the three whose number, plus `shift`, is the lane's modulo three.
#[inline(always)]
fn blend<S: Simd>([a, b, c]: [Eight<S>; 3], shift: usize) -> Eight<S> {
    const THIRDS: [u64; 3] = [0b0100_1001, 0b1001_0010, 0b0010_0100];
    let (first, second) = (THIRDS[shift % 3], THIRDS[(shift + 1) % 3]);
    mask32x8::from_bitmask(a.simd, first).select(a, mask32x8::from_bitmask(a.simd, second).select(b, c))
}

/// The columns of sixteen rows of four, which lie one after another in these vectors.
#[inline(always)]
pub fn columns<S: Simd>([a, b, c, d]: [Floats<S>; 4]) -> [Floats<S>; 4] {
    let ((early_evens, early_odds), (late_evens, late_odds)) = (a.deinterleave(b), c.deinterleave(d));
    let ((first, third), (second, fourth)) = (early_evens.deinterleave(late_evens), early_odds.deinterleave(late_odds));
    [first, second, third, fourth]
}

/// The sixteen rows of four columns.
#[inline(always)]
pub fn rows<S: Simd>([first, second, third, fourth]: [Floats<S>; 4]) -> [[f32; 4]; LANES] {
    let ((early_evens, late_evens), (early_odds, late_odds)) = (first.interleave(third), second.interleave(fourth));
    let ((a, b), (c, d)) = (early_evens.interleave(early_odds), late_evens.interleave(late_odds));
    bytemuck::cast([a.to_array(), b.to_array(), c.to_array(), d.to_array()])
}

/// The bits of floats that are not negative are in their order, and are compared in SIMD lanes.
#[inline]
pub(crate) fn largest_magnitude(values: &[f32]) -> f32 {
    f32::from_bits(values.iter().fold(0, |most, value| (value.abs().to_bits() as i32).max(most)) as u32)
}

/// A bit for each of this many lanes, or for all.
#[inline(always)]
pub fn first(count: usize) -> u16 {
    ((1_u32 << count.min(LANES)) - 1) as u16
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub fn each(mut lanes: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::simd::{SimdLevel, dispatch};

    #[test]
    fn vectors_go_into_lanes_and_back() {
        let vectors: [Vec3; LANES] = std::array::from_fn(|lane| Vec3::new(0.0, 100.0, 200.0) + lane as f32);
        let mut copy = [Vec3::ZERO; LANES];
        dispatch!(SimdLevel::new(), simd => {
            let axes = by_axis(simd, &vectors);
            assert!((0..LANES).all(|lane| Vec3::from(axes.map(|axis| axis[lane])) == vectors[lane]));
            store_vectors(axes, &mut copy);
        });
        assert_eq!(copy, vectors);
    }
}
