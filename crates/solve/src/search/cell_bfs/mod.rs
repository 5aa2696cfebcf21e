//! Breadth-first search over (place, kinds held), for one walker whose keys are kept.
//!
//! More keys never hurt, so a state is useless once a superset of its keys has reached its place
//! no later. Six kinds make 64 key sets, so one word for each place can say which sets are
//! useless there. A door starts with those that lack its key, which leaves one test and no
//! branch for each neighbour.

mod seen;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Move, Passage, Spot, Way, mark};
use seen::Seen;

use super::dead_ends::{KEPT, way_on};
use super::round::{Outcome, Round};
use super::terrain::{ROUGH, Terrain};
use crate::inventory::Access;

/// The most bits whose sets fit in a word.
pub(super) const MOST_BITS: u32 = 6;
/// How many entries are expanded between two looks at the queue's room.
const BATCH: usize = 128;

pub(super) fn search(round: &Round, budget: &Budget) -> Result<Outcome, Exhausted> {
    let meter = budget.meter();
    let seen = Seen::new(round, meter.budget)?;
    let queue = vec![Entry::new(round.from.walkers[0], 0, 0)];
    let held = vec![round.items[0] as u8];
    Ok(CellBfs { round, terrain: round.terrain, seen, queue, held, meter }.run())
}

/// A step to a place, in one word. It holds what its parent came to hold.
#[derive(Clone, Copy, Default)]
struct Entry(u64);

impl Entry {
    const MOST: usize = 1 << 30;

    /// Of the way only a direction is kept.
    fn new(spot: Spot, parent: usize, way: Way) -> Self {
        Self(u64::from(spot) | u64::from(way & 3) << 32 | (parent as u64) << 34)
    }

    /// What a step adds to an entry whose way is 0.
    fn step(offset: Spot, way: Way) -> i64 {
        i64::from(offset as i32) + (i64::from(way) << 32)
    }

    fn after(self, step: i64) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    fn spot(self) -> Spot {
        self.0 as Spot
    }

    fn way(self) -> Way {
        (self.0 >> 32) as Way & 3
    }

    fn parent(self) -> usize {
        (self.0 >> 34) as usize
    }
}

/// The part of the queue that waits.
#[derive(Clone, Copy)]
struct Span {
    next: usize,
    len: usize,
}

/// The goal: to stand on a mark with these kinds.
#[derive(Clone, Copy)]
struct Target {
    at: u8,
    kinds: u8,
}

impl Target {
    fn is_met(self, marks: u8, held: u8) -> bool {
        self.kinds & !held == 0 && marks & self.at != 0
    }
}

struct CellBfs<'a> {
    round: &'a Round<'a>,
    terrain: &'a Terrain<'a>,
    seen: Seen,
    /// Longer than what it holds, so that an entry can be written before it is known to count.
    queue: Vec<Entry>,
    /// For each entry that has been taken, what it holds with the keys of its place.
    held: Vec<u8>,
    meter: Meter<'a>,
}

impl CellBfs<'_> {
    fn run(mut self) -> Outcome {
        let mut span = Span { next: 0, len: 1 };
        match self.find_goal(&mut span) {
            Ok(found) => Outcome { moves: found.then(|| self.trace(span.next)), stopped: None },
            Err(reason) => {
                Outcome { moves: None, stopped: Some((reason, self.trace(span.next).len())) }
            }
        }
    }

    /// Moves the span on to the first entry that meets the goal, if there is one.
    fn find_goal(&mut self, span: &mut Span) -> Result<bool, Exhausted> {
        // Where an exit is wanted, the goal is met only there.
        let at = if self.round.level.goal.needs_exit() { mark::EXIT } else { mark::KEY };
        let goal = Target { at, kinds: self.round.inventory.goal_asks() as u8 };
        while span.next < span.len {
            self.meter.progress(BATCH, "states", span.next)?;
            self.make_room(span.len, 4 * BATCH)?;
            let spread = if self.terrain.is_maze { spread::<true> } else { spread::<false> };
            if spread(self.terrain, &mut self.seen, &mut self.queue, &mut self.held, span, goal) {
                let spot = self.queue[span.next].spot();
                if goal.is_met(self.terrain.marks[spot as usize], self.held[span.next]) {
                    return Ok(true);
                }
                self.follow_passages(span)?;
            }
        }
        Ok(false)
    }

    fn make_room(&mut self, len: usize, more: usize) -> Result<(), Exhausted> {
        if len + more > self.queue.len() {
            let size = Some(len + 2 * more)
                .filter(|&size| size <= Entry::MOST)
                .ok_or(Exhausted::Memory)?;
            let lacking = size.max(self.terrain.marks.len()) - self.queue.len();
            self.meter.budget.reserve(&mut self.queue, lacking)?;
            self.meter.budget.reserve(&mut self.held, lacking + 1)?;
            self.queue.resize(size, Entry::default());
            self.held.resize(size, 0);
        }
        Ok(())
    }

    /// Expands the next entry, whose place is rough.
    fn follow_passages(&mut self, span: &mut Span) -> Result<(), Exhausted> {
        let held = self.held[span.next];
        for passage in self.round.level.passages(self.queue[span.next].spot()) {
            self.make_room(span.len, 1)?;
            let is_open = !self.terrain.has(passage.to, mark::WALL) && self.opens(passage, held);
            if is_open && self.seen.admit(passage.to, held) {
                self.queue[span.len] = Entry::new(passage.to, span.next, passage.way);
                span.len += 1;
            }
        }
        span.next += 1;
        Ok(())
    }

    fn opens(&self, passage: Passage, held: u8) -> bool {
        self.round.inventory.access(&[held.into()], passage.guard()) != Access::Shut
    }

    fn trace(&self, mut index: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(index.min(1024));
        let is_grid = self.round.level.grid().is_some();
        while index != 0 {
            let entry = self.queue[index];
            index = entry.parent();
            let way = if is_grid {
                entry.way()
            } else {
                let opens = |passage: Passage| self.opens(passage, self.held[index]);
                let way = self.terrain.find_way(self.queue[index].spot(), entry.spot(), opens);
                way.expect("this step was taken")
            };
            moves.push(Move { walker: 0, way });
        }
        moves.reverse();
        moves
    }
}

/// Expands a batch of entries. True if it halts early, at one that is rough or meets the goal.
///
/// Turning back with the same keys is useless, which leaves one way on in a corridor and three
/// elsewhere. Only a `MAZE` has so many corridors that it pays to look for them.
#[inline(never)]
fn spread<const MAZE: bool>(
    terrain: &Terrain,
    seen: &mut Seen,
    queue: &mut [Entry],
    holds: &mut [u8],
    span: &mut Span,
    goal: Target,
) -> bool {
    let openings = &terrain.openings[..];
    let holds = &mut holds[..queue.len()];
    let steps: [i64; 4] = std::array::from_fn(|way| Entry::step(terrain.offsets[way], way as Way));
    // Where steps alternate between two colours of cell, none is queued in two layers in a row.
    let alternates = terrain.level.grid().is_some_and(|grid| grid.portals.is_empty());
    let Span { mut next, mut len } = *span;
    let end = next + BATCH;
    let mut halts = false;
    while next < end && next < len {
        let spot = queue[next].spot();
        let way = queue[next].way();
        let mut held = holds[queue[next].parent()];
        let open = openings[spot as usize];
        let here = Entry::new(spot, next, 0);
        let mut go = |seen: &mut Seen, held, way: Way, is_open: u8| {
            let entry = here.after(steps[way as usize & 3]);
            queue[len] = entry;
            len += usize::from(u8::from(seen.admit(entry.spot(), held)) & is_open);
        };
        if MAZE && let Some(on) = way_on(open, way) {
            let entry = here.after(steps[on as usize & 3]);
            // Nearly always true, so a branch spares the next entry from waiting for the test.
            if seen.admit(entry.spot(), held) {
                queue[len] = entry;
                len += 1;
            }
        } else if open & KEPT != 0 {
            held |= seen.keys_at(spot);
            halts = terrain.has(spot, ROUGH) || goal.is_met(terrain.marks[spot as usize], held);
            if halts {
                holds[next] = held;
                break;
            }
            (0..4).for_each(|way| go(seen, held, way, open >> way));
        } else if !(alternates && seen.is_dominated(spot, held)) {
            go(seen, held, way, open >> way);
            go(seen, held, way ^ 2, open >> (way ^ 2));
            go(seen, held, way ^ 3, open >> (way ^ 3));
        }
        holds[next] = held;
        next += 1;
    }
    *span = Span { next, len };
    halts
}
