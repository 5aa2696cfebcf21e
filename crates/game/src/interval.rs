//! The subtraction game whose amounts are all the numbers from a to b.
//!
//! Its values come in runs of a: G(n) = (n mod (a + b)) / a, rounded down. Within a period the
//! moves from n reach the end of each earlier run, and neither its own run nor that run's last copy.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::family::{Family, Misere, Play};
use crate::period::Period;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Interval {
    pub(super) least: u64,
    pub(super) most: u64,
}

impl Interval {
    /// The largest heap of value `wanted` that is at most `bound`.
    fn last_with(self, wanted: u64, bound: u64) -> Option<u64> {
        let period = self.least + self.most;
        let first = wanted.checked_mul(self.least).filter(|&first| first < period)?;
        let into_run = bound.checked_sub(first)? % period;
        Some(bound - into_run.saturating_sub(self.least.min(period - first) - 1))
    }

    fn allows(self, heap: u64, left: u64) -> bool {
        heap.checked_sub(left).is_some_and(|taken| (self.least..=self.most).contains(&taken))
    }
}

impl Family for Interval {
    fn grundy(&self, heap: u64) -> u64 {
        heap % (self.least + self.most) / self.least
    }

    fn next_play(
        &self,
        heap: u64,
        wanted: u64,
        after: Option<&Play>,
        _: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        let bound = match after.and_then(Play::left) {
            Some(left) => left.checked_sub(1),
            None => heap.checked_sub(self.least),
        };
        let left = bound.and_then(|bound| self.last_with(wanted, bound));
        Ok(left.filter(|&left| self.allows(heap, left)).map(Play::leave))
    }

    fn value_after(&self, heap: u64, play: &Play) -> Option<u64> {
        play.left().filter(|&left| self.allows(heap, left)).map(|left| self.grundy(left))
    }

    fn period(&self) -> Option<Period> {
        Some(Period::new(0, self.least + self.most, 0))
    }

    fn misere(&self) -> Misere<'_> {
        Misere::Nim
    }
}
