//! A coarse map of where each ray meets the gases in view, on which their [lobes](crate::billow::lobes) are drawn.
//!
//! A node is a mean over the stamps that its ray passes, in which the nearer count for exponentially more. That needs no
//! order, so nothing pops. Walls and the scene are left out, since they hide only what lies behind all that is seen.

mod nodes;
mod splats;

use glam::{Mat3, Vec3, Vec4};
use nodes::{NOWHERE, Places, Rays, Sums};
use smoke_core::__private::lanes::LANES;
use smoke_core::__private::simd::{SimdLevel, dispatch};
use splats::Splat;

use super::Quad;
use super::gather::GasStamps;
use super::group::Group;
use crate::billow::lobes::{self, OCTAVES};
use crate::light::Lighting;
use crate::rect::Rect;
use crate::{Style, View};

/// A picture whose shorter side has this many pixels gets its lobes at half size, and one with the second at a quarter.
const HALVED_FROM: [u32; 2] = [720, 1800];
/// About how many rows of cells there are. A cell's side is a multiple of the CPU's tile.
const ROWS: u32 = 35;
const TILE: u32 = 8;
/// The nodes on each side of a block, which fills a SIMD vector.
const BLOCK: usize = 4;

/// What is known at one corner of a cell. All of it is weighted by the last number, which falls to zero with the gas.
///
/// - The metres by which its noise is shifted, on the lattice's axes, and how far along its ray the gas begins.
/// - Towards the light, on those axes, and the optical depth of all smoke along the ray.
/// - How much of the lobes shows, how firm they are, the metres that a pixel covers, and its weight.
pub(crate) type Node = [Vec4; 3];

#[derive(Debug, Default)]
pub(crate) struct Surface {
    /// How many times smaller than the picture the lobes are drawn, and a cell's side in those pixels.
    pub divisor: u32,
    pub cell: u32,
    /// In cells.
    pub size: [usize; 2],
    /// Around the cells that have any gas, in the picture's pixels.
    pub bounds: Rect,
    /// From view space to the lattice's axes, and the world units in a metre.
    pub to_lattice: Mat3,
    pub metre: f32,
    pub phases: [Vec3; OCTAVES],
    /// How much of the lobes' shade each channel takes.
    pub tint: Vec3,
    /// Block by block.
    nodes: Vec<[Node; LANES]>,
    places: Vec<Places>,
    columns: usize,
    is_reached: Vec<bool>,
    sums: Vec<Sums>,
    rays: Vec<Rays>,
    splats: Vec<Splat>,
}

/// All that a surface is made from.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub gases: &'a [GasStamps],
    pub quads: &'a [Quad],
    pub lighting: Option<&'a Lighting>,
    pub style: &'a Style,
    pub metre: f32,
}

impl Surface {
    /// Makes it, and tells each stamp's tag how far its lobes take over. Says whether there are any.
    pub(super) fn build(&mut self, group: &mut Group, sources: Sources, view: &View) -> bool {
        let side = view.size().into_iter().min().unwrap_or(1);
        let halvings = HALVED_FROM.iter().filter(|&&least| side >= least).count();
        self.divisor = sources.style.resolution.divisor().max(1 << halvings);
        self.cell = TILE * ((side / self.divisor + TILE * ROWS / 2) / (TILE * ROWS)).max(1);
        self.size = view.size().map(|side| side.div_ceil(self.cell * self.divisor) as usize);
        (self.metre, self.to_lattice) = (sources.metre, lobes::view_to_lattice(view));
        self.list_splats(group, sources, view);
        if self.splats.is_empty() {
            return false;
        }

        self.columns = self.size[0] / BLOCK + 1;
        let blocks = self.columns * (self.size[1] / BLOCK + 1);
        self.is_reached.clear();
        self.is_reached.resize(blocks, false);
        self.sums.resize(blocks, Sums::default());
        self.rays.resize(blocks, Rays::default());
        self.nodes.resize(blocks, Default::default());
        self.places.resize(blocks, NOWHERE);
        dispatch!(SimdLevel::new(), simd => {
            self.add_gases(simd, view);
            self.add_others(simd, group, sources.quads, view);
            self.finish(simd, view);
        });
        self.blur_slopes();
        self.bounds.area() > 0.0
    }

    /// The top left, top right, bottom left and bottom right of a cell, if it has any lobes.
    #[inline]
    pub fn corners(&self, [column, row]: [usize; 2]) -> Option<[&Node; 4]> {
        const NOTHING: &Node = &[Vec4::ZERO; 3];
        let node = |x: usize, y: usize| {
            let block = y / BLOCK * self.columns + x / BLOCK;
            if self.is_reached[block] { &self.nodes[block][y % BLOCK * BLOCK + x % BLOCK] } else { NOTHING }
        };
        let corners = [node(column, row), node(column + 1, row), node(column, row + 1), node(column + 1, row + 1)];
        corners.iter().any(|node| node[2].x > 0.0).then_some(corners)
    }

    /// In the picture's pixels.
    pub fn cell_side(&self) -> f32 {
        (self.cell * self.divisor) as f32
    }

    /// Whether a pass at this size takes its lobes stamp by stamp. One that is coarser than they are takes them as it is laid
    /// on the frame.
    pub fn is_for_stamps_at(&self, divisor: u32) -> bool {
        divisor <= self.divisor
    }
}

/// From 0 at the first of two values to 1 at the second.
#[inline]
fn rise([from, to]: [f32; 2], value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
