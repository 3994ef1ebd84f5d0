//! Drives the search for a gas's cells, and calls for its parcels.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::flood::{Site, Terrain};
use super::lattice::Lattice;
use super::leaning::Leaning;
use super::parcel::Parcel;
use super::{Gas, TICK};
use crate::Environment;
use crate::simulation::geometry::{Aabb, Geometry};
use crate::simulation::step::Ticks;

/// It fills this many cells a tick, or as many as keep it ahead of the gas.
const CELLS_PER_TICK: u32 = 160;

/// The last search, which may still be running.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Search {
    number: u32,
    pub is_running: bool,
    began: Ticks,
    /// Where the source was then, and the open point that it belongs to.
    pub position: Vec3,
    pub source: Vec3,
    cells: u32,
    sites: u32,
    new_sites: u32,
}

impl Gas {
    fn terrain<'a>(&self, walls: Geometry<'a>, environment: &Environment) -> Terrain<'a> {
        let leaning = Leaning::new(&self.recipe, environment, self.seed(environment));
        Terrain { lattice: Lattice::new(self.origin, environment), walls, leaning, source: self.search.source }
    }

    pub(super) fn begin_search(&mut self, now: Ticks, position: Vec3, walls: Geometry, environment: &Environment) {
        self.parcels.retain(|parcel| parcel.born() < now && !parcel.is_gone(now));
        if self.parcels.is_empty() {
            self.origin = Lattice::origin_near(position, environment);
        }
        let (number, source) = (self.search.number.wrapping_add(1), walls.surface(position, self.recipe.normal));
        self.search = Search { number, is_running: true, began: now, position, source, ..Search::default() };
        self.is_stale = false;
        let (terrain, cells) = (self.terrain(walls, environment), self.parcels.iter().map(|parcel| parcel.cell));
        self.bounds = Aabb::of(cells.clone().map(|cell| terrain.lattice.center(cell)));
        self.flood.begin(&terrain, cells);
    }

    /// How long a parcel takes to swell.
    pub(super) fn swelling(&self) -> f32 {
        (0.3 * self.recipe.fill_seconds as f32).clamp(0.02, 0.6)
    }

    pub(super) fn search_on(&mut self, now: Ticks, walls: Geometry, environment: &Environment) {
        let (terrain, wanted) = (self.terrain(walls, environment), self.recipe.cells(environment));
        let per_tick = f64::from(wanted) * 1.25 * TICK.seconds() / self.recipe.fill_seconds;
        for _ in 0..CELLS_PER_TICK.max(per_tick as u32) {
            let Some((cell, site)) = (self.search.cells < wanted).then(|| self.flood.fill(&terrain)).flatten() else {
                return self.end_search(now);
            };
            let center = terrain.lattice.center(cell);
            self.bounds = self.bounds.union(Aabb::between(center, center));
            site.into_iter().for_each(|site| self.call_for(site, now, wanted));
            self.search.cells += 1;
        }
    }

    fn call_for(&mut self, site: Site, now: Ticks, wanted: u32) {
        let (swelling, search) = (self.swelling(), &mut self.search);
        search.sites = search.sites.saturating_add(1);
        let place = site.parcel.filter(|&place| place < self.parcels.len()).unwrap_or_else(|| {
            // Gas pours at a steady rate, and what is there already takes none of it.
            search.new_sites = search.new_sites.saturating_add(1);
            let poured = f64::from(search.new_sites) / f64::from(search.sites) * f64::from(search.cells);
            let seconds = (self.recipe.fill_seconds - 0.6 * f64::from(swelling)) * poured / f64::from(wanted);
            let born = now.max(search.began + Ticks::of_setting(seconds));
            self.parcels.push(Parcel::new(&site, born, swelling));
            self.parcels.len() - 1
        });
        let parcel = &mut self.parcels[place];
        (parcel.rank, parcel.search) = (search.cells, search.number);
        if parcel.is_leaving() {
            parcel.turn(now, swelling);
        }
    }

    fn end_search(&mut self, now: Ticks) {
        let (number, seconds) = (self.search.number, (0.75 * self.recipe.fill_seconds as f32).max(0.02));
        let unwanted = self.parcels.iter_mut().filter(|parcel| parcel.search != number && !parcel.is_leaving());
        unwanted.for_each(|parcel| parcel.turn(now, -seconds));
        self.flood.end();
        self.search.is_running = false;
    }

    /// A door may have shut since the search passed through it. Until the next one, a parcel is born only in sight of
    /// the source or of an earlier parcel.
    pub(super) fn bar_births(&mut self, now: Ticks, walls: Geometry, environment: &Environment) {
        let lattice = Lattice::new(self.origin, environment);
        for place in 0..self.parcels.len() {
            let (earlier, [parcel, ..]) = self.parcels.split_at_mut(place) else { break };
            if !(now..now + TICK).contains(&parcel.born()) {
                continue;
            }
            let here = lattice.center(parcel.cell);
            let others = earlier.iter().rev().filter(|other| !other.is_gone(now)).map(|it| lattice.center(it.cell));
            let feeds = |other: Vec3| here.distance(other) <= 3.5 * lattice.side && walls.is_clear(here, other);
            if !others.chain([self.search.source]).any(feeds) {
                parcel.turn(now, -1.0);
            }
        }
    }
}
