//! The keys in the order that they come within reach.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Goal, Need};

use crate::reach::flood::Flood;
use crate::reach::zone_graph::{ZoneGraph, ZonePassage};

/// The indices of the keys of each sphere. One flood goes on from each sphere to the next.
pub(super) fn spheres(graph: &ZoneGraph, budget: &Budget) -> Result<Vec<Vec<u32>>, Exhausted> {
    let level = graph.level;
    let mut meter = budget.checked_meter()?;
    let mut flood = Flood::new(graph, &mut meter)?;
    flood.restart(graph.starts());
    let mut spheres = Vec::new();
    let mut held = vec![0; level.kinds.len()];
    let mut searched = 0;
    loop {
        // A flag has no count, and is taken to be on.
        let has = |need: &Need| held.get(need.kind as usize).is_none_or(|&held| held >= need.count);
        flood.retry(&mut meter, |passage: &ZonePassage| {
            let is_stopped = level.goal == Goal::Exit && graph.zone(passage.from).is_exit;
            !is_stopped
                && passage.guard.doors.iter().flat_map(|&door| level.needs(door)).all(has)
                && level
                    .logic
                    .conditions()
                    .holds_but_for_not(passage.guard.when, &|test| has(&test.need()))
        })?;
        let new = flood.zones()[searched..].iter();
        let keys: Vec<u32> = new.flat_map(|&zone| graph.zone(zone).things.keys.clone()).collect();
        if keys.is_empty() {
            return Ok(spheres);
        }
        searched = flood.zones().len();
        for &key in &keys {
            held[level.kind_of(key) as usize] += 1;
        }
        spheres.push(keys);
    }
}
