//! The two methods on [sets](crate::reach::sets) that take turns with a search for a soft-lock.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use crate::diagrams::Stop;
use crate::reach::scope::{Ending, Scope};
use crate::reach::sets::{Approach, Approaches, DeadEnds, Question, Rival};
use crate::reach::zone_graph::ZoneGraph;

/// The work of the search after which the dead ends are first looked for.
const FIRST_TURN: usize = 1 << 14;
/// They get so many times the search's work.
const SHARE: usize = 4;

/// A walk that loses, or none if there is none.
pub(crate) struct Decided(pub(crate) Option<Vec<Move>>);

pub(super) struct Rivals<'a> {
    graph: &'a ZoneGraph<'a>,
    all_states: Rival<'a>,
    dead_ends: Option<Box<Approaches<'a>>>,
    /// The work of the search at which the dead ends have their next turn.
    next_turn: usize,
    budget: &'a Budget,
}

impl<'a> Rivals<'a> {
    pub(super) fn new(graph: &'a ZoneGraph<'a>, budget: &'a Budget) -> Self {
        let scope = Scope::new(graph, Ending::Eager);
        let all_states = Rival::new(scope, &graph.start, Question::Lost, budget);
        let next_turn = if graph.has_no_thresholds { 0 } else { FIRST_TURN };
        Self { graph, all_states, dead_ends: None, next_turn, budget }
    }

    /// Is told how many passages the search has looked at so far.
    pub(super) fn decide(&mut self, work: usize) -> Result<Option<Decided>, Exhausted> {
        let counted = self.all_states.counted(work);
        if counted >= self.next_turn
            && let Some(decided) = self.try_dead_ends(counted)?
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
        self.next_turn = usize::MAX;
        if !DeadEnds::suit(self.graph) {
            return Ok(None);
        }
        let work = work.max(FIRST_TURN);
        match self.approach(work.saturating_mul(SHARE)) {
            Ok(Approach::Walk(moves)) => return Ok(Some(Decided(Some(moves)))),
            Ok(Approach::None) => return Ok(Some(Decided(None))),
            Err(Stop::Paused) => self.next_turn = work.saturating_mul(4),
            // The search may need less memory.
            Ok(Approach::Unknown) | Err(Stop::Exhausted(Exhausted::Memory)) => {
                self.dead_ends = None;
            }
            Err(Stop::Exhausted(reason)) => return Err(reason),
        }
        Ok(None)
    }

    fn approach(&mut self, work: usize) -> Result<Approach, Stop> {
        match &mut self.dead_ends {
            Some(dead_ends) => dead_ends.go_on(work),
            none => none.insert(Box::new(Approaches::new(self.graph, self.budget)?)).go_on(work),
        }
    }
}
