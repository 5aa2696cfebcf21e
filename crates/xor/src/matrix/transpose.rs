//! The transpose, a square of 64 x 64 bits at a time.

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use super::Matrix;
use crate::kernel::aligned::{BITS, WORDS};

impl Matrix {
    /// The matrix whose rows are this one's columns.
    ///
    /// # Errors
    /// If the budget runs out.
    ///
    /// ```
    /// let matrix: moonring::xor::Matrix = "110\n001".parse()?;
    /// assert_eq!(matrix.transpose(&moonring::Budget::new())?.to_string(), "10\n10\n01\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn transpose(&self, budget: &Budget) -> Result<Self> {
        if self.lists.is_some() {
            return Self::from_lists(self.column_lists(budget)?, self.rows, budget);
        }
        let mut result = Self::zeros_if_room(self.columns, self.rows, budget)?;
        for (band, target) in result.split_strips(0).1.enumerate() {
            for (index, target_rows) in target.words.chunks_mut(BITS * target.width).enumerate() {
                let source = self.strip(index).rows(band * BITS..self.rows.min((band + 1) * BITS));
                for (down, source) in source.blocks(64).enumerate() {
                    for (across, rows) in target_rows.chunks_mut(64 * target.width).enumerate() {
                        let square = transposed(source.iter().map(|row| row[across]));
                        let rows = rows.chunks_exact_mut(target.width);
                        rows.zip(square).for_each(|(row, word)| row[down] = word);
                    }
                }
                if (band + index + 1) % WORDS == 0 {
                    budget.check()?;
                }
            }
        }
        Ok(result)
    }
}

/// The transpose of up to 64 words, the missing ones being 0.
#[inline]
fn transposed(words: impl Iterator<Item = u64>) -> [u64; 64] {
    let mut square = [0; 64];
    square.iter_mut().zip(words).for_each(|(place, word)| *place = word);
    swap_corners::<32>(&mut square);
    swap_corners::<16>(&mut square);
    swap_corners::<8>(&mut square);
    swap_corners::<4>(&mut square);
    swap_corners::<2>(&mut square);
    swap_corners::<1>(&mut square);
    square
}

/// In each square of side `2 * HALF`, the upper right quarter and the lower left change places.
#[inline]
fn swap_corners<const HALF: usize>(square: &mut [u64; 64]) {
    let left_halves = u64::MAX / ((1 << HALF) + 1);
    for rows in square.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = rows.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let change = (*upper >> HALF ^ *lower) & left_halves;
            *upper ^= change << HALF;
            *lower ^= change;
        }
    }
}
