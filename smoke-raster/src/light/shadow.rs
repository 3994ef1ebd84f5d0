//! The smoke as the sun sees it, for the shadow that it casts on the scene.
//!
//! A ball is added to the level of a pyramid whose texels suit its size, so it costs the same however large it is.
//! Texels are a power of two wide and fixed in the world, so the shadow holds still as the smoke's bounds change.

use fearless_simd::prelude::*;
use glam::{Affine3A, IVec2, Mat3A, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};
use smoke_core::__private::lanes::{self, Column, Floats, Vectors, load};
use smoke_core::optics::Source;

use super::receivers::turned;
use super::sun_stops::{Stops, SunStops, SunView, TILE};

const SIDE: usize = 256;
const LEVELS: usize = 5;
/// The finest texel, in metres.
const TEXEL: f32 = 0.5;
/// The texel that blurs a point as wide as a ball's shadow is, in radii.
const TEXEL_PER_RADIUS: f32 = 0.6;
/// Smoke scatters much of the light onwards, so its shadow has this share of its optical depth.
const DEPTH_SHARE: f32 = 0.5;
/// In metres: a wall that is further than this beyond the smoke is taken to stop nothing.
const FARTHEST_STOP: f32 = 100.0;
/// In texels: a surface is lit this far beyond the wall that stands for it.
const STOP_SLACK: f32 = 0.25;

/// A picture of the smoke along the sun's rays.
#[derive(Clone, Copy, Debug)]
pub struct ShadowMap<'a> {
    pub size: [u32; 2],
    /// The share of the sun that the whole column hides, and the depths at which its smoke starts and ends and a wall stops it.
    pub texels: &'a [[u8; 4]],
    /// From the world to a place in the picture and a depth, each from 0 to 1.
    pub to_map: Affine3A,
    /// What multiplies an sRGB pixel in full shadow.
    pub shade: Vec3,
    /// What multiplies the depths of walls.
    pub farthest_stop: f32,
}

/// Where the map lies, in the sun's axes.
#[derive(Clone, Copy, Debug)]
struct Layout {
    /// The first texel's centre, at the depth 0.
    origin: Vec3,
    texel: f32,
    depth: f32,
    /// The texels in use.
    size: [usize; 2],
    to_map: Affine3A,
    shade: Vec3,
    farthest_stop: f32,
}

/// A ball, in the sun's axes: z is along its rays.
#[derive(Clone, Copy, Debug)]
struct Caster {
    center: Vec3,
    radius: f32,
    /// Its optical depth, summed over its disc.
    mass: f32,
}

#[derive(Debug, Default)]
pub struct ShadowMapper {
    /// From the world to the sun's axes, for what casts the shadow.
    turn: Mat3A,
    focus: Vec2,
    reach: f32,
    casters: Vec<Caster>,
    /// Optical depth, and that times the mean of z and of its square.
    levels: [Vec<Vec4>; LEVELS],
    texels: Vec<[u8; 4]>,
    drawn: Option<Layout>,
    stops: SunStops,
    /// The tiles that any shadow touches, each by its first texel in the map.
    tiles: Vec<(IVec2, Stops)>,
}

impl ShadowMapper {
    pub fn clear(&mut self) {
        self.casters.clear();
        self.drawn = None;
    }

    /// Smoke counts within `reach` of the sun's ray through `focus`.
    pub fn aim(&mut self, turn: Mat3A, focus: Vec3, reach: f32) {
        (self.turn, self.focus, self.reach) = (turn, (turn * focus).xy(), reach);
    }

    /// Adds those of sixteen balls that have any `mass`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add<S: Simd>(&mut self, center: Vectors<S>, radius: &Column, mass: Floats<S>) {
        let [x, y, z] = turned(&self.turn, center);
        let out = (x - self.focus.x).abs().max((y - self.focus.y).abs()) * (1.0 / self.reach);
        let within = (4.0 - out * 4.0).max(0.0).min(1.0);
        let mass = mass * within * within * (3.0 - within * 2.0);
        let (balls, masses) = (lanes::rows([x, y, z, load(mass.simd, radius).min(self.reach)]), mass.to_array());
        for lane in lanes::each(mass.simd_gt(0.0).to_bitmask() as u16) {
            let [x, y, z, radius] = balls[lane];
            self.casters.push(Caster { center: Vec3::new(x, y, z), radius, mass: masses[lane] });
        }
    }

    /// Draws what was added. With a `drop`, the shadow is that far from the smoke, and lies on everything.
    pub fn draw(&mut self, metre: f32, shade: Vec3, drop: Option<Vec2>) {
        let (mut low, mut high, mut widest) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY, 0.0_f32);
        for caster in &self.casters {
            (low, high) = (low.min(caster.center.into()), high.max(caster.center.into()));
            widest = widest.max(caster.radius);
        }
        let extent = (high - low).xy().max_element();
        if self.casters.is_empty() || !(extent + widest + (high - low).z).is_finite() {
            return;
        }
        // The coarsest level has a margin of one of its texels, and may need another to snap to.
        let coarsest = 1 << (LEVELS - 1);
        let needed = (extent / (SIDE - 5 * coarsest) as f32).max(TEXEL_PER_RADIUS * widest / coarsest as f32);
        let texel = TEXEL * metre * (needed / (TEXEL * metre)).log2().ceil().max(0.0).exp2();
        let top = ((TEXEL_PER_RADIUS * widest / texel).log2().ceil() as usize).min(LEVELS - 1);
        let step = texel * (1 << top) as f32;
        let corner = ((low.xy() / step).floor() - 1.0) * step;
        let steps = (((high.xy() - corner) / step).floor() + 2.0)
            .to_array()
            .map(|it| (it as usize).clamp(1, (SIDE >> top) - 1));
        let size = |level: usize| steps.map(|steps| (steps << (top - level)) + 1);
        let start = ((low.z - 2.0 * widest) / (2.0 * texel)).floor() * 2.0 * texel;
        let (origin, depth) = (corner.extend(start), high.z + 2.0 * widest - start);

        for (level, texels) in self.levels[..=top].iter_mut().enumerate() {
            texels.clear();
            texels.resize(size(level)[0] * size(level)[1], Vec4::ZERO);
        }
        let (scale, sizes) =
            (Vec3::new(texel, texel, depth).recip(), std::array::from_fn::<_, LEVELS, _>(|it| size(it.min(top))));
        for caster in &self.casters {
            let (at, thickness) = ((caster.center - origin) * scale, caster.radius * scale.z);
            let value = Vec4::new(1.0, at.z, at.z * at.z + thickness * thickness / 8.0, 0.0)
                * (caster.mass * scale.x * scale.x);
            // A float's exponent is the level, and its mantissa the share of the next.
            let bits = (TEXEL_PER_RADIUS * caster.radius * scale.x).max(1.0).min((1 << top) as f32).to_bits();
            let (level, share) = ((bits >> 23) as usize - 127, (bits & 0x7f_ffff) as f32 / 0x80_0000 as f32);
            for (level, share) in [(level, 1.0 - share), (level + 1, share)] {
                if share > 0.0 {
                    let shrink = f32::from_bits((127 - level as u32) << 23);
                    splat(&mut self.levels[level], sizes[level], at.xy() * shrink, value * (share * shrink * shrink));
                }
            }
        }
        for level in (0..top).rev() {
            let [fine, coarse] = self.levels.get_disjoint_mut([level, level + 1]).expect("they are two levels");
            add_enlarged(fine, size(level)[0], coarse, size(level + 1)[0]);
        }
        self.encode(size(0)[0], drop.is_none());

        let per_unit = 1.0 / (texel * SIDE as f32);
        let onto_texels = Affine3A::from_translation(Vec2::splat(0.5 / SIDE as f32).extend(f32::from(drop.is_some())))
            * Affine3A::from_scale(Vec3::new(per_unit, per_unit, if drop.is_some() { 0.0 } else { scale.z }))
            * Affine3A::from_translation(-origin - drop.unwrap_or_default().extend(0.0));
        let to_map = onto_texels * Affine3A::from_mat3(self.turn.into());
        self.drawn = Some(Layout { origin, texel, depth, size: size(0), to_map, shade, farthest_stop: 1.0 });
    }

    /// Ends each column of what was drawn at the first wall that the sun meets.
    pub fn stop_at(&mut self, walls: &dyn Source, metre: f32) {
        let Some(Layout { origin, texel, depth, size, farthest_stop, .. }) = &mut self.drawn else { return };
        let span = [origin.z, origin.z + *depth + FARTHEST_STOP * metre];
        let (sun, side) = (SunView { walls, turn: self.turn, texel: *texel, metre, span }, TILE as i32);
        let (first, size) = ((origin.xy() / *texel).round().as_ivec2(), IVec2::from(size.map(|side| side as i32)));
        let rows = |from: IVec2, to: IVec2| {
            let (from, to) = (from.max(IVec2::ZERO), to.min(size));
            (from.y..to.y).map(move |y| y as usize * SIDE + from.x as usize..y as usize * SIDE + to.x as usize)
        };

        self.stops.next_frame(walls);
        self.tiles.clear();
        self.tiles.reserve(((size.x / side + 2) * (size.y / side + 2)) as usize);
        let start = -first.rem_euclid(IVec2::splat(side));
        let columns = |y| (start.x..size.x).step_by(TILE).map(move |x| IVec2::new(x, y));
        for corner in (start.y..size.y).step_by(TILE).flat_map(columns) {
            // A texel is filtered with its neighbours.
            if rows(corner - 1, corner + side + 1).any(|row| self.texels[row].iter().any(|texel| texel[0] > 0)) {
                self.tiles.push((corner, self.stops.of_tile((first + corner) / side, sun)));
            }
        }

        let told = self.tiles.iter().flat_map(|(_, stops)| stops).filter(|&&stop| stop < span[1]);
        let range = told.fold(span[0], |most, &stop| most.max(stop)) - span[0] + *texel;
        // Its steps are fixed in the world too, so the edge of a wall's shadow holds still.
        let step = *texel * (range / 252.0 / *texel).log2().ceil().max(0.0).exp2();
        *farthest_stop = 255.0 * step / *depth;
        for (corner, stops) in &self.tiles {
            for at in rows(*corner, *corner + side).flatten() {
                let within = IVec2::new((at % SIDE) as i32, (at / SIDE) as i32) - *corner;
                let stop = stops[(within.y * side + within.x) as usize] + STOP_SLACK * *texel;
                self.texels[at][3] = ((stop - span[0]) / step).ceil() as u8;
            }
        }
    }

    fn encode(&mut self, width: usize, has_depth: bool) {
        self.texels.clear();
        self.texels.resize(SIDE * SIDE, [0, 0, 0, u8::MAX]);
        for (sums, texels) in self.levels[0].chunks(width).zip(self.texels.chunks_mut(SIDE)) {
            for (sum, texel) in sums.iter().zip(texels).filter(|(sum, _)| sum.x > 0.0) {
                let (depth, per_sum) = (DEPTH_SHARE * sum.x, 1.0 / sum.x);
                let (mean, square) = (sum.y * per_sum, sum.z * per_sum);
                let spread = 1.7 * (square - mean * mean).max(0.0).sqrt();
                let hidden = 1.0 - 1.0 / (1.0 + depth * (1.0 + depth * (0.5 + 0.25 * depth)));
                let [start, end] = if has_depth { [mean - spread, mean + spread] } else { [0.0; 2] };
                // From 2²³ on a float is a whole number, which is in its lowest bits.
                let levels = Vec4::new(hidden, start, end, 0.0).max(Vec4::ZERO).min(Vec4::ONE) * 255.0 + 8_388_608.0;
                *texel = [levels.x.to_bits() as u8, levels.y.to_bits() as u8, levels.z.to_bits() as u8, u8::MAX];
            }
        }
    }

    pub fn map(&self) -> Option<ShadowMap<'_>> {
        let Layout { to_map, shade, farthest_stop, .. } = self.drawn?;
        Some(ShadowMap { size: [SIDE as u32; 2], texels: &self.texels, to_map, shade, farthest_stop })
    }
}

#[inline]
fn splat(texels: &mut [Vec4], [width, height]: [usize; 2], at: Vec2, value: Vec4) {
    let (x, y) = ((at.x as u32 as usize).min(width - 2), (at.y as u32 as usize).min(height - 2));
    let within = (at - Vec2::new(x as u32 as f32, y as u32 as f32)).min(Vec2::ONE);
    for (row, value) in [(y, value * (1.0 - within.y)), (y + 1, value * within.y)] {
        let pair = &mut texels[row * width + x..][..2];
        pair[0] += value * (1.0 - within.x);
        pair[1] += value * within.x;
    }
}

/// Every other fine texel lies on a coarse one.
fn add_enlarged(fine: &mut [Vec4], width: usize, coarse: &[Vec4], coarse_width: usize) {
    for (y, row) in fine.chunks_mut(width).enumerate() {
        let [above, below] = [y / 2, y.div_ceil(2)].map(|y| &coarse[y * coarse_width..][..coarse_width]);
        let (mut left, (pairs, last)) = (above[0] + below[0], row.as_chunks_mut::<2>());
        for ([even, odd], (above, below)) in pairs.iter_mut().zip(above[1..].iter().zip(&below[1..])) {
            let right = *above + *below;
            (*even, *odd, left) = (*even + 0.5 * left, *odd + 0.25 * (left + right), right);
        }
        last.iter_mut().for_each(|texel| *texel += 0.5 * left);
    }
}
