//! Glyphs to runs: pieces of a line with no wide gap in them. Every producer draws such a piece in
//! order.

use std::cell::LazyCell;
use std::ops::RangeInclusive;

use super::line::WORD_GAP;
use super::{Line, Word};
use crate::geometry::Rect;
use crate::pdf::{Glyph, Page};

/// A gap wider than this, in ems, may part two columns, two cells, or a ruler from its line.
const RUN_GAP: f32 = 0.85;
/// The same beside small digits.
const RULER_GAP: f32 = 0.5;
/// Scripts and inline fractions stay this close to the baseline, in ems.
const SCRIPT_SHIFT: f32 = 0.62;
/// Type under this share of its line's size is a script. TeX sets them at 0.7.
const SCRIPT_SIZE: f32 = 0.9;
/// What rounding does to a position, in points.
const ROUNDING: f32 = 0.1;
/// The size of small capitals that are faked by shrinking capitals, as a share of the full size.
pub const SMALL_CAPS: RangeInclusive<f32> = 0.74..=0.84;

/// A glyph's position along and across its direction of writing.
#[inline]
fn position(glyph: &Glyph) -> (f32, f32) {
    let (dx, dy) = glyph.direction();
    (glyph.x * dx + glyph.y * dy, glyph.y * dx - glyph.x * dy)
}

#[inline]
fn is_math(glyph: &Glyph, page: &Page) -> bool {
    page.fonts[usize::from(glyph.font)].style.math
}

pub fn split(page: &Page) -> Vec<Line> {
    let mut runs = Vec::new();
    let mut rest = &page.glyphs[..];
    while let Some(start) = rest.iter().position(|glyph| glyph.char != ' ') {
        let (length, lead) = extent(&rest[start..], page);
        let (glyphs, after) = rest[start..].split_at(length);
        runs.push(spell(glyphs, lead, page));
        rest = after;
    }
    runs
}

/// How many of `glyphs` make the next run, and the full-size glyph that gives its baseline.
fn extent<'a>(glyphs: &'a [Glyph], page: &Page) -> (usize, &'a Glyph) {
    let mut lead = &glyphs[0];
    let (start, mut baseline) = position(lead);
    let mut end = start + lead.width;
    for (index, glyph) in glyphs.iter().enumerate().skip(1) {
        if glyph.char == ' ' {
            continue;
        }
        let (along, across) = position(glyph);
        let step = Step {
            gap: along - end,
            shift: (across - baseline).abs(),
            from_start: along - start,
        };
        if !step.stays_in_run(lead, glyph, page) {
            return (index, lead);
        }
        end = end.max(along + glyph.width);
        if outranks(glyph, lead, page) {
            (lead, baseline) = (glyph, across);
        }
    }
    (glyphs.len(), lead)
}

/// Where a glyph lies from a run, in points.
struct Step {
    /// From the run's end.
    gap: f32,
    /// From its baseline.
    shift: f32,
    from_start: f32,
}

impl Step {
    #[inline]
    fn stays_in_run(&self, lead: &Glyph, glyph: &Glyph, page: &Page) -> bool {
        /// A big operator hangs from its top, this many ems off the baseline.
        const OPERATOR_SHIFT: f32 = 1.2;
        /// In ems: an accent steps back over its letter, and a denominator under its numerator.
        const ACCENT_BACK: f32 = 1.1;
        const DENOMINATOR_BACK: f32 = 8.0;
        /// A fraction's type is under this share of its line's.
        const FRACTION_SIZE: f32 = 0.85;
        if (glyph.angle, glyph.graphic, glyph.visibility)
            != (lead.angle, lead.graphic, lead.visibility)
        {
            return false;
        }
        let em = lead.size.max(glyph.size);
        // A line's number may stand nearer to it than any other run would.
        let smaller = if glyph.size < lead.size { glyph } else { lead };
        if self.gap > RULER_GAP * em
            && smaller.char.is_ascii_digit()
            && smaller.size < FRACTION_SIZE * em
            && !is_math(smaller, page)
        {
            return false;
        }
        let is_operator = || {
            self.shift <= OPERATOR_SHIFT * em
                && self.gap > -ROUNDING
                && (is_math(glyph, page) || is_math(lead, page))
        };
        let is_level = self.shift <= SCRIPT_SHIFT * em || is_operator();
        let back = if glyph.size < FRACTION_SIZE * em {
            DENOMINATOR_BACK
        } else {
            ACCENT_BACK
        };
        is_level && (-back * em..=RUN_GAP * em).contains(&self.gap) && self.from_start >= -em / 2.0
    }
}

/// Whether a glyph tells the run's baseline better than the lead so far, which may be a script or a
/// symbol.
#[inline]
fn outranks(glyph: &Glyph, lead: &Glyph, page: &Page) -> bool {
    /// `microtype` stretches type by up to this factor.
    const STRETCH: f32 = 1.02;
    let follows_symbol =
        glyph.size > SCRIPT_SIZE * lead.size && lead.font != glyph.font && is_math(lead, page);
    (glyph.size > STRETCH * lead.size || follows_symbol) && !is_math(glyph, page)
}

fn spell(glyphs: &[Glyph], lead: &Glyph, page: &Page) -> Line {
    /// A superscript stands this many ems above the baseline, at the least.
    const RAISED: f32 = 0.2;
    let baseline = position(lead).1;
    let tracking = tracking(glyphs);
    let is_small = |glyph: &Glyph| {
        glyph.size < lead.size
            && SMALL_CAPS.contains(&(glyph.size / lead.size))
            && (position(glyph).1 - baseline).abs() < ROUNDING
            && !is_math(glyph, page)
    };
    // Text that is merely smaller, as an affiliation after a name, has lower-case letters too.
    let is_small_word = |three: &[Glyph]| {
        three
            .iter()
            .all(|glyph| glyph.char.is_ascii_lowercase() && is_small(glyph))
    };
    let has_small_text = LazyCell::new(|| glyphs.windows(3).any(is_small_word));

    let mut text = String::with_capacity(glyphs.len() + glyphs.len() / 4);
    let mut words: Vec<Word> = Vec::with_capacity(glyphs.len() / 4 + 1);
    let (mut end, mut after_space) = (f32::MIN, false);
    for glyph in glyphs {
        if glyph.char == ' ' {
            after_space = true;
            continue;
        }
        let (along, across) = position(glyph);
        let is_small_capital = is_small(glyph) && glyph.char.is_uppercase() && !*has_small_text;
        let (char, size) = if is_small_capital {
            (
                glyph.char.to_lowercase().next().unwrap_or(glyph.char),
                lead.size,
            )
        } else {
            (glyph.char, glyph.size)
        };
        let is_spaced =
            !words.is_empty() && along - end > least_space(size, lead.size, tracking, after_space);
        if is_spaced {
            text.push(' ');
        }
        let start = text.len() as u32;
        text.push(char);
        let raised = baseline - across > RAISED * lead.size && glyph.size < SCRIPT_SIZE * lead.size;
        let style = page.fonts[usize::from(glyph.font)].style;
        let letter = Word {
            bytes: start..text.len() as u32,
            rect: glyph.rect(),
            size,
            font: glyph.font,
            style,
            colour: glyph.colour,
            raised,
        };
        match words.last_mut() {
            Some(word) if !is_spaced && word.is_set_like(&letter) => word.append(&letter),
            _ => words.push(letter),
        }
        (end, after_space) = (end.max(along + glyph.width), false);
    }
    Line {
        size: size_of(&words, text.len(), lead),
        rect: Rect::around(words.iter().map(|word| word.rect)),
        baseline: lead.y,
        angle: lead.angle,
        graphic: lead.graphic,
        visibility: lead.visibility,
        text,
        words,
    }
}

/// The gap, in points, from which there is a space before a glyph of this size.
#[inline]
fn least_space(size: f32, line_size: f32, tracking: f32, is_typed: bool) -> f32 {
    /// A space that the file holds as a character counts from this many ems.
    const TYPED_GAP: f32 = 0.03;
    /// Tiny scripts are spaced like ordinary ones, which have this share of the line's size.
    const SCRIPT: f32 = 0.7;
    if is_typed {
        return TYPED_GAP * size;
    }
    (WORD_GAP + tracking) * size.max(SCRIPT * line_size)
}

/// The lead's size if a quarter of the run has it, and else that of the longest word.
fn size_of(words: &[Word], bytes: usize, lead: &Glyph) -> f32 {
    /// As a share of the lead's size.
    const FULL_SIZE: f32 = 0.95;
    let full_size = words
        .iter()
        .filter(|word| word.size > FULL_SIZE * lead.size);
    if full_size.map(|word| word.bytes.len()).sum::<usize>() * 4 > bytes {
        return lead.size;
    }
    let longest = words
        .iter()
        .filter(|word| !word.raised)
        .max_by_key(|word| word.bytes.len());
    longest.map_or(lead.size, |word| word.size)
}

/// The extra space after every letter of a letter-spaced run, in ems; 0 for ordinary text.
fn tracking(glyphs: &[Glyph]) -> f32 {
    const FEWEST_LETTERS: usize = 6;
    /// In ems. Ordinary text has such a kern now and then, but not after every letter.
    const SPREAD: f32 = 0.06;
    let gaps = glyphs
        .windows(2)
        .map(|pair| (pair[1].x - pair[0].x - pair[0].width) / pair[0].size);
    if glyphs.len() < FEWEST_LETTERS
        || glyphs[0].angle != 0
        || !gaps.clone().all(|gap| gap > SPREAD)
    {
        return 0.0;
    }
    // A row of one-digit cells is spread too.
    let letters = glyphs
        .iter()
        .filter(|glyph| glyph.char.is_alphabetic())
        .count();
    if letters * 4 <= glyphs.len() * 3 {
        return 0.0;
    }
    gaps.fold(f32::MAX, f32::min)
}
