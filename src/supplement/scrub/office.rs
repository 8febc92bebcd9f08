//! An Office file without its properties, and without the names on its comments and tracked changes.

use std::io::{Cursor, Read, Write};

use quick_xml::events::Event;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::rewrite::Rewrite;
use crate::archive::ZipFile;
use crate::archive::limits::HELD;
use crate::text::pattern;

const BLANK_PROPERTIES: [(&str, &str); 4] = [
    (
        "docProps/core.xml",
        r#"<coreProperties xmlns="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"/>"#,
    ),
    (
        "docProps/app.xml",
        r#"<Properties xmlns="http://schemas.openxmlformats.org/officeDocument/2006/extended-properties"/>"#,
    ),
    (
        "docProps/custom.xml",
        r#"<Properties xmlns="http://schemas.openxmlformats.org/officeDocument/2006/custom-properties"/>"#,
    ),
    (
        "meta.xml",
        r#"<document-meta xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"/>"#,
    ),
];

/// As Word's own Document Inspector calls everybody.
const NOBODY: &str = "Author";

type Parts = Vec<(String, Vec<u8>)>;

pub fn cleaned(file: &[u8]) -> Rewrite {
    let clean = parts(file).and_then(|parts| packed(parts.into_iter().map(cleaned_part)));
    clean.map_or(Rewrite::Unproved, |clean| {
        Rewrite::proving(file, clean, structure)
    })
}

fn parts(file: &[u8]) -> Option<Parts> {
    let zip = ZipFile::open(Cursor::new(file)).ok()?;
    let size = zip
        .files()
        .map(|(_, _, size, _)| size)
        .fold(0, u64::saturating_add);
    let read = |(index, name, size, _): (usize, &str, u64, u32)| {
        let mut part = Vec::new();
        zip.content(index)
            .ok()?
            .take(size + 1)
            .read_to_end(&mut part)
            .ok()?;
        Some((name.to_owned(), part))
    };
    (size < 2 * HELD).then(|| zip.files().map(read).collect())?
}

fn packed(parts: impl Iterator<Item = (String, Vec<u8>)>) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in parts {
        // OpenDocument wants its first part readable without inflating.
        let method = if name == "mimetype" {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        zip.start_file(name, options.compression_method(method))
            .ok()?;
        zip.write_all(&part).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

fn blank_for(name: &str) -> Option<&'static str> {
    BLANK_PROPERTIES
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, blank)| *blank)
}

fn cleaned_part((name, part): (String, Vec<u8>)) -> (String, Vec<u8>) {
    let clean = match std::str::from_utf8(&part) {
        _ if let Some(blank) = blank_for(&name) => blank.into(),
        // The cells of a workbook are most of its bytes, and have no authors.
        Ok(xml) if name.ends_with(".xml") && !name.starts_with("xl/worksheets/") => {
            without_authors(xml).into()
        }
        _ => part,
    };
    (name, clean)
}

fn without_authors(xml: &str) -> String {
    let element = pattern!(r"(<(?:author|dc:creator|meta:creator-initials)>)([^<]+)<");
    let mut clean = element
        .replace_all(xml, format!("${{1}}{NOBODY}<"))
        .into_owned();
    // Excel also opens the text of a note with its author's name.
    for found in element.captures_iter(xml) {
        clean = clean.replace(&format!(">{}:", &found[2]), &format!(">{NOBODY}:"));
    }
    let of_change = pattern!(r#"(\sw\d*:(?:author|initials|userId)=")[^"]*"#);
    let clean = of_change.replace_all(&clean, format!("${{1}}{NOBODY}"));
    let person = pattern!(
        r"<(?:\w+:)?(?:person|cmAuthor|author|presenceInfo|absPath|fileSharing|header)\s[^>]*>"
    );
    let field = pattern!(r#"(\s(?:displayName|name|initials|userId|userName|url)=")[^"]*"#);
    let unnamed = |tag: &regex_lite::Captures<'_>| {
        field
            .replace_all(&tag[0], format!("${{1}}{NOBODY}"))
            .into_owned()
    };
    person.replace_all(&clean, unnamed).into_owned()
}

/// Each part but the properties: of XML the row of its elements, and of any other its bytes.
fn structure(file: &[u8]) -> Option<Parts> {
    let parts = parts(file)?
        .into_iter()
        .filter(|(name, _)| blank_for(name).is_none());
    let of_part = |(name, part): (String, Vec<u8>)| {
        let content = if name.ends_with(".xml") {
            elements(&part)?
        } else {
            part
        };
        Some((name, content))
    };
    parts.map(of_part).collect()
}

/// `None` unless it is well formed.
fn elements(xml: &[u8]) -> Option<Vec<u8>> {
    let (mut reader, mut names) = (quick_xml::Reader::from_reader(xml), Vec::new());
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                tag.attributes()
                    .try_for_each(|attribute| attribute.map(drop))
                    .ok()?;
                names.extend_from_slice(AsRef::<[u8]>::as_ref(&tag.name().0));
            }
            Event::Eof => return Some(names),
            _ => {}
        }
    }
}
