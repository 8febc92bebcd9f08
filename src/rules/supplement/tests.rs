use std::io::{Cursor, Read, Write};

use flate2::write::{GzEncoder, ZlibEncoder};
use zip::write::SimpleFileOptions;

use crate::rules::harness::*;
use crate::{
    Audit, Document, Finding, Replacement, Report, Submission, Supplement, Tools, Verdict,
};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn audit_with(audit: Audit, archive: Vec<u8>) -> Result<Report, crate::Error> {
    let submission = Submission::of_supplement(Supplement::new("supp.zip", archive));
    Ok(audit.check(submission, &Tools::new().threads(2))?.report)
}

fn alarms(files: &[(&str, &[u8])]) -> Vec<Finding> {
    let findings = audit_with(Audit::new(), zip(files)).unwrap().findings;
    findings
        .into_iter()
        .filter(|finding| finding.severity != Note)
        .collect()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

const COMMIT: &[u8] = b"tree 0\nauthor Ada Quillon <a@quoll.edu> 1700000000 +0000\n";
const NOTEBOOK: &[u8] = br#"{"cells": [{"metadata": {"executionInfo": {"user": {"displayName": "Ada Quillon"}}}, "outputs": [], "source": ["1"]}], "metadata": {}}"#;
/// One pixel, with its author.
fn picture() -> Vec<u8> {
    let mut plain = Cursor::new(Vec::new());
    image::GrayImage::new(1, 1)
        .write_to(&mut plain, image::ImageFormat::Png)
        .unwrap();
    let mut png = img_parts::png::Png::from_bytes(plain.into_inner().into()).unwrap();
    png.chunks_mut().insert(
        1,
        img_parts::png::PngChunk::new(*b"tEXt", "Author\0Ada Quillon".into()),
    );
    png.encoder().bytes().into()
}

fn word_file() -> Vec<u8> {
    zip(&[(
        "docProps/core.xml",
        b"<a><dc:creator>Ada Quillon</dc:creator></a>",
    )])
}

#[test]
fn a_name_is_found_in_any_kind_of_member() {
    let wide: Vec<u8> = "\u{feff}at C:\\Users\\aquillon\\run"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let pack = [&b"PACK\0\0\0\x02\0\0\0\x01\x10"[..], &deflated(COMMIT)].concat();
    let (inner, word, figure) = (
        zip(&[("a.log", b"/home/aquillon/x")]),
        word_file(),
        Draft::paper().info("Author", "Ada Quillon").bytes(),
    );
    let cases: [(&str, &[u8], &str, _); 17] = [
        (
            "run.sh",
            b"cd /scratch/users/aquillon/x",
            "anonymity/file-path",
            Warning,
        ),
        (
            "run.py",
            b"d = '/raid/aquillon/x/y'",
            "anonymity/file-path",
            Warning,
        ),
        (
            "a.json",
            br#"{"d": "C:\\Users\\Ada Quillon\\x"}"#,
            "anonymity/file-path",
            Warning,
        ),
        (
            "a.pyc",
            b"\0\0k/home/aquillon/a.py\xda",
            "anonymity/file-path",
            Error,
        ),
        ("a.log", &wide, "anonymity/file-path", Error),
        ("old.zip", &inner, "anonymity/file-path", Error),
        ("a.ipynb", NOTEBOOK, "anonymity/metadata", Error),
        ("a.png", &picture(), "anonymity/metadata", Warning),
        ("a.docx", &word, "anonymity/metadata", Warning),
        ("a.pdf", &figure, "anonymity/metadata", Warning),
        (
            "events.out.tfevents.17.gpu7.quillon.edu.4.0",
            b"",
            "anonymity/hostname",
            Warning,
        ),
        (
            "job.sh",
            b"#SBATCH --mail-user=USER@quillon.edu",
            "anonymity/email",
            Warning,
        ),
        (
            ".git/objects/pack/p.pack",
            &pack,
            "supplement/history",
            Error,
        ),
        (
            ".git/config",
            b"url = git@github.com:aquillon/x.git",
            "supplement/history",
            Error,
        ),
        (
            ".git/config",
            b"[user]\n\tname = Anonymous\n\temail = aquillon@quoll.edu\n",
            "supplement/history",
            Error,
        ),
        (
            "LICENSE",
            b"Copyright (c) 2025 Ada Quillon",
            "supplement/byline",
            Warning,
        ),
        (
            "log.py",
            b"wandb.init(entity='quillon-lab')",
            "supplement/byline",
            Warning,
        ),
    ];
    for (member, content, rule, severity) in cases {
        let found = alarms(&[(member, content)]);
        let [finding] = &found[..] else {
            panic!("{member}: {found:#?}")
        };
        assert_eq!(
            (finding.rule.as_str(), finding.severity),
            (rule, severity),
            "{member}"
        );
        assert!(
            finding.evidence.to_lowercase().contains("quillon"),
            "{member}"
        );
        assert!(finding.member.as_ref().unwrap().starts_with(member));
    }
}

#[test]
fn other_peoples_names_and_stand_ins_raise_no_alarm() {
    let mail: String = (0..9)
        .map(|at| format!("1,from tern{at}@tern.com at /home/tern{at}/a\n"))
        .collect();
    let found = alarms(&[
        ("run.sh", b"cd /home/ubuntu/code /home/$USER/x /path/to/x /data/imagenet/train"),
        ("model.py", b"# Copyright 2020 Bo Ternhag\n# Author: Bo Ternhag <bo@tern.org>\ny = q@k.transpose(1)"),
        ("third_party/t/a.py", b"p = '/home/bternhag/x'"),
        ("third_party/t/LICENSE", b"Copyright (c) 2020 Bo Ternhag"),
        ("LICENSE", b"Copyright (C) 2007 Free Software Foundation, Inc.\nCopyright (c) 2025 Anonymous"),
        ("requirements.txt", b"six @ file:///Users/bternhag/conda-bld/six_1/work"),
        ("data/mail.csv", mail.as_bytes()),
        ("trace.csv", b"host,dc\nhost_01,dc_2"),
        ("key.py", b"token = 'hf_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'"),
    ]);
    assert_eq!(found, []);
}

#[test]
fn one_identity_is_one_finding_with_its_files_and_lines() {
    let line = b"\nload('/home/aquillon/x')";
    let found = alarms(&[("a.py", line), ("b.py", line), ("c.py", line)]);
    assert_eq!(found.len(), 1);
    assert_eq!(
        (found[0].severity, found[0].line, found[0].also.len()),
        (Error, Some(2), 2)
    );
}

#[test]
fn a_trace_is_named_by_its_columns_and_a_token_is_masked() {
    let found = alarms(&[(
        "t.csv",
        b"time;host;service\n1;infer-7.corp.quoll.net;ads-ranker",
    )]);
    assert!(
        found
            .iter()
            .any(|finding| finding.message.ends_with("“host” and “service”")),
        "{found:#?}"
    );
    let token = format!("hf_{}", "qWeRtYuIoPaSdFgHj".repeat(2));
    let report = audit_with(
        Audit::new(),
        zip(&[("a.log", format!("/home/aquillon/x {token}").as_bytes())]),
    )
    .unwrap();
    assert!(
        report
            .findings
            .iter()
            .any(|finding| finding.rule == "supplement/secret")
    );
    assert!(!crate::report::json(&report).contains(&token));
}

#[test]
fn terms_are_sought_in_the_archive_and_its_names_in_the_paper() {
    let report = audit_with(
        Audit::new().identity("Ada Quillon"),
        zip(&[("ada_quillon/a.py", b"")]),
    )
    .unwrap();
    assert_eq!(report.findings[0].rule, "anonymity/known-identity");

    let appendix = Draft::blank()
        .set("B", 17.0, "Appendix")
        .heading("A. Proofs")
        .filler(2)
        .bytes();
    let archive = zip(&[("a.log", b"/home/aquillon/x"), ("appendix.pdf", &appendix)]);
    let paper = Document::new(
        "paper.pdf",
        Draft::paper()
            .text("Ask aquillon, and see Appendix A.")
            .bytes(),
    );
    let submission = Submission::new(paper).supplement(Supplement::new("supp.zip", archive));
    let report = Audit::new()
        .check(submission, &Tools::new())
        .unwrap()
        .report;
    let rules_in_paper: Vec<&str> = report
        .findings
        .iter()
        .filter(|finding| finding.file == "paper.pdf")
        .map(|finding| finding.rule.as_str())
        .collect();
    assert!(
        rules_in_paper.contains(&"anonymity/known-identity")
            && !rules_in_paper.contains(&"appendix/missing"),
        "{rules_in_paper:?}"
    );
}

/// One source file, with its owner.
fn owned_tar() -> Vec<u8> {
    let mut header = tar::Header::new_ustar();
    header.set_username("aquillon").unwrap();
    header.set_size(0);
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Default::default()));
    tar.append_data(&mut header, "a.py", &b""[..]).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

#[test]
fn an_inner_archive_is_the_authors_unless_their_code_lies_beside_it() {
    let signed = zip(&[
        ("code/a.py", b""),
        ("code/LICENSE", b"Copyright (c) 2026 Ada Quillon"),
        ("code/README.md", b"Write to ada@quoll.edu"),
    ]);
    for (name, inner, leaks) in [("code.zip", signed, 2), ("code.tgz", owned_tar(), 1)] {
        assert_eq!(
            alarms(&[(name, &inner), ("notes.txt", b"")]).len(),
            leaks,
            "{name}"
        );
        assert_eq!(
            alarms(&[(name, &inner), ("train.py", b"")]).len(),
            0,
            "{name}"
        );
    }
}

#[test]
fn a_tar_archive_names_who_packed_it() {
    let archive = owned_tar();
    assert!(
        audit_with(Audit::new(), archive.clone()).unwrap().findings[0]
            .message
            .contains("aquillon")
    );
    let cut = audit_with(Audit::new(), archive[..archive.len() - 6].to_vec());
    assert!(
        cut.unwrap_err()
            .to_string()
            .starts_with("supp.zip: the archive is cut off")
    );
}

#[test]
fn what_cannot_be_read_is_named_and_does_not_pass() {
    let report = audit_with(Audit::new(), zip(&[("old.7z", b"7z\xbc\xaf\x27\x1c")])).unwrap();
    assert_eq!(
        (report.verdict, report.unread[0].file.as_str()),
        (Verdict::Incomplete, "supp.zip!old.7z")
    );
    let nested = (0..12).fold(zip(&[]), |inner, _| zip(&[("a.zip", &inner)]));
    assert!(
        audit_with(Audit::new(), nested)
            .unwrap_err()
            .to_string()
            .contains("more than 8 deep")
    );
}

#[test]
fn scrub_cleans_and_changes_nothing_else_unasked() {
    let (source, word): (&[u8], _) = (b"cd /home/aquillon/x\r\n", word_file());
    let files: [(&str, &[u8]); 6] = [
        ("run.sh", source),
        ("a.ipynb", NOTEBOOK),
        ("a.png", &picture()),
        ("a.docx", &word),
        (".git/logs/HEAD", COMMIT),
        ("__pycache__/a.pyc", b"\0/home/bternhag/a.py"),
    ];
    let scrubbed = |replacements: &[Replacement]| {
        let mut clean = Cursor::new(Vec::new());
        Audit::new()
            .scrub_supplement(
                &Supplement::new("supp.zip", zip(&files)),
                replacements,
                &mut clean,
            )
            .unwrap();
        clean.into_inner()
    };
    let mut kept = Vec::new();
    zip::ZipArchive::new(Cursor::new(scrubbed(&[])))
        .unwrap()
        .by_name("run.sh")
        .unwrap()
        .read_to_end(&mut kept)
        .unwrap();
    assert_eq!(kept, source);
    assert_eq!(
        audit_with(Audit::new(), scrubbed(&[]))
            .unwrap()
            .findings
            .len(),
        1
    );
    let renamed = scrubbed(&[Replacement::new("aquillon", "user").unwrap()]);
    assert_eq!(audit_with(Audit::new(), renamed).unwrap().findings, []);
}

#[test]
fn a_paper_and_an_archive_agree_on_who_is_somebody() {
    let somebodies = ["manon", "canonico", "admin-akim", "kim.tester"];
    let nobodies = [
        "anon",
        "AnonUser42",
        "anonymous_author",
        "ubuntu",
        "ec2-user",
        "username",
    ];
    for user in somebodies.into_iter().chain(nobodies) {
        let path = format!("/home/{user}/src/run.py");
        let in_paper = rule("anonymity/file-path").findings(
            Draft::paper()
                .new_page()
                .text(&format!("It ran {path} twice.")),
        );
        let in_paper = in_paper.iter().any(|finding| finding.severity != Note);
        let in_archive = !alarms(&[("run.log", path.as_bytes())]).is_empty();
        assert_eq!(
            [in_paper, in_archive],
            [somebodies.contains(&user); 2],
            "{user}"
        );
    }
}

#[test]
fn history_is_told_by_its_content() {
    let bundle = [
        &b"# v2 git bundle\n0 refs/heads/main\n\nPACK\0\0\0\x02\0\0\0\x01\x10"[..],
        &deflated(COMMIT),
    ]
    .concat();
    for (name, content) in [
        ("old.bin", bundle),
        ("store/objects/ab/cd", deflated(COMMIT)),
    ] {
        assert_eq!(
            alarms(&[(name, &content)])[0].rule,
            "supplement/history",
            "{name}"
        );
    }
    let robot = deflated(b"tree 0\ncommitter GitHub <noreply@github.com> 1700000000 +0000\n");
    assert_eq!(alarms(&[(".git/objects/ab/cd", &robot)]), []);
}

#[test]
fn a_given_identity_fails_in_any_encoding() {
    let wide = |width| {
        "\0by aquillon"
            .chars()
            .flat_map(|c| u32::from(c).to_le_bytes().into_iter().take(width))
            .collect::<Vec<u8>>()
    };
    let variable = deflated(&wide(2));
    let matlab = [
        format!("{:126}IM", "MATLAB 5.0").as_bytes(),
        &15u32.to_le_bytes(),
        &(variable.len() as u32).to_le_bytes(),
        &variable,
    ]
    .concat();
    let members = [
        ("metrics.jsonl", br#"{"by": "aquillon"}"#.to_vec()),
        ("a.npy", wide(4)),
        ("a.joblib", deflated(b"\x80\x04 aquillon ")),
        ("a.mat", matlab),
    ];
    for (name, content) in members {
        let report =
            audit_with(Audit::new().identity("aquillon"), zip(&[(name, &content)])).unwrap();
        assert_eq!(report.verdict, Verdict::Fail, "{name}");
    }
}

#[test]
fn sources_settings_and_badges_name_people() {
    let named = [
        ("a.tex", "% \\author{Ada Quillon}", Warning),
        (
            "a.qmd",
            "---\nauthor:\n  - name: Ada Quillon\n    affiliations:\n      - name: Tern Bay\n---\n",
            Warning,
        ),
        (
            "README.md",
            "![ci](https://github.com/aquillon/wren/actions/workflows/ci.yml/badge.svg)",
            Warning,
        ),
        ("deskcheck.toml", "identities = [\"aquillon\"]", Error),
    ];
    for (name, text, severity) in named {
        let found: Vec<_> = alarms(&[(name, text.as_bytes())])
            .into_iter()
            .map(|finding| finding.severity)
            .collect();
        assert_eq!(found, [severity], "{name}");
    }
    assert_eq!(alarms(&[("a.tex", b"\\author{Anonymous Authors}")]), []);
}

#[test]
fn the_papers_own_named_version_fails_it() {
    let paper = Draft::paper().bytes();
    let title = Audit::new()
        .run(Document::new("", paper.clone()), None)
        .unwrap()
        .title
        .unwrap();
    let source = format!("\\title{{{title}}}\\author{{Ada Quillon}}").into_bytes();
    for (name, content) in [
        (
            "v2.pdf",
            Draft::paper().info("Author", "Ada Quillon").bytes(),
        ),
        ("main.tex", source),
    ] {
        let code = Supplement::new("code.zip", zip(&[(name, &content)]));
        let submission =
            Submission::new(Document::new("paper.pdf", paper.clone())).supplement(code);
        let report = Audit::new()
            .select("anonymity")
            .unwrap()
            .check(submission, &Tools::new())
            .unwrap()
            .report;
        assert_eq!(report.verdict, Verdict::Fail, "{name}");
    }
}

#[test]
fn a_token_is_a_tests_only_by_a_whole_word() {
    let token = format!("token: hf_{}", "QwErTyUiOpAsDfGhJkLzXcVbNmQaZwSxEd");
    assert_eq!(
        alarms(&[("configs/latest.yaml", token.as_bytes())])[0].severity,
        Error
    );
    assert_eq!(
        alarms(&[("tests/login.yaml", token.as_bytes())])[0].severity,
        Warning
    );
}
