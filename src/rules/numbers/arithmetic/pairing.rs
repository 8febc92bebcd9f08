//! Which two levels a stated amount is about, if any.

use super::amount::Amount;
use super::relation::{self, Pair, Tie};
use crate::numbers::metric::Metric;
use crate::text::quantity::Unit;
use crate::text::{Cue, Span, Token};

/// The only pair that the amount can be meant for.
pub fn meant_by<'a>(stated: &Amount<'_>, levels: &[&'a Amount<'a>]) -> Option<Pair<'a>> {
    let pairs = levels.windows(2).filter_map(|two| {
        let (first, second) = (two[0], two[1]);
        let link = link_of(first, second)?;
        // With a third number about, nothing says which two belong together.
        let is_clear = link != Tie::Loose || levels.len() == 2;
        (is_clear && relation::applies(stated, first, second)).then_some(Pair {
            first,
            second,
            link,
        })
    });
    let mut meant = pairs.filter(|pair| is_about(stated, pair, levels));
    meant.next().filter(|_| meant.next().is_none())
}

/// The words just before a level, hedges and currency signs aside.
fn lead<'a>(level: &Amount<'a>) -> Option<Token<'a>> {
    let mut before = level.span.before(4).tokens().rev();
    before.find(|token| {
        !token.is(&["$", "the", "only", "just"]) && !token.span().is_within(Cue::Hedge)
    })
}

fn link_of(first: &Amount<'_>, second: &Amount<'_>) -> Option<Tie> {
    /// In tokens: what may stand between the two of a change, and of a comparison.
    const NEAR: usize = 7;
    const FAR: usize = 14;
    if first.is_worded_as_change() || second.is_worded_as_change() {
        return None;
    }
    let between = first.span.up_to(second.span);
    let length = between.tokens().count();
    let is_led_by = |level, words: &[&str]| lead(level).is_some_and(|word| word.is(words));
    if between.has_word(&[";", "•"]) {
        return None;
    }
    let is_change = is_led_by(first, &["from"]) && is_led_by(second, &["to"])
        || is_led_by(second, &["from"]) && !between.has_word(&["and"]);
    let is_in_brackets = is_led_by(first, &["("]) && length == 1 && is_led_by(second, &["to", "→"]);
    if is_change && length <= NEAR || is_in_brackets {
        return Some(Tie::Change);
    }
    // Without "from" and "to", a bare number has its partner's unit only right beside it.
    let is_bare_beside = length <= 2 && first.unit != Unit::Percent && second.unit != Unit::Percent;
    let are_alike = first.unit.is_like(second.unit) || is_bare_beside;
    if between.has(Cue::Versus) && length <= FAR {
        return are_alike.then_some(Tie::Change);
    }
    let opens_with_whole = is_led_by(first, &["of", "among", "all"])
        && first
            .span
            .sentence()
            .up_to_start(first.span)
            .tokens()
            .count()
            <= 3;
    let follows_part = length <= 4
        && between.has_word(&["of"])
        && first.unit != Unit::Percent
        && first.number.value * first.unit.scale() <= second.number.value * second.unit.scale();
    if opens_with_whole && length <= FAR || follows_part {
        return Some(Tie::Share);
    }
    if !first.unit.is_like(second.unit) {
        return None;
    }
    if first.span.before(6).has(Cue::Versus) || between.has_word(&["than"]) && length <= NEAR {
        return Some(Tie::Change);
    }
    (length <= FAR).then_some(Tie::Loose)
}

fn is_about(stated: &Amount<'_>, pair: &Pair<'_>, levels: &[&Amount<'_>]) -> bool {
    if is_setting(pair) || pair.link != Tie::Share && measure_differently(stated, pair) {
        return false;
    }
    // Three small whole numbers are as often indices as amounts.
    let is_index = |amount: &Amount<'_>| {
        amount.unit == Unit::None && amount.number.decimals == 0 && amount.number.value < 20.0
    };
    if [stated, pair.first, pair.second].into_iter().all(is_index) {
        return false;
    }
    if pair.link == Tie::Share && stated.unit != Unit::Percent {
        return false;
    }
    let gap = if stated.span.start > pair.second.span.start {
        pair.second.span.up_to(stated.span)
    } else if stated.span.start < pair.first.span.start {
        stated.span.up_to(pair.first.span)
    } else {
        return stands_between(stated, pair);
    };
    let is_interrupted = levels.iter().any(|level| level.span.overlaps(gap));
    if is_interrupted || gap.has(Cue::NewClause) {
        return false;
    }
    if stated.span.start < pair.first.span.start {
        return leads_into(stated, gap, pair);
    }
    restates(stated, gap, pair)
}

/// "18M, 55% fewer than the original 24M"; "540 is a tenth of the 2,700".
fn stands_between(stated: &Amount<'_>, pair: &Pair<'_>) -> bool {
    const NEAR: usize = 6;
    const FAR: usize = 9;
    let (lead, tail) = (
        pair.first.span.up_to(stated.span),
        stated.span.up_to(pair.second.span),
    );
    let compares =
        stated.span.after(3).has_word(&["than", "above", "below"]) && stated.is_worded_as_change();
    let is_multiple =
        lead.has_word(&["is", "was", ","]) && stated.span.precedes(&["of", "the", "that"]);
    // "31.9 dB, up 1.5 dB from 30.4 dB".
    let is_step = stated.span.follows(&["up", "down"]) && tail.as_str().trim() == "from";
    (compares || is_multiple || is_step)
        && lead.tokens().count() <= NEAR
        && tail.tokens().count() <= FAR
        && !lead.has_word(&["and"])
        && !tail.has_word(&["and", ",", "with", "on", "for"])
}

/// "Improves by 55% (from 1,000 to 1,200)".
fn leads_into(stated: &Amount<'_>, gap: Span<'_>, pair: &Pair<'_>) -> bool {
    /// In tokens.
    const FARTHEST: usize = 10;
    let is_gain = stated.is_worded_as_change() || stated.unit == Unit::Times;
    let starts_another_action =
        gap.has(Cue::Condition) || gap.has(Cue::FiniteChange) || gap.as_str().contains(" - ");
    match pair.link {
        _ if gap.tokens().count() > FARTHEST || starts_another_action => false,
        Tie::Change => is_gain || stated.span.after(2).has(Cue::Change),
        Tie::Share => gap.has_word(&["(", ":", ",", "—"]) && stated.span.precedes(&["of"]),
        Tie::Loose => {
            let is_before_and_after = pair
                .first
                .span
                .through(pair.second.span.after(2))
                .has_word(&["before"]);
            is_gain && (gap.has_word(&[":"]) || gap.has_word(&["("]) && is_before_and_after)
        }
    }
}

/// "From 120 ms to 40 ms, a 5× speedup".
fn restates(stated: &Amount<'_>, gap: Span<'_>, pair: &Pair<'_>) -> bool {
    const FARTHEST: usize = 13;
    let is_gloss = gap.has_any(&[Cue::Gloss, Cue::SumsUp]);
    // "2× faster than the baseline" brings a comparison of its own.
    let has_own_baseline = stated.span.after(4).has_word(&["than", "over", "compared"]);
    let is_gain = stated.is_worded_as_change()
        || stated.unit == Unit::Times
        || stated.span.after(2).has(Cue::Change);
    // "(14 → 7) and…" explains what stood before the brackets.
    let is_aside = pair.first.span.follows(&["("]) && pair.second.span.precedes(&[")"]);
    match pair.link {
        _ if gap.tokens().count() > FARTHEST || is_aside => false,
        Tie::Change if has_own_baseline => is_gloss && pair.second.unit != Unit::None,
        Tie::Change if gap.as_str().trim() == "is" => stated.is_worded_as_change(),
        Tie::Change => is_gain && gap.has_word(&[",", "(", ")", "—", "–", ":", ";", "."]),
        Tie::Share => is_gloss || gap.has_word(&[","]) && stated.span.precedes(&["of"]),
        Tie::Loose => {
            is_gain && (is_gloss || gap.has_word(&["gap", "difference"])) && !has_own_baseline
        }
    }
}

/// Whether the pair is what was varied, not what was measured: "Raising the batch size from 32 to
/// 256 gives…", "When the length grows from 1k to 8k, …".
fn is_setting(pair: &Pair<'_>) -> bool {
    let before = pair.first.span.sentence().up_to_start(pair.first.span);
    let comma = before.tokens().rfind(|token| token.is(&[",", ";", ":"]));
    let clause = comma.map_or(before, |comma| comma.span().up_to(pair.first.span));
    if clause.has(Cue::Condition) {
        return true;
    }
    let is_gerund = |word: Token<'_>| word.lower().ends_with("ing");
    let opens_with_gerund = comma.is_none() && clause.tokens().next().is_some_and(is_gerund);
    // In "Pruning cuts the size from…" the gerund is the subject, and a verb has followed.
    let has_verb = clause.cues(Cue::FiniteChange).next().is_some();
    let is_chosen = clause.has(Cue::Varies) && !has_verb;
    opens_with_gerund && !has_verb || is_chosen
}

/// "Grows from 2 GB to 8 GB, a 3× speedup".
fn measure_differently(stated: &Amount<'_>, pair: &Pair<'_>) -> bool {
    let nearest_before = |span: Span<'_>| {
        let named = Metric::named_in(span.sentence().up_to_start(span));
        named
            .max_by_key(|(_, word)| word.start)
            .map(|(metric, _)| metric)
    };
    let follows_pair = stated.span.start > pair.second.span.start;
    let own_phrase = stated.span.after(3);
    let own = Metric::named_in(own_phrase)
        .next()
        .map(|(metric, _)| metric);
    let in_gap = || {
        let gap = pair.second.span.after(2).up_to(stated.span);
        Some(Metric::named_in(gap).next().filter(|_| follows_pair)?.0)
    };
    let Some(own) = own.or_else(in_gap) else {
        return false;
    };
    let of_pair = Metric::of_unit(pair.second.unit)
        .or(Metric::of_unit(pair.first.unit))
        .or_else(|| Some(Metric::named_in(pair.second.span.after(2)).next()?.0))
        .or_else(|| nearest_before(pair.first.span));
    match of_pair {
        Some(of_pair) => !of_pair.may_be(own),
        // Bare counts beside a speedup are sizes or settings.
        None => {
            let follows_first = stated.span.start > pair.first.span.start;
            follows_first && pair.second.unit != Unit::Cost && pair.second.unit != Unit::Percent
        }
    }
}
