//! Large matrices with few ones, which are kept as a list for each row.
//!
//! Whether a matrix counts as sparse depends on its shape and its ones alone, and so do all answers
//! about it. How it is stored only follows from where it came from.

mod peel;
pub(crate) mod positions;
mod product;
mod reduction;
mod triangle;

use std::borrow::Cow;

use moonring_core::budget::Budget;
use moonring_core::error::Result;

pub(super) use self::reduction::Reduction;
use super::Matrix;
use crate::lists::Lists;
use crate::words::weight;

/// The most ones that a sparse matrix of this shape has. A small or narrow one is never sparse.
pub(super) fn most_ones(rows: usize, columns: usize) -> Option<usize> {
    const FEWEST_ENTRIES: usize = 1 << 22;
    const ENTRIES_PER_ONE: usize = 256;
    let entries =
        Some(rows.saturating_mul(columns)).filter(|&entries| entries >= FEWEST_ENTRIES)?;
    (entries / ENTRIES_PER_ONE).checked_sub(rows.saturating_add(columns))
}

pub(super) fn is_sparse(rows: usize, columns: usize, ones: usize) -> bool {
    most_ones(rows, columns).is_some_and(|most| ones <= most)
}

impl Matrix {
    /// From the columns of each row's ones, stored as suits them.
    pub(crate) fn from_lists(lists: Lists, columns: usize, budget: &Budget) -> Result<Self> {
        let rows = lists.len();
        Self::expect_sides(rows, columns)?;
        let stays_lists = is_sparse(rows, columns, lists.total());
        let matrix = Self { rows, columns, lists: Some(lists), ..Self::default() };
        if stays_lists { Ok(matrix) } else { matrix.into_dense(budget) }
    }

    /// Whether the sparse methods are the ones to use.
    pub(crate) fn is_sparse(&self) -> bool {
        let Some(most) = most_ones(self.rows, self.columns) else { return false };
        if let Some(lists) = &self.lists {
            return lists.total() <= most;
        }
        let mut parts = self.lines.as_flattened().chunks(1024).chain([&self.tail[..]]);
        parts.try_fold(most, |left, part| left.checked_sub(weight(part))).is_some()
    }

    /// The matrix with a bit for each entry.
    pub(crate) fn dense(&self, budget: &Budget) -> Result<Cow<'_, Self>> {
        if self.lists.is_none() {
            return Ok(Cow::Borrowed(self));
        }
        let mut dense = Self::zeros_if_room(self.rows, self.columns, budget)?;
        self.ones().for_each(|(row, column)| dense.flip(row, column));
        Ok(Cow::Owned(dense))
    }

    pub(super) fn into_dense(self, budget: &Budget) -> Result<Self> {
        if self.lists.is_none() { Ok(self) } else { Ok(self.dense(budget)?.into_owned()) }
    }

    /// The columns of each row's ones.
    pub(crate) fn row_lists(&self, budget: &Budget) -> Result<Cow<'_, Lists>> {
        if let Some(lists) = &self.lists {
            return Ok(Cow::Borrowed(lists));
        }
        let mut lists = Lists::new();
        let mut meter = budget.meter();
        for row in 0..self.rows {
            lists.push(self.ones_in(row).map(|column| column as u32), budget)?;
            meter.spend(self.words_per_row() + 1)?;
        }
        Ok(Cow::Owned(lists))
    }

    /// The rows of each column's ones.
    pub(crate) fn column_lists(&self, budget: &Budget) -> Result<Lists> {
        self.row_lists(budget)?.transposed(self.columns, budget)
    }

    /// The matrix of these columns, in this order.
    pub(crate) fn select_columns(&self, columns: &[usize], budget: &Budget) -> Result<Self> {
        self.transpose(budget)?.select_rows(columns, budget)?.transpose(budget)
    }
}
