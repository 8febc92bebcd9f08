use crate::identity::spelling::{self, Derivation, Spelling};
use crate::mentions::{Scene, remark};
use crate::paper::refer::citation;
use crate::paper::{Role, Source, Surface};
use crate::rules::{ArchiveCheck, Check, Checked, Flag, Input, Outcome, supplement};
use crate::supplement::{Form, Nature, Sighting, is_in_data_folder};
use crate::text::{Cue, Span, Text, words};

pub fn check(on: &Check<'_>) -> Checked {
    let affiliations = on
        .settings
        .affiliations
        .iter()
        .filter(|_| !on.organisations_may_show());
    let spellings: Vec<Spelling<'_>> = on
        .settings
        .identities
        .iter()
        .flat_map(|term| Spelling::all(term))
        .chain(
            affiliations
                .filter_map(|term| Spelling::new(term, words::fold(term), Derivation::Affiliation)),
        )
        .chain(
            on.leaked
                .iter()
                .filter_map(|name| Spelling::new(name, words::fold(name), Derivation::Leaked)),
        )
        .collect();
    if spellings.is_empty() {
        return Err(Input::Identities.into());
    }
    let mut flags = Vec::new();
    for surface in on
        .paper
        .surfaces()
        .filter(|surface| !is_bibliography(on, *surface))
    {
        let found = spelling::occurrences(surface.text(), &spellings);
        flags.extend(
            found
                .into_iter()
                .filter_map(|(span, spelling)| judge(on, surface, span, spelling)),
        );
    }
    Ok(Outcome {
        reason: on.settings.names_looked_for(),
        ..Outcome::of(flags)?
    })
}

/// One flag for each term, with every place where it stands.
pub fn in_archive(on: &ArchiveCheck<'_>) -> Checked {
    let mut outcome = supplement::identities(on, &[Form::Settings])?;
    if on.settings.identities.is_empty() && outcome.flags.is_empty() {
        return Err(Input::Identities.into());
    }
    let flag = |term: &String| {
        let spellings = Spelling::all(term);
        let form_in = |sighting: &Sighting| {
            let text = Text::unplaced(sighting.excerpt.as_str(), on.lexicon);
            let found = spelling::occurrences(text.all(), &spellings).into_iter();
            let mut own = found
                .filter(|(span, _)| !citation::names_author(*span))
                .map(|(_, spelling)| spelling.form);
            own.find(|form| {
                matches!(
                    form,
                    Derivation::Whole | Derivation::FamilyName | Derivation::Short
                )
            })
        };
        let mut seen: Vec<(&Sighting, Derivation)> = on
            .archive
            .terms
            .iter()
            .filter_map(|sighting| Some((sighting, form_in(sighting)?)))
            .collect();
        // A name in a data set, or in a cited work's BibTeX, may be a namesake's or a citation. An account
        // or an address has no namesake.
        let is_collected = |sighting: &Sighting| {
            term.contains(' ')
                && sighting.nature == Nature::Data
                && is_in_data_folder(&sighting.member)
        };
        let is_weak = |(sighting, form): &(&Sighting, Derivation)| {
            *form != Derivation::Whole || is_collected(sighting) || sighting.is_cited()
        };
        seen.sort_by_key(is_weak);
        let is_unsure = is_weak(seen.first()?);
        let sightings: Vec<&Sighting> = seen.iter().map(|(sighting, _)| *sighting).collect();
        Some(
            supplement::flag(&sightings, format!("the identity “{term}” shows"))
                .unsure_if(is_unsure),
        )
    };
    outcome
        .flags
        .extend(on.settings.identities.iter().filter_map(flag));
    outcome.reason = on.settings.names_looked_for();
    Ok(outcome)
}

/// An entry, or the target of a link in one.
fn is_bibliography(on: &Check<'_>, surface: Surface<'_>) -> bool {
    let mut cited = on
        .file
        .addresses
        .iter()
        .filter(|address| address.in_references);
    surface.role() == Some(Role::Reference)
        || surface.source() == Source::Link
            && cited.any(|address| address.span.overlaps(surface.text()))
}

fn judge(
    on: &Check<'_>,
    surface: Surface<'_>,
    span: Span<'_>,
    spelling: &Spelling<'_>,
) -> Option<Flag> {
    if citation::names_author(span) {
        return None;
    }
    let flag = Flag::on(
        surface,
        span,
        format!("the identity “{}” shows", spelling.term),
    );
    let is_in_address = on
        .file
        .addresses
        .iter()
        .any(|address| address.span.overlaps(span));
    let is_capitalised = !span.as_str().starts_with(char::is_lowercase);
    let is_derived_form = match spelling.form {
        Derivation::Whole => return Some(flag),
        Derivation::Affiliation if is_byline(surface) => return is_capitalised.then_some(flag),
        Derivation::FamilyName if is_capitalised && spells_out_initial(span, spelling.term) => {
            let name = span.before(1).through(span);
            return Some(Flag::on(surface, name, flag.message));
        }
        Derivation::FamilyName => {
            is_capitalised && !span.has(Cue::CommonName)
                || is_in_address
                || signs_note(on, surface, span)
        }
        Derivation::GivenName => signs_note(on, surface, span),
        Derivation::Leaked => {
            let message = format!(
                "“{}”, which a supplement gives away, shows here too",
                spelling.term
            );
            let is_word = span
                .tokens()
                .all(|word| on.file.vocabulary.is_ordinary(word));
            return Some(Flag { message, ..flag }.unsure().faint_if(is_word));
        }
        Derivation::Short | Derivation::Affiliation => {
            let is_tool = matches!(surface.source(), Source::Metadata | Source::FigureMetadata)
                && !is_byline(surface);
            let is_word = spelling.form == Derivation::Short
                && span
                    .tokens()
                    .all(|word| on.file.vocabulary.is_ordinary(word));
            is_capitalised && !is_tool && !is_word && !is_in_address && !names_product(span)
        }
    };
    is_derived_form.then(|| flag.unsure())
}

/// "Ada Kim" for "A. Kim", as a conference system may list her.
fn spells_out_initial(family: Span<'_>, term: &str) -> bool {
    let Some((initial, _)) = term
        .split_once('.')
        .filter(|(initial, _)| initial.chars().count() == 1)
    else {
        return false;
    };
    let given = family.before(1).tokens().next();
    given.is_some_and(|given| {
        given.as_str().starts_with(initial) && !Cue::SentenceOpener.holds(given.lower())
    })
}

fn is_byline(surface: Surface<'_>) -> bool {
    const FIELDS: [&str; 3] = ["Author", "Company", "dc:creator"];
    surface.role() == Some(Role::Front)
        || surface
            .aside()
            .is_some_and(|aside| FIELDS.contains(&aside.key.as_str()))
}

fn signs_note(on: &Check<'_>, surface: Surface<'_>, name: Span<'_>) -> bool {
    let scene = Scene::on(on.paper, surface, &on.file.vocabulary);
    let mut signatures = remark::all(&scene)
        .into_iter()
        .filter_map(|remark| remark.name);
    signatures.any(|signature| signature.overlaps(name))
}

/// "NVIDIA A100", "Stanford Cars", "Google's TPUs": the name of a thing that anyone may use.
fn names_product(name: Span<'_>) -> bool {
    let next = name
        .after(3)
        .tokens()
        .find(|next| !next.is(&["-", "’", "'", "s"]));
    let is_modifier = next.is_some_and(|next| {
        let is_other_name =
            next.as_str().contains(char::is_uppercase) && !next.span().has(Cue::Affiliation);
        next.is_number() || is_other_name || next.span().has(Cue::WorkloadNoun)
    });
    is_modifier || name.is_within(Cue::Hardware) || name.is_within(Cue::Workload)
}
