//! The paper model as text for people.

use super::exhibit::ShownCaption;
use super::{Inspection, ShownClaim, ShownPassage, ShownReference, ShownSection};
use crate::numbers::claims_map::Backing;
use crate::text::words;

impl Inspection {
    /// For people.
    pub fn to_text(&self) -> String {
        let mut lines = Vec::from(
            self.facts()
                .map(|(name, value)| format!("{name:<11}{value}")),
        );
        // They are as long as the text, and come only with it.
        let references = self.references.iter().filter(|_| !self.passages.is_empty());
        let lists: [(&str, Vec<String>); 7] = [
            ("Sections", self.sections.iter().map(section).collect()),
            (
                "Figures and tables",
                self.captions.iter().map(exhibit).collect(),
            ),
            (
                "Performance claims",
                self.claims.iter().map(claim).collect(),
            ),
            ("Claims map", self.claims_map.iter().map(backing).collect()),
            ("References", references.map(reference).collect()),
            ("Not read", self.unread.clone()),
            ("Text", self.passages.iter().map(passage).collect()),
        ];
        for (title, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
            lines.extend([String::new(), title.to_owned()]);
            lines.extend(items.into_iter().map(|item| format!("  {item}")));
        }
        lines
            .iter()
            .map(|line| words::printable(line) + "\n")
            .collect()
    }

    fn facts(&self) -> [(&'static str, String); 8] {
        let page = |page: Option<usize>| page.map_or("none".into(), |page| format!("page {page}"));
        let authors = if self.authors.is_empty() {
            "none shown".into()
        } else {
            self.authors.join("; ")
        };
        let body_end = if self.supplement {
            "this is a supplement".into()
        } else {
            page(self.body_last_page)
        };
        let entries = words::count(self.references.len(), "entry");
        let summary = self.summary.as_deref().map_or("none found".into(), |text| {
            format!(
                "{} ({} words)",
                words::shorten(text, 70),
                text.split_whitespace().count()
            )
        });
        [
            ("Title", self.title.clone().unwrap_or("none found".into())),
            ("Authors", authors),
            ("Template", self.template_in_words()),
            ("Layout", self.layout_in_words()),
            ("Body ends", body_end),
            (
                "References",
                format!("{}, {entries}", page(self.references_page)),
            ),
            ("Appendix", page(self.appendix_page)),
            ("Abstract", summary),
        ]
    }

    fn template_in_words(&self) -> String {
        let Some(template) = &self.template else {
            return "unknown".into();
        };
        let year = template
            .year
            .map_or("(no year shown)".into(), |year| year.to_string());
        format!("{} {year}, {:?} mode", template.venue, template.mode).to_lowercase()
    }

    fn layout_in_words(&self) -> String {
        let font = &self.body_font;
        let ruler = if self.line_numbers {
            ", line numbers"
        } else {
            ""
        };
        format!(
            "{}, {}{ruler}, {} at {}/{} pt",
            words::count(self.pages, "page"),
            words::count(self.columns, "column"),
            font.name,
            font.size,
            font.leading
        )
    }
}

fn section(section: &ShownSection) -> String {
    let indent = "  ".repeat(section.level - 1);
    let number = section
        .number
        .as_ref()
        .map_or(String::new(), |number| format!("{number} "));
    format!("p{:<3} {indent}{number}{}", section.page, section.title)
}

fn exhibit(caption: &ShownCaption) -> String {
    let size = caption
        .rows
        .as_ref()
        .map(|rows| format!(", {} × {}", rows.len() - 1, rows[0].len()));
    let axes = (!caption.axes.is_empty()).then(|| format!(", {} axes", caption.axes.len()));
    let shows = format!("{:?}", caption.shows).to_lowercase();
    format!(
        "p{:<3} {} [{shows}{}]",
        caption.page,
        words::shorten(&caption.text, 72),
        size.or(axes).unwrap_or_default()
    )
}

fn claim(claim: &ShownClaim) -> String {
    let conditions = [
        (claim.baseline, "baseline"),
        (claim.workload, "workload"),
        (claim.hardware, "hardware"),
        (claim.variance, "variance"),
    ];
    let stated = conditions
        .into_iter()
        .filter_map(|(is_stated, name)| is_stated.then_some(name));
    let stated = words::list(stated, "and");
    let stated = if stated.is_empty() {
        "no conditions"
    } else {
        &stated
    };
    format!(
        "p{:<3} {:<12} states {stated}",
        claim.page.unwrap_or(0),
        claim.number
    )
}

fn backing(entry: &Backing) -> String {
    let listed = |places: &[String]| match places {
        [] => "not found".into(),
        places => places.join(", "),
    };
    format!(
        "{:<12} body: {}; appendix: {}",
        entry.number,
        listed(&entry.body),
        listed(&entry.appendix)
    )
}

fn reference(entry: &ShownReference) -> String {
    let cited = &entry.fields;
    let known = [
        Some(cited.authors.join(", ")),
        cited.title.clone(),
        cited.venue.as_ref().map(|venue| words::shorten(venue, 40)),
        cited.year.map(|year| year.to_string()),
        cited.arxiv.clone(),
        cited.doi.clone(),
    ];
    known.into_iter().flatten().collect::<Vec<_>>().join(" | ")
}

fn passage(passage: &ShownPassage) -> String {
    let ShownPassage {
        role,
        part,
        page,
        text,
    } = passage;
    format!("p{} {part:?} {role}: {text}", page.unwrap_or(0))
}
