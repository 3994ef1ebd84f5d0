use png::{ColorType, Decoder, DecodingError, Limits, Transformations};

use super::Texture;
use crate::DrawError;

impl Texture {
    /// From a PNG file of any kind: with a palette, grey, 16 bits or interlaced.
    ///
    /// # Errors
    /// Says whether it is no PNG file, a damaged one, or too large.
    pub fn from_png(bytes: &[u8]) -> Result<Self, DrawError> {
        let refusal = |error: DecodingError| DrawError::Texture(format!("it cannot be read as a PNG file: {error}"));
        let mut decoder =
            Decoder::new_with_limits(std::io::Cursor::new(bytes), Limits { bytes: 8 * Self::MAX_PIXELS as usize });
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let header = decoder.read_header_info().map_err(refusal)?;
        let size = [header.width, header.height];
        let area = Self::area(size)?;
        let mut reader = decoder.read_info().map_err(refusal)?;
        let is_grey = reader.output_color_type().0 == ColorType::GrayscaleAlpha;
        let mut pixels = vec![0; area * if is_grey { 2 } else { 4 }];
        reader.next_frame(&mut pixels).map_err(refusal)?;
        Ok(match is_grey {
            true => Self::of(size, pixels.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha])),
            false => Self::of(size, pixels.as_chunks().0.iter().copied()),
        })
    }
}
