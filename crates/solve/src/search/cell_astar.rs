//! A* over (place, kinds held), for one walker among many keys of many kinds, all kept.
//!
//! The bound is the distance to an exit with every door open, so the search keeps to the cells of
//! nearly shortest routes, and among equals it goes on from the latest. That bound depends on the
//! place alone, so a place's states are taken in the order of their steps, and one is useless if
//! an earlier one there holds all of its keys.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Move, Spot, Way, mark};

use super::bfs_queue::BfsQueue;
use super::round::{Outcome, Round};
use super::terrain::Terrain;
use crate::inventory::Access;

const NO_WAY: u32 = u32::MAX;

pub(super) fn search(round: &Round, budget: &Budget) -> Result<Outcome, Exhausted> {
    let mut meter = budget.meter();
    let to_exit = distances_to_exit(round.terrain, &mut meter)?;
    let latest = meter.budget.filled(0, round.terrain.marks.len())?;
    let visits = vec![Visit { held: round.items[0], ..Visit::default() }];
    let mut search = CellAstar { round, to_exit, latest, visits, least: 0, meter };
    Ok(match search.run() {
        Ok(moves) => Outcome { moves, stopped: None },
        Err(reason) => Outcome { moves: None, stopped: Some((reason, search.least)) },
    })
}

/// For each place a bound on its steps to an exit, which differs by at most 1 across a passage.
fn distances_to_exit(terrain: &Terrain, meter: &mut Meter) -> Result<Vec<u32>, Exhausted> {
    let level = terrain.level;
    if !level.goal.needs_exit() || level.grid().is_none_or(|grid| !grid.portals.is_empty()) {
        return meter.budget.filled(0, terrain.marks.len());
    }
    let mut distances = meter.budget.filled(NO_WAY, terrain.marks.len())?;
    let mut queue = BfsQueue::new(terrain, meter.budget)?;
    level.exits.iter().for_each(|&exit| queue.visit([exit]));
    let mut next = 0;
    let mut steps = 0;
    while next < queue.queued().len() {
        for &spot in &queue.queued()[next..] {
            distances[spot as usize] = steps;
        }
        meter.spend(queue.queued().len() - next)?;
        next = queue.spread(next..queue.queued().len(), 0);
        steps += 1;
    }
    Ok(distances)
}

/// A step to a place from a visit.
#[derive(Clone, Copy, Default)]
struct Step {
    to: Spot,
    parent: u32,
    way: Way,
}

/// A state that was of use. The visit 0 is none, and is the parent of the first.
#[derive(Clone, Copy, Default)]
struct Visit {
    step: Step,
    held: u64,
    /// The visit to the same place before it.
    earlier: u32,
}

struct CellAstar<'a> {
    round: &'a Round<'a>,
    to_exit: Vec<u32>,
    /// The latest visit to each place.
    latest: Vec<u32>,
    visits: Vec<Visit>,
    /// No route has fewer steps.
    least: usize,
    meter: Meter<'a>,
}

impl CellAstar<'_> {
    fn run(&mut self) -> Result<Option<Vec<Move>>, Exhausted> {
        let round = self.round;
        let start = self.round.from.walkers[0];
        self.least = self.to_exit[start as usize] as usize;
        // The steps on routes of at least `least`, of one more, and of two more.
        let mut waiting = [vec![Step { to: start, parent: 0, way: 0 }], Vec::new(), Vec::new()];
        while waiting.iter().any(|steps| !steps.is_empty()) {
            while let Some(step) = waiting[0].pop() {
                let Some(held) = self.visit(step)? else { continue };
                if round.inventory.meets_goal(&[held], round.terrain.has(step.to, mark::EXIT)) {
                    return Ok(Some(self.trace(step)));
                }
                let parent = self.visits.len() as u32 - 1;
                for passage in round.level.passages(step.to) {
                    let to = passage.to;
                    let way = passage.way;
                    if round.inventory.access(&[held], passage.guard()) != Access::Shut
                        && !round.terrain.has(to, mark::WALL)
                        && self.to_exit[to as usize] != NO_WAY
                    {
                        let detour = self.to_exit[to as usize] + 1 - self.to_exit[step.to as usize];
                        self.meter
                            .budget
                            .push(&mut waiting[detour as usize], Step { to, parent, way })?;
                    }
                }
            }
            waiting.rotate_left(1);
            self.least += 1;
        }
        Ok(None)
    }

    /// Takes a step and gives the kinds then held, unless an earlier visit held them all.
    fn visit(&mut self, step: Step) -> Result<Option<u64>, Exhausted> {
        let held = self.visits[step.parent as usize].held | self.round.gives(step.to);
        let mut later = None;
        let mut index = self.latest[step.to as usize];
        self.meter.progress(4, "states", self.visits.len())?;
        while index != 0 {
            let Visit { held: then, earlier, .. } = self.visits[index as usize];
            if held & !then == 0 {
                return Ok(None);
            }
            // Its subsets leave the list: it answers for them, or a superset of it does.
            match later {
                _ if then & !held != 0 => later = Some(index as usize),
                Some(later) => self.visits[later].earlier = earlier,
                None => self.latest[step.to as usize] = earlier,
            }
            index = earlier;
            self.meter.spend(1)?;
        }
        let index = u32::try_from(self.visits.len()).map_err(|_| Exhausted::Memory)?;
        let earlier = std::mem::replace(&mut self.latest[step.to as usize], index);
        self.meter.budget.push(&mut self.visits, Visit { step, held, earlier })?;
        Ok(Some(held))
    }

    fn trace(&self, last: Step) -> Vec<Move> {
        let steps =
            std::iter::successors(Some(last), |step| Some(self.visits[step.parent as usize].step));
        let steps = steps.take_while(|step| step.parent != 0);
        let mut moves: Vec<_> = steps.map(|step| Move { walker: 0, way: step.way }).collect();
        moves.reverse();
        moves
    }
}
