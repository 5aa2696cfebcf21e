//! Where a run differs from what the problem's own judge would do.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// Any thread may add a note. Each is kept once, and their order does not depend on the threads.
#[derive(Default)]
pub(super) struct Notes(Mutex<BTreeSet<String>>);

impl Notes {
    pub(super) fn add(&self, note: impl Into<String>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(note.into());
    }

    pub(super) fn all(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
