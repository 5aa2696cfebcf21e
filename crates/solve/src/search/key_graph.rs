//! A level contracted to the places where something happens, and the distances between them.
//!
//! The nodes are the walkers, the exits, and the tracked keys, doors, switches and conditions. An
//! edge is a shortest walk from one node to another that passes no third, so loops stay exact. Junctions are nodes
//! too where that makes the key graph sparser, or shows the bound its bridges.

use std::ops::Range;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Goal, Guard, Spot, Things, WARP, mark};

use super::dead_ends::{self, KEPT};
use super::edge_finder::{Course, Edge, EdgeFinder};
use super::round::Round;
use super::terrain::{ROUGH, Terrain};
use crate::adjacency::Adjacency;
use crate::inventory::Asks;

/// Up to this many nodes, a search of the whole level from each is affordable.
pub(super) const FEW_NODES: usize = 256;

/// The index of a node.
pub(super) type Node = u32;

pub(super) struct KeyGraph<'a> {
    round: &'a Round<'a>,
    terrain: &'a Terrain<'a>,
    /// The place of each node, in order.
    pub(super) spots: Vec<Spot>,
    /// The bits of the first word that the keys of each node set.
    pub(super) gives: Vec<u64>,
    /// What lies at each node, if any of it is tracked.
    pub(super) things: Vec<Things>,
    /// In the order of the nodes that they leave.
    pub(super) edges: Vec<Edge>,
    first_edge: Vec<u32>,
    entering: Adjacency,
}

/// The places that must be nodes, some of them more than once.
pub(super) fn fixed_nodes(round: &Round) -> impl Iterator<Item = Spot> {
    let Round { level, terrain, .. } = *round;
    let keys = (0..).zip(&level.keys).filter(|key| round.inventory.tracks(key.0));
    let cells = terrain.door_cells().filter(|&(_, door)| !round.is_free(Guard::of(&[door])));
    let has_logic = !level.logic.conditions().is_empty();
    let spots = 0..if level.grid().is_none() || has_logic { level.marks.len() as Spot } else { 0 };
    let rough = spots.filter(|&spot| terrain.marks[spot as usize] & (ROUGH | mark::WALL) == ROUGH);
    let guarded = rough.flat_map(move |spot| {
        let ends = level.passages(spot).filter(move |&p| !round.is_floor(spot, p));
        ends.flat_map(move |p| [spot, p.to])
            .chain(round.is_worth_returning_to(spot).then_some(spot))
    });
    let exits = level.exits.iter().filter(|_| level.goal.needs_exit());
    let warps = level.starts.iter().filter(|_| level.has_warp());
    let ends = round.from.walkers.iter().chain(exits).chain(warps).copied();
    let all = ends.chain(keys.map(|key| key.1.spot)).chain(cells.map(|cell| cell.0));
    all.chain(guarded).filter(|&spot| !terrain.has(spot, mark::WALL))
}

/// All the junctions if there are few or `all` are asked for; else those of the level's trees.
fn junctions(terrain: &Terrain, all: bool, budget: &Budget) -> Result<Vec<Spot>, Exhausted> {
    let spots = 0..terrain.marks.len() as Spot;
    let most = if all { usize::MAX } else { FEW_NODES / 2 };
    let Some(grid) = terrain.level.grid() else {
        let forks = spots.filter(|&room| terrain.level.passages(room).nth(2).is_some());
        return Ok(Some(forks.collect()).filter(|f: &Vec<_>| f.len() <= most).unwrap_or_default());
    };
    budget.ensure_room(terrain.marks.len() * if all { 10 } else { 3 })?;
    let open = terrain.openings.iter().map(|open| open & !KEPT);
    let is_fork = |open: u8| {
        let without_one = open & open.wrapping_sub(1);
        u8::from(without_one & without_one.wrapping_sub(1) != 0)
    };
    let mut forks: Vec<u8> = open.clone().map(is_fork).collect();
    if memchr::memchr_iter(1, &forks).count() > most {
        let (on_loops, _) = dead_ends::fill(grid, &mut terrain.marks.clone(), ROUGH, budget)?;
        for ((fork, open), on_loops) in forks.iter_mut().zip(open).zip(on_loops) {
            *fork &= u8::from(open != on_loops & !KEPT);
        }
    }
    let forks = memchr::memchr_iter(1, &forks).map(|spot| spot as Spot);
    Ok(forks.take(most.saturating_mul(2)).collect())
}

impl<'a> KeyGraph<'a> {
    /// The key graph, and the finder that can turn its edges back into steps.
    pub(super) fn new(
        round: &'a Round<'a>,
        all_junctions: bool,
        budget: &'a Budget,
    ) -> Result<(Self, EdgeFinder<'a>), Exhausted> {
        let terrain = round.terrain;
        let mut meter = budget.meter();
        let mut spots = junctions(terrain, all_junctions, budget)?;
        fixed_nodes(round).try_for_each(|spot| meter.budget.push(&mut spots, spot))?;
        spots.sort_unstable();
        spots.dedup();
        meter.budget.ensure_room(spots.len() * (6 * size_of::<Spot>() + size_of::<u64>()))?;
        let things = spots.iter().map(|&spot| round.things_at(spot)).collect();
        let gives = spots.iter().map(|&spot| round.gives(spot)).collect();

        let mut finder = EdgeFinder::new(round, &spots, budget)?;
        let node = |spot| spots.partition_point(|&other| other < spot) as Node;
        let mut edges = Vec::<Edge>::new();
        let mut first_edge = vec![0];
        let mut ends = Vec::new();
        meter.budget.reserve(&mut edges, 3 * spots.len())?;
        first_edge.reserve(spots.len());
        for (from, &spot) in (0..).zip(&spots) {
            if round.level.goal != Goal::Exit || !terrain.has(spot, mark::EXIT) {
                finder.find_edges(from as usize, &mut ends)?;
                let warps = (0..round.level.walkers())
                    .filter_map(|walker| round.level.way(walker, spot, WARP));
                ends.extend(warps.map(|warp| (node(warp.to), 1, Course::Passage(WARP))));
            }
            for (to, steps, course) in ends.drain(..) {
                let guard = course.guard(terrain, spot, spots[to as usize]);
                if let Some(Asks { bits: asks, is_all: asks_no_more }) = round.inventory.asks(guard)
                {
                    let edge = Edge { from, to, steps, course, asks, asks_no_more };
                    meter.budget.push(&mut edges, edge)?;
                }
            }
            first_edge.push(edges.len() as u32);
            meter.progress(16, "places", from as usize)?;
        }
        let entering =
            Adjacency::checked(spots.len(), edges.len(), &|edge| edges[edge].to, budget)?;
        let graph = Self { round, terrain, spots, gives, things, edges, first_edge, entering };
        Ok((graph, finder))
    }

    /// The node at a spot that has one.
    pub(super) fn node(&self, spot: Spot) -> Node {
        self.spots.partition_point(|&other| other < spot) as Node
    }

    pub(super) fn nodes(&self) -> Range<Node> {
        0..self.spots.len() as Node
    }

    /// The node of each walker.
    pub(super) fn starts(&self) -> impl Iterator<Item = Node> {
        self.round.from.walkers.iter().map(|&spot| self.node(spot))
    }

    /// The indices of the edges that leave a node.
    #[inline]
    pub(super) fn leaving(&self, node: Node) -> Range<usize> {
        self.first_edge[node as usize] as usize..self.first_edge[node as usize + 1] as usize
    }

    /// The indices of the edges that enter a node.
    #[inline]
    pub(super) fn entering(&self, node: Node) -> impl Iterator<Item = usize> {
        self.entering.at(node).iter().map(|&edge| edge as usize)
    }

    /// Whether a node is an exit, under a goal that has any.
    #[inline]
    pub(super) fn is_exit(&self, node: Node) -> bool {
        self.terrain.has(self.spots[node as usize], mark::EXIT)
    }

    /// Whether a walker may take an edge: a warp only leads to its own start.
    #[inline]
    pub(super) fn is_for(&self, edge: &Edge, walker: u32) -> bool {
        edge.course != Course::Passage(WARP)
            || self.spots[edge.to as usize] == self.round.level.starts[walker as usize]
    }

    /// The guard of an edge's last step.
    pub(super) fn guard(&self, edge: &Edge) -> Guard<'a> {
        let [from, to] = [edge.from, edge.to].map(|node| self.spots[node as usize]);
        edge.course.guard(self.terrain, from, to)
    }
}
