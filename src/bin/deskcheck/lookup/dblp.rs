//! DBLP's search for publications.

use std::time::Duration;

use deskcheck::Publication;
use serde_json::Value;

use super::Reply;
use super::client::{Client, Service};

/// It asks for a second or two between requests.
const SERVICE: Service = Service {
    name: "DBLP",
    host: "dblp.org",
    pause: Duration::from_secs(2),
};
/// A short title is part of many longer ones, which may rank above it.
const RESULTS: &str = "100";

pub fn search(client: &mut Client<'_>, words: &[&str]) -> Reply {
    let query = words.join(" ");
    let body = client.get(
        &SERVICE,
        "/search/publ/api",
        &[
            ("q", &query),
            ("format", "json"),
            ("h", RESULTS),
            ("c", "0"),
        ],
    )?;
    let reply: Value = body
        .and_then(|body| serde_json::from_str(&body).ok())
        .unwrap_or_default();
    let hits = &reply["result"]["hits"];
    if hits["@total"].is_null() {
        return Err(SERVICE.puzzled());
    }
    Ok(each(&hits["hit"])
        .iter()
        .filter_map(|hit| publication(&hit["info"]))
        .collect())
}

/// It gives a list of one as that one alone.
fn each(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn publication(info: &Value) -> Option<Publication> {
    let text =
        |value: &Value| Some(html_escape::decode_html_entities(value.as_str()?).into_owned());
    let name = |author: &Value| {
        Some(
            text(&author["text"])?
                .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
                .to_owned(),
        )
    };
    Some(Publication {
        title: text(&info["title"])?,
        authors: each(&info["authors"]["author"])
            .iter()
            .filter_map(name)
            .collect(),
        venue: each(&info["venue"])
            .first()
            .and_then(text)
            .unwrap_or_default(),
        year: info["year"].as_str().and_then(|year| year.parse().ok()),
        arxiv: info["volume"]
            .as_str()
            .and_then(|volume| volume.strip_prefix("abs/"))
            .map(str::to_owned),
        doi: info["doi"].as_str().map(str::to_lowercase),
    })
}
