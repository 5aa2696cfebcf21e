//! Conditions, flags, warps and their goals, on cases that can be followed by eye.

use std::collections::HashSet;
use std::hash::Hash;

use moonring::maze::{
    Goal, GraphBuilder, GridBuilder, Level, Move, Place, Route, audit, impasse, solve, verify,
};
use moonring::{Budget, ErrorKind, Result};
use moonring_testing::cases;
use moonring_testing::maze::levels;
use proptest::prelude::*;

/// For each number of steps up to 8, how many states it takes just so many to reach.
fn layers<S: Clone + Eq + Hash>(start: S, after: impl Fn(&S) -> Vec<S>) -> Vec<usize> {
    let mut seen = HashSet::from([start.clone()]);
    let mut layer = vec![start];
    let mut next = || {
        layer = layer.iter().flat_map(&after).filter(|next| seen.insert(next.clone())).collect();
        layer.len()
    };
    (0..8).map(|_| next()).collect()
}

proptest! {
    #![proptest_config(cases(1000))]

    /// The oracle's tests lean on `Level::step`.
    #[test]
    fn stepping_agrees_with_the_plain_rules(seed: u64) {
        let levels::Sample { level, plan, .. } = levels::logical(seed);
        let stepped = layers(level.start(), |state| {
            let after = |step| Some(state.clone()).and_then(|mut s| level.step(&mut s, step).ok().map(|()| s));
            level.moves(state).into_iter().map(|step| after(step).unwrap()).collect()
        });
        let plain = layers(plan.start(), |now| {
            plan.after(now).into_iter().filter(|_| !plan.is_goal(now)).map(|next| next.0).collect()
        });
        prop_assert_eq!(stepped, plain);
    }
}

/// A hall with two bombs and a `boss key`, and the exit behind a condition.
fn behind(condition: &str, more: impl Fn(&mut GraphBuilder)) -> Result<Level> {
    let mut rooms = GraphBuilder::new();
    rooms
        .start("hall")
        .exit("yard")
        .key("hall", "bomb")
        .key("hall", "bomb")
        .key("hall", "boss key");
    more(rooms.flag("red", true).one_way_when("hall", "yard", &[], condition));
    rooms.build()
}

fn holds(condition: &str, more: impl Fn(&mut GraphBuilder)) -> bool {
    solve(&behind(condition, more).unwrap(), &Budget::new()).steps().is_some()
}

fn route(level: &Level) -> String {
    solve(level, &Budget::new()).route().unwrap().to_string()
}

#[test]
fn conditions_mean_what_the_grammar_says() {
    for condition in [
        "2 bomb",
        "0 hookshot",
        "true or false and false",
        "not 3 bomb and red",
        "not(hookshot)and(bomb)",
        "\"boss key\" and 1 'boss key'",
        "not 99999999999999999999 bomb",
    ] {
        assert!(holds(condition, |_| ()), "{condition}");
        assert!(!holds(&format!("not ({condition})"), |_| ()), "{condition}");
    }
}

#[test]
fn a_wrong_condition_gets_its_place_and_cause() {
    let cause = |condition| behind(condition, |_| ()).unwrap_err().to_string();
    for (condition, place, words) in [
        ("bomb and", 9, "ends where it needs a name"),
        ("", 1, "ends where it needs a name"),
        ("(bomb or red", 13, "`)`"),
        ("bomb)", 5, "or the end here, not `)`"),
        ("bomb && red", 6, "write `and` or `or`"),
        ("boss key", 6, "goes in quotes"),
        ("red or \"boss", 8, "does not end"),
    ] {
        let cause = cause(condition);
        assert!(
            cause.contains(&format!("at character {place}: ")) && cause.contains(words),
            "{cause}"
        );
    }
    assert!(cause("2 red").contains("`red` is not a kind of key"));
    let with = |more: &dyn Fn(&mut GraphBuilder)| behind("true", more).unwrap_err().to_string();
    assert!(
        with(&|rooms| _ = rooms.sets("hall", "bomb")).contains("both a kind of key and a flag")
    );
    assert!(
        with(&|rooms| _ = rooms.condition("a", "b").condition("b", "not a")).contains("circle")
    );
    assert!(with(&|rooms| _ = rooms.goal(Goal::Win)).contains("no condition says what wins"));
}

#[test]
fn nesting_has_a_limit_and_doubling_costs_nothing() {
    let nested = |depth| format!("{}bomb{}", "(".repeat(depth), ")".repeat(depth));
    assert!(holds(&nested(500), |_| ()));
    assert_eq!(behind(&nested(1 << 20), |_| ()).unwrap_err().kind(), ErrorKind::TooLarge);
    let doubling = |depth: usize| {
        move |rooms: &mut GraphBuilder| {
            rooms.condition("c0", "bomb");
            for n in 0..depth {
                rooms.condition(
                    &format!("c{}", n + 1),
                    &format!("c{n} and c{n} or c{n} and hookshot"),
                );
            }
        }
    };
    assert!(holds("c499", doubling(499)) && !holds("not c498", doubling(498)));
    assert!(audit(&behind("c400", doubling(400)).unwrap(), &Budget::new()).passed());
    assert_eq!(behind("true", doubling(100_000)).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_condition_looks_at_a_pass_that_a_door_spends() {
    let mut grid = GridBuilder::new(1, 5).unwrap();
    grid.spent("pass").start(0, 0).key(0, 0, "pass").exit(0, 4);
    let mut shown_first = grid.clone();
    shown_first.when(0, 1, "pass").door(0, 3, [("pass", 1)]);
    assert_eq!(route(&shown_first.build().unwrap()), "RRRR");
    grid.door(0, 1, [("pass", 1)]).when(0, 3, "pass");
    let why = impasse(&grid.build().unwrap(), &Budget::new()).unwrap().unwrap();
    let unmet = &why.unmet_conditions()[0];
    assert_eq!((unmet.text(), unmet.to()), ("pass", &Place::Cell(0, 3)));
}

#[test]
fn a_switch_acts_on_every_entry_and_not_at_the_beginning() {
    let mut grid = GridBuilder::new(1, 4).unwrap();
    grid.start(0, 1).toggles(0, 1, "red").when(0, 2, "red").exit(0, 3);
    let level = grid.build().unwrap();
    assert_eq!(route(&level), "LRRR");
    let mut state = level.start();
    assert!(level.flags_on(&state).is_empty());
    Route::parse(&level, "LR")
        .unwrap()
        .moves()
        .iter()
        .for_each(|&m| level.step(&mut state, m).unwrap());
    assert_eq!(level.flags_on(&state), ["red"]);
    let fault = verify(&level, "LRLRRR").unwrap().fault().unwrap().to_string();
    assert_eq!(fault, "step 5: R from row 1, column 2: the condition `red` does not hold");
}

#[test]
fn a_warp_is_one_step_to_the_start() {
    let level = Level::parse("1A0....a").unwrap();
    assert!(
        verify(&level, "RW").unwrap().fault().unwrap().cause().ends_with("the level has no warp")
    );
    let level = level.with_warp(true);
    assert_eq!(route(&level), "RRRRRWLL");
    assert!(level.step(&mut level.start(), Move::warp(0)).is_err());

    let mut rooms = GraphBuilder::new();
    rooms.start("hall").key("pit", "a").one_way("hall", "pit", &[]).warp().exit("yard");
    rooms.one_way_when("hall", "yard", &[], "a");
    let level = rooms.build().unwrap();
    assert_eq!(route(&level), "hall pit hall yard");
    assert!(Route::parse(&level, "hall pit hall").unwrap().moves()[1].is_warp());
}

#[test]
fn every_key_is_more_than_every_kind() {
    let steps =
        |goal| solve(&Level::parse("a0a.1").unwrap().with_goal(goal), &Budget::new()).steps();
    let goals = [Goal::Keys, Goal::EveryKey, Goal::KeysThenExit, Goal::EveryKeyThenExit, Goal::Win];
    assert_eq!(goals.map(steps), [Some(1), Some(3), Some(3), Some(5), None]);
}

#[test]
fn spheres_respect_counts() {
    let mut rooms = GraphBuilder::new();
    let one = rooms.door([("missile", 1)]);
    let five = rooms.door([("missile", 5)]);
    rooms.start("hall").exit("yard").key("hall", "missile").key("shrine", "suit");
    (0..4).for_each(|_| _ = rooms.key("depot", "missile"));
    rooms.passage("hall", "depot", &[one]).passage("hall", "shrine", &[five]).passage(
        "shrine",
        "yard",
        &[],
    );
    let report = audit(&rooms.build().unwrap(), &Budget::new());
    assert_eq!(report.spheres().unwrap().iter().map(Vec::len).collect::<Vec<_>>(), [1, 4, 1]);
}

#[test]
fn thousands_of_kinds_are_solved_and_audited() {
    for (kinds, has_pockets) in [(Level::MOST_KINDS, false), (1000, true)] {
        let mut rooms = GraphBuilder::new();
        for kind in 0..kinds {
            let name = kind.to_string();
            let next = (kind + 1).to_string();
            let pocket = format!("pocket {kind}");
            let door = rooms.door([(&*name, 1)]);
            rooms.passage(&name, &next, &[door]).passage(&name, &pocket, &[]);
            rooms.key(if has_pockets { &pocket } else { &name }, &name);
        }
        rooms.start("0").exit(&kinds.to_string());
        let report = audit(&rooms.build().unwrap(), &Budget::new());
        assert_eq!(report.solution().steps(), Some(if has_pockets { 3 * kinds } else { kinds }));
        assert!(report.passed() && report.required_keys().unwrap().len() == kinds);
    }
}
