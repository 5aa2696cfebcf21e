//! The fewest moves, by breadth-first search from both ends.
//!
//! A layer has one entry for each layout, with all the cells on which the walker then is for the first
//! time, and a few shifts move them all. The side with the smaller layer goes next. No state is in
//! both sides before the last layer, so the first that is lies on a shortest route.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use super::board::{BACKWARDS, Board, FORWARDS, Shove, Side};
use super::cells::Cells;
use super::table::{Layout, Table};
use crate::blocks::engine::Stopped;

/// Layouts by their numbers, each with cells of the walker.
type Layer<const WORDS: usize> = Vec<(u32, Cells<WORDS>)>;

struct Search<'a, const WORDS: usize> {
    board: &'a Board<WORDS>,
    table: Table<'a, WORDS>,
    next: Layer<WORDS>,
    /// For each layout, where it was last put in `next`.
    positions: Vec<u32>,
    meter: Meter<'a>,
}

pub(super) fn search<const WORDS: usize>(
    board: &Board<WORDS>,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stopped> {
    if board.is_hopeless() {
        return Ok(None);
    }
    let mut table = Table::new(board, budget)?;
    let walkers = [Cells::one(board.walker), board.floor - board.layouts[BACKWARDS]];
    let mut layers = [FORWARDS, BACKWARDS].map(|side| {
        table.layouts[side].seen[side] = walkers[side];
        vec![(side as u32, walkers[side])]
    });
    let mut search =
        Search { board, table, next: Vec::new(), positions: vec![0; 2], meter: budget.meter() };
    let mut steps = [0; 2];
    while layers.iter().all(|layer| !layer.is_empty()) {
        let side = usize::from(layers[BACKWARDS].len() < layers[FORWARDS].len());
        steps[side] += 1;
        let meeting = if side == FORWARDS {
            search.expand::<FORWARDS>(&layers[side], steps[side])
        } else {
            search.expand::<BACKWARDS>(&layers[side], steps[side])
        };
        let least = (steps[FORWARDS] + steps[BACKWARDS]) as usize;
        if let Some(layout) = meeting.map_err(|reason| Stopped { reason, least })? {
            let Layout { blocks, seen, .. } = search.table.layouts[layout];
            let walker = (seen[FORWARDS] & seen[BACKWARDS]).pop().expect("the sides have met");
            return Ok(Some(search.table.route_through(Shove { layout: blocks, walker })));
        }
        std::mem::swap(&mut layers[side], &mut search.next);
        search.next.clear();
    }
    Ok(None)
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Makes the next layer, whose states take so many steps. Gives the layout in which the sides meet.
    fn expand<const SIDE: Side>(
        &mut self,
        layer: &Layer<WORDS>,
        steps: u32,
    ) -> Result<Option<usize>, Exhausted> {
        let board = self.board;
        let budget = self.meter.budget;
        for chunk in layer.chunks(256) {
            self.meter.progress(16 * chunk.len(), "layouts", self.table.layouts.len())?;
            for &(number, walkers) in chunk {
                let layout = &self.table.layouts[number as usize];
                let blocks = layout.blocks;
                let free = board.floor - blocks;
                let new = (board.around(walkers) & free) - layout.seen[SIDE];
                if !new.is_empty() && self.add::<SIDE>(number as usize, new)? {
                    return Ok(Some(number as usize));
                }
                for direction in 0..4 {
                    let mut movable = blocks & board.movable(SIDE, direction, walkers, free);
                    while let Some(block) = movable.pop() {
                        let shove = board.shove(SIDE, blocks, block, direction);
                        let Some(next) = self.table.number(SIDE, shove.layout, budget)? else {
                            continue;
                        };
                        if self.table.layouts[next].seen[SIDE].has(shove.walker) {
                            continue;
                        }
                        if next == self.positions.len() {
                            budget.push(&mut self.positions, 0)?;
                        }
                        self.table.note(SIDE, next, shove.walker, direction, steps, budget)?;
                        if self.add::<SIDE>(next, Cells::one(shove.walker))? {
                            return Ok(Some(next));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// Puts new cells of a layout in the next layer, and says whether the other side has one of them.
    #[inline]
    fn add<const SIDE: Side>(
        &mut self,
        number: usize,
        new: Cells<WORDS>,
    ) -> Result<bool, Exhausted> {
        match self.next.get_mut(self.positions[number] as usize) {
            Some(entry) if entry.0 as usize == number => entry.1 |= new,
            _ => {
                self.positions[number] = self.next.len() as u32;
                self.meter.budget.push(&mut self.next, (number as u32, new))?;
            }
        }
        let seen = &mut self.table.layouts[number].seen;
        seen[SIDE] |= new;
        Ok(!(new & seen[SIDE ^ 1]).is_empty())
    }
}
