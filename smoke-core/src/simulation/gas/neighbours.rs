//! Which gases matter to each other: an elder of the same kind takes room, and another kind may smother.

use super::{Gas, GasRecipe};
use crate::Environment;
use crate::simulation::air::Air;
use crate::simulation::geometry::Aabb;
use crate::simulation::state::IdMap;

/// In metres: gases that are further apart mean nothing to each other.
const NEIGHBOURHOOD: f32 = 4.0;

/// The handles of the gases near one: those that take room from it, and those that smother it.
#[derive(Debug, Default)]
pub(super) struct Neighbours {
    pub elders: Vec<u64>,
    pub smotherers: Vec<u64>,
}

impl Neighbours {
    pub fn find(&mut self, id: u64, gases: &IdMap<Gas>, environment: &Environment) {
        self.elders.clear();
        self.smotherers.clear();
        let Some(gas) = gases.get(id) else { return };
        let near = gas.neighbourhood(environment);
        for (other_id, other) in gases.iter().filter(|(other, it)| *other != id && it.cloud.bounds.overlaps(&near)) {
            self.elders.extend((other_id < id && gas.shares_space_with(other)).then_some(other_id));
            self.smotherers.extend(gas.is_smothered_by(other).then_some(other_id));
        }
    }
}

/// A gas has changed, so those that give way to it look again.
pub(crate) fn wake_neighbours(id: u64, gases: &mut IdMap<Gas>, air: &mut Air, environment: &Environment) {
    let Some(gas) = gases.get(id).filter(|_| gases.len() > 1) else { return };
    // It may just have left some of the ground that it had.
    let (near, kind, is_loose) = (gas.neighbourhood(environment), gas.recipe.kind.clone(), gas.recipe.loose);
    for (other_id, other) in gases.iter_mut().filter(|(_, other)| other.neighbourhood(environment).overlaps(&near)) {
        let GasRecipe { loose, kind: own, smothered_by, .. } = &other.recipe;
        if other_id != id && *smothered_by == kind || other_id > id && !is_loose && !loose && *own == kind {
            other.wake(air);
        }
    }
}

impl Gas {
    /// Where other gases matter to it.
    fn neighbourhood(&self, environment: &Environment) -> Aabb {
        self.cloud.bounds.union(Aabb::between(self.position, self.position)).grown(NEIGHBOURHOOD * environment.metre())
    }

    fn shares_space_with(&self, other: &Self) -> bool {
        !self.recipe.loose && !other.recipe.loose && self.recipe.kind == other.recipe.kind
    }

    fn is_smothered_by(&self, other: &Self) -> bool {
        !self.recipe.smothered_by.is_empty() && self.recipe.smothered_by == other.recipe.kind
    }
}
