//! Held and Karp's lower bound on a walk that must open certain doors and fetch keys for them.
//!
//! Such a walk is a path through all of its *stops* that ends at a door. A path is a spanning tree
//! in which each stop has two edges, counting the first leg and the end. So any penalty may be put
//! on the edges of a stop and taken off twice again, and the lightest tree is still a lower bound.
//! Raising the penalties of the stops with more edges brings it close to the truth, even where
//! loops leave a [tree](super::tree_bound) far off. Each position starts from the penalties of the
//! one before it.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::Spot;
use rustc_hash::FxHashMap;

use super::legs::Network;

/// The length of a step, so that penalties can be whole numbers.
const STEP: i64 = 256;
/// Longer than any walk that counts, and safe to add.
const FAR: i32 = 1 << 28;

/// How often the penalties are changed at the first position of an aim, and at each of the others.
const FIRST_ROUNDS: usize = 200;
const ROUNDS: usize = 8;

/// What is left to do: to pick up the keys that are there and open the doors that are due, one of them last.
pub(super) struct Tasks<'a> {
    pub(super) is_due: &'a dyn Fn(u32) -> bool,
    pub(super) is_there: &'a dyn Fn(u32) -> bool,
    /// How many of those keys need not be fetched.
    pub(super) spare: usize,
}

/// A position of a search, whose steps left are to be bounded.
pub(super) struct BoundQuery<'a> {
    /// The number of the set of doors that the walk is to open.
    pub(super) aim: usize,
    pub(super) allows: Allows<'a>,
    /// Where the walker stands.
    pub(super) from: Spot,
    /// The numbers of this position and of the one before it, whose penalties it starts from.
    pub(super) position: u32,
    pub(super) before: u32,
    /// Only a bound above this one is of use.
    pub(super) known: usize,
}

/// Whether an aim lets a walk through some doors.
type Allows<'a> = &'a dyn Fn(&[u32]) -> bool;

/// The nodes are the points of a network, and then its doors.
#[derive(Debug)]
pub(super) struct TourBound<'a> {
    network: &'a Network<'a>,
    doors: Vec<u32>,
    /// For each aim that was asked about: the distances between nodes, and its first penalties.
    aims: FxHashMap<usize, (Vec<i32>, Vec<i32>)>,
    penalties: FxHashMap<u32, Vec<i32>>,
    meter: Meter<'a>,
}

impl<'a> TourBound<'a> {
    pub(super) fn new(network: &'a Network<'a>, doors: Vec<u32>, meter: Meter<'a>) -> Self {
        Self { network, doors, aims: FxHashMap::default(), penalties: FxHashMap::default(), meter }
    }

    /// A bound on the steps that some tasks take.
    pub(super) fn bound(&mut self, query: &BoundQuery, tasks: &Tasks) -> Result<usize, Exhausted> {
        let &BoundQuery { aim, allows, from, position, before, known } = query;
        let points = self.network.points.len();
        let nodes = self.network.points.len() + self.doors.len();
        let mut stops: Vec<usize> =
            (points..nodes).filter(|node| (tasks.is_due)(self.doors[node - points])).collect();
        let doors = stops.len();
        if doors == 0 {
            return Ok(0);
        }
        stops.extend(
            self.network.keys.iter().filter(|key| (tasks.is_there)(key.0)).map(|key| key.1),
        );
        stops.dedup();
        let is_first = !self.aims.contains_key(&aim);
        if is_first {
            self.meter.spend(nodes.pow(3) / 8)?;
            self.meter.budget.ensure_room(4 * nodes * (nodes + 1))?;
            self.aims.insert(aim, (self.distances(allows), vec![0; nodes]));
        }
        let Some((distances, first)) = self.aims.get_mut(&aim) else { return Ok(0) };
        let between = |one: usize, other: usize| distances[one * nodes + other];
        let here = self.network.points[&from];
        let mut tour = Tour {
            lengths: stops
                .iter()
                .flat_map(|&one| stops.iter().map(move |&other| between(one, other)))
                .collect(),
            firsts: stops.iter().map(|&stop| between(here, stop)).collect(),
            doors,
        };
        // A key that is left out saves no more than a trip to it from a place that is not.
        let trip = |&key: &usize| {
            stops[..doors]
                .iter()
                .fold(between(here, key), |trip, &door| trip.min(between(door, key)))
        };
        let mut trips: Vec<u64> = stops[doors..]
            .iter()
            .filter(|_| tasks.spare > 0)
            .map(|key| 2 * trip(key) as u64)
            .collect();
        trips.sort_unstable();
        let saved = trips.iter().rev().take(tasks.spare).sum::<u64>() as i64;

        let inherited = self.penalties.get(&position).or_else(|| self.penalties.get(&before));
        let mut all = inherited.unwrap_or(first).clone();
        let mut penalties: Vec<i32> = stops.iter().map(|&stop| all[stop]).collect();
        let (rounds, enough) =
            if is_first { (FIRST_ROUNDS, i64::MAX) } else { (ROUNDS, known as i64 * STEP + saved) };
        self.meter.spend(rounds * stops.len().pow(2) / 8)?;
        let length = tour.improve(&mut penalties, rounds, enough);
        stops.iter().zip(penalties).for_each(|(&stop, penalty)| all[stop] = penalty);
        if is_first {
            first.clone_from(&all);
        }
        self.penalties.insert(position, all);
        Ok(((length - saved).max(0) as usize).div_ceil(STEP as usize))
    }

    /// Along the spans that are allowed, either way. A door lies at the end of its span on a grid, and
    /// half a step before it on a graph, where it is the same door from both sides.
    fn distances(&self, allows: Allows) -> Vec<i32> {
        let points = self.network.points.len();
        let nodes = self.network.points.len() + self.doors.len();
        let mut distances = vec![FAR; nodes * nodes];
        let mut join = |one: usize, other: usize, length: i64| {
            for index in [one * nodes + other, other * nodes + one] {
                distances[index] = length.min(distances[index].into()) as i32;
            }
        };
        (0..nodes).for_each(|node| join(node, node, 0));
        let rest = if self.network.is_grid { 0 } else { STEP / 2 };
        for span in self.network.spans.iter().filter(|span| allows(span.doors)) {
            let mut node = span.ends[0];
            let mut length = span.steps as i64 * STEP - rest;
            for door in span.doors.iter().filter_map(|door| self.doors.binary_search(door).ok()) {
                join(node, points + door, length);
                node = points + door;
                length = 0;
            }
            join(node, span.ends[1], length + rest);
        }
        for via in 0..nodes {
            let onward = distances[via * nodes..][..nodes].to_vec();
            for row in distances.chunks_mut(nodes) {
                let there = row[via];
                row.iter_mut()
                    .zip(&onward)
                    .for_each(|(length, onward)| *length = (there + onward).min(*length));
            }
        }
        distances
    }
}

/// The stops of one tasks, the doors first.
struct Tour {
    lengths: Vec<i32>,
    /// From where the walker is.
    firsts: Vec<i32>,
    doors: usize,
}

impl Tour {
    /// Leaves the best penalties that so many rounds find, and gives their bound. It stops above `enough`.
    fn improve(&mut self, best: &mut [i32], rounds: usize, enough: i64) -> i64 {
        let mut penalties = best.to_vec();
        let mut excess = vec![0; best.len()];
        let mut longest = i64::MIN;
        let mut reach = 0;
        for round in 0..rounds {
            let length = self.lightest_tree(&penalties, &mut excess);
            if length > longest {
                longest = length;
                best.copy_from_slice(&penalties);
            }
            let error: i64 = excess.iter().map(|&excess| i64::from(excess).pow(2)).sum();
            if error == 0 || longest > enough {
                break;
            }
            // Polyak's step, towards a bound a little above the best, or above the one to beat.
            reach = if round == 0 { length / 4 } else { reach - reach / 32 };
            let aim = if enough == i64::MAX { longest + reach } else { enough + 2 * STEP };
            let step = ((aim - length) / error).clamp(1, 1 << 16) as i32;
            for (penalty, excess) in penalties.iter_mut().zip(&excess) {
                *penalty = (*penalty + step * excess).clamp(-FAR / 4, FAR / 4);
            }
        }
        longest
    }

    /// The bound of some penalties, by Prim's method, and how many edges over two each stop has.
    fn lightest_tree(&self, penalties: &[i32], excess: &mut [i32]) -> i64 {
        let stops = penalties.len();
        let first = (0..stops).min_by_key(|&stop| self.firsts[stop] + penalties[stop]).unwrap_or(0);
        let last = (0..self.doors).min_by_key(|&door| penalties[door]).unwrap_or(0);
        excess.fill(-2);
        excess[first] += 1;
        excess[last] += 1;
        // Each stop outside the tree, with its lightest edge into it and the other end of that.
        let mut outside: Vec<(usize, i32, usize)> =
            (1..stops).map(|stop| (stop, i32::MAX, 0)).collect();
        let mut length = i64::from(self.firsts[first]);
        let mut newest = 0;
        while !outside.is_empty() {
            let lengths = &self.lengths[newest * stops..][..stops];
            let mut nearest = i64::MAX;
            for (index, (stop, weight, end)) in (0..).zip(&mut outside) {
                let edge = lengths[*stop] + penalties[*stop] + penalties[newest];
                *end = std::hint::select_unpredictable(edge < *weight, newest, *end);
                *weight = edge.min(*weight);
                nearest = nearest.min(i64::from(*weight) << 32 | index);
            }
            let (stop, _, end) = outside.swap_remove(nearest as u32 as usize);
            length += i64::from(self.lengths[stop * stops + end]);
            excess[stop] += 1;
            excess[end] += 1;
            newest = stop;
        }
        length
            + penalties
                .iter()
                .zip(&*excess)
                .map(|(&penalty, &excess)| i64::from(penalty) * i64::from(excess))
                .sum::<i64>()
    }
}
