//! The rules: a folder per family, a file per rule. A rule is a function from the model to flags.

mod anonymity;
mod appendix;
mod captions;
mod check;
mod debris;
mod file;
mod final_copy;
mod flag;
mod format;
#[cfg(test)]
mod harness;
mod integrity;
mod ledger;
mod links;
mod numbers;
mod outcome;
mod pages;
mod references;
mod remedy;
mod rule;
mod settings;
mod skip;
mod structure;
mod supplement;

pub use check::{ArchiveCheck, Check};
pub use file::{File, Work};
pub use flag::Flag;
pub use ledger::Ledger;
pub use links::{LinkChecker, LinkState};
pub use outcome::{Checked, Detail, Outcome};
pub use pages::{Cut, Fit};
pub use remedy::{Remedy, Removable};
pub use rule::{Rule, Scope, Tag, Tiers};
pub use settings::{NameSource, Settings};
pub use skip::{Input, Skip};

use crate::text::words;

pub const FAMILIES: [&Family; 12] = [
    &anonymity::FAMILY,
    &integrity::FAMILY,
    &supplement::FAMILY,
    &pages::FAMILY,
    &format::FAMILY,
    &captions::FAMILY,
    &numbers::FAMILY,
    &appendix::FAMILY,
    &references::FAMILY,
    &debris::FAMILY,
    &final_copy::FAMILY,
    &structure::FAMILY,
];

pub struct Family {
    pub id: &'static str,
    /// Its name in reports for people.
    pub title: &'static str,
    /// Its page of `checks/rules`.
    manual: &'static str,
    /// The tags that all its rules have.
    tags: &'static [Tag],
    pub rules: &'static [Rule],
}

pub fn by_id(id: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.id == id)
}

pub fn is_tagged(id: &str, tag: Tag) -> bool {
    by_id(id).is_some_and(|rule| rule.is(tag))
}

pub fn all() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|family| family.rules)
}

pub fn family_of(id: &str) -> &str {
    id.split('/').next().unwrap_or(id)
}

/// Whether `name` is a rule's id or its family.
pub fn is_named(id: &str, name: &str) -> bool {
    id == name || family_of(id) == name
}

/// The rule or family that a user means.
pub fn resolve(name: &str) -> Result<String, String> {
    let name = name.trim().to_lowercase();
    if all().any(|rule| is_named(rule.id, &name)) {
        return Ok(name);
    }
    let known = all()
        .map(|rule| rule.id)
        .chain(FAMILIES.iter().map(|family| family.id));
    Err(format!(
        "there is no rule or family `{name}`.{} `deskcheck rules` lists them",
        words::suggestion(&name, known)
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_rule_is_explained_in_the_fixed_shape() {
        for rule in super::all() {
            assert!(
                rule.summary().ends_with('.'),
                "the first line on {} is no whole sentence",
                rule.id
            );
            let severity = super::words::capitalised(&rule.severity.to_string());
            let severity = format!("**Usual severity.** {severity}.");
            for part in [&severity, "**Why.**", "**Example.**", "**Fix.**"] {
                assert!(
                    rule.explanation().contains(part),
                    "checks/rules needs a section for {} with {part}",
                    rule.id
                );
            }
        }
    }

    #[test]
    fn a_misspelt_rule_gets_the_nearest() {
        assert_eq!(super::resolve(" Pages ").unwrap(), "pages");
        assert!(
            super::resolve("anonymity/urls")
                .unwrap_err()
                .contains("`anonymity/url`")
        );
    }
}
