//! Trying a program on many inputs at once, and finding the first in their order that it fails.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{Error, ErrorKind, Result};
use moonring_core::ordered_map::in_order;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::launcher::Launcher;
use crate::process::limits::Limits;
use crate::process::{Orphans, Stop, stderr};
use crate::referee::{Input, Referee};
use crate::verdict::{Attempt, Fault, Verdict};

const NEVER_READ: &str =
    "the program never read its input; it must read standard input, not a file or its arguments";

/// More programs at once than this would run out of file descriptors.
const MOST_JOBS: usize = 64;
/// So many cases may be passed while an earlier one still runs.
const WINDOW: usize = 1 << 12;

/// An input, and how the program failed it.
#[derive(Clone)]
pub(super) struct Failure {
    pub(super) input: Input,
    pub(super) verdict: Verdict,
    pub(super) reason: String,
    pub(super) output: Vec<u8>,
    pub(super) errors: String,
    pub(super) time: Duration,
    pub(super) hint: Option<&'static str>,
    pub(super) dialogue: Option<String>,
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
    solution: &'a Launcher,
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
        solution: &'a Launcher,
        adopt_orphans: bool,
        budget: &'a Budget,
    ) -> Self {
        let orphans = adopt_orphans.then(Orphans::adopt).flatten();
        let passed = Mutex::default();
        Self { referee, solution, budget, orphans, passed, shrinking_runs: 0.into() }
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
    ///
    /// A failure stops the later cases, but the earlier ones run to their end, so the result is the
    /// one that a single job would get.
    pub(super) fn first_failure(
        &self,
        indices: Range<usize>,
        case: &(dyn Fn(usize, Stop<'_>) -> Result<Option<Input>> + Sync),
        criteria: Criteria,
    ) -> Result<Option<(usize, Failure)>> {
        let end = AtomicUsize::new(indices.end);
        let is_unwanted = |index: usize| index >= end.load(Relaxed) || self.must_stop(criteria);
        let work = |index: usize| {
            let stop = || is_unwanted(index);
            if stop() {
                return None;
            }
            let attempt = |input| self.attempt(input, criteria, &stop).transpose();
            let found =
                case(index, &stop).map_or_else(|e| Some(Err(e)), |input| input.and_then(attempt));
            // What a stopped case fails with says nothing.
            let found = found.filter(|found| found.is_ok() || !stop())?;
            end.fetch_min(index, Relaxed);
            Some(found.map(|failure| Box::new((index, failure))))
        };
        let mut done = indices.start;
        let mut first = None;
        let deliver = |results: Vec<Option<_>>| {
            done += results.len();
            self.watch(criteria, done, indices.end);
            first = results.into_iter().flatten().next();
            if first.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let wanted = |all: Range<usize>| all.take_while(|&index| !is_unwanted(index));
        let budget = self.budget.for_item().with_jobs(self.budget.jobs().min(MOST_JOBS));
        in_order(std::iter::once(indices.clone()), wanted, work, deliver, WINDOW, &budget);
        let first = first.transpose()?.map(|found| *found);
        match self.budget.check() {
            Err(Exhausted::Time) if first.is_some() || criteria.shrinking.is_some() => {}
            checked => checked?,
        }
        Ok(first)
    }

    fn watch(&self, criteria: Criteria, done: usize, total: usize) {
        if criteria.shrinking.is_some() {
            let runs = self.shrinking_runs.load(Relaxed) as u64;
            self.budget.report("tries at shrinking", runs, None);
        } else {
            self.budget.report("cases", done as u64, Some(total as u64));
        }
        self.orphans.iter().for_each(Orphans::end_strays);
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
        let Attempt { outcome, fault, dialogue } =
            match self.referee.attempt(self.solution, &input, criteria.limits, stop) {
                Ok(attempt) => attempt,
                Err(error) => return unfit(error),
            };
        let Some(Fault { verdict, reason, hint }) = fault else {
            let mut passed = self.passed();
            passed.inputs.insert(hash);
            passed.quickest = Some(outcome.time.min(passed.quickest.unwrap_or(Duration::MAX)));
            return Ok(None);
        };
        let errors = outcome.errors()?;
        let ignored_input = outcome.ignored_input()?;
        let was_refused = |code| code != 0 && stderr::is_refusal(&errors, code);
        let may_not_have_read = ignored_input || input.text.is_empty() || dialogue.is_some();
        let did_nothing = may_not_have_read && outcome.output.is_empty();
        if !is_shrinking && did_nothing && outcome.ending.code().is_some_and(was_refused) {
            return Err(self.cannot_start(&errors));
        }
        let output = outcome.output;
        let time = outcome.time;
        let counts = criteria.counts(verdict, &input);
        Ok(counts.then_some(Failure {
            input,
            verdict,
            reason,
            output,
            errors,
            time,
            hint: hint.or(ignored_input.then_some(NEVER_READ)),
            dialogue,
        }))
    }

    fn cannot_start(&self, errors: &str) -> Error {
        let name = &self.solution.name;
        let summary = stderr::summary(errors);
        let cause = format!("cannot start the program; `{name}` says:{summary}\n");
        if errors.contains("ClassNotFoundException") {
            let hint = "name the source file, or the class without `.class`, as in `java Main`";
            return Error::new(ErrorKind::Io, cause + hint);
        }
        let hint = "it sees only the files that its command names, and gets a variable only";
        Error::new(ErrorKind::Io, cause + hint).with_options(&["env"])
    }

    fn passed(&self) -> MutexGuard<'_, Passed> {
        self.passed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
