use super::state::State;
use crate::Vec3;
use crate::simulation::sight::{BallTree, Segment};
use crate::simulation::simd::SimdLevel;

/// Scratch for finding the tagged entities near a screen or a gas.
#[derive(Debug, Default)]
pub(super) struct Tagged {
    entities: Vec<(u64, Vec3)>,
    /// Over their points on the ground.
    tree: BallTree,
}

impl Tagged {
    pub fn rebuild(&mut self, state: &State) {
        self.entities.clear();
        if state.gases.iter().next().is_some() || state.screens.iter().any(|(_, it)| it.puffs().next().is_some()) {
            let tagged = state.entities.iter().filter(|(_, entity)| !entity.tags.is_empty());
            self.entities.extend(tagged.map(|(id, entity)| (id, entity.path.to.position)));
        }
        self.tree.rebuild(&self.entities, |&(_, point)| (state.environment.space.on_ground(point), 0.0));
    }

    /// Those within `reach` of a segment on the ground, and a few that just miss, each with its position.
    pub fn search(&self, simd: SimdLevel, segment: &Segment, reach: f32, mut found: impl FnMut(u64, Vec3)) {
        self.tree.search(simd, segment, reach, |index| found(self.entities[index].0, self.entities[index].1));
    }
}
