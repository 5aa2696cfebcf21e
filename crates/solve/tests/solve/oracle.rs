//! The oracle against a search back from the goal over every state, and states made from places.

use std::collections::HashMap;
use std::time::Duration;

use moonring::maze::{GraphBuilder, GridBuilder, Level, Move, Oracle, Place, State};
use moonring::{Budget, Exhausted};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::maze::levels;
use moonring_testing::maze::levels::{NAMES, Sample};
use proptest::prelude::*;

/// A state, each legal move with the number of the state after it, and the steps left.
type Entry = (State, Vec<(Move, usize)>, Option<usize>);

/// Every state that follows from `first`, unless they are too many.
fn table(level: &Level, first: State) -> Option<Vec<Entry>> {
    let mut numbers = HashMap::from([(first.clone(), 0)]);
    let mut table: Vec<Entry> = vec![(first, Vec::new(), None)];
    let mut next = 0;
    while let Some((state, ..)) = table.get(next).cloned() {
        for step in level.moves(&state) {
            let mut after = state.clone();
            level.step(&mut after, step).unwrap();
            let number = *numbers.entry(after.clone()).or_insert(table.len());
            table.extend((number == table.len()).then_some((after, Vec::new(), None)));
            table[next].1.push((step, number));
        }
        table[next].2 = level.is_finished(&state).then_some(0);
        next = Some(next + 1).filter(|&next| next < 600)?;
    }
    for steps in 0.. {
        let is_next = |entry: &Entry| {
            entry.2.is_none() && entry.1.iter().any(|step| table[step.1].2 == Some(steps))
        };
        let layer: Vec<usize> = (0..table.len()).filter(|&at| is_next(&table[at])).collect();
        for &at in &layer {
            table[at].2 = Some(steps + 1);
        }
        if layer.is_empty() {
            break;
        }
    }
    Some(table)
}

/// A state that need not be reachable.
fn made_up(level: &Level, random: &mut Random) -> Option<State> {
    let mut place = || match level.size() {
        Some((rows, columns)) => Place::Cell(random.below(rows), random.below(columns)),
        None => Place::Room(levels::name(random.below(8))),
    };
    let plain = level.state_at((0..level.walkers()).map(|_| place()));
    let door = (place(), place());
    let richer = plain.clone().holding(NAMES[random.below(2)], 1 + random.below(2) as u32);
    let choices = [
        richer.clone().flag("red", random.chance(1, 2)),
        richer.clone().opened(door.0.clone()),
        richer.clone().opened_between(door.0, door.1),
        richer,
        plain,
    ];
    choices.into_iter().find_map(|state| state.build().ok())
}

fn agrees(sample: Sample, seed: u64) {
    let random = &mut Random::new(seed);
    let mut oracle = Oracle::new(sample.level);
    let level = oracle.level().clone();
    let budget = Budget::new();
    let firsts = [Some(level.start()), made_up(&level, random), made_up(&level, random)];
    for table in firsts.into_iter().flatten().filter_map(|first| table(&level, first)) {
        for _ in 0..table.len().min(25) {
            let (state, moves, steps) = random.pick(&table);
            let best = moves
                .iter()
                .filter(|step| steps.is_some() && table[step.1].2.map(|s| s + 1) == *steps);
            assert_eq!(oracle.steps_left(state, &budget), Ok(*steps));
            assert_eq!(oracle.best_moves(state, &budget), Ok(best.map(|step| step.0).collect()));
        }
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn small_levels_agree_with_the_table(seed: u64) {
        agrees(levels::small(seed), seed);
    }

    #[test]
    fn branching_levels_agree_with_the_table(seed: u64) {
        agrees(levels::branching(seed), seed);
    }

    #[test]
    fn levels_of_spent_keys_agree_with_the_table(seed: u64) {
        agrees(levels::spending(seed), seed);
    }

    #[test]
    fn levels_with_logic_agree_with_the_table(seed: u64) {
        agrees(levels::logical(seed), seed);
    }
}

/// 100x100 of floor, with six kinds of key in a row, and doors for them before the exit.
fn hall() -> Level {
    let mut grid = GridBuilder::new(100, 100).unwrap();
    for (index, kind) in NAMES[..6].iter().enumerate() {
        grid.key(50, 10 * index, kind).door(99, 93 + index, [(*kind, 1)]).wall(98, 94 + index);
    }
    grid.key(0, 99, "a").start(0, 0).exit(99, 99);
    grid.build().unwrap()
}

#[test]
fn it_forgets_to_keep_within_its_memory() {
    let level = hall();
    let limit = 2 << 20;
    let mut small = Oracle::new(level.clone());
    let mut large = Oracle::new(level.clone());
    for held in (0..64).chain(0..8) {
        let kinds = (0..6).filter(|kind| held >> kind & 1 == 1);
        let state = level.state_at([Place::Cell(held, 7)]);
        let state = kinds.fold(state, |state, kind| state.holding(NAMES[kind], 1)).build().unwrap();
        let steps = small.steps_left(&state, &Budget::new().with_memory_limit(limit));
        assert_eq!(steps.unwrap(), large.steps_left(&state, &Budget::new()).unwrap());
        assert!(small.memory_used() <= limit / 2);
    }
    assert!(large.memory_used() > limit);
}

#[test]
fn what_is_known_needs_no_time_whichever_equal_key_was_taken() {
    let level = hall();
    let none = Budget::new().with_time_limit(Duration::ZERO);
    let state = |row, key| level.state_at([Place::Cell(row, 1)]).taken(key).build().unwrap();
    let one = state(2, Place::Cell(50, 0));
    let other = state(3, Place::Cell(0, 99));
    let mut oracle = Oracle::new(level.clone());
    assert_eq!(oracle.steps_left(&one, &none), Err(Exhausted::Time));
    assert_eq!(oracle.steps_left(&one, &Budget::new()), Ok(Some(97 + 98)));
    assert_eq!(oracle.steps_left(&other, &none), Ok(Some(96 + 98)));
}

#[test]
fn a_state_that_is_built_equals_the_one_that_is_walked_to() {
    let room = |name: &str| Place::Room(name.to_owned());
    let mut rooms = GraphBuilder::new();
    let gate = rooms.door([("small", 1)]);
    rooms.spent("small").start("hall").exit("yard").key("hall", "small").key("den", "small");
    rooms.one_way("hall", "den", &[gate]).one_way("den", "loft", &[]).one_way("loft", "yard", &[]);
    let level = rooms.build().unwrap();
    let mut walked = level.start();
    for _ in 0..2 {
        let step = level.moves(&walked)[0];
        level.step(&mut walked, step).unwrap();
    }
    let built = level.state_at([room("loft")]).opened_between(room("hall"), room("den"));
    assert_eq!(built.clone().holding("small", 1).build(), Ok(walked));

    let cause = |state: moonring::maze::StateBuilder| state.build().unwrap_err().to_string();
    assert!(cause(built.clone().holding("small", 2)).contains("too few keys"));
    assert!(cause(built.clone().holding("smal", 1)).contains("small"));
    assert!(cause(built.clone().taken(room("loft"))).contains("no key lies"));
    assert!(cause(built.opened_between(room("den"), room("loft"))).contains("no door leads"));
    assert!(cause(level.state_at([Place::Cell(0, 0)])).contains("not in the level"));
    assert!(cause(level.state_at([])).contains("1 walker"));
}
