//! Keeps the results of a pure function from frame to frame, in bounded memory.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

/// What has not been asked for in one to two times this many frames is dropped.
const LIFE: u32 = 256;

/// It holds at most `MOST` results. Any more are worked out each time, so no answer depends on what it holds.
#[derive(Debug)]
pub struct Memo<K, V, const MOST: usize> {
    /// Each with whether it has been asked for since the last sweep.
    kept: HashMap<K, (V, bool), BuildHasherDefault<WordHasher>>,
    frames: u32,
}

impl<K: Hash + Eq, V, const MOST: usize> Memo<K, V, MOST> {
    /// It has room for none or for this many, so a small scene allocates once.
    const LEAST: usize = MOST / 16;

    /// The result for a key, if it is kept.
    #[inline]
    pub fn get(&mut self, key: &K) -> Option<&mut V> {
        let (value, is_used) = self.kept.get_mut(key)?;
        *is_used = true;
        Some(value)
    }

    /// The result for a key, which is worked out unless it is kept.
    #[inline]
    pub fn get_or_keep(&mut self, key: K, work_out: impl FnOnce() -> V) -> V
    where
        V: Copy,
    {
        self.get(&key).copied().unwrap_or_else(|| {
            let value = work_out();
            self.keep(key, value);
            value
        })
    }

    /// Keeps a result, in place of any for its key or else if there is room.
    pub fn keep(&mut self, key: K, value: V) {
        if self.kept.len() < MOST || self.kept.contains_key(&key) {
            self.kept.reserve(Self::LEAST.saturating_sub(self.kept.len()));
            self.kept.insert(key, (value, true));
        }
    }

    /// Drops the results that no longer hold.
    pub fn retain(&mut self, mut holds: impl FnMut(&K, &V) -> bool) {
        self.kept.retain(|key, (value, _)| holds(key, value));
    }

    /// A frame has passed. Now and then it drops what is out of use, and gives that memory back.
    pub fn age(&mut self) {
        // A full one makes room sooner.
        self.frames += if self.kept.len() < MOST { 1 } else { LIFE / 8 };
        if self.frames >= LIFE {
            self.frames = 0;
            self.kept.retain(|_, (_, is_used)| std::mem::take(is_used));
            if self.kept.len() < self.kept.capacity() / 8 {
                self.kept.shrink_to(if self.kept.is_empty() { 0 } else { Self::LEAST.max(2 * self.kept.len()) });
            }
        }
    }
}

impl<K, V, const MOST: usize> Default for Memo<K, V, MOST> {
    fn default() -> Self {
        Self { kept: HashMap::default(), frames: 0 }
    }
}

/// A key of a few words. Unlike an array, it is hashed and compared with no call.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Bits<const N: usize>(pub [u32; N]);

impl<const N: usize> PartialEq for Bits<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |differing, (own, other)| differing | own ^ other) == 0
    }
}

impl<const N: usize> Hash for Bits<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for pair in self.0.chunks(2) {
            hasher.write_u64(pair.iter().fold(0, |both, &word| both << 32 | u64::from(word)));
        }
    }
}

/// A quick hash for keys of a few numbers that come from our own arithmetic.
#[derive(Default)]
pub struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_ne_bytes(word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_is_in_use_and_gives_back_the_rest() {
        let mut memo = Memo::<u32, u32, 1000>::default();
        (0..5000).for_each(|key| memo.keep(key, key));
        assert_eq!(memo.kept.len(), 1000);
        for _ in 0..2 * LIFE {
            assert_eq!(memo.get(&7), Some(&mut 7));
            memo.age();
        }
        assert!(memo.kept.len() == 1 && memo.kept.capacity() < 125);
        (0..2 * LIFE).for_each(|_| memo.age());
        assert_eq!(memo.kept.capacity(), 0);
    }
}
