//! One part of a frame: how far it may reach, and the moves within it.

use super::cast::{Actor, Cast, Pace};
use super::{Host, Playback};
use crate::World;
use crate::scene::components::car_drive::Controls;
use crate::scene::timeline::{Action, Entry};
use crate::scene::values::Nanos;
use crate::simulation::step::Ticks;
use crate::simulation::world::Corner;

/// An update costs in proportion to the cast. With more than this, a waypoint or a removal that concerns only one
/// entity's smoke is a corner within an update, rather than the end of one.
const CROWD: usize = 64;

impl Playback {
    /// Moves everything on, up to `end` or the next thing that concerns the whole world.
    pub(super) fn step(&mut self, end: Nanos, ticks_left: &mut u32, host: &mut dyn Host) {
        let (now, world, cast) = (self.progress.now, &mut self.world, &mut self.cast);
        let (controls, pace) = (Controls::read(world), if *ticks_left > 0 { Pace::Exact } else { Pace::Skipping });
        let is_crowd = self.scene.0.index.len() > CROWD;
        let coming = &self.scene.0.entries[self.progress.entries_played(&self.scene)..];
        let next_entry = coming
            .iter()
            .take_while(|entry| entry.at < end)
            .find(|entry| !is_crowd || quiet_removal(entry, cast).is_none());
        let next_press = self.progress.presses.back().map(|press| press.at);
        let mut scripted = next_entry.map(|entry| entry.at).into_iter().chain(next_press).fold(end, Nanos::min);
        let mut until = scripted;
        cast.for_each_mover(|actor| {
            let from = if is_crowd && actor.is_quiet() {
                actor.route.last_corner_before(now, until, pace == Pace::Exact)
            } else {
                now
            };
            scripted = scripted.min(actor.route.next_stop(from).unwrap_or(end));
            until = until.min(actor.plan(from, controls, world, pace).unwrap_or(end));
        });
        *ticks_left -= u32::from(until < scripted);

        for entry in coming.iter().take_while(|entry| entry.at < until) {
            let Some(actor) = quiet_removal(entry, cast).and_then(|entity| cast.get(entity)) else { continue };
            let mut last = actor.motion;
            actor.travel(&mut last, now, entry.at, pace);
            world.add_corner(Corner {
                entity: actor.id,
                after: Ticks(entry.at - now),
                arriving: last.pose,
                leaving: None,
            });
        }
        cast.for_each_mover(|actor| {
            add_corners(actor, now, until, world);
            let mut motion = actor.motion;
            actor.travel(&mut motion, now, until, pace);
            if std::mem::replace(&mut actor.motion, motion).pose != motion.pose {
                host.place(world, actor.id, motion.pose);
            }
        });
        self.update(host, until - now);
    }
}

/// The entity that an entry removes, if no other's smoke would notice.
fn quiet_removal(entry: &Entry, cast: &Cast) -> Option<u64> {
    let Action::Remove(remove) = &entry.action else { return None };
    Some(remove.entity_id.0).filter(|&entity| cast.get(entity).is_none_or(Actor::is_quiet))
}

fn add_corners(actor: &Actor, now: Nanos, until: Nanos, world: &mut World) {
    let stops = std::iter::successors(actor.route.next_stop(now), |&stop| actor.route.next_stop(stop));
    for stop in stops.take_while(|&stop| stop < until) {
        let (arriving, leaving) = (actor.route.arriving(stop).unwrap_or_default(), actor.route.leaving(stop));
        world.add_corner(Corner { entity: actor.id, after: Ticks(stop - now), arriving, leaving });
    }
}
