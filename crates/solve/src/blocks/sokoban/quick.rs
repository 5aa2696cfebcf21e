//! Any route, by best-first search from both ends, from push to push.
//!
//! A state is a layout and all the cells to which the walker gets in it. Each side takes up first the
//! states whose blocks are nearest to its aims, by a [matching](super::matching).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;

use super::board::{BACKWARDS, Board, FORWARDS};
use super::matching::Matching;
use super::table::Table;

/// How many times more the pushes that are left count than those that were made.
const GREED: u32 = 4;

/// A state that is still to be taken up.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    estimate: u32,
    layout: u32,
    walker: u16,
    shoves: u32,
}

pub(super) fn search<const WORDS: usize>(
    board: &Board<WORDS>,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    if board.is_hopeless() {
        return Ok(None);
    }
    let mut meter = budget.meter();
    let mut table = Table::new(board, budget)?;
    let matchings = [FORWARDS, BACKWARDS].map(|side| Matching::new(board, side));
    let mut queues = [BinaryHeap::new(), BinaryHeap::new()];
    let firsts = (board.floor - board.layouts[BACKWARDS]).iter().map(|cell| (BACKWARDS, cell));
    for (side, walker) in firsts.chain([(FORWARDS, board.walker)]) {
        let layout = &mut table.layouts[side];
        if !layout.seen[side].has(walker) {
            layout.seen[side] |= board.region(layout.blocks, walker);
            let first =
                Waiting { estimate: 0, layout: side as u32, walker: walker as u16, shoves: 0 };
            queues[side].push(Reverse(first));
        }
    }
    loop {
        let side = usize::from(queues[BACKWARDS].len() < queues[FORWARDS].len());
        let Some(Reverse(now)) = queues[side].pop() else { return Ok(None) };
        meter.progress(512, "layouts", table.layouts.len())?;
        let blocks = table.layouts[now.layout as usize].blocks;
        let region = board.region(blocks, now.walker.into());
        for direction in 0..4 {
            let mut movable = blocks & board.movable(side, direction, region, board.floor - blocks);
            while let Some(block) = movable.pop() {
                let shove = board.shove(side, blocks, block, direction);
                let Some(next) = table.number(side, shove.layout, budget)? else { continue };
                let seen = &mut table.layouts[next].seen;
                if seen[side].has(shove.walker) {
                    continue;
                }
                seen[side] |= board.region(shove.layout, shove.walker);
                let have_met = seen[side ^ 1].has(shove.walker);
                table.note(side, next, shove.walker, direction, 0, budget)?;
                if have_met {
                    return Ok(Some(table.route_through(shove)));
                }
                if let Some(cost) = matchings[side].cost(shove.layout) {
                    let shoves = now.shoves + 1;
                    let estimate = GREED * cost + shoves;
                    let walker = shove.walker as u16;
                    queues[side].push(Reverse(Waiting {
                        estimate,
                        layout: next as u32,
                        walker,
                        shoves,
                    }));
                }
            }
        }
    }
}
