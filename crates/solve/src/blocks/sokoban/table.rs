//! The layouts that the two sides have met, and the way back from where they meet.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use super::Cells;
use super::board::{BACKWARDS, Board, FORWARDS, Shove, Side};

pub(super) struct Layout<const WORDS: usize> {
    pub(super) blocks: Cells<WORDS>,
    /// For each side, the cells on which it has had the walker.
    pub(super) seen: [Cells<WORDS>; 2],
    /// For each side, the index of its last arrival; 0 if there is none.
    last_arrival: [u32; 2],
}

/// A push or a pull that has led to a state for the first time. Walks are not stored.
#[derive(Clone, Copy, Default)]
struct Arrival {
    /// The index of the one before, of the same layout and side.
    earlier: u32,
    steps: u32,
    walker: u16,
    direction: u8,
}

/// The direction of the arrival with which the forward side begins.
const NO_DIRECTION: usize = 4;

pub(super) struct Table<'a, const WORDS: usize> {
    board: &'a Board<WORDS>,
    /// The first two are those from which the sides set out.
    pub(super) layouts: Vec<Layout<WORDS>>,
    /// By the high bits of a hash, with linear probing: 0, or an index plus one under the hash's low bits.
    slots: Vec<u64>,
    arrivals: Vec<Arrival>,
}

impl<'a, const WORDS: usize> Table<'a, WORDS> {
    pub(super) fn new(board: &'a Board<WORDS>, budget: &Budget) -> Result<Self, Exhausted> {
        let mut table = Self {
            board,
            layouts: Vec::with_capacity(2048),
            slots: vec![0; 8192],
            arrivals: Vec::with_capacity(4096),
        };
        table.arrivals.push(Arrival::default());
        for blocks in board.layouts {
            let slot = table.find(blocks).expect_err("the goal is not met at first");
            table.add(blocks, slot, budget)?;
        }
        table.note(FORWARDS, 0, board.walker, NO_DIRECTION, 0, budget)?;
        Ok(table)
    }

    /// The number of a layout, which is added if it is new; `None` if it is dead.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the side must be a constant here")]
    pub(super) fn number(
        &mut self,
        side: Side,
        blocks: Cells<WORDS>,
        budget: &Budget,
    ) -> Result<Option<usize>, Exhausted> {
        match self.find(blocks) {
            Ok(number) => Ok(Some(number)),
            Err(_) if self.board.is_dead(side, blocks) => Ok(None),
            Err(slot) => self.add(blocks, slot, budget).map(Some),
        }
    }

    /// The number of a layout, or else the slot for it.
    #[inline]
    fn find(&self, blocks: Cells<WORDS>) -> Result<usize, usize> {
        let hash = blocks.hash();
        let mut slot = self.first_slot(hash);
        loop {
            let entry = self.slots[slot];
            let number = (entry as u32).wrapping_sub(1) as usize;
            if entry == 0 {
                return Err(slot);
            } else if entry >> 32 == hash >> 32 && self.layouts[number].blocks == blocks {
                return Ok(number);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    fn first_slot(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    fn add(
        &mut self,
        blocks: Cells<WORDS>,
        slot: usize,
        budget: &Budget,
    ) -> Result<usize, Exhausted> {
        let layout = Layout { blocks, seen: [Cells::NONE; 2], last_arrival: [0; 2] };
        budget.push(&mut self.layouts, layout)?;
        self.slots[slot] = blocks.hash() >> 32 << 32 | self.layouts.len() as u64;
        if 2 * self.layouts.len() > self.slots.len() {
            self.grow(budget)?;
        }
        Ok(self.layouts.len() - 1)
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        if self.layouts.len() > 1 << 30 {
            return Err(Exhausted::Memory);
        }
        let larger = budget.filled(0, 2 * self.slots.len())?;
        for entry in std::mem::replace(&mut self.slots, larger) {
            if entry != 0 {
                let mut slot = self.first_slot(entry);
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & (self.slots.len() - 1);
                }
                self.slots[slot] = entry;
            }
        }
        Ok(())
    }

    /// Notes that a side has come to a layout by moving a block in a direction, after so many steps.
    #[inline]
    pub(super) fn note(
        &mut self,
        side: Side,
        layout: usize,
        walker: usize,
        direction: usize,
        steps: u32,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let index = u32::try_from(self.arrivals.len()).map_err(|_| Exhausted::Memory)?;
        let earlier = std::mem::replace(&mut self.layouts[layout].last_arrival[side], index);
        let arrival = Arrival { earlier, steps, walker: walker as u16, direction: direction as u8 };
        budget.push(&mut self.arrivals, arrival)
    }

    /// The route through a state that both sides have seen.
    pub(super) fn route_through(&self, meeting: Shove<WORDS>) -> Vec<Move> {
        let before = self.way_back(FORWARDS, meeting).into_iter().rev().map(|way| way ^ 1);
        let ways = before.chain(self.way_back(BACKWARDS, meeting));
        ways.map(|way| Move { walker: 0, way: way as u32 }).collect()
    }

    /// The directions in which the walker undoes what a side has done.
    fn way_back(&self, side: Side, mut now: Shove<WORDS>) -> Vec<usize> {
        let board = self.board;
        let mut ways = Vec::new();
        while side == FORWARDS || now.layout != board.layouts[BACKWARDS] {
            let arrival = self.walk_to_arrival(side, now, &mut ways);
            let direction = usize::from(arrival.direction);
            if direction == NO_DIRECTION {
                break;
            }
            ways.push(direction ^ 1);
            let walker = usize::from(arrival.walker);
            let ahead = if side == FORWARDS { direction } else { direction ^ 1 };
            now = board.shove(side ^ 1, now.layout, board.beside(walker, ahead), direction ^ 1);
        }
        ways
    }

    /// Adds the walk to the arrival by which a side has come to a state in the fewest steps.
    fn walk_to_arrival(&self, side: Side, now: Shove<WORDS>, ways: &mut Vec<usize>) -> Arrival {
        let board = self.board;
        let free = board.floor - now.layout;
        let mut within = vec![Cells::one(now.walker)];
        loop {
            let last = within[within.len() - 1];
            let grown = (board.around(last) & free) | last;
            if grown == last {
                break;
            }
            within.push(grown);
        }
        let layout = &self.layouts[self.find(now.layout).expect("the side has been there")];
        let arrival = |index: u32| (index != 0).then(|| self.arrivals[index as usize]);
        let arrivals =
            std::iter::successors(arrival(layout.last_arrival[side]), |it| arrival(it.earlier));
        let walks = arrivals.filter_map(|arrival| {
            Some((within.iter().position(|cells| cells.has(arrival.walker.into()))?, arrival))
        });
        let best = walks.min_by_key(|(length, arrival)| length + arrival.steps as usize);
        let (length, arrival) = best.expect("each state follows an arrival");
        let mut cell = Cells::one(arrival.walker.into());
        let first = ways.len();
        for &nearer in within[..length].iter().rev() {
            let way = (0..4).find(|&way| !(board.moved(cell, way) & nearer).is_empty());
            let way = way.expect("each cell is beside a nearer one");
            cell = board.moved(cell, way);
            ways.push(way ^ 1);
        }
        ways[first..].reverse();
        arrival
    }
}
