//! The plain search. Where the states are few, it is quicker than any argument that leaves some out.

use moonring_core::{Budget, Exhausted};

use super::rivals::Decided;
use crate::adjacency::Adjacency;
use crate::inventory::Access;
use crate::reach::scope::{Ending, Scope};
use crate::reach::walk::Walk;
use crate::reach::zone_graph::{Turn, ZoneGraph};
use crate::row_table::RowTable;

/// The most passages of a level for which it is tried, and the most steps between states that are listed.
const MOST_PASSAGES: usize = 64;
const MOST_STEPS: usize = 1 << 13;

/// Whether a level can be lost, unless its states are too many.
pub(super) fn decide_by_listing(
    graph: &ZoneGraph,
    budget: &Budget,
) -> Result<Option<Decided>, Exhausted> {
    if graph.passages.len() > MOST_PASSAGES || graph.never_lists {
        return Ok(None);
    }
    let scope = Scope::new(graph, Ending::Eager);
    let walkers = graph.level.walkers();
    let mut rows = RowTable::new(graph.start.len());
    let mut row = graph.start.clone();
    rows.add(&row, budget)?;
    // Each step from one state to another, and for each state but the first the step that found it.
    let mut steps: Vec<[u32; 2]> = Vec::new();
    let mut arrivals: Vec<(u32, Turn)> = Vec::new();
    let mut live = Vec::new();
    let mut state = 0;
    while (state as usize) < rows.len() {
        let is_won = graph.is_finished(rows.row(state));
        live.extend(is_won.then_some(state));
        for walker in (0..walkers).filter(|_| !is_won) {
            for passage in graph.leaving(rows.row(state)[walker] as u32).map(|it| graph.passage(it))
            {
                row.copy_from_slice(rows.row(state));
                if scope.access(&row[walkers..], walker, passage) != Access::Shut {
                    graph.follow(&mut row, walker, passage);
                    let (next, is_new) = rows.insert(&row, budget)?;
                    arrivals.extend(is_new.then_some((state, (walker, passage))));
                    steps.push([state, next]);
                }
            }
        }
        if steps.len() > MOST_STEPS {
            return Ok(None);
        }
        state += 1;
    }
    let entering = Adjacency::checked(rows.len(), steps.len(), &|step| steps[step][1], budget)?;
    let mut is_live = vec![false; rows.len()];
    while let Some(state) = live.pop() {
        if !std::mem::replace(&mut is_live[state as usize], true) {
            live.extend(entering.at(state).iter().map(|&step| steps[step as usize][0]));
        }
    }
    let Some(lost) = is_live.iter().position(|&is| !is) else { return Ok(Some(Decided(None))) };
    let before = |state: u32| arrivals.get((state as usize).wrapping_sub(1));
    let path = std::iter::successors(before(lost as u32), |arrival| before(arrival.0));
    let mut turns: Vec<_> = path.map(|arrival| arrival.1).collect();
    turns.reverse();
    Ok(Some(Decided(Some(Walk::of(graph, &turns, budget)?.moves))))
}
