//! Turning what was found on a zone graph into steps.
//!
//! The walk is legal and need not be shortest: between two things that matter it takes the
//! shortest way that changes nothing.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Move, Passage, Spot, Way, mark};

use super::flood::Flood;
use super::opening::Opening;
use super::scope::Scope;
use super::zone_graph::{Turn, ZoneGraph, ZonePassage};
use crate::inventory::Access;

/// A spot as a breadth-first search came to it.
#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    earlier: u32,
    way: Way,
}

pub(crate) struct Walk<'a> {
    graph: &'a ZoneGraph<'a>,
    /// Whether keys and switches that are no risk may be walked over, and left out of the row.
    ignores_safe_things: bool,
    /// The walkers' spots, and the items.
    pub(crate) row: Vec<u64>,
    pub(crate) moves: Vec<Move>,
    visits: Vec<Visit>,
    is_visited: Vec<bool>,
    meter: Meter<'a>,
}

impl<'a> Walk<'a> {
    /// From the start of the level.
    pub(crate) fn new(graph: &'a ZoneGraph<'a>, budget: &'a Budget) -> Result<Self, Exhausted> {
        let meter = budget.meter();
        let mut row = Vec::new();
        let inventory = &graph.inventory;
        let is_visited = meter.budget.filled(false, graph.zone_of.len())?;
        inventory.pack_row(&graph.level.start(), &mut row);
        Ok(Self {
            graph,
            ignores_safe_things: false,
            row,
            moves: Vec::new(),
            visits: Vec::new(),
            is_visited,
            meter,
        })
    }

    /// The walk that [follows](Self::follow) these turns.
    pub(crate) fn of(
        graph: &'a ZoneGraph<'a>,
        turns: &[Turn],
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        let mut walk = Self::new(graph, budget)?;
        walk.follow(turns).map(|()| walk)
    }

    /// Takes these turns, and nothing else that changes the items.
    pub(crate) fn follow(&mut self, turns: &[Turn]) -> Result<(), Exhausted> {
        turns
            .iter()
            .try_for_each(|&(walker, zone_passage)| self.take(walker, zone_passage, &|_, _| true))
    }

    /// Plays an opening. Whatever it walks over on the way, it also goes to.
    pub(crate) fn open(&mut self, opening: &Opening) -> Result<(), Exhausted> {
        self.ignores_safe_things = true;
        for &(walker, zone_passage) in &opening.turns {
            self.take_through(
                walker,
                zone_passage,
                &|zone| opening.is_entered[zone as usize],
                &|_, _| true,
            )?;
        }
        self.ignores_safe_things = false;
        Ok(())
    }

    /// Takes the turns between the stages of this scope, and picks up what lies in each.
    pub(crate) fn follow_collecting(
        &mut self,
        scope: Scope,
        turns: &[Turn],
    ) -> Result<(), Exhausted> {
        let mut scratch = self.meter.budget.meter();
        let mut ahead = Flood::new(self.graph, &mut scratch)?;
        let mut home = Flood::new(self.graph, &mut scratch)?;
        for turn in [None].into_iter().chain(turns.iter().copied().map(Some)) {
            self.follow(turn.as_slice())?;
            self.collect(scope, &mut ahead, &mut home)?;
        }
        Ok(())
    }

    /// Takes a passage between zones, by one of its steps that `is_wanted`.
    pub(crate) fn take(
        &mut self,
        walker: usize,
        zone_passage: &ZonePassage,
        is_wanted: &dyn Fn(Spot, Passage) -> bool,
    ) -> Result<(), Exhausted> {
        self.take_through(walker, zone_passage, &|_| true, is_wanted)
    }

    fn take_through(
        &mut self,
        walker: usize,
        zone_passage: &ZonePassage,
        may_enter: &dyn Fn(u32) -> bool,
        is_wanted: &dyn Fn(Spot, Passage) -> bool,
    ) -> Result<(), Exhausted> {
        let zone = |spot: Spot| self.graph.zone_of[spot as usize];
        let is_it = |from, passage: Passage, _: &[u64]| {
            (zone(from), zone(passage.to), passage.guard())
                == (zone_passage.from, zone_passage.to, zone_passage.guard)
                && is_wanted(from, passage)
        };
        let is_taken = self.go(walker, may_enter, &is_it)?;
        assert!(is_taken || self.is_finished(), "a passage is within reach of the zone before it");
        Ok(())
    }

    /// The moves, and then those to an exit that a walker can get to at no cost, if one is needed.
    pub(crate) fn finish(mut self) -> Result<Vec<Move>, Exhausted> {
        self.ignores_safe_things = true;
        for walker in 0..self.graph.level.walkers() {
            self.go(walker, &|_| true, &|_, _, _| false)?;
        }
        debug_assert!(self.is_finished());
        Ok(self.moves)
    }

    fn is_finished(&self) -> bool {
        self.graph.inventory.is_finished(self.graph.level, &self.row)
    }

    /// Picks up all that the walkers can fetch and come back from, the nearest first.
    fn collect(
        &mut self,
        scope: Scope,
        ahead: &mut Flood,
        home: &mut Flood,
    ) -> Result<(), Exhausted> {
        let graph = self.graph;
        let walkers = self.graph.level.walkers();
        let mut is_first = true;
        loop {
            let before = self.moves.len();
            for walker in 0..walkers {
                let here = graph.zone_of[self.row[walker] as usize];
                let items = &self.row[walkers..];
                if scope.is_halt(items, here) {
                    continue;
                }
                // A lone walker has kept to its home, so all that was ahead of it still is.
                if walkers > 1 || std::mem::take(&mut is_first) {
                    ahead.restart([here]);
                }
                ahead.retry(&mut self.meter, |zone_passage| {
                    scope.is_free(items, walker, zone_passage)
                })?;
                let changes = |items: &[u64], zone: u32| {
                    graph.inventory.changes(items, &graph.zone(zone).things)
                };
                if !ahead.zones().iter().any(|&zone| changes(items, zone)) {
                    continue;
                }
                home.restart([here]);
                home.spread_back(&mut self.meter, |zone_passage| {
                    ahead.has(zone_passage.from) && scope.is_free(items, walker, zone_passage)
                })?;
                let is_new = |_, passage: Passage, items: &[u64]| {
                    let zone = graph.zone_of[passage.to as usize];
                    home.has(zone)
                        && changes(items, zone)
                        && graph.inventory.access(items, passage.guard()) == Access::Free
                };
                let mut left = home.zones().iter().filter(|&&zone| changes(items, zone)).count();
                while left > 0 && self.go(walker, &|zone| home.has(zone), &is_new)? {
                    left -= 1;
                }
            }
            if self.moves.len() == before {
                return Ok(());
            }
        }
    }

    /// Walks by free steps that change nothing, through zones that it `may_enter`, to the nearest
    /// step that `is_last`, and takes that too. Where there is none it goes to an exit that ends
    /// the walk, if it can and may. False if it has taken no step that is last.
    fn go(
        &mut self,
        walker: usize,
        may_enter: &dyn Fn(u32) -> bool,
        is_last: &dyn Fn(Spot, Passage, &[u64]) -> bool,
    ) -> Result<bool, Exhausted> {
        let graph = self.graph;
        let level = self.graph.level;
        if self.is_finished() {
            return Ok(false);
        }
        let start = self.row[walker] as Spot;
        let items = &self.row[level.walkers()..];
        let may_end = graph.inventory.meets_goal(items, true);
        self.visits.drain(..).for_each(|visit| self.is_visited[visit.spot as usize] = false);
        self.meter.budget.push(&mut self.visits, Visit { spot: start, earlier: 0, way: 0 })?;
        self.is_visited[start as usize] = true;
        let mut next = 0;
        let mut last = None;
        let mut way_out = None;
        while let (Some(&Visit { spot, .. }), None) = (self.visits.get(next), last) {
            self.meter.spend(8)?;
            for passage in level.ways(walker, spot) {
                let to = passage.to;
                let zone = graph.zone_of[passage.to as usize];
                if is_last(spot, passage, items) {
                    last = Some((next, passage));
                    break;
                } else if self.is_visited[to as usize]
                    || graph.inventory.access(items, passage.guard()) != Access::Free
                {
                    continue;
                }
                let counts = !self.ignores_safe_things || graph.zone(zone).is_risky;
                if may_end && level.has(to, mark::EXIT) {
                    way_out = way_out.or(may_enter(zone).then_some((next, passage)));
                } else if may_enter(zone)
                    && !(counts && graph.inventory.changes(items, &graph.zone(zone).things))
                {
                    self.is_visited[to as usize] = true;
                    self.meter.budget.push(
                        &mut self.visits,
                        Visit { spot: to, earlier: next as u32, way: passage.way },
                    )?;
                }
            }
            next += 1;
        }
        last.or(way_out).map(|(visit, passage)| self.arrive(walker, visit, passage)).transpose()?;
        Ok(last.is_some())
    }

    /// Goes to a visit of the last search, and takes a passage from there.
    fn arrive(&mut self, walker: usize, mut visit: usize, last: Passage) -> Result<(), Exhausted> {
        let graph = self.graph;
        let first = self.moves.len();
        let mut way = last.way;
        loop {
            self.meter.budget.push(&mut self.moves, Move { walker: walker as u32, way })?;
            if visit == 0 {
                break;
            }
            way = self.visits[visit].way;
            visit = self.visits[visit].earlier as usize;
        }
        self.moves[first..].reverse();
        let (walkers, items) = self.row.split_at_mut(graph.level.walkers());
        walkers[walker] = last.to.into();
        graph.inventory.pay(items, last.doors);
        graph.collect(items, graph.zone_of[last.to as usize]);
        Ok(())
    }
}
