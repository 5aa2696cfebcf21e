//! Doors that touch. The builder makes one door of neighbouring cells with the same lock; a reader
//! that knows better cuts it into pieces again.

use rustc_hash::FxHashMap;

use crate::model::{Door, Model, Shape, Spot};

/// The piece that some door cells belong to, by row and column. Any other cell is a piece itself.
pub(super) type Pieces = FxHashMap<(usize, usize), usize>;

/// Makes each piece of a door a door of its own.
pub(super) fn separate(level: &mut Model, pieces: &Pieces) {
    let Shape::Grid(grid) = &mut level.shape else { return };
    let joined = std::mem::take(&mut level.doors);
    let mut numbers = FxHashMap::default();
    for index in 0..grid.door_cells.len() {
        let (spot, door) = grid.door_cells[index];
        let next = level.doors.len() as u32;
        let piece = pieces.get(&grid.cell(spot));
        let number = piece.map_or(next, |&piece| *numbers.entry((door, piece)).or_insert(next));
        if number == next {
            level.doors.push(Door { at: [spot; 2], ..joined[door as usize] });
        }
        grid.door_cells[index].1 = number;
    }
}

/// A cell of a door that is in another piece than the door's first cell.
pub(super) struct Touch {
    pub(super) door: u32,
    pub(super) spot: Spot,
    pub(super) piece: usize,
}

/// Where the doors are made of several of these pieces.
pub(super) fn touching(level: &Model, pieces: &Pieces) -> Vec<Touch> {
    let Some(grid) = level.grid() else { return Vec::new() };
    let mut firsts = vec![None; level.doors.len()];
    let later = grid.door_cells.iter().filter_map(|&(spot, door)| {
        let piece = *pieces.get(&grid.cell(spot))?;
        let first = *firsts[door as usize].get_or_insert(piece);
        (piece != first).then_some(Touch { door, spot, piece })
    });
    later.collect()
}

/// Whether any neighbouring cells with the same lock are different doors.
pub(super) fn are_separate(level: &Model) -> bool {
    let Some(grid) = level.grid() else { return false };
    let lock = |door: u32| level.doors[door as usize].lock;
    grid.door_cells.iter().any(|&(spot, door)| {
        [spot + 1, spot + grid.stride() as u32].iter().any(|next| {
            let found = grid.door_cells.binary_search_by_key(next, |cell| cell.0);
            let other = found.map_or(door, |index| grid.door_cells[index].1);
            other != door && lock(other) == lock(door)
        })
    })
}
