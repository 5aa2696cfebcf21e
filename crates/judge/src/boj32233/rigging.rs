//! Finds swaps that work, in constant memory.
//!
//! A swap changes the XOR of all values by `torus(n) ^ sphere(n)`. From 7 points on that is
//! `3n ^ (3n - 6)`: three low bits, under the run of ones that the borrow leaves. The changes of
//! fewer points are those three bits alone. So there are only about 120 changes, and one bit can
//! stand for each. A second torus with the same change adds nothing to the span, so the XOR basis
//! sees the first of each alone, and any other torus costs one test of a bit.

use moonring_game::{sphere_edges, torus_edges};
use moonring_xor as xor;

/// What swapping a torus does to the XOR of all values.
#[inline]
pub(super) fn change(count: u64) -> u64 {
    torus_edges(count) ^ sphere_edges(count)
}

/// What matters of the tori so far.
pub(super) struct Rigging {
    tori: usize,
    sum: u64,
    /// For each three low bits, the bits at which the runs of the changes seen so far end.
    seen: [u64; 8],
    changes: Vec<u64>,
    owners: Vec<usize>,
}

impl Rigging {
    pub(super) fn new() -> Self {
        Self { tori: 0, sum: 0, seen: [0; 8], changes: Vec::new(), owners: Vec::new() }
    }

    pub(super) fn add(&mut self, counts: &[u64]) {
        let mut sum = self.sum;
        for (index, &count) in counts.iter().enumerate() {
            let change = change(count);
            let seen = &mut self.seen[change as usize % 8];
            let end = (change | 7) + 1;
            debug_assert!(end.is_power_of_two());
            if *seen & end == 0 {
                *seen |= end;
                self.changes.push(change);
                self.owners.push(self.tori + index);
            }
            sum ^= torus_edges(count);
        }
        self.sum = sum;
        self.tori += counts.len();
    }

    /// Tori to swap, counted from 0 and in order, if any set works.
    pub(super) fn swaps(&self) -> Option<Vec<usize>> {
        let subset = xor::subset(&self.changes, self.sum);
        Some(subset.indices()?.iter().map(|&kept| self.owners[kept]).collect())
    }
}
