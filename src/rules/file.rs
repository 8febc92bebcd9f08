//! A paper, with what several rules need worked out once.

use crate::catalogue::{self, Catalogue, CatalogueError, Cited, Lookup, Standing};
use crate::measure::pixels::Pixels;
use crate::mentions::address::{self, Address};
use crate::mentions::remark::Remark;
use crate::mentions::{self, Mention, Thing, Vocabulary};
use crate::numbers::claim::{self, Claim};
use crate::numbers::derived::{self, Misfit};
use crate::paper::exhibit::float;
use crate::paper::exhibit::table::Table;
use crate::paper::refer::pointer::{self, Pointer};
use crate::paper::{Exhibit, ExhibitKind, Float, Paper, Passage, Role, Shows};
use crate::parallel;
use crate::pdf::Reader;
use crate::text::{Cue, Span, words};
use crate::venue::Template;

pub struct File<'a> {
    pub paper: &'a Paper,
    pub pixels: Pixels<'a>,
    pub template: Option<Template>,
    pub addresses: Vec<Address<'a>>,
    pub vocabulary: Vocabulary<'a>,
    /// The things in it that may say who wrote it.
    pub mentions: Vec<Mention<'a>>,
    /// What co-authors may have written to each other, for each of the paper's surfaces.
    pub remarks: Vec<Vec<Remark<'a>>>,
    pub claims: Vec<Claim<'a>>,
    pub pointers: Vec<(&'a Passage, Pointer<'a>)>,
    pub floats: Vec<Float<'a>>,
    /// The cells that do not follow from the others of their table.
    pub misfits: Vec<(&'a Exhibit, Misfit)>,
    pub works: Vec<Work<'a>>,
    /// What there is to say of the sources that they were checked against: a date, a service that is shut.
    pub sources: Vec<String>,
}

/// An entry of the bibliography.
pub struct Work<'a> {
    pub entry: Span<'a>,
    pub cited: Cited,
    /// `None` where there was nothing to check it against.
    pub standing: Option<Standing>,
}

impl Work<'_> {
    fn all(paper: &Paper) -> Vec<Work<'_>> {
        let entries = paper.with_role(Role::Reference);
        let works = entries.map(|entry| Work {
            entry: entry.all(),
            cited: Cited::parse(entry.text.as_str()),
            standing: None,
        });
        works.collect()
    }
}

impl<'a> File<'a> {
    /// `main` is the paper that it belongs to, or the file itself.
    pub fn new(
        paper: &'a Paper,
        reader: &'a Reader,
        main: &Paper,
        template: Option<Template>,
        threads: usize,
    ) -> File<'a> {
        let (addresses, vocabulary) = (address::all(paper), Vocabulary::of(paper, main));

        let pointing = paper
            .passages
            .iter()
            .filter(|passage| passage.role != Role::Reference);
        let ((mentions, remarks), (claims, floats, works)) = parallel::both(
            threads,
            || mentions::in_paper(paper, &addresses, &vocabulary),
            || {
                (
                    claim::of_performance(paper),
                    float::all(paper),
                    Work::all(paper),
                )
            },
        );
        File {
            paper,
            pixels: Pixels::new(paper, reader),
            template,
            mentions,
            remarks,
            addresses,
            vocabulary,
            claims,
            pointers: pointing
                .flat_map(|passage| {
                    pointer::within(passage.all())
                        .into_iter()
                        .map(move |pointer| (passage, pointer))
                })
                .collect(),
            misfits: floats.iter().flat_map(misfits_in).collect(),
            floats,
            sources: Vec::new(),
            works,
        }
    }

    /// Checks whether its references exist, if there is anything to check them against.
    pub fn verify(
        &mut self,
        catalogues: &[Catalogue],
        lookup: Option<&dyn Lookup>,
    ) -> Result<(), CatalogueError> {
        if catalogues.is_empty() && lookup.is_none() {
            return Ok(());
        }
        let cited: Vec<&Cited> = self.works.iter().map(|work| &work.cited).collect();
        let standings = catalogue::verify(&cited, catalogues, lookup)?;
        let dates = catalogues.iter().filter_map(Catalogue::date);
        self.sources = dates
            .map(|date| format!("the catalogue is of {date}"))
            .chain(lookup.into_iter().flat_map(Lookup::shut))
            .collect();
        for (work, standing) in self.works.iter_mut().zip(standings) {
            work.standing = Some(standing);
        }
        Ok(())
    }

    /// Whether the text presents a link as the authors' own.
    pub fn is_own_link(&self, address: &Address<'_>) -> bool {
        let is_claimed = |mention: &Mention<'_>| {
            mention.thing == Thing::Link
                && mention.span.overlaps(address.span)
                && mention.signs.convince()
        };
        !address.in_references
            && (address.is_anonymous_mirror() || self.mentions.iter().any(is_claimed))
    }

    pub fn tables(&self) -> impl Iterator<Item = (&Float<'a>, &Table)> {
        self.floats
            .iter()
            .flat_map(|float| float.tables.iter().map(move |table| (float, table)))
    }

    /// How many tables the rules on cells could look at.
    pub fn tables_read(&self) -> String {
        let tables = self
            .floats
            .iter()
            .filter(|float| float.exhibit.kind == ExhibitKind::Table);
        let lost = words::labels(
            tables
                .filter(|float| float.tables.is_empty())
                .map(|float| float.exhibit.label()),
        );
        let read = format!("{} read", words::count(self.tables().count(), "table"));
        if lost.is_empty() {
            read
        } else {
            format!("{read}; the cells of {lost} could not be told apart, and were not checked")
        }
    }

    pub(super) fn has_experiments(&self) -> bool {
        let evaluates = self
            .paper
            .with_role(Role::Heading)
            .any(|heading| heading.text.has(Cue::EvaluationHeading));
        evaluates
            || !self.claims.is_empty()
            || self.floats.iter().any(|float| float.shows != Shows::Other)
    }
}

fn misfits_in<'a>(float: &Float<'a>) -> impl Iterator<Item = (&'a Exhibit, Misfit)> {
    float
        .tables
        .iter()
        .flat_map(derived::misfits)
        .map(|misfit| (float.exhibit, misfit))
}
