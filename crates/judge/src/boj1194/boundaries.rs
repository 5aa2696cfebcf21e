//! Levels that push one quantity to its extreme, and make it matter to the answer.

use moonring_core::random::Random;

use super::families::vault;
use super::grid::{EXIT, FLOOR, Grid, KINDS, LONGEST_SIDE as SIDE, START, WALL, door, key};
use super::sift::WITNESSES;
use crate::rules::Scale::{Large, Small};
use crate::rules::{Boundary, Rules};

pub(super) const BOUNDARIES: &[Boundary<Grid>] = &[
    Boundary::new("one-step", Small, 4, |_, case| Grid::drawn("01").turned(case)),
    Boundary::new("no-way", Small, NO_WAY.len(), |_, case| Grid::drawn(NO_WAY[case])),
    Boundary::new("decoy", Small, DECOYS.len(), |_, case| Grid::drawn(DECOYS[case])),
    Boundary::new("one-key", Small, KINDS, |_, case| {
        Grid::drawn("a.0A1").renamed(|_| case).turned(case)
    }),
    Boundary::new("all-other-keys", Small, KINDS, |_, case| {
        Grid::drawn("0bcdefA1").renamed(|kind| (kind + case) % KINDS).turned(case)
    }),
    Boundary::new("one-rule", Small, WITNESSES.len(), |_, case| {
        let (slip, witness) = WITNESSES[case];
        debug_assert!(slip.shows_on(&Grid::drawn(witness)), "{slip:?}");
        Grid::drawn(witness)
    }),
    Boundary::new("all-keys", Small, 8, |random, case| {
        let level = ["fedcba..0ABCDEF1", "1FeDcBa.0.AbCdEf"][case / 4];
        Grid::drawn(level).turned(case).with_random_names(random)
    }),
    Boundary::new("to-and-fro", Small, 2, |random, case| {
        shuttle(&Grid::filled(1, Grid::SMALL, FLOOR), KINDS, random).turned(3 * case)
    }),
    Boundary::new("longest-line", Large, 4, |_, case| across(1).turned(case)),
    Boundary::new("open", Large, 4, |_, case| across(SIDE).turned(2 * case)),
    Boundary::new("rim", Large, 4, |random, case| {
        shuttle(&rim(), case % 2 * KINDS, random).turned(case + case / 2)
    }),
    Boundary::new("snake", Large, 4, |random, case| {
        shuttle(&snake(), case / 2 * KINDS, random).turned(case)
    }),
    Boundary::new("longest-route", Large, 3, |random, case| {
        shuttle(&staircases(), case.min(1) * KINDS, random).turned(3 * case)
    }),
    Boundary::new("full-of", Large, 4, full_of),
    Boundary::new("most-states", Large, 6, most_states),
    Boundary::new("widest-front", Large, 2, |random, _| widest_front().disguised(random)),
];

/// The exit is behind a wall, a door, its own key, a corner, or the edge of the level.
const NO_WAY: [&str; 8] =
    ["0#1", "0A1", "0Aa1", "0#/#1", "0.#1/..#.", "0./../##/1.", ".#0/1.#", "bA0Ba#1"];

/// What looks best is not: the nearest exit, the nearest key, the way with no door, or the door.
const DECOYS: [&str; 6] =
    ["1#0..1", "1A0.1..a", "1....a0A1", "a0..aA1", "a..0A1/###...", "1.0.a/1###A/1...."];

/// An empty room as wide as can be, from one corner to the other.
fn across(rows: usize) -> Grid {
    let mut grid = Grid::filled(rows, SIDE, FLOOR);
    (grid.cells[0], grid.cells[rows * SIDE - 1]) = (START, EXIT);
    grid
}

/// One corridor round the edge.
fn rim() -> Grid {
    Grid::from_fn(SIDE, SIDE, |row, column| {
        let on_rim = [row, column].iter().any(|&line| line == 0 || line == SIDE - 1);
        if on_rim && (row, column) != (1, 0) { FLOOR } else { WALL }
    })
}

/// One corridor along every other row, and along the last.
fn snake() -> Grid {
    Grid::from_fn(SIDE, SIDE, |row, column| {
        let bend = if row % 4 == 0 { 0 } else { SIDE - 1 };
        if row % 2 == 1 || column == bend { FLOOR } else { WALL }
    })
}

/// One corridor up and down the diagonals. It covers two thirds of the cells, where straight rows
/// cover half.
fn staircases() -> Grid {
    Grid::from_fn(SIDE, SIDE, |row, column| {
        let diagonal = row + column;
        let end = if diagonal % 6 == 2 { (row, column) } else { (column, row) };
        let is_bend = end.0 == 0 || end.1 == SIDE - 1;
        if diagonal % 3 != 2 || is_bend { FLOOR } else { WALL }
    })
}

/// Makes the walker go the whole length of a corridor once for each kind of key, and once more:
/// the keys lie at alternate ends, each behind the door of the one before.
fn shuttle(corridors: &Grid, kinds: usize, random: &mut Random) -> Grid {
    let end = corridors.flood(0).farthest();
    let flood = corridors.flood(end);
    let way = flood.way_back(flood.farthest());
    let mut ends = [Vec::new(), vec![START]];
    for kind in 0..kinds {
        ends[kind % 2].push(key(kind));
        ends[1 - kind % 2].push(door(kind));
    }
    ends[kinds % 2].push(EXIT);

    let mut grid = Grid::filled(corridors.rows(), corridors.columns, WALL);
    let between = vec![FLOOR; way.len() - ends[0].len() - ends[1].len()];
    let glyphs = ends[1].iter().rev().chain(&between).chain(&ends[0]);
    for (&cell, &glyph) in way.iter().zip(glyphs) {
        grid.cells[cell] = glyph;
    }
    grid.with_random_names(random)
}

/// Thousands of keys, doors, exits or walls.
fn full_of(random: &mut Random, case: usize) -> Grid {
    let mut grid = Grid::from_fn(SIDE, SIDE, |row, column| match case {
        0 => key((row + column) * (KINDS - 1) / (2 * SIDE)),
        1 => door(usize::from(row + column > SIDE)),
        2 if row + column > 20 => EXIT,
        2 => FLOOR,
        _ => WALL,
    });
    let last = SIDE * SIDE - 1;
    (grid.cells[0], grid.cells[last]) = (START, EXIT);
    if case < 2 {
        (grid.cells[1], grid.cells[SIDE - 1]) = (key(0), key(1));
        (grid.cells[last - 1], grid.cells[last - SIDE]) = (door(1), door(1));
    }
    grid.disguised(random)
}

/// An open room with every key, so that nearly all 160,000 states are reached. The keys lie
/// close to the start, or far apart.
fn most_states(random: &mut Random, case: usize) -> Grid {
    let mut grid = vault(SIDE, SIDE, KINDS);
    match case % 4 {
        // With no way out, the search runs to its end.
        0 => grid.cells[1] = WALL,
        // So it does before the end of a long corridor, and then has an answer to get right.
        1 | 2 => lengthen_exit(&mut grid),
        _ => {}
    }
    let centre = SIDE * SIDE / 2 + SIDE / 2;
    grid.cells[centre] = START;
    let around = [centre - 2, centre + 2, centre - 2 * SIDE, centre + 2 * SIDE];
    let close = around.into_iter().chain([centre - SIDE - 1, centre + SIDE + 1]);
    for (kind, near) in close.enumerate() {
        let far = (7 + 7 * kind) * SIDE + random.below(SIDE);
        grid.cells[if case < 4 { near } else { far }] = key(kind);
    }
    grid.disguised(random)
}

/// Redraws the first four rows as a corridor to the exit, with every door at its mouth.
fn lengthen_exit(grid: &mut Grid) {
    let rows = Grid::from_fn(4, SIDE, |row, column| match (row, column) {
        (0, 0) => EXIT,
        (2, 1..=KINDS) => door(column - 1),
        (0 | 2, _) | (3, 0) => FLOOR,
        (1, _) if column == SIDE - 1 => FLOOR,
        _ => WALL,
    });
    grid.cells[..4 * SIDE].copy_from_slice(&rows.cells);
}

/// Makes the queue about three times as long as an open room does. The walkers pass each key on one
/// side or the other, so all 64 sets keep in step. Then corridors of equal length let them out at
/// 16 places at once.
fn widest_front() -> Grid {
    const MIDDLE: usize = 24;
    let mut tubes = Vec::new();
    for row in 0..MIDDLE {
        let columns: &[usize] = match row % 4 {
            0 | 2 => &[MIDDLE - 1, MIDDLE, MIDDLE + 1],
            1 => &[MIDDLE - 1, MIDDLE + 1],
            _ => &[MIDDLE],
        };
        tubes.extend(columns.iter().map(|column| row * SIDE + column));
    }
    let mut ends = vec![MIDDLE * SIDE + MIDDLE];
    for (length, step) in [(12, 1), (12, SIDE), (6, 1), (6, SIDE)] {
        let reach = length * step;
        tubes.extend(ends.iter().flat_map(|end| (end - reach..=end + reach).step_by(step)));
        ends = ends.iter().flat_map(|end| [end - reach, end + reach]).collect();
    }

    let mut grid = vault(SIDE, SIDE, KINDS);
    for &cell in tubes.iter().filter(|cell| !ends.contains(cell)) {
        grid.neighbours(cell).for_each(|side| grid.cells[side] = WALL);
    }
    for cell in tubes {
        grid.cells[cell] = FLOOR;
    }
    grid.cells[MIDDLE] = START;
    for kind in 0..KINDS {
        grid.cells[(4 * kind + 1) * SIDE + MIDDLE - 1] = key(kind);
    }
    grid
}
