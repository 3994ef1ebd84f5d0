//! Does a surface that is not flat, such as a hill or a vault, shut a tube?
//!
//! Take triangles that join edge to edge, until their rim is all outside the tube. A line that moves about in the tube
//! can then gain or lose crossings only in pairs. So if one line has an odd number, every line has one.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::{Aabb, Cover, Geometry, Solid, Triangle, Tube};

const MOST_TRIANGLES: usize = 400;
const LONGEST_RIM: usize = 96;
/// The sheets of so many blockers are tried.
const MOST_TRIED: usize = 3;

impl Geometry<'_> {
    pub fn is_shut_by_a_sheet(&self, tube: &Tube, slack: f32, cover: &Cover) -> bool {
        let triangles = cover.blockers().filter_map(Solid::triangle);
        triangles.take(MOST_TRIED).any(|&seed| self.has_odd_sheet(tube, slack, seed) == Some(true))
    }

    /// None if the sheet has a rim in the tube, comes to one of its ends, or is too large.
    fn has_odd_sheet(&self, tube: &Tube, slack: f32, mut triangle: Triangle) -> Option<bool> {
        // Levels are built on grids, and so is much that looks at them. This line is off any grid.
        let point = |end: usize, shares: Vec2| tube.axes.global(tube.ends[end].low + tube.ends[end].size() * shares);
        let from = point(0, Vec2::new(0.531, 0.477));
        let travel = point(1, Vec2::new(0.463, 0.519)) + tube.axes.z * tube.length - from;
        // Each edge's ends, and the third corner of its triangle.
        let (mut rim, mut is_odd) = (ArrayVec::<[Vec3; 3], LONGEST_RIM>::new(), false);
        for _ in 0..MOST_TRIANGLES {
            let (margin, local) =
                (self.least_margin(triangle.bounds()), triangle.corners.map(|it| tube.axes.local(it)));
            let is_crossed = triangle.is_pierced_by(from, travel, margin);
            let is_grazed = || !is_crossed && Solid::Triangle(triangle).hit(from, travel, margin).is_some();
            if touches_an_end(local, tube, slack) || is_grazed() {
                return None;
            }
            is_odd ^= is_crossed;
            for corners @ [first, second, _] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
                let edge @ [start, end, _] = corners.map(|corner| triangle.corners[corner]);
                if let Some(place) = rim.iter().position(|it| it[..2] == [start, end] || it[..2] == [end, start]) {
                    rim.remove(place);
                } else if tube.clip(local[first], local[second], slack).is_some() {
                    rim.try_push(edge).ok()?;
                }
            }
            let Some(&edge) = rim.first() else { return Some(is_odd) };
            triangle = self.across(edge)?;
        }
        None
    }

    /// The triangle that goes on most nearly straight from an edge.
    fn across(&self, [start, end, behind]: [Vec3; 3]) -> Option<Triangle> {
        let (middle, mut best) = (start.midpoint(end), None);
        let outwards = |corner: Vec3| (corner - start).reject_from(end - start).normalize_or_zero();
        let region = Aabb::between(middle, middle).grown(self.least_margin(Aabb::between(start, end)));
        self.each_solid(region, &mut |solid| {
            let Some(triangle) = solid.triangle().filter(|it| [start, end].iter().all(|end| it.corners.contains(end)))
            else {
                return;
            };
            if let Some(&corner) = triangle.corners.iter().find(|it| ![start, end, behind].contains(it)) {
                let rank = (outwards(corner).dot(outwards(behind)), corner.to_array());
                best = best.filter(|&(best, _)| best < rank).or(Some((rank, *triangle)));
            }
        });
        best.map(|(_, triangle)| triangle)
    }
}

/// Whether a triangle, in a tube's axes, may come within `slack` of either of its ends.
fn touches_an_end([a, b, c]: [Vec3; 3], tube: &Tube, slack: f32) -> bool {
    [0.0, tube.length].into_iter().any(|distance| {
        let near = |(from, to): (Vec3, Vec3)| {
            let crosses = (from.z > distance) != (to.z > distance);
            let crossing = crosses.then(|| from.lerp(to, (distance - from.z) / (to.z - from.z)));
            crossing.into_iter().chain(((from.z - distance).abs() <= slack).then_some(from))
        };
        let cut = Aabb::of([(a, b), (b, c), (c, a)].into_iter().flat_map(near));
        let end = tube.section(distance);
        cut.overlaps(&Aabb::between(end.low.extend(distance), end.high.extend(distance)).grown(2.0 * slack))
    })
}
