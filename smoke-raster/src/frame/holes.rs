//! The narrow holes that may meet the smoke in view.

use glam::Vec3;
use smoke_core::optics::Hole;

use crate::{Stamp, View};

#[derive(Debug, Default)]
pub(crate) struct ViewHoles {
    /// In view space.
    pub all: Vec<Hole>,
    /// The lowest and highest corners of the box around the stamps that they go through.
    pub bounds: [Vec3; 2],
}

impl ViewHoles {
    pub(super) fn clear(&mut self) {
        self.all.clear();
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
    }
}
