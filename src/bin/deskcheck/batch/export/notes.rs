//! Listings from JSON: HotCRP's papers and OpenReview's notes.

use anyhow::{Context, Result, bail};
use deskcheck::batch::{Listing, Listings};
use deskcheck::pattern;
use serde_json::Value;

use super::field::{self, Field};
use super::{is_inactive, plain_id};

/// One array, one object, or an object on each line.
pub fn read(text: &str) -> Result<Listings> {
    let (mut listings, mut count) = (Listings::new(), 0);
    for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let value = value.context("its JSON is damaged")?;
        let mut wrappers = ["notes", "papers", "submissions"].iter();
        let papers = wrappers.find_map(|key| value.get(key)).unwrap_or(&value);
        for paper in each(papers) {
            count += 1;
            let id =
                id_of(paper).with_context(|| format!("entry {count} has no pid, number or id"))?;
            listings
                .entry(plain_id(&id))
                .or_default()
                .take_in(listing(paper));
        }
    }
    if listings.is_empty() {
        bail!("it lists no submissions");
    }
    Ok(listings)
}

fn each(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// OpenReview keeps fields under `content`, in its second API each under `value`, and in its first
/// the real authors apart.
fn lookup(paper: &Value, wanted: Field) -> Option<&Value> {
    let holders = [
        &paper["details"]["original"]["content"],
        &paper["content"],
        paper,
    ];
    let entries = holders.into_iter().filter_map(Value::as_object).flatten();
    let ranked = entries.filter_map(|(key, value)| {
        let (field, rank) = field::of(key)?;
        (field == wanted && !value.is_null()).then_some((rank, value))
    });
    let (_, value) = ranked.min_by_key(|(rank, _)| *rank)?;
    Some(value.get("value").unwrap_or(value))
}

fn string(paper: &Value, wanted: Field) -> Option<String> {
    match lookup(paper, wanted)? {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// A note with no `number` has it in the name of its authors' group.
fn id_of(paper: &Value) -> Option<String> {
    let id = string(paper, Field::Id);
    if id.as_ref().is_some_and(|id| id.parse::<u64>().is_ok()) {
        return id;
    }
    let groups = ["signatures", "readers", "writers", "invitations"].iter();
    let mut names = groups
        .flat_map(|key| each(&paper[key]))
        .filter_map(Value::as_str);
    let number = names.find_map(|name| pattern!(r"/(?:Submission|Paper)(\d+)/").captures(name));
    number.map(|found| found[1].to_owned()).or(id)
}

fn listing(paper: &Value) -> Listing {
    let items = |wanted| lookup(paper, wanted).map_or(&[][..], each);
    let texts = |wanted| items(wanted).iter().filter_map(Value::as_str);
    let status = string(paper, Field::Status);
    let mut states = status
        .as_deref()
        .into_iter()
        .chain(paper["invitation"].as_str());
    let aliases = ["id", "forum"].iter().filter_map(|key| paper[key].as_str());
    let mut listing = Listing {
        title: string(paper, Field::Title),
        summary: string(paper, Field::Abstract),
        track: string(paper, Field::Track),
        is_inactive: paper["withdrawn"] == true || states.any(is_inactive),
        aliases: aliases.map(str::to_owned).collect(),
        ..Listing::default()
    };
    for author in items(Field::Authors) {
        add_author(&mut listing, author);
    }
    texts(Field::Emails).for_each(|emails| listing.people.add_emails(emails));
    texts(Field::Affiliations).for_each(|name| listing.people.add_affiliation(name));
    listing
}

fn add_author(listing: &mut Listing, author: &Value) {
    if let Some(names) = author.as_str() {
        return listing.people.add_authors(names);
    }
    let strings = |keys: &[&str]| -> Vec<&str> {
        keys.iter().filter_map(|key| author[key].as_str()).collect()
    };
    match strings(&["fullname", "name"]).first() {
        Some(name) => listing.people.add_author(name),
        None => listing
            .people
            .add_author(&strings(&["given_name", "first", "family_name", "last"]).join(" ")),
    }
    listing
        .people
        .add_emails(&strings(&["email", "username"]).join(" "));
    let institutions = each(&author["institutions"]).iter();
    let institutions = institutions.filter_map(|institution| institution["name"].as_str());
    for name in strings(&["affiliation"]).into_iter().chain(institutions) {
        listing.people.add_affiliation(name);
    }
}
