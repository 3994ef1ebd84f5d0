use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, UVec3, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::grid::{Patch, SIDE, TileGrid, cells};
use super::mesh::{ENDLESS, FLOOR, Mesh};
use super::turned::{Turned, turned_bounds};
use super::{Floor, Level, LevelId, Stops};
use crate::simulation::geometry::{Aabb, Block, Query, Solid};
use crate::simulation::particles::random::join;
use crate::simulation::settings::rule;
use crate::simulation::space::in_range;
use crate::simulation::state::{Invariants, checked};
use crate::{Environment, Error, List};

/// In metres.
const DEFAULT_HEIGHT: f32 = 3.0;
/// In metres. With none, a source just under a roof would count as sunk into it from above.
const ROOF_THICKNESS: f32 = 0.05;
/// A query that spans no more chunks than this visits them all, without asking.
const FEW_CHUNKS: u32 = 4;

/// A level in a world. Its copies share all that is large.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlacedLevel {
    pub id: LevelId,
    pub origin: Vec3,
    stops: Stops,
    mesh: Arc<Mesh>,
    #[serde(deserialize_with = "checked")]
    tiles: Option<Tiles>,
    /// Of the level as it was added, before any tile changed.
    pub first_digest: u64,
    /// The walls of a file that stop something else than the rest, such as its windows.
    #[serde(default)]
    others: List<(Stops, Arc<Mesh>)>,
    /// The axes in which it is searched, if those are not the world's.
    #[serde(default, deserialize_with = "checked")]
    turn: Option<[Vec3; 3]>,
    /// Whether an engine's node gave it, and so will give it again after a load or a restart.
    #[serde(default, serialize_with = "crate::simulation::save::unhashed")]
    pub is_a_nodes: bool,
    #[serde(default, serialize_with = "crate::simulation::save::unhashed")]
    pub name: Arc<str>,
}

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    pub grid: TileGrid,
    /// As the level was added, once any has changed.
    pub first: Option<TileGrid>,
    /// The size of a cell along the world's axes, negative where the level is mirrored.
    pub cell: Vec3,
    /// Whether its rows run along y and its one layer is endless, rather than along z with layers going up.
    pub is_2d: bool,
}

impl PlacedLevel {
    pub fn bake(id: LevelId, mut level: Level, environment: &Environment) -> Result<Self, Error> {
        // One that was deserialized has not been counted yet.
        level.has_room_for(0);
        level.fault.take().map_or(Ok(()), Err)?;
        level.anchor_at_tiles(environment.space);
        let (space, scale) = (environment.space, level.scale.unwrap_or(Vec3::ONE));
        let height = level.height.unwrap_or(DEFAULT_HEIGHT * environment.metre());
        rule::VECTOR.check_setting("position", &level.position)?;
        rule::POSITIVE.check_setting("height", &height)?;
        if !scale.abs().to_array().iter().all(|factor| rule::SCALE.allows(factor)) {
            return Err(rule::broken("scale", &scale, "factors from 1e-6 to 1e6, of either sign"));
        }

        let turn = level.turn(space);
        if turn.is_some_and(|turn| !turn.is_finite()) {
            return Err(rule::broken("rotation", &f32::NAN, "finite"));
        }
        let (mut slabs, mut tiles) = (Vec::new(), None);
        if let Some(given) = level.cells.take() {
            if given.are_voxels && space.is_2d() {
                return Err(rule::broken("space", &space, "3D for a level of voxels"));
            }
            let rows = if space.is_2d() { Vec3::Y } else { Vec3::Z };
            let cell = scale * ((1.0 - rows) * given.size + rows * given.row_size);
            let are_upright = !given.are_voxels && !space.is_2d();
            let made = Tiles {
                grid: given.grid,
                first: None,
                cell: if are_upright { cell.with_y(height) } else { cell },
                is_2d: space.is_2d(),
            };
            if !made.is_valid() {
                return Err(rule::broken("tile_size", &given.size, "small enough that the level spans at most 1e9"));
            }
            if are_upright && !level.lacks_floor {
                let under_the_tiles = [made.all().center().with_y(0.0), made.all().half().with_y(0.0), Vec3::ZERO];
                slabs.push(if turn.is_none_or(|turn| turn.y_axis == Vec3::Y) { FLOOR } else { under_the_tiles });
            }
            if are_upright && level.has_roof {
                let (all, half) = (made.all(), 0.5 * ROOF_THICKNESS * environment.metre());
                slabs.push([all.center().with_y(height + half), all.half().with_y(half), Vec3::ZERO]);
            }
            tiles = Some(made);
        }
        let (origin, stops, mut pieces) = (space.confine(level.position), level.stops, level.pieces);
        if stops.is_some() {
            let [all, others @ ..] = &mut pieces;
            others.iter_mut().for_each(|other| all.append(other));
        }
        // A mesh that is turned once, here, has tighter bounds than one that is turned for each question.
        let is_mesh = !space.is_2d() && tiles.is_none() && pieces.iter().all(|it| it.len() == it.triangles.len());
        let (baked_turn, turn) = if is_mesh { (turn, None) } else { (None, turn) };
        let bake = |pieces, slabs| Mesh::bake(pieces, scale, baked_turn, space, height, slabs).map(Arc::new);
        let [all, smoke, sight] = pieces;
        let (mesh, stops) = (bake(all, slabs)?, stops.unwrap_or_default());
        let others = [(Stops::Smoke, smoke), (Stops::Sight, sight)].into_iter().filter(|(_, pieces)| pieces.len() > 0);
        let others: List<_> =
            others.map(|(stops, pieces)| Ok((stops, bake(pieces, Vec::new())?))).collect::<Result<_, Error>>()?;
        let turn = turn.map(|turn| [turn.x_axis, turn.y_axis, turn.z_axis]);

        let cells = tiles.iter().flat_map(|tiles| [tiles.grid.digest(), bits(tiles.cell)]);
        let rest = others
            .iter()
            .map(|(stops, mesh)| join(mesh.digest, *stops as u64))
            .chain(turn.into_iter().flatten().map(bits));
        let first_digest = cells.chain([bits(origin), stops as u64]).chain(rest).fold(mesh.digest, join);
        Ok(Self { id, origin, stops, mesh, tiles, first_digest, others, turn, is_a_nodes: false, name: level.name })
    }

    /// Carries on from the same level in another place.
    pub fn take_over(&mut self, old: Self) {
        self.is_a_nodes = old.is_a_nodes;
        if let Some((tiles, old)) = self.tiles.as_mut().zip(old.tiles) {
            (tiles.grid, tiles.first) = (old.grid, old.first);
        }
    }

    /// What has changed in its tiles since it was added.
    pub(super) fn patches(&self) -> Vec<Patch> {
        self.tiles.as_ref().map(Tiles::patches).unwrap_or_default()
    }

    /// As it was added, with these changes in place of its own. None if they do not fit it.
    pub(super) fn patched(&self, patches: &[Patch]) -> Option<Self> {
        let Some(tiles) = &self.tiles else { return patches.is_empty().then(|| self.clone()) };
        let first = tiles.first.as_ref().unwrap_or(&tiles.grid);
        let tiles = Tiles { grid: first.patched(patches)?, first: Some(first.clone()), ..*tiles };
        Some(Self { tiles: Some(tiles), ..self.clone() })
    }

    /// Of its walls as they are now.
    pub fn digest(&self) -> u64 {
        let tiles = self.tiles.iter().map(|tiles| tiles.grid.digest());
        tiles.chain([bits(self.origin), self.mesh.digest]).fold(self.first_digest, join)
    }

    #[inline]
    fn turn(&self) -> Option<Mat3> {
        self.turn.map(|[x, y, z]| Mat3::from_cols(x, y, z))
    }

    /// Bounds in its own axes, as they are in the world.
    fn placed(&self, bounds: Aabb) -> Aabb {
        self.turn().map_or(bounds, |turn| turned_bounds(bounds, turn)).shifted(self.origin)
    }

    pub fn floor(&self) -> Option<Floor> {
        self.mesh.has_floor.then_some(Floor { height: self.origin.y, stops: self.stops })
    }

    /// Without its floor.
    pub fn bounds(&self) -> Aabb {
        let others = self.others.iter().map(|(_, mesh)| mesh.bounds());
        self.placed(self.tiles.iter().map(Tiles::all).chain(others).fold(self.mesh.bounds(), Aabb::union))
    }

    pub fn stops(&self) -> Stops {
        self.stops
    }

    /// Whether `[column, row, layer]` is solid. None if there is no such cell.
    pub fn cell(&self, cell: [u32; 3]) -> Option<bool> {
        self.tiles.as_ref()?.grid.get(cell.into())
    }

    /// Makes a solid [cell](Self::cell) open, or an open one solid, and says where it is.
    pub fn flip(&mut self, cell: [u32; 3]) -> Aabb {
        let (Some(tiles), cell) = (&mut self.tiles, UVec3::from(cell)) else { return Aabb::EMPTY };
        tiles.first.get_or_insert_with(|| tiles.grid.clone());
        tiles.grid.flip(cell);
        let bounds = tiles.bounds(&(cell..cell + 1));
        self.placed(bounds)
    }

    #[inline]
    pub fn search(&self, stopping: Stops, query: &mut impl Query) {
        if self.turn.is_some() || !self.others.is_empty() {
            self.search_all(stopping, query);
        } else if self.stops.includes(stopping) {
            self.search_main(self.origin, query);
        }
    }

    #[inline]
    fn search_main(&self, origin: Vec3, query: &mut impl Query) {
        if let Some(tiles) = &self.tiles {
            tiles.search(origin, tiles.chunks_in(query.region().shifted(-origin)), query);
        }
        self.mesh.search(origin, query);
    }

    /// Compiled once, for every kind of query.
    fn search_all(&self, stopping: Stops, query: &mut dyn Query) {
        match self.turn() {
            Some(turn) => self.search_each_mesh(stopping, Vec3::ZERO, &mut Turned { turn, origin: self.origin, query }),
            None => self.search_each_mesh(stopping, self.origin, query),
        }
    }

    fn search_each_mesh(&self, stopping: Stops, origin: Vec3, mut query: &mut dyn Query) {
        if self.stops.includes(stopping) {
            self.search_main(origin, &mut query);
        }
        let others = self.others.iter().filter(|(stops, _)| stops.includes(stopping));
        others.for_each(|(_, mesh)| mesh.search(origin, &mut query));
    }
}

fn bits(vector: Vec3) -> u64 {
    vector.to_array().into_iter().map(|number| u64::from(number.to_bits())).fold(0, join)
}

impl Tiles {
    pub fn patches(&self) -> Vec<Patch> {
        self.first.as_ref().map(|first| self.grid.patches_from(first)).unwrap_or_default()
    }

    #[inline]
    fn bounds(&self, cells: &Range<UVec3>) -> Aabb {
        let corner = |cell: UVec3, depth: f32| match self.is_2d {
            true => (cell.as_vec3() * self.cell).with_z(depth),
            false => cell.as_vec3().xzy() * self.cell,
        };
        Aabb::between(corner(cells.start, -ENDLESS), corner(cells.end, ENDLESS))
    }

    fn all(&self) -> Aabb {
        self.bounds(&(UVec3::ZERO..self.grid.size()))
    }

    #[inline]
    fn chunks_in(&self, region: Aabb) -> Range<UVec3> {
        let in_chunks = |point: Vec3| {
            let chunks = point / (self.cell * SIDE as f32);
            if self.is_2d { chunks.with_z(0.0) } else { chunks.xzy() }
        };
        let Aabb { low, high } = Aabb::between(in_chunks(region.low), in_chunks(region.high));
        let counts = self.grid.counts();
        low.as_uvec3().min(counts)..(high + 1.0).as_uvec3().min(counts)
    }

    /// Halves a large range of chunks until the query has ruled out most of it, as a long ray does.
    fn search(&self, origin: Vec3, chunks: Range<UVec3>, query: &mut impl Query) {
        let extent = chunks.end.saturating_sub(chunks.start);
        if extent.x * extent.y * extent.z <= FEW_CHUNKS {
            for chunk in cells(extent.into()) {
                for cells in self.grid.boxes(chunks.start + UVec3::from(chunk)) {
                    let bounds = self.bounds(&cells).shifted(origin);
                    if query.rank(&bounds).is_some() {
                        query.meet(&Solid::Block(Block::new(bounds.center(), bounds.half())));
                    }
                }
            }
            return;
        }
        let longest = (0..3).max_by_key(|&axis| extent[axis]).unwrap_or_default();
        let mut halves = [chunks.clone(), chunks];
        let middle = halves[0].start[longest] + extent[longest] / 2;
        (halves[0].end[longest], halves[1].start[longest]) = (middle, middle);
        let bounds = |half: &Range<UVec3>| self.bounds(&(half.start * SIDE..half.end * SIDE)).shifted(origin);
        if query.rank(&bounds(&halves[1])) < query.rank(&bounds(&halves[0])) {
            halves.reverse();
        }
        for half in halves {
            if query.rank(&bounds(&half)).is_some() {
                self.search(origin, half, query);
            }
        }
    }
}

impl Invariants for Tiles {
    fn is_valid(&self) -> bool {
        let all = self.all();
        self.cell.abs().cmpgt(Vec3::ZERO).all() && self.cell.is_finite() && in_range(all.low) && in_range(all.high)
    }
}

impl Invariants for Option<Tiles> {
    fn is_valid(&self) -> bool {
        self.as_ref().is_none_or(Tiles::is_valid)
    }
}

impl Invariants for Option<[Vec3; 3]> {
    fn is_valid(&self) -> bool {
        self.iter().flatten().all(|axis| axis.is_normalized())
    }
}
