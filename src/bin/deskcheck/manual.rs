//! `deskcheck rules` and `deskcheck explain`.

use anyhow::{Result, anyhow};
use deskcheck::manual;

use crate::files;
use crate::options::ListFormat;

pub fn list(format: ListFormat) -> Result<u8> {
    files::print(&match format {
        ListFormat::Text => manual::overview() + "`deskcheck explain RULE` says more.\n",
        ListFormat::Json => serde_json::to_string_pretty(&manual::entries())? + "\n",
    })?;
    Ok(0)
}

pub fn explain(name: &str) -> Result<u8> {
    files::print(&manual::explain(name).map_err(|message| anyhow!(message))?)?;
    Ok(0)
}
