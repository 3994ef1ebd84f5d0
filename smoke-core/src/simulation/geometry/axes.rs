use glam::{Vec2, Vec3};

/// A plane with axes of its own. Its z is the height over it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    pub origin: Vec3,
    /// Each one's direction in the world.
    pub x: Vec3,
    pub y: Vec3,
    pub z: Vec3,
}

impl Axes {
    /// Its x is where it would meet a plane with the first of the `others` for a normal that is not its own.
    pub fn new(origin: Vec3, z: Vec3, others: impl IntoIterator<Item = Vec3>) -> Self {
        let seam = others.into_iter().map(|other| z.cross(other)).find(|seam| seam.length_squared() > 1e-4);
        let x = seam.map_or_else(|| z.any_orthonormal_vector(), Vec3::normalize);
        Self { origin, x, y: z.cross(x), z }
    }

    #[inline]
    pub fn turn(&self, vector: Vec3) -> Vec3 {
        Vec3::new(vector.dot(self.x), vector.dot(self.y), vector.dot(self.z))
    }

    #[inline]
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.turn(point - self.origin)
    }

    #[inline]
    pub fn global(&self, point: Vec2) -> Vec3 {
        self.origin + self.x * point.x + self.y * point.y
    }
}

/// A rectangle in a plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub low: Vec2,
    pub high: Vec2,
}

impl Rect {
    pub const EMPTY: Self = Self { low: Vec2::MAX, high: Vec2::MIN };

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { low: lesser(self.low, other.low), high: -lesser(-self.high, -other.high) }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { low: -lesser(-self.low, -other.low), high: lesser(self.high, other.high) }
    }

    #[inline]
    pub fn with(self, point: Vec2) -> Self {
        self.union(Self { low: point, high: point })
    }

    #[inline]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self { low: self.low.lerp(other.low, share), high: self.high.lerp(other.high, share) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low.cmpgt(self.high).any()
    }

    #[inline]
    pub fn center(&self) -> Vec2 {
        self.low.midpoint(self.high)
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    pub fn area(&self) -> f32 {
        self.size().element_product()
    }

    /// In order round it.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        [self.low, Vec2::new(self.high.x, self.low.y), self.high, Vec2::new(self.low.x, self.high.y)]
    }
}

/// Unlike `min`, it is one instruction.
#[inline]
fn lesser(a: Vec2, b: Vec2) -> Vec2 {
    Vec2::select(a.cmplt(b), a, b)
}
