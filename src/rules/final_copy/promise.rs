use crate::numbers::setup;
use crate::paper::refer::pointer;
use crate::paper::sameness::Fingerprint;
use crate::paper::{Exhibit, ExhibitKind, Paper, Passage, Section};
use crate::rules::ledger::Promise;
use crate::rules::{Check, Checked, Detail, Flag, Input, Outcome};
use crate::text::{Location, Text, tex, words};

pub fn check(on: &Check<'_>) -> Checked {
    let ledger = on.settings.promises.as_ref().ok_or(Input::Promises)?;
    let mut outcome = Outcome::default();
    for promise in &ledger.promise {
        let (detail, flag) = judge(on, promise);
        outcome.details.push(detail);
        outcome.flags.extend(flag);
    }
    Ok(outcome)
}

fn judge(on: &Check<'_>, promise: &Promise) -> (Detail, Option<Flag>) {
    let label = match &promise.reviewer {
        Some(reviewer) => format!("{reviewer}: {}", promise.concern),
        None => promise.concern.clone(),
    };
    let sought = [&promise.phrase, &promise.exhibit, &promise.section]
        .into_iter()
        .flatten()
        .next();
    let flag =
        |message: String| Flag::new(sought.cloned().unwrap_or_default(), message).about(&label);
    let look_in = |paper| locate(on, paper, promise).map(|landed| (paper, landed));
    // If neither file has it, the paper's reason is the one to give.
    let found = look_in(on.paper).or_else(|reason| {
        on.appendix
            .and_then(|file| look_in(file.paper).ok())
            .ok_or(reason)
    });
    let (paper, (place, page)) = match found {
        Ok(found) => found,
        Err(reason) => {
            let broken = flag(format!("a promise was not kept: {reason}"));
            return (Detail::new(&label, Some(false), reason, None), Some(broken));
        }
    };
    let in_file = if std::ptr::eq(paper, on.paper) {
        String::new()
    } else {
        format!(" of {}", paper.name)
    };
    if on.submitted.is_empty() {
        let text = format!(
            "present in {place}{in_file}; without the reviewed version, not known to be new"
        );
        return (Detail::new(&label, None, text, Some(page)), None);
    }
    let Some(reason) = untouched(on, paper, promise, &place) else {
        return (
            Detail::new(&label, Some(true), format!("{place}{in_file}"), Some(page)),
            None,
        );
    };
    // The promise may have been to discuss it, and not to change it.
    let doubtful = flag(format!("a promise may not have been kept: {reason}"))
        .at(Location::Page(page))
        .unsure()
        .in_file(paper);
    (
        Detail::new(&label, Some(false), reason, Some(page)),
        Some(doubtful),
    )
}

/// Why what a promise names is as the reviewers saw it, if it is.
fn untouched(on: &Check<'_>, paper: &Paper, promise: &Promise, place: &str) -> Option<String> {
    if let Some(exhibit) = promise
        .exhibit
        .as_deref()
        .and_then(|name| exhibit(on, paper, name))
    {
        let looks = |paper: &Paper, exhibit: &Exhibit| {
            let caption = words::fold(paper.caption(exhibit).as_str()).replacen(
                &words::fold(&exhibit.label()),
                "",
                1,
            );
            (caption, Fingerprint::of_exhibit(paper, exhibit))
        };
        let now = looks(paper, exhibit);
        let has_twin = on
            .submitted
            .iter()
            .any(|old| old.exhibits.iter().any(|before| looks(old, before) == now));
        let how = if exhibit.kind == ExhibitKind::Table {
            "cell for cell"
        } else {
            "line for line"
        };
        return has_twin.then(|| format!("{} is {how} the reviewed one", exhibit.label()));
    }
    let now = promised_text(paper, promise)?;
    let was_read = on
        .submitted
        .iter()
        .any(|old| promised_text(old, promise).as_ref() == Some(&now));
    was_read.then(|| format!("{place} is word for word what the reviewers read"))
}

fn exhibit<'a>(on: &Check<'_>, paper: &'a Paper, name: &str) -> Option<&'a Exhibit> {
    let name = Text::unplaced(name, on.lexicon);
    let wanted = pointer::within(name.all());
    let mut exhibits = paper.exhibits.iter();
    exhibits.find(|exhibit| wanted.iter().any(|pointer| pointer.is_to(exhibit)))
}

/// Folded: the sentences that have a promise's phrase, or else all of its section.
fn promised_text(paper: &Paper, promise: &Promise) -> Option<String> {
    let passages = match &promise.section {
        Some(name) => scope(paper, name)?.1,
        None => &paper.passages,
    };
    let phrase = promise
        .phrase
        .as_deref()
        .map(|phrase| words::fold(&tex::plain(phrase)))
        .unwrap_or_default();
    let texts = passages
        .iter()
        .filter(|passage| passage.is_running())
        .flat_map(|passage| passage.all().sentences())
        .map(|sentence| words::fold(sentence.as_str()));
    Some(
        texts
            .filter(|text| text.contains(&phrase))
            .collect::<String>(),
    )
    .filter(|text| !text.is_empty())
}

/// A section, or the paragraph under a run-in heading: its label and its passages.
fn scope<'a>(paper: &'a Paper, name: &str) -> Option<(String, &'a [Passage])> {
    if let Some(section) = section(paper, name) {
        return Some((section.label(), paper.contents(section)));
    }
    let is_led = |passage: &&Passage| {
        setup::lead_of(passage)
            .is_some_and(|lead| words::fold(lead.as_str()).starts_with(&words::fold(name)))
    };
    let paragraph = paper.writing().find(is_led)?;
    Some((
        format!("the paragraph “{name}”"),
        std::slice::from_ref(paragraph),
    ))
}

/// By number ("§4.2", "Appendix B") or by title.
fn section<'a>(paper: &'a Paper, name: &str) -> Option<&'a Section> {
    let number = name
        .trim()
        .trim_start_matches('§')
        .split_whitespace()
        .next_back()?
        .trim_end_matches('.');
    let title = words::fold(name);
    let by = |test: &dyn Fn(&Section) -> bool| paper.sections.iter().find(|section| test(section));
    by(&|section| {
        section
            .number
            .as_deref()
            .is_some_and(|own| own.eq_ignore_ascii_case(number))
    })
    .or_else(|| {
        by(&|section| {
            words::fold(&section.title) == title
                || words::fold(paper.heading(section).as_str()) == title
        })
    })
    .or_else(|| by(&|section| title.len() > 3 && words::fold(&section.title).contains(&title)))
}

/// Where a promise landed and on which page, or what is amiss.
fn locate(on: &Check<'_>, paper: &Paper, promise: &Promise) -> Result<(String, usize), String> {
    let promised = promise
        .section
        .as_deref()
        .map(|name| scope(paper, name).ok_or(format!("there is no section “{name}”")))
        .transpose()?;
    let mut landed = promised
        .as_ref()
        .map(|(label, passages)| (label.clone(), passages[0].all().page().unwrap_or(1)));
    let (scope, passages) = promised.unwrap_or(("the paper".into(), &paper.passages));
    if let Some(name) = &promise.exhibit {
        let exhibit = exhibit(on, paper, name).ok_or(format!("there is no {name}"))?;
        // A float drifts, so it belongs to the section that points to it.
        if !passages
            .iter()
            .flat_map(|passage| pointer::within(passage.all()))
            .any(|pointer| pointer.is_to(exhibit))
        {
            return Err(format!(
                "{scope} neither holds nor mentions {}",
                exhibit.label()
            ));
        }
        landed = Some((
            format!("{} in {scope}", exhibit.label()),
            exhibit.place.page,
        ));
    }
    if let Some(phrase) = &promise.phrase {
        let wanted = words::fold(&tex::plain(phrase));
        let holds = |passage: &&Passage| words::fold(passage.text.as_str()).contains(&wanted);
        let Some(passage) = passages.iter().find(holds) else {
            let elsewhere = paper
                .passages
                .iter()
                .find(holds)
                .and_then(|passage| paper.section_of(passage));
            return Err(format!(
                "{scope} does not have “{phrase}”{}",
                elsewhere.map_or(String::new(), |section| format!(
                    ", though {} does",
                    section.label()
                ))
            ));
        };
        let sentence = passage
            .all()
            .sentences()
            .find(|sentence| words::fold(sentence.as_str()).contains(&wanted))
            .unwrap_or(passage.all());
        landed = Some((
            paper.section_of(passage).map_or(scope, Section::label),
            sentence.page().unwrap_or(1),
        ));
    }
    landed.ok_or_else(String::new)
}
