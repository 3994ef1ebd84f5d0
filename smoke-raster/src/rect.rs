use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::View;

/// A part of the picture, in pixels from its top left corner.
///
/// It is kept as its left and top and the negatives of its right and bottom, so that a union is one `min`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect(pub Vec4);

impl Default for Rect {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Rect {
    pub const EMPTY: Self = Self(Vec4::MAX);

    #[inline]
    pub fn new([low, high]: [Vec2; 2]) -> Self {
        Self(Vec4::new(low.x, low.y, -high.x, -high.y))
    }

    /// The whole picture.
    #[inline]
    pub fn of(view: &View) -> Self {
        Self::new([Vec2::ZERO, view.size().map(|side| side as f32).into()])
    }

    /// The top left and the bottom right.
    #[inline]
    pub fn corners(self) -> [Vec2; 2] {
        [self.0.xy(), -self.0.zw()]
    }

    #[inline]
    pub fn area(self) -> f32 {
        let negated = (self.0 + self.0.zwxy()).min(Vec4::ZERO);
        negated.x * negated.y
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline]
    pub fn holds(self, point: Vec2) -> bool {
        self.0.cmplt(Self::new([point; 2]).0).all()
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    /// With a margin, and then out to the next multiples of `step`.
    pub fn padded(self, margin: f32, step: f32) -> Self {
        Self(((self.0 - margin) / step).floor() * step)
    }
}
