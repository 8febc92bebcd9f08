//! A bold cell that a plain one beats, where the caption says that bold is best. What is compared
//! with what is not assumed: it is the grouping under which the other bold cells are best.

use std::collections::BTreeMap;

use crate::paper::exhibit::table::{Better, Cell, Series, Table};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::{Cue, Span};

/// If more than this share of the bold cells is not best, bold means something else.
const MOST_UNEXPLAINED: f64 = 0.2;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let claiming = on.file.tables().filter(|(float, _)| {
        float.caption.has(Cue::BoldIsBest) && !float.caption.has(Cue::BestOfSome)
    });
    let flags = claiming.flat_map(|(float, table)| {
        beaten(table, float.caption).into_iter().map(|beaten| {
            let message = format!(
                "{} is bold as the best of “{}”, but “{}” has {}",
                beaten.bold.text, beaten.contest, beaten.rival_name, beaten.rival.text
            );
            Flag::new(&beaten.bold.text, message)
                .inside(float.exhibit, beaten.bold.rect.union(beaten.rival.rect))
        })
    });
    Outcome::seeing(on.file.tables_read(), flags)
}

struct BetterCell<'a> {
    bold: &'a Cell,
    rival: &'a Cell,
    rival_name: String,
    /// The row or column.
    contest: String,
    /// The direction, where it had to be guessed.
    guessed: Option<Better>,
}

/// One way to read a table's bold cells.
#[derive(Default)]
struct Ranking<'a> {
    /// The bold cells that are best of their kind.
    explained: usize,
    beaten: Vec<BetterCell<'a>>,
    /// Among the contests with no direction given: how many more the highest wins than the lowest.
    leaning: i32,
}

struct Candidate<'a> {
    cell: &'a Cell,
    value: f64,
    name: String,
}

/// What the cells of one contest have in common.
const GROUPINGS: [fn(&Series<'_>) -> String; 4] = [
    |_| String::new(),
    |crossing| crossing.group.to_string(),
    |crossing| crossing.family.clone(),
    |crossing| crossing.own.clone(),
];

fn beaten<'a>(table: &'a Table, caption: Span<'_>) -> Vec<BetterCell<'a>> {
    let said = Better::said_in(caption);
    let ways = table.both_ways();
    let bold_in = |column: &Series<'_>| {
        let cells = column.cells.iter().flatten();
        cells
            .filter(|cell| cell.bold && cell.value().is_some())
            .count()
    };
    let bold: usize = ways[0].0.iter().map(bold_in).sum();
    let rankings = ways
        .iter()
        .flat_map(|(all, crossing)| GROUPINGS.map(|grouping| rank(all, crossing, grouping, said)));
    let best = rankings
        .min_by_key(|ranking| (std::cmp::Reverse(ranking.explained), ranking.beaten.len()))
        .unwrap_or_default();
    let tolerated = (MOST_UNEXPLAINED * bold as f64).max(1.0);
    if best.explained == 0 || (bold - best.explained) as f64 > tolerated {
        return Vec::new();
    }
    // A rival that wins again and again and is never bold stands outside the contest.
    let names: Vec<String> = best
        .beaten
        .iter()
        .map(|one| one.rival_name.clone())
        .collect();
    let usual = if best.leaning < 0 {
        Better::Lower
    } else {
        Better::Higher
    };
    let mut beaten = best.beaten;
    // What is printed more or less finely measures something else, such as a count.
    let decimals = |cell: &Cell| cell.value().map(|value| value.number.decimals);
    beaten.retain(|one| decimals(one.bold) == decimals(one.rival));
    beaten.retain(|one| one.guessed.is_none_or(|guess| guess == usual));
    beaten.retain(|one| names.iter().filter(|name| **name == one.rival_name).count() == 1);
    beaten
}

fn rank<'a>(
    all: &[Series<'a>],
    crossing: &[Series<'a>],
    grouping: fn(&Series<'_>) -> String,
    said: Option<Better>,
) -> Ranking<'a> {
    let mut ranking = Ranking::default();
    for series in all {
        let mut contests: BTreeMap<String, Vec<Candidate<'a>>> = BTreeMap::new();
        for (at, other) in crossing.iter().enumerate() {
            let (Some(cell), Some(value)) = (series.cells[at], series.value(at)) else {
                continue;
            };
            if cell.bold || !is_out_of_contest(&other.name) {
                contests
                    .entry(grouping(other))
                    .or_default()
                    .push(Candidate {
                        cell,
                        value: value.number.value * value.unit.scale(),
                        name: other.name.clone(),
                    });
            }
        }
        let better = Better::marked_in(&series.name).or(said);
        for entrants in contests.values() {
            ranking.judge(entrants, better, &series.name);
        }
    }
    ranking
}

fn is_out_of_contest(name: &str) -> bool {
    const SIGNS: &str = "oracle|upper|lower bound|ideal|optimal|human|teacher|full|fp16|fp32|bf16|avg|average|mean|improv|gain|∆|δ|†|*|∗";
    let name = name.to_lowercase();
    SIGNS.split('|').any(|sign| name.contains(sign))
}

impl<'a> Ranking<'a> {
    fn judge(&mut self, entrants: &[Candidate<'a>], better: Option<Better>, contest: &str) {
        let (bold, plain): (Vec<_>, Vec<_>) = entrants.iter().partition(|one| one.cell.bold);
        // Of two numbers, either is best one way or the other.
        let fewest = if better.is_some() { 2 } else { 3 };
        if bold.is_empty() || plain.is_empty() || entrants.len() < fewest {
            return;
        }
        let beats_bold = |better: Better| {
            let merit = |one: &Candidate<'_>| match better {
                Better::Higher => one.value,
                Better::Lower => -one.value,
            };
            let best = |among: &[&Candidate<'a>]| {
                (0..among.len()).max_by(|&a, &b| merit(among[a]).total_cmp(&merit(among[b])))
            };
            let (bold, rival) = (bold[best(&bold)?], plain[best(&plain)?]);
            let ahead = plain.iter().filter(|one| merit(one) > merit(bold)).count();
            (ahead > 0).then_some((ahead, bold, rival, better))
        };
        let directions = better.map_or(vec![Better::Higher, Better::Lower], |one| vec![one]);
        let defeats: Option<Vec<_>> = directions.into_iter().map(beats_bold).collect();
        let Some(mut defeats) = defeats else {
            self.explained += bold.len();
            if better.is_none() {
                self.leaning += if beats_bold(Better::Higher).is_none() {
                    1
                } else {
                    -1
                };
            }
            return;
        };
        // With no direction given, it is the one in which the bold cell comes second.
        defeats.retain(|(ahead, ..)| better.is_some() || *ahead == 1);
        if let [(_, bold, rival, direction)] = defeats[..] {
            self.beaten.push(BetterCell {
                bold: bold.cell,
                rival: rival.cell,
                rival_name: rival.name.clone(),
                contest: contest.to_owned(),
                guessed: better.is_none().then_some(direction),
            });
        }
    }
}
