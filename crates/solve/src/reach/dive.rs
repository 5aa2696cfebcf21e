//! A depth-first search of stages, for a player who passes certain things by and takes all else.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Goal, KindSet};

use super::flood::Flood;
use super::scope::{Ending, Scope};
use super::stages::{Choices, ENDED, Met, Stages, distinct, path_to};
use super::walk::Walk;
use super::zone_graph::{Turn, ZoneGraph};

/// For a level with one walker.
pub(crate) struct Dive<'a> {
    scope: Scope<'a>,
    stages: Stages<'a>,
    flood: Flood<'a>,
    met: Vec<Met<'a>>,
    is_met: KindSet,
    /// Indices of those that have not been visited, each with whether the step to it has a way back.
    pending: Vec<(usize, bool)>,
    budget: &'a Budget,
}

/// A stage that the search has come to.
pub(crate) struct Visit<'a> {
    index: usize,
    pub(crate) has_way_back: bool,
    pub(crate) row: Vec<u64>,
    /// Its choices, among which are those that enter what is passed by.
    pub(crate) turns: Vec<Turn<'a>>,
}

impl<'a> Dive<'a> {
    /// For each zone, it is told whether what lies there is `passed_by`.
    pub(crate) fn new(
        graph: &'a ZoneGraph<'a>,
        passed_by: &'a [bool],
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        // One who picks up less may get beyond where this player has met the goal.
        let ending = if graph.level.goal == Goal::Exit { Ending::AtExit } else { Ending::Never };
        let scope = Scope { optional: passed_by, ..Scope::new(graph, ending) };
        let mut stages = Stages::new(scope, budget)?;
        let flood = Flood::new(graph, &mut stages.meter)?;
        let first = stages.enter(&mut graph.start.clone())?;
        let is_met = KindSet::from_iter([ENDED, first]);
        let pending = Vec::from_iter((first != ENDED).then_some((0, true)));
        Ok(Self { scope, stages, flood, met: vec![(first, None)], is_met, pending, budget })
    }

    pub(crate) fn next(&mut self) -> Result<Option<Visit<'a>>, Exhausted> {
        let Some((index, has_way_back)) = self.pending.pop() else { return Ok(None) };
        let (row, turns) = self.stages.choices(self.met[index].0, Choices::All)?;
        Ok(Some(Visit { index, has_way_back, row, turns }))
    }

    /// The zones that the walker of the latest visit can go to and come back from.
    pub(crate) fn home(&self) -> &[u32] {
        self.stages.home().zones()
    }

    /// Whether even a walker who passes nothing by and loses nothing could not win from there.
    pub(crate) fn is_hopeless(&mut self, visit: &Visit) -> Result<bool, Exhausted> {
        let graph = self.scope.graph;
        let real = Scope::new(graph, Ending::Eager);
        let obtainable = self.flood.reach_relaxed(real, &visit.row, &mut self.stages.meter)?;
        Ok(!graph.inventory.might_meet_goal(&visit.row[1..], &obtainable, self.flood.has_exit()))
    }

    /// Goes on by the turns that a visit has left. First come those that leave most keys in hand, among
    /// those with a way back, and then those that find something.
    pub(crate) fn go_on(&mut self, visit: &Visit<'a>) -> Result<(), Exhausted> {
        let Self { scope: Scope { graph, .. }, stages, met, .. } = self;
        let mut ranked = Vec::new();
        for turn in distinct(&visit.turns) {
            let next = stages.after(&visit.row, turn)?;
            if self.is_met.insert(next) {
                let keys = graph.inventory.keys_to_spend(stages.items(next));
                let finds = graph.inventory.changes(&visit.row[1..], &graph.zone(turn.1.to).things);
                ranked.push((stages.home().has(turn.1.from), keys, finds, met.len()));
                stages.meter.budget.push(met, (next, Some((visit.index as u32, turn.1))))?;
            }
        }
        ranked.sort_unstable();
        self.pending.extend(ranked.into_iter().map(|rank| (rank.3, rank.0)));
        Ok(())
    }

    /// The walk to a visit. It ends sooner if it meets the goal.
    pub(crate) fn walk_to(&mut self, visit: &Visit) -> Result<Walk<'a>, Exhausted> {
        let graph = self.scope.graph;
        let turns = self.stages.turns(&graph.start, &path_to(&self.met, visit.index))?;
        let mut walk = Walk::new(graph, self.budget)?;
        walk.follow_collecting(self.scope, &turns).map(|()| walk)
    }
}
