//! Brings a source that has sunk into a wall, or lies on one, out to the side where it belongs.

use glam::Vec3;

use super::{Aabb, Geometry, Query, Search, Solid};

/// In metres: a source that is this far under a floor is taken to be on it.
const UP_WINS: f32 = 0.02;
/// In metres: a source that is this far behind any surface, and gives that surface's normal, is taken to be on it.
const NORMAL_WINS: f32 = 0.1;
/// A source that is buried under more solids than this stays there, and makes no smoke.
const MOST_SOLIDS: usize = 64;

impl Geometry<'_> {
    /// Where a source is that stands at an offset along a pose's own axes.
    pub fn mount(&self, pose: &crate::Pose, offset: Vec3) -> Vec3 {
        self.place_source(pose.position, pose.position + pose.axes(self.space) * offset, Vec3::ZERO)
    }

    /// Where a source gets that is mounted away from its entity's `position`, and wants to be at `wanted`.
    pub fn place_source(&self, position: Vec3, wanted: Vec3, normal: Vec3) -> Vec3 {
        let start = self.surface(position, normal);
        if wanted == position {
            return start;
        }
        // An entity that is deep inside a collider lets its source out, and it may end up barely inside another.
        self.out_of_colliders(self.ignoring_own_collider().slide(start, wanted), None)
    }

    /// The point itself, if it is in the open. `normal` is that of the surface that it hit, or zero.
    pub fn surface(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let reach = Vec3::splat(NORMAL_WINS * self.metre);
        if !self.comes_near(Aabb::around(point, reach)) {
            return point;
        }
        let normal = self.space.confine(normal).try_normalize();
        let point = self.out_of_colliders(point, normal);
        let hinted = match normal {
            Some(normal) => self.past_surface(point, normal, NORMAL_WINS * self.metre),
            None if self.space.is_2d() => None,
            None => self.past_floor(point),
        };
        hinted.unwrap_or_else(|| self.out_of_walls(point))
    }

    fn out_of_colliders(&self, point: Vec3, normal: Option<Vec3>) -> Vec3 {
        if !self.has_colliders {
            return point;
        }
        let deepest = NORMAL_WINS * self.metre;
        let mut pushed = point;
        // In a corner, there are several to get out of.
        for _ in 0..3 {
            let mut around = Around { point: pushed, margin: deepest, ..Around::default() };
            let mut least = None::<Vec3>;
            self.ignoring_own_collider().search_apart(&mut around, |_, obstacle| {
                let push = obstacle.way_out(pushed, normal, self.share, [UP_WINS * self.metre, deepest]);
                let key = |push: Vec3| (push.length_squared(), push.to_array());
                least = [least, push].into_iter().flatten().reduce(|a, b| if key(b) < key(a) { b } else { a });
            });
            let Some(push) = least else { break };
            pushed += push;
        }
        if self.is_clear(point, pushed) { pushed } else { point }
    }

    fn past_floor(&self, point: Vec3) -> Option<Vec3> {
        let above = self.past_surface(point, Vec3::Y, UP_WINS * self.metre)?;
        // A wall that leans over the point is no floor.
        let (_, solid) = self.cast(above, point - above, self.skin_at(point))?;
        (solid.nearest(above, 0.0).direction.y < -0.5).then_some(above)
    }

    /// The far side of the surface that lies within `reach` along `way`, unless the point has just left a nearer one.
    fn past_surface(&self, point: Vec3, way: Vec3, reach: f32) -> Option<Vec3> {
        let skin = self.skin_at(point);
        let (ahead, _) = self.cast(point, way * reach, 0.25 * skin)?;
        if self.cast(point, -way * reach, 0.25 * skin).is_some_and(|(behind, _)| behind < ahead) {
            return None;
        }
        let surface = point + way * (ahead * reach);
        Some(surface + way * self.exit(surface, way, (1.0 - ahead) * reach + 4.0 * skin)?)
    }

    /// The nearest open point along the world's axes and their diagonals, or straight out of a solid that it is in.
    fn out_of_walls(&self, point: Vec3) -> Vec3 {
        let mut around = Around { point, margin: self.skin_at(point), ..Around::default() };
        self.search(&mut around);
        let Some(straight) = around.way_out else { return point };
        let compass = (0..27).map(|i| Vec3::new((i % 3) as f32, (2 - i / 9) as f32, (i / 3 % 3) as f32) - 1.0);
        let ways = compass.filter(|&way| self.space.confine(way) == way).filter_map(Vec3::try_normalize);
        let (mut nearest, mut least) = (point, f32::MAX);
        for way in [straight.1].into_iter().chain(ways) {
            if let Some(distance) = self.exit(point, way, least) {
                (nearest, least) = (point + way * distance, distance);
            }
        }
        nearest
    }

    /// How far it is along `way` to a point that is a skin off every wall, if that is less than `limit`.
    fn exit(&self, point: Vec3, way: Vec3, limit: f32) -> Option<f32> {
        let (skin, mut distance) = (self.skin_at(point), 0.0);
        for _ in 0..MOST_SOLIDS {
            let mut around = Around { point: point + way * distance, way, margin: skin, ..Around::default() };
            self.search(&mut around);
            if around.way_out.is_none() {
                return Some(distance);
            }
            distance += around.leaves + 0.25 * skin;
            if distance >= limit {
                break;
            }
        }
        None
    }
}

/// Finds the solids that a point is within `margin` of.
#[derive(Default)]
struct Around {
    point: Vec3,
    margin: f32,
    way: Vec3,
    /// How far along `way` it has left them all.
    leaves: f32,
    /// How far the point is outside the one that it is deepest in, and the way out of that.
    way_out: Option<(f32, Vec3)>,
}

impl Search<Solid> for Around {
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        self.region().overlaps(bounds).then_some(0.0)
    }

    fn meet(&mut self, solid: &Solid) {
        let span = solid.span(self.point, self.way, self.margin);
        let Some([_, leaves]) = span.filter(|&[enters, leaves]| enters <= 0.0 && leaves >= 0.0) else { return };
        self.leaves = self.leaves.max(leaves);
        let out = match solid {
            Solid::Block(block) => block.distance(self.point),
            Solid::Triangle(triangle) => {
                let height = (self.point - triangle.corners[0]).dot(triangle.normal);
                (height.abs(), triangle.normal * height.signum())
            }
        };
        if self.way_out.is_none_or(|(distance, way)| (out.0, out.1.to_array()) < (distance, way.to_array())) {
            self.way_out = Some(out);
        }
    }
}

impl Query for Around {
    fn region(&self) -> Aabb {
        Aabb::around(self.point, Vec3::splat(2.0 * self.margin))
    }
}
