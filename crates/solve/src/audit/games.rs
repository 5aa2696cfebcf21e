//! The proof by which `fill` gives out a safe seed of a whole game with no warp. The stages of such
//! a seed can be too many, and its audit must come to the same end.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, Shape};

use crate::circuit::{Circuit, Pickups, Safety, Work, only_gathers, safety};

/// In a graph of fewer rooms, the searches are as quick.
const FEWEST_ROOMS: usize = 128;

/// True only if no walk can lose the level.
pub(super) fn is_safe_by_cases(level: &Model, budget: &Budget) -> Result<bool, Exhausted> {
    let is_game = matches!(level.shape, Shape::Graph(_)) && level.marks.len() >= FEWEST_ROOMS;
    if !is_game || level.has_warp() || !only_gathers(level) {
        return Ok(false);
    }
    let work = &mut Work::new(budget);
    let circuit = Circuit::new(level, &[], &level.keys, &mut work.meter)?;
    Ok(matches!(safety(level, &circuit, Pickups::default(), &mut 0, work)?, Safety::Proved))
}
