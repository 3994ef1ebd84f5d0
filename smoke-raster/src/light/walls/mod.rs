//! Keeps light from passing walls, with an edge that is soft enough for a drifting ball not to blink.
//!
//! A light is traced to the nodes of a lattice, and a ball blends those corners of its cell that no wall parts it from.
//! What the levels say to either question depends only on place, so it is kept from frame to frame. Walls that can
//! move are traced anew each time, by themselves.

mod lattice;
mod nooks;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use glam::{IVec3, Vec3};
use smoke_core::__private::lanes::{self, Column, Floats, LANES, load, load_vectors};
use smoke_core::__private::simd::{SimdLevel, dispatch};
use smoke_core::__private::{Aabb, Bits, Changes, Memo};
use smoke_core::optics::Source;

use super::cells::{Bricks, cells_of};
use super::receivers::Receivers;
use super::tracer::Tracer;
use super::{Lamp, LightKind, SUN_REACH};
use lattice::{CORNERS, Lattice, Nodes, SIDE};
use nooks::{Levels, Nooks};

/// No corner of a cell is further than this from a ball in it, in cells.
const DIAGONAL: f32 = 1.75;
/// A few megabytes.
const MOST_BEAMS: usize = 28_000;

/// Where sixteen balls are.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Sites {
    /// Of the corners of their cells, which add up to 1 over those that they are joined to.
    weights: [Column; 8],
    brick: [u32; LANES],
    /// The first corner of each one's cell.
    node: [u32; LANES],
    /// The corners that are on its own side of the walls.
    joined: [u32; LANES],
}

#[derive(Clone, Copy, Debug)]
struct Brick {
    key: IVec3,
    /// The nodes that any ball is joined to.
    used: Nodes,
    /// Those that the current light has been traced to, and those of them that it reaches.
    traced: Nodes,
    lit: Nodes,
    has_movable_walls: bool,
}

#[derive(Debug, Default)]
pub struct WallShade {
    lattice: Lattice,
    /// Of each world's levels, when the memos were last true.
    digests: Vec<u64>,
    nooks: Nooks,
    /// By [`Beam`]: the nodes that have been traced, and those of them that the levels leave lit.
    beams: Memo<Bits<7>, [Nodes; 2], MOST_BEAMS>,
    sites: Vec<Sites>,
    bricks: Vec<Brick>,
    by_key: Bricks,
    tracer: Tracer,
    lines: Vec<[Vec3; 2]>,
}

/// A light on its way to a brick.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Beam {
    brick: IVec3,
    /// Where it is, or for a sun the way there.
    light: Vec3,
    is_sun: u32,
}

/// One light among walls.
#[derive(Clone, Copy)]
pub struct Shining<'a> {
    pub lamp: &'a Lamp,
    /// No ball further off than this asks for its share.
    pub reach: f32,
    pub walls: &'a dyn Source,
}

impl Beam {
    fn new(lamp: &Lamp, brick: IVec3, lattice: &Lattice) -> Self {
        let is_sun = lamp.kind == LightKind::Sun;
        let light = if is_sun { -lamp.direction * (SUN_REACH * lattice.metre) } else { lamp.source };
        Self { brick, light, is_sun: is_sun.into() }
    }

    fn line_from(&self, point: Vec3) -> [Vec3; 2] {
        [point, if self.is_sun != 0 { point + self.light } else { self.light }]
    }

    fn bounds(&self, lattice: &Lattice) -> Aabb {
        let brick @ Aabb { low, high } = lattice.bounds(self.brick * SIDE, SIDE);
        brick.union(Aabb::between(self.line_from(low)[1], self.line_from(high)[1]))
    }
}

impl WallShade {
    /// A frame has passed, whether or not it had smoke.
    pub fn age(&mut self) {
        self.nooks.age();
        self.beams.age();
    }

    /// Finds the corners that each ball is joined to.
    pub fn next_frame(&mut self, balls: &[Receivers], walls: &dyn Source, metre: f32, is_2d: bool) {
        self.forget_changes(walls, Lattice::new(metre, is_2d));
        self.bricks.clear();
        self.by_key.clear();
        self.sites.resize(balls.len(), Sites::default());
        let (lattice, level) = (self.lattice, SimdLevel::new());
        for (group, balls) in balls.iter().enumerate() {
            let (nooks, within) = dispatch!(level, simd => {
                let mut at = load_vectors(simd, &balls.center);
                for (axis, at) in at.iter_mut().enumerate() {
                    let scale = if is_2d && axis == 2 { 0.0 } else { SIDE as f32 / lattice.cell };
                    *at = (*at - lattice.origin[axis]) * scale;
                }
                cells_of(at)
            });
            let each = std::array::from_fn(|lane| IVec3::new(nooks[0][lane], nooks[1][lane], nooks[2][lane]));
            let levels = &mut Levels { lattice, walls, tracer: &mut self.tracer };
            self.sites[group].joined = self.nooks.joined(balls, &each, levels);
            lanes::each(balls.lanes).for_each(|lane| self.place(group, lane, balls.center(lane), each[lane], walls));
            dispatch!(level, simd => self.sites[group].weigh(simd, &nooks, &within));
        }
    }

    #[inline]
    fn place(&mut self, group: usize, lane: usize, center: Vec3, nook: IVec3, walls: &dyn Source) {
        let (lattice, cell, key) = (self.lattice, nook >> 2_i32, nook >> 4_i32);
        let place = self.by_key.find_or_add(key, || {
            let has_movable_walls = walls.has_movable_walls(lattice.bounds(key * SIDE, SIDE));
            self.bricks.push(Brick { key, used: 0, traced: 0, lit: 0, has_movable_walls });
            self.bricks.len() as u32 - 1
        });
        let (brick, sites) = (&mut self.bricks[place as usize], &mut self.sites[group]);
        let mut joined = sites.joined[lane];
        if brick.has_movable_walls && walls.has_movable_walls(lattice.bounds(cell, 1)) {
            joined &= lattice.corners_seen(center, cell, |lines| self.tracer.movable(walls, lines));
        }
        let node = (cell & 3).dot(IVec3::new(1, 5, 25)) as u32;
        brick.used |= Nodes::from(joined) << node;
        (sites.brick[lane], sites.node[lane], sites.joined[lane]) = (place, node, joined);
    }

    fn forget_changes(&mut self, walls: &dyn Source, lattice: Lattice) {
        let (mut is_all_new, mut count) = (std::mem::replace(&mut self.lattice, lattice) != lattice, 0);
        walls.each_broad_phase(&mut |world| {
            if count == self.digests.len() {
                self.digests.push(world.digest());
                is_all_new = true;
            }
            if let Some(changes) = world.changes_since(std::mem::replace(&mut self.digests[count], world.digest())) {
                self.forget(changes);
            }
            count += 1;
        });
        if is_all_new || count < self.digests.len() {
            self.digests.truncate(count);
            self.forget(Changes::EVERYWHERE);
        }
    }

    fn forget(&mut self, changes: Changes) {
        self.nooks.forget(changes, &self.lattice);
        self.beams.retain(|&Bits(beam), _| !changes.reach(bytemuck::cast::<_, Beam>(beam).bounds(&self.lattice)));
    }

    pub fn next_light(&mut self) {
        self.bricks.iter_mut().for_each(|brick| brick.traced = 0);
    }

    /// The share of the current light that walls leave some `lanes` of a group of balls. The others get none.
    #[inline(always)]
    pub fn shares<S: Simd>(
        &mut self,
        simd: S,
        shining: &Shining,
        group: usize,
        balls: &Receivers,
        lanes: u16,
    ) -> Floats<S> {
        let (lit, zero) = (self.corners_lit(shining, group, balls, lanes), Floats::splat(simd, 0.0));
        let (lit, mut share) = (u32x16::load_array(simd, lit), zero);
        for (bit, weight) in CORNERS.into_iter().zip(&self.sites[group].weights) {
            share += (lit & 1 << bit).simd_eq(0).select(zero, load(simd, weight));
        }
        share
    }

    #[inline(never)]
    fn corners_lit(&mut self, shining: &Shining, group: usize, balls: &Receivers, lanes: u16) -> [u32; LANES] {
        let mut lit = [0; LANES];
        for lane in lanes::each(lanes) {
            let Sites { brick, node, joined, .. } = &self.sites[group];
            let (brick, node, joined) = (brick[lane] as usize, node[lane], joined[lane]);
            // A space that is narrower than a cell may hold no node.
            if joined == 0 {
                let [from, to] = Beam::new(shining.lamp, IVec3::ZERO, &self.lattice).line_from(balls.center(lane));
                lit[lane] = if shining.walls.clearance(from, to) >= 1.0 { u32::MAX } else { 0 };
                continue;
            }
            if joined & !(self.bricks[brick].traced >> node) as u32 != 0 {
                self.light_brick(shining, brick, Nodes::from(joined) << node);
            }
            lit[lane] = (self.bricks[brick].lit >> node) as u32;
        }
        lit
    }

    /// If some `needed` nodes have never been traced, so are all the others in reach, which meet the same few walls.
    #[inline(never)]
    fn light_brick(&mut self, &Shining { lamp, reach, walls }: &Shining, brick: usize, needed: Nodes) {
        let (Brick { key, used, .. }, lattice) = (self.bricks[brick], self.lattice);
        let (beam, reach) = (Beam::new(lamp, key, &lattice), reach + DIAGONAL * lattice.cell);
        let (line, kept) = (|node: u32| beam.line_from(lattice.node(key, node)), Bits(bytemuck::cast(beam)));
        let [mut traced, mut lit] = self.beams.get(&kept).copied().unwrap_or_default();
        if needed & !traced != 0 {
            let in_reach = |&node: &u32| lattice.node(key, node).distance_squared(lamp.position) <= reach * reach;
            let new = set_of(bits(used & !traced).filter(in_reach)) | needed & !traced;
            self.lines.clear();
            self.lines.extend(bits(new).map(line));
            (traced, lit) = (traced | new, lit | picked(new, self.tracer.levels(walls, &self.lines)));
            self.beams.keep(kept, [traced, lit]);
        }
        lit &= used;
        if lit != 0 && walls.has_movable_walls(beam.bounds(&lattice)) {
            self.lines.clear();
            self.lines.extend(bits(lit).map(line));
            lit = picked(lit, self.tracer.movable(walls, &self.lines));
        }
        (self.bricks[brick].traced, self.bricks[brick].lit) = (traced, lit);
    }
}

impl Sites {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn weigh<S: Simd>(&mut self, simd: S, nooks: &[[i32; LANES]; 3], within: &[Column; 3]) {
        let (joined, zero) = (u32x16::load_array_ref(simd, &self.joined), Floats::splat(simd, 0.0));
        let mut sides = [[zero; 2]; 3];
        for axis in 0..3 {
            let nook = (fearless_simd::i32x16::load_array_ref(simd, &nooks[axis]) & (SIDE - 1)).to_float::<Floats<S>>();
            // Never quite on a face, so that each corner has some weight.
            let along = ((nook + load(simd, &within[axis])) * (1.0 / SIDE as f32)).max(1e-3).min(0.999);
            sides[axis] = [1.0 - along, along];
        }
        let (mut weights, mut sum) = ([zero; 8], zero);
        for (corner, (weight, bit)) in weights.iter_mut().zip(CORNERS).enumerate() {
            let counts = joined.simd_eq(0) | !(joined & 1 << bit).simd_eq(0);
            *weight = counts.select(sides[0][corner & 1] * sides[1][corner >> 1 & 1] * sides[2][corner >> 2], zero);
            sum += *weight;
        }
        for (column, weight) in self.weights.iter_mut().zip(weights) {
            *column = (weight / sum).to_array();
        }
    }
}

/// Those of some nodes, lowest first, whose lines are clear.
fn picked(nodes: Nodes, are_clear: &[bool]) -> Nodes {
    set_of(bits(nodes).zip(are_clear).filter(|(_, is_clear)| **is_clear).map(|(node, _)| node))
}

fn set_of(nodes: impl Iterator<Item = u32>) -> Nodes {
    nodes.fold(0, |set, node| set | 1 << node)
}

fn bits(mut set: Nodes) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}
