//! What every solution must visit, and in what order.
//!
//! Each node is labelled with the kinds that any walk has found before it gets there: those
//! common to all its incoming edges, each of which adds what its doors ask for and what comes
//! before those. The labels start full and only shrink, so the iteration ends.

use moonring_core::bits::members;
use moonring_core::{Budget, Exhausted};

use crate::search::key_graph::{KeyGraph, Node};
use crate::search::round::Round;

/// A target is the exit, or a bit of the inventory's first word that must be set: a kind, or one
/// key of a kind whose keys are all needed. The latter is called a kind here too.
pub(super) struct Targets {
    pub(super) kinds: u64,
    /// The bit of the exit, or none under a goal with no exit.
    pub(super) exit: u64,
    /// For each target, those that are visited before it.
    pub(super) earlier: [u64; 64],
    /// For each node, the targets that are visited by standing there.
    pub(super) at: Vec<u64>,
}

impl Targets {
    /// `None` if one of them cannot be reached.
    pub(super) fn new(
        round: &Round,
        graph: &KeyGraph,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let Labels { nodes, mut kinds, reachable, .. } = Labels::new(round, graph, budget)?;
        let mut needed = round.inventory.goal_asks() & !round.items[0];
        if round.level.goal.needs_exit() {
            let exits = graph.nodes().filter(|&node| graph.is_exit(node));
            let labels = exits.filter_map(|node| nodes[node as usize]);
            let Some(before_exit) = labels.reduce(|a, b| a & b) else { return Ok(None) };
            needed |= before_exit & !round.items[0];
        }
        if needed & !reachable != 0 {
            return Ok(None);
        }
        needed = members(needed).fold(needed, |all, kind| all | kinds[kind]) & !round.items[0];
        // The exit takes a spare bit, or that of a kind: fewer targets still give a bound.
        let spare = needed.trailing_ones().min(63) as usize;
        let exit = u64::from(round.level.goal.needs_exit()) << spare;
        needed &= !exit;
        kinds = kinds.map(|earlier| earlier & needed);
        if exit != 0 {
            kinds[spare] = needed;
        }
        let at =
            |node| graph.gives[node as usize] & needed | if graph.is_exit(node) { exit } else { 0 };
        Ok(Some(Self { kinds: needed, exit, earlier: kinds, at: graph.nodes().map(at).collect() }))
    }

    pub(super) fn all(&self) -> u64 {
        self.kinds | self.exit
    }

    /// Those that a walker with some items has still to visit.
    #[inline]
    pub(super) fn missing(&self, items: &[u64]) -> u64 {
        self.kinds & !items[0] | self.exit
    }

    /// The nodes of a target.
    pub(super) fn nodes(&self, target: usize) -> impl Iterator<Item = Node> {
        (0..).zip(&self.at).filter(move |(_, at)| *at >> target & 1 != 0).map(|(node, _)| node)
    }
}

struct Labels {
    /// What has been found on first arriving at each node; `None` if no walk does.
    nodes: Vec<Option<u64>>,
    /// What has been found before each kind.
    kinds: [u64; 64],
    reachable: u64,
}

impl Labels {
    fn new(round: &Round, graph: &KeyGraph, budget: &Budget) -> Result<Self, Exhausted> {
        let nodes = vec![None; graph.spots.len()];
        let kinds = [u64::MAX; 64];
        let mut labels = Self { nodes, kinds, reachable: round.items[0] };
        let mut stale: Vec<Node> = graph.starts().collect();
        for &node in &stale {
            labels.nodes[node as usize] = Some(0);
        }
        let mut meter = budget.meter();
        loop {
            let before = (labels.kinds, labels.reachable);
            while let Some(node) = stale.pop() {
                labels.pass_on(graph, node, round.items[0], &mut stale);
                meter.spend(1)?;
            }
            if before == (labels.kinds, labels.reachable) {
                return Ok(labels);
            }
            let guarded = graph.edges.iter().filter(|edge| edge.asks != 0);
            stale.extend(guarded.map(|edge| edge.from));
            stale.dedup();
        }
    }

    fn pass_on(&mut self, graph: &KeyGraph, node: Node, found: u64, stale: &mut Vec<Node>) {
        let Some(label) = self.nodes[node as usize] else { return };
        let here = graph.gives[node as usize];
        self.reachable |= here;
        members(here).for_each(|kind| self.kinds[kind] &= label);
        for edge in &graph.edges[graph.leaving(node)] {
            if edge.asks & !self.reachable != 0 {
                continue;
            }
            let asked = members(edge.asks & !found).map(|kind| 1 << kind | self.kinds[kind]);
            let offered = asked.fold(label | here, |all, kinds| all | kinds);
            let known = &mut self.nodes[edge.to as usize];
            let common = Some(known.unwrap_or(u64::MAX) & offered);
            if std::mem::replace(known, common) != common {
                stale.push(edge.to);
            }
        }
    }
}
