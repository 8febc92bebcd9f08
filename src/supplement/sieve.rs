//! Finds, at the speed of a search, the few places in a stream that may name somebody.

use std::io::{self, Read};

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

use super::secret;

/// In bytes: what is read at once, and how far a hit's line is followed to each side.
const CHUNK: usize = 256 << 10;
const BEFORE: usize = 120;
const AFTER: usize = 220;

/// What made a place worth reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    Path,
    At,
    Byline,
    Account(Keyword),
    Host,
    Secret,
    /// A term of `--identity`.
    Term,
    /// A term or a path in text with so many bytes to a character, as NumPy and Windows store it.
    Wide(usize),
}

/// A word after which an account may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keyword {
    Entity,
    Push,
    Repository,
    Scheduler,
    Logger,
    LoggedIn,
    UserName,
    Workspace,
    Remote,
}

const BYLINES: [&str; 12] = [
    "author",
    "copyright",
    "created by",
    "written by",
    "maintainer",
    "family-names",
    "displayname\"",
    "dc:creator",
    "lastmodifiedby",
    "<company>",
    "%%for:",
    "committer ",
];
const ACCOUNTS: [(&str, Keyword); 13] = [
    ("entity", Keyword::Entity),
    ("push_to_hub", Keyword::Push),
    ("hub_model_id", Keyword::Push),
    ("neptune_project", Keyword::Push),
    ("docker push", Keyword::Push),
    ("repo_id", Keyword::Repository),
    ("#sbatch", Keyword::Scheduler),
    ("#pbs", Keyword::Scheduler),
    ("wandb.", Keyword::Logger),
    ("logged in as", Keyword::LoggedIn),
    ("\"username\"", Keyword::UserName),
    ("workspace=", Keyword::Workspace),
    ("url = ", Keyword::Remote),
];
/// What is looked for in wide text, beside the terms.
const WIDE_ROOTS: [&str; 5] = ["/home", "/users/", "\\users\\", "/scratch", "/mnt/"];
const HOSTS: [&str; 7] = [
    ".edu",
    ".ac.",
    ".corp",
    ".internal",
    "s3://",
    "gs://",
    "\"host\":",
];
/// In binary data nothing marks where a path starts, so only these roots are taken for one.
const ROOTS: [&[u8]; 14] = [
    b"home", b"Users", b"users", b"scratch", b"data", b"mnt", b"nfs", b"raid", b"lustre", b"gpfs",
    b"afs", b"media", b"private", b"work",
];

pub struct Sieve {
    words: AhoCorasick,
    triggers: Vec<Trigger>,
}

/// A place that the sieve kept.
pub struct Hit<'a> {
    pub trigger: Trigger,
    /// The line before the trigger, and from it on. Both are cut short in a long line.
    pub before: &'a [u8],
    pub after: &'a [u8],
    /// The text from the trigger on, over the line's end.
    pub onward: &'a [u8],
    /// All of the chunk before it.
    pub above: &'a [u8],
    pub lines_before_chunk: usize,
}

impl Hit<'_> {
    pub fn line(&self) -> usize {
        self.lines_before_chunk + memchr::memchr_iter(b'\n', self.above).count() + 1
    }
}

impl Sieve {
    pub fn new(needles: &[String]) -> io::Result<Sieve> {
        let lists: [(&[&str], Trigger); 3] = [
            (&BYLINES, Trigger::Byline),
            (&HOSTS, Trigger::Host),
            (&secret::PREFIXES, Trigger::Secret),
        ];
        let own = lists
            .iter()
            .flat_map(|(words, trigger)| words.iter().map(|word| (*word, *trigger)));
        let accounts = ACCOUNTS.map(|(word, keyword)| (word, Trigger::Account(keyword)));
        let terms = needles
            .iter()
            .map(|needle| (needle.as_str(), Trigger::Term));
        let narrow = own
            .chain(accounts)
            .chain(terms)
            .map(|(word, trigger)| (word.as_bytes().to_vec(), trigger));
        let widened = needles.iter().map(String::as_str).chain(WIDE_ROOTS);
        let wide =
            widened.flat_map(|word| [2, 4].map(|width| (widen(word, width), Trigger::Wide(width))));
        let (words, triggers): (Vec<Vec<u8>>, _) = narrow.chain(wide).unzip();
        let mut builder = AhoCorasick::builder();
        builder
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::Standard)
            .kind(Some(AhoCorasickKind::DFA));
        Ok(Sieve {
            words: builder.build(words).map_err(io::Error::other)?,
            triggers,
        })
    }

    /// Hands each piece of the stream to `see`, with the number of lines before it. Pieces end with a line or a word where they can.
    pub fn chunks(stream: &mut dyn Read, mut see: impl FnMut(&[u8], usize)) -> io::Result<()> {
        let (mut buffer, mut lines) = (Vec::new(), 0);
        loop {
            let is_last = stream.take(CHUNK as u64).read_to_end(&mut buffer)? < CHUNK;
            let tail = buffer.len().saturating_sub(BEFORE + AFTER);
            let cut = memchr::memrchr(b'\n', &buffer[tail..]).or_else(|| {
                buffer[tail..]
                    .iter()
                    .rposition(|byte| *byte <= b' ' || *byte == b',')
            });
            let end = cut
                .filter(|_| !is_last)
                .map_or(buffer.len(), |cut| tail + cut + 1);
            see(&buffer[..end], lines);
            if is_last {
                return Ok(());
            }
            lines += memchr::memchr_iter(b'\n', &buffer[..end]).count();
            buffer.drain(..end);
        }
    }

    pub fn sift(
        &self,
        chunk: &[u8],
        lines_before_chunk: usize,
        is_binary: bool,
        mut keep: impl FnMut(Hit<'_>),
    ) {
        let mut hit = |at: usize, trigger| {
            let is_break = |byte: &u8| {
                *byte == b'\n' || *byte == b'\r' || is_binary && !(b' '..=b'~').contains(byte)
            };
            let (before, onward) = (
                &chunk[at.saturating_sub(BEFORE)..at],
                &chunk[at..chunk.len().min(at + AFTER)],
            );
            let start = before.iter().rposition(is_break).map_or(0, |at| at + 1);
            let end = onward.iter().position(is_break).unwrap_or(onward.len());
            keep(Hit {
                trigger,
                before: &before[start..],
                after: &onward[..end],
                onward,
                above: &chunk[..at],
                lines_before_chunk,
            });
        };
        for at in memchr::memchr3_iter(b'/', b'@', b':', chunk) {
            match chunk[at] {
                b'/' if starts_path(chunk, at, is_binary) => hit(at, Trigger::Path),
                b':' if follows_drive(chunk, at) => hit(at - 1, Trigger::Path),
                b'@' if joins_words(chunk, at) => hit(at, Trigger::At),
                _ => {}
            }
        }
        for found in self.words.find_iter(chunk) {
            let trigger = self.triggers[found.pattern()];
            if trigger != Trigger::Term || stands_apart(chunk, found.range()) {
                hit(found.start(), trigger);
            }
        }
    }
}

fn starts_path(chunk: &[u8], at: usize, is_binary: bool) -> bool {
    let rest = &chunk[at + 1..];
    if !rest.first().is_some_and(u8::is_ascii_alphabetic) {
        return false;
    }
    let has_root = || ROOTS.iter().any(|root| rest.starts_with(root));
    match &chunk[at.saturating_sub(3)..at] {
        _ if is_binary => has_root(),
        // After the scheme of `file:///`, an escaped line end, or a terminal's colour code.
        [b':', b'/', b'/'] | [.., b'\\', b'n' | b't'] | [] => true,
        [.., b'0'..=b'9', b'm'] | [.., b'-', b'I' | b'L'] => has_root(),
        [.., last] => b" \t\n\r\"'`=([{,:>;".contains(last),
    }
}

/// `C:\x`. With forward slashes it is found as any other path is.
fn follows_drive(chunk: &[u8], at: usize) -> bool {
    at > 0 && chunk.get(at + 1) == Some(&b'\\') && chunk[at - 1].is_ascii_alphabetic()
}

fn joins_words(chunk: &[u8], at: usize) -> bool {
    const SHORTEST_HOST: usize = 4;
    let is_word = |bytes: &[u8]| {
        bytes
            .iter()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(byte))
    };
    at > 1
        && is_word(&chunk[at - 2..at])
        && chunk.get(at + 1..=at + SHORTEST_HOST).is_some_and(is_word)
}

/// A short name is in any large file by chance, but not as a word of its own.
fn stands_apart(chunk: &[u8], bytes: std::ops::Range<usize>) -> bool {
    const UNMISTAKABLE: usize = 6;
    let is_letter = |at: Option<usize>| {
        at.and_then(|at| chunk.get(at))
            .is_some_and(u8::is_ascii_alphabetic)
    };
    bytes.len() >= UNMISTAKABLE
        || !is_letter(bytes.start.checked_sub(1)) && !is_letter(Some(bytes.end))
}

/// Little-endian.
fn widen(word: &str, width: usize) -> Vec<u8> {
    word.chars()
        .flat_map(|char| u32::from(char).to_le_bytes().into_iter().take(width))
        .collect()
}

/// The wide text around a place, and the offset at which it ends.
pub fn narrowed(chunk: &[u8], at: usize, width: usize) -> (String, usize) {
    let start = at - width * (at / width).min(BEFORE);
    let end = chunk.len().min(at + width * AFTER);
    let char_of = |unit: &[u8]| {
        let code = unit
            .iter()
            .rev()
            .fold(0, |code, &byte| code << 8 | u32::from(byte));
        char::from_u32(code)
            .filter(|char| !char.is_control())
            .unwrap_or('\n')
    };
    (
        chunk[start..end].chunks_exact(width).map(char_of).collect(),
        end,
    )
}
