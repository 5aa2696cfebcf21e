//! The fatal steps of a solvable level, the nearest first.
//!
//! A breadth-first search goes over the states from which the goal can be reached. For each new one,
//! a second search runs until it meets a state that is known to be *live*. That one settles much of
//! what it has seen on the way, so that all of them together cost little more than one.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, Move, Spot};
use rustc_hash::{FxHashMap, FxHashSet};

use super::engine::{Engine, Manner};
use super::frontier::{Frontier, Leg};
use super::properties::warp_undoes_all_harm;
use super::sokoban::Puzzle;
use super::space::{Arrival, State};
use crate::adjacency::Adjacency;

/// How many states more than the first search has seen the second may see, before a search for a
/// whole route takes over. That one settles less, but knows Sokoban and gets out of pockets.
const NEARBY_STATES: usize = 20_000;

/// Gives `keep` a shortest walk for each fatal step from one place to another, until it says that it
/// has enough. `route` wins.
pub(crate) fn fatal_steps(
    level: &Model,
    route: &[Move],
    keep: &mut dyn FnMut(Vec<Move>) -> Result<Enough, Exhausted>,
    budget: &Budget,
) -> Result<(), Exhausted> {
    if route.is_empty() || warp_undoes_all_harm(level) {
        return Ok(());
    }
    let meter = &mut budget.checked_meter()?;
    let engine = Engine::new(level, &level.start(), budget)?;
    let mut walks = Frontier::new(engine.first);
    let mut liveness = Liveness { engine, known: FxHashMap::default() };
    liveness.note_route(liveness.engine.first, route, budget)?;
    let mut listed = FxHashSet::<[Spot; 2]>::default();
    while let Some(number) = walks.pop() {
        meter.progress(64 * level.walkers(), "states", walks.nodes.len())?;
        let state = walks.nodes[number as usize].state;
        for walker in 0..level.walkers() {
            let spot = liveness.engine.space.spot(state, walker);
            for passage in level.ways(walker, spot) {
                let arrival = liveness.engine.space.take(state, walker, passage, budget)?;
                let Some(arrival @ Arrival { is_goal: false, .. }) = arrival else { continue };
                let step = Move { walker: walker as u32, way: passage.way };
                if liveness.is_live(arrival.state, NEARBY_STATES + walks.nodes.len(), meter)? {
                    walks.reach(number, Leg::Step(step), arrival, 0, budget)?;
                } else if listed.insert([spot, liveness.engine.space.spot(arrival.state, walker)])
                    && keep([walks.walk_to(number), vec![step]].concat())? == Enough::Yes
                {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Whether the caller of [`fatal_steps`] wants no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Enough {
    Yes,
    No,
}

struct Liveness<'a> {
    engine: Engine<'a>,
    /// Whether the goal can be reached from a state.
    known: FxHashMap<State, bool>,
}

impl Liveness<'_> {
    fn is_live(&mut self, state: State, most: usize, meter: &mut Meter) -> Result<bool, Exhausted> {
        if let Some(&is_live) = self.known.get(&state) {
            return Ok(is_live);
        }
        self.search_nearby(state, most, meter)?;
        if let Some(&is_live) = self.known.get(&state) {
            return Ok(is_live);
        }
        let level = self.engine.space.level;
        let route = match Puzzle::of(level, self.engine.space.unpack(state)) {
            Some(puzzle) => puzzle.any_route(meter.budget)?,
            None => self.engine.any_route(state, meter)?,
        };
        meter.budget.insert(&mut self.known, state, route.is_some())?;
        self.note_route(state, route.as_deref().unwrap_or_default(), meter.budget)?;
        Ok(route.is_some())
    }

    fn note_route(
        &mut self,
        mut state: State,
        route: &[Move],
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        for &step in route {
            budget.insert(&mut self.known, state, true)?;
            state = self.engine.space.follow(state, &[step], budget)?;
        }
        Ok(())
    }

    /// Looks at no more than `most` states, and notes all that they settle.
    fn search_nearby(
        &mut self,
        from: State,
        most: usize,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        let mut frontier = Frontier::new(from);
        let mut edges: Vec<[u32; 2]> = Vec::new();
        let mut live = Vec::new();
        while live.is_empty()
            && frontier.nodes.len() < most
            && let Some(number) = frontier.pop()
        {
            let first_new = frontier.nodes.len();
            self.engine.expand(&mut frontier, number, Manner::GREEDY, meter)?;
            for &next in &self.engine.successors {
                meter.budget.push(&mut edges, [number, next])?;
            }
            for (next, node) in (first_new as u32..).zip(&mut frontier.nodes[first_new..]) {
                match self.known.get(&node.state).or(node.is_goal.then_some(&true)) {
                    Some(true) => live.push(next),
                    Some(false) => node.is_taken_up = true,
                    None => {}
                }
            }
        }
        // A state is lost if it leads to none that is still to be taken up.
        let nodes = &frontier.nodes;
        let open = (0..nodes.len() as u32).filter(|&node| !nodes[node as usize].is_taken_up);
        meter.spend(8 * edges.len())?;
        let entering = Adjacency::new(nodes.len(), edges.len(), &|edge| edges[edge][1]);
        let leading_to = |mut pending: Vec<u32>| {
            let mut leads = vec![false; nodes.len()];
            while let Some(node) = pending.pop() {
                if !std::mem::replace(&mut leads[node as usize], true) {
                    pending.extend(entering.at(node).iter().map(|&edge| edges[edge as usize][0]));
                }
            }
            leads
        };
        let is_live = leading_to(live);
        let may_be_live = leading_to(open.collect());
        for ((node, is_live), may_be_live) in nodes.iter().zip(is_live).zip(may_be_live) {
            if is_live || !may_be_live {
                meter.budget.insert(&mut self.known, node.state, is_live)?;
            }
        }
        Ok(())
    }
}
