use glam::Vec3;

use super::Ball;

/// A plane that keeps a ball's smoke on its own side of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// The unit normal towards the wall, over the wall's distance from the ball's centre. So an offset from that centre
    /// is kept while `offset.dot(plane) <= 1`, and a zero cuts nothing.
    pub plane: Vec3,
    /// How far before the plane the smoke begins to thin, in world units. It is 0 against a wall's face, so that no gap
    /// shows, and more at a wall's edge, where the plane stands in open air.
    pub feather: f32,
}

impl Cut {
    /// A cut across the unit vector `normal`, at a `distance` above 0 from the ball's centre.
    pub fn new(normal: Vec3, distance: f32, feather: f32) -> Self {
        Self { plane: normal / distance, feather }
    }

    /// What multiplies `1 - offset.dot(plane)` to give how far the smoke has thickened, from 0 to 1.
    #[inline(always)]
    pub(crate) fn steepness(&self) -> f32 {
        let share = self.feather * self.plane.length();
        1.0 / if share > 1e-9 { share } else { 1e-9 }
    }
}

/// The cuts of one ball. What they leave of it touches no wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cuts {
    cuts: [Cut; Self::MOST],
    count: usize,
}

impl Cuts {
    /// Enough for a corridor's floor, ceiling and sides. A ball that needs more shrinks instead.
    pub const MOST: usize = 4;

    /// Adds a cut, and returns whether there was room for it.
    pub fn push(&mut self, cut: Cut) -> bool {
        let Some(free) = self.cuts.get_mut(self.count) else { return false };
        *free = cut;
        self.count += 1;
        true
    }

    /// The cuts, in the order in which they were pushed.
    #[inline]
    pub fn as_slice(&self) -> &[Cut] {
        &self.cuts[..self.count]
    }

    /// The radius of the largest ball that none of them would cut.
    pub fn clear_radius(&self) -> f32 {
        self.as_slice().iter().map(|cut| cut.plane.length_recip()).fold(f32::INFINITY, f32::min)
    }

    /// Their ball, shrunk until it touches no wall.
    pub fn fit(&self, ball: &Ball) -> Ball {
        Ball { radius: ball.radius.min(self.clear_radius()), ..*ball }
    }
}
