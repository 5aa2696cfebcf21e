//! What a judge makes of a run.

use std::fmt;

use moonring_core::error::Result;
use serde::Serialize;

use crate::process::Outcome;
use crate::process::limits::{Ending, Limits};

/// A judge's verdict on a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It passed every case.
    Accepted,
    /// Its output was wrong, unreadable or endless.
    WrongAnswer,
    /// It took too long.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// A signal ended it, or its exit code was not 0.
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::RuntimeError => "runtime error",
        })
    }
}

/// A solution's run on one input.
pub(super) struct Attempt {
    pub(super) outcome: Outcome,
    pub(super) fault: Option<Fault>,
    /// What was said, where the solution had more to do than answer one input.
    pub(super) dialogue: Option<String>,
}

pub(super) struct Fault {
    pub(super) verdict: Verdict,
    pub(super) reason: String,
    /// A likely cause that the verdict does not tell.
    pub(super) hint: Option<&'static str>,
}

impl Attempt {
    /// `flaw` says what is wrong with an output. It is asked only if the program ended well.
    pub(super) fn judged(
        outcome: Outcome,
        limits: Limits,
        flaw: impl FnOnce(&[u8]) -> Result<Option<String>>,
    ) -> Result<Self> {
        let fault = match Fault::of_ending(outcome.ending, limits) {
            None => flaw(&outcome.output)?.map(Fault::wrong_answer),
            fault => fault,
        };
        Ok(Self { outcome, fault, dialogue: None })
    }
}

impl Fault {
    pub(super) fn wrong_answer(reason: String) -> Self {
        Self { verdict: Verdict::WrongAnswer, reason, hint: None }
    }

    pub(super) fn of_ending(ending: Ending, limits: Limits) -> Option<Self> {
        let verdict = match ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(_) => Verdict::RuntimeError,
            Ending::Flooded => Verdict::WrongAnswer,
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
        };
        Some(Self { verdict, reason: ending.describe(limits), hint: None })
    }
}
