//! Which door cells of a grid are one door.

use moonring_core::disjoint_sets::DisjointSets;

use super::{Door, Grid, Spot, mark};

/// Joins neighbouring cells with the same lock into doors, and gives each cell its door's index.
pub(super) fn join_door_cells(grid: &mut Grid, marks: &[u8]) -> Vec<Door> {
    let stride = grid.stride() as Spot;
    let cells = &mut grid.door_cells;
    let mut sets = DisjointSets::new(cells.len());
    for (cell, &(spot, lock)) in cells.iter().enumerate().skip(1) {
        if cells[cell - 1] == (spot - 1, lock) {
            sets.join(cell as u32 - 1, cell as u32);
        }
        if marks[(spot - stride) as usize] & mark::DOOR == 0 {
            continue;
        }
        let nearest = cell.saturating_sub(stride as usize);
        let above = nearest + cells[nearest..cell].partition_point(|cell| cell.0 < spot - stride);
        if cells[above].1 == lock {
            sets.join(above as u32, cell as u32);
        }
    }
    let mut doors = Vec::with_capacity(cells.len());
    for cell in 0..cells.len() {
        let (spot, lock) = cells[cell];
        let first = sets.first_of(cell as u32) as usize;
        cells[cell].1 = if first == cell {
            doors.push(Door { lock, at: [spot; 2] });
            doors.len() as u32 - 1
        } else {
            cells[first].1
        };
    }
    doors
}
