use crate::paper::refer::citation;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::venue::CitationStyle;

/// Fewer citations of a style than this may be intervals or dates.
const FEWEST: usize = 3;

pub fn check(on: &Check<'_>) -> Checked {
    let entries = super::entries(on.paper)?;
    let numeric: Vec<_> = on
        .paper
        .main_text()
        .flat_map(|passage| citation::numeric(passage.all()))
        .map(|(span, _)| span)
        .collect();
    let dated: Vec<_> = on
        .paper
        .main_text()
        .flat_map(|passage| citation::author_year(passage.all()))
        .map(|year| year.span().around(4))
        .collect();
    let is_numbered = citation::entry_number(entries[0].as_str()).is_some();
    let (used, others, style) = if is_numbered {
        (&numeric, &dated, CitationStyle::Numeric)
    } else {
        (&dated, &numeric, CitationStyle::AuthorYear)
    };
    let wanted = on
        .venue
        .and_then(|venue| venue.profile.references.style.as_ref())
        .map(|fact| fact.value);
    Outcome::of(match used.first() {
        Some(_) if others.len() >= FEWEST && others.len() * 10 >= used.len() => Some(Flag::quote(
            others[0],
            "numeric and author-year citations are mixed",
        )),
        Some(first) if wanted.is_some_and(|wanted| wanted != style) => Some(Flag::quote(
            *first,
            format!(
                "the venue cites {}",
                if is_numbered {
                    "by author and year"
                } else {
                    "by number"
                }
            ),
        )),
        _ => None,
    })
}
