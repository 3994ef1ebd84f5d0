//! The free space round a point, as a few planes. Any ball inside it is cut by those, however fine the walls are.

use glam::Vec3;

use crate::optics::{Cut, Cuts};

/// The share of a ball's radius over which it thins towards a cut that stands in open air.
pub(super) const FEATHER: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plane {
    /// Of length 1, towards the wall.
    pub normal: Vec3,
    pub distance: f32,
    /// From 0 on a wall's face to 1 at its edge, where the plane stands in open air.
    pub softness: f32,
}

impl Plane {
    /// The same plane, from a point at this offset.
    #[inline]
    pub fn seen_from(self, offset: Vec3) -> Self {
        Self { distance: self.distance - self.normal.dot(offset), ..self }
    }

    #[inline]
    pub fn cut(&self, radius: f32) -> Cut {
        Cut { plane: self.normal * (1.0 / self.distance), feather: FEATHER * radius * self.softness }
    }
}

/// No wall is both within `reach` of the centre and before all the planes.
#[derive(Clone, Copy, Debug)]
pub struct Hull {
    pub(crate) center: Vec3,
    pub(crate) reach: f32,
    planes: [Plane; Cuts::MOST],
    count: u32,
}

impl Hull {
    /// One with no planes.
    pub fn open(center: Vec3, reach: f32) -> Self {
        Self { center, reach, planes: Default::default(), count: 0 }
    }

    #[inline]
    pub(crate) fn planes(&self) -> &[Plane] {
        &self.planes[..self.count as usize]
    }

    /// Adds a plane, and returns whether there was room for it.
    #[inline]
    pub(crate) fn push(&mut self, plane: Plane) -> bool {
        let Some(free) = self.planes.get_mut(self.count as usize) else { return false };
        *free = plane;
        self.count += 1;
        true
    }

    /// Whether a point is inside it, and so sees its centre.
    #[inline]
    pub fn holds(&self, point: Vec3) -> bool {
        let offset = point - self.center;
        // With no branch, since nothing foretells how many planes there are.
        let is_before = |(slot, plane): (u32, &Plane)| (slot >= self.count) | (plane.seen_from(offset).distance > 0.0);
        (0..).zip(&self.planes).fold(offset.length_squared() < self.reach * self.reach, |all, it| all & is_before(it))
    }

    /// The hull of a ball in this one, with only the planes that it reaches. None if its centre is not inside.
    #[inline]
    pub(crate) fn around(&self, center: Vec3, radius: f32, margin: f32) -> Option<Self> {
        let offset = center - self.center;
        let mut inner = Self::open(center, radius.min(self.reach - offset.length()));
        for plane in self.planes().iter().map(|plane| plane.seen_from(offset)) {
            if plane.distance <= margin {
                return None;
            }
            if plane.distance < inner.reach {
                inner.push(plane);
            }
        }
        (inner.reach > margin).then_some(inner)
    }

    /// Those of a ball at its centre, which had this radius before it shrank to the hull's reach.
    #[inline]
    pub(crate) fn cuts(&self, radius: f32) -> Cuts {
        let mut cuts = Cuts::default();
        self.planes().iter().for_each(|plane| _ = cuts.push(plane.cut(radius)));
        cuts
    }
}
