use crate::paper::Float;
use crate::paper::exhibit::plot::Axis;
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::text::quantity::{self, Unit};
use crate::text::{Cue, Text, Token};

pub fn check(on: &Check<'_>) -> Checked {
    on.require_experiments()?;
    Outcome::of(on.file.floats.iter().filter_map(|float| {
        float.axes.iter().find_map(|axis| {
            let lacks = match &axis.title {
                None => lacks_label(float, axis).then_some("label"),
                Some(title) => lacks_unit(on, float, axis, title).then_some("unit"),
            };
            let message = format!("the {} axis has no {}", axis.name(), lacks?);
            let flag = Flag::new(axis.title.clone().unwrap_or_default(), message);
            Some(flag.inside(float.exhibit, axis.rect()))
        })
    }))
}

/// Only a plot with one axis each way is judged: panels share their labels, and a lone scale is a
/// colour bar.
fn lacks_label(float: &Float<'_>, axis: &Axis) -> bool {
    let is_single = matches!(&float.axes[..], [a, b] if a.is_vertical != b.is_vertical);
    is_single && !axis.has_drawn_title && !float.caption.has(Cue::AxisMention)
}

fn lacks_unit(on: &Check<'_>, float: &Float<'_>, axis: &Axis, title: &str) -> bool {
    /// A longer title says more than the name of a quantity.
    const BARE: usize = 3;
    let is_unit = |word: Token<'_>| {
        word.as_str().len() > 1 && quantity::named(word.as_str()) != Unit::None
            || word.lower().starts_with("normali")
    };
    let title = Text::unplaced(title, on.lexicon);
    let has_unit = title.has(Cue::Unitless)
        || title.as_str().contains(['(', '[', '/'])
        || title
            .all()
            .tokens()
            .chain(float.caption.tokens())
            .any(is_unit)
        || axis
            .ticks
            .iter()
            .any(|tick| tick.text.ends_with(|c: char| !c.is_ascii_digit()));
    title.has(Cue::NeedsUnit) && title.all().word_count() <= BARE && !has_unit
}
