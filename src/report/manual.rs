//! The built-in manual of the rules. Its texts have colours for a terminal.

use serde::Serialize;

use crate::rules::{self, Family, Rule};
use crate::severity::Severity;
use crate::venue::Stage;

const BOLD: anstyle::Style = anstyle::Style::new().bold();

/// A rule, as `deskcheck rules --format json` lists it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleEntry {
    /// Its section of the manual, in Markdown.
    pub explanation: &'static str,
    /// Such as `pages/body-limit`.
    pub id: &'static str,
    /// Its usual severity.
    pub severity: Severity,
    /// The only stage at which it runs.
    pub stage: Option<Stage>,
    /// What it finds, in one line.
    pub summary: &'static str,
}

/// Every rule.
pub fn entries() -> Vec<RuleEntry> {
    let entry = |rule: &Rule| RuleEntry {
        explanation: rule.explanation(),
        id: rule.id,
        severity: rule.severity,
        stage: rule.stage,
        summary: rule.summary(),
    };
    rules::all().map(entry).collect()
}

/// A line for each rule, by family.
pub fn overview() -> String {
    let line = |rule: &Rule| {
        format!(
            "  {:<29}{:<9}{:<14}{}\n",
            rule.id,
            rule.severity,
            stages(rule),
            rule.summary()
        )
    };
    let section = |family: &Family| {
        let lines: String = family.rules.iter().map(line).collect();
        format!("{BOLD}{}{BOLD:#}\n{lines}\n", family.id)
    };
    rules::FAMILIES.into_iter().map(section).collect()
}

/// The pages of a rule or family, or why there are none.
pub fn explain(name: &str) -> Result<String, String> {
    let name = rules::resolve(name)?;
    let named = rules::all().filter(|rule| rules::is_named(rule.id, &name));
    Ok(named.map(page).collect::<Vec<_>>().join("\n"))
}

fn page(rule: &Rule) -> String {
    let styled = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_owned(),
        _ => format!("{BOLD}{part}{BOLD:#}"),
    };
    let text: String = rule
        .explanation()
        .split("**")
        .enumerate()
        .map(styled)
        .collect();
    format!("{BOLD}{}{BOLD:#} ({})\n\n{text}\n", rule.id, stages(rule))
}

fn stages(rule: &Rule) -> String {
    rule.stage
        .map_or("both stages".into(), |stage| stage.to_string())
}
