//! How much smoke lies between each place and the outside, in six directions.
//!
//! The grid is fixed in the world and has cells of one size, so nothing swims when the camera moves, and smoke far away
//! costs near smoke no detail. It exists only where there is smoke, in bricks of 4 × 4 × 4 nodes.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{IVec3, Mat3A, Vec3};
use smoke_core::__private::lanes::{self, Column, Floats, LANES, columns, load, load_vectors, rows};
use smoke_core::__private::simd::{SimdLevel, dispatch};

use super::cells::{Bricks, cells_of};
use super::receivers::{Receivers, turned};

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
/// About 40 MB. Smoke that is scattered more widely still shares one more brick, which gives no shade.
const MOST_BRICKS: usize = 1 << 14;
const SHARED: IVec3 = IVec3::splat(1 << 21);
const NODES: usize = 64;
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

/// A number for each node of a brick, as four planes across its last axis.
type Planes = [Column; 4];

/// The light that reaches a brick's nodes from ahead on the three axes, their depths, and the same from behind. The sweeps
/// fill it plane by plane, and then it is turned in place to hold those eight numbers node by node.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct BrickLight([[Column; 8]; 4]);

/// Where sixteen balls are in the grid.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Sites {
    weights: [Column; 8],
    /// For each ball, the places of its cell's corners among all nodes.
    corners: [[u32; 8]; LANES],
}

#[derive(Debug)]
struct Brick {
    key: IVec3,
    /// Itself, and those after it along each set of axes, once a cell has needed them.
    neighbours: [u32; 8],
}

#[derive(Debug, Default)]
pub struct LightGrid {
    /// From the world to the grid's axes.
    pub turn: Mat3A,
    pub cell: f32,
    is_2d: bool,
    bricks: Vec<Brick>,
    by_key: Bricks,
    sites: Vec<Sites>,
    /// By brick: the optical depth of each node's cell.
    depths: Vec<Planes>,
    light: Vec<BrickLight>,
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
        self.bricks.clear();
        self.depths.clear();
        self.by_key.clear();
    }

    /// Tells each ball how much of the light from each side the smoke lets through.
    pub fn expose(&mut self, balls: &mut [Receivers]) {
        self.sites.resize(balls.len(), Sites::default());
        balls.iter().enumerate().for_each(|(group, balls)| self.add(group, balls));
        if let Some(shared) = self.by_key.find(SHARED) {
            self.depths[shared as usize] = Planes::default();
        }
        self.light.resize(self.light.len().max(self.bricks.len()), Default::default());
        if self.is_2d {
            let planes = self.light[..self.bricks.len()].iter_mut().flat_map(|light| &mut light.0);
            planes.for_each(|plane| [plane[2], plane[6]] = [[1.0; LANES]; 2]);
        }
        (0..if self.is_2d { 2 } else { 3 }).for_each(|axis| self.sweep(axis));
        dispatch!(SimdLevel::new(), simd => {
            self.gather_by_node(simd);
            for (balls, sites) in balls.iter_mut().zip(&self.sites) {
                sites.blend(simd, bytemuck::cast_slice(&self.light), balls);
            }
        });
    }

    fn add(&mut self, group: usize, balls: &Receivers) {
        let (per_cell, is_2d, mut sites) = (self.cell.recip(), self.is_2d, Sites::default());
        // The optical depth that each would give a cell that held all of it, and how far its points are from its centre.
        let (depths, spread, wide) = dispatch!(SimdLevel::new(), simd => {
            let radius = load(simd, &balls.radius) * per_cell;
            let excess = radius * radius - WIDEST_POINT * WIDEST_POINT;
            let depths = (load(simd, &balls.shade) * if is_2d { per_cell } else { per_cell * per_cell }).min(1e4);
            (depths.to_array(), (excess.max(0.0).sqrt() * 0.35).to_array(), excess.simd_gt(0.0).to_bitmask() as u16)
        });
        self.locate(balls, balls.lanes, &spread, Vec3::ZERO, &mut sites);
        self.splat(&sites, balls.lanes & !wide, &depths, 1.0);
        self.sites[group] = sites;
        let (points, wide) = (if is_2d { 4 } else { 8 }, balls.lanes & wide);
        for point in (0..points).filter(|_| wide != 0) {
            let side = |bit: u32| if point & bit == 0 { -1.0 } else { 1.0 };
            self.locate(
                balls,
                wide,
                &spread,
                Vec3::new(side(1), side(2), if is_2d { 0.0 } else { side(4) }),
                &mut sites,
            );
            self.splat(&sites, wide, &depths, 1.0 / points as f32);
        }
    }

    /// Finds the cells of the points that are each one's `spread` along a `way` from some balls.
    fn locate(&mut self, balls: &Receivers, lanes: u16, spread: &Column, way: Vec3, sites: &mut Sites) {
        let to_cells = self.turn * self.cell.recip();
        let [x, y, z] = dispatch!(SimdLevel::new(), simd => {
            let mut at = turned(&to_cells, load_vectors(simd, &balls.center));
            for (axis, at) in at.iter_mut().enumerate() {
                *at += load(simd, spread) * way[axis];
            }
            let (cells, within) = cells_of(at);
            let [x, y, z] = load_vectors(simd, &within);
            let (x, y, z) = ([1.0 - x, x], [1.0 - y, y], [1.0 - z, z]);
            for (corner, weight) in sites.weights.iter_mut().enumerate() {
                *weight = (x[corner & 1] * y[corner >> 1 & 1] * z[corner >> 2]).to_array();
            }
            cells
        });
        for lane in lanes::each(lanes) {
            let cell = IVec3::new(x[lane], y[lane], z[lane]);
            let (own, node) =
                (self.brick_at(cell >> 2), ((cell.x & 3) + (cell.y & 3) * 4 + (cell.z & 3) * 16) as usize);
            let corners = &CORNERS[node];
            // The last corner's brick is linked last, so with it all the others are.
            if self.bricks[own as usize].neighbours[usize::from(corners[7].0 & 7)] == NONE {
                self.link(own, corners[7].0);
            }
            let neighbours = &self.bricks[own as usize].neighbours;
            for (place, &(neighbour, node)) in sites.corners[lane].iter_mut().zip(corners) {
                *place = neighbours[usize::from(neighbour & 7)] * NODES as u32 + u32::from(node);
            }
        }
    }

    #[inline]
    fn splat(&mut self, sites: &Sites, lanes: u16, depths: &Column, share: f32) {
        let nodes = self.depths.as_flattened_mut().as_flattened_mut();
        for lane in lanes::each(lanes) {
            for (&corner, weights) in sites.corners[lane].iter().zip(&sites.weights) {
                nodes[corner as usize] += weights[lane] * (depths[lane] * share);
            }
        }
    }

    /// Finds a brick's neighbours along some axes, and along each part of those.
    #[cold]
    fn link(&mut self, brick: u32, axes: u8) {
        for neighbour in (1..=axes).filter(|neighbour| neighbour & !axes == 0) {
            let step = IVec3::splat(neighbour.into()) >> IVec3::new(0, 1, 2) & 1;
            let found = self.brick_at(self.bricks[brick as usize].key + step);
            self.bricks[brick as usize].neighbours[usize::from(neighbour)] = found;
        }
    }

    #[inline]
    fn brick_at(&mut self, key: IVec3) -> u32 {
        let key = if self.bricks.len() < MOST_BRICKS || self.by_key.find(key).is_some() { key } else { SHARED };
        self.by_key.find_or_add(key, || {
            let mut neighbours = [NONE; 8];
            neighbours[0] = self.bricks.len() as u32;
            self.bricks.push(Brick { key, neighbours });
            self.depths.push(Planes::default());
            neighbours[0]
        })
    }

    /// Carries the shade along every row of nodes on an axis, both ways.
    fn sweep(&mut self, axis: usize) {
        let place = |key: IVec3| [key[(axis + 1) % 3], key[(axis + 2) % 3], key[axis]];
        self.rows.clear();
        self.rows.extend(self.bricks.iter().zip(0..).map(|(brick, index)| (place(brick.key), index)));
        self.rows.sort_unstable();
        dispatch!(SimdLevel::new(), simd => for row in self.rows.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
            for is_from_ahead in [false, true] {
                let persistence = if axis == 2 && is_from_ahead { [1.0; 2] } else { PERSISTENCE };
                let (mut shade, mut last) = (Shade::new(simd, persistence), None::<i32>);
                for step in 0..row.len() {
                    let ([_, _, along], brick) = row[if is_from_ahead { row.len() - 1 - step } else { step }];
                    shade.cross_gap(last.replace(along).map_or(0, |last| (along - last).abs() - 1));
                    let light = shade.cross_brick(&self.depths[brick as usize], axis, is_from_ahead);
                    for (plane, light) in self.light[brick as usize].0.iter_mut().zip(light) {
                        plane[if is_from_ahead { axis } else { 4 + axis }] = light.to_array();
                    }
                }
            }
        });
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn gather_by_node<S: Simd>(&mut self, simd: S) {
        for (light, depths) in self.light.iter_mut().zip(&self.depths) {
            for (plane, depth) in light.0.iter_mut().zip(depths) {
                let ([a, b, c, _, d, e, f, _], depth) = (&*plane, load(simd, depth));
                let ahead = rows([load(simd, a), load(simd, b), load(simd, c), depth]);
                let behind = rows([load(simd, d), load(simd, e), load(simd, f), depth]);
                for (node, exposure) in plane.as_flattened_mut().as_chunks_mut::<8>().0.iter_mut().enumerate() {
                    *exposure = bytemuck::cast([ahead[node], behind[node]]);
                }
            }
        }
    }
}

impl Sites {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn blend<S: Simd>(&self, simd: S, exposures: &[[f32; 8]], balls: &mut Receivers) {
        let mut halves = [[[0.0_f32; 4]; LANES]; 2];
        for lane in lanes::each(balls.lanes) {
            let mut sum = f32x8::splat(simd, 0.0);
            for (&corner, weights) in self.corners[lane].iter().zip(&self.weights) {
                sum += f32x8::load_array_ref(simd, &exposures[corner as usize]) * weights[lane];
            }
            [halves[0][lane], halves[1][lane]] = bytemuck::cast(sum.to_array());
        }
        for (half, light) in halves.iter().zip([&mut balls.ahead, &mut balls.behind]) {
            let [a, b, c, d]: &Planes = bytemuck::cast_ref(half);
            let [x, y, z, depth] = columns([load(simd, a), load(simd, b), load(simd, c), load(simd, d)]);
            (*light, balls.depth_per_cell) = ([x.to_array(), y.to_array(), z.to_array()], depth.to_array());
        }
    }
}

/// The smoke that the light along sixteen rows has passed: in the last node, and before that.
struct Shade<S: Simd> {
    near: Floats<S>,
    far: Floats<S>,
    persistence: [f32; 2],
}

impl<S: Simd> Shade<S> {
    #[inline(always)]
    fn new(simd: S, persistence: [f32; 2]) -> Self {
        Self { near: Floats::splat(simd, 0.0), far: Floats::splat(simd, 0.0), persistence }
    }

    #[inline(always)]
    fn cross_gap(&mut self, bricks: i32) {
        if bricks > 0 {
            self.far = (self.far + self.near) * self.persistence[0].powi(4 * bricks.min(16));
            self.near *= 0.0;
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn cross_brick(&mut self, [a, b, c, d]: &Planes, axis: usize, is_from_ahead: bool) -> [Floats<S>; 4] {
        let (simd, [clear, smoky]) = (self.near.simd, self.persistence);
        // Each turn makes the planes lie across the next axis, and three make them as they were.
        let mut planes = [load(simd, a), load(simd, b), load(simd, c), load(simd, d)];
        for _ in 0..(axis + 1) % 3 {
            planes = columns(planes);
        }
        for step in 0..4 {
            let plane = &mut planes[if is_from_ahead { 3 - step } else { step }];
            let depth = self.far + self.near * NEAR_SHADE;
            self.far = (self.far + self.near) * ((self.near * (1.0 / SMOKY)).min(1.0) * (smoky - clear) + clear);
            // This falls more slowly than `exp`, for the light that has scattered many times.
            self.near = std::mem::replace(plane, 1.0 / (depth * (depth * 0.1 + 0.6) + 1.0));
        }
        for _ in 0..2 - axis {
            planes = columns(planes);
        }
        planes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_smoke_takes_bounded_memory_and_stays_lit() {
        let (mut grid, mut balls) = (LightGrid::default(), vec![Receivers::default(); 2500]);
        for index in 0..40_000 {
            let place = Vec3::new((index % 200) as f32, 0.0, (index / 200) as f32) * 40.0;
            balls[index / LANES].set(index % LANES, place, 0.5, 0.15);
        }
        grid.reset(Vec3::Y, 1.0, false);
        grid.expose(&mut balls);
        assert_eq!(grid.bricks.len(), MOST_BRICKS + 1);
        assert!(balls.iter().all(|balls| balls.ahead.as_flattened().iter().all(|&light| light > 0.95)));
    }
}
