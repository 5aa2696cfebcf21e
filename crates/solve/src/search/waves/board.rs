//! A set of cells of a small grid, laid out for vector instructions.
//!
//! A step always changes the colour of a chessboard, so each colour is a *half* of its own, in
//! which a row takes half as many bits as it has cells. A half is `N` vectors of 512 bits. Each row
//! has one lane, and the next row has the same lane of the next vector, so that a step up or down
//! seldom moves a bit.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32};
use moonring_level::model::{Grid, Spot, Way, mark};

/// The vectors of a half for a side of 64, in lanes of 32 bits.
pub(super) const NARROW: usize = 4;
/// The vectors of a half for a side of 128, in lanes of 64 bits.
pub(super) const WIDE: usize = 16;

/// How many rows and columns fit in halves of so many vectors.
#[inline]
pub(super) const fn side(vectors: usize) -> usize {
    if vectors == NARROW { 64 } else { 128 }
}

pub(super) type Half<const N: usize> = [[u64; 8]; N];

/// A row and a column.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(pub(super) u8, pub(super) u8);

impl Cell {
    #[inline]
    pub(super) fn of(grid: &Grid, spot: Spot) -> Self {
        let stride = grid.stride() as Spot;
        Self((spot / stride - 1) as u8, (spot % stride) as u8)
    }

    #[inline]
    pub(super) fn colour(self) -> usize {
        usize::from(self.0 ^ self.1) & 1
    }

    /// Its neighbour, which may be outside the board.
    #[inline]
    pub(super) fn after(self, way: Way) -> Self {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][way as usize & 3];
        Self(self.0.wrapping_add_signed(down), self.1.wrapping_add_signed(right))
    }

    /// Its vector, its word and its bit in a half.
    #[inline]
    pub(super) fn address<const N: usize>(self) -> (usize, usize, u32) {
        let [row, column] = [self.0, self.1].map(|index| usize::from(index) % side(N));
        let bit = row / N * (side(N) / 2) + column / 2;
        (row % N, bit / 64, bit as u32 % 64)
    }

    /// The cell of a colour at an [address](Self::address).
    #[inline]
    pub(super) fn at<const N: usize>(colour: usize, vector: usize, bit: usize) -> Self {
        let row = bit / (side(N) / 2) * N + vector;
        Self(row as u8, (bit % (side(N) / 2) * 2 + (row + colour) % 2) as u8)
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Board<const N: usize>(pub(super) [Half<N>; 2]);

impl<const N: usize> Board<N> {
    pub(super) const EMPTY: Self = Self([[[0; 8]; N]; 2]);

    /// The cells that are not walls.
    pub(super) fn floor(grid: &Grid, marks: &[u8], simd: Level) -> Self {
        let marks = [&marks[grid.stride()..], &[mark::WALL; 128]].concat();
        dispatch!(simd, simd => Self::floor_by(simd, grid, &marks))
    }

    #[expect(clippy::inline_always, reason = "it must be compiled for the caller's instructions")]
    #[inline(always)]
    fn floor_by<S: Simd>(simd: S, grid: &Grid, marks: &[u8]) -> Self {
        let mut floor = Self::EMPTY;
        for row in 0..grid.rows {
            for first in (0..grid.columns).step_by(64) {
                let cells = u8x64::from_slice(simd, &marks[row * grid.stride() + first..][..64]);
                let pairs: u16x32<S> = cells.bitcast();
                for (odd, wall) in [[mark::WALL, 0], [0, mark::WALL]].into_iter().enumerate() {
                    let open = (pairs & u16::from_ne_bytes(wall)).simd_eq(0).to_bitmask();
                    let count = (grid.columns - first - odd).min(64).div_ceil(2);
                    let cell = Cell(row as u8, (first + odd) as u8);
                    let (vector, word, bit) = cell.address::<N>();
                    floor.0[cell.colour()][vector][word] |= (open & ((1 << count) - 1)) << bit;
                }
            }
        }
        floor
    }

    #[inline]
    pub(super) fn has(&self, cell: Cell) -> bool {
        let (vector, word, bit) = cell.address::<N>();
        let is_inside = usize::from(cell.0 | cell.1) < side(N);
        self.0[cell.colour()][vector][word] >> bit & u64::from(is_inside) != 0
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: Cell) {
        let (vector, word, bit) = cell.address::<N>();
        self.0[cell.colour()][vector][word] |= 1 << bit;
    }

    #[inline]
    pub(super) fn remove(&mut self, cell: Cell) {
        let (vector, word, bit) = cell.address::<N>();
        self.0[cell.colour()][vector][word] &= !(1 << bit);
    }

    /// Joins each word with that of another board.
    #[inline]
    pub(super) fn join(&mut self, other: &Self, with: impl Fn(u64, u64) -> u64) {
        let others = other.0.as_flattened().as_flattened();
        for (word, &other) in self.0.as_flattened_mut().as_flattened_mut().iter_mut().zip(others) {
            *word = with(*word, other);
        }
    }
}
