//! The births of a steady flow are nearly consecutive. So each of its stamps can be written once, straight into the place
//! of its birth, and the gaps closed afterwards. That takes a fraction of the memory and the time of sorting them.

use std::ops::RangeInclusive;

use smoke_core::__private::lanes::LANES;

use super::refilled::Refilled;
use crate::Stamp;

/// A pool gets seats if its births span at most this many numbers for each particle.
const SEATS_EACH: u64 = 2;

/// A place at the end of some stamps for every birth number in one pool's range.
#[derive(Debug, Default)]
pub(super) struct Seats {
    /// The place of the first, and its birth number.
    start: usize,
    first_birth: u64,
    /// A bit for each that holds a stamp. There are none while no pool is being seated.
    taken: Vec<u64>,
}

impl Seats {
    /// Adds seats to the stamps for a pool of `count` particles, unless most would stay empty.
    pub fn open(&mut self, births: RangeInclusive<u64>, count: usize, stamps: &mut Refilled<Stamp>) {
        let (span, most) = (births.end().wrapping_sub(*births.start()), SEATS_EACH * count as u64);
        if span < most {
            (self.start, self.first_birth) = (stamps.len(), *births.start());
            self.taken.reserve((most as usize / 64 + 1).next_power_of_two());
            self.taken.resize(span as usize / 64 + 1, 0);
            stamps.grow(64 * self.taken.len());
        }
    }

    #[inline(always)]
    pub fn are_open(&self) -> bool {
        !self.taken.is_empty()
    }

    /// Where the stamp of a birth belongs, if it is in the range.
    #[inline(always)]
    pub fn place_of(&self, birth: u64) -> usize {
        self.start.wrapping_add(birth.wrapping_sub(self.first_birth) as usize)
    }

    /// Seats the stamps of some lanes, up to the first that finds no free seat. Returns the lanes that are left.
    #[inline(always)]
    pub fn fill(
        &mut self,
        mut lanes: u16,
        births: &[u64; LANES],
        write: impl Fn(usize, &mut Stamp),
        stamps: &mut [Stamp],
    ) -> u16 {
        let (taken, first_birth) = (&mut self.taken[..], self.first_birth);
        let rows = &mut stamps[self.start..].as_chunks_mut::<64>().0[..taken.len()];
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let seat = births[lane].wrapping_sub(first_birth);
            let (row, column) = (usize::try_from(seat / 64).unwrap_or(usize::MAX), seat as usize % 64);
            let Some(word) = taken.get_mut(row).filter(|word| **word >> column & 1 == 0) else { break };
            *word |= 1 << column;
            write(lane, &mut rows[row][column]);
            lanes &= lanes - 1;
        }
        lanes
    }

    /// Those of the seated stamps, in order.
    pub fn births(&self) -> impl Iterator<Item = u64> {
        let seats = (0..64 * self.taken.len()).filter(|seat| self.taken[seat / 64] >> (seat % 64) & 1 == 1);
        seats.map(|seat| self.first_birth + seat as u64)
    }

    /// Moves the seated stamps together.
    pub fn close(&mut self, stamps: &mut Refilled<Stamp>) {
        let (all, mut end) = (&mut stamps[..], self.start);
        for (mut word, first) in self.taken.drain(..).zip((self.start..).step_by(64)) {
            if word == u64::MAX {
                all.copy_within(first..first + 64, end);
                end += 64;
                continue;
            }
            while word != 0 {
                all[end] = all[first + word.trailing_zeros() as usize];
                (word, end) = (word & (word - 1), end + 1);
            }
        }
        stamps.truncate(end);
    }
}
