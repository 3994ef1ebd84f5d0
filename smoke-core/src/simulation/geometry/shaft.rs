//! All the lines from a ball round an eye to a box, or those of them that pass through some portals.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Aabb, Axes, Geometry, Rect, Tube, skin};
use crate::Space;
use crate::simulation::sort::sort_compactly;

const MOST_PORTALS: usize = 6;
/// Those, the eye, the target and the two ends of a tube.
const MOST_GATES: usize = MOST_PORTALS + 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub plane: Axes,
    pub rect: Rect,
}

impl Portal {
    #[inline]
    pub fn corners(&self) -> [Vec3; 4] {
        self.rect.corners().map(|corner| self.plane.global(corner))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shaft {
    space: Space,
    eye: Vec3,
    radius: f32,
    target: Aabb,
    /// What both of those count as larger by.
    pub slack: f32,
    portals: ArrayVec<Portal, MOST_PORTALS>,
    /// The part of its [tube](Self::tube) that it has been narrowed to.
    narrowed: Option<Tube>,
}

impl Geometry<'_> {
    pub fn shaft(&self, eye: Vec3, radius: f32, target: Aabb) -> Shaft {
        // A line that grazes a wall loses a hair at each end, and is tried again a hair to each side.
        let hair = 0.5 * self.skin_at((eye.abs() + radius).max(target.low.abs()).max(target.high.abs()));
        Shaft { space: self.space, eye, radius, target, slack: 3.0 * hair, portals: ArrayVec::new(), narrowed: None }
    }

    /// Every solid counts as larger by at least this, for a line that meets it within a region.
    #[inline]
    pub(super) fn least_margin(&self, region: Aabb) -> f32 {
        skin(self.metre, region.low.max(-region.high).max_element().max(0.0)) / 16.0
    }
}

impl Shaft {
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    pub fn is_narrowed(&self) -> bool {
        self.narrowed.is_some()
    }

    /// Those of its lines that pass through one more portal. None if it has too many.
    pub fn through(&self, portal: Portal) -> Option<Self> {
        let mut shaft = self.clone();
        shaft.portals.try_push(portal).ok().map(|()| shaft)
    }

    /// Those of its lines that run through a part of its tube. None if none of them passes its portals.
    pub fn within(&self, tube: Tube) -> Option<Self> {
        let mut shaft = Self { narrowed: Some(tube), portals: ArrayVec::new(), ..*self };
        let narrowed = |&Portal { plane, rect }: &Portal| {
            let rect = shaft.section(&plane, 0.0).map_or(rect, |section| section.intersection(rect));
            (!rect.is_empty()).then_some(Portal { plane, rect })
        };
        shaft.portals = self.portals.iter().map(narrowed).collect::<Option<_>>()?;
        Some(shaft)
    }

    /// Those to each half of its target. None if that is no longer than `longest`, or if it has been narrowed otherwise.
    pub fn halves(&self, longest: f32) -> Option<[Self; 2]> {
        let (half, is_whole) = (self.target.half(), self.narrowed.is_none() && self.portals.is_empty());
        let axis = (0..3).find(|&axis| is_whole && half[axis] >= half.max_element().max(0.5 * longest))?;
        let [mut one, mut other] = [self.clone(), self.clone()];
        [one.target.high[axis], other.target.low[axis]] = [self.target.center()[axis]; 2];
        Some([one, other])
    }

    /// A path from the eye to the target, through the middle of each portal. It is a fair sample of its lines.
    pub fn path(&self) -> ArrayVec<Vec3, { MOST_PORTALS + 2 }> {
        let ends = [self.eye, self.target.center()];
        let [from, to] = self.narrowed.map_or(ends, |tube| ends.map(|end| tube.middle(tube.axes.local(end).z)));
        let middles = self.portals.iter().map(|portal| portal.plane.global(portal.rect.center()));
        let mut path: ArrayVec<_, _> = [from].into_iter().chain(middles).collect();
        sort_compactly(&mut path[1..], |a, b| a.dot(to - from) < b.dot(to - from));
        path.push(to);
        path
    }

    /// From the eye to the target, with a length of 1.
    pub fn way(&self) -> Vec3 {
        (self.target.center() - self.eye).normalize_or_zero()
    }

    /// A plane through a point, whose x runs along its seam with the last portal's, or else along the ground.
    pub fn plane(&self, origin: Vec3, normal: Vec3) -> Axes {
        let last = self.portals.last().map(|portal| portal.plane.z);
        Axes::new(origin, normal, last.into_iter().chain([self.space.ground_normal(), Vec3::Z]))
    }

    /// Bounds on where its lines cross a plane, or come within `tolerance` of it. None if some may not.
    pub fn section(&self, plane: &Axes, tolerance: f32) -> Option<Rect> {
        // Each line touches each gate. A portal gives its very corners, as a seam between two walls leaves no room.
        let [mut under, mut over]: [ArrayVec<ArrayVec<Aabb, 4>, MOST_GATES>; 2] = Default::default();
        let mut add_gate = |parts: &[Aabb]| {
            let heights = |part: &Aabb, low: f32, high: f32| Aabb {
                low: part.low.with_z(low.max(f32::MIN_POSITIVE)),
                high: part.high.with_z(high.max(f32::MIN_POSITIVE)),
            };
            if parts.iter().all(|part| part.low.z >= -tolerance) {
                over.push(parts.iter().map(|it| heights(it, it.low.z, it.high.z)).collect());
            } else if parts.iter().all(|part| part.high.z <= tolerance) {
                under.push(parts.iter().map(|it| heights(it, -it.high.z, -it.low.z)).collect());
            }
        };
        self.ends_in(plane).into_iter().for_each(|end| add_gate(&[end]));
        let mouths = self.narrowed.iter().flat_map(|Tube { axes, length, ends: [start, end] }| {
            let far = Axes { origin: axes.origin + axes.z * *length, ..*axes };
            [Portal { plane: *axes, rect: *start }, Portal { plane: far, rect: *end }]
        });
        for portal in self.portals.iter().copied().chain(mouths) {
            add_gate(&portal.corners().map(|corner| Aabb::around(plane.local(corner), Vec3::ZERO)));
        }
        let between = |under: &[Aabb], over: &[Aabb]| {
            under.iter().flat_map(|a| over.iter().map(move |b| crossings(a, b))).fold(Rect::EMPTY, Rect::union)
        };
        under.iter().flat_map(|under| over.iter().map(move |over| between(under, over))).reduce(Rect::intersection)
    }

    /// Every line runs the whole length of this. None if the eye is too near to the target.
    pub fn tube(&self) -> Option<Tube> {
        if self.narrowed.is_some() {
            return self.narrowed;
        }
        let axes =
            Axes::new(self.eye, (self.target.center() - self.eye).try_normalize()?, [self.space.ground_normal()]);
        let [eye, target] = self.ends_in(&axes);
        let [near, far] = [eye, target].map(|it| it.low.xy().abs().max(it.high.xy().abs()));
        // A side that widens is widest for the lines that begin and end soonest.
        let [from, to] = [eye, target].map(|it| Vec2::select(far.cmpgt(near), it.low.zz(), it.high.zz()));
        let [first, last] = [eye.high.z, target.low.z];
        let halves = [first, last].map(|distance| near + (far - near) * (distance - from) / (to - from));
        let (axes, ends) =
            (Axes { origin: self.eye + axes.z * first, ..axes }, halves.map(|it| Rect { low: -it, high: it }));
        (last > first).then_some(Tube { axes, length: last - first, ends })
    }

    /// The bounds of the eye and of the target, in some axes.
    #[inline]
    fn ends_in(&self, axes: &Axes) -> [Aabb; 2] {
        let along = [axes.x, axes.y, axes.z];
        let eye = if self.space.is_2d() { along.map(|axis| axis.xy().length()).into() } else { Vec3::ONE };
        let target = Vec3::from(along.map(|axis| axis.abs().dot(self.target.half())));
        [
            Aabb::around(axes.local(self.eye), eye * self.radius + self.slack),
            Aabb::around(axes.local(self.target.center()), target + self.slack),
        ]
    }
}

/// Where the lines between two boxes cross a plane that parts them. The z of each is its distance from that.
#[inline]
fn crossings(a: &Aabb, b: &Aabb) -> Rect {
    let [from, to] = [a, b].map(|it| Rect { low: it.low.xy(), high: it.high.xy() });
    from.lerp(to, a.low.z / (a.low.z + b.high.z)).union(from.lerp(to, a.high.z / (a.high.z + b.low.z)))
}
