//! Comparing a PDF's words with text pasted into a conference system, TeX markup and all.

use similar::Algorithm;
use unicode_normalization::UnicodeNormalization;

use crate::text::{tex, words};

/// Letters and digits with their accents, and decimal points: what stays the same however a text is
/// set.
pub fn essence(text: &str) -> String {
    let letters: Vec<char> = text
        .nfkc()
        .flat_map(char::to_lowercase)
        .map(|c| if c == '×' { 'x' } else { c })
        .collect();
    let is_decimal_point = |at: usize| {
        letters[at] == '.'
            && at > 0
            && letters[at - 1].is_ascii_digit()
            && letters.get(at + 1).is_some_and(char::is_ascii_digit)
    };
    (0..letters.len())
        .filter(|&at| letters[at].is_alphanumeric() || is_decimal_point(at))
        .map(|at| letters[at])
        .collect()
}

pub struct Difference {
    /// Each change with a few words around it: `[-what the system has-] {+what the PDF has+}`.
    pub diff: String,
    /// The change may be only a macro, a citation or a formula that the two write differently.
    pub is_markup: bool,
}

pub fn difference(pasted: &str, printed: &str) -> Option<Difference> {
    /// The words shown on each side of a change.
    const CONTEXT: usize = 3;
    let held = tex::plain(pasted);
    if essence(&held) == essence(printed) {
        return None;
    }
    let (old, new): (Vec<&str>, Vec<&str>) = (
        held.split(' ').collect(),
        printed.split_whitespace().collect(),
    );
    let keys = |words: &[&str]| words.iter().map(|word| essence(word)).collect::<Vec<_>>();
    let (mut pieces, mut is_markup) = (Vec::new(), true);
    for step in similar::capture_diff_slices(Algorithm::Myers, &keys(&old), &keys(&new)) {
        let range = step.new_range();
        let (was, is) = (
            old[step.old_range()].join(" "),
            new[range.clone()].join(" "),
        );
        // Words may also be joined or parted differently.
        if essence(&was) == essence(&is) {
            continue;
        }
        is_markup &= could_be_markup(&was, &is, pasted);
        let before = new[range.start.saturating_sub(CONTEXT)..range.start].join(" ");
        let after = new[range.end..new.len().min(range.end + CONTEXT)].join(" ");
        pieces.push(
            format!("{before} {} {after}", marked(&was, &is))
                .trim()
                .to_owned(),
        );
    }
    (!pieces.is_empty()).then(|| Difference {
        diff: pieces.join(" … "),
        is_markup,
    })
}

fn marked(was: &str, is: &str) -> String {
    /// In characters.
    const LONGEST: usize = 120;
    let sides = [("[-", was, "-]"), ("{+", is, "+}")]
        .into_iter()
        .filter(|(_, words, _)| !words.is_empty());
    sides
        .map(|(open, words, close)| format!("{open}{}{close}", words::shorten(words, LONGEST)))
        .collect::<Vec<_>>()
        .join(" ")
}

/// A footnote's mark, a formula, or what a macro or citation in the pasted text printed.
fn could_be_markup(was: &str, is: &str, pasted: &str) -> bool {
    let (old, new) = (essence(was), essence(is));
    let gains_digit = new
        .strip_prefix(&old)
        .is_some_and(|rest| rest.len() == 1 && rest.starts_with(char::is_numeric));
    let is_greek_or_operator =
        |c: char| matches!(c, '\u{370}'..='\u{3ff}' | '\u{2200}'..='\u{22ff}');
    if gains_digit && !was.ends_with(char::is_numeric) || is.contains(is_greek_or_operator) {
        return true;
    }
    let is_citation = pasted.contains("\\cite") && is.contains(char::is_numeric);
    old.is_empty() && pasted.contains(['\\', '$']) && (!is.contains(' ') || is_citation)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_quotes_and_line_ends_are_no_difference() {
        let pasted = "\u{feff}\\textsc{Wren}: ``Fast'' \\\\ {LLM} caf\\'e---2.5$\\times$, 41\\% \
         less % a comment\r\nwaste";
        assert!(difference(pasted, "WREN: “Fast” LLM café—2.5×, 41% less waste").is_none());
        assert!(difference("41% less waste, 3x", "41% less waste, 3×").is_none());
    }

    #[test]
    fn a_word_a_digit_or_an_accent_is() {
        assert_eq!(
            difference("is 2.5 times as fast", "is 25 times as fast")
                .unwrap()
                .diff,
            "is [-2.5-] {+25+} times as fast"
        );
        assert!(!difference("Ines", "Inés").unwrap().is_markup);
    }
}
