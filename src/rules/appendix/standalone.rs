use crate::paper::refer::pointer::Target;
use crate::paper::{Paper, Role};
use crate::rules::{Check, Checked, Detail, File, Flag, Outcome};
use crate::text::{Cue, Location, Span, words};

/// The opening of an appendix is this many words long.
const OPENING: usize = 300;
/// A page of plots with fewer words than this, captions included, explains nothing.
const BARE_PAGE: usize = 25;

/// Whether a separate appendix can be read without the paper beside it.
pub fn check(on: &Check<'_>) -> Checked {
    let file = on.appendix.ok_or("no separate appendix was given")?;
    let paper = file.paper;
    let map = opening_map(file);
    let setup = paper
        .with_role(Role::Prose)
        .map(|passage| passage.all())
        .find_map(|text| text.find(Cue::Hardware).or(text.find(Cue::RestatedSetup)));
    let first = paper
        .sections
        .iter()
        .find(|section| section.level == 1 && section.number.is_some());
    let lettered = first.filter(|section| {
        section
            .number
            .as_deref()
            .is_some_and(|number| number.starts_with(char::is_alphabetic))
    });
    let details = vec![
        Detail::sought("an opening map to the paper's claims", map),
        Detail::sought("the setup restated", setup),
        Detail::sought(
            "lettered sections",
            lettered.map(|section| paper.heading(section)),
        ),
    ];
    let mut outcome = Outcome::of_sought(
        details,
        "the appendix does not stand on its own; not found",
        paper.title().and_then(|title| title.place()),
    )?;
    let bare = bare_pages(paper);
    outcome.flags.extend(bare.first().map(|&page| Flag {
        location: Location::Page(page),
        ..Flag::new(
            "",
            format!(
                "plots stand with next to no text on page {}",
                words::list(&bare, "and")
            ),
        )
    }));
    Ok(outcome.in_file(paper))
}

fn bare_pages(paper: &Paper) -> Vec<usize> {
    let words_on = |page: usize| {
        paper
            .writing()
            .flat_map(|passage| passage.all().anchors())
            .filter(|word| word.place.page == page)
            .count()
    };
    let plots_on = |page: usize| {
        paper
            .exhibits
            .iter()
            .filter(|exhibit| {
                exhibit.place.page == page && exhibit.kind == crate::paper::ExhibitKind::Figure
            })
            .count()
    };
    (1..=paper.page_count())
        .filter(|&page| plots_on(page) > 0 && words_on(page) < BARE_PAGE * plots_on(page))
        .collect()
}

/// Where the opening says what backs which claim, or points to several of its own sections.
fn opening_map<'a>(file: &File<'a>) -> Option<Span<'a>> {
    const FEWEST_POINTERS: usize = 3;
    let opening = opening(file.paper);
    if let Some(said) = opening.iter().find_map(|text| text.find(Cue::ClaimsMap)) {
        return Some(said);
    }
    // The "Appendix A" that opens a heading points nowhere.
    let is_onward =
        |span: &Span<'_>| span.start > 0 && opening.iter().any(|text| text.overlaps(*span));
    let to_sections = file
        .pointers
        .iter()
        .filter(|(_, pointer)| !matches!(pointer.target, Target::Exhibit(_)));
    to_sections
        .map(|(_, pointer)| pointer.span)
        .filter(is_onward)
        .nth(FEWEST_POINTERS - 1)
}

/// The passages that start within the first words.
fn opening(paper: &Paper) -> Vec<Span<'_>> {
    let (mut opening, mut words) = (Vec::new(), 0);
    for passage in &paper.passages {
        if words >= OPENING {
            break;
        }
        if !matches!(
            passage.role,
            Role::Title | Role::Footnote | Role::Code | Role::Reference
        ) {
            words += passage.all().word_count();
            opening.push(passage.all());
        }
    }
    opening
}
