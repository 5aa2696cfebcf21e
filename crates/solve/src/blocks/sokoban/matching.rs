//! The fewest pushes or pulls that could bring each block to an aim of its own, were it alone.

use super::Cells;
use super::MOST_BLOCKS;
use super::board::{Board, Side};

/// More than any sum of real distances.
const FAR: i32 = 1 << 20;

pub(super) struct Matching {
    aims: usize,
    /// For each cell, a row with its distance to each aim.
    distances: Vec<i32>,
}

impl Matching {
    pub(super) fn new<const WORDS: usize>(board: &Board<WORDS>, side: Side) -> Self {
        let aims = board.layouts[side ^ 1].count() as usize;
        let mut distances = vec![FAR; 64 * WORDS * aims];
        for (index, aim) in board.layouts[side ^ 1].iter().enumerate() {
            let mut nearer = Cells::NONE;
            for (distance, cells) in (0..).zip(board.spread_alone(side ^ 1, Cells::one(aim))) {
                (cells - nearer).iter().for_each(|cell| distances[cell * aims + index] = distance);
                nearer = cells;
            }
        }
        Self { aims, distances }
    }

    /// `None` if some block is left without an aim. This is the Hungarian method: each block in turn
    /// gets an aim along a cheapest path of exchanges, with prices that keep all costs from falling below 0.
    pub(super) fn cost<const WORDS: usize>(&self, layout: Cells<WORDS>) -> Option<u32> {
        const NONE: u8 = u8::MAX;
        let aims = self.aims;
        let row = |cell: u16| &self.distances[usize::from(cell) * aims..][..aims];
        let mut prices = [0; MOST_BLOCKS];
        // The cell of the block that has each aim.
        let mut owners = [None::<u16>; MOST_BLOCKS];
        let mut costs = [0; MOST_BLOCKS];
        let mut before = [NONE; MOST_BLOCKS];
        for block in layout.iter().map(|cell| cell as u16) {
            costs[..aims].fill(i32::MAX);
            let mut settled = 0_u64;
            let mut cell = block;
            let mut last = NONE;
            let mut base = 0;
            let mut aim = loop {
                let mut best = (i32::MAX, 0);
                for (aim, &distance) in row(cell).iter().enumerate() {
                    if settled >> aim & 1 == 0 {
                        let cost = base + distance - prices[aim];
                        if cost < costs[aim] {
                            costs[aim] = cost;
                            before[aim] = last;
                        }
                        best = best.min((2 * costs[aim] + i32::from(owners[aim].is_some()), aim));
                    }
                }
                let aim = best.1;
                let Some(owner) = owners[aim] else { break aim };
                settled |= 1 << aim;
                base = costs[aim] - (row(owner)[aim] - prices[aim]);
                cell = owner;
                last = aim as u8;
            };
            if costs[aim] >= FAR / 2 {
                return None;
            }
            for other in moonring_core::bits::members(settled) {
                prices[other] += costs[other] - costs[aim];
            }
            while before[aim] != NONE {
                owners[aim] = owners[usize::from(before[aim])];
                aim = before[aim].into();
            }
            owners[aim] = Some(block);
        }
        let owned = owners[..aims].iter().flatten().enumerate();
        Some(owned.map(|(aim, &cell)| row(cell)[aim] as u32).sum())
    }
}
