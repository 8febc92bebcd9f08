//! The shape of a profile in `checks/venues`. docs/venues.md describes each key.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::{Fact, Provenance, Stage};
use crate::measure::spacing::SpaceKind;
use crate::measure::typography::HeadingStyle;
use crate::paper::SectionKind;
use crate::severity::{Level, Tier};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Profile {
    /// The version of this format.
    #[serde(skip_serializing)]
    pub schema: Option<crate::toml_file::Schema>,
    pub extends: Option<String>,
    /// Dotted keys of the extended profile that no longer hold.
    #[serde(skip_serializing)]
    pub unset: Vec<String>,
    pub name: String,
    pub venue: String,
    pub year: Option<u16>,
    /// Other venues that have these rules.
    pub also_called: Vec<String>,
    pub signs: Signs,
    pub pages: Pages,
    pub geometry: Geometry,
    #[serde(rename = "type")]
    pub typography: Type,
    pub gaps: Gaps,
    pub required: BTreeMap<SectionKind, Required>,
    pub anonymity: Anonymity,
    pub references: References,
    #[serde(rename = "abstract")]
    pub summary: Abstract,
    /// Severities by rule or family.
    pub rules: BTreeMap<String, Level>,
    /// By rule or family: the tier of its findings in a batch.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tiers: BTreeMap<String, Tier>,
    /// Each track's differences, written like a profile.
    #[serde(skip_serializing)]
    pub tracks: BTreeMap<String, Profile>,
    /// In a track: whether it is the one assumed.
    #[serde(skip_serializing)]
    pub default: bool,
}

/// How the venue's template is told.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Signs {
    /// Notices that the style prints in each mode. `*` stands for a few words.
    pub review: Vec<String>,
    #[serde(rename = "final")]
    pub accepted: Vec<String>,
    /// The placeholder in its author block, which other styles may share.
    pub byline: Vec<String>,
    /// Names that may stand in a running head, a footnote or the metadata.
    pub names: Vec<String>,
    pub headings: Option<HeadingStyle>,
    /// The year that the kit writes into the metadata, when later cycles use the same kit.
    pub kit_year: Option<u16>,
    /// The venue whose kit this one shares.
    pub kit_of: Option<String>,
    /// Whether other venues use this text block too, as with a publisher's layout.
    pub publishers_layout: bool,
    /// Whether so many venues use its layout that only a name in the file tells it.
    pub needs_name: bool,
    /// Whether it is a journal, whose rules do not go by the year.
    pub has_no_cycles: bool,
    /// Whether only this cycle has this text block.
    pub dated_by_block: bool,
    /// Whether the final notice is added by the publisher, so that the authors' copy may lack it.
    pub final_notice_comes_late: bool,
    /// What the style prints when it is misused.
    pub faults: Vec<String>,
}

impl Signs {
    /// Whether a paper in this style always shows a notice at a stage.
    pub fn prints_at(&self, stage: Stage) -> bool {
        if stage.is_anonymous() {
            !self.review.is_empty()
        } else {
            !self.accepted.is_empty() && !self.final_notice_comes_late
        }
    }
}

/// What the kit leaves between things, as `deskcheck inspect` measures it.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Gaps {
    pub source: String,
    pub points: BTreeMap<SpaceKind, f32>,
    /// The width of the word "the", and of a space, in ems.
    pub the: Option<f32>,
    pub word_space: Option<f32>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Pages {
    pub submission: Option<Fact<NonZeroUsize>>,
    pub camera_ready: Option<Fact<NonZeroUsize>>,
    pub rebuttal: Option<Fact<NonZeroUsize>>,
    /// What published papers take, where the camera-ready limit is unknown.
    pub published: Option<Fact<NonZeroUsize>>,
    pub unlimited: Option<Fact<bool>>,
    pub camera_ready_total: Option<Fact<NonZeroUsize>>,
    /// A submission's limit with its references.
    pub total: Option<Fact<NonZeroUsize>>,
    /// Sections that do not count, and closing statements that do. Of any other, the venue's view
    /// is unknown.
    pub free: Option<Fact<Vec<SectionKind>>>,
    pub counted: Option<Fact<Vec<SectionKind>>>,
    pub appendix: Option<Fact<AppendixPlace>>,
    pub megabytes: Option<Fact<NonZeroUsize>>,
    pub camera_ready_megabytes: Option<Fact<NonZeroUsize>>,
    pub supplement_megabytes: Option<Fact<NonZeroUsize>>,
}

/// Where a submission's appendix goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AppendixPlace {
    Separate,
    SamePdf,
    Either,
}

/// In PDF points from the page's top left. `bottom` is the last baseline.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Geometry {
    pub source: String,
    pub confidence: Provenance,
    pub page: Option<[f32; 2]>,
    pub columns: Option<usize>,
    /// The room between two columns.
    pub gutter: Option<f32>,
    /// Whether the appendix must be set in as many columns.
    pub appendix_keeps_columns: bool,
    pub left: Option<f32>,
    pub right: Option<f32>,
    pub top: Option<f32>,
    pub bottom: Option<f32>,
    /// Whether, outside review mode, only the block's size is fixed and not the page around it.
    pub block_floats: bool,
}

impl Geometry {
    pub fn block(&self) -> Option<crate::geometry::Rect> {
        Some(crate::geometry::Rect::new(
            self.left?,
            self.top?,
            self.right?,
            self.bottom?,
        ))
    }
}

/// Sizes in TeX points, as a style file gives them.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Type {
    pub source: String,
    pub confidence: Provenance,
    pub font: Option<String>,
    pub size: Option<f32>,
    pub leading: Option<f32>,
    /// The smallest allowed for each.
    pub caption: Option<f32>,
    pub bibliography: Option<f32>,
    pub figure_text: Option<f32>,
    /// Whether a review copy has line numbers.
    pub ruler: bool,
    /// The only families that the body may be set in. Empty where the venue only prefers one.
    pub allowed_fonts: Vec<String>,
    /// Whether a camera-ready must have no page numbers.
    pub final_is_unnumbered: bool,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Required {
    pub title: String,
    pub place: Option<SectionPlace>,
    /// The only stage at which it is required.
    pub stage: Option<Stage>,
    pub source: String,
    pub confidence: Provenance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SectionPlace {
    BeforeReferences,
    AfterReferences,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Anonymity {
    /// Company names, products and company links may stay; authors' names may not.
    pub organisations_may_show: Option<Fact<bool>>,
    /// Whether a link to a drive that can log its readers is forbidden, whoever's it is.
    pub bans_tracking_links: Option<Fact<bool>>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct References {
    pub all_authors: Option<Fact<bool>>,
    pub style: Option<Fact<CitationStyle>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CitationStyle {
    AuthorYear,
    Numeric,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Abstract {
    /// The most allowed.
    pub words: Option<Fact<NonZeroUsize>>,
    /// The range advised.
    pub sentences: Option<Fact<[usize; 2]>>,
}
