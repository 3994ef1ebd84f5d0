use glam::{IVec3, Vec3};

use crate::Environment;

/// The side of a cell, in metres. Gas gets through any gap that is wider.
pub(super) const CELL: f32 = 0.5;

/// The cells that a gas counts its volume in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// A corner of the cell at zero.
    pub origin: Vec3,
    pub side: f32,
    pub is_2d: bool,
}

impl Lattice {
    pub fn new(origin: Vec3, environment: &Environment) -> Self {
        Self { origin, side: CELL * environment.metre(), is_2d: environment.space.is_2d() }
    }

    /// An origin near a point, with the cells' faces on round coordinates, where games put their walls.
    pub fn origin_near(point: Vec3, environment: &Environment) -> Vec3 {
        (point / environment.metre()).floor() * environment.metre()
    }

    #[inline]
    pub fn center(&self, cell: IVec3) -> Vec3 {
        self.origin + (cell.as_vec3() + Vec3::new(0.5, 0.5, if self.is_2d { 0.0 } else { 0.5 })) * self.side
    }

    pub fn cell_of(&self, point: Vec3) -> IVec3 {
        ((point - self.origin) / self.side).floor().as_ivec3()
    }

    /// The steps to all the cells within `reach` along each axis, zero among them.
    #[inline]
    pub fn around(&self, reach: i32) -> impl Iterator<Item = IVec3> + use<> {
        let depth = if self.is_2d { 0 } else { reach };
        let within = |reach: i32| -reach..reach + 1;
        within(depth)
            .flat_map(move |z| within(reach).flat_map(move |y| within(reach).map(move |x| IVec3::new(x, y, z))))
    }

    /// Parcels stand on a checkerboard, or in 3D on a body-centred lattice. Every other cell has one beside it.
    #[inline]
    pub fn is_site(&self, cell: IVec3) -> bool {
        (cell.x ^ cell.y) & 1 == 0 && (self.is_2d || (cell.x ^ cell.z) & 1 == 0)
    }

    pub fn dimensions(&self) -> usize {
        if self.is_2d { 2 } else { 3 }
    }

    /// How many cells share one site.
    pub fn cells_per_site(&self) -> f32 {
        if self.is_2d { 2.0 } else { 4.0 }
    }
}
