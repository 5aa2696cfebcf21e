//! All-but subtraction games: take any number of counters but those of a finite set.
//!
//! Every smaller heap is an option but for those few. So the value of a heap is the least whose
//! heaps are all excluded, or else one more than any so far.
//!
//! Let t be the largest excluded amount. Values first appear in increasing order, and a heap more
//! than t back is always an option. So the largest value so far is always among the last t + 1, and
//! the last 2t + 1 values decide the next, whatever is added to them all. A window of so many that
//! has come before, less some saltus, proves the period. There are finitely many such windows, so
//! one does come again (Angela Siegel, 2005).

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use moonring_core::budget::Meter;
use moonring_core::{Exhausted, Result};

use super::repeats;
use super::table::{Cells, Engine, Request, Table};
use crate::family::{Family, Misere, Play};
use crate::period::Period;

/// The amounts that may not be taken: at least one, in increasing order.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Excluded(pub(crate) Arc<[usize]>);

impl Excluded {
    fn largest(&self) -> usize {
        self.0[self.0.len() - 1]
    }
}

/// The list may be long, and each part of a sum is looked up by its rules.
impl Hash for Excluded {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.largest(), &self.0[..self.0.len().min(8)]).hash(state);
    }
}

pub(crate) struct AllBut {
    excluded: Excluded,
    pub(crate) table: Table,
}

impl AllBut {
    pub(crate) fn new(excluded: &Excluded, request: Request) -> Result<Self> {
        let mut engine = Counting { excluded, values: Vec::new(), counts: Vec::new(), work: 0 };
        Ok(Self { excluded: excluded.clone(), table: Table::new(&mut engine, request)? })
    }

    fn allows(&self, heap: u64, left: u64) -> bool {
        let is_excluded = |taken| self.excluded.0.binary_search(&taken).is_ok();
        left < heap && !usize::try_from(heap - left).is_ok_and(is_excluded)
    }
}

impl Family for AllBut {
    fn grundy(&self, heap: u64) -> u64 {
        self.table.get(heap)
    }

    /// The heaps of one value lie within t of the first, where the largest value so far reaches it.
    fn next_play(
        &self,
        heap: u64,
        wanted: u64,
        after: Option<&Play>,
        meter: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        let reach = self.excluded.largest() as u64;
        // Bisection finds a heap below `wanted` whose successor is not. No heap over t before it
        // has that value, and none over t after the successor.
        let mut low = 0;
        let mut high = heap;
        while low + 1 < high {
            let middle = low.midpoint(high);
            *if self.grundy(middle) < wanted { &mut low } else { &mut high } = middle;
        }
        let first = after.and_then(Play::left).map_or(low.saturating_sub(reach), |left| left + 1);
        for left in first..heap.min(high + reach + 1) {
            meter.spend(1)?;
            if self.grundy(left) == wanted && self.allows(heap, left) {
                return Ok(Some(Play::leave(left)));
            }
        }
        Ok(None)
    }

    fn value_after(&self, heap: u64, play: &Play) -> Option<u64> {
        play.left().filter(|&left| self.allows(heap, left)).map(|left| self.grundy(left))
    }

    fn period(&self) -> Option<Period> {
        self.table.period
    }

    fn misere(&self) -> Misere<'_> {
        Misere::Nim
    }
}

struct Counting<'a> {
    excluded: &'a Excluded,
    values: Vec<u32>,
    /// How many heaps have each value.
    counts: Vec<u32>,
    work: u64,
}

impl Engine for Counting<'_> {
    fn extend(&mut self, len: usize, _: Option<u64>, meter: &mut Meter) -> Result<(), Exhausted> {
        for heap in self.values.len()..len {
            let excluded =
                &self.excluded.0[..self.excluded.0.partition_point(|&amount| amount <= heap)];
            let barred = excluded.iter().map(|amount| self.values[heap - amount] as usize);
            let mut least = self.counts.len();
            for value in barred.clone() {
                self.counts[value] -= 1;
                least = if self.counts[value] == 0 { least.min(value) } else { least };
            }
            barred.for_each(|value| self.counts[value] += 1);
            if least == self.counts.len() {
                meter.budget.push(&mut self.counts, 0)?;
            }
            self.counts[least] += 1;
            meter.budget.push(&mut self.values, least as u32)?;
            self.work += 10 * excluded.len() as u64;
            meter.progress(1 + excluded.len(), "heaps", heap)?;
        }
        Ok(())
    }

    fn len(&self) -> usize {
        self.values.len()
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn period(&mut self, meter: &mut Meter) -> Result<Option<Period>, Exhausted> {
        repeats::observe(&self.values, 2 * self.excluded.largest(), meter)
    }

    fn take(&mut self, len: usize) -> Cells {
        Cells::Wide(Cells::first(&mut self.values, len))
    }
}
