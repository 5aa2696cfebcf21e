//! The answer for a sum: its value, its winner and its winning moves.
//!
//! If the values XOR to s, a move wins exactly when it takes a part from its value g to g XOR s.
//! Some part has the highest bit of s, so g XOR s is less than g there, and by the definition of a
//! value that part has such a move. Other winning moves may raise the value of their part.

use std::fmt;
use std::sync::Arc;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Error, Exhausted, Result};

use crate::draw::{draw, first_pairs};
use crate::family::Play;
use crate::misere::sum::MisereSum;
use crate::misere::sum::Summand;
use crate::part::Part;
use crate::tables::Tables;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// The player to move.
    First,
    /// The other player.
    Second,
}

impl Winner {
    pub(super) fn at(grundy: u64) -> Self {
        if grundy == 0 { Self::Second } else { Self::First }
    }

    /// `first` or `second`, as in JSON output.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }
}

/// A move in one part of a sum. It has one of [`leaves`](Self::leaves), [`edges`](Self::edges) and
/// [`index`](Self::index).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    part: usize,
    grundy: u64,
    play: Play,
}

impl Move {
    /// The part to move in, counted from 0.
    #[must_use]
    pub fn part(&self) -> usize {
        self.part
    }

    /// The value of that part after the move, in normal play.
    #[must_use]
    pub fn grundy(&self) -> u64 {
        self.grundy
    }

    /// In a heap game, the sizes of the non-empty heaps left, the smaller first.
    #[must_use]
    pub fn leaves(&self) -> Option<&[u64]> {
        if let Play::Leave(leaves) = &self.play { Some(leaves) } else { None }
    }

    /// On a surface, how many edges of a largest drawing to draw. Any of its edges will do, and
    /// [`Solution::pairs`] names some.
    #[must_use]
    pub fn edges(&self) -> Option<u64> {
        if let Play::Draw(edges) = self.play { Some(edges) } else { None }
    }

    /// In a game of your own, the move's place in the list of its position's moves.
    #[must_use]
    pub fn index(&self) -> Option<usize> {
        if let Play::Pick(index) = self.play { Some(index) } else { None }
    }
}

/// What [`solve`](crate::solve) and [`solve_misere`](crate::solve_misere) find.
#[derive(Clone)]
pub struct Solution {
    parts: Vec<Part>,
    values: Vec<u64>,
    grundy: u64,
    winning_move: Option<Move>,
    tables: Tables,
    winner: Winner,
    misere: Option<Arc<MisereSum>>,
}

impl Solution {
    pub(super) fn new(parts: &[Part], tables: Tables, budget: &Budget) -> Result<Self, Exhausted> {
        let mut meter = budget.meter();
        let mut solution = Self::valued(parts, tables, &mut meter)?;
        let mut lowered = solution.values.iter().map(|value| value ^ solution.grundy).enumerate();
        if let Some((part, grundy)) = lowered.find(|&(at, it)| it < solution.values[at]) {
            let (family, size) = solution.tables.of(&parts[part]);
            let play = family.lowering_play(size, grundy, &mut meter)?;
            solution.winning_move = play.map(|play| Move { part, grundy, play });
        }
        debug_assert!(
            solution.winning_move().map_or(solution.grundy == 0, |it| solution.verify(it))
        );
        Ok(solution)
    }

    pub(super) fn misere(parts: &[Part], tables: Tables, budget: &Budget) -> Result<Self> {
        let mut meter = budget.meter();
        let sum = MisereSum::new(parts, &tables, &mut meter)?;
        let winner = if sum.loses(&mut meter)? { Winner::Second } else { Winner::First };
        let mut solution = Self::valued(parts, tables, &mut meter)?;
        solution.winner = winner;
        solution.misere = Some(sum.into());
        solution.winning_move = solution.find_move(None, false, &mut meter)?;
        debug_assert!(solution.winning_move().is_none_or(|best| solution.verify(best)));
        Ok(solution)
    }

    /// The answer for normal play, without its move.
    fn valued(parts: &[Part], tables: Tables, meter: &mut Meter) -> Result<Self, Exhausted> {
        meter.budget.ensure_room(parts.len() * size_of::<(Part, u64)>())?;
        let values: Vec<_> = parts.iter().map(|part| tables.grundy(part)).collect();
        let grundy = values.iter().fold(0, |sum, value| sum ^ value);
        let parts = parts.into();
        let winner = Winner::at(grundy);
        Ok(Self { parts, values, grundy, winning_move: None, tables, winner, misere: None })
    }

    /// Whether this is for misère play, where values do not decide who wins.
    #[must_use]
    pub fn is_misere(&self) -> bool {
        self.misere.is_some()
    }

    /// The value of the sum in normal play: the XOR of the parts' values.
    #[must_use]
    pub fn grundy(&self) -> u64 {
        self.grundy
    }

    /// Who wins.
    #[must_use]
    pub fn winner(&self) -> Winner {
        self.winner
    }

    /// The parts, as given.
    #[must_use]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The value of each part in normal play.
    #[must_use]
    pub fn values(&self) -> &[u64] {
        &self.values
    }

    /// A move that wins, if the first player has one. In misère play, that player also wins by
    /// having no move at all.
    #[must_use]
    pub fn winning_move(&self) -> Option<&Move> {
        self.winning_move.as_ref()
    }

    /// All winning moves, part by part, each found as it is asked for: a huge heap can have 10^17.
    /// It ends after an error, which means that the budget ran out; or, as [`Exhausted::MaxHeap`],
    /// that it came to a heap of over 10^5 in a hexadecimal game with a saltus.
    ///
    /// ```
    /// let budget = moonring::Budget::new();
    /// let solution = moonring::game::solve(&["kayles:1000000000000000000".parse()?], &budget)?;
    /// for winning in solution.winning_moves(&budget).take(100) {
    ///     assert!(solution.verify(&winning?));
    /// }
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn winning_moves(&self, budget: &Budget) -> impl Iterator<Item = Result<Move, Exhausted>> {
        std::iter::successors(self.next_winning_move(None, budget).transpose(), move |last| {
            self.next_winning_move(Some(last.as_ref().ok()?), budget).transpose()
        })
    }

    /// The one of [`Self::winning_moves`] that follows `after`, or the first.
    ///
    /// # Errors
    /// If the budget runs out.
    ///
    /// # Panics
    /// If `after` is not a winning move of this sum.
    pub fn next_winning_move(
        &self,
        after: Option<&Move>,
        budget: &Budget,
    ) -> Result<Option<Move>, Exhausted> {
        assert!(after.is_none_or(|after| self.verify(after)), "not a winning move of this sum");
        budget.check()?;
        self.find_move(after, true, &mut budget.meter())
    }

    /// Checks that the rules allow `candidate`, and that it leaves a sum of value 0. In misère play
    /// it must leave a sum that loses, which may take a search like the one that solved this sum.
    #[must_use]
    pub fn verify(&self, candidate: &Move) -> bool {
        let &Move { part, grundy, ref play } = candidate;
        let Some((family, size)) = self.parts.get(part).map(|it| self.tables.of(it)) else {
            return false;
        };
        let wins = |sum: &MisereSum| {
            sum.wins(Summand { part, family, size }, grundy, play, &mut Budget::new().meter())
                == Ok(true)
        };
        family.value_after(size, play) == Some(grundy)
            && self.misere.as_deref().map_or(grundy == self.grundy ^ self.values[part], wins)
    }

    /// The edges that a move draws on a sphere or a torus of up to 10^5 points, each as its two
    /// points, counted from 0. They are the first of [`draw`].
    ///
    /// ```
    /// let parts = ["sphere:4".parse()?, "nim:4".parse()?];
    /// let solution = moonring::game::solve(&parts, &moonring::Budget::new())?;
    /// assert_eq!(solution.pairs(solution.winning_move().unwrap()), Some(vec![[0, 1], [1, 2]]));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn pairs(&self, winning: &Move) -> Option<Vec<[usize; 2]>> {
        let edges = winning.edges()?;
        first_pairs(self.parts.get(winning.part)?, edges as usize)
    }

    /// A picture of the winning move as an SVG document: its edges, amid a largest drawing.
    ///
    /// # Errors
    /// Unless that move is on a sphere or a torus of up to 1,000 points.
    pub fn to_svg(&self) -> Result<String> {
        let best = self.winning_move().ok_or_else(|| Error::invalid("there is no winning move"))?;
        draw(&self.parts[best.part], &Budget::new())?.move_to_svg(best.edges().unwrap_or(0))
    }

    /// The winning move that follows `after`. Unless `all` are wanted, some may be skipped.
    fn find_move(
        &self,
        mut after: Option<&Move>,
        all: bool,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Exhausted> {
        if self.winner == Winner::Second {
            return Ok(None);
        }
        for part in after.map_or(0, Move::part)..self.parts.len() {
            meter.spend(8)?;
            let (family, size) = self.tables.of(&self.parts[part]);
            let after = after.take().map(|after| (after.grundy, &after.play));
            let found = if let Some(sum) = &self.misere {
                sum.next_play(Summand { part, family, size }, after, all, meter)?
            } else {
                let grundy = self.values[part] ^ self.grundy;
                family.next_play(size, grundy, after.map(|it| it.1), meter)?.map(|it| (grundy, it))
            };
            if let Some((grundy, play)) = found {
                return Ok(Some(Move { part, grundy, play }));
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("parts", &self.parts)
            .field("values", &self.values)
            .field("grundy", &self.grundy)
            .field("winner", &self.winner)
            .field("winning_move", &self.winning_move)
            .finish_non_exhaustive()
    }
}
