//! Watching a program and its children through `/proc`, and ending those that leave its group.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::OwnedFd;
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions};

use super::limits::{Limits, Usage};
use super::polling::poll_for_exit;

/// The unit of the times in `/proc`.
const JIFFY: Duration = Duration::from_millis(10);

pub(super) fn scratch_file() -> io::Result<File> {
    let in_memory = memfd_create(c"moonring", MemfdFlags::CLOEXEC);
    in_memory.map(File::from).or_else(|_| tempfile::tempfile())
}

/// The elapsed time after which a program is stopped, however little processor it was given.
pub(super) fn backstop(limit: Duration) -> Duration {
    limit.saturating_mul(10).saturating_add(Duration::from_secs(5))
}

/// The peak that Linux reports of a child starts at its parent's, so only a higher one is its own.
pub(super) fn inherited_peak() -> u64 {
    // The kernel's counters of resident pages are approximate.
    peak(process::getpid()) + (1 << 20)
}

pub(super) struct Watcher {
    pid: Pid,
    handle: Option<OwnedFd>,
    /// The limit that the kernel has yet to be told of.
    untold: Option<Duration>,
}

impl Watcher {
    pub(super) fn new(child: &Child, limits: Limits) -> Self {
        let pid = Pid::from_child(child);
        restrict(pid, Resource::Core, 0);
        let handle = process::pidfd_open(pid, PidfdFlags::empty()).ok();
        Self { pid, handle, untold: Some(limits.time) }
    }

    pub(super) fn exits_within(&self, child: &mut Child, timeout: Duration) -> io::Result<bool> {
        let Some(handle) = &self.handle else { return poll_for_exit(child, timeout) };
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(handle, PollFlags::IN)], Some(&timeout)) {
            Err(Errno::INTR) => Ok(false),
            ready => Ok(ready? > 0),
        }
    }

    /// Brings the processor time and the memory up to date, and tells whether any thread is awake.
    pub(super) fn measure(&mut self, usage: &mut Usage) -> bool {
        // Should we be killed outright, the kernel still ends a program that spins or floods.
        if let Some(limit) = self.untold.take() {
            restrict(self.pid, Resource::Cpu, limit.as_secs().min(1 << 24) + 3);
            restrict(self.pid, Resource::Fsize, 1 << 30);
        }
        let mut family = vec![self.pid];
        let mut processor = Duration::ZERO;
        let mut awake = false;
        while let Some(pid) = family.pop() {
            let folder = format!("/proc/{pid}");
            let times = status_fields(folder.as_ref()).into_iter().skip(11).take(4);
            processor += times.filter_map(|time| time.parse::<u32>().ok()).map(|t| t * JIFFY).sum();
            usage.memory = usage.memory.max(peak(pid));
            for thread in fs::read_dir(folder + "/task").into_iter().flatten().flatten() {
                let fields = status_fields(&thread.path());
                awake |= fields.first().is_some_and(|state| state == "R" || state == "D");
                family.extend(children(&thread.path()));
            }
        }
        usage.processor = usage.processor.max(processor);
        awake
    }
}

fn restrict(pid: Pid, resource: Resource, most: u64) {
    _ = process::prlimit(Some(pid), resource, Rlimit { current: Some(most), maximum: Some(most) });
}

/// A file of a process, which may be gone. It holds the process's name, which may be any bytes.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The fields of `stat` after the name: the state first, and from the twelfth on four times.
fn status_fields(folder: &Path) -> Vec<String> {
    let stat = read(folder.join("stat"));
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.take(15).map(str::to_owned).collect()
}

fn children(thread: &Path) -> Vec<Pid> {
    let list = read(thread.join("children"));
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// The resident peak in bytes.
fn peak(pid: Pid) -> u64 {
    let status = read(format!("/proc/{pid}/status"));
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    field.and_then(|field| field.split_whitespace().next()?.parse::<u64>().ok()).unwrap_or(0) << 10
}

/// While this lives, a descendant whose parent dies becomes a child of our main thread, where it
/// can be found. The programs themselves are children of other threads.
pub(crate) struct Orphans {
    /// The children that the main thread had before.
    spared: Vec<Pid>,
    was_reaper: bool,
}

impl Orphans {
    pub(crate) fn adopt() -> Option<Self> {
        let was_reaper = process::child_subreaper().ok()?.is_some();
        let spared = main_thread_children();
        process::set_child_subreaper(Some(process::getpid())).ok()?;
        Some(Self { spared, was_reaper })
    }

    /// Ends the orphans, but for those in the group of a program that still runs.
    pub(crate) fn end_strays(&self) {
        self.end(|pid, group| pid == group || process::test_kill_process(group).is_err());
    }

    /// Ends the orphans that `is_due` picks by their number and group, and tells how many.
    fn end(&self, is_due: impl Fn(Pid, Pid) -> bool) -> usize {
        let mut due = main_thread_children();
        due.retain(|&pid| {
            let group = process::getpgid(Some(pid)).ok().filter(|&g| g != process::getpgrp());
            !self.spared.contains(&pid) && group.is_some_and(|group| is_due(pid, group))
        });
        due.retain(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
        for &pid in &due {
            _ = process::waitpid(Some(pid), WaitOptions::empty());
        }
        due.len()
    }
}

impl Drop for Orphans {
    fn drop(&mut self) {
        // Each that ends may leave orphans of its own.
        while self.end(|_, _| true) > 0 {}
        if !self.was_reaper {
            _ = process::set_child_subreaper(None);
        }
    }
}

fn main_thread_children() -> Vec<Pid> {
    children(format!("/proc/self/task/{}", process::getpid()).as_ref())
}
