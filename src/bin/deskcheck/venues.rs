//! `deskcheck venues`.

use std::path::Path;

use anyhow::{Context, Result};
use deskcheck::{Audit, VenueFacts};

use crate::files;
use crate::options::{self, ListFormat};

#[derive(Debug, clap::Args)]
pub struct VenuesArgs {
    /// A venue's id, or a profile's file
    #[arg(value_name = "ID|FILE.toml")]
    id: Option<String>,
    /// The track to show
    #[arg(long, requires = "id")]
    track: Option<String>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: ListFormat,
}

pub fn run(args: &VenuesArgs) -> Result<u8> {
    let Some(id) = &args.id else {
        return list(args.format);
    };
    let mut audit = options::at_venue(Audit::new(), id, Path::new(""))?;
    if let Some(track) = &args.track {
        audit = audit.track(track);
    }
    let facts = audit.venue_facts()?.context("no venue was given")?;
    files::print(&match args.format {
        ListFormat::Text => facts.to_text(),
        ListFormat::Json => facts.to_json(),
    })?;
    Ok(0)
}

fn list(format: ListFormat) -> Result<u8> {
    const LEGEND: &str = "? marks an unsure fact, which only warns. `deskcheck venues ID` shows each fact with its source.";
    files::print(&match format {
        ListFormat::Text => format!("{}\n{LEGEND}\n", VenueFacts::overview()),
        ListFormat::Json => {
            let ids: Vec<&str> = deskcheck::venues().iter().map(|venue| venue.id).collect();
            serde_json::to_string_pretty(&ids)? + "\n"
        }
    })?;
    Ok(0)
}
