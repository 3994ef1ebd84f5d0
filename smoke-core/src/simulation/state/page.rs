//! A few neighbouring entries of an [`IdMap`](super::IdMap).

/// The most entries in a page.
pub(super) const PAGE: usize = 64;

/// Its ids are in order. Its values may be large, so they stay where they are put until all are next gone through.
#[derive(Clone, Debug)]
pub(super) struct Page<T, K> {
    pub ids: Vec<K>,
    values: Vec<T>,
    /// Where each id's value is, unless that is at the id's own place.
    slots: Option<[u8; PAGE]>,
}

impl<T, K> Page<T, K> {
    pub fn with_capacity(room: usize) -> Self {
        Self { ids: Vec::with_capacity(room), values: Vec::with_capacity(room), slots: None }
    }

    #[inline]
    fn slot(&self, place: usize) -> usize {
        self.slots.as_ref().map_or(place, |slots| slots[place].into())
    }

    #[inline]
    pub fn value(&self, place: usize) -> &T {
        &self.values[self.slot(place)]
    }

    #[inline]
    pub fn value_mut(&mut self, place: usize) -> &mut T {
        let slot = self.slot(place);
        &mut self.values[slot]
    }

    /// Its ids, and its values in the same order.
    #[inline]
    pub fn sorted_mut(&mut self) -> (&mut Vec<K>, &mut Vec<T>) {
        if let Some(slots) = self.slots.take() {
            put_in_order(&mut self.values, slots);
        }
        (&mut self.ids, &mut self.values)
    }

    pub fn insert(&mut self, place: usize, id: K, value: T) {
        let count = self.ids.len();
        if let Some(slots) = self.slots_unless(place == count) {
            slots.copy_within(place..count, place + 1);
            slots[place] = count as u8;
        }
        self.ids.insert(place, id);
        self.values.push(value);
    }

    pub fn remove(&mut self, place: usize) -> T {
        let (slot, last) = (self.slot(place), self.ids.len() - 1);
        if let Some(slots) = self.slots_unless(place == last) {
            slots.copy_within(place + 1..=last, place);
            slots.iter_mut().for_each(|other| *other = if *other == last as u8 { slot as u8 } else { *other });
        }
        self.ids.remove(place);
        self.values.swap_remove(slot)
    }

    /// The slots to change, unless the values are in order and a change at their end leaves them so.
    fn slots_unless(&mut self, is_at_end: bool) -> Option<&mut [u8; PAGE]> {
        let stays_in_order = size_of::<T>() == 0 || (is_at_end && self.slots.is_none());
        (!stays_in_order).then(|| self.slots.get_or_insert_with(|| std::array::from_fn(|place| place as u8)))
    }

    /// Moves the entries from a place on to the end of another page.
    pub fn move_tail_to(&mut self, first: usize, other: &mut Self) {
        let ((ids, values), (other_ids, other_values)) = (self.sorted_mut(), other.sorted_mut());
        other_ids.extend(ids.drain(first..));
        other_values.extend(values.drain(first..));
    }
}

/// Follows each cycle of the `slots`.
fn put_in_order<T>(values: &mut [T], mut slots: [u8; PAGE]) {
    for start in 0..values.len() {
        let mut place = start;
        loop {
            let slot = usize::from(std::mem::replace(&mut slots[place], place as u8));
            if slot == start {
                break;
            }
            values.swap(place, slot);
            place = slot;
        }
    }
}
