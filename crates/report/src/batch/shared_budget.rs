//! How the levels of a batch share one budget.
//!
//! Each level has the whole time limit, but all share one pool of memory. A level that runs out of
//! memory is therefore tried again while no other is at work, so that no answer depends on the
//! number of threads.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock};

use moonring_core::{Budget, ErrorKind, Exhausted, Result};

/// One budget for many levels.
pub struct SharedBudget {
    budget: Budget,
    /// Held for reading by each level at work, and for writing by one that needs all the memory.
    turn: RwLock<()>,
    /// Cancels the levels at work once nobody wants their answers.
    is_dismissed: Arc<AtomicBool>,
    has_one_level: AtomicBool,
}

impl SharedBudget {
    /// Shares this budget out.
    pub fn new(budget: &Budget) -> Self {
        let is_dismissed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_dismissed);
        let caller = budget.for_item();
        let cancelled = move || flag.load(Relaxed) || caller.is_cancelled();
        let budget = budget.for_only_item().with_cancellation(cancelled);
        Self { budget, turn: RwLock::new(()), is_dismissed, has_one_level: false.into() }
    }

    /// A pipe cannot be read twice, so a file's bytes do not compete for the pool.
    pub(super) fn for_reading(&self) -> Budget {
        self.budget.apart()
    }

    /// Does the work of one level. `is_alone` says that the batch has no other.
    ///
    /// # Errors
    /// Those of the work.
    pub fn attempt<T>(
        &self,
        is_alone: bool,
        work: impl Fn(&Budget) -> Result<T>,
        exhausted: impl Fn(&T) -> Option<Exhausted>,
    ) -> Result<T> {
        if is_alone {
            self.has_one_level.store(true, Relaxed);
            return work(&self.budget.for_only_item());
        }
        let together = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let first = work(&self.budget.for_item());
        let lacked_memory = match &first {
            Ok(found) => exhausted(found) == Some(Exhausted::Memory),
            Err(error) => error.kind() == ErrorKind::Exhausted(Exhausted::Memory),
        };
        if !lacked_memory || self.budget.jobs() == 1 {
            return first;
        }
        drop((first, together));
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        work(&self.budget.for_item())
    }

    /// Reports the progress of the batch, unless its only level reports its own.
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) {
        if !self.has_one_level.load(Relaxed) {
            self.budget.report(unit, done, total);
        }
    }

    /// Cancels the levels at work unless more answers are wanted.
    pub fn go_on_if(&self, is_wanted: bool) -> ControlFlow<()> {
        self.is_dismissed.store(!is_wanted, Relaxed);
        if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
