//! Names a world's levels as they stand, so that what is kept about them can tell whether it still holds.

use super::Aabb;
use crate::simulation::state::clone_by_field;

/// After more changes than this, whatever was kept is forgotten as a whole.
const MOST_CHANGES: usize = 64;

/// The same levels have the same digest in any world, so a rollback forgets nothing.
#[derive(Debug, Default)]
pub(super) struct Revision {
    pub digest: u64,
    /// The latest changes, oldest first: the digest before each, and where it was.
    changes: Vec<(u64, Aabb)>,
}

clone_by_field!(Revision { digest, changes });

impl Revision {
    pub fn reset(&mut self, digest: u64) {
        self.digest = digest;
        self.changes.clear();
    }

    /// Within these bounds, a piece with the first digest has given way to one with the second.
    pub fn change(&mut self, [gone, come]: [u64; 2], bounds: Aabb) {
        if self.changes.len() == MOST_CHANGES {
            self.changes.remove(0);
        }
        self.changes.push((self.digest, bounds));
        self.digest = self.digest.wrapping_sub(gone).wrapping_add(come);
    }

    /// What has changed since the levels had this digest. None if nothing has.
    pub fn since(&self, digest: u64) -> Option<Changes<'_>> {
        let first = || self.changes.iter().rposition(|&(before, _)| before == digest);
        (digest != self.digest).then(|| Changes(first().map(|first| &self.changes[first..])))
    }
}

/// Where levels have changed, which is everywhere if that is not known.
#[derive(Clone, Copy, Debug)]
pub struct Changes<'a>(Option<&'a [(u64, Aabb)]>);

impl Changes<'_> {
    /// Nothing can be relied on.
    pub const EVERYWHERE: Self = Self(None);

    /// Whether any is within a region.
    pub fn reach(&self, region: Aabb) -> bool {
        self.0.is_none_or(|changes| changes.iter().any(|(_, bounds)| bounds.overlaps(&region)))
    }
}
