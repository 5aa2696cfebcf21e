//! Matrices from Python's values.
//!
//! Python 3.9's stable ABI has no buffer protocol, and another thread may write to an array at any
//! time. So numpy packs a large array into `bytes` first, and no pointer into an array comes here.

use moonring::Error;
use moonring::xor::{self, BitVec};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::matrix::Matrix;
use super::numbers::{bits, words};
use crate::arguments::{Any, each, text, whole, wrong_type};
use crate::errors::{OrRaise, invalid};
use crate::limits::released;

fn entry(value: &Any, row: usize, column: usize) -> PyResult<bool> {
    match value.extract::<u8>() {
        Ok(bit @ (0 | 1)) => Ok(bit == 1),
        _ if value.len().is_ok() && !value.is_instance_of::<PyString>() => {
            Err(invalid("a matrix has 2 dimensions, not more"))
        }
        _ if value.eq(1)? => Ok(true),
        _ if value.eq(0)? => Ok(false),
        _ => {
            let shown = value.repr().map_or_else(|_| "huge".to_owned(), |repr| repr.to_string());
            Err(invalid(format!("the entry at ({row}, {column}) is {shown:.40}, not 0 or 1")))
        }
    }
}

/// The bits of a row, and whether it states its length, as a whole number does not.
fn row(index: usize, value: &Any) -> PyResult<(BitVec, bool)> {
    if value.is_instance_of::<PyString>() {
        let parsed = text(value, "a row")?.parse();
        let named = |error: Error| invalid(format!("row {index}: {}", error.message()));
        return Ok((parsed.map_err(named)?, true));
    }
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    if !is_list && !value.hasattr(pyo3::intern!(value.py(), "__iter__"))? {
        return Ok((bits(value, "a row")?, false));
    }
    if !is_list && !value.hasattr(pyo3::intern!(value.py(), "index"))? && !value.hasattr("shape")? {
        return Err(wrong_type(value, "a row", "a sequence, a str or a whole number"));
    }
    let entries = each(value, |column, value| entry(value, index, column))?;
    Ok((entries.into_iter().collect(), true))
}

#[pyfunction]
pub(super) fn from_rows(rows: &Any, columns: &Any) -> PyResult<Matrix> {
    let mut columns = (!columns.is_none()).then(|| whole(columns, "columns")).transpose()?;
    let rows = each(rows, |index, value| {
        let (bits, is_sized) = row(index, value)?;
        match (bits.len(), is_sized.then(|| *columns.get_or_insert(bits.len()))) {
            (len, Some(wanted)) if len != wanted => {
                Err(invalid(format!("row {index} has a length of {len}, not {wanted}")))
            }
            _ => Ok(bits),
        }
    })?;
    if let Some(columns) = columns
        && let Some(index) = rows.iter().position(|row| row.len() > columns)
    {
        return Err(invalid(format!("the number in row {index} is wider than {columns} bits")));
    }
    let columns = columns.or_else(|| rows.iter().map(BitVec::len).max()).unwrap_or(0);
    xor::Matrix::from_rows(columns, &rows).or_raise().map(Matrix)
}

/// From whole bytes for each row, the first column in the lowest bit.
#[pyfunction]
pub(super) fn from_packed(
    py: Python,
    rows: usize,
    columns: usize,
    bytes: &[u8],
) -> PyResult<Matrix> {
    let build = || {
        let mut all = Vec::with_capacity(bytes.len() / 8 + rows.min(bytes.len()));
        bytes.chunks(columns.div_ceil(8).max(1)).for_each(|row| all.extend(words(row)));
        xor::Matrix::from_words(rows, columns, &all)
    };
    released(py, build)?.or_raise().map(Matrix)
}

/// From a row and a column for each one, as little-endian words.
#[pyfunction]
pub(super) fn from_positions(
    rows: &Any,
    columns: &Any,
    down: &[u8],
    across: &[u8],
) -> PyResult<Matrix> {
    let py = rows.py();
    let rows = whole(rows, "rows")?;
    let columns = whole(columns, "columns")?;
    let [down, across] = [down, across].map(|bytes| words(bytes).map(|at| at as usize));
    released(py, || xor::Matrix::from_positions(rows, columns, down.zip(across)))?
        .or_raise()
        .map(Matrix)
}
