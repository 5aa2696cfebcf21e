//! Code distance and decoding.

use moonring::xor::{self, Code, SearchOptions};
use pyo3::prelude::*;

use super::matrix::{Matrix, Solved, run, solved};
use crate::arguments::{Any, whole};
use crate::limits::Options;

pub(super) fn search_options(seed: &Any, stop_at: &Any) -> PyResult<SearchOptions> {
    let options = SearchOptions::new().with_seed(whole(seed, "seed")?);
    Ok(if stop_at.is_none() { options } else { options.with_stop_at(whole(stop_at, "stop_at")?) })
}

/// The witness, the lower bound, whether the matrices are swapped, and what ran out.
type Distance = (Option<Vec<usize>>, Option<usize>, bool, Option<&'static str>);

/// `kind` says what the `other` matrix is: `modulo`, `css` or `observables`.
#[pyfunction]
pub(super) fn distance(
    checks: &Matrix,
    other: Option<&Matrix>,
    kind: &str,
    seed: &Any,
    stop_at: &Any,
    options: &Options,
) -> PyResult<Distance> {
    let code = match (other, kind) {
        (None, _) => Code::classical(&checks.0),
        (Some(other), "css") => Code::css(&checks.0, &other.0),
        (Some(other), "modulo") => Code::modulo(&checks.0, &other.0),
        (Some(other), _) => Code::observables(&checks.0, &other.0),
    };
    let search = search_options(seed, stop_at)?;
    let found = run(options, |budget| xor::distance(&code, &search, budget))?;
    let reason = found.exhausted().map(moonring::Exhausted::name);
    Ok((found.witness().map(Vec::from), found.lower_bound(), found.is_swapped(), reason))
}

/// What `solve_many` gives, the weights, and whether each is proved the least.
#[pyfunction]
pub(super) fn solve_fewest(
    matrix: &Matrix,
    sides: &Matrix,
    seed: &Any,
    stop_at: &Any,
    options: &Options,
) -> PyResult<(Solved, Vec<usize>, Vec<bool>)> {
    let search = search_options(seed, stop_at)?;
    let found = run(options, |budget| matrix.0.solve_fewest(&sides.0, &search, budget))?;
    let (weights, fewest) = (found.weights().to_vec(), found.fewest().to_vec());
    Ok((solved(found.into_solution()), weights, fewest))
}
