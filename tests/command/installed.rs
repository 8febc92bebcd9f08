//! Tests that need another program. `.ci/run` installs them and runs `cargo test -- --ignored`.

use std::process::Command;

use crate::desk::{Desk, Printed, draw};
use assert_cmd::prelude::*;
use lopdf::{Object, dictionary};
use predicates::str::{contains, ends_with};

#[track_caller]
fn call(desk: &Desk, line: &str) -> String {
    let mut words = line.split(' ');
    Command::new(words.next().unwrap())
        .args(words)
        .current_dir(desk.path("."))
        .assert()
        .success()
        .out()
}

/// Opens a page with a script added at its end, and returns what the script gives to `tell`.
fn in_browser(desk: &Desk, page: &str, script: &str) -> String {
    let probe = format!(
        "<script>const $ = (s) => document.querySelector(s), seen = (s) => \
         [...document.querySelectorAll(s)].filter((e) => e.checkVisibility());const \
         tell = (...v) => {{ document.title = 'TOLD ' + v.join(' | '); }}; onload = \
         () => {{ {script} }};</script>"
    );
    desk.write(page, desk.text(page) + &probe);
    let dom = call(
        desk,
        &format!(
            "chromium --headless --no-sandbox --disable-background-networking \
             --user-data-dir=profile --window-size=1100,700 --virtual-time-budget=5000 \
             --dump-dom file://{}",
            desk.path(page).display()
        ),
    );
    dom.split_once("<title>TOLD ")
        .and_then(|(_, told)| told.split_once("</title>"))
        .expect("the script ran")
        .0
        .to_owned()
}

#[test]
#[ignore = "needs chromium"]
fn the_report_filters_leads_to_its_marks_and_keeps_a_title_as_text() {
    let desk = Desk::new();
    desk.edit("faulty.pdf", "odd.pdf", |document| {
        draw(
            document,
            "BT /H 22 Tf 60 740 Td (<script>window.ran=1</script>) Tj ET",
        )
    });
    desk.run("odd.pdf -o report.html");
    let script = "const all = seen('article').length; $('[name=warning]').click(); $('[name=note]').click();
        const errors = seen('article').every((a) => a.dataset.severity === 'error') && seen('article').length < all;
        $('select').value = 'references'; $('select').dispatchEvent(new Event('change', { bubbles: true }));
        const link = seen('.close-up')[0]; link.focus(); const focused = document.activeElement === link; link.click();
        const mark = $(':target'), box = mark.getBoundingClientRect();
        tell(errors, seen('article').length, focused, mark.textContent.trim().split(':')[0], box.top >= 0 && box.bottom <= innerHeight,
             window.ran, $('.title').textContent.includes('<' + 'script>'));";
    assert_eq!(
        in_browser(&desk, "report.html", script),
        "true | 2 | true | references/all-authors | true |  | true"
    );
}

#[test]
#[ignore = "needs tesseract and pdftoppm"]
fn a_prompt_in_a_screenshot_is_found_or_said_to_be_unread() {
    let desk = Desk::new();
    desk.edit("paper.pdf", "terminal.pdf", |document| {
        draw(
            document,
            "0 742 300 50 re f 1 g BT /H 14 Tf 10 762 Td (aquillon@node17:~$ make plots) Tj ET",
        )
    });
    call(
        &desk,
        "pdftoppm -gray -singlefile -r 72 -W 300 -H 50 terminal.pdf shot",
    );
    let pixels = desk.read("shot.pgm");
    desk.edit("paper.pdf", "shot.pdf", |document| {
        let image = dictionary! {
            "Subtype" => "Image",
            "Width" => 300,
            "Height" => 50,
            "ColorSpace" => "DeviceGray",
            "BitsPerComponent" => 8,
        };
        let image = document.add_object(Object::from(lopdf::Stream::new(
            image,
            pixels[pixels.len() - 300 * 50..].to_vec(),
        )));
        let page = document.page_iter().next().unwrap();
        document.add_xobject(page, "Shot", image).unwrap();
        draw(document, "150 0 0 25 60 30 cm /Shot Do");
    });
    assert_eq!(
        desk.run("shot.pdf --ocr on --format json").rules("error"),
        ["anonymity/hostname"]
    );
    let without = |flags: &str| {
        desk.command(&format!("shot.pdf appendix.pdf {flags}"))
            .env("PATH", "")
            .assert()
    };
    without("")
        .stdout(contains("apt install tesseract-ocr"))
        .stdout(ends_with("(1 image not read for text)\n"));
    without("--strict --select anonymity").code(2);
    without("--ocr on").refuses(&["tesseract is not installed"]);
}

#[test]
#[ignore = "needs qpdf"]
fn rewriting_a_file_changes_no_finding() {
    let desk = Desk::new();
    let findings = |name: &str| {
        desk.run(&format!("{name} --format json")).json()["findings"]
            .to_string()
            .replace(name, "")
    };
    for options in [
        "--linearize",
        "--object-streams=generate",
        "--object-streams=disable",
        "--encrypt  owner 256 --",
    ] {
        call(&desk, &format!("qpdf {options} faulty.pdf rewritten.pdf"));
        assert_eq!(
            findings("rewritten.pdf"),
            findings("faulty.pdf"),
            "{options}"
        );
        desk.run("scrub rewritten.pdf -o clean.pdf");
        call(&desk, "qpdf --check clean.pdf");
    }
    call(
        &desk,
        "qpdf --encrypt user owner 256 -- faulty.pdf locked.pdf",
    );
    desk.run("locked.pdf").refuses(&["locked.pdf", "password"]);
}

#[test]
#[ignore = "needs pdftotext"]
fn our_text_agrees_with_an_independent_reader() {
    let desk = Desk::new();
    let ours = desk
        .run("inspect camera-ready.pdf --text")
        .out()
        .to_lowercase();
    let mut pdftotext = std::process::Command::new("pdftotext");
    let theirs = pdftotext
        .arg(desk.path("camera-ready.pdf"))
        .arg("-")
        .output()
        .unwrap();
    let theirs = String::from_utf8_lossy(&theirs.stdout).to_lowercase();
    let words: Vec<&str> = theirs
        .split_whitespace()
        .filter(|word| word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
        .collect();
    let missing: Vec<&&str> = words.iter().filter(|word| !ours.contains(**word)).collect();
    assert!(
        words.len() > 1500 && missing.len() * 200 < words.len(),
        "{missing:?}"
    );
}
