//! From a route over the key graph to its steps.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use crate::search::edge_finder::EdgeFinder;
use crate::search::key_graph::KeyGraph;

/// The steps of some walkers along some edges, which are given from the last to the first.
pub(super) fn moves(
    edges: &[(u32, u32)],
    graph: &KeyGraph,
    finder: &mut EdgeFinder,
    budget: &Budget,
) -> Result<Vec<Move>, Exhausted> {
    let mut moves = Vec::new();
    let steps = edges.iter().map(|&(_, edge)| graph.edges[edge as usize].steps as usize);
    budget.reserve(&mut moves, steps.sum())?;
    // Who took each edge last, and where in the moves.
    let mut taken = budget.filled(None, graph.edges.len())?;
    for &(walker, edge) in edges.iter().rev() {
        let steps = graph.edges[edge as usize].steps;
        match taken[edge as usize].replace((walker, moves.len())) {
            Some((other, first)) if other == walker => {
                moves.extend_from_within(first..first + steps as usize);
            }
            _ => finder.retrace(&graph.edges[edge as usize], walker, &mut moves)?,
        }
    }
    Ok(moves)
}
