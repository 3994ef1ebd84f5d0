use smoke_core::__private::simd::{SimdLevel, dispatch};
use smoke_core::__private::{prefetch, sort_compactly};
use std::mem;

/// A pool is sorted by [`counting_sort`] if its births span at most this many numbers for each sprite.
const SLOTS_EACH: usize = 2;

/// Puts one pool's sprites in the order of their births, which is their drawing order under a 2D camera.
#[derive(Debug, Default)]
pub(crate) struct BirthOrder {
    /// Each sprite's `Ball::order`.
    pub births: Vec<u64>,
    /// A key in the high half, and a sprite's index in the low one.
    entries: Vec<u64>,
    spare_entries: Vec<u64>,
    /// For each birth in turn, its sprite's index.
    slots: Vec<u32>,
}

impl BirthOrder {
    /// Finds the order of the births, and forgets them.
    pub fn sort(&mut self) {
        let Self { births, entries, spare_entries, slots } = self;
        entries.clear();
        entries.reserve(births.capacity() + 1);
        spare_entries.resize(births.capacity(), 0);
        slots.resize(SLOTS_EACH * births.capacity(), 0);
        if !counting_sort(births, slots, entries) {
            let first = births.iter().copied().min().unwrap_or(0);
            let key = |birth: u64| u32::try_from(birth - first).unwrap_or(u32::MAX);
            entries.extend(births.iter().enumerate().map(|(index, &birth)| entry(key(birth), index)));
            sort_from_bit(entries, &mut spare_entries[..births.len()], 32);
            // An index changes when a neighbour dies, so it must not settle a tie.
            for tied in entries.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tied| tied.len() > 1) {
                let key = |entry: u64| (births[index_of(entry)], entry);
                sort_compactly(tied, |&a, &b| key(a) < key(b));
            }
        }
        births.clear();
    }

    /// Puts what belongs to each sprite in the order that the last [`sort`](Self::sort) found.
    pub fn apply<T: Copy>(&self, items: &mut [T], spare: &mut Vec<T>) {
        spare.clear();
        spare.reserve(self.births.capacity());
        spare.extend_from_slice(items);
        items.iter_mut().zip(&self.entries).for_each(|(item, &entry)| *item = spare[index_of(entry)]);
    }
}

/// The births of a steady flow are nearly consecutive, so each can go straight to a slot of its own. Fills
/// `entries` with them in order, unless they lie too far apart or two are the same.
fn counting_sort(births: &[u64], slots: &mut [u32], entries: &mut Vec<u64>) -> bool {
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
    births.iter().zip(0..).for_each(|(birth, index)| slots[(birth - first) as usize] = index);
    // With no branch, since the free slots fall at random.
    entries.resize(births.len() + 1, 0);
    let (sorted, mut taken) = (&mut entries[..], 0);
    for &index in &*slots {
        sorted[taken] = index.into();
        taken += usize::from(index != FREE);
    }
    entries.truncate(if taken == births.len() { taken } else { 0 });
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
    const ENTRIES_IN_A_LINE: usize = 8;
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
            // The processor cannot follow this many streams by itself.
            prefetch(to, *place as usize + ENTRIES_IN_A_LINE);
        }
        (from, to, is_in_spare) = (to, from, !is_in_spare);
    }
    if is_in_spare {
        to.copy_from_slice(from);
    }
}
