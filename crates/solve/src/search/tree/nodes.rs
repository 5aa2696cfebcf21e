//! A folded level: trees of corridors that hang from the walkers' [hubs](Hub), and the walks in them.

use moonring_core::bits::members;
use moonring_level::model::{Move, Spot};

use super::hub::{Distances, Hub};
use crate::search::corridors::{Corridor, Corridors};

/// A place, with the corridor above it. Sets of nodes are words, and children come before parents.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The bits that its keys give, and those that its door and its corridor's doors ask.
    pub(super) gives: u64,
    pub(super) asks: u64,
    pub(super) children: u64,
    /// Itself and all below it.
    pub(super) subtree: u64,
    /// Itself and all above it, up to a gate; nothing if no walker can get to it.
    pub(super) path: u64,
    pub(super) walker: usize,
    pub(super) corridor: Corridor,
    /// Where that ends.
    pub(super) top: Spot,
}

/// A cell of a hub that holds or leads to something.
pub(super) struct Gate {
    pub(super) cell: usize,
    pub(super) distances: Distances,
    /// Half the steps to the nearest other gate, which pass for those of a corridor above it.
    pub(super) steps: u32,
}

pub(in crate::search) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Whether the goal has an exit. That is then the first node, a leaf no steps below its cell.
    pub(super) has_exit: bool,
    /// The bits in hand, and those that the goal asks for.
    pub(super) held: u64,
    pub(super) wanted: u64,
    /// The nodes of each walker.
    pub(super) owned: Vec<u64>,
    /// The gates on which they stand.
    pub(super) starts: u64,
    /// They are the last nodes.
    pub(super) gates: Vec<Gate>,
    pub(super) hubs: Vec<Hub>,
    pub(super) corridors: Corridors,
}

impl Tree {
    fn first_gate(&self) -> usize {
        self.nodes.len() - self.gates.len()
    }

    /// Some nodes, and all below them.
    pub(super) fn subtrees(&self, nodes: u64) -> u64 {
        members(nodes).fold(0, |all, node| all | self.nodes[node].subtree)
    }

    /// All the nodes but the gates.
    pub(super) fn branches(&self) -> u64 {
        (1 << self.first_gate()) - 1
    }

    /// The steps of the corridor above each node.
    pub(super) fn lengths(&self) -> impl Iterator<Item = u32> {
        let corridors = self.nodes[..self.first_gate()].iter().map(|node| node.corridor.steps);
        corridors.chain(self.gates.iter().map(|gate| gate.steps))
    }

    fn gate(&self, path: u64) -> &Gate {
        &self.gates[path.ilog2() as usize - self.first_gate()]
    }

    /// The steps between the ends of two paths that [`Self::lengths`] leaves out.
    pub(super) fn steps_in_hub(&self, from: u64, to: u64) -> u32 {
        let from = self.gate(from);
        let to = self.gate(to);
        u32::from(to.distances[from.cell]).saturating_sub(from.steps + to.steps)
    }

    /// Adds the moves from the end of a path to a node.
    pub(super) fn walk(&self, from: u64, to: usize, moves: &mut Vec<Move>) {
        let Node { path, walker, .. } = self.nodes[to];
        members(from & !path).for_each(|node| self.cross(node, false, moves));
        let cell = self.gate(from).cell;
        let distances = &self.gate(path).distances;
        self.hubs[walker].walk(cell, distances, walker as u32, moves);
        members((path & !from).reverse_bits()).for_each(|node| self.cross(63 - node, true, moves));
    }

    /// Adds the moves from a node through some of those below it, and back.
    pub(super) fn tour(&self, from: usize, nodes: u64, moves: &mut Vec<Move>) {
        for child in members(self.nodes[from].children & nodes) {
            self.cross(child, true, moves);
            self.tour(child, nodes, moves);
            self.cross(child, false, moves);
        }
    }

    fn cross(&self, node: usize, is_down: bool, moves: &mut Vec<Move>) {
        let Node { corridor, walker, .. } = self.nodes[node];
        self.corridors.walk(corridor, is_down, walker as u32, moves);
    }
}
