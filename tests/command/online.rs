//! `--online`, against a server on the loopback address. The paper links to nothing else.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use predicates::str::contains;

use crate::desk::{Desk, Printed, draw};

/// Starts a server, and returns its address and the requests that it gets.
fn serve() -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, requests) = (
        format!("http://{}", listener.local_addr().unwrap()),
        Arc::new(Mutex::new(Vec::new())),
    );
    let log = requests.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let status = match head
                .first()
                .map_or(Vec::new(), |line| line.split(' ').take(2).collect())[..]
            {
                ["HEAD", "/no-head"] => "405 No",
                [_, "/ok" | "/no-head" | "/login"] => "200 OK",
                [_, "/moved"] => "302 Found\r\nSet-Cookie: a=b\r\nLocation: /ok",
                [_, "/private"] => "302 Found\r\nLocation: /login",
                [_, "/loop"] => "302 Found\r\nLocation: /loop",
                [_, "/wall"] => "403 No",
                [_, "/busy"] => "429 Later",
                [_, path] if path.starts_with("/r/") => {
                    "302 Found\r\nLocation: /api/repo/any/file/"
                }
                [_, "/api/repo/any/file/"] => "401 No",
                [_, "/api/repo/live/options" | "/api/repo/led-on/options"] => "200 OK",
                [_, "/api/repo/old/options"] => "410 Expired",
                _ => "404 Gone",
            };
            log.lock().unwrap().push(head.join("\n").to_lowercase());
            let body = match head.first() {
                Some(line) if line.contains("/repo/live/") => "{}",
                Some(line) if line.contains("/repo/led-on/") => r#"{"url": "/ok"}"#,
                _ => "",
            };
            _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
                body.len()
            );
        }
    });
    (address, requests)
}

fn linking(address: &str, paths: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.edit("paper.pdf", "linked.pdf", |document| {
        let pages: Vec<_> = document.page_iter().collect();
        for &page in &pages {
            document.get_dictionary_mut(page).unwrap().remove(b"Annots");
            document
                .get_page_contents(page)
                .into_iter()
                .for_each(|content| document.change_content_stream(content, Vec::new()));
        }
        let lines: String = paths
            .iter()
            .map(|path| format!("(See {address}/{path} for more.) Tj 0 -30 Td "))
            .collect();
        draw(document, &format!("BT /H 10 Tf 100 600 Td {lines} ET"));
    });
    desk
}

const CALL: &str = "linked.pdf --stage camera-ready --select final/dead-link --format json";

#[test]
fn links_are_followed_as_a_logged_out_reader() {
    let (address, requests) = serve();
    let desk = linking(
        &address,
        &[
            "ok", "no-head", "moved", "gone", "private", "wall", "busy", "loop", "r/live", "r/old",
            "r/led-on", "r/none",
        ],
    );
    let answer = desk
        .run(&format!("{CALL} --online --allow-private-links"))
        .code(1);
    let report = answer.json();
    let rule = report["rules"]
        .as_array()
        .unwrap()
        .iter()
        .find(|rule| rule["id"] == "final/dead-link")
        .unwrap();
    let states: Vec<String> = rule["details"]
        .as_array()
        .unwrap()
        .iter()
        .map(|link| link["ok"].to_string())
        .collect();
    assert_eq!(
        states.join(" "),
        "true true true false false null null null true false false false"
    );
    assert!(
        !requests
            .lock()
            .unwrap()
            .iter()
            .any(|request| request.contains("cookie") || request.contains("authorization"))
    );
}

#[test]
fn nothing_is_requested_offline_or_from_a_private_address() {
    let (address, requests) = serve();
    let desk = linking(&address, &["gone"]);
    desk.run(CALL).stdout(contains("1 link to check by hand"));
    desk.run(&format!("{CALL} --online"))
        .code(0)
        .stdout(contains("private address"));
    assert_eq!(*requests.lock().unwrap(), [""; 0]);
}
