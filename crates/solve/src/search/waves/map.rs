//! A level as boards.

use fearless_simd::{Level as Simd, dispatch};
use moonring_core::bits::members;
use moonring_level::model::{Grid, Guard, Model, Move, Spot, mark};

use super::board::{Board, Cell};
use crate::inventory::Inventory;

/// Each bit of the inventory may double the waves.
pub(super) const MOST_BITS: usize = 6;

/// Its first and its last row and column.
#[derive(Clone, Copy)]
pub(super) struct Rectangle(Cell, Cell);

impl Rectangle {
    pub(super) const EVERYWHERE: Self = Self(Cell(0, 0), Cell(u8::MAX, u8::MAX));
    const NOWHERE: Self = Self(Self::EVERYWHERE.1, Self::EVERYWHERE.0);

    #[inline]
    pub(super) fn of(cell: Cell) -> Self {
        Self(cell, cell)
    }

    #[inline]
    fn include(&mut self, Cell(row, column): Cell) {
        self.0 = Cell(self.0.0.min(row), self.0.1.min(column));
        self.1 = Cell(self.1.0.max(row), self.1.1.max(column));
    }

    #[inline]
    pub(super) fn steps_to(self, other: Self) -> u16 {
        let rows = self.0.0.saturating_sub(other.1.0).max(other.0.0.saturating_sub(self.1.0));
        let columns = self.0.1.saturating_sub(other.1.1).max(other.0.1.saturating_sub(self.1.1));
        u16::from(rows) + u16::from(columns)
    }
}

pub(super) struct Map<const N: usize> {
    floor: Board<N>,
    /// Under a goal with no exit, the floor.
    exits: Board<N>,
    /// For each bit, the doors that ask for it and the keys that give it.
    doors: [Board<N>; MOST_BITS],
    keys: [Board<N>; MOST_BITS],
    pub(super) around_keys: [Rectangle; MOST_BITS],
    pub(super) around_exits: Rectangle,
    pub(super) all_bits: u8,
    pub(super) goal_asks: u8,
    simd: Simd,
}

impl<const N: usize> Map<N> {
    pub(super) fn new(level: &Model, grid: &Grid, inventory: &Inventory, simd: Simd) -> Self {
        let mut map = Self {
            floor: Board::floor(grid, &level.marks, simd),
            exits: Board::EMPTY,
            doors: [Board::EMPTY; MOST_BITS],
            keys: [Board::EMPTY; MOST_BITS],
            around_keys: [Rectangle::NOWHERE; MOST_BITS],
            around_exits: Rectangle::NOWHERE,
            all_bits: (1 << inventory.bits()) - 1,
            goal_asks: inventory.goal_asks() as u8,
            simd,
        };
        for &(spot, door) in &grid.door_cells {
            let cell = Cell::of(grid, spot);
            match inventory.asks(Guard::of(&[door])) {
                Some(asks) => members(asks.bits).for_each(|bit| map.doors[bit].insert(cell)),
                None => map.floor.remove(cell),
            }
        }
        for (index, key) in (0..).zip(&level.keys) {
            let cell = Cell::of(grid, key.spot);
            for bit in members(inventory.gives(index)) {
                map.keys[bit].insert(cell);
                map.around_keys[bit].include(cell);
            }
        }
        for exit in level.exits.iter().map(|&exit| Cell::of(grid, exit)) {
            map.exits.insert(exit);
            map.around_exits.include(exit);
        }
        if !level.goal.needs_exit() {
            map.exits = map.floor;
            map.around_exits = Rectangle::EVERYWHERE;
        }
        map
    }

    /// Fills in the cells that a walker with some keys may enter, and those where it gains one or wins.
    pub(super) fn view(&self, held: u8, open: &mut Board<N>, targets: &mut Board<N>) {
        dispatch!(self.simd, _ => {
            let mut view = (self.floor, if self.goal_asks & !held == 0 { self.exits } else { Board::EMPTY });
            for bit in members((self.all_bits & !held).into()) {
                view.0.join(&self.doors[bit], |open, doors| open & !doors);
                view.1.join(&self.keys[bit], |targets, keys| targets | keys);
            }
            (*open, *targets) = view;
        });
    }

    /// The bits without which a walk passes doors.
    pub(super) fn lacking(
        &self,
        level: &Model,
        grid: &Grid,
        mut spot: Spot,
        mut held: u8,
        moves: &[Move],
    ) -> u8 {
        let mut lacking = 0;
        let offsets = grid.offsets();
        for step in moves {
            spot = spot.wrapping_add(offsets[step.way as usize & 3]);
            if level.has(spot, mark::DOOR | mark::KEY) {
                let cell = Cell::of(grid, spot);
                lacking |= bits_at(&self.doors, cell) & !held;
                held |= self.gives(cell);
            }
        }
        lacking
    }

    /// The bits that the keys of a cell give.
    #[inline]
    pub(super) fn gives(&self, cell: Cell) -> u8 {
        bits_at(&self.keys, cell)
    }

    #[inline]
    pub(super) fn is_goal(&self, cell: Cell, held: u8) -> bool {
        self.goal_asks & !held == 0 && self.exits.has(cell)
    }
}

#[inline]
fn bits_at<const N: usize>(boards: &[Board<N>; MOST_BITS], cell: Cell) -> u8 {
    (0..).zip(boards).map(|(bit, board)| u8::from(board.has(cell)) << bit).sum()
}
