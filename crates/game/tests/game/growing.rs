//! Games whose values grow, and those that a formula gives.

use std::cell::Cell;

use moonring::game::{self, LARGEST_SIZE, Period, Solver};
use moonring::{Budget, ErrorKind, Exhausted};
use proptest::prelude::*;

use crate::oracle::{HeapGame, all_but_games, hexadecimal_games, interval_games};
use crate::{solve, values};

fn period(rules: &str, max_heap: u64) -> Option<Period> {
    match Solver::new().with_max_heap(max_heap).period(&rules.parse().unwrap(), &Budget::new()) {
        Ok(proved) => Some(proved.unwrap()),
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::Exhausted(Exhausted::MaxHeap));
            None
        }
    }
}

fn numbers(period: Period) -> [u64; 3] {
    [period.preperiod(), period.period(), period.saltus()]
}

/// The least preperiod, period and saltus that the last two thirds of some values show.
fn observed(values: &[u64]) -> Option<[u64; 3]> {
    (1..values.len() / 3).find_map(|period| {
        let step = |heap: usize| values[heap + period].wrapping_sub(values[heap]);
        let saltus = step(values.len() - period - 1);
        let preperiod =
            (0..values.len() - period).rfind(|&n| step(n) != saltus).map_or(0, |n| n + 1);
        (preperiod <= values.len() / 3).then_some([preperiod as u64, period as u64, saltus])
    })
}

/// A huge heap has the value that its period says, and a legal move to `wanted` modulo that.
fn check_huge_heap(game: &HeapGame, proved: Period, heap: u64, wanted: u64) {
    let [preperiod, period, saltus] = numbers(proved);
    let first = game.values((preperiod + period) as usize);
    let grundy = |heap: u64| match heap.checked_sub(preperiod) {
        Some(past) => first[(preperiod + past % period) as usize] + past / period * saltus,
        None => first[heap as usize],
    };
    let Some(wanted) = wanted.checked_rem(grundy(heap)) else {
        assert_eq!(solve(&format!("{}:{heap}", game.name())).grundy(), 0);
        return;
    };
    // Values may pass 10^18, so two Nim heaps make up the one that is wanted.
    let nim = [wanted & 1 << 59, wanted & !(1 << 59)];
    let solution = solve(&format!("{}:{heap} {} {}", game.name(), nim[0], nim[1]));
    let best = solution.winning_move().unwrap();
    assert_eq!((solution.values()[0], best.part()), (grundy(heap), 0));
    assert_eq!(best.leaves().unwrap().iter().fold(0, |sum, &left| sum ^ grundy(left)), wanted);
    assert!(solution.verify(best));
}

/// A small value, or any.
fn wanted_values() -> impl Strategy<Value = u64> {
    prop_oneof![0..100_u64, 0..1_u64 << 60]
}

proptest! {
    #![proptest_config(moonring_testing::cases(150))]

    #[test]
    fn values_are_the_plain_mex(game in prop_oneof![hexadecimal_games(4), all_but_games(), interval_games(), Just(HeapGame::Lasker)]) {
        let name = game.name();
        let expected = game.values(330);
        prop_assert_eq!(&values(&name, 329), &expected);
        let largest = |up_to| game::values(&name.parse().unwrap(), up_to, &Budget::new()).unwrap().largest();
        prop_assert_eq!(Some(&largest(329)), expected.iter().max());
    }

    #[test]
    fn subtraction_periods_are_the_least(
        game in prop_oneof![4 => all_but_games(), 2 => interval_games(), 1 => Just(HeapGame::Lasker)],
        below in 0..1000_u64,
        wanted in wanted_values(),
    ) {
        let proved = period(&game.name(), 1000).unwrap();
        prop_assert_eq!(Some(numbers(proved)), observed(&game.values(1200)));
        check_huge_heap(&game, proved, LARGEST_SIZE - below, wanted);
    }
}

#[test]
fn hexadecimal_periods_last() {
    let proved_count = Cell::new(0);
    let samples = (hexadecimal_games(3), 0..1000_u64, wanted_values());
    proptest!(moonring_testing::cases(150), |((game, below, wanted) in samples)| {
        if let Some(proved) = period(&game.name(), 250) {
            prop_assert_eq!(Some(numbers(proved)), observed(&game.values(750)));
            check_huge_heap(&game, proved, LARGEST_SIZE - below, wanted);
            proved_count.set(proved_count.get() + 1);
        }
    });
    assert!(proved_count.get() >= 30, "only {} periods were proved", proved_count.get());
}

#[test]
fn a_saltus_that_is_no_power_of_two() {
    for (code, expected) in [("0.3F", [0, 6, 3]), ("0.209", [1, 9, 3]), ("0.338", [1, 17, 6])] {
        let game = HeapGame::code(code);
        let proved = period(code, 5000).unwrap();
        assert_eq!((numbers(proved), observed(&game.values(900))), (expected, Some(expected)));
        // Just below a heap's own value, a value with few bits has the fewest options.
        for wanted in [0, 1 << 50, 3 << 50, 7 << 50, (9 << 40) + 1, 123_456_789_012_345] {
            let first = (wanted / expected[2] + 1) * expected[1] - 3;
            for heap in (first..first + 8).chain([LARGEST_SIZE]) {
                check_huge_heap(&game, proved, heap, wanted);
            }
        }
    }
}

#[test]
fn a_pattern_that_ends_is_no_period() {
    for code in ["0.0D1", "0.928"] {
        let values = HeapGame::code(code).values(700);
        assert!(observed(&values[..200]).is_some() && observed(&values).is_none());
        assert!((50..700).step_by(50).all(|max_heap| period(code, max_heap).is_none()));
    }
}

#[test]
fn one_range_takes_no_time_at_any_size() {
    assert_eq!(solve("subtract1-30000:1000000000000").grundy(), 1_000_000_000_000 % 30_001);
    let solution = solve("subtract1-999999999999999998:1e18");
    assert_eq!(solution.winning_move().unwrap().leaves(), Some(&[LARGEST_SIZE - 1][..]));
    assert_eq!(period("subtract1-1e18", 0).map(numbers), Some([0, LARGEST_SIZE + 1, 0]));
    let values = game::values(&"subtract3-1e17".parse().unwrap(), LARGEST_SIZE, &Budget::new());
    assert_eq!(values.unwrap().largest(), (LARGEST_SIZE / 10).div_ceil(3));
}

#[test]
fn a_huge_heap_of_laskers_nim_lists_its_splits() {
    let solution = solve("lasker:1e18 nim:999999999999999992");
    let moves: Vec<_> =
        solution.winning_moves(&Budget::new()).take(500).map(Result::unwrap).collect();
    assert!(moves.len() == 500 && moves.iter().all(|found| solution.verify(found)));
    assert!(moves[1..].is_sorted_by(|a, b| a.leaves() < b.leaves()));
}
