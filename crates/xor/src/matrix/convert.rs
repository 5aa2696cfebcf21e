//! Matrices from and to words, vectors and lists of positions.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

use super::Matrix;
use super::sparse::positions::Positions;
use crate::bits::BitVec;
use crate::kernel::aligned::BITS;
use crate::words::{clear_past, highest, ones};

impl Matrix {
    /// From `columns.div_ceil(64)` words for each row, the first column in the lowest bit. Bits
    /// past the last column are ignored.
    ///
    /// # Errors
    /// If there are more or fewer words, or as for [`Self::zeros`].
    ///
    /// ```
    /// let matrix = moonring::xor::Matrix::from_words(2, 3, &[0b011, 0b100])?;
    /// assert_eq!(matrix.to_string(), "110\n001\n");
    /// assert_eq!(matrix.to_words(), [0b011, 0b100]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_words(rows: usize, columns: usize, words: &[u64]) -> Result<Self> {
        let needed = rows as u128 * columns.div_ceil(64) as u128;
        if needed != words.len() as u128 {
            let given = words.len();
            let cause = format!("a {rows} x {columns} matrix takes {needed} words, not {given}");
            return Err(Error::invalid(cause));
        }
        let mut matrix = Self::zeros(rows, columns)?;
        let mut clean = vec![0; matrix.words_per_row()];
        for (row, words) in words.chunks_exact(clean.len().max(1)).enumerate() {
            clean.copy_from_slice(words);
            clear_past(&mut clean, columns);
            matrix.write_row(row, &clean);
        }
        Ok(matrix)
    }

    /// The words that [`Self::from_words`] takes.
    #[must_use]
    pub fn to_words(&self) -> Vec<u64> {
        let mut words = vec![0; self.rows * self.words_per_row()];
        let rows = words.chunks_exact_mut(self.words_per_row().max(1));
        rows.enumerate().for_each(|(row, words)| self.read_row(row, words));
        words
    }

    /// From its rows. Shorter ones count as followed by zeros.
    ///
    /// # Errors
    /// If a row has a one past the last column, or as for [`Self::zeros`].
    ///
    /// ```
    /// let matrix = moonring::xor::Matrix::from_rows(3, &["11".parse()?, 4.into()])?;
    /// assert_eq!(matrix.to_string(), "110\n001\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_rows(columns: usize, rows: &[BitVec]) -> Result<Self> {
        let mut matrix = Self::zeros(rows.len(), columns)?;
        let mut words = Vec::new();
        for (row, bits) in rows.iter().enumerate() {
            if let Some(last) = highest(bits.words()) {
                if last >= columns {
                    return Err(outside(row, last, rows.len(), columns));
                }
                bits.words().clone_into(&mut words);
                words.resize(matrix.words_per_row(), 0);
                matrix.write_row(row, &words);
            }
        }
        Ok(matrix)
    }

    /// The matrix with this one column.
    #[doc(hidden)]
    pub fn of_column(bits: &BitVec, budget: &Budget) -> Result<Self> {
        let mut matrix = Self::zeros_if_room(bits.len(), 1, budget)?;
        bits.ones().for_each(|row| matrix.flip(row, 0));
        Ok(matrix)
    }

    /// From the (row, column) of each one. A position given twice cancels. A large matrix with
    /// few of them stays sparse.
    ///
    /// # Errors
    /// If a position is outside the matrix, or as for [`Self::zeros`].
    ///
    /// ```
    /// let matrix = moonring::xor::Matrix::from_positions(2, 3, [(1, 2), (0, 0)])?;
    /// assert_eq!(matrix.ones().collect::<Vec<_>>(), [(0, 0), (1, 2)]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_positions(
        rows: usize,
        columns: usize,
        ones: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        let budget = Budget::new();
        let mut positions = Positions::new(rows, columns, 0, &budget)?;
        for (row, column) in ones {
            if row >= rows || column >= columns {
                return Err(outside(row, column, rows, columns));
            }
            positions.flip(row, column)?;
        }
        positions.finish()
    }

    /// The (row, column) of each one, in reading order.
    pub fn ones(&self) -> impl Iterator<Item = (usize, usize)> {
        let rows = if self.columns == 0 { 0 } else { self.rows };
        (0..rows).flat_map(|row| self.ones_in(row).map(move |column| (row, column)))
    }

    pub(crate) fn ones_in(&self, row: usize) -> impl Iterator<Item = usize> {
        let part = move |index| ones(self.strip(index).row(row)).map(move |at| index * BITS + at);
        let (strips, listed) = match &self.lists {
            Some(lists) => (0, lists.get(row)),
            None => (self.strip_count(), &[][..]),
        };
        (0..strips).flat_map(part).chain(listed.iter().map(|&column| column as usize))
    }
}

fn outside(row: usize, column: usize, rows: usize, columns: usize) -> Error {
    Error::invalid(format!("({row}, {column}) is outside a {rows} x {columns} matrix"))
}
