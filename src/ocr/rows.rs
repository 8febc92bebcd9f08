//! Finds the rows of text in a picture, far more cheaply than a recogniser would.
//!
//! Letters are upright strokes of one height, close together. Only steps in grey from left to right
//! are looked at, so light text on a dark panel is found too, and grid lines join nothing.

use crate::pdf::Grey;

/// The least difference in grey across the edge of a stroke.
const STEP: u8 = 40;
/// In pixels: lower strokes are noise, and taller ones are frames or bars.
const LOWEST: u32 = 4;
const TALLEST: u32 = 110;
/// A picture with more strokes than this is a texture.
const MOST_STROKES: usize = 120_000;

/// A box in pixels. Its right and bottom lie outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Patch {
    pub fn width(self) -> u32 {
        self.right - self.left
    }

    pub fn height(self) -> u32 {
        self.bottom - self.top
    }

    fn union(self, other: Patch) -> Patch {
        Patch {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TextRow {
    pub patch: Patch,
    /// How often a line through its middle crosses the edge of a stroke.
    crossings: u32,
    /// Whether its ink is shaped as letters are, and not as a curve, dots or bars.
    pub is_lettered: bool,
}

impl TextRow {
    /// About how many letters it has.
    pub fn letters(self) -> u32 {
        /// A letter has one or two strokes, each with two edges, which may run into one.
        const CROSSINGS_PER_LETTER: u32 = 3;
        (self.crossings / CROSSINGS_PER_LETTER).min(2 * self.patch.width() / self.patch.height())
    }
}

/// From the top down. `None` for a texture.
pub fn find(image: &Grey) -> Option<Vec<TextRow>> {
    let mut strokes = strokes(image);
    if strokes.len() > MOST_STROKES {
        return None;
    }
    strokes.sort_unstable_by_key(|stroke| (stroke.left, stroke.top));
    let measured = chain(&strokes)
        .into_iter()
        .filter_map(|patch| measure(image, patch));
    let mut rows: Vec<TextRow> = measured.collect();
    rows.sort_by_key(|row| (row.patch.top, row.patch.left));
    Some(rows)
}

/// The stretches of one line of pixels in which the grey changes.
fn edges(line: &[u8], mut found: impl FnMut(u32, u32)) {
    /// Most of a plot is flat, and is passed over this many pixels at a time.
    const STRIDE: usize = 16;
    let is_edge = |x: usize| {
        line.get(x + 2)
            .is_some_and(|right| line[x].abs_diff(*right) > STEP)
    };
    let mut x = 0;
    while x + 2 < line.len() {
        if line
            .get(x + 2..x + 2 + STRIDE)
            .is_some_and(|later| *later == line[x..x + STRIDE])
        {
            x += STRIDE;
            continue;
        }
        let stop = (x + STRIDE).min(line.len());
        while x < stop {
            let start = x;
            while is_edge(x) {
                x += 1;
            }
            if x > start {
                found(start as u32, x as u32 + 1);
            }
            x += 1;
        }
    }
}

/// The boxes of the edges that hang together and are as high as a letter.
fn strokes(image: &Grey) -> Vec<Patch> {
    /// A stretch of a line, and the index of its patch.
    type Stretch = (u32, u32, usize);
    let (mut patches, mut joined_to): (Vec<Patch>, Vec<usize>) = (Vec::new(), Vec::new());
    let (mut above, mut here): (Vec<Stretch>, Vec<Stretch>) = (Vec::new(), Vec::new());
    for (line, top) in image.chunks_exact(image.width().max(1) as usize).zip(0..) {
        let mut first_above = 0;
        edges(line, |left, right| {
            first_above += above[first_above..]
                .iter()
                .take_while(|up| up.1 < left)
                .count();
            let mut patch = Patch {
                left,
                top,
                right,
                bottom: top + 1,
            };
            let mut own = None;
            for up in above[first_above..].iter().take_while(|up| up.0 <= right) {
                let mut other = up.2;
                while joined_to[other] != other {
                    joined_to[other] = joined_to[joined_to[other]];
                    other = joined_to[other];
                }
                patch = patch.union(patches[other]);
                joined_to[other] = *own.get_or_insert(other);
            }
            let own = own.unwrap_or_else(|| {
                joined_to.push(patches.len());
                patches.push(patch);
                patches.len() - 1
            });
            patches[own] = patch;
            here.push((left, right, own));
        });
        above = std::mem::replace(&mut here, Vec::with_capacity(above.len()));
    }
    let whole = patches
        .into_iter()
        .enumerate()
        .filter(|(at, _)| joined_to[*at] == *at);
    let whole = whole.map(|(_, patch)| patch);
    whole
        .filter(|patch| (LOWEST..=TALLEST).contains(&patch.height()))
        .collect()
}

/// Strings the strokes together from left to right.
fn chain(strokes: &[Patch]) -> Vec<Patch> {
    // A typewriter's space, with the room around a narrow letter on each side.
    let reach = |row: &Patch| row.right + 2 * row.height();
    let takes = |row: &Patch, stroke: Patch| {
        let shared = row
            .bottom
            .min(stroke.bottom)
            .saturating_sub(row.top.max(stroke.top));
        3 * shared >= 2 * stroke.height().min(row.height())
            && stroke.height() <= 2 * row.height() + 2
            && 4 * stroke.height() >= row.height()
    };
    let (mut open, mut closed): (Vec<Patch>, Vec<Patch>) = (Vec::new(), Vec::new());
    for &stroke in strokes {
        closed.extend(open.extract_if(.., |row| reach(row) < stroke.left));
        match open.iter_mut().find(|row| takes(row, stroke)) {
            Some(row) => *row = row.union(stroke),
            None => open.push(stroke),
        }
    }
    closed.extend(open);
    closed
}

/// `None` unless it is long, and its ground is flat as that of text is.
fn measure(image: &Grey, patch: Patch) -> Option<TextRow> {
    const LEAST_LENGTH: u32 = 3;
    const LEAST_HEIGHT: u32 = 6;
    /// The share of a row that has the grey of its ground, at the least.
    const FLAT: f32 = 0.4;
    if patch.height() < LEAST_HEIGHT || patch.width() < LEAST_LENGTH * patch.height() {
        return None;
    }
    let (grey, share) = ground(image, patch);
    let mut crossings = 0;
    edges(
        line_of(image, patch, patch.top + patch.height() / 2),
        |_, _| crossings += 1,
    );
    (share >= FLAT).then(|| TextRow {
        patch,
        crossings,
        is_lettered: is_lettered(image, patch, grey),
    })
}

/// Nearly all of the rows in real figures that a recogniser can read pass, and under half of the others.
fn is_lettered(image: &Grey, patch: Patch, ground: u8) -> bool {
    /// Some line through text crosses so many strokes for each length of its height.
    const STROKES: f32 = 1.2;
    /// In this share of its inked columns, one stroke lies over another, as in "e" and "s".
    const STACKED: f32 = 0.12;
    let lines = || (patch.top..patch.bottom).map(|y| line_of(image, patch, y));
    // The soft edges of strokes must not close the gaps between them.
    let least_ink: Vec<u8> = strongest_nearby(lines(), ground)
        .into_iter()
        .map(|strongest| (strongest / 3).max(STEP))
        .collect();
    let mut columns = vec![(false, 0u32); patch.width() as usize];
    let mut most_strokes = 0;
    for line in lines() {
        let (mut strokes, mut was_ink) = (0, false);
        for ((grey, &least_ink), (is_ink_above, stacked)) in
            line.iter().zip(&least_ink).zip(&mut columns)
        {
            let is_ink = grey.abs_diff(ground) > least_ink;
            strokes += u32::from(is_ink && !was_ink);
            *stacked += u32::from(is_ink && !*is_ink_above);
            (was_ink, *is_ink_above) = (is_ink, is_ink);
        }
        most_strokes = most_strokes.max(strokes);
    }
    let columns_with = |least| {
        columns
            .iter()
            .filter(|(_, stacked)| *stacked >= least)
            .count() as f32
    };
    (most_strokes * patch.height()) as f32 >= STROKES * patch.width() as f32
        && columns_with(2) >= STACKED * columns_with(1)
}

/// For each column of a row, how far the ink within a letter's width of it gets from the ground. A prompt
/// may be dim, and the command beside it white.
pub fn strongest_nearby<'a>(lines: impl ExactSizeIterator<Item = &'a [u8]>, ground: u8) -> Vec<u8> {
    let (reach, mut own) = (lines.len() / 3, Vec::new());
    for line in lines {
        own.resize(line.len(), 0);
        own.iter_mut()
            .zip(line)
            .for_each(|(strongest, grey): (&mut u8, _)| {
                *strongest = grey.abs_diff(ground).max(*strongest)
            });
    }
    let near = |at: usize| {
        own[at.saturating_sub(reach)..own.len().min(at + reach + 1)]
            .iter()
            .copied()
            .max()
            .unwrap_or(0)
    };
    (0..own.len()).map(near).collect()
}

fn line_of(image: &Grey, patch: Patch, y: u32) -> &[u8] {
    let start = y as usize * image.width() as usize;
    &image.as_raw()[start + patch.left as usize..start + patch.right.min(image.width()) as usize]
}

/// The commonest grey of a patch, and the share of it that is near that grey.
pub fn ground(image: &Grey, patch: Patch) -> (u8, f32) {
    const BAND: usize = 16;
    let mut counts = [0u32; 256 / BAND];
    for y in patch.top..patch.bottom {
        for &grey in line_of(image, patch, y) {
            counts[usize::from(grey) / BAND] += 1;
        }
    }
    let pairs = counts.windows(2).map(|pair| pair[0] + pair[1]).enumerate();
    let (band, count) = pairs.max_by_key(|&(_, count)| count).unwrap_or_default();
    (
        ((band + 1) * BAND) as u8,
        count as f32 / (patch.width() * patch.height()) as f32,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strokes_are_found_on_light_and_on_dark_and_a_frame_is_not() {
        let image = Grey::from_fn(400, 200, |x, y| {
            let is_stroke = x % 8 < 3 && (40..360).contains(&x) && (20..32).contains(&(y % 100));
            let is_ink = is_stroke || x == 10;
            [if is_ink == (y < 60) { 255 } else { 0 }].into()
        });
        let rows = find(&image).unwrap();
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| row.patch.top)),
            [20, 120]
        );
    }

    #[test]
    fn rings_are_lettered_and_a_dashed_line_or_a_zigzag_is_not() {
        let is_lettered = |is_ink: fn(u32, u32) -> bool| {
            let is_ink =
                |x, y| (40..360).contains(&x) && (20..32).contains(&y) && is_ink(x, y - 20);
            let image = Grey::from_fn(400, 60, |x, y| [if is_ink(x, y) { 0 } else { 255 }].into());
            find(&image).unwrap()[0].is_lettered
        };
        assert!(is_lettered(
            |x, y| x % 9 < 6 && (x % 9 % 5 == 0 || !(2..10).contains(&y))
        ));
        assert!(!is_lettered(|x, _| x % 9 < 4));
        assert!(!is_lettered(|x, y| (x % 20).abs_diff(10).abs_diff(y) < 2));
    }
}
