//! The report as one file for a browser. The templates beside this file escape every value.

mod mark;
mod view;

use std::sync::LazyLock;

use minijinja::{Environment, Value};
use serde::Serialize;

use super::Report;
use super::scenery::Scenery;
use crate::text::words;
use view::ReportView;

/// What the review page and the web page share with the report.
pub const STYLE: (&str, &str) = ("style.css", include_str!("style.css"));
pub const DOM_SCRIPT: &str = include_str!("dom.js");

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    let sources = [
        STYLE,
        ("findings.html", include_str!("findings.html")),
        ("report.html", include_str!("report.html")),
    ];
    Templates::new(&sources, include_str!("report.js").to_owned())
});

pub fn render(report: &Report, scenery: &Scenery) -> String {
    TEMPLATES.fill("report.html", &ReportView::new(report, scenery, false))
}

/// What stands in the report's body, with a button to waive each finding.
pub fn embedded(report: &Report, scenery: &Scenery) -> String {
    TEMPLATES.fill("findings.html", &ReportView::new(report, scenery, true))
}

pub struct Templates(Environment<'static>);

impl Templates {
    /// `sources` are names and texts. They can put in the script as `{{ script }}`.
    pub fn new(sources: &[(&'static str, &'static str)], script: String) -> Templates {
        let mut templates = Environment::new();
        // Escaping would make pictures a tenth larger, so their alphabet is checked instead.
        templates.add_filter("base64", |text: &str| {
            // Counting has no early way out, and so takes many bytes at a time.
            let is_foreign =
                |byte: &u8| !(byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'='));
            let is_base64 = text.bytes().filter(is_foreign).count() == 0;
            Value::from_safe_string(if is_base64 {
                text.to_owned()
            } else {
                String::new()
            })
        });
        // Text from a file stays text: it can neither turn the line round nor hide in control codes.
        templates.set_formatter(|out, state, value| {
            match value.as_str().filter(|_| !value.is_safe()) {
                Some(text) => {
                    minijinja::escape_formatter(out, state, &words::printable(text).into())
                }
                None => minijinja::escape_formatter(out, state, value),
            }
        });
        templates.add_global("script", Value::from_safe_string(script));
        for (name, source) in sources {
            templates
                .add_template(name, source)
                .expect("the templates are valid");
        }
        Templates(templates)
    }

    pub fn fill(&self, name: &str, view: &impl Serialize) -> String {
        let view = Value::from(minijinja::value::Serde(view));
        let filled = self
            .0
            .get_template(name)
            .and_then(|template| template.render(view));
        filled.expect("the templates use only the values given")
    }
}
