//! The value of each next heap: the least value that is no option.

use fearless_simd::{Level, Simd, dispatch};
use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};

use super::cell::{Cell, FLAGS, any_xor_is, zeros};
use super::marks::{Recent, mark_rare, mark_splits};
use super::sieve::{BLOCK, Sieve};
use super::sparse::Sparse;
use crate::heap::rules::HeapRules;

/// Up to here the splits are so few that marking them all is quickest.
const FIRST_PLAN: usize = 2 * BLOCK;
/// More splits are marked one by one while heaps have more false candidates than this.
const FALSE_CANDIDATES: usize = 12;
/// Bytes of bookkeeping for each possible value.
const BYTES_PER_VALUE: usize = 48;
/// How much [`Mex::work`] is a step of a meter, so that it looks at the clock each millisecond.
const WORK_PER_STEP: u64 = 128;

/// The values so far, in cells of one width, and what speeds up the next.
#[derive(Debug)]
pub(super) struct Mex<T> {
    pub(super) values: Vec<T>,
    /// About how many processor cycles have been spent, by a count that no machine changes.
    pub(super) work: u64,
    /// The values backwards from the end, so that both heaps of a split load forwards.
    reversed: Vec<T>,
    /// A flag for each value below a power of two that exceeds all values, and so all options.
    seen: Vec<u8>,
    sparse: Sparse,
    sieve: Sieve,
    recent: Recent,
    next_plan: usize,
    /// The splits whose smaller heap is at most this are marked one by one.
    marked: usize,
    false_candidates: usize,
}

impl<T: Cell> Mex<T> {
    /// Goes on from `known`, in cells at least as wide.
    pub(super) fn new<K: Cell + Into<T>>(
        rules: &HeapRules,
        known: &[K],
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        // A block begins with its sieve, so a block that was cut short is done again.
        let known = &known[..known.len() / BLOCK * BLOCK];
        let largest = known.iter().map(|value| value.index()).max().unwrap_or(0);
        budget.ensure_room(known.len() * size_of::<T>())?;
        Ok(Self {
            values: known.iter().map(|&value| value.into()).collect(),
            work: 0,
            reversed: Vec::new(),
            seen: vec![0; (largest + 1).next_power_of_two().max(FLAGS)],
            sparse: Sparse::new(rules),
            sieve: Sieve::default(),
            recent: Recent::default(),
            next_plan: FIRST_PLAN,
            marked: FIRST_PLAN / 2,
            false_candidates: 0,
        })
    }

    /// Computes the values of the heaps below `len`. False if one of them does not fit in a cell.
    pub(super) fn extend(
        &mut self,
        rules: &HeapRules,
        len: usize,
        goal: Option<u64>,
        level: Level,
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        self.make_room(rules, len, meter.budget)?;
        dispatch!(level, simd => self.run(simd, rules, len, goal, meter))
    }

    fn make_room(
        &mut self,
        rules: &HeapRules,
        len: usize,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let more = len.saturating_sub(self.values.len());
        budget.reserve(&mut self.values, more)?;
        if !rules.splits.is_empty() && self.reversed.len() < len {
            self.reversed = Vec::new();
            self.reversed = budget.filled(T::default(), len)?;
            self.reversed.iter_mut().rev().zip(&self.values).for_each(|(to, from)| *to = *from);
        }
        Ok(())
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        rules: &HeapRules,
        len: usize,
        goal: Option<u64>,
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        for heap in self.values.len()..len {
            let steps_before = self.work / WORK_PER_STEP;
            if heap.is_multiple_of(BLOCK) {
                meter.budget.report("heaps", heap as u64, goal);
                if !rules.splits.is_empty() {
                    let largest = self.plan(rules, meter.budget)?;
                    self.work += 5 * self.sieve.run(simd, heap, largest) as u64;
                }
            }
            self.mark(simd, rules, heap);
            let value = self.least_missing(simd, rules, heap);
            let Ok(cell) = T::try_from(value) else { return Ok(false) };
            self.push(cell, meter.budget)?;
            meter.spend((self.work / WORK_PER_STEP - steps_before) as usize)?;
        }
        Ok(true)
    }

    /// Tunes the search for the next block, and gives the largest value of the last.
    #[inline(never)]
    fn plan(&mut self, rules: &HeapRules, budget: &Budget) -> Result<usize, Exhausted> {
        let heap = self.values.len();
        let bound = self.seen.len();
        if heap >= self.next_plan {
            self.next_plan = heap + heap / 2;
            self.sieve = Sieve::default();
            budget.ensure_room(Sieve::bytes(bound) + bound * BYTES_PER_VALUE)?;
            self.sparse.choose_mask(&self.values, bound, budget)?;
            self.sieve = Sieve::new(rules, &self.values, bound);
        }
        self.sparse.choose_crowd::<T>(heap);
        self.recent.forget();
        match std::mem::take(&mut self.false_candidates) / BLOCK {
            FALSE_CANDIDATES.. => self.marked += self.marked / 4 + 16,
            _ if heap >= FIRST_PLAN => self.marked -= self.marked.div_ceil(8),
            _ => {}
        }
        Ok(self.values.iter().rev().take(BLOCK).map(|value| value.index()).max().unwrap_or(0))
    }

    /// Flags the options that are cheap to find, and all that come from a scattered rare heap.
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, rules: &HeapRules, heap: usize) {
        let values = &self.values[..];
        let seen = &mut self.seen[..];
        self.sieve.options(simd, heap, seen);
        let mut marks = rules.takes.len() + seen.len() / FLAGS + 32;
        if rules.clears.last() >= Some(&heap) && rules.clears.binary_search(&heap).is_ok() {
            seen[0] = 1;
        }
        for &amount in rules.takes.iter().take_while(|&&amount| amount < heap) {
            seen[values[heap - amount].index()] = 1;
        }
        for &amount in rules.splits.iter().take_while(|&&amount| amount < heap) {
            let total = heap - amount;
            let count = self.marked.min(rules.largest_smaller(total as u64) as usize);
            let partners = partners(&self.reversed, total);
            mark_splits(seen, &values[1..=count], &partners[1..=count]);
            let rare = self.sparse.scattered();
            if rules.splits.len() > 1 && !rare.is_empty() {
                self.recent.mark_rare(simd, seen, rare, partners);
            } else {
                // An even split of a rare heap gives 0, which Grundy's game does not allow.
                let zero = seen[0];
                mark_rare(seen, rare, partners);
                if rules.unequal && total.is_multiple_of(2) {
                    seen[0] = zero;
                }
            }
            marks += count + self.sparse.scattered().len();
        }
        self.work += 2 * marks as u64;
    }

    #[inline(always)]
    fn least_missing<S: Simd>(&mut self, simd: S, rules: &HeapRules, heap: usize) -> usize {
        for chunk in 0..self.seen.len() / FLAGS {
            let mut candidates = zeros(simd, &self.seen.as_chunks().0[chunk]);
            while candidates != 0 {
                let value = chunk * FLAGS + candidates.trailing_zeros() as usize;
                if !self.some_split_gives(simd, rules, heap, value) {
                    return value;
                }
                self.false_candidates += 1;
                candidates &= candidates - 1;
            }
        }
        self.seen.len()
    }

    /// Scans all the unmarked splits that could give `value`.
    #[inline(always)]
    fn some_split_gives<S: Simd>(
        &mut self,
        simd: S,
        rules: &HeapRules,
        heap: usize,
        value: usize,
    ) -> bool {
        let last = if self.sparse.is_rare(heap, value) { heap } else { self.sparse.crowded() };
        let Ok(wanted) = T::try_from(value) else { return false };
        for &amount in rules.splits.iter().take_while(|&&amount| amount < heap) {
            let total = heap - amount;
            let last = last.min(rules.largest_smaller(total as u64) as usize);
            if last > self.marked {
                let smaller = &self.values[self.marked + 1..=last];
                let larger = &partners(&self.reversed, total)[self.marked + 1..=last];
                let found = any_xor_is(simd, smaller, larger, wanted);
                // A scan that finds its value mostly ends early.
                self.work += 40 + if found { 0 } else { size_of_val(smaller) as u64 / 32 };
                if found {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn push(&mut self, cell: T, budget: &Budget) -> Result<(), Exhausted> {
        let heap = self.values.len();
        let value = cell.index();
        self.values.push(cell);
        if let Some(mirror) = self.reversed.iter_mut().nth_back(heap) {
            *mirror = cell;
        }
        if value == self.seen.len() {
            self.seen.resize(2 * value, 0);
            self.next_plan = self.next_plan.min(heap.max(FIRST_PLAN));
        }
        self.sieve.record(heap, value);
        self.sparse.record(heap, value, budget)
    }
}

/// For each size below `total` but 0, the value of the heap that makes up the rest.
#[inline(always)]
fn partners<T>(reversed: &[T], total: usize) -> &[T] {
    &reversed[reversed.len() - 1 - total..][..total]
}
