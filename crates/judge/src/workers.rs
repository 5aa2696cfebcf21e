//! Doing numbered jobs at once, up to the first in their order that finds something.
//!
//! Workers take indices in turn. A find stops the later jobs, but the earlier ones run to their end,
//! so the result is the one that a single worker would get.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use crate::process::Stop;

/// More programs at once than this would run out of file descriptors.
const MOST_WORKERS: usize = 64;

/// The first of `indices` at which `job` finds something or fails, and what came of it.
///
/// All jobs stop when `is_over` or the budget says so, and what a stopped job fails with is dropped.
/// The calling thread meanwhile tells `watch` the next index, and asks for cancellation, which some
/// callers can see on no other thread.
pub(super) fn find_first<T: Send>(
    indices: Range<usize>,
    job: &(dyn Fn(usize, Stop<'_>) -> Result<Option<T>> + Sync),
    is_over: &(dyn Fn() -> bool + Sync),
    watch: &dyn Fn(usize),
    budget: &Budget,
) -> Result<Option<(usize, T)>> {
    let (next, end) = (AtomicUsize::new(indices.start), AtomicUsize::new(indices.end));
    let work = || loop {
        let index = next.fetch_add(1, Relaxed);
        let stop = || index >= end.load(Relaxed) || is_over() || budget.check().is_err();
        if stop() {
            return None;
        }
        if let Some(result) = job(index, &stop).transpose().filter(|r| r.is_ok() || !stop()) {
            end.fetch_min(index, Relaxed);
            return Some((index, result));
        }
    };
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..budget.jobs().min(indices.len()).min(MOST_WORKERS) {
            let (sender, work) = (sender.clone(), &work);
            std::thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work()))?;
        }
        drop(sender);
        let mut finds = Vec::new();
        loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(find) => finds.extend(find),
                Err(mpsc::RecvTimeoutError::Timeout) => _ = budget.is_cancelled(),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
            watch(next.load(Relaxed).min(indices.end));
        }
        let first = finds.into_iter().min_by_key(|(index, _)| *index);
        first.map(|(index, result)| Ok((index, result?))).transpose()
    })
}
