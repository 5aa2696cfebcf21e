//! The fewest moves, by breadth-first search from both ends.
//!
//! A layer has one entry for each layout, with all the cells on which the walker then is for the first
//! time, and a few shifts move them all. The side with the smaller layer goes next. No state is in
//! both sides before the last layer, so the first that is lies on a shortest route.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use super::Cells;
use super::board::{BACKWARDS, Board, FORWARDS, Shove, Side};
use super::table::{Layout, Table};
use crate::blocks::engine::Stopped;

/// Layouts by their numbers, each with cells of the walker.
type Layer<const WORDS: usize> = Vec<(u32, Cells<WORDS>)>;

struct LayerSearch<'a, const WORDS: usize> {
    board: &'a Board<WORDS>,
    table: Table<'a, WORDS>,
    next: Layer<WORDS>,
    /// For each layout, where it was last put in `next`.
    positions: Vec<u32>,
    /// Room for those of one chunk of a layer.
    movable: Vec<Movable<WORDS>>,
    meter: Meter<'a>,
}

/// How many entries of a layer have their pushes listed at a time.
const CHUNK: usize = 64;

/// The blocks of a layout that the walker can move now in one direction.
#[derive(Clone, Copy)]
struct Movable<const WORDS: usize> {
    layout: Cells<WORDS>,
    blocks: Cells<WORDS>,
    direction: usize,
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
    let mut search = LayerSearch {
        board,
        table,
        next: Vec::new(),
        positions: vec![0; 2],
        movable: vec![
            Movable { layout: Cells::NONE, blocks: Cells::NONE, direction: 0 };
            4 * CHUNK
        ],
        meter: budget.meter(),
    };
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
    }
    Ok(None)
}

impl<const WORDS: usize> LayerSearch<'_, WORDS> {
    /// Makes the next layer, whose states take so many steps. Gives the layout in which the sides meet.
    ///
    /// Whether a layout has a step or a push is hard to foresee, so each is written down in any case,
    /// and counted only if it is one.
    fn expand<const SIDE: Side>(
        &mut self,
        layer: &Layer<WORDS>,
        steps: u32,
    ) -> Result<Option<usize>, Exhausted> {
        if let Some(meeting) = self.walk::<SIDE>(layer)? {
            return Ok(Some(meeting));
        }
        let board = self.board;
        for chunk in layer.chunks(CHUNK) {
            self.meter.progress(16 * chunk.len(), "layouts", self.table.layouts.len())?;
            let mut count = 0;
            for &(number, walkers) in chunk {
                let layout = self.table.layouts[number as usize].blocks;
                for direction in 0..4 {
                    let blocks =
                        layout & board.movable(SIDE, direction, walkers, board.floor - layout);
                    self.movable[count] = Movable { layout, blocks, direction };
                    count += usize::from(!blocks.is_empty());
                }
            }
            for index in 0..count {
                if let Some(meeting) = self.shove::<SIDE>(self.movable[index], steps)? {
                    return Ok(Some(meeting));
                }
            }
        }
        Ok(None)
    }

    /// Begins the next layer with the steps that move no block.
    fn walk<const SIDE: Side>(&mut self, layer: &Layer<WORDS>) -> Result<Option<usize>, Exhausted> {
        let Self { board, table, next, positions, meter, .. } = self;
        next.clear();
        meter.budget.reserve(next, layer.len())?;
        next.resize(layer.len(), (0, Cells::NONE));
        let mut count = 0;
        for &(number, walkers) in layer {
            let Layout { blocks, seen, .. } = &mut table.layouts[number as usize];
            let new = (board.around(walkers) & board.floor) - *blocks - seen[SIDE];
            seen[SIDE] |= new;
            if !(new & seen[SIDE ^ 1]).is_empty() {
                return Ok(Some(number as usize));
            }
            next[count] = (number, new);
            positions[number as usize] = count as u32;
            count += usize::from(!new.is_empty());
        }
        next.truncate(count);
        Ok(None)
    }

    #[inline]
    fn shove<const SIDE: Side>(
        &mut self,
        mut movable: Movable<WORDS>,
        steps: u32,
    ) -> Result<Option<usize>, Exhausted> {
        let Self { board, table, next, positions, meter, .. } = self;
        while let Some(block) = movable.blocks.pop() {
            let shove = board.shove(SIDE, movable.layout, block, movable.direction);
            let Some(number) = table.number(SIDE, shove.layout, meter.budget)? else { continue };
            let seen = &mut table.layouts[number].seen;
            if seen[SIDE].has(shove.walker) {
                continue;
            }
            let new = Cells::one(shove.walker);
            seen[SIDE] |= new;
            let have_met = seen[SIDE ^ 1].has(shove.walker);
            table.note(SIDE, number, shove.walker, movable.direction, steps, meter.budget)?;
            if have_met {
                return Ok(Some(number));
            } else if number == positions.len() {
                meter.budget.push(positions, u32::MAX)?;
            }
            match next.get_mut(positions[number] as usize) {
                Some(entry) if entry.0 as usize == number => entry.1 |= new,
                _ => {
                    positions[number] = next.len() as u32;
                    meter.budget.push(next, (number as u32, new))?;
                }
            }
        }
        Ok(None)
    }
}
