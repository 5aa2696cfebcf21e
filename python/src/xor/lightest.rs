//! Code distance and decoding.

use moonring::xor::{self, Code};
use pyo3::prelude::*;

use super::calls::{fields, run, search_options};
use super::matrix::{Answer, Matrix, solved};
use crate::arguments::Any;
use crate::limits::Options;

/// `kind` says what the `other` matrix is: `modulo`, `css` or `observables`. Without one it may be `pauli`.
#[pyfunction]
pub(super) fn distance<'py>(
    checks: &Matrix,
    other: Option<&Matrix>,
    kind: &str,
    seed: &Any,
    stop_at: &Any,
    count: bool,
    options: &Options<'py>,
) -> PyResult<Any<'py>> {
    let code = match (other, kind) {
        (None, "pauli") => Code::pauli(&checks.0),
        (None, _) => Code::classical(&checks.0),
        (Some(other), "css") => Code::css(&checks.0, &other.0),
        (Some(other), "modulo") => Code::modulo(&checks.0, &other.0),
        (Some(other), _) => Code::observables(&checks.0, &other.0),
    };
    let search = search_options(seed, stop_at)?;
    let search = if count { search.with_count() } else { search };
    let found = run(options, |budget| xor::distance(&code, &search, budget))?;
    fields(options.py(), &found)
}

#[pyfunction]
pub(super) fn solve_fewest<'py>(
    matrix: &Matrix,
    sides: &Matrix,
    seed: &Any,
    stop_at: &Any,
    options: &Options<'py>,
) -> PyResult<Answer<'py>> {
    let search = search_options(seed, stop_at)?;
    let found = run(options, |budget| matrix.0.solve_fewest(&sides.0, &search, budget))?;
    solved(options.py(), found)
}
