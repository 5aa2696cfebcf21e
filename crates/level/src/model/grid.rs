//! Grids: a byte for each cell, and short sorted lists for the doors, portals and conditions.

use super::{Condition, Passage, Place, Spot, Way, mark};

/// A direction on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
}

impl Direction {
    /// In the order of their numbers, where flipping the lowest bit turns one round.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
    pub(crate) const LETTERS: [u8; 4] = *b"UDLR";

    #[doc(hidden)]
    pub fn of(way: Way) -> Option<Self> {
        Self::ALL.get(way as usize).copied()
    }

    /// The direction of a one-way cell with these marks.
    #[doc(hidden)]
    pub fn of_marks(marks: u8) -> Option<Self> {
        (marks & mark::ONE_WAY != 0).then(|| Self::ALL[usize::from(marks >> mark::DIRECTION_SHIFT)])
    }

    /// `U`, `D`, `L` or `R`, as in a route.
    #[must_use]
    pub fn letter(self) -> char {
        Self::LETTERS[self as usize].into()
    }
}

/// The layout of a grid. A row of walls lies above and below it, and wall between the end of
/// each row and the start of the next, so every cell has four neighbours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// How many rows it has.
    pub rows: usize,
    /// How many columns it has.
    pub columns: usize,
    /// Each door cell with the index of its door, in reading order.
    pub door_cells: Vec<(Spot, u32)>,
    /// Each portal cell with its twin, in reading order.
    pub portals: Vec<(Spot, Spot)>,
    /// Each cell that has a condition, in reading order.
    pub conditions: Vec<(Spot, Condition)>,
    /// False proves that no cell is one-way.
    pub has_one_way: bool,
}

impl Grid {
    /// How far apart the spots of two rows are.
    pub fn stride(&self) -> usize {
        // A diagonal wavefront on rows near a power of two apart would crowd a few cache sets.
        let is_crowding = self.columns > 256 && (self.columns + 8) % 256 < 16;
        self.columns + if is_crowding { 65 } else { 1 }
    }

    /// Whether it has no one-way cell, portal or condition.
    pub fn is_plain(&self) -> bool {
        !self.has_one_way && self.portals.is_empty() && self.conditions.is_empty()
    }

    /// What a step in each direction adds to a spot, wrapping.
    pub fn offsets(&self) -> [Spot; 4] {
        let stride = self.stride() as Spot;
        [stride.wrapping_neg(), stride, Spot::MAX, 1]
    }

    /// The spot of a cell, if it is inside the grid.
    pub fn spot(&self, row: usize, column: usize) -> Option<Spot> {
        let inside = row < self.rows && column < self.columns;
        inside.then(|| ((row + 1) * self.stride() + column) as Spot)
    }

    /// The row and the column of a spot.
    pub fn cell(&self, spot: Spot) -> (usize, usize) {
        (spot as usize / self.stride() - 1, spot as usize % self.stride())
    }

    pub(super) fn place(&self, spot: Spot) -> Place {
        let (row, column) = self.cell(spot);
        Place::Cell(row, column)
    }

    /// The door of a cell that has one.
    pub fn door_at(&self, spot: Spot) -> &u32 {
        &self.door_cells[self.door_cells.partition_point(|cell| cell.0 < spot)].1
    }

    /// The twin of a cell, if it is a portal.
    pub(crate) fn twin(&self, spot: Spot) -> Option<Spot> {
        let index = self.portals.binary_search_by_key(&spot, |portal| portal.0).ok()?;
        Some(self.portals[index].1)
    }

    /// What must hold for a cell to be entered.
    pub fn condition_at(&self, spot: Spot) -> Condition {
        let index = self.conditions.binary_search_by_key(&spot, |cell| cell.0);
        index.map_or(Condition::ALWAYS, |index| self.conditions[index].1)
    }

    #[inline]
    pub(super) fn passage(&self, marks: &[u8], from: Spot, to: Direction) -> Option<Passage<'_>> {
        let next = from.wrapping_add(self.offsets()[to as usize]);
        let left = marks[from as usize];
        let entered = marks[next as usize];
        let is_against = |marks| Direction::of_marks(marks).is_some_and(|only| only != to);
        if entered & mark::WALL != 0 || is_against(left) || is_against(entered) {
            return None;
        }
        let is_special = entered & mark::SPECIAL != 0;
        Some(Passage {
            way: to as Way,
            to: if is_special { self.twin(next).unwrap_or(next) } else { next },
            when: if is_special { self.condition_at(next) } else { Condition::ALWAYS },
            doors: if entered & mark::DOOR == 0 {
                &[]
            } else {
                std::slice::from_ref(self.door_at(next))
            },
        })
    }
}
