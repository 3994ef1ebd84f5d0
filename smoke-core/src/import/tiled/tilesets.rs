//! What the tiles of a map are: their classes, their properties and their collision shapes.

use std::collections::BTreeMap;

use glam::{Affine2, Mat2, Vec2};

use super::marks::Marks;
use super::plane::isometric;
use super::shapes::{Object, Shape};
use super::tree::Element;
use crate::import::Result;

/// The highest bits of a tile's number, which flip or turn it.
pub const FLAGS: u32 = 0xf000_0000;

#[derive(Default)]
pub struct Tileset<'a> {
    pub name: &'a str,
    pub marks: Marks<'a>,
    pub tiles: BTreeMap<u32, Tile<'a>>,
    /// Of a tile's picture.
    pub tile_size: Vec2,
    /// How far each picture is drawn from its place.
    pub offset: Vec2,
    /// Which point of its picture an object's position is, from (0, 0) at the top left to (1, 1).
    pub anchor: Option<Vec2>,
    /// Whether a picture is drawn as large as the map's cells.
    pub fills_cells: bool,
}

#[derive(Default)]
pub struct Tile<'a> {
    pub marks: Marks<'a>,
    /// If it has a picture of its own.
    pub size: Option<Vec2>,
    /// Each with its place in the picture.
    pub shapes: Vec<(Shape, Affine2)>,
}

impl<'a> Tileset<'a> {
    pub fn of(element: &'a Element) -> Result<Self> {
        let pair = |name: &str, x, y| element.child(name).map(|it| it.pair(x, y)).transpose();
        let grid = element.child("grid").filter(|grid| grid.word("orientation") == "isometric");
        let grid = grid.map(|grid| grid.pair("width", "height")).transpose()?.filter(|size| size.min_element() > 0.0);
        let mut set = Self {
            name: element.word("name"),
            marks: Marks::of_container(element),
            tiles: BTreeMap::new(),
            tile_size: element.pair("tilewidth", "tileheight")?,
            offset: pair("tileoffset", "x", "y")?.unwrap_or_default(),
            anchor: anchor(element.word("objectalignment")),
            fills_cells: element.word("tilerendersize") == "grid",
        };
        for listed in element.all(&["tile", "tiles"]) {
            // Before Tiled 1.2, JSON has an object with each tile under its number.
            let numbered = listed.children.iter().filter_map(|tile| Some((tile.name.parse().ok()?, tile)));
            for (id, tile) in numbered.chain(listed.get("id").and(Some((listed.number("id")?, listed)))) {
                set.tiles.insert(id, Tile::of(tile, set.tile_size, grid)?);
            }
        }
        for list in element.all(&["tileproperties"]).flat_map(|all| &all.children) {
            if let Ok(id) = list.name.parse() {
                let tile = set.tiles.entry(id).or_default();
                tile.marks = tile.marks.with_properties(list);
            }
        }
        Ok(set)
    }
}

impl<'a> Tile<'a> {
    /// With an isometric `grid`, its shapes are drawn on a diamond of that size at the foot of its picture.
    fn of(element: &'a Element, usual_size: Vec2, grid: Option<Vec2>) -> Result<Self> {
        let image = element.child("image").map(|image| image.pair("width", "height")).transpose()?;
        let sizes =
            [element.pair("width", "height")?, element.pair("imagewidth", "imageheight")?, image.unwrap_or_default()];
        let size = sizes.into_iter().find(|size| size.min_element() > 0.0);
        let (picture, mut shapes) = (size.unwrap_or(usual_size), Vec::new());
        let (to_picture, origin) = grid.map_or((Mat2::IDENTITY, Vec2::ZERO), |grid| {
            (isometric(grid), Vec2::new(0.5 * picture.x, picture.y - grid.y))
        });
        for own in element.all(&["objectgroup"]).flat_map(|group| group.all(&["object", "objects"])) {
            let object = Object { own, template: None };
            let place = Affine2::from_mat2_translation(
                object.rotation()? * to_picture,
                origin + to_picture * object.position()?,
            );
            shapes.extend(object.shape()?.map(|shape| (shape, place)));
        }
        Ok(Self { marks: Marks::of(element), size, shapes })
    }
}

fn anchor(alignment: &str) -> Option<Vec2> {
    let along = |first: bool, last: bool| 0.5 + 0.5 * (f32::from(last) - f32::from(first));
    let x = along(alignment.ends_with("left"), alignment.ends_with("right"));
    let y = along(alignment.starts_with("top"), alignment.starts_with("bottom"));
    (!matches!(alignment, "" | "unspecified")).then_some(Vec2::new(x, y))
}
