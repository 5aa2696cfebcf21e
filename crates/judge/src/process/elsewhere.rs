//! Without `/proc`, a program's time and memory are known only once it has ended.

use std::fs::File;
use std::io;
use std::process::Child;
use std::time::Duration;

use super::limits::{Limits, Usage};
use super::polling::poll_for_exit;

pub(super) fn scratch_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// Only this stops a program that hangs, so it is short.
pub(super) fn backstop(limit: Duration) -> Duration {
    limit.saturating_mul(2).saturating_add(Duration::from_secs(1))
}

pub(super) fn inherited_peak() -> u64 {
    0
}

pub(super) struct Watcher;

#[allow(clippy::unused_self, reason = "the same calls as on Linux")]
impl Watcher {
    pub(super) fn new(_: &Child, _: Limits) -> Self {
        Self
    }

    pub(super) fn exits_within(&self, child: &mut Child, timeout: Duration) -> io::Result<bool> {
        poll_for_exit(child, timeout)
    }

    /// Every program counts as awake.
    pub(super) fn measure(&mut self, _: &mut Usage) -> bool {
        true
    }
}

/// A process that leaves its group cannot be found again here.
pub(crate) struct Orphans;

#[allow(clippy::unused_self, reason = "the same calls as on Linux")]
impl Orphans {
    pub(crate) fn adopt() -> Option<Self> {
        None
    }

    pub(crate) fn end_strays(&self) {}
}
