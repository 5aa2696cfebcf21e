//! The methods for hard levels, on small ones that are aimed at the edges of their arguments.
//!
//! `PROPTEST_CASES=100000 cargo test --release -p moonring-solve edges` is the long run.

use moonring::Budget;
use moonring::maze::{Flaw, Level, Options, Route, Soundness, solve, verify};
use moonring_core::Random;
use moonring_level::model::Model;
use moonring_testing::cases;
use moonring_testing::maze::definitions::Walks;
use moonring_testing::maze::families::{self, Dungeon};
use moonring_testing::maze::levels::{self, Sample, is_padding};

use super::fields::{check_fatal, live_states, states_from};

/// How many levels of each sort were sound, had a soft-lock, had an unreachable key, and could not be won.
fn compare(generate: fn(u64) -> Sample) -> [usize; 4] {
    let mut counts = [0; 4];
    let mut left = cases(1200).cases;
    for seed in 0..10 * u64::from(left) {
        let sample = generate(seed);
        // The diagram of 71 kinds in two places each is too large for sets that are never paused.
        let Some(walks) = Walks::new(&sample).filter(|_| !sample.is_wide) else { continue };
        let level = &sample.level;
        let has_soft_lock = walks.soft_lock_steps().is_some();
        let unreachable = walks.keys(false);
        let fatal = Vec::from_iter(walks.fatal_steps());
        assert_eq!(solve(level, &Budget::new()).steps(), sample.plan.fewest_steps(), "seed {seed}");
        let quick = Options::new().with_quick(true).with_all_soft_locks(true);
        for options in [quick.clone(), quick.clone().without_listing(), quick.without_thresholds()]
        {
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
        // No greedy player spares a proof the searches.
        let places = Model::of(level).keys.iter().map(|key| key.spot).collect();
        let proof = Options::new().for_proof(&[Flaw::SoftLock], places).without_thresholds();
        let proof = proof.audit(level, &Budget::new());
        assert_eq!(proof.solution().route().is_some(), walks.is_solvable(), "seed {seed}");
        if walks.is_solvable() {
            assert_eq!(proof.unreachable_keys().unwrap().len(), unreachable.len(), "seed {seed}");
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
    assert_eq!(left, 0, "too few levels are small enough for the plain search");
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
fn dead_ends_with_negations_agree_with_the_definitions() {
    agrees_on_every_finding(levels::dead_ends_with_negations);
}

/// These are large enough for dead ends to which no walk leads, for every reason that there is.
#[test]
fn walks_to_dead_ends_agree_with_a_search_of_all_states() {
    let mut counts = [0; 2];
    let options = Options::new().with_quick(true).without_thresholds();
    for seed in 0..u64::from(cases(300).cases) {
        let random = &mut Random::new(seed);
        let dungeon = Dungeon {
            rooms: 12 + random.below(14),
            doors: 3 + random.below(4),
            spare_keys: random.below(3),
            ledges: 2 + random.below(8),
            crystals: random.below(4) / 3,
            toggles: random.below(4) / 3,
        };
        let level = &dungeon.build(seed);
        let live = live_states(level).len();
        let has_soft_lock = live > 0 && live < states_from(level, level.start()).len();
        let report = options.audit(level, &Budget::new());
        assert_eq!(report.has(Flaw::SoftLock), Ok(has_soft_lock), "seed {seed}");
        report.soft_lock_step().unwrap().inspect(|step| check_fatal(level, step));
        counts[usize::from(has_soft_lock)] += 1;
    }
    println!("without and with a soft-lock: {counts:?}");
    assert!(counts.iter().all(|&count| count >= 30), "{counts:?}");
}

/// With enough gems in hand, a further one is no obstacle to the search within a member.
#[test]
fn a_key_that_is_not_needed_hides_no_dead_end() {
    let text = r#"digraph { spent="small"
        Z; S [start=true, holds="gem, 2 small"]; P; O [key=gem]; R [key=boss]; C [key=gem]; X; E [exit=true]
        S -> P; P -> O [dir=both]; O -> Z [dir=both]; P -> R [needs="small"]; R -> E [needs="2 gem, small"]
        S -> C [dir=both]; S -> X [dir=both, needs="boss, small"] }"#;
    let options = Options::new().with_quick(true).without_thresholds();
    let report = options.audit(&Level::parse(text).unwrap(), &Budget::new());
    assert_eq!(report.has(Flaw::SoftLock), Ok(true));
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
fn dungeons_with_ledges_a_crystal_or_a_hundred_doors_are_decided() {
    let crystal = Dungeon { rooms: 100, doors: 20, crystals: 4, ..Dungeon::default() };
    let large = Dungeon { rooms: 2000, doors: 100, spare_keys: 10, ..Dungeon::default() };
    let ledges = Dungeon { rooms: 100, doors: 20, ledges: 5, ..Dungeon::default() };
    for seed in [4, 27, 51] {
        assert_eq!(verdict(&ledges.build(seed)), Soundness::Sound);
    }
    for seed in 0..4 {
        assert_ne!(verdict(&crystal.build(seed)), Soundness::Unknown);
        assert_ne!(verdict(&large.build(seed)), Soundness::Unknown);
    }
}
