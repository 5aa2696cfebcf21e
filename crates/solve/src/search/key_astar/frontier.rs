//! Dijkstra's method on a key graph, again and again.

use crate::search::key_graph::Node;
use crate::search::waiting::Waiting;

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
