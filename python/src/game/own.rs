//! Games of the user's own: a Python function, or a list of moves.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use moonring::Budget;
use moonring::game::{self, CustomError, Moves, Part};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::single::{Values, checked_size};
use crate::arguments::{Any, path, text};
use crate::errors::{OrRaise, exception, invalid};
use crate::limits::{Limits, Options};

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Position(pub(super) Part);

/// Positions go by their numbers, so that all hashing and comparing, which may raise, is Python's.
type Game = game::Custom<'static, usize, PyErr>;

/// What a game keeps in Python, where the garbage collector sees it.
#[derive(FromPyObject)]
struct Lent(
    /// The function.
    Py<PyAny>,
    /// The number of each position.
    Py<PyDict>,
    /// The position of each number.
    Py<PyList>,
);

impl Lent {
    fn number(&self, position: &Any) -> PyResult<usize> {
        let numbers = self.1.bind(position.py());
        let positions = self.2.bind(position.py());
        if let Some(known) = numbers.get_item(position)? {
            return known.extract();
        }
        let number = positions.len();
        positions.append(position)?;
        numbers.set_item(position, number).map(|()| number)
    }

    fn push_moves(&self, py: Python, number: usize, moves: &mut Moves<usize>) -> PyResult<()> {
        let listed = self.0.bind(py).call1((self.2.bind(py).get_item(number)?,))?;
        for (index, left) in listed.try_iter()?.enumerate() {
            let left = left?;
            if let Ok(several) = left.cast::<PyList>() {
                let numbers = several.iter().map(|left| self.number(&left));
                moves.push(numbers.collect::<PyResult<Vec<_>>>()?);
            } else {
                moves.push([self.number(&left)?]);
            }
            if index % 4096 == 4095 {
                py.check_signals()?;
            }
        }
        Ok(())
    }

    fn name(&self, py: Python, number: usize) -> PyResult<Name> {
        Ok(Name(self.2.bind(py).get_item(number)?.repr()?.to_string_lossy().into_owned()))
    }
}

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Custom {
    game: Mutex<Game>,
    /// This is held only during a call.
    lent: Arc<Mutex<Option<Arc<Lent>>>>,
}

#[pymethods]
impl Custom {
    #[new]
    fn new() -> Self {
        let lent = Arc::new(Mutex::new(None::<Arc<Lent>>));
        let held = Arc::clone(&lent);
        let game = Game::pushing(move |&number, moves| {
            let held = held.lock().unwrap_or_else(PoisonError::into_inner);
            let lent = held.as_ref().ok_or_else(|| invalid("the game has no function"))?;
            Python::attach(|py| lent.push_moves(py, number, moves))
        });
        Self { game: Mutex::new(game), lent }
    }

    fn grundy(&self, position: &Any, lent: Lent, options: &Options) -> PyResult<u64> {
        let number = lent.number(position)?;
        self.ask(lent, options, |game, budget| game.grundy(&number, budget))
    }

    fn part(
        &self,
        position: &Any,
        misere: bool,
        lent: Lent,
        options: &Options,
    ) -> PyResult<Position> {
        let number = lent.number(position)?;
        let name = lent.name(position.py(), number)?.0;
        let part = if misere { Game::misere_part } else { Game::part };
        self.ask(lent, options, |game, budget| part(game, &number, name, budget)).map(Position)
    }

    fn values(&self, name: &Any, up_to: &Any, lent: Lent, options: &Options) -> PyResult<Values> {
        /// A place in a dict and in two lists, three ints, and the library's share.
        const BYTES_PER_VALUE: u64 = 250;
        let py = options.py();
        let name = text(name, "the name")?;
        let up_to = checked_size(up_to, BYTES_PER_VALUE, options)?;
        let numbers = (0..=up_to).map(|size| lent.number(size.into_pyobject(py)?.as_any()));
        let numbers = numbers.collect::<PyResult<Vec<_>>>()?;
        let heap = |size| numbers[size as usize];
        self.ask(lent, options, |game, budget| game.values(&name, up_to, heap, budget)).map(Values)
    }
}

impl Custom {
    fn ask<T>(
        &self,
        lent: Lent,
        options: &Options,
        question: impl FnOnce(&mut Game, &Budget) -> Result<T, CustomError<usize, PyErr>>,
    ) -> PyResult<T> {
        let busy = |_| invalid("a game's function must not ask the same game for a value");
        let limits = Limits::new(options)?;
        let mut game = self.game.try_lock().map_err(busy)?;
        let hold = |lent| *self.lent.lock().unwrap_or_else(PoisonError::into_inner) = lent;
        let lent = Arc::new(lent);
        hold(Some(Arc::clone(&lent)));
        let answer = limits.run_attached(|budget| question(&mut game, budget));
        hold(None);
        drop(game);
        answer?.or_else(|error| {
            Err(match error {
                CustomError::Moves(raised) => raised,
                CustomError::Cycle(cycle) => {
                    let names = cycle.into_iter().map(|number| lent.name(options.py(), number));
                    exception(CustomError::<Name>::Cycle(names.collect::<PyResult<_>>()?))
                }
                other => exception(other),
            })
        })
    }
}

/// A position as Python shows it.
struct Name(String);

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct MoveList(game::MoveList);

#[pymethods]
impl MoveList {
    #[new]
    fn new(source: &Any, options: &Options) -> PyResult<Self> {
        let py = options.py();
        let limits = Limits::new(options)?;
        let list = if source.is_instance_of::<PyString>() {
            let moves = text(source, "the moves")?;
            limits.run(py, |budget| game::MoveList::parse(&moves, budget))?
        } else {
            let path = path(source)?;
            limits.run(py, |budget| game::MoveList::read(path, budget))?
        };
        list.or_raise().map(Self)
    }

    fn positions(&self) -> Vec<&str> {
        self.0.positions().collect()
    }

    /// The position, and what each of its moves leaves.
    fn part(&self, name: &Any) -> PyResult<(Position, Vec<Vec<&str>>)> {
        let name = text(name, "the name")?;
        let position = Position(self.0.part(&name).or_raise()?);
        Ok((position, (0..).map_while(|index| self.0.leaves(&name, index)).collect()))
    }
}
