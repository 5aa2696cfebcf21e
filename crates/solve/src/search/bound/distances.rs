//! Steps over a key graph, backwards.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::search::key_graph::{KeyGraph, Node};
use crate::search::waiting::Waiting;

pub(super) const NO_WAY: u32 = u32::MAX;

/// The steps from each node to the nearest of some `ends`, over the edges that have a length.
pub(super) fn steps_to(
    graph: &KeyGraph,
    ends: &mut dyn Iterator<Item = Node>,
    length: impl Fn(usize) -> Option<u32>,
    meter: &mut Meter,
) -> Result<Vec<u32>, Exhausted> {
    let mut least = meter.budget.filled(NO_WAY, graph.spots.len())?;
    let mut waiting = Waiting::default();
    for end in ends {
        least[end as usize] = 0;
        waiting.push(0, end, false);
    }
    while let Some((steps, node)) = waiting.pop() {
        meter.spend(1)?;
        if steps > least[node as usize] {
            continue;
        }
        for edge in graph.entering(node) {
            let from = graph.edges[edge].from;
            let steps = length(edge).map_or(NO_WAY, |length| steps + length);
            if steps < least[from as usize] {
                least[from as usize] = steps;
                waiting.push(steps, from, false);
            }
        }
    }
    Ok(least)
}
