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
struct Link {
    to: Node,
    steps: u32,
    asks: u64,
    beyond: Branch,
    is_only_way: bool,
}

pub(super) struct Branches {
    links: Vec<Link>,
}

impl Branches {
    /// Every route picks up the bits `sole`, each at the one node that has it.
    pub(super) fn new(graph: &KeyGraph, forest: &Forest, sole: u64) -> Self {
        let is_shared = |node: Node| forest.crowded >> forest.links[node as usize].walker & 1 != 0;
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
            let (subtree, above) =
                (subtrees[node], &mut subtrees[forest.links[node].parent as usize]);
            *above = Branch { gives: above.gives | subtree.gives, asks: above.asks | subtree.asks };
        }
        let links = edges().map(|((edge, &below), &is_only_way)| Link {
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
        Self { links: links.collect() }
    }

    /// Reaches on from a node, into the branches that give one of the bits `sought`, or else only
    /// into a ripe one.
    #[inline]
    pub(super) fn leave(
        &self,
        graph: &KeyGraph,
        (node, steps): (Node, u32),
        [lacking, sought, may_end]: [u64; 3],
        frontier: &mut Frontier,
    ) {
        let edges = graph.leaving(node);
        let links = || (edges.start as u32..).zip(&self.links[edges.clone()]);
        let is_ripe = |Branch { gives, asks }| {
            (asks | gives & may_end) & lacking == 0 && gives & lacking != 0
        };
        if let Some((edge, link)) = links().find(|(_, link)| is_ripe(link.beyond)) {
            return frontier.reach(link.to, steps + link.steps, edge, true);
        }
        for (edge, link) in links() {
            if link.asks & lacking == 0 && link.beyond.gives & sought != 0 {
                frontier.reach(link.to, steps + link.steps, edge, link.is_only_way);
            }
        }
    }
}
