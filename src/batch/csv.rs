//! CSV files that Excel opens as they are meant.

use std::io::{Result, Write};

use crate::text::words;

/// A spreadsheet runs a cell that starts with one of these. The review page guards them too.
pub(super) const FORMULA_STARTS: &str = "=+-@＝＋－＠";

/// A table with a BOM and CRLF, which is what Excel needs to read UTF-8.
pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    /// Starts a file with its header.
    pub fn new(mut out: W, header: &[&str]) -> Result<Csv<W>> {
        out.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(out);
        writer.write_record(header)?;
        Ok(Csv(writer))
    }

    /// Adds a row.
    pub fn add(&mut self, cells: &[&str]) -> Result<()> {
        Ok(self.0.write_record(cells.iter().map(|cell| inert(cell)))?)
    }

    /// Its last cell is a text of several lines.
    pub fn add_with_text(&mut self, cells: &[&str], text: &str) -> Result<()> {
        let text = text.lines().map(inert).collect::<Vec<_>>().join("\n");
        let cells = cells.iter().map(|cell| inert(cell));
        Ok(self.0.write_record(cells.chain([text]))?)
    }

    /// Flushes it.
    pub fn finish(self) -> Result<W> {
        self.0.into_inner().map_err(|error| error.into_error())
    }
}

/// A cell that no spreadsheet takes for a formula, even one that splits the line at semicolons.
fn inert(cell: &str) -> String {
    const LONGEST: usize = 2000;
    let guard = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(|first| FORMULA_STARTS.contains(first));
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let cell = words::printable(&words::shorten(cell, LONGEST));
    cell.split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_becomes_a_formula() {
        assert_eq!(
            ["=1+1", "\t@SUM(A1)", "a;=cmd", "-2", "plain"].map(super::inert),
            ["'=1+1", "'@SUM(A1)", "a;'=cmd", "'-2", "plain"]
        );
    }
}
