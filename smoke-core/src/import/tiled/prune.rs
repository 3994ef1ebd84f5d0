//! Cuts a map down to one layer, with its tiles as plain numbers.
//!
//! The parser would unpack every layer with no limit, trust each to have as many tiles as it says, and need a C library
//! for Zstandard. After this it meets only what has been checked.

use std::fmt::Display;
use std::io::{Read, Write};

use base64::Engine;
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};
use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::import::{ImportError, Result};

/// Of a tileset, only where its tiles sit on an object counts.
pub const BARE_TILESET: &str = r#"tileset tilewidth="1" tileheight="1" tilecount="0" columns="0""#;
/// The parser takes 16 bytes for each.
const MAX_TILES: u64 = 1 << 24;
const MAX_DEPTH: usize = 64;
const MAX_LAYERS: usize = 1 << 16;
/// A message names no more layers than this.
const MOST_LISTED: usize = 20;

/// A map with one layer.
pub struct Pruned {
    pub text: Vec<u8>,
    /// That layer's whole path.
    pub layer: String,
    /// How many of its objects are made from a template.
    pub copies: usize,
}

pub fn keep_only(text: &str, wanted: &str) -> Result<Pruned> {
    if text.trim_start().starts_with('{') {
        return Err(ImportError::new("the map is JSON; save it from Tiled as .tmx"));
    }
    let layers = Pruner::new(text, None).run()?.layers;
    let is_named = |path: &str| path.strip_suffix(wanted).is_some_and(|groups| groups.ends_with('/'));
    let mut found: Vec<_> = (0..layers.len()).filter(|&index| layers[index] == wanted).collect();
    if found.is_empty() {
        found.extend((0..layers.len()).filter(|&index| is_named(&layers[index])));
    }
    let listed = |layers: Vec<&String>| {
        layers.iter().take(MOST_LISTED).map(|path| format!("\"{path}\"")).collect::<Vec<_>>().join(", ")
    };
    match found[..] {
        [index] => {
            let Pruner { pruned, copies, .. } = Pruner::new(text, Some(index)).run()?;
            Ok(Pruned { text: pruned.into_inner(), layer: layers[index].clone(), copies })
        }
        [] if layers.is_empty() => Err(ImportError::new("the file has no tile or object layer, read as a Tiled map")),
        [] => Err(ImportError::new(format_args!(
            "no layer is named \"{wanted}\"; the map has {}",
            listed(layers.iter().collect())
        ))),
        _ => {
            let twins = listed(found.iter().map(|&index| &layers[index]).collect());
            Err(ImportError::new(format_args!(
                "several layers are named \"{wanted}\": {twins}; give a whole path, or rename one"
            )))
        }
    }
}

/// A tileset or a template, with only what gives objects their shapes. So it leads to no file that leads on.
pub fn keep_shapes(text: &str) -> Result<Vec<u8>> {
    Ok(Pruner::new(text, None).run()?.pruned.into_inner())
}

struct Pruner<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    pruned: Writer<Vec<u8>>,
    /// The last start tag, until it is known whether anything follows it.
    held: Option<BytesStart<'static>>,
    /// The place among `layers` of the one to keep.
    kept: Option<usize>,
    /// The paths of the tile and object layers so far.
    layers: Vec<String>,
    /// The elements that are open, and the name of each that is a group.
    open: Vec<Option<String>>,
    /// Of the layer or chunk whose tiles come next.
    size: u64,
    tiles_so_far: u64,
    copies: usize,
    encoding: [String; 2],
    is_infinite: bool,
}

impl<'a> Pruner<'a> {
    fn new(text: &'a str, kept: Option<usize>) -> Self {
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        let (pruned, layers, open, encoding) = (Writer::new(Vec::new()), Vec::new(), Vec::new(), Default::default());
        Self {
            text,
            reader,
            pruned,
            held: None,
            kept,
            layers,
            open,
            size: 0,
            tiles_so_far: 0,
            copies: 0,
            encoding,
            is_infinite: false,
        }
    }

    fn run(mut self) -> Result<Self> {
        loop {
            match self.next()? {
                Event::Start(element) => self.enter(element)?,
                Event::End(element) => {
                    self.open.pop();
                    self.write(Event::End(element));
                }
                Event::Eof if self.open.is_empty() => return Ok(self),
                Event::Eof => return Err(self.error("the file is cut off")),
                _ => {}
            }
        }
    }

    fn enter(&mut self, mut element: BytesStart<'a>) -> Result<()> {
        let mut group = None;
        match element.local_name().as_ref() {
            b"map" if !self.open.is_empty() => return self.skip(&element),
            b"map" => self.is_infinite = self.attribute(&element, "infinite")? == "1",
            b"group" => group = Some(self.attribute(&element, "name")?),
            b"layer" | b"objectgroup" => {
                if self.layers.len() == MAX_LAYERS {
                    return Err(self.error("the map has more than the limit of 65,536 layers"));
                }
                let name = self.attribute(&element, "name")?;
                let path = self.open.iter().flatten().flat_map(|group| [group, "/"]).chain([&*name]);
                self.layers.push(path.flat_map(str::chars).take(256).collect());
                if self.kept != Some(self.layers.len() - 1) {
                    return self.skip(&element);
                }
                self.size = self.area(&element)?;
            }
            b"object" if !self.attribute(&element, "template")?.is_empty() => match self.kept {
                Some(_) => self.copies += 1,
                None => return Err(self.error("a template cannot be made from another")),
            },
            // The parser would reserve room for as many tiles as it claims, and divide by its sizes.
            b"tileset" => {
                let is_embedded = self.attribute(&element, "source")?.is_empty();
                let mut bare =
                    BytesStart::from_content(if is_embedded { BARE_TILESET } else { "tileset" }, "tileset".len());
                for name in ["firstgid", "source", "objectalignment"] {
                    let value = self.attribute(&element, name)?;
                    bare.extend_attributes((!value.is_empty()).then_some((name, &*value)));
                }
                self.write(Event::Empty(bare));
                return self.skip(&element);
            }
            b"data" if self.layers.is_empty() => return self.skip(&element),
            b"data" => {
                self.encoding = [self.attribute(&element, "encoding")?, self.attribute(&element, "compression")?];
                element.clear_attributes().push_attribute(("encoding", "csv"));
                if !self.is_infinite {
                    return self.tiles(element, self.size);
                }
            }
            b"chunk" if !self.is_infinite => return Err(self.error("only an infinite map has chunks")),
            b"chunk" => {
                let side = |name: &str| {
                    let number =
                        self.attribute(&element, name)?.parse().ok().filter(|it: &i64| it.unsigned_abs() <= 1 << 16);
                    number.ok_or_else(|| self.error(format_args!("a chunk's {name} must be within 65,536 tiles of 0")))
                };
                // The parser keeps blocks of 16 by 16 tiles, however few of those a chunk has.
                let blocks = |from: i64, length: i64| (((from + length.max(1) - 1) >> 4) - (from >> 4) + 1) as u64;
                let room = 256 * blocks(side("x")?, side("width")?) * blocks(side("y")?, side("height")?);
                self.size = self.area(&element)?;
                return self.tiles(element, room);
            }
            b"tile" | b"editorsettings" | b"imagelayer" | b"properties" | b"wangsets" => return self.skip(&element),
            _ => {}
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.error(format_args!("it nests deeper than the limit of {MAX_DEPTH} levels")));
        }
        self.open.push(group);
        self.write(Event::Start(element));
        Ok(())
    }

    /// Reads an element that holds tiles, and writes it out as CSV.
    fn tiles(&mut self, element: BytesStart<'a>, room: u64) -> Result<()> {
        self.tiles_so_far += room;
        if self.tiles_so_far > MAX_TILES {
            return Err(self.error("the layer has more than the limit of 16 million tiles"));
        }
        let (mut text, mut tiles) = (String::new(), Vec::new());
        loop {
            match self.next()? {
                Event::Text(more) => text += &more.unescape().map_err(|error| self.error(error))?,
                Event::CData(more) => text += &String::from_utf8_lossy(&more),
                Event::Start(tile) => {
                    let number = self.attribute(&tile, "gid")?;
                    tiles.push(if number.is_empty() { 0 } else { self.number(&number)? });
                    self.skip(&tile)?;
                }
                Event::End(_) | Event::Eof => break,
                _ => {}
            }
        }
        text.retain(|c| !c.is_whitespace());
        match &*self.encoding[0] {
            "" => {}
            "csv" => {
                tiles = text
                    .split_terminator(',')
                    .take(self.size as usize + 1)
                    .map(|tile| self.number(tile))
                    .collect::<Result<_>>()?
            }
            "base64" => {
                tiles = self.unpack(&text)?.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect()
            }
            other => return Err(self.error(format_args!("unknown encoding \"{other}\""))),
        }
        if tiles.len() as u64 != self.size {
            let found = if tiles.len() as u64 > self.size { "more".into() } else { tiles.len().to_string() };
            return Err(self.error(format_args!("there should be {} tiles here, and there are {found}", self.size)));
        }
        let mut numbers = Vec::new();
        tiles.iter().for_each(|tile| _ = write!(numbers, "{tile},"));
        let numbers = String::from_utf8_lossy(numbers.strip_suffix(b",").unwrap_or(b"0"));
        self.write(Event::Start(element.borrow()));
        self.write(Event::Text(BytesText::from_escaped(numbers)));
        self.write(Event::End(element.to_end()));
        Ok(())
    }

    /// It stops one tile after the last that there should be.
    fn unpack(&self, text: &str) -> Result<Vec<u8>> {
        let damaged = |error: &dyn Display| self.error(format_args!("the tiles' data is damaged: {error}"));
        let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
        let unpacker: Box<dyn Read> = match &*self.encoding[1] {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            "zstd" => return unzstd(&packed, 4 * (self.size as usize + 1)).map_err(|error| damaged(&error)),
            other => return Err(self.error(format_args!("unknown compression \"{other}\""))),
        };
        let mut bytes = Vec::new();
        unpacker.take(4 * (self.size + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(bytes)
    }

    fn area(&self, element: &BytesStart) -> Result<u64> {
        let side = |name| self.attribute(element, name).map(|side| u64::from(side.parse::<u32>().unwrap_or(0)));
        Ok((side("width")? * side("height")?).min(MAX_TILES + 1))
    }

    fn number(&self, text: &str) -> Result<u32> {
        text.parse().map_err(|_| self.error(format_args!("expected a tile's number, found \"{text}\"")))
    }

    /// It is empty if the element lacks it.
    fn attribute(&self, element: &BytesStart, name: &str) -> Result<String> {
        let found = element.try_get_attribute(name).and_then(|found| found.map(|it| it.unescape_value()).transpose());
        Ok(found.map_err(|error| self.error(error))?.unwrap_or_default().into())
    }

    fn next(&mut self) -> Result<Event<'a>> {
        self.reader.read_event().map_err(|error| self.error(error))
    }

    fn skip(&mut self, element: &BytesStart) -> Result<()> {
        self.reader.read_to_end(element.name()).map(drop).map_err(|error| self.error(error))
    }

    /// An element with nothing in it is written as one tag, since the parser takes a tileset's end for the map's.
    fn write(&mut self, event: Event) {
        let (held, event) = match (self.held.take(), event) {
            (Some(start), Event::End(_)) => (Some(Event::Empty(start)), None),
            (held, Event::Start(start)) => {
                self.held = Some(start.into_owned());
                (held.map(Event::Start), None)
            }
            (held, event) => (held.map(Event::Start), Some(event)),
        };
        for event in held.into_iter().chain(event) {
            self.pruned.write_event(event).expect("a vector takes any bytes");
        }
    }

    fn error(&self, cause: impl Display) -> ImportError {
        let read = self.text.bytes().take(self.reader.buffer_position());
        ImportError { line: Some(1 + read.filter(|&byte| byte == b'\n').count()), ..ImportError::new(cause) }
    }
}

/// No more than `limit` bytes. A streaming decoder would first fill as large a window as the data asks for.
fn unzstd(mut packed: &[u8], limit: usize) -> std::result::Result<Vec<u8>, FrameDecoderError> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed)?;
    let is_whole = decoder.decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(limit))?;
    Ok(if is_whole { decoder.collect().unwrap_or_default() } else { vec![0; limit] })
}
