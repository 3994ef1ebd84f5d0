use glam::{Mat3, Vec3};

use super::{Aabb, Nearest, Touch, inv_direction};

/// A box. It may have no thickness, as a 2D segment or a floor has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub center: Vec3,
    /// Half its size, along its own axes.
    pub half: Vec3,
    /// From the world's axes to its own, if they differ.
    pub to_local: Option<Mat3>,
}

impl Block {
    #[inline]
    pub fn new(center: Vec3, half: Vec3) -> Self {
        Self { center, half, to_local: None }
    }

    #[inline]
    fn local(&self, vector: Vec3) -> Vec3 {
        self.to_local.map_or(vector, |axes| axes * vector)
    }

    #[inline]
    pub fn global(&self, vector: Vec3) -> Vec3 {
        self.to_local.map_or(vector, |axes| axes.transpose() * vector)
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        let along = |axis: Vec3| axis.abs().dot(self.half);
        let half = self.to_local.map_or(self.half, |m| Vec3::new(along(m.x_axis), along(m.y_axis), along(m.z_axis)));
        Aabb::around(self.center, half)
    }

    /// How far a point is outside its farthest face, and that face's normal.
    #[inline]
    pub fn distance(&self, point: Vec3) -> (f32, Vec3) {
        let point = self.local(point - self.center);
        let outside = point.abs() - self.half;
        (outside.max_element(), self.global(largest_axis(outside) * point.signum()))
    }

    #[inline]
    pub fn span(&self, from: Vec3, travel: Vec3, margin: f32) -> [f32; 2] {
        Aabb::around(Vec3::ZERO, self.half + margin)
            .span(self.local(from - self.center), inv_direction(self.local(travel)))
    }

    /// What is deeper inside than `skin` is free to leave.
    #[inline]
    pub fn touch(&self, from: Vec3, travel: Vec3, skin: f32) -> Option<Touch> {
        let (distance, normal) = self.distance(from);
        if travel.dot(normal) >= 0.0 {
            return None;
        }
        if distance <= skin {
            return (distance >= -skin).then_some(Touch { share: 0.0, normal });
        }
        let (from, travel) = (self.local(from - self.center), self.local(travel));
        let ahead = travel.signum() * (self.half + skin);
        let (enter, leave) = ((-ahead - from) / travel, (ahead - from) / travel);
        let share = enter.max_element();
        (share <= leave.min_element() && share <= 1.0)
            .then(|| Touch { share: share.max(0.0), normal: self.global(largest_axis(enter) * -travel.signum()) })
    }

    pub fn normal_against(&self, from: Vec3, travel: Vec3, margin: f32) -> Vec3 {
        let (from, travel) = (self.local(from - self.center), self.local(travel));
        let enter = (-travel.signum() * (self.half + margin) - from) / travel;
        let enter = Vec3::select(travel.cmpeq(Vec3::ZERO), Vec3::NEG_INFINITY, enter);
        self.global(largest_axis(enter) * -travel.signum())
    }

    /// The ends of a box that is less than `thin` across count as edges: most of a plane through one is in open air.
    #[inline]
    pub fn nearest(&self, point: Vec3, thin: f32) -> Nearest {
        let point = self.local(point - self.center);
        let way = point.clamp(-self.half, self.half) - point;
        let distance = way.length();
        let direction = if distance > 0.0 { way / distance } else { Vec3::ZERO };
        let is_sheet = 2.0 * self.half.min_element() < thin;
        let squareness = if is_sheet { direction * largest_axis(-self.half) } else { direction }.abs().max_element();
        Nearest { distance, direction: self.global(direction), squareness }
    }

    #[inline]
    pub fn least_along(&self, direction: Vec3, point: Vec3, reach: f32) -> f32 {
        let (point, direction) = (self.local(point - self.center), self.local(direction));
        let (low, high) = ((-self.half - point).max(Vec3::splat(-reach)), (self.half - point).min(Vec3::splat(reach)));
        (low * direction).min(high * direction).dot(Vec3::ONE)
    }
}

#[inline]
fn largest_axis(of: Vec3) -> Vec3 {
    if of.x >= of.y && of.x >= of.z {
        Vec3::X
    } else if of.y >= of.z {
        Vec3::Y
    } else {
        Vec3::Z
    }
}
