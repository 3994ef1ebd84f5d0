//! How a gas's parcels become balls, which churn, stream with the air and shed wisps.

use glam::{Vec3, Vec3Swizzles};

use super::thickness::Thickness;
use super::{Gas, Parcel};
use crate::Environment;
use crate::optics::{BILLOW_VARIANTS, Ball, Layer, Look, Optics, Outline, Sink};
use crate::simulation::air::{self, GRAINS, Lattice};
use crate::simulation::geometry::{Aabb, Berth, Drift, FARTHEST_FIT, Geometry, Hull, round};
use crate::simulation::particles::random::{Rng, join};
use crate::simulation::particles::{CutBalls, Trim};
use crate::simulation::settings::ramp::{Mix, ease};

/// In metres. Most balls of a held gas are near the first, and a few near the second make the large shapes.
const HELD_RADII: [f32; 2] = [1.25, 1.85];
/// Those of a loose one are more alike, and only just overlap enough to be smooth.
const LOOSE_RADII: [f32; 2] = [1.3, 1.5];
/// A classic stamp has its smoke nearer to its middle, so it takes a larger one to cover as much.
const CLASSIC_SPREAD: f32 = 1.15;
/// In metres: how far a ball stands from its anchor, so that the lattice does not show.
const SCATTER: f32 = 0.13;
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
/// That of the two balls of a bent node, beside a whole one.
const ARM_SIZE: f32 = 0.8;
/// A ball of loose gas streams with the air for this many seconds, and goes back unseen in the last share of them.
const STREAM_SECONDS: f32 = 1.1;
const RETURN: f32 = 0.25;
/// How much larger a ball is at the height of its pulse, and when it has all but faded.
const SWELL: f32 = 0.06;
const FADED_SIZE: f32 = 1.15;
/// In metres: a ball on its way is cut by the hull of the nearest point of a grid this fine.
const BERTHS_APART: f32 = 0.5;
/// In metres along any axis: the most that a berth is from its anchor, by a bent node's arm and a wall's pull.
const FARTHEST_BERTH: f32 = 0.85 + SCATTER;
/// The share of the parcels in a held gas's lee that shed wisps. Each lives this many seconds, and goes at most this
/// many metres.
const SHEDDING: f32 = 0.4;
const WISP_SECONDS: f32 = 2.2;
const WISP_REACH: f32 = 5.0;
/// A cube's, with a little to spare.
const DIAGONAL: f32 = 1.74;

/// What all the balls of a gas share at one moment.
struct Moment<'a> {
    lattice: Lattice,
    phase: f32,
    seconds: f64,
    /// What multiplies all radii.
    spread: f32,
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

/// A ball before it is fitted among the walls. Its strength is the cubic metres of gas that it stands for.
struct Puff {
    ball: Ball,
    berth: Berth,
    drift: Drift,
}

impl Puff {
    /// None if it is inside a wall.
    #[inline]
    fn hull(&self, out: &mut CutBalls) -> Option<Hull> {
        let &Ball { center, radius, .. } = &self.ball;
        out.cutter().map_or(Some(Hull::open(center, radius)), |cutter| cutter.of_berth(&self.berth, self.drift, radius))
    }
}

impl Gas {
    pub(crate) fn visit(&self, trim: &Trim, environment: &Environment, sink: &mut dyn Sink) {
        let (thickness, count) = (self.recipe.thickness * self.recipe.color.a, self.cloud.parcels.len());
        let optics = Optics::new(environment.recipe.look);
        let spread = if optics.look == Look::Classic { CLASSIC_SPREAD } else { 1.0 };
        let bounds = self.ball_bounds(spread, environment);
        if thickness == 0.0 || count == 0 || !sink.wants(&Outline { bounds, count, may_glow: self.recipe.heat > 0.0 }) {
            return;
        }
        sink.next_pool();
        let trim = &Trim { walls: self.walls(trim.walls), ..trim.within(|| bounds) };
        let (lattice, phase, seconds) = (self.cloud.lattice(environment), self.phase(), self.age.seconds());
        let now = Moment { lattice, spread, phase, seconds, walls: &trim.walls, environment };
        let thickness = Thickness { thickness, optics, lattice, trim };
        trim.cutting(bounds, count, sink, |out| {
            self.cloud.parcels.iter().for_each(|parcel| self.visit_parcel(parcel, &now, &thickness, out));
        });
    }

    /// No ball reaches out of these bounds.
    fn ball_bounds(&self, spread: f32, environment: &Environment) -> Aabb {
        let radius = spread * if self.recipe.loose { LOOSE_RADII[1] } else { HELD_RADII[1] };
        let size = radius * (1.0 + SWELL) * if self.is_fading() { FADED_SIZE } else { 1.0 };
        let wisps = if self.sheds_wisps(environment) { 1.5 * WISP_REACH } else { 0.0 };
        let metres = size + FARTHEST_FIT * radius + FARTHEST_BERTH + WANDER + wisps;
        let streaming = self.cloud.parcels.iter().take_while(|_| self.recipe.loose);
        let fastest = streaming.map(|parcel| parcel.drift.abs().max_element()).fold(0.0, f32::max);
        self.cloud.bounds.grown(self.cloud.stray + 0.5 * STREAM_SECONDS * fastest + metres * environment.metre())
    }

    #[inline]
    fn visit_parcel(&self, parcel: &Parcel, now: &Moment, thickness: &Thickness, out: &mut CutBalls) {
        let arms = arms(parcel.cells, now.lattice);
        for (half, &aside) in (0..).zip(arms.as_ref().map_or(&[Vec3::ZERO][..], |arms| arms)) {
            let Some(mut puff) = self.puff(parcel, aside, if arms.is_some() { ARM_SIZE } else { 1.0 }, now) else {
                return;
            };
            if arms.is_some() {
                let Ball { order, turn, strength, .. } = &mut puff.ball;
                (*order, *turn, *strength) =
                    (order.wrapping_add(half << 8), *turn + 0.4 * half as f32, 0.5 * *strength);
            }
            let Some(hull) = puff.hull(out) else { continue };
            thickness.add(puff.ball, &hull, out);
            if half == 0 && self.sheds_wisps(now.environment) {
                self.shed_wisp(parcel, &Ball { center: hull.center, ..puff.ball }, now, thickness, out);
            }
        }
    }

    /// It stands `aside` metres from the parcel's anchor, and has this share of a whole ball's radius.
    #[inline]
    fn puff(&self, parcel: &Parcel, aside: Vec3, share: f32, now: &Moment) -> Option<Puff> {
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
        let churn = space.confine(Vec3::new(along(0), along(1), along(2))) * WANDER;
        // One that rests against a wall rolls along it.
        let (rest, freedom) =
            (parcel.rest(), Vec3::select(parcel.rest().cmpeq(Vec3::ZERO), Vec3::ONE, Vec3::splat(0.25)));
        let (lag, (stream, presence)) = (parcel.lag(now.phase), streaming(parcel.drift / metre, rng.unit(), now));
        let away = lag + parcel.offset(now.phase) + stream * metre;
        let step = round(away / (BERTHS_APART * metre)) * (BERTHS_APART * metre);
        let travel = (aside + rest + scatter * freedom) * metre + step;
        let drift = Drift { onward: away - step, churn: churn * freedom * metre };

        let (size, roll, shade) = (rng.unit(), rng.between(-ROLL, ROLL), 1.0 - MOTTLE * rng.unit());
        let filling = (amount * GRAINS as f32 / now.lattice.capacity(parcel.cells) as f32).min(1.0);
        let (full, fullness, erosion) = match self.recipe.loose {
            true => (LOOSE_RADII[0].mix(LOOSE_RADII[1], size), 1.0, 0.15 + 0.25 * filling),
            false => (
                HELD_RADII[0].mix(HELD_RADII[1], size * size),
                0.4 + 0.6 * filling.sqrt(),
                0.35.mix(0.8, 1.0 - filling),
            ),
        };
        let full = full * share * now.spread * metre;
        let largest = full * (1.0 + SWELL) * if self.is_fading() { FADED_SIZE } else { 1.0 };
        let farthest = DIAGONAL * (WANDER + if away == Vec3::ZERO { 0.0 } else { 0.5 * BERTHS_APART }) * metre;
        let berth =
            Berth { anchor: parcel.position, travel, radius: full, reach: largest + farthest, seed: order as u32 };
        let color = self.recipe.color;
        let ball = Ball {
            center: parcel.position + travel + drift.onward + drift.churn,
            radius: full * fullness * (1.0 + SWELL * swell) * FADED_SIZE.mix(1.0, unfaded),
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
        };
        Some(Puff { ball, berth, drift })
    }

    fn sheds_wisps(&self, environment: &Environment) -> bool {
        !self.recipe.loose && environment.wind() != Vec3::ZERO
    }

    #[inline(never)]
    fn shed_wisp(&self, parcel: &Parcel, from: &Ball, now: &Moment, thickness: &Thickness, out: &mut CutBalls) {
        let Some(wisp @ Ball { center, radius, .. }) = self.wisp(parcel, from, now) else { return };
        let hull = out.cutter().map_or(Some(Hull::open(center, radius)), |cutter| cutter.of_particle(center, radius));
        hull.into_iter().for_each(|hull| thickness.add(wisp, &hull, out));
    }

    /// One that the wind tears from the ball of a parcel in the lee. It takes no gas with it.
    fn wisp(&self, parcel: &Parcel, ball: &Ball, now: &Moment) -> Option<Ball> {
        let (mut rng, metre) = (Rng::new(join(self.key, 1), parcel.seed.into()), now.lattice.side);
        let (wind, order) = (air::wind(now.environment), rng.bits());
        let downwind = (rng.unit() < SHEDDING).then(|| wind.normalize_or_zero())?;
        let sheltering = self.cloud.in_block(now.lattice.block_of(parcel.position + downwind * metre));
        let bare = 1.0 - sheltering.iter().map(|it| it.shown(now.phase)).sum::<f32>() / GRAINS as f32;
        let (life, reach) = (now.round(rng.unit(), 1.0 / WISP_SECONDS), (wind.length() * WISP_SECONDS).min(WISP_REACH));
        let way =
            (downwind + (now.environment.up() + rng.in_box(now.environment.space)) * 0.15) * (reach * life * metre);
        (bare > 0.0 && air::is_in_the_wind(parcel.position, now.walls, now.environment)).then(|| Ball {
            center: ball.center + way * now.walls.free_share(ball.center, way),
            radius: ball.radius * (0.6 + 0.3 * life),
            strength: ball.strength * bare * 0.25 * (reach / WISP_REACH) * ease(4.0 * life) * (1.0 - life),
            turn: ball.turn + 0.25 * life,
            age: ball.age.mix(0.95, life),
            order,
            ..*ball
        })
    }
}

/// For a node that bends round a wall's corner: the metres from its middle to the ends of its two arms. One ball would
/// be cut off from either, and one of them may be a doorway.
#[inline]
fn arms(cells: u8, lattice: Lattice) -> Option<[Vec3; 2]> {
    // As seen from above, with the second axis on the second bit.
    let plan = if lattice.is_2d { cells } else { (cells | cells >> 2) & 0b11 | (cells >> 2 | cells >> 4) & 0b1100 };
    let missing = [0b1110, 0b1101, 0b1011, 0b0111].iter().position(|&bent| bent == plan)?;
    let [x, y] = [1, 2].map(|bit| if missing & bit == 0 { -1.0 } else { 1.0 });
    let on_ground = |x: f32, y: f32| if lattice.is_2d { Vec3::new(x, y, 0.0) } else { Vec3::new(x, 0.0, y) };
    Some([on_ground(x / 3.0, -y / 6.0), on_ground(-x / 6.0, y / 3.0)])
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
