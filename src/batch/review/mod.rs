//! The page on which chairs look through a batch and decide.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Value, json};

use super::csv::FORMULA_STARTS;
use super::{Entry, Reason, Record, Tier, Triage};
use crate::report::Verdict;
use crate::report::html::{self, Templates};
use crate::text::{pattern, words};

/// The most reasons that the page gets for one submission. Its report has them all.
const MOST_REASONS: usize = 25;

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    // The modules become one, since a page that is opened as a file may import none.
    let modules = [
        html::DOM_SCRIPT,
        include_str!("decisions.js"),
        include_str!("sheet.js"),
        include_str!("batch.js"),
        include_str!("note.js"),
        include_str!("exchange.js"),
        include_str!("list.js"),
        include_str!("review.js"),
        include_str!("index.js"),
    ];
    let script = modules
        .map(|module| pattern!(r"(?m)^import [^;]*;\n").replace_all(module, ""))
        .concat();
    let sources = [
        html::STYLE,
        ("index.css", include_str!("index.css")),
        ("index.html", include_str!("index.html")),
    ];
    Templates::new(&sources, script)
});

/// `index.html`, in the two halves between which its rows go.
pub struct ReviewPage {
    /// What comes before the rows.
    pub head: String,
    /// What comes after them.
    pub tail: String,
}

#[derive(Serialize)]
struct PageView<'a> {
    total: String,
    remarks: &'a [String],
    /// Each with its name for people.
    tiers: [(Tier, String); Tier::ALL.len()],
    formula_starts: &'static str,
}

impl ReviewPage {
    /// For so many submissions, with some lines on the batch as a whole.
    pub fn new(submissions: usize, remarks: &[String]) -> ReviewPage {
        let view = PageView {
            total: words::count(submissions, "submission"),
            remarks,
            tiers: Tier::ALL.map(|tier| (tier, words::capitalised(tier.in_words()))),
            formula_starts: FORMULA_STARTS,
        };
        let page = TEMPLATES.fill("index.html", &view);
        let (head, tail) = page
            .rsplit_once("/*rows*/")
            .expect("the template has a place for its rows");
        ReviewPage {
            head: head.to_owned(),
            tail: tail.to_owned(),
        }
    }
}

/// A submission on the page.
#[derive(Serialize)]
pub struct ReviewRow<'a> {
    id: &'a str,
    title: &'a str,
    verdict: Verdict,
    version: String,
    emails: String,
    reasons: Vec<PicturedReason<'a>>,
    unlisted: usize,
    /// The address of its report, from the page.
    pub report: Option<String>,
    /// The address of its PDF.
    pub pdf: Option<String>,
}

#[derive(Serialize)]
struct PicturedReason<'a> {
    #[serde(flatten)]
    reason: &'a Reason,
    told: &'a str,
    advice: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allowed: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    /// Of its page, in points.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[f32; 2]>,
}

impl<'a> ReviewRow<'a> {
    /// `address` gives that of a page's picture, by the page's index.
    pub fn new(
        entry: &'a Entry,
        triage: &'a Triage,
        mut address: impl FnMut(usize) -> Option<String>,
    ) -> ReviewRow<'a> {
        let pictured = |reason: &'a Reason| {
            let mut pages = entry.scenery.pages.iter().enumerate();
            let found = pages.find(|(_, page)| {
                page.is_large
                    && Some(&page.file) == reason.file.as_ref()
                    && Some(page.number) == reason.page
            });
            PicturedReason {
                reason,
                told: &reason.told,
                advice: &reason.advice,
                hidden: reason.hidden,
                allowed: reason.allowed,
                picture: found.and_then(|(index, _)| address(index)),
                size: found.map(|(_, page)| page.size),
            }
        };
        let record: &Record = &entry.record;
        ReviewRow {
            id: &record.id,
            title: record.listed_title(),
            verdict: record.verdict(),
            version: format!("{:016x}", record.version),
            emails: record.emails.join(", "),
            reasons: triage
                .reasons
                .iter()
                .take(MOST_REASONS)
                .map(pictured)
                .collect(),
            unlisted: triage.reasons.len().saturating_sub(MOST_REASONS),
            report: None,
            pdf: None,
        }
    }

    /// JSON that cannot close the script that it stands in.
    pub fn to_line(&self) -> String {
        let mut row = json!(self);
        make_printable(&mut row);
        row.to_string().replace('<', "\\u003c") + ",\n"
    }
}

fn make_printable(value: &mut Value) {
    match value {
        Value::String(text) => *text = words::printable(text),
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::Object(fields) => fields.values_mut().for_each(make_printable),
        _ => {}
    }
}
