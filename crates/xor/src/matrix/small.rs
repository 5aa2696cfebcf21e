//! Matrices whose rows are one word each. Setting up the kernels would take longer than all of this.

use moonring_core::bits::members;
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::Matrix;
use crate::kernel::Kernel;

/// With more rows than this the kernels are quicker.
const MOST_ROWS: usize = 64;

/// The reduced echelon form, with its rows in the order of their discovery.
struct Reduced {
    rows: [u64; MOST_ROWS],
    /// The pivot columns.
    pivots: u64,
}

impl Reduced {
    fn of(words: &[u64]) -> Self {
        let mut all = [0; MOST_ROWS];
        let rows = &mut all[..words.len()];
        rows.copy_from_slice(words);
        let mut pivots = 0;
        for at in 0..rows.len() {
            let row = rows[at];
            if row != 0 {
                let pivot = row.trailing_zeros();
                for other in &mut *rows {
                    *other ^= row & (*other >> pivot & 1).wrapping_neg();
                }
                rows[at] = row;
                pivots |= 1 << pivot;
            }
        }
        Self { rows: all, pivots }
    }
}

impl Matrix {
    fn is_small(&self) -> bool {
        self.rows <= MOST_ROWS && self.columns <= 64
    }

    pub(super) fn small_rank(&self) -> Option<usize> {
        self.is_small().then(|| Reduced::of(&self.tail).pivots.count_ones() as usize)
    }

    /// [`Self::kernel`] if the matrix is so small that no budget matters.
    #[doc(hidden)]
    #[must_use]
    pub fn small_kernel(&self) -> Option<Self> {
        if !self.is_small() || self.columns == 0 {
            return None;
        }
        let Reduced { rows, pivots } = Reduced::of(&self.tail);
        let basis = members(!pivots & u64::MAX >> (64 - self.columns)).map(|free| {
            let with_it = rows[..self.rows].iter().filter(|&&row| row >> free & 1 == 1);
            with_it.fold(1 << free, |word, row| word | row & row.wrapping_neg())
        });
        let tail: Vec<u64> = basis.collect();
        Some(Self { rows: tail.len(), columns: self.columns, tail, ..Self::default() })
    }

    /// The rank of each matrix of a stack: the first `rows` rows, the next as many, and so on.
    ///
    /// # Errors
    /// If the rows do not divide so, or the budget runs out.
    ///
    /// ```
    /// let stack: moonring::xor::Matrix = "110\n011\n101\n101".parse()?;
    /// assert_eq!(stack.ranks(2, &moonring::Budget::new())?, [2, 1]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn ranks(&self, rows: usize, budget: &Budget) -> Result<Vec<usize>> {
        Kernel::chosen()?;
        if rows == 0 || !self.rows.is_multiple_of(rows) {
            let all = counted(self.rows, "row");
            return Err(Error::invalid(format!(
                "{all} cannot be cut into matrices of {rows} each"
            )));
        }
        let mut ranks = budget.filled(0, self.rows / rows)?;
        let mut meter = budget.meter();
        for (index, rank) in ranks.iter_mut().enumerate() {
            let own = index * rows..(index + 1) * rows;
            *rank = if rows <= MOST_ROWS && self.words_per_row() == 1 {
                Reduced::of(&self.tail[own]).pivots.count_ones() as usize
            } else {
                self.select_rows(&own.collect::<Vec<_>>(), budget)?.into_rank(budget)?
            };
            meter.progress(8 * rows, "matrices", index)?;
        }
        Ok(ranks)
    }
}
