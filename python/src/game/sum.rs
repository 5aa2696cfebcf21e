//! Solving and rigging sums.

use moonring::game::{Choice, Move, Part, Solution, Solver, Winner};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use pythonize::pythonize;

use super::own::Position;
use super::solver;
use crate::arguments::{Any, each, text, whole, wrong_type};
use crate::errors::{OrRaise, invalid};
use crate::limits::Options;

/// Errors name the term as the command does.
fn term<T>(result: moonring::Result<T>, noun: &str, index: usize) -> PyResult<T> {
    result.map_err(|error| error.in_file(format!("{noun} {}", index + 1))).or_raise()
}

fn part(index: usize, value: &Any) -> PyResult<Part> {
    if value.is_instance_of::<PyString>() {
        return term(text(value, "a part")?.parse(), "part", index);
    }
    let native = value.getattr_opt(intern!(value.py(), "_position"))?;
    let position = native.and_then(|native| native.cast_into::<Position>().ok());
    let position = position.ok_or_else(|| wrong_type(value, "a part", "a str or a Position"))?;
    Ok(position.get().0.clone())
}

/// The parts of a sum, and for each the place of the term that names it.
fn parts(terms: &Any) -> PyResult<(Vec<Part>, Vec<usize>)> {
    let mut parts = Vec::new();
    let mut places = Vec::new();
    each(terms, |place, value| {
        let index = parts.len();
        if value.is_instance_of::<PyString>() {
            parts.extend(term(Part::parse_several(&text(value, "a part")?), "part", index)?);
        } else if value.hasattr(intern!(value.py(), "__index__"))? {
            let size = whole(value, "a Nim heap")?;
            parts.push(term("nim".parse().and_then(|nim| Part::new(nim, size)), "part", index)?);
        } else {
            parts.push(part(index, value)?);
        }
        places.resize(parts.len(), place);
        Ok(())
    })?;
    Ok((parts, places))
}

fn choice(index: usize, value: &Any) -> PyResult<Choice> {
    if value.is_instance_of::<PyString>() {
        return term(text(value, "a choice")?.parse(), "part", index);
    }
    if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        return match &each(value, |_, value| part(index, value))?[..] {
            [part, other] => Ok(Choice::new(part.clone(), Some(other.clone()))),
            _ => Err(invalid("a pair of parts is what is there and what it may be swapped for")),
        };
    }
    if value.hasattr(intern!(value.py(), "__index__"))? {
        return term(Choice::torus_or_sphere(whole(value, "a number of points")?), "part", index);
    }
    Ok(Choice::new(part(index, value)?, None))
}

/// A solved sum, and its winning moves one by one.
#[pyclass(module = "moonring._native")]
pub(super) struct Sum {
    solution: Solution,
    places: Vec<usize>,
    last: Option<Move>,
}

#[pymethods]
impl Sum {
    #[new]
    fn new(terms: &Any, misere: bool, options: &Options) -> PyResult<Self> {
        let (parts, places) = parts(terms)?;
        let (solver, limits) = solver(options)?;
        let solve = if misere { Solver::solve_misere } else { Solver::solve };
        let solution = limits.run(options.py(), |budget| solve(&solver, &parts, budget))?;
        Ok(Self { solution: solution.or_raise()?, places, last: None })
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok(pythonize(py, &self.solution.fields(None))?)
    }

    /// The place of the term that names a part.
    fn term(&self, part: usize) -> Option<usize> {
        self.places.get(part).copied()
    }

    /// The fields of the next winning move.
    fn advance<'py>(&mut self, py: Python<'py>, options: &Options) -> PyResult<Option<Any<'py>>> {
        let next = |budget: &_| self.solution.next_winning_move(self.last.as_ref(), budget);
        let Some(next) = solver(options)?.1.run(py, next)?.or_raise()? else { return Ok(None) };
        Ok(Some(pythonize(py, &self.solution.move_fields(self.last.insert(next), None))?))
    }
}

#[pyfunction]
pub(super) fn rig<'py>(choices: &Any<'py>, winner: &Any, options: &Options) -> PyResult<Any<'py>> {
    let py = choices.py();
    let winner = text(winner, "winner")?;
    let winner = [Winner::First, Winner::Second].into_iter().find(|it| it.name() == winner);
    let winner = winner.ok_or_else(|| invalid("winner must be `first` or `second`"))?;
    let choices = each(choices, choice)?;
    let (solver, limits) = solver(options)?;
    let found = limits.run(py, |budget| solver.rig(&choices, winner, budget))?;
    Ok(pythonize(py, &found.or_raise()?.fields_with_values())?)
}
