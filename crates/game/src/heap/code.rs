//! Finding the moves of a take-and-break game, from a heap of any size to a given value.
//!
//! Moves come in this order: by how many heaps they leave, then by the amount taken, then by the
//! smaller heaps. With a period and no saltus, all values repeat once a smaller heap is past the
//! preperiod, so a whole period without a match shows that none follows. No search for that heap
//! looks at more than a preperiod and a period, however large the whole.

use std::ops::RangeInclusive;
use std::sync::Arc;

use moonring_core::budget::Meter;
use moonring_core::{Exhausted, Result};

use super::engine::Octal;
use super::growth::Growth;
use super::hexadecimal::Hexadecimal;
use super::rules::HeapRules;
use super::table::{Request, Table};
use crate::family::{Family, Misere, Play};
use crate::period::Period;

/// With a saltus, listing moves means trying every split in three, so it stops at this heap.
const LARGEST_LISTED: u64 = 100_000;

/// A game that a code describes, with its values.
pub(crate) struct Code {
    rules: Arc<HeapRules>,
    pub(crate) table: Table,
}

/// So many counters, to be left as so many heaps.
#[derive(Clone, Copy)]
struct Split {
    total: u64,
    heaps: u64,
    /// No heap may be smaller.
    least: u64,
}

impl Code {
    pub(crate) fn new(rules: &Arc<HeapRules>, request: Request) -> Result<Self> {
        let table = if rules.triples.is_empty() {
            Table::new(
                &mut Octal::new(rules, moonring_core::simd::level(), request.budget)?,
                request,
            )
        } else {
            Table::new(&mut Hexadecimal::new(rules), request)
        };
        Ok(Self { rules: Arc::clone(rules), table: table? })
    }

    /// The sizes from `first` to `last` that can give a first match.
    fn worth_trying(&self, first: u64, last: u64) -> RangeInclusive<u64> {
        let period = self.table.period.filter(|period| period.saltus() == 0);
        first..=period.map_or(last, |it| last.min(first.max(it.preperiod()) + it.period()))
    }

    /// The first heaps of a split whose values XOR to `wanted`. They come after `after`, unless
    /// that is empty.
    fn first_split(
        &self,
        Split { total, heaps, least }: Split,
        wanted: u64,
        after: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>, Exhausted> {
        if heaps == 1 {
            return Ok((after.is_empty() && self.grundy(total) == wanted).then(|| vec![total]));
        }
        let most = if heaps == 2 { self.rules.largest_smaller(total) } else { total / heaps };
        let mut after_it = after.get(1..).unwrap_or_default();
        for smallest in self.worth_trying(after.first().copied().unwrap_or(least), most) {
            meter.spend(1)?;
            let rest = total - smallest;
            let wanted = wanted ^ self.grundy(smallest);
            let after = std::mem::take(&mut after_it);
            if (heaps > 2 || self.grundy(rest) == wanted)
                && let Some(mut leaves) = self.first_split(
                    Split { total: rest, heaps: heaps - 1, least: smallest },
                    wanted,
                    after,
                    meter,
                )?
            {
                leaves.insert(0, smallest);
                return Ok(Some(leaves));
            }
        }
        Ok(None)
    }
}

impl Family for Code {
    #[inline]
    fn grundy(&self, heap: u64) -> u64 {
        self.table.get(heap)
    }

    fn next_play(
        &self,
        heap: u64,
        wanted: u64,
        after: Option<&Play>,
        meter: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        if heap > LARGEST_LISTED && self.period().is_some_and(|period| period.saltus() > 0) {
            return Err(Exhausted::MaxHeap);
        }
        if after.is_none() && wanted == 0 && self.rules.allows(heap, &[]) {
            return Ok(Some(Play::leave(0)));
        }
        let after = after.and_then(Play::leaves).unwrap_or_default();
        for heaps in after.len().max(1)..=3 {
            let mut after = if heaps == after.len() { after } else { &[] };
            let least = if after.is_empty() { 0 } else { heap - after.iter().sum::<u64>() };
            let amounts = self.rules.amounts(heaps);
            let amounts = &amounts[amounts.partition_point(|&amount| (amount as u64) < least)..];
            for &amount in amounts.iter().take_while(|&&amount| (amount as u64) < heap) {
                let split = Split { total: heap - amount as u64, heaps: heaps as u64, least: 1 };
                if let Some(leaves) =
                    self.first_split(split, wanted, std::mem::take(&mut after), meter)?
                {
                    return Ok(Some(Play::Leave(leaves)));
                }
            }
        }
        Ok(None)
    }

    fn lowering_play(
        &self,
        heap: u64,
        wanted: u64,
        meter: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        // A proof covers the heaps that are enough for its own modulus, and so for a larger one.
        if let Some(growth) = Growth::within(&self.rules, &self.table, heap)
            && let Some(mut leaves) = growth.option(heap, wanted, meter)?
        {
            leaves.sort_unstable();
            return Ok(Some(Play::Leave(leaves)));
        }
        self.next_play(heap, wanted, None, meter)
    }

    fn value_after(&self, heap: u64, play: &Play) -> Option<u64> {
        let leaves = play.leaves()?;
        let value = || leaves.iter().fold(0, |sum, &left| sum ^ self.grundy(left));
        self.rules.allows(heap, leaves).then(value)
    }

    fn period(&self) -> Option<Period> {
        self.table.period
    }

    fn misere(&self) -> Misere<'_> {
        if self.rules.is_subtraction() { Misere::Nim } else { Misere::Wild(&*self.rules) }
    }
}
