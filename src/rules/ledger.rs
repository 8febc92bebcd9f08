//! The ledger of edits that were promised to reviewers.

use serde::Deserialize;

use crate::toml_file;

/// What the author response promised.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    #[serde(rename = "schema")]
    _schema: Option<toml_file::Schema>,
    #[serde(default, alias = "promises", alias = "Promise")]
    pub promise: Vec<Promise>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Promise {
    #[serde(
        default,
        alias = "Reviewer",
        deserialize_with = "toml_file::text_or_number"
    )]
    pub reviewer: Option<String>,
    #[serde(alias = "Concern")]
    pub concern: String,
    #[serde(
        default,
        alias = "Section",
        deserialize_with = "toml_file::text_or_number"
    )]
    pub section: Option<String>,
    #[serde(alias = "Phrase")]
    pub phrase: Option<String>,
    #[serde(alias = "Exhibit")]
    pub exhibit: Option<String>,
}

impl Ledger {
    pub fn parse(text: &str) -> Result<Ledger, String> {
        let ledger: Ledger = toml_file::parse(text)?;
        match ledger.promise.iter().find(|promise| {
            promise.section.is_none() && promise.phrase.is_none() && promise.exhibit.is_none()
        }) {
            Some(vague) => Err(format!(
                "the promise “{}” needs a section, phrase or exhibit to look for",
                vague.concern
            )),
            None if ledger.promise.is_empty() => Err("it has no [[promise]]".into()),
            None => Ok(ledger),
        }
    }
}
