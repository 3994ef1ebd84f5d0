//! Maps from the Tiled editor.

mod objects;
mod prune;

use std::io::{self, Cursor};
use std::path::Path;

use glam::{I64Vec2, Vec2};
use tiled::{ChunkData, Layer, LayerType, Map, Orientation, TileLayer};

use super::{ImportError, Result, text_of};
use crate::Level;
use crate::limits::MAX_LEVEL_FILE_BYTES;
use prune::{BARE_TILESET, Pruned};

/// The name that the map has for the parser. What it refers to is then named from its folder.
const MAP: &str = "\0map";

impl Level {
    /// One layer of an orthogonal Tiled map (`.tmx`), in its pixels, with y down. It needs the feature `tiled`.
    ///
    /// In a tile layer, every tile that is there is solid. In an object layer, so is each rectangle, ellipse, polygon,
    /// polyline and tile. `layer` is a name, or a path through groups, such as `Cellar/Walls`. Hidden layers count too.
    ///
    /// `read` gives the bytes of a template or a tileset, by its path from the map's folder. A tileset may be missing.
    ///
    /// ```no_run
    /// # use smoke_core::Level;
    /// let read = |name: &str| std::fs::read(std::path::Path::new("maps").join(name));
    /// let level = Level::from_tiled(&read("depot.tmx")?, "Walls", read)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Says what is damaged or missing, or lists the layers if none has that name, or names the limit that it is past.
    pub fn from_tiled(bytes: &[u8], layer: &str, read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let Pruned { text, layer: place, copies } = prune::keep_only(&text_of(bytes)?, layer)?;
        let files = Files { map: text, copies, read };
        let map = tiled::Loader::with_reader(files).load_tmx_map(MAP).map_err(|error| match error {
            tiled::Error::ResourceLoadingError { path, err } => {
                ImportError::new(format_args!("cannot read {}: {err}", path.display()))
            }
            error => ImportError::new(error),
        })?;
        if map.orientation != Orientation::Orthogonal || (map.skew_x, map.skew_y) != (0, 0) {
            return Err(ImportError::new(format_args!(
                "the map is {}, and only orthogonal ones are read",
                map.orientation
            )));
        }
        match only_layer(map.layers(), Vec2::ZERO) {
            Some((LayerType::Tiles(tiles), offset)) => of_tiles(&map, tiles, offset),
            Some((LayerType::Objects(layer), offset)) => {
                Ok(layer.objects().fold(Self::new(), |level, it| objects::add(level, &it, offset)))
            }
            _ => Err(ImportError::new(format_args!("the layer \"{place}\" has no tiles or objects"))),
        }
    }
}

/// The one that pruning has left, with its offset and those of its groups.
fn only_layer<'a>(mut layers: impl Iterator<Item = Layer<'a>>, offset: Vec2) -> Option<(LayerType<'a>, Vec2)> {
    layers.find_map(|layer| {
        let offset = offset + Vec2::new(layer.offset_x, layer.offset_y);
        match layer.layer_type() {
            LayerType::Group(group) => only_layer(group.layers().collect::<Vec<_>>().into_iter(), offset),
            other => Some((other, offset)),
        }
    })
}

fn of_tiles(map: &Map, layer: TileLayer, offset: Vec2) -> Result<Level> {
    let (first, size) = match &layer {
        TileLayer::Finite(tiles) => (I64Vec2::ZERO, I64Vec2::new(tiles.width().into(), tiles.height().into())),
        TileLayer::Infinite(tiles) => {
            let chunk = I64Vec2::new(ChunkData::WIDTH.into(), ChunkData::HEIGHT.into());
            let corners = || tiles.chunks().map(|((x, y), _)| I64Vec2::new(x.into(), y.into()) * chunk);
            // Where it can, a tile keeps the column and the row that the editor shows.
            let first = corners().fold(I64Vec2::ZERO, I64Vec2::min);
            (first, corners().map(|corner| corner + chunk).fold(first, I64Vec2::max) - first)
        }
    };
    let tile = Vec2::new(map.tile_width as f32, map.tile_height as f32);
    if tile.min_element() == 0.0 {
        return Err(ImportError::new("the map's tiles have no width or no height"));
    }
    let is_solid =
        |column: u32, row: u32| layer.get_tile(first.x as i32 + column as i32, first.y as i32 + row as i32).is_some();
    let level = Level::from_tiles(size.as_uvec2().into(), tile.x, is_solid);
    let placed = level.with_tile_frame(offset + first.as_vec2() * tile, tile.y);
    placed.map_err(|fault| ImportError::new(format_args!("the layer's {fault}")))
}

struct Files<R> {
    map: Vec<u8>,
    /// The parser copies a template for each object that is made from it.
    copies: usize,
    read: R,
}

impl<R: FnMut(&str) -> io::Result<Vec<u8>>> tiled::ResourceReader for Files<R> {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        if path == Path::new(MAP) {
            return Ok(Cursor::new(std::mem::take(&mut self.map)));
        }
        let name = path.to_string_lossy().replace('\\', "/");
        let bytes = (self.read)(&name)
            .and_then(|bytes| text_of(&bytes).and_then(|text| prune::keep_shapes(&text)).map_err(io::Error::other));
        let is_template = [".tx", ".tj"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
        if !is_template {
            let tileset = bytes.ok().filter(|bytes| bytes.starts_with(b"<tileset"));
            return Ok(Cursor::new(tileset.unwrap_or_else(|| format!("<{BARE_TILESET}/>").into())));
        }
        match bytes? {
            bytes if bytes.len().saturating_mul(self.copies) <= MAX_LEVEL_FILE_BYTES => Ok(Cursor::new(bytes)),
            _ => Err(io::Error::other("with a copy for each object, it is larger than the limit of 256 MiB")),
        }
    }
}
