//! Every method of search against the plain one, and the limits of a budget.

use std::time::Duration;

use moonring::maze::{Goal, GridBuilder, Level, Route, Solution, Status, solve, verify};
use moonring::{Budget, Exhausted};
use moonring_core::Random;
use moonring_solve::{Method, solve_by};
use moonring_testing::cases;
use moonring_testing::maze::levels;
use moonring_testing::maze::levels::Sample;
use proptest::prelude::*;

const METHODS: [Method; 6] = [
    Method::Waves,
    Method::Tree,
    Method::CellBfs,
    Method::CellAstar,
    Method::KeyAstarWithJunctions,
    Method::KeyAstar,
];

/// The steps of a solution that is not unknown, once its route is verified.
fn checked(level: &Level, solution: &Solution) -> Option<usize> {
    assert_ne!(solution.status(), Status::Unknown);
    let verdict = verify(level, solution.route()?.as_str()).unwrap();
    assert_eq!(verdict.fault(), None);
    assert_eq!(Some(verdict.steps()), solution.steps());
    let read = Route::parse(level, solution.route()?.as_str()).unwrap();
    let mut state = level.start();
    read.moves().iter().for_each(|&step| level.step(&mut state, step).unwrap());
    assert!(level.is_finished(&state) && read.steps() == verdict.steps());
    solution.steps()
}

fn agrees(sample: &Sample) {
    let level = &sample.level;
    let budget = Budget::new();
    let fewest = sample.plan.fewest_steps();
    assert_eq!(checked(level, &solve(level, &budget)), fewest);
    for method in METHODS {
        for solution in solve_by(level, method, &budget) {
            assert_eq!(checked(level, &solution), fewest, "{method:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn small_levels_agree_with_the_plain_search(seed: u64) {
        agrees(&levels::small(seed));
    }

    #[test]
    fn branching_levels_agree_with_the_plain_search(seed: u64) {
        agrees(&levels::branching(seed));
    }

    #[test]
    fn levels_with_logic_agree_with_the_plain_search(seed: u64) {
        agrees(&levels::logical(seed));
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn vaults_agree_with_the_plain_search(seed: u64) {
        agrees(&levels::vault(seed));
    }

    #[test]
    fn levels_with_a_quota_agree_with_the_plain_search(seed: u64) {
        agrees(&levels::quota(seed));
    }
}

#[test]
fn the_random_levels_try_every_method_both_ways() {
    for method in METHODS {
        let levels = (0..1600).map(|seed| levels::small(seed).level);
        let solutions: Vec<_> =
            levels.filter_map(|l| solve_by(&l, method, &Budget::new()).pop()).collect();
        let long = solutions.iter().filter(|solution| solution.steps() > Some(2)).count();
        let none = solutions.iter().filter(|solution| solution.steps().is_none()).count();
        assert!(long > 15 && none > 15, "{method:?}: {long} solved, {none} unsolvable");
    }
}

/// Open floor with a key of each of so many kinds, scattered.
fn scattered(side: usize, kinds: usize) -> GridBuilder {
    let mut grid = GridBuilder::new(side, side).unwrap();
    let mut random = Random::new(7);
    for kind in 0..kinds {
        grid.key(1 + random.below(side - 1), random.below(side), &kind.to_string());
    }
    grid.start(0, 0);
    grid
}

#[test]
fn keys_that_do_not_matter_cost_nothing() {
    let mut grid = scattered(80, 64);
    (0..64).for_each(|kind| _ = grid.door(2 + kind, 8 + kind, [(&*kind.to_string(), 1)]));
    grid.exit(79, 79);
    let level = grid.build().unwrap();
    assert_eq!(
        checked(&level, &solve(&level, &Budget::new().with_memory_limit(1 << 20))),
        Some(158)
    );
}

#[test]
fn doors_that_can_be_walked_round_cost_nothing() {
    let mut grid = GridBuilder::new(150, 150).unwrap();
    let mut random = Random::new(3);
    for kind in (0..1500).map(|index| (index % 40).to_string()) {
        let [a, b, c, d] = [(); 4].map(|()| 2 + random.below(146));
        grid.key(a, b, &kind).door(c, d, [(&*kind, 1)]);
    }
    grid.start(3, 3).exit(146, 146);
    let level = grid.build().unwrap();
    let solution = solve(&level, &Budget::new().with_memory_limit(2 << 20));
    assert_eq!(checked(&level, &solution), Some(286));
}

#[test]
fn all_64_kinds_and_an_exit_are_targets() {
    let mut grid = GridBuilder::new(1, 130).unwrap();
    for kind in 0..64 {
        let name = kind.to_string();
        grid.key(0, 1 + 2 * kind, &name).door(0, 2 + 2 * kind, [(&*name, 1)]);
    }
    grid.start(0, 0).exit(0, 129);
    let level = grid.build().unwrap();
    for (goal, steps) in [(Goal::Exit, 129), (Goal::Keys, 127), (Goal::KeysThenExit, 129)] {
        let level = level.clone().with_goal(goal);
        assert_eq!(checked(&level, &solve(&level, &Budget::new())), Some(steps));
    }
}

#[test]
fn a_spent_budget_gives_a_legal_route_and_a_bound() {
    let mut grid = scattered(60, 64);
    grid.goal(Goal::Keys);
    let level = grid.build().unwrap();
    let solution = solve(&level, &Budget::new().with_memory_limit(1 << 20));
    assert_eq!(
        (solution.status(), solution.exhausted()),
        (Status::Unknown, Some(Exhausted::Memory))
    );
    assert_eq!(solution.steps(), None);
    let route = solution.route().unwrap();
    assert!(verify(&level, route.as_str()).unwrap().is_valid());
    assert!((route.steps() / 2..route.steps()).contains(&solution.lower_bound().unwrap()));

    let stopped = |budget: Budget| solve(&level, &budget).exhausted();
    assert_eq!(stopped(Budget::new().with_time_limit(Duration::ZERO)), Some(Exhausted::Time));
    assert_eq!(stopped(Budget::new().with_cancellation(|| true)), Some(Exhausted::Cancelled));
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn no_memory_limit_gives_a_wrong_answer(seed: u64, bytes in 0..40_000_usize) {
        let sample = levels::branching(seed);
        let solution = solve(&sample.level, &Budget::new().with_memory_limit(bytes));
        let fewest = sample.plan.fewest_steps();
        if solution.status() == Status::Unknown {
            prop_assert!(fewest.is_none() || solution.lower_bound() <= fewest);
            let legal = |route: &str| verify(&sample.level, route).unwrap().is_valid();
            prop_assert!(solution.route().is_none_or(|route| legal(route.as_str())));
        } else {
            prop_assert_eq!(checked(&sample.level, &solution), fewest);
        }
    }
}
