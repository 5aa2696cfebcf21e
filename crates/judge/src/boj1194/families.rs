//! Random levels in which the rules matter.
//!
//! In a uniformly random level the exit is either near or walled off, and keys decide nothing. So
//! these are built around their locks, or sifted, or changed step by step while a rule still
//! decides the answer.

use moonring_core::random::Random;

use super::grid::{EXIT, FLOOR, Grid, KINDS, LONGEST_SIDE, START, WALL, door, key};
use super::sift::{Slip, WITNESSES};
use crate::rules::{Family, Rules, Scale};

pub(super) const FAMILIES: &[Family<Grid>] = &[
    Family::new("rule-decides", 3, |random, scale| rule_decides(random, scale).disguised(random)),
    Family::new("locked-maze", 2, |random, scale| locked_maze(random, scale).disguised(random)),
    Family::new("scattered", 2, |random, scale| scattered(random, scale).disguised(random)),
    Family::new("vault", 1, |random, scale| open_vault(random, scale).disguised(random)),
    Family::new("corridor", 1, |random, scale| corridor(random, scale).disguised(random)),
    Family::new("rival-keys", 1, |random, scale| rival_keys(random, scale).disguised(random)),
    Family::new("winding", 1, |random, scale| winding(random, scale).disguised(random)),
];

/// At least 2 rows and 4 columns.
fn shape(random: &mut Random, scale: Scale) -> (usize, usize) {
    let side =
        |random: &mut Random, least: usize, most: usize| least + random.below(most - least + 1);
    match scale {
        Scale::Small => {
            let rows = side(random, 2, 5);
            (rows, side(random, 4, Grid::SMALL / rows))
        }
        Scale::Medium => (side(random, 3, 14), side(random, 8, 18)),
        Scale::Large if random.chance(1, 2) => (LONGEST_SIDE, LONGEST_SIDE),
        Scale::Large => (side(random, 8, LONGEST_SIDE), side(random, 33, LONGEST_SIDE)),
    }
}

/// A number of kinds of key that a level of this size has room for.
fn kinds(cells: usize, random: &mut Random) -> usize {
    (1 + random.below(KINDS + 1)).min(KINDS).min(cells.div_ceil(4))
}

fn any_glyph(kinds: usize, random: &mut Random) -> u8 {
    match random.below(20) {
        0..6 => FLOOR,
        6..10 => WALL,
        10..15 => key(random.below(kinds)),
        15..19 => door(random.below(kinds)),
        _ => EXIT,
    }
}

/// The level with one cell redrawn or two exchanged. It stays valid.
fn mutated(grid: &Grid, kinds: usize, random: &mut Random) -> Grid {
    let mut changed = grid.clone();
    let [one, other] = [(); 2].map(|()| random.below(grid.cells.len()));
    if random.chance(1, 4) || matches!(grid.cells[one], START | EXIT) {
        changed.cells.swap(one, other);
    } else {
        changed.cells[one] = any_glyph(kinds, random);
    }
    changed
}

/// The level with one more row or column, which carries on the walls and the ways that it cuts.
fn widened(grid: &Grid, random: &mut Random) -> Grid {
    let grid = if random.chance(1, 2) { grid.transposed() } else { grid.clone() };
    let new = random.below(grid.columns + 1);
    let rim = *random.pick(&[FLOOR, WALL]);
    Grid::from_fn(grid.rows(), grid.columns + 1, |row, column| {
        if column != new {
            grid.at(row, column - usize::from(column > new))
        } else if new == 0 || new == grid.columns {
            rim
        } else if grid.at(row, new - 1) == WALL || grid.at(row, new) == WALL {
            WALL
        } else {
            FLOOR
        }
    })
}

/// A random walk among the levels that show one slip, from a tiny one.
fn rule_decides(random: &mut Random, scale: Scale) -> Grid {
    let &(slip, witness) = random.pick(WITNESSES);
    let (most_cells, tries) = if scale == Scale::Small { (Grid::SMALL, 14) } else { (200, 80) };
    let mut grid = Grid::drawn(witness);
    let kinds = 2 + random.below(3);
    for _ in 0..tries {
        let next = if random.chance(1, 3) {
            widened(&grid, random)
        } else {
            mutated(&grid, kinds, random)
        };
        let fits = next.size() <= most_cells && next.rows().max(next.columns) <= LONGEST_SIDE;
        if fits && slip.shows_on(&next) {
            grid = next;
        }
    }
    if scale != Scale::Large {
        return grid;
    }
    Grid::from_fn(LONGEST_SIDE, LONGEST_SIDE, |row, column| {
        if row < grid.rows() && column < grid.columns { grid.at(row, column) } else { WALL }
    })
}

/// Corridors with no loop, long or much branched.
fn carved(rows: usize, columns: usize, random: &mut Random) -> Grid {
    let mut grid = Grid::filled(rows, columns, WALL);
    let mut edge = vec![random.below(rows * columns)];
    let branching = random.below(4);
    while !edge.is_empty() {
        let choices = if random.chance(branching, 6) { edge.len() } else { edge.len().min(3) };
        let cell = edge.swap_remove(edge.len() - 1 - random.below(choices));
        let open = grid.neighbours(cell).filter(|&next| grid.cells[next] == FLOOR).count();
        if grid.cells[cell] == WALL && open <= 1 {
            grid.cells[cell] = FLOOR;
            edge.extend(grid.neighbours(cell).filter(|&next| grid.cells[next] == WALL));
        }
    }
    grid
}

/// A door before the exit, a door before that door's key, and so on; then loops and decoys.
fn locked_maze(random: &mut Random, scale: Scale) -> Grid {
    let (rows, columns) = shape(random, scale);
    let mut grid = carved(rows, columns, random);
    let floor: Vec<_> = (0..rows * columns).filter(|&cell| grid.cells[cell] == FLOOR).collect();
    let start = *random.pick(&floor);
    let mut reach = grid.flood(start);
    let mut target = reach.farthest();
    (grid.cells[start], grid.cells[target]) = (START, EXIT);
    let kinds = kinds(rows * columns, random);
    for kind in 0..kinds {
        let mut way = reach.way_back(target);
        way.retain(|&cell| grid.cells[cell] == FLOOR);
        let Some(&gate) = way.get(random.below(way.len().div_ceil(3))) else { break };
        grid.cells[gate] = door(kind);
        reach = grid.flood(start);
        // Best is a far cell that is not on the way to the door.
        let free = reach.order.iter().rev().filter(|&&cell| grid.cells[cell] == FLOOR);
        let aside = free.clone().filter(|cell| !way.contains(cell)).nth(random.below(2));
        let Some(&hideout) = aside.or(free.clone().next()) else { break };
        (grid.cells[hideout], target) = (key(kind), hideout);
    }
    if random.chance(1, 4) {
        grid.scatter(EXIT, random);
    }
    for _ in 0..random.below(2 + (rows + columns) / 4) {
        grid = mutated(&grid, kinds, random);
    }
    grid
}

/// Glyphs strewn at random, few or many.
fn strewn(rows: usize, columns: usize, random: &mut Random) -> Grid {
    let cells = rows * columns;
    let walls = random.below(4);
    let mut grid = Grid::filled(rows, columns, FLOOR);
    let kinds = kinds(cells, random);
    let doors = 1 + random.below(1 + cells / (3 * kinds));
    let start = random.below(cells);
    grid.cells[start] = START;
    grid.cells[(start + 1 + random.below(cells - 1)) % cells] = EXIT;
    for kind in 0..kinds {
        (0..=random.below(2)).for_each(|_| grid.scatter(key(kind), random));
        (0..doors).for_each(|_| grid.scatter(door(kind), random));
    }
    if rows > 1 {
        (0..cells * walls / 10).for_each(|_| grid.scatter(WALL, random));
    }
    (0..random.below(3)).for_each(|_| grid.scatter(EXIT, random));
    grid
}

/// Most often, the first of a few levels whose doors both hinder and open.
fn sifted(rows: usize, columns: usize, random: &mut Random) -> Grid {
    let tries = if random.chance(1, 5) { 0 } else { 8 };
    let keys_matter = |grid: &Grid| {
        let steps = Slip::None.steps(grid);
        steps != Slip::DoorsOpen.steps(grid) && steps != Slip::DoorsShut.steps(grid)
    };
    let found = (0..tries).map(|_| strewn(rows, columns, random)).find(keys_matter);
    found.unwrap_or_else(|| strewn(rows, columns, random))
}

fn scattered(random: &mut Random, scale: Scale) -> Grid {
    let (rows, columns) = shape(random, scale);
    sifted(rows, columns, random)
}

fn corridor(random: &mut Random, scale: Scale) -> Grid {
    let longest = if scale == Scale::Small { 16 } else { LONGEST_SIDE };
    let grid = sifted(1, longest - random.below(12), random);
    climbed(grid, 12, random)
}

/// Two sets of keys meet in one corridor, and the later to come is the one that the doors need. It
/// is lost if a solution files both under the same mark.
fn rival_keys(random: &mut Random, scale: Scale) -> Grid {
    let needed = 1 + random.below(3);
    let rivals = 1 + random.below(3);
    let shared = random.below(needed.min(rivals));
    let mut row: Vec<_> = (0..needed).map(key).collect();
    row.resize(needed + 2 * rivals + random.below(3), FLOOR);
    row.push(START);
    row.extend((0..rivals).map(|rival| key(needed - shared + rival)));
    row.extend((0..needed).map(door).chain([EXIT]));
    let mut grid = Grid { columns: row.len(), cells: row };
    for _ in 0..if scale == Scale::Small { 0 } else { random.below(LONGEST_SIDE - grid.columns) } {
        grid = widened(&grid, random);
    }
    grid
}

/// An open room of at least two rows, whose exit lies in a corner behind a door of each kind.
/// The start and the keys are yet to be placed.
pub(super) fn vault(rows: usize, columns: usize, kinds: usize) -> Grid {
    Grid::from_fn(rows, columns, |row, column| match (row, column) {
        (0, 0) => EXIT,
        (0, _) if column <= kinds => door(column - 1),
        (1, _) if column < kinds => WALL,
        _ => FLOOR,
    })
}

/// The order of the keys, and the choice among those of a kind, decide the answer.
fn open_vault(random: &mut Random, scale: Scale) -> Grid {
    let (rows, columns) = shape(random, scale);
    let kinds = (2 + random.below(KINDS - 1)).min(columns - 2);
    let mut grid = vault(rows, columns, kinds);
    while !grid.is_valid() {
        grid.scatter(START, random);
    }
    for _ in 0..=random.below(3) {
        (0..kinds).for_each(|kind| grid.scatter(key(kind), random));
    }
    grid
}

/// Keeps those of some changes that make the shortest route no shorter.
fn climbed(mut grid: Grid, tries: usize, random: &mut Random) -> Grid {
    let kinds = kinds(grid.size(), random);
    let mut steps = Slip::None.steps(&grid);
    for _ in 0..tries {
        let next = mutated(&grid, kinds, random);
        let next_steps = Slip::None.steps(&next);
        if next_steps >= steps {
            grid = next;
            steps = next_steps;
        }
    }
    grid
}

/// A long route for the size, which must cross itself with many sets of keys.
fn winding(random: &mut Random, scale: Scale) -> Grid {
    let tries = if scale == Scale::Medium { 150 } else { 20 };
    climbed(locked_maze(random, scale), tries, random)
}
