//! Lines to running text: hyphenation undone, broken addresses mended, every word still tied to its
//! place.

use std::borrow::Cow;

use super::runs::SMALL_CAPS;
use super::seam::{self, Break, Compounds, Seam};
use super::{Line, Sheet, Word};
use crate::geometry::Place;
use crate::text::{Anchor, Lexicon, Text};

pub struct Joiner<'a> {
    pub lexicon: &'a Lexicon,
    compounds: Compounds,
}

impl<'a> Joiner<'a> {
    pub fn new(sheets: &[Sheet], lexicon: &'a Lexicon) -> Self {
        Joiner {
            lexicon,
            compounds: Compounds::of(sheets),
        }
    }

    /// The text of a paragraph's lines, each given with its page.
    pub fn paragraph<'l>(&self, lines: impl IntoIterator<Item = (usize, &'l Line)>) -> Text {
        self.join(lines, true, |string, last, next| {
            match Break::new(string, last, next).seam(&self.compounds) {
                Seam::Space => string.push(' '),
                Seam::DropHyphen => _ = string.pop(),
                Seam::Closed => {}
            }
        })
    }

    /// The text of lines that do not run on, such as a figure's labels. Each is its own sentence.
    pub fn list<'l>(&self, lines: impl IntoIterator<Item = (usize, &'l Line)>) -> Text {
        self.join(lines, false, |string, _, _| string.push('\n'))
    }

    fn join<'l>(
        &self,
        lines: impl IntoIterator<Item = (usize, &'l Line)>,
        runs_on: bool,
        between: impl Fn(&mut String, &Line, &Line),
    ) -> Text {
        let mut lines: Vec<(usize, Cow<'_, Line>)> = lines
            .into_iter()
            .map(|(page, line)| (page, Cow::Borrowed(line)))
            .collect();
        for at in 1..lines.len() {
            if let Some(lowered) =
                as_small_capitals(&lines[at - 1].1, &lines[at].1).filter(|_| runs_on)
            {
                lines[at].1 = Cow::Owned(lowered);
            }
        }
        let mut string =
            String::with_capacity(lines.iter().map(|(_, line)| line.text.len() + 2).sum());
        let mut anchors = Vec::with_capacity(lines.iter().map(|(_, line)| line.words.len()).sum());
        for (index, (page, line)) in lines.iter().enumerate() {
            if index > 0 {
                between(&mut string, &lines[index - 1].1, line);
            }
            write_line(*page, line, &mut string, &mut anchors);
        }
        Text::new(string, anchors, self.lexicon)
    }
}

fn write_line(page: usize, line: &Line, string: &mut String, anchors: &mut Vec<Anchor>) {
    for (index, word) in line.words.iter().enumerate() {
        if index > 0 {
            string.push_str(if line.is_spaced(word) {
                " "
            } else {
                seam::at_script(line, &line.words[index - 1], word)
            });
        }
        anchors.push(Anchor {
            start: string.len(),
            place: Place {
                page,
                rect: word.rect,
            },
            size: word.size,
            style: word.style,
            colour: word.colour,
        });
        string.push_str(line.word(word));
    }
}

/// A line of a title in small capitals that opens with none of the large ones reads as capitals. The
/// line above it tells.
fn as_small_capitals(above: &Line, line: &Line) -> Option<Line> {
    /// The furthest that the lines of one title lie apart, in ems.
    const NEXT_LINE: f32 = 2.0;
    let is_small = |word: &&Word| {
        SMALL_CAPS.contains(&(word.size / above.size))
            && !word.raised
            && !word.style.math
            && !line.word(word).contains(char::is_lowercase)
    };
    let first = line
        .words
        .first()
        .filter(|word| is_small(word) && line.word(word).starts_with(char::is_uppercase))?;
    if !above.text.contains(char::is_lowercase)
        || (line.baseline - above.baseline) > NEXT_LINE * above.size
        || first.style != above.words[0].style
    {
        return None;
    }
    let mut lowered = line.clone();
    for word in line.words.iter().take_while(is_small) {
        lowered.text[word.bytes.start as usize..word.bytes.end as usize].make_ascii_lowercase();
    }
    Some(lowered)
}
