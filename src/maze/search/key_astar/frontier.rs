//! Dijkstra's method on a key graph, again and again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::maze::search::key_graph::Node;

/// Things by their steps. What lies over a bridge has no other way to it, and need not wait its turn.
#[derive(Default)]
pub(super) struct Waiting {
    heap: BinaryHeap<Reverse<u64>>,
    over_bridges: Vec<u64>,
}

impl Waiting {
    pub(super) fn restart(&mut self, first: u32) {
        self.heap.clear();
        self.over_bridges.clear();
        self.push(0, first, true);
    }

    #[inline]
    pub(super) fn push(&mut self, steps: u32, number: u32, is_only_way: bool) {
        let entry = u64::from(steps) << 32 | u64::from(number);
        if is_only_way { self.over_bridges.push(entry) } else { self.heap.push(Reverse(entry)) }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u32, u32)> {
        let entry = self.over_bridges.pop().or_else(|| Some(self.heap.pop()?.0))?;
        Some(((entry >> 32) as u32, entry as u32))
    }
}

pub(super) struct Frontier {
    pub(super) waiting: Waiting,
    /// For each node its steps on top of the `base` of some search, and the edge that led there.
    reached: Vec<(u64, u32)>,
    /// It falls with each search, so that what earlier ones reached looks far away.
    base: u64,
}

impl Frontier {
    pub(super) fn new(nodes: usize) -> Self {
        Self { waiting: Waiting::default(), reached: vec![(u64::MAX, 0); nodes], base: 0 }
    }

    pub(super) fn restart(&mut self, start: Node) {
        if self.base == 0 {
            self.reached.fill((u64::MAX, 0));
        }
        self.base = self.base.wrapping_sub(1 << 32);
        self.reached[start as usize].0 = self.base;
        self.waiting.restart(start);
    }

    #[inline]
    pub(super) fn is_nearer(&self, node: Node, steps: u32) -> bool {
        self.base + u64::from(steps) < self.reached[node as usize].0
    }

    /// Takes an edge to a node, unless that is known to be as near.
    #[inline]
    pub(super) fn reach(&mut self, node: Node, steps: u32, edge: u32, is_only_way: bool) {
        if self.is_nearer(node, steps) {
            self.reached[node as usize] = (self.base + u64::from(steps), edge);
            self.waiting.push(steps, node, is_only_way);
        }
    }

    /// The next node whose steps are final, and those.
    #[inline]
    pub(super) fn next(&mut self) -> Option<(Node, u32)> {
        loop {
            let (steps, node) = self.waiting.pop()?;
            if self.reached[node as usize].0 as u32 == steps {
                return Some((node, steps));
            }
        }
    }

    /// The edge that led to a node of this search, unless it is the start.
    #[inline]
    pub(super) fn edge_to(&self, node: Node) -> Option<u32> {
        let (steps, edge) = self.reached[node as usize];
        (steps != self.base).then_some(edge)
    }
}
