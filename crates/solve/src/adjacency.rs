//! The edges of a graph, grouped by one of their ends.

use moonring_core::Budget;
use moonring_core::Exhausted;

/// For each node, the indices of the edges that have it as that end.
#[derive(Clone, Debug, Default)]
pub(super) struct Adjacency {
    /// Where each node's edges begin, and where the last node's end.
    first: Vec<u32>,
    edges: Vec<u32>,
}

impl Adjacency {
    /// A counting sort of so many `edges` by their `end`.
    pub(super) fn new(nodes: usize, edges: usize, end: &dyn Fn(usize) -> u32) -> Self {
        let mut first = vec![0; nodes + 1];
        let mut sorted = vec![0; edges];
        (0..edges).for_each(|edge| first[end(edge) as usize] += 1);
        (0..nodes).for_each(|node| first[node + 1] += first[node]);
        for edge in (0..edges).rev() {
            let first = &mut first[end(edge) as usize];
            *first -= 1;
            sorted[*first as usize] = edge as u32;
        }
        Self { first, edges: sorted }
    }

    /// [`Self::new`], if there is room for it.
    pub(super) fn checked(
        nodes: usize,
        edges: usize,
        end: &dyn Fn(usize) -> u32,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        budget
            .ensure_room((nodes + edges) * size_of::<u32>())
            .map(|()| Self::new(nodes, edges, end))
    }

    /// In order.
    #[inline]
    pub(super) fn at(&self, node: u32) -> &[u32] {
        &self.edges[self.first[node as usize] as usize..self.first[node as usize + 1] as usize]
    }
}
