//! A walk that the user makes. Each of its steps is an index into the choices that there were.

use moonring::maze::{Direction, Level, Move, Oracle, Picture, State};
use moonring::{Budget, Error, Exhausted, Result};
use serde_json::{Value, json};

use crate::items;

/// The legal moves, and on a grid the others too, which have a reason to give.
fn choices(level: &Level, state: &State) -> Vec<Move> {
    let mut all = level.moves(state);
    for walker in (0..level.walkers()).filter(|_| level.size().is_some()) {
        for direction in [Direction::Up, Direction::Down, Direction::Left, Direction::Right] {
            let step = Move::new(walker, direction);
            all.extend((!all.contains(&step)).then_some(step));
        }
    }
    all
}

fn after(level: &Level, state: &State, step: Move) -> Result<State> {
    let mut next = state.clone();
    level.step(&mut next, step).map(|()| next)
}

/// The moves of a walk, and the state that it ends in.
fn follow(level: &Level, steps: &Value) -> Result<(Vec<Move>, State)> {
    let mut moves = Vec::new();
    let mut state = level.start();
    for index in items(steps).filter_map(Value::as_u64) {
        let step = choices(level, &state).get(index as usize).copied();
        let step = step.ok_or_else(|| Error::invalid("there is no such step"))?;
        level.step(&mut state, step)?;
        moves.push(step);
    }
    Ok((moves, state))
}

pub(crate) fn show(level: &Level, steps: &Value) -> Result<Value> {
    let (moves, state) = follow(level, steps)?;
    let choice = |step: Move| {
        let next = after(level, &state, step);
        json!({
            "walker": step.walker(),
            "direction": step.direction().map(|direction| format!("{direction:?}")),
            "isWarp": step.is_warp(),
            "to": next.as_ref().ok().map(|next| level.places(next).swap_remove(step.walker())),
            "refusal": next.as_ref().err().map(Error::message),
        })
    };
    Ok(json!({
        "view": Picture::new(level).view(Some(&moves)),
        "places": level.places(&state),
        "choices": choices(level, &state).into_iter().map(choice).collect::<Value>(),
    }))
}

/// The steps left, which choices would lose, and after how many steps the level was lost if it is.
pub(crate) fn judge(oracle: &mut Oracle, steps: &Value, budget: &Budget) -> Result<Value> {
    let level = &*oracle.level().clone();
    let (moves, state) = follow(level, steps)?;
    let left = oracle.steps_left(&state, budget)?;
    let mut is_lost = |state: &State| oracle.steps_left(state, budget).map(|left| left.is_none());
    if left.is_some() {
        let loses = |step| after(level, &state, step).map_or(Ok(false), |next| is_lost(&next));
        let loses: Result<Value, Exhausted> =
            choices(level, &state).into_iter().map(loses).collect();
        return Ok(json!({ "left": left, "loses": loses? }));
    }
    let mut state = level.start();
    let mut made = 0;
    while !is_lost(&state)? {
        level.step(&mut state, moves[made])?;
        made += 1;
    }
    Ok(json!({ "lostAt": made }))
}
