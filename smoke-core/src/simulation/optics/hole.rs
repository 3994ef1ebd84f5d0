use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A cylinder with no smoke in it, such as a bullet leaves. It takes nothing from flashes.
///
/// In 2D it is a strip, open at every depth, so the player sees it from above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hole {
    /// The middle of one flat end.
    pub from: Vec3,
    /// The middle of the other.
    pub to: Vec3,
    /// As it is now.
    pub radius: f32,
    /// The seconds since it was made, and from then until it is shut.
    #[serde(default)]
    pub(crate) age: f32,
    #[serde(default)]
    pub(crate) seconds: f32,
}

impl Hole {
    /// A hole between two points.
    pub fn new(from: Vec3, to: Vec3, radius: f32) -> Self {
        Self { from, to, radius, age: 0.0, seconds: 0.0 }
    }

    /// The seconds since it was made.
    pub fn age(&self) -> f32 {
        self.age
    }

    /// Where the line through `start` enters and leaves it, in lengths of `direction`. With no direction, a point inside
    /// has an endless stretch.
    #[inline]
    #[doc(hidden)]
    pub fn stretch(&self, start: Vec3, direction: Vec3) -> Option<[f32; 2]> {
        const ENDLESS: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];
        let (axis, offset) = (self.to - self.from, start - self.from);
        let per_length = 1.0 / axis.length_squared();
        let (along, pace) = (offset.dot(axis) * per_length, direction.dot(axis) * per_length);
        let (aside, drift) = (offset - axis * along, direction - axis * pace);

        let speed = drift.length_squared();
        let nearest = if speed > 1e-12 { -aside.dot(drift) / speed } else { 0.0 };
        let inside = self.radius * self.radius - (aside + drift * nearest).length_squared();
        let [enters, leaves] = match inside > 0.0 {
            true if speed > 1e-12 => [-1.0, 1.0].map(|side| nearest + side * (inside / speed).sqrt()),
            true => ENDLESS,
            false => return None,
        };
        let [first, second] = match pace != 0.0 {
            true => [-along / pace, (1.0 - along) / pace],
            false => (0.0..=1.0).contains(&along).then_some(ENDLESS)?,
        };
        Some([enters.max(first.min(second)), leaves.min(first.max(second))]).filter(|[enters, leaves]| enters < leaves)
    }
}
