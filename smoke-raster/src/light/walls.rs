//! Keeps light from passing walls, with an edge that is soft enough for a drifting ball not to blink.
//!
//! A light is traced to the grid's nodes. A ball blends those corners of its cell that no wall parts it from.

use glam::Vec3;
use smoke_core::optics::Source;

use super::grid::{Grid, Site};
use super::{Lamp, LightKind};

/// How far off, in cells, a wall can be and still hide the sun.
const SUN_REACH: f32 = 400.0;

/// A node that touches a wall is lit from both sides, so a ball must see this far past it, in cells.
const PAST: f32 = 0.04;

/// Bits that are worked out when first asked for.
#[derive(Clone, Copy, Debug, Default)]
struct LazyBits {
    known: u64,
    set: u64,
}

impl LazyBits {
    #[inline]
    fn get(&mut self, bit: usize, find: impl FnOnce() -> bool) -> bool {
        if self.known >> bit & 1 == 0 {
            self.known |= 1 << bit;
            self.set |= u64::from(find()) << bit;
        }
        self.set >> bit & 1 == 1
    }
}

#[derive(Debug, Default)]
pub struct WallShade {
    /// By brick: the nodes that the current light reaches.
    lit: Vec<LazyBits>,
    /// By ball: the corners that are on its own side of the walls.
    joined: Vec<LazyBits>,
}

impl WallShade {
    pub fn next_frame(&mut self, balls: usize) {
        self.joined.clear();
        self.joined.resize(balls, LazyBits::default());
    }

    pub fn next_light(&mut self, grid: &Grid) {
        self.lit.clear();
        self.lit.resize(grid.bricks(), LazyBits::default());
    }

    /// The share of the current light that walls leave a ball.
    pub fn share(
        &mut self,
        lamp: &Lamp,
        ball: usize,
        center: Vec3,
        site: &Site,
        grid: &Grid,
        walls: &dyn Source,
    ) -> f32 {
        let is_clear = |from: Vec3, to: Vec3| walls.clearance(from, to) >= 1.0;
        let is_lit = |point: Vec3| match lamp.kind {
            LightKind::Sun => is_clear(point, point - lamp.direction * (SUN_REACH * grid.cell)),
            _ => is_clear(point, lamp.position),
        };
        let is_joined = |node: Vec3| is_clear(center, node + (node - center).normalize_or_zero() * (PAST * grid.cell));
        let (corners, weights) = (grid.corners(site), site.weights());
        let used = || (0..8).filter(|&corner| weights[corner] > 0.0);
        let mut lit = [false; 8];
        for corner in used() {
            let (brick, node) = corners[corner];
            lit[corner] = self.lit[brick].get(node, || is_lit(grid.position((brick, node))));
        }
        let all_agree = used().all(|corner| lit[corner]) || !lit.contains(&true);
        let (mut reached, mut whole) = (0.0, 0.0);
        for corner in used() {
            if self.joined[ball].get(corner, || is_joined(grid.position(corners[corner]))) {
                reached += f32::from(lit[corner]) * weights[corner];
                whole += weights[corner];
                if all_agree {
                    break;
                }
            }
        }
        // A space that is narrower than a cell may hold no node.
        if whole > 0.0 { reached / whole } else { is_lit(center).into() }
    }
}
