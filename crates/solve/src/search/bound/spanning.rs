//! The shortest tree that joins the walkers to the missing targets.
//!
//! The walkers' routes from one first visit to the next form such a tree, so they are no shorter.
//! One walker's route is a path, which adds that it leaves its place once and ends at the exit. A
//! path also meets each target twice, so a penalty on a target's edges changes all paths alike, while
//! it can make the shortest tree more like one (Held and Karp). Any penalties give a true bound.

use moonring_core::bits::members;
use moonring_core::{Budget, Exhausted};
use rustc_hash::FxHashMap;

use super::distances::{NO_WAY, steps_to};
use super::prim::{Edges, LONGEST, Penalties, Weights};
use super::targets::Targets;
use crate::search::key_graph::{KeyGraph, Node};
use crate::search::round::Round;

/// The most distances from nodes to targets that are kept. Further targets are left out.
const MOST_DISTANCES: usize = 1 << 25;
/// The most trees that are remembered.
const MOST_TREES: usize = 1 << 14;

pub(super) struct Spanning {
    targets: u64,
    exit: u64,
    /// For each target, the steps to it from each node.
    to: Vec<Vec<u32>>,
    /// The steps between two targets, whichever way is shorter.
    between: Vec<[u32; 64]>,
    /// With no penalties, and with those that suit the first state.
    weights: [Weights; 2],
    /// For a set of kinds, [`Self::path`] under each of the weights.
    paths: FxHashMap<u64, [i64; 2]>,
    joins: Edges,
}

impl Spanning {
    pub(super) fn new(
        round: &Round,
        graph: &KeyGraph,
        targets: &Targets,
        lengths: &[u32],
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let kinds = members(targets.kinds).take(MOST_DISTANCES / graph.spots.len());
        let kept = kinds.fold(targets.exit, |kept, kind| kept | 1 << kind);
        let count = 64 - kept.leading_zeros() as usize;
        let mut to = vec![Vec::new(); count];
        let mut between = vec![[NO_WAY; 64]; count];
        let mut meter = budget.meter();
        for target in members(kept) {
            // Until a kind is found, its doors are shut, and so are those of the kinds after it.
            let is_later =
                |kind: &usize| *kind == target || targets.earlier[*kind] >> target & 1 != 0;
            let shut: u64 = members(targets.kinds).filter(is_later).map(|kind| 1 << kind).sum();
            let length = |edge: usize| (graph.edges[edge].asks & shut == 0).then(|| lengths[edge]);
            to[target] = steps_to(graph, &mut targets.nodes(target), length, &mut meter)?;
            for (&steps, at) in to[target].iter().zip(&targets.at) {
                for other in members(at & kept & !shut) {
                    let steps = steps.min(between[target][other]);
                    between[target][other] = steps;
                    between[other][target] = steps;
                }
            }
        }
        let mut spanning = Self {
            targets: kept,
            exit: targets.exit,
            to,
            weights: [(); 2].map(|()| Weights::new(&between, [0; 64], round.simd)),
            between,
            paths: FxHashMap::default(),
            joins: [0; 64],
        };
        if let [start] = graph.starts().collect::<Vec<_>>()[..] {
            spanning.tune(round, start);
        }
        Ok(spanning)
    }

    /// `None` if no walker can reach one of the missing targets.
    pub(super) fn steps(&mut self, missing: u64, walkers: &[u64]) -> Option<u64> {
        let missing = missing & self.targets;
        let mut away = [0; 64];
        let mut farthest = 0;
        for target in members(missing) {
            away[target] = walkers.iter().map(|&node| self.to[target][node as usize]).min()?;
            farthest = farthest.max(away[target]);
        }
        let kinds = missing & !self.exit;
        let steps = match walkers {
            _ if farthest == NO_WAY => return None,
            _ if kinds == 0 => 0,
            [_] => {
                let paths = self.paths(kinds);
                let first_leg =
                    |which: usize| cheapest(kinds, &away, &self.weights[which].penalties).0;
                (paths[0] + first_leg(0)).max(paths[1] + first_leg(1))
            }
            _ => self.weights[0].tree(&self.weights[0].edges(&away, 0), missing, &mut self.joins),
        };
        Some(steps.max(farthest.into()) as u64)
    }

    /// For one walker, a bound on the steps after it has reached a missing kind, by that kind.
    pub(super) fn steps_after(&mut self, missing: u64) -> impl Fn(usize) -> u64 {
        let kinds = missing & self.targets & !self.exit;
        let paths = self.paths(kinds);
        let penalties = &self.weights[1].penalties;
        move |kind| {
            let steps = paths[0].max(paths[1] + i64::from(penalties[kind]));
            if kinds >> kind & 1 == 0 { 0 } else { steps.max(0) as u64 }
        }
    }

    fn paths(&mut self, kinds: u64) -> [i64; 2] {
        if let Some(&paths) = self.paths.get(&kinds) {
            return paths;
        }
        let paths = [0, 1].map(|which| if kinds == 0 { 0 } else { self.path(kinds, which).0 });
        if self.paths.len() == MOST_TREES {
            self.paths.clear();
        }
        self.paths.insert(kinds, paths);
        paths
    }

    /// A bound on the steps from the first of these kinds, through the rest, to any exit, less the
    /// first one's penalty; and the kind that it takes for the last.
    fn path(&mut self, kinds: u64, which: usize) -> (i64, usize) {
        let weights = &self.weights[which];
        let to_exit = members(self.exit).next().map_or(&[0; 64], |exit| &self.between[exit]);
        let (last_leg, last) = cheapest(kinds, to_exit, &weights.penalties);
        let paid: i64 = members(kinds).map(|kind| i64::from(weights.penalties[kind])).sum();
        let root = weights.from(kinds.trailing_zeros() as usize);
        (weights.tree(root, kinds & (kinds - 1), &mut self.joins) + last_leg - 2 * paid, last)
    }

    /// Raises the penalties where the tree forks, and lowers them at its leaves.
    fn tune(&mut self, round: &Round, start: Node) {
        let kinds = self.targets & !self.exit;
        let steps_to =
            |target| Some(*self.to.get(target).and_then(|to: &Vec<_>| to.get(start as usize))?);
        let away = std::array::from_fn(|target| steps_to(target).unwrap_or(0));
        let mut penalties = [0; 64];
        let mut best = (0, [0; 64]);
        let count = i64::from(kinds.count_ones());
        for turn in (1..=4 * count).rev().filter(|_| count > 5) {
            self.weights[1] = Weights::new(&self.between, penalties, round.simd);
            let (first_leg, first) = cheapest(kinds, &away, &penalties);
            let (steps, last) = self.path(kinds, 1);
            if first_leg + steps > best.0 {
                best = (first_leg + steps, penalties);
            }
            let mut forks = [-2; 64];
            let at_root = self.weights[1].count_ends(&self.joins[..count as usize - 1], &mut forks);
            forks[kinds.trailing_zeros() as usize] += at_root.count_ones() as i32;
            forks[first] += 1;
            forks[last] += 1;
            let stride = 1 + (best.0.min(LONGEST.into()) * turn / (32 * count * count)) as i32;
            for kind in members(kinds) {
                penalties[kind] = (penalties[kind] + stride * forks[kind]).clamp(-LONGEST, LONGEST);
            }
        }
        self.weights[1] = Weights::new(&self.between, best.1, round.simd);
    }
}

/// The least of the steps to a kind with its penalty, and that kind.
#[inline]
fn cheapest(kinds: u64, steps: &[u32; 64], penalties: &Penalties) -> (i64, usize) {
    let cost =
        |kind: usize| (i64::from(steps[kind]) + i64::from(penalties[kind])) << 6 | kind as i64;
    let least = members(kinds).map(cost).min().unwrap_or(0);
    (least >> 6, least as usize & 63)
}
