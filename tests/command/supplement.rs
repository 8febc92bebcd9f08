//! An archive through `check` and `scrub`.

use std::io::Read;

use predicates::str::contains;

use crate::batch::zipped;
use crate::desk::{Desk, Printed, draw};

const SOURCE: &[u8] = b"print(1)\r\n";

fn with_archive() -> Desk {
    let desk = Desk::new();
    let members: [(&str, &[u8]); 3] = [
        ("main.py", SOURCE),
        ("train.log", b"starting\ncd /home/aquillon/wren\n"),
        (".git/config", b"[user]\nemail = bo.ternhag@quoll.edu\n"),
    ];
    desk.write("code.zip", zipped(&members));
    desk
}

#[test]
fn a_leak_in_the_archive_fails_a_sound_paper() {
    let report = with_archive()
        .run("paper.pdf appendix.pdf code.zip --format json")
        .code(1)
        .json();
    let findings = report["findings"].as_array().unwrap();
    let leak = findings
        .iter()
        .find(|finding| finding["member"] == "train.log")
        .unwrap();
    assert_eq!(
        (&leak["file"], &leak["line"]),
        (&"code.zip".into(), &2.into())
    );
}

#[test]
fn scrub_changes_source_only_when_told_to() {
    let desk = with_archive();
    let before = desk.read("code.zip");
    desk.run("scrub code.zip -o clean.zip")
        .code(1)
        .stdout(contains("aquillon"));
    desk.run("scrub code.zip -o clean.zip --replace aquillon=user")
        .code(0);

    let mut clean = zip::ZipArchive::new(std::io::Cursor::new(desk.read("clean.zip"))).unwrap();
    let mut source = Vec::new();
    clean
        .by_name("main.py")
        .unwrap()
        .read_to_end(&mut source)
        .unwrap();
    assert_eq!((clean.len(), &source[..]), (2, SOURCE));
    assert_eq!(desk.read("code.zip"), before);
}

#[cfg(unix)]
#[test]
fn scrub_packs_nothing_from_outside_a_folder() {
    let desk = Desk::new();
    desk.write("code/main.py", SOURCE);
    desk.write("private/diary.txt", "dear diary");
    std::os::unix::fs::symlink(desk.path("private"), desk.path("code/data")).unwrap();
    desk.run("scrub code -o clean.zip")
        .code(0)
        .stdout(contains("1  links to places outside"));
    assert_eq!(
        zip::ZipArchive::new(std::io::Cursor::new(desk.read("clean.zip")))
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn only_a_report_is_replaced_by_a_report() {
    let desk = with_archive();
    desk.write("main.tex", "\\documentclass{article}");
    for own in ["code.zip", "main.tex"] {
        let before = desk.read(own);
        desk.run(&format!("paper.pdf -o {own}"))
            .refuses(&[own, "no report"]);
        assert_eq!(desk.read(own), before);
    }
    for format in ["text", "json", "markdown", "sarif", "html", "text"] {
        desk.run(&format!("paper.pdf --ocr off -o out --format {format}"))
            .code(0);
    }
}

#[test]
fn the_source_says_whom_to_look_for() {
    let desk = Desk::new();
    desk.write("code.zip", zipped(&[("notes.txt", b"ask Ada Quillon")]));
    desk.run("paper.pdf code.zip")
        .code(0)
        .stdout(contains("no names to look for"));

    let main = "\\documentclass{article}\n% \\input{front/who}\n";
    let who = "\\author{Ada Quillon}";
    desk.write(
        "overleaf.zip",
        zipped(&[
            ("a.tex", main.as_bytes()),
            ("front/who.tex", who.as_bytes()),
        ]),
    );
    desk.run("paper.pdf code.zip --source overleaf.zip").code(1);
    desk.run("paper.pdf --source code.zip")
        .refuses(&["code.zip", "no .tex file"]);

    desk.write("front/who.tex", who);
    desk.write("other.tex", main);
    desk.run("paper.pdf code.zip").code(0);
    desk.write("paper.tex", main);
    desk.run("paper.pdf code.zip")
        .code(1)
        .stdout(contains("looked for Ada Quillon"));
}

#[test]
fn init_picks_up_the_archive() {
    let desk = with_archive();
    desk.run("init")
        .code(0)
        .stdout(contains(r#"supplements = ["code.zip"]"#));
    desk.run("").code(1).stdout(contains("aquillon"));
}

#[test]
fn what_an_archive_keeps_out_of_sight_is_named() {
    let desk = Desk::new();
    let members: [(&str, &[u8]); 3] = [
        ("shot.png", b"\x89PNG\r\n\x1a\n"),
        ("runs.parquet", b"PAR1\0\0"),
        ("model.py", b"# Author: Ada Quillon\n"),
    ];
    desk.write("code.zip", zipped(&members));
    let printed = desk.run("paper.pdf appendix.pdf code.zip").code(0).out();
    for part in [
        "picture was read: shot.png",
        "not read: runs.parquet",
        "supplement/byline",
    ] {
        assert!(printed.contains(part), "{part}: {printed}");
    }
}

#[test]
fn a_replaced_name_must_be_gone_in_any_letter_case() {
    let desk = Desk::new();
    desk.write("code/notes.txt", "aquillon ran it. Ask AQUILLON.");
    desk.run("scrub code -o clean.zip --replace aquillon=user")
        .code(1)
        .stdout(contains("AQUILLON"));
}

#[test]
fn only_a_scrubbed_copy_is_replaced_by_one() {
    let desk = with_archive();
    desk.write("other.zip", b"PK\x03\x04\x14\0\0\0\x08\0\x11\x5c\x42\x5e");
    for (input, own, copy) in [
        ("paper.pdf", "appendix.pdf", "clean.pdf"),
        ("code.zip", "other.zip", "clean.zip"),
    ] {
        let before = desk.read(own);
        desk.run(&format!("scrub {input} -o {own}"))
            .refuses(&[own, "left as it is"]);
        assert_eq!(desk.read(own), before);
        for _ in 0..2 {
            desk.run(&format!("scrub {input} -o {copy}"))
                .stdout(contains("Wrote"));
        }
    }
}

#[test]
fn a_scrubbed_copy_is_audited_for_its_authors_whatever_the_stage() {
    let desk = Desk::new();
    desk.write("deskcheck.toml", "stage = \"camera-ready\"\n");
    desk.run("scrub camera-ready.pdf -o final.pdf")
        .code(1)
        .stdout(contains("anonymity/author-block"));

    desk.write(
        "paper.tex",
        "\\documentclass{article}\\title{Wren}\\author{Bo Ternhag}\\begin{document}\\end{document}",
    );
    desk.edit("paper.pdf", "paper.pdf", |document| {
        draw(document, "BT /H 9 Tf 72 30 Td (Bo Ternhag) Tj ET")
    });
    desk.run("scrub paper.pdf -o clean.pdf")
        .code(1)
        .stdout(contains("anonymity/known-identity"));
}
