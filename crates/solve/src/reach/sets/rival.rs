//! Giving the sets their share of the work, beside a search. Work is counted and never timed, so
//! the same level always gets the same walks.

use moonring_core::{Budget, Exhausted};

use super::StateSets;
use crate::diagrams::Stop;
use crate::reach::scope::Scope;
use crate::reach::zone_graph::ZoneGraph;

/// Unless levers are the only danger, the sets first get a turn after so much work by the search.
const LATE_START: usize = 1 << 17;

/// What the sets are to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Whether the goal can be reached.
    Won,
    /// What legal walks reach.
    Reached,
    /// Which steps can lose, on walks from the start.
    Lost,
}

pub(crate) struct Rival<'a> {
    scope: Scope<'a>,
    row: Vec<u64>,
    question: Question,
    sets: Option<Box<StateSets<'a>>>,
    /// The work of the search from which all of it [counts](Self::counted).
    full_after: usize,
    /// They get one part in so many of the search's work.
    parts: usize,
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
        let opens_doors = question == Question::Lost && StateSets::suit_stages(graph);
        // A variable for each spent key makes large diagrams.
        let (parts, next_turn) = match (has_levers, graph.inventory.spent().is_empty()) {
            _ if graph.has_no_thresholds => (0, 0),
            (true, true) => (1, 16 * graph.passages.len()),
            (true, false) => (8, LATE_START),
            (false, _) => (if opens_doors { 1 } else { 32 }, LATE_START),
        };
        let full_after = work_counted_in_full(graph);
        Self {
            scope,
            row: row.to_vec(),
            question,
            sets: None,
            full_after,
            parts,
            next_turn,
            budget,
        }
    }

    /// The part of a search's work that shows that it branches, which grows with the work.
    pub(crate) fn counted(&self, work: usize) -> usize {
        if work >= self.full_after {
            return work;
        }
        (work as u128 * work as u128 / self.full_after as u128) as usize
    }

    /// Is told how many passages the search has looked at so far. Says whether the sets have the answer.
    pub(crate) fn wins(&mut self, work: usize) -> Result<bool, Exhausted> {
        let work = self.counted(work);
        if work < self.next_turn {
            return Ok(false);
        }
        self.next_turn = work.saturating_mul(2);
        match self.take_turn(work.checked_div(self.parts).unwrap_or(usize::MAX)) {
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
    pub(crate) fn answer(&mut self) -> StateSets<'a> {
        let mut sets = self.sets.take().expect("the sets have won");
        sets.rules.diagrams.work_left = usize::MAX;
        *sets
    }

    fn take_turn(&mut self, work: usize) -> Result<(), Stop> {
        let sets = match &mut self.sets {
            Some(sets) => sets,
            none if self.question == Question::Lost && StateSets::suit_stages(self.scope.graph) => {
                none.insert(Box::new(StateSets::of_stages(self.scope.graph, work, self.budget)?))
            }
            none => none.insert(Box::new(StateSets::new(self.scope, &self.row, self.budget)?)),
        };
        sets.rules.diagrams.work_left = work;
        sets.spread(self.question == Question::Won)?;
        if self.question == Question::Lost { sets.spread_back() } else { Ok(()) }
    }
}

/// One line of play has a stage for each door that takes keys. In a long level that alone is much
/// work, which sets would not spare, and each door makes the sets dearer too.
fn work_counted_in_full(graph: &ZoneGraph) -> usize {
    let doors = (0..graph.level.doors.len() as u32).filter_map(|it| graph.inventory.door_bit(it));
    let doors = doors.count();
    let line = doors.saturating_mul(graph.passages.len());
    line.saturating_mul(doors.saturating_mul(doors) / 256)
}
