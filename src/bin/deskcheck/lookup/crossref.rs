//! Crossref's REST interface.

use std::time::Duration;

use deskcheck::{Publication, pattern};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::Reply;
use super::client::{Client, Service};

/// The strictest of its limits for callers who give no address.
const SERVICE: Service = Service {
    name: "Crossref",
    host: "api.crossref.org",
    pause: Duration::from_secs(1),
};
const FIELDS: &str = "DOI,title,subtitle,author,container-title,issued";

pub fn by_dois(client: &mut Client<'_>, dois: &[&str]) -> Vec<Reply> {
    // A comma would end the filter.
    let filters: Vec<String> = dois
        .iter()
        .filter(|doi| !doi.contains(','))
        .map(|doi| format!("doi:{doi}"))
        .collect();
    let found = if filters.is_empty() {
        Ok(Vec::new())
    } else {
        works(client, ("filter", &filters.join(",")), filters.len())
    };
    let own = |doi: &&str| match found
        .clone()?
        .into_iter()
        .find(|record| record.doi.as_deref() == Some(doi))
    {
        Some(record) => Ok(vec![record]),
        None => elsewhere(client, doi),
    };
    dois.iter().map(own).collect()
}

/// Other agencies give DOIs too. Crossref knows which one gave a DOI, if any did.
fn elsewhere(client: &mut Client<'_>, doi: &str) -> Reply {
    let path = format!(
        "/works/{}/agency",
        utf8_percent_encode(doi, NON_ALPHANUMERIC)
    );
    match client.get(&SERVICE, &path, &[])? {
        None => Ok(Vec::new()),
        Some(_) => Err("its DOI exists, but Crossref has no record of it".into()),
    }
}

pub fn search(client: &mut Client<'_>, words: &[&str]) -> Reply {
    const RESULTS: usize = 10;
    works(client, ("query.bibliographic", &words.join(" ")), RESULTS)
}

fn works(client: &mut Client<'_>, wanted: (&str, &str), rows: usize) -> Reply {
    // Crossref asks callers for an address to write to. Only one that the user offers is sent.
    let (contact, rows) = (std::env::var("DESKCHECK_CONTACT").ok(), rows.to_string());
    let mut query = vec![wanted, ("rows", &rows), ("select", FIELDS)];
    query.extend(contact.as_deref().map(|address| ("mailto", address)));
    let body = client.get(&SERVICE, "/works", &query)?;
    let reply: Value = body
        .and_then(|body| serde_json::from_str(&body).ok())
        .unwrap_or_default();
    let items = reply["message"]["items"]
        .as_array()
        .ok_or(SERVICE.puzzled())?;
    Ok(items.iter().filter_map(publication).collect())
}

fn publication(item: &Value) -> Option<Publication> {
    // Titles come with markup, and some publishers file the part after the colon apart.
    let plain = |field: &str| {
        let text = pattern!("</?[a-z:]+[^>]*>").replace_all(item[field][0].as_str()?, "");
        Some(html_escape::decode_html_entities(&text).into_owned())
    };
    let name = |author: &Value| {
        ["given", "family", "name"]
            .iter()
            .filter_map(|part| author[part].as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let title = plain("title")?;
    Some(Publication {
        title: plain("subtitle").map_or(title.clone(), |subtitle| format!("{title}: {subtitle}")),
        authors: item["author"]
            .as_array()
            .into_iter()
            .flatten()
            .map(name)
            .collect(),
        venue: plain("container-title").unwrap_or_default(),
        year: item["issued"]["date-parts"][0][0]
            .as_u64()
            .and_then(|year| year.try_into().ok()),
        arxiv: None,
        doi: item["DOI"].as_str().map(str::to_lowercase),
    })
}
