//! How each of the jury's programs is called, in testlib's manner and in that of Kattis.

use std::ffi::OsString;
use std::path::Path;

use moonring_core::error::Result;
use moonring_core::text::printable;

use super::checker_files::{CheckerFiles, Part};
use crate::launcher::Launcher;
use crate::process::{Outcome, stderr};
use crate::referee::Input;

/// One of the jury's programs.
pub(super) struct Member {
    pub(super) launcher: Launcher,
    pub(super) is_kattis: bool,
}

/// The exit codes with which a program has done its job.
#[derive(Clone, Copy)]
pub(super) struct Codes {
    pub(super) yes: i32,
    pub(super) no: &'static [i32],
}

const SUCCESS: Codes = Codes { yes: 0, no: &[] };
/// Wrong, unreadable, trailing text, and an early end.
const TESTLIB: Codes = Codes { yes: 0, no: &[1, 2, 4, 8] };
pub(super) const KATTIS: Codes = Codes { yes: 42, no: &[43] };

/// One run of one of the jury's programs.
pub(super) struct Call<'a> {
    pub(super) role: &'static str,
    pub(super) program: &'a Launcher,
    pub(super) arguments: Vec<OsString>,
    pub(super) stdin: &'a [u8],
    /// What goes in its working folder.
    pub(super) files: Option<&'a Path>,
    pub(super) codes: Codes,
    /// Where it may leave messages.
    feedback: Option<&'a CheckerFiles>,
}

impl<'a> Call<'a> {
    pub(super) fn new(role: &'static str, program: &'a Launcher) -> Self {
        let arguments = Vec::new();
        Self { role, program, arguments, stdin: &[], files: None, codes: SUCCESS, feedback: None }
    }

    pub(super) fn reference(program: &'a Launcher, input: &'a Input) -> Self {
        Self {
            arguments: input.settings.arguments.iter().map(Into::into).collect(),
            stdin: input.text.as_bytes(),
            files: input.settings.files.as_deref(),
            ..Self::new("reference", program)
        }
    }

    pub(super) fn validator(member: &'a Member, input: &'a Input) -> Self {
        let call =
            Self { stdin: input.text.as_bytes(), ..Self::new("validator", &member.launcher) };
        if !member.is_kattis {
            return call;
        }
        let settings = &input.settings;
        let own = settings.input_validator_arguments.of(&member.launcher.name);
        Self {
            arguments: own.chain(&settings.arguments).map(Into::into).collect(),
            files: settings.files.as_deref(),
            codes: Codes { no: &[], ..KATTIS },
            ..call
        }
    }

    /// A checker or an interactor, whose input and answer are among the files.
    pub(super) fn judge(
        role: &'static str,
        member: &'a Member,
        input: &Input,
        files: &'a CheckerFiles,
    ) -> Self {
        let call = Self::new(role, &member.launcher);
        if !member.is_kattis {
            let paths =
                [Part::Input, Part::Output, Part::Answer].map(|part| files.path(part).into());
            return Self { arguments: paths.into(), codes: TESTLIB, ..call };
        }
        let paths = [files.path(Part::Input), files.path(Part::Answer), files.feedback_folder()];
        let own = input.settings.output_validator_arguments.of(&member.launcher.name);
        let arguments = paths.into_iter().map(Into::into).chain(own.map(Into::into)).collect();
        Self { arguments, codes: KATTIS, feedback: Some(files), ..call }
    }

    /// What the program had to say, wherever it put that.
    pub(super) fn words(&self, outcome: &Outcome) -> Result<String> {
        let mut words = self.feedback.map(CheckerFiles::messages).unwrap_or_default();
        let has_judged = outcome.ending.code().is_some_and(|code| self.codes.no.contains(&code));
        if words.is_empty() || !has_judged {
            words = [words, outcome.errors()?].join("\n");
        }
        if matches!(self.role, "checker" | "validator")
            && (words.trim().is_empty() || self.feedback.is_none())
        {
            words += &String::from_utf8_lossy(&outcome.output);
        }
        Ok(words.trim().to_owned())
    }

    /// Why a checker or an interactor refused the output, if it did.
    pub(super) fn refusal(&self, outcome: &Outcome) -> Result<Option<String>> {
        if outcome.ending.code() == Some(self.codes.yes) {
            return Ok(None);
        }
        let role = self.role;
        let words = self.words(outcome)?;
        let words = words.strip_prefix("wrong answer").unwrap_or(&words);
        Ok(Some(match words.trim_start_matches([':', ' ']) {
            "" => format!("the {role} refused the output"),
            words if words.len() < 200 && !words.contains('\n') => printable(words).into_owned(),
            words => format!("the {role} says:{}", stderr::summary(words)),
        }))
    }
}
