//! A game given as a function from a position to its moves.

use std::convert::Infallible;
use std::fmt::{self, Debug};
use std::hash::Hash;

use moonring_core::Budget;

use crate::graph::{Graph, mex};
use crate::listed::Listed;
use crate::part::Part;
use crate::values::Values;
use crate::walk::{CustomError, Expand, Moves, Walk};

/// A game of your own, which remembers the value of each position that it has met.
///
/// Its function lists a position's moves, always in the same order. Each move is the independent
/// positions that it leaves: none, one or several.
///
/// ```
/// use moonring::Budget;
/// use moonring::game::{self, Custom};
///
/// // Replace a number by one of its smaller divisors.
/// let mut divisors =
///     Custom::new(|&n: &u32| (1..n).filter(|d| n % d == 0).map(|d| vec![d]).collect());
/// let budget = Budget::new();
/// assert_eq!(divisors.grundy(&360, &budget)?, 6);
///
/// let parts = [divisors.part(&360, "360", &budget)?, "nim:2".parse()?];
/// let solution = game::solve(&parts, &budget)?;
/// let index = solution.winning_move().and_then(|best| best.index()).unwrap();
/// assert_eq!(divisors.moves(&360)?[index], [4]);
/// # Ok::<(), moonring::Error>(())
/// ```
pub struct Custom<'a, P, E = Infallible> {
    expand: Box<Expand<'a, P, E>>,
    values: Walk<P>,
}

impl<'a, P: Clone + Eq + Hash> Custom<'a, P> {
    /// The game whose moves `moves` lists.
    pub fn new(mut moves: impl FnMut(&P) -> Vec<Vec<P>> + Send + 'a) -> Self {
        Self::fallible(move |position| Ok(moves(position)))
    }
}

impl<'a, P: Clone + Eq + Hash, E> Custom<'a, P, E> {
    /// [`Custom::new`] for a function that can fail. The game stays usable after a failure.
    pub fn fallible(mut moves: impl FnMut(&P) -> Result<Vec<Vec<P>>, E> + Send + 'a) -> Self {
        Self::pushing(move |position, list| {
            moves(position).map(|moves| moves.into_iter().for_each(|leaves| list.push(leaves)))
        })
    }

    /// For the bindings: [`Custom::fallible`] with moves that are pushed, which spares a `Vec` each.
    #[doc(hidden)]
    pub fn pushing(moves: impl FnMut(&P, &mut Moves<P>) -> Result<(), E> + Send + 'a) -> Self {
        Self { expand: Box::new(moves), values: Walk::new() }
    }

    /// The moves of a position, which [`Move::index`](crate::Move::index) points into.
    ///
    /// # Errors
    /// If the game's function fails.
    pub fn moves(&mut self, position: &P) -> Result<Vec<Vec<P>>, CustomError<P, E>> {
        let mut moves = Moves::new();
        (self.expand)(position, &mut moves).map_err(CustomError::Moves)?;
        Ok(moves.into_lists())
    }

    /// The Grundy value of a position.
    ///
    /// # Errors
    /// If a cycle can be reached, the game's function fails or the budget runs out. The budget
    /// counts each position at its `size_of`, without what it may own.
    ///
    /// # Complexity
    /// Linear in the moves of the positions not met before.
    pub fn grundy(&mut self, position: &P, budget: &Budget) -> Result<u64, CustomError<P, E>> {
        self.values.label(
            position,
            &mut self.expand,
            &mut |values, ends| Ok(grundy(values, ends)),
            budget,
        )
    }

    /// The values of a heap game for each size up to `up_to`, inclusive, under a name for their plot.
    /// `heap` gives the position of a size. No period is claimed.
    ///
    /// # Errors
    /// As [`Self::grundy`].
    ///
    /// ```
    /// use moonring::{Budget, game::Custom};
    ///
    /// let mut squares = Custom::new(|&n: &u64| (1..=n.isqrt()).map(|k| vec![n - k * k]).collect());
    /// let values = squares.values("subtract a square", 30, |size| size, &Budget::new())?;
    /// assert_eq!((values.get(20), values.largest()), (Some(0), 5));
    /// assert!(values.to_svg().contains("subtract a square"));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn values(
        &mut self,
        name: &str,
        up_to: u64,
        mut heap: impl FnMut(u64) -> P,
        budget: &Budget,
    ) -> Result<Values, CustomError<P, E>> {
        let mut values = Vec::new();
        let mut meter = budget.meter();
        let count = usize::try_from(up_to).map_or(usize::MAX, |last| last.saturating_add(1));
        meter.budget.reserve(&mut values, count)?;
        for size in 0..=up_to {
            meter.spend(4)?;
            values.push(self.grundy(&heap(size), budget)?);
        }
        Ok(Values::listed(name, values))
    }

    /// A position as a part of any sum in normal play, where it is shown as `at:NAME`.
    ///
    /// # Errors
    /// As [`Self::grundy`].
    pub fn part(
        &mut self,
        position: &P,
        name: impl Into<String>,
        budget: &Budget,
    ) -> Result<Part, CustomError<P, E>> {
        self.grundy(position, budget)?;
        let moves = self.moves(position)?;
        let value = |leaves: &Vec<P>| -> Result<u64, CustomError<P, E>> {
            leaves.iter().try_fold(0, |sum, left| Ok(sum ^ self.grundy(left, budget)?))
        };
        let options = moves.iter().map(value).collect::<Result<_, _>>()?;
        Ok(Part::listed(Listed::new(name.into(), options)))
    }

    /// [`Self::part`] for misère play too. It keeps every move that can follow, and not only values.
    ///
    /// # Errors
    /// As [`Self::grundy`].
    ///
    /// # Complexity
    /// Linear in those moves, in time and in memory.
    pub fn misere_part(
        &mut self,
        position: &P,
        name: impl Into<String>,
        budget: &Budget,
    ) -> Result<Part, CustomError<P, E>> {
        let mut graph = Graph::default();
        let add = &mut |leaves: &[u64], ends: &[usize]| graph.add(leaves, ends, budget);
        let number = Walk::new().label(position, &mut self.expand, add, budget)?;
        Ok(Part::listed(Listed::in_graph(name.into(), graph.into(), number)))
    }
}

/// The value of a position whose moves leave positions of these values, cut at `ends`.
fn grundy(values: &[u64], ends: &[usize]) -> u64 {
    let mut start = 0;
    let option = |&end: &usize| {
        values[std::mem::replace(&mut start, end)..end].iter().fold(0, |sum, value| sum ^ value)
    };
    mex(&ends.iter().map(option).collect::<Vec<_>>())
}

impl<P, E> Debug for Custom<'_, P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Custom").field("positions", &self.values.len()).finish_non_exhaustive()
    }
}
