//! Ways to make a level simpler.

use std::ops::Range;

use super::grid::{EXIT, FLOOR, Grid, KINDS, START, WALL, door, key};
use crate::rules::stretches;

pub(crate) enum Edit {
    /// Takes out rows, or columns if `across`.
    Cut { lines: Range<usize>, across: bool, rescue: Rescue },
    /// Redraws these cells, but for the start.
    Fill(Range<usize>, u8),
    /// Redraws the keys and the doors of a kind.
    Erase { kind: usize, door: u8 },
    /// Gives the keys and doors of one kind the name of another, and the reverse if `exchange`.
    Rename { from: usize, to: usize, exchange: bool },
}

/// What moves out of the lines that are cut, to the line beside them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rescue {
    /// The start, and an exit if there is no other.
    Essentials,
    /// All that there is room for in the line before.
    Backward,
    /// All that there is room for in the line after.
    Forward,
}

pub(super) fn all(grid: &Grid) -> Vec<Edit> {
    let mut edits = cuts(grid);
    for kind in 0..KINDS {
        edits.extend([FLOOR, WALL].map(|door| Edit::Erase { kind, door }));
    }
    for cells in stretches(grid.cells.len(), usize::MAX) {
        edits.push(Edit::Fill(cells.clone(), FLOOR));
        edits.extend((cells.len() == 1).then_some(Edit::Fill(cells, WALL)));
    }
    for (from, to) in (1..KINDS).flat_map(|from| (0..from).map(move |to| (from, to))) {
        edits.extend([false, true].map(|exchange| Edit::Rename { from, to, exchange }));
    }
    edits
}

/// Those that take the largest share of the level come first.
fn cuts(grid: &Grid) -> Vec<Edit> {
    let mut ranked = Vec::new();
    for (length, across) in [(grid.rows(), false), (grid.columns, true)] {
        for lines in stretches(length, length) {
            let cut = |rescue| Edit::Cut { lines: lines.clone(), across, rescue };
            ranked.push((length / lines.len(), cut(Rescue::Essentials)));
            if lines.len() == 1 {
                ranked
                    .extend([Rescue::Backward, Rescue::Forward].map(|way| (usize::MAX, cut(way))));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, cut)| cut).collect()
}

impl Edit {
    /// The new level, which may not be valid.
    pub(super) fn apply(&self, grid: &Grid) -> Grid {
        let redrawn = |cells: Range<usize>, glyph: &dyn Fn(u8) -> u8| {
            let mut grid = grid.clone();
            grid.cells[cells].iter_mut().for_each(|cell| *cell = glyph(*cell));
            grid
        };
        match *self {
            Self::Cut { ref lines, across: false, rescue } => cut(grid, lines.clone(), rescue),
            Self::Cut { ref lines, across: true, rescue } => {
                cut(&grid.transposed(), lines.clone(), rescue).transposed()
            }
            Self::Fill(ref cells, glyph) => {
                redrawn(cells.clone(), &|old| if old == START { old } else { glyph })
            }
            Self::Erase { kind, door: instead } => redrawn(0..grid.cells.len(), &|old| match old {
                _ if old == key(kind) => FLOOR,
                _ if old == door(kind) => instead,
                _ => old,
            }),
            Self::Rename { from, to, exchange } => grid.clone().renamed(|kind| match kind {
                _ if kind == from => to,
                _ if kind == to && exchange => from,
                _ => kind,
            }),
        }
    }
}

/// Takes out some rows, but not all.
fn cut(grid: &Grid, rows: Range<usize>, rescue: Rescue) -> Grid {
    let columns = grid.columns;
    let mut rest = grid.clone();
    let lost: Vec<_> = rest.cells.drain(rows.start * columns..rows.end * columns).collect();
    let beside = if rescue == Rescue::Backward { rows.start.saturating_sub(1) } else { rows.start };
    let beside = beside.min(rest.rows() - 1) * columns;
    for (cell, &glyph) in lost.iter().enumerate() {
        let place = beside + cell % columns;
        let essential = matches!(glyph, START | EXIT) && !rest.cells.contains(&glyph);
        let has_room = rest.cells[place] == WALL || (rest.cells[place] == FLOOR && glyph != WALL);
        if essential || (rescue != Rescue::Essentials && has_room) {
            rest.cells[place] = glyph;
        }
    }
    rest
}
