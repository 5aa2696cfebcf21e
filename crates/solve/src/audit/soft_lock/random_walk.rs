//! Careless players, who find the soft-locks that lie too deep for a search of all states.
//!
//! Each wanders, mostly to where it has not been for longest, until even a hopeful flood from its
//! state finds no goal. That proves a soft-lock. Finding none proves nothing.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_core::random::Random;

use crate::inventory::Toll;
use crate::reach::flood::Flood;
use crate::reach::terms::{Ending, Terms};
use crate::reach::zone_graph::{Turn, ZoneGraph};

/// A player stops after so many rounds in which it finds nothing. A round is a step for each link.
const PATIENCE: usize = 3;

/// The turns of a walk that loses, if so many steps in all find one.
pub(super) fn wander<'a>(
    graph: &'a ZoneGraph<'a>,
    steps: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Turn<'a>>>, Exhausted> {
    let (terms, walkers) = (Terms::new(graph, Ending::Eager), graph.level.walkers());
    let mut scratch = meter.budget.meter();
    let (mut flood, mut last_seen) =
        (Flood::new(graph, &mut scratch)?, scratch.budget.filled(0, graph.zones.len())?);
    let (mut row, mut after, mut turns) = (graph.start.clone(), graph.start.clone(), Vec::new());
    let (mut idle, mut is_last_kept) = (0, true);
    for step in 1..=steps {
        let walker = random.below(walkers);
        let links = graph.leaving(row[walker] as u32).map(|link| graph.link(link));
        meter.spend(8 * links.len())?;
        let open = links.filter(|link| terms.toll(&row[walkers..], walker, link) != Toll::Shut);
        let is_rash = random.chance(1, 8);
        let link = open.min_by_key(|link| {
            (if is_rash { 0 } else { last_seen[link.to as usize] }, random.below(64))
        });
        if let Some(link) = link {
            last_seen[link.to as usize] = step;
            after.copy_from_slice(&row);
            graph.follow(&mut after, walker, link);
            if !graph.is_finished(&after) {
                // One walker's way between two changes can be found again.
                turns.truncate(turns.len() - usize::from(!is_last_kept));
                scratch.budget.push(&mut turns, (walker, link))?;
                let has_changed = after[walkers..] != row[walkers..];
                (is_last_kept, idle) =
                    (has_changed || walkers > 1, if has_changed { 0 } else { idle });
                row.copy_from_slice(&after);
            }
        }
        if step % graph.links.len().max(1) == 0 {
            let (zones, items) = row.split_at(walkers);
            let hoped = flood.hope(terms, (zones, items), meter)?;
            if !graph.inventory.might_meet_goal(items, &hoped, flood.has_exit()) {
                return Ok(Some(turns));
            }
            idle += 1;
            if idle > PATIENCE {
                (row, turns, idle, is_last_kept) = (graph.start.clone(), Vec::new(), 0, true);
                last_seen.fill(0);
            }
        }
    }
    Ok(None)
}
