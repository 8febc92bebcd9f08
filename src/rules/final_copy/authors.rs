use super::pasted::essence;
use crate::paper::Role;
use crate::rules::{Check, Checked, Flag, Input, Outcome};

pub fn check(on: &Check<'_>) -> Checked {
    let held: Vec<String> = on
        .settings
        .authors
        .iter()
        .map(|name| crate::text::tex::plain(name))
        .collect();
    let printed = &on.paper.authors;
    if held.is_empty() {
        return Err(Input::Authors.into());
    }
    if printed.is_empty() {
        return Err("no author was found on page 1".into());
    }
    let are_same = |key: fn(&str) -> String| {
        let held = held.iter().map(|name| key(name));
        held.eq(printed.iter().map(|name| key(name)))
    };
    // HotCRP's list of papers shortens every given name.
    let are_abbreviated = held.iter().all(|name| name.chars().nth(1) == Some('.'));
    if are_same(key) || are_abbreviated && are_same(initial_and_family) {
        return Outcome::of([]);
    }

    let (missing, extra) = (only_in(&held, printed), only_in(printed, &held));
    let (evidence, message) = if missing.is_empty() && extra.is_empty() {
        (
            format!("[-{}-] {{+{}+}}", held.join(", "), printed.join(", ")),
            "the authors' order differs",
        )
    } else {
        let marked = missing
            .iter()
            .map(|name| format!("[-{name}-]"))
            .chain(extra.iter().map(|name| format!("{{+{name}+}}")));
        (marked.collect::<Vec<_>>().join(" "), "the authors differ")
    };
    let block = on
        .paper
        .with_role(Role::Front)
        .find(|passage| passage.text.as_str().contains(&printed[0]));
    let flag = Flag::new(
        evidence,
        format!("{message}: [-conference system-] {{+PDF+}}"),
    )
    .at(block.and_then(|block| block.all().place()));
    Outcome::of([flag.unsure_if(is_misread(on, &missing, &extra))])
}

/// A name as both sides must agree on it. Systems export "Family, Given" too.
fn key(name: &str) -> String {
    match name.split_once(',') {
        Some((family, given)) => essence(&format!("{given} {family}")),
        None => essence(name),
    }
}

fn initial_and_family(name: &str) -> String {
    let family = name.split([' ', '.']).next_back().unwrap_or_default();
    essence(
        &name
            .chars()
            .take(1)
            .chain(family.chars())
            .collect::<String>(),
    )
}

fn only_in<'a>(names: &'a [String], others: &[String]) -> Vec<&'a str> {
    let others: Vec<String> = others.iter().map(|name| key(name)).collect();
    names
        .iter()
        .map(String::as_str)
        .filter(|name| !others.contains(&key(name)))
        .collect()
}

/// A name that stands in the author block all the same was misread, unless it is there as part of a
/// longer one.
fn is_misread(on: &Check<'_>, missing: &[&str], extra: &[&str]) -> bool {
    let mut letters = essence(
        &on.paper
            .with_role(Role::Front)
            .map(|passage| passage.text.as_str())
            .collect::<String>(),
    );
    letters.retain(char::is_alphabetic);
    let is_there = |name: &&str| {
        letters.contains(&key(name)) && !extra.iter().any(|longer| key(longer).contains(&key(name)))
    };
    !missing.is_empty() && missing.iter().all(is_there)
}
