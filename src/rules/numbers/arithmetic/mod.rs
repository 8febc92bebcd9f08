//! A stated difference, ratio or share that its own numbers contradict.
//!
//! A sentence's `amount`s are found wherever they stand. A `pairing` says which two a stated
//! amount is about. The rule speaks only if no `relation` between any two of them holds.

mod aggregate;
mod amount;
mod pairing;
mod relation;

use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity::Unit;
use crate::text::{Cue, Span, Token};
use amount::Amount;
use relation::{Pair, Tie};

/// A sentence with more numbers than this is a list.
const MOST_AMOUNTS: usize = 9;
/// A line with fewer words is a formula.
const FEWEST_WORDS: usize = 2;

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let sentences = on
        .paper
        .writing()
        .flat_map(|passage| passage.all().sentences());
    let in_tables = super::table_arithmetic::flags(on, true);
    Outcome::seeing(
        on.file.tables_read(),
        sentences.filter_map(judge).chain(in_tables),
    )
}

fn judge(sentence: Span<'_>) -> Option<Flag> {
    // "The difference is 7 points" speaks of the sentence before it.
    let refers_back = sentence
        .find(Cue::SumsUp)
        .is_some_and(|words| words.start == sentence.start);
    let text = if refers_back {
        sentence.with_previous()
    } else {
        sentence
    };
    if text.tokens().filter(|token| token.is_number()).count() < 2 {
        return None;
    }
    let is_plain_word = |word: &Token<'_>| {
        word.is_word() && word.as_str().len() > 1 && !word.is(&["log", "exp", "max", "min"])
    };
    let is_formula = text.tokens().filter(is_plain_word).count() < FEWEST_WORDS;
    if is_formula {
        return None;
    }
    let amounts = amount::all(text);
    if amounts.len() > MOST_AMOUNTS || text.has(Cue::SeveralCases) {
        return None;
    }
    let own = || {
        amounts
            .iter()
            .filter(|amount| amount.span.start >= sentence.start)
    };
    let mut relations = own().filter(|amount| amount.may_be_stated());
    relations
        .find_map(|stated| contradict(stated, &amounts))
        .or_else(|| own().find_map(|stated| miscount(stated, &amounts)))
        .or_else(|| {
            let sum = aggregate::overfull(sentence, &amounts)?;
            Some(Flag::quote(
                sentence,
                format!("the shares add up to {sum:.0}%"),
            ))
        })
}

fn miscount(stated: &Amount<'_>, all: &[Amount<'_>]) -> Option<Flag> {
    let computed = aggregate::missed(stated, all)?;
    let decimals = stated.number.decimals;
    let message = format!(
        "the sentence's other numbers give {computed:.decimals$}, not {}",
        stated.number
    );
    // With a number that is no part of anything about, the others may be none either.
    let is_doubtful = all.iter().any(|amount| {
        !amount.may_be_level() && amount.span.digit_count() > 0 || amount.is_lower_bound()
    });
    // What follows a count in brackets may overlap, or leave some out.
    let comes_first = all
        .iter()
        .all(|amount| amount.span.start >= stated.span.start);
    Some(Flag::quote(stated.span.sentence(), message).faint_if(is_doubtful || comes_first))
}

fn contradict(stated: &Amount<'_>, all: &[Amount<'_>]) -> Option<Flag> {
    let levels: Vec<&Amount<'_>> = all
        .iter()
        .filter(|other| !std::ptr::eq(*other, stated) && other.may_be_level())
        .filter(|level| !level.tells_of_trials())
        .collect();
    let pair = pairing::meant_by(stated, &levels)?;
    // With further numbers about, only "from … to" ties two of them together.
    let is_step = pair.is_step();
    let has_further = all.iter().filter(|other| !other.tells_of_trials()).count() > 3;
    let is_tied = if has_further {
        is_step && relation::is_near_miss(stated, &pair)
    } else {
        is_step || !pair.is_in_unit_of(stated)
    };
    if !is_tied
        || pair.first.number.value == pair.second.number.value
            && pair.first.unit == pair.second.unit
    {
        return None;
    }
    let holds = |a: &&Amount<'_>| {
        levels
            .iter()
            .any(|b| relation::holds(stated, a, b, pair.link))
    };
    if levels.iter().any(holds) && !relation::has_wrong_base(stated, &pair) {
        return None;
    }
    let first = [stated, pair.first]
        .into_iter()
        .min_by_key(|amount| amount.span.start)?;
    let last = [stated, pair.second]
        .into_iter()
        .max_by_key(|amount| amount.span.end)?;
    let message = format!(
        "{} and {} give {}, not {}",
        pair.first.span.as_str(),
        pair.second.span.as_str(),
        relation::computed(stated, &pair),
        stated.span.as_str()
    );
    Some(
        Flag::quote(first.span.before(1).through(last.span), message)
            .faint_if(is_doubtful(stated, &pair)),
    )
}

/// Whether the amount may be about something else than the pair.
fn is_doubtful(stated: &Amount<'_>, pair: &Pair<'_>) -> bool {
    // "Half", "an order of magnitude" and "twentyfold" are used loosely, and often of other things.
    let is_in_words = !stated.span.as_str().contains(|c: char| c.is_ascii_digit());
    let next = stated.span.after(1);
    let opens_clause = stated.span.follows(&[","])
        && next.tokens().any(Token::is_word)
        && !next.has(Cue::FunctionWord);
    let has_object = opens_clause || stated.span.precedes(&["of"]);
    let is_bound = stated.span.follows(&["≤", "≥", "<", ">"]);
    // "8B" names a model.
    let is_of_names =
        [pair.first, pair.second].iter().all(|level| {
            level.span.as_str().ends_with('B') && matches!(level.unit, Unit::Count(_) | Unit::None)
        }) && !stated
            .span
            .sentence()
            .has_word(&["parameters", "size", "smaller", "larger"]);
    let levels = [pair.first, pair.second];
    let have_no_unit = levels.iter().all(|level| level.unit == Unit::None);
    let are_whole = levels.iter().all(|level| level.number.decimals == 0);
    // Only the words around two bare numbers say what they measure.
    let is_bare =
        have_no_unit && !pair.is_step() && pair.link != Tie::Share && stated.unit != Unit::Points;
    // Points lie between scores, and not between two counts of rounds.
    let is_of_counts = stated.unit == Unit::Points
        && have_no_unit
        && are_whole
        && !pair.second.span.after(1).has(Cue::FunctionWord)
        && pair.second.span.after(1).tokens().any(Token::is_word);
    is_of_names
        || is_of_counts
        || relation::is_far_off(stated, pair)
        || is_bound
        || is_in_words && has_object
        || (is_in_words || is_bare) && !relation::is_near_miss(stated, pair)
}
