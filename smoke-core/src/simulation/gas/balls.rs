//! How a gas's parcels become balls, which churn and together are as thick as they were told.

use std::f32::consts::PI;

use glam::{Vec3, Vec3Swizzles};

use super::{Gas, Parcel};
use crate::Environment;
use crate::optics::{BILLOW_VARIANTS, Ball, Cuts, Layer, MIN_STRENGTH, Mixing, Optics, Profile, Sink};
use crate::simulation::air::{self, GRAINS, Lattice};
use crate::simulation::geometry::Geometry;
use crate::simulation::particles::random::{Rng, join};
use crate::simulation::particles::{CutBalls, Trim};
use crate::simulation::settings::ramp::{Mix, ease};

/// The optical depth of a metre at a thickness of 1, which lets about a tenth through. It is a little more
/// than `ln 10`, since the balls beside a wall lean away from the rest.
const DEPTH_PER_METRE: f32 = 2.55;
/// In metres. Most balls of a held gas are near the first, and a few near the second make the large shapes.
const HELD_RADII: [f32; 2] = [1.25, 1.85];
/// Those of a loose one are more alike, and only just overlap enough to be smooth.
const LOOSE_RADII: [f32; 2] = [1.3, 1.5];
/// In metres: how far a ball stands from its anchor, so that the lattice does not show.
const SCATTER: f32 = 0.16;
/// In metres: how far the churning takes it, and how far apart those waves are.
const WANDER: f32 = 0.26;
const WAVELENGTH: f32 = 7.0;
/// In rounds a second: the waves along each axis, and the slowest and fastest that a ball swells and wears.
const CHURN: Vec3 = Vec3::new(0.11, 0.14, 0.09);
const PULSE: [f32; 2] = [0.07, 0.17];
/// The fastest that a stamp rolls, in turns a second.
const ROLL: f32 = 0.035;
/// How much darker some balls are.
const MOTTLE: f32 = 0.08;
/// The most that a ball is thickened to make up for what walls have cut off.
const MOST_PILING: f32 = 6.0;
/// A ball of loose gas streams with the air for this many seconds, and goes back unseen in the last share of them.
const STREAM_SECONDS: f32 = 1.1;
const RETURN: f32 = 0.25;
/// In metres: about as far as a ball reaches from where its parcel is seen.
const FARTHEST: f32 = 1.25 * HELD_RADII[1] + SCATTER + WANDER + 1.0;
/// The share of the parcels in a held gas's lee that shed wisps. Each lives this many seconds, and goes at most this
/// many metres.
const SHEDDING: f32 = 0.4;
const WISP_SECONDS: f32 = 2.2;
const WISP_REACH: f32 = 5.0;
/// No classic ball is more opaque in its middle, and this is the optical depth that such a one is worth.
const MOST_OPAQUE: [f32; 2] = [0.92, 1.45];

/// What all the balls of a gas share at one moment.
struct Moment<'a> {
    lattice: Lattice,
    phase: f32,
    seconds: f64,
    walls: &'a Geometry<'a>,
    environment: &'a Environment,
}

impl Moment<'_> {
    /// How far it is through a round that it began at `start`, from 0 to 1.
    #[inline]
    fn round(&self, start: f32, per_second: f32) -> f32 {
        let rounds = f64::from(start) + f64::from(per_second) * self.seconds;
        // Without SSE4, `floor` is a call.
        let whole = rounds as i64 as f64;
        (rounds - if whole > rounds { whole - 1.0 } else { whole }) as f32
    }
}

impl Gas {
    pub(crate) fn visit(&self, trim: &Trim, environment: &Environment, sink: &mut dyn Sink) {
        let thickness = self.recipe.thickness * self.recipe.color.a;
        if thickness == 0.0 || self.cloud.parcels.is_empty() {
            return;
        }
        sink.next_pool();
        let wisps = if self.sheds_wisps(environment) { WISP_REACH } else { 0.0 };
        let reach = self.cloud.bounds.grown(self.cloud.stray + (FARTHEST + wisps) * environment.metre());
        self.walls(trim.walls).focus(reach, self.cloud.parcels.len(), |&walls| {
            self.visit_parcels(thickness, &Trim { walls, ..trim.within(|| reach) }, environment, sink);
        });
    }

    fn visit_parcels(&self, thickness: f32, trim: &Trim, environment: &Environment, sink: &mut dyn Sink) {
        let (optics, lattice) = (Optics::new(environment.recipe.look), self.cloud.lattice(environment));
        let now = Moment { lattice, phase: self.phase(), seconds: self.age.seconds(), walls: &trim.walls, environment };
        let (mut out, layer) = (CutBalls::new(sink), optics.layer(Layer::Sprite));
        let wisps = self
            .cloud
            .parcels
            .iter()
            .take_while(|_| self.sheds_wisps(environment))
            .filter_map(|it| self.wisp(it, &now));
        for mut ball in self.cloud.parcels.iter().filter_map(|parcel| self.ball(parcel, &now)).chain(wisps) {
            if !out.wants(ball.center, ball.radius) {
                continue;
            }
            let whole = ball.radius;
            let Some(cuts) = trim.walls.fit(&mut ball) else { continue };
            // Erosion changes how a stamp looks, but not how much it hides.
            let (height, area) = optics.weight_and_reach(&Ball { strength: 1.0, radius: 1.0, ..ball });
            let mass = height * layer.opacity * unit_mass(layer.profile, whole * area.sqrt() / lattice.side, lattice);
            let mut depth = ball.strength * thickness * DEPTH_PER_METRE / mass;
            depth *= clip_compensation(&cuts, whole, ball.radius, lattice) * trim.spared(&ball);
            // Of those that are too faint to draw, some stand in for the rest.
            if depth < MIN_STRENGTH {
                depth = if depth > MIN_STRENGTH * (ball.order >> 40) as f32 / (1 << 24) as f32 {
                    MIN_STRENGTH
                } else {
                    0.0
                };
            }
            // No ball is stronger than 1, so a thicker one is several. Stamps that are laid over each other hide
            // more than their sum.
            let [strongest, deepest] = if layer.mixing == Mixing::Over { MOST_OPAQUE } else { [1.0; 2] };
            while depth >= MIN_STRENGTH {
                let own = depth.min(deepest);
                let strength = own / (1.0 + own * (1.0 / strongest - 1.0 / deepest));
                out.push(Ball { strength: strength.max(MIN_STRENGTH), ..ball }, cuts);
                (depth, ball.order) = (depth - deepest, ball.order.wrapping_add(1));
            }
        }
        out.flush();
    }

    /// Its strength is the cubic metres of gas that it stands for.
    fn ball(&self, parcel: &Parcel, now: &Moment) -> Option<Ball> {
        let (amount, unfaded) = (parcel.shown(now.phase) / GRAINS as f32, self.unfaded(parcel));
        if amount * unfaded == 0.0 {
            return None;
        }
        let (space, metre, mut rng) = (now.environment.space, now.lattice.side, self.rng(parcel, now.environment));
        let (order, scatter) = (rng.bits(), rng.in_box(space) * SCATTER);
        let mut pulse = || wave(now.round(rng.unit(), rng.between(PULSE[0], PULSE[1])));
        let (swell, wear) = (pulse(), pulse());
        // Each axis moves by where the parcel is along the other two. That shears the gas, and opens no gaps in it.
        let place = (parcel.position - now.lattice.origin) / (metre * WAVELENGTH);
        let phases = place.yzx() - place.zxy();
        let along = |axis: usize| wave(now.round(phases[axis], CHURN[axis]));
        let wander = space.confine(Vec3::new(along(0), along(1), along(2))) * WANDER + scatter;
        let (lag, (stream, presence)) = (parcel.lag(now.phase), streaming(parcel.drift / metre, rng.unit(), now));
        let travel = lag + parcel.offset(now.phase) + (wander + stream) * metre;

        let (size, roll, shade) = (rng.unit(), rng.between(-ROLL, ROLL), 1.0 - MOTTLE * rng.unit());
        let filling = (amount * GRAINS as f32 / now.lattice.capacity(parcel.cells) as f32).min(1.0);
        let (radius, erosion) = match self.recipe.loose {
            true => (LOOSE_RADII[0].mix(LOOSE_RADII[1], size), 0.15 + 0.25 * filling),
            false => (
                HELD_RADII[0].mix(HELD_RADII[1], size * size) * (0.4 + 0.6 * filling.sqrt()),
                0.35.mix(0.8, 1.0 - filling),
            ),
        };
        let color = self.recipe.color;
        Some(Ball {
            center: parcel.position + travel * now.walls.free_share(parcel.position, travel),
            radius: radius * (1.0 + 0.06 * swell) * (1.15 - 0.15 * unfaded) * metre,
            color: [color.r * shade, color.g * shade, color.b * shade],
            strength: amount * presence * unfaded * if self.recipe.loose { 1.0 } else { unfaded },
            layer: Layer::Sprite,
            variant: rng.bits() as u8 % BILLOW_VARIANTS,
            // It tumbles as it rolls in, or is thrown.
            turn: now.round(rng.unit(), roll)
                - roll.signum() * 0.08 * (lag.length() + parcel.offset(now.phase).length()) / metre,
            age: (erosion + 0.15 * wear).mix(0.9, 1.0 - unfaded),
            heat: self.recipe.heat * unfaded * if self.recipe.loose { filling } else { 1.0 } * (0.6 + 0.4 * swell),
            order,
        })
    }

    fn sheds_wisps(&self, environment: &Environment) -> bool {
        !self.recipe.loose && environment.wind() != Vec3::ZERO
    }

    /// One that the wind tears from a parcel in the lee. It takes no gas with it.
    fn wisp(&self, parcel: &Parcel, now: &Moment) -> Option<Ball> {
        let (mut rng, metre) = (Rng::new(join(self.key, 1), parcel.seed.into()), now.lattice.side);
        let (wind, order) = (air::wind(now.environment), rng.bits());
        let downwind = (rng.unit() < SHEDDING).then(|| wind.normalize_or_zero())?;
        let sheltering = self.cloud.in_block(now.lattice.block_of(parcel.position + downwind * metre));
        let bare = 1.0 - sheltering.iter().map(|it| it.shown(now.phase)).sum::<f32>() / GRAINS as f32;
        let ball = (bare > 0.0).then(|| self.ball(parcel, now))??;
        let (life, reach) = (now.round(rng.unit(), 1.0 / WISP_SECONDS), (wind.length() * WISP_SECONDS).min(WISP_REACH));
        let way =
            (downwind + (now.environment.up() + rng.in_box(now.environment.space)) * 0.15) * (reach * life * metre);
        air::is_in_the_wind(parcel.position, now.walls, now.environment).then(|| Ball {
            center: ball.center + way * now.walls.free_share(ball.center, way),
            radius: ball.radius * (0.6 + 0.3 * life),
            strength: ball.strength * bare * 0.25 * (reach / WISP_REACH) * ease(4.0 * life) * (1.0 - life),
            turn: ball.turn + 0.25 * life,
            age: ball.age.mix(0.95, life),
            order,
            ..ball
        })
    }
}

/// How far a ball has streamed from its anchor, in metres, and what multiplies its strength. Each runs with the air and
/// slips back at its own time, so that the haze is seen to move on while it stays where the gas is.
#[inline]
fn streaming(drift: Vec3, start: f32, now: &Moment) -> (Vec3, f32) {
    if drift == Vec3::ZERO {
        return (Vec3::ZERO, 1.0);
    }
    let (round, way) = (now.round(start, 1.0 / STREAM_SECONDS), drift * ((1.0 - RETURN) * STREAM_SECONDS));
    let back = (round - (1.0 - RETURN)) / RETURN;
    let along = if back < 0.0 { round / (1.0 - RETURN) } else { 1.0 - ease(back) };
    // A short way back need not be hidden.
    let (hidden, from_the_turn) =
        ((2.0 * way.length()).min(1.0), (round - (1.0 - 0.5 * RETURN)).abs().min(round + 0.5 * RETURN));
    let seen = ease(from_the_turn / RETURN - 0.25) / (1.0 - 1.5 * RETURN);
    (way * (along - 0.5), 1.0.mix(seen, hidden))
}

/// Much like a sine over one round from 0 to 1, and cheaper.
#[inline]
fn wave(round: f32) -> f32 {
    let side = 1.0 - 2.0 * round;
    4.0 * side * (1.0 - side.abs())
}

/// What a ball of strength 1 and this many metres adds up to: over its whole stamp, or in 2D along its middle.
#[inline]
fn unit_mass(Profile { peak, power, .. }: Profile, radius: f32, lattice: Lattice) -> f32 {
    match lattice.is_2d {
        true => peak * radius * if power == 2 { 16.0 / 15.0 } else { 32.0 / 35.0 },
        false => peak * PI * radius * radius / (power + 1) as f32,
    }
}

/// What gives a ball back the smoke that walls have cut off, and that it lost by shrinking from `whole` to `radius`.
fn clip_compensation(cuts: &Cuts, whole: f32, radius: f32, lattice: Lattice) -> f32 {
    let kept = cuts.as_slice().iter().map(|cut| {
        let kept = 0.5 + Profile::TIGHT.share_to(cut.plane.length_recip() / radius);
        kept.mix(1.0, (2.0 * cut.feather / whole).min(1.0))
    });
    // One in a corner has the fewest neighbours of all, so its third cut counts twice.
    let kept = kept.clone().chain(kept.skip(2).take(1)).product::<f32>();
    let shrinking = whole / radius;
    (shrinking * if lattice.is_2d { 1.0 } else { shrinking } / kept).min(MOST_PILING)
}
