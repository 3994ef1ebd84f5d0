//! PNG files, still and animated. Pixels are RGBA with the top row first; files are opaque RGB.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Writes one picture.
pub fn write_png(path: &Path, size: [u32; 2], rgba: &[u8]) -> Result<()> {
    crate::files::replace(path, &encode(size, rgba)?)
}

/// Reads a picture, or an animation's first frame: its size and its pixels.
pub fn read_png(path: &Path) -> Result<([u32; 2], Vec<u8>)> {
    let bytes = std::fs::read(path).map_err(anyhow::Error::from);
    bytes.and_then(|bytes| decode(&bytes)).with_context(|| format!("cannot read {}", path.display()))
}

/// One picture as a file's bytes.
pub fn encode(size: [u32; 2], rgba: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut film = Film::new(&mut bytes, size, None)?;
    film.add(rgba)?;
    film.finish()?;
    Ok(bytes)
}

/// A file's bytes as a size and pixels.
pub fn decode(bytes: &[u8]) -> Result<([u32; 2], Vec<u8>)> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let mut rgba = vec![0; reader.output_buffer_size().context("the picture is too large")?];
    let frame = reader.next_frame(&mut rgba)?;
    ensure!(frame.color_type == png::ColorType::Rgba, "the picture has no colours");
    Ok(([frame.width, frame.height], rgba))
}

/// A PNG that is being written, a frame at a time.
pub(crate) struct Film<W: Write> {
    writer: png::Writer<W>,
    rgb: Vec<u8>,
}

impl<W: Write> Film<W> {
    /// An `animation` is a number of frames, and how many are shown a second.
    pub fn new(file: W, [width, height]: [u32; 2], animation: Option<(u32, f64)>) -> Result<Self> {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        if let Some((frames, fps)) = animation {
            encoder.set_animated(frames, 0)?;
            // A frame's time is a fraction of two 16-bit numbers.
            let over = (f64::from(u16::MAX) / fps).floor().clamp(1.0, 1000.0);
            encoder.set_frame_delay(over as u16, ((over * fps).round() as u16).max(1))?;
            encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        }
        Ok(Self { writer: encoder.write_header()?, rgb: Vec::new() })
    }

    pub fn add(&mut self, rgba: &[u8]) -> Result<()> {
        self.rgb.clear();
        self.rgb.extend(rgba.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
        Ok(self.writer.write_image_data(&self.rgb)?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.writer.finish()?)
    }
}
