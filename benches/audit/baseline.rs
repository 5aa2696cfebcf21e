//! The audit beside plain searches of all states.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use moonring::Budget;
use moonring::maze::{GridBuilder, Level, Route, State, audit, solve};
use moonring_core::Random;
use moonring_testing::maze::definitions::Walks;
use moonring_testing::maze::levels;
use moonring_testing::maze::levels::Sample;

use crate::common::{self, show, timed, wanted};

/// How many levels of each of the tests' generators are timed.
const SEEDS: u64 = 2000;

/// All the fields of an audit as the tests find them, unless there are too many states.
fn by_definition(sample: &Sample) -> Option<()> {
    let walks = Walks::new(sample)?;
    black_box((walks.soft_lock_steps(), walks.keys(false), walks.spheres()));
    black_box((walks.required_keys(), walks.required_doors()));
    Some(())
}

/// The least seconds of three runs. They are too short for the processor's clock.
fn least<T>(work: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..3).map(once).fold(f64::MAX, f64::min)
}

/// The tests' random levels mix one-way passages, spent keys, several walkers, flags and warps.
pub(crate) fn small_levels() {
    if !wanted("small levels") {
        return;
    }
    let mut times = Vec::new();
    for generate in
        [levels::small, levels::branching, levels::spending, levels::logical, levels::dungeons]
    {
        // The plain search takes the 71 kinds of a wide level as one.
        let samples = (0..SEEDS).map(generate).filter(|sample| !sample.is_wide);
        for sample in samples.filter(|sample| by_definition(sample).is_some()) {
            times.push((
                least(|| audit(&sample.level, &Budget::new())),
                least(|| by_definition(&sample)),
            ));
        }
    }
    println!(
        "\n| small levels, by the plain search's time | levels | median, in plain searches | worst | over 2 | longest audit of those |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (name, plain) in [
        ("under 10 µs", 0.0..1e-5),
        ("10 to 100 µs", 1e-5..1e-4),
        ("0.1 to 1 ms", 1e-4..1e-3),
        ("over 1 ms", 1e-3..f64::MAX),
    ] {
        let times = times.iter().filter(|time| plain.contains(&time.1));
        let mut ratios: Vec<_> = times.clone().map(|(ours, plain)| ours / plain).collect();
        ratios.sort_by(f64::total_cmp);
        let Some(worst) = ratios.last() else { continue };
        let over = times.filter(|(ours, plain)| *ours > 2.0 * plain).map(|time| time.0);
        let longest = over.clone().reduce(f64::max).map_or("-".to_owned(), show);
        let levels = ratios.len();
        let median = ratios[ratios.len() / 2];
        println!("| {name} | {levels} | {median:.2} | {worst:.1} | {} | {longest} |", over.count());
    }
}

/// The fewest steps to the goal and into a soft-lock, unless there are over `most` states.
fn plain_audit(level: &Level, most: usize) -> Option<[Option<usize>; 2]> {
    let mut states: Vec<(State, usize, Vec<usize>)> = vec![(level.start(), 0, Vec::new())];
    let mut numbers = HashMap::from([(level.start(), 0)]);
    let mut next = 0;
    while let Some((state, steps)) = states.get(next).map(|known| (known.0.clone(), known.1)) {
        for step in level.moves(&state) {
            let mut after = state.clone();
            level.step(&mut after, step).unwrap();
            let number = *numbers.entry(after.clone()).or_insert(states.len());
            states.extend((number == states.len()).then(|| (after, steps + 1, Vec::new())));
            states[number].2.push(next);
        }
        next = Some(next + 1).filter(|_| states.len() <= most)?;
    }
    let mut pending: Vec<_> =
        (0..states.len()).filter(|&at| level.is_finished(&states[at].0)).collect();
    let won = pending.first().copied();
    let mut is_live = vec![false; states.len()];
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut is_live[at], true) {
            pending.extend(&states[at].2);
        }
    }
    Some([won, won.and(is_live.iter().position(|&live| !live))].map(|at| Some(states[at?].1)))
}

/// A tree of rooms on a grid of 64x64, with 8 small keys, 4 items, 2 toggled flags and a warp. Each
/// key and switch lies in a room that was made before its gate.
pub(crate) fn dungeon(seed: u64) -> Level {
    let mut grid = GridBuilder::new(64, 64).unwrap();
    let mut random = Random::new(seed);
    let mut gaps = Vec::new();
    let centre = |(row, column): (usize, usize)| (7 * row + 3, 7 * column + 3);
    let mut rooms = vec![(4_usize, 4_usize)];
    while rooms.len() < 81 {
        let from =
            rooms[rooms.len() - 1 - random.below(rooms.len()).min(random.below(rooms.len()))];
        let to = *random.pick(&[
            (from.0 + 1, from.1),
            (from.0, from.1 + 1),
            (from.0.wrapping_sub(1), from.1),
            (from.0, from.1.wrapping_sub(1)),
        ]);
        if to.0 > 8 || to.1 > 8 || rooms.contains(&to) {
            continue;
        }
        let (row, column) = centre((from.0.max(to.0), from.1.max(to.1)));
        let (row, column) = if from.0 == to.0 { (row, column - 3) } else { (row - 3, column) };
        let (key_row, key_column) = centre(*random.pick(&rooms));
        let key_row = key_row + random.below(3);
        let key_column = key_column + 1 + random.below(3);
        match (rooms.len() % 5 == 0).then_some(rooms.len() / 5) {
            Some(gate) if gate % 2 == 1 => {
                grid.door(row, column, [("small", 1)]).key(key_row, key_column, "small")
            }
            Some(gate) if gate % 4 == 0 => grid.when(row, column, &format!("item{gate}")).key(
                key_row,
                key_column,
                &format!("item{gate}"),
            ),
            Some(2) => grid.when(row, column, "red").toggles(key_row, key_column, "red"),
            Some(6) => grid.when(row, column, "blue").toggles(key_row, key_column, "blue"),
            Some(gate) => grid.when(row, column, if gate == 10 { "not red" } else { "not blue" }),
            None => &mut grid,
        };
        gaps.push((row, column));
        rooms.push(to);
    }
    let cells = (0..64 * 64).map(|cell| (cell / 64, cell % 64));
    for (row, column) in cells.filter(|at| (at.0 % 7 == 0 || at.1 % 7 == 0) && !gaps.contains(at)) {
        grid.wall(row, column);
    }
    let (row, column) = centre(rooms[0]);
    let exit = centre(rooms[80]);
    grid.start(row, column).exit(exit.0, exit.1).spent("small").warp();
    grid.build().unwrap()
}

pub(crate) fn beside_the_plain_search() {
    if !wanted("dungeons of 64x64") {
        return;
    }
    println!(
        "\n| dungeons of 64x64, with flags and a warp | soft-lock | moonring | plain search | ratio | peak memory |"
    );
    println!("| --- | --- | ---: | ---: | ---: | ---: |");
    let levels = (0..).map(|seed| (seed, dungeon(seed)));
    for (seed, level) in
        levels.filter(|(_, level)| solve(level, &Budget::new()).steps() > Some(100)).take(4)
    {
        let (report, ours) = timed(|| audit(&level, &Budget::new()));
        let found = [report.solution().steps(), report.soft_lock().unwrap().map(Route::steps)];
        let (answers, plain) = timed(|| plain_audit(&level, 1_500_000));
        assert!(answers.is_none_or(|answers| answers == found));
        let over = if answers.is_none() { "over " } else { "" };
        let has = if found[1].is_some() { "yes" } else { "no" };
        let peak = common::peak_of(&format!("dungeon {seed}")).unwrap_or_default();
        println!(
            "| seed {seed} | {has} | {} | {over}{} | {over}{:.0} | {peak:.0} MB |",
            show(ours),
            show(plain),
            plain / ours
        );
    }
}
