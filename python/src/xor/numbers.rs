//! Python's integers as vectors: bit `i` is worth 2^i.

use moonring::Budget;
use moonring::xor::{self, BitVec, SearchOptions, Vector};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use super::calls::{fields, run, search_options};
use crate::arguments::{Any, each, wrong_type};
use crate::errors::invalid;
use crate::limits::Options;

/// As many bits as the number has, up to its highest one.
pub(super) fn bits(value: &Any, name: &str) -> PyResult<BitVec> {
    if let Ok(word) = value.extract::<u64>() {
        return Ok(BitVec::from_words((u64::BITS - word.leading_zeros()) as usize, [word]));
    }
    let py = value.py();
    let number = value.call_method0(intern!(py, "__index__"));
    let number = number.map_err(|_| wrong_type(value, name, "a whole number"))?;
    if number.lt(0)? {
        return Err(invalid(format!("{name} must not be negative")));
    }
    let len: usize = number.call_method0(intern!(py, "bit_length"))?.extract()?;
    let bytes = number.call_method1(intern!(py, "to_bytes"), (len.div_ceil(8), "little"))?;
    Ok(BitVec::from_words(len, words(bytes.cast::<PyBytes>()?.as_bytes()).collect::<Vec<_>>()))
}

pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let (whole, rest) = bytes.as_chunks();
    let last = rest.iter().rev().map(|&byte| u64::from(byte)).reduce(|high, low| high << 8 | low);
    whole.iter().map(|&word| u64::from_le_bytes(word)).chain(last)
}

pub(super) fn number<'py>(py: Python<'py>, bits: &BitVec) -> PyResult<Any<'py>> {
    let bytes = PyBytes::new(py, &bits.to_le_bytes());
    py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), (bytes, "little"))
}

fn find<'py, V: Vector + Send + Sync>(
    vectors: &[V],
    target: V,
    fewest: Option<SearchOptions>,
    options: &Options<'py>,
) -> PyResult<Any<'py>> {
    let search = |budget: &Budget| match &fewest {
        Some(search) => Ok(xor::fewest_with(vectors, target, search, budget)?),
        None => Ok(xor::Basis::of(vectors, budget)?.find(target)),
    };
    fields(options.py(), &run(options, search)?)
}

/// `vectors` is a list, which is read twice if some number is wider than a word. `fewest` is the
/// seed and the size to stop at.
#[pyfunction]
pub(super) fn subset<'py>(
    vectors: &Any,
    target: &Any,
    fewest: Option<(Any, Any)>,
    options: &Options<'py>,
) -> PyResult<Any<'py>> {
    let fewest = fewest.map(|(seed, stop_at)| search_options(&seed, &stop_at)).transpose()?;
    if let Ok(words) = vectors.extract::<Vec<u64>>()
        && let Ok(target) = target.extract()
    {
        return find(&words, target, fewest, options);
    }
    let vectors = each(vectors, |_, vector| bits(vector, "a vector"))?;
    find(&vectors, bits(target, "the target")?, fewest, options)
}

#[pyclass(module = "moonring._native")]
pub(super) struct Basis(xor::Basis<BitVec>);

#[pymethods]
impl Basis {
    #[new]
    fn new() -> Self {
        Self(xor::Basis::new())
    }

    fn insert(&mut self, vector: &Any) -> PyResult<bool> {
        Ok(self.0.insert(bits(vector, "a vector")?))
    }

    fn find<'py>(&self, target: &Any<'py>) -> PyResult<Any<'py>> {
        fields(target.py(), &self.0.find(bits(target, "the target")?))
    }

    fn contains(&self, target: &Any) -> PyResult<bool> {
        Ok(self.0.contains(bits(target, "the target")?))
    }

    fn largest<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        number(py, &self.0.largest())
    }
}
