//! Giving the sets their share of the work, beside a search. Work is counted and never timed, so
//! the same level always gets the same walks.

use moonring_core::{Budget, Exhausted};

use super::StateSets;
use crate::diagrams::Stop;
use crate::reach::scope::Scope;

/// Without switches that can lose, the sets first get a turn after so much work by the search.
const LATE_START: usize = 1 << 17;

/// What the sets are to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Whether the goal can be reached.
    Won,
    /// What legal walks reach.
    Reached,
    /// Which steps can lose.
    Lost,
}

pub(crate) struct Rival<'a> {
    scope: Scope<'a>,
    row: Vec<u64>,
    question: Question,
    sets: Option<Box<StateSets<'a>>>,
    /// Whether the level has switches that can lose, which is where sets do best.
    has_levers: bool,
    /// The work of the search at which the sets have their next turn.
    next_turn: usize,
    budget: &'a Budget,
}

impl<'a> Rival<'a> {
    /// For a question about the walks from a row.
    pub(crate) fn new(
        scope: Scope<'a>,
        row: &[u64],
        question: Question,
        budget: &'a Budget,
    ) -> Self {
        let graph = scope.graph;
        let has_levers = graph.level.flag_numbers().any(|flag| graph.risky.contains(flag));
        let next_turn = if has_levers { 16 * graph.passages.len() } else { LATE_START };
        Self { scope, row: row.to_vec(), question, sets: None, has_levers, next_turn, budget }
    }

    /// Is told how many passages the search has looked at so far. Says whether the sets have the answer.
    pub(crate) fn wins(&mut self, work: usize) -> Result<bool, Exhausted> {
        if work < self.next_turn {
            return Ok(false);
        }
        self.next_turn = work.saturating_add(work / 2);
        match self.take_turn(if self.has_levers { work } else { work / 32 }) {
            Ok(()) => return Ok(true),
            Err(Stop::Paused) => {}
            // The search may need less.
            Err(Stop::Exhausted(Exhausted::Memory)) => {
                self.sets = None;
                self.next_turn = usize::MAX;
            }
            Err(Stop::Exhausted(reason)) => return Err(reason),
        }
        Ok(false)
    }

    /// The sets, once they have won.
    pub(crate) fn answer(self) -> StateSets<'a> {
        let mut sets = self.sets.expect("the sets have won");
        sets.rules.diagrams.work_left = usize::MAX;
        *sets
    }

    fn take_turn(&mut self, work: usize) -> Result<(), Stop> {
        let sets = match &mut self.sets {
            Some(sets) => sets,
            none => none.insert(Box::new(StateSets::new(self.scope, &self.row, self.budget)?)),
        };
        sets.rules.diagrams.work_left = work;
        sets.spread(self.question == Question::Won)?;
        if self.question == Question::Lost { sets.spread_back() } else { Ok(()) }
    }
}
