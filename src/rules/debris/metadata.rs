use crate::paper::{Aside, Paper, Source, Surface};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;
use crate::text::title::{self, Title};
use crate::text::{Cue, words};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Property {
    Title,
    Author,
}

pub fn check(on: &Check<'_>) -> Checked {
    let (mut flags, mut empty) = (Vec::new(), Vec::new());
    for (property, keys) in [
        (Property::Title, ["Title", "dc:title"]),
        (Property::Author, ["Author", "dc:creator"]),
    ] {
        let fields: Vec<&Aside> = on
            .paper
            .asides_from(Source::Metadata)
            .filter(|field| keys.contains(&field.key.as_str()))
            .collect();
        let flag = |field: &Aside, fault| {
            Flag::on(
                Surface::Aside(field),
                field.text.all(),
                format!("the metadata's {property:?} {fault}"),
            )
        };
        if fields.is_empty() {
            empty.push(format!("{property:?}"));
        } else if let Some(field) = fields
            .iter()
            .find(|field| is_placeholder(on.paper, property, field))
        {
            flags.push(flag(field, "is still a placeholder"));
        } else if is_unlike_page(on, property, &fields) {
            flags.push(flag(fields[0], "is unlike page 1").severity(Severity::Warning));
        }
    }
    if !empty.is_empty() && !on.is_on_supplement() {
        let message = format!("the metadata has no {}", words::list(&empty, "or"));
        flags.push(
            Flag::new("", message)
                .source(Source::Metadata)
                .severity(Severity::Warning),
        );
    }
    Outcome::of(flags)
}

fn is_placeholder(paper: &Paper, property: Property, field: &Aside) -> bool {
    /// A title of more words may be about anonymity.
    const SHORT: usize = 4;
    let value = field.text.all();
    if paper
        .title()
        .is_some_and(|title| words::fold(title.as_str()) == words::fold(value.as_str()))
    {
        return false;
    }
    let could_be_byline = property == Property::Author || value.word_count() <= SHORT;
    value.has_any(&[Cue::DummyText, Cue::Blinded])
        || could_be_byline && value.has(Cue::PlaceholderAuthor)
}

fn is_unlike_page(on: &Check<'_>, property: Property, fields: &[&Aside]) -> bool {
    let mut values = fields.iter().map(|field| field.text.as_str());
    if property == Property::Title {
        let Some(title) = on.paper.title().filter(|_| !on.is_on_supplement()) else {
            return false;
        };
        return !values.any(|value| is_same_title(title.as_str(), value));
    }
    let all = words::fold(&values.collect::<String>());
    let mut family_names = on
        .paper
        .authors
        .iter()
        .filter_map(|author| author.split(' ').next_back());
    !on.paper.authors.is_empty() && !family_names.any(|name| all.contains(&words::fold(name)))
}

/// Formulas and footnote marks come out differently in metadata, so only whole words must agree.
fn is_same_title(printed: &str, field: &str) -> bool {
    const SHORTEST_WORD: usize = 4;
    let folded = words::fold(printed);
    let plain = field
        .split([' ', '-'])
        .filter(|word| !word.contains('\\'))
        .map(words::fold);
    let mut long = plain.filter(|word| {
        word.len() >= SHORTEST_WORD && word.bytes().all(|byte| byte.is_ascii_alphabetic())
    });
    Title::new(printed).likeness(&Title::new(field)) >= title::KINDRED
        && long.all(|word| folded.contains(&word))
}
