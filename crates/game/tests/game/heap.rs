//! Values and periods of heap games.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use moonring::game::{self, Solver};
use moonring::{Budget, ErrorKind, Exhausted};
use moonring_game::BackEnd;
use proptest::prelude::*;

use crate::oracle::{HeapGame, octal_games, subtraction_games};
use crate::values;

fn assert_same(got: impl IntoIterator<Item = u64>, expected: &[u64], context: &str) {
    let got: Vec<_> = got.into_iter().collect();
    let first_wrong = got.iter().zip(expected).position(|(got, expected)| got != expected);
    assert_eq!((first_wrong, got.len()), (None, expected.len()), "{context}");
}

fn check(game: &HeapGame, len: usize, back_ends: &[BackEnd]) {
    let name = game.name();
    let expected = game.values(len);
    for back_end in back_ends {
        let got = back_end.every_value(&name.parse().unwrap(), len);
        assert_same(got, &expected, &format!("{name} on {back_end:?}"));
    }
    assert_same(values(&name, len - 1), &expected, &name);
}

/// The least period and preperiod that a long run of values shows.
fn observed_period(values: &[u64]) -> (u64, u64) {
    let differs = |period: usize, heap: usize| values[heap] != values[heap + period];
    let holds =
        |&period: &usize| !(values.len() / 3..values.len() - period).any(|n| differs(period, n));
    let period = (1..values.len() / 3).find(holds).unwrap();
    let last_exception = (0..values.len() - period).rfind(|&heap| differs(period, heap));
    (last_exception.map_or(0, |heap| heap as u64 + 1), period as u64)
}

proptest! {
    #![proptest_config(moonring_testing::cases(120))]

    #[test]
    fn octal_values_are_the_plain_mex(game in octal_games(6), len in 1..3500_usize, pick: usize) {
        let back_ends = BackEnd::all();
        check(&game, len, &[back_ends[pick % back_ends.len()]]);
    }

    #[test]
    fn subtraction_values_are_the_plain_mex(game in subtraction_games()) {
        check(&game, 1500, &[BackEnd::best()]);
    }

    #[test]
    fn proved_periods_are_the_least(game in prop_oneof![octal_games(3), subtraction_games()]) {
        let solver = Solver::new().with_max_heap(1000);
        match solver.period(&game.name().parse().unwrap(), &Budget::new()) {
            Ok(proved) => {
                let proved = proved.map(|proved| (proved.preperiod(), proved.period()));
                prop_assert_eq!(proved, Some(observed_period(&game.values(3300))));
            }
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Exhausted(Exhausted::MaxHeap)),
        }
    }
}

#[test]
fn every_back_end_agrees_with_the_plain_mex() {
    // Few rare heaps; two amounts; a crowd of rare heaps; a split by parity; no split at all.
    for code in ["0.16", "0.56", "0.127", "0.104", "0.007"] {
        check(&HeapGame::code(code), 5000, &BackEnd::all());
    }
    check(&HeapGame::Grundy, 5000, &BackEnd::all());
}

#[test]
fn long_runs_agree_with_the_plain_mex() {
    // Long enough for the sieve's rows to slide, and for 0.6 to outgrow a byte.
    for game in [HeapGame::code("0.6"), HeapGame::code("0.106"), HeapGame::Grundy] {
        check(&game, 30_000, &[BackEnd::best()]);
    }
}

#[test]
fn values_outgrow_a_byte() {
    check(&HeapGame::Subtraction((1..=300).collect()), 2000, &BackEnd::all());
    let many_splits = HeapGame::code(&format!("0.{}", "7".repeat(600)));
    assert!(many_splits.values(400).iter().any(|&value| value > 255));
    check(&many_splits, 400, &[BackEnd::best()]);
}

#[test]
#[ignore = "takes some seconds"]
fn values_outgrow_two_bytes() {
    let expected: Vec<_> = (0..=65_600).map(|heap| heap % 65_541).collect();
    let computed = BackEnd::best().every_value(&"subtract1-65540".parse().unwrap(), 65_601);
    assert_same(computed, &expected, "subtract1-65540");
}

#[test]
fn a_period_needs_all_the_values_of_its_proof() {
    let period = |rules: &str, max_heap| {
        Solver::new().with_max_heap(max_heap).period(&rules.parse().unwrap(), &Budget::new())
    };
    // Guy and Smith need the heaps below 2 * 71 + 2 * 12 + 2.
    assert!(period("kayles", 166).is_err());
    assert_eq!(period("kayles", 167).unwrap().map(|proved| proved.period()), Some(12));
    // This looks like 0, 1, 0, 1 until the large amount comes into play.
    assert!(period("subtract1,1000", 999).is_err());
    assert_eq!(period("subtract1,1000", 5000).unwrap().map(|proved| proved.period()), Some(1001));
    assert_eq!(period("nim", 10), Ok(None));
}

#[test]
fn the_budget_is_honoured() {
    let officers = "officers".parse().unwrap();
    let stopped = |budget: Budget| {
        let error = game::values(&officers, 50_000_000, &budget).unwrap_err();
        assert!(error.message().contains("computed up to heap"), "{error}");
        error.kind()
    };
    let in_a_moment = Budget::new().with_time_limit(Duration::from_millis(20));
    assert_eq!(stopped(in_a_moment), ErrorKind::Exhausted(Exhausted::Time));
    let small = Budget::new().with_memory_limit(100_000);
    assert_eq!(stopped(small), ErrorKind::Exhausted(Exhausted::Memory));

    let done = Arc::new(AtomicU64::new(0));
    let reported = Arc::clone(&done);
    let watched = Budget::new()
        .with_progress(move |progress| reported.store(progress.done(), Relaxed))
        .with_cancellation(move || done.load(Relaxed) > 5000);
    assert_eq!(stopped(watched), ErrorKind::Exhausted(Exhausted::Cancelled));
}
