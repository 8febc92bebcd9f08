//! All that a user can say about how papers are to be audited.

use super::error::{Cause, Error};
use super::selection::Selection;
use super::severity::Origin;
use crate::config::{Config, Waiver};
use crate::identity::name;
use crate::report::venues::VenueFacts;
use crate::rules::{self, Ledger, Settings};
use crate::severity::Level;
use crate::text::{Cue, Lexicon};
use crate::venue::{Choice, Stage};

/// How papers are to be audited. Each method does what the command's flag of that name does.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    pub(crate) settings: Settings,
    pub(crate) choice: Option<Choice>,
    pub(crate) track: Option<String>,
    pub(crate) selection: Selection,
    pub(super) waivers: Vec<Waiver>,
    /// The user's own entries for the word lists.
    pub(super) words: Vec<(Cue, String)>,
    /// The name of the config that the settings came from.
    pub(super) config: Option<String>,
    /// Set for the audit of a PDF that lies in a supplement.
    pub(super) origin: Origin,
}

impl Audit {
    /// A submission, to the venue that its template suggests.
    pub fn new() -> Audit {
        Audit::default()
    }

    /// Sets the venue by its id, such as `mlsys-2026`.
    pub fn venue(self, id: &str) -> Result<Audit, Error> {
        Ok(Audit {
            choice: Some(Choice::named(id).map_err(Cause::Venue)?),
            ..self
        })
    }

    /// Sets the venue by the name and text of a profile of your own.
    pub fn profile(self, name: &str, toml: &str) -> Result<Audit, Error> {
        let choice = Choice::from_toml(name, toml).map_err(Cause::Venue)?;
        let profile = choice.load(None).map_err(Cause::Venue)?.profile;
        for rule in profile.rules.keys().chain(profile.tiers.keys()) {
            rules::resolve(rule).map_err(|cause| in_file(name, &cause))?;
        }
        Ok(Audit {
            choice: Some(choice),
            ..self
        })
    }

    /// Takes the settings of a `deskcheck.toml`, by its name and text. The files that it names, a
    /// profile among them, are the caller's to read.
    pub fn config(self, name: &str, toml: &str) -> Result<Audit, Error> {
        let config = Config::parse(name, toml)?;
        let audit = self.configured(&config, Some(name.to_owned()));
        match config.venue.as_deref() {
            Some(id) if !Choice::is_path(id) => audit.venue(id),
            _ => Ok(audit),
        }
    }

    /// Takes all of a config but its venue and its files. `name` is what reports call it.
    pub fn configured(mut self, config: &Config, name: Option<String>) -> Audit {
        let (settings, selection) = (&mut self.settings, &mut self.selection);
        settings.stage = config.stage.unwrap_or(settings.stage);
        settings.page_limit = config.page_limit.map(usize::from).or(settings.page_limit);
        settings.title = config.title.clone().or(settings.title.take());
        settings.summary = config.summary.clone().or(settings.summary.take());

        selection.select.extend_from_slice(&config.select);
        selection.ignore.extend_from_slice(&config.ignore);
        selection.deny.extend_from_slice(&config.deny);
        selection.is_strict |= config.strict;
        selection.levels.extend(config.rules.clone());
        self.track = config.track.clone().or(self.track);
        self.waivers.extend_from_slice(&config.waivers);
        self.words.extend_from_slice(&config.words.0);
        self.config = name;
        let audit = config.identities.iter().fold(self, Audit::identity);
        config
            .authors
            .iter()
            .fold(audit, |audit, names| audit.author(names))
    }

    /// Whether what a user gave as the venue is a profile's file, for [`Audit::profile`], and no id.
    pub fn names_a_profile(venue: &str) -> bool {
        Choice::is_path(venue)
    }

    /// The venue that was set, on its track. It is an error if the venue has no such track.
    pub fn venue_facts(&self) -> Result<Option<VenueFacts>, Error> {
        let given = self.given_venue()?.zip(self.choice.as_ref());
        Ok(given.map(|(venue, choice)| VenueFacts::new(venue, choice)))
    }

    /// The stage that was set.
    pub fn current_stage(&self) -> Stage {
        self.settings.stage
    }

    /// Sets the stage.
    pub fn stage(mut self, stage: Stage) -> Audit {
        self.settings.stage = stage;
        self
    }

    /// Sets the venue's track, such as `industrial`.
    pub fn track(self, track: impl Into<String>) -> Audit {
        Audit {
            track: Some(track.into()),
            ..self
        }
    }

    /// Sets the body's page limit, in place of the venue's.
    pub fn page_limit(mut self, pages: usize) -> Audit {
        self.settings.page_limit = Some(pages);
        self
    }

    /// Adds a name, affiliation, handle or codename that must not show, or a list of them.
    pub fn identity(mut self, term: impl Into<String>) -> Audit {
        let term = term.into();
        let names = name::split_list(&term);
        // A term that is blank is kept, for the audit to refuse.
        self.settings
            .identities
            .extend(if names.is_empty() { vec![term] } else { names });
        self
    }

    /// Adds a rule or family to those that run. Until one is selected, all do.
    pub fn select(mut self, rule: &str) -> Result<Audit, Error> {
        self.selection.select.push(resolve(rule)?);
        Ok(self)
    }

    /// Leaves a rule or family out.
    pub fn ignore(mut self, rule: &str) -> Result<Audit, Error> {
        self.selection.ignore.push(resolve(rule)?);
        Ok(self)
    }

    /// Lets the warnings of a rule or family fail the paper.
    pub fn deny(mut self, rule: &str) -> Result<Audit, Error> {
        self.selection.deny.push(resolve(rule)?);
        Ok(self)
    }

    /// Gives a rule or family another severity, or switches it off.
    pub fn level(mut self, rule: &str, level: Level) -> Result<Audit, Error> {
        self.selection.levels.insert(resolve(rule)?, level);
        Ok(self)
    }

    /// Lets every warning fail the paper, and an unread image keep it from passing.
    pub fn strict(mut self) -> Audit {
        self.selection.is_strict = true;
        self
    }

    /// Adds the lists for a last look, and shows notes and every repeat in reports for people.
    pub fn verbose(mut self) -> Audit {
        self.selection.is_verbose = true;
        self
    }

    /// Accepts a rule's findings that have these whole words in their evidence; with no words, all
    /// of them.
    pub fn waive(mut self, rule: &str, evidence: &str, reason: &str) -> Result<Audit, Error> {
        let waiver = Waiver {
            rule: rule.into(),
            evidence: evidence.into(),
            file: None,
            reason: reason.into(),
        };
        self.waivers.push(waiver.checked().map_err(Cause::Setting)?);
        Ok(self)
    }

    /// Sets the title that the conference system holds.
    pub fn title(mut self, title: impl Into<String>) -> Audit {
        self.settings.title = Some(title.into());
        self
    }

    /// Sets the abstract that the conference system holds.
    pub fn abstract_text(mut self, text: impl Into<String>) -> Audit {
        self.settings.summary = Some(text.into());
        self
    }

    /// Adds the next author that the conference system holds, or several with commas or `;` between them.
    pub fn author(mut self, names: &str) -> Audit {
        self.settings.authors.extend(name::split_list(names));
        self
    }

    /// Sets the ledger of edits promised to reviewers, by its name and text.
    pub fn promises(mut self, name: &str, toml: &str) -> Result<Audit, Error> {
        self.settings.promises = Some(Ledger::parse(toml).map_err(|cause| in_file(name, &cause))?);
        Ok(self)
    }

    pub(crate) fn lexicon(&self) -> Lexicon {
        Lexicon::with_terms(&self.words)
    }
}

fn resolve(rule: &str) -> Result<String, Cause> {
    rules::resolve(rule).map_err(Cause::Setting)
}

fn in_file(name: &str, cause: &str) -> Cause {
    Cause::Setting(format!("{name}: {cause}"))
}

impl Config {
    /// Reads a `deskcheck.toml`, by its name and text.
    pub fn parse(name: &str, toml: &str) -> Result<Config, Error> {
        Ok(Config::from_toml(toml).map_err(|cause| in_file(name, &cause))?)
    }
}
