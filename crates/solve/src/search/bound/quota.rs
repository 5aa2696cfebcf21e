//! The steps that one walker needs to fetch some number of a kind's keys, whichever they are.
//!
//! The places of those keys are *stops*. A table holds the shortest walk from each stop through so
//! many more to the exit. That walk forgets which stops it has made, but for the few nearest to
//! where it is, so it may count a stop twice, though only after a long way round (the ng-routes of
//! Baldacci, Mingozzi and Roberti). A real walk is one of them, so it is no shorter.

use moonring_core::bits::members;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Things;

use super::distances::{NO_WAY, steps_to};
use crate::search::key_graph::{KeyGraph, Node};
use crate::search::round::Round;

/// How many other stops a walk remembers at each.
const NEAR: usize = 7;
const MEMORIES: usize = 1 << NEAR;

pub(super) struct Quota {
    kind: u32,
    /// No route picks up fewer keys of the kind.
    keys: u32,
    most_at_a_stop: u32,
    stops: Vec<Stop>,
    /// By the number of further stops, the first stop, and which of those near it have been made.
    steps: Vec<Vec<[u32; MEMORIES]>>,
}

struct Stop {
    /// One of its keys.
    key: u32,
    /// The steps to it from each node.
    from: Vec<u32>,
    near: [u8; NEAR],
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
            let stop = |keys: &&[u32]| Stop { key: keys[0], from: Vec::new(), near: [0; NEAR] };
            let quota = Self {
                kind,
                keys: inventory.held(&round.items, kind) + count as u32,
                most_at_a_stop: stops.iter().map(|keys| keys.len()).max().unwrap_or(1) as u32,
                stops: stops.iter().map(stop).collect(),
                steps: Vec::new(),
            };
            let left = |quota: &Self| quota.stops_left(round, &round.items);
            if left(&quota) > best.as_ref().map_or(1, left) {
                best = Some(quota);
            }
        }
        best.map(|quota| quota.with_table(round, graph, budget)).transpose()
    }

    fn with_table(
        mut self,
        round: &Round,
        graph: &KeyGraph,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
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
        meter.budget.ensure_room(layers * count * size_of::<[u32; MEMORIES]>())?;
        self.steps = vec![vec![[NO_WAY; MEMORIES]; count]; layers];
        self.steps[0] = nodes.iter().map(|&node| [to_exit[node as usize]; MEMORIES]).collect();
        // For each stop and memory, the stops that may follow, each with its memory and the steps to it.
        meter.budget.ensure_room(count * count * MEMORIES * 8)?;
        let mut moves = Vec::new();
        for (index, stop) in self.stops.iter().enumerate() {
            for memory in 0..MEMORIES as u64 {
                let made =
                    members(memory).fold(1 << index, |made, near| made | 1 << stop.near[near]);
                let onward = self.stops.iter().enumerate().map(|(next, to)| {
                    let steps =
                        if made >> next & 1 == 0 { to.from[nodes[index] as usize] } else { NO_WAY };
                    (to.memory(made) as u8, steps)
                });
                moves.extend(onward);
            }
        }
        for layer in 1..layers {
            let (done, rest) = self.steps.split_at_mut(layer);
            for (steps, moves) in rest[0].as_flattened_mut().iter_mut().zip(moves.chunks(count)) {
                let onward = moves.iter().zip(&done[layer - 1]);
                let walks = onward.map(|(&(memory, first), then)| {
                    first.saturating_add(then[usize::from(memory)])
                });
                *steps = walks.min().unwrap_or(NO_WAY);
            }
            meter.spend(moves.len())?;
        }
        Ok(self)
    }

    fn stops_left(&self, round: &Round, items: &[u64]) -> usize {
        self.keys
            .saturating_sub(round.inventory.held(items, self.kind))
            .div_ceil(self.most_at_a_stop) as usize
    }

    /// `None` if too few keys are within reach.
    pub(super) fn steps(&self, round: &Round, items: &[u64], walker: u64) -> Option<u64> {
        let Some(further) = self.stops_left(round, items).checked_sub(1) else { return Some(0) };
        let is_made = |stop: &Stop| u64::from(!round.inventory.lacks(items, stop.key));
        let made = self.stops.iter().rev().fold(0, |made, stop| made << 1 | is_made(stop));
        let walks = members(!made & u64::MAX >> (64 - self.stops.len())).map(|index| {
            let stop = &self.stops[index];
            stop.from[walker as usize].saturating_add(self.steps[further][index][stop.memory(made)])
        });
        walks.min().filter(|&steps| steps != NO_WAY).map(u64::from)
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
