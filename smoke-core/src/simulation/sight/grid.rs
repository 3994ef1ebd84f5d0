//! Density over a grid. Each ball adds itself to the cells that it covers, so empty cells cost nothing.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Medium, Segment, SightQuery};
use crate::Space;
use crate::optics::{Ball, Cuts};
use crate::simulation::geometry::Aabb;

/// Square cells that lie on the ground, row after row.
pub(crate) struct DensityGrid<'a> {
    pub medium: Medium<'a>,
    pub space: Space,
    pub corner: Vec3,
    pub cell: f32,
    pub size: UVec2,
    /// The length that a density is given for.
    pub metre: f32,
    pub densities: &'a mut [f32],
}

impl DensityGrid<'_> {
    /// Once every ball has been met.
    pub fn clear_holes(&mut self) {
        for hole in self.medium.holes {
            self.each_cell(Aabb::between(hole.from, hole.to).grown(hole.radius), |point, density| {
                if *density > 0.0 && hole.stretch(point, Vec3::ZERO).is_some() {
                    *density = 0.0;
                }
            });
        }
    }

    #[inline]
    fn each_cell(&mut self, within: Aabb, mut visit: impl FnMut(Vec3, &mut f32)) {
        let Aabb { low, high } = within.shifted(-self.corner);
        if low.dot(self.space.ground_normal()) > 0.0 || high.dot(self.space.ground_normal()) < 0.0 {
            return;
        }
        let in_cells = |offset: Vec3| if self.space.is_2d() { offset.xy() } else { offset.xz() } / self.cell + 0.5;
        let [first, end] = [low, high].map(|offset| in_cells(offset).as_uvec2().min(self.size));
        for row in first.y..end.y {
            for column in first.x..end.x {
                let center = self.space.ground_point((Vec2::new(column as f32, row as f32) + 0.5) * self.cell);
                visit(self.corner + center, &mut self.densities[row as usize * self.size.x as usize + column as usize]);
            }
        }
    }
}

impl SightQuery for DensityGrid<'_> {
    /// It meets every ball, in their own order, and so uses no index.
    fn segment(&self) -> Segment {
        Segment::between(self.corner, self.corner)
    }

    fn wants(&self, _: Vec3, _: f32) -> bool {
        true
    }

    #[inline]
    fn meet(&mut self, ball: &Ball, cuts: Option<&Cuts>) {
        let (medium, metre) = (self.medium, self.metre);
        let around = Aabb::around(ball.center, Vec3::splat(ball.radius));
        self.each_cell(around, |point, density| *density += medium.density(ball, cuts, point) * metre);
    }
}
