//! The legs from a node under every inventory at once, where items are one word.
//!
//! A walk to a key is worth listing only if every shorter one needs a kind that it does not. The
//! first listed walk whose doors are open is then the shortest, and a state's legs take a few
//! mask tests in place of a search. On a tree each list has one entry. With many loops the lists
//! can grow huge, so a node gets no more work than its searches have already cost.

use moonring_core::Budget;

use crate::search::forest::Forest;
use crate::search::key_graph::{KeyGraph, Node};
use crate::search::waiting::Waiting;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Walk {
    pub(super) steps: u32,
    pub(super) last_edge: u32,
    asks: u64,
    /// The kinds that lie on the way, before the end.
    passes: u64,
}

pub(super) struct LegCache {
    /// By their ends, then shortest first.
    walks: Vec<Walk>,
    /// The kinds at each end, whether it is an exit, and where its walks stop.
    ends: Vec<(u64, bool, u32)>,
}

impl LegCache {
    /// `None` if there are more walks than `most`, or than the memory limit allows.
    pub(super) fn new(
        graph: &KeyGraph,
        forest: &Forest,
        waiting: &mut Waiting,
        start: Node,
        most: usize,
        budget: &Budget,
    ) -> Option<Self> {
        budget.ensure_room(most * 2 * size_of::<Walk>()).ok()?;
        // Each walk points to the one before it that has the same end; 0 ends a list.
        let first = Walk { steps: 0, last_edge: 0, asks: 0, passes: 0 };
        let mut walks = Vec::with_capacity(graph.spots.len() + 2);
        walks.push((first, 0));
        let mut latest = vec![0_u32; graph.spots.len()];
        let is_beaten = |walks: &[(Walk, u32)], mut index: u32, asks: u64| {
            while index != 0 && walks[index as usize].0.asks & !asks != 0 {
                index = walks[index as usize].1;
            }
            index != 0
        };
        let mut found = Vec::with_capacity(2 * graph.spots.len());
        found.push((first, start));
        waiting.restart(0);
        while let Some((_, entry)) = waiting.pop() {
            let (walk, node): (Walk, Node) = found[entry as usize];
            if is_beaten(&walks, latest[node as usize], walk.asks) {
                continue;
            }
            walks.push((walk, latest[node as usize]));
            latest[node as usize] = walks.len() as u32 - 1;
            let passes = walk.passes | graph.gives[node as usize];
            for index in graph.leaving(node) {
                let edge = &graph.edges[index];
                let steps = walk.steps.checked_add(edge.steps)?;
                let asks = walk.asks | edge.asks;
                if !is_beaten(&walks, latest[edge.to as usize], asks) {
                    waiting.push(steps, found.len() as u32, forest.is_only_way[index]);
                    found.push((Walk { steps, last_edge: index as u32, asks, passes }, edge.to));
                }
            }
            if found.len() > most {
                return None;
            }
        }

        let mut cache =
            Self { walks: Vec::with_capacity(walks.len()), ends: Vec::with_capacity(64) };
        for node in graph.nodes().filter(|&node| node != start) {
            let kinds = graph.gives[node as usize];
            let is_exit = graph.is_exit(node);
            let first = cache.walks.len();
            if kinds != 0 || is_exit {
                let list = std::iter::successors(Some(latest[node as usize]), |&i| {
                    Some(walks[i as usize].1)
                });
                cache.walks.extend(list.take_while(|&i| i != 0).map(|i| walks[i as usize].0));
                cache.walks[first..].reverse();
                cache.ends.push((kinds, is_exit, cache.walks.len() as u32));
            }
        }
        Some(cache)
    }

    /// The shortest walk to each new kind, and to the nearest exit if the walker may leave. A
    /// walk that passes a new kind is left out, since the leg to that one comes first.
    #[inline]
    pub(super) fn choose(&self, found: u64, may_leave: bool, mut chosen: impl FnMut(Walk)) {
        let mut first = 0;
        let mut way_out = None;
        for &(kinds, is_exit, end) in &self.ends {
            let walks = &self.walks[std::mem::replace(&mut first, end as usize)..end as usize];
            let leaves = is_exit && may_leave;
            if kinds & !found == 0 && !leaves {
                continue;
            }
            let walk = walks.iter().find(|walk| walk.asks & !found == 0);
            match walk.filter(|walk| walk.passes & !found == 0) {
                Some(&walk) if leaves => way_out = Some(walk.min(way_out.unwrap_or(walk))),
                Some(&walk) => chosen(walk),
                None => {}
            }
        }
        way_out.into_iter().for_each(chosen);
    }
}
