//! The entry points.

use moonring_core::{Budget, Error, ErrorKind, Exhausted, Result};

use crate::heap::table::LARGEST_COMPUTED;
use crate::part::{Choice, Part};
use crate::period::Period;
use crate::rig::Rigging;
use crate::rules::Rules;
use crate::solve::{Solution, Winner};
use crate::tables;
use crate::tables::Tables;
use crate::values::Values;

/// [`solve`], [`rig`] and [`period`], with a choice of how far a game's values are computed.
///
/// By default a heap of up to 10^8 is computed outright, or 10^4 where a move may leave three heaps.
/// For a larger one a period is looked for,
/// up to heap 2^25 or for some seconds' work where values come slowly. That work is counted, not
/// timed, so every machine stops at the same heap.
///
/// ```
/// use moonring::game::Solver;
/// use moonring::{Budget, ErrorKind, Exhausted};
///
/// let solver = Solver::new().with_max_heap(1000);
/// let error = solver.period(&"officers".parse()?, &Budget::new()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Exhausted(Exhausted::MaxHeap));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    max_heap: Option<u64>,
}

impl Solver {
    /// The default solver.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Computes values up to this heap if need be, and no further. Past 4 * 10^9 it means that.
    #[must_use]
    pub fn with_max_heap(mut self, heap: u64) -> Self {
        self.max_heap = Some(heap);
        self
    }

    /// See [`solve`].
    ///
    /// # Errors
    /// As [`solve`].
    pub fn solve(&self, parts: &[Part], budget: &Budget) -> Result<Solution> {
        let tables = Tables::new(parts.iter(), self.max_heap, budget).map_err(hinted)?;
        Ok(Solution::new(parts, tables, budget)?)
    }

    /// See [`solve_misere`].
    ///
    /// # Errors
    /// As [`solve_misere`].
    pub fn solve_misere(&self, parts: &[Part], budget: &Budget) -> Result<Solution> {
        let tables = Tables::new(parts.iter(), self.max_heap, budget).map_err(hinted)?;
        Solution::misere(parts, tables, budget)
    }

    /// See [`rig`].
    ///
    /// # Errors
    /// As [`rig`].
    pub fn rig(&self, choices: &[Choice], winner: Winner, budget: &Budget) -> Result<Rigging> {
        let parts = choices.iter().flat_map(|c| std::iter::once(c.part()).chain(c.alternative()));
        let tables = Tables::new(parts, self.max_heap, budget).map_err(hinted)?;
        Ok(Rigging::new(choices, &tables, winner, budget)?)
    }

    /// See [`period`].
    ///
    /// # Errors
    /// As [`period`].
    pub fn period(&self, rules: &Rules, budget: &Budget) -> Result<Option<Period>> {
        moonring_core::simd::check()?;
        rules.check_known()?;
        let Some(game) = rules.heap_game() else { return Ok(None) };
        Ok(tables::compute(game, u64::MAX, self.max_heap, budget).map_err(hinted)?.period())
    }
}

/// Names the option that would take the values further.
fn hinted(error: Error) -> Error {
    match error.kind() {
        kind @ ErrorKind::Exhausted(Exhausted::MaxHeap) => {
            Error::new(kind, format!("{error}; go further")).with_options(&["max-heap"])
        }
        _ => error,
    }
}

/// The value of a sum of games, its winner and a winning move.
///
/// # Errors
/// If the budget runs out, or a heap is too large for a game whose period is not found (see
/// [`Solver`]). The error says how far the values were computed.
///
/// # Complexity
/// That of [`values`] for each game, up to its largest heap.
///
/// ```
/// let parts = ["nim:5".parse()?, "nim:12".parse()?];
/// let solution = moonring::game::solve(&parts, &moonring::Budget::new())?;
/// let best = solution.winning_move().unwrap();
/// assert_eq!((solution.grundy(), best.part(), best.leaves()), (9, 1, Some(&[5][..])));
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn solve(parts: &[Part], budget: &Budget) -> Result<Solution> {
    Solver::new().solve(parts, budget)
}

/// [`solve`] for misère play, in which whoever cannot move wins.
///
/// # Errors
/// As [`solve`], or if a part comes from [`Custom::part`](crate::Custom::part) and not from
/// [`Custom::misere_part`](crate::Custom::misere_part).
///
/// # Complexity
/// That of [`solve`] for sums of Nim heaps, surfaces, Lasker's Nim and subtraction games of any kind.
/// In any other game every move of every smaller position is looked at, and unless that shows each
/// part to be tame, the search that follows can take exponential time.
///
/// ```
/// use moonring::game::{self, Part};
///
/// let solution = game::solve_misere(&Part::parse_several("1,1,5")?, &moonring::Budget::new())?;
/// let best = solution.winning_move().unwrap();
/// assert_eq!((best.part(), best.leaves()), (2, Some(&[1][..])));
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn solve_misere(parts: &[Part], budget: &Budget) -> Result<Solution> {
    Solver::new().solve_misere(parts, budget)
}

/// The fewest swaps that make `winner` win, or the proof that none do.
///
/// # Errors
/// As [`solve`]. If the budget runs out once some swaps are known, those are the answer.
///
/// # Complexity
/// Linear for tori and spheres. In general the fewest are NP-hard to find; see
/// [`xor::fewest`](moonring_xor::fewest).
///
/// ```
/// use moonring::game::{self, Winner};
///
/// let choices = ["8".parse()?, "10".parse()?];
/// let rigging = game::rig(&choices, Winner::Second, &moonring::Budget::new())?;
/// assert_eq!(rigging.swap(), Some(&[1][..]));
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn rig(choices: &[Choice], winner: Winner, budget: &Budget) -> Result<Rigging> {
    Solver::new().rig(choices, winner, budget)
}

/// The least preperiod and period of a game's values, proved, with their saltus. `None` for Nim
/// and the surfaces, whose values a formula gives.
///
/// # Errors
/// If the budget runs out, or the search does (see [`Solver`]).
///
/// # Complexity
/// That of [`values`], up to about twice the preperiod and period.
///
/// ```
/// let period = moonring::game::period(&"kayles".parse()?, &moonring::Budget::new())?.unwrap();
/// assert_eq!((period.preperiod(), period.period()), (71, 12));
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn period(rules: &Rules, budget: &Budget) -> Result<Option<Period>> {
    Solver::new().period(rules, budget)
}

/// The values of a game for every size up to `up_to`, inclusive.
///
/// # Errors
/// If no part has that size, or the budget runs out, or `up_to` is past 4 * 10^9 and no period is
/// found.
///
/// # Complexity
/// Linear for a game with few rare heaps, else quadratic, and nothing once a period is proved.
///
/// ```
/// let values = moonring::game::values(&"grundy".parse()?, 7, &moonring::Budget::new())?;
/// assert!(values.iter().map(|(_, grundy)| grundy).eq([0, 0, 0, 1, 0, 2, 1, 0]));
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn values(rules: &Rules, up_to: u64, budget: &Budget) -> Result<Values> {
    let largest = Part::new(rules.clone(), up_to)?;
    let max_heap = (up_to <= LARGEST_COMPUTED).then_some(up_to);
    let tables = Tables::new([&largest].into_iter(), max_heap, budget)?;
    Ok(Values::new(rules.clone(), up_to, tables))
}
