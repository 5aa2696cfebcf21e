//! A matrix, and the algebra on it.

use moonring::xor;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::calls::{fields, run};
use super::numbers::number;
use crate::arguments::{Any, parsed, path, whole};
use crate::errors::OrRaise;
use crate::limits::{Limits, Options, released};

#[pyclass(frozen, hash, eq, module = "moonring._native")]
#[derive(PartialEq, Hash)]
pub(super) struct Matrix(pub(super) xor::Matrix);

/// An answer's fields, and its matrix if it has one.
pub(super) type Answer<'py> = (Any<'py>, Option<Matrix>);

pub(super) fn solved(py: Python<'_>, found: xor::Solution<xor::Matrix>) -> PyResult<Answer<'_>> {
    Ok((fields(py, &found)?, found.into_solution().map(Matrix)))
}

#[pymethods]
impl Matrix {
    #[staticmethod]
    fn zeros(rows: &Any, columns: &Any) -> PyResult<Self> {
        xor::Matrix::zeros(whole(rows, "rows")?, whole(columns, "columns")?).or_raise().map(Self)
    }

    #[staticmethod]
    fn identity(side: &Any) -> PyResult<Self> {
        xor::Matrix::identity(whole(side, "side")?).or_raise().map(Self)
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.rows(), self.0.columns())
    }

    fn count_ones(&self) -> usize {
        self.0.count_ones()
    }

    fn get(&self, row: usize, column: usize) -> PyResult<u8> {
        let is_inside = row < self.0.rows() && column < self.0.columns();
        is_inside.then(|| self.0.get(row, column).into()).ok_or_else(outside)
    }

    /// A row as a whole number.
    fn number<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Any<'py>> {
        number(py, &self.bits(row)?)
    }

    /// A row as a list.
    fn row(&self, row: usize) -> PyResult<Vec<u32>> {
        Ok(self.bits(row)?.iter().map(u32::from).collect())
    }

    /// What `from_packed` takes.
    fn packed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let width = self.0.columns().div_ceil(8);
        PyBytes::new_with(py, self.0.rows() * width, |bytes| {
            for (row, bytes) in bytes.chunks_exact_mut(width.max(1)).enumerate() {
                bytes.copy_from_slice(&self.0.row(row).to_le_bytes()[..width]);
            }
            Ok(())
        })
    }

    fn save(&self, file: &Any, format: &Any) -> PyResult<()> {
        let format = (!format.is_none()).then(|| parsed(format, "format")).transpose()?;
        let py = file.py();
        let file = path(file)?;
        Limits::default().run(py, |budget| self.0.save(file, format, budget))?.or_raise()
    }

    fn rank(&self, options: &Options) -> PyResult<usize> {
        run(options, |budget| self.0.rank(budget))
    }

    /// The fields, the form and the transform.
    fn echelon<'py>(
        &self,
        transform: bool,
        options: &Options<'py>,
    ) -> PyResult<(Any<'py>, Self, Option<Self>)> {
        let reduce =
            if transform { xor::Matrix::echelon_with_transform } else { xor::Matrix::echelon };
        let echelon = run(options, |budget| reduce(&self.0, budget))?;
        let fields = fields(options.py(), &echelon)?;
        let (form, transform) = echelon.into_matrices();
        Ok((fields, Self(form), transform.map(Self)))
    }

    /// The rank of each matrix of so many `rows`, as little-endian words.
    fn ranks<'py>(&self, rows: usize, options: &Options<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let ranks = run(options, |budget| self.0.ranks(rows, budget))?;
        let bytes: Vec<_> =
            ranks.into_iter().flat_map(|rank| (rank as u64).to_le_bytes()).collect();
        Ok(PyBytes::new(options.py(), &bytes))
    }

    fn kernel(&self, options: &Options) -> PyResult<Self> {
        // Making a budget would take longer than the work.
        if options.is_empty()
            && let Some(kernel) = self.0.small_kernel()
        {
            return xor::backend().or_raise().map(|_| Self(kernel));
        }
        run(options, |budget| self.0.kernel(budget)).map(Self)
    }

    fn kernel_modulo(&self, trivial: &Self, options: &Options) -> PyResult<Self> {
        run(options, |budget| self.0.kernel_modulo(&trivial.0, budget)).map(Self)
    }

    fn transpose(&self, options: &Options) -> PyResult<Self> {
        run(options, |budget| self.0.transpose(budget)).map(Self)
    }

    fn product(&self, other: &Self, options: &Options) -> PyResult<Self> {
        run(options, |budget| self.0.product(&other.0, budget)).map(Self)
    }

    fn sum(&self, other: &Self, options: &Options) -> PyResult<Self> {
        run(options, |budget| self.0.sum(&other.0, budget)).map(Self)
    }

    #[expect(clippy::needless_pass_by_value, reason = "it comes from Python")]
    fn select_rows(&self, rows: Vec<usize>, options: &Options) -> PyResult<Self> {
        run(options, |budget| self.0.select_rows(&rows, budget)).map(Self)
    }

    #[staticmethod]
    #[expect(clippy::needless_pass_by_value, reason = "it comes from Python")]
    fn stack(parts: Vec<Py<Self>>, options: &Options) -> PyResult<Self> {
        let parts: Vec<_> = parts.iter().map(|part| &part.get().0).collect();
        run(options, |budget| xor::Matrix::vstack(&parts, budget)).map(Self)
    }

    /// The row and the column of each one, as little-endian words.
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(py, 16 * self.0.count_ones(), |bytes| {
            let places = self.0.ones().flat_map(<[usize; 2]>::from);
            for (bytes, place) in bytes.as_chunks_mut().0.iter_mut().zip(places) {
                *bytes = (place as u64).to_le_bytes();
            }
            Ok(())
        })
    }

    fn inverse<'py>(&self, options: &Options<'py>) -> PyResult<Answer<'py>> {
        let found = run(options, |budget| self.0.inverse(budget))?;
        Ok((fields(options.py(), &found)?, found.into_matrix().map(Self)))
    }

    fn solve_many<'py>(&self, sides: &Self, options: &Options<'py>) -> PyResult<Answer<'py>> {
        solved(options.py(), run(options, |budget| self.0.solve_many(&sides.0, budget))?)
    }

    /// For the only row of `side`: the fields and the solution.
    fn solve<'py>(
        &self,
        side: &Self,
        options: &Options<'py>,
    ) -> PyResult<(Any<'py>, Option<Vec<u32>>)> {
        let side = side.bits(0)?;
        let found = run(options, |budget| self.0.solve(&side, budget))?;
        let solution = found.solution().map(|bits| bits.iter().map(u32::from).collect());
        Ok((fields(options.py(), &found)?, solution))
    }

    /// This matrix times the only row of `vector`.
    fn apply(&self, py: Python, vector: &Self) -> PyResult<Vec<u32>> {
        let vector = vector.bits(0)?;
        Ok(released(py, || self.0.apply(&vector))?.or_raise()?.iter().map(u32::from).collect())
    }
}

impl Matrix {
    fn bits(&self, row: usize) -> PyResult<xor::BitVec> {
        (row < self.0.rows()).then(|| self.0.row(row)).ok_or_else(outside)
    }
}

fn outside() -> PyErr {
    PyIndexError::new_err("the index is outside the matrix")
}
