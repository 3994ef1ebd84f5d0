//! A level in a save that does not hold it: which one it is, where it stands, and the tiles that have changed.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::grid::Patch;
use super::{LevelId, PlacedLevel};
use crate::Error;
use crate::simulation::save::Allowance;

/// A patch copies a chunk, and at worst a page of them.
const BYTES_PER_PATCH: usize = 3000;

#[derive(Serialize, Deserialize)]
pub(crate) struct NamedLevel {
    id: LevelId,
    name: Arc<str>,
    /// As it was added, and as it is.
    first_digest: u64,
    digest: u64,
    origin: Vec3,
    #[serde(with = "crate::simulation::save::bytes")]
    patches: Vec<Patch>,
}

impl NamedLevel {
    pub fn of(level: &PlacedLevel) -> Self {
        let &PlacedLevel { id, first_digest, origin, .. } = level;
        Self { id, name: level.name.clone(), first_digest, digest: level.digest(), origin, patches: level.patches() }
    }

    /// Makes it of one of the game's `own`, which are in the order of their first digests.
    pub fn find(&self, own: &[&PlacedLevel], allowance: &mut Allowance) -> Result<PlacedLevel, Error> {
        let Ok(place) = own.binary_search_by_key(&self.first_digest, |level| level.first_digest) else {
            let is_taken = own.iter().any(|level| level.name == self.name);
            return Err(if is_taken { Error::OtherLevel } else { Error::MissingLevel }(self.name.to_string()));
        };
        allowance.take(self.patches.len(), BYTES_PER_PATCH)?;
        // The world holds it, and so does its broad phase.
        allowance.take(4, size_of::<PlacedLevel>())?;
        let mut level = own[place].patched(&self.patches).ok_or(Error::DamagedSave)?;
        (level.id, level.origin, level.name) = (self.id, self.origin, self.name.clone());
        (level.digest() == self.digest).then_some(level).ok_or(Error::DamagedSave)
    }
}
