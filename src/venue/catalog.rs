//! Finding a profile by its id, and laying it over the one that it extends.

use toml::{Table, Value};

use super::{Profile, Venue};
use crate::text::words;
use crate::toml_file;

include!(concat!(env!("OUT_DIR"), "/venues.rs"));

/// A profile of `checks/venues`, as JSON.
struct BuiltIn {
    id: &'static str,
    whole: &'static str,
    /// Its top and the tables that say how its template looks, unless it adds nothing to those.
    looks: Option<&'static str>,
}

/// Why no profile could be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct VenueError(String);

/// The ids of the built-in profiles, each venue's oldest first.
pub fn ids() -> impl DoubleEndedIterator<Item = &'static str> + Clone {
    BUILT_IN.iter().map(|profile| profile.id)
}

fn split(id: &str) -> (&str, Option<u16>) {
    let venue = id.trim_end_matches(|c: char| c.is_ascii_digit());
    let year = id[venue.len()..]
        .parse::<u16>()
        .ok()
        .map(|year| if year < 100 { 2000 + year } else { year });
    (venue.trim_end_matches(['-', '_', ' ', '\'']), year)
}

/// A profile as a user names it, before a track is picked.
#[derive(Clone, Debug)]
pub struct Choice {
    id: String,
    table: Table,
    doubt: Option<String>,
}

/// A year that is further than this from every profile's was mistyped.
const FURTHEST_YEAR: u16 = 10;

impl Choice {
    /// Whether what a user gave as the venue is a profile's file rather than an id.
    pub fn is_path(venue: &str) -> bool {
        venue.to_lowercase().ends_with(".toml") || venue.contains(['/', '\\'])
    }

    /// A built-in profile. No year means the newest, and a year with no profile the nearest.
    pub fn named(id: &str) -> Result<Choice, VenueError> {
        let lower = id.trim().to_lowercase();
        let (venue, year) = split(&lower);
        // A year with no profile only warns, so a mistyped one would switch the rules off.
        let years = || ids().filter_map(|id| split(id).1);
        let is_far = |year: u16| years().all(|known| known.abs_diff(year) > FURTHEST_YEAR);
        if let Some(year) = year.filter(|year| is_far(*year)) {
            return Err(VenueError(format!(
                "there is no venue `{id}`: is {year} the right year?"
            )));
        }
        if ids().any(|known| split(known).0 == venue) {
            return Ok(Choice::nearest(venue, year));
        }
        if let Some(id) = ids().find(|id| is_also_called(id, venue)) {
            return Ok(Choice::nearest(split(id).0, year));
        }
        let hint = words::suggestion(venue, ids().map(|known| split(known).0));
        Err(VenueError(format!(
            "there is no venue `{id}`.{hint} `deskcheck venues` lists them"
        )))
    }

    pub(super) fn nearest(venue: &str, year: Option<u16>) -> Choice {
        let distance = |id: &&str| split(id).1.unwrap_or(0).abs_diff(year.unwrap_or(u16::MAX));
        let id = ids()
            .rev()
            .filter(|id| split(id).0 == venue)
            .min_by_key(distance)
            .unwrap_or(BUILT_IN[0].id);
        let doubt = year
            .filter(|&year| Some(year) != split(id).1)
            .map(|year| format!("there is no profile for {year}"));
        Choice {
            id: id.to_owned(),
            table: built_in(id),
            doubt,
        }
    }

    /// A user's own profile, from the name and text of its file.
    pub fn from_toml(name: &str, text: &str) -> Result<Choice, VenueError> {
        let fail = |cause: String| VenueError(format!("{name}: {cause}"));
        let profile: Profile = toml_file::parse(text).map_err(fail)?;
        let base = profile
            .extends
            .as_deref()
            .map(Choice::named)
            .transpose()
            .map_err(|error| fail(error.0))?;
        let id = name
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or(name)
            .trim_end_matches(".toml")
            .to_owned();
        let mut table = base.map(|base| base.table).unwrap_or_default();
        table.insert("name".into(), id.as_str().into());
        overlay(&mut table, toml_file::parse(text).map_err(fail)?);
        Ok(Choice {
            id,
            table,
            doubt: None,
        })
    }

    pub fn tracks(&self) -> Vec<&str> {
        self.table
            .get("tracks")
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(Table::keys)
            .map(String::as_str)
            .collect()
    }

    pub fn load(&self, track: Option<&str>) -> Result<Venue, VenueError> {
        let tracks = self.tracks();
        let is_default =
            |name: &&str| self.table["tracks"][name].get("default") == Some(&Value::Boolean(true));
        let track = match track {
            None => tracks.iter().copied().find(is_default),
            Some(given) => Some(
                tracks
                    .iter()
                    .copied()
                    .find(|name| name.eq_ignore_ascii_case(given.trim()))
                    .ok_or_else(|| {
                        let known = if tracks.is_empty() {
                            "it has no tracks".into()
                        } else {
                            format!("it has {}", words::list(&tracks, "and"))
                        };
                        VenueError(format!("{} has no track `{given}`: {known}", self.id))
                    })?,
            ),
        };
        let mut table = self.table.clone();
        if let Some(Value::Table(differences)) =
            track.map(|name| self.table["tracks"][name].clone())
        {
            overlay(&mut table, differences);
        }
        let profile = table
            .try_into()
            .map_err(|error| VenueError(format!("{}: {error}", self.id)))?;
        Ok(Venue {
            id: self.id.clone(),
            profile,
            track: track.map(str::to_owned),
            is_guessed: false,
            rival_cycles: Vec::new(),
            doubt: self.doubt.clone(),
        })
    }
}

/// Whether two venues are one, or use one kit.
pub fn share_kit(a: &str, b: &str) -> bool {
    let kit = |venue: &str| {
        Choice::named(venue)
            .ok()
            .and_then(|choice| choice.load(None).ok()?.profile.signs.kit_of)
            .unwrap_or_else(|| venue.to_owned())
    };
    a == b || kit(a) == kit(b)
}

fn is_also_called(id: &str, name: &str) -> bool {
    let profile = built_in(id);
    let others = profile.get("also-called").and_then(Value::as_array);
    others.is_some_and(|others| others.contains(&name.into()))
}

fn built_in(id: &str) -> Table {
    let found = BUILT_IN.iter().find(|profile| profile.id == id);
    let own: Table = found.map_or_else(Table::new, |profile| {
        serde_json::from_str(profile.whole).expect("it was made from a table")
    });
    let mut table = own
        .get("extends")
        .and_then(Value::as_str)
        .map(built_in)
        .unwrap_or_default();
    overlay(&mut table, own);
    table
}

/// The profiles that say how a template looks.
pub(super) fn styles() -> impl Iterator<Item = Profile> {
    BUILT_IN.iter().filter_map(|profile| match profile.looks? {
        looks if looks.contains(r#""extends":"#) => built_in(profile.id).try_into().ok(),
        looks => serde_json::from_str(looks).ok(),
    })
}

/// Tables are merged key by key. A fact is replaced whole, so that a new value never keeps an old
/// source.
fn overlay(base: &mut Table, mut over: Table) {
    for path in over
        .remove("unset")
        .iter()
        .filter_map(Value::as_array)
        .flatten()
        .filter_map(Value::as_str)
    {
        match path.split_once('.') {
            Some((table, key)) => {
                _ = base
                    .get_mut(table)
                    .and_then(Value::as_table_mut)
                    .map(|table| table.remove(key))
            }
            None => _ = base.remove(path),
        }
    }
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) if !new.contains_key("value") => {
                overlay(old, new)
            }
            (_, value) => _ = base.insert(key, value),
        }
    }
}

/// A built-in profile.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct KnownVenue {
    /// Such as `mlsys-2026`.
    pub id: &'static str,
    /// Such as "MLSys 2026".
    pub name: String,
    /// Its tracks, if it has several.
    pub tracks: Vec<String>,
}

/// The built-in profiles, by id.
pub fn venues() -> Vec<KnownVenue> {
    let known = |id| {
        let choice = Choice::named(id).ok()?;
        Some(KnownVenue {
            id,
            name: choice.load(None).ok()?.profile.name,
            tracks: choice.tracks().into_iter().map(str::to_owned).collect(),
        })
    };
    ids().filter_map(known).collect()
}

/// The ids of one venue's profiles.
pub(super) fn cycles_of(venue: &str) -> impl Iterator<Item = &'static str> {
    ids().filter(move |id| split(id).0 == venue)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(choice: &Choice, track: Option<&str>) -> usize {
        choice
            .load(track)
            .unwrap()
            .profile
            .pages
            .submission
            .unwrap()
            .value
            .get()
    }

    #[test]
    fn every_built_in_profile_loads_on_every_track_and_cites_its_limit() {
        for id in ids() {
            let choice = Choice::named(id).unwrap();
            for track in choice.tracks().into_iter().map(Some).chain([None]) {
                let profile = choice.load(track).unwrap().profile;
                assert_eq!(format!("{}-{}", profile.venue, profile.year.unwrap()), id);
                assert!(
                    (profile.pages.unlimited.is_some()
                        || !profile.pages.submission.unwrap().source.is_empty())
                        && profile.geometry.block().is_some(),
                    "{id}"
                );
            }
        }
    }

    #[test]
    fn ids_are_read_as_people_type_them() {
        assert_eq!(Choice::named("MLSys 2026").unwrap().id, "mlsys-2026");
        assert_eq!(Choice::named("aaai-27").unwrap().id, "aaai-2027");
        assert_eq!(
            Some(Choice::named("icml").unwrap().id.as_str()),
            ids().rfind(|id| id.starts_with("icml"))
        );
        assert!(
            Choice::named("nuerips")
                .unwrap_err()
                .0
                .contains("`neurips`")
        );
    }

    #[test]
    fn a_year_with_no_profile_gets_the_nearest_and_binds_nobody() {
        let venue = Choice::named("iclr-2019").unwrap().load(None).unwrap();
        assert_eq!(venue.id, "iclr-2025");
        assert!(!venue.binds(crate::venue::Provenance::Primary));
    }

    #[test]
    fn a_track_or_a_workshop_changes_only_what_it_names() {
        assert_eq!(limit(&Choice::named("acl").unwrap(), Some("Short")), 4);
        let workshop = Choice::from_toml(
            "w.toml",
            "\u{feff}extends = \"neurips-2026\"\r\n[pages]\r\nsubmission = 4\r\n",
        )
        .unwrap();
        assert_eq!(limit(&workshop, None), 4);
        assert_eq!(
            workshop.load(None).unwrap().profile.geometry.columns,
            Some(1)
        );
    }

    #[test]
    fn a_mistake_in_a_profile_gets_its_line() {
        let message = |text| Choice::from_toml("w.toml", text).unwrap_err().0;
        assert!(message("[pages]\nsubmission = \"four\"").starts_with("w.toml: line 2"));
        assert!(message("[pages]\nsubmision = 4").contains("Did you mean `submission`?"));
    }
}
