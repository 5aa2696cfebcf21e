//! The sparse space: which heaps are rare.
//!
//! Give heap n the label 2 G(n) + (n + k) mod 2, where a split takes k counters, and fix a mask.
//! Call a heap *common* if its label shares an odd number of ones with the mask, else *rare*.
//! Labels add over a split, so a value that would make heap n common can only come from a split
//! into one common and one rare heap. That holds for every mask, so the choice of mask changes the
//! speed and never an answer. The mask may use the label's last bit only if all k agree mod 2.
//!
//! The Walsh-Hadamard transform of the counts of labels gives rare minus common for every mask at
//! once, and the least wins.

use moonring_core::Budget;
use moonring_core::Exhausted;

use super::cell::Cell;
use crate::heap::rules::HeapRules;

/// How many bytes of splits a vector scan passes in the time it takes to mark one split.
const BYTES_PER_MARK: usize = 48;
/// What it costs, in marks, to leave any rare heaps to the scans: more candidates turn out false.
const COST_OF_SCANNING: usize = 100;

/// A rare heap and its value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rare {
    pub(super) heap: u32,
    pub(super) value: u32,
}

#[derive(Debug, Default)]
pub(super) struct Sparse {
    mask: usize,
    /// The parity of the amounts that splits take, if they agree.
    parity: Option<usize>,
    /// How many of the heaps below `counted` have each label.
    counts: Vec<i64>,
    counted: usize,
    rare: Vec<Rare>,
    /// The rare heaps up to this size lie so close together that a scan beats visiting each.
    crowded: usize,
    /// How many rare heaps those are.
    in_crowd: usize,
}

impl Sparse {
    pub(super) fn new(rules: &HeapRules) -> Self {
        let first = rules.splits.first().map(|amount| amount % 2);
        let parity = first.filter(|&first| rules.splits.iter().all(|amount| amount % 2 == first));
        Self { parity, ..Self::default() }
    }

    #[inline(always)]
    fn label(&self, heap: usize, value: usize) -> usize {
        2 * value + (heap + self.parity.unwrap_or(0)) % 2
    }

    #[inline(always)]
    pub(super) fn is_rare(&self, heap: usize, value: usize) -> bool {
        (self.label(heap, value) & self.mask).count_ones().is_multiple_of(2)
    }

    /// Every rare heap is at most this large, or is one of [`Self::scattered`].
    #[inline(always)]
    pub(super) fn crowded(&self) -> usize {
        self.crowded
    }

    /// The rare heaps past the crowded ones, in increasing order.
    #[inline(always)]
    pub(super) fn scattered(&self) -> &[Rare] {
        if self.crowded == usize::MAX { &[] } else { &self.rare[self.in_crowd..] }
    }

    #[inline(always)]
    pub(super) fn record(
        &mut self,
        heap: usize,
        value: usize,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        if self.mask != 0 && heap > 0 && self.is_rare(heap, value) {
            budget.push(&mut self.rare, Rare { heap: heap as u32, value: value as u32 })?;
        }
        Ok(())
    }

    /// Takes the mask with the fewest rare heaps. All `values` are below `bound`, a power of two.
    pub(super) fn choose_mask<T: Cell>(
        &mut self,
        values: &[T],
        bound: usize,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        self.counts.resize(2 * bound, 0);
        for (heap, value) in values.iter().enumerate().skip(self.counted) {
            let label = self.label(heap, value.index());
            self.counts[label] += 1;
        }
        self.counted = values.len();
        let excess = walsh_hadamard(self.counts.clone());
        let masks = (0..excess.len()).step_by(if self.parity.is_some() { 1 } else { 2 });
        let best = masks.min_by_key(|&mask| excess[mask]).unwrap_or(0);
        // With over a quarter of the heaps rare the list would never pay. Mask 0 keeps none.
        let best = if -2 * excess[best] >= values.len() as i64 { best } else { 0 };
        if best != self.mask {
            self.mask = best;
            self.rare.clear();
            for (heap, value) in values.iter().enumerate() {
                self.record(heap, value.index(), budget)?;
            }
        }
        Ok(())
    }

    /// Divides the rare heaps into the crowded and the scattered, at the least cost for `heap`.
    pub(super) fn choose_crowd<T: Cell>(&mut self, heap: usize) {
        let scan = |splits: usize| splits * size_of::<T>() / BYTES_PER_MARK + COST_OF_SCANNING;
        let mut best = (scan(heap / 2), usize::MAX, 0);
        if self.mask != 0 {
            best = best.min((self.rare.len(), 0, 0));
            for (in_crowd, rare) in (1..).zip(&self.rare) {
                let crowded = rare.heap as usize;
                best = best.min((scan(crowded) + self.rare.len() - in_crowd, crowded, in_crowd));
            }
        }
        (_, self.crowded, self.in_crowd) = best;
    }
}

fn walsh_hadamard(mut terms: Vec<i64>) -> Vec<i64> {
    for level in 0..terms.len().ilog2() {
        for block in terms.chunks_exact_mut(2 << level) {
            let (low, high) = block.split_at_mut(1 << level);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
    terms
}
