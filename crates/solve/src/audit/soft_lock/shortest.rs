//! A shortest soft-lock, in a level that is known to have one.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use super::fatal::{FatalStages, fatal_stages};
use super::legs::Legs;
use super::tour_bound::TourBound;
use super::tracking::{Found, Tracking};
use super::tree_bound::TreeBound;
use super::walk_astar::{Losses, Position, walk_astar};
use crate::reach::finish::Liveness;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::ZoneGraph;
use crate::search::state_bfs;

/// How many stages, and then how many positions, are tried at first.
const FIRST_EFFORT: usize = 1 << 13;

pub(crate) fn shortest(graph: &ZoneGraph, budget: &Budget) -> Result<Vec<Move>, Exhausted> {
    const KNOWN: &str = "the level has a soft-lock";
    let level = graph.level;
    let mut meter = budget.checked_meter()?;
    let mut liveness = Liveness::new(Scope::new(graph, Ending::Eager), budget)?;
    // Legs neither know whose warp they take, nor let a walker wait while another acts.
    if level.walkers() > 1 && (level.has_warp() || !graph.is_monotone()) {
        let is_lost = &mut |row: &[u64]| {
            let (walkers, items) = row.split_at(level.walkers());
            liveness.is_lost(&graph.row_of(walkers, items))
        };
        let outcome = state_bfs::search(level, &graph.inventory, &level.start(), is_lost, budget);
        return outcome
            .stopped
            .map_or_else(|| Ok(outcome.moves.expect(KNOWN)), |(reason, _)| Err(reason));
    }
    let mut tracking = Tracking::new(graph, &mut meter)?;
    // Either the fatal stages or the positions before the soft-lock may be too many, so both get turns.
    let has_aims = graph.is_reversible && level.walkers() == 1;
    let mut effort = if has_aims { FIRST_EFFORT } else { usize::MAX };
    loop {
        let aims =
            if has_aims { fatal_stages(graph, &mut liveness, effort, budget)? } else { None };
        let found = tracking.refine(&mut liveness, &mut |tracking, liveness| {
            let mut legs = Legs::new(graph, tracking, budget)?;
            let mut meter = budget.meter();
            if let Some(aims) = &aims
                && let Some(network) = legs.network()?
            {
                let tree = TreeBound::new(&network, &mut meter)?;
                let tour = TourBound::new(&network, tree.doors().collect(), budget.meter());
                let losses = &mut FatalStages { graph, stages: &liveness.stages, aims, tree, tour };
                return walk_astar(&mut legs, losses, usize::MAX, budget);
            }
            let effort = if aims.is_some() { usize::MAX } else { effort };
            walk_astar(&mut legs, &mut AnyLoss { graph, liveness }, effort, budget)
        })?;
        match found {
            Found::Walk(moves) => return Ok(moves),
            Found::Nothing => unreachable!("{KNOWN}"),
            Found::GaveUp => effort = effort.saturating_mul(4),
        }
    }
}

/// Any lost state at all.
struct AnyLoss<'a, 'b> {
    graph: &'a ZoneGraph<'a>,
    liveness: &'a mut Liveness<'b>,
}

impl Losses for AnyLoss<'_, '_> {
    fn aims(&self) -> usize {
        1
    }

    fn allows(&self, _: usize, _: &[u32]) -> bool {
        true
    }

    fn bound(&mut self, _: Position) -> usize {
        0
    }

    fn is_lost(&mut self, at: Position) -> Result<bool, Exhausted> {
        self.liveness.is_lost(&self.graph.row_of(at.walkers, at.items))
    }
}
