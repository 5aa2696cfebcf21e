//! The audit and the oracle, on one thread.

mod baseline;
mod cliffs;
#[path = "../common/mod.rs"]
mod common;
mod games;
mod seeds;
#[path = "../maze/levels.rs"]
#[allow(dead_code, reason = "only the vaults and the open floor are used here")]
mod vaults;

use std::fs;
use std::hint::black_box;

use common::{compare, heading, shared, show, timed, wanted};
use moonring::Budget;
use moonring::maze::{GridBuilder, Level, Oracle, Status, audit, solve};
use moonring_core::Random;

/// How many trees of each sort are audited.
const SEEDS: u64 = 200;
const SORTS: [&str; 3] = ["winding", "even", "bushy"];

fn main() {
    if let Some(name) = common::peak_asked() {
        match name.split_once(' ').unwrap() {
            ("worlds", _) => _ = games::audit_worlds(false),
            ("dungeon", seed) => {
                _ = audit(&baseline::dungeon(seed.parse().unwrap()), &Budget::new());
            }
            (sort, seed) => _ = audit(&spent_tree(sort, seed.parse().unwrap()), &Budget::new()),
        }
        return common::report_peak();
    }
    games::worlds();
    games::slow_levels();
    games::zelda();
    games::forgotten_key();
    games::hubs();
    cliffs::commands();
    cliffs::levers();
    cliffs::dungeons();
    cliffs::seeds();
    baseline::small_levels();
    baseline::beside_the_plain_search();
    spent_trees();
    beside_solve();
    oracle();
}

/// The cells of an 81x81 tree of corridors. Its walls fall in a random order where it is even;
/// otherwise it grows from its newest room, or from any.
fn tree(sort: &str, random: &mut Random) -> Vec<usize> {
    let is_room = |cell: &usize| cell / 81 % 2 == 1 && cell % 81 % 2 == 1;
    let walls_of = |room: usize| {
        let beyond = [room.wrapping_sub(162), room + 162, room - 2, room + 2].into_iter();
        let inside = beyond.filter(move |other| *other < 81 * 81 && is_room(other));
        inside.map(move |other| (room, other))
    };
    let mut cells: Vec<usize> = (0..81 * 81).filter(is_room).collect();
    let seeds = if sort == "even" { cells.clone() } else { vec![*random.pick(&cells)] };
    let mut walls: Vec<_> = seeds.into_iter().flat_map(walls_of).collect();
    let mut leader: Vec<usize> = (0..81 * 81).collect();
    while !walls.is_empty() {
        let pick = if sort == "winding" { walls.len() - 1 } else { random.below(walls.len()) };
        let (room, other) = walls.swap_remove(pick);
        let [kept, joined] = [room, other].map(|mut cell| {
            while leader[cell] != cell {
                cell = leader[cell];
            }
            cell
        });
        if kept != joined {
            leader[joined] = kept;
            cells.push(room.midpoint(other));
            let mut more: Vec<_> = walls_of(other).filter(|_| sort != "even").collect();
            random.shuffle(&mut more);
            walls.extend(more);
        }
    }
    cells
}

/// A tree with a start, an exit, 12 spent keys and 12 doors on random cells.
fn spent_tree(sort: &str, seed: u64) -> Level {
    let random = &mut Random::new(seed);
    let mut cells = tree(sort, random);
    random.shuffle(&mut cells);
    let mut is_floor = vec![false; 81 * 81];
    for &cell in &cells {
        is_floor[cell] = true;
    }
    let mut grid = GridBuilder::new(81, 81).unwrap();
    for cell in (0..81 * 81).filter(|&cell| !is_floor[cell]) {
        grid.wall(cell / 81, cell % 81);
    }
    for (index, (row, column)) in cells[..26].iter().map(|cell| (cell / 81, cell % 81)).enumerate()
    {
        match index {
            0 => grid.start(row, column).spent("k"),
            1 => grid.exit(row, column),
            2..14 => grid.key(row, column, "k"),
            _ => grid.door(row, column, [("k", 1)]),
        };
    }
    grid.build().unwrap()
}

fn spent_trees() {
    if !wanted("spent keys") {
        return;
    }
    println!(
        "\n| 81x81 trees, 12 spent keys and 12 doors | unsolvable | soft-locks | median | slowest \
         | its peak memory | target |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: |"
    );
    for sort in SORTS {
        let mut times = Vec::new();
        let mut unsolvable = 0;
        let mut soft_locks = 0;
        for seed in 0..SEEDS {
            let level = spent_tree(sort, seed);
            let (report, seconds) = timed(|| audit(&level, &Budget::new()));
            assert_eq!(report.exhausted(), None);
            unsolvable += usize::from(report.solution().status() == Status::Unsolvable);
            soft_locks += usize::from(report.soft_lock().unwrap().is_some());
            times.push((seconds, seed));
        }
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let median = times[times.len() / 2].0;
        let (slowest, seed) = times[times.len() - 1];
        let peak = common::peak_of(&format!("{sort} {seed}"));
        let peak = peak.map_or("-".to_owned(), |peak| format!("{peak:.0} MB"));
        let median = show(median);
        let slowest = show(slowest);
        println!(
            "| {SEEDS} {sort} | {unsolvable} | {soft_locks} | {median} | {slowest} | {peak} \
             | 1 s, 500 MB |"
        );
    }
}

/// A 26-key vault of the outside data, or else one like it.
fn vault(name: &str, seed: u64) -> Level {
    if let Some(file) = shared(&format!("maze/vaults/{name}.txt")) {
        return Level::parse(&fs::read_to_string(file).unwrap()).unwrap();
    }
    let random = &mut Random::new(seed);
    let vaults = std::iter::repeat_with(|| vaults::vault(random, 26, 0).rows());
    let mut vaults = vaults.map(|rows| Level::parse(&rows).unwrap());
    vaults.find(|vault| solve(vault, &Budget::new()).steps().is_some()).unwrap()
}

/// Rows of floor joined end to end, with a door on every tenth cell.
fn many_doors() -> Level {
    let mut grid = GridBuilder::new(999, 1000).unwrap();
    for (row, column) in (0..999 * 1000).map(|cell| (cell / 1000, cell % 1000)) {
        match row % 4 {
            1 if column < 999 => grid.wall(row, column),
            3 if column > 0 => grid.wall(row, column),
            0 | 2 if column % 10 == 5 => grid.door(row, column, [("a", 1)]),
            _ => &mut grid,
        };
    }
    grid.start(0, 0).key(0, 1, "a").exit(998, 0);
    grid.build().unwrap()
}

fn beside_solve() {
    let race = |name: &str, target: &str, level: &dyn Fn() -> Level| {
        if wanted(name) {
            let level = level();
            let budget = Budget::new();
            compare(name, target, || audit(&level, &budget), || solve(&level, &budget));
        }
    };
    heading("audit", "solve alone");
    for seed in 1..=4 {
        let name = format!("tree-{seed}");
        race(&format!("vault {name}"), "0.02", &|| vault(&name, seed));
    }
    if shared("maze/vaults").is_some() {
        race("vault tree-1-four", "0.02", &|| vault("tree-1-four", 0));
        race("vault loops-1", "0.02", &|| vault("loops-1", 0));
    }
    race("large: 50,000 required doors", "-", &many_doors);
    race("large: 4096x4096, 10 keys", "-", &|| Level::parse(&vaults::open_floor(4096)).unwrap());
}

/// Questions about the states of a walk that mostly follows the oracle's advice.
fn oracle() {
    if !wanted("oracle") {
        return;
    }
    let mut oracle = Oracle::new(vault("tree-1", 1));
    let budget = Budget::new();
    let level = oracle.level().clone();
    let mut random = Random::new(1);
    let mut states = vec![level.start()];
    let ((), seconds) = timed(|| {
        while let Some(mut state) = states.last().filter(|s| !level.is_finished(s)).cloned() {
            let best = oracle.best_moves(&state, &budget).unwrap();
            let moves = if random.chance(1, 4) { level.moves(&state) } else { best };
            level.step(&mut state, *random.pick(&moves)).unwrap();
            states.push(state);
        }
    });
    let mut ask_all = |ask: fn(&mut Oracle, &_, &Budget)| {
        let questions = states.iter().cycle().take(2_000_000);
        let ((), seconds) = timed(|| questions.for_each(|state| ask(&mut oracle, state, &budget)));
        format!("{:.0} ns", seconds / 2e6 * 1e9)
    };
    let steps_left =
        ask_all(|oracle, state, budget| _ = black_box(oracle.steps_left(state, budget)));
    let best_moves =
        ask_all(|oracle, state, budget| _ = black_box(oracle.best_moves(state, budget)));
    println!("\n| oracle, 26-key vault | moonring |\n| --- | ---: |");
    println!("| a first walk of {} steps, asking at each | {} |", states.len() - 1, show(seconds));
    println!("| `steps_left` of a known state | {steps_left} |");
    println!("| `best_moves` of a known state | {best_moves} |");
}
