//! How much smoke lies between each place and the outside, in six directions.
//!
//! The grid is fixed in the world and has cells of one size, so nothing swims when the camera moves, and smoke far away
//! costs near smoke no detail. It exists only where there is smoke, in bricks of 4 × 4 × 4 nodes.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use glam::{IVec3, Mat3A, Vec3, Vec3A, Vec4};
use smoke_core::__private::WordHasher;

/// A cell's side, in metres.
const CELL: f32 = 1.25;
/// A ball of more than this many cells in radius is spread over several points.
const WIDEST_POINT: f32 = 1.5;
/// What is left of a shade after a clear cell and after a smoky one, but along the sun's rays. Other lights lie between
/// the axes, where far smoke on an axis says little.
const PERSISTENCE: [f32; 2] = [0.5, 0.85];
/// A cell with this optical depth is smoky.
const SMOKY: f32 = 0.02;
/// The share of a node's smoke that shades the very next node. The rest begins one further on, so that the grid's blur
/// does not put a cloud's lit side in its own shade.
const NEAR_SHADE: f32 = 0.3;
/// Cells are counted up to this far from the origin.
const FARTHEST: f32 = 4e6;
/// About 75 MB. Smoke that is scattered more widely still shares one more brick, which gives no shade.
const MOST_BRICKS: usize = 1 << 14;
const SHARED: IVec3 = IVec3::splat(1 << 21);
const NODES: usize = 64;
const STRIDES: [usize; 3] = [1, 4, 16];
const NONE: u32 = u32::MAX;

/// For the cell at each node of a brick: in which neighbour each of its corners lies, and at which node.
const CORNERS: [[(u8, u8); 8]; NODES] = {
    let mut table = [[(0, 0); 8]; NODES];
    let mut index = 0;
    while index < NODES * 8 {
        let (node, corner) = (index / 8, index % 8);
        let (x, y, z) = (node % 4 + corner % 2, node / 4 % 4 + corner / 2 % 2, node / 16 + corner / 4);
        table[node][corner] = ((x / 4 + y / 4 * 2 + z / 4 * 4) as u8, (x % 4 + y % 4 * 4 + z % 4 * 16) as u8);
        index += 1;
    }
    table
};

/// A map from cells, with a hash that is quick for them.
pub type CellMap<V> = HashMap<IVec3, V, BuildHasherDefault<WordHasher>>;

/// The cell that a point is in, and its place within that. It is kept within a few million cells of the origin.
#[inline]
pub fn floor_of(at: Vec3A) -> (IVec3, Vec3A) {
    let at = at.max(Vec3A::splat(-FARTHEST)).min(Vec3A::splat(FARTHEST));
    let floor = at.floor();
    // Within 2²² of 1.5 × 2²³, a float's bits count whole numbers. A cast would check each for overflow.
    let whole = |along: f32| (along + 12_582_912.0).to_bits() as i32 - 12_582_912_f32.to_bits() as i32;
    (IVec3::new(whole(floor.x), whole(floor.y), whole(floor.z)), at - floor)
}

/// The weights of a cell's corners, for a place within it.
#[inline]
pub fn trilinear(within: Vec3) -> [f32; 8] {
    let (Vec3 { x, y, z }, rest) = (within, 1.0 - within);
    let level = Vec4::new(rest.x, x, rest.x, x) * Vec4::new(rest.y, rest.y, y, y);
    bytemuck::cast([level * rest.z, level * z])
}

/// The light that gets through an optical depth. It falls more slowly than `exp`, for what has scattered many times.
#[inline]
fn multi_scatter_transmittance(depth: f32) -> f32 {
    1.0 / (1.0 + depth * (0.6 + 0.1 * depth))
}

/// Where a point is in the grid.
#[derive(Clone, Copy, Debug, Default)]
pub struct GridPoint {
    pub brick: u32,
    node: u8,
    within: Vec3,
}

/// The share of light that reaches a place from each end of the grid's three axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    /// Its last lane is the optical depth of one cell here.
    pub ahead: Vec4,
    pub behind: Vec4,
}

#[derive(Debug)]
struct Brick {
    key: IVec3,
    /// Itself, and those after it along each set of axes, once a cell has needed them.
    neighbours: [u32; 8],
    depths: [f32; NODES],
}

#[derive(Debug, Default)]
pub struct LightGrid {
    /// From the world to the grid's axes.
    pub turn: Mat3A,
    pub cell: f32,
    to_cells: Mat3A,
    is_2d: bool,
    bricks: Vec<Brick>,
    by_key: CellMap<u32>,
    last_found: usize,
    /// By brick and node.
    exposures: Vec<[Exposure; NODES]>,
    rows: Vec<([i32; 3], u32)>,
}

impl LightGrid {
    /// Empties it, and turns it so that an axis points at the `sun`: the last, or in 2D the first.
    pub fn reset(&mut self, sun: Vec3, metre: f32, is_2d: bool) {
        let axes = if is_2d {
            [sun, Vec3::Z.cross(sun), Vec3::Z]
        } else {
            let side = Vec3::Y.cross(sun).try_normalize().unwrap_or(Vec3::X);
            [side, sun.cross(side), sun]
        };
        self.turn = Mat3A::from_cols(axes[0].into(), axes[1].into(), axes[2].into()).transpose();
        (self.cell, self.is_2d) = (CELL * metre, is_2d);
        self.to_cells = self.turn * self.cell.recip();
        self.bricks.clear();
        self.by_key.clear();
    }

    /// Adds a ball, whose `depth` is the optical depth that it would give a cell that held all of it.
    #[inline]
    pub fn add(&mut self, center: Vec3, radius: f32, depth: f32) -> GridPoint {
        let at = self.to_cells * Vec3A::from(center);
        let excess = (radius / self.cell).powi(2) - WIDEST_POINT * WIDEST_POINT;
        if excess <= 0.0 {
            return self.splat(at, depth);
        }
        let (reach, points) = (0.35 * excess.sqrt(), if self.is_2d { 4 } else { 8 });
        for point in 0..points {
            let side = |bit: u32| if point & bit == 0 { -reach } else { reach };
            let offset = Vec3A::new(side(1), side(2), if self.is_2d { 0.0 } else { side(4) });
            self.splat(at + offset, depth / points as f32);
        }
        self.splat(at, 0.0)
    }

    #[inline]
    fn splat(&mut self, at: Vec3A, depth: f32) -> GridPoint {
        let (cell, within) = floor_of(at);
        let node = ((cell.x & 3) + (cell.y & 3) * 4 + (cell.z & 3) * 16) as usize;
        let key = cell >> 2;
        if self.bricks.get(self.last_found).is_none_or(|brick| brick.key != key) {
            self.last_found = self.brick_at(key) as usize;
        }
        let site = GridPoint { brick: self.last_found as u32, node: node as u8, within: within.into() };
        for (&(neighbour, node), weight) in CORNERS[node].iter().zip(trilinear(site.within)) {
            let mut brick = self.bricks[site.brick as usize].neighbours[usize::from(neighbour & 7)];
            if brick == NONE {
                brick = self.link(site.brick, neighbour);
            }
            self.bricks[brick as usize].depths[usize::from(node) % NODES] += weight * depth;
        }
        site
    }

    #[cold]
    fn link(&mut self, brick: u32, neighbour: u8) -> u32 {
        let step = IVec3::splat(neighbour.into()) >> IVec3::new(0, 1, 2) & 1;
        let found = self.brick_at(self.bricks[brick as usize].key + step);
        self.bricks[brick as usize].neighbours[usize::from(neighbour)] = found;
        found
    }

    fn brick_at(&mut self, key: IVec3) -> u32 {
        let key = if self.bricks.len() < MOST_BRICKS || self.by_key.contains_key(&key) { key } else { SHARED };
        *self.by_key.entry(key).or_insert_with(|| {
            let (index, mut neighbours) = (self.bricks.len() as u32, [NONE; 8]);
            neighbours[0] = index;
            self.bricks.push(Brick { key, neighbours, depths: [0.0; NODES] });
            index
        })
    }

    /// Carries the shade along every row of nodes, both ways.
    pub fn sweep(&mut self) {
        if let Some(&shared) = self.by_key.get(&SHARED) {
            self.bricks[shared as usize].depths = [0.0; NODES];
        }
        self.exposures.resize(self.bricks.len(), [Exposure::default(); NODES]);
        for (exposures, brick) in self.exposures.iter_mut().zip(&self.bricks) {
            for (exposure, &depth) in exposures.iter_mut().zip(&brick.depths) {
                *exposure = Exposure { ahead: Vec3::ONE.extend(depth), behind: Vec4::ONE };
            }
        }
        self.sweep_axis::<0>();
        self.sweep_axis::<1>();
        if !self.is_2d {
            self.sweep_axis::<2>();
        }
    }

    fn sweep_axis<const AXIS: usize>(&mut self) {
        let place = |key: IVec3| [key[(AXIS + 1) % 3], key[(AXIS + 2) % 3], key[AXIS]];
        self.rows.clear();
        self.rows.extend(self.bricks.iter().zip(0..).map(|(brick, index)| (place(brick.key), index)));
        self.rows.sort_unstable();
        for row in self.rows.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
            sweep_row::<AXIS, false>(row.iter(), &self.bricks, &mut self.exposures);
            sweep_row::<AXIS, true>(row.iter().rev(), &self.bricks, &mut self.exposures);
        }
    }

    #[inline]
    pub fn exposure(&self, site: &GridPoint) -> Exposure {
        let mut sum = Exposure::default();
        for ((brick, node), weight) in self.corners(site).into_iter().zip(trilinear(site.within)) {
            let corner = &self.exposures[brick][node % NODES];
            sum = Exposure { ahead: sum.ahead + corner.ahead * weight, behind: sum.behind + corner.behind * weight };
        }
        sum
    }

    /// The brick and the node of each corner of a site's cell.
    #[inline]
    pub fn corners(&self, site: &GridPoint) -> [(usize, usize); 8] {
        let neighbours = &self.bricks[site.brick as usize].neighbours;
        let mut corners = [(0, 0); 8];
        for (corner, &(side, node)) in corners.iter_mut().zip(&CORNERS[usize::from(site.node) % NODES]) {
            *corner = (neighbours[usize::from(side & 7)] as usize, node.into());
        }
        corners
    }
}

/// Follows the light that enters a row of bricks at one end: that `AHEAD` on the axis, or that behind.
fn sweep_row<'a, const AXIS: usize, const AHEAD: bool>(
    row: impl Iterator<Item = &'a ([i32; 3], u32)>,
    bricks: &[Brick],
    exposures: &mut [[Exposure; NODES]],
) {
    let (mut far, mut near, mut last) = ([0.0_f32; 16], [0.0_f32; 16], None::<i32>);
    let [clear, smoky] = if AXIS == 2 && AHEAD { [1.0; 2] } else { PERSISTENCE };
    for &([_, _, along], index) in row {
        let gap = last.replace(along).map_or(0, |last| (along - last).abs() - 1);
        if gap > 0 {
            let left = clear.powi(4 * gap.min(64));
            (far, near) = (std::array::from_fn(|lane| (far[lane] + near[lane]) * left), [0.0; 16]);
        }
        let (depths, exposures) = (&bricks[index as usize].depths, &mut exposures[index as usize]);
        for step in 0..4 {
            let start = if AHEAD { 3 - step } else { step } * STRIDES[AXIS];
            let node = |lane: usize| start + lane % 4 * STRIDES[(AXIS + 1) % 3] + lane / 4 * STRIDES[(AXIS + 2) % 3];
            let mut lit = [0.0; 16];
            for lane in 0..16 {
                lit[lane] = multi_scatter_transmittance(far[lane] + NEAR_SHADE * near[lane]);
                far[lane] =
                    (far[lane] + near[lane]) * (clear + (smoky - clear) * (near[lane] * (1.0 / SMOKY)).min(1.0));
            }
            for lane in 0..16 {
                let exposure = &mut exposures[node(lane)];
                (if AHEAD { &mut exposure.ahead } else { &mut exposure.behind })[AXIS] = lit[lane];
                near[lane] = depths[node(lane)];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_smoke_takes_bounded_memory_and_stays_lit() {
        let mut grid = LightGrid::default();
        grid.reset(Vec3::Y, 1.0, false);
        let place = |index: u32| Vec3::new((index % 200) as f32, 0.0, (index / 200) as f32) * 40.0;
        let sites: Vec<_> = (0..40_000).map(|index| grid.add(place(index), 0.5, 0.1)).collect();
        grid.sweep();
        assert_eq!(grid.bricks.len(), MOST_BRICKS + 1);
        assert!(sites.iter().all(|site| grid.exposure(site).ahead.truncate().min_element() > 0.95));
    }
}
