//! All that a rounded number can have been, and sums done on that.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn between(a: f64, b: f64) -> Interval {
        Interval {
            low: a.min(b),
            high: a.max(b),
        }
    }

    pub fn exactly(value: f64) -> Interval {
        Interval::between(value, value)
    }

    pub fn middle(self) -> f64 {
        (self.low + self.high) / 2.0
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn meets(self, other: Interval) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    pub fn times(self, factor: f64) -> Interval {
        Interval::between(self.low * factor, self.high * factor)
    }

    /// For positive numbers: reaching further by a factor at both ends.
    pub fn widened(self, factor: f64) -> Interval {
        Interval::between(self.low / factor, self.high * factor)
    }

    pub fn plus(self, other: Interval) -> Interval {
        Interval::between(self.low + other.low, self.high + other.high)
    }

    pub fn minus(self, other: Interval) -> Interval {
        self.plus(other.times(-1.0))
    }

    /// For a positive divisor.
    pub fn over(self, divisor: Interval) -> Interval {
        let (by_high, by_low) = (
            self.times(1.0 / divisor.high),
            self.times(1.0 / divisor.low.max(1e-12)),
        );
        Interval::between(by_high.low.min(by_low.low), by_high.high.max(by_low.high))
    }

    /// Without its sign.
    pub fn magnitude(self) -> Interval {
        let ends = Interval::between(self.low.abs(), self.high.abs());
        if self.meets(Interval::exactly(0.0)) {
            Interval::between(0.0, ends.high)
        } else {
            ends
        }
    }
}
