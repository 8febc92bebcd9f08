//! `--catalogue`, `catalogue` and `--lookup`. The services are a server on the loopback address,
//! whose replies have the shapes that theirs have.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;
use md5::{Digest, Md5};
use predicates::str::contains;

use crate::desk::{Desk, Printed, draw};

const DUMP: &str = "<dblp><inproceedings><author>Ada Quillon</author><title>Fair Queues for Shared Accelerators.</title>\
    <booktitle>ICML</booktitle><year>2022</year></inproceedings></dblp>";
const ATOM: &str = r#"<?xml version='1.0' encoding='UTF-8'?>
<feed xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns="http://www.w3.org/2005/Atom">
  <title>arXiv Query</title><link href="q"/><opensearch:totalResults>TOTAL</opensearch:totalResults>ENTRIES</feed>"#;
const ENTRY: &str = r#"<entry><id>http://arxiv.org/abs/2203.01234v2</id><title>Tides of
  Distant Moons</title><author><name>Cy Marrow</name></author><link href="a"/><author><name>Di Wu</name></author></entry>"#;
const HIT: &str = r#"{"result":{"hits":{"@total":"1","hit":[{"info":{"authors":{"author":{"@pid":"1/2","text":"Ada Quillon 0002"}},
  "title":"Fair Queues for Shared Accelerators.","venue":"ICML","year":"2022"}}]}}}"#;

const CUT: usize = 100;

/// One paper of ICML, and a whole MLSys.
fn dump() -> String {
    let paper = |at| {
        format!(
            "<inproceedings><author>Cy Marrow</author><title>Study {at} of Tides</title><booktitle>MLSys</booktitle><year>2022</year></inproceedings>"
        )
    };
    DUMP.replace(
        "</dblp>",
        &((0..51).map(paper).collect::<String>() + "</dblp>"),
    )
}

fn reply(target: &str) -> (&'static str, String) {
    let has = |part: &str| target.contains(part);
    let atom = |total, entries| ATOM.replace("TOTAL", total).replace("ENTRIES", entries);
    let body = match () {
        () if has("Zealous") => return ("429 Later\r\nRetry-After: 900", String::new()),
        () if has("/agency") => return ("404 Not Found", "Resource not found.".into()),
        () if has("-01.xml.gz.md5") => Md5::digest(dump()).iter().map(|byte| format!("{byte:02x}")).collect(),
() if has(".md5") => return ("404 Not Found", String::new()),
// The first answer breaks off, and the second has the rest.
() if has(".xml.gz") && has("bytes=0-") => return ("200 OK\r\nContent-Length: 9999999", dump()[..CUT].into()),
() if has(".xml.gz") && has(&format!("bytes={CUT}-")) => return ("206 Partial", dump()[CUT..].into()),
() if has("anthology") => "@inproceedings(a, title={Parsing for $5}, author={Bo Lund}, booktitle={ACL}, year=2020)".into(),
() if has("dblp.org") && has("Shy") => return ("200 OK\r\nContent-Type: text/html", "<html>Are you human?".into()),
        () if has("id_list") => atom("1", ENTRY),
        () if has("arxiv.org") => atom("0", ""),
        () if has("crossref") => {
            r#"{"status":"ok","message":{"total-results":0,"items":[]}}"#.into()
        }
        () if has("Fair") => HIT.into(),
        () => r#"{"result":{"hits":{"@total":"0"}}}"#.into(),
    };
    ("200 OK", body)
}

struct Mirror {
    address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mirror {
    fn start() -> Mirror {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mirror = Mirror {
            address: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
        };
        let log = mirror.requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let (status, body) = reply(&head.join(" "));
                let length = if status.contains("Length") {
                    String::new()
                } else {
                    format!("Content-Length: {}\r\n", body.len())
                };
                log.lock().unwrap().push(head.join("\n"));
                _ = write!(
                    stream,
                    "HTTP/1.1 {status}\r\n{length}Connection: close\r\n\r\n{body}"
                );
            }
        });
        mirror
    }

    fn run(&self, desk: &Desk, arguments: &str) -> Assert {
        desk.command(arguments)
            .env("DESKCHECK_MIRROR", &self.address)
            .env("NO_PROXY", "127.0.0.1")
            .assert()
    }

    fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

/// `citing.pdf`, a page with nothing but these references.
fn citing(entries: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.edit("paper.pdf", "citing.pdf", |document| {
        for page in document.page_iter().collect::<Vec<_>>() {
            for content in document.get_page_contents(page) {
                document.change_content_stream(content, Vec::new());
            }
        }
        let prose = "(The scheduler keeps one queue for each tenant and serves them all in their turn.) Tj 0 -12 Td ".repeat(12);
        let lines: String = entries.iter().enumerate().map(|(at, entry)| format!("([{}] {entry}) Tj 0 -20 Td ", at + 1)).collect();
        draw(document, &format!("BT /H 10 Tf 72 700 Td {prose} 0 -20 Td /H 14 Tf (References) Tj /H 10 Tf 0 -24 Td {lines} ET"));
    });
    desk
}

const REAL: &str = "Ada Quillon. Fair queues for shared accelerators. arXiv preprint, 2021.";
const CALL: &str = "citing.pdf --select references --ignore references/style";

#[test]
fn after_one_fetch_every_check_doubts_an_invented_entry_without_the_network() {
    let invented = "Fay Orrin. Caching what nobody asked for. In MLSys, 2022.";
    let (desk, mirror) = (citing(&[REAL, invented]), Mirror::start());
    mirror.run(&desk, CALL).stdout(contains("catalogue fetch"));
    mirror
        .run(&desk, "catalogue fetch")
        .code(0)
        .stdout(contains("53 publications"));
    mirror.take_requests();
    mirror
        .run(&desk, "citing.pdf --verbose")
        .stdout(contains(
            "1 confirmed, 1 doubted, 0 not checked; the catalogue is of 20",
        ))
        .stdout(contains("is not in the 51 papers of MLSys 2022"));
    assert_eq!(mirror.take_requests(), [""; 0]);
    desk.run("catalogue build paper.pdf -o other.index")
        .refuses(&["paper.pdf"]);
    assert!(!desk.path("other.index").exists());
}

#[test]
fn a_small_catalogue_judges_as_its_source_does() {
    let desk = citing(&[
        REAL,
        "Fay Orrin. Caching what nobody asked for. In MLSys, 2022.",
    ]);
    desk.write("dump.xml", dump());
    for _ in 0..2 {
        desk.run("catalogue build dump.xml --small -o small.gz")
            .code(0);
    }
    for catalogue in ["dump.xml", "small.gz", "small.gz"] {
        desk.run(&format!("{CALL} --catalogue {catalogue}"))
            .stdout(contains("1 confirmed, 1 doubted"));
    }
}

#[test]
fn a_damaged_index_is_refused() {
    let desk = citing(&[REAL]);
    desk.write("dump.xml", dump());
    desk.run("catalogue build dump.xml -o dump.index").code(0);
    let mut index = desk.read("dump.index");
    let title = index.windows(4).position(|bytes| bytes == b"Fair").unwrap();
    index[title] = b'H';
    desk.write("dump.index", index);
    desk.run(&format!("{CALL} --catalogue dump.index"))
        .refuses(&["dump.index", "damaged"]);
}

#[test]
fn a_service_that_is_shut_is_named_and_the_others_are_heard() {
    let desk = citing(&["Fay Orrin. Shy servers and their moods. arXiv preprint, 2022."]);
    Mirror::start()
        .run(&desk, &format!("{CALL} --lookup"))
        .stdout(contains("1 doubted"))
        .stdout(contains("DBLP is shut to programs"));
}

#[test]
fn a_lookup_sends_titles_and_ids_once_and_takes_a_limit_as_no_answer() {
    let desk = citing(&[
        REAL,
        "Fay Orrin. Caching what nobody asked for. In ICML, 2022.",
        "Fay Orrin. Placing requests by backlog. arXiv:2203.01234, 2022.",
        "Fay Orrin. On waiting. Queues, 2022. doi: 10.1145/999.888.",
        "Fay Orrin. Zealous servers and their moods. In ICML, 2022.",
    ]);
    let mirror = Mirror::start();
    let report = mirror.run(&desk, &format!("{CALL} --lookup --format json"));
    assert!(
        report
            .out()
            .contains("1 confirmed, 3 doubted, 1 not checked"),
        "{}",
        report.out()
    );
    assert_eq!(
        report.rules("warning"),
        [
            "references/not-found",
            "references/not-found",
            "references/mismatch"
        ]
    );
    let requests = mirror.take_requests();
    assert!(
        !requests
            .iter()
            .any(|request| request.contains("Orrin") || request.contains("scheduler"))
    );
}

#[test]
fn a_batch_looks_each_reference_up_once() {
    let (desk, mirror) = (citing(&[REAL]), Mirror::start());
    for id in 1..=3 {
        desk.write(&format!("papers/{id}.pdf"), desk.read("citing.pdf"));
    }
    mirror.run(
        &desk,
        "batch papers -o out --lookup --jobs 3 --select references",
    );
    assert_eq!(
        desk.text("out/results.jsonl")
            .matches("1 confirmed")
            .count(),
        3
    );
    assert_eq!(mirror.take_requests().len(), 1);
}
