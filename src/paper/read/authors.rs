//! The names under the title.

use super::front::Front;
use crate::identity::name;
use crate::layout::{Line, Sheet, Word};
use crate::text::{Cue, Lexicon, Text};

/// A gap this wide, in ems, parts two names that have no comma between them.
const NAME_GAP: f32 = 0.62;
/// In points: how far the baselines of one row, and the sizes of one type, may differ.
const SAME_ROW: f32 = 2.0;
const SAME_SIZE: f32 = 0.3;
/// A line within this many ems under an affiliation is the rest of its address.
const NEXT_LINE: f32 = 1.6;
/// Type under this share of its line's size is an affiliation or a mark.
const SMALL: f32 = 0.8;

pub fn find(front: &Front, sheets: &[Sheet], lexicon: &Lexicon) -> Vec<String> {
    let Some(title) = front.title.last().map(|id| id.of(sheets)) else {
        return Vec::new();
    };
    let below = front
        .others
        .iter()
        .map(|id| id.of(sheets))
        .filter(|block| block.rect.top > title.rect.top);
    let mut lines: Vec<&Line> = below.flat_map(|block| &block.lines).collect();
    lines.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut byline = Byline {
        lexicon,
        names: Vec::new(),
        first_word: None,
        last_affiliation: None,
        broken_name: None,
    };
    for row in lines.chunk_by_mut(|a, b| (a.baseline - b.baseline).abs() < SAME_ROW) {
        row.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
        let text = Text::unplaced(
            row.iter()
                .map(|line| line.text.as_str())
                .collect::<Vec<_>>()
                .join(" "),
            lexicon,
        );
        if byline.names.is_empty() && text.has(Cue::PlaceholderAuthor) {
            break;
        }
        byline.read(row, &text);
    }
    byline.names
}

/// The author block, as far as it has been read.
struct Byline<'a> {
    lexicon: &'a Lexicon,
    names: Vec<String>,
    /// Of the latest row of names. All names are set alike.
    first_word: Option<&'a Word>,
    /// The baseline of the latest row that is set like the names and holds none.
    last_affiliation: Option<f32>,
    /// A given name at the end of a row.
    broken_name: Option<String>,
}

impl<'a> Byline<'a> {
    fn read(&mut self, row: &[&'a Line], text: &Text) {
        let first = row[0];
        let Some(lead) = first
            .words
            .iter()
            .find(|word| !word.raised && !word.style.math)
        else {
            return;
        };
        if self.first_word.is_some_and(|known| {
            known.font != lead.font || (known.size - lead.size).abs() >= SAME_SIZE
        }) {
            return;
        }
        let pieces = self.pieces_of(row);
        // An address runs on in the lines under its institution, and "Hong Kong" reads like a name.
        let continues_address = self
            .last_affiliation
            .is_some_and(|above| first.baseline - above < NEXT_LINE * lead.size);
        if continues_address
            || first.words[0].raised
            || !pieces.first().is_some_and(|piece| self.is_name(piece))
        {
            if self.first_word.is_some() {
                self.last_affiliation = Some(first.baseline);
            }
            return;
        }
        self.first_word = Some(lead);
        // "Ada Kim, Quoll University, Chile": the names end where the affiliation starts.
        let has_affiliation = text.has(Cue::Affiliation) && text.as_str().contains(',');
        let ends_in_mark = first.words.last().is_some_and(|word| word.raised);
        self.broken_name = pieces
            .last()
            .filter(|last| !has_affiliation && !ends_in_mark && !last.contains(' '))
            .cloned();
        for piece in pieces {
            if self.is_name(&piece) {
                self.names.push(piece);
            } else if has_affiliation {
                break;
            }
        }
    }

    fn pieces_of(&mut self, row: &[&Line]) -> Vec<String> {
        let is_grade = |piece: &String| {
            piece.ends_with("Member") || ["Fellow", "IEEE", "ACM"].contains(&piece.as_str())
        };
        let mut pieces: Vec<String> = row
            .iter()
            .flat_map(|line| pieces(line))
            .filter(|piece| !is_grade(piece))
            .collect();
        if let Some(family) = pieces.first_mut()
            && let Some(given) = self.broken_name.take()
        {
            *family = format!("{given} {family}");
        }
        let is_inverted = self.names.is_empty()
            && pieces.len() == 2
            && pieces.iter().all(|piece| !piece.contains(' '));
        if is_inverted {
            vec![pieces.join(", ")]
        } else {
            pieces
        }
    }

    fn is_name(&self, piece: &str) -> bool {
        name::is_shaped_like_name(piece)
            && !Text::unplaced(piece, self.lexicon).has(Cue::NotAnAuthor)
    }
}

/// Splits a line at commas, "and", affiliation marks and wide gaps.
fn pieces(line: &Line) -> Vec<String> {
    let mut marked = String::new();
    let mut end = line.rect.left;
    for word in &line.words {
        let (text, gap) = (line.word(word), word.rect.left - end);
        end = word.rect.right;
        let is_mark = word.raised || word.style.math || word.size < SMALL * line.size;
        if is_mark || matches!(text, "and" | "AND" | "&") {
            marked.push(',');
            continue;
        }
        if gap > NAME_GAP * word.size {
            marked.push(',');
        } else if line.is_spaced(word) {
            marked.push(' ');
        }
        marked.push_str(text);
    }
    let parts_names =
        |c: char| ",;*∗†‡§¶·•".contains(c) || matches!(c, '0'..='9' | '\u{e000}'..='\u{f8ff}');
    let trimmed = marked
        .split(parts_names)
        .map(|piece| piece.trim_matches(|c: char| !c.is_alphabetic() && c != '.'));
    trimmed
        .filter(|piece| piece.chars().count() > 1)
        .map(str::to_owned)
        .collect()
}
