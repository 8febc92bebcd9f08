//! Every number of a submission, in its sentences and in its exhibits, and what each says again.
//!
//! The rules on numbers all ask here: whether a result has `evidence`, whether it has a `rival` in much
//! the same words, and whether it is `stale` beside an earlier build.

mod amount;
pub mod evidence;
pub mod rival;
pub mod stale;

pub use amount::Amount;

use crate::geometry::Place;
use crate::numbers::claim;
use crate::paper::exhibit::table::Table;
use crate::paper::{ExhibitKind, Float, Paper, Part, Passage, Role};
use crate::text::quantity::{self, Quantity, Unit};
use crate::text::{Cue, Span};

/// A file, with its exhibits read.
pub type Evidenced<'a> = (&'a Paper, &'a [Float<'a>]);

pub struct Trace<'a> {
    /// The paper, then its appendix.
    pub files: Vec<Evidenced<'a>>,
    /// In reading order.
    pub statements: Vec<Statement<'a>>,
    pub data: Vec<Datum<'a>>,
    statements_by_value: Index,
    data_by_value: Index,
}

/// A number in a sentence or a caption.
pub struct Statement<'a> {
    pub quantity: Quantity<'a>,
    pub paper: &'a Paper,
    pub passage: &'a Passage,
    /// In the abstract, introduction or conclusion.
    pub is_headline: bool,
    pub is_appended: bool,
}

/// A number in a table, or a label of a plot that is no tick.
pub struct Datum<'a> {
    pub amount: Amount,
    pub float: &'a Float<'a>,
    pub paper: &'a Paper,
    pub place: Place,
    pub is_appended: bool,
    /// Its table, row and column, where the table was read.
    pub cell: Option<(&'a Table, usize, usize)>,
}

/// Printed values in order, each with the index of what has it.
struct Index(Vec<(f64, usize)>);

impl Index {
    fn of(amounts: impl Iterator<Item = (Amount, usize)>) -> Index {
        let mut values: Vec<_> = amounts
            .map(|(amount, at)| (amount.number.value.abs(), at))
            .collect();
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        Index(values)
    }

    /// In their own order.
    fn near(&self, amount: Amount, share: f64) -> impl Iterator<Item = usize> + use<> {
        let within = |range: std::ops::RangeInclusive<f64>| {
            let first = self.0.partition_point(|(value, _)| value < range.start());
            self.0[first..]
                .iter()
                .take_while(move |(value, _)| value <= range.end())
                .map(|(_, at)| *at)
        };
        let mut found: Vec<usize> = amount.neighbourhoods(share).flat_map(within).collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter()
    }
}

impl<'a> Trace<'a> {
    pub fn new(files: Vec<Evidenced<'a>>) -> Trace<'a> {
        let (mut statements, mut data) = (Vec::new(), Vec::new());
        for (at, &(paper, floats)) in files.iter().enumerate() {
            statements.extend(
                paper
                    .writing()
                    .filter(|passage| passage.role != Role::Heading)
                    .flat_map(|passage| statements_in(paper, passage, at > 0)),
            );
            data.extend(
                floats
                    .iter()
                    .flat_map(|float| data_in(paper, float, at > 0)),
            );
        }
        let stated = statements.iter().enumerate().flat_map(|(at, statement)| {
            Amount::all_of(&statement.quantity).map(move |amount| (amount, at))
        });
        Trace {
            statements_by_value: Index::of(stated),
            data_by_value: Index::of(data.iter().map(|datum| datum.amount).zip(0..)),
            files,
            statements,
            data,
        }
    }

    /// The statements whose value lies within a share of an amount's, in any notation.
    pub fn statements_near(
        &self,
        amount: Amount,
        share: f64,
    ) -> impl Iterator<Item = &Statement<'a>> {
        self.statements_by_value
            .near(amount, share)
            .map(|at| &self.statements[at])
    }

    pub fn data_near(&self, amount: Amount, share: f64) -> impl Iterator<Item = &Datum<'a>> {
        self.data_by_value
            .near(amount, share)
            .map(|at| &self.data[at])
    }

    pub fn statements_of(&self, amount: Amount) -> impl Iterator<Item = &Statement<'a>> {
        self.statements_near(amount, 0.0)
            .filter(move |statement| statement.says(amount))
    }

    pub fn data_of(&self, amount: Amount) -> impl Iterator<Item = &Datum<'a>> {
        self.data_near(amount, 0.0)
            .filter(move |datum| amount.is_said_by(datum.amount))
    }
}

impl<'a> Statement<'a> {
    pub fn span(&self) -> Span<'a> {
        self.quantity.span
    }

    pub fn amount(&self) -> Amount {
        Amount::of(&self.quantity)
    }

    pub fn says(&self, amount: Amount) -> bool {
        Amount::all_of(&self.quantity).any(|own| amount.is_said_by(own))
    }

    /// "About 3", "over 90%": it is not meant to be met exactly.
    pub fn is_loose(&self) -> bool {
        let lead = self.span().before(2);
        lead.has_any(&[Cue::Hedge, Cue::AtLeast])
            || lead.has_word(&[
                "<", ">", "≤", "≥", "≈", "∼", "~", "above", "below", "under", "within", "than",
            ]) && !lead.has_word(&["up"])
    }

    /// Whether it is a measured value, and no setting, count or number of a section.
    pub fn is_result(&self) -> bool {
        let (amount, span) = (self.amount(), self.span());
        let is_setting = span.is_within(Cue::NotAResult)
            || span.is_within(Cue::Hardware)
            || span.before(2).has(Cue::PointerLabel)
            || matches!(amount.unit, Unit::Count(_));
        (amount.is_telling()
            || amount.unit.is_relative() && crate::numbers::result::is_result(&self.quantity))
            && !is_setting
    }

    /// "the abstract", "§5", "Table 2".
    pub fn home(&self) -> String {
        let mut exhibits = self.paper.exhibits.iter();
        match (self.passage.part, self.paper.section_of(self.passage)) {
            _ if let Some(exhibit) = exhibits.find(|exhibit| {
                std::ptr::eq(&self.paper.passages[exhibit.caption], self.passage)
            }) =>
            {
                exhibit.label()
            }
            (Part::Abstract, _) => "the abstract".to_owned(),
            (_, Some(section)) => section.label(),
            (_, None) => format!("page {}", self.span().page().unwrap_or(1)),
        }
    }
}

impl Datum<'_> {
    /// "“Wren” under “Latency”".
    pub fn name(&self) -> Option<String> {
        let (table, row, column) = self.cell?;
        Some(format!(
            "“{}” under “{}”",
            table.rows[row].label(),
            table.headers[column]
        ))
    }
}

fn statements_in<'a>(
    paper: &'a Paper,
    passage: &'a Passage,
    is_appendix: bool,
) -> impl Iterator<Item = Statement<'a>> {
    let is_headline =
        !is_appendix && passage.role == Role::Prose && claim::is_headline(paper, passage);
    let is_appended = is_appendix || passage.part == Part::Appendix;
    quantity::within(passage.all())
        .into_iter()
        .map(move |quantity| Statement {
            quantity,
            paper,
            passage,
            is_headline,
            is_appended,
        })
}

/// All its printed numbers, with the cell of each that opens one. A cell may also hold a spread or a gain.
fn data_in<'a>(paper: &'a Paper, float: &'a Float<'a>, is_appendix: bool) -> Vec<Datum<'a>> {
    let (page, is_appended) = (
        float.exhibit.place.page,
        is_appendix || float.exhibit.part == Part::Appendix,
    );
    let datum = |amount, place, cell| Datum {
        amount,
        float,
        paper,
        place,
        is_appended,
        cell,
    };
    let mut data = Vec::new();
    for table in &float.tables {
        for (row, cells) in table.rows.iter().enumerate() {
            let values = cells.cells.iter().enumerate().filter_map(|(column, cell)| {
                Some((column, cell.as_ref()?.rect, cell.as_ref()?.value()?))
            });
            data.extend(values.map(|(column, rect, value)| {
                datum(
                    Amount {
                        number: value.number,
                        unit: value.unit,
                    },
                    Place { page, rect },
                    Some((table, row, column)),
                )
            }));
        }
    }
    let in_cells: rustc_hash::FxHashSet<u64> =
        data.iter().map(|datum| datum.amount.digits()).collect();
    for found in float.content.map(quantity::within).unwrap_or_default() {
        let place = found.span.place().unwrap_or(float.exhibit.place);
        let amounts = Amount::all_of(&found)
            .filter(|amount| !in_cells.contains(&amount.digits()) && !is_tick(float, &found));
        data.extend(amounts.map(|amount| datum(amount, place, None)));
    }
    data
}

fn is_tick(float: &Float<'_>, number: &Quantity<'_>) -> bool {
    if float.exhibit.kind == ExhibitKind::Table {
        return false;
    }
    let is_on_axis = number.span.place().is_some_and(|place| {
        let mut ticks = float.axes.iter().flat_map(|axis| &axis.ticks);
        ticks.any(|tick| tick.rect.holds_centre_of(place.rect))
    });
    // Not every axis is made out. Ticks are round, and a bar's label seldom is.
    let is_round = (number.number.value * 2.0).fract() == 0.0;
    is_on_axis || number.unit == Unit::None && is_round
}

/// Traces papers whose exhibits have not been read yet.
pub fn of_papers<T>(papers: &[&Paper], work: impl FnOnce(&Trace<'_>) -> T) -> T {
    let floats: Vec<_> = papers
        .iter()
        .map(|paper| crate::paper::exhibit::float::all(paper))
        .collect();
    work(&Trace::new(
        papers
            .iter()
            .zip(&floats)
            .map(|(paper, floats)| (*paper, &floats[..]))
            .collect(),
    ))
}
