//! The two methods on [sets](crate::reach::sets) that take turns with a search for a soft-lock.

use moonring_core::random::Random;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use super::random_walk::find_by_random_walks;
use crate::diagrams::Stop;
use crate::reach::scope::{Ending, Scope};
use crate::reach::sets::{DeadEnds, Question, Rival};
use crate::reach::zone_graph::ZoneGraph;

/// The work of the search after which the dead ends are first looked for.
const FIRST_TURN: usize = 1 << 14;
/// They get so many times the search's work, since each try begins afresh.
const SHARE: usize = 64;
/// How many times a random player may look at each passage, on its way to a dead end.
const LOOKS: usize = 256;

/// A walk that loses, or none if there is none.
pub(super) struct Decided(pub(super) Option<Vec<Move>>);

pub(super) struct Rivals<'a> {
    graph: &'a ZoneGraph<'a>,
    all_states: Rival<'a>,
    /// The work of the search at which the dead ends have their next turn.
    next_turn: usize,
    budget: &'a Budget,
}

impl<'a> Rivals<'a> {
    pub(super) fn new(graph: &'a ZoneGraph<'a>, budget: &'a Budget) -> Self {
        let scope = Scope::new(graph, Ending::Eager);
        let all_states = Rival::new(scope, &graph.start, Question::Lost, budget);
        let next_turn = if graph.has_no_thresholds { 0 } else { FIRST_TURN };
        Self { graph, all_states, next_turn, budget }
    }

    /// Is told how many passages the search has looked at so far.
    pub(super) fn decide(&mut self, work: usize) -> Result<Option<Decided>, Exhausted> {
        if work >= self.next_turn
            && let Some(decided) = self.try_dead_ends(work)?
        {
            return Ok(Some(decided));
        }
        if !self.all_states.wins(work)? {
            return Ok(None);
        }
        let Some((mut walk, last)) = self.all_states.answer().next_fatal_walk(&|_| false)? else {
            return Ok(Some(Decided(None)));
        };
        walk.follow(&[last]).map(|()| Some(Decided(Some(walk.moves))))
    }

    fn try_dead_ends(&mut self, work: usize) -> Result<Option<Decided>, Exhausted> {
        let graph = self.graph;
        self.next_turn = usize::MAX;
        if !DeadEnds::suit(graph) {
            return Ok(None);
        }
        let share = work.max(FIRST_TURN).saturating_mul(SHARE);
        let budget = self.budget;
        let mut random = Random::new(work as u64);
        let effort = work.max(LOOKS * graph.passages.len());
        let mut lost = None;
        let mut is_missed = |shut: &[bool]| {
            let scope = Scope::barring(graph, &graph.inventory, shut);
            lost = find_by_random_walks(scope, effort, &mut random, budget)?;
            Ok(lost.is_none())
        };
        let are_none =
            DeadEnds::new(graph, share, budget).and_then(|mut ends| ends.are_none(&mut is_missed));
        match are_none {
            Ok(are_none) if are_none || lost.is_some() => return Ok(Some(Decided(lost))),
            Ok(_) | Err(Stop::Paused) => self.next_turn = work.max(FIRST_TURN).saturating_mul(8),
            // The search may need less.
            Err(Stop::Exhausted(Exhausted::Memory)) => {}
            Err(Stop::Exhausted(reason)) => return Err(reason),
        }
        Ok(None)
    }
}
