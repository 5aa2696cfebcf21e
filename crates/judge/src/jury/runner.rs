//! Running the jury's programs, whose failures are errors that say who is at fault.

use std::fmt::Write;
use std::process::Command;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::{lines, printable};

use crate::process;
use crate::process::limits::Limits;
use crate::process::{Outcome, Role, Stop, stderr};
use crate::program::Program;
use crate::referee::Input;

pub(super) struct Runner {
    limits: Limits,
    /// In microseconds, over the unedited inputs: the longest run, and all the runs together.
    longest: AtomicU64,
    total: AtomicU64,
}

impl Runner {
    /// A reference is often a brute force, so its limits are far above the `solution`'s.
    pub(super) fn new(solution: Limits, budget: &Budget) -> Self {
        let limits = Limits {
            time: solution.time.saturating_mul(5).max(Duration::from_secs(10)),
            memory: solution.memory.max(budget.memory_limit()),
            output: 256 << 20,
        };
        Self { limits, longest: 0.into(), total: 0.into() }
    }

    /// The time that the programs have taken on unedited inputs.
    pub(super) fn time_taken(&self) -> Duration {
        Duration::from_micros(self.total.load(Relaxed))
    }

    /// Runs one of the jury's programs for `input`. Any exit code but the `allowed` is its fault.
    pub(super) fn run(&self, call: Call<'_>, input: &Input, stop: Stop<'_>) -> Result<Outcome> {
        let mut limits = self.limits;
        if input.is_edited {
            // An edit may make nonsense, on which a right program hangs or takes all memory.
            let longest = Duration::from_micros(self.longest.load(Relaxed));
            limits.time = limits.time.min((4 * longest).max(Duration::from_millis(250)));
        }
        let blame = |cause: &dyn std::fmt::Display| {
            let role = call.role;
            let name = &call.program.name;
            let on =
                if input.name.is_empty() { String::new() } else { format!(" on {}", input.name) };
            Error::invalid(format!("the jury is at fault: the {role} {name} failed{on}: {cause}"))
        };
        let outcome = process::run(call.command, call.stdin, Role::Trusted, limits, stop)
            .map_err(|e| blame(&e))?;
        if !input.is_edited {
            self.longest.fetch_max(outcome.time.as_micros() as u64, Relaxed);
            self.total.fetch_add(outcome.time.as_micros() as u64, Relaxed);
        }
        if outcome.ending.code().is_some_and(|code| call.allowed.contains(&code)) {
            return Ok(outcome);
        }
        let cause = outcome.ending.describe(limits) + &stderr::summary(&outcome.errors()?);
        Err(blame(&(cause + &shown(input))))
    }
}

/// One run of one of the jury's programs.
pub(super) struct Call<'a> {
    role: &'static str,
    program: &'a Program,
    pub(super) command: Command,
    stdin: &'a [u8],
    pub(super) allowed: &'static [i32],
}

impl<'a> Call<'a> {
    pub(super) fn new(role: &'static str, program: &'a Program, stdin: &'a [u8]) -> Self {
        Self { role, program, command: program.command(), stdin, allowed: &[0] }
    }
}

/// The end of a message about an input: the input itself, if it is short.
pub(super) fn shown(input: &Input) -> String {
    let mut shown = String::new();
    if (1..400).contains(&input.text.len()) && input.text.lines().count() <= 20 {
        shown += "\ninput:";
        lines(&input.text).for_each(|line| _ = write!(shown, "\n{}", printable(line)));
    }
    shown
}
