use smoke_core::__private::simd::{SimdLevel, dispatch};
use smoke_core::__private::sort_compactly;
use std::mem;

use crate::Stamp;

/// A pool is sorted by [`counting_sort`] if its births span at most this many numbers for each sprite.
const SLOTS_EACH: usize = 2;

/// Puts sprites in drawing order under a 2D camera: by pool, and then by birth.
#[derive(Debug, Default)]
pub(crate) struct BirthOrder {
    /// Each sprite's `Ball::order`.
    births: Vec<u64>,
    /// Where in `births` each pool but the first begins.
    pool_starts: Vec<usize>,
    /// A key in the high half, and a sprite's index in the low one.
    entries: Vec<u64>,
    spare_entries: Vec<u64>,
    spare_stamps: Vec<Stamp>,
    /// For each birth of one pool in turn, its sprite's index.
    slots: Vec<u32>,
}

impl BirthOrder {
    pub fn clear(&mut self) {
        self.births.clear();
        self.pool_starts.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.births.is_empty()
    }

    pub fn next_pool(&mut self) {
        if self.pool_starts.last().copied().unwrap_or(0) < self.births.len() {
            self.pool_starts.push(self.births.len());
        }
    }

    #[inline]
    pub fn push(&mut self, birth: u64) {
        self.births.push(birth);
    }

    #[inline]
    pub fn extend(&mut self, births: impl Iterator<Item = u64>) {
        self.births.extend(births);
    }

    pub fn sort(&mut self, sprites: &mut Vec<Stamp>) {
        self.entries.clear();
        self.entries.reserve(sprites.capacity() + 1);
        self.spare_entries.resize(sprites.capacity(), 0);
        self.slots.resize(SLOTS_EACH * sprites.capacity(), 0);
        self.next_pool();
        for pool in 0..self.pool_starts.len() {
            let start = self.entries.len();
            let births = &self.births[start..self.pool_starts[pool]];
            if !counting_sort(births, start, &mut self.slots, &mut self.entries) {
                let first = births.iter().copied().min().unwrap_or(0);
                let key = |birth: u64| u32::try_from(birth - first).unwrap_or(u32::MAX);
                self.entries.extend(births.iter().zip(start..).map(|(&birth, index)| entry(key(birth), index)));
                self.sort_from(start);
            }
        }
        let mut spare = mem::take(&mut self.spare_stamps);
        self.follow(sprites, &mut spare);
        self.spare_stamps = spare;
    }

    /// Moves what belongs to each sprite as the last [`sort`](Self::sort) moved the sprites.
    pub fn follow<T: Copy>(&self, items: &mut Vec<T>, spare: &mut Vec<T>) {
        spare.clear();
        spare.reserve(items.capacity());
        spare.extend(self.entries.iter().map(|&entry| items[index_of(entry)]));
        mem::swap(items, spare);
    }

    fn sort_from(&mut self, start: usize) {
        let entries = &mut self.entries[start..];
        sort_from_bit(entries, &mut self.spare_entries[..entries.len()], 32);
        // An index changes when a neighbour dies, so it must not settle a tie.
        for tied in entries.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tied| tied.len() > 1) {
            let key =
                |index: usize| (self.pool_starts.partition_point(|&start| start <= index), self.births[index], index);
            sort_compactly(tied, |&a, &b| key(index_of(a)) < key(index_of(b)));
        }
    }
}

/// The births of a steady flow are nearly consecutive, so each can go straight to a slot of its own. Adds them to
/// `entries` in order, unless they lie too far apart or two are the same.
fn counting_sort(births: &[u64], start: usize, slots: &mut [u32], entries: &mut Vec<u64>) -> bool {
    const FREE: u32 = u32::MAX;
    let (mut first, mut last) = (u64::MAX, 0);
    dispatch!(SimdLevel::new(), _ => for &birth in births {
        (first, last) = (first.min(birth), last.max(birth));
    });
    if last.saturating_sub(first) >= (SLOTS_EACH * births.len()) as u64 {
        return births.is_empty();
    }
    let slots = &mut slots[..=(last - first) as usize];
    slots.fill(FREE);
    births.iter().zip(start as u32..).for_each(|(birth, index)| slots[(birth - first) as usize] = index);
    // With no branch, since the free slots fall at random.
    entries.resize(start + births.len() + 1, 0);
    let (sorted, mut taken) = (&mut entries[start..], 0);
    for &index in &*slots {
        sorted[taken] = index.into();
        taken += usize::from(index != FREE);
    }
    entries.truncate(if taken == births.len() { start + taken } else { start });
    taken == births.len()
}

fn entry(key: u32, index: usize) -> u64 {
    u64::from(key) << 32 | index as u64
}

fn index_of(entry: u64) -> usize {
    entry as u32 as usize
}

/// A whole number that falls as the depth grows.
#[inline]
pub(crate) fn far_first(depth: f32) -> u32 {
    let bits = depth.to_bits();
    if depth.is_sign_negative() { bits } else { !bits & u32::MAX >> 1 }
}

/// A radix sort of entries whose lower bits are in order already. It skips the bits that all of them share.
pub(crate) fn sort_from_bit(entries: &mut [u64], spare: &mut [u64], lowest_bit: u32) {
    const DIGIT_BITS: u32 = 11;
    const WORTH_COUNTING: usize = 768;
    if entries.len() < WORTH_COUNTING {
        return entries.sort_unstable();
    }
    let mut differing = entries.iter().fold(0, |bits, entry| bits | (entry ^ entries[0])) >> lowest_bit << lowest_bit;
    let (mut from, mut to, mut is_in_spare) = (entries, spare, false);
    while differing != 0 {
        let shift = differing.trailing_zeros();
        differing &= !(((1 << DIGIT_BITS) - 1) << shift);
        let digit = |entry: u64| (entry >> shift) as usize % (1 << DIGIT_BITS);
        let mut places = [0_u32; 1 << DIGIT_BITS];
        from.iter().for_each(|&entry| places[digit(entry)] += 1);
        places.iter_mut().fold(0, |start, count| start + mem::replace(count, start));
        for &entry in from.iter() {
            let place = &mut places[digit(entry)];
            to[*place as usize] = entry;
            *place += 1;
        }
        (from, to, is_in_spare) = (to, from, !is_in_spare);
    }
    if is_in_spare {
        to.copy_from_slice(from);
    }
}
