//! Particles that are drawn as pictures.

use glam::Vec3;

use crate::EmitterRecipe;
use crate::optics::{Ball, MIN_STRENGTH, Sink, Sprite, SpriteMaterial};
use crate::simulation::geometry::Aabb;
use crate::simulation::lanes::largest_magnitude;
use crate::simulation::particles::random::join;
use crate::simulation::particles::{BATCH, Particles, Trim};
use crate::simulation::settings::choice;

choice! {
    /// Which cell of its image a particle shows.
    Flipbook {
        /// Always the first that is used.
        #[default]
        Fixed,
        /// One at random, for life.
        Random,
        /// Each in turn, once over its life.
        OverLife,
        /// Each in turn at the `frame_rate`, over and over.
        AtRate,
        /// Each in turn at the `frame_rate`, from a random cell, so that neighbours are out of step.
        RandomAtRate,
    }
}

choice! {
    /// How a particle's picture is turned.
    Orientation {
        /// It faces the camera, from a random angle, and turns by the `spin`.
        #[default]
        Spin,
        /// It faces the camera, with its top up.
        Upright,
        /// Its right side leads, and its speed stretches it, as for sparks and rain.
        Velocity,
        /// It lies on the ground, and turns by the `spin`.
        Flat,
        /// One strip goes through the particles, with the picture's right side at the youngest. A teleport or a pause breaks it.
        Ribbon,
    }
}

/// The image of a ribbon or a ring that names none.
pub(crate) const BAND: &str = "band";

/// The cells of a built-in image. `smoke-raster` paints them.
pub(super) fn grid_of(image: &str) -> [u32; 2] {
    match image {
        "debris" | "petal" => [2; 2],
        "flame" => [4; 2],
        "blaze" => [5; 2],
        _ => [1; 2],
    }
}

/// In metres: walls are looked for this far round a picture, since a painter widens one that is thinner than its pixels.
const WIDENING: f32 = 0.1;

/// The bits of a birth number that tell apart the copies of a part which share one pool.
pub(crate) const STRAND_SHIFT: u32 = 24;
/// An emitter with a pool of its own uses only a strand's bits from this one up, for the pieces of its ribbon.
pub(super) const PIECE_SHIFT: u32 = 20;

impl EmitterRecipe {
    pub(crate) fn has_sprites(&self) -> bool {
        !self.image.is_empty() || self.orientation == Orientation::Ribbon
    }

    pub(super) fn visit_sprites(&self, particles: &Particles, has_strands: bool, trim: &Trim, sink: &mut dyn Sink) {
        let (pool, &Self { orientation, layer, nearest, additive, lit, .. }) = (&particles.pool, self);
        // A picture's corners and its tail reach out of its ball.
        let widen = |balls: Aabb| {
            let fastest = largest_magnitude(bytemuck::cast_slice(&pool.velocities));
            balls.grown(0.5 * balls.half().min_element() + fastest * self.stretch)
        };
        if particles.offer(self, trim, widen, sink).is_none() {
            return;
        }
        let material = SpriteMaterial { grid: [self.columns, self.rows], orientation, layer, nearest, additive, lit };
        sink.next_sprites(if self.image.is_empty() { BAND } else { &self.image }, material);
        // A blast blows away only what sight takes for smoke.
        let trim = Trim { carves: trim.carves.filter(|_| self.blocks_sight), ..*trim };
        let (is_ribbon, mut sprites) = (orientation == Orientation::Ribbon, [Sprite::default(); BATCH]);
        particles.each_batch(self, &trim, |first, balls| {
            let mut count = 0;
            for (slot, ball) in (first..).zip(&*balls).filter(|(_, ball)| is_ribbon || ball.strength >= MIN_STRENGTH) {
                let mut sprite = self.sprite(ball, pool.velocities[slot], pool.ages[slot], pool.extras[slot].turn);
                if is_ribbon {
                    sprite.strand = (ball.order >> STRAND_SHIFT) as u32 >> if has_strands { 0 } else { PIECE_SHIFT };
                    // Births by rate and by distance are numbered apart, so only their ages put them in line.
                    sprite.order = u64::from(!pool.ages[slot].to_bits()) << 32 | ball.order & u64::from(u32::MAX);
                }
                let reach = std::f32::consts::SQRT_2 * ball.radius + sprite.axis.length() + WIDENING * trim.walls.metre;
                if let Some(cuts) = trim.cuts(ball.center, reach) {
                    (sprites[count], count) = (Sprite { cuts, ..sprite }, count + 1);
                }
            }
            sink.take_sprites(&sprites[..count]);
        });
    }

    #[inline]
    fn sprite(&self, ball: &Ball, velocity: Vec3, seconds: f32, noise: u16) -> Sprite {
        let &Ball { center, radius, color: [r, g, b], strength, turn, age, order, .. } = ball;
        let (turn, axis) = match self.orientation {
            Orientation::Spin | Orientation::Flat => (turn, Vec3::ZERO),
            // Its tail is no older than it is, and a trace of the velocity still turns one that is not stretched.
            Orientation::Velocity => (0.0, velocity * self.stretch.min(seconds).max(1e-6)),
            Orientation::Upright | Orientation::Ribbon => (0.0, Vec3::ZERO),
        };
        let cells = self.columns * self.rows;
        let first = self.cell % cells;
        let frames = if self.frames == 0 { cells - first } else { self.frames.min(cells - first) };
        let (random, running) = (join(order, noise.into()) as u32, (seconds * self.frame_rate) as u32);
        let frame = match self.flipbook {
            Flipbook::Fixed => 0,
            Flipbook::Random => random,
            Flipbook::OverLife => ((age * frames as f32) as u32).min(frames - 1),
            Flipbook::AtRate => running,
            Flipbook::RandomAtRate => random % frames + running % frames,
        };
        Sprite {
            center,
            radius,
            color: [r, g, b, strength],
            cell: first + frame % frames,
            turn,
            axis,
            age,
            order,
            ..Sprite::default()
        }
    }
}
