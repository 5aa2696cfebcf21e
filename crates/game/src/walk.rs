//! Going through a game that is given as a function, from the ends of play upwards.
//!
//! The walk is depth first on a stack of its own, so a game may be millions of moves deep. Each
//! position is expanded once. A position that is met again while still on the stack closes a cycle.

use std::convert::Infallible;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use moonring_core::{Budget, Error, Exhausted};
use rustc_hash::FxHashMap;

/// For the bindings: the moves of one position, as a game pushes them.
#[doc(hidden)]
#[derive(Debug)]
pub struct Moves<P> {
    leaves: Vec<P>,
    /// For each move, the end of its leaves.
    ends: Vec<usize>,
}

impl<P> Moves<P> {
    pub(super) fn new() -> Self {
        Self { leaves: Vec::new(), ends: Vec::new() }
    }

    /// Adds a move that leaves these independent positions: none, one or several.
    #[inline]
    pub fn push(&mut self, leaves: impl IntoIterator<Item = P>) {
        self.leaves.extend(leaves);
        self.ends.push(self.leaves.len());
    }

    pub(super) fn into_lists(self) -> Vec<Vec<P>> {
        let mut leaves = self.leaves.into_iter();
        let mut start = 0;
        let next = |end| leaves.by_ref().take(end - std::mem::replace(&mut start, end)).collect();
        self.ends.into_iter().map(next).collect()
    }
}

/// Lists the moves of a position.
pub(super) type Expand<'a, P, E> = dyn FnMut(&P, &mut Moves<P>) -> Result<(), E> + Send + 'a;

/// Labels a position, given the labels of all that its moves leave, and where each move ends.
pub(super) type Label<'a> = dyn FnMut(&[u64], &[usize]) -> Result<u64, Exhausted> + 'a;

/// The label of each position that has been met.
pub(super) struct Walk<P> {
    /// `None` while a position is on the stack.
    labels: FxHashMap<P, Option<u64>>,
    stack: Vec<Frame<P>>,
}

/// A position whose moves are being labelled.
struct Frame<P> {
    position: P,
    moves: Moves<P>,
    /// Those of the first leaves.
    labels: Vec<u64>,
}

impl<P> Walk<P> {
    pub(super) fn new() -> Self {
        Self { labels: FxHashMap::default(), stack: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.labels.len()
    }
}

impl<P: Clone + Eq + Hash> Walk<P> {
    /// The label of `start`, after those of all that it leads to.
    pub(super) fn label<E>(
        &mut self,
        start: &P,
        expand: &mut Expand<P, E>,
        label: &mut Label,
        budget: &Budget,
    ) -> Result<u64, CustomError<P, E>> {
        // A failure or a panic may have left the last walk unfinished.
        for frame in std::mem::take(&mut self.stack) {
            self.labels.remove(&frame.position);
        }
        if let Some(&Some(known)) = self.labels.get(start) {
            return Ok(known);
        }
        self.open(start.clone(), expand, budget)?;
        let mut last = 0;
        while let Some(frame) = self.stack.last_mut() {
            let waiting = &frame.moves.leaves[frame.labels.len()..];
            frame.labels.extend(waiting.iter().map_while(|left| *self.labels.get(left)?));
            if let Some(next) = frame.moves.leaves.get(frame.labels.len()).cloned() {
                self.open(next, expand, budget)?;
                continue;
            }
            last = label(&frame.labels, &frame.moves.ends)?;
            if let Some(frame) = self.stack.pop() {
                self.labels.insert(frame.position, Some(last));
            }
        }
        self.stack.shrink_to_fit();
        Ok(last)
    }

    fn open<E>(
        &mut self,
        position: P,
        expand: &mut Expand<P, E>,
        budget: &Budget,
    ) -> Result<(), CustomError<P, E>> {
        if self.labels.contains_key(&position) {
            let path = self.stack.iter().map(|frame| frame.position.clone());
            let mut cycle: Vec<_> = path.skip_while(|earlier| *earlier != position).collect();
            cycle.push(position);
            return Err(CustomError::Cycle(cycle));
        }
        // The user's function may take any time, so the clock is read at each call.
        budget.tick("positions", self.labels.len() as u64, None)?;
        let mut moves = Moves::new();
        expand(&position, &mut moves).map_err(CustomError::Moves)?;
        let labels = Vec::with_capacity(moves.leaves.len());
        budget.push(&mut self.stack, Frame { position: position.clone(), moves, labels })?;
        Ok(budget.insert(&mut self.labels, position, None)?)
    }
}

/// Why a position of a [`Custom`](crate::Custom) game has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CustomError<P, E = Infallible> {
    /// Play need not end: each of these positions leads to the next, and the last is the first.
    Cycle(Vec<P>),
    /// The game's function failed.
    Moves(E),
    /// The budget ran out.
    Exhausted(Exhausted),
}

impl<P, E> From<Exhausted> for CustomError<P, E> {
    fn from(exhausted: Exhausted) -> Self {
        Self::Exhausted(exhausted)
    }
}

impl<P: Debug, E: Display> Display for CustomError<P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cycle(cycle) => f.write_str(&describe_cycle(cycle, |at| format!("{at:?}"))),
            Self::Moves(error) => Display::fmt(error, f),
            Self::Exhausted(exhausted) => Display::fmt(exhausted, f),
        }
    }
}

impl<P: Debug, E: Debug + Display> std::error::Error for CustomError<P, E> {}

impl<P: Debug, E: Display> From<CustomError<P, E>> for Error {
    fn from(error: CustomError<P, E>) -> Self {
        match error {
            CustomError::Exhausted(exhausted) => exhausted.into(),
            _ => Self::invalid(error.to_string()),
        }
    }
}

/// The message for a cycle, whose middle is left out if it is long.
pub(super) fn describe_cycle<P>(cycle: &[P], name: impl Fn(&P) -> String) -> String {
    const AT_EACH_END: usize = 10;
    let path = |positions: &[P]| positions.iter().map(&name).collect::<Vec<_>>().join(" -> ");
    let shown = match cycle.len().saturating_sub(2 * AT_EACH_END) {
        0 | 1 => path(cycle),
        hidden => {
            let start = &cycle[..AT_EACH_END];
            let end = &cycle[AT_EACH_END + hidden..];
            format!("{} -> ({hidden} more) -> {}", path(start), path(end))
        }
    };
    format!("the moves form a cycle, so play need not end: {shown}")
}
