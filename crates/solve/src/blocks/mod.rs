//! The engine for levels in which things move: blocks, plates, ice, tolls and teleports.
//!
//! No other engine knows those rules, so every question about a level that
//! [has them](Model::has_mechanics) comes here. The search goes over whole [states](space), and leaves
//! out those with no [hope] and the visits to [pockets] that gain nothing. A level that is plain
//! [Sokoban](sokoban) has quicker searches of its own.

mod engine;
mod frontier;
mod hope;
mod links;
mod loss;
mod pockets;
mod properties;
mod pushes;
mod reach;
mod soft_locks;
mod sokoban;
mod space;

use engine::Engine;
pub(crate) use engine::Stopped;
pub(crate) use loss::{dead_cells, loss};
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move};
pub(crate) use reach::{Wanted, reach, spheres};
pub(crate) use soft_locks::{Enough, fatal_steps};
use sokoban::Puzzle;

/// A shortest walk from a state to the goal.
pub(crate) fn shortest(
    level: &Model,
    from: &ModelState,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stopped> {
    if level.is_finished(from) {
        return Ok(Some(Vec::new()));
    } else if let Some(puzzle) = Puzzle::of(level, from) {
        return puzzle.shortest(budget);
    }
    let mut engine = Engine::new(level, from, budget)?;
    engine.shortest(engine.first, &mut budget.meter())
}

/// Any route, or any that does not pass a door.
pub(crate) fn any_route(
    level: &Model,
    avoided_door: Option<u32>,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let from = level.start();
    if level.is_finished(&from) {
        return Ok(Some(Vec::new()));
    } else if let Some(puzzle) = Puzzle::of(level, &from) {
        return puzzle.any_route(budget);
    }
    let mut engine = Engine::new(level, &from, budget)?;
    engine.space.avoided_door = avoided_door;
    engine.any_route(engine.first, &mut budget.meter())
}
