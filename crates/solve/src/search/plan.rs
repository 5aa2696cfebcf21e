//! Which method a round of the search takes. No threshold here bears on the answer. Each names the
//! row of `cargo bench --bench maze` that set it.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::KindSet;

use super::key_graph::{FEW_NODES, fixed_nodes};
use super::round::{Outcome, Round};
use super::terrain::Terrain;
use super::{cell_astar, cell_bfs, key_astar, tree, waves};
use crate::inventory::{Inventory, View};

/// From this many places on, a pass over the level for each key set is worth avoiding. "open floor
/// 300x300" lies above it, and "key-task" below.
const LARGE: usize = 1 << 16;
/// Up to this many bits, a search by cells costs too little to be worth a flood first ("key-task")
/// or a key graph of the corridors ("1194 corridors, every key needed").
const FEW_BITS: u32 = 4;
/// With more nodes than this, a key graph costs more to build than it saves ("1194 dense").
const FEW_NODES_FOR_FEW_KINDS: usize = 32;
/// With more kinds to collect, the distance to an exit bounds too little, and the key graph's
/// bound is needed ("loops-1" to "loops-6"). With fewer, A* by cells wins ("strewn with keys").
const FEW_WANTED: u32 = 12;

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A whole small grid at a time, for each key set.
    Waves,
    /// From stop to stop of a grid that folds into a tree.
    Tree,
    /// Cell by cell, with the key sets of a cell in one word.
    CellBfs,
    /// Cell by cell towards the exit, with the key sets of a cell in a list.
    CellAstar,
    /// From key to key, over a graph that has the junctions too.
    KeyAstarWithJunctions,
    /// From key to key, over a graph that has as few nodes as can be.
    KeyAstar,
}

impl Method {
    /// Whether it is exact on a round.
    pub(super) fn accepts(self, round: &Round) -> bool {
        let Round { level, inventory, .. } = round;
        let is_simple = level.walkers() == 1 && inventory.is_one_word() && !level.has_warp();
        match self {
            Self::Waves => waves::accepts(level, round.from, inventory),
            Self::Tree => {
                matches!(tree::fold(round.terrain, inventory, &Budget::new()), Ok(Some(_)))
            }
            Self::CellBfs => is_simple && inventory.bits() <= cell_bfs::MOST_BITS,
            Self::CellAstar => is_simple,
            Self::KeyAstarWithJunctions | Self::KeyAstar => true,
        }
    }

    pub(super) fn run(self, round: &Round, budget: &Budget) -> Result<Outcome, Exhausted> {
        match self {
            Self::Waves => {
                waves::search(round.level, round.from, &round.inventory, round.simd, budget)
            }
            Self::Tree => {
                let tree = tree::fold(round.terrain, &round.inventory, budget)?;
                tree::search(&tree.expect("it was accepted"), round.simd, budget)
            }
            Self::CellBfs => cell_bfs::search(round, budget),
            Self::CellAstar => cell_astar::search(round, budget),
            Self::KeyAstarWithJunctions => key_astar::search(round, true, budget),
            Self::KeyAstar => key_astar::search(round, false, budget),
        }
    }
}

pub(super) struct Plan<'a> {
    pub(super) round: Round<'a>,
    pub(super) method: Method,
    /// Whether every kind that matters is tracked, so that the route is sure to be legal.
    pub(super) is_exact: bool,
    /// Whether a flood should first look for a quick proof that there is no route.
    pub(super) wants_flood: bool,
}

/// The round that tracks at least the kinds `needed`.
pub(super) fn plan<'a>(terrain: &'a Terrain<'a>, needed: &KindSet) -> Plan<'a> {
    let level = terrain.level;
    let places = terrain.marks.len();
    let tracking = |kinds: &KindSet| {
        let view = |kind| if kinds.contains(kind) { View::Tracked } else { View::Waived };
        Round::new(terrain, Inventory::new(level, &view))
    };
    // Where any route meets many doors, a few kinds cost less in one round than in several
    // ("1194 corridors" and "1194 dense").
    let is_crowded = terrain.is_maze || level.doors.len().pow(2) > places;
    let all = (is_crowded && terrain.kinds.len() <= cell_bfs::MOST_BITS as usize)
        .then(|| tracking(&terrain.kinds))
        .filter(|all| all.inventory.is_one_word() && all.inventory.bits() <= cell_bfs::MOST_BITS);
    let is_exact = all.is_some() || *needed == terrain.kinds;
    let round = all.unwrap_or_else(|| tracking(needed));

    let bits = round.inventory.bits();
    let wanted = round.inventory.goal_asks().count_ones();
    let nodes = || fixed_nodes(&round).take(FEW_NODES + 1).count();
    let is_light = places < LARGE && !(terrain.is_maze && bits > FEW_BITS);
    let method = if Method::Waves.accepts(&round) && waves::suits(level) {
        Method::Waves
    } else if Method::CellBfs.accepts(&round) && (is_light || nodes() > FEW_NODES_FOR_FEW_KINDS) {
        Method::CellBfs
    } else if nodes() <= FEW_NODES {
        Method::KeyAstar
    } else if Method::CellAstar.accepts(&round) && wanted <= FEW_WANTED {
        Method::CellAstar
    } else {
        Method::KeyAstarWithJunctions
    };
    let wants_flood = match method {
        _ if bits == 0 => false,
        Method::Waves | Method::Tree => false,
        Method::CellBfs => bits > FEW_BITS || places >= LARGE,
        Method::CellAstar => true,
        // The bound makes the same test on the key graph, which is small in a maze ("tree-1").
        Method::KeyAstar | Method::KeyAstarWithJunctions => {
            !(terrain.is_maze && is_exact && round.inventory.is_one_word())
        }
    };
    Plan { round, method, is_exact, wants_flood }
}
