//! The legs of a search: shortest walks from a state to each next thing that changes it.
//!
//! A state is a slice of words: each walker's node, and then the items.

use moonring_core::{Budget, Exhausted};

use super::branches::{BEYOND_KEYS, Branches, Wanted};
use super::frontier::Frontier;
use super::leg_cache::LegCache;
use crate::inventory::Access;
use crate::search::forest::Forest;
use crate::search::key_graph::{FEW_NODES, KeyGraph, Node};
use crate::search::round::Round;

/// The most walks that one node's cache may take to list.
const MOST_WALKS: usize = 1 << 15;

/// In place of the node of a walker that is to take no more steps. Such walkers come first.
pub(super) const DONE: u64 = u64::MAX;

/// A walk may end at any key.
pub(super) const ANYWHERE: u64 = u64::MAX;

/// A walk that ends where the items change, or at the goal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leg {
    pub(super) walker: u32,
    pub(super) last_edge: u32,
}

pub(super) struct Legs<'a> {
    round: &'a Round<'a>,
    graph: &'a KeyGraph<'a>,
    forest: &'a Forest,
    frontier: Frontier,
    /// For each node how often it was left, and its cache. Empty where caches do not apply.
    caches: Vec<(usize, Option<LegCache>)>,
    /// If items are one word, of which each edge only asks some bits.
    pub(super) branches: Option<Branches>,
    /// Whether there are several, and one can shut what is open to another.
    walkers_interfere: bool,
    budget: &'a Budget,
}

impl<'a> Legs<'a> {
    pub(super) fn new(
        round: &'a Round<'a>,
        graph: &'a KeyGraph<'a>,
        forest: &'a Forest,
        sole: u64,
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        budget.ensure_room(graph.spots.len() * 48 + graph.edges.len() * 40)?;
        let are_masks = round.inventory.is_one_word()
            && round.inventory.bits() <= BEYOND_KEYS.ilog2()
            && graph.edges.iter().all(|edge| edge.asks_no_more)
            && !(round.level.has_warp() && round.level.walkers() > 1);
        let branches = are_masks.then(|| Branches::new(graph, forest, sole));
        let has_caches = are_masks && graph.spots.len() <= 4 * FEW_NODES;
        let caches = graph.nodes().filter(|_| has_caches).map(|_| (0, None)).collect();
        let frontier = Frontier::new(graph.spots.len());
        let walkers_interfere = round.level.walkers() > 1 && !round.inventory.is_monotone();
        Ok(Self { round, graph, forest, frontier, caches, branches, walkers_interfere, budget })
    }

    pub(super) fn first_state(&self) -> Vec<u64> {
        self.graph.starts().map(u64::from).chain(self.round.items.iter().copied()).collect()
    }

    /// The walkers that are not done, and the items of a state.
    #[inline]
    pub(super) fn parts<'s>(&self, state: &'s [u64]) -> (&'s [u64], &'s [u64]) {
        let (walkers, items) = state.split_at(self.round.from.walkers.len());
        (&walkers[walkers.iter().take_while(|&&node| node == DONE).count()..], items)
    }

    #[inline]
    pub(super) fn is_goal(&self, state: &[u64]) -> bool {
        let (walkers, items) = self.parts(state);
        let inventory = &self.round.inventory;
        let on_exit = || walkers.iter().any(|&node| self.graph.is_exit(node as Node));
        inventory.meets_goal(items, true) && inventory.meets_goal(items, on_exit())
    }

    /// Changes a state by a leg.
    #[inline]
    pub(super) fn follow(&self, state: &mut [u64], leg: Leg) {
        let graph = self.graph;
        let inventory = &self.round.inventory;
        let edge = &graph.edges[leg.last_edge as usize];
        let (walkers, items) = state.split_at_mut(self.round.from.walkers.len());
        walkers[leg.walker as usize] = edge.to.into();
        if inventory.is_one_word() {
            items[0] |= graph.gives[edge.to as usize];
        } else {
            inventory.pay(items, if edge.asks_no_more { &[] } else { graph.guard(edge).doors });
            inventory.enter(items, &graph.things[edge.to as usize]);
        }
    }

    /// Adds each leg of one walker to `legs`, with its steps, for a walk that ends at the exit or at
    /// one of the keys `may_end`. Gives the work done, in nodes.
    pub(super) fn find(
        &mut self,
        state: &[u64],
        walker: u32,
        may_end: u64,
        legs: &mut Vec<(Leg, u32)>,
    ) -> usize {
        let graph = self.graph;
        let node = state[walker as usize] as Node;
        let items = self.parts(state).1;
        let Some((visits, cache)) = self.caches.get_mut(node as usize) else {
            return self.search(state, walker, may_end, None, legs);
        };
        *visits += 1;
        let most = (*visits * graph.spots.len()).min(MOST_WALKS);
        let tries = cache.is_none() && [16, 128, 1024].contains(visits);
        if tries {
            *cache = LegCache::new(
                graph,
                self.forest,
                &mut self.frontier.waiting,
                node,
                most,
                self.budget,
            );
        }
        let work = if tries { most } else { 0 };
        let Some(cache) = cache else {
            return work + self.search(state, walker, may_end, None, legs);
        };
        cache.choose(items[0], self.round.inventory.meets_goal(items, true), |walk| {
            legs.push((Leg { walker, last_edge: walk.last_edge }, walk.steps));
        });
        work + 4
    }

    /// [`Self::find`] by Dijkstra's method, which may stop before one edge.
    fn search(
        &mut self,
        state: &[u64],
        walker: u32,
        may_end: u64,
        until: Option<u32>,
        legs: &mut Vec<(Leg, u32)>,
    ) -> usize {
        let graph = self.graph;
        let inventory = &self.round.inventory;
        let start = state[walker as usize] as Node;
        let items = self.parts(state).1;
        let lacking = !items[0];
        let may_leave = inventory.meets_goal(items, true);
        let until = until.map(|edge| graph.edges[edge as usize]);
        let sought = match until.map(|edge| graph.gives[edge.to as usize] & lacking) {
            Some(0) => BEYOND_KEYS,
            gives => gives.unwrap_or(lacking),
        };
        let mut work = 0;
        self.frontier.restart(start);
        while let Some((node, steps)) = self.frontier.next() {
            work += 1;
            let changes = match self.branches {
                Some(_) => graph.gives[node as usize] & lacking != 0,
                None => inventory.changes(items, &graph.things[node as usize]),
            };
            if until.is_some_and(|edge| edge.from == node) {
                break;
            } else if (changes || (may_leave && graph.is_exit(node))) && steps > 0 {
                let last_edge = self.frontier.edge_to(node).filter(|_| until.is_none());
                legs.extend(last_edge.map(|last_edge| (Leg { walker, last_edge }, steps)));
            } else if let Some(branches) = &self.branches {
                branches.leave(
                    graph,
                    node,
                    steps,
                    Wanted { lacking, sought, may_end },
                    &mut self.frontier,
                );
            } else {
                self.leave(state, walker, node, steps, legs);
            }
        }
        work
    }

    /// Reaches on from a node. An edge that is paid for ends a leg, as does one after which a walker may
    /// have to wait for another.
    fn leave(
        &mut self,
        state: &[u64],
        walker: u32,
        node: Node,
        steps: u32,
        legs: &mut Vec<(Leg, u32)>,
    ) {
        let graph = self.graph;
        let inventory = &self.round.inventory;
        let start = state[walker as usize] as Node;
        let items = self.parts(state).1;
        for index in graph.leaving(node) {
            let edge = &graph.edges[index];
            let last_edge = index as u32;
            let steps = steps + edge.steps;
            // A switch may be worth pressing again, and under a `not` keys may be worth wasting.
            let returns =
                edge.to == start && inventory.changes(items, &graph.things[start as usize]);
            let is_of_use =
                self.frontier.is_nearer(edge.to, steps) || returns || !inventory.is_monotone();
            if !is_of_use || edge.asks & !items[0] != 0 || !graph.is_for(edge, walker) {
                continue;
            }
            // What another walker does may shut this way, or make its switch act.
            let may_wait = self.walkers_interfere
                && !(edge.asks_no_more && graph.things[edge.to as usize].switches.is_empty());
            match if edge.asks_no_more {
                Access::Free
            } else {
                inventory.access(items, graph.guard(edge))
            } {
                Access::Free if !returns && !may_wait => {
                    self.frontier.reach(edge.to, steps, last_edge, self.forest.is_only_way[index]);
                }
                Access::Free | Access::Paid => legs.push((Leg { walker, last_edge }, steps)),
                Access::Shut => {}
            }
        }
    }

    /// The edges of a leg, from the last to the first.
    pub(super) fn edges(&mut self, state: &[u64], leg: Leg) -> impl Iterator<Item = u32> {
        self.search(state, leg.walker, ANYWHERE, Some(leg.last_edge), &mut Vec::new());
        let before = |&edge: &u32| self.frontier.edge_to(self.graph.edges[edge as usize].from);
        std::iter::successors(Some(leg.last_edge), before)
    }
}
