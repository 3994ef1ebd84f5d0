//! The part of the free space whose air is moved: a few steps round loose gas, and as far from vents as can be afforded.
//! Beyond its edge lies still air, or the open wind.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::lattice::{Face, Site, SiteMap};
use super::survey::{Node, Survey};
use crate::Environment;
use crate::limits::MAX_AIR_CELLS;
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::state::{Invariants, clone_by_field};

/// How many steps it goes beyond loose gas. It is made anew when some gas is down to the second.
const GAS_MARGIN: u16 = 3;
const LEAST_GAS_MARGIN: u16 = 2;
/// Each vent adds this many cells to a budget that starts with as many.
const CELLS_PER_VENT: usize = 640;
/// How many steps a draught is followed out of doors: from a vent, and from an opening.
const OUTDOOR_STEPS: [u16; 2] = [7, 3];
/// The most cells that vents add at one time, so that switching one on causes no hitch.
const MOST_GROWTH: usize = 256;
/// In metres: out of doors, a wall that is further upwind gives no shelter.
const SHELTER: f32 = 40.0;
/// In metres: a line that meets no wall for this long leads out of doors.
const HORIZON: f32 = 10_000.0;

/// The air of one node.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct AirCell {
    pub site: Site,
    pub anchor: Vec3,
    /// In metres a second: how it would move if it were free to, and how it does.
    pub drive: Vec3,
    pub velocity: Vec3,
    pub pressure: f32,
    /// How much that rose in the last tick.
    pub trend: f32,
    first_link: u32,
    link_count: u32,
    pub cells: u8,
    flags: u8,
    /// How many steps the region goes on from here for the sake of gas.
    margin: u16,
}

/// Its links are known. The others are the region's edge.
const INNER: u8 = 1;
const ROOFLESS: u8 = 2;
const WINDY: u8 = 4;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Link {
    pub to: u16,
    pub face: Face,
    /// In quarters of a block's face.
    quarters: u8,
}

impl Link {
    /// In square metres.
    #[inline]
    pub fn area(self) -> f32 {
        0.25 * f32::from(self.quarters)
    }
}

impl AirCell {
    #[inline]
    pub fn is_inner(&self) -> bool {
        self.flags & INNER != 0
    }

    #[inline]
    pub fn is_roofless(&self) -> bool {
        self.flags & ROOFLESS != 0
    }

    #[inline]
    pub fn is_windy(&self) -> bool {
        self.flags & WINDY != 0
    }

    /// The world's, in metres a second, if it reaches here.
    #[inline]
    pub fn wind(&self, environment: &Environment) -> Vec3 {
        if self.is_windy() { super::wind(environment) } else { Vec3::ZERO }
    }

    pub fn has_room_for_gas(&self) -> bool {
        self.margin >= LEAST_GAS_MARGIN
    }

    /// Looks for a roof and for shelter from the wind.
    pub fn look_round(&mut self, walls: &Geometry, environment: &Environment) {
        let is_roofless = is_roofless(self.anchor, walls, environment);
        let is_windy = is_roofless || has_wind(self.anchor, walls, environment);
        self.flags = self.flags & INNER | if is_roofless { ROOFLESS } else { 0 } | if is_windy { WINDY } else { 0 };
    }
}

fn is_roofless(point: Vec3, walls: &Geometry, environment: &Environment) -> bool {
    let up = environment.up() * environment.metre();
    // A short line finds most roofs, and costs less.
    up != Vec3::ZERO && [SHELTER, HORIZON].into_iter().all(|metres| walls.is_clear(point, point + up * metres))
}

fn has_wind(point: Vec3, walls: &Geometry, environment: &Environment) -> bool {
    let Some(wind) = environment.wind().try_normalize() else { return false };
    let is_clear = |way: Vec3, metres: f32| walls.is_clear(point, point + way * (metres * environment.metre()));
    let across = wind.cross(if environment.space.is_2d() { Vec3::Z } else { Vec3::Y }).normalize_or(Vec3::X);
    // A long hall has walls at its sides too, and a field that lies behind a distant one has not.
    is_clear(-wind, SHELTER) && [-wind, across, -across].into_iter().any(|way| is_clear(way, HORIZON))
}

/// Whether the world's wind blows at a point with no wall to stop it.
pub(crate) fn is_in_the_wind(point: Vec3, walls: &Geometry, environment: &Environment) -> bool {
    is_roofless(point, walls, environment) || has_wind(point, walls, environment)
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Region {
    #[serde(with = "crate::simulation::save::bytes")]
    pub cells: Vec<AirCell>,
    #[serde(with = "crate::simulation::save::bytes")]
    links: Vec<Link>,
    /// Around the anchors.
    pub bounds: Option<Aabb>,
    /// Whether the vents would have had more of it.
    pub is_growing: bool,
    #[serde(skip)]
    table: SiteMap,
}

clone_by_field!(Region { cells, links, bounds, is_growing, table });

impl Region {
    #[inline]
    pub fn links(&self, cell: &AirCell) -> &[Link] {
        &self.links[cell.first_link as usize..][..cell.link_count as usize]
    }

    #[inline]
    pub fn find(&self, site: Site) -> Option<usize> {
        self.table.get(&site).map(|&place| place as usize)
    }

    /// A loaded one lacks its table.
    pub fn index(&mut self) {
        self.table.extend(self.cells.iter().map(|cell| cell.site).zip(0..));
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.links.clear();
        self.table.clear();
        (self.bounds, self.is_growing) = (None, false);
    }
}

impl Invariants for Region {
    fn is_valid(&self) -> bool {
        let is_sound = |cell: &AirCell| {
            // Parcels take these over, so they must be as sound as those are.
            [cell.anchor, cell.velocity].iter().all(|it| it.abs().cmplt(Vec3::splat(1e14)).all())
                && (cell.drive + cell.pressure + cell.trend).is_finite()
                && cell.cells != 0
                && u64::from(cell.first_link) + u64::from(cell.link_count) <= self.links.len() as u64
        };
        self.cells.len() <= MAX_AIR_CELLS
            && self.cells.iter().all(is_sound)
            && self.links.iter().all(|link| usize::from(link.to) < self.cells.len() && link.face.0 < 6)
            && self.bounds.is_none_or(|bounds| (bounds.low + bounds.high).is_finite())
    }
}

/// The memory that a region is made in.
#[derive(Debug, Default)]
pub(crate) struct Growth {
    old: Region,
    /// The node of each cell, and by node the place of its cell, if that says so too.
    nodes: Vec<Node>,
    places: Vec<u16>,
    /// Cells to go on from, each with the steps that it has left.
    queue: Vec<(u16, u16)>,
    newcomers: usize,
}

/// One making of a region.
pub(crate) struct Grower<'a> {
    pub region: &'a mut Region,
    pub growth: &'a mut Growth,
    pub survey: &'a mut Survey,
    pub walls: &'a Geometry<'a>,
    pub environment: &'a Environment,
}

impl Grower<'_> {
    /// Cells that it had before keep their pressure.
    pub fn regrow(&mut self, gas: &[Node], vents: impl Iterator<Item = Node>) {
        std::mem::swap(&mut self.growth.old, self.region);
        self.region.clear();
        self.growth.nodes.clear();
        self.surround(gas);
        self.follow_draughts(vents);
        let anchors = self.region.cells.iter().map(|cell| cell.anchor);
        self.region.bounds = (!self.region.cells.is_empty()).then(|| Aabb::of(anchors));
    }

    fn surround(&mut self, gas: &[Node]) {
        self.growth.queue.clear();
        for &node in gas {
            let Self { region, growth, survey, walls, environment } = self;
            let place = growth.place(node, region, survey, walls, environment);
            self.reach_for_gas(place, GAS_MARGIN);
        }
        let mut next = 0;
        while let Some(&(place, margin)) = self.growth.queue.get(next) {
            next += 1;
            for link in self.open_up(place) {
                self.reach_for_gas(Some(self.region.links[link].to), margin - 1);
            }
        }
    }

    fn reach_for_gas(&mut self, place: Option<u16>, margin: u16) {
        if let Some(place) = place.filter(|&place| self.region.cells[usize::from(place)].margin < margin) {
            self.region.cells[usize::from(place)].margin = margin;
            self.growth.queue.push((place, margin));
        }
    }

    fn follow_draughts(&mut self, vents: impl Iterator<Item = Node>) {
        // While it lasts, this flag says that a cell is in the queue.
        const QUEUED: u8 = 0x80;
        let enqueue = |region: &mut Region, growth: &mut Growth, place: u16, steps: u16| {
            let flags = &mut region.cells[usize::from(place)].flags;
            growth.queue.extend((*flags & QUEUED == 0).then_some((place, steps)));
            *flags |= QUEUED;
        };
        self.growth.queue.clear();
        self.growth.newcomers = 0;
        for node in vents {
            let Self { region, growth, survey, walls, environment } = self;
            if let Some(place) = growth.place(node, region, survey, walls, environment) {
                enqueue(region, growth, place, OUTDOOR_STEPS[0]);
            }
        }
        for next in 0..CELLS_PER_VENT * (self.growth.queue.len() + 1) {
            let Some(&(place, steps)) = self.growth.queue.get(next) else { break };
            if self.growth.newcomers >= MOST_GROWTH {
                self.region.is_growing = true;
                break;
            }
            for link in self.open_up(place) {
                let to = self.region.links[link].to;
                let is_outdoors = self.region.cells[usize::from(to)].is_roofless();
                let steps = if is_outdoors { steps - 1 } else { OUTDOOR_STEPS[1] };
                if steps > 0 {
                    enqueue(self.region, self.growth, to, steps);
                }
            }
        }
        self.growth.queue.iter().for_each(|&(place, _)| self.region.cells[usize::from(place)].flags &= !QUEUED);
    }

    /// The places of a cell's links, which are found if they have not been and there is room.
    #[inline]
    fn open_up(&mut self, place: u16) -> std::ops::Range<usize> {
        let (Self { region, growth, survey, walls, environment }, place) = (self, usize::from(place));
        // No node has more neighbours than its cells have outer faces.
        if !region.cells[place].is_inner() && region.cells.len() + 24 <= MAX_AIR_CELLS {
            let (first, quarters_each) = (region.links.len(), if survey.lattice().is_2d { 2 } else { 1 });
            survey.each_opening(growth.nodes[place], walls, |survey, opening| {
                let to = growth.place(opening.to, region, survey, walls, environment);
                region.links.extend(to.map(|to| Link {
                    to,
                    face: opening.face,
                    quarters: opening.width * quarters_each,
                }));
            });
            let (count, cell) = (region.links.len() - first, &mut region.cells[place]);
            (cell.first_link, cell.link_count, cell.flags) = (first as u32, count as u32, cell.flags | INNER);
        }
        let cell = &region.cells[place];
        cell.first_link as usize..cell.first_link as usize + cell.link_count as usize
    }
}

impl Growth {
    /// That of a node's cell, which is added if there is none yet and there is room.
    #[inline]
    fn place(
        &mut self,
        node: Node,
        region: &mut Region,
        survey: &Survey,
        walls: &Geometry,
        environment: &Environment,
    ) -> Option<u16> {
        let known = self.places.get(node.index()).filter(|&&it| self.nodes.get(usize::from(it)) == Some(&node));
        known.copied().or_else(|| self.add(node, region, survey, walls, environment))
    }

    #[inline(never)]
    fn add(
        &mut self,
        node: Node,
        region: &mut Region,
        survey: &Survey,
        walls: &Geometry,
        environment: &Environment,
    ) -> Option<u16> {
        let place = u16::try_from(region.cells.len()).ok().filter(|&place| usize::from(place) < MAX_AIR_CELLS)?;
        let (site, anchor, cells) = (survey.site(node), survey.anchor(node), survey.cells(node));
        let last_place = self.places.get(node.index()).and_then(|&place| self.old.cells.get(usize::from(place)));
        match last_place.filter(|old| old.site == site).or_else(|| Some(&self.old.cells[self.old.find(site)?])) {
            // It is changed in place, since a copy of fields that have just been written waits for them.
            Some(old) => {
                let cell = region.cells.push_mut(*old);
                (cell.anchor, cell.cells, cell.flags) = (anchor, cells, old.flags & !INNER);
                (cell.first_link, cell.link_count, cell.margin) = (0, 0, 0);
            }
            None => {
                let cell = region.cells.push_mut(AirCell { site, anchor, cells, ..Zeroable::zeroed() });
                cell.look_round(walls, environment);
                cell.drive = cell.wind(environment);
                cell.velocity = cell.drive;
                // A wall that moves within a block gives its nodes other sites.
                let beside = (0..8).find_map(|it| self.old.find(Site::new(site.block(), it)));
                cell.pressure = beside.map_or(0.0, |place| self.old.cells[place].pressure);
                self.newcomers += 1;
            }
        }
        if self.places.len() < survey.node_limit() {
            self.places.resize(survey.node_limit().next_power_of_two(), 0);
        }
        self.places[node.index()] = place;
        self.nodes.push(node);
        region.table.insert(site, place.into());
        Some(place)
    }
}
