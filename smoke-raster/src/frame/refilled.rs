use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// A list that is filled anew in each frame. Unlike a `Vec`, it can grow over what it once held without writing there.
#[derive(Debug)]
pub(super) struct Refilled<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Zeroable> Refilled<T> {
    /// Adds this many items, whose values are left over and must be replaced.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> &mut [T] {
        let start = self.len;
        self.len += count;
        if self.items.len() < self.len {
            self.reserve(0);
        }
        &mut self.items[start..self.len]
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.grow(1)[0] = item;
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    /// Makes room for this many more items.
    #[inline(never)]
    pub fn reserve(&mut self, count: usize) {
        self.items.resize(self.items.len().max((self.len + count).next_power_of_two()), T::zeroed());
    }
}

impl<T> Default for Refilled<T> {
    fn default() -> Self {
        Self { items: Vec::new(), len: 0 }
    }
}

impl<T> Deref for Refilled<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Refilled<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
