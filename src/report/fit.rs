//! `fit`'s list, for people and for scripts.

use crate::rules::{Cut, Fit};
use crate::text::words;

impl Fit {
    /// For scripts.
    pub fn to_json(&self) -> String {
        super::json(self)
    }

    /// For people.
    pub fn to_text(&self) -> String {
        let mut lines = vec![self.opening(), String::new()];
        if !self.moves.is_empty() {
            lines.extend(self.moves.iter().map(row));
            let is_enough = self.moves[0].lines >= self.lines_wanted;
            let next = if is_enough {
                "Or, with nothing moved:"
            } else {
                "No one move is enough. Take two, or add these:"
            };
            lines.extend([String::new(), next.into(), String::new()]);
        }
        lines.extend(self.cuts.iter().map(row));
        if !self.cuts.is_empty() {
            lines.push(String::new());
        }
        lines.push(self.closing());
        if !self.holes.is_empty() {
            lines.extend([
                String::new(),
                "Blank space that you may be able to fill:".into(),
            ]);
            lines.extend(self.holes.iter().map(row));
        }
        lines
            .iter()
            .map(|line| words::printable(line) + "\n")
            .collect()
    }

    fn opening(&self) -> String {
        let standing = match self.page_limit {
            None => String::new(),
            Some(pages) if self.lines_over == 0 => {
                format!("The body fits in {}. ", words::count(pages, "page"))
            }
            Some(pages) => format!(
                "The body runs {} past the limit of {}. ",
                words::count(self.lines_over, "line"),
                words::count(pages, "page")
            ),
        };
        format!(
            "{standing}The cheapest ways to win {}:",
            words::count(self.lines_wanted, "line")
        )
    }

    fn closing(&self) -> String {
        let won = words::count(self.lines_won(), "line");
        if self.lines_won() < self.lines_wanted {
            return format!(
                "These win only {won}. For the rest, move a figure, a table or a subsection \
                 to the appendix."
            );
        }
        format!(
            "Together these win {won}. A page break may swallow a few, so build again as you go."
        )
    }
}

fn row(cut: &Cut) -> String {
    let source = cut
        .tex
        .as_ref()
        .map_or(String::new(), |tex| format!("{tex}: "));
    format!(
        "  {:>8}  page {:<3} {source}{}",
        words::count(cut.lines, "line"),
        cut.page,
        cut.advice
    )
}
