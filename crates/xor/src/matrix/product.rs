//! Products.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::random::Random;
use moonring_core::text::counted;

use super::Matrix;
use crate::bits::BitVec;
use crate::engine::{Engine, GROUP};
use crate::kernel::aligned::{BITS, WORDS, first_ones};
use crate::words::{dot, flip};

impl Matrix {
    /// This matrix times `other`.
    ///
    /// # Errors
    /// If `other` has not a row for each column of this one, or the budget runs out.
    ///
    /// # Complexity
    /// O(rows x columns x `other`'s columns) bit operations, thousands of them at a time. With a
    /// sparse factor, a row of the other for each of its ones.
    ///
    /// ```
    /// let shear: moonring::xor::Matrix = "11\n01".parse()?;
    /// assert_eq!(shear.product(&shear, &moonring::Budget::new())?.to_string(), "10\n01\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn product(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.columns != other.rows {
            let left = self.shape();
            let right = other.shape();
            let columns = counted(self.columns, "column");
            let rows = counted(other.rows, "row");
            let cause = format!("cannot multiply {left} by {right}: {columns} against {rows}");
            return Err(Error::invalid(cause));
        }
        if let Some(result) = self.sparse_product(other, budget)? {
            debug_assert!(result.seems_product(self, other));
            return Ok(result);
        }
        let mut result = Self::zeros_if_room(self.rows, other.columns, budget)?;
        if self.rows == 0 || other.columns == 0 {
            return Ok(result);
        }
        Engine::run([self.rows, self.columns, other.columns], budget, |engine| {
            for index in 0..self.strip_count() {
                let terms = index * BITS..self.columns.min((index + 1) * BITS);
                for first in (0..other.strip_count()).step_by(GROUP) {
                    let targets = result.split_strips(first).1.take(GROUP).zip(first..);
                    let pairs = targets.map(|(c, at)| (other.strip(at).rows(terms.clone()), c));
                    let mask = first_ones(terms.len());
                    engine.add_products(self.strip(index), &mask, pairs.collect())?;
                }
                budget.report("columns", terms.end as u64, Some(self.columns as u64));
            }
            Ok(())
        })?;
        debug_assert!(result.seems_product(self, other));
        Ok(result)
    }

    /// This matrix times a vector: for each row, whether it shares an odd number of ones with it.
    ///
    /// # Errors
    /// If the vector has not a bit for each column.
    ///
    /// ```
    /// let matrix: moonring::xor::Matrix = "110\n011".parse()?;
    /// assert_eq!(matrix.apply(&"001".parse()?)?.to_string(), "01");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn apply(&self, vector: &BitVec) -> Result<BitVec> {
        if vector.len() != self.columns {
            let shape = self.shape();
            let bits = counted(vector.len(), "bit");
            return Err(Error::invalid(format!("cannot multiply {shape} by a vector of {bits}")));
        }
        Ok(self.times(vector))
    }

    /// Plain, and apart from the kernels, so that checkers can rely on it.
    pub(crate) fn times(&self, vector: &BitVec) -> BitVec {
        if let Some(lists) = &self.lists {
            let is_odd =
                |row: &[u32]| row.iter().fold(false, |odd, &at| odd ^ vector.get(at as usize));
            return lists.iter().map(is_odd).collect();
        }
        let mut image = BitVec::zeros(self.rows);
        for (index, part) in vector.words().chunks(WORDS).enumerate() {
            for (row, _) in self.strip(index).iter().enumerate().filter(|(_, row)| dot(row, part)) {
                flip(image.words_mut(), row);
            }
        }
        image
    }

    /// Freivalds's test, which a wrong product passes with a chance of 1 in 16 at most.
    pub(crate) fn seems_product(&self, left: &Self, right: &Self) -> bool {
        probes(self.columns).all(|probe| self.times(&probe) == left.times(&right.times(&probe)))
    }
}

/// A few random vectors, for the checks of debug builds.
pub(super) fn probes(len: usize) -> impl Iterator<Item = BitVec> {
    let mut random = Random::new(0);
    (0..4).map(move |_| {
        BitVec::from_words(len, (0..len.div_ceil(64)).map(|_| random.word()).collect::<Vec<_>>())
    })
}
