//! The values of a game whose moves may leave three heaps.
//!
//! For each total, a set of bits holds the values of its splits in two. A split in three is a
//! smallest heap and such a split, so a word of that set gives 64 options at once.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::growth::Growth;
use super::repeats;
use super::rules::HeapRules;
use super::table::{Cells, Engine, Table};
use crate::period::Period;

pub(super) struct Hexadecimal<'a> {
    rules: &'a HeapRules,
    values: Vec<u32>,
    /// For each total, the values of its splits in two, and in three.
    splits: Vec<[Vec<u64>; 2]>,
    /// How many words hold every XOR of values: a power of two.
    words: usize,
    /// The last pattern whose proof failed, and its modulus.
    unproved: Option<(Period, u64)>,
    work: u64,
}

impl<'a> Hexadecimal<'a> {
    pub(super) fn new(rules: &'a HeapRules) -> Self {
        Self { rules, values: Vec::new(), splits: Vec::new(), words: 1, unproved: None, work: 0 }
    }

    fn splits_of(&self, total: usize) -> [Vec<u64>; 2] {
        let mut in_two = vec![0; self.words];
        let mut in_three = vec![0; self.words];
        for smaller in 1..=total / 2 {
            insert(&mut in_two, self.values[smaller] ^ self.values[total - smaller]);
        }
        // An XOR moves whole words by its high bits. Moving the bits within them costs more, so
        // it is done once for all the smallest heaps whose values have the same low bits.
        let mut by_low_bits = vec![0; 64 * self.words];
        for (smallest, &value) in self.values.iter().enumerate().take(total / 3 + 1).skip(1) {
            let gathered = &mut by_low_bits[value as usize % 64 * self.words..][..self.words];
            for (at, word) in self.splits[total - smallest][0].iter().enumerate() {
                gathered[at ^ (value as usize / 64)] |= word;
            }
        }
        for (low_bits, gathered) in (0..).zip(by_low_bits.chunks(self.words)) {
            for (word, &more) in in_three.iter_mut().zip(gathered) {
                *word |= xor_each(more, low_bits);
            }
        }
        [in_two, in_three]
    }

    fn mex(&self, heap: usize) -> u32 {
        let mut options = vec![0; self.words];
        if self.rules.clears.binary_search(&heap).is_ok() {
            insert(&mut options, 0);
        }
        for &amount in self.rules.takes.iter().take_while(|&&amount| amount < heap) {
            insert(&mut options, self.values[heap - amount]);
        }
        for (way, amounts) in [&self.rules.splits, &self.rules.triples].into_iter().enumerate() {
            for &amount in amounts.iter().take_while(|&&amount| amount < heap) {
                let more = &self.splits[heap - amount][way];
                options.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
            }
        }
        let full = options.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full as u32 + options.get(full).map_or(0, |word| word.trailing_ones())
    }
}

impl Engine for Hexadecimal<'_> {
    fn extend(&mut self, len: usize, _: Option<u64>, meter: &mut Meter) -> Result<(), Exhausted> {
        for heap in self.values.len()..len {
            let splits = self.splits_of(heap);
            meter.budget.push(&mut self.splits, splits)?;
            let value = self.mex(heap);
            meter.budget.push(&mut self.values, value)?;
            self.words = (value as usize / 64 + 1).next_power_of_two().max(self.words);
            let steps =
                (heap + self.rules.largest_amount().min(heap) + 1000) * (self.words + 6) / 2;
            self.work += steps as u64;
            meter.progress(steps / 4, "heaps", heap)?;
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
        let len = self.values.len();
        let Some(period) = repeats::observe(&self.values, len / 2, meter)? else { return Ok(None) };
        if period.saltus() == 0 {
            return Ok(repeats::is_proved(self.rules, period, len).then_some(period));
        }
        let cells = Cells::Wide(self.values[..period.end() as usize].into());
        let table = Table { cells, period: Some(period) };
        let Some(growth) = Growth::within(self.rules, &table, len as u64) else { return Ok(None) };
        let attempt = Some((period, growth.modulus));
        let is_new = std::mem::replace(&mut self.unproved, attempt) != attempt;
        Ok((is_new && growth.is_proved(meter)?).then_some(period))
    }

    fn take(&mut self, len: usize) -> Cells {
        Cells::Wide(Cells::first(&mut self.values, len))
    }

    /// The time is cubic where the values grow.
    fn outright(&self) -> u64 {
        10_000
    }
}

fn insert(set: &mut [u64], value: u32) {
    set[value as usize / 64] |= 1 << (value % 64);
}

/// The XOR of `value` with each of a set of numbers below 64.
fn xor_each(mut set: u64, value: u32) -> u64 {
    for distance in (0..6).map(|bit| value & 1 << bit).filter(|&distance| distance != 0) {
        let lower = u64::MAX / ((1 << distance) + 1);
        set = (set & lower) << distance | (set >> distance) & lower;
    }
    set
}
