//! The shortest walks from one thing that matters to the next, found when they are first asked for.

use std::ops::Range;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Goal, Passage, Spot, Way, mark};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tracking::Tracking;
use crate::inventory::Asks;
use crate::reach::zone_graph::ZoneGraph;

/// A shortest walk on which nothing that is tracked happens before the last step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg<'a> {
    pub(super) steps: usize,
    pub(super) last: Passage<'a>,
    pub(super) is_drop: bool,
    /// Whether other legs stop short at its last step. If not, it is here only as a drop.
    pub(super) is_stop: bool,
    /// The visit from which the last step is taken.
    visit: u32,
}

/// With more points than this, a bound costs more than it saves.
const MOST_POINTS: usize = 256;

/// All the legs of a level with one walker. Its *points* are the start and their ends.
#[derive(Debug)]
pub(super) struct Network<'a> {
    pub(super) points: FxHashMap<Spot, usize>,
    /// In the order of the points that they leave.
    pub(super) spans: Vec<Span<'a>>,
    /// Each key of a spent kind, with its point.
    pub(super) keys: Vec<(u32, usize)>,
    pub(super) is_grid: bool,
}

/// A leg between two points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span<'a> {
    pub(super) ends: [usize; 2],
    pub(super) steps: usize,
    pub(super) doors: &'a [u32],
}

/// A spot as a breadth-first search came to it.
#[derive(Clone, Copy, Debug)]
struct Visit {
    spot: Spot,
    earlier: u32,
    way: Way,
}

/// The legs of a level in which the keys and doors of the kinds that are not tracked are floor.
#[derive(Debug)]
pub(super) struct Legs<'a> {
    pub(super) graph: &'a ZoneGraph<'a>,
    pub(super) tracking: &'a Tracking<'a>,
    found: Vec<Leg<'a>>,
    leaving: FxHashMap<Spot, Range<u32>>,
    visits: Vec<Visit>,
    is_visited: Vec<bool>,
    meter: Meter<'a>,
}

impl<'a> Legs<'a> {
    pub(super) fn new(
        graph: &'a ZoneGraph<'a>,
        tracking: &'a Tracking<'a>,
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        let meter = budget.checked_meter()?;
        let is_visited = meter.budget.filled(false, graph.zone_of.len())?;
        let (found, leaving, visits) = Default::default();
        Ok(Self { graph, tracking, found, leaving, visits, is_visited, meter })
    }

    pub(super) fn leg(&self, leg: u32) -> Leg<'a> {
        self.found[leg as usize]
    }

    /// The numbers of the legs from a spot, the shortest first.
    pub(super) fn leaving(&mut self, spot: Spot) -> Result<Range<u32>, Exhausted> {
        if let Some(legs) = self.leaving.get(&spot) {
            return Ok(legs.clone());
        }
        let first = self.found.len() as u32;
        let legs = self.find_legs(spot)?;
        self.meter.budget.reserve(&mut self.found, legs.len())?;
        self.found.extend(legs);
        self.leaving.insert(spot, first..self.found.len() as u32);
        Ok(first..self.found.len() as u32)
    }

    /// `None` if it would be too large.
    pub(super) fn network(&mut self) -> Result<Option<Network<'a>>, Exhausted> {
        let level = self.graph.level;
        let spent = self.graph.inventory.spent();
        let mut spots = vec![level.starts[0]];
        let mut points = FxHashMap::from_iter([(spots[0], 0)]);
        let mut spans = Vec::new();
        let mut from = 0;
        while let Some(&spot) = spots.get(from) {
            for number in self.leaving(spot)? {
                let leg = self.leg(number);
                let to = *points.entry(leg.last.to).or_insert(spots.len());
                spots.extend((to == spots.len()).then_some(leg.last.to));
                let span = Span { ends: [from, to], steps: leg.steps, doors: leg.last.doors };
                self.meter.budget.push(&mut spans, span)?;
            }
            if spots.len() > MOST_POINTS {
                return Ok(None);
            }
            from += 1;
        }
        let keys = (0..).zip(&level.keys).filter(|(_, key)| spent.contains(key.kind));
        let keys = keys.filter_map(|(index, key)| Some((index, *points.get(&key.spot)?))).collect();
        Ok(Some(Network { points, spans, keys, is_grid: level.grid().is_some() }))
    }

    /// The steps of a leg from a spot, the last first.
    pub(super) fn retrace(&mut self, from: Spot, leg: Leg) -> Result<Vec<Way>, Exhausted> {
        self.find_legs(from)?;
        let visit = |number: u32| self.visits[number as usize];
        let visits = std::iter::successors(Some(visit(leg.visit)), |at| Some(visit(at.earlier)));
        Ok([leg.last.way].into_iter().chain(visits.map(|at| at.way)).take(leg.steps).collect())
    }

    fn find_legs(&mut self, from: Spot) -> Result<Vec<Leg<'a>>, Exhausted> {
        let ZoneGraph { level, zone_of, .. } = self.graph;
        self.visits.drain(..).for_each(|visit| self.is_visited[visit.spot as usize] = false);
        self.visit(Visit { spot: from, earlier: 0, way: 0 })?;
        let mut legs = Vec::new();
        let mut ends = FxHashSet::default();
        let mut visit = 0;
        let mut steps = 1;
        let mut first_further = 1;
        while let Some(&Visit { spot, .. }) = self.visits.get(visit as usize) {
            if visit == first_further {
                steps += 1;
                first_further = self.visits.len() as u32;
            }
            for last in level.ways(0, spot) {
                self.meter.spend(1)?;
                if level.goal == Goal::Exit && level.has(last.to, mark::EXIT) {
                    continue;
                }
                let zones = (zone_of[spot as usize], zone_of[last.to as usize]);
                let is_drop = zones.0 != zones.1
                    && self
                        .graph
                        .between(zones.0, zones.1)
                        .any(|zone_passage| self.graph.passage(zone_passage).is_drop);
                let is_stop = self.is_stop(spot, last);
                // Of the drops into one zone, none loses the level that the nearest does not.
                let end = if is_stop {
                    (last.to, Some((last.guard(), is_drop)))
                } else {
                    (zones.1, None)
                };
                if (is_stop || is_drop) && ends.insert(end) {
                    legs.push(Leg { steps, last, is_drop, is_stop, visit });
                }
                if !is_stop {
                    self.visit(Visit { spot: last.to, earlier: visit, way: last.way })?;
                }
            }
            visit += 1;
        }
        Ok(legs)
    }

    #[inline]
    fn visit(&mut self, visit: Visit) -> Result<(), Exhausted> {
        if !self.is_visited[visit.spot as usize] {
            self.meter.budget.push(&mut self.visits, visit)?;
            self.is_visited[visit.spot as usize] = true;
        }
        Ok(())
    }

    #[inline]
    fn is_stop(&self, from: Spot, passage: Passage) -> bool {
        let level = self.graph.level;
        let touches_exit = || level.has(from, mark::EXIT) || level.has(passage.to, mark::EXIT);
        self.tracking.inventory.asks(passage.guard()) != Some(Asks::NOTHING)
            || self.tracking.counts[self.graph.zone_of[passage.to as usize] as usize]
            || (level.goal.needs_keys() && level.goal.needs_exit() && touches_exit())
    }
}
