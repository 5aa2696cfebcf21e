//! `judge validate` and `judge check`, in the manners of testlib and of Kattis.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file::{FileKind, Inputs, Output};
use moonring_judge as judge;
use moonring_judge::Problem;

use super::arguments::Which;
use super::conventions::TESTLIB_FAIL;
use crate::input;
use crate::output::Exit;

const TESTLIB_WRONG: Exit = Exit(1);
const TESTLIB_UNREADABLE: Exit = Exit(2);
const KATTIS_YES: Exit = Exit(42);
const KATTIS_NO: Exit = Exit(43);

const REPORT: FileKind =
    FileKind { name: "a checker's report", endings: &["txt"], begins_like: is_report };
const XML_REPORT: FileKind = FileKind { endings: &["xml"], ..REPORT };
/// Its name is not the user's choice, and any validator of the package may have written it.
const JUDGE_MESSAGE: FileKind = FileKind { begins_like: |_| true, ..REPORT };
const OVERVIEW: FileKind = FileKind {
    name: "a validator's overview",
    endings: &["txt"],
    begins_like: |start| opens_with(start, &["\"", "feature ", "constant-bounds ", "variable "]),
};

fn is_report(start: &[u8]) -> bool {
    let is_xml = start.starts_with(b"<?xml") && start.windows(15).any(|w| w == b"<result outcome");
    is_xml || opens_with(start, &["ok\n", "ok ", "wrong answer", "wrong output format", "FAIL"])
}

fn opens_with(start: &[u8], openings: &[&str]) -> bool {
    openings.iter().any(|opening| start.starts_with(opening.as_bytes()))
}

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  moonring judge validate 1194 < case.in

Exit codes: 0 valid, 3 not; with --kattis, 42 and 43.")]
pub(crate) struct Validate {
    #[command(flatten)]
    which: Which,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Be an input validator of the Kattis problem package format
    #[arg(long)]
    kattis: bool,
    /// Where testlib lists the bounds that the input reaches. Ours lists none
    #[arg(long = "testOverviewLogFileName", hide = true, overrides_with = "overview")]
    overview: Option<PathBuf>,
}

impl Validate {
    pub(super) fn run(self) -> Exit {
        let (yes, no) =
            if self.kattis { (KATTIS_YES, KATTIS_NO) } else { (Exit::YES, TESTLIB_FAIL) };
        let overview = |path: &PathBuf| {
            Output::claim(path, &OVERVIEW, &Inputs::new([&self.file]))?.write_bytes("")
        };
        let validated = read(&self.file).and_then(|input| self.which.problem.validate(&input));
        let Err(error) = validated.and_then(|()| self.overview.iter().try_for_each(overview))
        else {
            return yes;
        };
        say(&format!("FAIL: {}", error.in_file(input::name(&self.file))));
        no
    }
}

#[derive(clap::Args)]
#[command(override_usage = "\
moonring judge check <PROBLEM> <INPUT> <OUTPUT> [ANSWER [REPORT [-appes]]]
       moonring judge check <PROBLEM> --kattis <INPUT> <ANSWER> <FEEDBACK_DIR> < OUTPUT")]
#[command(after_help = "\
Example:
  ./solution < case.in | moonring judge check 32233 case.in -

Exit codes: 0 right, 1 wrong, 2 unreadable, 3 the jury's files or arguments are at fault.
With --kattis: 42 right, 43 not, 3 as above. The verdict goes to standard error.")]
pub(crate) struct Check {
    #[command(flatten)]
    which: Which,
    /// The files, in the order shown above; one may be `-` for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Be an output validator of the Kattis problem package format
    #[arg(long)]
    kattis: bool,
    /// Write the report as testlib's XML; testlib's `-appes` means the same
    #[arg(long, conflicts_with = "kattis")]
    appes: bool,
}

impl Check {
    pub(super) fn run(self) -> Exit {
        let exit = if self.kattis { self.as_kattis() } else { self.as_testlib() };
        exit.unwrap_or_else(|error| {
            say(&judge::Check::JuryFault(error.to_string()).to_string());
            TESTLIB_FAIL
        })
    }

    fn as_testlib(&self) -> Result<Exit> {
        // A mistake in the arguments must not get 2, which would blame the contestant.
        if !(2..=4).contains(&self.files.len()) {
            return Err(Error::invalid("expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]"));
        }
        let (inputs, report) = self.files.split_at(self.files.len().min(3));
        let kind = if self.appes { &XML_REPORT } else { &REPORT };
        let claim = |path: &PathBuf| Output::claim(path, kind, &Inputs::new(inputs));
        let report = report.first().map(claim).transpose()?;
        let answer = inputs.get(2).map(PathBuf::as_path);
        let check = check(self.which.problem, &inputs[0], &inputs[1], answer)?;
        say(&check.to_string());
        if let Some(report) = report {
            let verdict = if self.appes { as_xml(&check) } else { check.to_string() };
            report.write_bytes(verdict + "\n")?;
        }
        Ok(match check {
            judge::Check::Right => Exit::YES,
            judge::Check::Wrong(_) => TESTLIB_WRONG,
            judge::Check::Unreadable(_) => TESTLIB_UNREADABLE,
            judge::Check::JuryFault(_) => TESTLIB_FAIL,
        })
    }

    fn as_kattis(&self) -> Result<Exit> {
        // A package may pass further words, such as `case_sensitive`, to any validator.
        let is_the_three = |w: &[PathBuf]| w[0].exists() && !w[0].is_dir() && w[2].is_dir();
        let first = self.files.windows(3).position(is_the_three).unwrap_or(0);
        let [input, answer, feedback, ..] = &self.files[first..] else {
            return Err(Error::invalid("--kattis takes INPUT ANSWER FEEDBACK_DIR"));
        };
        // The format demands an answer file even where there is nothing to put in it.
        let has_answer = !answer.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        let check = check(self.which.problem, input, "-".as_ref(), has_answer.then_some(answer))?;
        say(&check.to_string());
        let inputs = Inputs::new([input, answer, Path::new("-")]);
        let message = Output::claim(&feedback.join("judgemessage.txt"), &JUDGE_MESSAGE, &inputs)?;
        message.write_bytes(format!("{check}\n"))?;
        Ok(match check {
            judge::Check::Right => KATTIS_YES,
            judge::Check::Wrong(_) | judge::Check::Unreadable(_) => KATTIS_NO,
            judge::Check::JuryFault(_) => TESTLIB_FAIL,
        })
    }
}

fn check(
    problem: Problem,
    input: &Path,
    output: &Path,
    answer: Option<&Path>,
) -> Result<judge::Check> {
    if [input, output].into_iter().chain(answer).filter(|path| input::is_stdin(path)).count() > 1 {
        return Err(Error::invalid("only one of the files can be standard input"));
    }
    let input = read(input)?;
    let answer = answer.map(read).transpose()?;
    Ok(match read(output) {
        Ok(output) => problem.check(&input, &output, answer.as_deref()),
        Err(error) => judge::Check::Unreadable(error.to_string()),
    })
}

fn as_xml(check: &judge::Check) -> String {
    let (outcome, cause) = match check {
        judge::Check::Right => ("accepted", "ok"),
        judge::Check::Wrong(cause) => ("wrong-answer", cause.as_str()),
        judge::Check::Unreadable(cause) => ("presentation-error", cause.as_str()),
        judge::Check::JuryFault(cause) => ("fail", cause.as_str()),
    };
    let escaped = |character| match character {
        '&' | '<' | '>' => format!("&#{};", u32::from(character)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => "?".to_owned(),
        _ => character.to_string(),
    };
    let cause: String = cause.chars().map(escaped).collect();
    format!(r#"<?xml version="1.0" encoding="UTF-8"?><result outcome="{outcome}">{cause}</result>"#)
}

/// A file, unless it is many times longer than any input or output.
fn read(path: &Path) -> Result<Vec<u8>> {
    input::read(path, &Budget::new().with_memory_limit(256 << 20)).map_err(|error| {
        let too_long = || Error::too_large("this is far too long").in_file(input::name(path));
        if Exit::of(&error) == Exit::UNKNOWN { too_long() } else { error }
    })
}

/// Judges read a checker's comment from standard error.
fn say(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}
