//! Linear systems and inverses.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::Matrix;
use super::sparse::Reduction;
use crate::bits::BitVec;
use crate::engine::Engine;
use crate::kernel::aligned::BITS;
use crate::matrix::eliminate::Elimination;
use crate::solution::{Contradiction, Inverse, Solution};
use crate::words::{flip, is_zero, ones};

impl Matrix {
    /// Some `x` for which this matrix times `x` is `side`, or the rows that add up to 0 = 1.
    ///
    /// The unknowns of columns without a pivot are 0. Adding rows of [`Self::kernel`] gives all
    /// other solutions.
    ///
    /// # Errors
    /// If `side` has not a bit for each row, or the budget runs out.
    ///
    /// ```
    /// use moonring::{Budget, xor::Matrix};
    ///
    /// let matrix: Matrix = "101\n011\n110".parse()?;
    /// let solved = matrix.solve(&"011".parse()?, &Budget::new())?;
    /// assert_eq!(solved.solution().unwrap().to_string(), "010");
    /// let refuted = matrix.solve(&"111".parse()?, &Budget::new())?;
    /// assert_eq!(refuted.certificate(), Some(&[0, 1, 2][..]));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn solve(&self, side: &BitVec, budget: &Budget) -> Result<Solution> {
        self.expect_side(side.len(), "bit")?;
        let sides = Self::of_column(side, budget)?;
        let answer = self.solve_in(sides, budget)?.map(|x| x.column(0));
        debug_assert!(answer.verify(self, side));
        Ok(answer)
    }

    /// [`Self::solve`] for each column of `sides` at once. It is solvable if all of them are.
    ///
    /// # Errors
    /// If `sides` has another number of rows, or the budget runs out.
    ///
    /// ```
    /// use moonring::{Budget, xor::Matrix};
    ///
    /// let (matrix, sides): (Matrix, Matrix) = ("11\n01".parse()?, "100\n011".parse()?);
    /// let answer = matrix.solve_many(&sides, &Budget::new())?;
    /// assert_eq!(answer.solution().unwrap().to_string(), "111\n011\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn solve_many(&self, sides: &Self, budget: &Budget) -> Result<Solution<Self>> {
        self.expect_side(sides.rows, "row")?;
        budget.ensure_room(sides.bytes())?;
        let answer = self.solve_in(sides.clone(), budget)?;
        debug_assert!(answer.seems_right(self, sides));
        Ok(answer)
    }

    /// The inverse; or, for a singular matrix, rows that add up to 0 as a certificate.
    ///
    /// # Errors
    /// If the matrix is not square, or the budget runs out.
    ///
    /// ```
    /// let matrix: moonring::xor::Matrix = "110\n100\n011".parse()?;
    /// let answer = matrix.inverse(&moonring::Budget::new())?;
    /// assert_eq!(answer.matrix().unwrap().to_string(), "010\n110\n111\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn inverse(&self, budget: &Budget) -> Result<Inverse> {
        if self.rows != self.columns {
            let cause =
                format!("only a square matrix has an inverse, and this is {}", self.shape());
            return Err(Error::invalid(cause));
        }
        let sides = Self::identity_if_room(self.rows, budget)?;
        let answer = self.solve_in(sides, budget)?;
        debug_assert!(answer.seems_right(self, &Self::identity(self.rows)?));
        Ok(Inverse::of(answer))
    }

    fn expect_side(&self, len: usize, unit: &str) -> Result<()> {
        if len == self.rows {
            return Ok(());
        }
        let side = counted(len, unit);
        let rows = counted(self.rows, "row");
        Err(Error::invalid(format!("the right-hand side has {side}, but the matrix has {rows}")))
    }

    /// Solves in the memory of `sides`.
    fn solve_in(&self, sides: Self, budget: &Budget) -> Result<Solution<Self>> {
        if self.is_sparse() {
            return self.solve_sparse(&sides, budget);
        }
        let dense = self.dense(budget)?;
        let mut sides = sides.into_dense(budget)?;
        budget.ensure_room(dense.bytes())?;
        let (pivots, contradiction) = Engine::run(self.sides(sides.columns), budget, |engine| {
            let elimination = Elimination::new(dense.copy(engine)?, engine)?;
            elimination.forward(&mut sides, engine)?;
            let stray = sides.first_one_from(elimination.rank());
            if stray.is_none() {
                elimination.backward(&mut sides, engine)?;
            }
            let refute = |(row, side)| Contradiction { rows: elimination.origin_of(row), side };
            Ok((elimination.pivots().collect::<Vec<_>>(), stray.map(refute)))
        })?;
        let outcome = match contradiction {
            Some(contradiction) => Err(contradiction),
            None => Ok(sides.spread(&pivots, self.columns, budget)?),
        };
        Ok(Solution::new(outcome, pivots.len(), self.columns))
    }

    /// A certificate is itself a solution: of the transpose, with the side as one more equation.
    fn solve_sparse(&self, sides: &Self, budget: &Budget) -> Result<Solution<Self>> {
        let (solutions, rank) = Reduction::solve(self, sides, budget)?;
        let wrong = self.product(&solutions, budget)?.sum(sides, budget)?;
        let first_wrong = (0..wrong.rows).filter_map(|row| wrong.ones_in(row).next()).min();
        let Some(side) = first_wrong else {
            return Ok(Solution::new(Ok(solutions), rank, self.columns));
        };
        let mut equations = self.column_lists(budget)?;
        equations.push(sides.column(side).ones().map(|row| row as u32), budget)?;
        let equations = Self::from_lists(equations, self.rows, budget)?;
        let rows = equations.odd_on_last_row(budget)?;
        Ok(Solution::new(Err(Contradiction { rows, side }), rank, self.columns))
    }

    /// The columns of a word that meets the last row oddly and all others evenly, if there is one.
    /// Otherwise they are of some other word.
    pub(crate) fn odd_on_last_row(&self, budget: &Budget) -> Result<Vec<usize>> {
        let mut side = Self::zeros_if_room(self.rows, 1, budget)?;
        side.flip(self.rows - 1, 0);
        Ok(self.solve_where_possible(&side, budget)?.0.ones().map(|(column, _)| column).collect())
    }

    /// A column for each side, which solves it if anything does; and the rank.
    pub(crate) fn solve_where_possible(
        &self,
        sides: &Self,
        budget: &Budget,
    ) -> Result<(Self, usize)> {
        if self.is_sparse() {
            return Reduction::solve(self, sides, budget);
        }
        let dense = self.dense(budget)?;
        budget.ensure_room(dense.bytes() + sides.bytes())?;
        let mut sides = sides.dense(budget)?.into_owned();
        let pivots: Vec<_> = Engine::run(self.sides(sides.columns), budget, |engine| {
            let elimination = Elimination::new(dense.copy(engine)?, engine)?;
            elimination.forward(&mut sides, engine)?;
            elimination.backward(&mut sides, engine)?;
            Ok(elimination.pivots().collect())
        })?;
        Ok((sides.spread(&pivots, self.columns, budget)?, pivots.len()))
    }

    /// The row and column of a one at or below the row `first`, in the leftmost column with any.
    fn first_one_from(&self, first: usize) -> Option<(usize, usize)> {
        (0..self.strip_count()).find_map(|index| {
            let rows = self.strip(index).rows(first..self.rows).iter().zip(first..);
            let (column, row) =
                rows.filter_map(|(words, row)| Some((ones(words).next()?, row))).min()?;
            Some((row, index * BITS + column))
        })
    }

    /// A matrix of `rows` rows: this one's first few at `places`, and zeros between.
    fn spread(self, places: &[usize], rows: usize, budget: &Budget) -> Result<Self> {
        if places.len() == rows && rows == self.rows {
            return Ok(self);
        }
        let mut spread = Self::zeros_if_room(rows, self.columns, budget)?;
        for (index, mut target) in spread.split_strips(0).1.enumerate() {
            for (words, &place) in self.strip(index).iter().zip(places) {
                target.row(place).copy_from_slice(words);
            }
        }
        Ok(spread)
    }

    pub(crate) fn rows_cancel(&self, rows: &[usize]) -> bool {
        let mut sum = BitVec::zeros(self.columns);
        let mut add = |row: usize| match self.lists {
            Some(_) => self.ones_in(row).for_each(|column| flip(sum.words_mut(), column)),
            None => sum ^= &self.row(row),
        };
        rows.iter().all(|&row| (row < self.rows).then(|| add(row)).is_some())
            && is_zero(sum.words())
    }
}
