//! Entry points that must survive any input. The targets in `.fuzz/` and the property tests below
//! both call them.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use crate::audit::{Audit, Document, Format, Submission, Tools};
use crate::catalogue::{self, Catalogue, Cited};
use crate::geometry::{Place, Rect};
use crate::mentions::address;
use crate::ocr::Ocr;
use crate::paper::refer::{citation, pointer};
use crate::pdf::fixture::Draft;
use crate::report::html;
use crate::supplement::Supplement;
use crate::synctex::SyncTex;
use crate::text::{Lexicon, Text, quantity};
use crate::venue::Stage;

static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::default);

/// Has every image decoded and prepared, and reads nothing.
struct Blind;

impl Ocr for Blind {
    fn read(&self, _: &[u8]) -> Result<String, String> {
        Ok(String::new())
    }
}

/// A whole file, through every rule of both stages and every format.
pub fn file(bytes: &[u8]) {
    for stage in [Stage::Submission, Stage::CameraReady] {
        let audit = Audit::new()
            .venue("neurips")
            .expect("it is built in")
            .stage(stage)
            .identity("Ada Quillon");
        let Ok(audited) = audit.check(
            Submission::new(Document::new("f.pdf", bytes.to_vec())),
            &Tools::new().ocr(&Blind),
        ) else {
            return;
        };
        _ = [Format::Text, Format::Markdown, Format::Sarif].map(|format| audited.render(format));
        _ = html::render(audited.report(), &audited.scenery(&[], false));
    }
}

/// A page's content stream: the walker, and the layout of whatever it draws.
pub fn content(operators: &str) {
    file(&Draft::blank().raw(operators).bytes());
}

/// Lines of a paper: a heading after `#`, a table's rows after `|`, and else a paragraph.
pub fn paper(lines: &str) {
    let add = |draft: Draft, line: &str| match (line.strip_prefix('#'), line.strip_prefix('|')) {
        (Some(heading), _) => draft.heading(heading),
        (_, Some(rows)) => draft.table("Table 1: Latency.", &rows.split(';').collect::<Vec<_>>()),
        _ => draft.text(line),
    };
    file(
        &lines
            .lines()
            .fold(Draft::paper().info("Title", lines), add)
            .bytes(),
    );
}

/// The parsers for quantities, cross-references, citations and addresses.
pub fn sentence(string: &str) {
    let text = Text::unplaced(string, &LEXICON);
    let all = text.all();
    let quantities = quantity::within(all).into_iter().map(|found| found.span);
    let pointers = pointer::within(all).into_iter().map(|found| found.span);
    let addresses = address::urls(all)
        .map(|(span, ..)| span)
        .chain(address::emails(all).into_iter().map(|(span, _)| span));
    for span in quantities
        .chain(pointers)
        .chain(addresses)
        .chain(citation::numeric(all).into_iter().map(|(span, _)| span))
    {
        assert!(
            span.around(3).as_str().contains(span.as_str()) && span.sentence().start <= span.start
        );
    }
}

/// A supplement, audited and scrubbed. Few byte strings are archives, so they are also cut at each
/// form feed into members, whose first line is their name, and packed. Returns how many of the
/// three supplements opened.
pub fn archive(bytes: &[u8]) -> usize {
    let members: Vec<(String, &[u8])> = bytes.split(|&byte| byte == 0x0c).map(member).collect();
    let supplements = [Some(bytes.to_vec()), as_zip(&members), as_tar(&members)];
    supplements
        .iter()
        .flatten()
        .filter(|packed| audit_and_scrub(packed))
        .count()
}

fn member(piece: &[u8]) -> (String, &[u8]) {
    let end_of_name = memchr::memchr(b'\n', piece).unwrap_or(0);
    let name = String::from_utf8_lossy(&piece[..end_of_name]);
    (format!("code/_{name}"), &piece[end_of_name..])
}

fn as_zip(members: &[(String, &[u8])]) -> Option<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        // The writer refuses a name that it has had.
        if zip
            .start_file(name, zip::write::SimpleFileOptions::default())
            .is_ok()
        {
            zip.write_all(content).ok()?;
        }
    }
    Some(zip.finish().ok()?.into_inner())
}

fn as_tar(members: &[(String, &[u8])]) -> Option<Vec<u8>> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, *content).ok()?;
    }
    tar.into_inner().ok()
}

fn audit_and_scrub(packed: &[u8]) -> bool {
    let audit = Audit::new().identity("Ada Quillon");
    let supplement = || Supplement::new("s.zip", packed.to_vec());
    let Ok(audited) = audit.check(Submission::of_supplement(supplement()), &Tools::new()) else {
        return false;
    };
    _ = audited.render(Format::Text);
    _ = audit.scrub_supplement(&supplement(), &[], Cursor::new(Vec::new()));
    true
}

/// An entry of a bibliography.
pub fn reference(entry: &str) {
    let cited = Cited::parse(entry);
    assert!(cited.authors.len() <= entry.len());
    _ = catalogue::verify(&[&cited], &[], None);
}

/// An index, or any file that one can be made from.
pub fn catalogue(bytes: &[u8]) {
    if let Ok(opened) = Catalogue::open("list", Cursor::new(bytes.to_vec())) {
        let cited =
            Cited::parse("Ada Quillon. Fair queues for shared accelerators. In ICML, 2020.");
        _ = catalogue::verify(&[&cited], &[opened], None);
    }
}

/// A `.tex` file.
pub fn latex(source: &str) {
    crate::identity::latex::title_block(source, &Audit::new().lexicon());
}

/// SyncTeX data.
pub fn synctex(text: &str) {
    if let Some((file, _)) = SyncTex::parse(text).source_of(Place {
        page: 1,
        rect: Rect::new(0.0, 0.0, 50.0, 10.0),
    }) {
        assert!(text.contains(file));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const WORDS: &str = "Figure|Table|App\\.|§|A|et \
     al\\.|from|to|[0-9]{1,3}(\\.[0-9])?|×|%|ms|faster|our code is \
     at|https?://|a\\.org/|@|/home/|Ada|we \
     thank|[()\\[\\],.:?–-]|é|王|\n#|\n\\||;|\\||\n";
    const OPERATORS: &str = "(-?[0-9]{1,3} ){1,6}(cm|Td|Tm|re|m|l|c|g|rg|Tz|Tr|Tc|w)|q|Q|BT|ET|W \
     n|f|S|/[RBM] [0-9]{1,2} Tf|\\([A-Za-z0-9 .:]{0,30}\\) Tj|/X Do|/P BMC|EMC";

    fn joined(piece: &str, most: usize) -> impl Strategy<Value = String> {
        proptest::string::string_regex(&format!("(({piece}) ?){{0,{most}}}")).unwrap()
    }

    proptest! {
            #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

            #[test]
            fn spans_lie_within_their_text(words in joined(WORDS, 120), noise in "\\PC{0,60}") {
                super::sentence(&words);
                super::sentence(&noise);
                super::reference(&words);
                super::catalogue(format!("@article{{{words}").as_bytes());
                }

    #[test]
            fn any_members_are_read(words in joined(WORDS, 120)) {
                let members = format!("a.py\n{words}\x0cb.ipynb\n{words}\x0c.git/HEAD\n{words}");
                prop_assert_eq!(super::archive(members.as_bytes()), 3);
            }

            #[test]
            fn any_page_is_survived(operators in joined(OPERATORS, 80), words in joined(WORDS, 150)) {
                super::content(&operators);
                super::paper(&words);
            }
            #[test]
            fn any_source_is_survived(text in joined(r"\\(author|newcommand|thanks|and|a)|[{}%#é\[\]$]|Ada Kim|\n", 60)) {
                super::latex(&text);
            }

            #[test]
            fn any_synctex_is_survived(text in joined("Input:1:a\\.tex\n|\\{1\n|[(gkh]1,[0-9]:-?[0-9]{1,9},(=|[0-9]{1,6})(:[0-9,]{0,12})?\n|Unit:[0-9e-]{0,4}\n", 30)) {
                super::synctex(&text);
            }

            #[test]
            fn a_file_that_is_cut_off_never_passes(share in 0.0..0.999f64) {
                let whole = include_bytes!("../sample_pdfs/paper.pdf");
                let cut = crate::Document::new("cut.pdf", whole[..(share * whole.len() as f64) as usize].to_vec());
                prop_assert!(crate::Audit::new().run(cut, None).is_err());
            }

            #[test]
            fn a_quantity_reads_back_as_written(value in 1.0..900.0f64, unit in "×|x|%| ms| GB| tokens/s") {
                let text = crate::text::sample(&format!("It is {value:.2}{unit} lower."));
                let found = crate::text::quantity::within(text.all());
                prop_assert!(found.len() == 1 && found[0].number.rounds(value) && found[0].span.as_str().ends_with(&unit));
            }
        }
}
