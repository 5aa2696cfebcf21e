//! Products with a sparse factor: each one on the left adds a row of the right.

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use super::positions::Positions;
use crate::lists::Lists;
use crate::matrix::Matrix;
use crate::words::{add, bit, flip};

impl Matrix {
    /// The product, if a factor is stored as lists. The shapes agree.
    pub(in crate::matrix) fn sparse_product(
        &self,
        other: &Self,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let product = match (&self.lists, &other.lists) {
            (None, None) => return Ok(None),
            (Some(left), None) => times_dense(left, other, budget)?,
            (Some(left), Some(right)) => times_lists(left, right, other.columns, budget)?,
            (None, Some(right)) if self.is_sparse() => {
                times_lists(&*self.row_lists(budget)?, right, other.columns, budget)?
            }
            (None, Some(right)) => {
                let right = right.transposed(other.columns, budget)?;
                times_dense(&right, &self.transpose(budget)?, budget)?.transpose(budget)?
            }
        };
        Ok(Some(product))
    }
}

fn times_dense(left: &Lists, right: &Matrix, budget: &Budget) -> Result<Matrix> {
    let mut product = Matrix::zeros_if_room(left.len(), right.columns, budget)?;
    let mut meter = budget.meter();
    for (index, mut target) in product.split_strips(0).1.enumerate() {
        let source = right.strip(index);
        for (row, terms) in left.iter().enumerate() {
            let sum = target.row(row);
            for &term in terms {
                add(sum, source.row(term as usize));
            }
            meter.spend(terms.len() + 1)?;
        }
    }
    Ok(product)
}

fn times_lists(left: &Lists, right: &Lists, columns: usize, budget: &Budget) -> Result<Matrix> {
    let mut product = Positions::new(left.len(), columns, 0, budget)?;
    let mut sum = budget.filled(0, columns.div_ceil(64))?;
    let mut meter = budget.meter();
    for (row, terms) in left.iter().enumerate() {
        let touched = || terms.iter().flat_map(|&term| right.get(term as usize));
        touched().for_each(|&column| flip(&mut sum, column as usize));
        for column in touched().map(|&column| column as usize) {
            if bit(&sum, column) {
                flip(&mut sum, column);
                product.flip(row, column)?;
            }
            meter.spend(1)?;
        }
    }
    product.finish()
}
