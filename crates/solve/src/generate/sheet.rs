//! The cells of a level that is being generated.

use moonring_core::random::Random;
use moonring_level::model::Direction;

use super::tree::Room;

pub(super) const WALL: u8 = b'#';
pub(super) const FLOOR: u8 = b'.';
pub(super) const START: u8 = b'0';
pub(super) const EXIT: u8 = b'1';
pub(super) const SPENT_KEY: u8 = b'$';
pub(super) const SPENT_DOOR: u8 = b'+';

/// A byte for each cell: its glyph, or for a one-way cell the number of its direction.
pub(super) struct Sheet {
    columns: usize,
    pub(super) cells: Vec<u8>,
}

impl Sheet {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        Self { columns, cells: vec![WALL; rows * columns] }
    }

    pub(super) fn text(&self) -> String {
        let glyph = |&cell: &u8| *['↑', '↓', '←', '→'].get(cell as usize).unwrap_or(&cell.into());
        let mut text = String::with_capacity(self.cells.len() + self.cells.len() / self.columns);
        for row in self.cells.chunks(self.columns) {
            text.extend(row.iter().map(glyph));
            text.push('\n');
        }
        text
    }
}

/// Where the rooms lie on a sheet: on every other line, with one wall doubled if a line is spare.
pub(super) struct Lattice {
    rows: Vec<usize>,
    columns: Vec<usize>,
    width: usize,
}

impl Lattice {
    /// How many rooms fit along a side, within a border of this thickness.
    pub(super) fn rooms_along(side: usize, border: usize) -> usize {
        side.saturating_sub(2 * border).div_ceil(2)
    }

    pub(super) fn new(rows: usize, columns: usize, border: usize, random: &mut Random) -> Self {
        let mut lines = |side: usize| {
            let rooms = Self::rooms_along(side, border);
            let doubled = if side.is_multiple_of(2) { 1 + random.below(rooms - 1) } else { rooms };
            (0..rooms).map(|room| border + 2 * room + usize::from(room >= doubled)).collect()
        };
        Self { rows: lines(rows), columns: lines(columns), width: columns }
    }

    /// How many rooms there are down and across.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.columns.len())
    }

    pub(super) fn cell(&self, room: Room) -> usize {
        let across = self.columns.len();
        self.rows[room / across] * self.width + self.columns[room % across]
    }

    pub(super) fn direction(&self, from: Room, to: Room) -> Direction {
        match (from.abs_diff(to) == self.columns.len(), from < to) {
            (true, false) => Direction::Up,
            (true, true) => Direction::Down,
            (false, false) => Direction::Left,
            (false, true) => Direction::Right,
        }
    }

    /// Opens the wall between two neighbours, and puts a glyph in the opening.
    pub(super) fn join(&self, sheet: &mut Sheet, one: Room, other: Room, glyph: u8) {
        let stride = if one.abs_diff(other) == self.columns.len() { self.width } else { 1 };
        let first = self.cell(one.min(other));
        let last = self.cell(one.max(other));
        sheet.cells[last - stride] = FLOOR;
        sheet.cells[first + stride] = glyph;
    }
}

/// The cells of the longer of the two corridors that wind along the rows or along the columns.
pub(super) fn winding_corridor(rows: usize, columns: usize) -> Vec<usize> {
    let wind = |lines: usize, length: usize, cell: &dyn Fn(usize, usize) -> usize| {
        let mut cells = Vec::new();
        for line in 0..lines {
            match line % 4 {
                0 => cells.extend((0..length).map(|along| cell(line, along))),
                1 => cells.push(cell(line, length - 1)),
                2 => cells.extend((0..length).rev().map(|along| cell(line, along))),
                _ => cells.push(cell(line, 0)),
            }
        }
        cells
    };
    let across = wind(rows, columns, &|row, column| row * columns + column);
    let down = wind(columns, rows, &|column, row| row * columns + column);
    if across.len() >= down.len() { across } else { down }
}
