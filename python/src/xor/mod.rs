//! `moonring::xor`.

mod calls;
mod decoder;
mod file;
mod lightest;
mod matrix;
mod numbers;
mod rows;

use pyo3::prelude::*;

use crate::errors::OrRaise;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<matrix::Matrix>()?;
    module.add_class::<numbers::Basis>()?;
    module.add_function(wrap_pyfunction!(numbers::subset, module)?)?;
    module.add_function(wrap_pyfunction!(rows::from_rows, module)?)?;
    module.add_function(wrap_pyfunction!(rows::from_packed, module)?)?;
    module.add_function(wrap_pyfunction!(rows::from_positions, module)?)?;
    module.add_class::<decoder::Decoder>()?;
    module.add_class::<file::MatrixFile>()?;
    module.add_function(wrap_pyfunction!(lightest::distance, module)?)?;
    module.add_function(wrap_pyfunction!(lightest::solve_fewest, module)?)?;
    module.add_function(wrap_pyfunction!(backend, module)?)
}

#[pyfunction]
fn backend() -> PyResult<&'static str> {
    moonring::xor::backend().or_raise()
}
