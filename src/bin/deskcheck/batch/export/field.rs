//! What each system calls a column or a key.

use deskcheck::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Id,
    Title,
    Abstract,
    Authors,
    GivenName,
    FamilyName,
    Emails,
    Affiliations,
    Track,
    Status,
    Deleted,
    Forum,
    Contact,
}

/// The headers of each field, folded. Of two in one sheet the earlier group wins; two of one group
/// are ambiguous.
const HEADERS: [(Field, &[&str]); 13] = [
    (
        Field::Id,
        &[
            "paperid submissionid pid papernumber submissionnumber paperno",
            "number",
            "id",
            "paper submission no",
            "#",
        ],
    ),
    (Field::Title, &["title papertitle submissiontitle"]),
    (Field::Abstract, &["abstract"]),
    (
        Field::Authors,
        &[
            "authors author authorlist allauthors fullauthors",
            "authornames authorname",
            "name names",
        ],
    ),
    (Field::GivenName, &["givenname first firstname"]),
    (Field::FamilyName, &["familyname last lastname surname"]),
    (
        Field::Emails,
        &["authoremails authoremail emails email", "authorids"],
    ),
    (
        Field::Affiliations,
        &[
            "affiliations affiliation authoraffiliations institutions institution \
             organization organisation",
        ],
    ),
    // At ACL Rolling Review the type sets the page limit, and the track is a subject area.
    (
        Field::Track,
        &[
            "papertype",
            "track trackname submissiontrack",
            "submissionclass submissiontype",
        ],
    ),
    (Field::Status, &["status", "venueid", "decision"]),
    (Field::Deleted, &["deleted"]),
    (Field::Forum, &["forum"]),
    (Field::Contact, &["iscontact"]),
];

/// The field that a header names, and the rank of that name.
pub fn of(header: &str) -> Option<(Field, usize)> {
    let folded = match header.trim() {
        "#" => "#".to_owned(),
        header => words::fold(header),
    };
    let is_in = |group: &&str| group.split(' ').any(|name| name == folded);
    let named = HEADERS
        .iter()
        .find_map(|(field, groups)| Some((*field, groups.iter().position(is_in)?)));
    // "Track #" is a number that stands for the track.
    named.filter(|(field, _)| *field == Field::Id || !header.trim().ends_with('#'))
}

/// How many different fields a row names.
pub fn known_headers(row: &[String]) -> usize {
    let mut fields: Vec<Field> = row.iter().filter_map(|cell| Some(of(cell)?.0)).collect();
    fields.sort();
    fields.dedup();
    fields.len()
}
