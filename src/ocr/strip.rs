//! Rows of text, cut out and stacked as a recogniser likes them: dark on light, at one height.

use image::imageops;
use pic_scale::{ImageStore, ImageStoreMut, ResamplingFunction, Scaler};

use super::rows::{self, Patch};
use crate::pdf::Grey;

/// The height of the letters, and the room around each row, in pixels.
const HEIGHT: u32 = 26;
const MARGIN: u32 = 10;
/// The recogniser takes no wider picture.
const WIDEST: u32 = 16_000;

/// A binary PGM file.
pub fn of(image: &Grey, patches: impl Iterator<Item = Patch>) -> Vec<u8> {
    let rows: Vec<Grey> = patches.map(|patch| cut(image, patch)).collect();
    let width = rows.iter().map(Grey::width).max().unwrap_or(0) + 2 * MARGIN;
    let height = rows.iter().map(|row| row.height() + MARGIN).sum::<u32>() + MARGIN;
    let mut sheet = Grey::from_pixel(width, height, [u8::MAX].into());
    let mut top = MARGIN;
    for row in &rows {
        imageops::replace(&mut sheet, row, MARGIN.into(), top.into());
        top += row.height() + MARGIN;
    }
    [format!("P5\n{width} {height}\n255\n").as_bytes(), &sheet].concat()
}

fn cut(image: &Grey, patch: Patch) -> Grey {
    // Dots, underscores and flat signs at the ends have no upright stroke.
    let (beside, above) = (patch.height(), patch.height() / 4 + 1);
    let (left, top) = (
        patch.left.saturating_sub(beside),
        patch.top.saturating_sub(above),
    );
    let (width, height) = (patch.right + beside - left, patch.bottom + above - top);
    let mut row = imageops::crop_imm(image, left, top, width, height).to_image();
    whiten(&mut row, rows::ground(image, patch).0);
    let scaled = |length: u32| (length * HEIGHT / patch.height()).clamp(1, WIDEST);
    resized(&row, scaled(row.width()), scaled(row.height())).unwrap_or(row)
}

fn resized(row: &Grey, width: u32, height: u32) -> Option<Grey> {
    let source =
        ImageStore::<u8, 1>::from_slice(row, row.width() as usize, row.height() as usize).ok()?;
    let mut target = ImageStoreMut::<u8, 1>::alloc(width as usize, height as usize);
    let plan = Scaler::new(ResamplingFunction::CatmullRom)
        .plan_planar_resampling(source.size(), target.size());
    plan.ok()?.resample(&source, &mut target).ok()?;
    Grey::from_raw(width, height, target.as_bytes().to_vec())
}

/// The ground becomes white and the strongest ink of each word black, whichever is the lighter.
fn whiten(row: &mut Grey, ground: u8) {
    /// Greys this near the ground are the ground.
    const NOISE: u8 = 16;
    /// Fainter ink than this is not made black: it is a grid line, or what JPEG leaves around letters.
    const FAINT: u8 = 64;
    let width = row.width().max(1) as usize;
    let strongest = rows::strongest_nearby(row.chunks_exact(width), ground);
    let least = FAINT
        .min(strongest.iter().copied().max().unwrap_or(0))
        .max(NOISE + 1);
    let gain = |&strongest: &u8| 255.0 / f32::from(strongest.max(least) - NOISE);
    let gains: Vec<f32> = strongest.iter().map(gain).collect();
    for line in row.chunks_exact_mut(width) {
        for (grey, gain) in line.iter_mut().zip(&gains) {
            *grey = u8::MAX - (f32::from(grey.abs_diff(ground).saturating_sub(NOISE)) * gain) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dim_word_beside_a_bright_one_becomes_as_black() {
        let ink = |x: u32| match x {
            10..14 => 100,
            60..64 => 255,
            _ => 20,
        };
        let mut row = Grey::from_fn(80, 12, |x, _| [ink(x)].into());
        whiten(&mut row, 20);
        assert_eq!([11, 40, 61].map(|x| row[(x, 5)].0[0] / 8), [0, 31, 0]);
    }
}
