//! Running parallel work on as many threads as a budget allows.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::Budget;

/// More threads than this only slow any machine down.
pub const MOST_THREADS: usize = 256;

/// Runs `work` where rayon's parallel iterators have the budget's threads.
///
/// The calling thread keeps asking for cancellation meanwhile, because some callers, Python among
/// them, can see an interrupt on no other thread. Starting costs some microseconds, so small work
/// and `budget.jobs() == 1` should take a serial path instead.
///
/// # Panics
/// If the work does.
pub fn run<R: Send>(budget: &Budget, work: impl FnOnce() -> R + Send) -> R {
    let Some(pool) = pool(budget.jobs()) else { return work() };
    if pool.current_thread_index().is_some() {
        return work();
    }
    let (sender, receiver) = mpsc::channel();
    let result = pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work())));
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) => _ = budget.is_cancelled(),
                result => break result,
            }
        }
    });
    result.expect("the scope passes on a panic of the work")
}

/// The last pool is kept, with the process that made it: its threads do not survive a fork.
fn pool(jobs: usize) -> Option<Arc<ThreadPool>> {
    static LAST: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let process = std::process::id();
    let jobs = jobs.min(MOST_THREADS);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let pool = match last.take() {
        Some((owner, pool)) if owner != process => {
            std::mem::forget(pool);
            None
        }
        kept => kept.map(|(_, pool)| pool).filter(|pool| pool.current_num_threads() == jobs),
    };
    let pool =
        pool.or_else(|| ThreadPoolBuilder::new().num_threads(jobs).build().ok().map(Arc::new))?;
    *last = Some((process, Arc::clone(&pool)));
    Some(pool)
}
