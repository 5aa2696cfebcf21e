//! Values of octal games beside Piotr Beling's `ogs`, on one thread and with no use of a period.
//!
//! Its four sparse-space methods are raced, and the quickest is the baseline. Each that finishes
//! must give the same values.

#[path = "../../benches/common/mod.rs"]
mod common;

use cpu_time::ProcessTime;
use moonring_game::BackEnd;
use ogs::{RC2Solver, RCSolver, Solver};

const GAMES: [(&str, usize); 6] = [
    ("0.16", 1_000_000),
    ("0.56", 1_000_000),
    ("0.127", 1_000_000),
    ("0.6", 1_000_000),
    ("0.104", 1_000_000),
    ("0.007", 100_000),
];

/// Gives the first values of a game, or none if they take more than some seconds.
type Method = fn(&str, usize, f64) -> Option<Vec<u16>>;

const METHODS: [(&str, Method); 4] = [
    ("RC2", run::<RC2Solver<true>>),
    ("RC", run::<RCSolver<true>>),
    ("RC2 static", run::<RC2Solver<false>>),
    ("RC static", run::<RCSolver<false>>),
];

fn run<S: Solver<Stats = ()>>(code: &str, len: usize, seconds: f64) -> Option<Vec<u16>> {
    let start = ProcessTime::now();
    let mut solver = S::with_capacity(code.parse().unwrap(), len);
    for done in 0..len {
        solver.next();
        if done % 4096 == 0 && start.elapsed().as_secs_f64() > seconds {
            return None;
        }
    }
    Some(solver.nimbers().to_vec())
}

/// The quickest method. One that falls behind an earlier one is cut short.
fn quickest(code: &str, expected: &[u64]) -> (&'static str, Method) {
    let mut best = (30.0, None);
    for (name, method) in METHODS {
        let start = ProcessTime::now();
        if let Some(values) = method(code, expected.len(), best.0) {
            let seconds = start.elapsed().as_secs_f64();
            assert!(values.into_iter().map(u64::from).eq(expected.iter().copied()), "{code}");
            if seconds < best.0 {
                best = (seconds, Some((name, method)));
            }
        }
    }
    best.1.expect("some method finishes")
}

fn main() {
    common::heading("every value", "ogs");
    let mut ratios = Vec::new();
    for (code, len) in GAMES.into_iter().filter(|(code, _)| common::wanted(code)) {
        let rules = code.parse().unwrap();
        let ours = || BackEnd::best().every_value(&rules, len);
        let (name, method) = quickest(code, &ours().collect::<Vec<_>>());
        let row = format!("{code}, {len} heaps, beside {name}");
        ratios.extend(common::compare(&row, "2", ours, || method(code, len, f64::INFINITY)));
    }
    if ratios.len() == GAMES.len() {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("| geometric mean | | | {mean:.2} | 3 |");
    }
}
