//! How smoke moves. Drag, wind and gravity have a closed form; turbulence, swirls and obstacles take short steps.

mod collider;
mod drift;
mod flight;
mod obstacle;
mod stepping;
mod swirl;
mod turbulence;

pub use collider::{ColliderRecipe, ColliderSettings, ColliderShape, Response};
pub(crate) use flight::{Flight, Moment};
pub use obstacle::Obstacle;
pub(crate) use swirl::{Swirl, Vortex};

use std::ops::Range;

use glam::Vec3;

use crate::simulation::geometry::{Aabb, Fate, Geometry, Rebound, Touch};
use crate::simulation::particles::random::BIRTH_BATCH;
use crate::simulation::pool::Dither;
use crate::simulation::step::Ticks;
use crate::{Pool, Step};
use drift::Drift;
use turbulence::Turbulence;

/// Longer frames are cut into steps of this many seconds, where there is no closed form.
const LONGEST_STEP: f64 = 1.0 / 30.0;
/// Past this many the steps grow instead, so that a hitch costs little more than a frame and cannot feed the next.
const MOST_STEPS: f64 = 8.0;
/// Prewarming is done once, and can afford more.
const MOST_PREWARM_STEPS: f64 = 120.0;
/// The metres a second that rounding may add to a particle's speed, before its pool dithers.
const ROUNDING_DRIFT: f32 = 0.001;

/// What acts on the particles of one pool.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forces {
    /// The velocity that drag pulls towards.
    pub air: Vec3,
    pub acceleration: Vec3,
    /// Per second.
    pub drag: f32,
    /// The typical speed of eddies, and their size.
    pub turbulence: f32,
    pub turbulence_size: f32,
    pub swirl: Option<Swirl>,
    pub collides: bool,
    pub rebound: Rebound,
}

/// Moves particles through one step.
pub(crate) struct Mover<'a> {
    step: &'a Step<'a>,
    seconds: f64,
    drift: Drift,
    turbulence: Option<Turbulence>,
    swirl: Option<Swirl>,
    /// Those that the particles have the drag to feel.
    vortices: &'a [Vortex],
    geometry: Geometry<'a>,
    rebound: Rebound,
    /// The share of their paths that obstacles cover in a second.
    pace: f32,
    /// With a particle's own speed, these bound how fast it gets.
    air_speed: f32,
    acceleration: f32,
    /// Eddies are seldom faster.
    eddy_speed: f32,
    /// Where vents and gas move the air, if the particles have the drag to feel that.
    draughty: Option<Aabb>,
}

impl<'a> Mover<'a> {
    /// `end` is the owner's clock when the step ends.
    pub fn new(forces: &Forces, step: &'a Step<'a>, end: Ticks) -> Self {
        Self {
            step,
            seconds: step.dt.seconds(),
            drift: Drift::new(forces, step.environment.space),
            turbulence: (forces.turbulence > 0.0).then(|| Turbulence::new(forces, step.environment, end)),
            swirl: forces.swirl,
            vortices: if forces.drag > 0.0 { step.vortices } else { &[] },
            geometry: if forces.collides { step.geometry } else { step.geometry.without_colliders() },
            rebound: forces.rebound,
            pace: if step.dt > Ticks::ZERO {
                (step.span.end - step.span.start) * (1.0 / step.dt.seconds() as f32)
            } else {
                0.0
            },
            air_speed: forces.air.abs().max_element(),
            acceleration: forces.acceleration.abs().max_element(),
            eddy_speed: 2.0 * forces.turbulence,
            draughty: step.air.filter(|_| forces.drag > 0.0).and_then(|air| air.draughty(step.environment.metre())),
        }
    }

    /// Whether particles that start at these points with these velocities have no eddies and can meet nothing.
    #[inline]
    fn has_closed_form(&self, starts: [&[Vec3]; 2], velocities: &[Vec3]) -> bool {
        self.turbulence.is_none()
            && !self.is_in_a_draught(starts, velocities)
            && (self.geometry.is_empty() || !self.geometry.comes_near(self.reach(starts, velocities)))
    }

    /// Whether the air that such particles are in may differ from place to place, eddies aside.
    #[inline]
    fn is_in_a_draught(&self, starts: [&[Vec3]; 2], velocities: &[Vec3]) -> bool {
        if self.swirl.is_some() || self.draughty.is_none() && self.vortices.is_empty() {
            return self.swirl.is_some();
        }
        let reach = self.reach(starts, velocities);
        self.draughty.into_iter().chain(self.vortices.iter().map(Vortex::bounds)).any(|bounds| bounds.overlaps(&reach))
    }

    /// All that such particles can get to, with no eddies.
    #[inline]
    fn reach(&self, starts: [&[Vec3]; 2], velocities: &[Vec3]) -> Aabb {
        let (seconds, Aabb { low, high }) = (self.seconds as f32, Aabb::of(velocities.iter().copied()));
        let own_speed = low.abs().max(high.abs()).max_element();
        let speed = own_speed + self.air_speed + self.acceleration * (seconds + 0.02);
        Aabb::of(starts.into_iter().flatten().copied()).grown(speed * (seconds + 0.02))
    }

    /// Ages and moves a whole pool, and removes the dead.
    pub fn advance<T: Copy + Default>(&self, pool: &mut Pool<T>) {
        if pool.is_empty() || self.step.dt == Ticks::ZERO {
            return;
        }
        let seconds = self.seconds as f32;
        let dither = pool.next_dither(seconds, ROUNDING_DRIFT * self.step.environment.metre());
        if self.is_in_a_draught([&pool.positions, &[]], &pool.velocities) {
            pool.age(self.step.simd, seconds, dither);
            let steps = Steps { dither, ..self.cut(self.seconds) };
            for slot in (0..pool.len()).rev() {
                if !self.walk(&mut pool.positions[slot], &mut pool.velocities[slot], &steps, |_, _, _| ()) {
                    pool.kill(slot);
                }
            }
            return;
        }
        let reach = (!self.geometry.is_empty()).then(|| self.reach([&pool.positions, &[]], &pool.velocities));
        if self.turbulence.is_none() && !reach.is_some_and(|reach| self.geometry.comes_near(reach)) {
            let factors = self.drift.over(self.seconds);
            return match dither {
                None => factors.advance(self.step.simd, seconds, pool),
                Some(dither) => factors.advance_dithered(self.step.simd, seconds, dither, pool),
            };
        }
        pool.age(self.step.simd, seconds, dither);
        let steps = Steps { dither, ..self.cut(self.seconds) };
        let shelter = self.turbulence.as_ref().map_or(0.0, |turbulence| turbulence.shelter);
        let reach = reach.unwrap_or(Aabb::EMPTY).grown(self.eddy_speed * seconds + shelter);
        self.geometry.focus(reach, pool.len(), |geometry| self.walk_all(pool, &steps, geometry));
    }

    /// Moves the last few particles of a pool, which were born `ages` seconds before the step's end, near `sources`.
    #[inline(always)]
    pub fn catch_up<T: Copy + Default>(&self, pool: &mut Pool<T>, sources: &[Vec3], ages: &[f64]) {
        let first = pool.len() - ages.len();
        if self.has_closed_form([&pool.positions[first..], &sources[..ages.len()]], &pool.velocities[first..]) {
            let mut losses = [0.0; BIRTH_BATCH];
            losses.iter_mut().zip(ages).for_each(|(lost, &age)| *lost = self.drift.lost_over(age));
            let newborn = pool.positions[first..].iter_mut().zip(&mut pool.velocities[first..]);
            for ((position, velocity), (&age, &lost)) in newborn.zip(ages.iter().zip(&losses)) {
                self.drift.factors(age, lost).apply(position, velocity);
            }
            return;
        }
        for (slot, (&source, &age)) in (first..pool.len()).zip(sources.iter().zip(ages)).rev() {
            let (position, velocity) = (&mut pool.positions[slot], &mut pool.velocities[slot]);
            if !(self.settle(source, position, age) && self.walk(position, velocity, &self.cut(age), |_, _, _| ())) {
                pool.remove(slot);
            }
        }
    }

    /// Brings a newborn back to its source's side of any wall. Returns whether it survives.
    pub fn settle(&self, source: Vec3, position: &mut Vec3, age: f64) -> bool {
        if self.geometry.is_empty() {
            return true;
        }
        let (reach, now) = (*position - source, self.span_at(age));
        *position = source;
        let particle = (&mut *position, &mut Vec3::default());
        self.geometry.sweep(particle, reach, (now..now, 0.0), Rebound::default(), |_, _| ()) == Fate::Arrived
            && position.is_finite()
    }

    fn cut(&self, seconds: f64) -> Steps {
        // The margin keeps a frame of 1/30 s, rounded up to a tick, in one step.
        let count = (seconds / LONGEST_STEP - 1e-4).ceil();
        let count = count.clamp(1.0, if self.step.is_prewarm { MOST_PREWARM_STEPS } else { MOST_STEPS });
        Steps {
            count: count as u32,
            seconds: seconds / count,
            factors: self.drift.over(seconds / count),
            dither: None,
            spare: 0.0,
        }
    }

    /// Returns whether it survives. `struck` is told the seconds before the step's end, the place and the normal of each hit.
    fn walk(
        &self,
        position: &mut Vec3,
        velocity: &mut Vec3,
        steps: &Steps,
        mut struck: impl FnMut(f64, Vec3, Vec3),
    ) -> bool {
        let seconds = steps.seconds as f32;
        for left in (0..steps.count).rev() {
            let after = steps.after(left);
            let mut travel = steps.factors.travel(velocity, steps.dither);
            if let Some(air) =
                self.step.air.filter(|_| self.draughty.is_some_and(|it| it.distance_squared(*position) == 0.0))
            {
                let draught = air.draught(*position, &self.geometry, self.step.environment);
                travel += steps.factors.blow(velocity, draught, seconds);
            }
            if self.swirl.is_some() || !self.vortices.is_empty() {
                travel += self.swirled(*position, travel, steps.seconds, after);
            }
            if let Some(turbulence) = &self.turbulence {
                travel += self
                    .carry_near_a_surface(&self.geometry, *position, travel, steps, after)
                    .unwrap_or_else(|| turbulence.carry(*position, travel, seconds, after as f32));
            }
            if let Some(dither) = steps.dither {
                travel = dither.steps(*position, travel);
            }
            if self.geometry.is_empty() {
                *position += travel;
                continue;
            }
            let struck =
                |Touch { share, normal }, place| struck(after + steps.seconds * f64::from(1.0 - share), place, normal);
            if !self.collide(&self.geometry, (position, velocity), travel, steps, self.span_of(steps, after), struck) {
                return false;
            }
        }
        // A NaN has other bits on other platforms, so none may stay in the state.
        position.is_finite() && velocity.is_finite()
    }

    /// How far swirls carry a particle that also moves by `travel`, in a step that ends `after` seconds before the whole.
    #[inline(never)]
    fn swirled(&self, from: Vec3, travel: Vec3, seconds: f64, after: f64) -> Vec3 {
        let (point, before_end) = (from + travel * 0.5, after + 0.5 * seconds);
        let own_share = if self.seconds > 0.0 { (1.0 - before_end / self.seconds) as f32 } else { 1.0 };
        let (share, seconds) = (self.span_at(before_end), seconds as f32);
        let mut carried = self.swirl.map_or(Vec3::ZERO, |swirl| swirl.carry(point, own_share, seconds));
        for vortex in self.vortices {
            let grip = vortex.grip(point, share);
            if grip > 0.0 && self.geometry.at(share).without_colliders().is_clear(vortex.swirl.center(share), point) {
                carried += vortex.swirl.carry(point + carried, share, seconds * grip);
            }
        }
        carried
    }

    /// How far the eddies carry a particle in one step, if a surface is near enough to turn them aside.
    #[inline(never)]
    fn carry_near_a_surface(
        &self,
        geometry: &Geometry,
        from: Vec3,
        travel: Vec3,
        steps: &Steps,
        after: f64,
    ) -> Option<Vec3> {
        let turbulence = self.turbulence.as_ref().filter(|_| !geometry.is_empty())?;
        let surface = geometry.shelter(from, turbulence.shelter, self.span_of(steps, after).start)?;
        Some(turbulence.carry_along(surface, from, travel, steps.seconds as f32, after as f32))
    }

    /// Takes a particle through one step among solids. Returns whether it survives.
    #[inline(always)]
    fn collide(
        &self,
        geometry: &Geometry,
        (position, velocity): (&mut Vec3, &mut Vec3),
        travel: Vec3,
        steps: &Steps,
        span: Range<f32>,
        struck: impl FnMut(Touch, Vec3),
    ) -> bool {
        geometry.stir(*position, velocity, span.start, steps.seconds as f32, self.pace);
        geometry.sweep((position, velocity), travel, (span, self.pace), self.rebound, struck) == Fate::Arrived
    }

    /// The part of their paths that obstacles cover in the step that ends `after` seconds before the whole one.
    #[inline]
    fn span_of(&self, steps: &Steps, after: f64) -> Range<f32> {
        self.span_at(after + steps.seconds)..self.span_at(after)
    }

    /// Where the obstacles are along their paths, `before_end` seconds before the step ends.
    fn span_at(&self, before_end: f64) -> f32 {
        self.step.span_at(if self.seconds > 0.0 { (1.0 - before_end / self.seconds).max(0.0) as f32 } else { 0.0 })
    }
}

struct Steps {
    count: u32,
    seconds: f64,
    factors: drift::Factors,
    dither: Option<Dither>,
    /// The seconds from their end to that of the whole step.
    spare: f64,
}

impl Steps {
    /// The seconds from the end of the one that has `left` after it, to that of the whole step.
    #[inline]
    fn after(&self, left: u32) -> f64 {
        f64::from(left) * self.seconds + self.spare
    }
}
