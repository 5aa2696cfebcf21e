//! The shortest cycle that flips a logical, where checks are the vertices and columns the edges.
//!
//! That is the distance if no column is in more than two checks, as in surface codes; a column with
//! fewer ends at a boundary vertex. Otherwise keep only some checks, which do form a graph. Leaving
//! checks out only lets more words pass, so the cycle is still a lower bound, and if it passes all
//! the checks it is the answer. In the error model of a surface code's circuit, the detectors of the
//! logical's own basis are such a choice.

use moonring_core::budget::Meter;
use moonring_core::error::Result;
use rustc_hash::FxHashSet;

use super::bounds::{Bounds, Prover};
use super::system::System;
use super::tanner::Tanner;
use crate::bits::BitVec;
use crate::matrix::Matrix;

pub(super) struct Cycles<'a> {
    system: &'a System<'a>,
    logicals: &'a Matrix,
    work: f64,
}

#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    column: usize,
    flips: bool,
}

impl<'a> Cycles<'a> {
    pub(super) fn new(system: &'a System<'a>, logicals: &'a Matrix) -> Self {
        let roots = logicals.count_ones().min(logicals.rows() * system.checks.rows());
        // A search from one root seldom gets further than some thousands of edges.
        let work = roots as f64 * system.columns().min(2000) as f64
            + 50.0 * logicals.rows() as f64 * system.columns() as f64;
        Self { system, logicals, work }
    }
}

impl Prover for Cycles<'_> {
    fn work(&self, _goal: usize, _bounds: &Bounds) -> f64 {
        self.work
    }

    fn advance(&mut self, bounds: &mut Bounds) -> Result<f64> {
        let tanner = self.system.tanner(bounds.budget)?;
        let mut meter = bounds.budget.meter();
        let work = std::mem::replace(&mut self.work, f64::INFINITY);
        meter.budget.ensure_room(128 * (self.system.columns() + self.system.checks.rows()))?;
        let mut shortest = bounds.upper;
        for row in 0..self.logicals.rows() {
            let logical = self.logicals.row(row);
            let edges = graph(tanner, &logical, &kept_checks(tanner, &logical));
            let mut paths = vec![Path::Unseen; edges.len()];
            for root in roots(&edges) {
                if let Some(cycle) = shortest_cycle(&edges, root, shortest, &mut paths, &mut meter)?
                {
                    shortest = cycle.len();
                    if self.system.passes(&cycle) {
                        bounds.offer(without_repeats(&cycle, self.system.columns()));
                    }
                }
                if shortest <= bounds.lower {
                    return Ok(work / (self.logicals.rows() - row) as f64);
                }
            }
        }
        bounds.raise(shortest);
        Ok(work)
    }
}

fn without_repeats(walk: &[usize], columns: usize) -> Vec<usize> {
    BitVec::from_positions(columns, walk.iter().copied()).unwrap_or_default().ones().collect()
}

/// Checks of which no column has more than two: those that edges lead to from the logical. A column
/// that is just the sum of two columns with one check each is no such edge, as it may join two bases.
fn kept_checks(tanner: &Tanner, logical: &BitVec) -> Vec<bool> {
    let checks = &tanner.checks_of;
    let columns = &tanner.columns_of;
    if tanner.degree <= 2 {
        return vec![true; columns.len()];
    }
    let mut has_single = vec![[false; 2]; columns.len()];
    for column in (0..checks.len()).filter(|&column| checks.get(column).len() == 1) {
        has_single[checks.get(column)[0] as usize][usize::from(logical.get(column))] = true;
    }
    let is_edge = |&column: &usize| match *checks.get(column) {
        [a, b] => {
            let a = has_single[a as usize];
            let b = has_single[b as usize];
            let flips = usize::from(logical.get(column));
            !((a[0] && b[flips]) || (a[1] && b[1 - flips]))
        }
        ref few => few.len() < 2,
    };
    let mut is_kept = vec![false; columns.len()];
    let mut is_seen = vec![false; columns.len()];
    let mut load = vec![0_u8; checks.len()];
    let mut queue: Vec<_> = logical.ones().filter(is_edge).collect();
    let mut next = 0;
    while let Some(&edge) = queue.get(next) {
        next += 1;
        for check in checks.get(edge).iter().map(|&check| check as usize) {
            let own = || columns.get(check).iter().map(|&column| column as usize);
            if !std::mem::replace(&mut is_seen[check], true) && own().all(|column| load[column] < 2)
            {
                is_kept[check] = true;
                own().for_each(|column| load[column] += 1);
                queue.extend(own().filter(is_edge));
            }
        }
    }
    is_kept
}

/// The edges at each check, and last at the boundary. Of equal ones it prefers a column that is in
/// no other check.
fn graph(tanner: &Tanner, logical: &BitVec, is_kept: &[bool]) -> Vec<Vec<Edge>> {
    let boundary = is_kept.len();
    let mut edges = vec![Vec::new(); boundary + 1];
    let mut seen = FxHashSet::default();
    for wants_whole in [true, false] {
        for (column, checks) in tanner.checks_of.iter().enumerate() {
            let mut kept =
                checks.iter().map(|&check| check as usize).filter(|&check| is_kept[check]);
            let is_whole = kept.clone().count() == checks.len();
            let [a, b] = [(); 2].map(|()| kept.next().unwrap_or(boundary));
            let flips = logical.get(column);
            if is_whole == wants_whole && seen.insert((a, b, flips)) {
                edges[a].push(Edge { to: b, column, flips });
                edges[b].push(Edge { to: a, column, flips });
            }
        }
    }
    edges
}

/// The boundary, whose many edges later searches are then spared, and one end of each edge that
/// flips the logical.
fn roots(edges: &[Vec<Edge>]) -> impl Iterator<Item = usize> {
    let is_end = |at: usize| edges[at].iter().any(|edge| edge.flips && edge.to <= at);
    (0..edges.len()).rev().filter(move |&at| at + 1 == edges.len() || is_end(at))
}

/// How a search has come to a vertex.
#[derive(Clone, Copy)]
enum Path {
    Unseen,
    /// The edge back has the parity of the whole path.
    Found {
        distance: usize,
        back: Edge,
    },
    /// An earlier root, through which no shorter cycle can go.
    Removed,
}

/// The columns of the shortest closed walk through `root` that flips the logical, if it has fewer
/// than `upper`. It is two shortest paths that differ in parity, once an edge joins them.
fn shortest_cycle(
    edges: &[Vec<Edge>],
    root: usize,
    mut upper: usize,
    paths: &mut [Path],
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>> {
    paths[root] = Path::Found { distance: 0, back: Edge { to: root, column: 0, flips: false } };
    let mut queue = vec![root];
    let mut next = 0;
    let mut best = None;
    while let Some(&at) = queue.get(next)
        && let Path::Found { distance, back } = paths[at]
        && 2 * distance + 1 < upper
    {
        next += 1;
        meter.spend(edges[at].len() + 1)?;
        for edge in &edges[at] {
            let flips = back.flips ^ edge.flips;
            match paths[edge.to] {
                Path::Unseen => {
                    let back = Edge { to: at, column: edge.column, flips };
                    paths[edge.to] = Path::Found { distance: distance + 1, back };
                    queue.push(edge.to);
                }
                Path::Found { distance: other, back }
                    if back.flips != flips && distance + other + 1 < upper =>
                {
                    upper = distance + other + 1;
                    best = Some((at, *edge));
                }
                _ => {}
            }
        }
    }
    let cycle = best.map(|(at, edge)| {
        let mut cycle = vec![edge.column];
        for mut at in [at, edge.to] {
            while let Path::Found { distance: 1.., back } = paths[at] {
                cycle.push(back.column);
                at = back.to;
            }
        }
        cycle
    });
    for at in queue {
        paths[at] = Path::Unseen;
    }
    paths[root] = Path::Removed;
    Ok(cycle)
}
