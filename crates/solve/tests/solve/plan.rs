//! Levels that are large enough for the plan to pick each method, with only some kinds tracked.

use moonring::Budget;
use moonring::maze::{GridBuilder, Level, solve, verify};
use moonring_core::Random;
use moonring_solve::{Method, methods_planned};
use moonring_testing::maze::levels::NAMES;

/// The kind that is counted. Each of its three keys has a bit in the plain search, from this one on.
const GEM: usize = 9;

#[derive(Clone, Copy)]
enum Cell {
    Floor,
    Wall,
    /// With its bit.
    Key(usize),
    Door(usize),
    /// It needs two gems.
    Vault,
}

/// A square of floor, from corner to corner, with keys and doors on so many hundredths of it.
fn medium(random: &mut Random, side: usize, kinds: usize, crowd: usize, gems: bool) -> Vec<Cell> {
    let cell = |index: usize| match random.below(100) {
        _ if index / side + index % side < 2 || index == side * side - 1 => Cell::Floor,
        0..5 => Cell::Wall,
        n if n < 5 + crowd / 4 || index / side + index % side < 4 => Cell::Key(random.below(kinds)),
        n if n < 5 + crowd && gems && random.chance(1, 6) => Cell::Vault,
        n if n < 5 + crowd => Cell::Door(random.below(kinds)),
        _ => Cell::Floor,
    };
    let mut cells: Vec<_> = (0..side * side).map(cell).collect();
    let rare = [kinds, kinds + 1].map(|kind| [Cell::Key(kind), Cell::Door(kind)]);
    let gems = (GEM..GEM + 3).filter(|_| gems).map(Cell::Key);
    for thing in rare.into_iter().flatten().chain(gems) {
        cells[side + random.below(side * (side - 2))] = thing;
    }
    cells
}

/// Where it `is_wide`, walls on its right make it too wide for waves.
fn level(cells: &[Cell], side: usize, is_wide: bool) -> Level {
    let columns = if is_wide { 129 } else { side };
    let mut grid = GridBuilder::new(side, columns).unwrap();
    (0..side).for_each(|row| (side..columns).for_each(|column| _ = grid.wall(row, column)));
    for (index, &cell) in cells.iter().enumerate() {
        let row = index / side;
        let column = index % side;
        match cell {
            Cell::Floor => &mut grid,
            Cell::Wall => grid.wall(row, column),
            Cell::Key(bit) => grid.key(row, column, NAMES[bit.min(GEM)]),
            Cell::Door(kind) => grid.door(row, column, [(NAMES[kind], 1)]),
            Cell::Vault => grid.door(row, column, [(NAMES[GEM], 2)]),
        };
    }
    grid.start(0, 0).exit(side - 1, side - 1);
    grid.build().unwrap()
}

/// Breadth-first search over the cell and the keys held.
fn fewest_steps(cells: &[Cell], side: usize) -> Option<usize> {
    let mut is_seen = vec![false; cells.len() << (GEM + 3)];
    let mut queue = std::collections::VecDeque::from([(0, 0_usize, 0)]);
    while let Some((at, held, steps)) = queue.pop_front() {
        let held = match cells[at] {
            _ if at == cells.len() - 1 => return Some(steps),
            Cell::Wall => continue,
            Cell::Door(kind) if held >> kind & 1 == 0 => continue,
            Cell::Vault if (held >> GEM).count_ones() < 2 => continue,
            Cell::Key(bit) => held | 1 << bit,
            _ => held,
        };
        if !std::mem::replace(&mut is_seen[held * cells.len() + at], true) {
            let near = [at.wrapping_sub(side), at + side, at.wrapping_sub(1), at + 1];
            let is_beside = |to: &usize| to / side == at / side || to % side == at % side;
            let near = near.into_iter().filter(|&to| to < cells.len()).filter(is_beside);
            queue.extend(near.map(|to| (to, held, steps + 1)));
        }
    }
    None
}

#[test]
fn each_method_agrees_with_the_plain_search_while_only_some_kinds_are_tracked() {
    for (method, side, kinds, crowd, gems) in [
        (Method::Waves, 20, 5, 50, false),
        (Method::CellBfs, 20, 5, 50, false),
        (Method::KeyAstar, 16, 7, 70, true),
        (Method::CellAstar, 24, 7, 80, false),
        (Method::KeyAstarWithJunctions, 22, 3, 85, true),
    ] {
        let mut reached = 0;
        for seed in 0..24 {
            let cells = medium(&mut Random::new(seed), side, kinds, crowd, gems);
            let level = level(&cells, side, method == Method::CellBfs);
            let budget = Budget::new();
            let solution = solve(&level, &budget);
            assert_eq!(solution.steps(), fewest_steps(&cells, side), "{method:?}, seed {seed}");
            let is_valid = |route| verify(&level, route).unwrap().is_valid();
            assert!(solution.route().is_none_or(|route| is_valid(route.as_str())));
            // The first round tracks nothing.
            let rounds = methods_planned(&level, &budget);
            reached += usize::from(rounds.iter().skip(1).any(|&round| round == (method, true)));
        }
        assert!(reached >= 6, "{method:?} was planned for {reached} levels");
    }
}
