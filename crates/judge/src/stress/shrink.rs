//! Making a failing input small.
//!
//! Edits lead to a local minimum, which may still be large. So a large failure first looks for a
//! smaller case that fails too. Every run has a short time limit, since a few hangs at the full one
//! would use up all the time. Where time is the very failure, the inputs found that way are only
//! suspects, and one that fails at the full limit is the result.

use std::time::{Duration, Instant};

use moonring_core::error::Result;

use super::trials::{Criteria, Failure, Trials};
use crate::process::Stop;
use crate::process::limits::Limits;
use crate::verdict::Verdict;

pub(super) struct Shrunk {
    /// The simplest failure found.
    pub(super) failure: Failure,
    /// The input that it was edited from.
    pub(super) original: String,
    /// Whether it is a local minimum; unknown where inputs cannot be edited.
    pub(super) is_minimal: Option<bool>,
}

pub(super) fn shrink(
    trials: &Trials<'_>,
    failure: Failure,
    limits: Limits,
    time: Duration,
) -> Result<Shrunk> {
    if !time.is_zero() {
        trials.referee.prepare_edits(&failure.input)?;
    }
    let start = Instant::now();
    let timed_out = failure.verdict == Verdict::TimeLimit;
    let usual = if timed_out { trials.quickest().unwrap_or_default() } else { failure.time };
    let short = Limits { time: (4 * usual).max(limits.time / 10).min(limits.time), ..limits };

    let original = failure.input.text.clone();
    let mut shrinker = Shrinker {
        trials,
        trail: vec![Step { failure, original: original.into() }],
        can_edit: true,
    };
    let mut minimal = shrinker.search(short, if timed_out { time / 5 * 3 } else { time })?;
    if timed_out {
        minimal &= shrinker.confirm(limits)?;
        minimal = minimal || shrinker.search(limits, time.saturating_sub(start.elapsed()))?;
    }
    let Step { failure, original } = shrinker.trail.pop().expect("the first failure stays");
    let is_minimal = shrinker.can_edit.then_some(minimal);
    Ok(Shrunk { failure, original: original.to_string(), is_minimal })
}

struct Step {
    failure: Failure,
    /// The input that it was edited from.
    original: std::sync::Arc<str>,
}

struct Shrinker<'a> {
    trials: &'a Trials<'a>,
    /// The first failure, the best, and between them those that may have to be confirmed.
    trail: Vec<Step>,
    can_edit: bool,
}

impl Shrinker<'_> {
    fn best(&self) -> &Failure {
        &self.trail[self.trail.len() - 1].failure
    }

    fn advance(&mut self, failure: Failure) {
        let original = match self.trail.last() {
            Some(last) if failure.input.is_edited => last.original.clone(),
            _ => failure.input.text.as_str().into(),
        };
        if failure.verdict != Verdict::TimeLimit {
            self.trail.clear();
        }
        self.trail.push(Step { failure, original });
    }

    fn criteria(&self, limits: Limits, deadline: Option<Instant>) -> Criteria {
        Criteria { limits, shrinking: Some(self.best().verdict), deadline }
    }

    /// Tells whether it reached a local minimum in time. No stage can starve the ones after it.
    fn search(&mut self, limits: Limits, time: Duration) -> Result<bool> {
        let start = Instant::now();
        let referee = self.trials.referee;
        let quarters = |count: u32| start.checked_add(time / 4 * count);
        self.try_small_cases(referee.cases(), limits, quarters(1))?;
        let minimal = self.descend(limits, quarters(3))?;
        let more = referee.more_cases();
        let all = referee.cases().saturating_add(referee.more_cases());
        let replaced = more > 0 && self.try_small_cases(all, limits, quarters(4))?;
        Ok((minimal && !replaced) || self.descend(limits, quarters(4))?)
    }

    /// Goes through the first `cases`, and takes each that fails and is smaller than the best, until
    /// that is small. Tells whether it took any.
    fn try_small_cases(
        &mut self,
        cases: usize,
        limits: Limits,
        deadline: Option<Instant>,
    ) -> Result<bool> {
        let mut next = 0;
        while !self.best().input.is_small {
            let referee = self.trials.referee;
            let to_beat = self.best().input.weight;
            let smaller = |index, stop: Stop<'_>| {
                Ok(referee.small_case(index, stop).filter(|case| case.weight < to_beat))
            };
            let criteria = self.criteria(limits, deadline);
            let found = self.trials.first_failure(next..cases, &smaller, criteria)?;
            let Some((index, failure)) = found else { break };
            next = index + 1;
            self.advance(failure);
        }
        Ok(next > 0)
    }

    /// Takes edits until none helps, and tells whether that was in time. After one that helps, it
    /// goes on from the same place in the list, since the bolder ones before it have just failed to.
    fn descend(&mut self, limits: Limits, deadline: Option<Instant>) -> Result<bool> {
        let mut place = 0;
        loop {
            let input = &self.best().input;
            let criteria = self.criteria(limits, deadline);
            let Some(edits) = self.trials.referee.edits(input) else {
                self.can_edit = false;
                return Ok(true);
            };
            let simpler = |index: usize, _: Stop<'_>| {
                Ok((edits.apply)(index % edits.count).filter(|edited| edited.weight < input.weight))
            };
            let first = if place < edits.count { place } else { 0 };
            match self.trials.first_failure(first..first + edits.count, &simpler, criteria)? {
                Some((index, failure)) => {
                    place = index % edits.count;
                    self.advance(failure);
                }
                None => return Ok(!self.trials.must_stop(criteria)),
            }
        }
    }

    /// Goes back along the trail to an input that fails under `limits`, and tells whether that is
    /// its very last. This has no deadline, so that a busy machine does not lose all that was gained,
    /// and therefore tries only a few.
    fn confirm(&mut self, limits: Limits) -> Result<bool> {
        const MOST_TRIES: usize = 4;
        let criteria = self.criteria(limits, None);
        let trail = self.trail.split_off(1);
        let stride = trail.len().div_ceil(MOST_TRIES).max(1);
        let suspects: Vec<_> = trail.iter().rev().step_by(stride).collect();
        let suspect = |index: usize, _: Stop<'_>| Ok(Some(suspects[index].failure.input.clone()));
        let found = self.trials.first_failure(0..suspects.len(), &suspect, criteria)?;
        let Some((index, failure)) = found else { return Ok(suspects.is_empty()) };
        self.advance(failure);
        if let Some(last) = self.trail.last_mut() {
            last.original.clone_from(&suspects[index].original);
        }
        Ok(index == 0)
    }
}
