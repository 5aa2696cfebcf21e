//! Threads that share out the tasks of one turn, with a result that does not depend on them.
//!
//! Every thread goes through the same sequence of tasks, and does those that it is first to claim.
//! The lightest word wins, and among equals that of the earliest task. So a word that is light
//! enough calls off only the later tasks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::threads;

use super::bounds::Bounds;

/// Less work than this stays on the calling thread.
pub(super) const WORTH_THREADS: f64 = 2e6;
const WORK_PER_CHECK: u64 = 1 << 17;

/// Why a thread leaves its work: the budget, or a word that is light enough.
pub(super) struct Stop;

/// A word's weight as far as that matters, and its task.
type Rank = (usize, usize);

struct Race<'a> {
    bounds: &'a Bounds<'a>,
    next_task: AtomicUsize,
    /// Tasks from this one on are called off.
    end: AtomicUsize,
    work: AtomicU64,
    /// The winning word so far.
    found: Mutex<Option<(Rank, Vec<usize>)>>,
    error: OnceLock<Error>,
}

/// One thread's part in a race.
pub(super) struct Runner<'a> {
    /// The weight to beat.
    pub(super) upper: usize,
    race: &'a Race<'a>,
    /// How many tasks it has come to.
    seen: usize,
    claimed: usize,
    work: u64,
    unchecked: u64,
}

/// Runs `work` once on each of `jobs` threads.
pub(crate) fn on_threads(jobs: usize, budget: &Budget, work: &(dyn Fn() + Sync)) {
    if jobs <= 1 {
        return work();
    }
    threads::run(budget, || rayon::scope(|scope| (0..jobs).for_each(|_| scope.spawn(|_| work()))));
}

/// Runs a turn of about `estimate` work, in which each thread takes `bytes`. It gives the work done,
/// which is infinite if it was cut off at what the bounds allow.
pub(super) fn run(
    bounds: &mut Bounds,
    estimate: f64,
    bytes: usize,
    tasks: &(dyn Fn(&mut Runner) -> Result<(), Stop> + Sync),
) -> Result<f64> {
    let budget = bounds.budget;
    let has_threads = bounds.may_use_threads && estimate >= WORTH_THREADS;
    let jobs = if has_threads { budget.jobs().min(threads::MOST_THREADS) } else { 1 };
    budget.ensure_room(bytes)?;
    let jobs = if budget.ensure_room(bytes.saturating_mul(jobs)).is_ok() { jobs } else { 1 };
    let race = Race {
        bounds,
        next_task: 0.into(),
        end: usize::MAX.into(),
        work: 0.into(),
        found: Mutex::default(),
        error: OnceLock::new(),
    };
    on_threads(jobs, budget, &|| {
        let upper = race.bounds.upper;
        let claimed = race.next_task.fetch_add(1, Relaxed);
        let mut runner = Runner { upper, race: &race, seen: 0, claimed, work: 0, unchecked: 0 };
        _ = tasks(&mut runner);
        race.work.fetch_add(runner.work, Relaxed);
    });
    let Race { end, work, found, error, .. } = race;
    if let Some((_, word)) = found.into_inner().unwrap_or_else(PoisonError::into_inner) {
        bounds.offer(word);
    }
    let work = if end.into_inner() == 0 { f64::INFINITY } else { work.into_inner() as f64 };
    error.into_inner().map_or(Ok(work), Err)
}

impl Runner<'_> {
    /// Comes to the next task, and tells whether it is this thread's to do.
    pub(super) fn claim(&mut self) -> Result<bool, Stop> {
        if self.claimed < self.seen {
            self.claimed = self.race.next_task.fetch_add(1, Relaxed);
        }
        self.seen += 1;
        if self.claimed >= self.race.end.load(Relaxed) {
            Err(Stop)
        } else {
            Ok(self.claimed < self.seen)
        }
    }

    /// Counts work within a task.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        self.pass(work)
    }

    /// Work between tasks, which every thread repeats, only moves the clock.
    #[inline]
    pub(super) fn pass(&mut self, work: usize) -> Result<(), Stop> {
        self.unchecked += work as u64;
        if self.unchecked < WORK_PER_CHECK { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        let race = self.race;
        let total = race.work.fetch_add(self.work, Relaxed) + self.work;
        self.work = 0;
        self.unchecked = 0;
        let failed = race.bounds.tick().map_err(|error| _ = race.error.set(error)).is_err();
        if failed || total as f64 > race.bounds.allowed {
            race.end.store(0, Relaxed);
        }
        if self.claimed >= race.end.load(Relaxed) { Err(Stop) } else { Ok(()) }
    }

    /// Puts in a wanted word, from within a task.
    #[cold]
    pub(super) fn offer(&mut self, mut word: Vec<usize>) -> Result<(), Stop> {
        let race = self.race;
        let weight = word.len();
        if weight >= self.upper {
            return Ok(());
        }
        if let Some(collected) = &race.bounds.collected {
            word.sort_unstable();
            collected.lock().unwrap_or_else(PoisonError::into_inner).insert(word);
            return self.pass(200);
        }
        self.upper = weight;
        let enough = race.bounds.lower.max(race.bounds.stop_at);
        let rank = (weight.max(enough), self.claimed);
        let mut found = race.found.lock().unwrap_or_else(PoisonError::into_inner);
        if found.as_ref().is_none_or(|(best, _)| rank < *best) {
            *found = Some((rank, word));
        }
        if weight > enough {
            return Ok(());
        }
        race.end.fetch_min(self.claimed + 1, Relaxed);
        Err(Stop)
    }
}
