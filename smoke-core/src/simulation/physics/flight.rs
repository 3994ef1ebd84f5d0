//! Moves particles one at a time, and notes what became of each, for the parts that are born of them.

use glam::Vec3;

use super::{Mover, Steps};
use crate::Pool;
use crate::simulation::particles::Attributes;
use crate::simulation::step::Ticks;

/// One particle's way through one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub number: u64,
    pub from: Moment,
    pub to: Moment,
    pub is_born: bool,
    pub has_died: bool,
    /// The first surface that it ran into. The heading is that surface's normal.
    pub hit: Option<Moment>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    /// How long before the step's end it is.
    pub left: Ticks,
    pub position: Vec3,
    /// Its velocity.
    pub heading: Vec3,
}

impl Flight {
    /// Where it is, or at the same pace would be, this long before the step's end.
    pub fn position(&self, left: Ticks) -> Vec3 {
        let share = (self.from.left - left).share_of(self.from.left - self.to.left);
        self.from.position + (self.to.position - self.from.position) * share
    }
}

impl Mover<'_> {
    /// As [`advance`](Self::advance), with a log if there is one.
    #[inline]
    pub fn advance_with(&self, pool: &mut Pool<Attributes>, log: Option<&mut Vec<Flight>>) {
        let Some(log) = log else { return self.advance(pool) };
        for slot in (0..pool.len()).rev() {
            let flight = self.fly(pool, slot, self.seconds);
            if flight.has_died {
                pool.kill(slot);
            }
            log.push(flight);
        }
    }

    /// As [`catch_up`](Self::catch_up), for newborns of age 0, which may not live until the step's end.
    pub fn catch_up_logged(
        &self,
        pool: &mut Pool<Attributes>,
        sources: &[Vec3],
        ages: &[f64],
        mut log: impl FnMut(Flight),
    ) {
        for (slot, (&source, &age)) in (pool.len() - ages.len()..pool.len()).zip(sources.iter().zip(ages)).rev() {
            let flight = self.settle(source, &mut pool.positions[slot], age).then(|| self.fly(pool, slot, age));
            if flight.is_none_or(|flight| flight.has_died) {
                pool.remove(slot);
            }
            flight.into_iter().for_each(|flight| log(Flight { is_born: true, ..flight }));
        }
    }

    /// Moves and ages a particle through the last `seconds` of the step, or until it dies.
    fn fly(&self, pool: &mut Pool<Attributes>, slot: usize, seconds: f64) -> Flight {
        let moment = |left: f64, position, heading| Moment {
            left: Ticks::of_frame(left).unwrap_or_default(),
            position,
            heading,
        };
        let (position, velocity) = (&mut pool.positions[slot], &mut pool.velocities[slot]);
        let lived = seconds.min(f64::from(pool.lifetimes[slot] - pool.ages[slot]).max(0.0));
        let (from, mut hit) = (moment(seconds, *position, *velocity), None);
        let steps = Steps { spare: seconds - lived, ..self.cut(lived) };
        let survives = self
            .walk(position, velocity, &steps, |left, place, normal| _ = hit.get_or_insert(moment(left, place, normal)));
        let to = match hit {
            _ if survives => moment(seconds - lived, *position, *velocity),
            Some(hit) => hit,
            None => from,
        };
        pool.ages[slot] += seconds as f32;
        let has_died = !survives || lived < seconds || pool.ages[slot] >= pool.lifetimes[slot];
        Flight { number: pool.extras[slot].number, from, to, is_born: false, has_died, hit }
    }
}
