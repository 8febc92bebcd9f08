use crate::paper::refer::pointer;
use crate::paper::{Exhibit, ExhibitKind, Paper, Section};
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
    if let Some(table) = untouched_table(on, paper, promise) {
        let reason = format!("{table} is cell for cell the reviewed one");
        // The promise may have been to discuss the table, and not to change it.
        let doubtful = flag(format!("a promise may not have been kept: {reason}"))
            .at(Location::Page(page))
            .unsure()
            .in_file(paper);
        return (
            Detail::new(&label, Some(false), reason, Some(page)),
            Some(doubtful),
        );
    }
    let old_text = on
        .submitted
        .iter()
        .find_map(|old| promised_text(old, promise));
    let unchanged = (old_text.is_some() && old_text == promised_text(paper, promise)).then(|| {
        flag(format!("{place} is word for word what the reviewers read"))
            .at(Location::Page(page))
            .unsure()
            .in_file(paper)
    });
    (
        Detail::new(&label, Some(true), format!("{place}{in_file}"), Some(page)),
        unchanged,
    )
}

/// The label of the promised table, if a reviewed one has the same cells and caption.
fn untouched_table(on: &Check<'_>, paper: &Paper, promise: &Promise) -> Option<String> {
    let exhibit = exhibit(on, paper, promise.exhibit.as_deref()?)?;
    let wording = |paper: &Paper, exhibit: &Exhibit| {
        let caption = words::fold(paper.caption(exhibit).as_str());
        let caption = caption.replacen(&words::fold(&exhibit.label()), "", 1);
        Some((caption, words::fold(paper.content(exhibit)?.as_str())))
    };
    let now = wording(paper, exhibit).filter(|_| exhibit.kind == ExhibitKind::Table)?;
    let has_twin = |old: &&Paper| {
        let mut exhibits = old.exhibits.iter();
        exhibits.any(|before| wording(old, before).as_ref() == Some(&now))
    };
    on.submitted.iter().any(has_twin).then(|| exhibit.label())
}

fn exhibit<'a>(on: &Check<'_>, paper: &'a Paper, name: &str) -> Option<&'a Exhibit> {
    let name = Text::unplaced(name, on.lexicon);
    let wanted = pointer::within(name.all());
    let mut exhibits = paper.exhibits.iter();
    exhibits.find(|exhibit| wanted.iter().any(|pointer| pointer.is_to(exhibit)))
}

/// The folded text of the section that a promise names.
fn promised_text(paper: &Paper, promise: &Promise) -> Option<String> {
    let section = section(paper, promise.section.as_deref()?)?;
    let running = paper
        .contents(section)
        .iter()
        .filter(|passage| passage.is_running());
    Some(
        running
            .map(|passage| words::fold(passage.text.as_str()))
            .collect(),
    )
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
        .map(|name| section(paper, name).ok_or(format!("there is no section “{name}”")))
        .transpose()?;
    let passages = promised.map_or(&paper.passages[..], |section| paper.contents(section));
    let scope = promised.map_or("the paper".into(), Section::label);
    let mut landed = promised.map(|section| (scope.clone(), section.place.page));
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
        let holds =
            |passage: &&crate::paper::Passage| words::fold(passage.text.as_str()).contains(&wanted);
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
