//! `moonring::maze`.

mod advice;
mod build;
mod finding;
mod level;
mod oracle;
mod reading;
mod state;

use moonring::maze::{Direction, Place, PlacedDoor, PlacedKey};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Any, each, text, whole};
use crate::errors::invalid;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<level::Level>()?;
    module.add_class::<finding::Finding>()?;
    module.add_class::<state::State>()?;
    module.add_class::<oracle::Oracle>()?;
    module.add_function(wrap_pyfunction!(reading::read_levels, module)?)?;
    module.add_function(wrap_pyfunction!(reading::starter_legend, module)?)?;
    module.add_function(wrap_pyfunction!(finding::examine, module)?)?;
    module.add_function(wrap_pyfunction!(finding::examine_many, module)?)?;
    module.add_function(wrap_pyfunction!(advice::fix, module)?)?;
    module.add_function(wrap_pyfunction!(advice::with_edit, module)?)?;
    module.add_function(wrap_pyfunction!(advice::key_logic, module)?)?;
    module.add_function(wrap_pyfunction!(advice::accepted_steps, module)?)?;
    module.add_function(wrap_pyfunction!(build::build_grid, module)?)?;
    module.add_function(wrap_pyfunction!(build::build_graph, module)?)?;
    module.add_function(wrap_pyfunction!(build::generate, module)?)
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
        Ok((text(&kind, "a kind of key")?.into_owned(), whole(&count, "a count of keys")?))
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

/// A place, or the two that a door stands between.
#[derive(IntoPyObject)]
enum At {
    Cell(usize, usize),
    #[pyo3(transparent)]
    Room(String),
    Between(String, String),
}

impl From<&Place> for At {
    fn from(place: &Place) -> Self {
        match place {
            Place::Cell(row, column) => Self::Cell(*row, *column),
            Place::Room(name) => Self::Room(name.clone()),
        }
    }
}

/// A key or a door: its name, and where it is.
type Placed = (String, At);

fn keys(keys: &[PlacedKey]) -> Vec<Placed> {
    keys.iter().map(|key| (key.name().to_owned(), key.place().into())).collect()
}

fn door(door: &PlacedDoor) -> Placed {
    let at = match (door.place(), door.beyond()) {
        (Place::Room(one), Some(Place::Room(other))) => At::Between(one.clone(), other.clone()),
        (place, _) => place.into(),
    };
    (door.name().to_owned(), at)
}
