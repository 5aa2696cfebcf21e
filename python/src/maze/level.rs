//! A level, and what can be asked of it with a route.

use std::sync::Arc;

use moonring::maze::{self, Edit, Picture, Place, Route, StateBuilder};
use pyo3::prelude::*;

use super::state::State;
use super::{counts, flag, place, record};
use crate::arguments::{Any, each, parsed, text};
use crate::errors::{OrRaise, invalid};
use crate::limits::released;

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Level(pub(super) Arc<maze::Level>);

#[pymethods]
impl Level {
    #[staticmethod]
    fn from_json(py: Python, json: &str) -> PyResult<Self> {
        Ok(Self(released(py, || maze::Level::parse(json))?.or_raise()?.into()))
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        released(py, || self.0.to_json())
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn goal(&self) -> &'static str {
        self.0.goal().name()
    }

    fn goal_assumed(&self) -> bool {
        self.0.goal_is_assumed()
    }

    fn remarks(&self) -> Vec<String> {
        self.0.remarks().to_vec()
    }

    fn assumptions(&self) -> Vec<String> {
        self.0.assumptions().to_vec()
    }

    fn has_warp(&self) -> bool {
        self.0.has_warp()
    }

    fn with_warp(&self, has_warp: bool) -> Self {
        Self(maze::Level::clone(&self.0).with_warp(has_warp).into())
    }

    fn with_edit(&self, edit: &Any) -> PyResult<Self> {
        let py = edit.py();
        let edit = self::edit(edit)?;
        Ok(Self(released(py, || (*self.0).clone().with_edit(&edit))?.or_raise()?.into()))
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.0.size()
    }

    fn walkers(&self) -> usize {
        self.0.walkers()
    }

    fn key_kinds(&self) -> Vec<&str> {
        self.0.key_kinds().collect()
    }

    fn flags(&self) -> Vec<&str> {
        self.0.flags().collect()
    }

    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.0.keys().collect::<Vec<_>>())
    }

    fn doors<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.0.doors().collect::<Vec<_>>())
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.0.walls().collect::<Vec<_>>())
    }

    fn exits<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.0.exits().collect::<Vec<_>>())
    }

    fn start(&self) -> State {
        State { level: Arc::clone(&self.0), state: self.0.start() }
    }

    /// Each of `opened` is a place, and for a passage the place beyond it.
    #[expect(clippy::needless_pass_by_value, reason = "PyO3 extracts an array by value")]
    fn state_at(&self, parts: [Any; 8]) -> PyResult<State> {
        let [walkers, held, taken, opened, flags, blocks, used, paid] = &parts;
        let places = |places| each(places, |_, at| place(at));
        let mut state = self.0.state_at(places(walkers)?);
        state = counts(held)?.iter().fold(state, |state, (kind, n)| state.holding(kind, *n));
        state = places(taken)?.into_iter().fold(state, StateBuilder::taken);
        state = places(used)?.into_iter().fold(state, StateBuilder::used);
        state = counts(paid)?.iter().fold(state, |state, (kind, n)| state.paid(kind, *n));
        if !blocks.is_none() {
            state = state.blocks(places(blocks)?);
        }
        for (name, is_on) in each(flags, |_, pair| flag(&pair.get_item(0)?, &pair.get_item(1)?))? {
            state = state.flag(&name, is_on);
        }
        for ends in each(opened, |_, ends| each(ends, |_, at| place(at)))? {
            state = match &ends[..] {
                [cell] => state.opened(cell.clone()),
                [from, to] => state.opened_between(from.clone(), to.clone()),
                _ => return Err(invalid("a door is at a cell, or between two rooms")),
            };
        }
        Ok(State { level: Arc::clone(&self.0), state: state.build().or_raise()? })
    }

    /// The steps and the usual text of a legal walk.
    fn route(&self, route: &Any) -> PyResult<(usize, String)> {
        self.with_route(route, |route| (route.steps(), route.to_string()))
    }

    fn story<'py>(&self, route: &Any<'py>) -> PyResult<Any<'py>> {
        record(route.py(), &self.with_route(route, |route| route.story(&self.0))?)
    }

    fn picture(&self, form: &str, route: &Any) -> PyResult<String> {
        if route.is_none() {
            return released(route.py(), || render(&Picture::new(&self.0), form));
        }
        self.with_route(route, |route| render(&Picture::new(&self.0).with_route(route), form))
    }
}

impl Level {
    fn with_route<T: Send>(&self, route: &Any, work: impl Fn(&Route) -> T + Sync) -> PyResult<T> {
        let py = route.py();
        let route = text(route, "the route")?;
        released(py, || Route::parse(&self.0, &route).map(|route| work(&route)))?.or_raise()
    }
}

/// From a Python `Edit`.
fn edit(edit: &Any) -> PyResult<Edit> {
    let kind = parsed(&edit.getattr("edit")?, "an edit")?;
    let name: Option<String> = edit.getattr("name")?.extract()?;
    let at = edit.getattr("at")?;
    Ok(match at.extract::<(String, String)>() {
        Ok((from, to)) => {
            Edit::new(kind, name.as_deref(), Place::Room(from), Some(Place::Room(to)))
        }
        Err(_) => Edit::new(kind, name.as_deref(), place(&at)?, None),
    })
}

#[pyfunction]
pub(super) fn edit_text(value: &Any) -> PyResult<String> {
    Ok(edit(value)?.to_string())
}

pub(super) fn render(picture: &Picture, form: &str) -> String {
    match form {
        "svg" => picture.svg(),
        "html" => picture.html(),
        _ => picture.text(),
    }
}
