//! arXiv's query interface, which answers in Atom.

use std::time::Duration;

use deskcheck::Publication;
use serde::Deserialize;

use super::Reply;
use super::client::{Client, Service};

/// Its terms of use allow one request in three seconds.
const SERVICE: Service = Service {
    name: "arXiv",
    host: "export.arxiv.org",
    pause: Duration::from_secs(3),
};

#[derive(Deserialize)]
struct Feed {
    #[serde(rename = "totalResults")]
    total: usize,
    #[serde(default)]
    entry: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    id: String,
    title: String,
    author: Vec<Author>,
}

#[derive(Deserialize)]
struct Author {
    name: String,
}

pub fn by_ids(client: &mut Client<'_>, ids: &[&str]) -> Vec<Reply> {
    // Without `max_results`, only the first ten would come.
    let found = query(client, ("id_list", &ids.join(",")), ids.len());
    let own = |id: &&str| {
        Ok(found
            .clone()?
            .into_iter()
            .filter(|record| record.arxiv.as_deref() == Some(id))
            .collect())
    };
    ids.iter().map(own).collect()
}

pub fn search(client: &mut Client<'_>, words: &[&str]) -> Reply {
    const RESULTS: usize = 10;
    query(
        client,
        ("search_query", &format!("ti:\"{}\"", words.join(" "))),
        RESULTS,
    )
}

fn query(client: &mut Client<'_>, wanted: (&str, &str), most: usize) -> Reply {
    let body = client.get(
        &SERVICE,
        "/api/query",
        &[wanted, ("max_results", &most.to_string())],
    )?;
    let feed: Feed = body
        .and_then(|body| quick_xml::de::from_str(&body).ok())
        .ok_or(SERVICE.puzzled())?;
    // An error comes as an entry, and under load a page may come short.
    if feed
        .entry
        .iter()
        .any(|entry| entry.id.contains("/api/errors"))
        || feed.entry.len() < feed.total.min(most)
    {
        return Err(SERVICE.puzzled());
    }
    Ok(feed
        .entry
        .into_iter()
        .filter(|entry| !entry.title.is_empty())
        .map(publication)
        .collect())
}

fn publication(entry: Entry) -> Publication {
    let title = entry.title.split_whitespace().collect::<Vec<_>>().join(" ");
    let authors = entry.author.into_iter().map(|author| author.name).collect();
    Publication::on_arxiv(&entry.id, title, authors)
}
