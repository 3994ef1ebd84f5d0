//! What the walls in one plane leave open of a shaft.
//!
//! The shaft's section is a rectangle, and each solid in the plane takes a convex piece out of it. So triangles, boxes
//! and doors close it together, however they overlap, and any gap that a ray can pass is left over.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::clearance::Line;
use super::shaft::{Portal, Shaft};
use super::{Aabb, Axes, Geometry, Query, Rect, Search, Solid};
use crate::simulation::sort::sort_compactly;

/// Past any of these, some of a wall is left out, and so counts as open.
const MOST_ON_THE_PATH: usize = 6;
const MOST_IN_A_PLANE: usize = 160;
const MOST_PIECES: usize = 40;
const MOST_OPENINGS: usize = 6;

/// In square metres. A solid with a face this large is tried as soon as it is met, which often ends the search.
const LARGE: f32 = 0.9;
/// A smaller one is tried only if it is among this many largest on the path. None is whose face is less than the second
/// number's share of the section.
const MOST_SMALL_TRIED: usize = 3;
const SMALLEST_SHARE: f32 = 1.0 / 24.0;
/// The sine of the angle under which lines only glance off a plane, as off the ground. Its openings would be long and
/// tell little, so it counts only if it has none.
const GLANCING: f32 = 0.5;

type Polygon = ArrayVec<Vec2, 10>;
type Pieces = ArrayVec<Polygon, MOST_PIECES>;

/// A point of a plane is inside while `normal.dot(point) <= room`.
#[derive(Clone, Copy)]
struct HalfPlane {
    normal: Vec2,
    room: f32,
}

/// What the walls that a shaft's path meets do to it.
pub(crate) struct Cover<'a> {
    walls: &'a Geometry<'a>,
    shaft: &'a Shaft,
    /// The largest solids on the path, largest first, each with the points at which that goes in and out.
    blockers: ArrayVec<(Solid, [Vec3; 2]), MOST_ON_THE_PATH>,
    /// The share of its section that the best plane leaves open, the solid that it is of, and what it leaves.
    best: Option<(f32, Solid, Axes)>,
    pieces: Pieces,
}

impl<'a> Cover<'a> {
    pub fn new(walls: &'a Geometry<'a>, shaft: &'a Shaft) -> Self {
        Self { walls, shaft, blockers: ArrayVec::new(), best: None, pieces: Pieces::new() }
    }

    /// Finds the plane that closes most of the shaft.
    pub fn find(&mut self, path: &[Vec3]) {
        let walls = self.walls;
        for &[from, to] in path.array_windows() {
            let margin = walls.least_margin(Aabb::between(from, to));
            walls.search(&mut OnThePath { line: Line::new(from, to - from, 2.0 * margin), margin, cover: self });
        }
        for place in 0..self.blockers.len().min(MOST_SMALL_TRIED) {
            let (solid, points) = self.blockers[place];
            if !self.is_whole() && !self.is_large(&solid) {
                self.try_faces(&solid, points);
            }
        }
    }

    pub fn blockers(&self) -> impl Iterator<Item = &Solid> {
        self.blockers.iter().map(|(solid, _)| solid)
    }

    /// Every line that the walls do not stop goes through one of these. None if no plane closes any of the shaft.
    pub fn openings(&self) -> Option<impl Iterator<Item = Portal>> {
        self.best.map(|(.., plane)| merged(&self.pieces).map(move |rect| Portal { plane, rect }))
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.best.is_some() && self.pieces.is_empty()
    }

    fn is_large(&self, solid: &Solid) -> bool {
        largest_face(solid) > LARGE * self.walls.metre * self.walls.metre
    }

    /// Tries the plane in which the path goes into a solid, and that in which it comes out.
    fn try_faces(&mut self, solid: &Solid, points: [Vec3; 2]) {
        for &point in &points[..if solid.thickness() > 0.0 { 2 } else { 1 }] {
            let ((height, normal), margin) =
                (solid.outside(point), self.walls.least_margin(Aabb::between(point, point)));
            let origin = point - normal * height;
            let is_in = |plane: &Axes| is_parallel(plane.z, normal) && plane.local(origin).z.abs() < 0.5 * margin;
            if self.is_whole() || self.shaft.portals().iter().any(|portal| is_in(&portal.plane)) {
                continue;
            }
            let plane = self.shaft.plane(origin, normal);
            let Some(rect) = self.shaft.section(&plane, 0.125 * margin) else { continue };
            let (portal, is_glancing) = (Portal { plane, rect }, normal.dot(self.shaft.way()).abs() < GLANCING);
            let has_an_open_corner =
                || !rect.is_empty() && !portal.corners().into_iter().all(|it| self.walls.is_at_a_solid(it));
            if largest_face(solid) < SMALLEST_SHARE * rect.area() || is_glancing && has_an_open_corner() {
                continue;
            }
            let mut pieces = Pieces::new();
            self.walls.leave_open(&portal, solid, &mut pieces);
            if is_glancing && !pieces.is_empty() {
                continue;
            }
            let open = if pieces.is_empty() { -1.0 } else { pieces.iter().map(area).sum::<f32>() / rect.area() };
            if self
                .best
                .map_or(open < 1.0, |(least, other, _)| open < least || open == least && comes_before(solid, &other))
            {
                self.best = Some((open, *solid, plane));
                self.pieces.clone_from(&pieces);
            }
        }
    }
}

impl Geometry<'_> {
    fn is_at_a_solid(&self, point: Vec3) -> bool {
        let (mut found, margin) = (false, self.least_margin(Aabb::between(point, point)));
        self.each_solid(Aabb::between(point, point).grown(margin), &mut |it| {
            found = found || it.hit(point, Vec3::ZERO, margin).is_some()
        });
        found
    }

    /// What the solids in a portal's plane, of which one is `known`, leave of it.
    fn leave_open(&self, portal: &Portal, known: &Solid, pieces: &mut Pieces) {
        let margin = 0.5 * self.least_margin(Aabb::of(portal.corners()));
        pieces.extend((!portal.rect.is_empty()).then(|| portal.rect.corners().into_iter().collect()));
        subtract(pieces, &outline(known, &portal.plane, margin));
        if pieces.is_empty() {
            return;
        }
        let region = Aabb::of(pieces.iter().flatten().map(|&corner| portal.plane.global(corner))).grown(margin);
        let mut solids = ArrayVec::<Solid, MOST_IN_A_PLANE>::new();
        let mut is_complete = true;
        self.each_solid(region, &mut |solid| {
            let is_in_the_plane =
                |normal: Vec3, height: f32| is_parallel(normal, portal.plane.z) && height.abs() < 64.0 * margin;
            let counts = match solid {
                Solid::Block(_) => true,
                Solid::Triangle(it) => is_in_the_plane(it.normal, it.height_of(portal.plane.origin)),
            };
            is_complete &= !counts || solid == known || solids.try_push(*solid).is_ok();
        });
        // Which ones there was room for would hang on the order of the search.
        solids.truncate(if is_complete { MOST_IN_A_PLANE } else { 0 });
        sort_compactly(&mut solids, comes_before);
        for solid in &solids {
            subtract(pieces, &outline(solid, &portal.plane, margin));
        }
    }
}

struct OnThePath<'a, 'b> {
    line: Line,
    margin: f32,
    cover: &'b mut Cover<'a>,
}

impl Search<Solid> for OnThePath<'_, '_> {
    #[inline]
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        if self.cover.is_whole() { None } else { self.line.enters(bounds, 1.0) }
    }

    #[inline]
    fn meet(&mut self, solid: &Solid) {
        let Line { from, travel, .. } = self.line;
        let Some(span) = solid.span_of_segment(from, travel, self.margin) else { return };
        let points = span.map(|share| from + travel * share.clamp(0.0, 1.0));
        if self.cover.is_large(solid) {
            self.cover.try_faces(solid, points);
        }
        let blockers = &mut self.cover.blockers;
        let place = blockers.partition_point(|(other, _)| comes_before(other, solid));
        if place < MOST_ON_THE_PATH && blockers.get(place).is_none_or(|(other, _)| other != solid) {
            blockers.truncate(MOST_ON_THE_PATH - 1);
            blockers.insert(place, (*solid, points));
        }
    }
}

impl Query for OnThePath<'_, '_> {
    #[inline]
    fn region(&self) -> Aabb {
        self.line.region()
    }
}

/// The larger first. No two are level, so that the order of a search cannot show.
fn comes_before(one: &Solid, other: &Solid) -> bool {
    let numbers = |solid: &Solid| match solid {
        Solid::Block(block) => [block.center, block.half, block.global(Vec3::new(1.0, 2.0, 4.0))].map(<[f32; 3]>::from),
        Solid::Triangle(triangle) => triangle.corners.map(<[f32; 3]>::from),
    };
    // Those within an octave go by where they are, which leaves fewer pieces.
    let [larger, smaller] = [one, other].map(|solid| largest_face(solid).to_bits() >> 23);
    larger > smaller || larger == smaller && numbers(one) < numbers(other)
}

fn largest_face(solid: &Solid) -> f32 {
    match solid {
        Solid::Block(block) => 4.0 * (block.half * block.half.yzx()).max_element(),
        Solid::Triangle(it) => 0.5 * (it.corners[1] - it.corners[0]).cross(it.corners[2] - it.corners[0]).length(),
    }
}

fn is_parallel(one: Vec3, other: Vec3) -> bool {
    one.dot(other).abs() > 0.9999
}

/// Where a plane is inside a solid that has been grown by `margin`.
fn outline(solid: &Solid, plane: &Axes, margin: f32) -> ArrayVec<HalfPlane, 11> {
    let mut sides = ArrayVec::new();
    solid.each_side(plane.origin, margin, |out, room| sides.push(HalfPlane { normal: plane.turn(out).xy(), room }));
    sides
}

fn subtract(pieces: &mut Pieces, outline: &[HalfPlane]) {
    for place in (0..pieces.len()).rev() {
        let misses = |side: &HalfPlane| pieces[place].iter().all(|&corner| side.normal.dot(corner) >= side.room);
        if outline.iter().any(misses) {
            continue;
        }
        if let Some(rest) = outside(&pieces[place], outline).filter(|it| it.len() <= pieces.remaining_capacity() + 1) {
            pieces.swap_remove(place);
            pieces.extend(rest);
        }
    }
}

/// The parts of a polygon that are outside an outline. None if that is all of it, or if any has too many corners.
fn outside(polygon: &Polygon, outline: &[HalfPlane]) -> Option<ArrayVec<Polygon, 11>> {
    let (mut parts, mut inside) = (ArrayVec::new(), polygon.clone());
    for side in outline {
        let beyond = |corner: Vec2| side.normal.dot(corner) - side.room;
        if inside.iter().all(|&corner| beyond(corner) <= 0.0) {
            continue;
        }
        let (mut halves, mut last) = ([Polygon::new(), Polygon::new()], *inside.last()?);
        for &corner in &inside {
            let (from, to) = (beyond(last), beyond(corner));
            if (from > 0.0) != (to > 0.0) {
                let crossing = last.lerp(corner, from / (from - to));
                halves.iter_mut().try_for_each(|half| half.try_push(crossing)).ok()?;
            }
            halves[usize::from(to > 0.0)].try_push(corner).ok()?;
            last = corner;
        }
        let [kept, cut] = halves;
        parts.push(cut);
        inside = kept;
    }
    (!inside.is_empty()).then_some(parts)
}

fn area(polygon: &Polygon) -> f32 {
    0.5 * polygon[1..].array_windows().map(|&[a, b]| (a - polygon[0]).perp_dot(b - polygon[0])).sum::<f32>().abs()
}

/// The bounds of the pieces, joined where that opens little more, and then until there are few enough.
fn merged(pieces: &[Polygon]) -> impl Iterator<Item = Rect> {
    let mut rects: ArrayVec<_, MOST_PIECES> =
        pieces.iter().map(|piece| piece.iter().copied().fold(Rect::EMPTY, Rect::with)).collect();
    loop {
        let waste = |(a, b): (usize, usize)| rects[a].union(rects[b]).area() / (rects[a].area() + rects[b].area());
        let pairs = (1..rects.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        match pairs.map(|pair| (waste(pair), pair)).min_by(|a, b| a.0.abs().total_cmp(&b.0.abs())) {
            Some((waste, (a, b))) if waste < 1.05 || rects.len() > MOST_OPENINGS => {
                rects[a] = rects[a].union(rects.swap_remove(b));
            }
            _ => return rects.into_iter(),
        }
    }
}
