//! Listings from the rows of a sheet.

use anyhow::{Result, bail};
use deskcheck::batch::{Listing, Listings};
use deskcheck::{pattern, words};

use super::field::{self, Field};
use super::sheet::Spreadsheet;
use super::{is_inactive, plain_id};

/// A sheet's header, with where each field stands.
struct Columns<'a> {
    header: &'a [String],
    /// Each with its rank and its index, the best of each field first.
    fields: Vec<(Field, usize, usize)>,
}

/// A sheet with no header adds nothing.
pub fn read(sheet: &Spreadsheet, listings: &mut Listings) -> Result<()> {
    let is_header = |row: &Vec<String>| {
        let is_id = |cell: &String| field::of(cell).is_some_and(|(field, _)| field == Field::Id);
        field::known_headers(row) > 1 && row.iter().any(is_id)
    };
    let Some(start) = sheet.iter().position(is_header) else {
        return Ok(());
    };
    let columns = Columns::new(&sheet[start]);
    if columns.numbers_people() {
        return Ok(());
    }
    columns.refuse_ambiguity(&sheet[start + 1..])?;
    for (index, row) in sheet.iter().enumerate().skip(start + 1) {
        let Some(id) = columns.id_of(row, index + 1)? else {
            continue;
        };
        let listing = listings.entry(id.clone()).or_default();
        let titles = listing
            .title
            .as_deref()
            .zip(columns.cell(row, Field::Title));
        if titles.is_some_and(|(known, title)| known != title) {
            bail!(
                "the column “{}” has {id} twice, with different titles (row {})",
                columns.id_name(),
                index + 1
            );
        }
        listing.take_in(columns.listing(row));
    }
    Ok(())
}

impl<'a> Columns<'a> {
    fn new(header: &'a [String]) -> Columns<'a> {
        let named = header.iter().enumerate();
        let mut fields: Vec<_> = named
            .filter_map(|(at, name)| field::of(name).map(|(field, rank)| (field, rank, at)))
            .collect();
        fields.sort();
        Columns { header, fields }
    }

    fn id_name(&self) -> &str {
        self.header[self.fields[0].2].trim()
    }

    /// Whether it is a list of people with numbers of their own, such as the committee.
    fn numbers_people(&self) -> bool {
        let has = |wanted| self.fields.iter().any(|(field, ..)| *field == wanted);
        self.id_name() == "#" && !has(Field::Title) && !has(Field::Authors)
    }

    fn refuse_ambiguity(&self, rows: &[Vec<String>]) -> Result<()> {
        for same in self.fields.chunk_by(|a, b| a.0 == b.0) {
            let &[(field, rank, first), (_, other_rank, second), ..] = same else {
                continue;
            };
            if rank == other_rank && rows.iter().any(|row| row.get(first) != row.get(second)) {
                bail!(
                    "the columns “{}” and “{}” could both be the {field:?}. Rename or delete one",
                    self.header[first].trim(),
                    self.header[second].trim()
                );
            }
        }
        Ok(())
    }

    fn cell<'r>(&self, row: &'r [String], wanted: Field) -> Option<&'r str> {
        let column = self.fields.iter().find(|column| column.0 == wanted)?;
        let cell = row.get(column.2)?.trim();
        (!["", "undefined", "N/A"].contains(&cell)).then_some(cell)
    }

    /// `None` for what stands between the submissions: a note, a total, the header again.
    fn id_of(&self, row: &[String], number: usize) -> Result<Option<String>> {
        let is_filled = |cell: &&String| !cell.trim().is_empty();
        if row
            .iter()
            .skip(self.header.len())
            .any(|cell| is_filled(&cell))
        {
            bail!(
                "row {number} has more cells than the header. Put quotes around a cell that holds \
                 the separator"
            );
        }
        let filled = row.iter().filter(is_filled).count();
        let Some(id) = self.cell(row, Field::Id) else {
            let is_submission = [Field::Title, Field::Authors].map(|field| self.cell(row, field));
            if filled > 2 || is_submission.iter().all(Option::is_some) {
                bail!(
                    "row {number} has nothing in the column “{}”",
                    self.id_name()
                );
            }
            return Ok(None);
        };
        let is_remark = id.contains(' ') && filled == 1
            || id.eq_ignore_ascii_case("total")
            || !id.contains(char::is_alphanumeric);
        let is_header = words::fold(id) == words::fold(self.id_name());
        Ok((!is_remark && !is_header).then(|| plain_id(id)))
    }

    fn listing(&self, row: &[String]) -> Listing {
        let cell = |field| self.cell(row, field);
        let is_deleted = cell(Field::Deleted).is_some_and(|said| said.eq_ignore_ascii_case("yes"));
        let forum = cell(Field::Forum).and_then(|link| link.rsplit('=').next());
        let mut listing = Listing {
            title: cell(Field::Title).map(str::to_owned),
            summary: cell(Field::Abstract).map(str::to_owned),
            track: cell(Field::Track).map(str::to_owned),
            is_inactive: is_deleted || cell(Field::Status).is_some_and(is_inactive),
            aliases: forum.map(str::to_owned).into_iter().collect(),
            ..Listing::default()
        };
        if cell(Field::Contact) != Some("nonauthor") {
            self.add_people(row, &mut listing);
        }
        listing
    }

    fn add_people(&self, row: &[String], listing: &mut Listing) {
        let cell = |field| self.cell(row, field).unwrap_or_default();
        listing.people.add_author(&format!(
            "{} {}",
            cell(Field::GivenName),
            cell(Field::FamilyName)
        ));
        for (name, value) in self.header.iter().zip(row) {
            if !pattern!(r"(?i)^\s*(co-?)?author[ _#]*\d+").is_match(name) {
                continue;
            }
            if pattern!("(?i)affil|inst|org").is_match(name) {
                listing.people.add_affiliation(value);
            } else {
                listing.people.add_authors(value);
            }
        }
        listing.people.add_authors(cell(Field::Authors));
        listing.people.add_emails(cell(Field::Emails));
        for name in cell(Field::Affiliations).split([';', '|', '\n']) {
            listing.people.add_affiliation(name);
        }
    }
}
