//! Cross-references: "Figure 3", "Tables 1 and 2", "Appendices A–D", "§4.2".

use crate::paper::{Exhibit, ExhibitKind};
use crate::text::{Cue, Span, Token, pattern};

/// A range longer than this is two numbers that happen to have a dash between them.
const LONGEST_RANGE: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Exhibit(ExhibitKind),
    Section,
    Appendix,
}

#[derive(Clone, Debug)]
pub struct Pointer<'a> {
    /// The whole phrase; a list or range gives several pointers with the same span.
    pub span: Span<'a>,
    pub target: Target,
    pub number: String,
    /// Whether it points into a cited work: "Appendix F of Kim et al."
    pub is_external: bool,
}

impl Pointer<'_> {
    pub fn is_to(&self, exhibit: &Exhibit) -> bool {
        self.names(exhibit.kind, &exhibit.number)
    }

    pub fn names(&self, kind: ExhibitKind, number: &str) -> bool {
        if self.target != Target::Exhibit(kind) || self.is_external {
            return false;
        }
        // "Figure A.1" and "Figure A1" are one, and "Figure 3.2" may mean panel 2 of Figure 3.
        let is_same = self
            .number
            .bytes()
            .filter(u8::is_ascii_alphanumeric)
            .eq(number.bytes().filter(u8::is_ascii_alphanumeric));
        let is_panel = self
            .number
            .strip_prefix(number)
            .is_some_and(|panel| panel.starts_with('.'));
        is_panel || is_same && self.number.matches('.').count() <= 1
    }

    /// The same, but leaning to yes: a wrong no would accuse the paper.
    pub fn could_be_to(&self, exhibit: &Exhibit) -> bool {
        Pointer {
            is_external: false,
            ..self.clone()
        }
        .is_to(exhibit)
    }

    /// Whether it points at the section with this number, or into it.
    pub fn is_into(&self, number: &str) -> bool {
        let within = self
            .number
            .strip_prefix(number)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        within && !self.is_external && !matches!(self.target, Target::Exhibit(_))
    }
}

pub fn within(text: Span<'_>) -> Vec<Pointer<'_>> {
    let labels = text
        .cues(Cue::PointerLabel)
        .filter_map(|found| found.tokens().next());
    labels.flat_map(opened_by).collect()
}

/// The numbers of appendices that stand with no label: "see A.2". They may as well be something else, so they
/// only ever speak for the paper.
pub fn bare_numbers(text: Span<'_>) -> impl Iterator<Item = Pointer<'_>> {
    let letters = text.tokens().filter(|token| {
        token.as_str().len() == 1 && token.follows(&["see", "in", "(", "to"]).is_some()
    });
    let numbers = letters.filter_map(|letter| Some((letter, number_at(letter)?)));
    let lettered = numbers
        .filter(|(_, (number, _))| number.contains('.') && number.starts_with(char::is_uppercase));
    lettered.map(|(letter, (number, last))| Pointer {
        span: letter.span().through(last.span()),
        target: Target::Appendix,
        number,
        is_external: false,
    })
}

fn opened_by(label: Token<'_>) -> Vec<Pointer<'_>> {
    let target = match label.lower().get(..2) {
        Some("fi") => Target::Exhibit(ExhibitKind::Figure),
        Some("ta" | "tb") => Target::Exhibit(ExhibitKind::Table),
        Some("ap") => Target::Appendix,
        _ => Target::Section,
    };
    let Some((first, mut last)) = first_number(label) else {
        return Vec::new();
    };
    // In "a table T of keys" and "a cross-section S" the letter is a variable.
    let is_variable = !label.is_capitalised()
        && matches!(target, Target::Exhibit(_))
        && !first.contains(|c: char| c.is_ascii_digit());
    if is_variable || label.span().before(2).lower().ends_with("cross-") {
        return Vec::new();
    }
    let mut numbers = vec![first];
    while let Some((is_range, next, end)) = continuation(last, &numbers[numbers.len() - 1], label) {
        if is_range {
            numbers.extend(between(&numbers[numbers.len() - 1], &next));
        }
        numbers.push(next);
        last = end;
    }
    // "App B" is a program, and in "tables 2" the number is a footnote's mark.
    let is_application = label.is(&["app"]) && label.then(&["."]).is_none();
    let is_lone_plural = numbers.len() == 1 && matches!(label.as_str(), "tables" | "figures");
    if is_application || is_lone_plural {
        return Vec::new();
    }
    let span = label.span().through(last.span());
    // "Appendix B [4]" is that of a longer version. A cited figure may be one's own.
    let is_cited = target == Target::Appendix && span.precedes(&["["]);
    let is_external = is_cited || is_followed_by_source(span) || follows_source(span);
    numbers
        .into_iter()
        .map(|number| Pointer {
            span,
            target,
            number,
            is_external,
        })
        .collect()
}

fn first_number(label: Token<'_>) -> Option<(String, Token<'_>)> {
    /// "Appx" and "Sects", in bytes.
    const LONGEST_ABBREVIATION: usize = 5;
    // "Fig3" is one token.
    if let Some(digits) = label.as_str().find(|c: char| c.is_ascii_digit()) {
        return Some((label.as_str()[digits..].to_owned(), label));
    }
    let is_abbreviated = label.as_str().len() <= LONGEST_ABBREVIATION && !label.is(&["table"]);
    let stop = label.then(&[".", ":"]);
    let (number, last) = number_at(stop.unwrap_or(label).next()?)?;
    // After a stop, "A" may open a sentence, and "I" is a pronoun after any label in lower case.
    let opens_clause = last.next().is_some_and(|next| {
        next.is_word() && !next.is_capitalised() && !next.is(&["and", "for", "of", "to"])
    });
    let is_word = opens_clause
        && !label.is_capitalised()
        && (number == "I" || number == "A" && stop.is_some());
    // "Table. 8" and "Appendix: A" are slips of typing, where "in the table. 8 runs" is none.
    let is_cut_off = stop.is_some()
        && !is_abbreviated
        && (!label.is_capitalised()
            || opens_clause && number == "A"
            || label.follows(&["the"]).is_some());
    (!is_word && !is_cut_off).then_some((number, last))
}

/// `3`, `3.1`, `A`, `A.2`, `S4` or `IV`, and its last token, a panel's letter included.
fn number_at(token: Token<'_>) -> Option<(String, Token<'_>)> {
    /// "VIII" in bytes, and "a, b)" in tokens.
    const LONGEST_LABEL: usize = 4;
    const PANELS: usize = 4;
    let text = token.as_str();
    let is_label = text.len() <= LONGEST_LABEL
        && token.is_capitalised()
        && pattern!(r"^([A-Z]\d*|[IVX]+)$").is_match(text);
    let is_number = token.is_number() && !token.is_year() && !text.contains(',');
    if !is_number && !is_label {
        return None;
    }
    let (mut number, mut last) = (text.to_owned(), token);
    if let Some(part) = last
        .then(&["."])
        .and_then(Token::next)
        .filter(|part| is_label && part.is_number() && part.is_glued())
    {
        (number, last) = (format!("{number}.{}", part.as_str()), part);
    }
    let panel = last
        .next()
        .filter(|panel| panel.is_glued() && panel.is_word() && panel.as_str().len() == 1);
    let bracketed = last
        .then(&["("])
        .and_then(|open| open.following().take(PANELS).find(|t| t.is(&[")"])));
    Some((number, panel.or(bracketed).unwrap_or(last)))
}

/// The next number of a list or range, and whether a range leads to it.
fn continuation<'a>(
    last: Token<'a>,
    previous: &str,
    label: Token<'a>,
) -> Option<(bool, String, Token<'a>)> {
    let link = last.then(&[
        ",", "and", "&", "or", "–", "-", "−", "~", "∼", "to", "through", "/",
    ])?;
    let is_range = !link.is(&[",", "and", "&", "or", "/"]);
    let link = link.then(&["and", "or", "-"]).unwrap_or(link);
    let (number, end) = number_at(link.next()?)?;
    let same_shape = number.starts_with(char::is_numeric) == previous.starts_with(char::is_numeric)
        && (number.contains('.') == previous.contains('.') || label.lower().ends_with('s'));
    // In "in Figure 2, 40% of runs" the second number starts a clause of its own.
    let is_listed = label.lower().ends_with('s')
        || !link.is(&[","])
        || end
            .next()
            .is_none_or(|next| next.is(&[",", "and", ")", ".", "&"]));
    let has_unit = end.next().is_some_and(|next| next.is(&["%", "×", "x"]));
    (same_shape && is_listed && !has_unit && number != "0").then_some((is_range, number, end))
}

/// The numbers strictly between the ends of a range.
fn between(from: &str, to: &str) -> Vec<String> {
    let split = |number: &str| {
        let stem = number.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), number[stem.len()..].parse::<u32>().ok()?))
    };
    match (split(from), split(to), from.as_bytes(), to.as_bytes()) {
        (Some((stem, low)), Some((other, high)), ..)
            if stem == other && high.saturating_sub(low) < LONGEST_RANGE =>
        {
            (low + 1..high)
                .map(|number| format!("{stem}{number}"))
                .collect()
        }
        (None, None, &[low], &[high]) => (low + 1..high)
            .map(|letter| char::from(letter).to_string())
            .collect(),
        _ => Vec::new(),
    }
}

/// The tokens on each side of a pointer in which a cited work may be named.
const SOURCE_REACH: usize = 9;

/// "Appendix F of Kim et al.", "Table 9 in their paper".
fn is_followed_by_source(pointer: Span<'_>) -> bool {
    let after = pointer.after(SOURCE_REACH).as_str();
    let source = pattern!(concat!(
        r"^(?:,? (of|in|from) (\[\d|\(?[A-Z]\S+,? (et al|and [A-Z]|& |\(?\d{4})",
        r"|(their|that|the (original|cited)) ",
        r"|the \S+ (paper|report|manual|spec|standard))| therein|,? they )"
    ));
    after.starts_with([' ', ',']) && source.is_match(after)
}

/// "[3, Fig. 7]", "(Lee, 2021, Section 12)", "their Table 2". After a closed citation, a new clause
/// starts.
fn follows_source(pointer: Span<'_>) -> bool {
    let before = pointer.before(SOURCE_REACH).as_str();
    let source =
        pattern!(r"(\[\d+,|\d{4}[a-z]?\)?,|\d{4}[a-z]?\)[’']s|\b[Tt]heir|\bits|al\.[’']s) ?$");
    let may_end_so = before.trim_end().ends_with([',', 's']) || before.trim_end().ends_with("heir");
    may_end_so && !before.ends_with("), ") && source.is_match(before)
}

#[cfg(test)]
mod tests {
    fn numbers(string: &str) -> String {
        let text = crate::text::sample(string);
        let own = super::within(text.all())
            .into_iter()
            .filter(|pointer| !pointer.is_external);
        own.map(|pointer| pointer.number)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn lists_and_ranges_name_every_member() {
        assert_eq!(
            numbers("Figs. 2–4 and Tables 1, 3(a) and 5b, Appendices A–C, App. B.2, §4.1"),
            "2 3 4 1 3 5 A B C B.2 4.1"
        );
        assert_eq!(
            numbers("In Figure2, 40% of runs fail. See the table. 3 more do, in cross-section S."),
            "2"
        );
    }

    #[test]
    fn pointers_into_cited_works_are_external() {
        assert_eq!(
            numbers(
                "Appendix F of Kim et al. (2020), Table 9 in [4], (Lee, 2021, Section 12) \
                 and [3, Fig. 7], Appendix B [5]. App A fills its tables 2 times."
            ),
            ""
        );
    }
}
