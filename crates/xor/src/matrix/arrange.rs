//! Sums of matrices, and matrices made of the rows of others.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

use super::Matrix;
use super::sparse::is_sparse;
use crate::lists::{self, Lists};
use crate::words::add;

impl Matrix {
    /// The XOR of the two, entry by entry.
    ///
    /// # Errors
    /// If their shapes differ, or the budget runs out.
    ///
    /// ```
    /// let (first, second): (moonring::xor::Matrix, _) = ("110".parse()?, "011".parse()?);
    /// assert_eq!(first.sum(&second, &moonring::Budget::new())?.to_string(), "101\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn sum(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if (self.rows, self.columns) != (other.rows, other.columns) {
            let cause = format!("cannot add {} and {}", self.shape(), other.shape());
            return Err(Error::invalid(cause));
        }
        match (&self.lists, &other.lists) {
            (Some(first), Some(second)) => {
                let mut sum = Lists::new();
                for (first, second) in first.iter().zip(second.iter()) {
                    sum.push(lists::sum(first, second), budget)?;
                }
                return Self::from_lists(sum, self.columns, budget);
            }
            (Some(_), None) => return other.sum(self, budget),
            (None, _) => {}
        }
        budget.ensure_room(self.bytes())?;
        let mut sum = self.clone();
        if other.lists.is_some() {
            other.ones().for_each(|(row, column)| sum.flip(row, column));
        }
        add(sum.lines.as_flattened_mut(), other.lines.as_flattened());
        add(&mut sum.tail, &other.tail);
        Ok(sum)
    }

    /// The matrix of these rows, in this order.
    ///
    /// # Errors
    /// If there is no such row, or the budget runs out.
    ///
    /// ```
    /// let matrix: moonring::xor::Matrix = "110\n011".parse()?;
    /// assert_eq!(matrix.select_rows(&[1, 1], &moonring::Budget::new())?.to_string(), "011\n011\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn select_rows(&self, rows: &[usize], budget: &Budget) -> Result<Self> {
        if let Some(row) = rows.iter().find(|&&row| row >= self.rows) {
            return Err(Error::invalid(format!("row {row} is outside a {} matrix", self.shape())));
        }
        let ones =
            self.lists.as_ref().map(|lists| rows.iter().map(|&row| lists.get(row).len()).sum());
        let mut rows = rows.iter().map(|&row| (self, row));
        Self::gathered(rows.len(), self.columns, ones, &mut rows, budget)
    }

    /// The rows of each of `parts`, one matrix below another.
    ///
    /// # Errors
    /// If their widths differ, or the budget runs out.
    ///
    /// ```
    /// use moonring::{Budget, xor::Matrix};
    ///
    /// let (top, bottom): (Matrix, Matrix) = ("110".parse()?, "011".parse()?);
    /// assert_eq!(Matrix::vstack(&[&top, &bottom], &Budget::new())?.to_string(), "110\n011\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn vstack(parts: &[&Self], budget: &Budget) -> Result<Self> {
        let columns = parts.first().map_or(0, |first| first.columns);
        if let Some(other) = parts.iter().find(|part| part.columns != columns) {
            let cause = format!("cannot put {} below {}", other.shape(), parts[0].shape());
            return Err(Error::invalid(cause));
        }
        let mut rows = parts.iter().flat_map(|&part| (0..part.rows).map(move |row| (part, row)));
        let has_lists = parts.iter().any(|part| part.lists.is_some());
        let ones = has_lists.then(|| parts.iter().map(|part| part.count_ones()).sum());
        Self::gathered(parts.iter().map(|part| part.rows).sum(), columns, ones, &mut rows, budget)
    }

    /// `ones` is how many the rows have, if some come from lists.
    fn gathered(
        rows: usize,
        columns: usize,
        ones: Option<usize>,
        sources: &mut dyn Iterator<Item = (&Self, usize)>,
        budget: &Budget,
    ) -> Result<Self> {
        if ones.is_some_and(|ones| is_sparse(rows, columns, ones)) {
            let mut lists = Lists::new();
            for (source, from) in sources {
                lists.push(source.ones_in(from).map(|column| column as u32), budget)?;
            }
            return Self::from_lists(lists, columns, budget);
        }
        let mut matrix = Self::zeros_if_room(rows, columns, budget)?;
        let mut words = vec![0; if rows == 0 { 0 } else { matrix.words_per_row() }];
        let mut meter = budget.meter();
        for (row, (source, from)) in sources.enumerate() {
            source.read_row(from, &mut words);
            matrix.write_row(row, &words);
            meter.spend(words.len() / 4 + 1)?;
        }
        Ok(matrix)
    }
}
