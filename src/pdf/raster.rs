//! The usual kind of image, deflated bytes of grey or RGB, shrunk row by row as it is inflated. The
//! whole of it is never in memory, and no page is interpreted to get at it.

use std::io::{BufReader, Read};

use flate2::bufread::ZlibDecoder;
use hayro_syntax::Filter;
use hayro_syntax::object::{Array, Dict, Name, Stream};

/// `None` for an image of any other kind, or a damaged one.
pub fn shrunk(image: &Stream<'_>, longest: u32) -> Option<Grey> {
    let dict = image.dict();
    let (width, height): (u32, u32) = (dict.get("Width")?, dict.get("Height")?);
    let factor = (width.max(height) / longest.max(1)).clamp(1, width.min(height).max(1));
    let mut grey = plane(image, factor)?;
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

#[inline]
pub fn luma(rgb: &[u8]) -> u8 {
    ((77 * u32::from(rgb[0]) + 150 * u32::from(rgb[1]) + 29 * u32::from(rgb[2])) >> 8) as u8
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
    parts
        .next::<Name<'_>>()
        .filter(|name| name.as_str() == "ICCBased")?;
    let count = parts.next::<Stream<'_>>()?.dict().get::<usize>("N")?;
    [1, 3].contains(&count).then_some(count)
}

/// Whether each row starts with the byte that names its PNG filter.
fn has_row_filters(dict: &Dict<'_>, width: usize, channels: usize) -> Option<bool> {
    const FIRST_PNG_PREDICTOR: u8 = 10;
    if !dict.contains_key("DecodeParms") {
        return Some(false);
    }
    let parameters = dict.get::<Dict<'_>>("DecodeParms")?;
    let shape = (
        parameters.get("Columns").unwrap_or(1),
        parameters.get("Colors").unwrap_or(1),
    );
    match parameters.get("Predictor").unwrap_or(1u8) {
        1 => Some(false),
        FIRST_PNG_PREDICTOR.. if shape == (width, channels) => Some(true),
        _ => None,
    }
}

/// Each `factor` by `factor` pixels become one.
fn plane(image: &Stream<'_>, factor: u32) -> Option<Grey> {
    /// In pixels. A wider row, or a larger result, is no picture.
    const WIDEST: usize = 1 << 16;
    const LARGEST: usize = 1 << 25;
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
    let is_filtered = has_row_filters(dict, width, channels)?;
    let packed = image.raw_data();
    let mut bytes = BufReader::with_capacity(1 << 17, ZlibDecoder::new(&packed[..]));
    let (mut row, mut above) = (vec![0; width * channels], vec![0; width * channels]);
    let (mut grey, mut sums) = (Vec::with_capacity(columns * rows), vec![0u32; width]);
    for _ in 0..rows {
        for _ in 0..factor {
            let mut filter = [0];
            bytes
                .read_exact(&mut filter[..usize::from(is_filtered)])
                .ok()?;
            bytes.read_exact(&mut row).ok()?;
            match channels {
                1 => add_row::<1>(filter[0], &mut row, &above, &mut sums),
                _ => add_row::<3>(filter[0], &mut row, &above, &mut sums),
            }
            std::mem::swap(&mut row, &mut above);
        }
        let area = (factor * factor) as u32;
        match factor {
            1 => grey.extend(sums.iter().map(|&sum| sum as u8)),
            _ => grey.extend(
                sums.chunks_exact(factor)
                    .map(|cell| (cell.iter().sum::<u32>() / area) as u8),
            ),
        }
        sums.fill(0);
    }
    Grey::from_raw(columns as u32, rows as u32, grey)
}

/// Undoes a row's PNG filter, and adds its greys to the sums.
fn add_row<const CHANNELS: usize>(filter: u8, row: &mut [u8], above: &[u8], sums: &mut [u32]) {
    match filter {
        1 => unfilter::<CHANNELS>(row, above, |left, _, _| left),
        2 => unfilter::<CHANNELS>(row, above, |_, up, _| up),
        3 => unfilter::<CHANNELS>(row, above, |left, up, _| left.midpoint(up)),
        4 => unfilter::<CHANNELS>(row, above, paeth),
        _ => {}
    }
    for (sum, pixel) in sums.iter_mut().zip(row.as_chunks::<CHANNELS>().0) {
        *sum += u32::from(if CHANNELS == 1 { pixel[0] } else { luma(pixel) });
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
