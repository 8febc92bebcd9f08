//! The paper model, for people and for scripts: what deskcheck believes it read.

mod exhibit;
mod text;

use serde::Serialize;

use super::wording::Audience;
use crate::catalogue::Cited;
use crate::geometry::median;
use crate::measure::spacing::{self, Spacing};
use crate::measure::{body_end, ruler};
use crate::numbers::claim::{self, Claim, Where};
use crate::numbers::claims_map;
use crate::numbers::metric::Metric;
use crate::numbers::trace::Trace;
use crate::paper::exhibit::float;
use crate::paper::{Paper, Part, Passage, Role, Section, SectionKind};
use crate::unread::Gap;
use crate::venue::{self, Gaps, Template};
use exhibit::ShownCaption;

/// What deskcheck believes it read. It serialises to the JSON of `docs/json.md`.
#[derive(Serialize)]
pub struct Inspection {
    schema: u32,
    pages: usize,
    columns: usize,
    line_numbers: bool,
    template: Option<Template>,
    supplement: bool,
    title: Option<String>,
    authors: Vec<String>,
    #[serde(rename = "abstract")]
    summary: Option<String>,
    body_font: BodyFont,
    /// The median of each kind of gap in the body, as a profile's `[gaps]` has them.
    gaps: Gaps,
    sections: Vec<ShownSection>,
    body_last_page: Option<usize>,
    references_page: Option<usize>,
    appendix_page: Option<usize>,
    captions: Vec<ShownCaption>,
    claims: Vec<ShownClaim>,
    claims_map: Vec<claims_map::Backing>,
    references: Vec<ShownReference>,
    unread: Vec<String>,
    /// The whole paper, which is shown only on request.
    #[serde(skip)]
    text: Vec<ShownPassage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passages: Vec<ShownPassage>,
}

#[derive(Serialize)]
struct BodyFont {
    name: String,
    size: f32,
    leading: f32,
    block: [f32; 4],
}

#[derive(Serialize)]
struct ShownSection {
    number: Option<String>,
    title: String,
    page: usize,
    level: usize,
    part: Part,
}

#[derive(Serialize)]
struct ShownClaim {
    number: String,
    page: Option<usize>,
    #[serde(rename = "where")]
    within: Where,
    sentence: String,
    metric: Option<Metric>,
    subject: Option<String>,
    /// The name of its baseline.
    against: Option<String>,
    baseline: bool,
    workload: bool,
    hardware: bool,
    variance: bool,
}

#[derive(Serialize)]
struct ShownReference {
    text: String,
    page: Option<usize>,
    #[serde(flatten)]
    fields: Cited,
}

#[derive(Serialize)]
struct ShownPassage {
    role: String,
    part: Part,
    page: Option<usize>,
    text: String,
}

impl Inspection {
    pub(crate) fn new(paper: &Paper, appendix: Option<&Paper>) -> Inspection {
        let (frame, supplement) = (&paper.frame, paper.is_supplement());
        let (claims, floats) = (claim::of_performance(paper), float::all(paper));
        let appended = appendix.map(float::all);
        let files = [
            Some((paper, &floats[..])),
            appendix.zip(appended.as_deref()),
        ];
        let trace = Trace::new(files.into_iter().flatten().collect());
        let all_claims = claims.iter().copied().chain(claim::of_quality(paper));
        let supplement_start = || {
            paper
                .passages
                .iter()
                .find(|passage| passage.part != Part::Checklist)
                .and_then(|passage| passage.all().page())
        };
        Inspection {
            schema: 1,
            pages: paper.page_count(),
            columns: frame.columns.len(),
            line_numbers: ruler::is_printed(paper),
            template: venue::template_of(paper, None),
            supplement,
            title: paper.title().map(|title| title.as_str().to_owned()),
            authors: paper.authors.clone(),
            summary: Some(paper.abstract_text()).filter(|text| !text.is_empty()),
            body_font: BodyFont {
                name: frame.font.clone(),
                size: crate::report::tenths(frame.size),
                leading: crate::report::tenths(frame.leading),
                block: crate::report::corners(frame.block()),
            },
            gaps: gaps(paper),
            sections: paper
                .sections
                .iter()
                .filter(|section| section.kind != SectionKind::Abstract)
                .map(ShownSection::of)
                .collect(),
            body_last_page: body_end::main_sections(paper)
                .last_page()
                .filter(|_| !supplement),
            references_page: paper.first_page_of(Part::References),
            appendix_page: if supplement {
                supplement_start()
            } else {
                paper.first_page_of(Part::Appendix)
            },
            captions: floats
                .iter()
                .map(|float| exhibit::of(paper, float))
                .collect(),
            claims: claims
                .iter()
                .map(|claim| ShownClaim::of(claim, paper))
                .collect(),
            claims_map: claims_map::map(&trace, all_claims)
                .into_iter()
                .map(|(_, entry)| entry)
                .collect(),
            references: paper
                .with_role(Role::Reference)
                .map(|entry| ShownReference {
                    text: entry.text.as_str().to_owned(),
                    page: entry.all().page(),
                    fields: Cited::parse(entry.text.as_str()),
                })
                .collect(),
            unread: paper.gaps.iter().map(gap_line).collect(),
            text: paper.passages.iter().map(ShownPassage::of).collect(),
            passages: Vec::new(),
        }
    }

    /// Shows every passage of text too, with its role.
    pub fn with_passages(mut self) -> Inspection {
        self.passages.append(&mut self.text);
        self
    }

    /// For scripts.
    pub fn to_json(&self) -> String {
        crate::report::json(self)
    }

    /// The id of the venue whose template the paper seems to use.
    pub fn venue(&self) -> Option<String> {
        Some(venue::Venue::guess(self.template.as_ref()?, None).ok()?.id)
    }
}

fn gaps(paper: &Paper) -> Gaps {
    let mut spaces = spacing::spaces(paper);
    spaces.sort_by_key(|space| space.kind);
    let typical = |same: &[Spacing]| {
        Some((
            same[0].kind,
            crate::report::tenths(median(same.iter().map(|space| space.points).collect())?),
        ))
    };
    let thousandths = |ems: f32| (ems * 1000.0).round() / 1000.0;
    let fit = spacing::letterfit(paper);
    Gaps {
        source: "the medians of this paper's body".into(),
        points: spaces
            .chunk_by(|a, b| a.kind == b.kind)
            .filter_map(typical)
            .collect(),
        the: fit.map(|fit| thousandths(fit.the)),
        word_space: fit.map(|fit| thousandths(fit.word_space)),
    }
}

impl ShownSection {
    fn of(section: &Section) -> ShownSection {
        ShownSection {
            number: section.number.clone(),
            title: section.title.clone(),
            page: section.place.page,
            level: section.level,
            part: section.part,
        }
    }
}

impl ShownPassage {
    fn of(passage: &Passage) -> ShownPassage {
        ShownPassage {
            role: format!("{:?}", passage.role).to_lowercase(),
            part: passage.part,
            page: passage.all().page(),
            text: passage.text.as_str().to_owned(),
        }
    }
}

impl ShownClaim {
    fn of(claim: &Claim<'_>, paper: &Paper) -> ShownClaim {
        let number = claim.quantity.span;
        ShownClaim {
            number: number.as_str().to_owned(),
            page: number.page(),
            within: claim.within,
            sentence: number.sentence().as_str().to_owned(),
            metric: claim.metric,
            subject: claim.subject(paper).map(|name| name.as_str().to_owned()),
            against: claim.baseline().map(|name| name.as_str().to_owned()),
            baseline: claim.has_baseline(),
            workload: claim.has_workload(),
            hardware: claim.has_hardware(),
            variance: claim.has_variance(),
        }
    }
}

fn gap_line(gap: &Gap) -> String {
    let page = gap.page.map_or(String::new(), |page| format!(" {page}"));
    format!(
        "{}{page}: {}",
        gap.kind.name(),
        Audience::Command.cause(&gap.cause)
    )
}
