//! `deskcheck.toml`. docs/config.md describes each key.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Deserialize;

use crate::severity::Level;
use crate::text::{Cue, words};
use crate::venue::Stage;
use crate::{rules, toml_file};

/// The word lists that a config may extend. The others are the rules' own business, and may change.
const OPEN_LISTS: [(&str, Cue); 4] = [
    ("hardware", Cue::Hardware),
    ("workloads", Cue::Workload),
    ("trials", Cue::Trials),
    ("software", Cue::Software),
];

/// A `deskcheck.toml`. The public fields are those that the caller acts on, or that a flag replaces.
/// Paths start from its folder.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    #[serde(rename = "schema")]
    _schema: Option<toml_file::Schema>,
    /// The paper.
    pub paper: Option<PathBuf>,
    /// Its appendix.
    pub appendix: Option<PathBuf>,
    /// Its archives and folders.
    pub supplements: Vec<PathBuf>,
    /// A venue's id, or a profile's file.
    pub venue: Option<String>,
    /// The stage.
    pub stage: Option<Stage>,
    pub(crate) track: Option<String>,
    pub(crate) page_limit: Option<NonZeroUsize>,
    #[serde(alias = "identity")]
    pub(crate) identities: Vec<String>,
    /// Publications to check references against.
    #[serde(alias = "catalogs")]
    pub catalogues: Vec<PathBuf>,
    /// Whether images are read.
    pub ocr: Option<OcrMode>,
    /// The only rules and families that run.
    pub select: Vec<String>,
    pub(crate) ignore: Vec<String>,
    pub(crate) deny: Vec<String>,
    pub(crate) strict: bool,
    pub(crate) title: Option<String>,
    #[serde(rename = "abstract")]
    pub(crate) summary: Option<String>,
    /// The abstract that the conference system holds.
    pub abstract_file: Option<PathBuf>,
    /// The authors that the conference system holds.
    pub authors: Vec<String>,
    /// The version that was reviewed.
    pub submitted: Option<PathBuf>,
    /// Its appendix.
    pub submitted_appendix: Option<PathBuf>,
    /// The ledger of promised edits.
    pub promises: Option<PathBuf>,
    pub(crate) rules: BTreeMap<String, Level>,
    pub(crate) words: OwnWords,
    #[serde(rename = "waiver", alias = "waivers")]
    pub(crate) waivers: Vec<Waiver>,
}

/// Which images are searched for text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OcrMode {
    /// When tesseract is installed; plots with only short labels are skipped
    #[default]
    Auto,
    /// Every image; an error without tesseract
    On,
    /// Never
    Off,
}

/// It matches on rule and evidence, not on the page, so that it survives a rebuild.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    pub rule: String,
    /// Whole words of the finding's evidence, or its subject. Without it, every finding of the rule
    /// is waived.
    #[serde(default)]
    pub evidence: String,
    /// The file whose findings are meant, by the end of its name.
    #[serde(default)]
    pub file: Option<String>,
    pub reason: String,
}

impl Waiver {
    pub fn checked(self) -> Result<Waiver, String> {
        let rule = rules::resolve(&self.rule)?;
        if self.reason.trim().is_empty() {
            return Err(format!("the waiver for {rule} needs a reason"));
        }
        Ok(Waiver { rule, ..self })
    }
}

/// The user's terms, each with its list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<String>>")]
pub struct OwnWords(pub Vec<(Cue, String)>);

impl TryFrom<BTreeMap<String, Vec<String>>> for OwnWords {
    type Error = String;
    fn try_from(lists: BTreeMap<String, Vec<String>>) -> Result<OwnWords, String> {
        let mut entries = Vec::new();
        for (name, terms) in lists {
            // "workload" will do for "workloads".
            let is_meant = |known: &str| {
                known.starts_with(&name.to_lowercase()) && name.len() + 1 >= known.len()
            };
            let Some((_, cue)) = OPEN_LISTS.into_iter().find(|(known, _)| is_meant(known)) else {
                let known = words::list(OPEN_LISTS.map(|(known, _)| known), "and");
                return Err(format!("[words] has no list `{name}`: it has {known}"));
            };
            entries.extend(terms.into_iter().map(|term| (cue, term)));
        }
        Ok(OwnWords(entries))
    }
}

impl Config {
    pub(crate) fn from_toml(text: &str) -> Result<Config, String> {
        let mut config: Config = toml_file::parse(text)?;
        for name in [&mut config.select, &mut config.ignore, &mut config.deny]
            .into_iter()
            .flatten()
        {
            *name = rules::resolve(name)?;
        }
        let levels = config
            .rules
            .iter()
            .map(|(name, level)| Ok((rules::resolve(name)?, *level)));
        config.rules = levels.collect::<Result<_, String>>()?;
        config.waivers = config
            .waivers
            .into_iter()
            .map(Waiver::checked)
            .collect::<Result<_, _>>()?;
        Ok(config)
    }
}
