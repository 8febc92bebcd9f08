//! Web and e-mail addresses, however they are written.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::geometry::Place;
use crate::identity::{account, host};
use crate::paper::{Paper, Passage, Role, Source, Surface};
use crate::text::{Anchor, Cue, Span, pattern};

/// A web address in a text or behind a link.
#[derive(Clone)]
pub struct Address<'a> {
    pub span: Span<'a>,
    /// In lower case, without `www.`.
    pub host: String,
    /// What follows the host, without the leading slash.
    pub path: &'a str,
    pub surface: Surface<'a>,
    /// The words on the page that print it or link to it.
    pub shown: Option<Span<'a>>,
    pub in_references: bool,
}

impl Address<'_> {
    /// Whether a word list of hosts has its host, or a domain that the host belongs to.
    pub fn is_on(&self, hosts: Cue) -> bool {
        host::is_in(&self.host, hosts)
    }

    /// The address without scheme, case, `.git` or a final slash, for comparing.
    pub fn key(&self) -> String {
        format!(
            "{}/{}",
            self.host,
            self.path.trim_end_matches('/').trim_end_matches(".git")
        )
        .to_lowercase()
    }

    /// The account that it belongs to: `kim` of `github.com/kim/x` or of `kim.github.io`.
    pub fn owner(&self) -> &str {
        let in_path = || {
            self.path
                .split('/')
                .find(|part| !Cue::NotAnOwner.holds(part))
                .unwrap_or_default()
        };
        self.host
            .strip_suffix(".github.io")
            .or(self.host.strip_suffix(".gitlab.io"))
            .unwrap_or_else(in_path)
    }

    pub fn url(&self) -> String {
        let printed = self.span.as_str();
        match printed.strip_prefix("git@") {
            Some(_) => format!("https://{}/{}", self.host, self.path),
            None if printed.contains("://") => printed.to_owned(),
            None => format!("https://{printed}"),
        }
    }

    /// Whether it is only printed, and meets the end of a line, where it may have been joined or
    /// cut wrongly.
    pub fn may_be_cut(&self) -> bool {
        let words = self.span.through(self.span.after(1)).anchors();
        self.surface.source() != Source::Link
            && words
                .windows(2)
                .any(|pair| pair[1].place.rect.left < pair[0].place.rect.left)
    }

    /// Whether it is `github.com/USERNAME/REPO` or the like.
    pub fn is_dummy(&self) -> bool {
        has_dummy_part(self.path)
    }

    pub fn is_anonymous_mirror(&self) -> bool {
        let key = self.key();
        let is_masked = |part: &str| account::is_masked(part) || part.contains("blind-review");
        self.is_on(Cue::AnonymousHost)
            || is_masked(&self.host)
            || is_masked(self.owner())
            || key.contains("view_only=")
            || key.contains("private_link")
    }
}

/// Whether a path opens with words that stand for an account, as "your-name" does.
pub fn has_dummy_part(path: &str) -> bool {
    let owner = path.split('/').find(|part| !Cue::NotAnOwner.holds(part));
    let words = account::words_of(owner.unwrap_or_default());
    let is_only_a_folder = matches!(&words[..], [word] if ["project", "model", "user", "repo", "link", "org", "repository", "account"].contains(&word.as_str()))
        && !path.contains("/repo");
    !is_only_a_folder && account::is_dummy(owner.unwrap_or_default())
}

/// The web addresses in a text, with host and path.
pub fn urls(text: Span<'_>) -> impl Iterator<Item = (Span<'_>, String, &str)> {
    text.chunks_with([b'/', b'.', b'.'])
        .filter_map(|chunk| git_remote(chunk).or_else(|| url(chunk)))
}

fn git_remote(chunk: Span<'_>) -> Option<(Span<'_>, String, &str)> {
    let remote = chunk.as_str().trim_end_matches(['.', ',', ')']);
    let (host, path) = remote.strip_prefix("git@")?.split_once(':')?;
    Some((chunk.part(0..remote.len()), host.to_ascii_lowercase(), path))
}

/// An address with no scheme needs `www`, or a well-known ending and a path.
fn url(chunk: Span<'_>) -> Option<(Span<'_>, String, &str)> {
    let raw = chunk.as_str();
    let has_scheme = raw.contains("://");
    let has_inner_dot = raw
        .trim_end_matches(|c: char| !c.is_alphanumeric())
        .contains('.');
    let may_be_bare = || raw.contains('/') || raw.contains("www.") || raw.contains(".github.io");
    if raw.len() < 7 || !has_inner_dot || !has_scheme && !may_be_bare() {
        return None;
    }
    let (scheme, host, path_start) = usual_opening(raw).or_else(|| any_opening(raw))?;
    let path = raw[path_start..]
        .starts_with(['/', '?', '#'])
        .then_some(path_start);
    let whole_end = path.map_or(path_start, |_| raw.len());
    let (name, before) = (raw[host.clone()].to_ascii_lowercase(), &raw[..host.start]);
    let has_path = host::has_public_ending(&name) && path.is_some() && !before.contains('/');
    let is_mail = before.contains('@') || raw[host.end..].starts_with('@');
    if scheme.is_none()
        && (is_mail || !(name.starts_with("www.") || name.ends_with(".github.io") || has_path))
    {
        return None;
    }
    let start = scheme.unwrap_or(host.start);
    let end = (start + without_closing(&raw[start..whole_end]).len()).max(host.end);
    let path = path.map_or("", |path| raw[path.min(end)..end].trim_start_matches('/'));
    Some((
        chunk.part(start..end),
        name.trim_start_matches("www.").to_owned(),
        path,
    ))
}

/// Where an address's scheme starts, where its host stands, and where its path may start.
type Opening = (Option<usize>, Range<usize>, usize);

fn any_opening(text: &str) -> Option<Opening> {
    let parts = pattern!(
        r"(?i)((?:https?|ftp)://)?((?:[a-z0-9][a-z0-9_-]*\.)+[a-z]{2,}|[\d.]{7,15})(?::\d+)?"
    );
    let found = parts.captures_at(text, text.find("http").unwrap_or(0))?;
    Some((
        found.get(1).map(|scheme| scheme.start()),
        found.get(2)?.range(),
        found.get(0)?.end(),
    ))
}

/// The same for `https://some.host/`, as nearly all are, in a fraction of the time.
fn usual_opening(text: &str) -> Option<Opening> {
    let rest = text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"))?;
    let (host, _) = rest.split_once('/').unwrap_or((rest, ""));
    let is_label = |label: &str| {
        label.starts_with(|first: char| first.is_ascii_alphanumeric())
            && label
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let (labels, ending) = host.rsplit_once('.')?;
    let is_usual = labels.split('.').all(is_label)
        && ending.len() > 1
        && ending.bytes().all(|byte| byte.is_ascii_alphabetic());
    let start = text.len() - rest.len();
    is_usual.then_some((Some(0), start..start + host.len(), start + host.len()))
}

/// Takes off the punctuation that belongs to the sentence.
fn without_closing(address: &str) -> &str {
    let address =
        address.trim_end_matches(['.', ',', ';', ':', ']', '}', '”', '"', '\'', '>', '’']);
    let is_unbalanced = address.matches(')').count() > address.matches('(').count();
    address
        .strip_suffix(')')
        .filter(|_| is_unbalanced)
        .map_or(address, |rest| rest.trim_end_matches(['.', ',']))
}

/// The e-mail addresses in a text, each with its host: `a@b.edu`, `{a, b}@c.edu`, `a [at] b [dot]
/// edu`.
pub fn emails(text: Span<'_>) -> Vec<(Span<'_>, String)> {
    if !text.as_str().contains('@') && !text.has(Cue::SpeltAt) {
        return Vec::new();
    }
    let plain =
        pattern!(r"(?:[{\[(][\w.,;| -]+[}\])] ?|[\w.+-]+)@ ?((?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,})\b");
    let spelt = pattern!(
        r"(?ix) [\w.+-]+ \ ? (?: [\[({<]at[\])}>] | \ at\ ) \ ?
        ((?: [a-z0-9-]+ (?: \. | \ ?[\[({<]dot[\])}>]\ ? | \ dot\ ) )+ [a-z]{2,}) \b"
    );
    let mut found: Vec<(Span<'_>, String)> = Vec::new();
    let signs = memchr::memchr_iter(b'@', text.as_str().as_bytes())
        .map(|at| (text.part(at..at + 1), plain));
    for (sign, pattern) in signs.chain(text.cues(Cue::SpeltAt).map(|at| (at, spelt))) {
        let near = sign.paragraph().part(window(sign));
        let address = pattern.captures_iter(near.as_str()).filter_map(|c| {
            Some((
                near.part(c.get(0)?.range()),
                c.get(1)?.as_str().to_lowercase(),
            ))
        });
        if let Some((span, host)) = address
            .into_iter()
            .find(|(span, _)| span.overlaps(sign))
            .filter(|(span, _)| found.iter().all(|(other, _)| !other.overlaps(*span)))
        {
            found.push((
                span,
                pattern!(r" ?[\[({< ]dot[\])}> ] ?")
                    .replace_all(&host, ".")
                    .into_owned(),
            ));
        }
    }
    found
}

/// The bytes around a sign in which its address must lie.
fn window(sign: Span<'_>) -> Range<usize> {
    /// In bytes: of the mailboxes in braces, and of a host with its dots spelt out.
    const LONGEST_LIST: usize = 120;
    const LONGEST_HOST: usize = 70;
    let text = sign.paragraph().as_str();
    // A spelt address starts a word before its sign, and an earlier "at" is the sentence's own.
    let start = if sign.as_str() == "@" {
        text.floor_char_boundary(sign.start.saturating_sub(LONGEST_LIST))
    } else {
        text[..sign.start]
            .trim_end()
            .rfind(' ')
            .map_or(0, |space| space + 1)
    };
    start..text.floor_char_boundary(sign.end + LONGEST_HOST)
}

/// The words of a passage that a link's box lies on.
fn words_under(link: Place, passage: &Passage) -> Option<Span<'_>> {
    let anchors = passage.all().anchors();
    let is_under = |word: &Anchor| {
        word.place.page == link.page
            && (link.rect.holds_centre_of(word.place.rect)
                || word.place.rect.holds_centre_of(link.rect))
    };
    let (first, last) = (
        anchors.iter().position(is_under)?,
        anchors.iter().rposition(is_under)?,
    );
    let end = anchors
        .get(last + 1)
        .map_or(passage.all().end, |next| next.start);
    Some(passage.all().part(anchors[first].start..end))
}

/// Every web address, printed or not. A link that only repeats its printed address is left out.
pub fn all(paper: &Paper) -> Vec<Address<'_>> {
    let mut passages_on: Vec<Vec<&Passage>> = vec![Vec::new(); paper.page_count() + 1];
    for passage in &paper.passages {
        let pages = passage
            .all()
            .anchors()
            .chunk_by(|a, b| a.place.page == b.place.page);
        pages.for_each(|words| passages_on[words[0].place.page].push(passage));
    }
    let mut addresses: Vec<Address<'_>> = Vec::new();
    // For each page, the addresses that show on it, by their keys.
    let mut shown_on = vec![FxHashMap::<String, Vec<usize>>::default(); passages_on.len()];
    for surface in paper.surfaces() {
        for (span, host, path) in urls(surface.text()) {
            let link = surface.aside().filter(|aside| aside.source == Source::Link);
            let (shown, role) = match link.and_then(|link| link.text.home().place()) {
                Some(place) => passages_on[place.page]
                    .iter()
                    .find_map(|passage| Some((words_under(place, passage)?, passage.role)))
                    .unzip(),
                None => (surface.role().map(|_| span), surface.role()),
            };
            let address = Address {
                span,
                host,
                path,
                surface,
                shown,
                in_references: role == Some(Role::Reference),
            };
            let key = address.key();
            let is_twin = |other: &Address<'_>| {
                let is_same_place = other
                    .shown
                    .zip(shown)
                    .is_some_and(|(a, b)| a.paragraph().overlaps(b) && a.around(2).overlaps(b));
                link.is_some() && is_same_place && key.starts_with(&other.key())
            };
            let neighbours = &mut shown_on[shown.and_then(Span::page).unwrap_or(0)];
            let openings = (1..=key.len()).filter_map(|end| neighbours.get(key.get(..end)?));
            let twins = openings
                .flatten()
                .filter(|&&index| is_twin(&addresses[index]));
            match twins.min().copied() {
                // The printed address may have been cut at a line break that the link knows
                // better.
                Some(index) if addresses[index].key().len() < key.len() => {
                    addresses[index] = Address {
                        shown: addresses[index].shown,
                        ..address
                    }
                }
                Some(_) => {}
                None => {
                    neighbours
                        .entry(key)
                        .or_default()
                        .extend(shown.map(|_| addresses.len()));
                    addresses.push(address);
                }
            }
        }
    }
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::sample;

    #[test]
    fn addresses_end_before_the_sentence_does() {
        let text = sample(
            "See (https://a.org/x_(y)), bit.ly/3x. Not np.sum, e.g., a/b.py or \
             me@c.edu; www.d.com!",
        );
        let found: Vec<_> = urls(text.all()).map(|(span, ..)| span.as_str()).collect();
        assert_eq!(found, ["https://a.org/x_(y)", "bit.ly/3x", "www.d.com"]);
    }

    #[test]
    fn disguised_mail_addresses_are_found() {
        let text = sample(
            "{ann, bo}@cs.quoll.edu and cy [at] quoll [dot] org, but not pass@1 or \
             looking at arxiv.org",
        );
        let hosts: Vec<_> = emails(text.all())
            .into_iter()
            .map(|(_, host)| host)
            .collect();
        assert_eq!(hosts, ["cs.quoll.edu", "quoll.org"]);
    }
}
