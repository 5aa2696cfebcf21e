//! Random players, who find the soft-locks that lie too deep for a search of all states.
//!
//! Each wanders, mostly to where it has not been for longest, until even a relaxed flood from its
//! state finds no goal. That proves a soft-lock. Finding none proves nothing. Every other
//! player leaves things lying while it has a key to spend, and so comes to ledges empty-handed.

use moonring_core::random::Random;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use super::flood::Flood;
use super::scope::{Ending, Scope};
use super::walk::Walk;
use crate::inventory::Access;

/// A player stops after so many rounds in which it finds nothing. A round is two looks for each passage.
const MOST_IDLE_ROUNDS: usize = 3;

/// A walk that loses, if one is found in so many looks at a passage. It keeps off the doors that the scope bars.
pub(crate) fn find_by_random_walks(
    scope: Scope,
    effort: usize,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let graph = scope.graph;
    let meter = &mut budget.meter();
    let walkers = graph.level.walkers();
    let mut scratch = meter.budget.meter();
    let mut flood = Flood::new(graph, &mut scratch)?;
    let mut last_seen = scratch.budget.filled(0, graph.zones.len())?;
    let mut row = graph.start.clone();
    let mut after = graph.start.clone();
    let mut turns = Vec::new();
    let mut idle = 0;
    let mut is_last_kept = true;
    let mut is_frugal = false;
    let mut work = 0;
    let mut next_check = 0;
    for step in 1.. {
        if work >= effort {
            break;
        }
        let walker = random.below(walkers);
        let passages = graph.leaving(row[walker] as u32).map(|passage| graph.passage(passage));
        meter.spend(8 * passages.len())?;
        work += passages.len().max(1);
        let has_keys = is_frugal && graph.inventory.keys_to_spend(&row[walkers..]) > 0;
        let open = passages
            .filter(|passage| scope.access(&row[walkers..], walker, passage) != Access::Shut);
        let is_blind = random.chance(1, 8);
        let passage = open.min_by_key(|passage| {
            let hoards = has_keys
                && graph.inventory.changes(&row[walkers..], &graph.zone(passage.to).things);
            (
                if is_blind {
                    0
                } else if hoards {
                    step
                } else {
                    last_seen[passage.to as usize]
                },
                random.below(64),
            )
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
        if work >= next_check {
            next_check = work + 2 * graph.passages.len();
            let items = &row[walkers..];
            let obtainable = flood.reach_relaxed(Scope::new(graph, Ending::Eager), &row, meter)?;
            if !graph.inventory.might_meet_goal(items, &obtainable, flood.has_exit()) {
                return Walk::of(graph, &turns, budget).map(|walk| Some(walk.moves));
            }
            idle += 1;
            if idle > MOST_IDLE_ROUNDS {
                row.clone_from(&graph.start);
                turns = Vec::new();
                idle = 0;
                is_last_kept = true;
                is_frugal = !is_frugal;
                last_seen.fill(0);
            }
        }
    }
    Ok(None)
}
