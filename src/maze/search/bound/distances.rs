//! Steps over a key graph, backwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Exhausted;
use crate::budget::Meter;
use crate::maze::search::key_graph::{KeyGraph, Node};

pub(super) const NO_WAY: u32 = u32::MAX;

/// The steps from each node to the nearest of some `ends`, over the edges that have a length.
pub(super) fn steps_to(
    graph: &KeyGraph,
    ends: &mut dyn Iterator<Item = Node>,
    length: impl Fn(usize) -> Option<u32>,
    meter: &mut Meter,
) -> Result<Vec<u32>, Exhausted> {
    let mut least = meter.memory.filled(NO_WAY, graph.spots.len())?;
    let ends = ends.inspect(|&node| least[node as usize] = 0);
    let mut heap: BinaryHeap<_> = ends.map(|node| Reverse(u64::from(node))).collect();
    while let Some(Reverse(entry)) = heap.pop() {
        let (steps, node) = ((entry >> 32) as u32, entry as Node);
        meter.spend(1)?;
        if steps > least[node as usize] {
            continue;
        }
        for edge in graph.entering(node) {
            let from = graph.edges[edge].from;
            let steps = length(edge).map_or(NO_WAY, |length| steps + length);
            if steps < least[from as usize] {
                least[from as usize] = steps;
                heap.push(Reverse(u64::from(steps) << 32 | u64::from(from)));
            }
        }
    }
    Ok(least)
}
