//! What lies above and below a caption, and could be its figure or table.

use crate::geometry::Rect;
use crate::layout::{Block, ExhibitKind, Frame, Furniture, Line, SAME_LEFT, Sheet};

/// The furthest that a table's rule or a figure's ink usually lies from its caption, in points.
const CAPTION_GAP: f32 = 45.0;
/// A blank border may put a figure this far off.
const FURTHEST: f32 = 3.0 * CAPTION_GAP;
/// No figure or table is lower than this, in points.
const LEAST_HEIGHT: f32 = 8.0;

/// What lies on one side of a caption, up to the next running text.
#[derive(Clone, Copy)]
pub struct Side {
    pub rect: Rect,
    /// From the caption to the nearest ink, or rule for a table.
    pub gap: f32,
}

/// A caption on its page.
pub struct Surroundings<'a> {
    pub kind: ExhibitKind,
    pub caption: &'a Block,
    pub sheet: &'a Sheet,
    pub frame: &'a Frame,
    /// The boxes of the page's headings and other captions.
    pub stops: Vec<Rect>,
}

impl Surroundings<'_> {
    /// The candidates above and below the caption.
    pub fn sides(&self) -> [Option<Side>; 2] {
        let own = self.caption.rect;
        let others = self.sheet.blocks.iter().filter(|block| block.rect != own);
        let text: Vec<Rect> = others
            .filter(|block| is_running_text(block, self.sheet, self.frame))
            .map(|block| block.rect)
            .collect();
        let ((left, right), (top, bottom)) = (self.across(&text), self.down(&text));
        [
            Rect::new(left, top, right, own.top),
            Rect::new(left, own.bottom, right, bottom),
        ]
        .map(|room| self.ruled_table(room).or_else(|| self.anything_in(room)))
    }

    /// How far left and right the float may reach.
    fn across(&self, text: &[Rect]) -> (f32, f32) {
        /// Floats often stand out of their column by this many points.
        const OVERHANG: f32 = 6.0;
        /// A caption under this share of its column's width leaves room for another.
        const NARROW: f32 = 0.9;
        let (own, column) = (self.caption.rect, self.sheet.extent(self.caption.column));
        // One of several captions under a float that spans the page may lie within a column and
        // still reach past it.
        let shares_row = self.stops.iter().any(|stop| {
            (stop.top - own.top).abs() < SAME_LEFT
                && stop.width() < NARROW * column.width()
                && stop.union(column).width() > column.width() + 2.0 * OVERHANG
        });
        let room = if shares_row {
            self.frame.block().union(column)
        } else {
            column
        };
        let Rect {
            mut left,
            mut right,
            ..
        } = room.union(own).grown(OVERHANG);
        // Text that flows around the float, or another float beside it, takes half the way to it.
        let is_beside =
            |other: &&Rect| other.shared_height(own) > 0.0 && other.shared_width(own) < 0.0;
        for other in text.iter().chain(&self.stops).filter(is_beside) {
            if other.right < own.left {
                left = left.max((other.right + own.left) / 2.0);
            } else {
                right = right.min((other.left + own.right) / 2.0);
            }
        }
        (left, right)
    }

    /// How far up and down the float may reach.
    fn down(&self, text: &[Rect]) -> (f32, f32) {
        /// The share of the narrower of two boxes that puts one over the other.
        const OVERLAP: f32 = 0.25;
        let own = self.caption.rect;
        let (mut top, mut bottom) = (self.highest(), self.sheet.rect.bottom);
        let paragraphs = text.iter().filter(|&&rect| !self.is_cell(rect));
        let is_in_the_way =
            |stop: &&Rect| stop.shared_width(own) > OVERLAP * stop.width().min(own.width());
        for stop in paragraphs.chain(&self.stops).filter(is_in_the_way) {
            if stop.centre_y() < own.top {
                top = top.max(stop.bottom.min(own.top));
            } else if stop.centre_y() > own.bottom {
                bottom = bottom.min(stop.top.max(own.bottom));
            }
        }
        (top, bottom)
    }

    /// The highest that a float on this page may start.
    fn highest(&self) -> f32 {
        /// Most styles start their text within this share of the page's height. In a short paper
        /// whose pages all open with floats, the measured top lies lower.
        const LOWEST_TOP: f32 = 0.095;
        /// In points: how far a float may stand above the text, and how near it comes to a running
        /// head.
        const OVERHANG: f32 = 12.0;
        const UNDER_HEAD: f32 = 5.0;
        let own = self.caption.rect;
        let text_top = self
            .frame
            .block()
            .top
            .min(own.top)
            .min(LOWEST_TOP * self.sheet.rect.bottom);
        let heads = self
            .sheet
            .furniture(Furniture::Head)
            .filter(|head| head.rect.bottom < own.top);
        heads
            .map(|head| head.rect.bottom + UNDER_HEAD)
            .fold(text_top - OVERHANG, f32::max)
    }

    /// Whether a paragraph is a table's cell: wider rules lie above it, below it, and by the
    /// caption.
    fn is_cell(&self, text: Rect) -> bool {
        /// A cell is padded by at least this many points.
        const PADDING: f32 = 1.5;
        let frames = |rule: &Rect| {
            rule.grown(SAME_LEFT).shared_width(text) >= text.width()
                && text.left - rule.left > PADDING
        };
        let rules = || self.sheet.rules().filter(frames);
        self.kind == ExhibitKind::Table
            && rules().any(|rule| rule.vertical_gap(self.caption.rect) < CAPTION_GAP)
            && rules().any(|rule| rule.top < text.top)
            && rules().any(|rule| rule.top > text.bottom)
    }

    fn ruled_table(&self, room: Rect) -> Option<Side> {
        /// A footnote's rule or a fraction bar is under this share of the table's widest rule.
        const FRAMING: f32 = 0.6;
        if self.kind != ExhibitKind::Table {
            return None;
        }
        let mut rules: Vec<Rect> = self
            .sheet
            .rules()
            .filter(|&rule| fits(rule, room))
            .collect();
        let widest = rules.iter().map(|rule| rule.width()).fold(0.0, f32::max);
        rules.retain(|rule| rule.width() > FRAMING * widest);
        let ruled = Rect::around(rules.iter().copied());
        rules.extend(self.rows_outside(ruled, room));
        self.side(&rules, room)
            .filter(|side| side.gap < CAPTION_GAP && ruled.height() > LEAST_HEIGHT)
    }

    /// The rows right above the first rule or below the last, in a table that is open there.
    fn rows_outside(&self, ruled: Rect, room: Rect) -> Vec<Rect> {
        const MOST_ROWS: usize = 3;
        let is_row = |line: &&Line| {
            line.widest_gap() > line.size
                && !line.text.starts_with(char::is_lowercase)
                && room.holds_centre_of(line.rect)
                && ruled.grown(SAME_LEFT).shared_width(line.rect) >= line.rect.width()
        };
        let (mut table, mut rows) = (ruled, Vec::new());
        for _ in 0..MOST_ROWS {
            let touches = |line: &&Line| {
                !table.holds_centre_of(line.rect) && table.vertical_gap(line.rect) < 0.7 * line.size
            };
            let touching = self.sheet.lines().filter(touches).filter(is_row);
            rows.extend(touching.map(|line| line.rect));
            table = table.union(Rect::around(rows.iter().copied()));
        }
        rows
    }

    fn anything_in(&self, room: Rect) -> Option<Side> {
        let drawn = self
            .sheet
            .ink()
            .chain(self.sheet.labels.iter().map(|label| label.rect));
        let mut rects: Vec<Rect> = drawn.filter(|&rect| fits(rect, room)).collect();
        // Text alone is weaker evidence than a figure's ink: it may be a formula of the next
        // paragraph.
        let doubt = if self.kind == ExhibitKind::Figure && !rects.is_empty() {
            0.0
        } else {
            CAPTION_GAP
        };
        rects.extend(
            self.sheet
                .blocks
                .iter()
                .map(|block| block.rect)
                .filter(|&rect| fits(rect, room)),
        );
        let side = self.side(&rects, room).filter(|side| side.gap < FURTHEST)?;
        Some(Side {
            gap: side.gap + doubt,
            ..side
        })
    }

    fn side(&self, rects: &[Rect], room: Rect) -> Option<Side> {
        let gap = rects
            .iter()
            .map(|rect| rect.vertical_gap(self.caption.rect))
            .min_by(f32::total_cmp)?;
        let all = Rect::around(rects.iter().copied());
        Some(Side {
            rect: Rect {
                top: all.top.max(room.top),
                bottom: all.bottom.min(room.bottom),
                ..all
            },
            gap,
        })
    }
}

fn fits(rect: Rect, room: Rect) -> bool {
    /// An image's blank border may reach this many points over its neighbours.
    const BORDER: f32 = 40.0;
    room.holds_centre_of(rect) && rect.height() < room.height() + BORDER
}

pub fn is_running_text(block: &Block, sheet: &Sheet, frame: &Frame) -> bool {
    /// A quotation is set no smaller than this share of the body.
    const SMALLEST: f32 = 0.88;
    /// As a share of the column.
    const WIDE: f32 = 0.85;
    /// How far a line hangs out, in points, and how far it is indented, in ems.
    const HANG: f32 = 3.0;
    const INDENT: f32 = 2.2;
    let (column, opening) = (sheet.extent(block.column), &block.first().text);
    let prose = block.lines.iter().filter(|line| line.is_prose()).count();
    let is_subcaption = opening.starts_with('(') && opening.find(')') == Some(2);
    if prose * 2 < block.lines.len() || block.size() <= SMALLEST * frame.size || is_subcaption {
        return false;
    }
    if block.rect.width() > WIDE * column.width() && prose >= 2 {
        return true;
    }
    // A paragraph's last line, or one that flows around a figure.
    let is_at_edge = (-HANG..INDENT * frame.size).contains(&(block.rect.left - column.left));
    frame.is_body_size(block.size()) && (is_at_edge || prose > 2)
}

/// Parts a table and a figure that both claim the space between their captions. A table's rules are
/// all equally long.
pub fn divide(table: Rect, caption: Rect, figure: Rect, sheet: &Sheet) -> Option<(Rect, Rect)> {
    /// In points.
    const CLEARANCE: f32 = 2.0;
    let rules = sheet
        .rules()
        .filter(|&rule| table.grown(SAME_LEFT).holds_centre_of(rule));
    let nearest = rules.clone().max_by(|a, b| {
        a.shared_height(caption)
            .total_cmp(&b.shared_height(caption))
    })?;
    let is_alike = |rule: &Rect| {
        (rule.left - nearest.left).abs() < SAME_LEFT
            && (rule.right - nearest.right).abs() < SAME_LEFT
    };
    let table = Rect::around(rules.filter(is_alike));
    let figure = if caption.top < table.top {
        Rect {
            top: table.bottom + CLEARANCE,
            ..figure
        }
    } else {
        Rect {
            bottom: table.top - CLEARANCE,
            ..figure
        }
    };
    (table.height() > LEAST_HEIGHT && figure.height() > LEAST_HEIGHT).then_some((table, figure))
}
