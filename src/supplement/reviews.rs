//! The reviews that a paper got elsewhere.

use super::nature;
use crate::text::title::Title;
use crate::text::{Cue, Lexicon, Text};

/// A data set of reviews has a form's fields too, so the file must open with the paper's `title`, or else
/// be called so and lie outside the data.
pub fn are_in(member: &str, content: &[u8], title: Option<&Title>, lexicon: &Lexicon) -> bool {
    const OPENING: usize = 6000;
    const FEWEST_FIELDS: usize = 2;
    let name = nature::file_name(member).to_lowercase();
    let is_called_so = ["review", "rebuttal", "decision"]
        .iter()
        .any(|word| name.contains(word));
    if !is_called_so
        || !["txt", "md", "tex", "eml", "html"].contains(&nature::ending(member).as_str())
    {
        return false;
    }
    let opening = String::from_utf8_lossy(&content[..content.len().min(OPENING)]);
    let has_title = title.is_some_and(|title| {
        opening
            .lines()
            .take(20)
            .any(|line| Title::new(line).is_version_of(title))
    });
    let is_prompt = member.to_lowercase().contains("prompt");
    Text::unplaced(opening, lexicon)
        .all()
        .cues(Cue::ReviewField)
        .count()
        >= FEWEST_FIELDS
        && (has_title || !nature::is_in_data_folder(member) && !is_prompt)
}
