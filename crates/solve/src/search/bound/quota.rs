//! The steps that one walker needs to fetch some number of a kind's keys, whichever they are.
//!
//! The places of those keys are *stops*. A table holds the shortest walk from each stop through so
//! many more to the exit. That walk forgets which stops it has made, but for the few nearest to
//! where it is, so it may count a stop twice, though only after a long way round (the ng-routes of
//! Baldacci, Mingozzi and Roberti). A real walk is one of them, so it is no shorter.
//!
//! A long search also charges a *penalty* at each stop, and takes off those of all that are left. A
//! real walk pays each once at most, so any penalties give a bound. They are raised where the table's
//! best walk stops twice, and lowered where it never does (Held and Karp's ascent).

use moonring_core::bits::members;
use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Things;

use super::distances::{NO_WAY, steps_to};
use crate::search::key_graph::{KeyGraph, Node};
use crate::search::round::Round;

/// How many other stops a walk remembers at each.
const NEAR: usize = 7;
const MEMORIES: usize = 1 << NEAR;

/// The table counts in such parts of a step, so that penalties can be small.
const PARTS: u32 = 16;
/// How often the penalties are changed.
const ASCENTS: usize = 48;

pub(super) struct Quota {
    kind: u32,
    /// No route picks up fewer keys of the kind.
    keys: u32,
    most_at_a_stop: u32,
    most_penalty: u32,
    stops: Vec<Stop>,
    /// By the number of further stops, the first stop, and which of those near it have been made.
    steps: Vec<Vec<[u32; MEMORIES]>>,
    /// For each stop and memory, the stops that may follow, each with its memory and the steps to it.
    moves: Vec<(u8, u32)>,
}

struct Stop {
    /// One of its keys.
    key: u32,
    /// The steps to it from each node.
    from: Vec<u32>,
    near: [u8; NEAR],
    to_exit: u32,
    penalty: u32,
}

impl Stop {
    /// Which of the stops near it are in a set.
    #[inline]
    fn memory(&self, made: u64) -> usize {
        (0..NEAR).map(|index| (made >> self.near[index] & 1) << index).sum::<u64>() as usize
    }
}

impl Quota {
    /// That of the kind which takes the most stops, if any takes several.
    pub(super) fn new(
        round: &Round,
        graph: &KeyGraph,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let level = round.level;
        let inventory = &round.inventory;
        let mut best = None::<Self>;
        let all = graph.things.iter().flat_map(|things| things.keys.clone());
        let mut lacking: Vec<u32> = all.filter(|&key| inventory.lacks(&round.items, key)).collect();
        lacking.sort_by_key(|&key| level.kind_of(key));
        for keys in lacking.chunk_by(|&a, &b| level.kind_of(a) == level.kind_of(b)) {
            let kind = level.kind_of(keys[0]);
            let spot = |key: u32| level.keys[key as usize].spot;
            let stops: Vec<_> = keys.chunk_by(|&a, &b| spot(a) == spot(b)).collect();
            if !(3..=64).contains(&stops.len()) || inventory.spent().contains(kind) {
                continue;
            }
            budget.check()?;
            let counts: Vec<_> = (0..keys.len()).collect();
            let count = counts.partition_point(|&count| !might_win(round, graph, &keys[count..]));
            let stop = |keys: &&[u32]| Stop {
                key: keys[0],
                from: Vec::new(),
                near: [0; NEAR],
                to_exit: 0,
                penalty: 0,
            };
            let quota = Self {
                kind,
                keys: inventory.held(&round.items, kind) + count as u32,
                most_at_a_stop: stops.iter().map(|keys| keys.len()).max().unwrap_or(1) as u32,
                stops: stops.iter().map(stop).collect(),
                steps: Vec::new(),
                moves: Vec::new(),
                most_penalty: 0,
            };
            let left = |quota: &Self| quota.stops_left(round, &round.items);
            if left(&quota) > best.as_ref().map_or(1, left) {
                best = Some(quota);
            }
        }
        best.map_or(Ok(None), |quota| quota.with_table(round, graph, budget))
    }

    fn with_table(
        mut self,
        round: &Round,
        graph: &KeyGraph,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let mut meter = budget.meter();
        let count = self.stops.len();
        let length = |edge: usize| Some(graph.edges[edge].steps);
        let node = |stop: &Stop| graph.node(round.level.keys[stop.key as usize].spot);
        let nodes: Vec<Node> = self.stops.iter().map(node).collect();
        for (stop, &node) in self.stops.iter_mut().zip(&nodes) {
            stop.from = steps_to(graph, &mut [node].into_iter(), length, &mut meter)?;
            let mut others: Vec<_> = (0..count).filter(|&other| nodes[other] != node).collect();
            others.sort_by_key(|&other| stop.from[nodes[other] as usize]);
            stop.near = std::array::from_fn(|index| others[index % others.len()] as u8);
        }
        let mut ends =
            graph.nodes().filter(|&node| graph.is_exit(node) || !round.level.goal.needs_exit());
        let to_exit = steps_to(graph, &mut ends, length, &mut meter)?;
        let layers = self.stops_left(round, &round.items);
        let all_steps = self.stops.iter().flat_map(|stop| &stop.from).chain(&to_exit);
        let longest =
            all_steps.filter(|&&steps| steps != NO_WAY).max().map_or(0, |&steps| steps as usize);
        // No sum may overflow, with penalties of up to the longest way.
        if u32::try_from(4 * (layers as u64 + 1) * longest as u64 * u64::from(PARTS)).is_err() {
            return Ok(None);
        }
        self.most_penalty = longest as u32 * PARTS;
        meter.budget.ensure_room(layers * count * size_of::<[u32; MEMORIES]>())?;
        self.steps = vec![vec![[NO_WAY; MEMORIES]; count]; layers];
        for (stop, &node) in self.stops.iter_mut().zip(&nodes) {
            stop.to_exit = to_exit[node as usize].saturating_mul(PARTS);
        }
        meter.budget.ensure_room(count * count * MEMORIES * 8)?;
        let mut moves = Vec::new();
        for (index, stop) in self.stops.iter().enumerate() {
            for memory in 0..MEMORIES as u64 {
                let made =
                    members(memory).fold(1 << index, |made, near| made | 1 << stop.near[near]);
                let onward = self.stops.iter().enumerate().map(|(next, to)| {
                    let steps =
                        if made >> next & 1 == 0 { to.from[nodes[index] as usize] } else { NO_WAY };
                    (to.memory(made) as u8, steps.saturating_mul(PARTS))
                });
                moves.extend(onward);
            }
        }
        self.moves = moves;
        self.fill_table(&mut meter).map(|()| Some(self))
    }

    fn fill_table(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        let count = self.stops.len();
        self.steps[0] = self
            .stops
            .iter()
            .map(|stop| [stop.to_exit.saturating_add(stop.penalty); MEMORIES])
            .collect();
        for layer in 1..self.steps.len() {
            let (done, rest) = self.steps.split_at_mut(layer);
            let table = rest[0].as_flattened_mut().iter_mut().zip(self.moves.chunks(count));
            for (index, (steps, moves)) in table.enumerate() {
                let onward = moves.iter().zip(&done[layer - 1]);
                let walks = onward.map(|(&(memory, first), then)| {
                    u64::from(first) + u64::from(then[usize::from(memory) % MEMORIES])
                });
                let least = walks.fold(u64::from(NO_WAY), u64::min) as u32;
                *steps = least.saturating_add(self.stops[index / MEMORIES].penalty);
            }
            meter.spend(self.moves.len())?;
        }
        Ok(())
    }

    /// Finds penalties that raise the bound of the first state, for which `known` steps are enough.
    pub(super) fn sharpen(
        &mut self,
        round: &Round,
        start: u64,
        known: u64,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        let mut best = (0, Vec::new());
        let mut direction = vec![0.0; self.stops.len()];
        let mut pace = 1.0;
        for _ in 0..ASCENTS {
            let Some((bound, first)) = self.best_walk(round, &round.items, start) else {
                return Ok(());
            };
            if best.1.is_empty() || bound > best.0 {
                best = (bound, self.stops.iter().map(|stop| stop.penalty).collect());
            } else {
                pace *= 0.85;
            }
            let visits = self.visits(first);
            for ((slope, visits), stop) in direction.iter_mut().zip(visits).zip(&self.stops) {
                let surplus = if stop.penalty == 0 { visits.max(1) - 1 } else { visits - 1 };
                *slope = 0.5 * *slope + f64::from(surplus);
            }
            let norm: f64 = direction.iter().map(|slope| slope * slope).sum();
            let gap = known.saturating_mul(PARTS.into()).saturating_sub(bound).min(bound / 8);
            if norm < 0.01 || gap < PARTS.into() {
                break;
            }
            for (stop, slope) in self.stops.iter_mut().zip(&direction) {
                let penalty = f64::from(stop.penalty) + pace * gap as f64 * slope / norm;
                stop.penalty = (penalty as u32).min(self.most_penalty);
            }
            self.fill_table(meter)?;
        }
        self.stops.iter_mut().zip(best.1).for_each(|(stop, penalty)| stop.penalty = penalty);
        self.fill_table(meter)
    }

    /// How often the table's walk from a first stop makes each.
    fn visits(&self, first: usize) -> Vec<i32> {
        let count = self.stops.len();
        let mut visits = vec![0; count];
        let mut stop = first;
        let mut memory = 0;
        visits[first] = 1;
        for later in self.steps.iter().rev().skip(1) {
            let moves = &self.moves[(stop * MEMORIES + memory) * count..][..count];
            let steps = |&next: &usize| {
                moves[next].1.saturating_add(later[next][usize::from(moves[next].0)])
            };
            stop = (0..count).min_by_key(steps).unwrap_or(0);
            memory = moves[stop].0.into();
            visits[stop] += 1;
        }
        visits
    }

    fn stops_left(&self, round: &Round, items: &[u64]) -> usize {
        self.keys
            .saturating_sub(round.inventory.held(items, self.kind))
            .div_ceil(self.most_at_a_stop) as usize
    }

    /// `None` if too few keys are within reach.
    pub(super) fn steps(&self, round: &Round, items: &[u64], walker: u64) -> Option<u64> {
        if self.stops_left(round, items) == 0 {
            return Some(0);
        }
        self.best_walk(round, items, walker).map(|(parts, _)| parts.div_ceil(PARTS.into()))
    }

    /// The bound in parts of a step, and the first stop of its walk, where some are left to make.
    fn best_walk(&self, round: &Round, items: &[u64], walker: u64) -> Option<(u64, usize)> {
        let table = &self.steps[self.stops_left(round, items) - 1];
        let is_made = |stop: &Stop| u64::from(!round.inventory.lacks(items, stop.key));
        let made = self.stops.iter().rev().fold(0, |made, stop| made << 1 | is_made(stop));
        let mut penalties = 0;
        let walks = members(!made & u64::MAX >> (64 - self.stops.len())).map(|index| {
            let stop = &self.stops[index];
            penalties += u64::from(stop.penalty);
            let first = stop.from[walker as usize].saturating_mul(PARTS);
            (first.saturating_add(table[index][stop.memory(made)]), index)
        });
        let (parts, first) = walks.min().filter(|walk| walk.0 != NO_WAY)?;
        Some((u64::from(parts).saturating_sub(penalties), first))
    }
}

/// Whether a walker that has all that the level gives, but for some keys, might reach the goal.
fn might_win(round: &Round, graph: &KeyGraph, without: &[u32]) -> bool {
    let inventory = &round.inventory;
    let mut obtainable = round.items.clone();
    for things in &graph.things {
        let keys = things.keys.clone().filter(|key| without.binary_search(key).is_err());
        keys.for_each(|key| _ = inventory.pick_up(&mut obtainable, key));
        inventory.obtain(&mut obtainable, &Things { keys: 0..0, ..things.clone() });
    }
    let mut is_reached = vec![false; graph.spots.len()];
    let mut has_exit = false;
    let mut stack: Vec<Node> = graph.starts().collect();
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut is_reached[node as usize], true) {
            has_exit |= graph.is_exit(node);
            let edges = graph.edges[graph.leaving(node)].iter();
            let open = edges
                .filter(|edge| inventory.might_pass(&round.items, &obtainable, graph.guard(edge)));
            stack.extend(open.map(|edge| edge.to));
        }
    }
    inventory.might_meet_goal(&round.items, &obtainable, has_exit)
}
