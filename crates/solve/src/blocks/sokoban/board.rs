//! The moves of blocks forwards and backwards in time, and the layouts that lead nowhere.
//!
//! A direction is its number, so `direction ^ 1` is the opposite one.

use std::array;

use super::Cells;
use super::Puzzle;

/// Which way in time a search goes. It is the index of whatever each of the two has.
pub(super) type Side = usize;
/// It pushes blocks from the start.
pub(super) const FORWARDS: Side = 0;
/// It pulls blocks from the targets.
pub(super) const BACKWARDS: Side = 1;

pub(super) struct Board<const WORDS: usize> {
    columns: usize,
    pub(super) floor: Cells<WORDS>,
    /// The floor without its first column, and without its last.
    sideways: [Cells<WORDS>; 2],
    /// The cells on the way of some block from where it begins to some target. All others are dead.
    pub(super) live: Cells<WORDS>,
    pub(super) walker: usize,
    /// The layout from which each side sets out, and at which the other aims.
    pub(super) layouts: [Cells<WORDS>; 2],
    /// For each side, sets of cells whose blocks can get to only so many of its aims.
    quotas: [Vec<(Cells<WORDS>, u32)>; 2],
}

/// One block moves by a cell, and the walker with it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shove<const WORDS: usize> {
    pub(super) layout: Cells<WORDS>,
    pub(super) walker: usize,
}

impl<const WORDS: usize> Board<WORDS> {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let set = |cells: &[usize]| cells.iter().copied().collect::<Cells<WORDS>>();
        let column = |column| (0..puzzle.rows).map(|row| row * puzzle.columns + column).collect();
        let floor = set(&puzzle.floor);
        let mut board = Self {
            columns: puzzle.columns,
            floor,
            sideways: [floor - column(0), floor - column(puzzle.columns - 1)],
            live: floor,
            walker: puzzle.walker,
            layouts: [set(&puzzle.blocks), set(&puzzle.targets)],
            quotas: [Vec::new(), Vec::new()],
        };
        // A block that is on a target and can never move is as good as a wall.
        let settled = board.frozen(FORWARDS, board.layouts[FORWARDS]) & board.layouts[BACKWARDS];
        board.floor = floor - settled;
        board.layouts = board.layouts.map(|layout| layout - settled);
        board.live = board.floor;
        for side in [FORWARDS, BACKWARDS] {
            board.live =
                board.spread_alone(side, board.layouts[side]).last().unwrap_or(Cells::NONE);
        }
        board.quotas = [FORWARDS, BACKWARDS].map(|side| board.find_quotas(side));
        board
    }

    /// Each of some cells a step further. Those that leave the floor may go anywhere that is no floor.
    #[inline]
    pub(super) fn moved(&self, cells: Cells<WORDS>, direction: usize) -> Cells<WORDS> {
        match direction {
            0 => cells.earlier(self.columns),
            1 => cells.later(self.columns),
            2 => (cells & self.sideways[0]).earlier(1),
            _ => (cells & self.sideways[1]).later(1),
        }
    }

    #[inline]
    pub(super) fn beside(&self, cell: usize, direction: usize) -> usize {
        cell.wrapping_add([self.columns.wrapping_neg(), self.columns, usize::MAX, 1][direction])
    }

    /// The cells a step from some, be they floor or not.
    #[inline]
    pub(super) fn around(&self, cells: Cells<WORDS>) -> Cells<WORDS> {
        self.moved(cells, 0) | self.moved(cells, 1) | self.moved(cells, 2) | self.moved(cells, 3)
    }

    /// The cells to which a walker gets with no push.
    #[inline]
    pub(super) fn region(&self, layout: Cells<WORDS>, walker: usize) -> Cells<WORDS> {
        let free = self.floor - layout;
        let mut region = Cells::one(walker);
        loop {
            let grown = (self.around(region) & free) | region;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The cells from which a side moves a block in a direction onto a live one, if the walker is
    /// on any of `walkers` and nothing is on the `free` ones.
    #[inline]
    pub(super) fn movable(
        &self,
        side: Side,
        direction: usize,
        walkers: Cells<WORDS>,
        free: Cells<WORDS>,
    ) -> Cells<WORDS> {
        let back = direction ^ 1;
        if side == FORWARDS {
            self.moved(walkers, direction) & self.moved(free & self.live, back)
        } else {
            self.moved(walkers & self.live & self.moved(free, back), back)
        }
    }

    /// Moves a block that is [movable](Self::movable).
    #[inline]
    pub(super) fn shove(
        &self,
        side: Side,
        layout: Cells<WORDS>,
        block: usize,
        direction: usize,
    ) -> Shove<WORDS> {
        let ahead = self.beside(block, direction);
        let walker = if side == FORWARDS { block } else { self.beside(ahead, direction) };
        Shove { layout: layout ^ Cells::one(block) ^ Cells::one(ahead), walker }
    }

    /// Whether a side is proved never to get from a layout to its aim.
    #[inline]
    pub(super) fn is_dead(&self, side: Side, layout: Cells<WORDS>) -> bool {
        let quotas = self.quotas[side].iter();
        quotas.fold(false, |is_over, &(cells, most)| is_over | ((layout & cells).count() > most))
            || !(self.frozen(side, layout) - self.layouts[side ^ 1]).is_empty()
    }

    /// The most blocks of which each is held by walls, dead cells and the others.
    #[inline]
    fn frozen(&self, side: Side, mut blocks: Cells<WORDS>) -> Cells<WORDS> {
        loop {
            let free = self.floor - blocks;
            let movable: [_; 4] = array::from_fn(|way| self.movable(side, way, free, free));
            let loose = blocks & (movable[0] | movable[1] | movable[2] | movable[3]);
            blocks = blocks - loose;
            if loose.is_empty() || blocks.is_empty() {
                return blocks;
            }
        }
    }

    /// The cells to which a side gets a lone block from any of some: with no move, one at most, and so on.
    pub(super) fn spread_alone(
        &self,
        side: Side,
        from: Cells<WORDS>,
    ) -> impl Iterator<Item = Cells<WORDS>> {
        let movable: [_; 4] = array::from_fn(|way| self.movable(side, way, self.floor, self.floor));
        std::iter::successors(Some(from & self.live), move |&cells| {
            let grown = (0..4).fold(cells, |all, way| all | self.moved(cells & movable[way], way));
            (grown != cells).then_some(grown)
        })
    }

    /// Each block needs an aim of its own. These are the two commonest ways to fall short of that: the
    /// blocks that can get only to the aims of one cell outnumber them, or too few get to one aim and its like.
    fn find_quotas(&self, side: Side) -> Vec<(Cells<WORDS>, u32)> {
        let aims = self.layouts[side ^ 1];
        let sources = |aim| self.spread_alone(side ^ 1, Cells::one(aim)).last();
        let sources: Vec<_> = aims.iter().filter_map(sources).collect();
        let blocks = sources.len() as u32;
        let mut quotas = Vec::new();
        let mut unsorted = self.live;
        while let Some(cell) = unsorted.pop() {
            let others = sources.iter().filter(|cells| !cells.has(cell));
            let cells = others.clone().fold(self.live, |all, &cells| all - cells);
            quotas.push((cells, blocks - others.count() as u32));
            let own = sources.iter().filter(|cells| cells.has(cell));
            unsorted = unsorted - own.fold(cells, |alike, &cells| alike & cells);
        }
        for &cells in &sources {
            let alike = sources.iter().filter(|&&other| (other - cells).is_empty()).count();
            let quota = (self.live - cells, blocks - alike as u32);
            if !quotas.contains(&quota) {
                quotas.push(quota);
            }
        }
        quotas.retain(|&(cells, most)| most < blocks.min(cells.count()));
        quotas
    }

    /// Whether there is nothing to search for, since a block or a target is on a dead cell.
    pub(super) fn is_hopeless(&self) -> bool {
        self.layouts.iter().any(|&layout| !(layout - self.live).is_empty())
    }
}
