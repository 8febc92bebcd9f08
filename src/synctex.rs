//! SyncTeX data: from a place on a page back to a line of the source.

use rustc_hash::FxHashMap;

use crate::geometry::{Place, Rect};

/// TeX's scaled points in a PDF point.
const SCALED_POINTS: f32 = 65781.76;
/// The height of a line of text, in points: the part of a finding's box in which its first words
/// lie.
const FIRST_LINE: f32 = 11.0;

/// A spot that TeX made while reading a line: glue or a kern between words, or a box.
struct Point {
    input: u32,
    line: u32,
    rect: Rect,
    is_box: bool,
}

/// The data of a `.synctex` file.
#[derive(Default)]
pub struct SyncTex {
    inputs: FxHashMap<u32, String>,
    pages: FxHashMap<usize, Vec<Point>>,
}

impl SyncTex {
    /// Reads the uncompressed text. What it does not understand, it leaves out.
    pub fn parse(text: &str) -> SyncTex {
        let mut data = SyncTex::default();
        let (mut unit, mut magnification, mut offset, mut page, mut last_y) =
            (1.0, 1000.0, [0.0; 2], 0, 0.0);
        for line in text.lines() {
            let setting = |name: &str| {
                line.strip_prefix(name)
                    .and_then(|value| value.trim().parse::<f32>().ok())
            };
            match line.as_bytes().first() {
                Some(b'I') => data.inputs.extend(
                    line.strip_prefix("Input:")
                        .and_then(|rest| rest.split_once(':'))
                        .and_then(|(tag, path)| Some((tag.parse().ok()?, path.to_owned()))),
                ),
                Some(b'U') => unit = setting("Unit:").unwrap_or(unit),
                Some(b'M') => magnification = setting("Magnification:").unwrap_or(magnification),
                Some(b'X' | b'Y') => {
                    offset = [
                        setting("X Offset:").unwrap_or(offset[0]),
                        setting("Y Offset:").unwrap_or(offset[1]),
                    ]
                }
                Some(b'{') => page = line[1..].parse().unwrap_or(0),
                Some(&kind @ (b'(' | b'[' | b'h' | b'v' | b'g' | b'k' | b'$' | b'x' | b'r')) => {
                    let record = record(
                        &line[1..],
                        kind,
                        unit * magnification / 1000.0 / SCALED_POINTS,
                        offset,
                        &mut last_y,
                    );
                    // An `x` bears the line at which its paragraph ended, and a `[` that of the
                    // page's output.
                    data.pages
                        .entry(page)
                        .or_default()
                        .extend(record.filter(|_| !b"x[".contains(&kind)));
                }
                _ => {}
            }
        }
        data
    }

    /// The file, as TeX named it, and the line that made the start of a place.
    pub(crate) fn source_of(&self, place: Place) -> Option<(&str, u32)> {
        let path = |record: &Point| {
            self.inputs.get(&record.input).filter(|path| {
                [".tex", ".bbl", ".tikz", ".pgf"]
                    .iter()
                    .any(|ending| path.ends_with(ending))
                    && !path.contains("texmf")
            })
        };
        let records = || {
            self.pages
                .get(&place.page)
                .into_iter()
                .flatten()
                .filter(|record| record.line > 0 && path(record).is_some())
        };
        let start = Rect {
            bottom: place.rect.bottom.min(place.rect.top + FIRST_LINE),
            ..place.rect
        };
        // The space after a word was read on the word's own line.
        let after_word = |record: &&Point| {
            !record.is_box
                && (start.top..start.bottom + 1.0).contains(&record.rect.top)
                && record.rect.left > start.left - 60.0
                && record.rect.left < start.right + 30.0
        };
        let distance = |record: &Point| {
            if record.rect.left > start.left + 1.0 && record.rect.left < start.right - 1.0 {
                record.rect.left - start.left
            } else {
                1000.0 + (record.rect.left - start.left).abs()
            }
        };
        let word = records()
            .filter(after_word)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let around = || {
            records()
                .filter(|record| record.is_box && record.rect.grown(2.0).holds_centre_of(start))
                .min_by(|a, b| a.rect.area().total_cmp(&b.rect.area()))
        };
        word.or_else(around)
            .and_then(|record| Some((path(record)?.as_str(), record.line)))
    }

    /// The paths of the files that TeX read, as it recorded them.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.inputs.values().map(String::as_str)
    }
}

/// `tag,line:x,y:width,height,depth`, where `=` repeats the last y.
fn record(fields: &str, kind: u8, scale: f32, offset: [f32; 2], last_y: &mut f32) -> Option<Point> {
    let mut parts = fields.split(':');
    let (mut link, (x, y)) = (parts.next()?.split(','), parts.next()?.split_once(',')?);
    *last_y = if y == "=" { *last_y } else { y.parse().ok()? };
    let (x, y) = (
        (x.parse::<f32>().ok()? + offset[0]) * scale,
        (*last_y + offset[1]) * scale,
    );
    let is_box = b"(hvr".contains(&kind);
    let mut sizes = parts
        .next()
        .filter(|_| is_box)
        .into_iter()
        .flat_map(|sizes| sizes.split(','))
        .map(|size| size.parse::<f32>().unwrap_or(0.0) * scale);
    let [width, height, depth] = std::array::from_fn(|_| sizes.next().unwrap_or(0.0));
    Some(Point {
        input: link.next()?.parse().ok()?,
        line: link.next()?.parse().ok()?,
        rect: Rect::new(x, y - height, x + width, y + depth),
        is_box,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_leads_to_its_own_line_and_not_to_its_paragraphs_end() {
        let text = "SyncTeX \
         Version:1\nInput:1:./main.tex\nInput:2:./intro.tex\nUnit:1\nContent:\n{3\n\
            (2,9:6578176,13156352:19734528,450000,140000\n\
            x2,9:7000000,13156352\ng2,4:8551628,13156352\n\
            g2,5:14471987,=\n)\n}3\n";
        let data = SyncTex::parse(text);
        let at = |left: f32, page| {
            data.source_of(Place {
                page,
                rect: Rect::new(left, 193.0, left + 50.0, 202.0),
            })
        };
        assert_eq!(
            [at(100.0, 3), at(190.0, 3), at(100.0, 4)],
            [Some(("./intro.tex", 4)), Some(("./intro.tex", 5)), None]
        );
    }
}
