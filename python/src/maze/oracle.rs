//! Asking the oracle on the way through a level.

use std::sync::Arc;

use moonring::maze;
use pyo3::prelude::*;

use super::level::Level;
use super::state::State;
use crate::arguments::Any;
use crate::errors::{OrRaise, invalid};
use crate::limits::{Limits, Options};

#[pyclass(module = "moonring._native")]
pub(super) struct Oracle(maze::Oracle);

#[pymethods]
impl Oracle {
    #[new]
    fn new(level: &Level) -> Self {
        Self(maze::Oracle::new(Arc::clone(&level.0)))
    }

    fn memory_used(&self) -> usize {
        self.0.memory_used()
    }

    fn steps_left(&mut self, state: &State, options: &Options) -> PyResult<Option<usize>> {
        let state = self.own(state)?;
        let limits = Limits::new(options)?;
        limits.run(options.py(), |budget| self.0.steps_left(state, budget))?.or_raise()
    }

    fn best_moves<'py>(&mut self, state: &State, options: &Options<'py>) -> PyResult<Any<'py>> {
        let own = self.own(state)?;
        let limits = Limits::new(options)?;
        let best = limits.run(options.py(), |budget| self.0.best_moves(own, budget))?.or_raise()?;
        state.moves_where(options.py(), |step| best.contains(step))
    }
}

impl Oracle {
    fn own<'a>(&self, state: &'a State) -> PyResult<&'a maze::State> {
        let is_own = state.level == *self.0.level();
        is_own.then_some(&state.state).ok_or_else(|| invalid("the state is of another level"))
    }
}
