//! Accounts on a hub that are written without an address: `docker pull kim/wren`.

use super::{Betrays, Mention, Scene, Thing, link};
use crate::identity::{Telltale, account};
use crate::text::{Cue, Span, pattern};

pub fn all<'a>(scene: &Scene<'a, '_>, sentence: Span<'a>) -> Vec<Mention<'a>> {
    if !sentence.has(Cue::Hub) && !sentence.has(Cue::AccountLead) {
        return Vec::new();
    }
    let slugs = sentence
        .chunks_with([b'/'; 3])
        .filter(|_| sentence.has(Cue::Hub))
        .filter_map(|chunk| slug(scene, chunk));
    let lone = sentence.cues(Cue::AccountLead).filter_map(named_after);
    slugs
        .chain(lone)
        .chain(apposed(sentence))
        .map(|account| weigh(scene, account))
        .collect()
}

/// "…under the first author's GitHub account, akim-t."
fn apposed(sentence: Span<'_>) -> Option<Span<'_>> {
    let is_claimed = sentence.has(Cue::Hub) && sentence.has_any(&[Cue::Our, Cue::TheAuthors]);
    let lead = sentence.find(Cue::AccountLead).filter(|_| is_claimed)?;
    let rest = lead.after(usize::MAX);
    let name = pattern!(r"^(?:,|:| \() ?([a-z][\w-]{3,})\)?(?:[.,]|$)")
        .captures(rest.as_str())?
        .get(1)?;
    Some(rest.part(name.range()))
}

/// `owner/name`, unless it is two plain words, as "train/test" is.
fn slug<'a>(scene: &Scene<'_, '_>, chunk: Span<'a>) -> Option<Span<'a>> {
    let shape = pattern!(r#"(?:^|[("'“”‘=@])([A-Za-z][\w-]{2,}/[\w.:-]*\w)(?:$|[^/\w])"#);
    let slug = chunk.part(shape.captures(chunk.as_str())?.get(1)?.range());
    let (owner, name) = slug.as_str().split_once('/')?;
    let is_command = chunk.as_str().contains('(') || chunk.before(3).has(Cue::Hub);
    let is_compound = slug.as_str().contains(['-', '_', ':']);
    let is_plain = scene.vocabulary.is_plain(&owner.to_lowercase())
        || Cue::CommonFolder.holds(owner)
        || name
            .rsplit_once('.')
            .is_some_and(|(_, ending)| Cue::FileEnding.holds(ending));
    ((is_command || is_compound) && !is_plain).then_some(slug)
}

/// The name that follows "pip install" or "the GitHub account".
fn named_after(lead: Span<'_>) -> Option<Span<'_>> {
    /// The most tokens of one name, with its hyphens.
    const LONGEST: usize = 8;
    let rest = lead.after(LONGEST);
    let shape = pattern!(r#"^ (?:is )?["“@]?([A-Za-z][\w-]{3,})(?:$|[^/\w])"#);
    let name = rest.part(shape.captures(rest.as_str())?.get(1)?.range());
    let is_command = lead.has_word(&["install", "add"]);
    let is_identifier = name.as_str().contains(['-', '_'])
        || name.follows(&["\"", "“", "@"])
        || lead.has_word(&["username", "handle"]) && name.precedes(&[".", ","]);
    (is_command || is_identifier && lead.sentence().has(Cue::Hub)).then_some(name)
}

fn weigh<'a>(scene: &Scene<'a, '_>, account: Span<'a>) -> Mention<'a> {
    let (owner, name) = account
        .lower()
        .split_once('/')
        .unwrap_or((account.lower(), ""));
    let name = name.split(':').next().unwrap_or_default();
    let is_namesake = [owner, name]
        .iter()
        .any(|part| scene.vocabulary.is_own_name(part));
    let is_nobody = account::names_nobody(owner);
    let signs = link::claims(account, account.lower(), scene.vocabulary)
        .and([
            Telltale::HubAccount.when(true),
            (4, "named after the paper's system", is_namesake),
            (
                -5,
                "a well-known account",
                account::is_well_known(owner) || account.has(Cue::Cloud),
            ),
            Telltale::Nobody.when(is_nobody),
        ])
        .doubted("it may be a package's name", name.is_empty());
    let message = "an account or package that seems to be the authors' own";
    scene
        .mention(Thing::Link, account, message, signs)
        .betraying(Betrays::Either)
}
