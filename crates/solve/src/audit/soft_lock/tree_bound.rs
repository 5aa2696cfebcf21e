//! A lower bound on a walk that must open certain doors and fetch keys for them.
//!
//! The ends of the [legs](super::legs) are laid on a tree in which no two are further apart than in
//! the level, and just as far where the level is itself a tree. It is Gromov's: each end hangs at
//! its distance from the start, and two branches join at the greatest distance that a path between
//! them can keep. On a tree, a walk goes twice along each edge that leads to something it needs,
//! save those on the way to where it ends; a knapsack over the branches picks the cheapest keys.

use std::cmp::Reverse;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::Spot;

use super::legs::{Network, Span};
use super::tour_bound::Tasks;

/// Keys beyond this many are left out of the bound.
const MOST_KEYS: usize = 32;

/// An edge as seen from a root. Lengths are in half steps.
#[derive(Clone, Copy, Debug)]
struct Branch {
    node: usize,
    parent: usize,
    length: usize,
    /// How far `node` is from the root.
    depth: usize,
}

/// What a node and those below it hold.
#[derive(Clone, Copy, Debug, Default)]
struct Load {
    keys: usize,
    has_door: bool,
}

/// The points are its leaves and its first nodes.
#[derive(Debug)]
pub(super) struct TreeBound<'a> {
    network: &'a Network<'a>,
    /// Each door with its point.
    doors: Vec<(u32, usize)>,
    /// With each point as the root: all the edges, the deepest first.
    views: Vec<Vec<Branch>>,
    loads: Vec<Load>,
    /// For each node and each number of keys, the shortest round trip below it.
    trips: Vec<[usize; MOST_KEYS + 1]>,
}

impl<'a> TreeBound<'a> {
    pub(super) fn new(network: &'a Network<'a>, meter: &mut Meter) -> Result<Self, Exhausted> {
        let mut spans = network.spans.clone();
        let points = network.points.len();
        let doors = place_doors(&mut spans, points, meter)?;
        let near = join(&spans, points);
        meter.budget.ensure_room(points * near.len() * size_of::<Branch>())?;
        Ok(Self {
            views: (0..points).map(|root| view(&near, root)).collect(),
            loads: vec![Load::default(); near.len()],
            trips: meter.budget.filled([0; MOST_KEYS + 1], near.len())?,
            network,
            doors,
        })
    }

    /// The doors that a walk might open.
    pub(super) fn doors(&self) -> impl Iterator<Item = u32> {
        self.doors.iter().map(|&(door, _)| door)
    }

    /// A bound on the steps of an tasks.
    pub(super) fn bound(
        &mut self,
        from: Spot,
        &Tasks { is_due, is_there, spare }: &Tasks,
    ) -> usize {
        let Self { loads, trips, .. } = self;
        loads.fill(Load::default());
        for &(_, point) in self.doors.iter().filter(|door| is_due(door.0)) {
            loads[point].has_door = true;
        }
        let mut there = 0_usize;
        for &(_, point) in self.network.keys.iter().filter(|key| is_there(key.0)) {
            loads[point].keys += 1;
            there += 1;
        }
        let wanted = there.saturating_sub(spare).min(MOST_KEYS);
        for (load, trips) in loads.iter_mut().zip(trips.iter_mut()) {
            load.keys = load.keys.min(wanted);
            trips[..=load.keys].fill(0);
        }
        let root = self.network.points[&from];
        let mut furthest = 0;
        for &Branch { node, parent, length, depth } in &self.views[root] {
            let below = loads[node];
            let above = loads[parent];
            if below.has_door {
                furthest = furthest.max(depth);
            } else if below.keys == 0 {
                continue;
            }
            let keys = wanted.min(above.keys + below.keys);
            for total in (0..=keys).rev() {
                let shares = total.saturating_sub(above.keys)..total.min(below.keys) + 1;
                let trip = |share: usize| {
                    let edge = if share > 0 || below.has_door { 2 * length } else { 0 };
                    trips[parent][total - share] + trips[node][share] + edge
                };
                trips[parent][total] = shares.map(trip).min().unwrap_or(0);
            }
            loads[parent] = Load { keys, has_door: above.has_door || below.has_door };
        }
        (trips[root][wanted] - furthest).div_ceil(2)
    }
}

/// A point for each door. Where a door can first be passed in several ways, spans of no length
/// make their ends one.
fn place_doors(
    spans: &mut Vec<Span>,
    points: usize,
    meter: &mut Meter,
) -> Result<Vec<(u32, usize)>, Exhausted> {
    let mut doors: Vec<u32> = spans.iter().flat_map(|span| span.doors).copied().collect();
    doors.sort_unstable();
    doors.dedup();
    let mut placed = Vec::new();
    let mut ties = Vec::new();
    for door in doors {
        meter.spend(spans.len())?;
        let mut is_seen = vec![false; points];
        let mut pending = vec![0];
        let mut ends = Vec::new();
        while let Some(point) = pending.pop() {
            if !std::mem::replace(&mut is_seen[point], true) {
                let first = |point| spans.partition_point(|span| span.ends[0] < point);
                for span in &spans[first(point)..first(point + 1)] {
                    let list = if span.doors.contains(&door) { &mut ends } else { &mut pending };
                    list.push(span.ends[1]);
                }
            }
        }
        ends.sort_unstable();
        ends.dedup();
        placed.push((door, ends[0]));
        ties.extend(ends[1..].iter().map(|&end| Span {
            ends: [ends[0], end],
            steps: 0,
            doors: &[],
        }));
    }
    spans.extend(ties);
    Ok(placed)
}

/// Builds the tree, and gives each node's neighbours with the lengths of their edges.
fn join(spans: &[Span], points: usize) -> Vec<Vec<(usize, usize)>> {
    let distances = distances(spans, points);
    // How near to the start the middle of a span can come, in half steps.
    let dip = |span: &Span| {
        (distances[span.ends[0]] + distances[span.ends[1]]).saturating_sub(span.steps)
    };
    let mut spans = spans.to_vec();
    spans.sort_by_key(|span| Reverse(dip(span)));
    let mut heights: Vec<usize> = distances.iter().map(|distance| 2 * distance).collect();
    let mut tops: Vec<usize> = (0..points).collect();
    let mut near = vec![Vec::new(); points];
    for span in &spans {
        let children = span.ends.map(|point| tops[point]);
        let fork = near.len();
        if children[0] != children[1] {
            heights.push(dip(span));
            let edges = children.map(|child| (child, heights[child] - heights[fork]));
            for &(child, length) in &edges {
                near[child].push((fork, length));
            }
            near.push(edges.to_vec());
            tops.iter_mut().filter(|top| children.contains(top)).for_each(|top| *top = fork);
        }
    }
    near
}

/// How far each point is from the first, along spans in either direction.
fn distances(spans: &[Span], points: usize) -> Vec<usize> {
    let mut distances = vec![usize::MAX; points];
    distances[0] = 0;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &Span { ends: [one, other], steps, .. } in spans {
            for (from, to) in [(one, other), (other, one)] {
                let distance = distances[from].saturating_add(steps);
                has_changed |= distance < distances[to];
                distances[to] = distances[to].min(distance);
            }
        }
    }
    distances
}

fn view(near: &[Vec<(usize, usize)>], root: usize) -> Vec<Branch> {
    let mut branches = vec![Branch { node: root, parent: root, length: 0, depth: 0 }];
    let mut next = 0;
    while let Some(&Branch { node: parent, parent: above, depth, .. }) = branches.get(next) {
        let below = near[parent].iter().filter(|edge| edge.0 != above);
        branches.extend(below.map(|&(node, length)| Branch {
            node,
            parent,
            length,
            depth: depth + length,
        }));
        next += 1;
    }
    branches.drain(1..).rev().collect()
}
