//! Keeps light from passing walls, with an edge that is soft enough for a drifting ball not to blink.
//!
//! A light is traced to the nodes of a lattice, and a ball blends those corners of its cell that no wall parts it from.
//! What the levels say to either question depends only on place, so it is kept from frame to frame. Walls that can
//! move are traced anew each time, by themselves.

use glam::{IVec3, Vec3, Vec3A};
use smoke_core::__private::{Aabb, Bits, BroadPhase, Memo};
use smoke_core::optics::{Ball, Source};

use super::grid::{CellMap, floor_of, trilinear};
use super::tracer::Tracer;
use super::{Lamp, LightKind, SUN_REACH};

/// In metres: a cell's side, and where the lattice starts. Few walls stand there.
const CELL: f32 = 1.25;
const ORIGIN: Vec3 = Vec3::new(0.137, 0.291, 0.213);
/// A node that touches a wall is lit from both sides, so a ball must see this far past it, in cells.
const PAST: f32 = 0.04;
/// No corner of a cell is further than this from a ball in it, in cells.
const DIAGONAL: f32 = 1.75;
/// A brick has this many cells along each side, and so does a cell have nooks.
const SIDE: i32 = 4;
/// The corners of a cell, as bits among the nodes of its brick from the first of them on. A brick has five a side.
const CORNERS: [u32; 8] = [0, 1, 5, 6, 25, 26, 30, 31];
const ALL_CORNERS: u32 = 0b11 | 0b11 << 5 | 0b11 << 25 | 0b11 << 30;
/// Each is a few megabytes.
const MOST_NOOKS: usize = 110_000;
const MOST_BEAMS: usize = 28_000;

/// A bit for each node of a brick.
type Nodes = u128;

/// Where the lattice is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Lattice {
    origin: Vec3,
    cell: f32,
    is_2d: bool,
}

/// What the levels make of a small cube.
#[derive(Clone, Copy, Debug)]
struct Nook {
    /// The corners of its cell that its middle sees.
    joined: u32,
    /// Whether a wall may part some of it from its middle.
    is_crossed: bool,
}

/// Where a ball is.
#[derive(Clone, Copy, Debug, Default)]
struct Site {
    within: Vec3,
    brick: u32,
    /// The first corner of its cell.
    node: u32,
    /// The corners that are on its own side of the walls.
    joined: u32,
}

#[derive(Clone, Copy, Debug)]
struct Brick {
    key: IVec3,
    /// The nodes that any ball is joined to.
    used: Nodes,
    /// Once it has been asked for: those of them that the current light reaches.
    lit: Option<Nodes>,
    has_movable_walls: bool,
}

#[derive(Debug, Default)]
pub struct WallShade {
    lattice: Lattice,
    /// Of each world's levels, when the memos were last true.
    digests: Vec<u64>,
    /// By place, in nooks.
    nooks: Memo<Bits<3>, Nook, MOST_NOOKS>,
    /// By a brick and a light: the nodes that have been traced, and those of them that the levels leave lit.
    beams: Memo<Beam, [Nodes; 2], MOST_BEAMS>,
    /// By ball.
    sites: Vec<Site>,
    bricks: Vec<Brick>,
    by_key: CellMap<u32>,
    tracer: Tracer,
    lines: Vec<[Vec3; 2]>,
}

/// A brick, and the bits of where a light is, or of the way to a sun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Beam {
    brick: IVec3,
    light: Bits<3>,
    is_sun: bool,
}

/// One light among walls.
#[derive(Clone, Copy)]
pub struct Shining<'a> {
    pub lamp: &'a Lamp,
    /// No ball further off than this asks for its share.
    pub reach: f32,
    pub walls: &'a dyn Source,
}

impl Lattice {
    fn point(&self, cells: Vec3) -> Vec3 {
        let point = self.origin + cells * self.cell;
        if self.is_2d { point.with_z(0.0) } else { point }
    }

    fn node(&self, brick: IVec3, node: u32) -> Vec3 {
        self.point((brick * SIDE + IVec3::new(node as i32 % 5, node as i32 / 5 % 5, node as i32 / 25)).as_vec3())
    }

    /// With room for a ball to see past its nodes.
    fn bounds(&self, first: IVec3, cells: i32) -> Aabb {
        Aabb::between(self.point(first.as_vec3()), self.point((first + cells).as_vec3())).grown(2.0 * PAST * self.cell)
    }

    /// From a point to each corner of its cell, and a little further.
    fn lines_to_corners(&self, point: Vec3, cell: IVec3) -> [[Vec3; 2]; 8] {
        std::array::from_fn(|corner| {
            let node = self.point((cell + (IVec3::splat(corner as i32) >> IVec3::new(0, 1, 2) & 1)).as_vec3());
            [point, node + (node - point) * (PAST * self.cell / point.distance(node).max(1e-20))]
        })
    }

    /// In 2D, the first four are all.
    fn corners(&self) -> usize {
        if self.is_2d { 4 } else { 8 }
    }
}

impl Beam {
    fn line_from(&self, point: Vec3) -> [Vec3; 2] {
        let light = Vec3::from(self.light.0.map(f32::from_bits));
        [point, if self.is_sun { point + light } else { light }]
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
    pub fn next_frame(&mut self, balls: &[Ball], walls: &dyn Source, metre: f32, is_2d: bool) {
        self.forget_changes(walls, Lattice { origin: ORIGIN * metre, cell: CELL * metre, is_2d });
        self.bricks.clear();
        self.by_key.clear();
        self.sites.clear();
        let (lattice, mut brick) = (self.lattice, 0);
        for ball in balls {
            let at = Vec3A::from(ball.center - lattice.origin) * (SIDE as f32 / lattice.cell);
            let at = if is_2d { at.with_z(0.0) } else { at };
            let nook = floor_of(at).0;
            let (cell, key) = (nook >> 2_i32, nook >> 4_i32);
            if self.bricks.get(brick).is_none_or(|brick| brick.key != key) {
                brick = self.brick_at(key, walls);
            }
            let mut joined = self.joined_among_levels(ball.center, nook, walls);
            if self.bricks[brick].has_movable_walls && walls.has_movable_walls(lattice.bounds(cell, 1)) {
                let lines = &lattice.lines_to_corners(ball.center, cell)[..lattice.corners()];
                joined &= corners_of(self.tracer.movable(walls, lines));
            }
            let node = (cell & 3).dot(IVec3::new(1, 5, 25)) as u32;
            self.bricks[brick].used |= Nodes::from(joined) << node;
            let within = (Vec3::from(at) / SIDE as f32 - cell.as_vec3()).clamp(Vec3::splat(1e-3), Vec3::splat(0.999));
            self.sites.push(Site { within, brick: brick as u32, node, joined });
        }
    }

    fn forget_changes(&mut self, walls: &dyn Source, lattice: Lattice) {
        let mut is_all_new = std::mem::replace(&mut self.lattice, lattice) != lattice;
        let (Self { digests, nooks, beams, .. }, mut count) = (self, 0);
        walls.each_broad_phase(&mut |world| {
            if count == digests.len() {
                digests.push(world.digest());
                is_all_new = true;
            }
            if let Some(changes) = world.changes_since(std::mem::replace(&mut digests[count], world.digest())) {
                nooks.retain(|&Bits(nook), _| {
                    !changes.reach(lattice.bounds(bytemuck::cast::<_, IVec3>(nook) >> 2_i32, 1))
                });
                beams.retain(|beam, _| !changes.reach(beam.bounds(&lattice)));
            }
            count += 1;
        });
        if is_all_new || count < digests.len() {
            digests.truncate(count);
            nooks.retain(|_, _| false);
            beams.retain(|_, _| false);
        }
    }

    fn brick_at(&mut self, key: IVec3, walls: &dyn Source) -> usize {
        *self.by_key.entry(key).or_insert_with(|| {
            let has_movable_walls = walls.has_movable_walls(self.lattice.bounds(key * SIDE, SIDE));
            self.bricks.push(Brick { key, used: 0, lit: None, has_movable_walls });
            self.bricks.len() as u32 - 1
        }) as usize
    }

    /// A ball sees what the middle of its nook does, unless a wall is between the two.
    #[inline]
    fn joined_among_levels(&mut self, center: Vec3, nook: IVec3, walls: &dyn Source) -> u32 {
        let kept = self.nooks.get(&Bits(bytemuck::cast(nook))).copied();
        match kept.unwrap_or_else(|| self.survey(nook, walls)) {
            Nook { joined, is_crossed: false } => joined,
            Nook { joined, .. } => self.joined_by_a_wall(center, nook, joined, walls),
        }
    }

    #[inline(never)]
    fn survey(&mut self, nook: IVec3, walls: &dyn Source) -> Nook {
        let (lattice, middle, cell) = (self.lattice, self.middle_of(nook), nook >> 2_i32);
        let crosses = |region: Aabb| any_world(walls, |world| world.levels_cross(region));
        let found = if crosses(lattice.bounds(cell, 1)) {
            let lines = &lattice.lines_to_corners(middle, cell)[..lattice.corners()];
            let is_crossed = crosses(Aabb::around(middle, Vec3::splat(0.5 * lattice.cell / SIDE as f32)));
            Nook { joined: corners_of(self.tracer.levels(walls, lines)), is_crossed }
        } else {
            Nook { joined: ALL_CORNERS & u32::MAX >> if lattice.is_2d { 16 } else { 0 }, is_crossed: false }
        };
        self.nooks.keep(Bits(bytemuck::cast(nook)), found);
        found
    }

    #[inline(never)]
    fn joined_by_a_wall(&mut self, center: Vec3, nook: IVec3, of_the_middle: u32, walls: &dyn Source) -> u32 {
        if self.tracer.levels(walls, &[[center, self.middle_of(nook)]]) == [true] {
            return of_the_middle;
        }
        let lines = self.lattice.lines_to_corners(center, nook >> 2_i32);
        corners_of(self.tracer.levels(walls, &lines[..self.lattice.corners()]))
    }

    fn middle_of(&self, nook: IVec3) -> Vec3 {
        self.lattice.point((nook.as_vec3() + 0.5) / SIDE as f32)
    }

    pub fn next_light(&mut self) {
        self.bricks.iter_mut().for_each(|brick| brick.lit = None);
    }

    /// The share of the current light that walls leave a ball.
    #[inline]
    pub fn share(&mut self, shining: &Shining, ball: usize, center: Vec3) -> f32 {
        let Site { within, brick, node, joined } = self.sites[ball];
        // A space that is narrower than a cell may hold no node.
        if joined == 0 {
            let [from, to] = self.beam(shining.lamp, IVec3::ZERO).line_from(center);
            return f32::from(shining.walls.clearance(from, to) >= 1.0);
        }
        let lit = self.bricks[brick as usize].lit.unwrap_or_else(|| self.light_brick(shining, brick as usize));
        let lit = (lit >> node) as u32 & joined;
        if lit == 0 || lit == joined {
            return f32::from(lit != 0);
        }
        let weights = trilinear(within);
        let sum = |corners: u32| -> f32 {
            CORNERS.iter().zip(weights).map(|(bit, weight)| weight * (corners >> bit & 1) as f32).sum()
        };
        sum(lit) / sum(joined)
    }

    fn beam(&self, lamp: &Lamp, brick: IVec3) -> Beam {
        let is_sun = lamp.kind == LightKind::Sun;
        let light = if is_sun { -lamp.direction * (SUN_REACH * self.lattice.cell / CELL) } else { lamp.source };
        Beam { brick, light: Bits(bytemuck::cast(light)), is_sun }
    }

    #[inline(never)]
    fn light_brick(&mut self, &Shining { lamp, reach, walls }: &Shining, brick: usize) -> Nodes {
        let (Brick { key, used, .. }, lattice) = (self.bricks[brick], self.lattice);
        let (beam, reach) = (self.beam(lamp, key), reach + DIAGONAL * lattice.cell);
        let line = |node: u32| beam.line_from(lattice.node(key, node));
        let in_reach = |&node: &u32| lattice.node(key, node).distance_squared(lamp.position) <= reach * reach;
        let [mut traced, mut lit] = self.beams.get(&beam).copied().unwrap_or_default();
        let new = set_of(bits(used & !traced).filter(in_reach));
        if new != 0 {
            self.lines.clear();
            self.lines.extend(bits(new).map(line));
            lit |= picked(new, self.tracer.levels(walls, &self.lines));
            traced |= new;
            match self.beams.get(&beam) {
                Some(kept) => *kept = [traced, lit],
                None => self.beams.keep(beam, [traced, lit]),
            }
        }
        lit &= used;
        if lit != 0 && walls.has_movable_walls(beam.bounds(&lattice)) {
            self.lines.clear();
            self.lines.extend(bits(lit).map(line));
            lit = picked(lit, self.tracer.movable(walls, &self.lines));
        }
        *self.bricks[brick].lit.insert(lit)
    }
}

fn any_world(walls: &dyn Source, is_so: impl Fn(&BroadPhase) -> bool) -> bool {
    let mut any = false;
    walls.each_broad_phase(&mut |world| any = any || is_so(world));
    any
}

fn corners_of(are_clear: &[bool]) -> u32 {
    CORNERS.iter().zip(are_clear).fold(0, |corners, (bit, &is_clear)| corners | u32::from(is_clear) << bit)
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
