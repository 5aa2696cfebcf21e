//! Small levels, where every walk can be tried.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use moonring::maze::{
    Audit, FatalStep, Goal, GraphBuilder, Level, Move, Options, Place, PlacedDoor, PlacedKey,
    Route, ShutDoor, State, audit, impasse, verify,
};
use moonring::{Budget, Exhausted};
use moonring_testing::maze::definitions::{Door, Key, Walks};
use moonring_testing::maze::levels;
use moonring_testing::maze::levels::{Sample, is_padding};
use moonring_testing::{cases, project};
use proptest::prelude::*;

fn keys(keys: &[PlacedKey]) -> Vec<Key> {
    keys.iter()
        .filter(|key| !is_padding(key.name()))
        .map(|key| (key.place().clone(), key.name().to_owned()))
        .collect()
}

fn door(door: &PlacedDoor) -> Door {
    let kinds: BTreeSet<&str> = door.name().split('+').filter(|name| !is_padding(name)).collect();
    (door.place().clone(), door.beyond().cloned(), Vec::from_iter(kinds).join("+"))
}

fn after(level: &Level, state: &State, step: Move) -> State {
    let mut state = state.clone();
    level.step(&mut state, step).unwrap();
    state
}

/// The states that the walks from one lead to.
pub(super) fn states_from(level: &Level, first: State) -> HashSet<State> {
    let mut seen = HashSet::new();
    let mut pending = vec![first];
    while let Some(state) = pending.pop() {
        if seen.insert(state.clone()) {
            pending.extend(level.moves(&state).into_iter().map(|step| after(level, &state, step)));
        }
    }
    seen
}

/// The states that legal walks lead to, and from which the goal can still be reached.
pub(super) fn live_states(level: &Level) -> HashSet<State> {
    let states = states_from(level, level.start());
    let mut before = HashMap::<State, Vec<&State>>::new();
    for state in &states {
        for step in level.moves(state) {
            before.entry(after(level, state, step)).or_default().push(state);
        }
    }
    let mut live = HashSet::new();
    let mut pending: Vec<_> = states.iter().filter(|state| level.is_finished(state)).collect();
    while let Some(state) = pending.pop() {
        if live.insert(state.clone()) {
            pending.extend(before.get(state).into_iter().flatten());
        }
    }
    live
}

/// Checks that the walk of a step is legal, that it loses by its last step, and what it loses.
pub(super) fn check_fatal(level: &Level, step: &FatalStep) {
    let (&last, earlier) = step.route().moves().split_last().unwrap();
    let mut before = level.start();
    let mut stood = BTreeSet::new();
    for &step in earlier {
        stood.extend(level.places(&before));
        before = after(level, &before, step);
    }
    stood.extend(level.places(&before));
    let end = after(level, &before, last);
    let place = |state| level.places(state).swap_remove(last.walker());
    assert_eq!([step.from(), step.to()], [&place(&before), &place(&end)]);
    assert!(states_from(level, before).iter().any(|state| level.is_finished(state)));
    let ahead = states_from(level, end);
    assert!(!ahead.iter().any(|state| level.is_finished(state)));

    let within_reach: BTreeSet<Place> =
        ahead.iter().flat_map(|state| level.places(state)).collect();
    let is_lost =
        |key: &PlacedKey| !within_reach.contains(key.place()) && !stood.contains(key.place());
    let missed = step.lost().unwrap();
    assert_eq!(BTreeSet::from_iter(missed.keys().to_vec()), level.keys().filter(is_lost).collect());
    assert_eq!(
        missed.exits(),
        level.exits().filter(|exit| !within_reach.contains(exit)).collect::<Vec<_>>()
    );
}

fn check_quick(sample: &Sample, walks: &Walks, full: &Audit) {
    let level = &sample.level;
    let options = Options::new().with_quick(true).with_all_soft_locks(true);
    let report = options.audit(level, &Budget::new());
    assert_eq!((report.exhausted(), report.verdict()), (None, full.verdict()));
    assert_eq!(report.required_keys(), Err(Exhausted::Skipped));
    assert_eq!(report.solution(), &options.solve(level, &Budget::new()));
    assert_eq!(report.solution().status(), full.solution().status());
    assert!(
        report
            .solution()
            .route()
            .is_none_or(|route| verify(level, route.as_str()).unwrap().is_valid())
    );
    assert_eq!(report.soft_lock().unwrap().is_some(), walks.soft_lock_steps().is_some());
    let listed = report.fatal_steps().iter().map(|step| [step.from().clone(), step.to().clone()]);
    let mut listed: Vec<_> = listed.collect();
    listed.sort();
    assert_eq!(listed, Vec::from_iter(walks.fatal_steps()));
    assert!(report.fatal_steps_complete());
    for step in report.fatal_steps().iter().take(6).chain(report.soft_lock_step().unwrap()) {
        check_fatal(level, step);
    }
}

fn backtracking(level: &Level, route: &Route) -> usize {
    let mut state = level.start();
    let mut stood = BTreeSet::from_iter(level.places(&state));
    let ends = route.moves().iter().map(|&step| {
        state = after(level, &state, step);
        level.places(&state).swap_remove(step.walker())
    });
    ends.filter(|place| !stood.insert(place.clone())).count()
}

fn agrees(sample: &Sample) -> Result<(), TestCaseError> {
    let walks = Walks::new(sample).ok_or_else(|| TestCaseError::reject("too many states"))?;
    let level = &sample.level;
    let budget = Budget::new();
    let report = audit(level, &budget);
    assert_eq!(report.exhausted(), None);
    assert_eq!(report.solution().steps().is_some(), walks.is_solvable());
    let soft_lock = report.soft_lock().unwrap();
    assert_eq!(soft_lock.map(Route::steps), walks.soft_lock_steps());
    report.soft_lock_step().unwrap().inspect(|step| check_fatal(level, step));
    check_quick(sample, &walks, &report);
    assert_eq!(keys(report.unreachable_keys().unwrap()), walks.keys(false));
    let required = report.required_keys().unwrap().iter().filter(|name| !is_padding(name));
    assert_eq!(required.collect::<Vec<_>>(), walks.required_keys());
    let mut doors: Vec<Door> = report.required_doors().unwrap().iter().map(door).collect();
    doors.sort();
    assert_eq!(doors, walks.required_doors());
    let spheres: Vec<_> = report.spheres().unwrap().iter().map(|sphere| keys(sphere)).collect();
    assert_eq!(spheres, walks.spheres());
    let route = report.solution().route();
    assert_eq!(report.backtracking(), Ok(route.map(|route| backtracking(level, route))));

    // Under a time limit the findings are made before there is a route to lean on.
    let limited = Budget::new().with_time_limit(std::time::Duration::from_hours(1));
    assert_eq!(audit(level, &limited), report);

    let why = impasse(level, &budget).unwrap();
    assert_eq!(why.is_none(), walks.is_solvable());
    let Some(why) = why else { return Ok(()) };
    assert_eq!(why.places_reached(), walks.places().len());
    assert!(walks.places().iter().all(|place| why.reaches(level, place)));
    assert_eq!(keys(why.keys()), walks.keys(true));
    let shut: BTreeSet<Door> = why.shut_doors().iter().map(|shut| door(shut.door())).collect();
    let [all, alone] = walks.shut_doors();
    assert!(shut.is_subset(&all) && shut.is_superset(&alone));
    assert!(why.shut_doors().iter().all(|shut| !shut.wants().is_empty()));
    Ok(())
}

proptest! {
    #![proptest_config(cases(2500))]

    #[test]
    fn small_levels_agree_with_the_definitions(seed: u64) {
        agrees(&levels::small(seed))?;
    }

    #[test]
    fn branching_levels_agree_with_the_definitions(seed: u64) {
        agrees(&levels::branching(seed))?;
    }

    #[test]
    fn levels_of_spent_keys_agree_with_the_definitions(seed: u64) {
        agrees(&levels::spending(seed))?;
    }

    #[test]
    fn dungeons_agree_with_the_definitions(seed: u64) {
        agrees(&levels::dungeons(seed))?;
    }

    #[test]
    fn levels_with_logic_agree_with_the_definitions(seed: u64) {
        agrees(&levels::logical(seed))?;
    }
}

#[test]
fn a_ledge_loses_though_a_door_leads_to_the_same_place() {
    for behind in ["yard", "pit"] {
        let mut rooms = GraphBuilder::new();
        let gate = rooms.door([("key", 1)]);
        rooms.goal(Goal::KeysThenExit).start("hall").key("attic", "key").exit("yard");
        rooms.passage("hall", behind, &[gate]).one_way("hall", "roof", &[]);
        rooms.passage("roof", "attic", &[]).one_way("roof", behind, &[]);
        rooms.passage("hall", "yard", &[gate]);
        let report = audit(&rooms.build().unwrap(), &Budget::new());
        assert_eq!(report.soft_lock().unwrap().unwrap().as_str(), format!("hall roof {behind}"));
    }
}

/// Audits a level of the folder `levels`, and compares with all the states that stepping leads to.
fn agrees_with_stepping(name: &str) {
    let level = Level::read(project(&format!("crates/solve/tests/solve/audit/levels/{name}.json")));
    let level = &level.unwrap();
    let live = live_states(level);
    assert!(live.contains(&level.start()), "{name} can be won");
    let mut seen = HashSet::from([level.start()]);
    let mut queue = VecDeque::from([(level.start(), 1)]);
    let mut shortest = None;
    let mut fatal = BTreeSet::new();
    while let Some((state, steps)) = queue.pop_front() {
        for step in level.moves(&state) {
            let next = after(level, &state, step);
            if !live.contains(&next) {
                shortest.get_or_insert(steps);
                fatal.insert([&state, &next].map(|at| level.places(at).swap_remove(step.walker())));
            } else if seen.insert(next.clone()) {
                queue.push_back((next, steps + 1));
            }
        }
    }
    let report = Options::new().with_all_soft_locks(true).audit(level, &Budget::new());
    assert_eq!(report.soft_lock().unwrap().map(Route::steps), shortest, "{name}");
    let listed = report.fatal_steps().iter().map(|step| [step.from().clone(), step.to().clone()]);
    assert_eq!(listed.collect::<BTreeSet<_>>(), fatal, "{name}");
    report.fatal_steps().iter().for_each(|step| check_fatal(level, step));
    let quick = Options::new().with_quick(true).audit(level, &Budget::new());
    assert_eq!(quick.verdict(), report.verdict(), "{name}");
}

#[test]
fn a_door_that_stands_in_two_places_is_no_way_to_waste_a_key() {
    agrees_with_stepping("door-in-two-places-1");
    agrees_with_stepping("door-in-two-places-2");
}

#[test]
fn a_dead_end_may_hide_a_door_of_another_kind() {
    agrees_with_stepping("dead-end-hides-a-door");
}

#[test]
fn a_walker_need_not_have_picked_up_what_lies_near_it() {
    (1..=4).for_each(|number| agrees_with_stepping(&format!("key-left-lying-{number}")));
}

#[test]
fn a_pit_that_holds_the_key_to_its_way_out_is_a_choice() {
    agrees_with_stepping("pit-with-its-key");
}

#[test]
fn switches_of_one_flag_in_one_room_act_together() {
    agrees_with_stepping("clears-and-toggles");
}

#[test]
fn the_random_levels_have_findings_of_every_sort() {
    has_findings(&(0..400).map(levels::spending).collect::<Vec<_>>());
    has_findings(&(0..800).map(levels::logical).collect::<Vec<_>>());
}

fn has_findings(samples: &[Sample]) {
    let walks: Vec<Walks> = samples.iter().filter_map(Walks::new).collect();
    let count =
        |has: fn(&Walks) -> bool| walks.iter().filter(|w| w.is_solvable() && has(w)).count();
    assert!(walks.len() > 300);
    assert!(count(|walks| walks.soft_lock_steps().is_some()) > 30);
    assert!(count(|walks| !walks.keys(false).is_empty()) > 30);
    assert!(count(|walks| !walks.required_doors().is_empty()) > 30);
}

fn unreachable(text: &str, goal: Goal) -> Vec<Place> {
    let report = audit(&Level::parse(text).unwrap().with_goal(goal), &Budget::new());
    report.unreachable_keys().unwrap().iter().map(|key| key.place().clone()).collect()
}

#[test]
fn a_key_beyond_the_goal_is_unreachable() {
    assert_eq!(unreachable("0.1a", Goal::Exit), [Place::Cell(0, 3)]);
    assert_eq!(unreachable("0aba", Goal::Keys), [Place::Cell(0, 3)]);
    assert_eq!(unreachable("b0aba", Goal::Keys), [Place::Cell(0, 4)]);
    assert_eq!(unreachable("c0aba", Goal::Keys), []);
    assert_eq!(unreachable("0a1a", Goal::KeysThenExit), [Place::Cell(0, 3)]);
    assert_eq!(unreachable("b0a1a", Goal::KeysThenExit), []);
}

#[test]
fn a_walker_may_have_to_step_off_the_exit_for_another_to_go_on() {
    let build = |has_porch: bool| {
        let mut rooms = GraphBuilder::new();
        rooms.goal(Goal::KeysThenExit).start("yard").exit("yard").start("hall");
        rooms
            .passage("hall", "den", &[])
            .passage("den", "loft", &[])
            .key("den", "a")
            .key("loft", "a");
        rooms.passage("yard", if has_porch { "porch" } else { "yard" }, &[]);
        audit(&rooms.build().unwrap(), &Budget::new()).unreachable_keys().unwrap().len()
    };
    assert_eq!((build(true), build(false)), (0, 1));
}

#[test]
fn an_impasse_says_which_keys_are_wanted() {
    let mut rooms = GraphBuilder::new();
    let first = rooms.door([("small", 1)]);
    let second = rooms.door([("small", 1), ("lamp", 1)]);
    let vault = rooms.door([("lamp", 1), ("gem", 2)]);
    rooms.spent("small").start("hall").exit("yard").key("hall", "small").key("hall", "lamp");
    rooms.passage("hall", "den", &[first]).passage("den", "yard", &[second]);
    rooms.passage("hall", "vault", &[vault]).key("vault", "gem");
    let why = impasse(&rooms.build().unwrap(), &Budget::new()).unwrap().unwrap();
    let wants = why.shut_doors().iter().flat_map(ShutDoor::wants);
    let wants: Vec<_> =
        wants.map(|w| (w.name(), w.needed(), w.within_reach(), w.in_level())).collect();
    assert_eq!(wants, [("lamp", 1, 1, 1), ("small", 1, 1, 1), ("gem", 2, 0, 1)]);
    assert_eq!((why.missing_kinds(), why.reaches_exit()), (&["gem".to_owned()][..], false));
}
