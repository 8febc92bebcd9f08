//! Whose each name in an archive is: the authors', or that of somebody whose code or data they
//! borrowed.

use std::collections::{BTreeMap, BTreeSet};

use super::clue::{Clue, Form, Identity, Sighting};
use super::code_words::CodeWords;
use super::nature::Depth;
use super::scanner::Found;
use super::{Nature, nature, readme};
use crate::identity::{Signs, Telltale, account, maker, name};
use crate::text::{Cue, Lexicon, Text, words};

const RECURS: usize = 3;
/// A member with this many names of one form is a list of people.
const CROWD: usize = 6;

/// What is known of the archive as a whole.
struct Setting<'a> {
    words: &'a CodeWords,
    lexicon: &'a Lexicon,
    /// How deep its topmost code lies. Most archives have one folder around everything, and some
    /// another archive. Beside code, an inner archive is most often somebody else's release.
    top: Depth,
    /// The folders below the top with a licence of their own.
    licensed: Vec<&'a str>,
    /// How many names of a form each member has.
    crowds: BTreeMap<(&'a str, Form), usize>,
    committers: usize,
    homes: usize,
    /// The documents whose source names an author.
    signed_documents: usize,
    source_files: usize,
}

/// The heaviest first. One name in several forms is one identity.
pub fn weigh(all_found: &Found, words: &CodeWords, lexicon: &Lexicon) -> Vec<Identity> {
    let setting = Setting::of(all_found, words, lexicon);
    let mut by_form: BTreeMap<(String, Form), Vec<&(Clue, Sighting)>> = BTreeMap::new();
    for found in &all_found.clues {
        by_form
            .entry((words::fold(&found.0.name), found.0.form))
            .or_default()
            .push(found);
    }
    let mut all: Vec<Identity> = by_form
        .into_values()
        .filter_map(|same| setting.identity(same))
        .collect();
    let readmes = all_found
        .readmes
        .iter()
        .filter(|(member, _)| setting.is_at_top(member));
    all.extend(readmes.flat_map(|(member, text)| readme::identities(member, text, lexicon)));
    all.retain(|identity| identity.signs.confidence().is_some());
    all.sort_by_key(|identity| (-identity.signs.total(), identity.form));
    let (mut merged, mut known) = (Vec::<Identity>::new(), BTreeMap::new());
    for identity in all {
        let at = *known
            .entry(words::fold(&identity.name))
            .or_insert(merged.len());
        match merged.get_mut(at) {
            Some(first) => first.sightings.extend(identity.sightings),
            None => merged.push(identity),
        }
    }
    merged
}

impl<'a> Setting<'a> {
    fn of(all_found: &'a Found, words: &'a CodeWords, lexicon: &'a Lexicon) -> Setting<'a> {
        let real = || {
            all_found
                .members
                .iter()
                .filter(|member| !nature::is_litter(member) && !nature::is_history(member))
        };
        let is_code = |member: &str| Cue::SourceEnding.holds(&nature::ending(member));
        let top = real()
            .filter(|member| is_code(member))
            .map(|member| Depth::of(member))
            .min()
            .unwrap_or_default();
        let is_licence = |member: &str| {
            let depth = Depth::of(member);
            nature::file_name(member)
                .to_lowercase()
                .starts_with("licen")
                && depth.archives == top.archives
                && depth.folders > top.folders
        };
        let mut crowds = BTreeMap::new();
        for (clue, sighting) in &all_found.clues {
            *crowds.entry((&*sighting.member, clue.form)).or_default() += 1;
        }
        let distinct = |form| {
            let clues = all_found.clues.iter().filter(|(clue, _)| clue.form == form);
            clues
                .map(|(clue, _)| &clue.name)
                .collect::<BTreeSet<_>>()
                .len()
        };
        Setting {
            words,
            lexicon,
            top,
            licensed: real()
                .filter(|member| is_licence(member))
                .map(|member| &member[..member.len() - nature::file_name(member).len()])
                .collect(),
            signed_documents: crowds
                .keys()
                .filter(|(_, form)| *form == Form::Author)
                .count(),
            crowds,
            committers: distinct(Form::History),
            homes: distinct(Form::Home),
            source_files: real().filter(|member| is_code(member)).count(),
        }
    }

    fn is_at_top(&self, member: &str) -> bool {
        Depth::of(member).is_within(self.top)
    }

    fn is_borrowed(&self, member: &str) -> bool {
        nature::is_vendored(member)
            || self
                .licensed
                .iter()
                .any(|folder| member.starts_with(folder))
    }

    /// From every sighting of one name in one form.
    fn identity(&self, mut same: Vec<&(Clue, Sighting)>) -> Option<Identity> {
        same.sort_by_key(|(clue, sighting)| {
            (
                -clue.sign.weight(),
                sighting.nature,
                self.is_borrowed(&sighting.member),
                sighting.line == 0,
            )
        });
        let (clue, _) = same.first()?;
        let sightings: Vec<Sighting> = same.iter().map(|(_, sighting)| sighting.clone()).collect();
        let text = Text::unplaced(clue.name.as_str(), self.lexicon);
        let signs = match clue.form {
            Form::Settings => Signs::of([clue.sign.when(true)]),
            Form::Maker | Form::Holder | Form::Header | Form::History | Form::Author => {
                self.of_person(clue, &text, &sightings)?
            }
            _ => self.of_thing(clue, &text, &sightings),
        };
        Some(Identity {
            name: clue.name.clone(),
            form: clue.form,
            below: same
                .iter()
                .filter_map(|(clue, _)| clue.below.clone())
                .filter(|folder| !self.words.has(folder))
                .collect(),
            signs,
            sightings,
        })
    }

    fn is_in_crowd(&self, sightings: &[Sighting], form: Form) -> bool {
        sightings.iter().all(|sighting| {
            self.crowds
                .get(&(&*sighting.member, form))
                .is_some_and(|names| *names >= CROWD)
        })
    }

    /// A path, a machine, an address or an account.
    fn of_thing(&self, clue: &Clue, text: &Text, sightings: &[Sighting]) -> Signs {
        let is_generated = sightings
            .iter()
            .any(|sighting| sighting.nature == Nature::Generated);
        let own = sightings.iter().filter(|sighting| {
            sighting.nature != Nature::Data && !self.is_borrowed(&sighting.member)
        });
        let files = own
            .map(|sighting| &sighting.member)
            .collect::<BTreeSet<_>>()
            .len();
        let is_data = sightings
            .iter()
            .all(|sighting| sighting.nature == Nature::Data);
        let is_borrowed = sightings
            .iter()
            .all(|sighting| self.is_borrowed(&sighting.member))
            && !is_generated;
        let is_path = matches!(clue.form, Form::Home | Form::Disk);
        let is_guess = clue.form == Form::Disk;
        let is_word = account::words_of(&clue.name)
            .iter()
            .all(|word| self.words.has(word))
            || text
                .all()
                .has_any(&[Cue::Workload, Cue::Software, Cue::Cloud]);
        let is_in_readme = sightings.iter().any(|sighting| {
            self.is_at_top(&sighting.member)
                && nature::file_name(&sighting.member)
                    .to_lowercase()
                    .starts_with("readme")
        });
        let is_in_records = sightings.iter().all(|sighting| {
            sighting.nature == Nature::Data
                || ["json", "txt", "xml", "html"]
                    .contains(&nature::ending(&sighting.member).as_str())
        });
        let is_compiled = sightings.iter().all(|sighting| {
            ["so", "a", "dll", "dylib", "o", "lib", "pyd", "exe"]
                .contains(&nature::ending(&sighting.member).as_str())
        });
        let is_beside_the_code = sightings
            .iter()
            .all(|sighting| Depth::of(&sighting.member).archives > self.top.archives);
        Signs::of([
            clue.sign.when(true),
            Telltale::InInnerArchive.when(clue.form == Form::Packer && is_beside_the_code),
            Telltale::Generated.when(is_generated && clue.form != Form::Mail),
            Telltale::InSeveralFiles.when(files >= RECURS && is_path),
            Telltale::InTheReadme.when(is_in_readme && clue.form == Form::Mail),
            Telltale::Borrowed.when(is_borrowed),
            Telltale::OneOfMany.when(self.is_in_crowd(sightings, clue.form)),
            Telltale::OneOfManyUsers.when(is_path && is_in_records && self.homes > 2 * CROWD),
            Telltale::InDataSet.when(is_data && clue.form != Form::Home),
            Telltale::WordOfTheCode.when(is_guess && is_word),
            Telltale::Nobody.when(account::names_nobody(&clue.name)),
        ])
        .doubted("it may name a thing", is_guess)
        .doubted("it may have been built elsewhere", is_compiled)
    }

    /// `None` if it is nobody's name.
    fn of_person(&self, clue: &Clue, text: &Text, sightings: &[Sighting]) -> Option<Signs> {
        let is_stock = |word: &String| Cue::StockHolder.holds(word) || word == "software";
        let is_boilerplate =
            account::words_of(&clue.name).iter().all(is_stock) || account::is_masked(&clue.name);
        // Only a signed-in account has a display name, whatever it is called.
        let is_account = clue.sign == Telltale::NotebookUser;
        if is_boilerplate || !is_account && !maker::weigh(text.all())?.convince() {
            return None;
        }
        let files = sightings.len();
        let is_famous = text.all().has_any(&[Cue::KnownOrganisation, Cue::Cloud])
            && !name::looks_personal(text.all())
            || account::is_well_known(&clue.name);
        let is_borrowed = sightings
            .iter()
            .all(|sighting| self.is_borrowed(&sighting.member));
        let is_at_top = sightings
            .iter()
            .any(|sighting| self.is_at_top(&sighting.member));
        let is_data = sightings
            .iter()
            .all(|sighting| nature::is_in_data_folder(&sighting.member));
        let is_in_most_sources = files >= RECURS && 2 * files > self.source_files;
        let is_other_document = clue.sign == Telltale::DocumentAuthor;
        let is_committer = clue.form == Form::History && clue.sign != Telltale::LocalGitUser;
        let signs = Signs::of([
            clue.sign.when(true),
            Telltale::InMostSourceFiles
                .when(clue.sign == Telltale::HeaderAuthor && is_in_most_sources),
            Telltale::BelowTheTop.when(clue.form == Form::Holder && !is_at_top),
            Telltale::Borrowed.when(
                is_borrowed && clue.form != Form::Holder && clue.sign != Telltale::PaperAuthor,
            ),
            Telltale::Famous.when(is_famous && clue.form != Form::History),
            Telltale::MakerOfData.when(is_data && (clue.form == Form::Maker || is_other_document)),
            Telltale::OneOfMany.when(is_other_document && self.signed_documents > CROWD),
            Telltale::OneOfManyCommitters.when(is_committer && self.committers > CROWD),
        ]);
        Some(signs.listed("a name in the code", !is_famous))
    }
}
