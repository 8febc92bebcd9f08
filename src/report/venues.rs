//! What the venues' profiles say, for people and for scripts.

use std::num::NonZeroUsize;

use serde_json::{Value, json};

use crate::text::words;
use crate::venue::{self, Choice, Fact, Provenance, Venue};

/// One venue's rules on one track, each with its source.
pub struct VenueFacts {
    pub(crate) venue: Venue,
    tracks: Vec<String>,
}

impl VenueFacts {
    pub(crate) fn new(venue: Venue, choice: &Choice) -> VenueFacts {
        let tracks = choice.tracks().into_iter().map(str::to_owned).collect();
        VenueFacts { venue, tracks }
    }

    /// For scripts.
    pub fn to_json(&self) -> String {
        super::json(&json!(self.venue.profile))
    }

    /// For people.
    pub fn to_text(&self) -> String {
        let Venue {
            profile,
            track,
            doubt,
            ..
        } = &self.venue;
        let mut heading = profile.name.clone();
        if let Some(doubt) = doubt {
            heading += &format!(" (the nearest: {doubt})");
        }
        if let Some(track) = track {
            heading += &format!(
                ", {track} track (it has {})",
                words::list(&self.tracks, "and")
            );
        }
        format!("{heading}\n{}", outline(&json!(profile)))
    }

    /// A table of all built-in venues, in which `?` marks an unsure fact.
    pub fn overview() -> String {
        let head = line(["venue", "submission", "camera-ready", "appendix", "tracks"]);
        [head]
            .into_iter()
            .chain(venue::ids().filter_map(row))
            .collect()
    }
}

fn line([id, submission, camera_ready, appendix, tracks]: [&str; 5]) -> String {
    let line = format!("{id:<14}{submission:<12}{camera_ready:<14}{appendix:<11}{tracks}");
    format!("{}\n", line.trim_end())
}

fn row(id: &str) -> Option<String> {
    let choice = Choice::named(id).ok()?;
    let limits = choice.load(None).ok()?.profile.pages;
    let mark = |source: Provenance| if source.is_sure() { "" } else { "?" };
    let pages = |fact: &Option<Fact<NonZeroUsize>>| match fact {
        _ if limits.unlimited.is_some() => "any".into(),
        Some(fact) => format!("{} pages{}", fact.value, mark(fact.confidence)),
        None => "unknown".into(),
    };
    let appendix = match &limits.appendix {
        Some(fact) => plain(&json!(fact.value)) + mark(fact.confidence),
        None => "unknown".into(),
    };
    Some(line([
        id,
        &pages(&limits.submission),
        &pages(&limits.camera_ready),
        &appendix,
        &choice.tracks().join(", "),
    ]))
}

/// Each table of a profile that says something, with a line for each fact.
fn outline(profile: &Value) -> String {
    let says_something = |value: &Value| {
        !matches!(value, Value::Null | Value::Bool(false)) && !plain(value).is_empty()
    };
    let tables = profile
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(name, table)| Some((name, table.as_object().filter(|_| name != "signs")?)));
    let table = |(name, table): (&String, &serde_json::Map<String, Value>)| {
        let lines = table
            .iter()
            .filter(|(_, value)| says_something(value))
            .map(|(key, value)| format!("  {key:<25} {}\n", words::printable(&plain(value))));
        Some(lines.collect::<String>())
            .filter(|lines| !lines.is_empty())
            .map(|lines| format!("\n{name}\n{lines}"))
    };
    tables.filter_map(table).collect()
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => (number.as_f64().unwrap_or(0.0) as f32).to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(gaps) if !gaps.contains_key("confidence") => {
            let named = gaps
                .iter()
                .map(|(name, gap)| format!("{name} {}", plain(gap)));
            named.collect::<Vec<_>>().join(", ")
        }
        Value::Object(fact) => {
            let parts = |keys: &[&str], link| {
                keys.iter()
                    .filter_map(|key| fact.get(*key))
                    .map(plain)
                    .filter(|part| !part.is_empty())
                    .collect::<Vec<_>>()
                    .join(link)
            };
            format!(
                "{} ({})",
                parts(&["value", "title", "place", "stage"], ", "),
                parts(&["confidence", "source"], ": ")
            )
        }
        Value::Bool(is) => if *is { "yes" } else { "no" }.into(),
    }
}
