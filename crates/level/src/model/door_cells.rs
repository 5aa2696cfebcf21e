//! Which door cells of a grid are one door.

use super::{Door, Grid, Spot, mark};

/// Joins neighbouring cells with the same lock into doors, and gives each cell its door's index.
pub(super) fn join_door_cells(grid: &mut Grid, marks: &[u8]) -> Vec<Door> {
    fn first_of(earlier: &mut [u32], mut cell: usize) -> usize {
        while earlier[cell] as usize != cell {
            earlier[cell] = earlier[earlier[cell] as usize];
            cell = earlier[cell] as usize;
        }
        cell
    }

    let stride = grid.stride() as Spot;
    let cells = &mut grid.door_cells;
    // A union-find forest whose links lead to earlier cells of the same door.
    let mut earlier: Vec<u32> = (0..cells.len() as u32).collect();
    for (cell, &(spot, lock)) in cells.iter().enumerate().skip(1) {
        if cells[cell - 1] == (spot - 1, lock) {
            earlier[cell] = earlier[cell - 1];
        }
        if marks[(spot - stride) as usize] & mark::DOOR == 0 {
            continue;
        }
        let nearest = cell.saturating_sub(stride as usize);
        let above = nearest + cells[nearest..cell].partition_point(|cell| cell.0 < spot - stride);
        if cells[above].1 == lock {
            let (one, other) = (first_of(&mut earlier, above), first_of(&mut earlier, cell));
            earlier[one.max(other)] = one.min(other) as u32;
        }
    }
    let mut doors = Vec::with_capacity(cells.len());
    for cell in 0..cells.len() {
        let (spot, lock) = cells[cell];
        cells[cell].1 = if earlier[cell] as usize == cell {
            doors.push(Door { lock, at: [spot; 2] });
            doors.len() as u32 - 1
        } else {
            cells[earlier[cell] as usize].1
        };
    }
    doors
}
