//! Where a map's cells and pixels lie on the ground, in each of Tiled's orientations.

use glam::{Affine2, IVec2, Mat2, UVec3, Vec2, Vec2Swizzles};

use super::shapes::turned_by;
use super::tree::Element;
use crate::import::{ImportError, Result};
use crate::simulation::level::TileGrid;
use crate::{Level, Stops};

/// A level is in the coordinates that Tiled gives its objects. Those are its pixels, unless it is isometric or oblique.
pub struct Plane {
    /// Of a cell, in pixels.
    pub tile_size: Vec2,
    pub to_pixels: Mat2,
    pub to_ground: Mat2,
    pub is_isometric: bool,
    stagger: Option<Stagger>,
}

/// Hexagons, or the diamonds of a staggered map, which are hexagons with two sides of no length.
#[derive(Clone, Copy)]
struct Stagger {
    /// Whether columns are shifted, rather than rows. All else here is as if it were rows.
    is_transposed: bool,
    shifts_even_rows: bool,
    size: Vec2,
    side: f32,
    is_hexagonal: bool,
}

/// From the ground to the pixels of diamonds of this size. A cell is a square with the diamond's height for its side.
pub fn isometric(size: Vec2) -> Mat2 {
    let across = 0.5 * size.x / size.y;
    Mat2::from_cols(Vec2::new(across, 0.5), Vec2::new(-across, 0.5))
}

impl Plane {
    pub fn of(map: &Element) -> Result<Self> {
        let (tile_size, orientation) = (map.pair("tilewidth", "tileheight")?, map.word("orientation"));
        if tile_size.min_element() <= 0.0 {
            return Err(map.error("the map's tiles have no width or no height"));
        }
        let skew = map.pair("skewx", "skewy")?;
        let to_pixels = match orientation {
            "" | "orthogonal" | "staggered" | "hexagonal" => Mat2::IDENTITY,
            "isometric" => isometric(tile_size),
            "oblique" => Mat2::from_cols(Vec2::new(1.0, skew.y / tile_size.x), Vec2::new(skew.x / tile_size.y, 1.0)),
            other => return Err(map.error(format_args!("unknown orientation \"{other}\""))),
        };
        let (is_transposed, is_hexagonal) = (map.word("staggeraxis") == "x", orientation == "hexagonal");
        let stagger = Stagger {
            is_transposed,
            shifts_even_rows: map.word("staggerindex") == "even",
            size: (0.5 * if is_transposed { tile_size.yx() } else { tile_size }).floor() * 2.0,
            side: if is_hexagonal { map.pair("hexsidelength", "")?.x } else { 0.0 },
            is_hexagonal,
        };
        let stagger = (is_hexagonal || orientation == "staggered").then_some(stagger);
        Ok(Self {
            tile_size,
            to_pixels,
            to_ground: to_pixels.inverse(),
            is_isometric: orientation == "isometric",
            stagger,
        })
    }

    /// Of a cell on the ground, unless the map is staggered.
    fn cell_size(&self) -> Vec2 {
        if self.is_isometric { self.tile_size.yy() } else { self.tile_size }
    }

    /// Whether a box on the ground is just the first cell.
    pub fn is_first_cell(&self, [low, high]: [Vec2; 2]) -> bool {
        self.stagger.is_none() && low.abs().max((high - self.cell_size()).abs()).max_element() < 0.01
    }

    /// The pixel of a cell at which a tile's picture has its bottom left corner.
    fn foot_of(&self, cell: IVec2) -> Vec2 {
        let corner = match self.stagger {
            Some(stagger) => {
                stagger.transposed(stagger.corner_of(if stagger.is_transposed { cell.yx() } else { cell }))
            }
            None => self.to_pixels * (cell.as_vec2() * self.cell_size()),
        };
        match self.is_isometric {
            true => corner + Vec2::new(-0.5 * self.tile_size.x, self.tile_size.y),
            false => corner + self.to_pixels * self.tile_size.with_x(0.0),
        }
    }

    /// From a picture of `size` to the ground, where it is `drawn` in a cell, `offset` pixels off and with a tile's `flags`.
    pub fn place_picture(&self, cell: IVec2, offset: Vec2, [size, drawn]: [Vec2; 2], flags: u32) -> Affine2 {
        let [is_diagonal, is_third] = [29, 28].map(|bit| flags >> bit & 1 == 1);
        let (turn, extent) = match self.stagger {
            Some(Stagger { is_hexagonal: true, .. }) => {
                (turned_by(60.0 * f32::from(is_diagonal) + 120.0 * f32::from(is_third)) * flips(flags), drawn)
            }
            _ if is_diagonal => (flips(flags) * Mat2::from_cols(Vec2::Y, Vec2::X), drawn.yx()),
            _ => (flips(flags), drawn),
        };
        let middle = self.foot_of(cell) + offset + 0.5 * extent * Vec2::new(1.0, -1.0);
        let to_pixels = turn * Mat2::from_diagonal(drawn / size);
        Affine2::from_mat2_translation(self.to_ground * to_pixels, self.to_ground * (middle - to_pixels * (0.5 * size)))
    }

    /// Adds the solid cells of a grid that starts at the cell `first`, and is drawn `offset` pixels off.
    pub fn add_cells(&self, level: &mut Level, grid: TileGrid, first: IVec2, offset: Vec2, stops: Stops) -> Result<()> {
        match self.stagger {
            Some(stagger) => stagger.add_outlines(level, &grid, first, offset, stops),
            None => level.add_tiles(
                grid,
                self.to_ground * offset + first.as_vec2() * self.cell_size(),
                self.cell_size(),
                stops,
            ),
        }
        .map_err(ImportError::new)
    }
}

/// Of a tile from left to right, and from top to bottom.
pub fn flips(flags: u32) -> Mat2 {
    Mat2::from_diagonal([31, 30].map(|bit| if flags >> bit & 1 == 1 { -1.0 } else { 1.0 }).into())
}

impl Stagger {
    fn transposed(&self, point: Vec2) -> Vec2 {
        if self.is_transposed { point.yx() } else { point }
    }

    fn is_shifted(&self, row: i32) -> bool {
        (row & 1 == 1) != self.shifts_even_rows
    }

    /// From the top of a cell to where its upright sides begin.
    fn shoulder(&self) -> f32 {
        (0.5 * (self.size.y - self.side)).floor()
    }

    fn corner_of(&self, cell: IVec2) -> Vec2 {
        let column = cell.x as f32 + 0.5 * f32::from(self.is_shifted(cell.y));
        Vec2::new(column * self.size.x, cell.y as f32 * (self.shoulder() + self.side))
    }

    /// Each side between a solid cell and an open one.
    fn add_outlines(
        &self,
        level: &mut Level,
        grid: &TileGrid,
        first: IVec2,
        offset: Vec2,
        stops: Stops,
    ) -> std::result::Result<(), crate::Error> {
        let as_rows = |cell: IVec2| if self.is_transposed { cell.yx() } else { cell };
        let is_solid = |cell: IVec2| grid.get(UVec3::from(((as_rows(cell) - first).as_uvec2(), 0))) == Some(true);
        let (width, shoulder, hip) = (self.size.x, self.shoulder(), self.shoulder() + self.side);
        let corners = [[0.5, 0.0], [1.0, shoulder], [1.0, hip], [0.5, hip + shoulder], [0.0, hip], [0.0, shoulder]];
        let corners = corners.map(|[x, y]| Vec2::new(x * width, y));
        let size = grid.size().truncate().as_ivec2();
        let cells = (0..size.y).flat_map(|row| (0..size.x).map(move |column| as_rows(first + IVec2::new(column, row))));
        for cell in cells.filter(|&cell| is_solid(cell)) {
            let right = i32::from(self.is_shifted(cell.y));
            let beyond = [[right, -1], [1, 0], [right, 1], [right - 1, 1], [-1, 0], [right - 1, -1]];
            for side in
                (0..6).filter(|&side| (self.side > 0.0 || side % 3 != 1) && !is_solid(cell + IVec2::from(beyond[side])))
            {
                let end = |corner: usize| offset + self.transposed(self.corner_of(cell) + corners[corner % 6]);
                level.add_segment([end(side), end(side + 1)], stops)?;
            }
        }
        Ok(())
    }
}
