//! How much time and memory an engine may use, and who is told how far it has come.

mod meter;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

pub use self::meter::Meter;
use crate::machine::{cores, default_memory_limit};
use crate::memory::Account;

/// Why work stopped before it had a proved answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Exhausted {
    /// The time limit passed.
    Time,
    /// The next allocation would have passed the memory limit.
    Memory,
    /// The caller cancelled.
    Cancelled,
    /// A game's values were computed up to the largest heap allowed, and no period was proved.
    MaxHeap,
    /// The work was left out, because only a quick answer was asked for.
    Skipped,
}

impl Exhausted {
    /// `time`, `memory`, `cancelled`, `max-heap` or `skipped`, as in the `reason` field of JSON output.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::MaxHeap => "max-heap",
            Self::Skipped => "skipped",
        }
    }
}

impl fmt::Display for Exhausted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit ran out",
            Self::Memory => "the memory limit ran out",
            Self::Cancelled => "the work was cancelled",
            Self::MaxHeap => "no period was found",
            Self::Skipped => "it was not asked for",
        })
    }
}

impl std::error::Error for Exhausted {}

/// How far an engine has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    unit: &'static str,
    done: u64,
    total: Option<u64>,
}

impl Progress {
    /// What is being counted, in the plural: `states`, `heaps`, `columns`.
    #[must_use]
    pub fn unit(&self) -> &'static str {
        self.unit
    }

    /// How many are done.
    #[must_use]
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many there are in all, where that is known.
    #[must_use]
    pub fn total(&self) -> Option<u64> {
        self.total
    }
}

/// Limits on time, memory and threads, with cancellation and progress.
///
/// A new budget has no time limit, half of the machine's memory (or of its container's) and a
/// thread for each core. Calls that are given the same budget share it.
///
/// ```
/// use std::time::Duration;
///
/// let budget = moonring::Budget::new()
///     .with_time_limit(Duration::from_secs(10))
///     .with_memory_limit(512 << 20)
///     .with_jobs(1);
/// assert_eq!(budget.memory_limit(), 512 << 20);
/// ```
#[derive(Default)]
pub struct Budget {
    time: Option<(Instant, Duration)>,
    memory_limit: Option<usize>,
    jobs: Option<usize>,
    memory: Arc<Account>,
    cancellation: Option<Arc<Cancellation>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    listener: Option<Arc<dyn Fn(Activity) + Send + Sync>>,
}

/// What an engine is at, in words for people.
#[derive(Clone, Copy, Debug)]
pub struct Activity {
    /// What it is looking for.
    pub sought: &'static str,
    /// What it has proved so far; empty if nothing.
    pub proved: &'static str,
}

struct Cancellation {
    asked: Box<dyn Fn() -> bool + Send + Sync>,
    seen: AtomicBool,
}

impl Budget {
    /// The default budget.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops work this long from now.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time = Some((Instant::now(), limit));
        self
    }

    /// Stops work that holds more than this many bytes. [`CountingAllocator`](crate::CountingAllocator)
    /// says how they are measured.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Uses at most this many threads; 0 means one for each core. No answer depends on it.
    #[must_use]
    pub fn with_jobs(mut self, jobs: usize) -> Self {
        self.jobs = (jobs > 0).then_some(jobs);
        self
    }

    /// Stops work once `cancelled` returns true. It is asked many times a second, on the calling
    /// thread and on any other that works for it, so it should be quick.
    #[must_use]
    pub fn with_cancellation(
        mut self,
        cancelled: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        let cancellation = Cancellation { asked: Box::new(cancelled), seen: false.into() };
        self.cancellation = Some(Arc::new(cancellation));
        self
    }

    /// Tells `report` how far long work has come, many times a second and from any thread.
    #[must_use]
    pub fn with_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Tells `listen` whenever an engine turns to another question.
    #[doc(hidden)]
    #[must_use]
    pub fn with_listener(mut self, listen: impl Fn(Activity) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listen));
        self
    }

    /// Says what is sought from now on, and what is proved so far.
    #[doc(hidden)]
    pub fn announce(&self, sought: &'static str, proved: &'static str) {
        if let Some(listen) = &self.listener {
            listen(Activity { sought, proved });
        }
    }

    /// The memory limit in bytes.
    #[must_use]
    pub fn memory_limit(&self) -> usize {
        self.memory_limit.unwrap_or_else(default_memory_limit)
    }

    /// How long work may still go on, if there is a time limit.
    #[doc(hidden)]
    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|(start, limit)| limit.saturating_sub(start.elapsed()))
    }

    #[doc(hidden)]
    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    /// The budget of one item in a batch: the clock starts again, memory and cancellation are
    /// shared with the batch, and progress is left to the batch.
    #[doc(hidden)]
    pub fn for_item(&self) -> Self {
        self.join();
        Self {
            time: self.time.map(|(_, limit)| (Instant::now(), limit)),
            memory_limit: self.memory_limit,
            jobs: Some(1),
            memory: Arc::clone(&self.memory),
            cancellation: self.cancellation.clone(),
            progress: None,
            listener: None,
        }
    }

    /// [`Self::for_item`] for the only item of a batch, which has the threads and the progress.
    #[doc(hidden)]
    pub fn for_only_item(&self) -> Self {
        Self {
            jobs: self.jobs,
            progress: self.progress.clone(),
            listener: self.listener.clone(),
            ..self.for_item()
        }
    }

    /// [`Self::for_item`] with memory of its own, for work that cannot be tried again.
    #[doc(hidden)]
    pub fn apart(&self) -> Self {
        Self { memory: Arc::default(), ..self.for_item() }
    }

    /// The same budget with only one part in `parts` of the time that is left.
    #[doc(hidden)]
    pub fn share(&self, parts: u32) -> Self {
        Self {
            time: self.time_left().map(|left| (Instant::now(), left / parts)),
            ..self.for_only_item()
        }
    }

    /// The same budget with no time limit.
    #[doc(hidden)]
    pub fn without_time_limit(self) -> Self {
        Self { time: None, ..self }
    }

    /// The same budget with at least this much time left, to write down what has been found.
    #[doc(hidden)]
    pub fn with_grace(&self, least: Duration) -> Self {
        let time = self.time_left().map(|left| (Instant::now(), left.max(least)));
        Self { time, ..self.for_only_item() }
    }

    /// Whether work may go on. Engines ask about once a millisecond.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Exhausted> {
        self.check_time().and_then(|()| self.ensure_room(0))
    }

    /// [`Self::check`] for work that allocates nothing, such as writing down an answer.
    #[doc(hidden)]
    pub fn check_time(&self) -> Result<(), Exhausted> {
        if self.is_cancelled() {
            return Err(Exhausted::Cancelled);
        }
        match self.time {
            Some((start, limit)) if start.elapsed() >= limit => Err(Exhausted::Time),
            _ => Ok(()),
        }
    }

    #[doc(hidden)]
    pub fn is_cancelled(&self) -> bool {
        self.cancellation.as_ref().is_some_and(|cancellation| {
            if !cancellation.seen.load(Relaxed) && (cancellation.asked)() {
                cancellation.seen.store(true, Relaxed);
            }
            cancellation.seen.load(Relaxed)
        })
    }

    #[doc(hidden)]
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) {
        if let Some(report) = &self.progress {
            report(Progress { unit, done, total });
        }
    }

    /// [`Self::report`], then [`Self::check`].
    #[doc(hidden)]
    pub fn tick(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<(), Exhausted> {
        self.report(unit, done, total);
        self.check()
    }

    /// A meter for one piece of work. It lets a little work through even when the time is up.
    #[doc(hidden)]
    pub fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }

    /// [`Self::meter`], unless the time is up already.
    #[doc(hidden)]
    pub fn checked_meter(&self) -> Result<Meter<'_>, Exhausted> {
        self.check().map(|()| self.meter())
    }

    /// Counts what this thread allocates and frees from now on. Any look at the budget does so too.
    #[doc(hidden)]
    pub fn join(&self) {
        self.memory.join();
    }

    /// Whether `bytes` more may be allocated. Ask before one allocation that may dwarf all before
    /// it. For many small ones a [`Meter`] is enough.
    #[doc(hidden)]
    pub fn ensure_room(&self, bytes: usize) -> Result<(), Exhausted> {
        // Small work never pays for asking the system about its memory.
        const ON_ANY_MACHINE: usize = 8 << 20;
        let total = self.memory.used(bytes).saturating_add(bytes);
        let fits = match self.memory_limit {
            Some(limit) => total <= limit,
            None => total <= ON_ANY_MACHINE || total <= default_memory_limit(),
        };
        if fits { Ok(()) } else { Err(Exhausted::Memory) }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_limit", &self.time.map(|(_, limit)| limit))
            .field("memory_limit", &self.memory_limit)
            .field("jobs", &self.jobs)
            .finish_non_exhaustive()
    }
}
