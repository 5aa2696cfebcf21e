//! The row operations that one strip's pivots call for, kept so that any strip can be given them.

use std::ops::Range;

use moonring_core::budget::Exhausted;

use super::pivots::PivotSearch;
use crate::engine::Engine;
use crate::kernel::BLOCK;
use crate::kernel::aligned::{BITS, Line};
use crate::strip::{Strip, StripMut};
use crate::words::{add, bit, flip, ones};

/// Three steps: swap the chosen rows into place; combine them into reduced rows; add to each row
/// below the reduced rows whose pivots it holds. Those last bits stay where they are, in the
/// panel's own strip, which callers pass in as `own`.
pub(super) struct Panel {
    pub(super) strip: usize,
    /// Where the pivot rows are after the swaps.
    pub(super) rows: Range<usize>,
    /// The pivot columns.
    mask: Line,
    /// The row that each of `rows` is swapped with, in turn.
    swaps: Vec<usize>,
    /// For each pivot row, the pivot rows to add to it, named by their columns.
    recipes: Vec<Line>,
}

impl Panel {
    /// Puts the reduced pivot rows at `rows` in `own`. The search counted its rows from there.
    pub(super) fn new(
        strip: usize,
        rows: Range<usize>,
        found: &PivotSearch,
        own: &mut StripMut,
    ) -> Self {
        let first = rows.start;
        let mask = found.mask();
        let mut swaps: Vec<usize> = Vec::with_capacity(rows.len());
        let mut recipes = Vec::with_capacity(rows.len());
        found.pivots().for_each(|pivot| {
            let place = first + swaps.len();
            let mut row = first + pivot.row;
            while row < place {
                row = swaps[row - first];
            }
            swaps.push(row);
            own.swap(place, row);
            let reduced = own.row(place);
            for ((word, entries), mask) in reduced.iter_mut().zip(pivot.line).zip(mask) {
                *word = entries & !mask;
            }
            flip(reduced, pivot.column);
            flip(recipes.push_mut(*pivot.line), pivot.column);
        });
        Self { strip, rows, mask, swaps, recipes }
    }

    /// The pivot columns in the whole matrix.
    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        ones(&self.mask).map(|at| self.strip * BITS + at)
    }

    /// Does the three steps to `targets`.
    pub(super) fn forward(
        &self,
        own: Strip,
        targets: &mut [StripMut],
        engine: &mut Engine,
    ) -> Result<(), Exhausted> {
        let share = engine.strips_per_task(targets.len(), 1);
        let budget = engine.budget;
        engine.each(targets.chunks_mut(share).collect(), |worker, targets| {
            worker.load(Strip::of_lines(&self.recipes), &self.mask);
            for target in targets {
                self.rows.clone().zip(&self.swaps).for_each(|(row, &with)| target.swap(row, with));
                worker.add_own_product(&mut target.rows(self.rows.clone()));
            }
            budget.check()
        })?;
        let halves = targets.iter_mut().map(|target| target.split_at(self.rows.end));
        let pairs = halves.map(|(upper, below)| (upper.into_read().rows(self.rows.clone()), below));
        engine.add_products(own.rows(self.rows.end..own.len()), &self.mask, pairs.collect())
    }

    /// Adds to each row above, in `targets`, the pivot rows whose pivots it holds in `own`.
    pub(super) fn backward(
        &self,
        own: Strip,
        targets: &mut [StripMut],
        engine: &mut Engine,
    ) -> Result<(), Exhausted> {
        let halves = targets.iter_mut().map(|target| target.split_at(self.rows.start));
        let pairs = halves.map(|(above, rest)| (rest.into_read().rows(0..self.rows.len()), above));
        engine.add_products(own.rows(0..self.rows.start), &self.mask, pairs.collect())
    }

    /// Clears the pivot columns of `own` itself, after which it can no longer steer other strips.
    pub(super) fn finish(&self, own: &mut StripMut, engine: &mut Engine) -> Result<(), Exhausted> {
        let (mut above, mut rest) = own.split_at(self.rows.start);
        let (pivot_rows, below) = rest.split_at(self.rows.len());
        below.words.fill(0);
        if self.rows.len() == 64 * above.width {
            above.words.fill(0);
            return Ok(());
        }
        let pivot_rows = pivot_rows.read();
        let budget = engine.budget;
        engine.each(above.blocks(BLOCK).collect(), |worker, mut block| {
            worker.load(block.read(), &self.mask);
            worker.add_product(pivot_rows, &mut block);
            budget.check()
        })
    }

    /// Turns a set of rows from after the three steps into the set from before with the same sum.
    /// The set holds none of the pivot rows, nor any above them.
    pub(super) fn trace_back(&self, own: Strip, set: &mut [u64]) {
        let mut added = Line::default();
        ones(set).for_each(|row| add(&mut added, own.row(row)));
        let mut chosen = added;
        for (column, recipe) in ones(&self.mask).zip(&self.recipes) {
            if bit(&added, column) {
                add(&mut chosen, recipe);
            }
        }
        for (column, row) in ones(&self.mask).zip(self.rows.clone()) {
            if bit(&chosen, column) {
                flip(set, row);
            }
        }
        for (row, &with) in self.rows.clone().zip(&self.swaps).rev() {
            if bit(set, row) != bit(set, with) {
                flip(set, row);
                flip(set, with);
            }
        }
    }
}
