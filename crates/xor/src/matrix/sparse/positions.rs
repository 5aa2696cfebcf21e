//! Building a matrix from ones that come in any order, without knowing how many there will be.

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use super::most_ones;
use crate::kernel::aligned::BITS;
use crate::lists::Lists;
use crate::matrix::Matrix;
use crate::words::{add, ones};

/// The ones are listed for as long as the matrix can be sparse. One that is given twice cancels.
pub(crate) struct Positions<'a> {
    rows: usize,
    columns: usize,
    listed: Vec<[u32; 2]>,
    most_listed: usize,
    dense: Option<Matrix>,
    budget: &'a Budget,
}

impl<'a> Positions<'a> {
    /// What cannot fit is refused at once, even if only `expected` ones come.
    pub(crate) fn new(
        rows: usize,
        columns: usize,
        expected: usize,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut this =
            Self { rows, columns, listed: Vec::new(), most_listed: 0, dense: None, budget };
        if let Some(most) = most_ones(rows, columns).filter(|&most| expected <= most) {
            budget
                .ensure_room(rows.saturating_mul(4).saturating_add(expected.saturating_mul(12)))?;
            Matrix::expect_sides(rows, columns)?;
            this.most_listed = most;
        } else {
            this.make_dense()?;
        }
        Ok(this)
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// Whether an entry is 1, if that can be told before [`Self::finish`].
    #[inline]
    pub(crate) fn get(&self, row: usize, column: usize) -> Option<bool> {
        self.dense.as_ref().map(|dense| dense.get(row, column))
    }

    #[inline]
    pub(crate) fn flip(&mut self, row: usize, column: usize) -> Result<()> {
        debug_assert!(row < self.rows && column < self.columns);
        if let Some(dense) = &mut self.dense {
            dense.flip(row, column);
            return Ok(());
        }
        self.budget.push(&mut self.listed, [row as u32, column as u32])?;
        if self.listed.len() > self.most_listed { self.make_dense() } else { Ok(()) }
    }

    /// Adds `words` to a row, from the first column of a strip on.
    #[inline]
    pub(super) fn add(&mut self, row: usize, strip: usize, words: &[u64]) -> Result<()> {
        if let Some(dense) = &mut self.dense {
            add(dense.strip_mut(strip).row(row), words);
            return Ok(());
        }
        ones(words).try_for_each(|at| self.flip(row, strip * BITS + at))
    }

    #[cold]
    fn make_dense(&mut self) -> Result<()> {
        let mut dense = Matrix::zeros_if_room(self.rows, self.columns, self.budget)?;
        for [row, column] in std::mem::take(&mut self.listed) {
            dense.flip(row as usize, column as usize);
        }
        self.dense = Some(dense);
        Ok(())
    }

    /// Changes the shape to one that still has all of the ones.
    pub(crate) fn resize(&mut self, rows: usize, columns: usize) -> Result<()> {
        let old = std::mem::replace(self, Self::new(rows, columns, 0, self.budget)?).finish()?;
        old.ones().try_for_each(|(row, column)| self.flip(row, column))
    }

    pub(crate) fn finish(self) -> Result<Matrix> {
        if let Some(dense) = self.dense {
            return Ok(dense);
        }
        let lists = Lists::of_pairs(self.rows, &self.listed, self.budget)?;
        Matrix::from_lists(lists, self.columns, self.budget)
    }
}
