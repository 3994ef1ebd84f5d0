//! Density over a grid. Each ball adds itself to the cells that it covers, so empty cells cost nothing.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::group::Group;
use super::query::Groups;
use super::{Medium, Segment, SightQuery};
use crate::Space;
use crate::simulation::geometry::Aabb;
use crate::simulation::lanes;
use crate::simulation::simd::dispatch;

/// Square cells that lie on the ground, row after row.
pub(crate) struct DensityGrid<'a> {
    pub medium: Medium<'a>,
    pub space: Space,
    /// A point.
    pub corner: Segment,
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

    #[inline(never)]
    fn add(&mut self, group: &Group) {
        let (Medium { optics, lowest_layer, .. }, metre) = (self.medium, self.metre);
        for lane in lanes::each(group.hiding(lowest_layer)) {
            let around = Aabb::around(group.center(lane), Vec3::splat(group.squared[lane].sqrt()));
            self.each_cell(around, |point, density| *density += group.density(lane, point, &optics) * metre);
        }
    }

    #[inline]
    fn each_cell(&mut self, within: Aabb, mut visit: impl FnMut(Vec3, &mut f32)) {
        let Aabb { low, high } = within.shifted(-self.corner.start);
        if low.dot(self.space.ground_normal()) > 0.0 || high.dot(self.space.ground_normal()) < 0.0 {
            return;
        }
        let in_cells = |offset: Vec3| if self.space.is_2d() { offset.xy() } else { offset.xz() } / self.cell + 0.5;
        let [first, end] = [low, high].map(|offset| in_cells(offset).as_uvec2().min(self.size));
        for row in first.y..end.y {
            for column in first.x..end.x {
                let center = self.space.ground_point((Vec2::new(column as f32, row as f32) + 0.5) * self.cell);
                visit(
                    self.corner.start + center,
                    &mut self.densities[row as usize * self.size.x as usize + column as usize],
                );
            }
        }
    }
}

/// It meets the balls in their own order, and so uses no index.
impl SightQuery for DensityGrid<'_> {
    fn medium(&self) -> &Medium<'_> {
        &self.medium
    }

    fn segment(&self) -> &Segment {
        &self.corner
    }

    fn wants(&self, bounds: &Aabb) -> bool {
        let far_corner = self.corner.start + self.space.ground_point(self.size.as_vec2() * self.cell);
        Aabb::between(self.corner.start, far_corner).overlaps(bounds)
    }

    fn wants_ball(&self, center: Vec3, radius: f32) -> bool {
        self.wants(&Aabb::around(center, Vec3::splat(radius)))
    }

    fn meet(&mut self, groups: &mut impl Groups) {
        dispatch!(self.medium.simd, simd => while let Some((group, _)) = groups.next(simd) {
            self.add(group);
        });
    }
}
