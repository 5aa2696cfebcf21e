//! Walking a level step by step.

use std::sync::Arc;

use moonring::maze::{self, Direction, Move, Place};
use pyo3::prelude::*;
use serde::Serialize;

use super::{direction, record};
use crate::arguments::{Any, text, whole};
use crate::errors::{OrRaise, invalid};

/// It keeps its level, so that it is never played on another.
#[pyclass(frozen, hash, eq, module = "moonring._native")]
#[derive(PartialEq)]
pub(super) struct State {
    pub(super) level: Arc<maze::Level>,
    pub(super) state: maze::State,
}

impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

#[derive(Serialize)]
#[serde(rename = "Move")]
struct LegalMove {
    walker: usize,
    direction: Option<char>,
    to: Place,
    /// Its place among the legal moves.
    index: usize,
    is_warp: bool,
}

#[pymethods]
impl State {
    fn finished(&self) -> bool {
        self.level.is_finished(&self.state)
    }

    fn places<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.level.places(&self.state))
    }

    fn blocks<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.level.blocks(&self.state))
    }

    fn held(&self) -> Vec<(&str, u32)> {
        self.level.held(&self.state)
    }

    fn flags_on(&self) -> Vec<&str> {
        self.level.flags_on(&self.state)
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.moves_where(py, |_| true)
    }

    /// Makes the legal move at this place in the list.
    fn take(&self, index: usize) -> PyResult<Self> {
        let step = self.level.moves(&self.state).get(index).copied();
        self.after(step.ok_or_else(|| invalid("there is no such move"))?)
    }

    fn go(&self, walker: &Any, towards: &Any) -> PyResult<Self> {
        let walker = whole(walker, "walker")?;
        self.after(match &*text(towards, "a direction")?.to_lowercase() {
            "w" | "warp" => Move::warp(walker),
            _ => Move::new(walker, direction(towards)?),
        })
    }
}

impl State {
    fn after(&self, step: Move) -> PyResult<Self> {
        let mut state = self.state.clone();
        self.level.step(&mut state, step).or_raise()?;
        Ok(Self { level: Arc::clone(&self.level), state })
    }

    pub(super) fn moves_where<'py>(
        &self,
        py: Python<'py>,
        is_wanted: impl Fn(&Move) -> bool,
    ) -> PyResult<Any<'py>> {
        let describe = |(index, step): (usize, Move)| {
            Ok(LegalMove {
                walker: step.walker(),
                direction: step.direction().map(Direction::letter),
                to: self.level.places(&self.after(step)?.state).swap_remove(step.walker()),
                index,
                is_warp: step.is_warp(),
            })
        };
        let moves = self.level.moves(&self.state).into_iter().enumerate();
        let wanted = moves.filter(|(_, step)| is_wanted(step)).map(describe);
        record(py, &wanted.collect::<PyResult<Vec<_>>>()?)
    }
}
