use glam::{DVec3, Vec3};

use super::{Aabb, Nearest, Touch, inv_direction};

/// A face of a mesh. Both of its sides stop smoke, so its winding does not matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    is_large: bool,
}

/// Across a wider triangle, single floats would lose a point's place against an edge, and open cracks between neighbours.
const LARGE: f64 = 64.0;

impl Triangle {
    /// None if it has no area. The normal is worked out in doubles, which slivers need.
    #[inline]
    pub fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let is_large = (b - a).abs().max((c - a).abs()).max_element() > LARGE;
        Some(Self { corners, normal: (b - a).cross(c - a).try_normalize()?.as_vec3(), is_large })
    }

    #[inline]
    pub fn shifted(self, by: Vec3) -> Self {
        let [a, b, c] = self.corners;
        Self { corners: [a + by, b + by, c + by], ..self }
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        let [a, b, c] = self.corners;
        Aabb::between(a, b).union(Aabb::between(c, c))
    }

    /// Each edge's start, the way along it, and the way out across it, which is as long.
    #[inline(always)]
    fn edges(&self) -> [(Vec3, Vec3, Vec3); 3] {
        let [a, b, c] = self.corners;
        let edge = |start: Vec3, end: Vec3| (start, end - start, (end - start).cross(self.normal));
        [edge(a, b), edge(b, c), edge(c, a)]
    }

    /// How far a point is over its plane.
    #[inline(always)]
    pub fn height_of(&self, point: Vec3) -> f32 {
        if self.is_large { self.place_in_doubles(point).0 } else { (point - self.corners[0]).dot(self.normal) }
    }

    /// How far a point is beyond each edge, times that edge's length.
    #[inline(always)]
    fn beyond_edges(&self, point: Vec3, [a, b, c]: &[(Vec3, Vec3, Vec3); 3]) -> [f32; 3] {
        let beyond = |&(start, _, out): &(Vec3, Vec3, Vec3)| (point - start).dot(out);
        if self.is_large { self.place_in_doubles(point).1 } else { [beyond(a), beyond(b), beyond(c)] }
    }

    /// The unit vector out across each edge, and how far that edge is from a point.
    #[inline]
    pub fn edges_from(&self, point: Vec3) -> [(Vec3, f32); 3] {
        let edges = self.edges();
        let beyond = self.beyond_edges(point, &edges);
        std::array::from_fn(|edge| {
            let (_, along, out) = edges[edge];
            (out * along.length_recip(), -beyond[edge] * along.length_recip())
        })
    }

    #[inline(never)]
    fn place_in_doubles(&self, point: Vec3) -> (f32, [f32; 3]) {
        let ([a, b, c], point) = (self.corners.map(|corner| corner.as_dvec3()), point.as_dvec3());
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let beyond = |start: DVec3, end: DVec3| (point - start).dot((end - start).cross(normal)) as f32;
        ((point - a).dot(normal) as f32, [beyond(a, b), beyond(b, c), beyond(c, a)])
    }

    /// Where a line enters and leaves the triangle, made `thick` on each side and `wide` past each edge. The width closes
    /// the cracks between neighbours, and the box keeps a sliver's sharp end from growing with it.
    #[inline]
    pub fn span(&self, from: Vec3, travel: Vec3, thick: f32, wide: f32) -> [f32; 2] {
        let [mut enters, mut leaves] = self.bounds().grown(thick + wide).span(from, inv_direction(travel));
        let mut keep_within = |beyond: f32, out: Vec3, room: f32| {
            let (gap, approach) = (room - beyond, travel.dot(out));
            if approach > 0.0 {
                leaves = leaves.min(gap / approach);
            } else if approach < 0.0 {
                enters = enters.max(gap / approach);
            } else if gap < 0.0 {
                (enters, leaves) = (f32::INFINITY, f32::NEG_INFINITY);
            }
        };
        let (height, edges) = (self.height_of(from), self.edges());
        keep_within(height, self.normal, thick);
        keep_within(-height, -self.normal, thick);
        for (beyond, (_, along, out)) in self.beyond_edges(from, &edges).into_iter().zip(edges) {
            keep_within(beyond, out, wide * along.length());
        }
        [enters, leaves]
    }

    /// Whether a segment stays further than `gap` from the triangle's plane.
    #[inline]
    pub fn is_passed_by(&self, from: Vec3, travel: Vec3, gap: f32) -> bool {
        let start = self.height_of(from);
        let end = start + travel.dot(self.normal);
        (start > gap) & (end > gap) | (start < -gap) & (end < -gap)
    }

    /// Whether a segment goes through it, and would still if it were moved by `slack` in any direction.
    #[inline]
    pub fn is_pierced_by(&self, from: Vec3, travel: Vec3, slack: f32) -> bool {
        let (start, approach) = (self.height_of(from), travel.dot(self.normal));
        let end = start + approach;
        if !((start > slack) & (end < -slack) | (start < -slack) & (end > slack)) {
            return false;
        }
        let point = from - travel * (start / approach);
        // A glancing line's crossing moves further than the line does.
        let room = slack * slack * travel.length_squared() / (approach * approach);
        let edges = self.edges();
        let mut all = self.beyond_edges(point, &edges).into_iter().zip(edges);
        all.all(|(beyond, (_, along, _))| beyond < 0.0 && beyond * beyond > room * along.length_squared())
    }

    #[inline]
    pub fn touch(&self, from: Vec3, travel: Vec3, skin: f32) -> Option<Touch> {
        let height = self.height_of(from);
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
        let height = -self.height_of(point);
        let (edges, mut is_over) = (self.edges(), true);
        for (beyond, (_, along, _)) in self.beyond_edges(point, &edges).into_iter().zip(edges) {
            is_over &= (beyond <= 0.0) | (beyond * beyond <= margin * margin * along.length_squared());
        }
        if is_over && self.bounds().distance_squared(point + self.normal * height) <= margin * margin {
            return Nearest { distance: height.abs(), direction: self.normal * height.signum(), squareness: 1.0 };
        }
        let mut way = Vec3::MAX;
        for &(start, along, _) in &edges {
            let offset = point - start;
            let to_edge = along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0) - offset;
            if to_edge.length_squared() < way.length_squared() {
                way = to_edge;
            }
        }
        let direction = way.normalize_or_zero();
        Nearest { distance: way.length(), direction, squareness: direction.dot(self.normal).abs() }
    }

    #[inline(always)]
    pub fn least_along(&self, direction: Vec3, point: Vec3) -> f32 {
        let (along, lesser) =
            (|corner: Vec3| (corner - point).dot(direction), |a: f32, b: f32| if a < b { a } else { b });
        lesser(lesser(along(self.corners[0]), along(self.corners[1])), along(self.corners[2]))
    }
}
