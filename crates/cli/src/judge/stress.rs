//! `judge stress`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_judge as judge;
use moonring_judge::{Jury, Problem, Report};

use super::arguments::counts;
use super::interrupt::Interrupt;

use crate::limits::{Bar, mebibytes, seconds};
use crate::output;
use crate::output::{BAD, Exit, Failure, GOOD, Out};

#[derive(clap::Args)]
#[command(override_usage = "\
moonring judge stress [OPTIONS] <PROBLEM> -- <COMMAND>...
       moonring judge stress [OPTIONS] --generator <PROGRAM> --reference <PROGRAM> -- <COMMAND>...")]
#[command(after_help = "\
Examples:
  moonring judge stress 1194 -- ./solution
  moonring judge stress 32233 --save failures -- solution.py
  moonring judge stress --generator gen.py --reference brute.cpp -- fast.cpp
  moonring judge stress testcase/boj/1912 --include testlib -- Main.java
  moonring judge stress --generator gen.py --interactor interactor.cpp -- guess.cpp

A program is an executable or a source file: .c, .cpp, .rs, .py, .java or .js. CC, CXX, RUSTC, PYTHON,
PYPY, JAVAC, JAVA and NODE name other tools, and CFLAGS, CXXFLAGS and RUSTFLAGS add flags. What is
compiled is kept in moonring under XDG_CACHE_HOME, or ~/.cache.

Exit codes: 0 nothing found, 1 a failure of any kind, 2 a program cannot be compiled or started, or
the jury is at fault.")]
pub(crate) struct Stress {
    /// 1194, 32233, or a folder: a Kattis package, one of the testcase.ac archive, or .in and .out files
    #[arg(required_unless_present = "generator", value_hint = clap::ValueHint::DirPath)]
    problem: Option<PathBuf>,
    /// The same seed gives the same cases [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to run [default: 400, or 3000 for programs that start quickly]
    #[arg(long, value_name = "N", value_parser = counts())]
    count: Option<usize>,
    /// The program's time for each case [default: the folder's, 3 for 32233, else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The program's memory for each case [default: the folder's, 128 for 1194, 512 for 32233, else
    /// 256]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<usize>,
    /// About how long to spend on making a failing input small [default: 8]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,
    /// Keep counterexamples in this folder, and try its .in files first
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// How many cases to run at once; no verdict depends on it [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Where compilers look for headers, such as testlib.h
    #[arg(long, short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Give the program this variable of yours, or NAME=VALUE; it gets no other but PATH
    #[arg(long, value_name = "NAME")]
    env: Vec<String>,
    /// The program and its arguments, run with no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    /// Gets a seed as its argument, and prints an input; there may be several
    #[arg(long, value_name = "PROGRAM", help_heading = JURY)]
    generator: Vec<PathBuf>,
    /// A right solution
    #[arg(long, value_name = "PROGRAM", help_heading = JURY)]
    reference: Option<PathBuf>,
    /// Gets INPUT OUTPUT ANSWER, and exits 0 for right, 1 or 2 for wrong [default: compare tokens]
    #[arg(long, value_name = "PROGRAM", help_heading = JURY)]
    checker: Option<PathBuf>,
    /// Gets INPUT OUTPUT ANSWER, talks with the solution, and exits as a checker does
    #[arg(long, value_name = "PROGRAM", help_heading = JURY)]
    interactor: Option<PathBuf>,
    /// Reads an input, and exits 0 if it is valid; it keeps shrinking within the rules
    #[arg(long, value_name = "PROGRAM", help_heading = JURY)]
    validator: Option<PathBuf>,
    /// The absolute or relative error allowed in real numbers, such as 1e-6
    #[arg(long, value_name = "ERROR", help_heading = JURY, allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Take YES and yes for the same token
    #[arg(long, help_heading = JURY)]
    ignore_case: bool,
    /// Call the checker, the interactor and the validator as Kattis does; they exit 42 or 43
    #[arg(long, help_heading = JURY)]
    kattis: bool,
}

const JURY: &str = "For any problem";

#[derive(serde::Serialize)]
struct Repeatable<'a> {
    #[serde(flatten)]
    report: &'a Report,
    repeat: &'a str,
}

impl Stress {
    pub(super) fn run(self, out: &mut Out) -> Result<Exit, Failure> {
        let mut report = self.search()?;
        report.save_long_inputs()?;
        let repeat = self.repeat_command(report.seed());
        let has_passed = report.counterexample().is_none();
        if self.json {
            out.json(&Repeatable { report: &report, repeat: &repeat })?;
        } else {
            let text = report.to_string();
            let (verdict, rest) = text.split_once(':').unwrap_or_default();
            let style = out.style(if has_passed { GOOD } else { BAD });
            write!(out, "{style}{verdict}{style:#}:{rest}")?;
            if !has_passed {
                writeln!(out, "to repeat: {repeat}")?;
            }
        }
        Ok(Exit::yes_if(has_passed))
    }

    fn built_in(&self) -> Option<Problem> {
        self.problem.as_ref()?.to_str()?.parse().ok()
    }

    /// The flags that name the jury's programs, each with its file.
    fn programs(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        let named = [
            ("reference", &self.reference),
            ("checker", &self.checker),
            ("interactor", &self.interactor),
            ("validator", &self.validator),
        ];
        let named = named.into_iter().filter_map(|(flag, path)| Some((flag, path.as_ref()?)));
        self.generator.iter().map(|path| ("generator", path)).chain(named)
    }

    /// The flags about the jury that have no value, and are given.
    fn switches(&self) -> impl Iterator<Item = &'static str> {
        let all = [("ignore-case", self.ignore_case), ("kattis", self.kattis)];
        all.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    fn subject(&self) -> Result<judge::Stress> {
        if let Some(problem) = self.built_in() {
            let flag = self.programs().next().map(|(flag, _)| flag).or(self.switches().next());
            let Some(flag) = flag.or(self.tolerance.map(|_| "tolerance")) else {
                return Ok(judge::Stress::new(problem, &self.command));
            };
            let cause =
                format!("{problem} is built in, and takes no --{flag}; a folder is ./{problem}");
            return Err(Error::invalid(cause));
        }
        let mut jury = match &self.problem {
            Some(folder) if folder.is_dir() => Jury::from_folder(folder)?,
            Some(other) => {
                let known: Vec<_> = Problem::all().iter().map(Problem::id).collect();
                let is_archive = other.extension().is_some_and(|end| end == "zip" || end == "kpp");
                let advice = if is_archive { ", so unpack it first" } else { "" };
                let other = moonring_core::text::quoted(&other.to_string_lossy());
                let known = known.join(", ");
                return Err(Error::invalid(format!(
                    "no problem {other}; expected {known} or a folder{advice}"
                )));
            }
            None => Jury::new(),
        };
        jury = self.generator.iter().fold(jury, Jury::with_generator);
        jury = self.reference.iter().fold(jury, Jury::with_reference);
        jury = self.checker.iter().fold(jury, Jury::with_checker);
        jury = self.interactor.iter().fold(jury, Jury::with_interactor);
        jury = self.validator.iter().fold(jury, Jury::with_validator);
        jury = self.tolerance.into_iter().fold(jury, Jury::with_tolerance);
        jury = jury.with_ignore_case(self.ignore_case).with_kattis(self.kattis);
        Ok(judge::Stress::against(jury, &self.command))
    }

    fn search(&self) -> Result<Report> {
        let mut stress = self.subject()?.with_orphans_ended(true);
        stress = self.include.iter().fold(stress, judge::Stress::with_include);
        stress = self.seed.into_iter().fold(stress, judge::Stress::with_seed);
        stress = self.count.into_iter().fold(stress, judge::Stress::with_count);
        stress = self.time_limit.into_iter().fold(stress, judge::Stress::with_time_limit);
        stress = self.memory_limit.into_iter().fold(stress, judge::Stress::with_memory_limit);
        stress = self.shrink_time.into_iter().fold(stress, judge::Stress::with_shrink_time);
        stress = self.save.iter().fold(stress, judge::Stress::with_save);
        for variable in &self.env {
            stress = match (variable.split_once('='), std::env::var_os(variable)) {
                (Some((name, value)), _) => stress.with_env(name, value),
                (None, Some(value)) => stress.with_env(variable, value),
                (None, None) => stress,
            };
        }

        let interrupt = Interrupt::put_off();
        let bar = Bar::new();
        let budget = bar.watch(interrupt.cancel(Budget::new().with_jobs(self.jobs.unwrap_or(0))));
        let report = stress.run(&budget);
        bar.clear();
        if budget.is_cancelled() {
            output::note(format_args!("interrupted; the seed was {}", stress.seed()));
        }
        report
    }

    fn repeat_command(&self, seed: u64) -> String {
        let in_seconds = |time: Duration| time.as_secs_f64().to_string();
        let path_word = |path: &PathBuf| shell_word(&undashed(path).into());
        let flags = [
            ("seed", Some(seed.to_string())),
            ("count", self.count.map(|count| count.to_string())),
            ("time-limit", self.time_limit.map(in_seconds)),
            (
                "memory-limit",
                self.memory_limit.map(|b| (b as f64 / f64::from(1 << 20)).to_string()),
            ),
            ("shrink-time", self.shrink_time.map(in_seconds)),
            ("save", self.save.as_ref().map(path_word)),
            ("tolerance", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
        ];
        let mut words = vec!["moonring judge stress".to_owned()];
        words.extend(self.problem.iter().map(path_word));
        let paths = self.programs().chain(self.include.iter().map(|folder| ("include", folder)));
        words.extend(paths.map(|(name, path)| format!("--{name} {}", path_word(path))));
        words.extend(
            flags.into_iter().filter_map(|(name, value)| Some(format!("--{name} {}", value?))),
        );
        words.extend(self.switches().map(|flag| format!("--{flag}")));
        words.extend(self.env.iter().map(|name| format!("--env {}", shell_word(&name.into()))));
        words.push("--".to_owned());
        words.extend(self.command.iter().map(shell_word));
        words.join(" ")
    }
}

/// The same path, so spelled that it is not taken for a flag.
fn undashed(path: &Path) -> PathBuf {
    if path.to_string_lossy().starts_with('-') { Path::new(".").join(path) } else { path.into() }
}

/// A word as a shell must be given it, with no control character left for the terminal to obey.
fn shell_word(word: &OsString) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:,+@%".contains(c);
    match word.to_str() {
        Some(word) if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        Some(word) if !word.contains(char::is_control) => {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
