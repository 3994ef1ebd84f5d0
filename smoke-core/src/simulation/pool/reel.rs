//! The particles of many pools, one after another, as a history keeps them.

use glam::Vec3;

use super::{Pool, each_channel};

/// Its channels are those of a pool, but that most of its particles have no velocity there.
#[derive(Debug, Default)]
pub(crate) struct Reel<T>(Pool<T>);

/// How far a reel has been read: in particles, and in velocities.
#[derive(Clone, Copy, Default)]
pub(crate) struct ReelPlace(usize, usize);

impl<T: Copy + Default> Reel<T> {
    /// Empties it, with room for this many particles and few more.
    pub fn clear_for(&mut self, count: usize) {
        let pool = &mut self.0;
        pool.clear();
        if !(count..=count + count / 8 + 32).contains(&pool.positions.capacity()) {
            each_channel!(@ [positions ages lifetimes sizes colors extras] pool channel () {
                *channel = Vec::with_capacity(count + count / 32)
            });
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Pool<T>, has_velocities: bool) {
        let pool = &mut self.0;
        if !other.is_empty() {
            each_channel!(@ [positions ages lifetimes sizes colors extras] pool mine (other theirs) mine.extend_from_slice(theirs));
            pool.velocities.extend_from_slice(if has_velocities { &other.velocities } else { &[] });
        }
    }

    /// Puts the next particles in place of a pool's. Those that were added with no velocity stand still.
    pub fn read(&self, place: &mut ReelPlace, count: usize, has_velocities: bool, into: &mut Pool<T>) {
        let (pool, ReelPlace(first, moving)) = (&self.0, *place);
        *place = ReelPlace(first + count, moving + if has_velocities { count } else { 0 });
        each_channel!(@ [positions ages lifetimes sizes colors extras] into mine (pool theirs) theirs[first..place.0].clone_into(mine));
        pool.velocities[moving..place.1].clone_into(&mut into.velocities);
        into.velocities.resize(count, Vec3::ZERO);
        into.capacity = into.capacity.max(count as u32);
    }
}
