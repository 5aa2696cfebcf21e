//! Sparse elimination: a triangle that costs nothing, and a core of what it leaves.
//!
//! Clearing the triangle's places from the spare vectors gives the **core** (the Schur complement).
//! It is a matrix like any other: sparse again if it has few ones, and else for the dense kernels.
//! A question is carried to the core through the triangle, and its answer back.
//!
//! Peeling sets aside from the shorter side, so the core of a wide matrix is far wider still. If it
//! is dense too, only a sample of its places is kept. That is exact: the sums of spare vectors that
//! vanish on the sample are cleared in their turn, and places where they leave anything join it.

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use moonring_core::random::Random;

use super::peel::{Peeling, Pivot, peel};
use super::triangle::{Lanes, Triangle};
use crate::lists::Lists;
use crate::matrix::Matrix;

pub(in crate::matrix) struct Reduction<'a> {
    rows: usize,
    columns: Lists,
    /// Their vectors are columns, and their places rows.
    pivots: Vec<Pivot>,
    /// It has no row of zeros.
    core: Matrix,
    core_rows: Vec<u32>,
    core_columns: Vec<u32>,
    budget: &'a Budget,
}

impl<'a> Reduction<'a> {
    /// The core may lack columns that are sums of its others, unless it `needs_all_columns`.
    fn new(matrix: &Matrix, needs_all_columns: bool, budget: &'a Budget) -> Result<Self> {
        let rows = matrix.row_lists(budget)?;
        let columns = rows.transposed(matrix.columns(), budget)?;
        let used = |lists: &Lists| lists.iter().filter(|list| !list.is_empty()).count();
        let is_wide = used(&columns) >= used(&rows);
        let (vectors, places) = if is_wide { (&*rows, &columns) } else { (&columns, &*rows) };
        let peeling = peel(vectors, places, budget)?;
        let sweep = Sweep { vectors, places: places.len(), peeling: &peeling, budget };
        let (kept, core) = sweep.core(!(is_wide && needs_all_columns))?;
        let Peeling { mut pivots, spare_vectors, .. } = peeling;
        let (core, core_rows, core_columns) = if is_wide {
            pivots.reverse();
            for pivot in &mut pivots {
                std::mem::swap(&mut pivot.vector, &mut pivot.place);
            }
            (core.transpose(budget)?, spare_vectors, kept)
        } else {
            (core, kept, spare_vectors)
        };
        let used = used_rows(&core);
        let core_rows = used.iter().map(|&row| core_rows[row]).collect();
        let core = if used.len() < core.rows() { core.select_rows(&used, budget)? } else { core };
        Ok(Self { rows: matrix.rows(), columns, pivots, core, core_rows, core_columns, budget })
    }

    fn triangle(&self, kept: &[u32]) -> Result<Triangle<'_>> {
        Triangle::new(&self.columns, self.rows, &self.pivots, kept, self.budget)
    }

    pub(in crate::matrix) fn rank(matrix: &Matrix, budget: &'a Budget) -> Result<usize> {
        let Self { pivots, core, .. } = Self::new(matrix, false, budget)?;
        Ok(pivots.len() + core.into_rank(budget)?)
    }

    /// As [`Matrix::pivot_columns`].
    pub(in crate::matrix) fn pivot_columns(
        matrix: &Matrix,
        budget: &'a Budget,
    ) -> Result<Vec<usize>> {
        let Self { pivots, core, core_columns, .. } = Self::new(matrix, false, budget)?;
        let of_core = core.pivot_columns(budget)?.into_iter().map(|at| core_columns[at]);
        let all = pivots.iter().map(|pivot| pivot.vector).chain(of_core);
        Ok(all.map(|column| column as usize).collect())
    }

    /// As [`Matrix::solve_where_possible`].
    pub(in crate::matrix) fn solve(
        matrix: &Matrix,
        sides: &Matrix,
        budget: &'a Budget,
    ) -> Result<(Matrix, usize)> {
        let this = Self::new(matrix, false, budget)?;
        let sides = sides.transpose(budget)?;
        let lanes = Lanes { ones: Some(&sides), sums: None };
        let core_sides =
            this.triangle(&this.core_rows)?.remainders(lanes, usize::MAX)?.unwrap_or_default();
        let (of_core, rank) = this.core.solve_where_possible(&core_sides, budget)?;
        let of_core = of_core.transpose(budget)?;
        let lanes = Lanes { sums: Some((&of_core, &this.core_columns)), ..lanes };
        Ok((this.triangle(&[])?.terms(lanes)?, this.pivots.len() + rank))
    }

    pub(in crate::matrix) fn kernel(matrix: &Matrix, budget: &'a Budget) -> Result<Matrix> {
        let this = Self::new(matrix, true, budget)?;
        let of_core = this.core.kernel(budget)?;
        let lanes = Lanes { ones: None, sums: Some((&of_core, &this.core_columns)) };
        this.triangle(&[])?.terms(lanes)?.transpose(budget)
    }
}

fn used_rows(matrix: &Matrix) -> Vec<usize> {
    (0..matrix.rows()).filter(|&row| matrix.ones_in(row).next().is_some()).collect()
}

/// Clears sums of the spare vectors.
struct Sweep<'a> {
    vectors: &'a Lists,
    places: usize,
    peeling: &'a Peeling,
    budget: &'a Budget,
}

impl Sweep<'_> {
    /// Some spare places, and the core with a row for each of them and a column for each spare vector.
    fn core(&self, may_sample: bool) -> Result<(Vec<u32>, Matrix)> {
        const MARGIN: usize = 64;
        let Peeling { spare_vectors, spare_places, .. } = self.peeling;
        let each = Matrix::identity_if_room(spare_vectors.len(), self.budget)?;
        let gains = may_sample && spare_places.len() > 2 * (spare_vectors.len() + MARGIN);
        let most_ones = if gains { 2 * self.vectors.total() } else { usize::MAX };
        if let Some(core) = self.remainders(&each, spare_places, most_ones)? {
            return Ok((spare_places.clone(), core));
        }
        let mut random = Random::new(0);
        let mut kept = Vec::new();
        let mut missed = spare_places.clone();
        let mut wanted = spare_vectors.len() + MARGIN;
        loop {
            random.shuffle(&mut missed);
            kept.extend(missed.drain(missed.len().saturating_sub(wanted)..));
            kept.sort_unstable();
            let core = self.remainders(&each, &kept, usize::MAX)?.unwrap_or_default();
            let vanishing = core.kernel(self.budget)?;
            missed = self.reached(&vanishing, &missed)?;
            if missed.is_empty() {
                return Ok((kept, core));
            }
            // A sample of four times the dimension leaves a quarter of the places, as a rule.
            wanted = 4 * vanishing.rows() + MARGIN;
        }
    }

    /// Those of `places` where something is left of any of the `sums`.
    fn reached(&self, sums: &Matrix, places: &[u32]) -> Result<Vec<u32>> {
        let mut is_reached = vec![false; places.len()];
        let lanes: Vec<_> = (0..sums.rows()).collect();
        for lanes in lanes.chunks(crate::kernel::aligned::BITS) {
            let sums = sums.select_rows(lanes, self.budget)?;
            let left = self.remainders(&sums, places, usize::MAX)?.unwrap_or_default();
            for row in used_rows(&left) {
                is_reached[row] = true;
            }
        }
        Ok(places.iter().zip(is_reached).filter_map(|(&place, is)| is.then_some(place)).collect())
    }

    fn remainders(&self, sums: &Matrix, kept: &[u32], most_ones: usize) -> Result<Option<Matrix>> {
        let Peeling { pivots, spare_vectors, .. } = self.peeling;
        let lanes = Lanes { ones: None, sums: Some((sums, spare_vectors)) };
        Triangle::new(self.vectors, self.places, pivots, kept, self.budget)?
            .remainders(lanes, most_ones)
    }
}
