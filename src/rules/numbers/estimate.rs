use crate::paper::exhibit::table::Table;
use crate::paper::refer::{citation, pointer};
use crate::paper::{Float, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity::{self, Unit};
use crate::text::{Cue, Span};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    let paragraphs = on.paper.with_role(Role::Prose).map(|passage| passage.all());
    let sentences = paragraphs
        .filter(|paragraph| paragraph.has(Cue::Projected))
        .flat_map(Span::sentences);
    let is_own_projection = |sentence: &Span<'_>| {
        sentence.has(Cue::Projected)
            && (sentence.has(Cue::FirstPerson) || !citation::any_in(*sentence))
    };
    Outcome::of(
        sentences
            .filter(is_own_projection)
            .filter_map(|sentence| judge(on, sentence)),
    )
}

fn judge(on: &Check<'_>, sentence: Span<'_>) -> Option<Flag> {
    let paragraph = sentence.paragraph();
    // The exhibit meant is the last one pointed to, up to the end of this sentence.
    let pointers = pointer::within(paragraph.part(0..sentence.end));
    let meant = pointers.iter().rev().find_map(|pointer| {
        let mut floats = on.file.floats.iter();
        floats.find(|float| pointer.is_to(float.exhibit))
    });
    let is_of_exhibit = sentence.has(Cue::PartOfExhibit) && !sentence.has(Cue::Conditional);
    if let Some(float) = meant.filter(|float| is_of_exhibit && !is_marked(float)) {
        let label = float.exhibit.label();
        let message = format!("{label} sets projected numbers like measured ones");
        return Some(Flag::quote(sentence, message).about(label));
    }
    let has_method = paragraph.has(Cue::EstimateMethod)
        || meant.is_some_and(|float| float.caption.has(Cue::EstimateMethod));
    (projects_result(sentence) && !has_method).then(|| {
        Flag::quote(
            sentence,
            "a projected number, with no word on how it was made",
        )
    })
}

fn is_marked(float: &Float<'_>) -> bool {
    let has_sign = |text: &Span<'_>| text.as_str().contains(['†', '‡', '*', '∗']);
    let has_italics = |table: &Table| {
        table
            .cells()
            .any(|cell| cell.italic && cell.value().is_some())
    };
    float.has(Cue::EstimateMark)
        || float.texts().iter().any(has_sign)
        || float.tables.iter().any(has_italics)
}

/// Whether a number follows the words that project, as an outcome and not as an example or a
/// condition.
fn projects_result(sentence: Span<'_>) -> bool {
    /// In tokens.
    const REACH: usize = 14;
    let Some(projection) = sentence.find(Cue::Projected) else {
        return false;
    };
    let is_about_system = sentence.has_any(&[Cue::SystemMetric, Cue::Faster, Cue::Achieves]);
    let is_outcome = |number: &quantity::Quantity<'_>| {
        let between = projection.up_to(number.span);
        !matches!(number.unit, Unit::None | Unit::Count(_))
            && number.span.start >= projection.start
            && between.tokens().count() <= REACH
            && !between.has_word(&["(", "if", "when", "with"])
    };
    is_about_system && quantity::within(sentence).iter().any(is_outcome)
}
