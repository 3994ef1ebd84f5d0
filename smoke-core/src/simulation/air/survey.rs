//! What the walls leave of a lattice: a graph of the free space, which is found block by block as it is asked for.
//!
//! Two cells are joined if no wall comes near the line between their centres, so a wall of any thickness holds, and so
//! does one with a crack in it. A node is a set of joined cells within one block: the whole block in the open, and one
//! for each side where a wall runs through it. A survey depends only on the walls and the lattice, so it is a cache.

use glam::{IVec3, Vec3};

use super::lattice::{Face, LOWER, Lattice, Site, SiteMap, blocks_between, each_cell, within_block};
use crate::simulation::geometry::{Aabb, Geometry, skin};
use crate::simulation::state::clone_by_field;

/// In metres: how far a line between cells keeps from every wall.
pub(crate) const MARGIN: f32 = 0.02;
const UNKNOWN: u32 = u32::MAX;

/// A node's place in one survey, until that is cleared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node(u32);

impl Node {
    /// Under [`Survey::node_limit`].
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The way from one node into another.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub to: Node,
    pub face: Face,
    /// How many pairs of cells are joined across it.
    pub width: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Layout {
    /// The cells of each node, and then zeros.
    nodes: [u8; 8],
    /// By face: the cells that are joined across it.
    exits: [u8; 6],
    /// A bit for each node whose middle is not in the open.
    off_center: u8,
    has_walls: bool,
}

#[derive(Clone, Copy, Debug)]
struct Block {
    place: IVec3,
    layout: Layout,
    /// By face, once it has been looked up.
    neighbours: [u32; 6],
    is_stale: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Survey {
    lattice: Lattice,
    blocks: Vec<Block>,
    table: SiteMap,
    /// The blocks that a wall has changed in, since the last refresh.
    stale: Vec<u32>,
    /// Those that the last refresh has laid out otherwise.
    changed: Vec<u32>,
    /// The least and the greatest place of any block.
    extent: Option<[IVec3; 2]>,
    /// The block that was last looked up. Parcels are in the order of their sites, so the next is often its neighbour.
    last: u32,
}

clone_by_field!(Survey { lattice, blocks, table, stale, changed, extent, last });

impl Survey {
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    pub fn node_limit(&self) -> usize {
        8 * self.blocks.len()
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.table.clear();
        self.stale.clear();
        self.changed.clear();
        self.extent = None;
    }

    /// A wall has come, gone or moved within these bounds. Returns whether they reach anything that it knows.
    pub fn forget(&mut self, change: Aabb) -> bool {
        let Some([least, most]) = self.extent else { return false };
        let change = change.grown(0.25 * self.lattice.side + 2.0 * self.margin(self.lattice.center(most)));
        let (low, high) = (self.lattice.block_of(change.low).max(least), self.lattice.block_of(change.high).min(most));
        let mut is_known = false;
        let mut mark = |index: u32, block: &mut Block| {
            is_known = true;
            self.stale.extend((!std::mem::replace(&mut block.is_stale, true)).then_some(index));
        };
        if (high - low + 1).max(IVec3::ZERO).as_i64vec3().element_product() < self.blocks.len() as i64 {
            let known = blocks_between(low, high).filter_map(|place| self.table.get(&Site::new(place, 0)));
            known.for_each(|&index| mark(index, &mut self.blocks[index as usize]));
        } else {
            let within = (0..).zip(&mut self.blocks).filter(|(_, it)| it.place.clamp(low, high) == it.place);
            within.for_each(|(index, block)| mark(index, block));
        }
        is_known
    }

    /// Makes it true of these walls on this lattice. Returns whether anything that it knew has changed.
    pub fn refresh(&mut self, lattice: Lattice, walls: &Geometry) -> bool {
        let is_another_lattice = std::mem::replace(&mut self.lattice, lattice) != lattice;
        if is_another_lattice {
            self.clear();
        }
        self.changed.clear();
        while let Some(index) = self.stale.pop() {
            let layout = self.lay_out(self.blocks[index as usize].place, walls);
            let block = &mut self.blocks[index as usize];
            self.changed.extend((block.layout != layout).then_some(index));
            (block.layout, block.is_stale) = (layout, false);
        }
        is_another_lattice || !self.changed.is_empty()
    }

    /// The blocks that the last refresh has changed.
    pub fn changed(&self) -> impl Iterator<Item = IVec3> {
        self.changed.iter().map(|&index| self.blocks[index as usize].place)
    }

    fn margin(&self, near: Vec3) -> f32 {
        MARGIN * self.lattice.side + skin(0.0, near.abs().max_element())
    }

    #[inline]
    fn block_at(&mut self, site: Site, walls: &Geometry) -> u32 {
        let onwards = if self.lattice.is_2d { Face(3) } else { Face(5) };
        let near = self.blocks.get(self.last as usize).and_then(|last| match site.block() - last.place {
            IVec3::ZERO => Some(self.last),
            step => Some(last.neighbours[usize::from(onwards.0)]).filter(|&it| step == onwards.step() && it != UNKNOWN),
        });
        self.last = match near.or_else(|| self.table.get(&site.first()).copied()) {
            Some(index) => index,
            None => self.add_block(site.block(), walls),
        };
        self.last
    }

    #[inline(never)]
    fn add_block(&mut self, place: IVec3, walls: &Geometry) -> u32 {
        let (index, layout) = (self.blocks.len() as u32, self.lay_out(place, walls));
        self.blocks.push(Block { place, layout, neighbours: [UNKNOWN; 6], is_stale: false });
        self.table.insert(Site::new(place, 0), index);
        self.extent = Some(self.extent.map_or([place; 2], |[low, high]| [low.min(place), high.max(place)]));
        index
    }

    fn lay_out(&self, place: IVec3, walls: &Geometry) -> Layout {
        let (lattice, center) = (self.lattice, self.lattice.center(place));
        let (margin, all) = (self.margin(center), u8::MAX >> (8 - lattice.cells()));
        // By axis, for each row of two cells: whether it is open into the block, between them, and out of it.
        let mut open = [[LOWER[0] & all; 3], [LOWER[1] & all; 3], [if lattice.is_2d { 0 } else { LOWER[2] }; 3]];
        let (mut has_walls, mut has_a_clear_core) = (false, true);
        let core = Aabb::between(lattice.cell_center(place, 0), lattice.cell_center(place, 7));
        walls.each_solid(Aabb::around(center, Vec3::splat(0.75 * lattice.side + margin)), &mut |solid| {
            let bounds = solid.bounds().grown(2.0 * margin);
            (has_walls, has_a_clear_core) = (true, has_a_clear_core && !bounds.overlaps(&core));
            // By axis: the cells whose centres are level with the solid.
            let level = |axis: usize| {
                let is_level = |at: f32| (bounds.low[axis]..=bounds.high[axis]).contains(&at);
                (if is_level(core.low[axis]) { LOWER[axis] } else { 0 })
                    | if is_level(core.high[axis]) { !LOWER[axis] } else { 0 }
            };
            let [x, y, z] = [level(0), level(1), level(2)];
            for ((open, axis), near) in open.iter_mut().zip(Vec3::AXES).zip([y & z, x & z, x & y]) {
                for cell in each_cell((open[0] | open[1] | open[2]) & near) {
                    let from = lattice.point(place, within_block(cell) - 0.5 * axis);
                    let Some([enters, leaves]) = solid.span(from, axis * (0.5 * lattice.side), margin) else {
                        continue;
                    };
                    for (start, open) in [0.0, 1.0, 2.0].into_iter().zip(&mut *open) {
                        *open &= !(u8::from(enters <= start + 1.0 && leaves >= start) << cell);
                    }
                }
            }
        });
        let mut layout = Layout { has_walls, ..Layout::default() };
        let mut left = 0;
        for (axis, [into, between, out]) in open.into_iter().enumerate() {
            (layout.exits[2 * axis], layout.exits[2 * axis + 1]) = (into, out << (1 << axis));
            left |= into | between | (between | out) << (1 << axis);
        }
        for node in 0..8 {
            let Some(first) = each_cell(left).next() else { break };
            let cells = joined_to(first, [open[0][1], open[1][1], open[2][1]]);
            (layout.nodes[node], left) = (cells, left & !cells);
            let (from, middle) = (lattice.cell_center(place, first), lattice.point(place, middle_of(cells)));
            layout.off_center |=
                u8::from(!has_a_clear_core && from != middle && walls.cast(from, middle - from, margin).is_some())
                    << node;
        }
        layout
    }

    #[inline]
    fn parts(&self, node: Node) -> (&Block, usize) {
        (&self.blocks[node.index() / 8], node.index() % 8)
    }

    #[inline]
    pub fn cells(&self, node: Node) -> u8 {
        let (block, within) = self.parts(node);
        block.layout.nodes[within]
    }

    #[inline]
    pub fn capacity(&self, node: Node) -> u32 {
        self.lattice.capacity(self.cells(node))
    }

    /// A bit for each [`Face`] that a node has no way out by.
    #[inline]
    pub fn walled(&self, node: Node) -> u8 {
        let (exits, cells) = (self.parts(node).0.layout.exits, self.cells(node));
        (0..2 * self.lattice.dimensions()).fold(0, |walled, face| walled | u8::from(exits[face] & cells == 0) << face)
    }

    /// A name for a node that holds in any survey of the same walls: its first cell.
    #[inline]
    pub fn site(&self, node: Node) -> Site {
        Site::new(self.parts(node).0.place, self.cells(node).trailing_zeros() as u8)
    }

    /// A point of it that is in the open: its middle, if that is.
    #[inline]
    pub fn anchor(&self, node: Node) -> Vec3 {
        let ((block, within), cells) = (self.parts(node), self.cells(node));
        match block.layout.off_center >> within & 1 {
            0 if cells == u8::MAX => self.lattice.center(block.place),
            0 => self.lattice.point(block.place, middle_of(cells)),
            _ => self.lattice.cell_center(block.place, cells.trailing_zeros() as u8),
        }
    }

    /// The nodes of a site's block that have any of these cells.
    #[inline]
    pub fn nodes_with(&mut self, site: Site, cells: u8, walls: &Geometry) -> impl Iterator<Item = Node> + use<> {
        let index = self.block_at(site, walls);
        let nodes = &self.blocks[index as usize].layout.nodes;
        let having = (0..8).fold(0, |having, node| having | u8::from(nodes[node] & cells != 0) << node);
        each_cell(having).map(move |node| Node(8 * index + u32::from(node)))
    }

    /// The node of the nearest cell that a point can see. None for a point that is buried, or in a narrow crevice.
    pub fn locate(&mut self, point: Vec3, walls: &Geometry) -> Option<Node> {
        let lattice = self.lattice;
        let own = self.block_at(Site::new(lattice.block_of(point), 0), walls);
        if !self.blocks[own as usize].layout.has_walls {
            let is_on_the_lattice = point.distance(self.anchor(Node(8 * own))) <= lattice.side;
            return is_on_the_lattice.then_some(Node(8 * own));
        }
        let mut nearest = None;
        for reach in [0.25, 0.5, 1.0, 1.5].map(|blocks| blocks * lattice.side) {
            let mut least = 3.0 * reach * reach;
            for place in blocks_between(lattice.block_of(point - reach), lattice.block_of(point + reach)) {
                for node in self.nodes_with(Site::new(place, 0), u8::MAX, walls) {
                    for center in each_cell(self.cells(node)).map(|cell| lattice.cell_center(place, cell)) {
                        let squared = center.distance_squared(point);
                        if squared <= least && walls.is_clear(point, center) {
                            (least, nearest) = (squared.next_down(), Some(node));
                        }
                    }
                }
            }
            if nearest.is_some() {
                break;
            }
        }
        nearest
    }

    /// Hands over the ways out of a node, in an order that depends only on the walls.
    #[inline]
    pub fn each_opening(&mut self, node: Node, walls: &Geometry, mut visit: impl FnMut(&Self, Opening)) {
        let (index, cells) = (node.index() / 8, self.cells(node));
        for face in (0..6).map(Face) {
            let block = &self.blocks[index];
            let leaving = cells & block.layout.exits[usize::from(face.0)];
            if leaving == 0 {
                continue;
            }
            let mut next = block.neighbours[usize::from(face.0)];
            if next == UNKNOWN {
                next = self.block_at(Site::new(block.place + face.step(), 0), walls);
                self.blocks[index].neighbours[usize::from(face.0)] = next;
            }
            let layout = &self.blocks[next as usize].layout;
            // Each block has its own rounding, so a way is open only if both find it so.
            let mut arriving = face.across(leaving) & layout.exits[usize::from(face.0 ^ 1)];
            for (to, &theirs) in (8 * next..).map(Node).zip(&layout.nodes) {
                if arriving & theirs != 0 {
                    visit(self, Opening { to, face, width: (arriving & theirs).count_ones() as u8 });
                }
                arriving &= !theirs;
                if arriving == 0 {
                    break;
                }
            }
        }
    }
}

/// All the cells that one is joined to. `between` has, by axis, the lower cells that are joined to the upper.
fn joined_to(first: u8, between: [u8; 3]) -> u8 {
    let mut cells = 1_u8 << first;
    loop {
        let along = |axis: usize| (cells & between[axis]) << (1 << axis) | cells >> (1 << axis) & between[axis];
        let grown = cells | along(0) | along(1) | along(2);
        if std::mem::replace(&mut cells, grown) == grown {
            return cells;
        }
    }
}

/// In shares of a block's side.
pub(crate) fn middle_of(cells: u8) -> Vec3 {
    let lower = |axis: usize| (cells & LOWER[axis]).count_ones() as f32;
    0.75 - 0.5 * Vec3::new(lower(0), lower(1), lower(2)) / cells.count_ones() as f32
}
