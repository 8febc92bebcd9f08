//! What TeX, or a script that wrote a table, let out onto the page.

use crate::paper::{ExhibitKind, Float};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;
use crate::text::{Cue, Span, pattern};

pub fn check(on: &Check<'_>) -> Checked {
    let mut flags = Vec::new();
    for passage in on.paper.writing() {
        let slips = eaten_spaces(on, passage.all());
        flags.extend(slips.map(|flag| flag.severity(Severity::Warning)));
    }
    let schemes = on
        .paper
        .passages
        .iter()
        .flat_map(|passage| misspelt_schemes(passage.all()));
    flags.extend(schemes.map(|flag| flag.severity(Severity::Warning)));
    Outcome::of(
        flags
            .into_iter()
            .chain(not_numbers(on))
            .chain(draft_boxes(on)),
    )
}

/// "Wrenis quick": the system's macro has swallowed the space after it.
fn eaten_spaces<'a>(on: &'a Check<'_>, text: Span<'a>) -> impl Iterator<Item = Flag> + 'a {
    /// A shorter name starts other words by chance.
    const SHORTEST_NAME: usize = 4;
    const ENDINGS: [&str; 9] = [
        "ed", "er", "ing", "able", "like", "net", "bench", "based", "set",
    ];
    let name = on
        .main
        .paper
        .system_name()
        .map(Span::lower)
        .filter(|name| name.len() >= SHORTEST_NAME);

    let glued = text.tokens().filter(move |token| {
        let Some(rest) = name.and_then(|name| token.lower().strip_prefix(name)) else {
            return false;
        };
        let goes_on = token
            .next()
            .is_some_and(|next| next.is_word() && !next.is_glued());
        token.is_capitalised()
            && rest.len() > 1
            && token.as_str().ends_with(rest)
            && !ENDINGS.contains(&rest)
            && (Cue::FunctionWord.holds(rest) || on.file.vocabulary.is_plain(rest))
            && !on.file.vocabulary.is_plain(token.lower())
            && goes_on
            && !has_script(token.span())
    });
    glued.map(|token| {
        Flag::quote(
            token.span().around(3),
            format!("“{}” lacks a space", token.as_str()),
        )
        .at(token.span().place())
        .help("End the macro with {} or \\xspace.")
    })
}

/// A variant's name often stands in a subscript.
fn has_script(word: Span<'_>) -> bool {
    const SAME_SIZE: f32 = 0.5;
    matches!(word.anchors(), [.., name, last] if name.size - last.size > SAME_SIZE)
}

fn misspelt_schemes(text: Span<'_>) -> impl Iterator<Item = Flag> {
    let links = text.chunks_with([b'/', b'/', b'/']);
    let is_misspelt = |link: &Span<'_>| {
        link.as_str().split_once("://").is_some_and(|(start, _)| {
            let scheme = start
                .rsplit(|c: char| !c.is_ascii_alphabetic())
                .next()
                .unwrap_or_default();
            !["http", "https", "tp", "tps"].contains(&scheme)
                && pattern!(r"^h*t+p+s*$").is_match(scheme)
        })
    };
    links.filter(is_misspelt).map(|link| {
        Flag::quote(link, "a link starts with a misspelt “https”").help("Correct the address.")
    })
}

/// A paper that speaks of NaN may well print it.
fn not_numbers(on: &Check<'_>) -> Vec<Flag> {
    let is_topic = || {
        on.paper.writing().any(|passage| {
            passage
                .all()
                .has_word(&["nan", "nans", "diverged", "diverges", "tbd"])
        })
    };
    let tables = on
        .file
        .floats
        .iter()
        .filter(|float| float.exhibit.kind == ExhibitKind::Table);
    let in_table = |float: &Float<'_>| {
        let cell = float.content?.tokens().find(|token| {
            ["nan", "NaN", "TBD"].contains(&token.as_str()) && !token.span().is_code()
        })?;
        let flag = Flag::quote(
            cell.span(),
            format!("{} has a cell that is not a number", float.exhibit.label()),
        );
        // Python prints it in lower case. An author may type the other on purpose, and an unread table may hold words.
        Some(
            flag.unsure_if(cell.as_str() != "nan" || float.tables.is_empty())
                .help("Run that case again, or print a dash and say why."),
        )
    };
    tables
        .filter_map(in_table)
        .filter(|_| !is_topic())
        .collect()
}

/// With the `draft` option, or if its file is missing, a figure is a frame around the file's name.
fn draft_boxes(on: &Check<'_>) -> Vec<Flag> {
    let figures = on
        .file
        .floats
        .iter()
        .filter(|float| float.exhibit.kind == ExhibitKind::Figure);
    let flag = |float: &Float<'_>| {
        let lines = || on.paper.lines_in(float.exhibit);
        let name = lines().find(|line| {
            line.is_code()
                && line.graphic.is_none()
                && pattern!(r"^\S+(?: \S+){0,3}\.(?:pdf|png|jpe?g|eps)$").is_match(&line.text)
        })?;
        let is_bare = lines().all(|line| {
            line.text.starts_with('(') || line.is_code() && line.text.contains(['/', '.'])
        }) && on.paper.images_in(float.exhibit).next().is_none();
        is_bare.then(|| {
            Flag::new(
                &name.text,
                format!(
                    "{} is only a box with its file's name",
                    float.exhibit.label()
                ),
            )
            .inside(float.exhibit, name.rect)
            .help("Remove the draft option, and see that the file is there.")
        })
    };
    figures.filter_map(flag).collect()
}
