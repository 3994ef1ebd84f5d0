//! The narrow holes that may meet the smoke in view.

use glam::Vec3;
use smoke_core::optics::Hole;

use crate::{Stamp, View};

/// A hole may go on from any of this many tunnels before it, so that as many slow bullets can fly at once.
const MOST_IN_FLIGHT: usize = 128;

/// Holes that follow each other in a line, as a slow bullet's do, joined into one that tapers evenly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tunnel {
    pub from: Vec3,
    pub to: Vec3,
    /// At each end.
    pub radii: [f32; 2],
    first_direction: Vec3,
}

impl Tunnel {
    fn of(&Hole { from, to, radius, .. }: &Hole) -> Self {
        Self { from, to, radii: [radius; 2], first_direction: (to - from).normalize_or_zero() }
    }

    /// Whether another begins where it ends, and the arc of the two stays within half a radius of their chord.
    fn leads_into(&self, next: &Self) -> bool {
        let radius = next.radii[0];
        let sag = || self.from.distance(next.to) * self.first_direction.distance(next.first_direction) / 8.0;
        self.to.distance_squared(next.from) < 0.04 * radius * radius
            && (self.radii[1] - radius).abs() < 0.5 * radius
            && sag() < 0.5 * radius
    }
}

#[derive(Debug, Default)]
pub(crate) struct ViewHoles {
    /// In view space.
    pub all: Vec<Hole>,
    /// The same, for a GPU, which keeps only one stretch of each pixel's ray.
    pub tunnels: Vec<Tunnel>,
    /// The lowest and highest corners of the box around the stamps that they go through.
    pub bounds: [Vec3; 2],
}

impl ViewHoles {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.tunnels.clear();
        self.bounds = [Vec3::INFINITY, Vec3::NEG_INFINITY];
    }

    pub(super) fn add(&mut self, holes: &[Hole], view: &View) {
        let seen = |point: Vec3| view.to_view(point) * Vec3::new(1.0, 1.0, view.is_3d().into());
        self.all.extend(holes.iter().map(|hole| Hole::new(seen(hole.from), seen(hole.to), hole.radius)));
    }

    pub(super) fn reach(&mut self, stamp: &Stamp) {
        let [low, high] = self.bounds;
        self.bounds = [low.min(stamp.center - stamp.radius), high.max(stamp.center + stamp.radius)];
    }

    /// Shortens each to the part that is near that box, and drops those that miss it.
    pub(super) fn trim(&mut self, view: &View) {
        let [low, high] = &mut self.bounds;
        (low.z, high.z) = if view.is_3d() { (low.z.max(view.near()), high.z) } else { (-1.0, 1.0) };
        let (low, high) = (*low, *high);
        self.all.retain_mut(|hole| {
            let run = hole.to - hole.from;
            let [to_low, to_high] = [low - hole.radius, high + hole.radius].map(|side| (side - hole.from) / run);
            let (enters, leaves) =
                (to_low.min(to_high).max_element().max(0.0), to_low.max(to_high).min_element().min(1.0));
            (hole.from, hole.to) = (hole.from + run * enters, hole.from + run * leaves);
            let is_valid = hole.from.is_finite() && hole.to.is_finite() && hole.radius.is_finite();
            is_valid && low.x < high.x && enters < leaves && hole.radius > 0.0 && hole.from != hole.to
        });
        // In 2D a pixel is in a hole or is not, so there is nothing to join.
        let most = if view.is_3d() { MOST_IN_FLIGHT } else { 0 };
        for next in self.all.iter().map(Tunnel::of) {
            match self.tunnels.iter_mut().rev().take(most).find(|tunnel| tunnel.leads_into(&next)) {
                Some(tunnel) => (tunnel.to, tunnel.radii[1]) = (next.to, next.radii[1]),
                None => self.tunnels.push(next),
            }
        }
    }
}
