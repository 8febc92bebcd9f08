use super::artifact_appendix;
use crate::mentions::address::Address;
use crate::paper::Part;
use crate::rules::{Check, Checked, File, Flag, Outcome};
use crate::severity::Severity;
use crate::text::{Cue, Span};

pub fn check(on: &Check<'_>) -> Checked {
    let links = on
        .files()
        .flat_map(|file| file.addresses.iter().map(move |address| (file, address)));
    let own: Vec<_> = links
        .filter(|(file, address)| is_own(file, address))
        .collect();
    let Some((_, first)) = own.first() else {
        // The link may stand in the entry that such a sentence cites.
        let is_offer = |sentence: Span<'_>| {
            sentence.has(Cue::Availability)
                && !sentence.has_word(&["will"])
                && (sentence.as_str().contains("://")
                    || sentence.has_word(&["at"]) && sentence.as_str().contains('['))
        };
        let is_offered = on
            .paper
            .writing()
            .flat_map(|passage| passage.all().sentences())
            .any(is_offer);
        return Outcome::of(
            (!is_offered)
                .then(|| Flag::new("", "no link to the paper's own code or data was found")),
        );
    };
    Outcome::seeing(
        format!("the artifact is at {}", first.span.as_str()),
        clash(&own),
    )
}

fn is_own(file: &File<'_>, address: &Address<'_>) -> bool {
    if address.in_references || address.surface.is_in(Part::Checklist) {
        return false;
    }
    let could_be_own = address.is_on(Cue::PersonalHost)
        && !Cue::WellKnownAccount.holds(&address.owner().to_lowercase());
    file.is_own_link(address) || could_be_own && is_in_artifact_appendix(file, address)
}

fn is_in_artifact_appendix(file: &File<'_>, address: &Address<'_>) -> bool {
    let Some(section) = artifact_appendix::section(file.paper) else {
        return false;
    };
    let shown = address.shown.unwrap_or(address.span);
    file.paper
        .contents(section)
        .iter()
        .any(|passage| passage.all().overlaps(shown))
}

/// The artifact appendix and the rest both name repositories, and share none.
fn clash(own: &[(&File<'_>, &Address<'_>)]) -> Option<Flag> {
    let repositories = own
        .iter()
        .filter(|(_, address)| address.is_on(Cue::CodeHost));
    let (appended, in_paper): (Vec<_>, Vec<_>) =
        repositories.partition(|(file, address)| is_in_artifact_appendix(file, address));
    let (&&(file, address), &&(_, other)) = (appended.first()?, in_paper.first()?);
    if appended
        .iter()
        .any(|(_, a)| in_paper.iter().any(|(_, b)| repository(a) == repository(b)))
    {
        return None;
    }
    let message = format!(
        "the artifact appendix names another repository than the paper's {}",
        other.span.as_str()
    );
    Some(
        Flag::on(address.surface, address.span, message)
            .severity(Severity::Warning)
            .in_file(file.paper)
            .help("Point both at one repository, or say how the two differ."),
    )
}

fn repository(address: &Address<'_>) -> String {
    /// Host, account and name.
    const PARTS: usize = 3;
    address
        .key()
        .split('/')
        .take(PARTS)
        .map(|part| part.trim_end_matches(".git"))
        .collect::<Vec<_>>()
        .join("/")
}
