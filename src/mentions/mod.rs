//! Things in a text that may say who wrote it, each weighed for whose it is.
//!
//! A file here finds one kind of thing by its own form, and then adds up [`Signs`] from the words
//! and the place around it. No wording decides alone, so a sentence that nobody foresaw still
//! scores.

pub mod address;
mod contact;
mod funding;
mod hub_account;
mod link;
mod machine;
mod organisation;
mod own_citation;
mod own_version;
mod path;
mod person;
pub mod remark;
mod scene;
mod thanks;
mod vocabulary;

use remark::Remark;
pub use scene::{Scene, is_quoted};
pub use vocabulary::Vocabulary;

use crate::identity::{Signs, name};
use crate::paper::{Aside, Paper, Role, Source, Surface};
use crate::text::{Span, Text};
use address::Address;

/// What kind of thing is mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// A web address, or an account on a hub.
    Link,
    /// A mail address, a telephone number or a handle.
    Contact,
    Path,
    Machine,
    Thanks,
    Funding,
    Person,
    Organisation,
    Citation,
    /// A preprint, an earlier paper or a pull request.
    Version,
    /// A co-author's signed remark.
    Note,
}

/// Who a thing would give away. Some tracks let a company show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Betrays {
    Person,
    Company,
    Either,
}

#[derive(Clone)]
pub struct Mention<'a> {
    pub thing: Thing,
    pub surface: Surface<'a>,
    /// The thing itself.
    pub span: Span<'a>,
    /// What to quote of it, which may be its sentence.
    pub quote: Span<'a>,
    /// What is wrong, if it is the authors' own.
    pub message: String,
    pub signs: Signs,
    pub betrays: Betrays,
}

impl<'a> Mention<'a> {
    fn quoting(self, quote: Span<'a>) -> Mention<'a> {
        Mention { quote, ..self }
    }

    fn betraying(self, betrays: Betrays) -> Mention<'a> {
        Mention { betrays, ..self }
    }
}

/// Every thing on every surface of a paper that is not explained away, and each surface's remarks.
pub fn in_paper<'a>(
    paper: &'a Paper,
    addresses: &[Address<'a>],
    vocabulary: &Vocabulary<'_>,
) -> (Vec<Mention<'a>>, Vec<Vec<Remark<'a>>>) {
    let mut found: Vec<Mention<'a>> = addresses
        .iter()
        .map(|address| link::weigh(paper, address, vocabulary))
        .collect();
    let mut remarks = Vec::new();
    for surface in paper.surfaces() {
        let scene = Scene::on(paper, surface, vocabulary);
        let own = if scene.has_own_sentences() {
            remark::all(&scene)
        } else {
            Vec::new()
        };
        found.extend(in_text(&scene, &own));
        remarks.push(own);
    }
    found.retain(|mention| mention.signs.confidence().is_some());
    (found, remarks)
}

/// Hands `see` the things in a text that is no part of a paper.
pub fn in_loose_text(text: Text, see: impl FnMut(Mention<'_>)) {
    let (aside, vocabulary) = (
        Aside::new(Source::Attachment, "", text),
        Vocabulary::default(),
    );
    let surface = Surface::Aside(&aside);
    let scene = Scene {
        surface,
        vocabulary: &vocabulary,
        is_acknowledgement: false,
    };
    let links = address::urls(surface.text()).map(|(span, host, path)| {
        link::weigh_alone(
            &scene,
            &Address {
                span,
                host,
                path,
                surface,
                shown: None,
                in_references: false,
            },
        )
    });
    links
        .chain(in_text(&scene, &remark::all(&scene)))
        .for_each(see);
}

/// All but the links, which a paper may print in one place and explain in another.
fn in_text<'a>(scene: &Scene<'a, '_>, remarks: &[Remark<'a>]) -> Vec<Mention<'a>> {
    let mut found = contact::addresses(scene);
    found.extend(path::all(scene));
    if !scene.is(Role::Reference) {
        found.extend(machine::all(scene));
    }
    if !scene.has_own_sentences() {
        return found;
    }
    found.extend(remark::signed(scene, remarks));
    for sentence in scene.surface.text().sentences() {
        let proper = name::proper(sentence);
        found.extend(hub_account::all(scene, sentence));
        found.extend(contact::others(scene, sentence));
        found.extend(own_citation::find(scene, sentence));
        found.extend(own_version::find(scene, sentence));
        // One sentence is one acknowledgement, however many it names.
        let credits = [
            funding::find(scene, sentence, &proper),
            thanks::find(scene, sentence, &proper),
        ];
        let credit = heaviest(credits.into_iter().flatten());
        let is_told = credit
            .as_ref()
            .is_some_and(|credit| credit.signs.convince());
        found.extend(credit);
        for &name in proper.iter().filter(|_| !is_told) {
            found.extend(person::weigh(scene, name));
            found.extend(organisation::weigh(scene, name));
        }
    }
    found
}

/// The first of those with the most evidence.
fn heaviest<'a>(mentions: impl Iterator<Item = Mention<'a>>) -> Option<Mention<'a>> {
    mentions.min_by_key(|mention| -mention.signs.total())
}
