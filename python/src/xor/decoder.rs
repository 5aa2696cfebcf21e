//! The likeliest errors for each shot.

use moonring::xor::{self, BitVec};
use pyo3::prelude::*;

use super::calls::{fields, run};
use super::file::MatrixFile;
use super::matrix::Matrix;
use crate::arguments::Any;
use crate::errors::invalid;
use crate::limits::Options;

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Decoder(xor::Decoder);

/// The probabilities of a model's file, or a list of them.
#[derive(FromPyObject)]
enum Probabilities<'py> {
    File(PyRef<'py, MatrixFile>),
    List(Vec<f64>),
}

#[pymethods]
impl Decoder {
    #[new]
    #[expect(clippy::needless_pass_by_value, reason = "it comes from Python")]
    fn new(
        detectors: &Matrix,
        observables: Option<&Matrix>,
        probabilities: Probabilities,
        merge: bool,
        options: &Options,
    ) -> PyResult<Self> {
        let probabilities = match &probabilities {
            Probabilities::File(file) => file.0.probabilities.as_deref(),
            Probabilities::List(list) => Some(&list[..]),
        };
        let probabilities = probabilities
            .ok_or_else(|| invalid("a matrix has no probabilities; give probabilities="))?;
        let build = if merge { xor::Decoder::merged } else { xor::Decoder::new };
        let observables = observables.map(|matrix| &matrix.0);
        run(options, |budget| build(&detectors.0, observables, probabilities, budget)).map(Self)
    }

    /// The detectors and the observables.
    fn shape(&self) -> (usize, usize) {
        (self.0.detectors(), self.0.observables())
    }

    /// The fields for a shot of a byte for each detector.
    fn decode<'py>(&self, shot: &[u8], options: &Options<'py>) -> PyResult<Any<'py>> {
        if let Some(at) = shot.iter().position(|&byte| byte > 1) {
            return Err(invalid(format!("the entry at {at} is not 0 or 1")));
        }
        let shot: BitVec = shot.iter().map(|&byte| byte == 1).collect();
        fields(options.py(), &run(options, |budget| self.0.decode(&shot, budget))?)
    }

    fn decode_batch<'py>(&self, shots: &Matrix, options: &Options<'py>) -> PyResult<Vec<Any<'py>>> {
        let answers = run(options, |budget| self.0.decode_batch(&shots.0, budget))?;
        answers.iter().map(|answer| fields(options.py(), answer)).collect()
    }

    fn predict(&self, shots: &Matrix, options: &Options) -> PyResult<Matrix> {
        run(options, |budget| self.0.predictions(&self.0.decode_batch(&shots.0, budget)?))
            .map(Matrix)
    }
}
