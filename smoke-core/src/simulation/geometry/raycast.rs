//! Which surface does a shot meet first?

use glam::Vec3;

use super::{Any, Geometry, Solid};

/// Where a [ray](crate::World::raycast) meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// A few millimetres off the surface, on the side that the ray came from.
    pub point: Vec3,
    /// Out of the surface, with a length of 1.
    pub normal: Vec3,
    /// The entity whose [wall](crate::World::add_wall) it is. None for a level.
    pub entity: Option<u64>,
}

/// In skins: how far a hit is off its surface.
pub(super) const STANDOFF: f32 = 1.75;

impl Geometry<'_> {
    /// A ray ends just short of a wall, so that a thing which moves by one ray after another is never on a surface, where
    /// nothing would tell which side it came from.
    pub fn raycast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        if self.is_short(from, to) {
            return self.raycast_stretch(from, to);
        }
        self.stretches(from, to).find_map(|stretch| self.raycast_stretch(stretch.from, stretch.to))
    }

    fn raycast_stretch(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (direction, skin) = ((to - from).try_normalize()?, self.skin_at(from.abs().max(to.abs())));
        // Rounding may have left the end of the last ray just within the first margin.
        for margin in [skin, 0.5 * skin] {
            let (share, solid) = self.cast(from, to - from, margin)?;
            if share > 0.0 {
                let point = from.lerp(to, share);
                // The margin round a triangle's edge sticks out of the wall that it stands behind.
                let is_edge_on = solid.outside(point).0 < 0.9 * margin;
                let ahead = is_edge_on.then(|| self.cast(point, direction * (40.0 * skin), skin / 16.0)).flatten();
                let face = ahead.map(|(_, face)| face).filter(|face| face.outside(point).0 < 2.0 * margin);
                return Some(self.hit_at(point, direction, face.or(Some(solid)), margin));
            }
        }
        self.raycast_from_surface(from, to + direction * (2.0 * skin), direction, skin)
    }

    /// It may leave that surface, or run along it.
    fn raycast_from_surface(&self, from: Vec3, to: Vec3, direction: Vec3, skin: f32) -> Option<Hit> {
        let end = from.lerp(to, Some(self.clearance_of_stretch(from, to)).filter(|&share| share < 1.0)?);
        let back = end - direction * (2.0 * skin).min(from.distance(end));
        // The clearance may be that of a line beside this one, which is wide enough to meet the same solid.
        let found = [0.0625, 1.0].into_iter().find_map(|wide| self.cast(back, direction * 4.0 * skin, wide * skin));
        Some(self.hit_at(back, direction, found.map(|(_, solid)| solid), 0.0))
    }

    fn hit_at(&self, point: Vec3, direction: Vec3, solid: Option<Solid>, margin: f32) -> Hit {
        let normal = solid.map_or(-direction, |solid| solid.normal_against(point, direction, margin));
        let normal = self.space.confine(normal).try_normalize().unwrap_or(-direction);
        let Some(solid) = solid else { return Hit { point, normal, entity: None } };
        let (height, out) = solid.outside(point);
        let skin = self.skin_at(point);
        // In a sharp corner, the way off one surface leads into the other.
        let off = normal * (STANDOFF * skin - height * out.dot(normal).signum());
        let is_free = self.cast(point + 0.25 * off, 0.75 * off, 0.25 * skin).is_none();
        let point = if is_free { point + off } else { self.slide(point, point + off) };
        Hit { point, normal, entity: self.owner(&solid) }
    }

    fn owner(&self, solid: &Solid) -> Option<u64> {
        let (mut any, mut lowest) = (Any { region: solid.bounds(), found: false }, None);
        self.without_levels().search_apart(&mut any, |_, wall| {
            if Solid::Block(wall.block_at(self.share)) == *solid {
                lowest = [lowest, wall.entity()].into_iter().flatten().min();
            }
        });
        lowest
    }
}
