//! Parts tables that stand above one another under one caption.

use super::{Ruling, Strip};
use crate::geometry::Rect;
use crate::text::pattern;

/// The strips of each sub-table, without their sub-captions.
pub fn at_new_heads(strips: Vec<Strip>, ruling: &Ruling, panel: Rect) -> Vec<Vec<Strip>> {
    let starts: Vec<bool> = (0..strips.len())
        .map(|at| opens_head(&strips, at, ruling, panel))
        .collect();
    let mut parts: Vec<Vec<Strip>> = vec![Vec::new()];
    let mut has_data = false;
    for (strip, is_head) in strips.into_iter().zip(starts) {
        if is_head && has_data {
            parts.push(Vec::new());
            has_data = false;
        }
        let last = parts.len() - 1;
        has_data |= strip.values() > 0 && parts[last].iter().any(|above| above.cells.len() > 1);
        parts[last].push(strip);
    }
    for part in &mut parts {
        part.pop_if(|last| last.is_subcaption());
        if part.first().is_some_and(Strip::is_subcaption) {
            part.remove(0);
        }
    }
    parts
}

/// A strip of names under a rule, with numbers soon below it.
fn opens_head(strips: &[Strip], at: usize, ruling: &Ruling, panel: Rect) -> bool {
    /// A head has no more strips than this.
    const DEPTH: usize = 3;
    let strip = &strips[at];
    let Some(above) = at.checked_sub(1).map(|above| &strips[above]) else {
        return false;
    };
    if strip.cells.len() < 2 || !ruling.spans(panel, above.middle..strip.middle) {
        return false;
    }
    if above.is_subcaption() && strip.values() == 0 {
        return true;
    }
    let is_name = |text: &str| {
        text.contains(char::is_alphabetic)
            && !pattern!(r"(?i)^(oo[mt]|n/?a|yes|no|none|x|fail\w*|timeout)$").is_match(text)
    };
    let is_data = |below: &Strip| below.values() * 2 >= below.cells.len();
    strip.values() == 0
        && strip.cells.iter().all(|cell| is_name(&cell.text))
        && is_data(above)
        && strips[at + 1..].iter().take(DEPTH).any(is_data)
}
