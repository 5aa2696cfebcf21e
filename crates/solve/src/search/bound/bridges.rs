//! The bridges whose crossings are counted, each as one bit of a word.

use std::cmp::Reverse;

use moonring_core::bits::members;

use super::crossings::Side;
use super::lengths::Lengths;
use super::targets::Targets;
use crate::search::forest::Forest;
use crate::search::key_graph::KeyGraph;

/// The 64 longest that only one walker can cross. Several in a row count as one, if no walker can
/// stand between them.
pub(super) struct Bridges {
    /// For each node, those between it and its walker's start.
    pub(super) behind: Vec<u64>,
    /// Those of each walker.
    owned: [u64; moonring_level::Level::MOST_WALKERS],
}

impl Bridges {
    /// Takes their steps out of the `lengths` of the edges.
    pub(super) fn new(graph: &KeyGraph, forest: &Forest, lengths: &mut [u32]) -> (Self, Lengths) {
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
            let parent = forest.nodes[node as usize].parent;
            stands[parent as usize] += if parent == node { 0 } else { stands[node as usize] };
        }
        // The steps and the first node of each row of bridges, and the nearest row above each node.
        let mut rows: Vec<(u32, usize)> = Vec::with_capacity(64);
        let mut row_above = vec![usize::MAX; graph.spots.len()];
        for node in forest.order.iter().map(|&node| node as usize) {
            let in_forest = forest.nodes[node];
            row_above[node] = row_above[in_forest.parent as usize];
            if up[node] == u32::MAX
                || stands[node] == 0
                || forest.crowded >> in_forest.walker & 1 != 0
            {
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

        let mut behind = vec![0; graph.spots.len()];
        let mut owned = [0; moonring_level::Level::MOST_WALKERS];
        for (bit, &(_, node)) in longest.iter().enumerate() {
            behind[node] = 1 << bit;
            owned[forest.nodes[node].walker as usize] |= 1 << bit;
        }
        for (length, node) in lengths.iter_mut().zip(&forest.below) {
            let row = node.and_then(|node| rows.get(row_above[node as usize]));
            if let Some((node, _)) = node.zip(row).filter(|(_, row)| behind[row.1] != 0) {
                *length -= up[node as usize];
            }
        }
        for &node in &forest.order {
            behind[node as usize] |= behind[forest.nodes[node as usize].parent as usize];
        }
        (Self { behind, owned }, Lengths::new(longest.iter().map(|row| row.0)))
    }

    /// Those that some walkers are behind.
    #[inline]
    pub(super) fn behind_walkers(&self, walkers: &[u64]) -> u64 {
        walkers.iter().fold(0, |all, &node| all | self.behind[node as usize])
    }

    /// Where each target is.
    pub(super) fn sides(&self, forest: &Forest, targets: &Targets) -> [Side; 64] {
        // For each target: the walkers that can visit it, and the bridges before all and any node.
        let mut sides = [(0_u64, u64::MAX, 0); 64];
        for node in forest.order.iter().map(|&node| node as usize) {
            for bit in members(targets.at[node]) {
                let (walkers, all, any) = &mut sides[bit];
                *walkers |= 1 << forest.nodes[node].walker;
                *all &= self.behind[node];
                *any |= self.behind[node];
            }
        }
        sides.map(|(walkers, all, any)| {
            let walker = walkers.is_power_of_two().then(|| walkers.trailing_zeros() as usize);
            let decided = walker.map_or(0, |walker| self.owned[walker] & !(all ^ any));
            Side { walker, decided, behind: all }
        })
    }
}
