//! Repeats folded together, for people.

use super::{Finding, Report, summary};
use crate::rules::{self, Tag};
use crate::severity::Severity;
use crate::text::words;

/// The findings of one rule at one severity.
pub struct Group<'a> {
    pub rule: &'a str,
    pub severity: Severity,
    pub items: Vec<Item<'a>>,
}

/// Findings that say the same thing, of one string or of a list of exhibits.
pub struct Item<'a> {
    pub findings: Vec<&'a Finding>,
    /// The report's first file, which its head has named.
    home: Option<&'a String>,
}

impl Report {
    pub(crate) fn groups(&self) -> Vec<Group<'_>> {
        let by_rule = self
            .findings
            .chunk_by(|a, b| (&a.rule, a.severity) == (&b.rule, b.severity));
        by_rule
            .map(|findings| {
                let mut items: Vec<Item<'_>> = Vec::new();
                let lists_exhibits = rules::is_tagged(&findings[0].rule, Tag::ListsExhibits);
                let mut index = rustc_hash::FxHashMap::default();
                for finding in findings {
                    let quoted = (!lists_exhibits).then_some(&finding.evidence);
                    let at = *index
                        .entry((finding.document(), &finding.message, quoted))
                        .or_insert(items.len());
                    items.extend((at == items.len()).then(|| Item {
                        findings: Vec::new(),
                        home: self.files.first(),
                    }));
                    items[at].findings.push(finding);
                }
                Group {
                    rule: &findings[0].rule,
                    severity: findings[0].severity,
                    items,
                }
            })
            .collect()
    }
}

impl<'a> Group<'a> {
    /// The distinct remedies of its first `count` items. Those that differ only in the exhibit
    /// that they end with are joined.
    pub fn helps(&self, count: usize) -> Vec<String> {
        let mut helps: Vec<(&str, Vec<String>)> = Vec::new();
        for finding in self
            .items
            .iter()
            .take(count)
            .flat_map(|item| &item.findings)
        {
            let lead = finding
                .subject
                .as_deref()
                .and_then(|subject| finding.help.strip_suffix('.')?.strip_suffix(subject));
            let text = lead.unwrap_or(&finding.help);
            let known = helps.iter().position(|(other, _)| *other == text);
            helps.extend(known.is_none().then(|| (text, Vec::new())));
            let at = known.unwrap_or(helps.len() - 1);
            helps[at].1.extend(lead.and(finding.subject.clone()));
        }
        // What is drafted from the paper goes before the general advice.
        helps.sort_by_key(|(_, subjects)| subjects.is_empty());
        let written = |(text, subjects): (&str, Vec<String>)| {
            if subjects.is_empty() {
                return text.to_owned();
            }
            format!("{text}{}.", words::labels(subjects.into_iter()))
        };
        helps.into_iter().map(written).collect()
    }

    /// Its first item, and how many follow: "page 3: the caption names no hardware (and 4 more)".
    pub fn in_one_line(&self) -> String {
        let (first, more) = (&self.items[0], self.items.len() - 1);
        let more = if more > 0 {
            format!(" (and {more} more)")
        } else {
            String::new()
        };
        format!(
            "{}: {}{more}",
            first.short_location(),
            first.first().message
        )
    }

    /// "and 12 more: 3.1×, 40%, …", for the items after the first `shown`.
    pub fn rest(&self, shown: usize) -> Option<String> {
        let rest = self.items.get(shown..).filter(|rest| !rest.is_empty())?;
        let pages = summary::pages(
            rest.iter()
                .flat_map(|item| &item.findings)
                .filter_map(|finding| finding.page),
        );
        Some(format!(
            "and {} more{}",
            rest.len(),
            if pages.is_empty() {
                pages
            } else {
                format!(", on {pages}")
            }
        ))
    }
}

impl<'a> Item<'a> {
    pub fn first(&self) -> &'a Finding {
        self.findings[0]
    }

    /// "paper.pdf, page 3, Figure 2 (figure metadata, arch.pdf)".
    pub fn location(&self) -> String {
        self.location_in(self.first().document())
    }

    /// The same, without the name of the paper itself.
    pub fn short_location(&self) -> String {
        let document = self.first().document();
        let short = self.location_in(if Some(&document) == self.home {
            String::new()
        } else {
            document.clone()
        });
        Some(short.trim_start().to_owned())
            .filter(|short| !short.is_empty())
            .unwrap_or_else(|| "the whole paper".into())
    }

    fn location_in(&self, document: String) -> String {
        let first = self.first();
        let subjects = words::labels(
            self.findings
                .iter()
                .filter_map(|finding| finding.subject.clone())
                .filter(|subject| !first.message.contains(subject)),
        );
        let line = first.line.map_or(String::new(), |line| format!(":{line}"));
        let parts = [
            document + &line,
            summary::pages(self.findings.iter().filter_map(|finding| finding.page)),
            subjects,
        ];
        let mut within: Vec<&str> = first
            .surface()
            .into_iter()
            .chain(
                self.findings
                    .iter()
                    .filter_map(|finding| finding.figure_file.as_deref()),
            )
            .collect();
        within.dedup();
        let within = if within.is_empty() {
            String::new()
        } else {
            format!(" ({})", words::shorten(&within.join(", "), 70))
        };
        format!(
            "{}{within}",
            parts
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(", ")
        )
    }

    /// "also in a.py:3, b.log:9 and 4 more".
    pub fn also(&self, shown: usize) -> Option<String> {
        let spots = &self.first().also;
        (!spots.is_empty()).then(|| format!("also in {}", words::list_some(spots.iter(), shown)))
    }

    /// "“our” code +5, a citation beside it −4".
    pub fn signs(&self) -> Option<String> {
        let signs = self.first().signs.iter();
        let each: Vec<String> = signs
            .map(|sign| {
                if sign.weight > 0 {
                    sign.name.clone()
                } else {
                    format!("but {}", sign.name)
                }
            })
            .collect();
        (!each.is_empty()).then(|| each.join(", "))
    }

    /// The string to quote. A list of exhibits has none.
    pub fn evidence(&self) -> Option<&'a str> {
        let evidence = self.first().evidence.as_str();
        let is_told = self.first().source == crate::paper::Source::Layout
            && self.first().message.contains(evidence);
        (!evidence.is_empty()
            && !is_told
            && self
                .findings
                .iter()
                .all(|finding| finding.evidence == evidence))
        .then_some(evidence)
    }
}
