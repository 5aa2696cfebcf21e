//! Plain Sokoban: one walker, walls, and as many blocks as targets, all of which are to be covered.
//!
//! The one layout that wins is known, so a search can pull blocks away from it while another pushes
//! them from the start. Both keep the walker's cells as a set of bits for each layout.

mod board;
mod matching;
mod quick;
mod shortest;
mod table;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move, Spot, Term, Test, feature, mark};

use self::board::Board;
use super::engine::Stopped;

/// A cell is the member `row * width + column`.
type Cells<const WORDS: usize> = crate::bit_set::BitSet<WORDS>;

/// The most cells of the rectangle around the floor, and the most in one of its rows.
const MOST_CELLS: usize = 1024;
const MOST_COLUMNS: usize = 63;
const MOST_BLOCKS: usize = 64;

/// The part of a level that its walker could get to. A cell is `row * columns + column`.
pub(super) struct Puzzle {
    rows: usize,
    columns: usize,
    floor: Vec<usize>,
    walker: usize,
    blocks: Vec<usize>,
    targets: Vec<usize>,
}

/// Calls a function on a puzzle's board of the fewest words.
macro_rules! on_board {
    ($puzzle:expr, $search:path, $budget:expr) => {
        match ($puzzle.rows * $puzzle.columns).div_ceil(64) {
            1 => $search(&Board::<1>::new($puzzle), $budget),
            2 => $search(&Board::<2>::new($puzzle), $budget),
            3..=4 => $search(&Board::<4>::new($puzzle), $budget),
            5..=8 => $search(&Board::<8>::new($puzzle), $budget),
            _ => $search(&Board::<16>::new($puzzle), $budget),
        }
    };
}

impl Puzzle {
    /// `None` unless a level is plain Sokoban, and small enough. The state must not meet the goal.
    pub(super) fn of(level: &Model, from: &ModelState) -> Option<Self> {
        let grid = level.grid()?;
        let is_plain = grid.is_plain()
            && level.walkers() == 1
            && !level.has_warp()
            && level.doors.is_empty()
            && !level.mechanics.uses(!feature::TARGET)
            && !from.has_block(from.walkers[0]);
        let mut targets = Vec::new();
        let win = level.logic.conditions().term(level.win()?)?;
        if !is_plain || !add_targets(level, win, &mut targets) {
            return None;
        }
        targets.sort_unstable();
        targets.dedup();

        let mut is_floor = vec![false; level.marks.len()];
        let mut floor = vec![from.walkers[0]];
        is_floor[floor[0] as usize] = true;
        let mut next = 0;
        while let Some(&spot) = floor.get(next).filter(|_| floor.len() <= MOST_CELLS) {
            for beside in grid.offsets().map(|offset| spot.wrapping_add(offset)) {
                if !level.has(beside, mark::WALL)
                    && !std::mem::replace(&mut is_floor[beside as usize], true)
                {
                    floor.push(beside);
                }
            }
            next += 1;
        }
        let [blocks, targets] = [&from.blocks, &targets].map(|spots| -> (Vec<Spot>, Vec<Spot>) {
            spots.iter().partition(|&&spot| is_floor[spot as usize])
        });
        let cells: Vec<(usize, usize)> = floor.iter().map(|&spot| grid.cell(spot)).collect();
        let top = cells.iter().map(|cell| cell.0).min()?;
        let left = cells.iter().map(|cell| cell.1).min()?;
        let rows = cells.iter().map(|cell| cell.0).max()? + 1 - top;
        let columns = cells.iter().map(|cell| cell.1).max()? + 1 - left;
        let fits = floor.len() <= MOST_CELLS && rows * columns <= MOST_CELLS;
        let is_covered_outside = targets.1.iter().all(|spot| blocks.1.contains(spot));
        if !fits
            || columns > MOST_COLUMNS
            || blocks.0.len() > MOST_BLOCKS
            || blocks.0.len() != targets.0.len()
            || !is_covered_outside
        {
            return None;
        }
        let number = |(row, column): (usize, usize)| (row - top) * columns + column - left;
        let numbers = |spots: &[Spot]| spots.iter().map(|&spot| number(grid.cell(spot))).collect();
        Some(Self {
            rows,
            columns,
            walker: number(cells[0]),
            floor: cells.into_iter().map(number).collect(),
            blocks: numbers(&blocks.0),
            targets: numbers(&targets.0),
        })
    }

    pub(super) fn shortest(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Stopped> {
        on_board!(self, shortest::search, budget)
    }

    pub(super) fn any_route(&self, budget: &Budget) -> Result<Option<Vec<Move>>, Exhausted> {
        on_board!(self, quick::search, budget)
    }
}

/// Whether a term asks for just this: that a block is on each of some targets, which it then adds.
fn add_targets(level: &Model, term: u32, targets: &mut Vec<Spot>) -> bool {
    let conditions = level.logic.conditions();
    match &conditions.terms[term as usize] {
        Term::Test(Test::Has(need)) => level.counter(need.kind).is_some_and(|counter| {
            targets.extend(&counter.places);
            need.count as usize == counter.places.len()
        }),
        all @ Term::All(_) => {
            conditions.parts(all).iter().all(|&part| add_targets(level, part, targets))
        }
        _ => false,
    }
}
