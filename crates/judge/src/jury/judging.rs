//! Running a solution on one input, and judging it: by tokens, by checkers or by an interactor, in one
//! pass or in several.

use std::borrow::Cow;
use std::process::Command;

use moonring_core::error::{Error, Result};

use super::call::{Call, Member};
use super::checker_files::{CheckerFiles, Part};
use super::materials::Jury;
use super::runner::{Runner, blame, shown};
use crate::launcher::Launcher;
use crate::notes::Notes;
use crate::pool::Pool;
use crate::process::dialogue::{Party, converse};
use crate::process::limits::Limits;
use crate::process::transcript::{Speaker, Transcript};
use crate::process::{Stop, stderr};
use crate::referee::Input;
use crate::verdict::{Attempt, Fault, Verdict};

const FLUSH: &str = "the program and the interactor were both waiting; flush the output after each \
    line, and read only what the interactor sends";

pub(super) struct Judging<'a> {
    pub(super) jury: &'a Jury,
    pub(super) checkers: Vec<Member>,
    pub(super) interactor: Option<Member>,
    pub(super) runner: Runner,
    pub(super) spare_files: Pool<CheckerFiles>,
    pub(super) notes: &'a Notes,
}

/// A program that is to solve an input.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) program: &'a Launcher,
    pub(super) input: &'a Input,
    pub(super) limits: Limits,
    pub(super) stop: Stop<'a>,
}

impl Judging<'_> {
    pub(super) fn attempt(&self, trial: Trial<'_>) -> Result<Attempt> {
        let Trial { program, input, limits, stop } = trial;
        if !self.jury.has_dialogues() {
            let outcome = program.solve(&input.text, &input.settings, limits, stop)?;
            return Attempt::judged(outcome, limits, |output| self.flaw(input, output, stop));
        }
        let (mut attempt, record) = self.all_passes(trial)?;
        if attempt.fault.is_none() && self.interactor.is_some() {
            if !self.checkers.is_empty() {
                attempt.fault = self.flaw(input, &record, stop)?.map(Fault::wrong_answer);
            } else if !record.trim_ascii().is_empty() {
                self.notes
                    .add("the interactor writes an output file, which no --checker has judged");
            }
        }
        Ok(attempt)
    }

    /// What a right solution leaves for a checker: its output, or that of its testlib interactor.
    pub(super) fn answer_of(
        &self,
        reference: &Launcher,
        input: &Input,
        stop: Stop<'_>,
    ) -> Result<Vec<u8>> {
        let call = Call::reference(reference, input);
        if !self.jury.has_dialogues() {
            return Ok(self.runner.run(&call, input, stop)?.output);
        }
        let limits = self.runner.limits_for(input);
        let (attempt, record) =
            self.all_passes(Trial { program: reference, input, limits, stop })?;
        self.runner.count(input, attempt.outcome.time);
        let Some(fault) = attempt.fault else { return Ok(record) };
        let errors = stderr::summary(&attempt.outcome.errors()?);
        let dialogue = attempt.dialogue.unwrap_or_default();
        Err(blame(&call, input, &(fault.reason + &errors + &context(input, &dialogue))))
    }

    /// It is the jury's fault if an output of its own is not right.
    pub(super) fn confirm(
        &self,
        input: &Input,
        output: &[u8],
        whose: &str,
        stop: Stop<'_>,
    ) -> Result<()> {
        let Some(flaw) = self.compare(input, output, stop)? else { return Ok(()) };
        let against = self.checkers.first().map(|checker| &checker.launcher.name);
        let against = against.or(input.answer.as_ref().map(|answer| &answer.origin));
        let against = against.map_or("", String::as_str);
        let name = &input.name;
        let cause = format!("{against} does not accept the answer of {whose} on {name}: {flaw}");
        Err(Error::invalid(format!("the jury is at fault: {cause}{}", shown(input))))
    }

    fn flaw(&self, input: &Input, output: &[u8], stop: Stop<'_>) -> Result<Option<String>> {
        let flaw = self.compare(input, output, stop)?;
        // A checker that crashes may exit as one that says no. It then refuses the answer too.
        if let Some(answer) = input.answer.as_ref().filter(|answer| !answer.is_for_checker)
            && flaw.is_some()
            && !self.checkers.is_empty()
        {
            self.confirm(input, &answer.bytes, &answer.origin, stop)?;
        }
        Ok(flaw)
    }

    /// What the checkers, or else the comparison of tokens, find wrong with an output.
    fn compare(&self, input: &Input, output: &[u8], stop: Stop<'_>) -> Result<Option<String>> {
        if self.checkers.is_empty() {
            return Ok(self.jury.comparison(&input.settings).difference(output, answer(input)));
        }
        self.with_checker_files(input, |files| {
            files.fill(Part::Input, input.text.as_bytes())?;
            self.check(files, input, output, stop)
        })
    }

    fn check(
        &self,
        files: &CheckerFiles,
        input: &Input,
        output: &[u8],
        stop: Stop<'_>,
    ) -> Result<Option<String>> {
        for checker in &self.checkers {
            let mut call = Call::judge("checker", checker, input, files);
            if checker.is_kattis {
                call.stdin = output;
            } else {
                files.fill(Part::Output, output)?;
            }
            if let Some(reason) = call.refusal(&self.runner.run(&call, input, stop)?)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    /// Gives `work` the checker's files, with the input's answer, and no feedback yet.
    fn with_checker_files<T>(
        &self,
        input: &Input,
        work: impl FnOnce(&CheckerFiles) -> Result<T>,
    ) -> Result<T> {
        let files = self.spare_files.take().map_or_else(CheckerFiles::new, Ok)?;
        files.fill(Part::Answer, answer(input))?;
        let result = work(&files)?;
        if self.checkers.iter().chain(&self.interactor).any(|member| member.is_kattis) {
            files.clear_feedback()?;
        }
        self.spare_files.put(files);
        Ok(result)
    }

    /// The last pass, with the dialogue of all; and what a testlib interactor wrote to its file.
    fn all_passes(&self, trial: Trial<'_>) -> Result<(Attempt, Vec<u8>)> {
        let input = trial.input;
        let most_passes = self.jury.most_passes();
        self.with_checker_files(input, |files| {
            let mut transcript = Transcript::default();
            let mut text = Cow::from(&input.text);
            for _ in 0..most_passes.unwrap_or(1) {
                files.fill(Part::Input, text.as_bytes())?;
                files.fill(Part::Output, &[])?;
                let mut attempt = match &self.interactor {
                    Some(interactor) => self.interact(trial, interactor, files, &mut transcript)?,
                    None => self.plain_pass(trial, &text, files, &mut transcript)?,
                };
                let next = files.take_next_input()?;
                let Some(next) = next.filter(|_| attempt.fault.is_none() && most_passes.is_some())
                else {
                    attempt.dialogue = Some(transcript.into_text());
                    return Ok((attempt, std::fs::read(files.path(Part::Output))?));
                };
                text = next.into();
                transcript.begin_pass();
            }
            let name = &input.name;
            let cause =
                format!("on {name} the validator asks for more passes than `validation_passes`");
            Err(Error::invalid(format!("the jury is at fault: {cause}")))
        })
    }

    fn plain_pass(
        &self,
        trial: Trial<'_>,
        text: &str,
        files: &CheckerFiles,
        transcript: &mut Transcript,
    ) -> Result<Attempt> {
        let Trial { program, input, limits, stop } = trial;
        let outcome = program.solve(text, &input.settings, limits, stop)?;
        transcript.add(Speaker::Interactor, text.as_bytes());
        transcript.add(Speaker::Solution, &outcome.output);
        Attempt::judged(outcome, limits, |output| self.check(files, input, output, stop))
    }

    fn interact(
        &self,
        trial: Trial<'_>,
        interactor: &Member,
        files: &CheckerFiles,
        transcript: &mut Transcript,
    ) -> Result<Attempt> {
        let Trial { program, input, limits, stop } = trial;
        let call = Call::judge("interactor", interactor, input, files);
        let mut both = |mut solution: Command, mut interactor: Command| {
            solution.args(&input.settings.arguments);
            interactor.args(&call.arguments);
            let solution = Party { command: solution, limits, success: 0 };
            let interactor = Party {
                command: interactor,
                limits: self.runner.limits_for(input),
                success: call.codes.yes,
            };
            converse(solution, interactor, transcript, stop)
        };
        let dialogue = program.with_command(input.settings.files.as_deref(), |solution| {
            call.program.with_command(None, |interactor| both(solution, interactor))
        })?;
        let failure = self.runner.failure(&call, input, &dialogue.interactor)?;
        let has_accepted = dialogue.interactor.ending.code() == Some(call.codes.yes);
        let own_fault = Fault::of_ending(dialogue.solution.ending, limits);
        let fault =
            match (own_fault.filter(|_| has_accepted || !dialogue.interactor_was_first), failure) {
                (Some(fault), _) => {
                    let is_stuck = fault.verdict == Verdict::TimeLimit
                        && dialogue.is_deadlock
                        && !has_accepted;
                    Some(Fault { hint: is_stuck.then_some(FLUSH), ..fault })
                }
                (None, Some(cause)) => {
                    let said = std::mem::take(transcript).into_text();
                    return Err(blame(&call, input, &(cause + &context(input, &said))));
                }
                (None, None) => call.refusal(&dialogue.interactor)?.map(Fault::wrong_answer),
            };
        Ok(Attempt { outcome: dialogue.solution, fault, dialogue: None })
    }
}

fn answer(input: &Input) -> &[u8] {
    input.answer.as_ref().map_or(&[], |answer| &answer.bytes)
}

/// The end of a message about a dialogue.
fn context(input: &Input, dialogue: &str) -> String {
    let heading = if dialogue.is_empty() { "" } else { "\ndialogue:" };
    format!("{}{heading}{}", shown(input), stderr::summary(dialogue))
}
