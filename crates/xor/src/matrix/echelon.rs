//! Rank, reduced echelon form and kernel.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use serde::Serialize;

use super::Matrix;
use super::product::probes;
use super::sparse::{Reduction, is_sparse};
use crate::bits::BitVec;
use crate::engine::Engine;
use crate::kernel::Kernel;
use crate::lists::Lists;
use crate::matrix::eliminate::Elimination;
use crate::words::{Squeeze, clear_past, flip, is_zero, ones};

/// The reduced row echelon form of a matrix, from [`Matrix::echelon`]. It serialises without its
/// matrices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Echelon {
    #[serde(skip)]
    matrix: Matrix,
    rank: usize,
    pivots: Vec<usize>,
    #[serde(skip)]
    transform: Option<Matrix>,
}

impl Matrix {
    /// How many of the rows are independent. [`Self::into_rank`] needs half of the memory.
    ///
    /// # Errors
    /// If the budget runs out.
    ///
    /// # Complexity
    /// O(rows x columns x rank) bit operations, thousands of them at a time. For a sparse
    /// matrix, often little more than a step for each one.
    ///
    /// ```
    /// let matrix: moonring::xor::Matrix = "110\n011\n101".parse()?;
    /// assert_eq!(matrix.rank(&moonring::Budget::new())?, 2);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn rank(&self, budget: &Budget) -> Result<usize> {
        Kernel::chosen()?;
        budget.check_time()?;
        match self.small_rank() {
            Some(rank) => Ok(rank),
            None if self.is_sparse() => Reduction::rank(self, budget),
            None => Ok(self.pivot_columns(budget)?.len()),
        }
    }

    /// As many independent columns as there are. Solutions have their ones among these.
    pub(crate) fn pivot_columns(&self, budget: &Budget) -> Result<Vec<usize>> {
        if self.is_sparse() {
            return Reduction::pivot_columns(self, budget);
        }
        let dense = self.dense(budget)?;
        budget.ensure_room(dense.bytes())?;
        Engine::run(self.sides(0), budget, |engine| {
            Ok(Elimination::new(dense.copy(engine)?, engine)?.pivots().collect())
        })
    }

    /// [`Self::rank`] in the matrix's own memory.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn into_rank(self, budget: &Budget) -> Result<usize> {
        if self.lists.is_some() || self.is_sparse() {
            return self.rank(budget);
        }
        Engine::run(self.sides(0), budget, |engine| Ok(Elimination::new(self, engine)?.rank()))
    }

    /// The reduced row echelon form, with its pivots.
    ///
    /// # Errors
    /// If the budget runs out.
    ///
    /// ```
    /// let matrix: moonring::xor::Matrix = "110\n011\n101".parse()?;
    /// let echelon = matrix.echelon(&moonring::Budget::new())?;
    /// assert_eq!(echelon.matrix().to_string(), "101\n011\n000\n");
    /// assert_eq!(echelon.pivots(), [0, 1]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn echelon(&self, budget: &Budget) -> Result<Echelon> {
        let echelon = self.reduce(None, budget)?;
        debug_assert!(echelon.seems_form_of(self));
        Ok(echelon)
    }

    /// [`Self::echelon`] with an invertible square matrix that, times this one, gives the form.
    ///
    /// # Errors
    /// If the budget runs out.
    ///
    /// ```
    /// let matrix = "011\n110".parse::<moonring::xor::Matrix>()?;
    /// let budget = moonring::Budget::new();
    /// let echelon = matrix.echelon_with_transform(&budget)?;
    /// assert_eq!(&echelon.transform().unwrap().product(&matrix, &budget)?, echelon.matrix());
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn echelon_with_transform(&self, budget: &Budget) -> Result<Echelon> {
        let transform = Self::identity_if_room(self.rows, budget)?.into_dense(budget)?;
        let echelon = self.reduce(Some(transform), budget)?;
        debug_assert!(echelon.seems_form_of(self));
        Ok(echelon)
    }

    /// [`Self::echelon`] of a system, and what the same steps make of its right-hand side.
    #[doc(hidden)]
    pub fn echelon_with_side(&self, side: &BitVec, budget: &Budget) -> Result<(Echelon, BitVec)> {
        let mut echelon = self.reduce(Some(Self::of_column(side, budget)?), budget)?;
        let side = echelon.transform.take().map(|side| side.column(0));
        Ok((echelon, side.unwrap_or_default()))
    }

    /// The steps are given to `transform` too.
    fn reduce(&self, mut transform: Option<Self>, budget: &Budget) -> Result<Echelon> {
        if self.lists.is_some() {
            return self.dense(budget)?.reduce(transform, budget);
        }
        budget.ensure_room(self.bytes())?;
        let sides = self.sides(transform.as_ref().map_or(0, Self::columns));
        Engine::run(sides, budget, |engine| {
            let elimination = Elimination::new(self.copy(engine)?, engine)?;
            if let Some(transform) = &mut transform {
                elimination.forward(transform, engine)?;
                elimination.backward(transform, engine)?;
            }
            let rank = elimination.rank();
            let pivots = elimination.pivots().collect();
            Ok(Echelon { matrix: elimination.reduce(engine)?, rank, pivots, transform })
        })
    }

    /// A basis of the vectors that this matrix takes to 0, one to a row.
    ///
    /// Each row has a one in its own column without a pivot, and in no other such column. The
    /// pivots are those of [`Self::echelon`], unless the matrix is large and sparse.
    ///
    /// # Errors
    /// If the budget runs out.
    ///
    /// ```
    /// let matrix: moonring::xor::Matrix = "1100\n0110".parse()?;
    /// assert_eq!(matrix.kernel(&moonring::Budget::new())?.to_string(), "1110\n0001\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn kernel(&self, budget: &Budget) -> Result<Self> {
        Kernel::chosen()?;
        budget.check_time()?;
        let kernel = match self.small_kernel() {
            Some(kernel) => kernel,
            None if self.is_sparse() => Reduction::kernel(self, budget)?,
            None => {
                let least = self.columns.saturating_sub(self.rows);
                let is_listed = is_sparse(least, self.columns, least.saturating_mul(self.rows + 1));
                budget.ensure_room(least.saturating_mul(if is_listed {
                    8
                } else {
                    self.columns / 8
                }))?;
                self.echelon(budget)?.into_kernel(budget)?
            }
        };
        debug_assert!(
            (0..kernel.rows.min(4)).all(|at| is_zero(self.times(&kernel.row(at)).words()))
        );
        Ok(kernel)
    }

    /// A basis of [`Self::kernel`] modulo the row space of `trivial`.
    ///
    /// For the two matrices of a CSS code, these are its logical operators of one type.
    ///
    /// # Errors
    /// If the two differ in width, or the budget runs out.
    ///
    /// ```
    /// let hamming: moonring::xor::Matrix = "1010101\n0110011\n0001111".parse()?;
    /// assert_eq!(hamming.kernel_modulo(&hamming, &moonring::Budget::new())?.to_string(), "1110000\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn kernel_modulo(&self, trivial: &Self, budget: &Budget) -> Result<Self> {
        self.expect_width_of(trivial)?;
        if self.is_sparse() && self.product(&trivial.transpose(budget)?, budget)?.count_ones() == 0
        {
            // Just one word of each class is 0 on the pivots of the trivial ones.
            let mut is_free = vec![true; self.columns];
            trivial.pivot_columns(budget)?.into_iter().for_each(|column| is_free[column] = false);
            let free: Vec<_> = (0..self.columns).filter(|&column| is_free[column]).collect();
            let basis = self.select_columns(&free, budget)?.kernel(budget)?;
            let mut words = Lists::new();
            for row in 0..basis.rows {
                words.push(basis.ones_in(row).map(|at| free[at] as u32), budget)?;
            }
            return Self::from_lists(words, self.columns, budget);
        }
        let both = Self::vstack(&[trivial, &self.kernel(budget)?], budget)?;
        let echelon = both.transpose(budget)?.echelon(budget)?;
        let first = echelon.pivots.partition_point(|&row| row < trivial.rows);
        both.select_rows(&echelon.pivots[first..], budget)
    }

    pub(crate) fn expect_width_of(&self, other: &Self) -> Result<()> {
        if self.columns == other.columns {
            return Ok(());
        }
        let first = counted(self.columns, "column");
        let second = other.columns;
        let cause = format!(
            "the rows of the first matrix have {first}, but those of the second have {second}"
        );
        Err(Error::invalid(cause))
    }

    /// The size of an elimination with `more` columns beside the matrix.
    pub(super) fn sides(&self, more: usize) -> [usize; 3] {
        [self.rows, self.columns.saturating_add(more), self.rows.min(self.columns)]
    }
}

impl Echelon {
    /// The form. It has the original's shape, with the rows of zeros last.
    #[must_use]
    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The column of the first one of each row that is not 0.
    #[must_use]
    pub fn pivots(&self) -> &[usize] {
        &self.pivots
    }

    /// The number of pivots.
    #[must_use]
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The transform, if it came from [`Matrix::echelon_with_transform`].
    #[must_use]
    pub fn transform(&self) -> Option<&Matrix> {
        self.transform.as_ref()
    }

    /// The form and the transform, without copying them.
    #[must_use]
    pub fn into_matrices(self) -> (Matrix, Option<Matrix>) {
        (self.matrix, self.transform)
    }

    /// A free unknown is itself, and the unknown of a pivot is the sum of the free ones in its row.
    fn into_kernel(self, budget: &Budget) -> Result<Matrix> {
        let columns = self.matrix.columns;
        let nullity = columns - self.rank;
        if !is_sparse(nullity, columns, self.matrix.count_ones() + nullity) {
            return self.into_kernel_columns(budget)?.transpose(budget);
        }
        let rows_of = self.matrix.column_lists(budget)?;
        let mut basis = Lists::new();
        for free in (0..columns).filter(|column| self.pivots.binary_search(column).is_err()) {
            let pivots = rows_of.get(free).iter().map(|&row| self.pivots[row as usize] as u32);
            basis.push(pivots.chain([free as u32]), budget)?;
        }
        Matrix::from_lists(basis, columns, budget)
    }

    /// The same as columns, a word at a time.
    fn into_kernel_columns(self, budget: &Budget) -> Result<Matrix> {
        let columns = self.matrix.columns;
        let mut basis = Matrix::zeros_if_room(columns, columns - self.rank(), budget)?;
        let mut free = vec![u64::MAX; self.matrix.words_per_row()];
        clear_past(&mut free, columns);
        self.pivots.iter().for_each(|&pivot| flip(&mut free, pivot));
        for (at, column) in ones(&free).enumerate() {
            basis.flip(column, at);
        }
        let squeezes: Vec<_> = free.iter().map(|&mask| Squeeze::new(mask)).collect();
        let mut words = free.clone();
        let mut packed = vec![0; basis.words_per_row() + 1];
        for (row, &pivot) in self.pivots.iter().enumerate() {
            self.matrix.read_row(row, &mut words);
            packed.fill(0);
            let mut filled = 0;
            for index in (0..free.len()).filter(|&index| free[index] != 0) {
                let bits = u128::from(squeezes[index].apply(words[index])) << (filled % 64);
                packed[filled / 64] |= bits as u64;
                packed[filled / 64 + 1] |= (bits >> 64) as u64;
                filled += free[index].count_ones() as usize;
            }
            basis.write_row(pivot, &packed[..packed.len() - 1]);
            budget.check()?;
        }
        Ok(basis)
    }

    /// Whether each row starts at its pivot, and random vectors that the form takes to 0 are taken
    /// to 0 by `original`, and the transform seems to lead from one to the other.
    fn seems_form_of(&self, original: &Matrix) -> bool {
        let starts_at = |(row, &pivot)| self.matrix.row(row).ones().next() == Some(pivot);
        let agrees = |mut probe| {
            for row in self.matrix.times(&probe).ones() {
                let Some(&pivot) = self.pivots.get(row) else { return false };
                probe.set(pivot, !probe.get(pivot));
            }
            [&self.matrix, original].iter().all(|matrix| is_zero(matrix.times(&probe).words()))
        };
        self.pivots.iter().enumerate().all(starts_at)
            && probes(original.columns).all(agrees)
            && self.transform.iter().all(|transform| self.matrix.seems_product(transform, original))
    }
}
