//! How a document uses its words. What it writes in lower case, or often, is nobody's name.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::paper::{Paper, Role};
use crate::text::{Cue, Span, Token, words};

#[derive(Default)]
pub struct Vocabulary<'a> {
    /// Each word of the title and the prose, in lower case.
    uses: FxHashMap<&'a str, Uses>,
    /// The capitalised words of the bibliography.
    cited: FxHashSet<&'a str>,
    /// What the paper calls its own system, folded.
    own_names: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    all: usize,
    /// Whether it stands anywhere as a plain word, and not as a name.
    is_plain: bool,
}

impl<'a> Vocabulary<'a> {
    /// `main` is the paper that this file belongs to, or the file itself.
    pub fn of(paper: &'a Paper, main: &Paper) -> Vocabulary<'a> {
        let mut vocabulary = Vocabulary {
            own_names: own_names(main),
            ..Vocabulary::default()
        };
        for passage in &paper.passages {
            let words = passage.all().tokens().filter(|token| token.is_word());
            match passage.role {
                Role::Reference => vocabulary.cited.extend(
                    words
                        .filter(|word| word.is_capitalised())
                        .map(Token::as_str),
                ),
                Role::Title | Role::Prose => {
                    for word in words.filter(|word| !is_in_address(*word)) {
                        let uses = vocabulary.uses.entry(word.lower()).or_default();
                        uses.all += 1;
                        uses.is_plain |= passage.role == Role::Title || !word.is_capitalised();
                    }
                }
                _ => {}
            }
        }
        vocabulary
    }

    /// Whether a word is English by its ending, or stands in the title, or in the prose in lower
    /// case.
    pub fn is_ordinary(&self, word: Token<'_>) -> bool {
        word.lower().len() > 2 && self.is_plain(word.lower())
    }

    /// The same for a word in lower case, wherever it comes from.
    pub fn is_plain(&self, word: &str) -> bool {
        const ENDINGS: [&str; 16] = [
            "tion", "tions", "sion", "ment", "ments", "ness", "ity", "plot", "graph", "gram",
            "ical", "ized", "ated", "tive", "ology", "able",
        ];
        let is_used = |word: &str| self.uses.get(word).is_some_and(|uses| uses.is_plain);
        ENDINGS.iter().any(|ending| word.ends_with(ending))
            || is_used(word)
            || is_used(&format!("{word}s"))
            || word.strip_suffix('s').is_some_and(is_used)
    }

    /// How often the prose has the rarest word of a phrase, in any case.
    pub fn count(&self, phrase: Span<'_>) -> usize {
        let words = phrase.tokens().filter(|token| token.is_word());
        let counts = words.map(|word| self.uses.get(word.lower()).map_or(0, |uses| uses.all));
        counts.min().unwrap_or(0)
    }

    /// Whether the prose has all these words, as it has "Monte Carlo".
    pub fn is_term(&self, phrase: Span<'_>) -> bool {
        self.count(phrase) > 0
    }

    /// Whether the bibliography has the last word of a name.
    pub fn is_cited(&self, name: Span<'_>) -> bool {
        let last = name.tokens().next_back();
        last.is_some_and(|word| self.cited.contains(word.as_str()))
    }

    /// Whether it is what the paper calls its own system.
    pub fn is_own_name(&self, name: &str) -> bool {
        self.own_names.contains(&words::fold(name))
    }
}

/// Whether a word is part of a path or an address, which says nothing of how it is used.
fn is_in_address(word: Token<'_>) -> bool {
    const JOINERS: &[&str] = &["/", "\\", "@", "_", "=", "~"];
    if !word.is_glued()
        && word
            .next()
            .is_none_or(|next| !next.is_glued() && !next.is(&["."]))
    {
        return false;
    }
    let is_glued_to = |mark: Option<Token<'_>>| mark.is_some_and(Token::is_glued);
    let is_in_compound = || {
        let text = word.span().paragraph().as_str();
        let start = text[..word.start].rfind(' ').map_or(0, |space| space + 1);
        let chunk = text[start..].split(' ').next().unwrap_or_default();
        chunk.matches('-').count() > 1 || chunk.contains(['/', '\\', '@', '_'])
    };
    let is_hyphened = word.follows(&["-"]).is_some() || word.then(&["-"]).is_some();
    word.is_glued() && (word.follows(JOINERS).is_some() || word.follows(&["."]).is_some())
        || is_glued_to(word.then(JOINERS))
        || is_glued_to(word.then(&["."]).and_then(Token::next))
        || is_hyphened && is_in_compound()
}

/// The name before the title's colon, and the one that the abstract introduces.
fn own_names(paper: &Paper) -> Vec<String> {
    const INTRODUCES: &[&str] = &[
        "propose",
        "present",
        "introduce",
        "called",
        "named",
        "dubbed",
    ];
    let introduced = paper
        .abstract_paragraphs()
        .flat_map(Span::tokens)
        .filter(|word| word.follows(INTRODUCES).is_some() && word.is_capitalised())
        .filter_map(|word| {
            word.span()
                .through(word.span().after(4))
                .as_str()
                .split(' ')
                .next()
        });
    let titled = paper.system_name().map(Span::as_str);
    titled
        .into_iter()
        .chain(introduced)
        .map(words::fold)
        .filter(|name| name.len() > 2)
        .collect()
}

impl Vocabulary<'_> {
    /// Whether a stretch could name a person: no word of it is a program's, a placeholder's or the
    /// paper's own.
    pub fn could_be_person(&self, run: Span<'_>) -> bool {
        let is_other = run.has_any(&[
            Cue::Software,
            Cue::NotAnAuthor,
            Cue::PlaceholderAuthor,
            Cue::Hardware,
            Cue::Workload,
        ]);
        !is_other
            && !run.as_str().contains(|c: char| c.is_ascii_digit())
            && !self.has_ordinary_word(run)
    }

    /// Whether the document uses one of its capitalised words as a plain word too.
    pub fn has_ordinary_word(&self, run: Span<'_>) -> bool {
        run.tokens().any(|word| {
            word.is_capitalised() && self.is_ordinary(word) && !word.span().has(Cue::CommonName)
        })
    }
}
