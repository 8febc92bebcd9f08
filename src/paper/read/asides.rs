//! The text outside the passages: running heads, hidden text, metadata, links, screenshots.

use rustc_hash::FxHashSet;

use crate::layout::{Furniture, Joiner, Line, Sheet};
use crate::ocr::ImageText;
use crate::paper::{Aside, Source};
use crate::pdf::{Carrier, Entry, EntryKind, Graphic, ImageId, ObjectId, Outside, Visibility};
use crate::text::{Lexicon, Location, Text, words};

pub(super) fn all(sheets: &[Sheet], outside: &Outside, joiner: &Joiner<'_>) -> Vec<Aside> {
    let mut asides = Vec::new();
    for sheet in sheets {
        let page = Location::Page(sheet.number);
        for kind in [Furniture::Head, Furniture::Stamp] {
            let lines: Vec<_> = sheet
                .furniture(kind)
                .map(|line| (sheet.number, line))
                .collect();
            if !lines.is_empty() {
                let text = joiner.list(lines).at(page.clone());
                asides.push(Aside {
                    furniture: Some(kind),
                    ..Aside::new(Source::Text, "", text)
                });
            }
        }
        let together = |a: &Line, b: &Line| (a.visibility, a.graphic) == (b.visibility, b.graphic);
        asides.extend(
            sheet
                .hidden
                .chunk_by(together)
                .map(|lines| hidden(lines, sheet, joiner)),
        );
        for text in &sheet.alternatives {
            let text = Text::unplaced(text, joiner.lexicon).at(page.clone());
            asides.push(Aside::new(Source::Hidden, "alternative text", text));
        }
        asides.extend(inscribed(sheet, outside, joiner.lexicon));
    }
    let entries = outside
        .entries
        .iter()
        .filter(|entry| !is_bookkeeping(entry));
    asides.extend(entries.map(|entry| from_entry(entry, sheets, joiner.lexicon)));
    asides
}

/// Lines that are hidden in one way, in one figure or in none.
fn hidden(lines: &[Line], sheet: &Sheet, joiner: &Joiner<'_>) -> Aside {
    let visibility = lines[0].visibility;
    let graphic = lines[0]
        .graphic
        .map(|index| &sheet.graphics[usize::from(index)]);
    let cropped_from = graphic
        .filter(|_| visibility == Visibility::Cropped)
        .and_then(|graphic| graphic.rect.unless_empty());
    let text = joiner
        .paragraph(lines.iter().map(|line| (sheet.number, line)))
        .at(Location::on(Some(sheet.number), cropped_from));
    Aside {
        visibility: Some(visibility),
        figure: graphic.map(|graphic| graphic.object),
        ..Aside::new(Source::Hidden, "", text)
    }
}

/// The text of a page's patterns and appearances, unless a comment or field there says the same.
fn inscribed(sheet: &Sheet, outside: &Outside, lexicon: &Lexicon) -> Vec<Aside> {
    if sheet.inscriptions.is_empty() {
        return Vec::new();
    }
    let entries = outside.entries.iter();
    let on_page = entries.filter(|entry| entry.page == Some(sheet.number));
    let mut said: FxHashSet<String> = on_page.map(|entry| words::fold(&entry.value)).collect();
    // A tick or an icon is drawn with one glyph of a font of symbols.
    let mut is_news = |text: String| text.chars().count() > 1 && said.insert(text);
    let inscriptions = sheet.inscriptions.iter();
    inscriptions
        .filter(|inscription| is_news(words::fold(&inscription.text)))
        .map(|inscription| {
            let (source, key) = match inscription.carrier {
                Carrier::Comment => (Source::Annotation, ""),
                Carrier::Control => (Source::Hidden, "form field"),
                Carrier::Pattern => (Source::Hidden, "pattern"),
            };
            let rect = inscription.rect.and_then(|rect| rect.unless_empty());
            let text = Text::unplaced(&inscription.text, lexicon);
            Aside::new(source, key, text.at(Location::on(Some(sheet.number), rect)))
        })
        .collect()
}

/// The lines of a diagram's source that its page does not show. The others are judged in place.
fn unprinted(diagram: &str, sheet: &Sheet) -> String {
    let shown = sheet.lines().chain(&sheet.labels);
    let printed: String = shown.map(|line| words::fold(&line.text)).collect();
    let lines = diagram.lines();
    let unprinted = lines.filter(|line| !printed.contains(&words::fold(line)));
    unprinted.collect::<Vec<_>>().join("\n")
}

/// Dates and identifiers, of which XMP has dozens for each figure.
pub(super) fn is_bookkeeping(entry: &Entry) -> bool {
    let dated = ["Date", "ID", ":when"]
        .iter()
        .any(|suffix| entry.key.ends_with(suffix));
    dated
        && !entry.value.contains([' ', '@', '/'])
        && entry.value.contains(|c: char| c.is_ascii_digit())
        && entry.kind != EntryKind::Comment
}

pub(super) fn from_entry(entry: &Entry, sheets: &[Sheet], lexicon: &Lexicon) -> Aside {
    let source = match entry.kind {
        EntryKind::Metadata => Source::Metadata,
        EntryKind::FigureMetadata => Source::FigureMetadata,
        EntryKind::Link => Source::Link,
        EntryKind::Comment => Source::Annotation,
        EntryKind::Attachment => Source::Attachment,
        EntryKind::Bookmark => Source::Bookmark,
        EntryKind::Unseen | EntryKind::Active => Source::Hidden,
        EntryKind::Orphan => Source::Revision,
    };
    let drawn = entry.owner.and_then(|owner| {
        sheets
            .iter()
            .find_map(|sheet| Some((sheet.number, graphic_with(owner, sheet)?)))
    });
    let text = match drawn {
        // An attachment's name is as public as its content. It goes last, so that lines count true.
        _ if source == Source::Attachment => format!("{}\n{}", entry.value, entry.key),
        Some((page, _)) if entry.key == Entry::DIAGRAM => {
            unprinted(&entry.value, &sheets[page - 1])
        }
        _ => entry.value.clone(),
    };
    let rect = entry
        .rect
        .or(drawn.map(|(_, graphic)| graphic.rect))
        .and_then(|rect| rect.unless_empty());
    let home = match entry.page.or(drawn.map(|(page, _)| page)) {
        None if source == Source::Attachment => Location::Member {
            path: entry.key.as_str().into(),
            line: 1,
        },
        page => Location::on(page, rect),
    };
    Aside {
        figure: drawn.map(|(_, graphic)| graphic.object).or(entry.owner),
        ..Aside::new(source, &entry.key, Text::unplaced(text, lexicon).at(home))
    }
}

/// The included figure that is, or draws, an object.
fn graphic_with(object: ObjectId, sheet: &Sheet) -> Option<&Graphic> {
    if let Some(index) = sheet
        .images
        .iter()
        .find(|image| image.id == ImageId::Object(object))
        .and_then(|image| image.graphic)
    {
        return Some(&sheet.graphics[usize::from(index)]);
    }
    sheet
        .graphics
        .iter()
        .find(|graphic| graphic.object == object || graphic.parts.contains(&object))
}

/// What was read in an image.
pub(super) fn in_image(found: ImageText, sheets: &[Sheet], lexicon: &Lexicon) -> Aside {
    let ImageText { page, image, text } = found;
    let home = Location::on(Some(page), image.rect.unless_empty());
    let graphics = &sheets[page - 1].graphics;
    Aside {
        figure: image
            .graphic
            .map(|index| graphics[usize::from(index)].object),
        ..Aside::new(Source::Image, "", Text::unplaced(text, lexicon).at(home))
    }
}
