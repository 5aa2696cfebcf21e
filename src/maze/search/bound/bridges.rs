//! The bridges whose crossings are counted, each as one bit of a word.

use std::cmp::Reverse;

use crate::maze::model::Level;
use crate::maze::search::forest::Forest;
use crate::maze::search::key_graph::KeyGraph;

/// The 64 longest that only one walker can cross. Several in a row count as one, if no walker can
/// stand between them.
pub(super) struct Bridges {
    /// For each node, those between it and its walker's start.
    pub(super) behind: Vec<u64>,
    /// Those of each walker.
    pub(super) owned: [u64; Level::MOST_WALKERS],
    /// The steps of each set of them, a byte of the set at a time.
    steps: Vec<[u32; 256]>,
}

impl Bridges {
    /// Takes their steps out of the `lengths` of the edges.
    pub(super) fn new(graph: &KeyGraph, forest: &Forest, lengths: &mut [u32]) -> Self {
        // For each node the steps of the bridge above it, and the places to stand in its subtree.
        let mut up = vec![u32::MAX; graph.spots.len()];
        let mut stands = vec![0; graph.spots.len()];
        for (edge, below) in graph.edges.iter().zip(&forest.below) {
            let is_event = !graph.things[edge.to as usize].is_empty() || !edge.asks_no_more;
            stands[edge.to as usize] |= u32::from(is_event || graph.is_exit(edge.to));
            if let &Some(node) = below {
                up[node as usize] = up[node as usize].min(edge.steps);
            }
        }
        for &node in forest.order.iter().rev() {
            let parent = forest.links[node as usize].parent;
            stands[parent as usize] += if parent == node { 0 } else { stands[node as usize] };
        }
        // The steps and the first node of each row of bridges, and the nearest row above each node.
        let mut rows: Vec<(u32, usize)> = Vec::with_capacity(64);
        let mut row_above = vec![usize::MAX; graph.spots.len()];
        for node in forest.order.iter().map(|&node| node as usize) {
            let link = forest.links[node];
            row_above[node] = row_above[link.parent as usize];
            if up[node] == u32::MAX || stands[node] == 0 || forest.crowded >> link.walker & 1 != 0 {
                up[node] = 0;
            } else if let Some(row) =
                rows.get_mut(row_above[node]).filter(|row| stands[row.1] == stands[node])
            {
                row.0 += up[node];
            } else {
                row_above[node] = rows.len();
                rows.push((up[node], node));
            }
        }
        let mut longest = rows.clone();
        if longest.len() > 64 {
            longest.sort_by_key(|row| Reverse(row.0));
            longest.truncate(64);
        }

        let (mut behind, mut owned) = (vec![0; graph.spots.len()], [0; Level::MOST_WALKERS]);
        let mut steps = vec![[0; 256]; longest.len().div_ceil(8)];
        for (bit, &(length, node)) in longest.iter().enumerate() {
            behind[node] = 1 << bit;
            owned[forest.links[node].walker as usize] |= 1 << bit;
            let (without, with) = steps[bit / 8].split_at_mut(1 << (bit % 8));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + length);
        }
        for (length, node) in lengths.iter_mut().zip(&forest.below) {
            let row = node.and_then(|node| rows.get(row_above[node as usize]));
            if let Some((node, _)) = node.zip(row).filter(|(_, row)| behind[row.1] != 0) {
                *length -= up[node as usize];
            }
        }
        for &node in &forest.order {
            behind[node as usize] |= behind[forest.links[node as usize].parent as usize];
        }
        Self { behind, owned, steps }
    }

    /// The steps of a set of them.
    #[inline]
    pub(super) fn steps(&self, set: u64) -> u32 {
        self.steps.iter().zip(set.to_le_bytes()).map(|(steps, byte)| steps[usize::from(byte)]).sum()
    }
}
