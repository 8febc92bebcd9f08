use super::{CaptionLabel, ExhibitKind, Frame, Furniture, Joiner, Sheet};
use crate::pdf::Reader;
use crate::pdf::fixture::Draft;
use crate::text::Lexicon;

/// Fills a column of 243 pt.
const FULL: &str = "the queue serves each tenant in turn and so no one can";

fn lay_out(draft: Draft) -> (Vec<Sheet>, Frame) {
    let reader = Reader::open(draft.bytes()).unwrap();
    let (mut sheets, _) = reader.everything(1, Sheet::from_page).unwrap();
    let frame = super::arrange(&mut sheets);
    (sheets, frame)
}

fn lines_of(draft: Draft) -> Vec<String> {
    lay_out(draft).0[0]
        .lines()
        .map(|line| line.text.clone())
        .collect()
}

fn furniture(sheet: &Sheet, kind: Furniture) -> Vec<&str> {
    sheet
        .furniture(kind)
        .map(|line| line.text.as_str())
        .collect()
}

/// Lines under each other, as one paragraph.
fn joined(font: &str, lines: &[&str]) -> String {
    let mut draft = Draft::blank();
    for (row, line) in lines.iter().enumerate() {
        draft = draft.raw(&Draft::show(
            font,
            10.0,
            108.0,
            700.0 - 11.0 * row as f32,
            line,
        ));
    }
    let ((sheets, _), lexicon) = (lay_out(draft), Lexicon::default());
    let lines = sheets[0].lines().map(|line| (1, line));
    Joiner::new(&sheets, &lexicon)
        .paragraph(lines)
        .as_str()
        .to_owned()
}

#[test]
fn the_frame_is_that_of_the_running_text() {
    let (_, frame) = lay_out(Draft::paper());
    assert_eq!(
        (frame.size, frame.leading, frame.font.as_str()),
        (10.0, 11.0, "Times-Roman")
    );
    assert_eq!(
        (frame.block().left, frame.block().width().round()),
        (108.0, 396.0)
    );
    let (_, frame) = lay_out(Draft::two_columns(11.0, |_| FULL.into(), |_| FULL.into()));
    assert_eq!(
        frame
            .columns
            .iter()
            .map(|column| column.left)
            .collect::<Vec<_>>(),
        [54.0, 319.5]
    );
}

#[test]
fn a_line_that_overflows_into_the_gutter_stays_in_its_column() {
    let left = |row| match row {
        20 => format!("{FULL}_not_fit"),
        40 => "late on the left".into(),
        _ => FULL.into(),
    };
    let right = |row| match row {
        5 => "early on the right".into(),
        20 => String::new(),
        _ => FULL.into(),
    };
    let lines = lines_of(Draft::two_columns(11.0, left, right));
    let position = |text| lines.iter().position(|line| line == text).unwrap();
    assert!(position("late on the left") < position("early on the right"));
}

#[test]
fn headings_and_paragraphs_are_blocks_of_their_own() {
    let (sheets, _) = lay_out(Draft::blank().heading("1 Design").filler(3).filler(1));
    assert_eq!(
        sheets[0]
            .blocks
            .iter()
            .map(|block| block.lines.len())
            .collect::<Vec<_>>(),
        [1, 5, 2]
    );
}

#[test]
fn captions_side_by_side_stay_apart() {
    let row = [(108.0, "Figure 1: Load."), (320.0, "Figure 2: Delay.")];
    let shown = row
        .map(|(x, text)| Draft::show("R", 9.0, x, 300.0, text))
        .join(" ");
    assert!(
        lines_of(Draft::blank().filler(9).raw(&shown))
            .ends_with(&row.map(|(_, text)| text.to_owned()))
    );
}

#[test]
fn a_label_is_told_from_a_sentence() {
    let label = |line| {
        CaptionLabel::opening(line).map(|label| (label.kind, label.number, label.is_punctuated()))
    };
    assert_eq!(
        label("Fig. 3. Load"),
        Some((ExhibitKind::Figure, "3", true))
    );
    assert_eq!(
        label("Table A.1: Times"),
        Some((ExhibitKind::Table, "A.1", true))
    );
    assert_eq!(label("TABLE IV"), Some((ExhibitKind::Table, "IV", false)));
    assert_eq!(label("Figure 4 shows the load"), None);
}

#[test]
fn hyphenation_is_undone_and_a_compound_is_kept() {
    assert_eq!(joined("R", &["a sched-", "uler"]), "a scheduler");
    assert_eq!(
        joined("R", &["on-line and on-", "line"]),
        "on-line and on-line"
    );
    assert_eq!(
        joined("R", &["a non-", "Markov model"]),
        "a non-Markov model"
    );
}

#[test]
fn an_address_is_mended_and_the_words_after_it_are_not() {
    assert_eq!(
        joined("R", &["https://a.", "org/wren"]),
        "https://a.org/wren"
    );
    assert_eq!(
        joined("R", &["https://a.org/", "and more"]),
        "https://a.org/ and more"
    );
    assert_eq!(
        joined("R", &["https://a.org.", "Then more"]),
        "https://a.org. Then more"
    );
    assert_eq!(
        joined("M", &["https://a.org/wr", "en"]),
        "https://a.org/wren"
    );
}

#[test]
fn small_capitals_are_undone_and_smaller_text_is_not() {
    let line = |large: &str, small: &str| {
        let shown = format!("BT /R 10 Tf 108 400 Td ({large}) Tj /R 8 Tf ({small}) Tj ET");
        lines_of(Draft::blank().raw(&shown).filler(9))
            .pop()
            .unwrap()
    };
    assert_eq!(line("M", "ETHOD"), "Method");
    assert_eq!(
        line("ADA QUILLON", ", Quoll University, USA"),
        "ADA QUILLON, Quoll University, USA"
    );
}

#[test]
fn an_accent_over_a_letter_is_one_character() {
    assert_eq!(
        lines_of(Draft::blank().raw("BT /R 10 Tf 108 400 Td [(In´) 450 (es)] TJ ET")),
        ["Inés"]
    );
}

#[test]
fn heads_numbers_and_margin_notes_are_set_aside() {
    let mut draft = Draft::blank();
    for page in ["1", "2", "3"] {
        let extras = [
            (200.0, 750.0, "Wren"),
            (304.0, 40.0, page),
            (530.0, 500.0, "fix"),
        ];
        // Text that is the same on every page would be a head too.
        draft = draft
            .text(&"on ".repeat(page.parse().unwrap()))
            .text(&"a".repeat(page.parse().unwrap()))
            .text(&"b".repeat(page.parse().unwrap()))
            .filler(9)
            .raw(
                &extras
                    .map(|(x, y, text)| Draft::show("R", 9.0, x, y, text))
                    .join(" "),
            )
            .new_page();
    }
    let (sheets, _) = lay_out(draft);
    assert_eq!(furniture(&sheets[1], Furniture::Head), ["Wren"]);
    assert_eq!(furniture(&sheets[1], Furniture::PageNumber), ["2"]);
    assert_eq!(furniture(&sheets[1], Furniture::Stamp), ["fix"]);
}

#[test]
fn a_ruler_that_landed_on_the_text_is_still_set_aside() {
    let number = |draft: Draft, line: usize| {
        let x = if line <= 20 { 70.0 } else { 300.0 };
        let shown = Draft::show(
            "B",
            8.0,
            x,
            720.0 - 11.0 * line as f32,
            &format!("{line:03}"),
        );
        draft.raw(&format!("q 0.7 g {shown} Q"))
    };
    let (sheets, _) = lay_out((1..=40).fold(Draft::paper(), number));
    assert_eq!(furniture(&sheets[0], Furniture::Ruler).len(), 40);
}

#[test]
fn a_scan_is_unread() {
    let scan = Draft::blank().raw("612 0 0 792 0 0 cm BI /W 8 /H 1 /CS /G /BPC 1 ID x EI");
    assert!(lay_out(scan).0[0].unread.unwrap().contains("only an image"));
}
