//! A table that grows by a saltus, and how to find an option of any value in it. The
//! [proof](super::saltus) explains the terms.

use std::ops::Range;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::rules::HeapRules;
use super::table::Table;
use crate::period::Period;

/// A larger modulus makes more options balanced. This many doublings of the least are tried.
const DOUBLINGS: u32 = 2;

/// A table with a saltus, at one modulus.
#[derive(Clone, Copy)]
pub(super) struct Growth<'a> {
    pub(super) rules: &'a HeapRules,
    pub(super) table: &'a Table,
    pub(super) period: Period,
    /// The least and the most that p F(n) - s n can be.
    deviation: (i128, i128),
    pub(super) modulus: u64,
}

impl<'a> Growth<'a> {
    /// The largest modulus for whose proof `len` values are enough, if the table has a saltus.
    pub(super) fn within(rules: &'a HeapRules, table: &'a Table, len: u64) -> Option<Self> {
        let period = table.period.filter(|period| period.saltus() > 0)?;
        let p = i128::from(period.period());
        let s = i128::from(period.saltus());
        let deviations =
            (0..period.end()).map(|n| p * i128::from(table.get(n)) - s * i128::from(n));
        let (low, high) = deviations.fold((0, 0), |(low, high), it| (it.min(low), it.max(high)));
        let carries = ((3 * high - low) / (2 * p)) as u64;
        let early = (0..period.end()).map(|heap| table.get(heap)).max().unwrap_or(0);
        let least = (carries.max(early) + 1).next_power_of_two();
        let least = least.max(1 << period.saltus().trailing_zeros());
        let at = |modulus| Self { rules, table, period, deviation: (low, high), modulus };
        (0..=DOUBLINGS).rev().map(|more| at(least << more)).find(|it| it.first_checked() <= len)
    }

    /// How many periods make a stride.
    fn periods(&self) -> u64 {
        self.modulus >> self.period.saltus().trailing_zeros()
    }

    pub(super) fn rise(&self) -> u64 {
        self.periods() * self.period.saltus()
    }

    pub(super) fn high(&self, value: u64) -> u64 {
        value & !(self.modulus - 1)
    }

    pub(super) fn stride(&self) -> u64 {
        self.periods() * self.period.period()
    }

    /// Where the straight line that is `deviation` off reaches `value`.
    fn crossing(&self, value: u64, deviation: i128) -> u64 {
        let scaled = i128::from(value) * i128::from(self.period.period()) - deviation;
        (scaled / i128::from(self.period.saltus())).max(0) as u64
    }

    /// A heap from which on no value is less than `value`.
    fn past(&self, value: u64) -> u64 {
        self.crossing(value, self.deviation.0) + 1
    }

    /// The heaps that may have this high part.
    fn near(&self, high: u64) -> Range<u64> {
        self.crossing(high, self.deviation.1).max(1)..self.past(high + self.modulus)
    }

    /// The heap from which on the proof takes over from the computed values.
    pub(super) fn first_checked(&self) -> u64 {
        let largest_amount = self.rules.largest_amount() as u64;
        largest_amount + 2 * self.past(self.modulus) + self.past(self.modulus + self.rise())
    }

    /// The heaps of an option of value `wanted`. If the table is proved, it is found for each value
    /// below the heap's own.
    pub(super) fn option(
        &self,
        heap: u64,
        wanted: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>, Exhausted> {
        let high = self.high(wanted);
        match self.balanced_option(heap, wanted, meter)? {
            None => self.shared_option(heap, wanted, high & high.wrapping_neg(), meter),
            balanced => Ok(balanced),
        }
    }

    /// Heaps whose high parts are `part`, the rest of that of `wanted`, and perhaps 0, and whose values
    /// XOR to `wanted` below the modulus.
    pub(super) fn shared_option(
        &self,
        heap: u64,
        wanted: u64,
        part: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>, Exhausted> {
        let f = |heap| self.table.get(heap);
        let with_high = |high| self.near(high).filter(move |&heap| self.high(f(heap)) == high);
        for small in std::iter::once(0).chain(with_high(0)) {
            let amounts = if small == 0 { &self.rules.splits } else { &self.rules.triples };
            for total in lefts(heap, amounts) {
                meter.spend(self.past(self.modulus) as usize)?;
                let fits = |&first: &u64| {
                    let last = f(total - small - first);
                    self.high(last) + part == self.high(wanted)
                        && (f(small) ^ f(first) ^ last ^ wanted) & (self.modulus - 1) == 0
                };
                if let Some(first) =
                    with_high(part).take_while(|first| small + first < total).find(fits)
                {
                    let leaves = [small, first, total - small - first];
                    return Ok(Some(leaves[usize::from(small == 0)..].into()));
                }
            }
        }
        Ok(None)
    }

    /// The heaps of a balanced option of value `wanted`; any two that cancel come first.
    pub(super) fn balanced_option(
        &self,
        heap: u64,
        wanted: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>, Exhausted> {
        let f = |heap| self.table.get(heap);
        let high = self.high(wanted);
        let near = self.near(high);
        // Two heaps with the same high part are less than this far apart.
        let widest =
            self.past(self.modulus) + self.past(0) + self.deviation.1 as u64 / self.period.saltus();
        for gap in 0..=widest {
            let pair = |total: u64| [(total - gap) / 2, (total - gap) / 2 + gap];
            let cancels = |&total: &u64| {
                total > gap
                    && (total - gap).is_multiple_of(2)
                    && f(pair(total)[0]) ^ f(pair(total)[1]) == wanted
            };
            if let Some(total) = lefts(heap, &self.rules.splits).filter(|_| high == 0).find(cancels)
            {
                return Ok(Some(pair(total).into()));
            }
            meter.spend((near.end - near.start) as usize * self.rules.triples.len())?;
            for total in lefts(heap, &self.rules.triples) {
                let end = near.end.min(total.saturating_sub(gap + 1));
                let first = near.start + (total ^ gap ^ near.start) % 2;
                for last in (first..end).step_by(2) {
                    let [a, b] = pair(total - last);
                    if f(a) ^ f(b) < self.modulus && f(a) ^ f(b) ^ f(last) == wanted {
                        return Ok(Some(vec![a, b, last]));
                    }
                }
            }
        }
        for total in lefts(heap, &self.rules.splits) {
            meter.spend((near.end - near.start) as usize)?;
            let fits =
                |&last: &u64| f(total - last) < self.modulus && f(total - last) ^ f(last) == wanted;
            if let Some(last) = (near.start..near.end.min(total)).find(fits) {
                return Ok(Some(vec![total - last, last]));
            }
        }
        Ok(lefts(heap, &self.rules.takes)
            .find(|&left| left > 0 && f(left) == wanted)
            .map(|left| vec![left]))
    }
}

/// What is left of `heap` after each of the amounts.
fn lefts(heap: u64, amounts: &[usize]) -> impl Iterator<Item = u64> {
    amounts.iter().map_while(move |&amount| heap.checked_sub(amount as u64))
}
