//! The checks that searches share, with the forms of them that are made on demand.

use std::sync::OnceLock;

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use rustc_hash::FxHashSet;

use super::tableau::Tableau;
use super::tanner::Tanner;
use crate::bits::BitVec;
use crate::kernel::counting::Instructions;
use crate::matrix::Matrix;
use crate::words::is_zero;

pub(crate) struct System<'a> {
    pub(super) checks: &'a Matrix,
    pub(super) rank: usize,
    /// A word that passes the checks is trivial if it is 0, or meets each of these evenly.
    pub(super) logicals: Option<&'a Matrix>,
    /// The rows that span the trivial words, where they are known and all pass the checks.
    pub(super) stabilisers: Option<&'a Matrix>,
    pub(super) instructions: Instructions,
    tableau: OnceLock<Tableau>,
    tanner: OnceLock<Tanner>,
}

impl<'a> System<'a> {
    pub(crate) fn new(checks: &'a Matrix, rank: usize) -> Self {
        let tableau = OnceLock::new();
        let tanner = OnceLock::new();
        let instructions = Instructions::chosen();
        Self { checks, rank, logicals: None, stabilisers: None, instructions, tableau, tanner }
    }

    pub(crate) fn modulo(
        self,
        logicals: Option<&'a Matrix>,
        stabilisers: Option<&'a Matrix>,
    ) -> Self {
        Self { logicals, stabilisers, ..self }
    }

    pub(super) fn columns(&self) -> usize {
        self.checks.columns()
    }

    pub(super) fn nullity(&self) -> usize {
        self.columns() - self.rank
    }

    pub(super) fn tableau(&self, budget: &Budget) -> Result<&Tableau> {
        kept(&self.tableau, || Tableau::new(self.checks, self.logicals, budget))
    }

    /// Estimates count this whether or not another search has paid it, so as not to depend on that.
    pub(super) fn tableau_work(&self) -> f64 {
        let entries = self.checks.rows() as f64 * self.columns() as f64;
        3e4 + entries * (0.2 + self.rank as f64 / 5000.0) + 30.0 * self.columns() as f64
    }

    /// The work of one [`Tableau::exchange`].
    pub(super) fn exchange_work(&self) -> usize {
        100 + self.nullity() * (2 + self.rank / 256)
    }

    pub(super) fn tanner(&self, budget: &Budget) -> Result<&Tanner> {
        kept(&self.tanner, || Tanner::new(self.checks, budget))
    }

    /// Whether a word that passes the checks is not trivial.
    pub(super) fn is_logical(&self, word: &[usize]) -> bool {
        self.logicals.map_or(!word.is_empty(), |logicals| is_odd_on_some_row(logicals, word))
    }

    /// Whether the columns of `word` add up to 0.
    pub(super) fn passes(&self, word: &[usize]) -> bool {
        let word = BitVec::from_positions(self.columns(), word.iter().copied());
        word.is_ok_and(|word| self.checks.times(&word).count_ones() == 0)
    }

    /// For each column, whether a word of it alone would not be trivial. Every wanted word has one.
    pub(super) fn logical_columns(&self) -> Vec<bool> {
        let mut is_logical = vec![self.logicals.is_none(); self.columns()];
        self.logicals.iter().flat_map(|rows| rows.ones()).for_each(|(_, at)| is_logical[at] = true);
        is_logical
    }

    /// Some word that is not trivial, by sparse elimination.
    pub(super) fn any_word(&self, budget: &Budget) -> Result<Option<Vec<usize>>> {
        let odd_on = |row: Matrix| {
            let word = Matrix::vstack(&[self.checks, &row], budget)?.odd_on_last_row(budget)?;
            Ok(Some(word).filter(|word| self.passes(word) && self.is_logical(word)))
        };
        let Some(logicals) = self.logicals else {
            let mut is_free = vec![true; self.columns()];
            self.checks.pivot_columns(budget)?.into_iter().for_each(|at| is_free[at] = false);
            let Some(free) = is_free.iter().position(|&is_free| is_free) else { return Ok(None) };
            return odd_on(Matrix::from_positions(1, self.columns(), [(0, free)])?);
        };
        let mut words =
            (0..logicals.rows()).map(|row| odd_on(logicals.select_rows(&[row], budget)?));
        words.find_map(Result::transpose).transpose()
    }
}

fn is_odd_on_some_row(matrix: &Matrix, word: &[usize]) -> bool {
    (0..matrix.rows()).any(|row| word.iter().fold(false, |odd, &at| odd ^ matrix.get(row, at)))
}

/// A failure is not kept, since the next caller may have more budget.
fn kept<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}

/// Where each column but 0 first occurs, and the matrix of those. A lightest word needs no others.
pub(crate) fn distinct_columns(matrix: &Matrix, budget: &Budget) -> Result<(Vec<usize>, Matrix)> {
    if matrix.is_sparse() {
        let columns = matrix.column_lists(budget)?;
        budget.ensure_room(columns.len().saturating_mul(48))?;
        let mut seen = FxHashSet::default();
        let is_new = |&at: &usize| !columns.get(at).is_empty() && seen.insert(columns.get(at));
        let kept: Vec<_> = (0..columns.len()).filter(is_new).collect();
        let distinct = matrix.select_columns(&kept, budget)?;
        return Ok((kept, distinct));
    }
    let columns = matrix.transpose(budget)?;
    budget.ensure_room(columns.bytes() + columns.rows().saturating_mul(48))?;
    let words = columns.to_words();
    let mut seen = FxHashSet::default();
    let all = words.chunks_exact(columns.words_per_row().max(1)).enumerate();
    let kept: Vec<_> = all
        .filter(|(_, column)| !is_zero(column) && seen.insert(*column))
        .map(|(at, _)| at)
        .collect();
    if kept.len() == matrix.columns() {
        return Ok((kept, matrix.clone()));
    }
    let matrix = columns.select_rows(&kept, budget)?.transpose(budget)?;
    Ok((kept, matrix))
}
