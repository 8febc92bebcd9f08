//! Telling venue, year and mode from a PDF. Notices go missing, so names, measures and type vote
//! too.

use serde::Serialize;

use super::margins::{Margins, year_in};
use super::{Profile, catalog};
use crate::geometry::Place;
use crate::measure::ruler;
use crate::measure::typography::{self, HeadingStyle};
use crate::paper::{Paper, Role};
use crate::text::{Cue, Span};

/// What each sign counts for. A notice outranks all else together; measures need one more sign.
const NOTICE: usize = 20;
const BLOCK: usize = 3;
const BYLINE: usize = 3;
const NAME: usize = 2;
const DETAIL: usize = 1;
const ENOUGH: usize = 4;
/// How far a measure may be from the style's, in points: an edge, the block's top, and the leading.
const EDGE: f32 = 1.5;
const TOP: f32 = 4.0;
const LEADING: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Review,
    Preprint,
    Final,
}

#[derive(Clone, Debug, Serialize)]
pub struct Template {
    pub venue: String,
    pub year: Option<u16>,
    pub mode: Mode,
    /// The year to judge by: none where the printed one is only the kit's.
    #[serde(skip)]
    pub cycle: Option<u16>,
    /// The notice that the style printed, if it was found.
    #[serde(skip)]
    pub notice: Option<Notice>,
    /// Whether nothing in the file names the venue.
    #[serde(skip)]
    pub by_layout_only: bool,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub place: Option<Place>,
}

pub(super) fn tell(paper: &Paper, given: Option<&Profile>) -> Option<Template> {
    let ballot = Evidence {
        paper,
        margins: Margins::of(paper),
        headings: typography::heading_style(paper),
    };
    let styles: Vec<Profile> = catalog::styles().collect();
    // Of equal votes the last wins, and so the oldest cycle with these measures.
    let votes = styles.iter().rev().map(|style| (ballot.vote(style), style));
    let best = votes
        .filter(|(vote, style)| vote.is_named || !style.signs.needs_name)
        .max_by_key(|(vote, _)| vote.score);
    // The given venue stands unless another is named, or fits where it does not.
    let own = given
        .map(|style| (ballot.vote(style), style))
        .filter(|(vote, _)| vote.score >= ENOUGH);
    let (vote, style) = match (own, best) {
        (Some(own), Some(best)) if best.0.is_named && best.0.score > own.0.score => best,
        (Some(own), _) => own,
        (None, best) => best?,
    };
    (vote.score >= ENOUGH).then(|| ballot.template(&vote, style))
}

struct Evidence<'a> {
    paper: &'a Paper,
    margins: Margins<'a>,
    headings: Option<HeadingStyle>,
}

struct Match<'a> {
    score: usize,
    notice: Option<(Mode, Span<'a>)>,
    is_named: bool,
    has_block: bool,
}

impl<'a> Evidence<'a> {
    fn vote(&self, style: &Profile) -> Match<'a> {
        let (signs, margins) = (&style.signs, &self.margins);
        let notice = self.notice_of(style);
        let has_notice = notice.is_some() || margins.has_byline(&signs.review);
        let has_name = !margins.naming(&signs.names).is_empty()
            || margins.subject_naming(&signs.names).is_some();
        let (has_block, has_byline) = (
            has_block(self.paper, style),
            margins.has_byline(&signs.byline),
        );
        // Two styles may share a block and differ only in how far down it starts, in their font, or
        // in their headings.
        let is_level = style.geometry.block_floats
            || style
                .geometry
                .top
                .is_some_and(|top| (top - self.paper.frame.block().top).abs() < TOP);
        let has_own_font = style
            .typography
            .font
            .as_deref()
            .is_some_and(|family| family != "Times");
        let has_headings = signs.headings.is_some() && signs.headings == self.headings;
        let weights = [
            (has_notice, NOTICE),
            (has_name, NAME),
            (has_byline, BYLINE),
            (has_block, BLOCK),
            (has_block && is_level, DETAIL),
            (has_block && has_own_font, DETAIL),
            (
                (has_block || has_byline && ruler::is_printed(self.paper)) && has_headings,
                DETAIL,
            ),
        ];
        let score = weights
            .into_iter()
            .filter(|(is_there, _)| *is_there)
            .map(|(_, weight)| weight)
            .sum();
        Match {
            score,
            notice,
            is_named: has_notice || has_name,
            has_block,
        }
    }

    fn notice_of(&self, style: &Profile) -> Option<(Mode, Span<'a>)> {
        if let Some(notice) = self.margins.printing(&style.signs.review) {
            return Some((Mode::Review, notice));
        }
        // A footnote may say in the same words where an earlier version appeared.
        let could_be_own = style
            .geometry
            .columns
            .is_none_or(|columns| columns == self.paper.frame.columns.len());
        self.margins
            .printing(&style.signs.accepted)
            .filter(|_| could_be_own)
            .map(|notice| (Mode::Final, notice))
    }

    fn template(&self, vote: &Match<'a>, style: &Profile) -> Template {
        let signs = &style.signs;
        let preprint = self
            .margins
            .opening_with("preprint")
            .filter(|_| !ruler::is_printed(self.paper));
        let notice = vote
            .notice
            .or(preprint.map(|notice| (Mode::Preprint, notice)));
        let printed_year = vote.notice.and_then(|(_, text)| year_in(text)).or_else(|| {
            self.margins
                .naming(&signs.names)
                .into_iter()
                .find_map(year_in)
        });
        let subject_year = self.margins.subject_naming(&signs.names).and_then(year_in);
        // An older cycle's measures are a sign of that cycle.
        let is_dated = vote.has_block
            && style.extends.is_some()
            && signs.kit_of.is_none()
            && signs.dated_by_block;
        let cycle = printed_year
            .or(subject_year.filter(|&year| signs.kit_year.is_none_or(|kit| year < kit)))
            .or(style.year.filter(|_| is_dated));
        Template {
            venue: style.venue.clone(),
            year: printed_year
                .or(subject_year)
                .filter(|_| !signs.has_no_cycles),
            mode: notice.map_or_else(|| self.mode_without_notice(style), |(mode, _)| mode),
            cycle: cycle.filter(|_| !signs.has_no_cycles),
            notice: notice.map(|(_, text)| Notice {
                text: text.as_str().to_owned(),
                place: text.place(),
            }),
            by_layout_only: !vote.is_named,
        }
    }

    fn mode_without_notice(&self, style: &Profile) -> Mode {
        if ruler::is_printed(self.paper)
            || self
                .paper
                .with_role(Role::Front)
                .any(|passage| passage.text.has(Cue::PlaceholderAuthor))
        {
            return Mode::Review;
        }
        let lacks_final_notice =
            !style.signs.accepted.is_empty() && !style.signs.final_notice_comes_late;
        if lacks_final_notice || self.margins.opening_with("arxiv").is_some() {
            Mode::Preprint
        } else {
            Mode::Final
        }
    }
}

/// Whether the text block is the style's. A publisher's block is common, so its type must match
/// too.
fn has_block(paper: &Paper, style: &Profile) -> bool {
    let (frame, geometry) = (&paper.frame, &style.geometry);
    let Some(block) = geometry.block() else {
        return false;
    };
    let is_near = |a: f32, b: f32| (a - b).abs() < EDGE;
    let is_placed = is_near(block.width(), frame.block().width())
        && (geometry.block_floats || is_near(block.left, frame.block().left));
    let has_gutter = match (geometry.gutter, &frame.columns[..]) {
        (Some(gutter), [left, right]) => is_near(gutter, right.left - left.right),
        _ => true,
    };
    let is_in_font = style.typography.font.as_deref().is_none_or(|family| {
        typography::is_set_in(paper, family) || family == "Times" && !style.signs.publishers_layout
    });
    is_placed
        && has_gutter
        && geometry.columns == Some(frame.columns.len())
        && is_in_font
        && (!style.signs.publishers_layout || has_leading(paper, style))
}

fn has_leading(paper: &Paper, style: &Profile) -> bool {
    style
        .typography
        .leading
        .is_none_or(|leading| (leading - paper.frame.leading).abs() < LEADING)
}

/// The measures in which a paper plainly differs from a style, by name.
pub fn differences(paper: &Paper, style: &Profile) -> Vec<&'static str> {
    /// In points: more than a word processor's rounding.
    const PLAINLY: f32 = 9.0;
    let (found, geometry) = (paper.frame.block(), &style.geometry);
    let is_moved = |block: crate::geometry::Rect| {
        (block.width() - found.width()).abs() > PLAINLY
            || !geometry.block_floats && (block.left - found.left).abs() > PLAINLY
    };
    let measures = [
        ("text block", geometry.block().is_some_and(is_moved)),
        (
            "number of columns",
            geometry
                .columns
                .is_some_and(|columns| columns != paper.frame.columns.len()),
        ),
        (
            "font",
            style
                .typography
                .font
                .as_deref()
                .is_some_and(|family| !typography::is_set_in(paper, family)),
        ),
        ("line spacing", !has_leading(paper, style)),
    ];
    measures
        .into_iter()
        .filter(|(_, differs)| *differs)
        .map(|(name, _)| name)
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::pdf::fixture::Draft;

    #[test]
    fn a_common_text_block_names_a_venue_only_with_its_line_spacing() {
        let full = |_| "the queue serves each tenant in turn and so no one is".to_owned();
        let venue = |leading| {
            let paper = crate::paper::tests::read(Draft::two_columns(leading, full, full));
            super::tell(&paper, None).map(|template| template.venue)
        };
        assert_eq!((venue(11.0), venue(12.0)), (Some("aaai".into()), None));
    }
}
