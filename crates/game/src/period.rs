//! How a game's values repeat.

use std::fmt;

/// A proved period: G(n + period) = G(n) + saltus for all n from the preperiod on. Each is the
/// least. It prints as `period 12 from heap 71`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    start: u64,
    length: u64,
    saltus: u64,
}

impl Period {
    pub(super) const fn new(preperiod: u64, period: u64, saltus: u64) -> Self {
        Self { start: preperiod, length: period, saltus }
    }

    /// The heap from which the values repeat.
    #[must_use]
    pub fn preperiod(&self) -> u64 {
        self.start
    }

    /// How many heaps apart they repeat.
    #[must_use]
    pub fn period(&self) -> u64 {
        self.length
    }

    /// How much they grow in each period. It is 0 in every octal and every subtraction game.
    #[must_use]
    pub fn saltus(&self) -> u64 {
        self.saltus
    }

    /// The least heap that repeats an earlier one.
    pub(super) fn end(self) -> u64 {
        self.start + self.length
    }

    /// The heap below [`Self::end`] that this one repeats, and how much the value has grown since.
    #[inline]
    pub(super) fn reduce(self, heap: u64) -> (u64, u64) {
        if heap < self.end() {
            return (heap, 0);
        }
        let past = heap - self.start;
        (self.start + past % self.length, past / self.length * self.saltus)
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "period {}", self.length)?;
        if self.saltus > 0 {
            write!(f, " and saltus {}", self.saltus)?;
        }
        write!(f, " from heap {}", self.start)
    }
}
