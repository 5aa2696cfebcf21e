//! Running the jury's programs, whose failures are errors that say who is at fault.

use std::fmt::{Display, Write};
use std::process::Command;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use moonring_core::error::{Error, Result};
use moonring_core::text::{lines, printable};

use super::call::{Call, KATTIS};
use crate::process;
use crate::process::limits::Limits;
use crate::process::{Outcome, Role, Stop, stderr};
use crate::referee::Input;

pub(super) struct Runner {
    limits: Limits,
    /// In microseconds, over the unedited inputs: the longest run, and all the runs together.
    longest: AtomicU64,
    total: AtomicU64,
}

impl Runner {
    pub(super) fn new(time: Duration, memory: usize) -> Self {
        let limits = Limits { time, memory, output: 256 << 20 };
        Self { limits, longest: 0.into(), total: 0.into() }
    }

    /// The time that the programs have taken on unedited inputs.
    pub(super) fn time_taken(&self) -> Duration {
        Duration::from_micros(self.total.load(Relaxed))
    }

    /// An edit may make nonsense, on which a right program hangs or takes all memory.
    pub(super) fn limits_for(&self, input: &Input) -> Limits {
        let longest = Duration::from_micros(self.longest.load(Relaxed));
        let short = (4 * longest).max(Duration::from_millis(250));
        let time = if input.is_edited { self.limits.time.min(short) } else { self.limits.time };
        Limits { time, ..self.limits }
    }

    /// Runs one of the jury's programs for `input`.
    pub(super) fn run(&self, call: &Call<'_>, input: &Input, stop: Stop<'_>) -> Result<Outcome> {
        let limits = self.limits_for(input);
        let run = |mut command: Command| {
            command.args(&call.arguments);
            process::run(command, call.stdin, Role::Trusted, limits, stop)
        };
        let outcome = call.program.with_command(call.files, run);
        let outcome = outcome.map_err(|error| blame(call, input, &error))?;
        match self.failure(call, input, &outcome)? {
            Some(cause) => Err(blame(call, input, &(cause + &shown(input)))),
            None => Ok(outcome),
        }
    }

    /// Counts the time of a run, and tells how it failed, unless it ended with one of its codes.
    pub(super) fn failure(
        &self,
        call: &Call<'_>,
        input: &Input,
        outcome: &Outcome,
    ) -> Result<Option<String>> {
        self.count(input, outcome.time);
        let codes = call.codes;
        let expects_kattis = codes.yes == KATTIS.yes;
        let advice = match outcome.ending.code() {
            Some(code) if code == codes.yes || codes.no.contains(&code) => return Ok(None),
            Some(_) if expects_kattis && codes.no.is_empty() => ", and a valid input gets 42",
            Some(_) if expects_kattis => ", which is neither 42 nor 43",
            Some(42 | 43) => ", as a Kattis program does; if it is one, give --kattis",
            _ => "",
        };
        let ending = outcome.ending.describe(self.limits_for(input));
        Ok(Some(format!("{ending}{advice}{}", stderr::summary(&call.words(outcome)?))))
    }

    pub(super) fn count(&self, input: &Input, time: Duration) {
        if !input.is_edited {
            self.longest.fetch_max(time.as_micros() as u64, Relaxed);
            self.total.fetch_add(time.as_micros() as u64, Relaxed);
        }
    }
}

pub(super) fn blame(call: &Call<'_>, input: &Input, cause: &dyn Display) -> Error {
    let role = call.role;
    let name = &call.program.name;
    let on = if input.name.is_empty() { String::new() } else { format!(" on {}", input.name) };
    Error::invalid(format!("the jury is at fault: the {role} {name} failed{on}: {cause}"))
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
