//! The library's errors as the exceptions of `moonring._errors`.

use moonring::{Error, ErrorKind};
use pyo3::prelude::*;

/// The options that an error names are keyword arguments here.
pub(crate) fn keyword(option: &str) -> String {
    format!("{}=", option.replace('-', "_"))
}

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into().worded(keyword);
    let (class, reason) = match error.kind() {
        ErrorKind::Io => ("FileError", None),
        ErrorKind::Exhausted(reason) => ("Exhausted", Some(reason.name())),
        _ => ("Error", None),
    };
    Python::attach(|py| {
        let made = py.import("moonring._errors")?.getattr(class)?.call1((error.to_string(),))?;
        made.setattr("file", error.file())?;
        made.setattr("line", error.line())?;
        made.setattr("column", error.column())?;
        reason.map(|reason| made.setattr("reason", reason)).transpose()?;
        Ok(PyErr::from_value(made))
    })
    .unwrap_or_else(std::convert::identity)
}

pub(crate) fn invalid(message: impl Into<String>) -> PyErr {
    exception(Error::invalid(message))
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
