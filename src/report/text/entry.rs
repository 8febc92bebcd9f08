//! One rule's findings, in full or in brief.

use super::style::{BLUE, BOLD, DIM, GREEN, RED, YELLOW, paint};
use crate::report::group::Group;
use crate::rules::{self, Tag};
use crate::severity::Severity;
use crate::text::words::{self, printable};

/// How many items of one rule are spelt out, unless all are asked for.
const ITEMS_SHOWN: usize = 2;
const SPOTS_SHOWN: usize = 3;

pub fn entry(group: &Group<'_>, is_verbose: bool) -> Vec<String> {
    let style = match group.severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
        Severity::Note => BLUE,
    };
    let count = if is_verbose { usize::MAX } else { ITEMS_SHOWN };
    let denied = if group.items[0].first().denied {
        " (denied)"
    } else {
        ""
    };
    let mut lines = vec![
        String::new(),
        format!(
            "{} {}{denied}",
            paint(style, &group.severity.to_string()),
            paint(BOLD, group.rule)
        ),
    ];
    for item in group.items.iter().take(count) {
        let tex = item
            .first()
            .tex
            .as_ref()
            .map_or(String::new(), |tex| format!("{}: ", printable(tex)));
        lines.push(format!(
            "  {tex}{}: {}",
            paint(DIM, &item.short_location()),
            printable(&item.first().message)
        ));
        let longest = longest_quote(group, is_verbose);
        lines
            .extend(item.evidence().map(|evidence| {
                format!("    “{}”", printable(&words::shorten(evidence, longest)))
            }));
        let also = item.also(if is_verbose { usize::MAX } else { SPOTS_SHOWN });
        lines.extend(also.map(|also| format!("    {}", paint(DIM, &also))));
        let signs = item.signs().filter(|_| is_verbose);
        lines.extend(signs.map(|signs| format!("    {}", paint(DIM, &format!("signs: {signs}")))));
    }
    lines.extend(
        group
            .rest(count)
            .map(|rest| format!("  {}", paint(DIM, &rest))),
    );
    lines.extend(
        group
            .helps(count)
            .iter()
            .map(|help| format!("  {} {}", paint(GREEN, "fix:"), printable(help))),
    );
    lines
}

/// Its first place. Advice needs no quotation, and its message says what to add.
pub fn warning(group: &Group<'_>) -> Vec<String> {
    let first = group.items[0].first();
    let tex = first
        .tex
        .as_ref()
        .map_or(String::new(), |tex| format!("{tex}: "));
    let heading = format!(
        "{} {} {}",
        paint(YELLOW, "warning"),
        paint(BOLD, group.rule),
        printable(&(tex + &group.in_one_line()))
    );
    if rules::is_tagged(group.rule, Tag::Advice) {
        return vec![heading];
    }
    let quote = group.items[0].evidence().map(|evidence| {
        format!(
            "“{}” ",
            words::shorten(evidence, longest_quote(group, false))
        )
    });
    let help = group.helps(1).into_iter().next().unwrap_or_default();
    vec![
        heading,
        format!(
            "  {}{} {}",
            printable(&quote.unwrap_or_default()),
            paint(GREEN, "fix:"),
            printable(&help)
        ),
    ]
}

/// In characters.
fn longest_quote(group: &Group<'_>, is_verbose: bool) -> usize {
    const WHOLE: usize = 500;
    const SHORT: usize = 110;
    if is_verbose || rules::is_tagged(group.rule, Tag::QuotesInFull) {
        WHOLE
    } else {
        SHORT
    }
}
