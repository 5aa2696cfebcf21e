//! The oracle of a level in which things move: one search for each state that no earlier route has met.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState};

use super::memory::{Memory, NEVER, Steps};
use crate::blocks::shortest;

/// What is remembered keeps within `room` bytes.
pub(super) fn steps_left(
    level: &Model,
    state: &ModelState,
    memory: &mut Memory,
    room: usize,
    budget: &Budget,
) -> Result<Steps, Exhausted> {
    if let Some(steps) = memory.recall(&row(state)) {
        return Ok(steps);
    }
    let Some(moves) = shortest(level, state, budget).map_err(|stopped| stopped.reason)? else {
        memory.keep_state(&row(state), NEVER, room);
        return Ok(NEVER);
    };
    let steps = Steps::try_from(moves.len()).map_err(|_| Exhausted::Memory)?;
    let mut state = state.clone();
    for (left, step) in (1..=steps).rev().zip(moves) {
        memory.keep_state(&row(&state), left, room);
        level.advance(&mut state, step).expect("a route is legal");
    }
    Ok(steps)
}

fn row(state: &ModelState) -> Vec<u64> {
    let mut row: Vec<u32> = [&state.walkers[..], &state.blocks, &state.stock].concat();
    for set in [&state.taken, &state.opened, &state.used] {
        row.push(set.len() as u32);
        row.extend(set);
    }
    row.into_iter().chain(state.flags.iter()).map(u64::from).collect()
}
