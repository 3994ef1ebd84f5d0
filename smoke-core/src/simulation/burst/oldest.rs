use crate::Pool;
use crate::simulation::particles::Attributes;

/// Kills a pool's oldest particles, for many bursts in one frame at the cost of a few searches.
#[derive(Debug, Default)]
pub(super) struct Oldest {
    /// The numbers and slots of the oldest that are alive, the very oldest last.
    queue: Vec<(u64, usize)>,
    /// How many the last search found. Each finds twice as many as the one before.
    found: usize,
}

/// A copy belongs to another pool, and knows nothing of it yet.
impl Clone for Oldest {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.forget();
    }
}

impl Oldest {
    /// Something else has moved particles to other slots.
    pub fn forget(&mut self) {
        self.queue.clear();
        self.found = 0;
    }

    pub fn kill_all_but(&mut self, keep: usize, pool: &mut Pool<Attributes>) {
        while pool.len() > keep {
            let Some((_, slot)) = self.queue.pop() else {
                self.search(pool.len() - keep, pool);
                continue;
            };
            let moved = (pool.extras[pool.len() - 1].number, pool.len() - 1);
            pool.kill(slot);
            if let Ok(place) = self.queue.binary_search_by(|other| moved.cmp(other)) {
                self.queue[place].1 = slot;
            }
        }
    }

    fn search(&mut self, least: usize, pool: &Pool<Attributes>) {
        self.found = least.max(2 * self.found).min(pool.len());
        self.queue.reserve(pool.capacity());
        self.queue.extend(pool.extras.iter().map(|attributes| attributes.number).zip(0..));
        self.queue.select_nth_unstable(self.found - 1);
        self.queue.truncate(self.found);
        self.queue.sort_unstable_by(|a, b| b.cmp(a));
    }
}
