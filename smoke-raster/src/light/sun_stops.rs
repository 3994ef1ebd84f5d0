//! Where walls stop the sun, so that smoke shades nothing that is in their shadow already.
//!
//! Rays are traced from the sun through the corners of the shadow map's texels, a tile at a time. What the levels say
//! depends only on the place and the sun, so it is kept from frame to frame.

use glam::{IVec2, Mat3A, Vec3};
use smoke_core::__private::{Aabb, Bits, Memo};
use smoke_core::optics::Source;

use super::SUN_REACH;

/// The texels along a tile's side.
pub const TILE: usize = 4;
/// About a megabyte.
const MOST_TILES: usize = 8192;

/// For each texel of a tile, row by row, how far along the sun's rays some of it is still lit. It may be infinite.
pub type Stops = [f32; TILE * TILE];

/// The rays of one tile.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Bundle {
    tile: IVec2,
    texel: f32,
    /// Along the sun's rays.
    middle: f32,
    direction: Vec3,
}

/// One frame's shadow map, as the sun sees it.
#[derive(Clone, Copy)]
pub struct SunView<'a> {
    pub walls: &'a dyn Source,
    /// From the world to the sun's axes.
    pub turn: Mat3A,
    pub texel: f32,
    pub metre: f32,
    /// Along the sun's rays: where the smoke starts, and the farthest that a wall's place is still told.
    pub span: [f32; 2],
}

#[derive(Debug, Default)]
pub struct SunStops {
    digest: u64,
    tiles: Memo<Bits<7>, Stops, MOST_TILES>,
}

impl SunStops {
    pub fn next_frame(&mut self, walls: &dyn Source) {
        let mut digest = 0_u64;
        walls.each_broad_phase(&mut |world| digest = digest.rotate_left(1) ^ world.digest());
        if std::mem::replace(&mut self.digest, digest) != digest {
            self.tiles.retain(|_, _| false);
        }
        self.tiles.age();
    }

    /// The first texel of the tile (0, 0) has its centre on the sun's ray through the world's origin.
    pub fn of_tile(&mut self, tile: IVec2, SunView { walls, turn, texel, metre, span }: SunView) -> Stops {
        let (reach, to_world) = (SUN_REACH * metre, turn.transpose());
        let middle = (span[0] * 4.0 / reach).round() * reach / 4.0;
        let point = |[x, y]: [usize; 2], along: f32| {
            let corner = (tile * TILE as i32 + IVec2::new(x as i32, y as i32)).as_vec2() - 0.5;
            to_world * (corner * texel).extend(along)
        };
        let trace = |clearance: &dyn Fn(Vec3, Vec3) -> f32| -> Stops {
            let corners: [[f32; TILE + 1]; TILE + 1] = std::array::from_fn(|y| {
                std::array::from_fn(|x| match clearance(point([x, y], middle - reach), point([x, y], middle + reach)) {
                    share if share < 1.0 => middle + reach * (2.0 * share - 1.0),
                    _ => f32::INFINITY,
                })
            });
            std::array::from_fn(|at| {
                let ([upper, lower], x) = ([0, 1].map(|down| &corners[at / TILE + down]), at % TILE);
                upper[x].max(upper[x + 1]).max(lower[x]).max(lower[x + 1])
            })
        };
        let key = Bits(bytemuck::cast(Bundle { tile, texel, middle, direction: to_world.z_axis.into() }));
        let of_levels = self.tiles.get_or_keep(key, || {
            trace(&|from, to| {
                let mut least = 1.0_f32;
                walls.each_broad_phase(&mut |world| least = least.min(world.clearance_of_levels(from, to)));
                least
            })
        });

        let end = of_levels.into_iter().fold(span[0], f32::max).min(span[1]);
        let [first, last] = [span[0], end].map(|along| point([TILE / 2; 2], along));
        let slack = Vec3::splat(texel * TILE as f32 * std::f32::consts::FRAC_1_SQRT_2);
        match end > span[0] && walls.has_movable_walls(Aabb::between(first.min(last) - slack, first.max(last) + slack))
        {
            true => trace(&|from, to| walls.clearance(from, to)),
            false => of_levels,
        }
    }
}
