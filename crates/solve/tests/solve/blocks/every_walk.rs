//! Every answer about small random levels, against all their states.

use std::collections::BTreeSet;

use moonring::maze::{FatalStep, Level, Options, Oracle, PlacedKey, impasse, solve, verify};
use moonring::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move, Spot, Test};
use moonring_testing::maze::moving;
use moonring_testing::{Random, cases};
use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::plain::States;

fn after(level: &Model, moves: &[Move]) -> ModelState {
    let mut state = level.start();
    for &step in moves {
        level.step(&mut state, step).unwrap();
    }
    state
}

fn indices(keys: &[PlacedKey]) -> Vec<u32> {
    Vec::from_iter(keys.iter().map(|key| key.index).collect::<BTreeSet<_>>())
}

/// Checks that a walk loses by its last step, what it loses, and what its cause says of a block.
fn check_fatal(level: &Model, step: &FatalStep) {
    let moves = step.route().moves();
    let before = States::from(level, after(level, &moves[..moves.len() - 1])).unwrap();
    let ahead = States::from(level, after(level, moves)).unwrap();
    assert!(before.steps_left(None)[0].is_some() && ahead.steps_left(None)[0].is_none());
    let lost = step.lost().unwrap();
    assert_eq!(indices(lost.keys()), ahead.keys_left());
    let places = ahead.places();
    let exits = level.exits.iter().filter(|exit| !places.contains(exit));
    if level.goal != moonring::maze::Goal::Exit {
        assert_eq!(lost.exits(), exits.map(|&exit| level.place(exit)).collect::<Vec<_>>());
    }
    for &block in &ahead.all[0].blocks {
        if lost.cause().contains(&format!("{} can never move", level.place(block))) {
            assert!(ahead.all.iter().all(|state| state.has_block(block)), "{}", lost.cause());
        }
    }
}

fn check_oracle(level: &Level, states: &States, left: &[Option<usize>], random: &mut Random) {
    let mut oracle = Oracle::new(level.clone());
    let mut state = level.start();
    for _ in 0..12 {
        let now = states.all.iter().position(|it| it == ModelState::of(&state)).unwrap();
        assert_eq!(oracle.steps_left(&state, &Budget::new()), Ok(left[now]));
        let steps: Vec<_> = states.steps.iter().filter(|step| step.from == now).collect();
        if steps.is_empty() {
            return;
        } else if random.chance(1, 6) {
            let is_best = |to: usize| left[now].is_some() && left[to].map(|it| it + 1) == left[now];
            let best: Vec<_> = steps.iter().filter(|it| is_best(it.to)).map(|it| it.by).collect();
            assert_eq!(oracle.best_moves(&state, &Budget::new()), Ok(best));
        }
        level.step(&mut state, random.pick(&steps).by).unwrap();
    }
}

/// No push leads from a dead cell to a plate that is asked for, or to a cell that leads to one.
fn check_dead_cells(level: &Model, states: &States, dead: &[Spot]) {
    let conditions = level.logic.conditions();
    let tests = conditions.tests(&mut conditions.all()).into_iter();
    let asked = tests.filter(|test| matches!(test, Test::Has(_)));
    let counters = asked.filter_map(|test| level.counter(test.need().kind));
    let mut live: BTreeSet<Spot> = counters.flat_map(|it| it.places.iter().copied()).collect();
    let pushes: FxHashSet<_> = states.steps.iter().filter_map(|step| step.push).collect();
    while let Some(&[from, _]) =
        pushes.iter().find(|[from, to]| live.contains(to) && !live.contains(from))
    {
        live.insert(from);
    }
    assert!(dead.iter().all(|cell| !live.contains(cell)));
}

fn check_impasse(level: &Level, states: &States) {
    let model = Model::of(level);
    let why = impasse(level, &Budget::new()).unwrap().unwrap();
    let reached = (0..model.marks.len() as Spot).filter(|&spot| why.reaches_spot(spot));
    assert_eq!(reached.collect::<BTreeSet<_>>(), states.places());
    let left = states.keys_left();
    let taken = (0..model.keys.len() as u32).filter(|key| !left.contains(key));
    assert_eq!(indices(why.keys()), taken.collect::<Vec<_>>());
    for shut in why.shut_doors() {
        assert!(states.steps.iter().all(|step| !step.doors.contains(&shut.door().index)));
    }
}

/// `None` if the level is too large, or one for the other engines.
fn agrees(level: Option<Level>, seed: u64) -> Option<()> {
    let level = &level?;
    let model = Some(Model::of(level)).filter(|model| model.has_mechanics())?;
    let states = States::from(model, model.start())?;
    let left = states.steps_left(None);
    let budget = &Budget::new();
    assert_eq!(solve(level, budget).steps(), left[0]);
    let report = Options::new().with_all_soft_locks(true).audit(level, budget);
    assert_eq!((report.exhausted(), report.solution().steps()), (None, left[0]));
    let quick = Options::new().with_quick(true).audit(level, budget);
    assert_eq!((quick.exhausted(), quick.verdict()), (None, report.verdict()));
    assert_eq!(quick.required_keys(), Err(Exhausted::Skipped));
    for solution in [report.solution(), quick.solution()] {
        assert_eq!(solution.route().is_some(), left[0].is_some());
        assert!(solution.route().is_none_or(|it| verify(level, it.as_str()).unwrap().is_valid()));
    }
    assert_eq!(indices(report.unreachable_keys().unwrap()), states.keys_left());
    let in_spheres = indices(&report.spheres().unwrap().concat());
    let mut taken = states.all.iter().flat_map(|state| &state.taken);
    assert!(taken.all(|key| in_spheres.contains(key)));
    check_oracle(level, &states, &left, &mut Random::new(seed));
    check_dead_cells(model, &states, &report.dead_cells);
    if left[0].is_none() {
        check_impasse(level, &states);
        return Some(());
    }
    assert_eq!(impasse(level, budget), Ok(None));

    let nearest_loss = left.iter().position(Option::is_none).map(|lost| states.distances[lost]);
    assert_eq!(report.soft_lock().unwrap().map(moonring::maze::Route::steps), nearest_loss);
    let fatal = states.steps.iter().filter(|it| left[it.from].is_some() && left[it.to].is_none());
    let ends = fatal.map(|it| [it.from, it.to].map(|end| states.all[end].walkers[it.by.walker()]));
    let listed: Vec<_> = report.fatal_steps().iter().map(|step| step.ends).collect();
    assert_eq!(listed, Vec::from_iter(ends.collect::<BTreeSet<_>>()));
    for step in report.fatal_steps().iter().take(3).chain(report.soft_lock_step().unwrap()) {
        check_fatal(model, step);
    }

    let doors = report.required_doors().unwrap().iter().map(|door| door.index);
    let is_required = |&door: &u32| states.steps_left(Some(door))[0].is_none();
    let required = (0..model.doors.len() as u32).filter(is_required);
    assert_eq!(doors.collect::<BTreeSet<_>>(), required.collect());
    for (kind, name) in (0..).zip(model.key_kinds()) {
        let barred = model.barring(kind);
        if let Some(states) = States::from(&barred, barred.start()) {
            let is_listed = report.required_keys().unwrap().iter().any(|it| it == name);
            assert_eq!(is_listed, states.steps_left(None)[0].is_none());
        }
    }
    Some(())
}

proptest! {
    #![proptest_config(cases(250))]

    #[test]
    fn mixed_rules_agree_with_the_plain_search(seed: u64) {
        prop_assume!(agrees(moving::mixed(seed), seed).is_some());
    }

    #[test]
    fn rooms_agree_with_the_plain_search(seed: u64) {
        prop_assume!(agrees(moving::rooms(seed), seed).is_some());
    }

    #[test]
    fn chains_agree_with_the_plain_search(seed: u64) {
        prop_assume!(agrees(moving::chain(seed), seed).is_some());
    }

    #[test]
    fn sokoban_agrees_with_the_plain_search(seed: u64) {
        prop_assume!(agrees(moving::sokoban(seed), seed).is_some());
    }

    #[test]
    fn graphs_agree_with_the_plain_search(seed: u64) {
        prop_assume!(agrees(moving::graph(seed), seed).is_some());
    }
}

#[test]
fn the_random_levels_have_every_verdict() {
    for make in [moving::mixed, moving::rooms, moving::chain, moving::sokoban, moving::graph] {
        let options = Options::new().with_quick(true);
        let verdict = |level| options.audit(&level, &Budget::new()).verdict().name();
        let verdicts: Vec<_> = (0..400).filter_map(make).map(verdict).collect();
        for name in ["sound", "flawed", "unsolvable"] {
            let count = verdicts.iter().filter(|&&verdict| verdict == name).count();
            assert!(count >= 10, "{count} of {} are {name}", verdicts.len());
        }
    }
}
