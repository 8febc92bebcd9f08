//! Has each entry looked for in the catalogues and services, and then judged.

use std::collections::BTreeMap;

use super::case::Case;
use super::standing::{Doubt, Standing};
use super::{Answer, Catalogue, CatalogueError, Cited, Lookup, Question};

pub fn verify(
    works: &[&Cited],
    catalogues: &[Catalogue],
    lookup: Option<&dyn Lookup>,
) -> Result<Vec<Standing>, CatalogueError> {
    let mut cases: Vec<Case<'_>> = works.iter().map(|cited| Case::new(cited)).collect();
    for case in &mut cases {
        for catalogue in catalogues {
            case.consult(catalogue)?;
        }
    }
    if let Some(lookup) = lookup {
        // Ids go in batches and settle most entries. Titles cost a request each.
        ask(lookup, &mut cases, Case::open_ids);
        ask(lookup, &mut cases, Case::open_title);
    }
    let mut standings: Vec<Standing> = cases.iter().map(Case::standing).collect();
    withdraw_excuses(&mut standings);
    Ok(standings)
}

/// Invented references seldom come alone. Of two that are doubted, only a firm excuse holds.
fn withdraw_excuses(standings: &mut [Standing]) {
    let is_suspect = |standing: &Standing| match standing {
        Standing::Doubted(Doubt::Absent { excuse, .. }) => {
            excuse.as_ref().is_none_or(|excuse| !excuse.is_firm)
        }
        other => matches!(other, Standing::Doubted(_)),
    };
    if standings
        .iter()
        .filter(|standing| is_suspect(standing))
        .count()
        < 2
    {
        return;
    }
    for standing in standings {
        if let Standing::Doubted(Doubt::Absent { excuse, .. }) = standing {
            excuse.take_if(|excuse| !excuse.is_firm);
        }
    }
}

fn ask<'a>(lookup: &dyn Lookup, cases: &mut [Case<'a>], open: fn(&Case<'a>) -> Vec<Question>) {
    let mut questions: Vec<Question> = cases.iter().flat_map(open).collect();
    questions.sort();
    questions.dedup();
    let answers: BTreeMap<&Question, Answer> =
        questions.iter().zip(lookup.ask(&questions)).collect();
    for case in cases {
        for question in open(case) {
            if let Some(answer) = answers.get(&question) {
                case.hear(question, answer);
            }
        }
    }
}
