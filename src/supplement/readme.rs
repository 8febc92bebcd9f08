//! A README speaks for the authors as their paper does, and gets the same scanner. It may be that of a
//! project which they forked.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::clue::{Form, Identity, Sighting};
use super::nature::Depth;
use super::{Nature, nature, secret};
use crate::identity::{SURE, Signs, Telltale, account};
use crate::mentions::{self, Thing};
use crate::text::{Lexicon, Location, Text, pattern};

pub fn identities(member: &Arc<str>, text: &str, lexicon: &Lexicon) -> Vec<Identity> {
    let mut found = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let mut add = |name: &str, form, signs: Signs, excerpt: &str| {
            let sighting = Sighting {
                member: member.clone(),
                line: index + 1,
                excerpt: secret::masked(excerpt),
                nature: Nature::Written,
            };
            let signs = signs.doubted("the README may be a forked project's", true);
            found.push(Identity {
                name: name.to_owned(),
                form,
                signs,
                below: BTreeSet::new(),
                sightings: vec![sighting],
            });
        };
        if let Some(name) = line.contains("http").then(|| badge(line)).flatten() {
            add(
                name,
                Form::Account,
                Signs::of([Telltale::BadgeAccount.when(true)]),
                line,
            );
        }
        if !line.contains(' ') {
            continue;
        }
        let home = Location::Member {
            path: member.clone(),
            line: index + 1,
        };
        let text = Text::unplaced(line.replace("](", "] ("), lexicon).at(home);
        mentions::in_loose_text(text, |mention| {
            let form = match mention.thing {
                Thing::Funding => Form::Funding,
                Thing::Link if mention.signs.total() >= SURE => Form::Link,
                _ => return,
            };
            add(
                mention.span.as_str(),
                form,
                mention.signs.clone(),
                mention.span.sentence().as_str(),
            );
        });
    }
    found
}

pub fn is_near_top(member: &str) -> bool {
    const DEEPEST: Depth = Depth {
        archives: 1,
        folders: 2,
    };
    nature::file_name(member)
        .to_lowercase()
        .starts_with("readme")
        && Depth::of(member).is_within(DEEPEST)
}

/// A badge reports on the project's own repository, where any other link may credit somebody else's.
fn badge(line: &str) -> Option<&str> {
    let shape = pattern!(
        r"(?x) github\.com/([\w-]+)/[\w.-]+/(?:actions/)?workflows/[^\s)]+/badge\.svg
        | img\.shields\.io/(?:github|codecov/c/github)/(?:actions/workflow/status|workflow/status|v/\w+|languages/\w+|[\w-]+)/([\w-]+)/\w
        | (?:codecov\.io|circleci\.com)/(?:gh|github)/([\w-]+)/\w
        | travis-ci\.\w+/([\w-]+)/[\w.-]+\.svg
        | colab\.research\.google\.com/github/([\w-]+)/\w"
    );
    let name = shape
        .captures(line)?
        .iter()
        .skip(1)
        .flatten()
        .next()?
        .as_str();
    let is_nobody =
        account::names_nobody(name) || account::is_dummy(name) || account::is_well_known(name);
    (!is_nobody).then_some(name)
}
