//! Boxes and transforms, in points from a page's top left.

use serde::Serialize;

/// An upright box. The y axis points down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    /// The box that every union starts from: it holds nothing and meets nothing.
    pub const NOWHERE: Rect = Rect::new(f32::MAX, f32::MAX, f32::MIN, f32::MIN);

    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn around(rects: impl IntoIterator<Item = Rect>) -> Rect {
        rects.into_iter().fold(Rect::NOWHERE, Rect::union)
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn area(self) -> f32 {
        self.width().max(0.0) * self.height().max(0.0)
    }

    pub fn centre_x(self) -> f32 {
        (self.left + self.right) / 2.0
    }

    pub fn centre_y(self) -> f32 {
        (self.top + self.bottom) / 2.0
    }

    /// A hairline is not empty: it has no area, but it has a place.
    pub fn is_empty(self) -> bool {
        !(self.left <= self.right && self.top <= self.bottom)
    }

    pub fn unless_empty(self) -> Option<Rect> {
        (!self.is_empty()).then_some(self)
    }

    /// The room between two boxes, one above the other; negative when they overlap.
    pub fn vertical_gap(self, other: Rect) -> f32 {
        -self.shared_height(other)
    }

    pub fn with_point(self, x: f32, y: f32) -> Rect {
        self.union(Rect::new(x, y, x, y))
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect::new(
            least(self.left, other.left),
            least(self.top, other.top),
            most(self.right, other.right),
            most(self.bottom, other.bottom),
        )
    }

    pub fn intersection(self, other: Rect) -> Rect {
        Rect::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    pub fn grown(self, by: f32) -> Rect {
        Rect::new(
            self.left - by,
            self.top - by,
            self.right + by,
            self.bottom + by,
        )
    }

    pub fn meets(self, other: Rect) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn holds_point(self, x: f32, y: f32) -> bool {
        self.left <= x && x <= self.right && self.top <= y && y <= self.bottom
    }

    pub fn holds_centre_of(self, other: Rect) -> bool {
        self.holds_point(other.centre_x(), other.centre_y())
    }

    /// The width that both boxes span; negative when there is a gap between them.
    pub fn shared_width(self, other: Rect) -> f32 {
        self.intersection(other).width()
    }

    /// The height that both boxes span; negative when there is a gap between them.
    pub fn shared_height(self, other: Rect) -> f32 {
        self.intersection(other).height()
    }
}

/// A box on a page. Pages are physical and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub page: usize,
    pub rect: Rect,
}

/// An affine transform `[a b c d e f]`, as PDF writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix(pub [f32; 6]);

impl Matrix {
    pub const IDENTITY: Matrix = Matrix([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn translation(x: f32, y: f32) -> Matrix {
        Matrix([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// This transform followed by `outer`.
    pub fn then(self, outer: Matrix) -> Matrix {
        let ([a, b, c, d, e, f], [p, q, r, s, t, u]) = (self.0, outer.0);
        Matrix([
            a * p + b * r,
            a * q + b * s,
            c * p + d * r,
            c * q + d * s,
            e * p + f * r + t,
            e * q + f * s + u,
        ])
    }

    pub fn point(self, x: f32, y: f32) -> (f32, f32) {
        let [a, b, c, d, e, f] = self.0;
        (a * x + c * y + e, b * x + d * y + f)
    }

    /// The upright box around a transformed box.
    pub fn rect(self, r: Rect) -> Rect {
        [
            (r.left, r.top),
            (r.right, r.top),
            (r.left, r.bottom),
            (r.right, r.bottom),
        ]
        .into_iter()
        .map(|(x, y)| self.point(x, y))
        .fold(Rect::NOWHERE, |all, (x, y)| all.with_point(x, y))
    }

    pub fn x_scale(self) -> f32 {
        (self.0[0] * self.0[0] + self.0[1] * self.0[1]).sqrt()
    }

    pub fn y_scale(self) -> f32 {
        (self.0[2] * self.0[2] + self.0[3] * self.0[3]).sqrt()
    }
}

/// The commonest of some weighted measures, with values up to `tolerance` apart counted as one.
pub fn commonest(measures: impl IntoIterator<Item = (f32, usize)>, tolerance: f32) -> Option<f32> {
    let mut sorted: Vec<(f32, usize)> = measures
        .into_iter()
        .filter(|m| m.0.is_finite() && m.1 > 0)
        .collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut start, mut weight, mut best) = (0, 0, (0, 0..0));
    for end in 0..sorted.len() {
        weight += sorted[end].1;
        while sorted[end].0 - sorted[start].0 > tolerance {
            weight -= sorted[start].1;
            start += 1;
        }
        if weight > best.0 {
            best = (weight, start..end + 1);
        }
    }
    let mut seen = 0;
    let median = sorted[best.1].iter().find(|m| {
        seen += m.1;
        seen * 2 >= best.0
    });
    median.map(|m| m.0)
}

pub fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// As `f32::min`, unless `own` is not a number. It is one instruction, and runs for each glyph.
fn least(own: f32, other: f32) -> f32 {
    if other < own { other } else { own }
}

fn most(own: f32, other: f32) -> f32 {
    if other > own { other } else { own }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commonest_measure_ignores_outliers_and_jitter() {
        let measures = [(11.95, 1), (11.96, 1), (11.94, 1), (18.0, 2), (f32::NAN, 9)];
        assert_eq!(commonest(measures, 0.1), Some(11.95));
        assert_eq!(commonest([], 0.1), None);
    }

    #[test]
    fn transforms_apply_left_to_right() {
        let moved_then_doubled =
            Matrix::translation(1.0, 2.0).then(Matrix([2.0, 0.0, 0.0, 2.0, 0.0, 0.0]));
        assert_eq!(moved_then_doubled.point(0.0, 0.0), (2.0, 4.0));
    }
}
