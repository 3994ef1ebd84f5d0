//! Opens the gas of save format 2, which was a list of balls on a lattice of cells.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};

use super::parcel::Parcel;
use super::{Gas, Schedule};
use crate::Environment;
use crate::limits::MAX_GAS_PARCELS;
use crate::simulation::air::{CELL, GRAINS, Site};
use crate::simulation::geometry::Geometry;
use crate::simulation::state::IdMap;
use crate::simulation::step::Ticks;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct OldParcel {
    born: u64,
    /// When it last began to swell or to dwindle, how much of it there was then, and what each second added.
    since: u64,
    level: f32,
    rate: f32,
    pace: f32,
    cell: IVec3,
    offsets: [Vec3; 2],
    /// How many cells were filled before its own.
    rank: u32,
    search: u32,
}

impl Schedule {
    /// Puts the gas of an old save where it was, and shows it at once.
    pub fn migrate(&mut self, id: u64, gases: &mut IdMap<Gas>, walls: Geometry, environment: &Environment) {
        let Some(gas) = gases.get_mut(id).filter(|gas| !gas.old_parcels.is_empty()) else { return };
        let (walls, mut survey) = (gas.walls(walls), std::mem::take(&mut gas.survey));
        gas.take_in_old_parcels(environment);
        survey.refresh(gas.cloud.lattice(environment), &walls);
        self.flow((id, Ticks::ZERO), gases, &mut survey, &walls, environment, |flow| {
            flow.find_nodes();
            flow.spill(0);
        });
        let Some(gas) = gases.get_mut(id) else { return };
        for parcel in &mut gas.cloud.parcels {
            (parcel.shown, parcel.lag) = ([parcel.due_to_show(); 2], Vec3::ZERO);
        }
        gas.cloud.measure(gas.cloud.lattice(environment));
        if gas.is_fading() {
            gas.cloud.is_stopped = true;
            gas.measure_fade();
        }
    }
}

impl Gas {
    /// Shares what it had poured among parcels that stand where its balls did. They have yet to find their nodes.
    fn take_in_old_parcels(&mut self, environment: &Environment) {
        let (old, age, volume) = (std::mem::take(&mut self.old_parcels), self.age, self.recipe.grains(environment));
        self.cloud.origin = Some(std::mem::take(&mut self.old_origin)).filter(|it| it.is_finite()).unwrap_or_default();
        let lattice = self.cloud.lattice(environment);
        let presence = |it: &OldParcel| (it.level + it.rate * (age - Ticks(it.since)).seconds() as f32).clamp(0.0, 1.0);
        let there = || old.iter().filter(|parcel| presence(parcel) > 0.0).take(MAX_GAS_PARCELS);
        // The last ball stood for a few more cells after its own.
        let cells = there().map(|parcel| u64::from(parcel.rank) + u64::from(lattice.cells() / 2)).max().unwrap_or(0);
        self.cloud.poured = (cells * u64::from(lattice.capacity(1))).min(volume);
        let (count, poured) = (there().count() as u64, self.cloud.poured);
        for (index, old) in (0..).zip(there()) {
            let position =
                environment.space.confine(lattice.origin + (old.cell.as_vec3() + 0.5) * (CELL * lattice.side));
            let (block, cell) = lattice.cell_of(position);
            let mut parcel = Parcel::new(Site::new(block, cell), position, 1 << cell);
            parcel.amount = (poured * (index + 1) / count - poured * index / count).min(GRAINS.into()) as u32;
            parcel.shown = [parcel.due_to_show(); 2];
            self.cloud.parcels.push(parcel);
        }
        self.cloud.sort();
        self.cloud.measure(lattice);
    }
}
