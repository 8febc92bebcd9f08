//! Where sentences start.

use std::ops::Range;

use super::{Text, Token};

const ABBREVIATIONS: &[&str] = &[
    "al", "fig", "figs", "tab", "tabs", "sec", "secs", "sect", "eq", "eqs", "eqn", "app", "appx",
    "vs", "cf", "no", "dr", "prof", "alg", "thm", "ref", "approx", "std", "dev", "avg", "resp",
    "pp", "vol", "suppl", "supp", "mr", "ms", "st", "tel",
];
pub(super) fn starts(text: &Text) -> Vec<u32> {
    let bytes = text.string.as_bytes();
    let may_break = |pair: &[Range<u32>]| {
        let (end, start) = (pair[0].end as usize, pair[1].start as usize);
        end < start && (!bytes[end - 1].is_ascii_alphanumeric() || bytes[start - 1] == b'\n')
    };
    let pairs = text
        .tokens
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| may_break(pair));
    let pairs = pairs.filter_map(|(at, _)| text.token(at).zip(text.token(at + 1)));
    let later = pairs.filter(|&(last, next)| breaks(text, last, next));
    [0].into_iter()
        .chain(later.map(|(_, next)| next.start as u32))
        .collect()
}

fn breaks(text: &Text, last: Token<'_>, next: Token<'_>) -> bool {
    if text.string.as_bytes()[next.start - 1] == b'\n' {
        return true;
    }
    let stop = match last.as_str() {
        "." | "?" | "!" => Some(last),
        // A closing bracket or quote may follow the stop.
        ")" | "\"" | "”" => last.follows(&[".", "?"]),
        _ => None,
    };
    // Some names start in lower case, as vLLM does.
    let could_open = || !next.is_word() || next.as_str().contains(char::is_uppercase);
    stop.is_some_and(|stop| !ends_abbreviation(stop) && could_open())
}

fn ends_abbreviation(stop: Token<'_>) -> bool {
    let Some(word) = stop.previous().filter(|_| stop.as_str() == ".") else {
        return false;
    };
    // In "3 ms." and "Appendix A." the short word is a unit or a number, and the sentence ends.
    let is_unit = word.previous().is_some_and(Token::is_number);
    let is_number = word.follows(&["appendix", "section", "table"]).is_some()
        || word
            .previous()
            .and_then(|dot| dot.follows(&["app"]))
            .is_some();
    let is_initial = word.is_word() && word.as_str().len() == 1;
    !is_unit && !is_number && (is_initial || word.is(ABBREVIATIONS))
}

#[cfg(test)]
mod tests {
    #[test]
    fn abbreviations_do_not_end_a_sentence() {
        let text = crate::text::sample(
            "Kim et al. (2020) take 3 ms. See Fig. 2, e.g. Row 1 in App. A. vLLM is slower.",
        );
        let sentences: Vec<_> = text
            .all()
            .sentences()
            .map(|sentence| sentence.as_str())
            .collect();
        assert_eq!(
            sentences,
            [
                "Kim et al. (2020) take 3 ms.",
                "See Fig. 2, e.g. Row 1 in App. A.",
                "vLLM is slower."
            ]
        );
    }
}
