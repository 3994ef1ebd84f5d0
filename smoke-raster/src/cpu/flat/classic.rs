//! The sprites and flashes of the classic look. `glsl/classic.glsl` does the same on a GPU.

use fearless_simd::prelude::*;
use glam::Vec3;
use smoke_core::optics::{Layer, Look, Optics};

use super::{ColorChannels, Kernel, Tinge};
use crate::cpu::colors::Colors;
use crate::cpu::lanes::{Channel, Floats, OPAQUE, VECTORS, splat, unit};
use crate::cpu::rays::BallHits;
use crate::frame::StampLight;
use crate::{FlashStyle, Rgb, Stamp};

/// A classic stamp's alpha. The layer is a constant, so this folds to a few multiplications.
#[inline(always)]
pub(super) fn alpha<S: Simd>(layer: Layer, strength: f32, hit: BallHits<S>) -> Floats<S> {
    let profile = Optics::new(Look::Classic).profile(layer);
    let mut alpha = hit.share * (strength * profile.peak);
    for _ in 0..profile.power {
        alpha *= hit.q;
    }
    alpha
}

pub(super) fn unit_color(color: Rgb) -> Vec3 {
    Vec3::from(color).max(Vec3::ZERO).min(Vec3::ONE)
}

/// Sprites, each laid under those before it, so that the ones that cannot be seen are never drawn.
#[derive(Clone, Copy)]
pub(super) struct Sprites;

impl Kernel for Sprites {
    const FROM_THE_TOP: bool = true;
    type Tile = [Channel; 4];
    type Brush = f32;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: Option<&StampLight>, _: f32) -> f32 {
        stamp.strength
    }

    #[inline(always)]
    fn add<S: Simd>(
        &self,
        &strength: &f32,
        hits: &[BallHits<S>; VECTORS],
        tinge: &impl Tinge<S>,
        tile: &mut [Channel; 4],
    ) {
        for (vector, &hit) in hits.iter().enumerate() {
            ColorChannels::add(tile, vector, tinge.at(hit.q.simd, vector), alpha(Layer::Sprite, strength, hit));
        }
    }

    #[inline(always)]
    fn is_saturated<S: Simd>(&self, simd: S, [.., hidden]: &[Channel; 4]) -> bool {
        hidden.is_at_least(simd, OPAQUE)
    }

    #[inline(always)]
    fn shade<S: Simd>(
        &self,
        simd: S,
        [red, green, blue, hidden]: &[Channel; 4],
        _: [usize; 2],
    ) -> [Colors<S>; VECTORS] {
        let mut colors = [Colors::clear(simd); VECTORS];
        for (vector, colors) in colors.iter_mut().enumerate() {
            let color = [unit(red.get(simd, vector)), unit(green.get(simd, vector)), unit(blue.get(simd, vector))];
            *colors = Colors::premultiplied(color, hidden.get(simd, vector));
        }
        colors
    }
}

/// Flashes. The channels hold how much there is of the rim's colour, the body's and the core's.
#[derive(Clone, Copy)]
pub(super) struct Flashes(pub FlashStyle);

impl Kernel for Flashes {
    type Tile = [Channel; 3];
    type Brush = f32;

    #[inline(always)]
    fn brush(&self, stamp: &Stamp, _: Option<&StampLight>, _: f32) -> f32 {
        stamp.strength
    }

    #[inline(always)]
    fn add<S: Simd>(
        &self,
        &strength: &f32,
        hits: &[BallHits<S>; VECTORS],
        _: &impl Tinge<S>,
        [rim, body, core]: &mut [Channel; 3],
    ) {
        for (vector, &hit) in hits.iter().enumerate() {
            let (alpha, square) = (alpha(Layer::Flash, strength, hit), hit.q * hit.q);
            rim.add(vector, alpha);
            body.add(vector, alpha * square);
            core.add(vector, alpha * square * square);
        }
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, [rim, body, core]: &[Channel; 3], _: [usize; 2]) -> [Colors<S>; VECTORS] {
        let mut colors = [Colors::clear(simd); VECTORS];
        for (vector, colors) in colors.iter_mut().enumerate() {
            let (rim, body, core) = (rim.get(simd, vector), body.get(simd, vector), core.get(simd, vector));
            let mut light = [rim; 3];
            for (channel, light) in light.iter_mut().enumerate() {
                *light = unit(rim * self.0.rim[channel] + body * self.0.body[channel] + core * self.0.core[channel]);
            }
            *colors = Colors::premultiplied(light, splat(simd, 0.0));
        }
        colors
    }
}
