//! The methods for hard levels, on small ones that are aimed at the edges of their arguments.
//!
//! `PROPTEST_CASES=100000 cargo test --release -p moonring-solve edges` is the long run.

use moonring::Budget;
use moonring::maze::{Flaw, Level, Options, Route, Soundness, solve, verify};
use moonring_testing::cases;
use moonring_testing::maze::definitions::Walks;
use moonring_testing::maze::families::{self, Dungeon};
use moonring_testing::maze::levels::{self, Sample, is_padding};

use super::fields::check_fatal;

/// How many levels of each sort were sound, had a soft-lock, had an unreachable key, and could not be won.
fn compare(generate: fn(u64) -> Sample) -> [usize; 4] {
    let mut counts = [0; 4];
    let mut left = cases(1200).cases;
    for seed in 0.. {
        let sample = generate(seed);
        // The diagram of 71 kinds in two places each is too large for sets that are never paused.
        let Some(walks) = Walks::new(&sample).filter(|_| !sample.is_wide) else { continue };
        let level = &sample.level;
        let has_soft_lock = walks.soft_lock_steps().is_some();
        let unreachable = walks.keys(false);
        let fatal = Vec::from_iter(walks.fatal_steps());
        assert_eq!(solve(level, &Budget::new()).steps(), sample.plan.fewest_steps(), "seed {seed}");
        let quick = Options::new().with_quick(true).with_all_soft_locks(true);
        for options in [quick.clone(), quick.without_thresholds()] {
            let report = options.audit(level, &Budget::new());
            let case = format_args!("seed {seed}, {options:?}");
            assert_eq!(report.exhausted(), None, "{case}");
            let is_valid = |route: &Route| verify(level, route.as_str()).unwrap().is_valid();
            assert_eq!(
                report.solution().route().is_some_and(is_valid),
                walks.is_solvable(),
                "{case}"
            );
            assert_eq!(report.has(Flaw::SoftLock), Ok(has_soft_lock), "{case}");
            let keys =
                report.unreachable_keys().unwrap().iter().filter(|key| !is_padding(key.name()));
            let keys: Vec<_> =
                keys.map(|key| (key.place().clone(), key.name().to_owned())).collect();
            assert_eq!(keys, unreachable, "{case}");
            let listed =
                report.fatal_steps().iter().map(|step| [step.from().clone(), step.to().clone()]);
            let mut listed: Vec<_> = listed.collect();
            listed.sort();
            assert_eq!(listed, fatal, "{case}");
            if seed % 8 == 0 {
                let steps =
                    report.fatal_steps().last().into_iter().chain(report.soft_lock_step().unwrap());
                steps.for_each(|step| check_fatal(level, step));
            }
        }
        let is_flawed = has_soft_lock || !unreachable.is_empty();
        let found = [!is_flawed, has_soft_lock, !unreachable.is_empty()]
            .map(|has| has && walks.is_solvable());
        counts
            .iter_mut()
            .zip(found.into_iter().chain([!walks.is_solvable()]))
            .for_each(|(count, has)| *count += usize::from(has));
        left -= 1;
        if left == 0 {
            break;
        }
    }
    counts
}

fn agrees_on_every_finding(generate: fn(u64) -> Sample) {
    let counts = compare(generate);
    println!("sound, soft-lock, unreachable key, unsolvable: {counts:?}");
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn dead_ends_agree_with_the_definitions() {
    agrees_on_every_finding(levels::dead_ends);
}

#[test]
fn loose_negations_agree_with_the_definitions() {
    agrees_on_every_finding(levels::negations);
}

#[test]
fn staying_short_of_a_win_agrees_with_the_definitions() {
    agrees_on_every_finding(levels::winning);
}

#[test]
fn walkers_among_levers_agree_with_the_definitions() {
    agrees_on_every_finding(levels::levers);
}

#[test]
fn sets_agree_with_the_definitions_under_every_rule() {
    agrees_on_every_finding(|seed| {
        [levels::logical, levels::spending, levels::dungeons][seed as usize % 3](seed)
    });
}

/// A search of every state would need far more memory than this.
fn verdict(level: &Level) -> Soundness {
    Options::new()
        .with_quick(true)
        .audit(level, &Budget::new().with_memory_limit(64 << 20))
        .verdict()
}

#[test]
fn levers_add_and_do_not_multiply() {
    assert_eq!(verdict(&families::closets(200)), Soundness::Sound);
    assert_eq!(verdict(&families::combination(200)), Soundness::Sound);
    assert_eq!(verdict(&families::spare_after_win(40)), Soundness::Flawed);
}

#[test]
fn dungeons_with_a_crystal_or_a_hundred_doors_are_decided() {
    let crystal = Dungeon { rooms: 100, doors: 20, crystals: 4, ..Dungeon::default() };
    let large = Dungeon { rooms: 2000, doors: 100, spare_keys: 10, ..Dungeon::default() };
    for seed in 0..4 {
        assert_ne!(verdict(&crystal.build(seed)), Soundness::Unknown);
        assert_ne!(verdict(&large.build(seed)), Soundness::Unknown);
    }
}
