//! The claims map: each headline number, with what bears it out in the body and in the appendix.

use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::trace::{Statement, Trace};
use crate::paper::Part;
use crate::paper::refer::pointer::{self, Target};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backing {
    pub number: String,
    pub page: Option<usize>,
    pub sentence: String,
    /// Sections and exhibits, by label.
    pub body: Vec<String>,
    pub appendix: Vec<String>,
}

/// Each distinct headline, at its first mention.
pub fn map<'a>(
    trace: &Trace<'_>,
    claims: impl Iterator<Item = Claim<'a>>,
) -> Vec<(Claim<'a>, Backing)> {
    let mut map: Vec<(Claim<'a>, Backing)> = Vec::new();
    for claim in claims.filter(|claim| claim.is_headline) {
        if map
            .iter()
            .any(|(other, _)| other.quantity.agrees_with(&claim.quantity))
        {
            continue;
        }
        let number = claim.quantity.span;
        let mut backing = Backing {
            number: number.as_str().to_owned(),
            page: number.page(),
            sentence: number.sentence().as_str().to_owned(),
            body: Vec::new(),
            appendix: Vec::new(),
        };
        for statement in trace
            .restating(&claim.quantity)
            .filter(|statement| !statement.is_headline)
        {
            backing.note(statement.home(), statement.is_appended);
            backing.note_pointers(statement);
        }
        for datum in trace.showing(&claim.quantity) {
            backing.note(datum.float.exhibit.label(), datum.is_appended);
        }
        map.push((claim, backing));
    }
    map
}

impl Backing {
    fn note(&mut self, label: String, is_appended: bool) {
        let places = if is_appended {
            &mut self.appendix
        } else {
            &mut self.body
        };
        if !places.contains(&label) {
            places.push(label);
        }
    }

    /// The paragraph that states the number also says where to look.
    fn note_pointers(&mut self, statement: &Statement<'_>) {
        for pointer in pointer::within(statement.passage.all())
            .iter()
            .filter(|pointer| !pointer.is_external)
        {
            if pointer.target == Target::Appendix {
                self.note(format!("Appendix {}", pointer.number), true);
            } else if let Some(shown) = statement
                .paper
                .exhibits
                .iter()
                .find(|own| pointer.is_to(own))
            {
                self.note(
                    shown.label(),
                    statement.is_appended || shown.part == Part::Appendix,
                );
            }
        }
    }
}
