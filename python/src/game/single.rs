//! One game by itself: its values, its period and its drawing.

use moonring::game::{self, Part, Rules};
use moonring::{Budget, Exhausted};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::solver;
use crate::arguments::{Any, parsed, text, whole};
use crate::errors::OrRaise;
use crate::limits::{Limits, Options, released};
use crate::records::record;

/// The last size of a list of values that fits in the memory limit.
pub(super) fn checked_size(up_to: &Any, bytes_each: u64, options: &Options) -> PyResult<u64> {
    let up_to: u64 = whole(up_to, "up_to")?;
    let room = Limits::new(options)?.run_attached(Budget::memory_limit)? as u64 / bytes_each;
    Some(up_to).filter(|&up_to| up_to <= room).ok_or(Exhausted::Memory).or_raise()
}

#[pyfunction]
pub(super) fn period<'py>(rules: &Any<'py>, options: &Options) -> PyResult<Any<'py>> {
    let py = rules.py();
    let rules = parsed(rules, "the rules")?;
    let (solver, limits) = solver(options)?;
    record(py, "game", &limits.run(py, |budget| solver.period(&rules, budget))?.or_raise()?)
}

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Values(pub(super) game::Values);

#[pymethods]
impl Values {
    #[new]
    fn new(rules: &Any, up_to: &Any, options: &Options) -> PyResult<Self> {
        /// A list's pointer, and an int of its own.
        const BYTES_PER_VALUE: u64 = 40;
        let rules: Rules = parsed(rules, "the rules")?;
        let up_to = checked_size(up_to, BYTES_PER_VALUE, options)?;
        let compute = |budget: &Budget| game::values(&rules, up_to, budget);
        Limits::new(options)?.run(options.py(), compute)?.or_raise().map(Self)
    }

    #[staticmethod]
    fn from_list(name: &Any, values: Vec<u64>) -> PyResult<Self> {
        game::Values::from_list(&text(name, "the name")?, values).or_raise().map(Self)
    }

    /// The name of the rules, the first size and the period.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<(String, u64, Any<'py>)> {
        let period = record(py, "game", &self.0.period())?;
        Ok((self.0.rules().to_string(), *self.0.sizes().start(), period))
    }

    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for (size, value) in self.0.iter() {
            if size % (1 << 16) == 0 {
                py.check_signals()?;
            }
            list.append(value)?;
        }
        Ok(list)
    }

    fn to_text(&self, py: Python) -> PyResult<String> {
        released(py, || self.0.to_text())
    }

    fn to_svg(&self, py: Python) -> PyResult<String> {
        released(py, || self.0.to_svg())
    }
}

#[pyfunction]
pub(super) fn draw<'py>(part: &Any<'py>) -> PyResult<Any<'py>> {
    let py = part.py();
    let part: Part = parsed(part, "the part")?;
    record(py, "game", &released(py, || game::draw(&part, &Budget::new()))?.or_raise()?)
}

/// The largest drawing, or the move that draws so many of its edges.
#[pyfunction]
pub(super) fn drawing_svg(part: &Any, edges: Option<u64>) -> PyResult<String> {
    let py = part.py();
    let part = parsed(part, "the part")?;
    let picture =
        |it: game::Drawing| edges.map_or_else(|| it.to_svg(), |edges| it.move_to_svg(edges));
    released(py, || game::draw(&part, &Budget::new()).and_then(picture))?.or_raise()
}
