use glam::Vec3;

use super::{ImportError, Result};
use crate::limits::MAX_LEVEL_PIECES;
use crate::simulation::space::in_range;
use crate::{Level, Stops};

/// A mesh's triangles, in the order of their file.
#[derive(Default)]
pub(crate) struct Triangles {
    pub all: Vec<[Vec3; 3]>,
    /// What each stops, if it is a wall.
    pub stops: Vec<Option<Stops>>,
}

impl Triangles {
    pub(super) fn expect(count: usize) -> Result<()> {
        match count <= MAX_LEVEL_PIECES {
            true => Ok(()),
            false => Err(ImportError::new("the mesh has more than the limit of 4 million triangles")),
        }
    }

    pub(super) fn push(&mut self, corners: [Vec3; 3], stops: Option<Stops>) -> Result<()> {
        Self::expect(self.all.len() + 1)?;
        if let Some(corner) = corners.into_iter().find(|&corner| !in_range(corner)) {
            return Err(ImportError::new(format_args!(
                "a corner is at {corner}, but coordinates must be from -1e9 to 1e9"
            )));
        }
        self.all.push(corners);
        self.stops.push(stops);
        Ok(())
    }

    pub(super) fn none_in(format: &str) -> ImportError {
        ImportError::new(format_args!("the file has no faces, read as {format}"))
    }

    pub(super) fn into_level(self) -> Level {
        let mut level = Level::new();
        for (&triangle, stops) in self.all.iter().zip(self.stops) {
            stops.into_iter().for_each(|stops| level.add_triangles(&[triangle], stops));
        }
        level
    }
}
