//! The queue of Dijkstra's method on a key graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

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
