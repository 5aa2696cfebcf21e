//! What a file of matrices holds.

use moonring::xor::{self, Wanted};
use moonring::{Budget, Error};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::calls::run;
use super::matrix::Matrix;
use crate::arguments::{Any, parsed, path};
use crate::limits::Options;

/// Each matrix is taken out, and not copied, so it can be had once.
#[pyclass(module = "moonring._native")]
pub(super) struct MatrixFile(pub(super) xor::MatrixFile);

#[pymethods]
impl MatrixFile {
    /// `source` is bytes or a path. `second` is `side` or `factor`, if one should follow the matrix.
    #[new]
    fn new(source: &Any, format: &Any, second: &str, options: &Options) -> PyResult<Self> {
        let wanted = match second {
            "side" => Wanted::System,
            "factor" => Wanted::Factors,
            _ => Wanted::Matrix,
        };
        read(source, format, wanted, options).map(Self)
    }

    /// The sides in another file, for a matrix of so many `rows`, which may be a model's detectors.
    #[staticmethod]
    fn sides(source: &Any, rows: usize, is_model: bool, options: &Options) -> PyResult<Matrix> {
        let wanted = if is_model { Wanted::Syndromes(rows) } else { Wanted::Sides(rows) };
        let no_format = options.py().None().into_bound(options.py());
        Ok(Matrix(read(source, &no_format, wanted, options)?.matrix))
    }

    /// The shots in a file, of so many `bits` each.
    #[staticmethod]
    fn shots(source: &Any, bits: usize, options: &Options) -> PyResult<Matrix> {
        let no_format = options.py().None().into_bound(options.py());
        Ok(Matrix(read(source, &no_format, Wanted::Shots(bits), options)?.matrix))
    }

    fn is_pauli(&self) -> bool {
        self.0.is_pauli
    }

    fn take_matrix(&mut self) -> Matrix {
        Matrix(std::mem::take(&mut self.0.matrix))
    }

    fn take_factor(&mut self) -> Option<Matrix> {
        self.0.factor.take().map(Matrix)
    }

    fn take_observables(&mut self) -> Option<Matrix> {
        self.0.observables.take().map(Matrix)
    }

    fn side(&self) -> Option<String> {
        self.0.side.as_ref().map(xor::BitVec::to_string)
    }

    fn caution_for_fewest(&self) -> Option<&'static str> {
        self.0.caution_for_fewest()
    }
}

/// No `int` or `Matrix` can be marked as unconfirmed, so an assumption is an error unless accepted.
pub(super) fn read(
    source: &Any,
    format: &Any,
    wanted: Wanted,
    options: &Options,
) -> PyResult<xor::MatrixFile> {
    let format = (!format.is_none()).then(|| parsed(format, "format")).transpose()?;
    let assume = options.get_item("assume")?.map_or(Ok(false), |value| value.is_truthy())?;
    let settle = |file: xor::MatrixFile| {
        let refuse = |error| Error::invalid(format!("{error}. Or accept that with assume=True"));
        if assume { Ok(file) } else { file.settled().map_err(refuse) }
    };
    if let Ok(bytes) = source.cast::<PyBytes>() {
        let bytes = bytes.as_bytes();
        return run(options, |budget| {
            settle(xor::MatrixFile::read(bytes, format, wanted, budget)?)
        });
    }
    let path = path(source)?;
    run(options, |budget: &Budget| {
        let file = xor::MatrixFile::open(&path, format, wanted, budget)?;
        settle(file).map_err(|error| error.in_file(path.display()))
    })
}
