//! Levels with far too many states to list, and budgets that run out.

use moonring::maze::{
    Audit, Direction, Goal, GraphBuilder, GridBuilder, Level, Options, Route, Status, audit,
};
use moonring::{Budget, Exhausted};
use moonring_core::Random;
use moonring_testing::cases;
use moonring_testing::maze::families::Dungeon;

/// Far less than the states of these levels would take.
fn audited(level: &Level) -> Audit {
    let report = audit(level, &Budget::new().with_memory_limit(64 << 20));
    assert_eq!(report.exhausted(), None);
    report
}

/// An open field of 60x60 with `kinds` keys strewn over all but its last rows.
fn field(kinds: usize) -> GridBuilder {
    let mut grid = GridBuilder::new(60, 60).unwrap();
    let mut random = Random::new(5);
    for kind in 0..kinds {
        grid.key(1 + random.below(50), random.below(60), &kind.to_string());
    }
    grid.start(0, 0);
    grid
}

#[test]
fn a_corridor_of_thousands_of_doors_requires_them_all() {
    for is_spent in [false, true] {
        let mut grid = GridBuilder::new(1, 4002).unwrap();
        for column in (1..4001).step_by(2) {
            grid.key(0, column, "a").door(0, column + 1, [("a", 1)]);
        }
        grid.start(0, 0).exit(0, 4001).spent(if is_spent { "a" } else { "b" });
        let report = audited(&grid.build().unwrap());
        assert_eq!(report.required_doors().unwrap().len(), 2000);
        assert_eq!(report.soft_lock(), Ok(None));
    }
}

/// A tree of ten rooms with doors and small keys at random, behind a corridor of so many more of each.
fn behind_corridor(seed: u64, length: usize) -> Level {
    let mut rooms = GraphBuilder::new();
    let name = |room: usize| format!("r{room}");
    rooms.spent("small").start("r0").exit(&name(length + 9));
    for room in 0..length {
        let door = rooms.door([("small", 1)]);
        rooms.key(&name(room), "small").passage(&name(room), &name(room + 1), &[door]);
    }
    let random = &mut Random::new(seed);
    for room in 1..10 {
        let doors = Vec::from_iter(random.chance(2, 3).then(|| rooms.door([("small", 1)])));
        rooms.passage(&name(length + random.below(room)), &name(length + room), &doors);
        if random.chance(2, 3) {
            rooms.key(&name(length + random.below(room)), "small");
        }
    }
    rooms.build().unwrap()
}

/// The corridor moves the dungeon's doors and keys across the words of the sets that hold them.
#[test]
fn a_corridor_of_doors_before_a_dungeon_changes_no_verdict() {
    let mut lost = [0; 2];
    for seed in 0..u64::from(cases(150).cases) {
        let steps = |length| {
            let report = audit(&behind_corridor(seed, length), &Budget::new());
            report.soft_lock().unwrap().map(|walk| walk.steps() - length)
        };
        let alone = steps(0);
        assert_eq!(steps(56 + seed as usize % 80), alone, "seed {seed}");
        lost[usize::from(alone.is_some())] += 1;
    }
    assert!(lost.iter().all(|&count| count >= 20), "{lost:?}");
}

#[test]
fn hundreds_of_small_keys_with_some_to_spare_are_decided() {
    for seed in 0..3 {
        let dungeon = Dungeon { rooms: 1000, doors: 150, spare_keys: 75, ..Dungeon::default() };
        let budget = Budget::new().with_memory_limit(16 << 20);
        let report = Options::new().with_quick(true).audit(&dungeon.build(seed), &budget);
        assert_eq!(report.exhausted(), None, "seed {seed}");
    }
}

#[test]
fn keys_that_have_no_bearing_on_a_soft_lock_cost_nothing() {
    let mut grid = field(60);
    grid.exit(59, 0).wall(58, 59).wall(58, 58).door(59, 57, [("7", 1)]);
    let sound = audited(&grid.clone().build().unwrap());
    assert_eq!(sound.soft_lock(), Ok(None));
    let report = audited(&grid.one_way(59, 58, Direction::Right).clone().build().unwrap());
    assert_eq!(report.soft_lock().unwrap().map(Route::steps), Some(59 + 58));
}

#[test]
fn with_a_warp_only_the_keys_that_can_be_missed_matter() {
    for (gate, steps) in [("not flood or boat", None), ("not flood", Some(1))] {
        let mut rooms = GraphBuilder::new();
        let names: Vec<_> = (0..40).map(|number| format!("item{number}")).collect();
        for name in &names {
            rooms.passage("hall", name, &[]).key(name, name);
        }
        rooms.start("hall").exit("end").one_way("hall", "dam", &[]).key("dam", "flood");
        rooms.passage("hall", "shed", &[]).key("shed", "boat").key("cave", "lamp");
        rooms.one_way_when("hall", "cave", &[], gate);
        rooms.one_way_when("hall", "end", &[], &format!("lamp and {}", names.join(" and ")));
        let options = moonring::maze::Options::new().with_quick(steps.is_none());
        let level = rooms.build().unwrap();
        let budget = Budget::new().with_memory_limit(8 << 20);
        let report = options.audit(&level.with_warp(true), &budget);
        assert_eq!(report.soft_lock().unwrap().map(Route::steps), steps);
    }
}

/// Only the last door of a ring wastes a key.
#[test]
fn the_shortest_way_to_waste_forty_keys_is_found() {
    let mut rooms = GraphBuilder::new();
    for room in 0..40 {
        let door = rooms.door([("small", 1)]);
        let here = room.to_string();
        rooms.key(&here, "small").passage(&here, &((room + 1) % 40).to_string(), &[door]);
    }
    let last = rooms.door([("small", 1)]);
    rooms.spent("small").start("0").exit("end").passage("20", "end", &[last]);
    assert_eq!(audited(&rooms.build().unwrap()).soft_lock().unwrap().map(Route::steps), Some(40));
}

#[test]
fn a_budget_that_runs_out_keeps_the_finished_fields() {
    let mut grid = field(64);
    grid.goal(Goal::Keys).start(0, 1).start(0, 2).start(0, 3);
    let level = grid.build().unwrap();
    let report = audit(&level, &Budget::new().with_memory_limit(1 << 20));
    assert_eq!(report.solution().status(), Status::Unknown);
    assert_eq!(report.backtracking(), Err(Exhausted::Memory));
    assert_eq!((report.exhausted(), report.passed()), (Some(Exhausted::Memory), true));
    assert_eq!(report.soft_lock(), Ok(None));
    assert_eq!(report.unreachable_keys(), Ok(&[][..]));
    assert_eq!(report.spheres().unwrap()[0].len(), 64);
}

#[test]
fn a_proved_flaw_stands_whatever_else_runs_out() {
    let mut grid = field(64);
    grid.goal(Goal::Keys).wall(58, 59).wall(58, 58).one_way(59, 58, Direction::Right);
    let report = audit(&grid.build().unwrap(), &Budget::new().with_memory_limit(1 << 20));
    assert_eq!((report.exhausted(), report.verdict().name()), (Some(Exhausted::Memory), "flawed"));
    assert!(report.solution().route().is_some() && !report.solution().is_shortest());
}

#[test]
fn a_list_of_findings_counts_against_the_memory_limit() {
    let mut grid = GridBuilder::new(1, 2002).unwrap();
    let name = "long".repeat(1000);
    for column in 0..2000 {
        grid.key(0, column, &name);
    }
    let level = grid.start(0, 2000).exit(0, 2001).clone().build().unwrap();
    let report = audit(&level, &Budget::new().with_memory_limit(4 << 20));
    assert_eq!(report.solution().steps(), Some(1));
    assert_eq!(report.spheres(), Err(Exhausted::Memory));
    assert_eq!(report.unreachable_keys(), Ok(&[][..]));
    assert_eq!(audited(&level).spheres().unwrap()[0].len(), 2000);
}

#[test]
fn a_cancelled_audit_claims_nothing() {
    let level = Level::parse("f0.F..1").unwrap();
    let report = audit(&level, &Budget::new().with_cancellation(|| true));
    assert_eq!(report.soft_lock(), Err(Exhausted::Cancelled));
    assert_eq!(report.required_keys(), Err(Exhausted::Cancelled));
    assert_eq!(report.spheres(), Err(Exhausted::Cancelled));
}
