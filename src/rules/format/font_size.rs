use super::TEX_POINT;
use crate::geometry::{Place, commonest};
use crate::measure::typography;
use crate::paper::{Paper, Role};
use crate::rules::{Check, Checked, Flag, Outcome};
use crate::severity::Severity;

/// Type this much under the style's size, as a share, is shrunken. Word's 11 pt and TeX's 10.95 are
/// within it.
const BODY_SLACK: f32 = 0.025;
/// Captions and references may be a little smaller, in points, before anyone minds.
const SMALL_SLACK: f32 = 0.6;
/// This many full lines in a row in smaller type are a shrunken stretch, not a quotation or a note.
const STRETCH: usize = 15;

pub fn check(on: &Check<'_>) -> Checked {
    let (paper, wanted) = (on.paper, &super::measurable_style(on)?.typography);
    let body = wanted.size.ok_or("the venue sets no font size")?;
    let shrunken = |what: &str, found: f32, allowed: f32| {
        Flag::new(
            format!("{:.1} pt", found / TEX_POINT),
            format!(
                "{what} set at {:.1} pt; the style has {allowed} pt",
                found / TEX_POINT
            ),
        )
    };
    if is_small(paper.frame.size, body) {
        return Outcome::of([shrunken("the body is", paper.frame.size, body)
            .at(Place {
                page: 1,
                rect: paper.frame.block(),
            })
            .confidence(on.confidence_in(wanted.confidence))]);
    }
    let mut flags = Vec::from_iter(small_stretch(paper, body).map(|(size, place)| {
        shrunken("a stretch of the body is", size, body)
            .at(place)
            .severity(Severity::Warning)
    }));
    for (role, what, allowed) in [
        (Role::Reference, "the bibliography is", wanted.bibliography),
        (Role::Caption, "the captions are", wanted.caption),
    ] {
        let sizes = paper
            .with_role(role)
            .flat_map(|passage| passage.all().anchors())
            .map(|word| (word.size, 1));
        if let Some((found, allowed)) = commonest(sizes, 0.2)
            .zip(allowed)
            .filter(|(found, allowed)| found / TEX_POINT < allowed - SMALL_SLACK)
        {
            flags.push(
                shrunken(what, found, allowed)
                    .at(paper
                        .with_role(role)
                        .next()
                        .and_then(|first| first.all().place()))
                    .severity(Severity::Warning),
            );
        }
    }
    Outcome::of(flags)
}

pub fn is_small(found: f32, allowed: f32) -> bool {
    found / TEX_POINT < allowed * (1.0 - BODY_SLACK)
}

fn small_stretch(paper: &Paper, body: f32) -> Option<(f32, Place)> {
    let mut stretches = typography::body_stretches(paper).into_iter();
    let small =
        stretches.find(|stretch| stretch.lines >= STRETCH && is_small(stretch.size, body))?;
    Some((small.size, small.start))
}
