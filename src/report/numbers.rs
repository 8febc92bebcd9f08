//! The trace for a reader: each result in its sentence, beside the table that bears it out.

use serde::{Deserialize, Serialize};

use crate::numbers::trace::evidence::Evidence;
use crate::numbers::trace::{self, Statement, Trace};

use crate::paper::exhibit::table::Table;
use crate::paper::{Float, Paper};

/// How many words are shown on each side of a number.
const CONTEXT: usize = 9;
/// A paper with more results than this has the first shown.
const MOST_RESULTS: usize = 400;

/// The results that rest on one exhibit, on other sentences, or on nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    title: String,
    /// Each as its rows of cells, the heads first.
    tables: Vec<Vec<Vec<String>>>,
    results: Vec<Quoted>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Quoted {
    /// What stands before the number, the number, and what follows it.
    words: [String; 3],
    home: String,
    standing: Standing,
    /// Its table, row and column in the source, with the heads as row 0.
    cell: Option<[usize; 3]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Standing {
    Traced,
    Derived,
    Alone,
}

/// `papers` are the paper, then its appendix.
pub fn sources(papers: &[&Paper]) -> Vec<Source> {
    trace::of_papers(papers, sources_in)
}

fn sources_in(trace: &Trace<'_>) -> Vec<Source> {
    let titled = |title: &str| Source {
        title: title.into(),
        tables: Vec::new(),
        results: Vec::new(),
    };
    let (mut alone, mut restated) = (titled("Standing alone"), titled("Said again in the text"));
    let all: Vec<&Float<'_>> = trace.files.iter().flat_map(|(_, floats)| *floats).collect();
    let mut exhibits: Vec<Source> = all
        .iter()
        .map(|float| Source {
            tables: float.tables.iter().map(grid).collect(),
            ..titled(&float.exhibit.label())
        })
        .collect();
    let index = |float: &Float<'_>| {
        all.iter()
            .position(|other| std::ptr::eq(other.exhibit, float.exhibit))
            .unwrap_or_default()
    };
    for result in trace.results().take(MOST_RESULTS) {
        let quoted = |standing| Quoted::new(result, standing);
        match trace.evidence_for(result) {
            Some(Evidence::Shown(datum)) => {
                let cell = datum.cell.and_then(|(table, row, column)| {
                    Some([
                        datum
                            .float
                            .tables
                            .iter()
                            .position(|other| std::ptr::eq(other, table))?,
                        row + 1,
                        column,
                    ])
                });
                exhibits[index(datum.float)].results.push(Quoted {
                    cell,
                    ..quoted(Standing::Traced)
                });
            }
            Some(Evidence::Derived(float)) => exhibits[index(float)]
                .results
                .push(quoted(Standing::Derived)),
            Some(Evidence::Restated(other)) => {
                let home = format!("{}, and {}", result.home(), other.home());
                restated.results.push(Quoted {
                    home,
                    ..quoted(Standing::Traced)
                });
            }
            None => alone.results.push(quoted(Standing::Alone)),
        }
    }
    [alone]
        .into_iter()
        .chain(exhibits)
        .chain([restated])
        .filter(|source| !source.results.is_empty())
        .collect()
}

impl Quoted {
    fn new(result: &Statement<'_>, standing: Standing) -> Quoted {
        let number = result.span();
        Quoted {
            words: [number.before(CONTEXT), number, number.after(CONTEXT)]
                .map(|part| part.as_str().to_owned()),
            home: result.home(),
            standing,
            cell: None,
        }
    }
}

fn grid(table: &Table) -> Vec<Vec<String>> {
    let rows = table.rows.iter().map(|row| {
        row.cells
            .iter()
            .map(|cell| {
                cell.as_ref()
                    .map_or(String::new(), |cell| cell.text.clone())
            })
            .collect()
    });
    [table.headers.clone()].into_iter().chain(rows).collect()
}
