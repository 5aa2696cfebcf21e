//! `moonring._native`: the library's public API in plain values.
//!
//! The Python modules beside it hold the classes, defaults and docstrings that users see. Here
//! arguments are checked, work is run with the GIL released, and answers become their records.

mod arguments;
mod errors;
mod game;
mod limits;
mod maze;
mod records;
mod xor;

use std::ffi::OsString;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: moonring::CountingAllocator = moonring::CountingAllocator;

/// Runs a command line, whose first word is the program's name, and gives its exit code.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| moonring::cli::run(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    maze::register(module)?;
    game::register(module)?;
    xor::register(module)
}
