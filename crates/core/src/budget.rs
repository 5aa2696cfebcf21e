//! How much time and memory an engine may use, and who is told how far it has come.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::machine::{cores, default_memory_limit};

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
    used: Arc<AtomicUsize>,
    cancellation: Option<Arc<Cancellation>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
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

    /// Keeps the engines' memory within this many bytes.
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
        Self {
            time: self.time.map(|(_, limit)| (Instant::now(), limit)),
            memory_limit: self.memory_limit,
            jobs: Some(1),
            used: Arc::clone(&self.used),
            cancellation: self.cancellation.clone(),
            progress: None,
        }
    }

    /// [`Self::for_item`] for the only item of a batch, which has the threads and the progress.
    #[doc(hidden)]
    pub fn for_only_item(&self) -> Self {
        Self { jobs: self.jobs, progress: self.progress.clone(), ..self.for_item() }
    }

    /// [`Self::for_item`] with memory of its own, for work that cannot be tried again.
    #[doc(hidden)]
    pub fn apart(&self) -> Self {
        Self { used: Arc::default(), ..self.for_item() }
    }

    /// The same budget with only one part in `parts` of the time that is left.
    #[doc(hidden)]
    pub fn share(&self, parts: u32) -> Self {
        Self {
            time: self.time_left().map(|left| (Instant::now(), left / parts)),
            ..self.for_only_item()
        }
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
        let memory = Charge { used: Arc::clone(&self.used), limit: self.memory_limit, bytes: 0 };
        Meter { memory, budget: self, unchecked: 0 }
    }

    /// [`Self::meter`], unless the time is up already.
    #[doc(hidden)]
    pub fn checked_meter(&self) -> Result<Meter<'_>, Exhausted> {
        self.check().map(|()| self.meter())
    }

    /// Sets `bytes` aside, before they are allocated, until the charge is dropped.
    #[doc(hidden)]
    pub fn charge(&self, bytes: usize) -> Result<Charge, Exhausted> {
        let mut charge = self.meter().memory;
        charge.grow(bytes)?;
        Ok(charge)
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

/// One piece of work's draw on a budget: it holds the work's memory, and looks at the clock as its
/// steps add up. Loops poll the budget through this, and keep no counter of their own.
#[derive(Debug)]
pub struct Meter<'a> {
    pub memory: Charge,
    pub budget: &'a Budget,
    unchecked: usize,
}

impl Meter<'_> {
    const STEPS_PER_CHECK: usize = 1 << 14;

    /// Counts steps of a few nanoseconds each.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        if self.is_due(steps) { self.budget.check() } else { Ok(()) }
    }

    /// [`Self::spend`], which also reports that so many of `unit` are done.
    #[inline]
    pub fn progress(
        &mut self,
        steps: usize,
        unit: &'static str,
        done: usize,
    ) -> Result<(), Exhausted> {
        if self.is_due(steps) { self.budget.tick(unit, done as u64, None) } else { Ok(()) }
    }

    #[inline]
    fn is_due(&mut self, steps: usize) -> bool {
        self.unchecked += steps;
        let is_due = self.unchecked >= Self::STEPS_PER_CHECK;
        if is_due {
            self.unchecked = 0;
        }
        is_due
    }
}

/// Memory set aside from a [`Budget`], and given back on drop.
#[derive(Debug)]
#[must_use]
pub struct Charge {
    used: Arc<AtomicUsize>,
    limit: Option<usize>,
    bytes: usize,
}

impl Charge {
    pub fn grow(&mut self, bytes: usize) -> Result<(), Exhausted> {
        // Small work never pays for asking the system about its memory.
        const ON_ANY_MACHINE: usize = 8 << 20;
        let fits = |total: &usize| match self.limit {
            Some(limit) => *total <= limit,
            None => *total <= ON_ANY_MACHINE || *total <= default_memory_limit(),
        };
        self.used
            .fetch_update(Relaxed, Relaxed, |used| used.checked_add(bytes).filter(fits))
            .map_err(|_| Exhausted::Memory)?;
        self.bytes += bytes;
        Ok(())
    }

    pub fn shrink(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.used.fetch_sub(bytes, Relaxed);
        self.bytes -= bytes;
    }

    /// Makes room in `items` for `more`, charging for the growth first.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Exhausted> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.enlarge(items, more) }
    }

    #[cold]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Exhausted> {
        let old = items.capacity();
        let new = items.len().saturating_add(more).max(old + old / 2).max(64);
        self.grow((new - old).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(new - items.len()).map_err(|_| Exhausted::Memory)
    }

    /// `items.push(item)`, charging for any growth first.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Exhausted> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// `map.insert(key, value)`, charging for any growth first.
    #[inline]
    pub fn insert<K: Eq + Hash, V>(
        &mut self,
        map: &mut FxHashMap<K, V>,
        key: K,
        value: V,
    ) -> Result<(), Exhausted> {
        if map.len() == map.capacity() {
            // The table doubles, and the old one is there until the new one is full.
            let old = map.len() * 8 / 7 * (size_of::<(K, V)>() + 1);
            self.grow(2 * old)?;
            map.try_reserve(map.len().max(16)).map_err(|_| Exhausted::Memory)?;
            self.shrink(old);
        }
        map.insert(key, value);
        Ok(())
    }

    /// `vec![value; len]`, charged first.
    pub fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, Exhausted> {
        self.grow(len.saturating_mul(size_of::<T>()))?;
        Ok(vec![value; len])
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}
