//! Batches in the library.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use moonring::maze::{
    Batch, Generator, Level, Options, Question, Report, Source, Status, audit, audit_many, solve,
    solve_many,
};
use moonring::{Budget, Exhausted};
use moonring_testing::maze::levels;

#[test]
fn many_at_once_give_what_one_at_a_time_does() {
    let levels: Vec<Level> = (0..80).map(|seed| levels::small(seed).level).collect();
    let budget = Budget::new().with_jobs(3);
    assert!(levels.iter().map(|level| solve(level, &budget)).eq(solve_many(&levels, &budget)));
    assert!(levels.iter().map(|level| audit(level, &budget)).eq(audit_many(&levels, &budget)));
    assert_eq!(solve_many(&[], &budget), []);
}

#[test]
fn memory_that_is_enough_for_one_level_is_enough_for_all() {
    let generated = Generator::new(201, 201).with_keys(8).generate(1, &Budget::new()).unwrap();
    let alone = solve(generated.level(), &Budget::new());
    let are_solved = |levels: &[Level], bytes, jobs| {
        let budget = Budget::new().with_memory_limit(bytes).with_jobs(jobs);
        solve_many(levels, &budget).iter().all(|solution| *solution == alone)
    };
    let least_limit = |levels: &[Level]| {
        let limits = std::iter::successors(Some(1 << 16), |bytes| Some(bytes + bytes / 16));
        limits.take(200).find(|&bytes| are_solved(levels, bytes, 1)).unwrap()
    };
    // The answers are kept, and count too.
    let levels = vec![generated.level().clone(); 12];
    let for_one = least_limit(&levels[..1]);
    let in_turn = least_limit(&levels);
    // Half of a second level's memory is room for the threads' own, but not for two at once.
    assert!(are_solved(&levels, in_turn + for_one / 2, 6), "{in_turn} and {for_one}");
}

#[test]
fn answers_name_their_level_and_stop_when_asked() {
    let level = Level::parse("01").unwrap();
    let many = "1 2\n01\n".repeat(100_000);
    let batch = Batch::new([Source::Level(&level), Source::Text("?"), Source::Text(&many)]);
    let mut seen = Vec::new();
    let note = |report: Report| {
        seen.push((serde_json::json!(report)["level"].as_u64(), report.passed()));
        if seen.len() < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    assert_eq!(batch.for_each(&Question::solve(Options::new()), note, &Budget::new()), Ok(()));
    assert_eq!(seen, [(None, true), (None, false), (Some(0), true), (Some(1), true)]);
}

#[test]
fn cancellation_is_seen_on_the_calling_thread() {
    let caller = std::thread::current().id();
    let asked = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&asked);
    let cancelled = move || std::thread::current().id() == caller && flag.load(Relaxed);
    let budget = Budget::new().with_cancellation(cancelled);
    let many = "1 2\n01\n".repeat(100_000);
    let mut count = 0;
    let note = |_| {
        asked.store(true, Relaxed);
        count += 1;
        ControlFlow::Continue(())
    };
    let batch = Batch::new([Source::Text(&many)]);
    assert_eq!(
        batch.for_each(&Question::solve(Options::new()), note, &budget),
        Err(Exhausted::Cancelled)
    );
    assert!(count < 10_000);

    let large = Generator::new(301, 301).with_keys(8).generate(1, &Budget::new()).unwrap();
    assert_eq!(solve_many(&[large.level().clone()], &budget)[0].status(), Status::Unknown);
}

#[test]
fn a_panic_over_one_level_hides_no_other_answer() {
    let batch = Batch::new(["01", "0.1", "0..1"].map(Source::Text));
    let present = |_: &_, report: Report| {
        assert!(!report.text().contains("2 steps"), "a slip");
        (report.exit_code(), report.error().map(ToString::to_string))
    };
    for jobs in [1, 3] {
        let mut seen = Vec::new();
        let keep = |more| {
            seen.extend(more);
            ControlFlow::Continue(())
        };
        batch.ask(&Question::solve(Options::new()), present, keep, &Budget::new().with_jobs(jobs));
        assert_eq!(seen, [(0, None), (2, Some("a bug in moonring: a slip".into())), (0, None)]);
    }
}
