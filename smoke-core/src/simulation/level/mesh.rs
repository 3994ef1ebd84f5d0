//! A level's boxes, segments and triangles, baked into a tree.

use glam::{Mat3, Vec2, Vec3};
use xxhash_rust::xxh3::Xxh3Default;

use super::Pieces;
use crate::limits::MAX_MAGNITUDE;
use crate::simulation::geometry::{Aabb, Block, Bvh, Search, Solid, Triangle};
use crate::simulation::settings::rule;
use crate::{Error, Space};

/// Half the depth of a 2D wall, and half the width of a floor.
pub(super) const ENDLESS: f32 = MAX_MAGNITUDE;

/// A block's centre, half its size, and the way that its x axis lies on the ground. That is zero if it is not turned.
pub(super) type Slab = [Vec3; 3];

/// It stands first among the slabs of a level that has one, and is no part of their tree.
pub(super) const FLOOR: Slab = [Vec3::ZERO, Vec3::new(ENDLESS, 0.0, ENDLESS), Vec3::ZERO];

#[derive(Debug)]
pub(super) struct Mesh {
    pub slabs: Vec<Slab>,
    pub has_floor: bool,
    triangles: Vec<Triangle>,
    tree: Bvh,
    pub digest: u64,
}

impl Mesh {
    /// A level's pieces as `space` takes them, after `slabs`. Only triangles are turned.
    pub fn bake(
        pieces: Pieces,
        scale: Vec3,
        turn: Option<Mat3>,
        space: Space,
        height: f32,
        mut slabs: Vec<Slab>,
    ) -> Result<Self, Error> {
        let Pieces { boxes, footprints, mut segments, mut triangles } = pieces;
        let upright = |half: Vec3| if space.is_2d() { half.with_z(ENDLESS) } else { half };
        let tall = if space.is_2d() { Vec3::ZERO } else { Vec3::Y * (height / scale.y) };
        let stood = |[center, size]: [Vec2; 2]| {
            [space.ground_point(center) + 0.5 * tall, space.ground_point(size) + tall.abs()]
        };
        for [center, size] in boxes.into_iter().chain(footprints.into_iter().map(stood)) {
            rule::VECTOR.check_setting("center", &(center * scale))?;
            rule::EXTENT.check_setting("size", &(size * scale.abs()))?;
            slabs.push([space.confine(center * scale), upright(0.5 * size * scale.abs()), Vec3::ZERO]);
        }
        if space.is_2d() {
            let edges = |[a, b, c]: [Vec2; 3]| [[a, b], [b, c], [c, a]];
            segments.extend(triangles.drain(..).flat_map(|corners| edges(corners.map(Vec3::truncate))));
        }
        for ends in segments {
            let [from, to] = ends.map(|end| space.ground_point(end) * scale);
            [from, to].iter().try_for_each(|end| rule::VECTOR.check_setting("segment", end))?;
            let Some(along) = (to - from).try_normalize() else { continue };
            let rise = if space.is_2d() { Vec3::ZERO } else { Vec3::Y * (0.5 * height) };
            slabs.push([0.5 * (from + to) + rise, upright(rise.with_x(0.5 * from.distance(to))), along]);
        }
        for corner in triangles.as_flattened_mut() {
            *corner = turn.map_or(*corner * scale, |turn| turn * (*corner * scale));
            rule::VECTOR.check_setting("positions", corner)?;
        }
        Ok(Self::new(slabs, &triangles))
    }

    /// Triangles with no area are left out.
    pub fn new(slabs: Vec<Slab>, triangles: &[[Vec3; 3]]) -> Self {
        let triangles = triangles.iter().copied().filter_map(Triangle::new).collect();
        let has_floor = slabs.first() == Some(&FLOOR);
        let mut mesh = Self { slabs, has_floor, triangles, tree: Bvh::default(), digest: 0 };
        let mut tree = Bvh::default();
        let count = mesh.slabs.len() - usize::from(has_floor) + mesh.triangles.len();
        tree.rebuild(count, |index| mesh.solid(index).bounds());
        tree.freeze();

        let mut digest = Xxh3Default::new();
        digest.update(&(mesh.slabs.len() as u64).to_le_bytes());
        for piece in mesh.slabs.iter().copied().chain(mesh.corners()) {
            let numbers: [f32; 9] = bytemuck::cast(piece);
            digest.update(numbers.map(f32::to_le_bytes).as_flattened());
        }
        (mesh.tree, mesh.digest) = (tree, digest.digest());
        mesh
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.corners)
    }

    pub fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    #[inline]
    fn solid(&self, index: usize) -> Solid {
        let index = index + usize::from(self.has_floor);
        let Some(&[center, mut half, along]) = self.slabs.get(index) else {
            return Solid::Triangle(self.triangles[index - self.slabs.len()]);
        };
        let to_local = (along != Vec3::ZERO).then(|| {
            // The ends of a long segment are rounded by its length, which would open a crack where two meet.
            half.x *= 1.0 + 4.0 * f32::EPSILON;
            let up = if half.z == ENDLESS { Vec3::Z.cross(along) } else { Vec3::Y };
            let across = if half.z == ENDLESS { Vec3::Z } else { along.cross(up) };
            Mat3::from_cols(along, up, across).transpose()
        });
        Solid::Block(Block { center, half, to_local })
    }

    /// Shows the search the solids that it ranks, moved to `origin`.
    #[inline]
    pub fn search(&self, origin: Vec3, search: &mut impl Search<Solid>) {
        self.tree.search(&mut Moved { mesh: self, origin, search });
    }
}

struct Moved<'a, S> {
    mesh: &'a Mesh,
    origin: Vec3,
    search: &'a mut S,
}

impl<S: Search<Solid>> Search<usize> for Moved<'_, S> {
    #[inline]
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        self.search.rank(&bounds.shifted(self.origin))
    }

    #[inline]
    fn meet(&mut self, &index: &usize) {
        let solid = self.mesh.solid(index).shifted(self.origin);
        if self.search.rank(&solid.bounds()).is_some() {
            self.search.meet(&solid);
        }
    }
}
