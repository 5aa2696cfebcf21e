//! Sokoban collections and dungeons of blocks, on one thread. Every row reads outside data.

mod baseline;
#[path = "../common/mod.rs"]
mod common;

use std::time::Duration;

use common::{heading, peak_asked, peak_of, report_peak, shared, show, timed, wanted};
use moonring_core::Budget;
use moonring_level::{Legend, Level, Reader};
use moonring_solve::{Options, Soundness, audit, solve};
use moonring_testing::maze::moving::{Gates, dungeon};
use moonring_testing::shared_table;

const DUNGEONS: [(&str, Gates, bool); 4] = [
    ("ten rooms", Gates::Between, false),
    ("ten rooms, with a warp that resets", Gates::Between, true),
    ("ten rooms in any order", Gates::AtTheEnd, false),
    ("ten rooms in any order, with a warp that resets", Gates::AtTheEnd, true),
];

fn budget() -> Budget {
    Budget::new().with_time_limit(Duration::from_secs(5)).with_memory_limit(950 << 20)
}

fn text(file: &str) -> String {
    std::fs::read_to_string(shared("maze/sokoban").unwrap().join(file)).unwrap()
}

/// The levels of a collection, each with its fewest moves where they are known.
fn collection(file: &str) -> Vec<(Level, Option<usize>)> {
    let reader = Reader::new().with_legend(Legend::named("sokoban").unwrap());
    let levels = reader.parse(&text(file), &Budget::new()).unwrap();
    let answers = shared_table("maze/sokoban/answers.tsv").into_iter().filter(|row| row[0] == file);
    levels.into_iter().zip(answers.map(|row| row[2].parse().ok())).collect()
}

/// Both sides take each level in turn, once, and must give the known answer.
fn fewest_moves(name: &str, file: &str, target: &str) {
    if !wanted(name) {
        return;
    }
    let mut seconds = [0.0; 2];
    for (level, known) in collection(file).iter().filter(|it| it.1.is_some()) {
        let ours = timed(|| solve(level, &Budget::new()).steps());
        let theirs = timed(|| baseline::fewest_moves(level));
        assert_eq!([ours.0, theirs.0], [*known; 2]);
        seconds = [seconds[0] + ours.1, seconds[1] + theirs.1];
    }
    let [ours, theirs] = seconds;
    println!("| {name} | {} | {} | {:.1} | {target} |", show(ours), show(theirs), theirs / ours);
}

fn within_five_seconds(name: &str, options: &Options, target: usize) {
    if !wanted(name) {
        return;
    }
    let levels = collection("microban.txt");
    let mut missed = Vec::new();
    let mut slowest = 0.0_f64;
    for (number, (level, _)) in (1..).zip(&levels) {
        match timed(|| options.solve(level, &budget()).steps()) {
            (Some(_), seconds) => slowest = slowest.max(seconds),
            (None, _) => missed.push(number),
        }
    }
    let solved = levels.len() - missed.len();
    println!("| {name} | {solved} | {} | {missed:?} | {target} |", show(slowest));
}

/// The first ten Boxoban boards that can still be done, and left, by a walker who comes up a shaft.
fn ten_rooms(gates: Gates, has_warp: bool) -> Level {
    let text = text("boxoban-hard.txt");
    let boards = text.split(';').filter_map(|board| Some(board.split_once('\n')?.1.trim()));
    let is_fit =
        |board: &&str| solve(&dungeon(&[board], gates, false), &budget()).steps().is_some();
    dungeon(&boards.filter(is_fit).take(10).collect::<Vec<_>>(), gates, has_warp)
}

fn main() {
    if shared("maze/sokoban").is_none() {
        return;
    } else if let Some(name) = peak_asked() {
        let &(_, gates, has_warp) = DUNGEONS.iter().find(|it| it.0 == name).unwrap();
        drop(audit(&ten_rooms(gates, has_warp), &Budget::new()));
        return report_peak();
    }
    heading("the fewest moves", "breadth-first search");
    fewest_moves("Boxoban, hard", "boxoban-hard.txt", "30");
    fewest_moves("Microban, where the answer is known", "microban.txt", "10");

    println!("\n| within 5 s and 950 MB each | solved | the slowest | missed | target |");
    println!("| --- | ---: | ---: | --- | ---: |");
    within_five_seconds("Microban, shortest", &Options::new(), 150);
    within_five_seconds("Microban, quick", &Options::new().with_quick(true), 153);

    println!("\n| the full audit | verdict | time | MB |\n| --- | --- | ---: | ---: |");
    for (name, gates, has_warp) in DUNGEONS.into_iter().filter(|it| wanted(it.0)) {
        let level = ten_rooms(gates, has_warp);
        let (report, seconds) = timed(|| audit(&level, &Budget::new()));
        assert_eq!(report.exhausted(), None);
        assert_eq!(report.verdict() == Soundness::Sound, has_warp);
        let peak = peak_of(name).unwrap_or(f64::NAN);
        println!("| {name} | {} | {} | {peak:.0} |", report.verdict().name(), show(seconds));
    }
}
