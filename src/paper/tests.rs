use super::{Paper, Part, read};
use crate::measure::body_end;
use crate::pdf::fixture::Draft;
use crate::text::Lexicon;

pub fn read(draft: Draft) -> Paper {
    let reader = crate::pdf::Reader::open(draft.bytes()).unwrap();
    let lexicon = Lexicon::default();
    read::paper("paper.pdf", &reader, read::Options::text_only(&lexicon, 1)).unwrap()
}

#[test]
fn closing_statements_do_not_move_the_end_of_the_body() {
    let last_page = |heading| {
        let paper = read(Draft::paper().new_page().heading(heading).filler(3));
        body_end::main_sections(&paper).last_page()
    };
    assert_eq!(last_page("Limitations"), Some(1));
    assert_eq!(last_page("3 Contributions and Acknowledgments"), Some(1));
    assert_eq!(last_page("3 Limitations"), Some(2));
}

#[test]
fn the_references_are_found_right_under_an_empty_section() {
    let headings = [(300.0, "3 Acknowledgement"), (286.0, "References")];
    let shown = headings
        .map(|(y, heading)| Draft::show("B", 12.0, 108.0, y, heading))
        .join(" ");
    assert_eq!(
        read(Draft::paper().raw(&shown)).first_page_of(Part::References),
        Some(1)
    );
}

#[test]
fn a_supplement_may_open_with_a_list_of_its_contents() {
    let front = Draft::blank()
        .set("B", 17.0, "Supplementary Material for Wren")
        .set("R", 10.0, "Anonymous Authors");
    assert!(
        read(
            front
                .filler(5)
                .heading("S1 More Results")
                .filler(9)
                .heading("S2 Proofs")
                .filler(9)
        )
        .is_supplement()
    );
}

#[test]
fn headings_and_captions_as_typed_in_a_word_processor() {
    let heading = |y, text: &str| Draft::show("R", 10.0, 318.0 - 2.25 * text.len() as f32, y, text);
    let first = Draft::blank()
        .set("B", 17.0, "Wren")
        .filler(9)
        .raw(&heading(500.0, "I. Introduction"));
    let second = first
        .new_page()
        .filler(9)
        .raw(&heading(500.0, "II. Related Work"));
    let paper = read(second.raw(&Draft::show(
        "R",
        8.0,
        200.0,
        300.0,
        "Figure – 1: The queues",
    )));
    let numbers: Vec<_> = paper
        .sections
        .iter()
        .filter_map(|section| section.number.as_deref())
        .collect();
    assert_eq!(
        (numbers, paper.exhibits[0].label()),
        (vec!["I", "II"], "Figure 1".into())
    );
}

#[test]
fn a_country_at_the_end_of_an_authors_line_is_no_part_of_the_next_name() {
    let title = Draft::blank().set("B", 17.0, "Wren");
    let byline = title
        .text("Ada Quillon, Quoll University, Chile")
        .text("Bo Ternhag, Skua University, Peru");
    assert_eq!(
        read(byline.heading("Abstract").filler(9)).authors,
        ["Ada Quillon", "Bo Ternhag"]
    );
}

#[test]
fn a_supplement_may_go_on_with_its_papers_numbers() {
    let front = Draft::blank().set("B", 17.0, "Wren: Supplementary Material");
    let paper = read(
        front
            .heading("7 More Results")
            .filler(9)
            .heading("8 Proofs")
            .filler(9),
    );
    assert_eq!(
        paper
            .sections
            .iter()
            .map(|section| section.label())
            .collect::<Vec<_>>(),
        ["§7", "§8"]
    );
}

#[test]
fn a_prompt_in_a_box_is_not_the_authors_writing() {
    let boxed = format!(
        "0.9 g 100 300 420 40 re f 0 g {}",
        Draft::show(
            "R",
            10.0,
            108.0,
            320.0,
            "You are a helpful assistant that answers in one word."
        )
    );
    let paper = read(Draft::paper().new_page().filler(3).raw(&boxed));
    assert!(
        paper
            .passages
            .iter()
            .any(|passage| passage.is_display && passage.text.as_str().contains("assistant"))
    );
    assert!(
        paper
            .writing()
            .all(|passage| !passage.text.as_str().contains("assistant"))
    );
}

#[test]
fn a_cover_sheet_is_no_page_of_the_paper() {
    let cover = Draft::blank()
        .set("B", 20.0, "This paper is included in the Proceedings")
        .new_page();
    assert_eq!(
        read(cover.opening("Ada Quillon", "Wren is quick.").filler(9)).cover_pages(),
        1
    );
}

#[test]
fn a_title_in_small_capitals_keeps_its_case_over_a_break() {
    let show = |size, x, y, text| Draft::show("R", size, x, y, text);
    let title = [
        show(17.0, 108.0, 700.0, "B"),
        show(13.6, 116.6, 700.0, "UD-"),
        show(13.6, 108.0, 680.0, "GETS"),
    ]
    .join(" ");
    let paper = read(
        Draft::blank()
            .raw(&title)
            .skip(120.0)
            .heading("Abstract")
            .filler(9),
    );
    assert_eq!(paper.title().unwrap().as_str(), "Budgets");
}
