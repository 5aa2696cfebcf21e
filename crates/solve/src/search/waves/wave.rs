//! Breadth-first search of a board, with a few vector instructions for each step.
#![expect(clippy::inline_always, reason = "it must be compiled for the caller's instructions")]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16, u64x8};
use moonring_core::bits::members;
use moonring_level::model::Way;

use super::board::{Board, Cell, Half, NARROW};

/// Its clock tells the colour of its front.
#[repr(C)]
pub(super) struct Wave<const N: usize> {
    /// The open cells that it has not reached.
    pub(super) unseen: Board<N>,
    /// Where it ends.
    pub(super) targets: Board<N>,
    /// The cells that it went on from, by the second bit of the time when it reached them.
    pub(super) trail: Trail<N>,
    /// The cells that it has just reached.
    front: Half<N>,
    pub(super) time: u32,
    pub(super) leaves_trail: bool,
    simd: Level,
}

/// Neighbours are reached one step apart, so one bit of their times tells which was first.
#[derive(Clone, Copy)]
pub(super) struct Trail<const N: usize>([Board<N>; 2]);

impl<const N: usize> Trail<N> {
    /// The way back from a cell that was reached at some time, unless it is a seed. For a target,
    /// which the wave goes round, it must be asked at that time.
    #[inline(always)]
    pub(super) fn way_back(&self, cell: Cell, time: u32, likely: Way) -> Option<Way> {
        let before = &self.0[time.wrapping_sub(1) as usize >> 1 & 1];
        for turn in [0, 2, 3, 1] {
            if before.has(cell.after(likely ^ turn)) {
                return Some(likely ^ turn);
            }
        }
        None
    }
}

impl<const N: usize> Wave<N> {
    pub(super) fn new(simd: Level) -> Self {
        let unseen = Board::EMPTY;
        let targets = Board::EMPTY;
        let trail = Trail([Board::EMPTY; 2]);
        Self { unseen, targets, trail, front: [[0; 8]; N], time: 0, leaves_trail: false, simd }
    }

    pub(super) fn restart(&mut self, time: u32) {
        self.front = [[0; 8]; N];
        self.time = time;
        if self.leaves_trail {
            self.trail.0 = [Board::EMPTY; 2];
        }
    }

    /// Whether it has nowhere left to go.
    pub(super) fn has_ended(&self) -> bool {
        self.front == [[0; 8]; N]
    }

    /// Adds a cell to the front, unless it has been reached.
    pub(super) fn seed(&mut self, cell: Cell) {
        if self.unseen.has(cell) {
            self.unseen.remove(cell);
            let (vector, word, bit) = cell.address::<N>();
            self.front[vector][word] |= 1 << bit;
        }
    }

    /// Spreads until a later time, or until it meets targets, which it adds to `met`.
    pub(super) fn spread(&mut self, until: u32, met: &mut Vec<Cell>) {
        dispatch!(self.simd, simd => self.spread_by(simd, until, met));
    }

    #[inline(always)]
    fn spread_by<S: Simd>(&mut self, simd: S, until: u32, met: &mut Vec<Cell>) {
        let mut front = [u64x8::splat(simd, 0); N];
        for (vector, words) in front.iter_mut().zip(&self.front) {
            *vector = u64x8::load_array_ref(simd, words);
        }
        let mut time = self.time;
        self.time = loop {
            time += 1;
            let (all, on_target) = if time.is_multiple_of(2) {
                self.step::<S, 0>(simd, &mut front, time)
            } else {
                self.step::<S, 1>(simd, &mut front, time)
            };
            if time == until || on_target.simd_ne(0).any_true() {
                break time;
            }
            if time.is_multiple_of(2) && all.simd_eq(0).all_true() {
                break until;
            }
        };
        self.meet(simd, front, met);
    }

    /// Moves the front to a colour. Gives the union of its vectors, and that of those on targets.
    #[inline(always)]
    fn step<S: Simd, const COLOUR: usize>(
        &mut self,
        simd: S,
        front: &mut [u64x8<S>; N],
        time: u32,
    ) -> (u64x8<S>, u64x8<S>) {
        let [mut all, mut on_target] = [u64x8::splat(simd, 0); 2];
        if self.leaves_trail {
            let trail = &mut self.trail.0[(time as usize - 1) >> 1 & 1].0[1 - COLOUR];
            for (words, &vector) in trail.iter_mut().zip(&*front) {
                (u64x8::load_array_ref(simd, words) | vector).store_array(words);
            }
        }
        let (mut above, last) = edges::<S, N>(front[N - 1], front[0]);
        for row in 0..N {
            let here = front[row];
            let below = if row + 1 < N { front[row + 1] } else { last };
            let near = here | beside::<S, N>(here, (row + COLOUR) % 2 == 1) | above | below;
            let unseen = u64x8::load_array_ref(simd, &self.unseen.0[COLOUR][row]);
            (unseen & !near).store_array(&mut self.unseen.0[COLOUR][row]);
            above = here;
            front[row] = near & unseen;
            all |= front[row];
            on_target |= front[row] & u64x8::load_array_ref(simd, &self.targets.0[COLOUR][row]);
        }
        (all, on_target)
    }

    /// Keeps a front, but for its targets, which it adds to `met`.
    #[inline(always)]
    fn meet<S: Simd>(&mut self, simd: S, front: [u64x8<S>; N], met: &mut Vec<Cell>) {
        let colour = self.time as usize % 2;
        let mut words = [[0; 8]; N];
        let mut occupied = [0; 2];
        for row in 0..N {
            let on_target = front[row] & u64x8::load_array_ref(simd, &self.targets.0[colour][row]);
            (front[row] ^ on_target).store_array(&mut self.front[row]);
            on_target.store_array(&mut words[row]);
            occupied[row / 8] |= on_target.simd_ne(0).to_bitmask() << (row % 8 * 8);
        }
        for (first, occupied) in [0, 64].into_iter().zip(occupied) {
            for word in members(occupied).map(|word| first + word) {
                for bit in members(words.as_flattened()[word]) {
                    met.push(Cell::at::<N>(colour, word / 8, word % 8 * 64 + bit));
                }
            }
        }
    }
}

/// The rows above those of the first vector, and the rows below those of the last.
#[inline(always)]
fn edges<S: Simd, const N: usize>(last: u64x8<S>, first: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    if N == NARROW {
        let [last, first]: [u32x16<S>; 2] = [last.bitcast(), first.bitcast()];
        let zero = u32x16::splat(last.simd, 0);
        (zero.slide::<15>(last).bitcast(), first.slide::<1>(zero).bitcast())
    } else {
        let zero = u64x8::splat(last.simd, 0);
        (zero.slide::<7>(last), first.slide::<1>(zero))
    }
}

/// A step sideways ends on the same bit of the other half, or on the one that this gives.
#[inline(always)]
fn beside<S: Simd, const N: usize>(rows: u64x8<S>, to_odd_columns: bool) -> u64x8<S> {
    if N == NARROW {
        let rows: u32x16<S> = rows.bitcast();
        (if to_odd_columns { rows >> 1 } else { rows << 1 }).bitcast()
    } else if to_odd_columns {
        rows >> 1
    } else {
        rows << 1
    }
}
