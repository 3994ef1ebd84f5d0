//! The velocity of a body that is placed at another rate than the world is updated.
//!
//! Frame by frame, such a body seems to stand and then to leap, or to take two ticks in one frame. Each of those jerks is
//! soon undone by the opposite one, which no real motion does for long. While that goes on, its velocity is smoothed.

use serde::{Deserialize, Serialize};

use super::World;
use crate::Vec3;
use crate::simulation::space::in_range;
use crate::simulation::state::Invariants;

/// A change of velocity from one frame to the next is a jerk, if it is this share of the greater speed.
const JERK: f32 = 0.15;
/// In seconds: the longest tick that is recognized.
const LONGEST_TICK: f32 = 0.125;
/// In seconds: for how long a body is taken to move in ticks, after the last sign of it.
const MEMORY: f32 = 5.0;
/// In seconds: the lag of each of the two filters.
const SMOOTHING: f32 = 0.06;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pace {
    /// Over the last frame.
    last: Vec3,
    /// The last jerk, and for how long it may still be undone.
    jerk: (Vec3, f32),
    /// For how long it is still taken to move in ticks.
    ticking: f32,
    /// For how long it has stood, and the longest that it has stood between two ticks.
    standing: [f32; 2],
    /// The velocity through one low-pass filter and through two, each with the weight of what it has taken in.
    filtered: [(Vec3, f32); 2],
}

impl Pace {
    /// Takes in a frame's move, and gives the velocity to use in place of the frame's own, if any.
    #[inline]
    fn follow(&mut self, travel: Vec3, dt: f32) -> Option<Vec3> {
        let velocity = travel / dt;
        if dt >= LONGEST_TICK || !in_range(velocity) {
            *self = Self::default();
            return None;
        }
        self.note_jerk(velocity, dt);

        let [stood, longest] = self.standing;
        self.standing = if travel == Vec3::ZERO { [(stood + dt).min(MEMORY), longest] } else { [0.0, longest] };
        if travel != Vec3::ZERO && stood < LONGEST_TICK {
            self.standing[1] = longest.max(stood);
        }
        let patience = if self.standing[1] > 0.0 { 2.0 * self.standing[1] + dt } else { LONGEST_TICK };
        if self.standing[0] > patience.min(LONGEST_TICK) {
            self.filtered = Default::default();
            return None;
        }
        let (share, mut input) = (dt / (dt + SMOOTHING), (velocity, 1.0));
        for (mean, weight) in &mut self.filtered {
            (*mean, *weight) = (*mean + (input.0 - *mean) * share, *weight + (input.1 - *weight) * share);
            input = (*mean, *weight);
        }
        (self.ticking > 0.0).then(|| input.0 / input.1).filter(|&velocity| in_range(velocity))
    }

    #[inline]
    fn note_jerk(&mut self, velocity: Vec3, dt: f32) {
        let (change, (jerk, time_left)) = (velocity - self.last, self.jerk);
        (self.jerk.1, self.ticking) = ((time_left - dt).max(0.0), (self.ticking - dt).max(0.0));
        if change.length_squared() > JERK * JERK * velocity.length_squared().max(self.last.length_squared()) {
            if time_left > 0.0 && (change + jerk).length_squared() < 0.25 * jerk.length_squared() {
                self.ticking = MEMORY;
            }
            self.jerk = (change, LONGEST_TICK);
        }
        self.last = velocity;
    }
}

impl Invariants for Pace {
    fn is_valid(&self) -> bool {
        let Self { last, jerk, ticking, standing: [stood, longest], filtered: [once, twice] } = *self;
        [(last, ticking), jerk, once, twice].iter().all(|(vector, number)| vector.is_finite() && number.is_finite())
            && (stood + longest).is_finite()
    }
}

impl World {
    /// Lends a velocity, for one update, to each entity that moves in ticks and has been given none.
    pub(super) fn lend_velocities(&mut self, dt: f32) {
        let Self { state, scratch, .. } = self;
        for (id, entity) in state.entities.iter_mut() {
            let is_at_rest = entity.path.travel() == Vec3::ZERO && entity.pace.standing[0] >= MEMORY;
            if !is_at_rest && entity.path.to.velocity.is_none() {
                entity.path.to.velocity = entity.pace.follow(entity.path.travel(), dt);
                if entity.path.to.velocity.is_some() {
                    scratch.lent.push(id);
                    scratch.broad_phase.get_mut().into_iter().for_each(|it| it.follow(id, entity.path));
                }
            }
        }
    }

    pub(super) fn take_velocities_back(&mut self) {
        while let Some(entity) = self.scratch.lent.pop() {
            self.give_velocity(entity, None);
        }
    }
}
