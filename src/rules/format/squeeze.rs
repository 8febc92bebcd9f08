use crate::geometry::{Place, median};
use crate::measure::spacing::{self, Letterfit, SpaceKind, Spacing};
use crate::paper::Paper;
use crate::rules::{Check, Checked, Detail, Flag, Outcome};
use crate::text::words;
use crate::venue::Gaps;

/// In lines gained: from where it is worth a note, and from where a chair minds.
const NOTED: f32 = 6.0;
const CLEAR: f32 = 15.0;
/// TeX itself shrinks a skip by up to this share to fill a page, and any gap is known only to this
/// many points.
const OWN_SHRINK: f32 = 0.3;
const SLACK: f32 = 2.0;
/// As shares: `microtype` narrows letters by up to 2%, and TeX sets a last line's spaces at their
/// natural width.
const LETTER_SLACK: f32 = 0.022;
const SPACE_SLACK: f32 = 0.08;
/// So many cut gaps of a kind, and such a share of them, show a setting and not a few `\vspace`.
const FEWEST_FOR_SETTING: usize = 3;
const SHARE_FOR_SETTING: f32 = 0.4;
/// Only the skip under a formula is measured. About every other formula has one above it too.
const BOTH_SKIPS: f32 = 1.5;
/// Each change with the gaps that show it.
const CHANGES: [(&str, &[SpaceKind]); 5] = [
    ("between paragraphs", &[SpaceKind::Paragraph]),
    (
        "around headings",
        &[
            SpaceKind::AboveSection,
            SpaceKind::BelowSection,
            SpaceKind::AboveSubsection,
            SpaceKind::BelowSubsection,
        ],
    ),
    ("around floats", &[SpaceKind::Float, SpaceKind::InnerFloat]),
    ("above captions", &[SpaceKind::Caption]),
    ("around displays", &[SpaceKind::Display]),
];

/// One way in which the paper is set tighter than the kit.
struct Gain {
    name: String,
    measure: String,
    lines: f32,
    first: Option<Place>,
}

pub fn check(on: &Check<'_>) -> Checked {
    let (paper, kit) = (on.paper, &super::measurable_style(on)?.gaps);
    if on.is_on_supplement() {
        return Err("an appendix has no page limit to gain on".into());
    }
    if kit.points.is_empty() {
        return Err("the gaps of the venue's kit are not known".into());
    }
    let spaces = spacing::spaces(paper);
    let mut gains: Vec<Gain> = CHANGES
        .iter()
        .filter_map(|(name, kinds)| tighter_gaps(paper, &spaces, kit, name, kinds))
        .collect();
    if let Some(fit) = spacing::letterfit(paper) {
        gains.extend(narrower_letters(fit, kit));
        gains.extend(narrower_spaces(paper, fit, kit));
    }
    gains.retain(|gain| gain.lines >= 1.0);
    gains.sort_by(|a, b| b.lines.total_cmp(&a.lines));
    let total: f32 = gains.iter().map(|gain| gain.lines).sum();
    if total < NOTED {
        return Outcome::of([]);
    }

    let lines = |gain: &Gain| words::count(gain.lines.round() as usize, "line");
    let named = words::list(
        gains
            .iter()
            .map(|gain| format!("{} ({})", gain.name, lines(gain))),
        "and",
    );
    let evidence: Vec<String> = gains.iter().map(|gain| gain.measure.clone()).collect();
    let place = gains.iter().find_map(|gain| gain.first).unwrap_or(Place {
        page: 1,
        rect: paper.frame.block(),
    });
    let flag = Flag::new(
        evidence.join("; "),
        format!("about {total:.0} lines were gained on the kit, by {named}"),
    )
    .at(place)
    .faint_if(total < CLEAR);
    let details = gains.iter().map(|gain| {
        Detail::new(
            lines(gain),
            Some(false),
            &gain.measure,
            gain.first.map(|place| place.page),
        )
    });
    Ok(Outcome {
        details: details.collect(),
        ..Outcome::of([flag])?
    })
}

fn tighter_gaps(
    paper: &Paper,
    spaces: &[Spacing],
    kit: &Gaps,
    name: &str,
    kinds: &[SpaceKind],
) -> Option<Gain> {
    let measured: Vec<(&Spacing, f32)> = spaces
        .iter()
        .filter(|space| kinds.contains(&space.kind))
        .filter_map(|space| Some((space, *kit.points.get(&space.kind)?)))
        .collect();
    let is_cut =
        |&&(space, usual): &&(&Spacing, f32)| usual - space.points > SLACK.max(OWN_SHRINK * usual);
    let cut: Vec<(&Spacing, f32)> = measured
        .iter()
        .filter(is_cut)
        .map(|&(space, usual)| (space, usual - space.points))
        .collect();
    let typical = median(cut.iter().map(|(_, by)| *by).collect())?;
    // Once it is plain that a setting was changed, its smaller effects count too.
    let is_setting = cut.len() >= FEWEST_FOR_SETTING
        && cut.len() as f32 >= SHARE_FOR_SETTING * measured.len() as f32;
    let counted = measured.iter().filter(|gap| is_setting || is_cut(gap));
    let mut points: f32 = counted
        .map(|(space, usual)| (usual - space.points).max(0.0) * space.columns as f32)
        .sum();
    if is_setting && kinds == [SpaceKind::Display] {
        points *= BOTH_SKIPS;
    }
    Some(Gain {
        name: format!("less room {name}"),
        measure: format!(
            "{} of {} gaps {name} are about {typical:.0} pt short",
            cut.len(),
            measured.len()
        ),
        lines: points / paper.frame.leading,
        first: Some(cut[0].0.place),
    })
}

fn narrower_letters(fit: Letterfit, kit: &Gaps) -> Option<Gain> {
    let narrower = 1.0 - fit.the / kit.the?;
    (narrower > LETTER_SLACK).then(|| Gain {
        name: "tighter or narrower letters".into(),
        measure: format!("words are {:.0}% narrower", 100.0 * narrower),
        lines: fit.lines as f32 * narrower / (1.0 - narrower),
        first: None,
    })
}

fn narrower_spaces(paper: &Paper, fit: Letterfit, kit: &Gaps) -> Option<Gain> {
    let usual = kit.word_space?;
    // A narrower face has narrower spaces too, which are counted with it.
    let expected = usual * kit.the.map_or(1.0, |the| (fit.the / the).min(1.0));
    let size = paper.frame.size;
    (fit.word_space < (1.0 - SPACE_SLACK) * expected).then(|| Gain {
        name: "narrower spaces between words".into(),
        measure: format!(
            "a space is {:.1} pt, not {:.1} pt",
            fit.word_space * size,
            usual * size
        ),
        lines: fit.spaces as f32 * (expected - fit.word_space) * size
            / paper.frame.columns[0].width(),
        first: None,
    })
}
