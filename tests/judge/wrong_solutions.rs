//! The generators' test: every wrong solution is caught, on a small input where there is one.

use std::time::Duration;

use moonring::Budget;
use moonring::judge::{Check, Stress, Verdict};

use crate::problem;
use crate::programs::solution;

fn mistakes(id: &str, kind: &str) -> Vec<String> {
    let list = std::process::Command::new(solution(id)).arg("--list").output().unwrap().stdout;
    let list = String::from_utf8(list).unwrap();
    let names = list.lines().filter_map(|line| line.strip_prefix(kind));
    let names: Vec<_> = names.map(|name| name.trim().to_owned()).collect();
    assert!(!names.is_empty());
    names
}

/// With no more cases than a program in a slow language gets.
fn stress(id: &str, mistake: &str) -> Stress {
    Stress::new(problem(id), [solution(id), mistake])
        .with_seed(mistake.len() as u64)
        .with_count(400)
}

fn caught(id: &str, mistake: &str, stress: &Stress) -> serde_json::Value {
    let report = stress.run(&Budget::new()).unwrap();
    let found = report.counterexample().unwrap_or_else(|| panic!("{mistake} was not caught"));
    let input = found.input().as_bytes();
    assert_eq!(problem(id).validate(input), Ok(()), "{mistake}");
    let got = found.got().as_bytes();
    let expected = found.expected().as_bytes();
    let check = problem(id).check(input, got, Some(expected));
    assert!(matches!(check, Check::Wrong(_) | Check::Unreadable(_)), "{mistake}: {check}");
    serde_json::to_value(report).unwrap()
}

/// Cells, or counts.
fn size(input: &str) -> usize {
    input.lines().next().unwrap().split(' ').map(|side| side.parse::<usize>().unwrap()).product()
}

fn small_mistakes_are_shown_small(id: &str, small: usize) {
    for mistake in mistakes(id, "small") {
        let unhurried = stress(id, &mistake).with_shrink_time(Duration::from_mins(5));
        let report = caught(id, &mistake, &unhurried);
        assert!(size(report["input"].as_str().unwrap()) <= small, "{mistake}: {report}");
        assert_eq!(report["minimal"], true, "{mistake}");
    }
}

fn large_mistakes_are_caught(id: &str) {
    for mistake in mistakes(id, "large") {
        caught(id, &mistake, &stress(id, &mistake).with_shrink_time(Duration::ZERO));
    }
}

#[test]
fn small_mistakes_in_1194_are_shown_in_30_cells() {
    small_mistakes_are_shown_small("1194", 30);
}

#[test]
#[ignore = "slow"]
fn small_mistakes_in_32233_are_shown_in_8_counts() {
    small_mistakes_are_shown_small("32233", 8);
}

#[test]
fn large_mistakes_in_1194_are_caught() {
    large_mistakes_are_caught("1194");
}

#[test]
#[ignore = "slow"]
fn large_mistakes_in_32233_are_caught() {
    large_mistakes_are_caught("32233");
}

#[test]
fn waste_of_time_or_memory_is_caught() {
    for (id, kind, verdict) in [
        ("1194", "greedy", Verdict::MemoryLimit),
        ("1194", "slow", Verdict::TimeLimit),
        ("32233", "slow", Verdict::TimeLimit),
    ] {
        for mistake in mistakes(id, kind) {
            let mut stress = stress(id, &mistake).with_shrink_time(Duration::ZERO);
            if verdict == Verdict::TimeLimit {
                stress = stress.with_time_limit(Duration::from_millis(200));
            }
            assert_eq!(stress.run(&Budget::new()).unwrap().verdict(), verdict, "{mistake}");
        }
    }
}

/// The textbook search is the oracle of our own answers, too.
#[test]
fn the_right_solutions_are_accepted() {
    for id in ["1194", "32233"] {
        let report = Stress::new(problem(id), [solution(id)]).with_seed(2).with_count(400);
        assert_eq!(report.run(&Budget::new()).unwrap().counterexample(), None);
    }
}
