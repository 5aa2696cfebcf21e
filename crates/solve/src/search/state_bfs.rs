//! Plain breadth-first search over whole states, for any level.
//!
//! It leans on nothing: not that more keys never hurt, nor that what is done stays done. So it is
//! what is left for the shortest soft-lock, where several walkers change conditions under each other's feet.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move, Spot};

use super::round::Outcome;
use crate::inventory::Inventory;
use crate::row_table::RowTable;

/// Says whether a row, the walkers' spots and then the items, is one that the search is after.
pub(crate) type Target<'a> = &'a mut dyn FnMut(&[u64]) -> Result<bool, Exhausted>;

/// A shortest legal walk to a target. No walk goes on from the goal.
pub(crate) fn search(
    level: &Model,
    inventory: &Inventory,
    from: &ModelState,
    is_target: Target,
    budget: &Budget,
) -> Outcome {
    let mut row = Vec::new();
    inventory.pack_row(from, &mut row);
    let mut rows = RowTable::new(row.len());
    let mut meter = budget.meter();
    // For each state, the one before it and the move between them.
    let mut trail = vec![(0, Move::warp(0))];
    let mut next = 0;
    let mut find = || {
        rows.add(&row, meter.budget)?;
        let mut before = row.clone();
        if is_target(&row)? {
            return Ok(true);
        }
        while next < trail.len() {
            before.copy_from_slice(rows.row(next as u32));
            let walkers = if inventory.is_finished(level, &before) { 0 } else { level.walkers() };
            for walker in 0..walkers {
                for passage in level.ways(walker, before[walker] as Spot) {
                    meter.progress(8 + row.len(), "states", next)?;
                    row.copy_from_slice(&before);
                    if inventory.take(level, &mut row, walker, passage)
                        && rows.insert(&row, meter.budget)?.1
                    {
                        let step = Move { walker: walker as u32, way: passage.way };
                        meter.budget.push(&mut trail, (next as u32, step))?;
                        if is_target(&row)? {
                            return Ok(true);
                        }
                    }
                }
            }
            next += 1;
        }
        Ok(false)
    };
    let found = find();
    let walk_to = |state: usize| {
        let states = std::iter::successors(Some(state), |&state| Some(trail[state].0 as usize));
        let mut moves: Vec<_> =
            states.take_while(|&state| state > 0).map(|state| trail[state].1).collect();
        moves.reverse();
        moves
    };
    match found {
        Ok(is_found) => {
            Outcome { moves: is_found.then(|| walk_to(trail.len() - 1)), stopped: None }
        }
        Err(reason) => Outcome { moves: None, stopped: Some((reason, walk_to(next).len())) },
    }
}
