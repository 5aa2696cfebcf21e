//! What every call here shares: its keywords on the way in, and its answer's fields on the way out.

use moonring::Budget;
use moonring::xor::SearchOptions;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use serde_json::Value;

use crate::arguments::{Any, whole};
use crate::errors::{OrRaise, invalid};
use crate::limits::{Limits, Options};

/// Runs `work` within the limits among `options`. Only the reader of files heeds `assume`.
pub(super) fn run<T: Send>(
    options: &Options,
    work: impl FnOnce(&Budget) -> moonring::Result<T> + Send,
) -> PyResult<T> {
    Limits::among(options, |name, _| Ok(name == "assume"))?.run(options.py(), work)?.or_raise()
}

/// The fields that the command prints as JSON, as a dictionary.
pub(super) fn fields<'py>(py: Python<'py>, answer: &impl Serialize) -> PyResult<Any<'py>> {
    plain(py, serde_json::to_value(answer).map_err(|error| invalid(error.to_string()))?)
}

fn plain(py: Python<'_>, value: Value) -> PyResult<Any<'_>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(value) => value.into_bound_py_any(py),
        Value::Number(number) if number.is_u64() => number.as_u64().into_bound_py_any(py),
        Value::Number(number) => number.as_f64().into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let items = items.into_iter().map(|item| plain(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(fields) => {
            let object = PyDict::new(py);
            for (name, value) in fields {
                object.set_item(name, plain(py, value)?)?;
            }
            Ok(object.into_any())
        }
    }
}

pub(super) fn search_options(seed: &Any, stop_at: &Any) -> PyResult<SearchOptions> {
    let options = SearchOptions::new().with_seed(whole(seed, "seed")?);
    Ok(if stop_at.is_none() { options } else { options.with_stop_at(whole(stop_at, "stop_at")?) })
}
