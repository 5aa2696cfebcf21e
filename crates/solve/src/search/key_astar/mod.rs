//! A* from key to key, for any level.
//!
//! Between two events (a useful key picked up, a door paid for, a flag changed, the goal) the
//! items do not change, so a shortest route is made of shortest legs between events, and only the
//! states just after an event need exist. Where one walker can shut the way of another, passing a
//! condition or a switch is an event too: all other steps can be put off until just before one.
//! The [`Bound`] never overestimates, so the search may
//! stop once no open state promises a shorter route than the best one known. Now and then it
//! dives greedily to the goal, to have a route to prune by, and to show if the budget runs out. A long
//! search adds the bound of a [`Pattern`].
//!
//! Three rules leave out states and keep some shortest route: a side branch that is open is emptied
//! at once ([`branches`]); walkers that cannot hold each other up take turns; and a state is
//! dropped if one with more keys has come as soon ([`states`]).

mod branches;
mod frontier;
mod leg_cache;
mod legs;
mod pattern;
mod queue;
mod states;
mod trace;

use std::time::Duration;

use legs::{ANYWHERE, DONE, Leg, Legs};
use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use pattern::Pattern;
use queue::Queue;
use states::{States, Visit};

use super::bound::Bound;
use super::forest::Forest;
use super::key_graph::{KeyGraph, Node};
use super::round::{Outcome, Round};
use crate::reach::finish::can_finish;

pub(super) fn search(
    round: &Round,
    all_junctions: bool,
    budget: &Budget,
) -> Result<Outcome, Exhausted> {
    let grace;
    let (graph, mut finder) = KeyGraph::new(round, all_junctions, budget)?;
    let forest = Forest::new(&graph);
    let Some(mut bound) = Bound::new(round, &graph, &forest, budget)? else {
        return Ok(Outcome::default());
    };
    let legs = Legs::new(round, &graph, &forest, bound.sole_kinds(&graph), budget)?;
    let meter = budget.meter();
    let state = legs.first_state();
    let (walkers, items) = legs.parts(&state);
    let endings = bound.endings(items, walkers);
    let takes_turns =
        legs.branches.is_some() && !round.level.goal.needs_exit() && bound.knows_reach();
    let mut search = KeyAstar {
        all_asks: takes_turns.then(|| graph.edges.iter().fold(0, |all, edge| all | edge.asks)),
        states: States::new(state.len()),
        queue: Queue::default(),
        found: Vec::with_capacity(64),
        best: None,
        pattern: None,
        is_sharpened: false,
        may_end: ANYWHERE,
        more_keys: 0,
        work: 0,
        least: 0,
        expanded: 0,
        endings,
        round,
        graph: &graph,
        legs,
        bound,
        state,
        meter,
    };
    let stopped = search.run().err();
    let least = search.least as usize;
    let edges = search.into_edges();
    grace = budget.with_grace(Duration::from_millis(200));
    finder.extend(&grace);
    Ok(match edges.map(|edges| trace::moves(&edges, &graph, &mut finder, budget)).transpose() {
        Ok(moves) => Outcome { moves, stopped: stopped.map(|reason| (reason, least)) },
        Err(reason) => Outcome { moves: None, stopped: Some((reason, least)) },
    })
}

struct KeyAstar<'a> {
    round: &'a Round<'a>,
    graph: &'a KeyGraph<'a>,
    legs: Legs<'a>,
    bound: Bound<'a>,
    pattern: Option<Pattern<'a>>,
    /// Whether the bound has changed since some states were opened.
    is_sharpened: bool,
    /// With these bits no walker waits for another, so they may as well walk one after the other.
    all_asks: Option<u64>,
    /// [`Bound::endings`] for the first state.
    endings: Vec<(usize, u32)>,
    /// No walker need end its walk at a key that is not among these.
    may_end: u64,
    /// The bits that never hurt, once it is worth looking for states that have more of them.
    more_keys: u64,
    states: States,
    queue: Queue,
    /// The steps and the goal state of the best route so far.
    best: Option<(u64, u32)>,
    /// No route has fewer steps.
    least: u64,
    expanded: usize,
    /// As [`Legs::find`] counts it.
    work: usize,
    state: Vec<u64>,
    found: Vec<(Leg, u32)>,
    meter: Meter<'a>,
}

impl KeyAstar<'_> {
    fn run(&mut self) -> Result<(), Exhausted> {
        self.offer(Visit::default(), true)?;
        let round = self.round;
        let mut next_dive = 0;
        let mut is_short = true;
        let mut is_blunt = true;
        while let Some((promise, state)) = self.queue.pop().filter(|top| top.0 < self.to_beat()) {
            self.least = self.least.max(promise);
            if self.expanded >= round.costly_bound_after && std::mem::take(&mut is_short) {
                // Where keys are spent, far fewer states show that there is no route than which is best.
                let may_run_out = self.best.is_none() && !round.inventory.is_one_word();
                if may_run_out
                    && can_finish(round.level, round.from, self.meter.budget) == Ok(false)
                {
                    break;
                }
                self.add_costly_bounds()?;
            }
            if self.expanded >= round.costly_bound_after.saturating_mul(16)
                && std::mem::take(&mut is_blunt)
            {
                let start = self.states.rows.row(0)[0];
                self.is_sharpened = self.bound.sharpen(start, self.to_beat(), &mut self.meter)?;
            }
            if self.states.visits[state as usize].is_expanded
                || (self.more_keys != 0 && self.states.is_dominated(state, self.more_keys))
                || self.is_put_off(state)?
            {
                continue;
            }
            if self.expanded >= next_dive {
                self.dive(state)?;
                next_dive = 256 + self.expanded + self.expanded / 4;
            }
            if promise < self.to_beat() {
                self.states.visits[state as usize].is_expanded = true;
                self.expand(state, false)?;
            }
        }
        self.least = self.best.map_or(self.least, |best| best.0);
        Ok(())
    }

    /// Adds what is worth its cost only in a long search.
    fn add_costly_bounds(&mut self) -> Result<(), Exhausted> {
        if self.round.inventory.is_one_word() {
            self.more_keys = self.graph.gives.iter().fold(0, |all, gives| all | gives);
        }
        if let (Some(_), &[node, held]) = (&self.legs.branches, self.states.rows.row(0)) {
            self.pattern =
                Some(Pattern::new([node, held], self.more_keys, self.meter.budget.meter()));
        }
        self.bound.add_costly_bounds(self.graph, self.meter.budget)
    }

    /// Whether the pattern or a sharper bound shows that a state needs more steps. It then waits again, if it can win at all.
    fn is_put_off(&mut self, state: u32) -> Result<bool, Exhausted> {
        let row = self.states.rows.row(state);
        let left = if let Some(pattern) = &mut self.pattern {
            pattern.grow(&mut self.legs, self.work)?;
            pattern.steps_left(&mut self.legs, row)?
        } else if self.is_sharpened {
            let (walkers, items) = self.legs.parts(row);
            self.bound.steps_left(items, walkers).map(|left| left.1.min(u32::MAX.into()) as u32)
        } else {
            return Ok(false);
        };
        let (Some(left), visit) = (left, &mut self.states.visits[state as usize]) else {
            return Ok(true);
        };
        if left <= visit.left {
            return Ok(false);
        }
        visit.left = left;
        self.queue.push(visit.promise(), state, self.meter.budget).map(|()| true)
    }

    /// Goes on from a state to the most promising one that follows, and so on. It may cut any corner.
    fn dive(&mut self, from: u32) -> Result<(), Exhausted> {
        if self.best.is_none() {
            self.allow_endings(1);
        }
        let mut next = Some(from);
        while let Some(state) = next {
            next = self.expand(state, true)?;
        }
        self.allow_endings(self.to_beat().saturating_sub(self.states.visits[0].left.into()));
        Ok(())
    }

    /// Lets walks end only where that adds fewer than so many steps to the first state's bound.
    fn allow_endings(&mut self, slack: u64) {
        let allowed = self.endings.iter().filter(|ending| u64::from(ending.1) < slack);
        self.may_end = allowed.map(|ending| 1 << ending.0).sum();
    }

    fn to_beat(&self) -> u64 {
        self.best.map_or(u64::MAX, |best| best.0)
    }

    /// Offers every state that follows one, and gives the most promising that was taken. A dive
    /// stops at one that promises as much as its parent.
    fn expand(&mut self, parent: u32, is_dive: bool) -> Result<Option<u32>, Exhausted> {
        self.expanded += 1;
        let before = self.states.visits[parent as usize];
        let (walkers, items) = self.legs.parts(self.states.rows.row(parent));
        let walking = walkers.len() as u32;
        let all = self.round.level.walkers() as u32;
        let takes_turns = self.all_asks.is_some_and(|asks| asks & !items[0] == 0);
        let mut best: Option<(u64, u32, u32)> = None;
        for walker in all - walking..all {
            self.find_legs(parent, walker)?;
            let is_choice = walking > 1 || self.found.len() > 1 || self.bound.knows_reach();
            while let Some((leg, steps)) = self.found.pop() {
                self.state
                    .iter_mut()
                    .zip(self.states.rows.row(parent))
                    .for_each(|(word, old)| *word = *old);
                self.legs.follow(&mut self.state, leg);
                self.state[..if takes_turns { walker as usize } else { 0 }].fill(DONE);
                let left = before.left.saturating_sub(steps);
                let steps = before.steps + u64::from(steps);
                let taken =
                    self.offer(Visit { steps, left, parent, leg, ..Visit::default() }, is_choice)?;
                match taken {
                    Some((promise, _, state)) if is_dive && promise == before.promise() => {
                        return Ok(Some(state));
                    }
                    Some(taken) => best = Some(taken.min(best.unwrap_or(taken))),
                    None => {}
                }
            }
        }
        Ok(best.map(|(_, _, state)| state))
    }

    /// Lists the legs of a walker, but for some that cannot beat the best route.
    fn find_legs(&mut self, from: u32, walker: u32) -> Result<(), Exhausted> {
        let state = self.states.rows.row(from);
        let visit = self.states.visits[from as usize];
        let to_beat = self.to_beat();
        self.found.clear();
        let work = self.legs.find(state, walker, self.may_end, &mut self.found);
        if let ((&[node], items), Some(_)) = (self.legs.parts(state), &self.legs.branches)
            && self.bound.knows_reach()
        {
            let via = self.bound.steps_via(items[0], node as Node, visit.left_on_bridges.into());
            let end = |leg: &Leg| self.graph.edges[leg.last_edge as usize].to;
            self.found.retain(|(leg, steps)| visit.steps + via(end(leg), *steps) < to_beat);
        }
        self.work += work + self.found.len();
        self.meter.progress(
            2 * (work + self.found.len() * (4 + state.len())),
            "states",
            self.states.visits.len(),
        )
    }

    /// Opens `self.state`, unless it is known by a way as short or cannot beat the best route.
    /// Where there was no choice, the steps left that the visit has from its parent will do. Gives
    /// its promise, its steps left and its number.
    fn offer(
        &mut self,
        mut visit: Visit,
        is_choice: bool,
    ) -> Result<Option<(u64, u32, u32)>, Exhausted> {
        let known = self.states.rows.find(&self.state);
        let is_goal = self.legs.is_goal(&self.state);
        if let Some(known) = known.map(|known| &self.states.visits[known as usize]) {
            if known.steps <= visit.steps {
                return Ok(None);
            }
            visit.left = visit.left.max(known.left);
            visit.left_on_bridges = known.left_on_bridges;
        } else if is_choice && !is_goal {
            let (walkers, items) = self.legs.parts(&self.state);
            let Some((on_bridges, left)) = self.bound.steps_left(items, walkers) else {
                return Ok(None);
            };
            let [on_bridges, left] =
                [on_bridges, left].map(|steps| steps.min(u32::MAX.into()) as u32);
            visit.left = visit.left.max(left);
            visit.left_on_bridges = on_bridges;
        }
        if visit.promise() >= self.to_beat() {
            return Ok(None);
        }
        let state = if let Some(known) = known {
            self.states.visits[known as usize] = visit;
            known
        } else {
            self.states.add(&self.state, visit, self.meter.budget)?
        };
        if is_goal {
            self.best = Some((visit.steps, state));
            return Ok(None);
        }
        self.queue.push(visit.promise(), state, self.meter.budget)?;
        Ok(Some((visit.promise(), visit.left, state)))
    }

    /// The walker and the edge of each part of the best route, from the last to the first. The
    /// search gives its memory back, so that the route fits where that ran out.
    fn into_edges(mut self) -> Option<Vec<(u32, u32)>> {
        let mut state = self.best?.1;
        let mut edges = Vec::with_capacity(256);
        while state != 0 {
            let Visit { parent, leg, .. } = self.states.visits[state as usize];
            edges.extend(
                self.legs.edges(self.states.rows.row(parent), leg).map(|e| (leg.walker, e)),
            );
            state = parent;
        }
        Some(edges)
    }
}
