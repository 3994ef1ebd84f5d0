//! How a gas's parcels become balls, which churn and together are as thick as they were told.

use std::f32::consts::PI;

use glam::{Vec3, Vec3Swizzles};

use super::lattice::Lattice;
use super::leaning::hash;
use super::{Gas, Parcel};
use crate::Environment;
use crate::optics::{BILLOW_VARIANTS, Ball, Cuts, Layer, MIN_STRENGTH, Mixing, Optics, Profile, Sink};
use crate::simulation::geometry::Geometry;
use crate::simulation::particles::random::Rng;
use crate::simulation::particles::{CutBalls, Trim};
use crate::simulation::settings::ramp::{Mix, ease};

/// The optical depth of a metre at a thickness of 1, which lets about a tenth through. It is a little more
/// than `ln 10`, since the balls beside a wall lean away from the rest.
const DEPTH_PER_METRE: f32 = 2.55;
/// In metres. Most balls are near the first, and a few near the second make the large shapes.
const RADII: [f32; 2] = [1.15, 1.95];
const MEAN_RADIUS: f32 = RADII[0] + (RADII[1] - RADII[0]) / 3.0;
/// In metres: how far a ball stands from its cell, so that the lattice does not show.
const SCATTER: f32 = 0.16;
/// In metres: how far the churning takes it, and how far apart those waves are.
const WANDER: f32 = 0.3;
const WAVELENGTH: f32 = 7.0;
/// In metres: about as far as a ball reaches from its cell.
const FARTHEST: f32 = 1.06 * RADII[1] + SCATTER + WANDER;
/// In rounds a second: the waves along each axis, and the slowest and fastest that a ball swells and wears.
const CHURN: Vec3 = Vec3::new(0.11, 0.14, 0.09);
const PULSE: [f32; 2] = [0.07, 0.17];
/// The fastest that a stamp rolls, in turns a second.
const ROLL: f32 = 0.035;
/// How much darker some balls are.
const MOTTLE: f32 = 0.08;
/// The most that a ball is thickened to make up for what walls have cut off.
const MOST_PILING: f32 = 6.0;

impl Gas {
    pub(crate) fn visit(&self, trim: &Trim, environment: &Environment, sink: &mut dyn Sink) {
        let strength = self.recipe.thickness * self.recipe.color.a * unit_strength(environment);
        if strength == 0.0 || self.parcels.is_empty() {
            return;
        }
        sink.next_pool();
        let (trim, reach) = (trim.of(self.entity), self.bounds.grown(FARTHEST * environment.metre()));
        trim.walls.without_colliders().focus(reach, self.parcels.len(), |&walls| {
            self.visit_parcels(strength, &Trim { walls, ..trim.within(|| reach) }, environment, sink);
        });
    }

    fn visit_parcels(&self, strength: f32, trim: &Trim, environment: &Environment, sink: &mut dyn Sink) {
        let optics = Optics::new(environment.recipe.look);
        let (lattice, seed) = (Lattice::new(self.origin, environment), self.seed(environment));
        let mut out = CutBalls::new(sink);
        for parcel in &self.parcels {
            let Some(mut ball) = self.ball(parcel, lattice, seed, &trim.walls, environment) else { continue };
            if !out.wants(ball.center, ball.radius) {
                continue;
            }
            let Some((cuts, radius)) = trim.walls.cut(ball.center, ball.radius) else { continue };
            // Erosion changes how a stamp looks, but not how much it hides.
            let (height, area) = optics.weight_and_reach(&Ball { strength: 1.0, radius: 1.0, ..ball });
            let mut left = ball.strength * strength / (height * area) * clip_compensation(&cuts, ball.radius, radius);
            ball.radius = radius;
            left *= trim.spared(&ball);
            // No ball is stronger than 1, so a thicker one is several.
            while left >= MIN_STRENGTH {
                out.push(Ball { strength: left.min(1.0), ..ball }, cuts);
                (left, ball.order) = (left - 1.0, ball.order.wrapping_add(1));
            }
        }
        out.flush();
    }

    /// Its strength is the share of it that is there.
    fn ball(
        &self,
        parcel: &Parcel,
        lattice: Lattice,
        seed: u64,
        walls: &Geometry,
        environment: &Environment,
    ) -> Option<Ball> {
        let (presence, unfaded) = (ease(parcel.presence(self.age)), self.unfaded(parcel));
        if presence * unfaded == 0.0 {
            return None;
        }
        let (order, metre, seconds) = (hash(seed, parcel.cell), environment.metre(), self.age.seconds());
        let mut rng = Rng::new(order, 0);
        let round = |start: f32, per_second: f32| {
            let rounds = f64::from(start) + f64::from(per_second) * seconds;
            // Without SSE4, `floor` is a call.
            let whole = rounds as i64 as f64;
            (rounds - if whole > rounds { whole - 1.0 } else { whole }) as f32
        };
        let mut pulse = || wave(round(rng.unit(), rng.between(PULSE[0], PULSE[1])));
        let (swell, wear) = (pulse(), pulse());
        // Each axis moves by where the parcel is along the other two. That shears the gas, and opens no gaps in it.
        let place = parcel.cell.as_vec3() * (super::CELL / WAVELENGTH);
        let phases = place.yzx() - place.zxy();
        let along = |axis: usize| wave(round(phases[axis], CHURN[axis]));
        let churn = Vec3::new(along(0), along(1), along(2));
        let wander = environment.space.confine(churn) * WANDER + rng.in_box(environment.space) * SCATTER;
        let (home, lag) = (lattice.center(parcel.cell), parcel.lag(self.age));
        // One that rests against a wall rolls along it.
        let wander = Vec3::select(parcel.rest_offset.cmpeq(Vec3::ZERO), wander, 0.25 * wander);
        let travel = parcel.spawn_offset * lag + (parcel.rest_offset + wander * metre) * (1.0 - lag);

        let (size, roll, shade) = (rng.unit(), rng.between(-ROLL, ROLL), 1.0 - MOTTLE * rng.unit());
        let growth = (0.35 + 0.65 * (1.0 - lag)) * (1.0 + 0.06 * swell) * (1.15 - 0.15 * unfaded);
        let (radius, color) = (RADII[0].mix(RADII[1], size * size), self.recipe.color);
        Some(Ball {
            center: home + travel * walls.free_share(home, travel),
            radius: radius * growth * metre,
            color: [color.r * shade, color.g * shade, color.b * shade],
            // A small ball is stronger, so that a few of them together leave no thin spot.
            strength: presence * unfaded * unfaded * MEAN_RADIUS / radius,
            layer: Layer::Sprite,
            variant: rng.bits() as u8 % BILLOW_VARIANTS,
            // It tumbles as it rolls in.
            turn: round(rng.unit(), roll) - roll.signum() * 0.2 * lag,
            age: (0.35 + 0.2 * wear).mix(0.9, 1.0 - unfaded * presence),
            heat: self.recipe.heat * unfaded * (0.6 + 0.4 * swell),
            order,
            ..Ball::default()
        })
    }
}

/// Much like a sine over one round from 0 to 1, and cheaper.
#[inline]
fn wave(round: f32) -> f32 {
    let side = 1.0 - 2.0 * round;
    4.0 * side * (1.0 - side.abs())
}

/// The strength at which a lattice of balls has [`DEPTH_PER_METRE`].
fn unit_strength(environment: &Environment) -> f32 {
    let layer = Optics::new(environment.recipe.look).layer(Layer::Sprite);
    let (lattice, Profile { peak, power, .. }) = (Lattice::new(Vec3::ZERO, environment), layer.profile);
    // What one ball adds up to: over its whole stamp, or in 2D along the line through the stamp's middle.
    let (mass, cell) = match lattice.is_2d {
        true => (peak * MEAN_RADIUS * if power == 2 { 16.0 / 15.0 } else { 32.0 / 35.0 }, super::CELL * super::CELL),
        false => (peak * PI * MEAN_RADIUS * MEAN_RADIUS / (power + 1) as f32, super::CELL * super::CELL * super::CELL),
    };
    // Stamps that are laid over each other hide more than their sum.
    let gain = if layer.mixing == Mixing::Over { 1.22 } else { layer.opacity };
    DEPTH_PER_METRE * cell * lattice.cells_per_site() / (mass * gain)
}

/// What gives a ball back the smoke that walls have cut off, and that it lost by shrinking from `whole` to `radius`.
fn clip_compensation(cuts: &Cuts, whole: f32, radius: f32) -> f32 {
    let kept = cuts.as_slice().iter().map(|cut| {
        let kept = 0.5 + Profile::TIGHT.share_to(cut.plane.length_recip() / radius);
        kept.mix(1.0, (2.0 * cut.feather / whole).min(1.0))
    });
    // One in a corner has the fewest neighbours of all, so its third cut counts twice.
    let kept = kept.clone().chain(kept.skip(2).take(1)).product::<f32>();
    (whole * whole / (radius * radius * kept)).min(MOST_PILING)
}
