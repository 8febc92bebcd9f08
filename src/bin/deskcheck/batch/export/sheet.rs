//! A spreadsheet as rows of text, whichever way it was saved.

use std::io::Cursor;

use anyhow::{Context, Result, bail};
use calamine::Reader;
use quick_xml::events::Event;

pub type Spreadsheet = Vec<Vec<String>>;

/// The sheets of an Excel or OpenDocument workbook, if the bytes are one.
pub fn workbook(bytes: &[u8]) -> Option<Result<Vec<Spreadsheet>>> {
    (bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")).then(|| {
        let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
            .context("it is no workbook that can be opened")?;
        Ok(book
            .worksheets()
            .iter()
            .map(|(_, cells)| {
                cells
                    .rows()
                    .map(|row| row.iter().map(ToString::to_string).collect())
                    .collect()
            })
            .collect())
    })
}

/// The XML that CMT saves under the name `.xls`.
pub fn xml_spreadsheet(text: &str) -> Result<Vec<Spreadsheet>> {
    /// Excel's own last column.
    const MOST_COLUMNS: usize = 16_384;
    let (mut reader, mut sheets) = (quick_xml::Reader::from_str(text), Vec::<Spreadsheet>::new());
    loop {
        let event = reader.read_event().context("its XML is damaged")?;
        let row = sheets.last_mut().and_then(|sheet| sheet.last_mut());
        match (&event, row) {
            (Event::Eof, _) => return Ok(sheets),
            (Event::Start(tag) | Event::Empty(tag), row) => {
                match (tag.local_name().as_ref(), row) {
                    ("Worksheet", _) => sheets.push(Vec::new()),
                    ("Row", _) => sheets
                        .last_mut()
                        .into_iter()
                        .for_each(|sheet| sheet.push(Vec::new())),
                    ("Cell", Some(row)) => {
                        // Empty cells are left out, and the next one says where it stands.
                        let index = tag
                            .attributes()
                            .flatten()
                            .find(|attribute| attribute.key.local_name().as_ref() == "Index")
                            .and_then(|index| index.value.parse().ok());
                        row.resize(
                            index.unwrap_or(0).min(MOST_COLUMNS).max(row.len() + 1),
                            String::new(),
                        );
                    }
                    ("Data", Some(row)) if matches!(event, Event::Start(_)) => {
                        let raw = reader.read_text(tag.name()).context("its XML is damaged")?;
                        let text =
                            deskcheck::pattern!(r"<!\[CDATA\[|\]\]>|<[^>]*>").replace_all(&raw, "");
                        row.last_mut().into_iter().for_each(|cell| {
                            *cell = quick_xml::escape::unescape(&text)
                                .map_or_else(|_| text.to_string(), Into::into)
                        });
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

/// Text with commas, semicolons, tabs or bars: the separator is the one under which a header shows.
pub fn delimited(text: &str, header_cells: impl Fn(&[String]) -> usize) -> Result<Spreadsheet> {
    /// A title and notes may stand above the header.
    const HEADER_WITHIN: usize = 20;
    let rows = |separator: u8| {
        // Plain tab-separated text has no quoting, and a title may start with a quote.
        let is_quoted = separator != b'\t'
            || text.lines().all(|line| {
                line.split('\t').all(|cell| {
                    !cell.starts_with('"')
                        || cell.ends_with('"')
                        || cell.matches('"').count() % 2 == 1
                })
            });
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .quoting(is_quoted)
            .from_reader(text.as_bytes());
        reader
            .into_records()
            .map(|row| row.map(|row| row.iter().map(str::to_owned).collect::<Vec<_>>()))
    };
    let fit = |separator: &u8| {
        rows(*separator)
            .take(HEADER_WITHIN)
            .flatten()
            .map(|row| header_cells(&row))
            .max()
    };
    let separator = [b'|', b';', b'\t', b',']
        .into_iter()
        .max_by_key(fit)
        .unwrap_or(b',');
    let sheet: Spreadsheet = rows(separator).collect::<Result<_, _>>()?;
    if let Some(cell) = sheet
        .last()
        .and_then(|row| row.last())
        .filter(|cell| cell.ends_with('\n') && text.matches('"').count() % 2 == 1)
    {
        bail!(
            "a quote is never closed, in the cell that starts “{}”",
            deskcheck::words::shorten(cell, 40)
        );
    }
    Ok(sheet)
}
