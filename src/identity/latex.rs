//! The title and authors in a LaTeX source. A review copy hides them, but they are still there: the
//! style drops them, or they are commented out.

use super::{People, account, mailbox, name};
use crate::text::title::Title;
use crate::text::{Cue, Lexicon, Text, pattern, tex, words};

/// In bytes. No author block is longer, so a brace that is never closed costs no more.
const LONGEST_ARGUMENT: usize = 12_000;
/// Where a mark of affiliation, or a wide space, stood between two names.
const SEAM: char = '\u{1}';

#[derive(Debug, Default)]
pub struct TitleBlock {
    /// One may be commented out, or short for the running head.
    pub titles: Vec<String>,
    pub people: People,
}

/// What a macro gives, by its name. Every style has its own, but all end alike: `\icmlauthor`.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Title,
    Authors,
    Affiliations,
    Addresses,
}

impl Field {
    fn of(macro_name: &str) -> Option<Field> {
        let name = macro_name.to_lowercase();
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        match name.as_str() {
            // These cite, or repeat the names in short.
            _ if ["cite", "short", "running", "pdf", "bib", "show"]
                .iter()
                .any(|part| name.contains(part)) =>
            {
                None
            }
            _ if ends_in(&["correspondingauthor", "email", "emails"]) => Some(Field::Addresses),
            "ieeeauthorblocka" | "affil" | "institute" | "institution" => Some(Field::Affiliations),
            _ if ends_in(&["affiliation", "affiliations", "address"]) => Some(Field::Affiliations),
            _ if ends_in(&["author", "authors", "authorinfo"]) => Some(Field::Authors),
            _ if ends_in(&["title"]) && !ends_in(&["maketitle", "subtitle", "booktitle"]) => {
                Some(Field::Title)
            }
            _ => None,
        }
    }
}

pub fn title_block(source: &str, lexicon: &Lexicon) -> TitleBlock {
    let mut block = TitleBlock::default();
    let front = tex::front(source);
    for text in [tex::without_comments(front), tex::commented_out(front)] {
        for found in pattern!(r"\\([A-Za-z]+)\*?").captures_iter(&text) {
            let (Some(field), Some(whole)) = (Field::of(&found[1]), found.get(0)) else {
                continue;
            };
            let rest = &text[whole.end()..text.floor_char_boundary(whole.end() + LONGEST_ARGUMENT)];
            block.add(field, &tex::arguments(rest), lexicon);
        }
    }
    // What is left beside a placeholder is the template's too.
    if block.people.authors.is_empty() {
        block.people = People::default();
    }
    block
}

impl TitleBlock {
    pub fn has_title(&self, title: &Title) -> bool {
        self.titles
            .iter()
            .any(|own| Title::new(own).is_version_of(title))
    }
    fn add(&mut self, field: Field, arguments: &[&str], lexicon: &Lexicon) {
        let (Some(first), Some(last)) = (arguments.first(), arguments.last()) else {
            return;
        };
        let mut found = People::default();
        match field {
            Field::Title => return self.titles.push(tex::plain(first)),
            Field::Authors => read_authors(first, &mut found, lexicon),
            // A key may come first: `\icmlaffiliation{quoll}{Quoll University}`.
            Field::Affiliations => lines(last)
                .iter()
                .for_each(|line| read_affiliations(line, &mut found, lexicon)),
            Field::Addresses => {}
        }
        read_addresses(&arguments.join(" "), &mut found);

        found.authors.retain(|author| !is_sample(author, lexicon));
        found
            .affiliations
            .retain(|affiliation| !is_sample(affiliation, lexicon));
        found.emails.retain(|address| mailbox::is_real(address));
        found.doubts.clear();
        self.people.take_in(found);
    }
}

/// Whether it is a placeholder, or one of the names that a template comes with.
pub fn is_sample(name: &str, lexicon: &Lexicon) -> bool {
    let text = Text::unplaced(name, lexicon);
    account::names_nobody(name)
        || text.all().has_any(&[
            Cue::PlaceholderAuthor,
            Cue::DummyText,
            Cue::TemplateName,
            Cue::Masked,
        ])
}

/// Each author's block has names, and under them an address. One block may hold several rows of names.
fn read_authors(argument: &str, found: &mut People, lexicon: &Lexicon) {
    for block in pattern!(r"\\(?:and|And|AND|name|alignauthor|IEEEauthorblockN)\b").split(argument)
    {
        let mut is_in_address = false;
        for line in lines(block) {
            is_in_address = is_in_address || !read_names(&line, found, lexicon);
            if is_in_address {
                read_affiliations(&line, found, lexicon);
            }
        }
    }
}

/// Says whether the line held nothing but names.
fn read_names(line: &str, found: &mut People, lexicon: &Lexicon) -> bool {
    // A mark follows a name, and comes before an affiliation.
    if line.starts_with(SEAM) && !found.authors.is_empty() {
        return false;
    }
    let separator = pattern!(r"[\x01,;&·•|]|\band\b");
    let pieces = separator
        .split(line)
        .map(|piece| piece.trim_matches(|c: char| !c.is_alphabetic() && c != '.'));
    for piece in pieces.filter(|piece| piece.chars().count() > 1) {
        let text = Text::unplaced(piece, lexicon);
        if text.has(Cue::MemberGrade) {
            continue;
        }
        let is_other = text.all().has_any(&[Cue::NotAnAuthor, Cue::Institution])
            || text.has(Cue::KnownOrganisation) && !name::looks_personal(text.all());
        if is_other || !name::is_shaped_like_name(piece) {
            return false;
        }
        found.add_author(piece);
    }
    true
}

/// Of an address, only the institution gives anybody away: not its department, nor its town.
fn read_affiliations(line: &str, found: &mut People, lexicon: &Lexicon) {
    for piece in line.split([SEAM, ',', ';']).map(str::trim) {
        let text = Text::unplaced(piece, lexicon);
        let is_unit = text.all().find(Cue::UniversityUnit).is_some();
        let is_named = name::institution(text.all()).is_some() || text.has(Cue::KnownOrganisation);
        if is_named && !is_unit && !piece.contains('@') {
            found.add_affiliation(piece.trim_end_matches('.'));
        }
    }
}

/// `a@b.edu` and `\{a, b\}@c.edu`.
fn read_addresses(argument: &str, found: &mut People) {
    let text = pattern!(r"\\text[a-z]+|\\tt\b")
        .replace_all(argument, "")
        .replace("\\_", "_");
    for group in pattern!(r"\\\{([\w.,;| +-]+)\\\}[{} ]*@([\w.-]+\w)").captures_iter(&text) {
        for local in group[1].split([',', ';', '|']) {
            found.add_emails(&format!("{}@{}", local.trim(), &group[2]));
        }
    }
    found.add_emails(&text);
}

/// The rows of a block as plain text, without their notes, and with a seam for each mark or wide space.
fn lines(block: &str) -> Vec<String> {
    let notes = [
        "thanks",
        "footnote",
        "footnotetext",
        "orcid",
        "orcidlink",
        "orcidID",
        "includegraphics",
        "vspace",
        "email",
        "authornote",
    ];
    // JMLR's takes no argument, and ends the name.
    let block = tex::without_calls(&block.replace("\\email ", "\\\\"), &notes, "");
    let marks = [
        "textsuperscript",
        "inst",
        "IEEEauthorrefmark",
        "footnotemark",
        "hspace",
        "affmark",
    ];
    let block = tex::without_calls(&block, &marks, &SEAM.to_string());
    let seam =
        pattern!(r"\$[^$]*\$|\\(?:q?quad|enspace|hfill)\b|~{2,}|(?:\\[ ;,] *){2,}|\^\{[^}]*\}");
    let block = seam.replace_all(&block, SEAM.to_string());
    let rows =
        pattern!(r"\\\\(?:\[[^\]]*\])?|\\(?:addr|newline|par|IEEEauthorblockA)\b").split(&block);
    let rows = rows.map(|row| {
        tex::plain(&pattern!(r"\\begin\{tabular\}(?:\[\w\])?\{[^}]*\}").replace_all(row, ""))
    });
    rows.filter(|row| !words::fold(row).is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(source: &str) -> People {
        title_block(source, &Lexicon::default()).people
    }

    #[test]
    fn every_styles_macros_give_the_same_authors() {
        let sources = [
            r"\author{Ada Quillon\thanks{Equal, with Cy Tern.} \\ Dept. of Physics \\ Quoll University \\ New Haven \And Bo \O{}deg{\aa}rd \\ Quoll University}",
            r"\icmlauthor{Ada Quillon}{q} \icmlauthor{Bo Ødegård}{q} \icmlaffiliation{q}{Department of Physics, Quoll University, Chile}",
            "\\author{Anonymous Authors}\n% \\author{\\textbf{Ada Quillon}$^{1}$ \\quad\n%  Bo Ødegård$^{1,2}$ \\\\\n%  $^1$Quoll University}",
            r"\author{\name Ada Quillon \email a@example.com \\ \addr Quoll University \AND \name Bo Ødegård}",
            r"\author[1]{Ada Quillon} \author[1]{Bo Ødegård} \affil[1]{Quoll University}",
            r"\author{\IEEEauthorblockN{Ada Quillon\IEEEauthorrefmark{1} and Bo Ødegård} \IEEEauthorblockA{Quoll University}}",
            r"\author{Ada Quillon\textsuperscript{\rm 1}, Bo Ødegård\textsuperscript{\rm 1}} \affiliations{\textsuperscript{\rm 1}Quoll University}",
        ];
        for source in sources {
            let found = people(source);
            assert_eq!(found.authors, ["Ada Quillon", "Bo Ødegård"], "{source}");
            assert_eq!(found.affiliations, ["Quoll University"], "{source}");
        }
    }

    #[test]
    fn addresses_are_read_from_braces() {
        let found = people(r"\author{Ada Quillon \\ \texttt{\{ada\_q, bodeg\}@quoll.edu}}");
        assert_eq!(found.emails, ["ada_q@quoll.edu", "bodeg@quoll.edu"]);
    }

    #[test]
    fn placeholders_and_a_templates_names_are_nobody() {
        let source = r"\author{David S.~Hippocampus \\ Cranberry-Lemon University \\ \texttt{hippo@cs.cranberry-lemon.edu} \And Anonymous Author}
            \icmlauthor{Firstname1 Lastname1}{yyy} \newcommand{\coauthor}[1]{#1} \citeauthor{Bo Tern}";
        assert_eq!(people(source), People::default());
    }
}
