//! Branch and bound on a tree, for grids in which no door can be walked round and each kind lies
//! in one place.
//!
//! The steps between two places then do not depend on what is held. The level [folds](fold()) into
//! trees that hang from a small *hub* round each walker, and a state into two words: the [`stops`]
//! (keys and exit) that are left, and the nodes above the walkers. The [`Crossings`] that the doors
//! force on each corridor are nearly the exact steps left.
//!
//! A branch whose doors are all open is *ripe*, unless the walk is to end in it. It is best emptied
//! the first time that a walker comes by: each corridor in it must be taken there and back at some
//! time, in whatever order, and having the keys sooner never hurts. For the same reason a walker
//! with no shut door ahead may as well finish before any other moves. And a part that has a shut
//! door, but no key within reach that opens anything, is *futile*: it can wait for the next visit.

mod fold;
mod hub;
mod nodes;
mod stops;

use fearless_simd::Level as Simd;
pub(super) use fold::fold;
use moonring_core::bits::members;
use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;
use nodes::{Node, Tree};
use rustc_hash::FxHashMap;
use stops::Stops;

use super::bound::{Crossings, Lengths, Side};
use super::round::Outcome;

pub(super) fn search(tree: &Tree, simd: Simd, budget: &Budget) -> Result<Outcome, Exhausted> {
    let Some(stops) = Stops::new(tree) else { return Ok(Outcome::default()) };
    let side = |stop: usize| {
        let Node { path, walker, .. } = tree.nodes[stop];
        Side { walker: Some(walker), decided: tree.owned[walker], behind: path }
    };
    let lengths = Lengths::new(tree.lengths());
    let mut search = KeyOrders {
        crossings: Crossings::new(lengths, stops.all, &stops.earlier, &side, simd),
        seen: FxHashMap::default(),
        legs: Vec::with_capacity(64),
        best: (u64::MAX, Vec::new()),
        meter: budget.meter(),
        tree,
        stops: &stops,
    };
    let start = State { left: stops.all, here: tree.starts, steps: 0 };
    let least = search.dive(start);
    let stopped = search.explore(start).err().map(|reason| (reason, least as usize));
    Ok(Outcome { moves: Some(search.into_moves()?), stopped })
}

#[derive(Clone, Copy)]
struct State {
    left: u64,
    /// The path of each walker's node.
    here: u64,
    steps: u64,
}

/// The nodes to which a walker may go next, and the ripe branches.
#[derive(Clone, Copy)]
struct Choice {
    nodes: u64,
    ripe: u64,
}

/// A walk to a node, and from there through some nodes and back.
type Leg = (usize, u64);

struct KeyOrders<'a> {
    tree: &'a Tree,
    stops: &'a Stops,
    crossings: Crossings,
    /// The fewest steps with which each state has been explored.
    seen: FxHashMap<[u64; 2], u64>,
    /// Those that led to the present state.
    legs: Vec<Leg>,
    best: (u64, Vec<Leg>),
    meter: Meter<'a>,
}

impl KeyOrders<'_> {
    /// Finds a first route, by always taking the most promising leg. Gives the bound of the start.
    fn dive(&mut self, mut state: State) -> u64 {
        let least = self.promise(state);
        let mut promise = least;
        let mut may_end = self.crossings.endings_within(0);
        while let Some(choice) = self.advance(&mut state, may_end) {
            let mut best = (u64::MAX, state, (0, 0));
            for node in members(choice.nodes) {
                let (next, leg) = self.after(state, node, choice.ripe);
                let its = self.promise(next);
                if its < best.0 {
                    best = (its, next, leg);
                    may_end = self.crossings.endings_within(0);
                }
                if its <= promise {
                    break;
                }
            }
            promise = best.0;
            state = best.1;
            self.legs.push(best.2);
        }
        self.legs.clear();
        least
    }

    /// Finds the best route through a state, if that beats the best so far.
    fn explore(&mut self, mut state: State) -> Result<(), Exhausted> {
        self.meter.progress(64, "states", self.seen.len())?;
        let Some(slack) = self.best.0.checked_sub(self.promise(state) + 1) else { return Ok(()) };
        let Some(choice) = self.advance(&mut state, self.crossings.endings_within(slack)) else {
            return Ok(());
        };
        let places = [state.left, state.here];
        if self.seen.get(&places).is_none_or(|&fewest| state.steps < fewest) {
            self.meter.budget.insert(&mut self.seen, places, state.steps)?;
            let depth = self.legs.len();
            for node in members(choice.nodes) {
                let (next, leg) = self.after(state, node, choice.ripe);
                self.legs.push(leg);
                self.explore(next)?;
                self.legs.truncate(depth);
            }
        }
        Ok(())
    }

    /// No route through a state has fewer steps.
    fn promise(&mut self, state: State) -> u64 {
        state.steps + self.crossings.steps(state.left, state.here)
    }

    /// Takes legs until there is a choice, or else notes the route.
    fn advance(&mut self, state: &mut State, may_end: u64) -> Option<Choice> {
        while state.left != 0 {
            let choice = self.choice(*state, may_end);
            if !choice.nodes.is_power_of_two() {
                return Some(choice);
            }
            let leg;
            (*state, leg) = self.after(*state, choice.nodes.ilog2() as usize, choice.ripe);
            self.legs.push(leg);
        }
        if state.steps < self.best.0 {
            self.best = (state.steps, self.legs.clone());
        }
        None
    }

    /// The nearest *events* in each direction, for a walk that ends at one of `may_end`: the stops,
    /// and the nodes from which a ripe branch hangs.
    fn choice(&self, State { left, here, .. }: State, may_end: u64) -> Choice {
        let nodes = &self.tree.nodes;
        let mut ahead = 0;
        let mut shut = 0;
        let mut unripe = here;
        for stop in members(left) {
            let path = nodes[stop].path;
            let [locked, above] = self.stops.locks[stop];
            ahead |= path;
            shut |= locked;
            unripe |= above | if may_end >> stop & 1 == 0 { 0 } else { path };
        }
        let ripe = ahead & !unripe & self.tree.branches();
        let mut events = left & !ripe;
        let mut rest = ripe;
        while let Some(top) = rest.checked_ilog2() {
            let Node { path, subtree, .. } = nodes[top as usize];
            events |= lowest(path ^ 1 << top);
            rest &= !subtree;
        }
        events &= !shut;
        let waiting = ahead & shut;
        let keys = left & self.stops.keys & !shut;
        let is_futile = |part: u64| part & waiting != 0 && part & keys == 0;
        let mut choice = Choice { nodes: 0, ripe };
        for &owned in self.tree.owned.iter().filter(|&&owned| !is_futile(owned)) {
            let from = here & owned;
            let nearest = members(events & owned).map(|node| {
                let Node { path, subtree, .. } = nodes[node];
                let own = 1 << node;
                let passed = (path ^ from | lowest(path & from)) & events;
                u64::from(passed == own && (own & from != 0 || !is_futile(subtree))) << node
            });
            let nearest = nearest.sum();
            if nearest == lowest(from) || (nearest != 0 && waiting & owned == 0) {
                return Choice { nodes: nearest, ripe };
            }
            choice.nodes |= nearest;
        }
        choice
    }

    /// Goes to a node, and empties the ripe branches there.
    fn after(&self, state: State, node: usize, ripe: u64) -> (State, Leg) {
        let tree = self.tree;
        let lengths = &self.crossings.lengths;
        let Node { path, walker, children, .. } = tree.nodes[node];
        let from = state.here & tree.owned[walker];
        let emptied = tree.subtrees(children & ripe) & ripe;
        let steps =
            lengths.of(from ^ path) + tree.steps_in_hub(from, path) + 2 * lengths.of(emptied);
        let left = state.left & !(path | emptied);
        let here = state.here ^ from ^ path;
        (State { left, here, steps: state.steps + u64::from(steps) }, (node, emptied))
    }

    /// Those of the best route. The search gives its memory back, so that they fit where that ran out.
    fn into_moves(self) -> Result<Vec<Move>, Exhausted> {
        let Self { tree, best: (steps, legs), seen, meter, .. } = self;
        let budget = meter.budget;
        let mut here = tree.starts;
        let mut moves = Vec::new();
        drop((seen, meter));
        budget.reserve(&mut moves, steps as usize)?;
        for (node, emptied) in legs {
            let from = here & tree.owned[tree.nodes[node].walker];
            tree.walk(from, node, &mut moves);
            tree.tour(node, emptied, &mut moves);
            here ^= from ^ tree.nodes[node].path;
        }
        Ok(moves)
    }
}

fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}
