use glam::Vec3;

use super::{Bounds, Nearest, Touch, pace};

/// A face of a mesh. Both of its sides stop smoke, so its winding does not matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
}

impl Triangle {
    /// None if it has no area. The normal is worked out in doubles, which slivers need.
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        Some(Self { corners, normal: (b - a).cross(c - a).try_normalize()?.as_vec3() })
    }

    #[inline]
    pub fn shifted(self, by: Vec3) -> Self {
        Self { corners: self.corners.map(|corner| corner + by), ..self }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.corners;
        Bounds::between(a, b).union(Bounds::between(c, c))
    }

    /// Each edge's start, the way along it, and the way out across it, which is as long.
    #[inline]
    fn edges(&self) -> [(Vec3, Vec3, Vec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b - a), (b, c - b), (c, a - c)].map(|(start, along)| (start, along, along.cross(self.normal)))
    }

    /// Where a line enters and leaves the triangle, made `thick` on each side and `wide` past each edge. The width closes
    /// the cracks between neighbours, and the box keeps a sliver's sharp end from growing with it.
    #[inline]
    pub fn span(&self, from: Vec3, travel: Vec3, thick: f32, wide: f32) -> [f32; 2] {
        let [mut enters, mut leaves] = self.bounds().grown(thick + wide).span(from, pace(travel));
        let mut keep_within = |start: Vec3, out: Vec3, room: f32| {
            let (gap, approach) = (room - (from - start).dot(out), travel.dot(out));
            if approach > 0.0 {
                leaves = leaves.min(gap / approach);
            } else if approach < 0.0 {
                enters = enters.max(gap / approach);
            } else if gap < 0.0 {
                (enters, leaves) = (f32::INFINITY, f32::NEG_INFINITY);
            }
        };
        keep_within(self.corners[0], self.normal, thick);
        keep_within(self.corners[0], -self.normal, thick);
        for (start, along, out) in self.edges() {
            keep_within(start, out, wide * along.length());
        }
        [enters, leaves]
    }

    #[inline]
    pub fn touch(&self, from: Vec3, travel: Vec3, skin: f32) -> Option<Touch> {
        let height = (from - self.corners[0]).dot(self.normal);
        let normal = if height < 0.0 { -self.normal } else { self.normal };
        let approach = -travel.dot(normal);
        if approach <= 0.0 || height.abs() - approach > skin {
            return None;
        }
        let [enters, leaves] = self.span(from, travel, skin, 0.5 * skin);
        if enters > leaves || enters > 1.0 || leaves < 0.0 {
            return None;
        }
        // It may pass the plane beside the triangle, and only then come over it.
        let share = if enters > 0.0 { enters } else { 0.0 };
        (height.abs() - approach * share >= -0.5 * skin).then_some(Touch { share, normal })
    }

    #[inline]
    pub fn nearest(&self, point: Vec3, margin: f32) -> Nearest {
        let height = (self.corners[0] - point).dot(self.normal);
        let (mut way, mut is_over) = (Vec3::MAX, true);
        for (start, along, out) in self.edges() {
            let (offset, squared) = (point - start, along.length_squared());
            let beyond = offset.dot(out);
            is_over &= beyond <= 0.0 || beyond * beyond <= margin * margin * squared;
            let to_edge = along * (offset.dot(along) / squared).clamp(0.0, 1.0) - offset;
            if to_edge.length_squared() < way.length_squared() {
                way = to_edge;
            }
        }
        if is_over && self.bounds().distance_squared(point + self.normal * height) <= margin * margin {
            return Nearest { distance: height.abs(), direction: self.normal * height.signum(), squareness: 1.0 };
        }
        let direction = way.normalize_or_zero();
        Nearest { distance: way.length(), direction, squareness: direction.dot(self.normal).abs() }
    }

    #[inline]
    pub fn least_along(&self, direction: Vec3, point: Vec3) -> f32 {
        let [a, b, c] = self.corners.map(|corner| (corner - point).dot(direction));
        a.min(b).min(c)
    }
}
