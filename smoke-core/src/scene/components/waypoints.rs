//! `Waypoints`: poses at given times, linear in between.

use std::sync::Arc;

use serde::Deserialize;

use crate::Pose;
use crate::scene::values::{Angle, Nanos, Place, Time};

/// The world turns an entity by the shorter way, so one step must turn it by less than half a turn.
const MAX_TURN: f64 = 3.0;
/// A spin that is faster than this allows is not followed.
const MIN_STEP: Nanos = 1_000_000;

/// Poses at given times, linear in between. Two with one `at` are a teleport.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Waypoints {
    /// The entity stands still before the first and after the last.
    points: Vec<Waypoint>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Waypoint {
    /// Scene time, in seconds.
    at: Time,
    /// The body's centre.
    position: Place,
    /// Radians about +y. By default, that of the point before, or of the body.
    yaw: Option<Angle>,
}

impl Waypoints {
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    pub fn end(&self) -> Nanos {
        self.points.iter().map(|point| point.at.0).max().unwrap_or(0)
    }
}

/// Waypoints in time order. An empty route leaves its entity alone.
#[derive(Clone, Debug, Default)]
pub struct Route(Option<Arc<[(Nanos, Pose)]>>);

impl Route {
    /// `yaw` holds until a point gives another.
    pub fn new(waypoints: &Waypoints, mut yaw: f32) -> Self {
        let mut points: Vec<_> = waypoints.points.iter().collect();
        points.sort_by_key(|point| point.at.0);
        let stops = points.iter().map(|point| {
            yaw = point.yaw.map_or(yaw, |yaw| yaw.0);
            (point.at.0, Pose { position: point.position.0, yaw, ..Pose::default() })
        });
        Self((!points.is_empty()).then(|| stops.collect()))
    }

    fn stops(&self) -> &[(Nanos, Pose)] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The pose on arriving at `time`, before any teleport at that instant.
    pub fn arriving(&self, time: Nanos) -> Option<Pose> {
        self.pose(self.stops().partition_point(|&(at, _)| at < time), time)
    }

    /// The pose on leaving `time`, after any teleport at that instant.
    pub fn leaving(&self, time: Nanos) -> Option<Pose> {
        self.pose(self.stops().partition_point(|&(at, _)| at <= time), time)
    }

    /// The time of the first waypoint after `now`.
    pub fn next_stop(&self, now: Nanos) -> Option<Nanos> {
        self.stops().get(self.stops().partition_point(|&(at, _)| at <= now)).map(|&(at, _)| at)
    }

    /// The time of the last waypoint before `time`.
    pub fn stop_before(&self, time: Nanos) -> Option<Nanos> {
        Some(self.stops()[self.stops().partition_point(|&(at, _)| at < time).checked_sub(1)?].0)
    }

    /// How far it gets from `now` by whole legs that end before `until`. One that spins may have to be cut up, and ends it.
    pub fn last_corner_before(&self, mut now: Nanos, until: Nanos, minds_spins: bool) -> Nanos {
        let is_whole = |now, stop| stop < until && !(minds_spins && self.next_corner(now) != Some(stop));
        while let Some(stop) = self.next_stop(now).filter(|&stop| is_whole(now, stop)) {
            now = stop;
        }
        now
    }

    /// How far one straight step from `now` may reach.
    pub fn next_corner(&self, now: Nanos) -> Option<Nanos> {
        let next = self.stops().partition_point(|&(at, _)| at <= now);
        let &(end, to) = self.stops().get(next)?;
        let (start, from) = self.stops()[next.saturating_sub(1)];
        let turn = f64::from((to.yaw - from.yaw).abs());
        if turn <= MAX_TURN {
            return Some(end);
        }
        let step = ((end - start) as f64 * MAX_TURN / turn) as Nanos;
        Some(end.min(now + step.max(MIN_STEP)))
    }

    fn pose(&self, next: usize, time: Nanos) -> Option<Pose> {
        let &(start, from) = self.stops().get(next.saturating_sub(1))?;
        let &(end, to) = self.stops().get(next).unwrap_or(&(start, from));
        Some(between((start, from), (end, to), time))
    }
}

/// The pose at `time` on the way from one to another: exactly theirs at their own times.
pub fn between((start, from): (Nanos, Pose), (end, to): (Nanos, Pose), time: Nanos) -> Pose {
    if time >= end {
        return to;
    }
    if time <= start {
        return from;
    }
    let share = ((time - start) as f64 / (end - start) as f64) as f32;
    let position = from.position + (to.position - from.position) * share;
    Pose { position, yaw: from.yaw + (to.yaw - from.yaw) * share, ..from }
}
