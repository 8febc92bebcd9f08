use crate::mentions::address::Address;
use crate::paper::{Role, Source, Surface};
use crate::rules::{Check, Checked, Detail, File, Flag, LinkState, Outcome, Skip};
use crate::text::words;

pub fn check(on: &Check<'_>) -> Checked {
    let mut links: Vec<(&File<'_>, &Address<'_>)> = Vec::new();
    let mut seen = rustc_hash::FxHashSet::default();
    for file in on.files() {
        let offered = file.addresses.iter().filter(|address| is_offered(address));
        let distinct = offered.filter(|address| seen.insert(address.url()));
        links.extend(distinct.map(|address| (file, address)));
    }
    let urls: Vec<String> = links.iter().map(|(_, address)| address.url()).collect();
    let states = on.links.map_or_else(
        || vec![LinkState::NotChecked(String::new()); urls.len()],
        |checker| checker.check(&urls),
    );
    let mut outcome = Outcome::default();
    for ((file, address), state) in links.iter().zip(&states) {
        let flag =
            |message: String| Flag::on(address.surface, address.span, message).in_file(file.paper);
        let (ok, text) = match state {
            LinkState::Alive => (Some(true), "opens"),
            LinkState::Dead(sign) => (Some(false), sign.as_str()),
            LinkState::NotChecked(why) => (None, why.as_str()),
        };
        outcome.details.push(Detail::new(
            address.url(),
            ok,
            text,
            address.shown.and_then(|shown| shown.page()),
        ));
        match (state, malformation(address)) {
            // A link that is only printed may have been misread at a line break.
            (LinkState::Dead(_), _) => outcome
                .flags
                .push(flag(format!("the link is dead: {text}")).unsure_if(address.may_be_cut())),
            (LinkState::NotChecked(_), Some(fault)) => outcome
                .flags
                .push(flag(format!("the link is malformed as printed: {fault}")).unsure()),
            _ => {}
        }
    }
    let unchecked = states
        .iter()
        .filter(|state| matches!(state, LinkState::NotChecked(_)))
        .count();
    outcome.reason = Some(format!(
        "{} of {} not checked",
        unchecked,
        words::count(urls.len(), "link")
    ));
    match on.links {
        None if outcome.flags.is_empty() && !urls.is_empty() => Ok(Outcome {
            skip: Some(Skip::Offline(urls.len())),
            ..outcome
        }),
        _ => Ok(outcome),
    }
}

/// Whether a reader is meant to follow it. Logs and listings are full of package paths that look
/// like addresses.
fn is_offered(address: &Address<'_>) -> bool {
    let is_listed = match address.surface {
        Surface::Passage(passage) => matches!(passage.role, Role::Code | Role::Float),
        Surface::Aside(_) => false,
    };
    let text = address.span.as_str();
    let is_program_text = text.contains("\\n") || text.contains("(*");
    match address.surface.source() {
        Source::Link => true,
        Source::Text => text.contains("://") || !(is_listed || is_program_text),
        _ => false,
    }
}

fn malformation(address: &Address<'_>) -> Option<&'static str> {
    let text = address.span.as_str();
    if text.contains(['\\', '{', '}']) {
        return Some("it holds TeX markup");
    }
    if address.surface.source() == Source::Text && text.contains(['˜', '∼', '–', '—', '\u{303}'])
    {
        return Some("TeX turned a ~ or -- into another character");
    }
    let may_wrap_another = address.host.contains("archive") || text.contains(['?', '#']);
    if text.matches("://").count() > 1 && !may_wrap_another {
        return Some("it has two schemes");
    }
    (address.path.contains(['<', '>']) || address.path.contains("..."))
        .then_some("it holds a placeholder")
}
