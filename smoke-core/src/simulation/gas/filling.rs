//! Pours gas into the free space that is nearest by walking from its source, and lets held gas flow there.
//!
//! The order of that space depends only on the walls and the source. So a gas comes to rest exactly, and a tick after
//! that changes nothing, which is why it may sleep.

use glam::Vec3;

use super::flow::{Flow, GasWork, rolling_in};
use super::leaning::Leaning;
use crate::limits::MAX_GAS_PARCELS;
use crate::simulation::air::{GRAINS, Node, TICK};

/// A source that has got away from its gas is looked for through this many nodes.
const LONGEST_CHASE: usize = 768;
/// In grains: a held gas's `rate` waits while it holds this much, or its `volume` if that is more.
const MOST_HELD: u64 = 4096 * GRAINS as u64;
/// The most grains that a `rate` pours in a tick.
const MOST_RATE: f64 = 512.0 * GRAINS as f64;

/// A node in the order of a flood, with the grains that it has room for, had, and is to have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Berth {
    node: Node,
    room: u32,
    before: u32,
    amount: u32,
}

impl Flow<'_> {
    /// The open point that the source belongs to, and its node.
    pub fn source(&mut self) -> Option<(Vec3, Node)> {
        let source = self.walls.keeping_sides(self.gas.keeps_side).surface(self.cloud.aim?, self.gas.recipe.normal);
        Some((source, self.survey.locate(source, self.walls)?))
    }

    /// The grains of a tick, at the pace that takes `fill_seconds` for all of them.
    fn share_of(&self, grains: u64) -> u64 {
        // The last parcel takes a while to show.
        let seconds = self.gas.recipe.fill_seconds - 0.6 * f64::from(self.gas.swelling());
        (grains as f64 * TICK.seconds() / seconds.max(TICK.seconds())).ceil() as u64
    }

    /// Pours what is due in this tick, as far as there is room. If it `flows`, gas moves on to nearer places too.
    pub fn pour(&mut self, flows: bool) {
        let (recipe, held) = (&self.gas.recipe, self.cloud.grains());
        let volume = recipe.grains(self.environment);
        // A held gas shrinks to a smaller volume, and keeps what its `rate` has poured. Loose gas has gone into the air.
        if self.cloud.poured > volume && !recipe.loose {
            let poured = std::mem::replace(&mut self.cloud.poured, volume);
            return self.thin(|_| (poured - volume) as f32 / poured.max(held) as f32);
        }
        let waiting = volume.saturating_sub(self.cloud.poured);
        let due = match waiting {
            _ if self.cloud.is_stopped => 0,
            0 if recipe.loose || held < MOST_HELD.max(volume) => {
                let per_tick = f64::from(recipe.rate) * TICK.seconds() / self.survey.lattice().grain();
                let by_tick = |tick: u64| (per_tick.min(MOST_RATE) * tick as f64) as u64;
                by_tick(self.gas.ticks() + 1) - by_tick(self.gas.ticks())
            }
            _ => self.share_of(volume).min(waiting),
        };
        let pace = if flows && held > 0 { self.share_of(held.max(volume)) } else { 0 };
        let Some((source, node)) = (due + pace > 0).then(|| self.source()).flatten() else { return };
        self.line_up(source, node, due, if pace > 0 { held } else { 0 });
        if due == 0
            && self.work.berths.iter().all(|berth| berth.before == 0)
            && let Some(node) = self.next_on_the_way(source, node)
        {
            self.line_up(self.survey.anchor(node), node, 0, held);
        }
        let poured = self.move_up(due, pace);
        self.cloud.poured += poured.min(waiting);
    }

    /// Lists the nearest nodes that have room for what is `due` and for the `held` gas, and then all gas that joins those.
    fn line_up(&mut self, source: Vec3, start: Node, due: u64, held: u64) {
        let Self { gas, cloud, survey, work: GasWork { flood, berths, .. }, walls, limits, environment } = self;
        let (leaning, mut wanted) = (Leaning::new(&gas.recipe, environment, gas.seed(environment)), due + held);
        berths.clear();
        flood.begin(survey, start, source);
        while let Some(node) = flood.take_nearest().filter(|_| berths.len() < 2 * MAX_GAS_PARCELS) {
            let (anchor, before) = (survey.anchor(node), cloud.amount_at(survey.site(node)));
            if wanted == 0 && before == 0 {
                continue;
            }
            let room = if limits.smothers(anchor) { 0 } else { limits.room(anchor, survey.capacity(node)) };
            berths.push(Berth { node, room, before, amount: before });
            wanted = wanted.saturating_sub(if held > 0 { room } else { room.saturating_sub(before) }.into());
            if wanted == 0 && held == 0 {
                break;
            }
            flood.spread(node, survey, walls, |survey, node| {
                let (site, anchor) = (survey.site(node), survey.anchor(node));
                let is_wanted = (wanted > 0 || cloud.amount_at(site) > 0) && limits.admits(anchor);
                is_wanted.then(|| leaning.at(site.block(), (anchor - source) / environment.metre()))
            });
        }
    }

    /// Just ahead of the gas, on the way to a source that has left it behind. This is the A* search.
    fn next_on_the_way(&mut self, source: Vec3, start: Node) -> Option<Node> {
        let Self { cloud, survey, work: GasWork { flood, .. }, walls, limits, environment, .. } = self;
        let places = cloud.parcels.iter().filter(|parcel| parcel.amount > 0).map(|parcel| parcel.position);
        let goal = places.min_by(|a, b| a.distance_squared(source).total_cmp(&b.distance_squared(source)))?;
        flood.begin(survey, start, source);
        for _ in 0..LONGEST_CHASE {
            let node = flood.take_nearest()?;
            if cloud.amount_at(survey.site(node)) > 0 {
                return flood.way_back(node).next();
            }
            flood.spread(node, survey, walls, |survey, node| {
                let anchor = survey.anchor(node);
                limits.admits(anchor).then(|| 1.5 * anchor.distance(goal) / environment.metre())
            });
        }
        None
    }

    /// Fills the first berths: with what is `due`, and then with up to `pace` grains from the last. Returns what it poured.
    fn move_up(&mut self, due: u64, mut pace: u64) -> u64 {
        let Self { cloud, survey, work: GasWork { flood, berths, newcomers, .. }, .. } = self;
        let (mut left, mut last, mut spare) =
            (due, berths.len().saturating_sub(1), MAX_GAS_PARCELS - cloud.parcels.len());
        for first in 0..berths.len() {
            let mut free = berths[first].room.saturating_sub(berths[first].amount);
            if free > 0 && berths[first].before == 0 {
                let Some(rest) = spare.checked_sub(1) else { break };
                spare = rest;
            }
            let poured = u64::from(free).min(left) as u32;
            (berths[first].amount, free, left) =
                (berths[first].amount + poured, free - poured, left - u64::from(poured));
            while free > 0 && pace > 0 && last > first {
                let moved = u64::from(free.min(berths[last].amount)).min(pace) as u32;
                (berths[first].amount, berths[last].amount) =
                    (berths[first].amount + moved, berths[last].amount - moved);
                (free, pace, last) =
                    (free - moved, pace - u64::from(moved), last - usize::from(berths[last].amount == 0));
            }
        }
        let old = cloud.parcels.len();
        for berth in berths.iter().filter(|berth| berth.amount != berth.before) {
            let place = cloud.parcels[..old].binary_search_by_key(&survey.site(berth.node), |parcel| parcel.site);
            let parcel = match place {
                Ok(place) => &mut cloud.parcels[place],
                Err(_) => cloud.parcels.push_mut(rolling_in(berth.node, survey, flood)),
            };
            (parcel.amount, cloud.has_changed) = (berth.amount, true);
        }
        cloud.sort_in(old, newcomers);
        due - left
    }
}
