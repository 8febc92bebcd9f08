//! Whether the cited works exist. `catalogue` judges; these rules say it.

use crate::catalogue::{Doubt, Standing};
use crate::paper::Paper;
use crate::rules::{Check, Checked, Detail, Flag, Input, Outcome, Skip, Work};
use crate::severity::Severity;
use crate::text::words;

/// The entries of both files, each with its file and standing.
fn judged<'a>(on: &Check<'a>) -> Result<Vec<(&'a Paper, &'a Work<'a>, &'a Standing)>, Skip> {
    let works = || {
        on.files()
            .flat_map(|file| file.works.iter().map(|work| (file.paper, work)))
    };
    if works().next().is_none() {
        return Err("no bibliography was found".into());
    }
    let judged: Option<Vec<_>> = works()
        .map(|(paper, work)| Some((paper, work, work.standing.as_ref()?)))
        .collect();
    judged.ok_or(Input::Catalogue.into())
}

fn report(on: &Check<'_>, say: fn(&Work<'_>, &Standing) -> Option<Flag>) -> Checked {
    let judged = judged(on)?.into_iter();
    Outcome::of(
        judged.filter_map(|(paper, work, standing)| Some(say(work, standing)?.in_file(paper))),
    )
}

pub fn not_found(on: &Check<'_>) -> Checked {
    let details: Vec<Detail> = judged(on)?
        .into_iter()
        .map(|(_, work, standing)| detail(work, standing))
        .collect();
    let count = |ok| details.iter().filter(|detail| detail.ok == ok).count();
    let reason = format!(
        "{} confirmed, {} doubted, {} not checked",
        count(Some(true)),
        count(Some(false)),
        count(None)
    );
    let reason = [reason]
        .into_iter()
        .chain(on.main.sources.clone())
        .collect::<Vec<_>>()
        .join("; ");
    let found = report(on, |work, standing| {
        let message = match standing {
            Standing::Doubted(Doubt::NoSuchId(id)) => format!("no work has the id {id}"),
            Standing::Doubted(Doubt::Absent {
                from,
                nearest,
                excuse,
            }) => {
                let excuse = excuse.as_ref().map_or(String::new(), |excuse| {
                    format!(", though {}", excuse.reason)
                });
                let nearest = nearest.as_ref().map_or(String::new(), |record| {
                    format!(". The nearest is {}", record.describe())
                });
                format!(
                    "“{}” is not in {from}{excuse}{nearest}",
                    work.cited.title.as_deref()?
                )
            }
            _ => return None,
        };
        let is_excused = matches!(
            standing,
            Standing::Doubted(Doubt::Absent {
                excuse: Some(_),
                ..
            })
        );
        Some(Flag::quote(work.entry, message).faint_if(is_excused))
    })?;
    let skip = details
        .iter()
        .all(|detail| detail.ok.is_none())
        .then(|| reason.as_str().into());
    Ok(Outcome {
        skip,
        reason: Some(reason),
        details,
        ..found
    })
}

fn detail(work: &Work<'_>, standing: &Standing) -> Detail {
    /// In characters.
    const LABEL: usize = 80;
    let (ok, text) = match standing {
        Standing::Confirmed { record, .. } => (Some(true), record.volume()),
        Standing::Doubted(_) => (Some(false), "doubted".into()),
        Standing::NotChecked(reason) => (None, reason.clone()),
    };
    let title = work.cited.title.as_deref().unwrap_or(work.entry.as_str());
    Detail::new(words::shorten(title, LABEL), ok, text, work.entry.page())
}

pub fn mismatch(on: &Check<'_>) -> Checked {
    report(on, |work, standing| match standing {
        Standing::Doubted(Doubt::OtherPaper { id, record }) => Some(Flag::quote(
            work.entry,
            format!("{id} is the id of another paper: {}", record.describe()),
        )),
        Standing::Doubted(Doubt::OtherAuthors { strangers, record }) => {
            let are = if strangers.len() == 1 { "is" } else { "are" };
            let message = format!(
                "{} {are} not among the authors of {}",
                words::list(strangers, "and"),
                record.describe()
            );
            Some(Flag::quote(work.entry, message))
        }
        Standing::Confirmed {
            record,
            slip: Some(slip),
        } => Some(
            Flag::quote(
                work.entry,
                format!("{slip}: the record is {}", record.describe()),
            )
            .severity(Severity::Note),
        ),
        _ => None,
    })
}

pub fn published(on: &Check<'_>) -> Checked {
    report(on, |work, standing| match standing {
        Standing::Confirmed { record, .. } if work.cited.is_preprint() && !record.is_preprint() => {
            Some(Flag::quote(
                work.entry,
                format!("the preprint has been published as {}", record.describe()),
            ))
        }
        _ => None,
    })
}
