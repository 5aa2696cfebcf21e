//! Folding a grid into a [`Tree`] of up to 64 nodes.
//!
//! With its dead ends filled, every tip of the terrain holds a key or the exit. From each tip the
//! corridor is followed to the next key or fork, and taken off, which may make that a tip. What
//! remains is the walkers' hubs.

use moonring_core::bits::members;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Grid, Spot, mark};

use super::hub::Hub;
use super::nodes::{Gate, Node, Tree};
use crate::inventory::Inventory;
use crate::search::corridors::Corridors;
use crate::search::dead_ends::{KEPT, is_tip};
use crate::search::terrain::{STOP, Terrain};

/// With more in one hub, their order matters too much for a bound that hardly sees it.
const MOST_GATES: usize = 8;

/// `None` if a door lies on a loop, a kind or the exit lies in several places, walkers can meet,
/// or there is too much for one word.
pub(in crate::search) fn fold(
    terrain: &Terrain,
    inventory: &Inventory,
    budget: &Budget,
) -> Result<Option<Tree>, Exhausted> {
    if !might_fold(terrain, inventory) {
        return Ok(None);
    }
    let level = terrain.level;
    let mut items = Vec::new();
    inventory.pack(terrain.from, &mut items);
    let exit = level.exits.first().copied().filter(|_| level.goal.needs_exit());
    let mut tree = Tree {
        nodes: Vec::with_capacity(64),
        has_exit: exit.is_some(),
        held: items[0],
        wanted: inventory.goal_asks(),
        owned: Vec::new(),
        starts: 0,
        gates: Vec::new(),
        hubs: Vec::new(),
        corridors: Corridors::new(terrain.openings.clone(), terrain.offsets),
    };
    tree.nodes.extend(exit.map(|top| Node { subtree: 1, top, ..Node::default() }));
    for (spot, _) in terrain.door_cells() {
        tree.corridors.openings[spot as usize] |= KEPT;
    }
    let mut fold =
        Fold { terrain, inventory, budget, tree: &mut tree, orphans: exit.is_some().into() };
    for spot in level.keys.iter().map(|key| key.spot).chain(exit) {
        if !fold.climb(spot)? {
            return Ok(None);
        }
    }
    if !terrain.from.walkers.iter().all(|&start| fold.add_hub(start).is_some()) {
        return Ok(None);
    }
    for node in (0..tree.nodes.len()).rev() {
        let Node { children, path, walker, .. } = tree.nodes[node];
        for child in members(children).filter(|_| path != 0) {
            tree.nodes[child].path = path | 1 << child;
            tree.nodes[child].walker = walker;
        }
    }
    Ok(Some(tree))
}

/// Whether all but the shape of a terrain is fit.
fn might_fold(terrain: &Terrain, inventory: &Inventory) -> bool {
    let level = terrain.level;
    let keys = (0..).zip(&level.keys).filter(|key| terrain.kinds.contains(key.1.kind));
    let mut gives = keys.map(|key| inventory.gives(key.0));
    level.grid().is_some_and(Grid::is_plain)
        && !level.has_warp()
        && inventory.is_one_word()
        && (level.exits.len() == 1 || !level.goal.needs_exit())
        && gives.try_fold(0, |all, bits| (all & bits == 0).then_some(all | bits)).is_some()
}

struct Fold<'a> {
    terrain: &'a Terrain<'a>,
    inventory: &'a Inventory,
    budget: &'a Budget,
    tree: &'a mut Tree,
    /// The nodes that have no parent yet.
    orphans: u64,
}

impl Fold<'_> {
    /// Takes off a cell and its corridor if it is a tip, and so on. False if the nodes run out.
    fn climb(&mut self, mut spot: Spot) -> Result<bool, Exhausted> {
        // Whether `spot` is no more than a door in the corridor of the latest node.
        let terrain = self.terrain;
        let mut is_on_the_way = false;
        while is_tip(self.tree.corridors.openings[spot as usize] & 15) && !terrain.has(spot, STOP) {
            if !is_on_the_way && self.add_node(spot).is_none() {
                return Ok(false);
            }
            let asks = self.asks_at(spot);
            let Tree { nodes, corridors, .. } = &mut *self.tree;
            let way = std::mem::take(&mut corridors.openings[spot as usize]).trailing_zeros();
            let (corridor, top, back) = corridors.follow(spot, way, self.budget)?;
            let node = nodes.last_mut().expect("one has been added");
            node.corridor = if is_on_the_way { node.corridor.and(corridor) } else { corridor };
            node.asks |= asks;
            node.top = top;
            spot = top;
            let open = &mut corridors.openings[top as usize];
            *open = *open & !(1 << back) | KEPT;
            is_on_the_way = terrain.openings[top as usize].count_ones() == 2;
        }
        Ok(true)
    }

    /// Gives its number. It adopts the orphans that end at its cell.
    fn add_node(&mut self, spot: Spot) -> Option<usize> {
        let number = Some(self.tree.nodes.len()).filter(|&number| number < 64)?;
        let gives = self.inventory.all_give(self.terrain.level.keys_at(spot));
        let children = self.orphans_at(spot);
        let subtree = 1 << number | self.tree.subtrees(children);
        self.orphans ^= children | 1 << number;
        self.tree.nodes.push(Node { gives, children, subtree, ..Node::default() });
        Some(number)
    }

    fn orphans_at(&self, spot: Spot) -> u64 {
        members(self.orphans).map(|node| u64::from(self.tree.nodes[node].top == spot) << node).sum()
    }

    /// That of the next walker.
    fn add_hub(&mut self, start: Spot) -> Option<()> {
        let terrain = self.terrain;
        let hub = Hub::around(start, &self.tree.corridors.openings, terrain.offsets)?;
        let walkers = terrain.from.walkers.iter().filter(|walker| hub.cells.contains(walker));
        let is_shut = |&spot: &Spot| self.asks_at(spot) & !self.tree.held != 0;
        if walkers.count() > 1 || hub.cells.iter().any(is_shut) {
            return None;
        }
        let walker = self.tree.hubs.len();
        let first = self.tree.gates.len();
        let mut owned = 0;
        for (cell, &spot) in hub.cells.iter().enumerate() {
            if terrain.has(spot, STOP | mark::KEY) || self.orphans_at(spot) != 0 {
                let number = self.add_node(spot)?;
                let node = &mut self.tree.nodes[number];
                node.path = 1 << number;
                node.walker = walker;
                owned |= node.subtree;
                self.tree.starts |= u64::from(spot == start) << number;
                self.tree.gates.push(Gate { cell, distances: hub.distances_to(cell), steps: 0 });
            }
        }
        let gates =
            Some(&mut self.tree.gates[first..]).filter(|gates| gates.len() <= MOST_GATES)?;
        for gate in 0..gates.len() {
            let steps = gates.iter().map(|other| other.distances[gates[gate].cell]);
            gates[gate].steps = steps.filter(|&steps| steps > 0).min().map_or(0, u32::from) / 2;
        }
        self.tree.hubs.push(hub);
        self.tree.owned.push(owned);
        Some(())
    }

    /// What the door of a cell asks. One that never opens is a wall, unless a walker starts in it.
    fn asks_at(&self, spot: Spot) -> u64 {
        self.inventory.asks(self.terrain.guard_at(spot)).map_or(u64::MAX, |asks| asks.bits)
    }
}
