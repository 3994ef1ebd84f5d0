//! A gas by itself, for a network.
//!
//! Nearly all of a parcel at rest follows from its block, its cells and its amount. So each is written as its difference
//! from that, a column of bytes at a time, which deflates to a few bits. It asks nothing of the walls, so it is exact
//! even on a machine whose doors stand elsewhere.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::cloud::Cloud;
use super::parcel::{KNOWS_ITS_WALLS, Parcel};
use super::{Gas, GasSettings};
use crate::limits::MAX_GAS_PARCELS;
use crate::optics::Palette;
use crate::simulation::air::{Lattice, Site, middle_of};
use crate::simulation::geometry::Aabb;
use crate::simulation::save::{self, Allowance};
use crate::simulation::state::{Invariants, checked};
use crate::simulation::step::Ticks;
use crate::{Environment, Error};

/// Of the drift of a loose gas, only the sign, the exponent and two more bits are sent.
const DRIFT_BITS: u32 = 0xffe0_0000;
/// In metres a second: a slower drift is sent as none.
const LEAST_DRIFT: f32 = 0.03;

/// Its fields have no names, which would take a fifth of a grenade's bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedGas(Source, Clocks, Shape, Columns);

#[derive(Serialize, Deserialize)]
struct Source(#[serde(deserialize_with = "checked")] GasSettings, u64, [Option<u64>; 3], Vec3, Palette, bool);

#[derive(Serialize, Deserialize)]
struct Clocks(Ticks, Ticks, Option<[Ticks; 2]>, (Vec3, f32));

#[derive(Serialize, Deserialize)]
struct Shape([Vec3; 3], f32, u64, Option<Vec3>, Option<f32>, [bool; 3]);

/// How many rows there are, a bit for each column that is not all zeros, and those columns.
#[derive(Serialize, Deserialize)]
struct Columns(u32, [u64; 2], #[serde(with = "save::bytes")] Vec<u8>);

/// One parcel, as it is sent.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Row {
    /// From the block before, as numbers whose lowest bit is the sign.
    step: [u32; 3],
    /// The exclusive or of its amount and what fills its cells.
    amount: u16,
    cells: u8,
    /// Whether it stands in its first cell, as it does where the middle of its node is in a wall.
    is_off_center: u8,
    /// The exclusive or of the parcel and of what those fields make it.
    surprise: [u64; WORDS],
}

const WORDS: usize = size_of::<Parcel>() / 8;

impl Row {
    fn of(parcel: &Parcel, before: IVec3, lattice: Lattice) -> Self {
        let block = parcel.site.block();
        let row = Self {
            step: (block - before).to_array().map(|step| (step << 1 ^ step >> 31) as u32),
            amount: (parcel.amount ^ lattice.capacity(parcel.cells)) as u16,
            cells: parcel.cells,
            is_off_center: (parcel.position != lattice.point(block, middle_of(parcel.cells))).into(),
            surprise: bytemuck::cast(*parcel),
        };
        Self { surprise: bytemuck::cast(row.parcel(before, lattice)), ..row }
    }

    fn parcel(&self, before: IVec3, lattice: Lattice) -> Parcel {
        let step = IVec3::from(self.step.map(|step| (step >> 1) as i32 ^ -((step & 1) as i32)));
        let site = Site::new(before.wrapping_add(step).clamp(IVec3::splat(-1 << 19), IVec3::splat(1 << 19)), 0);
        let (block, first) = (site.block(), self.cells.trailing_zeros() as u8);
        let position = match self.is_off_center {
            0 => lattice.point(block, middle_of(self.cells.max(1))),
            _ => lattice.cell_center(block, first),
        };
        let mut usual = Parcel::new(Site::new(block, first), position, self.cells);
        (usual.amount, usual.flags) = (u32::from(self.amount) ^ lattice.capacity(self.cells), KNOWS_ITS_WALLS);
        usual.shown = [usual.due_to_show(); 2];
        let usual: [u64; WORDS] = bytemuck::cast(usual);
        bytemuck::cast::<[u64; WORDS], _>(std::array::from_fn(|word| usual[word] ^ self.surprise[word]))
    }
}

impl Columns {
    fn of(parcels: impl Iterator<Item = Parcel>, lattice: Lattice) -> Self {
        let row = |before: &mut IVec3, parcel: Parcel| {
            Some(Row::of(&parcel, std::mem::replace(before, parcel.site.block()), lattice))
        };
        let rows: Vec<_> = parcels.scan(IVec3::ZERO, row).collect();
        let mut columns = Self(rows.len() as u32, [0; 2], Vec::new());
        for column in 0..size_of::<Row>() {
            let bytes = || rows.iter().map(|row| bytemuck::bytes_of(row)[column]);
            if bytes().any(|byte| byte != 0) {
                columns.1[column / 64] |= 1 << (column % 64);
                columns.2.extend(bytes());
            }
        }
        columns
    }

    fn parcels(&self, lattice: Lattice) -> Option<Vec<Parcel>> {
        let (count, Self(_, used, bytes)) = (self.0 as usize, self);
        let columns: Vec<_> =
            (0..size_of::<Row>()).filter(|column| used[column / 64] >> (column % 64) & 1 == 1).collect();
        let parcel = |before: &mut IVec3, index: usize| {
            let mut row = Row::zeroed();
            for (place, &column) in columns.iter().enumerate() {
                bytemuck::bytes_of_mut(&mut row)[column] = bytes[place * count + index];
            }
            let parcel = row.parcel(*before, lattice);
            *before = parcel.site.block();
            Some(parcel)
        };
        (bytes.len() == count * columns.len()).then(|| (0..count).scan(IVec3::ZERO, parcel).collect())
    }
}

impl Parcel {
    /// Where its gas is and how much, and roughly how it streams. The rest comes back within a few ticks.
    fn roughly(mut self, metre: f32) -> Self {
        let rough = |speed: f32| f32::from_bits(speed.to_bits() & DRIFT_BITS);
        self.drift =
            self.drift.to_array().map(|it| if it.abs() < LEAST_DRIFT * metre { 0.0 } else { rough(it) }).into();
        (self.lag, self.offset, self.speed) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        self.shown = [self.due_to_show(); 2];
        self
    }
}

impl Gas {
    /// Of all that decides what it does and how it looks. Whose it is, and its handle, are no part of that.
    pub(crate) fn hash(&self) -> u64 {
        let Self { recipe, key, age, fade, fade_shape, cloud, wait, palette, keeps_side, part, .. } = self;
        save::hash(&(recipe, key, age, fade, fade_shape, cloud, wait, palette, keeps_side, part))
    }

    /// A held gas is packed exactly, and a loose one roughly.
    pub(crate) fn pack(&self, environment: &Environment) -> PackedGas {
        let Self { key, owner, entity, position, age, fade, fade_shape, wait, palette, keeps_side, part, .. } = *self;
        let Cloud { origin, bounds, stray, poured, aim, floor, is_carried, is_stopped, is_smothered, .. } = self.cloud;
        let lattice = self.cloud.lattice(environment);
        let parcels =
            self.cloud.parcels.iter().map(|&it| if self.recipe.loose { it.roughly(lattice.side) } else { it });
        PackedGas(
            Source(self.settings.clone(), key, [owner, entity, part], position, palette, keeps_side),
            Clocks(age, wait, fade, fade_shape),
            Shape([origin, bounds.low, bounds.high], stray, poured, aim, floor, [is_carried, is_stopped, is_smothered]),
            Columns::of(parcels, lattice),
        )
    }

    /// What it counts for against a budget of memory: its room, or more if it has more parcels than that allows for.
    pub(crate) fn weight(&self) -> u64 {
        self.room.max(weight_of(self.cloud.parcels.len()))
    }
}

fn weight_of(parcels: usize) -> u64 {
    2 * parcels as u64
}

impl PackedGas {
    /// A gas that can run, with its room reserved.
    pub fn unpack(self, environment: &Environment, allowance: &mut Allowance) -> Result<Gas, Error> {
        let Self(source, Clocks(age, wait, fade, fade_shape), shape, columns) = self;
        let Source(settings, key, [owner, entity, part], position, palette, keeps_side) = source;
        let Shape([origin, low, high], stray, poured, aim, floor, [is_carried, is_stopped, is_smothered]) = shape;
        let count = Some(columns.0 as usize).filter(|&count| count <= MAX_GAS_PARCELS).ok_or(Error::DamagedSave)?;
        let recipe = settings.resolve(environment).or(Err(Error::DamagedSave))?;
        let room = Gas::room_for(&recipe, environment).max(weight_of(count));
        allowance.take_room(room)?;

        let parcels = columns.parcels(Lattice::new(origin, environment)).ok_or(Error::DamagedSave)?;
        let (bounds, new) = (Aabb { low, high }, Gas::new((key, true), settings, recipe, None));
        let cloud = Cloud {
            origin,
            parcels,
            bounds,
            stray,
            poured,
            aim,
            floor,
            is_carried,
            is_stopped,
            is_smothered,
            ..new.cloud
        };
        let mut gas =
            Gas { owner, entity, position, room, age, fade, fade_shape, cloud, wait, palette, keeps_side, part, ..new };
        gas.reserve(environment);
        (gas.cloud.is_valid() && gas.is_valid(environment)).then_some(gas).ok_or(Error::DamagedSave)
    }
}
