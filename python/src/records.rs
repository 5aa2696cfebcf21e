//! Anything serialisable as Python values, with no code for each type.
//!
//! A struct `Foo` becomes the record that has the tag `AREA.Foo`, and its fields become keywords.
//! A map becomes a dictionary, a sequence a list, and a tuple a tuple.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyMapping, PyString};
use pythonize::{PythonizeNamedMappingType, PythonizeTypes, pythonize_custom};
use serde::Serialize;

use crate::arguments::Any;

/// `value` in Python, with the records of an area such as `maze`.
pub(crate) fn record<'py>(
    py: Python<'py>,
    area: &str,
    value: &impl Serialize,
) -> PyResult<Any<'py>> {
    with_records(pythonize_custom::<Tagged, _>(py, value)?, area)
}

/// Makes records of the tagged dictionaries in a value.
fn with_records<'py>(value: Any<'py>, area: &str) -> PyResult<Any<'py>> {
    static CLASSES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let py = value.py();
    if let Ok(list) = value.cast_exact::<PyList>() {
        for (index, item) in list.iter().enumerate() {
            list.set_item(index, with_records(item, area)?)?;
        }
    } else if let Ok(fields) = value.cast_exact::<PyDict>() {
        for (name, field) in fields {
            if field.is_exact_instance_of::<PyList>() || field.is_exact_instance_of::<PyDict>() {
                fields.set_item(name, with_records(field, area)?)?;
            }
        }
        if let Some(name) = fields.get_item(intern!(py, TAG))? {
            fields.del_item(intern!(py, TAG))?;
            let classes = CLASSES.import(py, "moonring._stored", "_classes")?;
            return classes.as_any().get_item(format!("{area}.{name}"))?.call((), Some(fields));
        }
    }
    Ok(value)
}

/// The key under which the dictionary of a struct has the struct's name.
const TAG: &str = "__struct__";

struct Tagged;

impl PythonizeTypes for Tagged {
    type Map = PyDict;
    type NamedMap = Self;
    type List = PyList;
}

impl PythonizeNamedMappingType for Tagged {
    type Builder<'py> = Bound<'py, PyDict>;

    fn builder<'py>(py: Python<'py>, _: usize, name: &'static str) -> PyResult<Self::Builder<'py>> {
        let fields = PyDict::new(py);
        fields.set_item(intern!(py, TAG), name)?;
        Ok(fields)
    }

    /// `from` is a keyword in Python.
    fn push_field<'py>(
        fields: &mut Self::Builder<'py>,
        name: Bound<'py, PyString>,
        value: Any<'py>,
    ) -> PyResult<()> {
        let py = name.py();
        let name =
            if name.as_any().eq(intern!(py, "from"))? { intern!(py, "from_") } else { &name };
        fields.set_item(name, value)
    }

    #[expect(clippy::elidable_lifetime_names, reason = "the trait binds it early")]
    fn finish<'py>(fields: Self::Builder<'py>) -> PyResult<Bound<'py, PyMapping>> {
        Ok(fields.into_mapping())
    }
}
