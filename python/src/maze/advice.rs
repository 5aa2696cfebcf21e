//! Fixes and key logic.

use moonring::maze::{self, Edit, Place};
use pyo3::prelude::*;

use super::level::Level;
use super::{At, place};
use crate::arguments::{Any, each, path, text};
use crate::errors::{OrRaise, invalid};
use crate::limits::{Limits, Options, released};

/// What is done, to which kind, where, and all of it in words.
type Told = (&'static str, Option<String>, At, String);

/// Whether a fix is needed, and the alternatives.
#[pyfunction]
pub(super) fn fix(level: &Level, options: &Options) -> PyResult<(bool, Vec<Vec<Told>>)> {
    let fixes = Limits::new(options)?
        .run(options.py(), |budget| maze::fix(&level.0, budget))?
        .or_raise()?;
    let told = |edit: &Edit| {
        let at = match edit.at() {
            (Place::Room(one), Some(Place::Room(other))) => At::Between(one.clone(), other.clone()),
            (place, _) => place.into(),
        };
        (edit.edit(), edit.name().map(str::to_owned), at, edit.to_string())
    };
    Ok((
        fixes.is_needed(),
        fixes.fixes().iter().map(|edits| edits.iter().map(told).collect()).collect(),
    ))
}

/// `ends` is one place, or the two rooms of a passage.
#[pyfunction]
pub(super) fn with_edit(
    level: &Level,
    edit: &str,
    name: Option<String>,
    ends: &Any,
) -> PyResult<Level> {
    let (places, name) = (each(ends, |_, at| place(at))?, name.unwrap_or_default());
    let (Some(first), beyond) = (places.first(), places.get(1)) else {
        return Err(invalid("an edit needs a place"));
    };
    let edit = match edit {
        "add-key" => Edit::AddKey(name, first.clone()),
        "two-way" => Edit::TwoWay(first.clone(), beyond.cloned()),
        "remove-door" => {
            let door = level
                .0
                .doors()
                .find(|door| (door.place(), door.beyond(), door.name()) == (first, beyond, &name));
            Edit::RemoveDoor(door.ok_or_else(|| invalid("the level has no such door"))?)
        }
        _ => return Err(invalid("an edit is add-key, remove-door or two-way")),
    };
    Ok(Level(released(ends.py(), || (*level.0).clone().with_edit(&edit))?.or_raise()?.into()))
}

#[pyfunction]
pub(super) fn key_logic(
    level: &Level,
    key: &Any,
    options: &Options,
) -> PyResult<Vec<(At, Option<usize>)>> {
    let key = text(key, "key")?;
    let places = Limits::new(options)?
        .run(options.py(), |budget| maze::key_logic(&level.0, &key, budget))?;
    Ok(places.or_raise()?.iter().map(|(place, keys)| (place.into(), *keys)).collect())
}

/// The steps that the JSON of an earlier audit lists.
#[pyfunction]
pub(super) fn accepted_steps(file: &Any) -> PyResult<Vec<(At, At)>> {
    let steps = maze::Accepted::read(path(file)?)
        .or_raise()?
        .into_iter()
        .flat_map(|accepted| accepted.steps);
    Ok(steps.map(|[from, to]| ((&from).into(), (&to).into())).collect())
}
