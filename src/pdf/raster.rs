//! The usual kinds of image, in grey, with no page interpreted to get at them. A deflated one is shrunk
//! row by row, so the whole of it is never in memory.

use std::io::{BufReader, Read};

use flate2::bufread::DeflateDecoder;
use hayro_syntax::Filter;
use hayro_syntax::object::{Array, Dict, Name, Stream};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::limits;

/// `None` for an image of any other kind, or a damaged one.
pub fn shrunk(image: &Stream<'_>, longest: u32) -> Option<Grey> {
    let dict = image.dict();
    let (width, height): (u32, u32) = (dict.get("Width")?, dict.get("Height")?);
    let factor = (width.max(height) / longest.max(1)).clamp(1, width.min(height).max(1));
    let mut grey = plane(image, factor).or_else(|| jpeg(image, factor))?;
    if let Some(mask) = dict.get::<Stream<'_>>("SMask") {
        let opacity = plane(&mask, factor).filter(|mask| mask.dimensions() == grey.dimensions())?;
        lay_on_white(&mut grey, &opacity);
    }
    Some(grey)
}

pub fn lay_on_white(grey: &mut [u8], opacity: &[u8]) {
    for (value, &opacity) in grey.iter_mut().zip(opacity) {
        *value = 255 - (u16::from(255 - *value) * u16::from(opacity) / 255) as u8;
    }
}

/// The shares of red, green and blue in brightness, in 256ths.
const LUMA: [u32; 3] = [77, 150, 29];

#[inline]
pub fn luma(rgb: &[u8]) -> u8 {
    ((LUMA[0] * u32::from(rgb[0]) + LUMA[1] * u32::from(rgb[1]) + LUMA[2] * u32::from(rgb[2])) >> 8)
        as u8
}

fn channels(dict: &Dict<'_>) -> Option<usize> {
    if let Some(name) = dict.get::<Name<'_>>("ColorSpace") {
        return match name.as_str() {
            "DeviceGray" => Some(1),
            "DeviceRGB" => Some(3),
            _ => None,
        };
    }
    let space = dict.get::<Array<'_>>("ColorSpace")?;
    let mut parts = space.flex_iter();
    let count = match parts.next::<Name<'_>>()?.as_str() {
        "CalGray" => 1,
        "CalRGB" => 3,
        "ICCBased" => parts.next::<Stream<'_>>()?.dict().get::<usize>("N")?,
        _ => return None,
    };
    [1, 3].contains(&count).then_some(count)
}

/// Which of PNG's filters the rows have been through.
#[derive(Clone, Copy)]
enum RowFilter {
    Always(u8),
    InFirstByte,
}

fn row_filter(dict: &Dict<'_>, width: usize, channels: usize) -> Option<RowFilter> {
    const TIFF_PREDICTOR: u8 = 2;
    const FIRST_PNG_PREDICTOR: u8 = 10;
    if !dict.contains_key("DecodeParms") {
        return Some(RowFilter::Always(0));
    }
    let parameters = dict.get::<Dict<'_>>("DecodeParms")?;
    let shape = (
        parameters.get("Columns").unwrap_or(1),
        parameters.get("Colors").unwrap_or(1),
    );
    match parameters.get("Predictor").unwrap_or(1u8) {
        1 => Some(RowFilter::Always(0)),
        _ if shape != (width, channels) => None,
        TIFF_PREDICTOR => Some(RowFilter::Always(1)),
        FIRST_PNG_PREDICTOR.. => Some(RowFilter::InFirstByte),
        _ => None,
    }
}

/// Each `factor` by `factor` pixels become one.
fn plane(image: &Stream<'_>, factor: u32) -> Option<Grey> {
    /// In pixels. A wider row, or a larger result, is no picture.
    const WIDEST: usize = 1 << 16;
    const LARGEST: usize = 1 << 25;
    const ZLIB_HEADER: usize = 2;
    let dict = image.dict();
    let is_plain = image.filters()[..] == [Filter::FlateDecode]
        && dict.get::<u8>("BitsPerComponent") == Some(8)
        && !dict.contains_key("Decode");
    let (width, height): (usize, usize) = (dict.get("Width")?, dict.get("Height")?);
    let (factor, channels) = (factor as usize, channels(dict)?);
    let (columns, rows) = (width / factor, height / factor);
    if !is_plain || width > WIDEST || !(1..=LARGEST).contains(&columns.checked_mul(rows)?) {
        return None;
    }
    let row_filter = row_filter(dict, width, channels)?;
    let packed = image.raw_data();
    // Its checksum comes after the last row, so it need not be computed.
    let deflated = DeflateDecoder::new(packed.get(ZLIB_HEADER..)?);
    let mut bytes = BufReader::with_capacity(1 << 17, deflated);
    let (mut row, mut above) = (vec![0; width * channels], vec![0; width * channels]);
    let mut shrinker = Shrinker::new(width, channels, factor);
    for _ in 0..rows * factor {
        let filter = match row_filter {
            RowFilter::Always(filter) => filter,
            RowFilter::InFirstByte => bytes.by_ref().bytes().next()?.ok()?,
        };
        bytes.read_exact(&mut row).ok()?;
        match channels {
            1 => undo_filter::<1>(filter, &mut row, &above),
            _ => undo_filter::<3>(filter, &mut row, &above),
        }
        shrinker.add(&row);
        std::mem::swap(&mut row, &mut above);
    }
    shrinker.finish()
}

/// A JPEG file stores brightness apart from colour, which then need not be decoded.
fn jpeg(image: &Stream<'_>, factor: u32) -> Option<Grey> {
    let dict = image.dict();
    let is_plain = image.filters()[..] == [Filter::DctDecode] && !dict.contains_key("Decode");
    let size: (usize, usize) = (dict.get("Width")?, dict.get("Height")?);
    channels(dict)
        .filter(|_| is_plain && size.0 as u64 * size.1 as u64 <= limits::DECODED_PIXELS)?;
    let packed = image.raw_data();
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::Luma);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&packed[..]), options);
    decoder.decode_headers().ok()?;
    let has_brightness = matches!(
        decoder.input_colorspace()?,
        ColorSpace::YCbCr | ColorSpace::Luma
    );
    if !has_brightness || decoder.dimensions()? != size {
        return None;
    }
    shrink(
        Grey::from_raw(size.0 as u32, size.1 as u32, decoder.decode().ok()?)?,
        factor,
    )
}

/// Each `factor` by `factor` pixels become one.
pub fn shrink(grey: Grey, factor: u32) -> Option<Grey> {
    if factor < 2 {
        return Some(grey);
    }
    let width = grey.width() as usize;
    let mut shrinker = Shrinker::new(width, 1, factor as usize);
    grey.chunks_exact(width).for_each(|row| shrinker.add(row));
    shrinker.finish()
}

/// Makes one grey of each square of `factor` by `factor` pixels.
struct Shrinker {
    channels: usize,
    factor: usize,
    /// Of the rows since the last of the result, byte by byte. The processor adds many such at once.
    sums: Vec<u32>,
    rows: usize,
    greys: Vec<u8>,
}

impl Shrinker {
    fn new(width: usize, channels: usize, factor: usize) -> Shrinker {
        Shrinker {
            channels,
            factor,
            sums: vec![0; width * channels],
            rows: 0,
            greys: Vec::new(),
        }
    }

    fn add(&mut self, row: &[u8]) {
        self.rows += 1;
        match (self.factor, self.channels) {
            (1, 1) => return self.greys.extend(row),
            (1, _) => {
                return self
                    .greys
                    .extend(row.as_chunks::<3>().0.iter().map(|pixel| luma(pixel)));
            }
            _ => self
                .sums
                .iter_mut()
                .zip(row)
                .for_each(|(sum, &byte)| *sum += u32::from(byte)),
        }
        if !self.rows.is_multiple_of(self.factor) {
            return;
        }
        let share = 1.0 / (256 * self.factor * self.factor) as f32;
        let grey = |weighed: u64| (weighed as i64 as f32 * share + 0.5) as u8;
        let squares = self.sums.chunks_exact(self.factor * self.channels);
        if self.channels == 1 {
            self.greys.extend(
                squares.map(|square| {
                    grey(256 * square.iter().map(|&sum| u64::from(sum)).sum::<u64>())
                }),
            );
        } else {
            let weighed = |&[red, green, blue]: &[u32; 3]| {
                u64::from(LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue)
            };
            self.greys
                .extend(squares.map(|square| grey(square.as_chunks().0.iter().map(weighed).sum())));
        }
        self.sums.fill(0);
    }

    fn finish(self) -> Option<Grey> {
        let width = self.sums.len() / self.channels / self.factor;
        Grey::from_raw(width as u32, (self.rows / self.factor) as u32, self.greys)
    }
}

fn undo_filter<const CHANNELS: usize>(filter: u8, row: &mut [u8], above: &[u8]) {
    match filter {
        1 => unfilter::<CHANNELS>(row, above, |left, _, _| left),
        2 => unfilter::<CHANNELS>(row, above, |_, up, _| up),
        3 => unfilter::<CHANNELS>(row, above, |left, up, _| left.midpoint(up)),
        4 => unfilter::<CHANNELS>(row, above, paeth),
        _ => {}
    }
}

#[inline]
fn unfilter<const CHANNELS: usize>(
    row: &mut [u8],
    above: &[u8],
    predict: impl Fn(u8, u8, u8) -> u8,
) {
    let (mut left, mut corner) = ([0; CHANNELS], [0; CHANNELS]);
    let pixels = row.as_chunks_mut::<CHANNELS>().0.iter_mut();
    for (pixel, up) in pixels.zip(above.as_chunks::<CHANNELS>().0) {
        for at in 0..CHANNELS {
            pixel[at] = pixel[at].wrapping_add(predict(left[at], up[at], corner[at]));
        }
        (left, corner) = (*pixel, *up);
    }
}

#[inline]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let estimate = i16::from(left) + i16::from(up) - i16::from(corner);
    let [to_left, to_up, to_corner] = [left, up, corner].map(|near| estimate.abs_diff(near.into()));
    if to_left <= to_up && to_left <= to_corner {
        left
    } else if to_up <= to_corner {
        up
    } else {
        corner
    }
}

pub type Grey = image::GrayImage;

#[cfg(test)]
mod tests {
    use std::io::Write;

    use hayro_syntax::object::FromBytes;

    use super::*;

    #[test]
    fn rows_are_the_same_under_each_predictor() {
        let cases: [(u8, &[u8]); 3] = [
            (1, &[10, 30, 20, 50]),
            (2, &[10, 20, 20, 30]),
            (15, &[1, 10, 20, 2, 10, 20]),
        ];
        for (predictor, stored) in cases {
            let mut deflater = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
            deflater.write_all(stored).unwrap();
            let packed = deflater.finish().unwrap();
            let opening = format!(
                "<< /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8 /Length {} \
                 /Filter /FlateDecode /DecodeParms << /Predictor {predictor} /Columns 2 >> >>\nstream\n",
                packed.len()
            );
            let bytes = [opening.as_bytes(), &packed, b"\nendstream"].concat();
            let grey = shrunk(&Stream::from_bytes(&bytes).unwrap(), 100).unwrap();
            assert_eq!(grey.into_raw(), [10, 30, 20, 50], "predictor {predictor}");
        }
    }
}
