//! Waves against a plain search, on grids up to the edges of their boards.

use std::collections::VecDeque;

use moonring::Budget;
use moonring::maze::{Goal, Level, verify};
use moonring_core::Random;
use moonring_solve::{Method, solve_by};
use moonring_testing::cases;
use proptest::prelude::*;

/// Floor with some walls, keys, doors and exits. It may have a wall across it, with a row of doors
/// through that, so that many kinds are needed.
fn rows(random: &mut Random) -> Vec<Vec<u8>> {
    let [rows, columns] = [(); 2].map(|()| *random.pick(&[1, 9, 20, 33, 63, 64, 65, 127, 128]));
    let walls = *random.pick(&[0, 10, 30]);
    let doors = *random.pick(&[0, 1, 25]);
    let mut cell = || match random.below(100) {
        n if n < walls => b'#',
        n if n < walls + doors => *random.pick(b"ABCDEF"),
        _ => b'.',
    };
    let mut grid: Vec<Vec<_>> =
        (0..rows).map(|_| (0..columns.max(2)).map(|_| cell()).collect()).collect();
    let columns = columns.max(2);
    let mut room = columns;
    if columns >= 20 && random.chance(1, 2) {
        room = columns - 8;
        for row in &mut grid {
            row[room..].copy_from_slice(b"######..");
        }
        grid[random.below(rows)][room..].copy_from_slice(b"ABCDEF.1");
    }
    let more =
        (0..*random.pick(&[0, 0, 3, 40])).map(|_| *random.pick(b"abcdef")).collect::<Vec<_>>();
    let exits = vec![b'1'; if room == columns { 1 + random.below(2) } else { 0 }];
    for glyph in [&more[..], b"abcdef", &exits, b"0"].concat() {
        grid[random.below(rows)][random.below(room)] = glyph;
    }
    grid
}

/// Breadth-first search over the cell and the keys held.
fn fewest_steps(grid: &[Vec<u8>], goal: Goal) -> Option<usize> {
    let cells = grid.concat();
    let columns = grid[0].len();
    let bit = |glyph: u8| if glyph.is_ascii_lowercase() { 1 << (glyph - b'a') } else { 0_usize };
    let wanted = if goal == Goal::Exit { 0 } else { cells.iter().fold(0, |all, &c| all | bit(c)) };
    let mut is_seen = vec![false; cells.len() << 6];
    let mut queue = VecDeque::from([(cells.iter().position(|&glyph| glyph == b'0')?, 0, 0)]);
    while let Some((at, held, steps)) = queue.pop_front() {
        let glyph = cells[at];
        let held = held | bit(cells[at]);
        let is_shut = glyph == b'#' || bit(glyph.to_ascii_lowercase()) & !held != 0;
        if is_shut || std::mem::replace(&mut is_seen[at << 6 | held], true) {
            continue;
        }
        if wanted & !held == 0 && (glyph == b'1' || goal == Goal::Keys) {
            return Some(steps);
        }
        let near = [at.wrapping_sub(columns), at + columns, at.wrapping_sub(1), at + 1];
        let is_beside = |to: &usize| to / columns == at / columns || to % columns == at % columns;
        let near = near.into_iter().filter(|&to| to < cells.len()).filter(is_beside);
        queue.extend(near.map(|to| (to, held, steps + 1)));
    }
    None
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn waves_agree_with_the_plain_search(seed: u64) {
        let random = &mut Random::new(seed);
        let grid = rows(random);
        let goal = *random.pick(&[Goal::Exit, Goal::Exit, Goal::Keys, Goal::KeysThenExit]);
        let text = String::from_utf8(grid.join(&b'\n')).unwrap();
        let fewest = fewest_steps(&grid, goal);
        prop_assume!(text.contains('1') && fewest != Some(0));
        let level = Level::parse(&text).unwrap().with_goal(goal);
        let solutions = solve_by(&level, Method::Waves, &Budget::new());
        prop_assert!(!solutions.is_empty());
        for solution in solutions {
            prop_assert_eq!(solution.steps(), fewest);
            let is_valid = |route| verify(&level, route).unwrap().is_valid();
            prop_assert!(solution.route().is_none_or(|route| is_valid(route.as_str())));
        }
    }
}
