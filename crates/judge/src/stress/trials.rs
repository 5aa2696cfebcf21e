//! Trying a program on many inputs at once, and finding the first in their order that it fails.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{Error, ErrorKind, Result};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::report::Verdict;
use crate::process;
use crate::process::limits::{Ending, Limits};
use crate::process::{Orphans, Role, Stop, stderr};
use crate::program::Program;
use crate::referee::{Input, Referee};
use crate::workers::find_first;

/// An input, and how the program failed it.
#[derive(Clone)]
pub(super) struct Failure {
    pub(super) input: Input,
    pub(super) verdict: Verdict,
    pub(super) reason: String,
    pub(super) output: Vec<u8>,
    pub(super) errors: String,
    pub(super) time: Duration,
    pub(super) ignored_input: bool,
}

/// How one search is judged.
#[derive(Clone, Copy)]
pub(super) struct Criteria {
    pub(super) limits: Limits,
    /// While shrinking, the verdict at hand.
    pub(super) shrinking: Option<Verdict>,
    pub(super) deadline: Option<Instant>,
}

impl Criteria {
    pub(super) fn in_full(limits: Limits) -> Self {
        Self { limits, shrinking: None, deadline: None }
    }

    /// While shrinking, passing a limit counts only if that is the verdict at hand. And on an input
    /// that nobody has validated, any other verdict most likely means that the input is malformed.
    fn counts(self, verdict: Verdict, input: &Input) -> bool {
        (matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) && !input.is_unvalidated)
            || self.shrinking.is_none_or(|at_hand| at_hand == verdict)
    }
}

pub(super) struct Trials<'a> {
    pub(super) referee: &'a dyn Referee,
    program: &'a Program,
    budget: &'a Budget,
    orphans: Option<Orphans>,
    passed: Mutex<Passed>,
    shrinking_runs: AtomicUsize,
}

#[derive(Default)]
struct Passed {
    /// Hashes of the inputs that were passed or unfit, which shrinking need not try again.
    inputs: FxHashSet<u64>,
    quickest: Option<Duration>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        referee: &'a dyn Referee,
        program: &'a Program,
        adopt_orphans: bool,
        budget: &'a Budget,
    ) -> Self {
        let (orphans, passed) = (adopt_orphans.then(Orphans::adopt).flatten(), Mutex::default());
        Self { referee, program, budget, orphans, passed, shrinking_runs: 0.into() }
    }

    /// The least time that the program has taken to pass a case.
    pub(super) fn quickest(&self) -> Option<Duration> {
        self.passed().quickest
    }

    /// Whether the deadline has passed or the budget has run out.
    pub(super) fn must_stop(&self, criteria: Criteria) -> bool {
        criteria.deadline.is_some_and(|end| Instant::now() >= end) || self.budget.check().is_err()
    }

    /// The first of these cases that the program fails, and its index. `case` may leave some out.
    pub(super) fn first_failure(
        &self,
        indices: Range<usize>,
        case: &(dyn Fn(usize, Stop<'_>) -> Result<Option<Input>> + Sync),
        criteria: Criteria,
    ) -> Result<Option<(usize, Failure)>> {
        let job = |index, stop: Stop<'_>| match case(index, stop)? {
            Some(input) => self.attempt(input, criteria, stop),
            None => Ok(None),
        };
        let end = indices.end as u64;
        let watch = |next: usize| {
            if criteria.shrinking.is_some() {
                let runs = self.shrinking_runs.load(Relaxed) as u64;
                self.budget.report("tries at shrinking", runs, None);
            } else {
                self.budget.report("cases", next as u64, Some(end));
            }
            self.orphans.iter().for_each(Orphans::end_strays);
        };
        let first = find_first(indices, &job, &|| self.must_stop(criteria), &watch, self.budget)?;
        match self.budget.check() {
            Err(Exhausted::Time) if first.is_some() || criteria.shrinking.is_some() => {}
            checked => checked?,
        }
        Ok(first)
    }

    fn attempt(
        &self,
        mut input: Input,
        criteria: Criteria,
        stop: Stop<'_>,
    ) -> Result<Option<Failure>> {
        let hash = FxBuildHasher.hash_one(&input.text);
        let is_shrinking = criteria.shrinking.is_some();
        if is_shrinking {
            if self.passed().inputs.contains(&hash) {
                return Ok(None);
            }
            self.shrinking_runs.fetch_add(1, Relaxed);
        }
        // Once there is a counterexample, an input that the referee fails on is merely no better one.
        let may_be_unfit = is_shrinking || input.is_edited;
        let unfit = |error: Error| {
            if !may_be_unfit || stop() {
                return Err(error);
            }
            self.passed().inputs.insert(hash);
            Ok(None)
        };
        if let Err(error) = self.referee.admit(&mut input, stop) {
            return unfit(error);
        }
        let mut limits = criteria.limits;
        limits.output += input.answer.as_ref().map_or(0, |(answer, _)| 2 * answer.len() as u64);
        let (command, stdin) = (self.program.command(), input.text.as_bytes());
        let outcome = process::run(command, stdin, Role::Solution, limits, stop)?;
        let verdict = match outcome.ending {
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            Ending::Exited(_) | Ending::Flooded => Verdict::WrongAnswer,
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
        };
        let reason = match outcome.ending.code() {
            Some(0) => self.referee.flaw(&input, &outcome.output, stop),
            _ => Ok(Some(outcome.ending.describe(limits))),
        };
        let reason = match reason {
            Ok(Some(reason)) => reason,
            Ok(None) => {
                let mut passed = self.passed();
                passed.inputs.insert(hash);
                passed.quickest = Some(outcome.time.min(passed.quickest.unwrap_or(Duration::MAX)));
                return Ok(None);
            }
            Err(error) => return unfit(error),
        };
        let (errors, ignored_input) = (outcome.errors()?, outcome.ignored_input()?);
        let was_refused = |code| code != 0 && stderr::is_refusal(&errors, code);
        let did_nothing = (ignored_input || input.text.is_empty()) && outcome.output.is_empty();
        if !is_shrinking && did_nothing && outcome.ending.code().is_some_and(was_refused) {
            return Err(self.cannot_start(&errors));
        }
        let (output, time) = (outcome.output, outcome.time);
        let counts = criteria.counts(verdict, &input);
        Ok(counts.then_some(Failure {
            input,
            verdict,
            reason,
            output,
            errors,
            time,
            ignored_input,
        }))
    }

    fn cannot_start(&self, errors: &str) -> Error {
        let hint = if errors.contains("ClassNotFoundException") {
            "\nname the source file, or the class without `.class`, as in `java -cp . Main`"
        } else {
            ""
        };
        let (name, summary) = (&self.program.name, stderr::summary(errors));
        Error::new(
            ErrorKind::Io,
            format!("cannot start the program; `{name}` says:{summary}{hint}"),
        )
    }

    fn passed(&self) -> MutexGuard<'_, Passed> {
        self.passed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
