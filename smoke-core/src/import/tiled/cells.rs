//! A tile layer's numbers, from any of Tiled's encodings.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use glam::{IVec2, UVec2};
use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::tree::{Element, tile_number};
use crate::import::Result;

/// A finite layer, or one chunk of an infinite one.
pub struct Chunk<'a> {
    pub corner: IVec2,
    pub size: UVec2,
    pub is_of_an_infinite_layer: bool,
    /// What holds its tiles, and what says how they are written.
    data: &'a Element,
    format: &'a Element,
}

/// None is unpacked yet.
pub fn chunks_of(layer: &Element) -> Result<Vec<Chunk<'_>>> {
    // XML has an element for the data, and JSON has it in the layer.
    let format = layer.child("data").unwrap_or(layer);
    let chunk = |placed: &Element, data, is_of_an_infinite_layer: bool| {
        let side = |name: &str| match placed.number::<i64>(name)? {
            near if near.unsigned_abs() <= 1 << 16 && (near >= 0 || name.len() == 1) => Ok(near as i32),
            _ if is_of_an_infinite_layer => {
                Err(placed.error(format_args!("a chunk's {name} must be within 65,536 tiles of 0")))
            }
            _ => Err(placed.error(format_args!("a layer's {name} must be from 0 to the limit of 65,536 tiles"))),
        };
        let corner = if is_of_an_infinite_layer { IVec2::new(side("x")?, side("y")?) } else { IVec2::ZERO };
        let size = IVec2::new(side("width")?, side("height")?).as_uvec2();
        Ok(Chunk { corner, size, is_of_an_infinite_layer, data, format })
    };
    let mut chunks = format.all(&["chunk", "chunks"]).peekable();
    if chunks.peek().is_some() || format.tiles.is_empty() && format.text.trim().is_empty() {
        return chunks.map(|it| chunk(it, it, true)).collect();
    }
    Ok(vec![chunk(layer, format, false)?])
}

impl Chunk<'_> {
    pub fn area(&self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }

    /// Row by row, with their flags.
    pub fn tiles(&self) -> Result<Vec<u32>> {
        let (Element { text, tiles, .. }, area) = (self.data, self.area() as usize);
        let tiles = match self.format.word("encoding") {
            _ if !tiles.is_empty() => tiles.clone(),
            "" | "csv" => {
                let numbers = text.trim().split_terminator(',').take(area + 1).map(tile_number);
                numbers.collect::<std::result::Result<_, _>>().map_err(|cause| self.data.error(cause))?
            }
            "base64" => {
                self.unpack(4 * (area + 1))?.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect()
            }
            other => return Err(self.data.error(format_args!("unknown encoding \"{other}\""))),
        };
        if tiles.len() != area {
            let found = if tiles.len() > area { "more".into() } else { tiles.len().to_string() };
            return Err(self.data.error(format_args!("there should be {area} tiles here, and there are {found}")));
        }
        Ok(tiles)
    }

    /// No more than `limit` bytes.
    fn unpack(&self, limit: usize) -> Result<Vec<u8>> {
        let damaged = |error: &dyn Display| self.data.error(format_args!("the tiles' data is damaged: {error}"));
        let text: String = self.data.text.split_whitespace().collect();
        let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
        let unpacker: Box<dyn Read> = match self.format.word("compression") {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            "zstd" => return unzstd(&packed, limit).map_err(|error| damaged(&error)),
            other => return Err(self.data.error(format_args!("unknown compression \"{other}\""))),
        };
        let mut bytes = Vec::new();
        unpacker.take(limit as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(bytes)
    }
}

/// No more than `limit` bytes. A streaming decoder would first fill as large a window as the data asks for.
fn unzstd(mut packed: &[u8], limit: usize) -> std::result::Result<Vec<u8>, FrameDecoderError> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed)?;
    let is_whole = decoder.decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(limit))?;
    Ok(if is_whole { decoder.collect().unwrap_or_default() } else { vec![0; limit] })
}
