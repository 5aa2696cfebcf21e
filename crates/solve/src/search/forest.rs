//! The bridges of a key graph: the edges whose loss would cut it in two.

use super::edge_finder::Edge;
use super::key_graph::{KeyGraph, Node};

/// A depth-first forest of the key graph from the walkers' starts, whatever way its edges point.
pub(super) struct Forest {
    pub(super) order: Vec<Node>,
    pub(super) nodes: Vec<TreeNode>,
    /// For each edge that is on a bridge, its end that is farther from the root.
    pub(super) below: Vec<Option<Node>>,
    /// For each edge, whether nothing else leads that way over a bridge.
    pub(super) is_only_way: Vec<bool>,
    /// The walkers whose tree holds another walker too.
    pub(super) crowded: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct TreeNode {
    /// Its position in the order, from 1; 0 for a node outside the forest.
    rank: u32,
    pub(super) parent: Node,
    pub(super) walker: u32,
    /// The least rank that its subtree has an edge to, apart from the edge up.
    low: u32,
}

impl Forest {
    pub(super) fn new(graph: &KeyGraph) -> Self {
        let mut nodes = vec![TreeNode::default(); graph.spots.len()];
        let mut order = Vec::with_capacity(nodes.len());
        let mut crowded = 0;
        let mut stack = Vec::with_capacity(64);
        for (walker, start) in (0..).zip(graph.starts()) {
            if let TreeNode { rank: 1.., walker: other, .. } = nodes[start as usize] {
                crowded |= 1 << other;
            }
            stack.push((start, start));
            while let Some((node, parent)) = stack.pop() {
                if nodes[node as usize].rank != 0 {
                    continue;
                }
                order.push(node);
                let rank = order.len() as u32;
                let mut low = rank;
                let ahead = graph.leaving(node).map(|edge| graph.edges[edge].to);
                let behind = graph.entering(node).map(|edge| graph.edges[edge].from);
                for next in ahead.chain(behind).filter(|&next| next != parent) {
                    match nodes[next as usize].rank {
                        0 => stack.push((next, node)),
                        rank => low = low.min(rank),
                    }
                }
                nodes[node as usize] = TreeNode { rank, parent, walker, low };
            }
        }
        for &node in order.iter().rev() {
            let TreeNode { parent, low, .. } = nodes[node as usize];
            nodes[parent as usize].low = nodes[parent as usize].low.min(low);
        }
        let below = |edge: &Edge| {
            let is_down = nodes[edge.from as usize].rank < nodes[edge.to as usize].rank;
            let (above, node) = if is_down { (edge.from, edge.to) } else { (edge.to, edge.from) };
            let TreeNode { rank, parent, low, .. } = nodes[node as usize];
            (rank > 0 && low == rank && parent == above && above != node).then_some(node)
        };
        let below: Vec<_> = graph.edges.iter().map(below).collect();
        let mut ways = vec![0_u32; 2 * nodes.len()];
        let way = |(edge, below): (&Edge, &Option<Node>)| {
            below.map(|node| 2 * node as usize + usize::from(node == edge.to))
        };
        let over_bridges = || graph.edges.iter().zip(&below).map(way);
        over_bridges().flatten().for_each(|way| ways[way] += 1);
        let is_only_way = over_bridges().map(|way| way.is_some_and(|way| ways[way] == 1)).collect();
        Self { order, nodes, below, is_only_way, crowded }
    }
}
