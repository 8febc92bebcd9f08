//! A finding's box on the picture of its page.

use serde::Serialize;

use crate::report::Finding;
use crate::report::scenery::PageView;
use crate::rules;
use crate::severity::Severity;
use crate::text::words;

// All in points.
/// The least that a close-up shows of its page, and the least that it shows around the box.
const CLOSE_UP: [f32; 2] = [300.0, 96.0];
const SURROUNDINGS: f32 = 30.0;
/// Between a finding's ink and its box.
const PADDING: f32 = 2.0;
const SMALLEST_BOX: f32 = 8.0;
/// What the label of something unseen takes, with as many characters as it may have.
const LABEL_WIDTH: f32 = 230.0;
const LABEL_CHARACTERS: usize = 44;

#[derive(Clone, Serialize)]
pub struct Mark<'a> {
    id: usize,
    /// An index into the report's pages.
    page: usize,
    number: usize,
    subject: Option<&'a str>,
    rule: &'a str,
    family: &'a str,
    severity: Severity,
    message: &'a str,
    /// Left, top, width and height.
    rect: [f32; 4],
    /// The close-up's `viewBox`.
    view: String,
    /// The label of what the picture cannot show.
    unseen: Option<String>,
    label_x: f32,
}

impl<'a> Mark<'a> {
    pub fn new(id: usize, finding: &'a Finding, page: &PageView, page_index: usize) -> Mark<'a> {
        let [width, height] = page.size;
        let [left, top, right, bottom] = finding.bbox.unwrap_or([0.0, 0.0, width, height]);
        let (across, down) = (
            Stretch::boxing(left, right, width),
            Stretch::boxing(top, bottom, height),
        );
        let (view_across, view_down) = (
            across.close_up(CLOSE_UP[0], width),
            down.close_up(CLOSE_UP[1], height),
        );
        let label = words::shorten(&finding.evidence, LABEL_CHARACTERS);
        Mark {
            id,
            page: page_index,
            number: page.number,
            subject: finding.subject.as_deref(),
            rule: &finding.rule,
            family: rules::family_of(&finding.rule),
            severity: finding.severity,
            message: &finding.message,
            rect: [across.start, down.start, across.length, down.length].map(f32::round),
            view: format!(
                "{:.0} {:.0} {:.0} {:.0}",
                view_across.start, view_down.start, view_across.length, view_down.length
            ),
            unseen: finding
                .surface()
                .map(|surface| format!("{surface}: {label}")),
            label_x: across
                .start
                .min(width - LABEL_WIDTH)
                .max(view_across.start + PADDING)
                .round(),
        }
    }
}

/// A part of a page's width, or of its height.
#[derive(Clone, Copy)]
struct Stretch {
    start: f32,
    length: f32,
}

impl Stretch {
    /// What lies off the page is marked at the nearest edge.
    fn boxing(low: f32, high: f32, page: f32) -> Stretch {
        let start = (low - PADDING).min(page - SMALLEST_BOX).max(0.0);
        Stretch {
            start,
            length: ((high + PADDING).min(page) - start).max(SMALLEST_BOX),
        }
    }

    fn close_up(self, least: f32, page: f32) -> Stretch {
        let length = (self.length + SURROUNDINGS).max(least).min(page);
        let centred = self.start + self.length / 2.0 - length / 2.0;
        Stretch {
            start: centred.min(page - length).max(0.0),
            length,
        }
    }
}
