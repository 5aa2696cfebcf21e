//! A parallel `flat_map` that hands its results over in order.
//!
//! Threads take work from one shared queue, the earliest first, so a slow job holds up no other
//! thread. Quick jobs are taken several at a time and results are handed over in chunks, so the
//! threads seldom meet. Only so many results may wait for an earlier one, which bounds memory.

use std::collections::{BTreeMap, VecDeque};
use std::iter::Peekable;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use crate::Budget;

/// So many new results are worth waking the calling thread for.
const CHUNK: usize = 256;
/// After jobs that took less than this each, a thread takes [`HANDFUL`] at once.
const QUICK: Duration = Duration::from_micros(100);
const HANDFUL: usize = 8;
/// Work that ends within this time gets by with one thread.
const WARM_UP: Duration = Duration::from_micros(500);
/// No result waits longer than this for a chunk to fill.
pub const PATIENCE: Duration = Duration::from_millis(20);
const STACK: usize = 8 << 20;

/// Turns each source into jobs with `open` and each job into a result with `work`, both on the
/// budget's threads. `deliver` gets the results in order on the calling thread, until it breaks;
/// it may be given none. About `window` results may wait for it. One job starts no thread.
///
/// # Panics
/// If the system refuses to start a thread, or the work panics.
pub fn in_order<S, J, T>(
    sources: S,
    open: impl Fn(S::Item) -> J + Sync,
    work: impl Fn(J::Item) -> T + Sync,
    mut deliver: impl FnMut(Vec<T>) -> ControlFlow<()>,
    window: usize,
    budget: &Budget,
) where
    S: Iterator<Item: Send> + Send,
    J: Iterator<Item: Send> + Send,
    T: Send,
{
    let threads = budget.jobs().min(crate::threads::MOST_THREADS);
    if threads == 1 {
        // Here a result that was held back would wait for the next job, however slow that is.
        _ = sources.flat_map(open).try_for_each(|job| deliver(vec![work(job)]));
        return;
    }
    let shared = Shared::new(sources, window.max(2 * threads));
    // What one of these threads allocates, another may free.
    budget.join();
    let serve = || {
        budget.join();
        shared.serve(&open, &work);
    };
    thread::scope(|scope| {
        let _stop = Stop(&shared);
        let start = || Builder::new().stack_size(STACK).spawn_scoped(scope, serve);
        start().expect("the system refused to start a thread");
        let mut unstarted = threads - 1;
        loop {
            let (results, is_over) = shared.collect(if unstarted > 0 { WARM_UP } else { PATIENCE });
            // Some callers, Python among them, can see an interrupt on this thread alone.
            budget.is_cancelled();
            if deliver(results).is_break() || is_over {
                break;
            }
            for _ in 0..std::mem::take(&mut unstarted) {
                _ = start();
            }
        }
    });
}

struct Shared<S: Iterator, J: Iterator, T> {
    queue: Mutex<Queue<S, J, T>>,
    for_workers: Condvar,
    for_caller: Condvar,
}

struct Queue<S: Iterator, J: Iterator, T> {
    sources: Peekable<S>,
    /// The jobs that nobody has taken yet, by the number of their source. None is empty.
    open: BTreeMap<usize, Peekable<J>>,
    /// One for each source from number `first` on that has been taken.
    groups: VecDeque<Group<T>>,
    first: usize,
    /// The jobs that have been taken and not handed over.
    pending: usize,
    window: usize,
    /// The results that have come since the calling thread last looked.
    fresh: usize,
    idle: usize,
    is_stopped: bool,
}

/// The results of one source, from its job number `first` on.
struct Group<T> {
    results: VecDeque<Option<T>>,
    first: usize,
    has_more_jobs: bool,
}

enum Task<S, J> {
    Open { group: usize, source: S },
    Work { group: usize, first: usize, jobs: Vec<J> },
}

/// Ends the work on all threads when one of them leaves, be it by a panic.
struct Stop<'a, S: Iterator, J: Iterator, T>(&'a Shared<S, J, T>);

impl<S: Iterator, J: Iterator, T> Drop for Stop<'_, S, J, T> {
    fn drop(&mut self) {
        self.0.lock().is_stopped = true;
        self.0.for_workers.notify_all();
    }
}

impl<S: Iterator, J: Iterator, T> Shared<S, J, T> {
    fn new(sources: S, window: usize) -> Self {
        let queue = Queue {
            sources: sources.peekable(),
            open: BTreeMap::new(),
            groups: VecDeque::new(),
            first: 0,
            pending: 0,
            window,
            fresh: 0,
            idle: 0,
            is_stopped: false,
        };
        Self { queue: Mutex::new(queue), for_workers: Condvar::new(), for_caller: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, Queue<S, J, T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, open: impl Fn(S::Item) -> J, work: impl Fn(J::Item) -> T) {
        let _stop = Stop(self);
        let mut handful = 1;
        let mut queue = self.lock();
        while !queue.is_stopped {
            match queue.take(handful) {
                Some(Task::Open { group, source }) => {
                    drop(queue);
                    let mut jobs = open(source).peekable();
                    jobs.peek();
                    queue = self.lock();
                    queue.offer(group, jobs);
                    if queue.idle > 0 {
                        self.for_workers.notify_all();
                    }
                }
                Some(Task::Work { group, first, jobs }) => {
                    drop(queue);
                    let began = Instant::now();
                    let count = jobs.len();
                    let results: Vec<T> = jobs.into_iter().map(&work).collect();
                    handful = if began.elapsed() < QUICK * count as u32 { HANDFUL } else { 1 };
                    queue = self.lock();
                    queue.finish(group, first, results);
                    if (CHUNK..CHUNK + count).contains(&queue.fresh) {
                        self.for_caller.notify_one();
                    }
                }
                None => {
                    self.for_caller.notify_one();
                    queue.idle += 1;
                    queue = self.for_workers.wait(queue).unwrap_or_else(PoisonError::into_inner);
                    queue.idle -= 1;
                }
            }
        }
    }

    /// The next results in order, after a wait if there are few, and whether they are the last.
    fn collect(&self, longest_wait: Duration) -> (Vec<T>, bool) {
        let mut queue = self.lock();
        let mut results = Vec::new();
        queue.drain(&mut results);
        if results.is_empty() && !queue.is_over() {
            let woken = self.for_caller.wait_timeout(queue, longest_wait);
            queue = woken.unwrap_or_else(PoisonError::into_inner).0;
            queue.drain(&mut results);
        }
        if queue.idle > 0 && !(queue.open.is_empty() && queue.sources.peek().is_none()) {
            self.for_workers.notify_all();
        }
        (results, queue.is_over())
    }
}

impl<S: Iterator, J: Iterator, T> Queue<S, J, T> {
    fn take(&mut self, handful: usize) -> Option<Task<S::Item, J::Item>> {
        let is_full = self.pending.max(self.groups.len()) >= self.window;
        let Some((&group, _)) = self.open.first_key_value() else {
            let source = self.sources.next_if(|_| !is_full)?;
            self.groups.push_back(Group {
                results: VecDeque::new(),
                first: 0,
                has_more_jobs: true,
            });
            return Some(Task::Open { group: self.first + self.groups.len() - 1, source });
        };
        let slots = &mut self.groups[group - self.first];
        // Everything waits for the first source, so later ones must not crowd it out.
        if is_full && (group != self.first || slots.results.len() >= self.window) {
            return None;
        }
        let mut rest = self.open.remove(&group)?;
        let jobs: Vec<_> = rest.by_ref().take(handful).collect();
        let first = slots.first + slots.results.len();
        slots.results.extend(jobs.iter().map(|_| None));
        self.pending += jobs.len();
        self.offer(group, rest);
        Some(Task::Work { group, first, jobs })
    }

    fn offer(&mut self, group: usize, mut jobs: Peekable<J>) {
        if jobs.peek().is_some() {
            self.open.insert(group, jobs);
        } else {
            self.groups[group - self.first].has_more_jobs = false;
        }
    }

    fn finish(&mut self, group: usize, first: usize, results: Vec<T>) {
        self.fresh += results.len();
        let group = &mut self.groups[group - self.first];
        for (slot, result) in group.results.range_mut(first - group.first..).zip(results) {
            *slot = Some(result);
        }
    }

    fn drain(&mut self, results: &mut Vec<T>) {
        self.fresh = 0;
        while let Some(group) = self.groups.front_mut() {
            while let Some(result) = group.results.pop_front_if(|slot| slot.is_some()) {
                results.extend(result);
                group.first += 1;
                self.pending -= 1;
            }
            if group.has_more_jobs || !group.results.is_empty() {
                break;
            }
            self.groups.pop_front();
            self.first += 1;
        }
    }

    fn is_over(&mut self) -> bool {
        self.is_stopped || (self.groups.is_empty() && self.sources.peek().is_none())
    }
}
