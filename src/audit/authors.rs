//! The authors of a paper, from its LaTeX source.

use std::collections::BTreeMap;
use std::io::{self, Read};

use crate::archive::Archive;
use crate::identity::{People, latex};
use crate::text::title::Title;
use crate::text::{Lexicon, pattern, tex};

/// In bytes. The front matter is at the start of a file.
const OPENING: u64 = 256 << 10;
/// How many files deep `\input` is followed, and how long a document may grow by it.
const DEEPEST_INPUT: usize = 3;
const LONGEST: usize = 2 << 20;

/// LaTeX files, among which the paper's source is.
pub(super) struct LatexSource {
    pub files: Archive,
    /// If not, they only lie beside the paper, and may be another's.
    pub is_given: bool,
    /// The name of the PDF that was built from them, if the paper is a copy of that.
    pub built: Option<String>,
}

/// By path.
type Texts = BTreeMap<String, String>;

impl LatexSource {
    /// The people, and the file that names them. `pdf` is the paper's name.
    pub fn authors(
        &self,
        pdf: &str,
        title: Option<&Title>,
        lexicon: &Lexicon,
    ) -> io::Result<Option<(People, String)>> {
        let (texts, pdf) = (self.texts()?, self.built.as_deref().unwrap_or(pdf));
        if texts.is_empty() && self.is_given {
            return Err(io::Error::other("it has no .tex file"));
        }
        let documents = texts
            .iter()
            .filter(|(_, text)| text.contains("\\documentclass") || texts.len() == 1);
        let blocks: Vec<_> = documents
            .map(|(path, _)| {
                (
                    path,
                    latex::title_block(&expanded(path, path, &texts, 0), lexicon),
                )
            })
            .collect();
        let is_own = |(path, block): &(&String, latex::TitleBlock)| {
            stem(path) == stem(pdf) || title.is_some_and(|title| block.has_title(title))
        };
        let takes_all = self.is_given && !blocks.iter().any(is_own);
        // A project often has the review copy and the preprint side by side.
        let own = blocks
            .into_iter()
            .filter(|block| takes_all || is_own(block));

        let (mut people, mut paths) = (People::default(), Vec::new());
        for (path, block) in own.filter(|(_, block)| block.people != People::default()) {
            people.take_in(block.people);
            paths.push(path.as_str());
        }
        Ok((!paths.is_empty()).then(|| (people, paths.join(", "))))
    }

    fn texts(&self) -> io::Result<Texts> {
        let texts = self
            .files
            .each(&self.files.budget(), 1, |header, content| {
                let (Ok(content), true) = (content, header.path.to_lowercase().ends_with(".tex"))
                else {
                    return Ok(None);
                };
                let mut bytes = Vec::new();
                content.take(OPENING).read_to_end(&mut bytes)?;
                Ok(Some((
                    header.path,
                    crate::archive::decoded(&bytes).replace("\r\n", "\n"),
                )))
            })?;
        Ok(texts.into_iter().flatten().collect())
    }
}

fn stem(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// A file's text, with the files that it inputs in their places. One that is commented out counts too,
/// since that is how authors are often hidden.
fn expanded(path: &str, main: &str, texts: &Texts, depth: usize) -> String {
    let folder = main.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut room = LONGEST >> (2 * depth);
    let input = |call: &regex_lite::Captures<'_>| {
        let name = call[1]
            .trim()
            .trim_start_matches("./")
            .trim_end_matches(".tex");
        let known = [format!("{folder}/{name}.tex"), format!("{name}.tex")]
            .into_iter()
            .find(|path| texts.contains_key(path));
        let Some(known) = known.filter(|_| depth < DEEPEST_INPUT && room > 0) else {
            return String::new();
        };
        let text = expanded(&known, main, texts, depth + 1);
        room = room.saturating_sub(text.len());
        format!("\n{text}\n")
    };
    pattern!(r"\\(?:input|include)\s*\{([^}\n]+)\}")
        .replace_all(tex::front(&texts[path]), input)
        .into_owned()
}
