//! WebP files, still and animated. They are lossy, and about a tenth of the size of PNG ones.

use std::io::{Seek, SeekFrom, Write};

use anyhow::{Context, Result, ensure};
use image_webp::{ColorType, EncoderParams, WebPEncoder};

const QUALITY: u8 = 86;
const MAX_SIDE: u32 = 16_368;
/// `RIFF`, the file's length, and `WEBP`.
const HEADER: usize = 12;

/// A WebP file that is being written, a frame at a time. The encoder makes stills, and this strings them together.
pub struct WebpFilm<W> {
    file: W,
    size: [u32; 2],
    /// Unless it is a still.
    fps: Option<f64>,
    frames: u32,
}

impl<W: Write + Seek> WebpFilm<W> {
    /// Begins an animation of `fps` frames a second, or with none a still.
    pub fn new(mut file: W, size @ [width, height]: [u32; 2], fps: Option<f64>) -> Result<Self> {
        ensure!(width.max(height) <= MAX_SIDE, "a WebP picture has at most {MAX_SIDE} pixels a side");
        file.write_all(b"RIFF\0\0\0\0WEBP")?;
        if fps.is_some() {
            const IS_ANIMATED: u8 = 2;
            chunk(&mut file, b"VP8X", &[&[IS_ANIMATED, 0, 0, 0], &three(width - 1), &three(height - 1)])?;
            // An opaque black background, and no end to the loop.
            chunk(&mut file, b"ANIM", &[&[0, 0, 0, 255, 0, 0]])?;
        }
        Ok(Self { file, size, fps, frames: 0 })
    }

    /// Adds a frame, top row first.
    pub fn add(&mut self, rgba: &[u8]) -> Result<()> {
        let ([width, height], still) = (self.size, encode(self.size, rgba)?);
        let Some(fps) = self.fps else { return Ok(self.file.write_all(&still[HEADER..])?) };

        // Times are whole milliseconds. Rounding each frame's end, rather than its length, keeps the pace.
        let end = |frames: u32| (f64::from(frames) * 1e3 / fps).round();
        let milliseconds = ((end(self.frames + 1) - end(self.frames)) as u32).min(0xff_ffff);
        self.frames += 1;
        const REPLACES: u8 = 2;
        let place = [&[0; 6][..], &three(width - 1), &three(height - 1), &three(milliseconds), &[REPLACES]].concat();
        chunk(&mut self.file, b"ANMF", &[&place, &still[HEADER..]])
    }

    /// Completes the file.
    pub fn finish(mut self) -> Result<()> {
        let length = u32::try_from(self.file.stream_position()? - 8).context("a WebP file holds at most 4 GiB")?;
        self.file.seek(SeekFrom::Start(4))?;
        self.file.write_all(&length.to_le_bytes())?;
        Ok(self.file.flush()?)
    }
}

/// One picture, as a whole file.
///
/// The encoder fills out its blocks with green, which bleeds into the last rows and columns. So it is given whole
/// blocks, with the edge repeated, and the true size is then written over theirs.
fn encode(size @ [width, height]: [u32; 2], rgba: &[u8]) -> Result<Vec<u8>> {
    const BLOCK: u32 = 16;
    /// After the chunk's header, the frame's tag and its start code.
    const SIZE_AT: usize = HEADER + 8 + 3 + 3;
    let [across, down] = size.map(|side| side.next_multiple_of(BLOCK));
    let pixel = |x: u32, y: u32| &rgba[4 * (y.min(height - 1) * width + x.min(width - 1)) as usize..][..3];
    let rgb: Vec<u8> = (0..down).flat_map(|y| (0..across).flat_map(move |x| pixel(x, y))).copied().collect();
    let (mut file, mut params) = (Vec::new(), EncoderParams::default());
    (params.use_lossy, params.lossy_quality) = (true, QUALITY);
    let mut encoder = WebPEncoder::new(&mut file);
    encoder.set_params(params);
    encoder.encode(&rgb, across, down, ColorType::Rgb8)?;
    file[SIZE_AT..][..4].copy_from_slice(size.map(|side| (side as u16).to_le_bytes()).as_flattened());
    Ok(file)
}

/// Every chunk here has an even length, so none needs padding.
fn chunk(file: &mut impl Write, name: &[u8; 4], parts: &[&[u8]]) -> Result<()> {
    let body = parts.concat();
    Ok(file.write_all(&[name, &u32::try_from(body.len())?.to_le_bytes(), &body[..]].concat())?)
}

fn three(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.to_le_bytes();
    [low, middle, high]
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image_webp::WebPDecoder;

    use super::WebpFilm;

    #[test]
    fn a_decoder_gets_each_frame_back_at_its_time() {
        let colors = [[200, 40, 40, 255], [40, 200, 40, 255], [40, 40, 200, 255]];
        let mut file = Cursor::new(Vec::new());
        let mut film = WebpFilm::new(&mut file, [33, 17], Some(30.0)).unwrap();
        colors.iter().for_each(|color| film.add(&color.repeat(33 * 17)).unwrap());
        film.finish().unwrap();

        let mut decoder = WebPDecoder::new(Cursor::new(file.into_inner())).unwrap();
        assert_eq!((decoder.dimensions(), decoder.num_frames()), ((33, 17), 3));
        let mut pixels = vec![0; decoder.output_buffer_size().unwrap()];
        for (color, milliseconds) in colors.into_iter().zip([33, 34, 33]) {
            assert_eq!(decoder.read_frame(&mut pixels).unwrap(), milliseconds);
            assert!(pixels.chunks(3).all(|pixel| pixel.iter().zip(color).all(|(got, given)| got.abs_diff(given) < 8)));
        }
    }
}
