//! A wave over the whole grid for each key set, for one walker on a small grid of walls, doors and
//! a few kinds of kept key.
//!
//! Often the way to the goal has no door on it, or one. So the first try is given every key that
//! the goal does not ask for, and the second all but the one that the first lacked. These are
//! [rounds](super) that share one map.

mod board;
mod map;
mod sets;
mod tours;
mod wave;

use board::{Cell, NARROW, WIDE, side};
use fearless_simd::{Level as Simd, dispatch};
use map::{MOST_BITS, Map};
use moonring_core::{Budget, Exhausted, simd};
use moonring_level::model::{Grid, Model, ModelState, Move, mark};
use sets::Waves;

use super::round::Outcome;
use crate::inventory::Inventory;

/// Whether it is exact, and fit for the size.
pub(super) fn accepts(level: &Model, from: &ModelState, inventory: &Inventory) -> bool {
    level.grid().is_some_and(|grid| grid.is_plain() && grid.rows.max(grid.columns) <= side(WIDE))
        && matches!(from.walkers[..], [start] if !level.has(start, mark::DOOR))
        && !level.has_warp()
        && inventory.is_one_word()
        && inventory.bits() as usize <= MOST_BITS
}

/// Whether a grid that it accepts has loops enough. With few, a wave is a handful of cells that
/// go a long way, and filling in the dead ends does better ("key-task", "every key needed").
pub(super) fn suits(level: &Model) -> bool {
    let Some(grid) = level.grid() else { return false };
    let pairs = |offset: usize| {
        let pairs = level.marks.iter().zip(&level.marks[offset..]);
        let are_open = pairs.map(|(one, other)| u16::from(!(one | other) & mark::WALL));
        dispatch!(simd::level(), _ => are_open.sum::<u16>())
    };
    let cells = pairs(0);
    let sides = pairs(1) + pairs(grid.stride());
    let cells_to_a_loop = if grid.rows.max(grid.columns) <= side(NARROW) { 256 } else { 32 };
    sides > cells + cells / cells_to_a_loop
}

pub(super) fn search(
    level: &Model,
    from: &ModelState,
    inventory: &Inventory,
    simd: Simd,
    budget: &Budget,
) -> Result<Outcome, Exhausted> {
    let grid = level.grid().expect("it accepts only grids");
    let is_narrow = grid.rows.max(grid.columns) <= side(NARROW);
    let route = if is_narrow { route::<NARROW> } else { route::<WIDE> };
    Ok(Outcome { moves: route(level, grid, from, inventory, simd, budget)?, stopped: None })
}

fn route<const N: usize>(
    level: &Model,
    grid: &Grid,
    from: &ModelState,
    inventory: &Inventory,
    simd: Simd,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let meter = budget.meter();
    let mut items = Vec::new();
    inventory.pack(from, &mut items);
    let map = Map::<N>::new(level, grid, inventory, simd);
    let start = from.walkers[0];
    let held = items[0] as u8;
    let mut waves = Waves::new(&map, simd, meter);
    let mut tracked = map.goal_asks;
    loop {
        let given = map.all_bits & !(held | tracked);
        let moves = waves.route(level, grid, Cell::of(grid, start), held | given)?;
        let lacking = |moves: &Vec<Move>| map.lacking(level, grid, start, held, moves);
        match moves.as_ref().filter(|_| given != 0).map(lacking) {
            None | Some(0) => return Ok(moves),
            Some(lacking) if (tracked | lacking).is_power_of_two() => tracked = lacking,
            Some(_) => tracked = map.all_bits,
        }
    }
}
