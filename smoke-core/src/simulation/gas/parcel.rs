use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};

use super::flood::Site;
use crate::simulation::step::Ticks;

/// A few cells' worth of gas, which is drawn as one ball. All that it does is a function of its gas's age, so the frame
/// rate cannot change it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Parcel {
    born: u64,
    /// When it last began to swell or to dwindle, how much of it there was then, and what each second adds.
    since: u64,
    level: f32,
    rate: f32,
    /// The share of its run-up that it covers in a second.
    pace: f32,
    pub cell: IVec3,
    /// From its cell to where it was born.
    pub spawn_offset: Vec3,
    /// From its cell to where it rests, against the walls beside that.
    pub rest_offset: Vec3,
    /// How many cells were filled before its own.
    pub rank: u32,
    /// The last search that wanted it.
    pub search: u32,
}

impl Parcel {
    /// One that swells from nothing, and rolls to its cell, over `seconds`.
    pub fn new(&Site { cell, spawn_offset, rest_offset, .. }: &Site, born: Ticks, seconds: f32) -> Self {
        Self {
            born: born.0,
            since: born.0,
            rate: 1.0 / seconds,
            pace: 0.6 / seconds,
            cell,
            spawn_offset,
            rest_offset,
            ..Self::zeroed()
        }
    }

    pub fn born(&self) -> Ticks {
        Ticks(self.born)
    }

    /// How much of it there is, from 0 to 1.
    #[inline]
    pub fn presence(&self, now: Ticks) -> f32 {
        (self.level + self.rate * (now - Ticks(self.since)).seconds() as f32).clamp(0.0, 1.0)
    }

    /// The share of its run-up that is still to go. It slows as it arrives.
    #[inline]
    pub fn lag(&self, now: Ticks) -> f32 {
        let left = (1.0 - self.pace * (now - self.born()).seconds() as f32).clamp(0.0, 1.0);
        left * left * left
    }

    pub fn is_leaving(&self) -> bool {
        self.rate < 0.0
    }

    pub fn is_gone(&self, now: Ticks) -> bool {
        self.is_leaving() && self.presence(now) == 0.0
    }

    /// Swells from now on, or for negative `seconds` dwindles, at the rate that takes all of it that long.
    pub fn turn(&mut self, now: Ticks, seconds: f32) {
        (self.level, self.since, self.rate) = (self.presence(now), now.0, 1.0 / seconds);
    }

    pub fn is_valid(&self) -> bool {
        [self.level, self.rate, self.pace].iter().all(|number| number.abs() <= 1e3)
            && (self.spawn_offset + self.rest_offset).is_finite()
    }
}
