use std::{iter, mem};

use super::World;
use crate::limits::MAX_CARVES;
use crate::optics::Source;
use crate::settings::rule;
use crate::sight::ball_tree::Segment;
use crate::sight::carve::Carve;
use crate::sight::{Probe, Ray, Spot};
use crate::state::Edge;
use crate::step::Ticks;
use crate::{Event, Outcome, Point};

impl World {
    /// The share of the background that shows through the smoke between two points, as it is drawn: 1 in clear air.
    ///
    /// A point that is not finite sees no smoke. Like every question of sight, it leaves out the emitters whose
    /// `blocks_sight` is off.
    pub fn transmittance<const N: usize>(&self, from: impl Point<N>, to: impl Point<N>) -> f32 {
        self.ask(self.ray(from, to))
    }

    /// The [`transmittance`](Self::transmittance) of many rays, each a pair of points. It answers as many as both
    /// slices have room for.
    pub fn transmittances<const N: usize, P: Point<N> + Copy>(&self, rays: &[(P, P)], answers: &mut [f32]) {
        let rays = rays.iter().map(|&(from, to)| self.ray(from, to));
        self.scratch.sight.ask(&self.state, self.scratch.simd, rays, answers);
    }

    /// The transmittance of the whole line straight down on a point: in 2D, what the player sees of it.
    pub fn transmittance_from_above<const N: usize>(&self, point: impl Point<N>) -> f32 {
        self.ask(Ray::new(self.optics(), Segment::line(point.into_vec3(), self.space().ground_normal())))
    }

    /// How thick the smoke is at a point, for coughing and slowing: 0 in clear air, and about 1 where a metre of it
    /// (20 pixels) hides two thirds of what is behind.
    pub fn density<const N: usize>(&self, point: impl Point<N>) -> f32 {
        self.ask(Spot::new(self.optics(), self.space().confine(point.into_vec3()), self.environment().metre()))
    }

    fn ray<const N: usize>(&self, from: impl Point<N>, to: impl Point<N>) -> Ray {
        let [from, to] = [from.into_vec3(), to.into_vec3()].map(|point| self.space().confine(point));
        Ray::new(self.optics(), Segment::between(from, to))
    }

    fn ask(&self, probe: impl Probe) -> f32 {
        let mut answer = [0.0];
        self.scratch.sight.ask(&self.state, self.scratch.simd, iter::once(probe), &mut answer);
        answer[0]
    }

    /// Follows the line of sight from one entity to another, and reports when it is lost and regained.
    pub fn watch(&mut self, entity: u64, target: u64) {
        self.state.entity(entity);
        self.state.entity(target);
        self.state.watched.insert((entity, target));
    }

    /// Stops following a line of sight. If it was lost, the next update reports it regained.
    pub fn unwatch(&mut self, entity: u64, target: u64) {
        self.unwatch_where(|pair| pair == (entity, target));
    }

    /// Whether a watcher had its target in sight after the last update. For a pair that is not watched it looks now,
    /// and an entity that the world does not know neither sees nor is seen.
    pub fn sees(&self, entity: u64, target: u64) -> bool {
        if self.state.watched.contains((entity, target)) {
            return !self.state.lost.contains((entity, target));
        }
        let ends = self.pose(entity).zip(self.pose(target));
        ends.is_some_and(|(from, to)| self.transmittance(from.position, to.position) >= self.recipe().sight_lost_below)
    }

    /// Every pair of a watcher and its target.
    pub fn watchers(&self) -> impl Iterator<Item = (u64, u64)> {
        self.state.watched.keys().iter().copied()
    }

    pub(super) fn unwatch_where(&mut self, chosen: impl Fn((u64, u64)) -> bool) {
        let state = &mut self.state;
        state.watched.replace(
            |watched, next| next.extend(watched.iter().filter(|&&pair| !chosen(pair))),
            |(entity, target), _| {
                if state.lost.remove((entity, target)) {
                    state.pending.push(Event::SightRegained { entity, target });
                }
            },
        );
    }

    pub(super) fn update_watchers(&mut self) {
        self.scratch.sight.expect(self.state.watched.keys().len());
        let (mut lost, mut events) = (mem::take(&mut self.state.lost), mem::take(&mut self.events));
        let hidden = |was_lost: bool, (entity, target): (u64, u64)| {
            let [from, to] = [entity, target].map(|end| self.state.entities.path(end).to.position);
            let (seen, limits) = (self.transmittance(from, to), self.recipe());
            if was_lost { seen <= limits.sight_regained_above } else { seen < limits.sight_lost_below }
        };
        lost.replace(
            |before, next| {
                next.extend(self.watchers().filter(|&pair| hidden(before.binary_search(&pair).is_ok(), pair)))
            },
            |(entity, target), edge| match edge {
                Edge::Came => events.push(Event::SightLost { entity, target }),
                Edge::Went => events.push(Event::SightRegained { entity, target }),
            },
        );
        (self.state.lost, self.events) = (lost, events);
    }

    /// Clears a capsule of smoke, which closes again over `seconds`: a tunnel for a beam, or a hole for a blast.
    ///
    /// It changes the picture and sight, but not whom a screen blinds. It spares hot particles that are born with it
    /// or later, so an explosion shows in the hole that it opens.
    pub fn carve<const N: usize>(
        &mut self,
        from: impl Point<N>,
        to: impl Point<N>,
        radius: f32,
        seconds: impl Into<f64>,
    ) -> Outcome {
        let (Some(from), Some(to)) = (self.space().admit(from), self.space().admit(to)) else {
            return Outcome::BAD_POINT;
        };
        let seconds = seconds.into();
        if !(rule::AMOUNT.allows(&radius) && rule::SECONDS.allows(&seconds)) {
            return Outcome::Ignored("the radius or the time is negative, not finite, or out of range");
        }
        if self.state.carves.len() >= MAX_CARVES {
            return Outcome::Ignored("too many holes are open");
        }
        let carve = Carve { from, to, radius, age: Ticks::ZERO, lifetime: Ticks::of_setting(seconds) };
        self.invalidate_sight().carves.extend(carve.is_open().then_some(carve));
        Outcome::Done
    }

    pub(super) fn step_carves(&mut self, dt: Ticks) {
        self.invalidate_sight().carves.retain_mut(|carve| {
            carve.age += dt;
            carve.is_open()
        });
    }
}
