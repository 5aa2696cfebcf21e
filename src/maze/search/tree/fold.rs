//! Folding a grid into a tree of up to 64 nodes for each walker.
//!
//! With its dead ends filled, every tip of the terrain holds a key or the exit. From each tip the
//! corridor is followed to the next key or fork, and taken off, which may make that a tip. What
//! remains is the walkers' [hubs](Hub). A *gate* is a cell of a hub that holds or leads to something.

use super::hub::{Distances, Hub};
use crate::bits::members;
use crate::budget::Charge;
use crate::maze::inventory::Inventory;
use crate::maze::model::{Grid, Move, Spot, mark};
use crate::maze::search::corridors::{Corridor, Corridors};
use crate::maze::search::dead_ends::{KEPT, is_tip};
use crate::maze::search::terrain::{STOP, Terrain};
use crate::{Budget, Exhausted};

/// With more in one hub, their order matters too much for a bound that hardly sees it.
const MOST_GATES: usize = 8;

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
    corridor: Corridor,
    /// Where that ends.
    top: Spot,
}

struct Gate {
    cell: usize,
    distances: Distances,
    /// Half the steps to the nearest other gate, which pass for those of a corridor above it.
    steps: u32,
}

pub(in crate::maze::search) struct Tree {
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
    gates: Vec<Gate>,
    hubs: Vec<Hub>,
    corridors: Corridors,
    /// The nodes that have no parent yet.
    orphans: u64,
    memory: Charge,
}

impl Tree {
    /// `None` if a door lies on a loop, a kind or the exit lies in several places, walkers can meet,
    /// or there is too much for one word.
    pub(in crate::maze::search) fn fold(
        terrain: &Terrain,
        inventory: &Inventory,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let (level, has_exit) = (terrain.level, terrain.level.goal.needs_exit());
        let is_plain = level.grid().is_some_and(Grid::is_plain) && !level.has_warp();
        if !is_plain || !inventory.is_one_word() || (has_exit && level.exits.len() != 1) {
            return Ok(None);
        }
        let keys = (0..).zip(&level.keys).filter(|key| terrain.kinds.contains(key.1.kind));
        let mut gives = keys.map(|key| inventory.gives(key.0));
        if gives.try_fold(0, |all, bits| (all & bits == 0).then_some(all | bits)).is_none() {
            return Ok(None);
        }
        let mut items = Vec::new();
        inventory.pack(terrain.from, &mut items);
        let mut tree = Self {
            memory: budget.charge(terrain.openings.len())?,
            nodes: Vec::with_capacity(64),
            has_exit,
            held: items[0],
            wanted: inventory.goal_asks(),
            owned: Vec::new(),
            starts: 0,
            gates: Vec::new(),
            hubs: Vec::new(),
            corridors: Corridors::new(terrain.openings.clone(), terrain.offsets),
            orphans: 0,
        };
        for (spot, _) in terrain.door_cells() {
            tree.corridors.openings[spot as usize] |= KEPT;
        }
        let exit = level.exits.first().copied().filter(|_| has_exit);
        if let Some(top) = exit {
            tree.nodes.push(Node { subtree: 1, top, ..Node::default() });
            tree.orphans = 1;
        }
        for spot in level.keys.iter().map(|key| key.spot).chain(exit) {
            if !tree.climb(spot, terrain, inventory)? {
                return Ok(None);
            }
        }
        let hubs =
            terrain.from.walkers.iter().map(|&start| tree.add_hub(start, terrain, inventory));
        if hubs.collect::<Option<()>>().is_none() {
            return Ok(None);
        }
        for node in (0..tree.nodes.len()).rev() {
            let Node { children, path, walker, .. } = tree.nodes[node];
            for child in members(children).filter(|_| path != 0) {
                (tree.nodes[child].path, tree.nodes[child].walker) = (path | 1 << child, walker);
            }
        }
        Ok(Some(tree))
    }

    /// Takes off a cell and its corridor if it is a tip, and so on. False if the nodes run out.
    fn climb(
        &mut self,
        mut spot: Spot,
        terrain: &Terrain,
        inventory: &Inventory,
    ) -> Result<bool, Exhausted> {
        // The node that is being followed up, and whether `spot` is no more than a door on its way.
        let mut is_on_the_way = false;
        while is_tip(self.corridors.openings[spot as usize] & 15) && !terrain.has(spot, STOP) {
            if !is_on_the_way && self.add_node(spot, terrain, inventory).is_none() {
                return Ok(false);
            }
            let way = std::mem::take(&mut self.corridors.openings[spot as usize]).trailing_zeros();
            let (corridor, top, back) = self.corridors.follow((spot, way), &mut self.memory)?;
            let last = self.nodes.len() - 1;
            let node = &mut self.nodes[last];
            node.asks |= asks_at(spot, terrain, inventory);
            node.corridor = if is_on_the_way { node.corridor.and(corridor) } else { corridor };
            (node.top, spot) = (top, top);
            let open = &mut self.corridors.openings[top as usize];
            *open = *open & !(1 << back) | KEPT;
            is_on_the_way = terrain.openings[top as usize].count_ones() == 2;
        }
        Ok(true)
    }

    /// It adopts the orphans that end at its cell.
    fn add_node(
        &mut self,
        spot: Spot,
        terrain: &Terrain,
        inventory: &Inventory,
    ) -> Option<&mut Node> {
        let own = 1_u64.checked_shl(self.nodes.len() as u32)?;
        let gives = terrain.level.keys_at(spot).fold(0, |bits, key| bits | inventory.gives(key));
        let children = self.orphans_at(spot);
        let subtree = members(children).fold(own, |all, child| all | self.nodes[child].subtree);
        self.orphans ^= children | own;
        Some(self.nodes.push_mut(Node { gives, children, subtree, ..Node::default() }))
    }

    fn orphans_at(&self, spot: Spot) -> u64 {
        members(self.orphans).map(|node| u64::from(self.nodes[node].top == spot) << node).sum()
    }

    /// That of the next walker.
    fn add_hub(&mut self, start: Spot, terrain: &Terrain, inventory: &Inventory) -> Option<()> {
        let hub = Hub::around(start, &self.corridors.openings, terrain.offsets)?;
        let others = terrain.from.walkers.iter().filter(|walker| hub.cells.contains(walker));
        if others.count() > 1
            || hub.cells.iter().any(|&spot| asks_at(spot, terrain, inventory) & !self.held != 0)
        {
            return None;
        }
        let (walker, first, mut owned) = (self.hubs.len(), self.gates.len(), 0);
        for (cell, &spot) in hub.cells.iter().enumerate() {
            if terrain.has(spot, STOP | mark::KEY) || self.orphans_at(spot) != 0 {
                let path = 1_u64.checked_shl(self.nodes.len() as u32)?;
                let node = self.add_node(spot, terrain, inventory)?;
                (node.path, node.walker, owned) = (path, walker, owned | node.subtree);
                self.starts |= if cell == 0 { path } else { 0 };
                self.gates.push(Gate { cell, distances: hub.distances_to(cell), steps: 0 });
            }
        }
        let gates = Some(&mut self.gates[first..]).filter(|gates| gates.len() <= MOST_GATES)?;
        for gate in 0..gates.len() {
            let steps = gates.iter().map(|other| other.distances[gates[gate].cell]);
            gates[gate].steps = steps.filter(|&steps| steps > 0).min().map_or(0, u32::from) / 2;
        }
        self.hubs.push(hub);
        self.owned.push(owned);
        Some(())
    }

    fn first_gate(&self) -> usize {
        self.nodes.len() - self.gates.len()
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
        let (from, to) = (self.gate(from), self.gate(to));
        u32::from(to.distances[from.cell]).saturating_sub(from.steps + to.steps)
    }

    /// Adds the moves from the end of a path to a node.
    pub(super) fn walk(&self, from: u64, to: usize, moves: &mut Vec<Move>) {
        let Node { path, walker, .. } = self.nodes[to];
        members(from & !path).for_each(|node| self.cross(node, false, moves));
        let (cell, distances) = (self.gate(from).cell, &self.gate(path).distances);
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

/// What the door of a cell asks. One that never opens is a wall, unless a walker starts in it.
fn asks_at(spot: Spot, terrain: &Terrain, inventory: &Inventory) -> u64 {
    inventory.asks(terrain.guard_at(spot)).map_or(u64::MAX, |asks| asks.bits)
}
