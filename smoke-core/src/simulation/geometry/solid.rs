//! The two convex pieces that every wall is made of.

use glam::Vec3;

use super::{Aabb, Block, Triangle};

/// In margins, of half a millimetre: a box less than 30 cm across is a sheet.
const THIN: f32 = 600.0;

/// One convex piece of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Solid {
    Block(Block),
    Triangle(Triangle),
}

/// Where a move comes within a skin's breadth of a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// How much of the move comes before it.
    pub share: f32,
    /// Out of the surface.
    pub normal: Vec3,
}

/// The way from a point to the nearest of a solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// 0 inside.
    pub distance: f32,
    /// A unit vector, towards the solid.
    pub direction: Vec3,
    /// The cosine between that and the normal of the nearest face: 1 unless the way leads to an edge.
    pub squareness: f32,
}

impl Solid {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Block(block) => block.bounds(),
            Self::Triangle(triangle) => triangle.bounds(),
        }
    }

    #[inline]
    pub fn shifted(&self, by: Vec3) -> Self {
        match *self {
            Self::Block(block) => Self::Block(Block { center: block.center + by, ..block }),
            Self::Triangle(triangle) => Self::Triangle(triangle.shifted(by)),
        }
    }

    /// Where a line enters and leaves the solid, grown by `margin`, in lengths of `travel`.
    #[inline]
    pub fn span(&self, from: Vec3, travel: Vec3, margin: f32) -> Option<[f32; 2]> {
        let span = match self {
            Self::Block(block) => block.span(from, travel, margin),
            Self::Triangle(triangle) => triangle.span(from, travel, margin, margin),
        };
        Some(span).filter(|[enters, leaves]| enters <= leaves)
    }

    /// The share of a segment at which it first meets the solid, grown by `margin`.
    #[inline]
    pub fn hit(&self, from: Vec3, travel: Vec3, margin: f32) -> Option<f32> {
        self.span_of_segment(from, travel, margin).map(|[enters, _]| if enters > 0.0 { enters } else { 0.0 })
    }

    /// Its [span](Self::span), if any of that lies within the segment.
    #[inline]
    pub fn span_of_segment(&self, from: Vec3, travel: Vec3, margin: f32) -> Option<[f32; 2]> {
        if matches!(self, Self::Triangle(triangle) if triangle.is_passed_by(from, travel, 4.0 * margin)) {
            return None;
        }
        self.span(from, travel, margin).filter(|&[enters, leaves]| enters <= 1.0 && leaves >= 0.0)
    }

    /// Whether a segment goes through it, and would still if it were moved by `slack` in any direction.
    #[inline]
    pub fn is_pierced_by(&self, from: Vec3, travel: Vec3, slack: f32) -> bool {
        match self {
            Self::Block(block) if block.half.min_element() > slack => {
                let [enters, leaves] = block.span(from, travel, -slack);
                enters <= leaves && enters <= 1.0 && leaves >= 0.0
            }
            Self::Block(_) => false,
            Self::Triangle(triangle) => triangle.is_pierced_by(from, travel, slack),
        }
    }

    /// A move that does not touch it never gets nearer than `skin`, or than it began.
    #[inline]
    pub fn touch(&self, from: Vec3, travel: Vec3, skin: f32) -> Option<Touch> {
        match self {
            Self::Block(block) => block.touch(from, travel, skin),
            Self::Triangle(triangle) => triangle.touch(from, travel, skin),
        }
    }

    /// The normal of the face through which a line goes in.
    pub fn normal_against(&self, from: Vec3, travel: Vec3, margin: f32) -> Vec3 {
        match self {
            Self::Block(block) => block.normal_against(from, travel, margin),
            Self::Triangle(triangle) => triangle.normal * -triangle.normal.dot(travel).signum(),
        }
    }

    /// How far a point is outside the face that it is farthest out of, and that face's normal.
    pub fn outside(&self, point: Vec3) -> (f32, Vec3) {
        match self {
            Self::Block(block) => block.distance(point),
            Self::Triangle(triangle) => {
                let height = triangle.height_of(point);
                (height.abs(), triangle.normal * height.signum())
            }
        }
    }

    pub fn triangle(&self) -> Option<&Triangle> {
        if let Self::Triangle(triangle) = self { Some(triangle) } else { None }
    }

    /// Hands over each half-space of it, grown by `margin`: the way out, and how far that is from `origin`.
    #[inline]
    pub fn each_side(&self, origin: Vec3, margin: f32, mut side: impl FnMut(Vec3, f32)) {
        fn slab(axis: Vec3, low: f32, high: f32, side: &mut impl FnMut(Vec3, f32)) {
            side(axis, high);
            side(-axis, -low);
        }
        match self {
            Self::Block(block) => {
                for (axis, half) in Vec3::AXES.map(|axis| block.global(axis)).into_iter().zip(block.half.to_array()) {
                    let center = (block.center - origin).dot(axis);
                    slab(axis, center - half - margin, center + half + margin, &mut side);
                }
            }
            Self::Triangle(triangle) => {
                let (depth, edges) = (-triangle.height_of(origin), triangle.edges_from(origin));
                edges.into_iter().for_each(|(out, room)| side(out, room + margin));
                slab(triangle.normal, depth - margin, depth + margin, &mut side);
                // As in a ray's test, its bounds keep a sliver's sharp end from growing far.
                let Aabb { low, high } = triangle.bounds().shifted(-origin).grown(3.0 * margin);
                (0..3).for_each(|axis| slab(Vec3::AXES[axis], low[axis], high[axis], &mut side));
            }
        }
    }

    pub fn thickness(&self) -> f32 {
        match self {
            Self::Block(block) => 2.0 * block.half.min_element(),
            Self::Triangle(_) => 0.0,
        }
    }

    /// Whether a point is inside it. A triangle has no inside.
    #[inline]
    pub fn encloses(&self, point: Vec3) -> bool {
        matches!(self, Self::Block(block) if block.distance(point).0 < 0.0)
    }

    /// A point within `margin` of being over a face counts as over it, since a face's normal is exact.
    #[inline(always)]
    pub fn nearest(&self, point: Vec3, margin: f32) -> Nearest {
        match self {
            Self::Block(block) => block.nearest(point, THIN * margin),
            Self::Triangle(triangle) => triangle.nearest(point, margin),
        }
    }

    /// No more than the least that any part of it within `reach` of `point` lies along a unit vector from there.
    #[inline(always)]
    pub fn least_along(&self, direction: Vec3, point: Vec3, reach: f32) -> f32 {
        match self {
            Self::Block(block) => block.least_along(direction, point, reach),
            Self::Triangle(triangle) => triangle.least_along(direction, point),
        }
    }
}
