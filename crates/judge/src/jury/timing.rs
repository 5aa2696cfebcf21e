//! The time limit of a package that states none: a multiple of the time of its slowest accepted
//! submission. Measuring that is slow, so it is kept in the cache.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use moonring_core::error::Result;
use moonring_core::ordered_map::in_order;

use super::compiled::CompiledJury;
use super::judging::Trial;
use super::materials::{Origin, Package};
use crate::cache::{Stamp, key_of};
use crate::launcher::Launcher;
use crate::program::Program;
use crate::referee::Referee;

/// For a package that has nothing to measure.
const USUAL: Duration = Duration::from_secs(2);

impl CompiledJury<'_> {
    pub(super) fn measure_time_limit(&self, package: &Package) -> Result<Duration> {
        let programs = package.accepted.iter().map(|source| self.build_if_possible(source));
        let programs: Vec<_> = programs.filter_map(Result::transpose).collect::<Result<_>>()?;
        let inputs = self.jury.fixed.iter().map(|case| match &case.origin {
            Origin::File(path) => Stamp::of(path),
            _ => None,
        });
        // A program's place in the cache changes whenever its source or its compiler does.
        let commands: Vec<_> = programs.iter().map(|program| &program.words).collect();
        let key = key_of(&("slowest", commands, inputs.collect::<Vec<_>>()));
        let measure = |folder: &Path| {
            let slowest = self.slowest(&programs)?;
            fs::write(
                folder.join("seconds"),
                slowest.map(|t| t.as_secs_f64().to_string()).unwrap_or_default(),
            )?;
            Ok(slowest.map(|_| Vec::new()))
        };
        let folder = self.setup.builder.cache()?.get_or_make(key, &[], measure)?;
        let notes = self.setup.notes;
        let Ok(slowest) = fs::read_to_string(folder.join("seconds"))?.parse::<f64>() else {
            let limit = USUAL.max(package.timing.resolution);
            notes.add(format!(
                "the package has no time limit, and no accepted submission that passes here, so the \
                 limit is {} s; set it with --time-limit",
                limit.as_secs_f64()
            ));
            return Ok(limit);
        };
        let multiplier = package.timing.multiplier;
        let steps =
            (slowest * multiplier / package.timing.resolution.as_secs_f64()).ceil().max(1.0);
        let limit = package.timing.resolution.saturating_mul(steps as u32);
        notes.add(format!(
            "the time limit is {} s: {multiplier} times the {slowest:.2} s of the slowest accepted \
             submission, rounded up",
            limit.as_secs_f64()
        ));
        Ok(limit)
    }

    /// The longest run of the programs that pass every case.
    fn slowest(&self, programs: &[Program]) -> Result<Option<Duration>> {
        let budget = self.setup.budget;
        let stop = || budget.check().is_err();
        let launch = |program: &Program| Launcher::apart(program.clone(), self.setup.variables);
        let launchers = programs.iter().map(launch).collect::<Result<Vec<_>>>()?;
        let cases = self.jury.fixed.len();
        let mut slowest = None;
        for (number, program) in launchers.iter().enumerate() {
            budget.report("accepted submissions timed", number as u64, Some(programs.len() as u64));
            let time = |index: usize| {
                let input = &self.case(index, &stop).ok()?;
                let limits = self.judging.runner.limits_for(input);
                let attempt =
                    self.judging.attempt(Trial { program, input, limits, stop: &stop }).ok()?;
                attempt.fault.is_none().then_some(attempt.outcome.time)
            };
            let mut longest = Some(Duration::ZERO);
            let deliver = |times: Vec<Option<Duration>>| {
                longest = times.into_iter().fold(longest, |most, time| Some(most?.max(time?)));
                if longest.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            in_order(std::iter::once(0..cases), |all| all, time, deliver, cases, budget);
            budget.check()?;
            slowest = slowest.max(longest);
        }
        Ok(slowest)
    }
}
