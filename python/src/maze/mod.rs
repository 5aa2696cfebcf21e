//! `moonring::maze`.

mod build;
mod fill;
mod level;
mod names;
mod oracle;
mod question;
mod reading;
mod state;

use moonring::maze::{Direction, Place};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;

use crate::arguments::{Any, each, text, whole};
use crate::errors::invalid;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<level::Level>()?;
    module.add_class::<question::Question>()?;
    module.add_class::<question::Report>()?;
    module.add_class::<fill::Pool>()?;
    module.add_class::<fill::Filler>()?;
    module.add_class::<fill::Reach>()?;
    module.add_function(wrap_pyfunction!(fill::fill_seeds, module)?)?;
    module.add_class::<state::State>()?;
    module.add_class::<oracle::Oracle>()?;
    module.add_function(wrap_pyfunction!(reading::read_level, module)?)?;
    module.add_function(wrap_pyfunction!(reading::read_levels, module)?)?;
    module.add_function(wrap_pyfunction!(reading::starter_legend, module)?)?;
    module.add_function(wrap_pyfunction!(level::edit_text, module)?)?;
    module.add_function(wrap_pyfunction!(build::build_grid, module)?)?;
    module.add_function(wrap_pyfunction!(build::build_graph, module)?)?;
    module.add_function(wrap_pyfunction!(build::generate, module)?)
}

/// A value in Python, with the records of `moonring.maze`.
fn record<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Any<'py>> {
    crate::records::record(py, "maze", value)
}

fn cell(value: &Any) -> PyResult<(usize, usize)> {
    match each(value, |_, number| whole::<u32>(number, "a row or a column"))?[..] {
        [row, column] => Ok((row as usize, column as usize)),
        _ => Err(invalid("a cell is a (row, column)")),
    }
}

fn place(value: &Any) -> PyResult<Place> {
    if value.is_instance_of::<PyString>() {
        return Ok(Place::Room(text(value, "a room")?.into_owned()));
    }
    cell(value).map(|(row, column)| Place::Cell(row, column))
}

/// Pairs of a kind of key and a count.
fn counts(pairs: &Any) -> PyResult<Vec<(String, u32)>> {
    each(pairs, |_, pair| {
        let (kind, count): (Any, Any) = pair.extract()?;
        let is_all = count.extract::<String>().is_ok_and(|count| count == "all");
        let count =
            if is_all { moonring::maze::Level::ALL } else { whole(&count, "a count of keys")? };
        Ok((text(&kind, "a kind of key")?.into_owned(), count))
    })
}

/// The name of a flag, and whether it is on.
fn flag(name: &Any, is_on: &Any) -> PyResult<(String, bool)> {
    Ok((text(name, "a flag")?.into_owned(), is_on.extract()?))
}

fn direction(value: &Any) -> PyResult<Direction> {
    Ok(match &*text(value, "a direction")?.to_lowercase() {
        "u" | "up" => Direction::Up,
        "d" | "down" => Direction::Down,
        "l" | "left" => Direction::Left,
        "r" | "right" => Direction::Right,
        _ => return Err(invalid("a direction is U, D, L or R")),
    })
}
