//! What a program may use, what it has used, and how it ended.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// In bytes.
    pub(crate) memory: usize,
    /// In bytes.
    pub(crate) output: u64,
}

impl Limits {
    /// With room for more than twice the longest right output of the built-in problems.
    pub(crate) fn new(time: Duration, memory: usize) -> Self {
        Self { time, memory, output: 16 << 20 }
    }
}

/// What a program and its children have used so far.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) processor: Duration,
    pub(super) asleep: Duration,
    /// The peak of the largest process, in bytes.
    pub(super) memory: u64,
    /// In bytes.
    pub(super) output: u64,
    /// Only a backstop, for time that the system does not account for.
    pub(super) elapsed: Duration,
}

impl Usage {
    pub(super) fn time(&self) -> Duration {
        self.processor + self.asleep
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    Flooded,
}

impl Ending {
    /// The exit code of a program that ended by itself.
    pub(crate) fn code(self) -> Option<i32> {
        if let Self::Exited(status) = self { status.code() } else { None }
    }

    /// In words, for a program that ran under `limits`.
    pub(crate) fn describe(self, limits: Limits) -> String {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => format!("it ended with exit code {code}"),
                None => format!("it was ended by {}", status.to_string().replacen(':', "", 1)),
            },
            Self::OutOfTime => format!("it took more than {} s", limits.time.as_secs_f64()),
            Self::OutOfMemory => {
                format!("it used more than {} MiB", limits.memory as f64 / f64::from(1 << 20))
            }
            Self::Flooded => format!(
                "it wrote more than {} MiB of output",
                limits.output as f64 / f64::from(1 << 20)
            ),
        }
    }
}
