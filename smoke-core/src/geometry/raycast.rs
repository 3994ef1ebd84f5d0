//! Which surface does a shot meet first?

use glam::Vec3;

use super::{Any, Geometry, Solid};

/// Where a [ray](crate::World::raycast) meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// On the surface, and on the side that the ray came from.
    pub point: Vec3,
    /// Out of the surface, with a length of 1.
    pub normal: Vec3,
    /// The entity whose [wall](crate::World::add_wall) it is. None for a level.
    pub entity: Option<u64>,
}

impl Geometry<'_> {
    pub fn raycast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let share = Some(self.clearance(from, to)).filter(|&share| share < 1.0)?;
        let (direction, end) = ((to - from).normalize(), from.lerp(to, share));
        let skin = self.skin_at(from.abs().max(to.abs()));
        let back = end - direction * (2.0 * skin).min(from.distance(end));
        // The clearance may be that of a line beside this one, which is wide enough to meet the same solid.
        let found = [0.0625, 1.0].into_iter().find_map(|wide| self.cast(back, direction * 4.0 * skin, wide * skin));
        let solid = found.map(|(_, solid)| solid);
        let normal = solid.map_or(-direction, |solid| solid.normal_against(back, direction));
        let normal = self.space.confine(normal).try_normalize().unwrap_or(-direction);
        Some(Hit { point: back, normal, entity: solid.and_then(|solid| self.owner(&solid)) })
    }

    fn owner(&self, solid: &Solid) -> Option<u64> {
        let (mut any, mut lowest) = (Any { region: solid.bounds(), found: false }, None);
        Self { levels: &[], ..*self }.search_apart(&mut any, |_, wall| {
            if Solid::Block(wall.block_at(self.share)) == *solid {
                lowest = [lowest, wall.entity()].into_iter().flatten().min();
            }
        });
        lowest
    }
}
