//! Blocked Gaussian elimination, in place.
//!
//! The matrix is taken a strip of 512 columns at a time. [`pivots`] chooses the strip's pivot rows
//! and finds how they combine into reduced ones. Every other row then needs exactly the reduced
//! rows whose pivots it holds, so its own bits in the strip are the left factor of one product,
//! which clears 512 columns at once. Nearly all of the time goes into those products.
//!
//! Each step is an invertible row operation, and each is kept in a [`Panel`]. So the steps can be
//! given later to right-hand sides, or to the far strips of a wide matrix, which a rank may never
//! need; and they can be traced backwards, to name the rows that made a row of zeros. Clearing above
//! the pivots comes last, from the right, where it costs nothing for strips that are all pivots.

mod panel;
mod pivots;

use moonring_core::budget::Exhausted;
use panel::Panel;

use super::Matrix;
use crate::engine::{Engine, GROUP};
use crate::kernel::aligned::BITS;
use crate::strip::StripMut;
use crate::words::{flip, ones};

/// A matrix in the middle of its elimination, with the steps so far.
pub(super) struct Elimination {
    matrix: Matrix,
    panels: Vec<Panel>,
    /// How many strips, from the left, have been given all of the steps.
    done: usize,
}

impl Elimination {
    /// Finds all of the pivots.
    pub(super) fn new(matrix: Matrix, engine: &mut Engine) -> Result<Self, Exhausted> {
        let mut this = Self { matrix, panels: Vec::new(), done: 0 };
        let rows = this.matrix.rows();
        let strips = this.matrix.strip_count();
        let mut search = pivots::PivotSearch::default();
        // These strips hold all the pivots of most matrices.
        let mut group = (rows / BITS + 2).min(GROUP);
        while this.done < strips && this.rank() < rows {
            let start = this.done;
            this.catch_up(group, engine)?;
            this.eliminate_from(start, &mut search, engine)?;
            group = GROUP;
        }
        Ok(this)
    }

    pub(super) fn rank(&self) -> usize {
        self.panels.last().map_or(0, |panel| panel.rows.end)
    }

    /// The pivot columns, in order.
    pub(super) fn pivots(&self) -> impl Iterator<Item = usize> {
        self.panels.iter().flat_map(Panel::columns)
    }

    /// Gives the steps so far to the next `count` strips.
    fn catch_up(&mut self, count: usize, engine: &mut Engine) -> Result<(), Exhausted> {
        let (left, right) = self.matrix.split_strips(self.done);
        let mut targets: Vec<_> = right.take(count).collect();
        for panel in &self.panels {
            panel.forward(left(panel.strip), &mut targets, engine)?;
        }
        self.done += targets.len();
        Ok(())
    }

    /// Finds the pivots in the strips from `start` that have caught up.
    fn eliminate_from(
        &mut self,
        start: usize,
        search: &mut pivots::PivotSearch,
        engine: &mut Engine,
    ) -> Result<(), Exhausted> {
        let rows = self.matrix.rows();
        let columns = self.matrix.columns();
        let mut rank = self.rank();
        let mut strips: Vec<_> =
            self.matrix.split_strips(start).1.take(self.done - start).collect();
        for index in start..self.done {
            let (own, targets) = strips[index - start..].split_first_mut().expect("it is in range");
            let lower = own.read().rows(rank..rows);
            let width = (columns - index * BITS).min(BITS);
            let found = search.run(lower, width, &mut engine.worker.factor, engine.budget)?;
            if found == 0 {
                continue;
            }
            let panel = Panel::new(index, rank..rank + found, search, own);
            panel.forward(own.read(), targets, engine)?;
            rank = panel.rows.end;
            self.panels.push(panel);
            engine.budget.report("columns", (index * BITS + width) as u64, Some(columns as u64));
        }
        engine.budget.check()
    }

    /// Gives `other`, which has as many rows, the steps that clear below the pivots.
    pub(super) fn forward(&self, other: &mut Matrix, engine: &mut Engine) -> Result<(), Exhausted> {
        for panel in &self.panels {
            let own = self.matrix.strip(panel.strip);
            in_groups(other.split_strips(0).1, |targets| panel.forward(own, targets, engine))?;
            engine.budget.report("rows", panel.rows.end as u64, Some(self.rank() as u64));
        }
        Ok(())
    }

    /// Gives `other`, after [`Self::forward`], the steps that clear above the pivots.
    pub(super) fn backward(
        &self,
        other: &mut Matrix,
        engine: &mut Engine,
    ) -> Result<(), Exhausted> {
        for panel in self.panels.iter().rev() {
            let own = self.matrix.strip(panel.strip);
            in_groups(other.split_strips(0).1, |targets| panel.backward(own, targets, engine))?;
            report_backward(panel, self.rank(), engine);
        }
        Ok(())
    }

    /// The reduced row echelon form.
    pub(super) fn reduce(mut self, engine: &mut Engine) -> Result<Matrix, Exhausted> {
        while self.done < self.matrix.strip_count() && !self.panels.is_empty() {
            self.catch_up(GROUP, engine)?;
        }
        for panel in self.panels.iter().rev() {
            let mut strips = self.matrix.split_strips(panel.strip).1;
            let mut own = strips.next().expect("a panel has a strip");
            in_groups(strips, |targets| panel.backward(own.read(), targets, engine))?;
            panel.finish(&mut own, engine)?;
            report_backward(panel, self.rank(), engine);
        }
        Ok(self.matrix)
    }

    /// The rows of the original matrix whose sum became `row`, one of the zeros below the pivots.
    pub(super) fn origin_of(&self, row: usize) -> Vec<usize> {
        let mut set = vec![0; self.matrix.rows().div_ceil(64)];
        flip(&mut set, row);
        for panel in self.panels.iter().rev() {
            panel.trace_back(self.matrix.strip(panel.strip), &mut set);
        }
        ones(&set).collect()
    }
}

fn report_backward(panel: &Panel, rank: usize, engine: &Engine) {
    engine.budget.report("pivots", (rank - panel.rows.start) as u64, Some(rank as u64));
}

fn in_groups<'a>(
    strips: impl Iterator<Item = StripMut<'a>>,
    mut work: impl FnMut(&mut [StripMut<'a>]) -> Result<(), Exhausted>,
) -> Result<(), Exhausted> {
    let mut strips = strips.peekable();
    while strips.peek().is_some() {
        work(&mut strips.by_ref().take(GROUP).collect::<Vec<_>>())?;
    }
    Ok(())
}
