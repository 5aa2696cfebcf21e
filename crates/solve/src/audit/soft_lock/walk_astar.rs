//! A* for the nearest lost state, a [leg](super::legs) at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Move, Spot, mark};

use super::legs::{Leg, Legs};
use super::tracking::Found;
use crate::inventory::Access;
use crate::row_table::RowTable;

/// So many positions are tried before the dear bounds are. Checking builds try those on small levels too.
const CHEAP_POSITIONS: usize = if cfg!(debug_assertions) { 1 } else { 256 };

/// A state of a search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position<'a> {
    /// Which of the losses's aims the walk has.
    pub(super) aim: usize,
    pub(super) walkers: &'a [u64],
    pub(super) items: &'a [u64],
}

/// The lost states that a search is after.
pub(super) trait Losses {
    /// Into how many aims they fall. Each aim has a walk of its own from the start.
    fn aims(&self) -> usize;

    /// Whether a walk may open these doors.
    fn allows(&self, aim: usize, doors: &[u32]) -> bool;

    /// A number of steps that no walk from here to its aim can beat.
    fn bound(&mut self, at: Position) -> usize;

    /// Another that costs far more, and is of use only if it is above the one that is `known`. It is
    /// told the numbers of the position and of the one before it.
    fn costly_bound(
        &mut self,
        _: Position,
        _position: u32,
        _before: u32,
        known: usize,
    ) -> Result<usize, Exhausted> {
        Ok(known)
    }

    /// Whether the level is lost. This is asked after each drop, payment and risk.
    fn is_lost(&mut self, at: Position) -> Result<bool, Exhausted>;
}

/// The last leg of the shortest known walk to a position.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    steps: usize,
    from: u32,
    walker: u32,
    leg: u32,
}

/// Finds a shortest walk to the losses, going on from at most `effort` positions.
pub(super) fn walk_astar(
    legs: &mut Legs,
    losses: &mut dyn Losses,
    effort: usize,
    budget: &Budget,
) -> Result<Found, Exhausted> {
    let graph = legs.graph;
    let mut search = WalkAstar {
        rows: RowTable::new(1 + graph.start.len()),
        arrivals: Vec::new(),
        queue: BinaryHeap::new(),
        best: None,
        meter: budget.checked_meter()?,
        legs,
        losses,
    };
    let mut row = vec![0];
    row.extend(graph.level.starts.iter().map(|&spot| u64::from(spot)));
    row.extend(&graph.start[graph.level.walkers()..]);
    for aim in 0..search.losses.aims() {
        row[0] = aim as u64;
        search.arrive(&row, Arrival { steps: 0, from: 0, walker: 0, leg: 0 }, 0)?;
    }
    for done in 0..effort {
        match search.queue.pop() {
            Some((Reverse(least), steps, position)) if search.would_be_best(least) => {
                let Arrival { steps: fewest, from, .. } = search.arrivals[position as usize];
                let mut left = least - steps;
                if steps == fewest && done >= CHEAP_POSITIONS {
                    let at = search.position(search.rows.row(position));
                    let before = if steps == 0 { position } else { from };
                    left = search.losses.costly_bound(at, position, before, left)?;
                }
                if steps + left > least {
                    search.queue.push((Reverse(steps + left), steps, position));
                } else if steps == fewest {
                    search.go_on_from(position, least)?;
                }
            }
            _ => return search.best.map_or(Ok(Found::Nothing), |last| search.retrace(last)),
        }
        search.meter.progress(8, "states", done)?;
    }
    Ok(Found::GaveUp)
}

struct WalkAstar<'a, 'b> {
    legs: &'a mut Legs<'b>,
    losses: &'a mut dyn Losses,
    /// Each position: its aim, the walkers' spots, and the inventory.
    rows: RowTable,
    arrivals: Vec<Arrival>,
    /// The fewest steps that a walk by way of a position could take, the steps to it, and it.
    queue: BinaryHeap<(Reverse<usize>, usize, u32)>,
    best: Option<Arrival>,
    meter: Meter<'a>,
}

impl WalkAstar<'_, '_> {
    fn would_be_best(&self, steps: usize) -> bool {
        self.best.is_none_or(|best| steps < best.steps)
    }

    fn position<'r>(&self, row: &'r [u64]) -> Position<'r> {
        let (walkers, items) = row[1..].split_at(self.legs.graph.level.walkers());
        Position { aim: row[0] as usize, walkers, items }
    }

    /// No walk by way of that position takes fewer than `least` steps.
    fn go_on_from(&mut self, from: u32, least: usize) -> Result<(), Exhausted> {
        let before = self.rows.row(from).to_vec();
        let mut row = before.clone();
        let steps = self.arrivals[from as usize].steps;
        let walkers = self.position(&before).walkers;
        for (walker, &spot) in (0..).zip(walkers) {
            for number in self.legs.leaving(spot as Spot)? {
                let leg = self.legs.leg(number);
                let arrival = Arrival { steps: steps + leg.steps, from, walker, leg: number };
                if !self.would_be_best(arrival.steps) {
                    break;
                }
                self.meter.spend(16 + row.len())?;
                row.copy_from_slice(&before);
                let Some(access) = self.take(&mut row, walker as usize, leg) else { continue };
                let position = self.position(&row);
                let graph = self.legs.graph;
                let is_risky = graph.zone(graph.zone_of[leg.last.to as usize]).is_risky;
                if (leg.is_drop || is_risky || access == Access::Paid)
                    && self.losses.is_lost(position)?
                {
                    self.best = Some(arrival);
                } else if leg.is_stop || walkers.len() > 1 {
                    // A walker may stay where it has dropped while the others lose the level.
                    self.arrive(&row, arrival, least)?;
                }
            }
        }
        Ok(())
    }

    /// Walks a leg, unless it is shut, forbidden or ends at the goal.
    fn take(&self, row: &mut [u64], walker: usize, leg: Leg) -> Option<Access> {
        let graph = self.legs.graph;
        let aim = row[0] as usize;
        let (walkers, items) = row[1..].split_at_mut(graph.level.walkers());
        let access = self.legs.tracking.inventory.access(items, leg.last.guard());
        match access {
            Access::Free => {}
            Access::Paid if self.losses.allows(aim, leg.last.doors) => {
                graph.inventory.pay(items, leg.last.doors);
            }
            Access::Paid | Access::Shut => return None,
        }
        walkers[walker] = leg.last.to.into();
        graph.collect(items, graph.zone_of[leg.last.to as usize]);
        let is_on_exit = walkers.iter().any(|&spot| graph.level.has(spot as Spot, mark::EXIT));
        (!graph.inventory.meets_goal(items, is_on_exit)).then_some(access)
    }

    fn arrive(&mut self, row: &[u64], arrival: Arrival, least: usize) -> Result<(), Exhausted> {
        let (position, is_new) = self.rows.insert(row, self.meter.budget)?;
        if is_new {
            self.meter.budget.push(&mut self.arrivals, arrival)?;
        } else if arrival.steps < self.arrivals[position as usize].steps {
            self.arrivals[position as usize] = arrival;
        } else {
            return Ok(());
        }
        self.meter.spend(64)?;
        let least = least.max(arrival.steps + self.losses.bound(self.position(row)));
        if self.queue.len() == self.queue.capacity() {
            let more = self.queue.len().max(64);
            self.meter.budget.ensure_room(more * size_of::<(usize, usize, u32)>())?;
            self.queue.reserve_exact(more);
        }
        self.queue.push((Reverse(least), arrival.steps, position));
        Ok(())
    }

    fn retrace(&mut self, mut arrival: Arrival) -> Result<Found, Exhausted> {
        let mut moves = Vec::new();
        while arrival.steps > 0 {
            let Arrival { from, walker, leg, .. } = arrival;
            let spot = self.position(self.rows.row(from)).walkers[walker as usize];
            let ways = self.legs.retrace(spot as Spot, self.legs.leg(leg))?;
            moves.extend(ways.into_iter().map(|way| Move { walker, way }));
            arrival = self.arrivals[from as usize];
        }
        moves.reverse();
        Ok(Found::Walk(moves))
    }
}
