//! The legs from a node, where items are one word of which each edge only asks some bits.
//!
//! A side branch with nothing left in it is not worth entering. One that is a tree, and whose keys
//! must all be fetched, is emptied at once when it is [ripe](crate::search::tree).

use super::frontier::Frontier;
use crate::search::forest::Forest;
use crate::search::key_graph::{KeyGraph, Node};

/// A bit that no key gives, so that it is always lacking.
pub(super) const BEYOND_KEYS: u64 = 1 << 63;

/// What lies beyond an edge.
#[derive(Clone, Copy)]
struct Branch {
    gives: u64,
    /// What its edges ask, both ways; everything unless it can be ripe.
    asks: u64,
}

impl Branch {
    const ANYTHING: Self = Self { gives: u64::MAX, asks: u64::MAX };
}

/// An edge, with all that a search asks of it side by side.
#[derive(Clone, Copy)]
struct BranchEdge {
    to: Node,
    steps: u32,
    asks: u64,
    beyond: Branch,
    is_only_way: bool,
}

/// The bits that guide a search for legs.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// Those that the walker has not got.
    pub(super) lacking: u64,
    /// Those that the search is after.
    pub(super) sought: u64,
    /// Those with which the walk may end.
    pub(super) may_end: u64,
}

pub(super) struct Branches {
    edges: Vec<BranchEdge>,
}

impl Branches {
    /// Every route picks up the bits `sole`, each at the one node that has it.
    pub(super) fn new(graph: &KeyGraph, forest: &Forest, sole: u64) -> Self {
        let is_shared = |node: Node| forest.crowded >> forest.nodes[node as usize].walker & 1 != 0;
        let own = |node| match graph.gives[node as usize] {
            _ if graph.is_exit(node) || is_shared(node) => Branch::ANYTHING,
            gives => {
                Branch { gives, asks: if gives != 0 && gives & sole == 0 { u64::MAX } else { 0 } }
            }
        };
        let mut subtrees: Vec<_> = graph.nodes().map(own).collect();
        let edges = || graph.edges.iter().zip(&forest.below).zip(&forest.is_only_way);
        // How many of the two ways between each node and its parent are the only ones.
        let mut ways = vec![0; subtrees.len()];
        for ((edge, &below), &is_only_way) in edges() {
            if let Some(node) = below {
                subtrees[node as usize].asks |= edge.asks;
                ways[node as usize] += u8::from(is_only_way);
            }
        }
        for node in forest.order.iter().rev().map(|&node| node as usize) {
            subtrees[node].asks |= if ways[node] == 2 { 0 } else { u64::MAX };
            let subtree = subtrees[node];
            let above = &mut subtrees[forest.nodes[node].parent as usize];
            *above = Branch { gives: above.gives | subtree.gives, asks: above.asks | subtree.asks };
        }
        let all = edges().map(|((edge, &below), &is_only_way)| BranchEdge {
            to: edge.to,
            steps: edge.steps,
            asks: edge.asks,
            beyond: match below.map(|node| (node, subtrees[node as usize])) {
                Some((node, subtree)) if node == edge.to => subtree,
                Some((_, Branch { gives, .. })) if gives & BEYOND_KEYS == 0 => {
                    Branch { gives: !(gives & sole), asks: u64::MAX }
                }
                _ => Branch::ANYTHING,
            },
            is_only_way,
        });
        Self { edges: all.collect() }
    }

    /// Reaches on from a node, into the branches that give one of the bits `sought`, or else only
    /// into a ripe one.
    #[inline]
    pub(super) fn leave(
        &self,
        graph: &KeyGraph,
        node: Node,
        steps: u32,
        Wanted { lacking, sought, may_end }: Wanted,
        frontier: &mut Frontier,
    ) {
        let edges = graph.leaving(node);
        let leaving = || (edges.start as u32..).zip(&self.edges[edges.clone()]);
        let is_ripe = |Branch { gives, asks }| {
            (asks | gives & may_end) & lacking == 0 && gives & lacking != 0
        };
        if let Some((index, edge)) = leaving().find(|(_, edge)| is_ripe(edge.beyond)) {
            return frontier.reach(edge.to, steps + edge.steps, index, true);
        }
        for (index, edge) in leaving() {
            if edge.asks & lacking == 0 && edge.beyond.gives & sought != 0 {
                frontier.reach(edge.to, steps + edge.steps, index, edge.is_only_way);
            }
        }
    }
}
