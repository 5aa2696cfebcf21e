//! Random players, who find the soft-locks that lie too deep for a search of all states.
//!
//! Each wanders, mostly to where it has not been for longest, until even a relaxed flood from its
//! state finds no goal. That proves a soft-lock. Finding none proves nothing.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_core::random::Random;

use crate::inventory::Access;
use crate::reach::flood::Flood;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::{Turn, ZoneGraph};

/// A player stops after so many rounds in which it finds nothing. A round is a step for each passage.
const MOST_IDLE_ROUNDS: usize = 3;

/// The turns of a walk that loses, if so many steps in all find one.
pub(super) fn find_by_random_walks<'a>(
    graph: &'a ZoneGraph<'a>,
    steps: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Turn<'a>>>, Exhausted> {
    let scope = Scope::new(graph, Ending::Eager);
    let walkers = graph.level.walkers();
    let mut scratch = meter.budget.meter();
    let mut flood = Flood::new(graph, &mut scratch)?;
    let mut last_seen = scratch.budget.filled(0, graph.zones.len())?;
    let mut row = graph.start.clone();
    let mut after = graph.start.clone();
    let mut turns = Vec::new();
    let mut idle = 0;
    let mut is_last_kept = true;
    for step in 1..=steps {
        let walker = random.below(walkers);
        let passages = graph.leaving(row[walker] as u32).map(|passage| graph.passage(passage));
        meter.spend(8 * passages.len())?;
        let open = passages
            .filter(|passage| scope.access(&row[walkers..], walker, passage) != Access::Shut);
        let is_blind = random.chance(1, 8);
        let passage = open.min_by_key(|passage| {
            (if is_blind { 0 } else { last_seen[passage.to as usize] }, random.below(64))
        });
        if let Some(passage) = passage {
            last_seen[passage.to as usize] = step;
            after.copy_from_slice(&row);
            graph.follow(&mut after, walker, passage);
            if !graph.is_finished(&after) {
                // One walker's way between two changes can be found again.
                turns.truncate(turns.len() - usize::from(!is_last_kept));
                scratch.budget.push(&mut turns, (walker, passage))?;
                let has_changed = after[walkers..] != row[walkers..];
                is_last_kept = has_changed || walkers > 1;
                idle = if has_changed { 0 } else { idle };
                row.copy_from_slice(&after);
            }
        }
        if step % graph.passages.len().max(1) == 0 {
            let items = &row[walkers..];
            let obtainable = flood.reach_relaxed(scope, &row, meter)?;
            if !graph.inventory.might_meet_goal(items, &obtainable, flood.has_exit()) {
                return Ok(Some(turns));
            }
            idle += 1;
            if idle > MOST_IDLE_ROUNDS {
                row = graph.start.clone();
                turns = Vec::new();
                idle = 0;
                is_last_kept = true;
                last_seen.fill(0);
            }
        }
    }
    Ok(None)
}
