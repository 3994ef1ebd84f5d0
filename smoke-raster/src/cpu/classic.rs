//! The layers of the classic look. `glsl/classic.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec4};
use smoke_core::optics::{Layer, Look, Optics};

use super::colors::Colors;
use super::lanes::{Floats, Plane, splat};
use super::rays::Hit;
use super::strip::Kernel;
use crate::{Batch, FlashStyle, Rgb, Stamp};

/// Sprites this opaque leave less than half a level for those under them.
const OPAQUE: f32 = 1.0 - 0.5 / 255.0;

/// A classic stamp's alpha. The layer is a constant, so this folds to a few multiplications.
#[inline(always)]
fn alpha<S: Simd>(layer: Layer, strength: f32, hit: Hit<S>) -> Floats<S> {
    let profile = Optics::new(Look::Classic).profile(layer);
    let mut alpha = hit.share * (strength * profile.peak);
    for _ in 0..profile.power {
        alpha *= hit.q;
    }
    alpha
}

fn unit_color(color: Rgb) -> Vec3 {
    Vec3::from(color).max(Vec3::ZERO).min(Vec3::ONE)
}

/// The bottom or the top layer: one channel, tinted from corner to corner.
#[derive(Clone, Copy)]
pub(super) struct Coverage<const IS_BOTTOM: bool> {
    corner: Vec3,
    /// What a pixel to the right adds to the tint.
    across: Vec3,
    down: Vec3,
    opacity: f32,
}

impl<const IS_BOTTOM: bool> Coverage<IS_BOTTOM> {
    pub fn new(batch: &Batch) -> Self {
        let [corner, far_corner] = batch.tint().map(unit_color);
        let size = Vec2::from(batch.view.reduced(batch.style.resolution.divisor()).size().map(|side| side as f32));
        let step = size / size.length_squared();
        let [across, down] = [step.x, step.y].map(|step| (far_corner - corner) * step);
        Self { corner, across, down, opacity: batch.opacity().clamp(0.0, 1.0) }
    }
}

impl<const IS_BOTTOM: bool> Kernel<1> for Coverage<IS_BOTTOM> {
    type Brush = f32;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: f32) -> f32 {
        stamp.strength
    }

    #[inline(always)]
    fn add<S: Simd>(&self, &strength: &f32, hit: Hit<S>, [coverage]: &mut [Plane; 1], row: usize) {
        coverage.add(row, alpha(if IS_BOTTOM { Layer::Bottom } else { Layer::Top }, strength, hit));
    }

    #[inline(always)]
    fn is_saturated<S: Simd>(&self, simd: S, [coverage]: &[Plane; 1]) -> bool {
        coverage.is_at_least(simd, 1.0)
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, [coverage]: &[Plane; 1], row: usize, x: Floats<S>, y: f32) -> Colors<S> {
        let (tint, across) = (self.corner + self.down * y, self.across);
        let tint = [x * across.x + tint.x, x * across.y + tint.y, x * across.z + tint.z];
        Colors::straight(tint, coverage.get(x.simd, row).min(1.0) * self.opacity)
    }
}

/// Sprites, each laid under those before it, so that the ones that cannot be seen are never drawn.
#[derive(Clone, Copy)]
pub(super) struct Sprites;

impl Kernel<4> for Sprites {
    const FROM_THE_TOP: bool = true;
    type Brush = Vec4;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: f32) -> Vec4 {
        unit_color(stamp.color).extend(stamp.strength)
    }

    #[inline(always)]
    fn add<S: Simd>(&self, color: &Vec4, hit: Hit<S>, [red, green, blue, hidden]: &mut [Plane; 4], row: usize) {
        let shown = alpha(Layer::Sprite, color.w, hit) * (1.0 - hidden.get(hit.q.simd, row));
        red.add(row, shown * color.x);
        green.add(row, shown * color.y);
        blue.add(row, shown * color.z);
        hidden.add(row, shown);
    }

    #[inline(always)]
    fn is_saturated<S: Simd>(&self, simd: S, [.., hidden]: &[Plane; 4]) -> bool {
        hidden.is_at_least(simd, OPAQUE)
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, [red, green, blue, hidden]: &[Plane; 4], row: usize, x: Floats<S>, _: f32) -> Colors<S> {
        let (red, green, blue) = (red.get(x.simd, row), green.get(x.simd, row), blue.get(x.simd, row));
        Colors::premultiplied([red, green, blue], hidden.get(x.simd, row))
    }
}

/// Flashes. The channels hold how much there is of the rim's colour, the body's and the core's.
#[derive(Clone, Copy)]
pub(super) struct Flashes(pub FlashStyle);

impl Kernel<3> for Flashes {
    type Brush = f32;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: f32) -> f32 {
        stamp.strength
    }

    #[inline(always)]
    fn add<S: Simd>(&self, &strength: &f32, hit: Hit<S>, [rim, body, core]: &mut [Plane; 3], row: usize) {
        let (alpha, square) = (alpha(Layer::Flash, strength, hit), hit.q * hit.q);
        rim.add(row, alpha);
        body.add(row, alpha * square);
        core.add(row, alpha * square * square);
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, [rim, body, core]: &[Plane; 3], row: usize, x: Floats<S>, _: f32) -> Colors<S> {
        let (rim, body, core) = (rim.get(x.simd, row), body.get(x.simd, row), core.get(x.simd, row));
        let mut light = [rim; 3];
        for (channel, light) in light.iter_mut().enumerate() {
            let sum = rim * self.0.rim[channel] + body * self.0.body[channel] + core * self.0.core[channel];
            *light = sum.max(0.0).min(1.0);
        }
        Colors::premultiplied(light, splat(x.simd, 0.0))
    }
}
