//! Whether the paper is set as the venue's style sets it.

mod colour;
mod columns;
mod figure_text;
mod font_size;
mod fonts;
mod image_resolution;
mod line_numbers;
mod line_spacing;
mod margins;
mod overprint;
mod page_numbers;
mod paper_size;
mod squeeze;
mod template;
mod typeface;

#[cfg(test)]
mod tests;

use super::Scope::{self, EachFileLeniently as Both};
use super::{Check, Family, Remedy, Rule, Skip, Tag, Tiers};
use crate::severity::Severity::{Error, Note, Warning};
use crate::venue::{Profile, Stage};

pub const FAMILY: Family = Family {
    id: "format",
    title: "format",
    manual: include_str!("../../../checks/rules/format.md"),
    tags: &[],
    rules: &[
        Rule::new("format/template", Error, Both, template::check).tiered(Tiers::GROUNDS),
        Rule::new("format/paper-size", Error, Both, paper_size::check).tiered(Tiers::GROUNDS),
        Rule::new("format/columns", Error, Both, columns::check).tiered(Tiers::GROUNDS),
        Rule::new("format/margins", Warning, Both, margins::check).tiered(Tiers::GROUNDS_IF_GROSS),
        Rule::new("format/font-size", Error, Both, font_size::check).tiered(Tiers::GROUNDS),
        Rule::new("format/line-spacing", Error, Both, line_spacing::check).tiered(Tiers::GROUNDS),
        Rule::new("format/line-numbers", Warning, Both, line_numbers::check)
            .only_at(Stage::Submission),
        Rule::new("format/typeface", Warning, Both, typeface::check),
        Rule::new(
            "format/page-numbers",
            Warning,
            Scope::Paper,
            page_numbers::check,
        )
        .only_at(Stage::CameraReady),
        Rule::new("format/fonts", Warning, Both, fonts::check).tagged(&[Tag::Advice]),
        Rule::new(
            "format/image-resolution",
            Note,
            Both,
            image_resolution::check,
        ),
        Rule::new("format/figure-text", Note, Both, figure_text::check),
        Rule::new("format/colour", Note, Both, colour::check),
        Rule::new("format/squeeze", Warning, Both, squeeze::check)
            .tagged(&[Tag::DetailsOfWarning])
            .tiered(Tiers::WORTH_A_LOOK)
            .listed_as("Space gained on the template")
            .remedied(|| Remedy::RestoreSkips),
        Rule::new("format/overprint", Warning, Both, overprint::check),
    ],
};

/// PDF points in a TeX point.
const TEX_POINT: f32 = 72.0 / 72.27;

/// The profile to measure against. A wrong template is one finding, so nothing is measured then.
fn style<'a>(on: &Check<'a>) -> Result<&'a Profile, Skip> {
    let venue = on.known_venue()?;
    if template::is_wrong(on, venue) {
        return Err("the paper uses another template".into());
    }
    Ok(&venue.profile)
}

/// The same, for measures of the running text, which mean little on a few lines.
fn measurable_style<'a>(on: &Check<'a>) -> Result<&'a Profile, Skip> {
    let style = style(on)?;
    if !on.paper.frame.is_measured() {
        Err("there is too little running text to measure".into())
    } else {
        Ok(style)
    }
}
