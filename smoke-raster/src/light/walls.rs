//! Keeps light from passing walls, with an edge that is soft enough for a drifting ball not to blink.
//!
//! A light is traced to the grid's nodes. A ball blends those corners of its cell that no wall parts it from. Lines
//! are traced a brick at a time, since those meet the same few walls.

use glam::Vec3;
use smoke_core::optics::{Ball, Source};

use super::grid::{GridPoint, LightGrid};
use super::{Lamp, LightKind};

/// How far off, in cells, a wall can be and still hide the sun.
const SUN_REACH: f32 = 400.0;
/// A node that touches a wall is lit from both sides, so a ball must see this far past it, in cells.
const PAST: f32 = 0.04;
/// No corner of a cell is further than this from a ball in it, in cells.
const DIAGONAL: f32 = 1.75;

#[derive(Debug, Default)]
pub struct WallShade {
    /// By ball: a bit for each corner that is on its own side of the walls.
    joined: Vec<u8>,
    /// By brick: a bit for each node that any ball is joined to.
    used: Vec<u64>,
    /// By brick, once it has been asked for: those of them that the current light reaches.
    lit: Vec<Option<u64>>,
    /// Each ball's brick and index, sorted.
    by_brick: Vec<u64>,
    lines: Vec<[Vec3; 2]>,
    are_clear: Vec<bool>,
}

/// One light among walls.
#[derive(Clone, Copy)]
pub struct Shining<'a> {
    pub lamp: &'a Lamp,
    /// No ball further off than this asks for its share.
    pub reach: f32,
    pub grid: &'a LightGrid,
    pub walls: &'a dyn Source,
}

impl Shining<'_> {
    fn line_from(&self, point: Vec3) -> [Vec3; 2] {
        match self.lamp.kind {
            LightKind::Sun => [point, point - self.lamp.direction * (SUN_REACH * self.grid.cell)],
            _ => [point, self.lamp.position],
        }
    }
}

impl WallShade {
    /// Finds the corners that each ball is joined to.
    pub fn next_frame(&mut self, balls: &[Ball], sites: &[GridPoint], grid: &LightGrid, walls: &dyn Source) {
        const MOST_BALLS: usize = 128;
        self.joined.clear();
        self.joined.resize(balls.len(), 0);
        self.used.clear();
        self.used.resize(grid.bricks(), 0);
        self.lines.reserve((8 * MOST_BALLS).saturating_sub(self.lines.len()));
        self.by_brick.clear();
        self.by_brick.extend(sites.iter().zip(0..).map(|(site, index)| u64::from(site.brick) << 32 | index));
        self.by_brick.sort_unstable();
        for batch in self.by_brick.chunk_by(|a, b| a >> 32 == b >> 32).flat_map(|brick| brick.chunks(MOST_BALLS)) {
            let indices = || batch.iter().map(|&entry| entry as u32 as usize);
            self.lines.clear();
            for index in indices() {
                let center = balls[index].center;
                self.lines.extend(grid.corner_positions(&sites[index]).iter().map(|&node| {
                    let past = PAST * grid.cell / center.distance(node).max(1e-20);
                    [center, node + (node - center) * past]
                }));
            }
            trace(walls, &self.lines, &mut self.are_clear);
            for (index, are_clear) in indices().zip(self.are_clear.chunks(8)) {
                let (corners, weights) = (grid.corners(&sites[index]), sites[index].weights());
                for (corner, (brick, node)) in corners.into_iter().enumerate() {
                    let is_joined = are_clear[corner] & (weights[corner] > 0.0);
                    self.joined[index] |= u8::from(is_joined) << corner;
                    self.used[brick] |= u64::from(is_joined) << node;
                }
            }
        }
    }

    pub fn next_light(&mut self) {
        self.lit.clear();
        self.lit.resize(self.used.len(), None);
    }

    /// The share of the current light that walls leave a ball.
    pub fn share(&mut self, shining: &Shining, ball: usize, center: Vec3, site: &GridPoint) -> f32 {
        let (joined, weights) = (self.joined[ball], site.weights());
        // A space that is narrower than a cell may hold no node.
        if joined == 0 {
            let [from, to] = shining.line_from(center);
            return f32::from(shining.walls.clearance(from, to) >= 1.0);
        }
        let (mut reached, mut whole) = (0.0, 0.0);
        for (corner, (brick, node)) in shining.grid.corners(site).into_iter().enumerate() {
            let lit = self.lit[brick].unwrap_or_else(|| self.light_brick(shining, brick));
            let weight = weights[corner] * f32::from(joined >> corner & 1);
            (reached, whole) = (reached + weight * f32::from((lit >> node) as u8 & 1), whole + weight);
        }
        reached / whole
    }

    #[cold]
    fn light_brick(&mut self, shining: &Shining, brick: usize) -> u64 {
        let (reach, mut traced) = (shining.reach + DIAGONAL * shining.grid.cell, 0);
        self.lines.clear();
        for node in bits(self.used[brick]) {
            let line @ [from, to] = shining.line_from(shining.grid.position((brick, node)));
            if from.distance_squared(to) <= reach * reach {
                self.lines.push(line);
                traced |= 1 << node;
            }
        }
        trace(shining.walls, &self.lines, &mut self.are_clear);
        let lit = bits(traced).zip(&self.are_clear).fold(0, |lit, (node, &is_clear)| lit | u64::from(is_clear) << node);
        *self.lit[brick].insert(lit)
    }
}

pub fn trace(walls: &dyn Source, lines: &[[Vec3; 2]], are_clear: &mut Vec<bool>) {
    are_clear.clear();
    are_clear.reserve(lines.len().max(1024));
    are_clear.resize(lines.len(), true);
    walls.trace(lines, are_clear);
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}
