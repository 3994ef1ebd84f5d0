//! How much of a gas is at a point, or in a box.

use glam::Vec3;

use super::Gas;
use super::parcel::Parcel;
use crate::Environment;
use crate::simulation::air::{MARGIN, corner, each_cell, within_block};
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::settings::ramp::ease;
use crate::simulation::step::Ticks;

/// In metres: the concentration passes from one block's to the next's within this distance of their border.
const BLEND: f32 = 0.35;
/// A block has a faint say up to the middle of the next, which decides in a nook that has no block of its own.
const TAIL: f32 = 1e-4;
const REACH: f32 = 1.0;

impl Gas {
    /// No point outside these has any concentration.
    pub(crate) fn reach(&self, environment: &Environment) -> Aabb {
        self.cloud.bounds.grown(2.0 * self.cloud.stray + REACH * environment.metre())
    }

    /// A blend of the blocks round a point. Those behind a wall have no say, so it is as high beside one as anywhere.
    pub(crate) fn concentration(&self, point: Vec3, walls: Geometry, environment: &Environment) -> f32 {
        if self.reach(environment).distance_squared(point) > 0.0 {
            return 0.0;
        }
        let (lattice, phase) = (self.cloud.lattice(environment), self.phase());
        let weight = |center: Vec3| {
            let apart = (point - center).abs() / lattice.side;
            let along = |apart: f32| ease((0.5 + BLEND - apart) / (2.0 * BLEND)).max(TAIL * (REACH - apart));
            along(apart.x) * along(apart.y) * along(apart.z)
        };
        let is_seen = |parcel: &Parcel| walls.is_clear(point, parcel.position);
        let near =
            &self.cloud.parcels[self.cloud.slab(Aabb::around(point, Vec3::splat(REACH * lattice.side)), lattice)];
        let (mut sum, mut fullest) = (0.0, 0.0_f32);
        for block in near.chunk_by(|a, b| a.site.is_in_block_of(b.site)) {
            let (center, mut filled, mut seen) = (lattice.center(block[0].site.block()), 0.0, 0);
            for parcel in block {
                let (capacity, shown) = (lattice.capacity(parcel.cells), parcel.shown(phase));
                // One that is full has only shifted within its block.
                let rolling = parcel.lag(phase) * (1.0 - shown / capacity as f32).max(0.0);
                let thrown = if self.recipe.loose { parcel.offset_along_walls(phase) } else { parcel.offset(phase) };
                let weight = weight(center + rolling + thrown);
                if weight > 0.0 && is_seen(parcel) {
                    (filled, seen) = (filled + weight * shown * self.unfaded(parcel), seen + capacity);
                    fullest = fullest.max(shown * self.unfaded(parcel) / capacity as f32);
                }
            }
            sum += filled / seen.max(1) as f32;
        }
        if sum == 0.0 {
            return 0.0;
        }
        let first = lattice.block_of(point - 0.5 * lattice.side);
        let is_walled_off = |index: u8| {
            (0..lattice.dimensions()).any(|axis| {
                let face = 2 * axis as u8 + (index >> axis & 1);
                let beside = self.cloud.in_block(first + corner(index ^ 1 << axis));
                beside.iter().any(|parcel| parcel.walled >> face & 1 == 1 && is_seen(parcel))
            })
        };
        let blocks = (0..lattice.cells()).map(|index| (index, first + corner(index)));
        let open = blocks.filter(|&(index, block)| match self.cloud.in_block(block) {
            [] if is_walled_off(index) => false,
            [] => {
                let nearest = lattice.cell_center(block, point.cmpgt(lattice.center(block)).bitmask() as u8);
                // A cell that all but touches a wall never holds gas.
                let beyond = environment.space.confine((nearest - point).signum()) * (1.5 * MARGIN * lattice.side);
                walls.is_clear(point, nearest + beyond)
            }
            parcels => parcels.iter().any(is_seen),
        });
        let open = open.map(|(_, block)| weight(lattice.center(block))).sum::<f32>().max(sum);
        // Held gas that is thrown together is no thicker, and loose gas adds up. Rounding leaves exactly 1 where all is full.
        ((sum / open).min(if self.recipe.loose { 1.0 } else { fullest }) * 4096.0).round() / 4096.0
    }

    /// How full the node at a point is, whatever bodies and blasts have done. This is all that other gases know of it.
    #[inline]
    pub(super) fn filling_at(&self, point: Vec3, age: Ticks, walls: &Geometry, environment: &Environment) -> f32 {
        let lattice = self.cloud.lattice(environment);
        let mut parcels = self.cloud.in_block(lattice.block_of(point)).iter();
        let here = parcels.find(|parcel| parcel.position == point || walls.is_clear(point, parcel.position));
        here.map_or(0.0, |parcel| {
            parcel.amount as f32 * self.unfaded_at(parcel, age) / lattice.capacity(parcel.cells) as f32
        })
    }

    /// In grains.
    pub(super) fn grains_left(&self) -> f64 {
        self.cloud.parcels.iter().map(|parcel| f64::from(parcel.amount as f32 * self.unfaded(parcel))).sum()
    }

    /// In world units. Each parcel counts as spread evenly over its cells.
    pub(crate) fn amount_in(&self, region: Aabb, walls: Geometry, environment: &Environment) -> f64 {
        let (lattice, phase) = (self.cloud.lattice(environment), self.phase());
        // A cell whose centre is on the face between two boxes is in only one of them.
        let region = region.shifted(environment.space.confine(Vec3::splat(-1e-4 * lattice.side)));
        let near = region.grown(lattice.side);
        let grains = self.cloud.parcels[self.cloud.slab(near, lattice)].iter().map(|parcel| {
            let count = parcel.cells.count_ones() as f32;
            let middle = each_cell(parcel.cells).map(within_block).sum::<Vec3>() / count;
            let is_inside = |&cell: &u8| {
                let way = environment.space.confine(within_block(cell) - middle) * lattice.side + parcel.offset(phase);
                let (from, to) = (parcel.position, parcel.position + way);
                region.contains(&Aabb::between(from, to))
                    || region.overlaps(&Aabb::between(from, to))
                        && region.distance_squared(from + way * walls.free_share(from, way)) == 0.0
            };
            let share = each_cell(parcel.cells).filter(is_inside).count() as f32 / count;
            f64::from(share * parcel.amount as f32 * self.unfaded(parcel))
        });
        grains.fold(0.0, |sum, grains| sum + grains) * lattice.grain()
    }
}
