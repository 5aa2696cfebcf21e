//! Filling whole games: beside Archipelago's times, and beside a plain assumed fill that audits
//! and retries. It needs `../shared/data`.

mod common;

use std::ops::ControlFlow;
use std::time::Duration;

use common::{Clock, compare_by, heading, peak_of, shared, show, timed, wanted};
use cpu_time::ProcessTime;
use moonring::Budget;
use moonring::maze::{Filler, Flaw, Options, Pool, Reader, Soundness};

/// As in the command.
#[global_allocator]
static ALLOCATOR: moonring::CountingAllocator = moonring::CountingAllocator;

/// What is asked of a game.
#[derive(Clone, Copy)]
struct Request {
    game: &'static str,
    has_warp: bool,
    allowed: &'static [Flaw],
}

const fn warped(game: &'static str) -> Request {
    Request { game, has_warp: true, allowed: &[] }
}

const fn unwarped(game: &'static str) -> Request {
    Request { game, has_warp: false, allowed: &[] }
}

const fn with_traps(game: &'static str) -> Request {
    Request { game, has_warp: true, allowed: &[Flaw::SoftLock] }
}

/// Each with the seconds that Archipelago 0.5.0 takes for a seed, on a Zen 5 core.
const FIVE_GAMES: [(Request, f64); 5] = [
    (warped("planets"), 0.06),
    (warped("cave-story"), 0.08),
    (warped("prime"), 0.43),
    (with_traps("echoes"), 1.0),
    (with_traps("dread"), 2.2),
];

const OTHERS: [Request; 9] = [
    warped("blank"),
    warped("factorio"),
    warped("hunters"),
    warped("fusion"),
    warped("samus-returns"),
    warped("dread"),
    unwarped("factorio"),
    unwarped("planets"),
    unwarped("cave-story"),
];

impl Request {
    fn name(self) -> String {
        let warp = if self.has_warp { " --warp" } else { "" };
        let allow = if self.allowed.is_empty() { "" } else { " --allow soft-lock" };
        format!("{}{warp}{allow}", self.game)
    }

    /// Reads the files too.
    fn filler(self) -> Filler {
        let file = |folder| shared(&format!("maze/{folder}/{}.json", self.game)).unwrap();
        let level = Reader::new().read(file("worlds"), &Budget::new()).unwrap().swap_remove(0);
        let pool = Pool::read(file("pools")).unwrap();
        let filler = Filler::new(&level.with_warp(self.has_warp), &pool, &Budget::new());
        filler.unwrap().with_allowed(self.allowed)
    }

    /// What `--count` does.
    fn fill(self, count: u64, jobs: usize) {
        let budget = Budget::new().with_jobs(jobs);
        let variety = self.filler().fill_many(0..count, &budget, |_| ControlFlow::Continue(()));
        assert_eq!(variety.seeds as u64, count);
    }

    /// The seconds for a seed if each plain assumed fill is audited, for at most a second, until
    /// one passes. That audit does not look for items out of reach.
    fn retried(self) -> f64 {
        let filler = self.filler();
        let allowed = [self.allowed, &[Flaw::UnreachableKeys]].concat();
        let options = Options::new().for_proof(&allowed, Vec::new());
        let passes = |seed: &u64| {
            let start = ProcessTime::now();
            let budget = Budget::new().with_jobs(1);
            let budget = budget.with_cancellation(move || start.elapsed() > Duration::from_secs(1));
            let level = filler.unproved_level(*seed).unwrap().with_assume();
            options.audit(&level, &budget).verdict_allowing(&allowed) == Soundness::Sound
        };
        timed(|| (0..).filter(passes).take(10).count()).1 / 10.0
    }
}

fn five_games() {
    println!("\n| a seed, by 100 | moonring | Archipelago | ratio | audit and retry | ratio |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    let row = |name: &str, [ours, theirs, retried]: [f64; 3]| {
        let times = format!("{} | {} | {:.0}", show(ours), show(theirs), theirs / ours);
        println!("| {name} | {times} | {} | {:.1} |", show(retried), retried / ours);
    };
    let mut sums = [0.0; 3];
    for (request, theirs) in FIVE_GAMES {
        let times = [timed(|| request.fill(100, 1)).1 / 100.0, theirs, request.retried()];
        sums.iter_mut().zip(times).for_each(|(sum, time)| *sum += time);
        row(&request.name(), times);
    }
    row("together (target: 20)", sums);
}

fn without_a_warp() {
    println!("\n| a seed, by 100 (target: 0.1 s) | moonring | audit and retry | ratio |");
    println!("| --- | ---: | ---: | ---: |");
    for request in ["planets", "cave-story"].map(unwarped) {
        let ours = timed(|| request.fill(100, 1)).1 / 100.0;
        let retried = request.retried();
        println!(
            "| {} | {} | {} | {:.1} |",
            request.name(),
            show(ours),
            show(retried),
            retried / ours
        );
    }
}

fn thousand_seeds(requests: &[Request]) {
    println!("\n| 1,000 seeds (targets: 1 s, 100 MB) | mean | slowest | attempts | memory |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    for request in requests {
        let filler = request.filler();
        let mut attempts = 0;
        let seconds = |seed| {
            let (fill, seconds) = timed(|| filler.fill(seed, &Budget::new().with_jobs(1)));
            assert_eq!(fill.status(), "filled", "{} {seed}", request.name());
            attempts += fill.attempts();
            seconds
        };
        let seconds: Vec<f64> = (0..1000).map(seconds).collect();
        let mean = show(seconds.iter().sum::<f64>() / 1000.0);
        let slowest = show(seconds.into_iter().fold(0.0, f64::max));
        let peak = peak_of(&request.name()).unwrap_or_default();
        let attempts = attempts as f64 / 1000.0;
        println!("| {} | {mean} | {slowest} | {attempts:.1} | {peak:.0} MB |", request.name());
    }
}

fn refusals() {
    println!("\n| no seed exists, reading included | moonring | cause |\n| --- | ---: | --- |");
    for request in [warped("am2r"), unwarped("hunters"), unwarped("fusion"), warped("echoes")] {
        let (fill, seconds) = timed(|| request.filler().fill(0, &Budget::new()));
        println!("| {} | {} | {} |", request.name(), show(seconds), fill.obstacle().unwrap().cause);
    }
}

fn reach() {
    println!("\n| reach, with half of a seed's items | moonring |\n| --- | ---: |");
    for request in [warped("planets"), with_traps("dread")] {
        let filler = request.filler();
        let fill = filler.fill(0, &Budget::new());
        let holding = fill.placement().unwrap().iter().step_by(2).map(|it| (&*it.item, 1));
        let ask = || filler.reach(holding.clone()).unwrap().has_goal();
        let seconds = timed(|| (0..1000).filter(|_| ask()).count()).1;
        println!("| {} | {} |", request.game, show(seconds / 1000.0));
    }
}

fn main() {
    let mut all: Vec<Request> = FIVE_GAMES.map(|row| row.0).into_iter().chain(OTHERS).collect();
    if let Some(name) = common::peak_asked() {
        all.iter().filter(|request| request.name() == name).for_each(|it| it.fill(100, 1));
        return common::report_peak();
    }
    if shared("maze/pools").is_none() {
        return;
    }
    let tables: [(&str, fn()); 4] = [
        ("fill five games", five_games),
        ("fill without a warp", without_a_warp),
        ("fill refusals", refusals),
        ("fill reach", reach),
    ];
    tables.iter().filter(|table| wanted(table.0)).for_each(|table| table.1());
    all.retain(|request| wanted(&format!("fill thousand {}", request.name())));
    if !all.is_empty() {
        thousand_seeds(&all);
    }
    if wanted("fill on two threads") {
        heading("the five games, 100 seeds each", "one thread");
        let run = |jobs| FIVE_GAMES.iter().for_each(|row| row.0.fill(100, jobs));
        compare_by(Clock::Wall, "fill on two threads", "1.8", || run(2), || run(1));
    }
}
