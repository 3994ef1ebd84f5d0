//! Corners in an entity's way through one update. Only its own smoke is stepped leg by leg, so a thousand entities that
//! turn at a thousand times cost no more updates than one.

use super::World;
use crate::simulation::step::Ticks;
use crate::{Path, Pose, Step};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "scene"), allow(dead_code, reason = "only a scene knows a way ahead of time"))]
pub(crate) struct Corner {
    pub entity: u64,
    /// From the start of the update.
    pub after: Ticks,
    pub arriving: Pose,
    /// Another pose is a teleport. With none its smoke ends here, and it is about to be removed.
    pub leaving: Option<Pose>,
}

/// Those of the next update. They are no part of the state, since that update follows at once.
#[derive(Debug, Default)]
pub(super) struct Corners(Vec<Corner>);

impl World {
    /// An entity passes a corner on its way to where it is placed. Walls, colliders and gases still go straight.
    #[cfg(feature = "scene")]
    pub(crate) fn add_corner(&mut self, corner: Corner) {
        self.scratch.corners.0.push(corner);
    }
}

/// A straight part of an entity's way.
pub(super) struct Leg<'a> {
    pub step: Step<'a>,
    pub path: Path,
    /// Whether its smoke ends with this leg.
    pub is_last: bool,
}

impl Corners {
    pub fn sort(&mut self) {
        self.0.sort_unstable_by_key(|corner| (corner.entity, corner.after, corner.leaving.is_none()));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Hands over each leg of an entity's `path`: the whole of it, unless there are corners.
    #[inline]
    pub fn follow<'a>(&self, entity: Option<u64>, path: Path, step: Step<'a>, mut take: impl FnMut(Leg<'a>)) {
        let first = self.0.partition_point(|corner| Some(corner.entity) < entity);
        let (mut from, mut start) = (path.from, Ticks::ZERO);
        for corner in self.0[first..].iter().take_while(|corner| Some(corner.entity) == entity) {
            let (end, is_last) = (corner.after.min(step.dt), corner.leaving.is_none());
            take(Leg { step: step.part(start, end), path: Path { from, to: corner.arriving }, is_last });
            let Some(leaving) = corner.leaving else {
                return take(Leg { step: step.part(end, step.dt), path: corner.arriving.into(), is_last: false });
            };
            (from, start) = (leaving, end);
        }
        let step = if start == Ticks::ZERO { step } else { step.part(start, step.dt) };
        take(Leg { step, path: Path { from, to: path.to }, is_last: false });
    }
}
