//! `check`, as a user calls it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::desk::{Desk, Printed, draw};
use lopdf::{Object, Stream, dictionary};
use predicates::str::{contains, ends_with};

#[test]
fn the_clean_sample_passes_with_nothing_to_say() {
    Desk::new()
        .run("paper.pdf appendix.pdf")
        .code(0)
        .stdout(ends_with("\n\npass\n"))
        .stderr("");
}

#[test]
fn the_faulty_sample_fails_for_its_planted_faults() {
    let answer = Desk::new()
        .run("check faulty.pdf faulty-appendix.pdf --format json")
        .code(1);
    let errors = "anonymity/metadata anonymity/file-path anonymity/url \
     anonymity/acknowledgements anonymity/acknowledgements anonymity/hostname integrity/prompt-injection \
     pages/appendix-in-paper references/all-authors references/unresolved debris/draft";
    assert_eq!(answer.rules("error").join(" "), errors);
    let first = &answer.json()["findings"][0];
    assert_eq!(
        [&first["evidence"], &first["subject"], &first["source"]],
        ["Inés Valdorrey", "Figure 1", "figure-metadata"]
    );
}

#[test]
fn the_stage_is_never_guessed() {
    let desk = Desk::new();
    assert!(
        desk.run("camera-ready.pdf --format json")
            .rules("error")
            .contains(&"anonymity/author-block".into())
    );
    assert!(
        desk.run("paper.pdf --stage camera-ready --format json")
            .rules("error")
            .contains(&"debris/review-marks".into())
    );
}

#[test]
fn the_camera_ready_sweep() {
    let desk = Desk::new();
    let answer = desk
        .run(
            "camera-ready.pdf --stage camera-ready --submitted paper.pdf --promises \
             promises.toml --abstract-file abstract.txt",
        )
        .code(0);
    for line in [
        "1.7× is a headline number that the reviewers never saw",
        "✓ A: Leases might starve a request: §3.2",
        "added: Table 3",
        "to check by hand",
    ] {
        assert!(
            answer.out().contains(line),
            "{line} is not in {}",
            answer.out()
        );
    }
    let debris = desk
        .run("camera-ready-debris.pdf --stage camera-ready --format json")
        .rules("error");
    assert_eq!(
        debris,
        [
            "debris/blinding",
            "debris/blinding",
            "debris/anonymous-url",
            "debris/metadata"
        ]
    );
}

#[test]
fn rules_can_be_selected_ignored_and_denied() {
    let desk = Desk::new();
    desk.run("faulty.pdf --select captions").code(0);
    desk.run("faulty.pdf --select captions --deny captions/trials")
        .code(1);
    desk.run("faulty.pdf --select captions --strict").code(1);
    desk.run("faulty.pdf --ignore anonymity,Integrity,pages/appendix-in-paper,references")
        .stdout(ends_with("rules left out)\n"));
    desk.run("faulty.pdf --select final").code(2);
    desk.run("faulty.pdf --select caption")
        .refuses(&["`captions`"]);
}

#[test]
fn a_bad_file_is_refused_by_name_and_cause() {
    let desk = Desk::new();
    let paper = desk.read("paper.pdf");
    let bad: [(&[u8], &str); 4] = [
        (b"", "empty"),
        (b"<!DOCTYPE html><html>", "HTML"),
        (b"hello", "not a PDF"),
        (&paper[..paper.len() / 2], "cut off"),
    ];
    for (bytes, cause) in bad {
        desk.write("bad.pdf", bytes);
        for command in [
            "check bad.pdf",
            "inspect bad.pdf",
            "scrub bad.pdf -o out.pdf",
        ] {
            desk.run(command).refuses(&["bad.pdf", cause]);
        }
    }
    assert!(!desk.path("out.pdf").exists());
    desk.run("none.pdf").refuses(&["none.pdf", "no such file"]);
    desk.run("inspekt").refuses(&["`inspect`"]);
    desk.run("appendix.pdf paper.pdf").refuses(&["swapped"]);
    desk.run("paper.pdf paper.pdf").refuses(&["same file"]);
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let desk = Desk::new();
    desk.edit("paper.pdf", "deep.pdf", |document| {
        let form = |inner: Option<lopdf::ObjectId>| {
            let resources = inner.map_or_else(Default::default, |inner| {
                dictionary! {
                    "XObject" => dictionary! { "X" => inner },
                }
            });
            Stream::new(
                dictionary! {
                    "Subtype" => "Form",
                    "BBox" => [0, 0, 9, 9].map(Object::from).to_vec(),
                    "Resources" => resources,
                },
                b"/X Do".to_vec(),
            )
        };
        let outermost = (0..100).fold(None, |inner, _| Some(document.add_object(form(inner))));
        let page = document.page_iter().next().unwrap();
        document.add_xobject(page, "X", outermost.unwrap()).unwrap();
        draw(document, "/X Do");
    });
    desk.run("deep.pdf")
        .refuses(&["deep.pdf", "nested more than 64 deep"]);
}

#[test]
fn a_bomb_in_a_decoder_without_limits_meets_the_ceiling_on_memory() {
    let desk = Desk::new();
    desk.edit("paper.pdf", "bomb.pdf", |document| {
        let content = document.get_page_contents(document.page_iter().next().unwrap())[0];
        let runs = Stream::new(
            dictionary! { "Filter" => "RunLengthDecode" },
            b"\x81 ".repeat(5 << 20),
        );
        document.objects.insert(content, runs.into());
    });
    // The reader has a limit on streams too, but sees the size only once the decoder is done.
    desk.run("bomb.pdf")
        .refuses(&["bomb.pdf", "needs more than 440 MiB of memory"]);
}

#[test]
fn a_page_that_cannot_be_read_is_never_a_pass() {
    let desk = Desk::new();
    desk.edit("paper.pdf", "lost.pdf", |document| {
        let content = document.get_page_contents(document.page_iter().nth(1).unwrap())[0];
        document.objects.insert(
            content,
            Stream::new(
                dictionary! { "Filter" => "FlateDecode" },
                b"\x78\x9c\xff\xff\xff".to_vec(),
            )
            .into(),
        );
    });
    let report = desk.run("lost.pdf --format json").code(2).json();
    assert_eq!(report["verdict"], "incomplete");
    assert_eq!(report["unread"][0]["page"], 2);
}

#[test]
fn a_page_that_lost_its_content_is_never_a_pass() {
    let desk = Desk::new();
    desk.edit("paper.pdf", "blank.pdf", |document| {
        let page = document.page_iter().nth(1).unwrap();
        document
            .get_dictionary_mut(page)
            .unwrap()
            .remove(b"Contents");
    });
    desk.edit("paper.pdf", "junk.pdf", |document| {
        let content = document.get_page_contents(document.page_iter().nth(1).unwrap())[0];
        document.objects.insert(
            content,
            Stream::new(dictionary! {}, b"\xf0\xf1 not content".to_vec()).into(),
        );
    });
    desk.edit("paper.pdf", "treeless.pdf", |document| {
        document.catalog_mut().unwrap().set("Pages", (9999, 0))
    });
    desk.run("treeless.pdf").refuses(&["list of pages"]);
    for name in ["blank.pdf", "junk.pdf"] {
        assert_eq!(
            desk.run(&format!("{name} --format json")).json()["unread"][0]["page"],
            2,
            "{name}"
        );
    }
}

#[test]
fn damage_that_loses_nothing_changes_nothing() {
    let desk = Desk::new();
    let (paper, findings) = (desk.read("faulty.pdf"), |name: &str| {
        desk.run(&format!("{name} --format json")).rules("error")
    });
    desk.write(
        "Mail ‘é’ 论文.PDF",
        [b"From: a\r\n\r\n", &paper[..]].concat(),
    );
    let cut = paper
        .windows(9)
        .rposition(|window| window == b"startxref")
        .unwrap();
    desk.write(
        "xref.pdf",
        [&paper[..cut], b"startxref\n17\n%%EOF\n"].concat(),
    );
    assert_eq!(
        [findings("'Mail ‘é’ 论文.PDF'"), findings("xref.pdf")],
        [findings("faulty.pdf"), findings("faulty.pdf")]
    );
}

#[test]
fn an_earlier_revision_is_searched() {
    let desk = Desk::new();
    let mut updated = lopdf::IncrementalDocument::load(desk.path("camera-ready.pdf")).unwrap();
    let info = updated
        .get_prev_documents()
        .trailer
        .get(b"Info")
        .unwrap()
        .as_reference()
        .unwrap();
    updated.new_document.set_object(info, dictionary! {});
    updated.save(desk.path("updated.pdf")).unwrap();
    let report = desk
        .run("updated.pdf --select anonymity/metadata --format json")
        .json();
    assert_eq!(report["findings"][0]["source"], "revision");
}

#[test]
fn reports_are_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    for format in ["text", "json", "html", "markdown", "sarif"] {
        let [one, many] = [1, 5].map(|threads| {
            desk.run(&format!(
                "faulty.pdf faulty-appendix.pdf --format {format} -j {threads}"
            ))
            .out()
        });
        assert!(one == many && one.contains("Valdorrey"), "{format}");
    }
}

#[test]
fn text_from_a_pdf_stays_text() {
    let desk = Desk::new();
    desk.edit("paper.pdf", "odd.pdf", |document| {
        let info = document
            .add_object(dictionary! { "Author" => Object::string_literal("Ada <script>x</script> \x1b[2J[a](b)") });
        document.trailer.set("Info", info);
    });
    let printed = |format: &str| desk.run(&format!("odd.pdf --format {format}")).out();
    assert!(
        printed("html").contains("Ada &lt;script&gt;") && !printed("html").contains("<script>x")
    );
    assert!(printed("text").contains("Ada <script>") && !printed("text").contains('\x1b'));
    assert!(
        printed("markdown").contains("` Ada <script>")
            && printed("sarif").contains("\\\\[a\\\\](b)")
    );
}

#[test]
fn a_report_never_replaces_an_input() {
    let desk = Desk::new();
    let before = desk.read("paper.pdf");
    desk.run("paper.pdf -o ./paper.pdf").refuses(&["input"]);
    desk.run("paper.pdf -o none/report.html")
        .refuses(&["report.html", "cannot be written"]);
    desk.run("paper.pdf -o report.html").code(0);
    assert_eq!(desk.read("paper.pdf"), before);
    assert!(desk.text("report.html").starts_with("<!doctype html>"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk
        .command("faulty.pdf")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn findings_lead_to_the_source_by_synctex() {
    let desk = Desk::new();
    desk.write(
        "faulty.synctex",
        "SyncTeX \
         Version:1\nInput:1:/compile/./parts/end.tex\nUnit:1\n{4\n(1,42:0,52000000:40000000,52000000,0\n)\n}4\n",
    );
    desk.run("faulty.pdf --select anonymity/acknowledgements")
        .stdout(contains("\n  parts/end.tex:42: "));
}

#[test]
fn watch_waits_out_a_half_written_file() {
    let desk = Desk::new();
    let whole = desk.read("paper.pdf");
    desk.write("built.pdf", &whole[..5000]);
    let mut child = desk
        .command("built.pdf --watch -o report.txt")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let waiting = said.next().unwrap();
    desk.write("built.pdf", &whole);
    let verdict = said.find(|line| !line.starts_with("Waiting")).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        waiting.starts_with("Waiting for the build") && verdict.starts_with("pass"),
        "{waiting}, then {verdict}"
    );
}

#[test]
fn a_later_build_shows_only_what_changed_whatever_it_is_called() {
    let desk = Desk::new();
    desk.write("renamed.pdf", desk.read("faulty.pdf"));
    desk.run("renamed.pdf --since faulty.pdf")
        .code(1)
        .stdout(contains("0 new, 0 fixed"))
        .stdout(contains("still anonymity/url"));
    let fixed = desk
        .run("paper.pdf --since faulty.pdf --format json")
        .json();
    assert!(fixed["since"]["fixed"].to_string().contains("Valdorrey"));
}

#[test]
fn a_baseline_holds_no_name_and_accepts_no_error() {
    let desk = Desk::new();
    desk.run("accept faulty.pdf")
        .code(0)
        .stdout(contains("Errors cannot be accepted"));
    assert!(!desk.text("deskcheck-baseline.json").contains("Valdorrey"));
    let report = desk
        .run("faulty.pdf --since deskcheck-baseline.json --format json")
        .code(1)
        .json();
    let new = report["since"]["new"].as_array().unwrap();
    let severity = |at: &serde_json::Value| {
        report["findings"][at.as_u64().unwrap() as usize]["severity"].clone()
    };
    assert!(!new.is_empty() && new.iter().all(|at| severity(at) == "error"));
    desk.write("other.json", "{}");
    desk.run("faulty.pdf --since other.json")
        .refuses(&["other.json", "baseline"]);
}

#[test]
fn the_concise_format_has_a_line_for_each_finding() {
    let lines = Desk::new().run("faulty.pdf --format concise").code(1).out();
    assert!(lines.lines().count() > 5);
    assert!(
        lines
            .lines()
            .all(|line| line.starts_with("faulty.pdf:1: ") && line.ends_with(']')),
        "{lines}"
    );
}
