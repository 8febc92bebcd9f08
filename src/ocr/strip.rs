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

/// The ground becomes white and what is furthest from it black, whichever is the lighter.
fn whiten(row: &mut Grey, ground: u8) {
    /// Greys this near the ground are the ground.
    const NOISE: u8 = 16;
    let ink = |grey: u8| u32::from(grey.abs_diff(ground).saturating_sub(NOISE));
    let strongest = row.iter().map(|&grey| ink(grey)).max().unwrap_or(0).max(1);
    for grey in row.iter_mut() {
        *grey = u8::MAX - (ink(*grey) * 255 / strongest) as u8;
    }
}
