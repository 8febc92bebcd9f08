//! The cheapest honest ways to win lines, ranked.

use serde::Serialize;

use super::budget::{self, Budget, Counting};
use crate::geometry::Place;
use crate::measure::savings::{self, Saving, SavingKind};
use crate::rules::{Check, Detail, Remedy, Skip};
use crate::text::words;

/// A page break may swallow a line that was won before it, so this share more is listed, and a few
/// lines besides.
const RESERVE_SHARE: f32 = 0.5;
const RESERVE_LINES: usize = 4;
/// How many lines are looked for in a paper that fits.
const BY_DEFAULT: usize = 5;
/// For more lines than this, so many big moves are offered first.
const A_FEW_LINES: usize = 8;
const MOVES: usize = 3;
/// A paper that is more lines over is not helped by single cuts.
const PAST_TRIMMING: usize = 60;
/// How many cuts the help of a finding names.
const IN_HELP: usize = 3;
/// How many characters of a paragraph's end are quoted.
const QUOTED: usize = 50;

/// Where to win lines. It serialises to the JSON of `docs/json.md`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fit {
    /// The version of the JSON format.
    pub schema: u32,
    /// The limit on the body's pages, if it is known.
    pub page_limit: Option<usize>,
    /// How many lines lie past it.
    pub lines_over: usize,
    /// How many lines were looked for.
    pub lines_wanted: usize,
    /// Floats and sections that could go to the appendix, if more than a few lines are wanted.
    pub moves: Vec<Cut>,
    /// The surest and cheapest first, with some in reserve.
    pub cuts: Vec<Cut>,
    /// Blank space that moving a float may or may not fill.
    pub holes: Vec<Cut>,
}

/// One way to win lines.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cut {
    kind: SavingKind,
    /// Its page, from 1.
    pub page: usize,
    /// How many lines it wins.
    pub lines: usize,
    /// How many characters must go; 0 where no text does.
    pub characters: usize,
    /// The short last line; empty for a figure or a hole.
    pub text: String,
    /// The figure or table that it is about.
    pub subject: Option<String>,
    /// What to do.
    pub advice: String,
    /// `file.tex:line`, where SyncTeX data was found.
    pub tex: Option<String>,
    #[serde(skip)]
    pub(crate) place: Place,
}

impl Fit {
    /// For `lines` lines, or else for those that the paper is over.
    pub(crate) fn wanted(on: &Check<'_>, lines: Option<usize>) -> Result<Fit, Skip> {
        let budget = match (Budget::of(on), lines) {
            (Ok(budget), _) => budget,
            (Err(_), Some(lines)) => return Ok(Fit::listing(on, lines, true)),
            (Err(skip), None) => return Err(skip),
        };
        let usual = if budget.over > 0 {
            budget.over
        } else {
            BY_DEFAULT
        };
        Ok(Fit::listing(on, lines.unwrap_or(usual), true).within(&budget))
    }

    /// For the lines that the paper is over.
    pub(super) fn for_overflow(on: &Check<'_>, budget: &Budget<'_>) -> Fit {
        // Trimming figures cannot save a paper that is pages over.
        let is_near_limit = budget.last_page == budget.limit.pages + 1;
        Fit::listing(on, budget.over, is_near_limit).within(budget)
    }

    fn within(self, budget: &Budget<'_>) -> Fit {
        Fit {
            page_limit: Some(budget.limit.pages),
            lines_over: budget.over,
            ..self
        }
    }

    fn listing(on: &Check<'_>, lines_wanted: usize, trims_plots: bool) -> Fit {
        let savings = savings::all(on.paper, &on.file.pixels, trims_plots, |passage| {
            budget::counting(on, passage) == Counting::Counts
        });
        let (mut holes, mut sure): (Vec<_>, Vec<_>) = savings.into_iter().partition(|saving| {
            matches!(saving.kind, SavingKind::FloatGap | SavingKind::EmptyColumn)
        });
        holes.sort_by_key(|saving| std::cmp::Reverse(saving.lines));
        // A hole is there because what follows does not fit, so it swallows what is won before it.
        let last_hole = holes.iter().map(|hole| hole.place.page).max().unwrap_or(0);
        let is_swallowed = |saving: &Saving<'_>| saving.place.page <= last_hole;
        // Of equal work, a late cut is the surer: fewer page breaks follow it.
        sure.sort_by_key(|saving| {
            (
                saving.characters / saving.lines,
                std::cmp::Reverse((saving.lines, saving.place.page)),
            )
        });
        let (early, late): (Vec<_>, Vec<_>) = sure.into_iter().partition(is_swallowed);
        let mut moves = if lines_wanted > A_FEW_LINES {
            savings::moves(on.paper)
        } else {
            Vec::new()
        };
        moves.sort_by_key(|saving| {
            (
                saving.lines < lines_wanted,
                is_swallowed(saving),
                saving.lines.abs_diff(lines_wanted),
            )
        });
        let enough = lines_wanted
            .saturating_add((RESERVE_SHARE * lines_wanted as f32) as usize)
            .saturating_add(RESERVE_LINES);
        let late = cheapest(late, enough);
        let early = cheapest(
            early,
            enough.saturating_sub(late.iter().map(|saving| saving.lines).sum()),
        );
        let cuts = late.iter().chain(&early).map(Cut::of).collect();
        Fit {
            schema: 1,
            page_limit: None,
            lines_over: 0,
            lines_wanted,
            moves: moves.iter().take(MOVES).map(Cut::of).collect(),
            cuts,
            holes: holes.iter().map(Cut::of).collect(),
        }
    }

    /// How many lines all its cuts win together.
    pub fn lines_won(&self) -> usize {
        self.cuts.iter().map(|cut| cut.lines).sum()
    }

    pub(super) fn remedy(&self) -> Remedy {
        let sentence = |cut: &Cut| format!("Page {}: {}.", cut.page, cut.advice);
        if self.lines_over > PAST_TRIMMING {
            return Remedy::CutText(Vec::new());
        }
        Remedy::CutText(
            self.moves
                .iter()
                .take(1)
                .chain(&self.cuts)
                .take(IN_HELP)
                .map(sentence)
                .collect(),
        )
    }

    pub(super) fn details(&self) -> Vec<Detail> {
        let detail = |lead, cut: &Cut| {
            Detail::new(
                format!("{lead}{}", words::count(cut.lines, "line")),
                None,
                &cut.advice,
                Some(cut.page),
            )
        };
        self.moves
            .iter()
            .chain(&self.cuts)
            .map(|cut| detail("", cut))
            .chain(self.holes.iter().map(|hole| detail("up to ", hole)))
            .collect()
    }
}

/// The first rooms that win `enough` lines. If all do not, the longest paragraphs give whole lines
/// too.
fn cheapest(mut savings: Vec<Saving<'_>>, enough: usize) -> Vec<Saving<'_>> {
    let mut won = 0;
    savings.retain(|saving| {
        let is_needed = won < enough;
        won += saving.lines;
        is_needed
    });
    for _ in won..enough {
        let longest = savings
            .iter_mut()
            .filter(|saving| saving.more_lines > 0)
            .max_by_key(|saving| saving.more_lines);
        let Some(longest) = longest else { break };
        longest.deepen();
    }
    savings
}

impl Cut {
    fn of(saving: &Saving<'_>) -> Cut {
        let subject = saving.exhibit.map(|exhibit| exhibit.label());
        let name = subject.as_deref().unwrap_or_default();
        let cut_from = |what: &str| {
            format!(
                "cut {} characters from {what} that ends “{}”",
                saving.characters,
                words::ending(saving.whole, QUOTED)
            )
        };
        let advice = match saving.kind {
            SavingKind::Paragraph => cut_from("the paragraph"),
            SavingKind::Heading => cut_from("the heading"),
            SavingKind::Caption => cut_from(&format!("the caption of {name}")),
            SavingKind::Move if subject.is_some() => format!("move {name} to the appendix"),
            SavingKind::Move => format!("move half of “{}” to the appendix", saving.whole),
            SavingKind::Border => format!("trim the blank border above and below {name}"),
            SavingKind::FloatGap => {
                format!("{name} has much room beside it: let it float ([t]), or move its source")
            }
            SavingKind::EmptyColumn => {
                "the column is partly empty: remove a forced break, or let what follows it float"
                    .into()
            }
        };
        Cut {
            kind: saving.kind,
            page: saving.place.page,
            lines: saving.lines,
            characters: saving.characters,
            text: saving.text.to_owned(),
            subject,
            advice,
            tex: None,
            place: saving.source,
        }
    }
}
