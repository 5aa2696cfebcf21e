//! A game given as a text of moves.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use moonring_core::budget::Meter;
use moonring_core::text::{printable, quoted, suggestion};
use moonring_core::{Budget, Error, Result, encoding, text};

use crate::graph::Graph;
use crate::listed::Listed;
use crate::move_text::Syntax;
use crate::part::Part;
use crate::walk::{CustomError, Moves, Walk, describe_cycle};

/// A game of your own, with a line `FROM TO` for each move.
///
/// A name is any word. `FROM A + B` is a move that leaves two independent positions, or more, a
/// name alone is a position that needs no line otherwise, and a word that begins with `#` starts a
/// comment. `FROM,TO`, `FROM -> TO` and `A+B` are read too, unless such marks are part of names,
/// as in the move `3,5 2,4`.
///
/// ```
/// use moonring::Budget;
/// use moonring::game::{self, MoveList};
///
/// let budget = Budget::new();
/// let list = MoveList::parse("hall stairs\nhall door\nstairs door\n", &budget)?;
/// let solution = game::solve(&[list.part("hall")?], &budget)?;
/// let index = solution.winning_move().and_then(|best| best.index()).unwrap();
/// assert_eq!(list.leaves("hall", index), Some(vec!["door"]));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MoveList {
    names: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, usize>,
    moves: Vec<Vec<Line>>,
    graph: Arc<Graph>,
    /// Each position's number in the graph.
    in_graph: Vec<u64>,
}

/// A move, and where it is written.
#[derive(Clone, Debug)]
struct Line {
    number: usize,
    leaves: Vec<usize>,
}

impl MoveList {
    /// Reads the moves, and finds the value of every position.
    ///
    /// # Errors
    /// If a line is malformed, there is no move, the moves form a cycle or the budget runs out.
    pub fn parse(text: &str, budget: &Budget) -> Result<Self> {
        let mut list = Self::default();
        let mut meter = budget.meter();
        list.read_lines(encoding::body(text), &mut meter)?;
        for moves in list.moves.iter_mut().filter(|moves| moves.len() > 1) {
            let mut seen = HashSet::new();
            moves.retain(|line| seen.insert(line.leaves.clone()));
        }
        list.evaluate(&mut meter)?;
        Ok(list)
    }

    /// [`Self::parse`] for a file, which may be UTF-8 or UTF-16.
    ///
    /// # Errors
    /// As for [`Self::parse`], or if the file cannot be read.
    pub fn read(path: impl AsRef<Path>, budget: &Budget) -> Result<Self> {
        moonring_core::file::read_named(path.as_ref(), budget, |text| Self::parse(text, budget))
    }

    /// The names of the positions, in the order in which the text first has them.
    pub fn positions(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    /// A position as a part of any sum, where it is shown as `at:NAME`.
    ///
    /// # Errors
    /// If no position has that name.
    pub fn part(&self, name: &str) -> Result<Part> {
        let &position = self.numbers.get(name).ok_or_else(|| {
            let nearest = suggestion(name, self.positions().take(100_000));
            Error::invalid(format!("no position is called {}{nearest}", quoted(name)))
        })?;
        let graph = Arc::clone(&self.graph);
        let number = self.in_graph[position];
        Ok(Part::listed(Listed::in_graph(name.to_owned(), graph, number)))
    }

    /// The positions that a move leaves, given its position and its
    /// [`Move::index`](crate::Move::index).
    #[must_use]
    pub fn leaves(&self, name: &str, index: usize) -> Option<Vec<&str>> {
        let line = self.moves[*self.numbers.get(name)?].get(index)?;
        Some(line.leaves.iter().map(|&left| &*self.names[left]).collect())
    }

    fn read_lines(&mut self, text: &str, meter: &mut Meter) -> Result<()> {
        let syntax = Syntax::of(text);
        // The lines that make sense only if their marks are part of a name, each with that name.
        let mut doubtful = Vec::new();
        let heading = syntax.heading(text);
        for (number, line) in text::lines(text).enumerate().filter(|line| Some(line.0) != heading) {
            meter.spend(4 + line.len())?;
            let names = syntax.names(number, line).or_else(|error| {
                let names = Syntax::PLAIN.names(number, line).ok().filter(|names| names.len() > 1);
                doubtful.extend(names.as_ref().map(|names| (names[1], error.clone())));
                names.ok_or(error)
            })?;
            meter.spend(names.len())?;
            self.add(number, &names);
        }
        for (name, error) in doubtful {
            let mut pieces = Vec::new();
            syntax.pieces(name, &mut pieces);
            if pieces.len() > 1 && pieces.iter().any(|&piece| self.numbers.contains_key(piece)) {
                return Err(error);
            }
        }
        self.check_has_moves(text)
    }

    fn add(&mut self, number: usize, names: &[&str]) {
        let mut leaves: Vec<_> = names.iter().map(|name| self.number(name)).collect();
        if leaves.len() >= 2 {
            let from = leaves.remove(0);
            self.moves[from].push(Line { number, leaves });
        }
    }

    /// A text with no move was most likely not understood, unless it is one plain name.
    fn check_has_moves(&self, text: &str) -> Result<()> {
        let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if self.moves.iter().any(|moves| !moves.is_empty())
            || matches!(&self.names[..], [name] if is_plain(name))
        {
            return Ok(());
        }
        let first = self.names.first();
        let found =
            first.map_or("nothing".into(), |name| format!("only names, such as {}", quoted(name)));
        let offset = first.and_then(|name| text.find(&**name)).unwrap_or(0);
        Err(Error::invalid(format!("expected a move, `FROM TO`, found {found}"))
            .at_offset(text, offset))
    }

    fn number(&mut self, name: &str) -> usize {
        if let Some(&known) = self.numbers.get(name) {
            return known;
        }
        let name = Arc::<str>::from(name);
        self.numbers.insert(Arc::clone(&name), self.names.len());
        self.names.push(name);
        self.moves.push(Vec::new());
        self.names.len() - 1
    }

    fn evaluate(&mut self, meter: &mut Meter) -> Result<()> {
        let mut walk = Walk::new();
        let mut graph = Graph::default();
        let budget = meter.budget;
        let expand = &mut |&at: &usize, moves: &mut Moves<usize>| {
            self.moves[at].iter().for_each(|line| moves.push(line.leaves.iter().copied()));
            Ok::<_, Infallible>(())
        };
        let add = &mut |leaves: &[u64], ends: &[usize]| graph.add(leaves, ends, meter.budget);
        let numbers =
            (0..self.names.len()).map(|position| walk.label(&position, expand, add, budget));
        let numbers = numbers.collect::<Result<_, _>>().map_err(|error| match error {
            CustomError::Cycle(cycle) => self.cycle_error(&cycle),
            other => other.into(),
        })?;
        self.in_graph = numbers;
        self.graph = graph.into();
        Ok(())
    }

    /// The error for a cycle, at the line of the move that closes it.
    fn cycle_error(&self, cycle: &[usize]) -> Error {
        let cause = describe_cycle(cycle, |&at| printable(&self.names[at]).into_owned());
        let from = cycle[cycle.len() - 2];
        let to = cycle[0];
        let closing = self.moves[from].iter().find(|line| line.leaves.contains(&to));
        Error::invalid(cause).at(closing.map_or(0, |line| line.number), 0)
    }
}
