//! What a file's earlier revisions say and its newest does not.

use super::{Options, asides};
use crate::layout::{self, Joiner, Sheet};
use crate::paper::{Aside, Source};
use crate::pdf::{Entry, Outside, ReadError, Reader, limits};
use crate::text::{Lexicon, Location, words};
use crate::unread::{Gap, UnreadKind};

/// `sheets` and `outside` are those of the newest revision.
pub fn read(
    reader: &Reader,
    sheets: &[Sheet],
    outside: &Outside,
    options: Options<'_>,
) -> (Vec<Aside>, Vec<Gap>) {
    let (mut removed, mut gaps) = (Vec::new(), Vec::new());
    let lengths = reader.earlier_revisions();
    if lengths.is_empty() {
        return (removed, gaps);
    }
    if lengths.len() > limits::REVISIONS {
        let reason = format!(
            "only the newest {} earlier revisions were read",
            limits::REVISIONS
        );
        gaps.push(Gap::new(UnreadKind::Revision, None, reason));
    }

    let entries_now = outside
        .entries
        .iter()
        .cloned()
        .flat_map(Entry::into_leftovers);
    let mut known: Vec<String> = entries_now.map(|entry| entry.value).collect();
    for length in lengths.into_iter().take(limits::REVISIONS) {
        // What does not open on its own was never a whole file.
        let Ok(old) = reader.revision(length) else {
            continue;
        };
        let Ok((entries, changed)) = read_changed(&old, reader, options.threads) else {
            let reason = "an earlier revision is past a limit";
            gaps.push(Gap::new(UnreadKind::Revision, None, reason));
            continue;
        };
        for entry in entries.into_iter().flat_map(Entry::into_leftovers) {
            if !known.contains(&entry.value) && !asides::is_bookkeeping(&entry) {
                removed.push(Aside {
                    source: Source::Revision,
                    ..asides::from_entry(&entry, &[], options.lexicon)
                });
                known.push(entry.value);
            }
        }
        removed.extend(
            changed
                .iter()
                .filter_map(|old| removed_from(old, sheets, options.lexicon)),
        );
    }
    (removed, gaps)
}

/// The lines of an old page that today's lacks.
fn removed_from(old: &Sheet, sheets: &[Sheet], lexicon: &Lexicon) -> Option<Aside> {
    let lines_now = sheets
        .get(old.number - 1)
        .into_iter()
        .flat_map(Sheet::every_line);
    let now: String = lines_now.map(|line| words::fold(&line.text)).collect();
    let gone = old
        .every_line()
        .filter(|line| !now.contains(&words::fold(&line.text)));
    let text = Joiner::new(&[], lexicon).paragraph(gone.map(|line| (old.number, line)));
    (!text.as_str().is_empty())
        .then(|| Aside::new(Source::Revision, "", text.at(Location::Page(old.number))))
}

fn read_changed(
    old: &Reader,
    newest: &Reader,
    threads: usize,
) -> Result<(Vec<Entry>, Vec<Sheet>), ReadError> {
    let entries = old.outside()?.entries;
    let mut sheets = old.pages(&old.pages_unlike(newest), threads, Sheet::from_page)?;
    layout::arrange(&mut sheets);
    Ok((entries, sheets))
}
