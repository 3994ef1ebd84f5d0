//! Which surface is nearest? Eddies turn aside from it, and heavy gas lies on it.

use glam::Vec3;

use super::{Aabb, Any, Geometry, Query, Search, Solid};

/// In metres: a floor that is further down holds nothing up.
const DEEPEST_FLOOR: f32 = 200.0;

/// The surface that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shelter {
    /// From where particles come to rest on it.
    pub distance: f32,
    /// Away from it.
    pub normal: Vec3,
}

impl Geometry<'_> {
    /// The nearest wall or solid collider within `reach`, when they have covered `share` of their paths.
    pub fn shelter(&self, point: Vec3, reach: f32, share: f32) -> Option<Shelter> {
        let skin = self.skin_at(point);
        let mut nearest = NearestSurface { point, margin: 0.25 * skin, distance: reach, normal: None };
        self.search_apart(&mut nearest, |nearest, obstacle| {
            if nearest.rank(&obstacle.bounds()).is_some()
                && let Some((distance, normal)) = obstacle.nearest_surface(point, share)
            {
                nearest.keep(distance, normal);
            }
        });
        nearest.normal.map(|normal| Shelter { distance: nearest.distance - skin, normal })
    }

    /// The height that heavy gas from a source lies at where no wall holds it up: that of a level plane collider, or with
    /// no wall under the source, its own.
    pub fn floor_in_the_void(&self, source: Vec3, up: Vec3) -> Option<f32> {
        let (from, to) = (source + up * (0.1 * self.metre), source - up * (DEEPEST_FLOOR * self.metre));
        let (mut below, mut highest) = (Any { region: Aabb::between(from, to), found: false }, None::<f32>);
        self.without_levels().search_apart(&mut below, |_, obstacle| {
            let surface =
                obstacle.nearest_surface(from, self.share).filter(|(_, out)| obstacle.is_plane() && out.dot(up) > 0.99);
            highest =
                [highest, surface.map(|(distance, _)| from.dot(up) - distance)].into_iter().flatten().reduce(f32::max);
        });
        highest.or_else(|| self.cast(from, to - from, 0.0).is_none().then(|| source.dot(up)))
    }
}

struct NearestSurface {
    point: Vec3,
    margin: f32,
    distance: f32,
    normal: Option<Vec3>,
}

impl NearestSurface {
    fn keep(&mut self, distance: f32, normal: Vec3) {
        let is_tie = distance == self.distance && self.normal.is_some_and(|kept| normal.to_array() < kept.to_array());
        if distance > 0.0 && (distance < self.distance || is_tie) {
            (self.distance, self.normal) = (distance, Some(normal));
        }
    }
}

impl Search<Solid> for NearestSurface {
    #[inline]
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        let reach = self.distance + 2.0 * self.margin;
        Some(bounds.distance_squared(self.point)).filter(|&squared| squared <= reach * reach)
    }

    #[inline(never)]
    fn meet(&mut self, solid: &Solid) {
        let nearest = solid.nearest(self.point, self.margin);
        self.keep(nearest.distance, -nearest.direction);
    }
}

impl Query for NearestSurface {
    #[inline]
    fn region(&self) -> Aabb {
        Aabb::around(self.point, Vec3::splat(self.distance + 2.0 * self.margin))
    }
}
