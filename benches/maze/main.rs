//! The maze engine beside the textbook search, on one thread, parsing and route included.

#[path = "../common/mod.rs"]
mod common;
mod levels;
mod reading;
mod textbook;

use std::cell::Cell;
use std::fs;

use common::{Clock, compare, heading, shared, show, wanted};
use cpu_time::ProcessTime;
use levels::Canvas;
use moonring::Budget;
use moonring::maze::{Generator, Goal, Legend, Level, Reader, solve};
use moonring_core::Random;
use textbook::{CONTEST, Glyphs};

const VAULT: Glyphs = Glyphs { start: b'@', exit: None, ..CONTEST };
const KEY_TASK: Glyphs = Glyphs {
    start: b'*',
    exit: Some(b'X'),
    bit: |key| match key {
        b'b' => 0,
        b'y' => 1,
        b'r' => 2,
        _ => 3,
    },
};

fn main() {
    if let Some(side) = common::peak_asked() {
        assert!(steps(&levels::open_floor(side.parse().unwrap())).is_some());
        return common::report_peak();
    }
    contest();
    key_task();
    vaults();
    counted();
    open_floor();
    reading::reading();
}

fn steps(text: &str) -> Option<usize> {
    solve(&Level::parse(text).unwrap(), &Budget::new()).steps()
}

/// [`compare`], where both sides must give the same answers.
fn race<T: PartialEq + std::fmt::Debug>(
    name: &str,
    target: &str,
    ours: impl Fn() -> T,
    baseline: impl Fn() -> T,
) {
    let answers = (Cell::new(None), Cell::new(None));
    compare(name, target, || answers.0.set(Some(ours())), || answers.1.set(Some(baseline())));
    assert_eq!(answers.0.take(), answers.1.take(), "{name}");
}

/// [`race`] with one run of the textbook search, which can take hours. It is stopped after 10
/// seconds, and the ratio is then a lower bound.
fn long_race(name: &str, target: u32, text: &str, glyphs: Glyphs) {
    if !wanted(name) {
        return;
    }
    let (ours, _) = common::pair(Clock::Processor, || steps(text), || ());
    let patience = 10.0;
    let start = ProcessTime::now();
    let seconds = || start.elapsed().as_secs_f64();
    let answer = textbook::in_hash_set_until(text, glyphs, || seconds() > patience);
    let baseline = seconds();
    let over = if answer.is_none() && baseline > patience { "over " } else { "" };
    assert!(!over.is_empty() || answer == steps(text), "{name}");
    let ratio = baseline / ours;
    let [ours, baseline] = [ours, baseline].map(show);
    println!("| {name} | {ours} | {over}{baseline} | {over}{ratio:.0} | {target} |");
}

fn contest() {
    heading("1194, levels of 50x50", "textbook, array");
    let race = |name: &str, target, texts: &[String]| {
        let ours = || texts.iter().map(|text| steps(text)).collect::<Vec<_>>();
        let baseline = || texts.iter().map(|text| textbook::in_array(text, CONTEST, 6)).collect();
        race(&format!("1194 {name}"), target, ours, baseline);
    };
    for (kind, target) in levels::KINDS {
        race(kind, target, &levels::contest(kind));
    }
    race("all four", "30", &levels::KINDS.map(|(kind, _)| levels::contest(kind)).concat());
    let generator = Generator::new(50, 50).with_keys(6);
    let level =
        |seed| format!("50 50\n{}", generator.generate(seed, &Budget::new()).unwrap().text());
    race("corridors, every key needed", "3", &(0..200).map(level).collect::<Vec<_>>());
}

fn key_task() {
    let text = shared("maze/key-task/k.in").map_or_else(
        || {
            let random = &mut Random::new(2007);
            let level = |_| {
                let side = 10 + random.below(70);
                let canvas = Canvas::open(random, side, 30).scatter(random, b"*X", 1);
                canvas.scatter(random, b"byrg", 2).scatter(random, b"BYRG", side / 2).text() + "\n"
            };
            (0..177).map(level).collect()
        },
        |path| fs::read_to_string(path).unwrap().replace('\r', ""),
    );
    let legend = "goal = 'exit'\n[glyphs]\n'*' = 'start'\nX = 'exit'";
    let ours = || {
        let reader = Reader::new().with_legend(Legend::parse(legend).unwrap());
        let budget = Budget::new();
        let levels = reader.parse(&text, &budget).unwrap();
        levels.iter().map(|level| solve(level, &budget).steps()).collect::<Vec<_>>()
    };
    let cases = || text.split("\n\n").filter(|case| case.contains('*'));
    heading("many small levels through a legend", "textbook");
    race("key-task, states in a hash set", "5", ours, || {
        let rows = cases().map(|case| case.split_once('\n').unwrap().1);
        rows.map(|rows| textbook::in_hash_set(rows, KEY_TASK)).collect()
    });
    race("key-task, states in an array", "5", ours, || {
        cases().map(|case| textbook::in_array(case, KEY_TASK, 4)).collect()
    });
}

/// A vault of the outside data for one walker and for four, or else one like it.
fn vault(name: &str, seed: u64, keys: usize, loops: usize) -> [String; 2] {
    let read = |name: &str| fs::read_to_string(shared(&format!("maze/vaults/{name}.txt"))?).ok();
    let both = |one| [one, read(&format!("{name}-four")).unwrap_or_default()];
    read(name).map_or_else(|| random_vault(seed, keys, loops), both)
}

fn random_vault(seed: u64, keys: usize, loops: usize) -> [String; 2] {
    let random = &mut Random::new(seed);
    let mut vaults = std::iter::repeat_with(|| levels::vault(random, keys, loops));
    let vault = vaults.find(|vault| steps(&vault.rows()).is_some()).unwrap();
    [vault.rows(), levels::with_centre(vault, *b"@#@###@#@").rows()]
}

fn vaults() {
    let trees = [1, 2, 3, 4].map(|n| (n, vault(&format!("tree-{n}"), n, 26, 0)));
    heading("81x81 vaults, goal `keys`", "textbook, hash set");
    for (n, [one, _]) in &trees {
        long_race(&format!("tree-{n}"), 1000, one, VAULT);
    }
    let keys_and_loops = [(26, 20), (22, 40), (20, 60), (20, 100), (18, 150), (18, 200)];
    for (n, (keys, loops)) in (1..).zip(keys_and_loops) {
        let name = format!("loops-{n}");
        if wanted(&name) {
            long_race(&name, 200, &vault(&name, n, keys, loops)[0], VAULT);
        }
    }
    heading("four walkers", "moonring, one walker");
    // The processor learns the branches of a level that is solved again and again, but not of these.
    if wanted("100 vaults") {
        let vaults: Vec<_> = (0..100).map(|seed| random_vault(seed, 26, 0)).collect();
        let all =
            |which: usize| vaults.iter().map(|vault| steps(&vault[which])).collect::<Vec<_>>();
        compare("100 vaults", "0.5", || all(1), || all(0));
    }
    for (n, [one, four]) in &trees {
        compare(&format!("four walkers, vault {n}"), "0.5", || steps(four), || steps(one));
    }
}

/// Doors that count keys, and several walkers. The textbook search has neither.
fn counted() {
    let Some(folder) = shared("maze/slow") else { return };
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let solved = |reader: &Reader, text: &str| {
        solve(&reader.parse(text, &Budget::new()).unwrap()[0], &Budget::new()).steps()
    };
    let coins = read("coins-20.txt");
    let reader = Reader::new().with_legend(Legend::parse(&read("coins-20.toml")).unwrap());
    let mut letters = 'a'..;
    let letter = |glyph| if glyph == '*' { letters.next().unwrap() } else { glyph };
    let letters: String = coins.replace('+', ".").chars().map(letter).collect();
    let to_exit = Reader::new().with_goal(Goal::KeysThenExit);
    heading("a door that needs all 20 coins", "moonring, 20 letters");
    race("coins-20", "0.33", || solved(&reader, &coins), || solved(&to_exit, &letters));

    println!("\n| many choices | moonring |\n| --- | ---: |");
    for (name, reader, steps) in [
        ("gems-16-of-22.json", Reader::new(), 116),
        ("floor-four-walkers.txt", Reader::new().with_goal(Goal::Keys), 175),
    ] {
        if wanted(name) {
            let text = read(name);
            let ours = || assert_eq!(solved(&reader, &text), Some(steps));
            println!("| {name} | {} |", show(common::pair(Clock::Processor, ours, || ()).0));
        }
    }
}

fn open_floor() {
    heading("open floor, a tenth walls, 10 keys", "textbook, hash set");
    let text = levels::open_floor(300);
    long_race("open floor 300x300", 500, &text, CONTEST);
    if !wanted("open floor growth") {
        return;
    }
    let [small, large] = [1000, 3162].map(levels::open_floor);
    let times = common::pair(Clock::Processor, || steps(&small), || steps(&large));
    println!("\n| open floor growth | 1000x1000 | 3162x3162 | ratio | target |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let ratio = times.1 / times.0;
    println!("| time | {} | {} | {ratio:.1} | at most 20 |", show(times.0), show(times.1));
    if let [Some(small), Some(large)] = ["1000", "3162"].map(common::peak_of) {
        let ratio = large / small;
        println!(
            "| peak memory | {small:.0} MB | {large:.0} MB | {ratio:.1} | 200 MB; at most 12 |"
        );
    }
}
