//! Which gases matter to each other: an elder of the same kind takes room, and another kind may smother.

use super::{Gas, GasRecipe};
use crate::Environment;
use crate::simulation::air::{Air, TICK};
use crate::simulation::geometry::Aabb;
use crate::simulation::state::IdMap;
use crate::simulation::step::Ticks;

/// In metres: gases that are further apart mean nothing to each other.
const NEIGHBOURHOOD: f32 = 4.0;

/// Orders gases by when they began, eldest first. So the order in which a machine heard of them decides nothing, unless
/// they began together and have no keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// From the start of the step.
    began: i128,
    key: Option<u64>,
    pub id: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub rank: Rank,
    /// At its last tick. Its own clock has got as far as the frames happen to have taken it.
    pub age: Ticks,
}

/// The gases near one, by rank: those that take room from it, and those that smother it.
#[derive(Debug, Default)]
pub(super) struct Neighbours {
    pub elders: Vec<Neighbour>,
    pub smotherers: Vec<Neighbour>,
}

impl Neighbours {
    /// At a time in the step.
    pub fn find(&mut self, id: u64, time: Ticks, gases: &IdMap<Gas>, environment: &Environment) {
        self.elders.clear();
        self.smotherers.clear();
        let Some(gas) = gases.get(id) else { return };
        let near = gas.neighbourhood(environment);
        for (other_id, other) in gases.iter().filter(|(other, it)| *other != id && it.cloud.bounds.overlaps(&near)) {
            let (rank, age) = (other.rank(other_id), other.age_at(time));
            let neighbour = Neighbour { rank, age: TICK.times((age - Ticks(1)).0 / TICK.0) };
            let note = |list: &mut Vec<Neighbour>| list.insert(list.partition_point(|it| it.rank < rank), neighbour);
            if age < other.end() {
                (rank < gas.rank(id) && gas.shares_space_with(other)).then(|| note(&mut self.elders));
                gas.is_smothered_by(other).then(|| note(&mut self.smotherers));
            }
        }
    }
}

/// A gas has changed, so those that give way to it look again.
pub(crate) fn wake_neighbours(id: u64, gases: &mut IdMap<Gas>, air: &mut Air, environment: &Environment) {
    let Some(gas) = gases.get(id).filter(|_| gases.len() > 1) else { return };
    // It may just have left some of the ground that it had.
    let (near, kind, is_loose) = (gas.neighbourhood(environment), gas.recipe.kind.clone(), gas.recipe.loose);
    let rank = gas.rank(id);
    for (other_id, other) in gases.iter_mut().filter(|(_, other)| other.neighbourhood(environment).overlaps(&near)) {
        let GasRecipe { loose, kind: own, smothered_by, .. } = &other.recipe;
        let is_junior = other.rank(other_id) > rank;
        if other_id != id && *smothered_by == kind || is_junior && !is_loose && !loose && *own == kind {
            other.wake(air);
        }
    }
}

impl Gas {
    pub(super) fn rank(&self, id: u64) -> Rank {
        Rank { began: i128::from(self.reached.0) - i128::from(self.age.0), key: self.key(), id }
    }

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
