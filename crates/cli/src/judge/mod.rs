//! `moonring judge`.

mod arguments;
mod check;
mod conventions;
mod interrupt;

mod stress;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arguments::{Which, counts};
pub(super) use conventions::{misuse_exit, respell};
use interrupt::Interrupt;
use moonring_core::budget::Budget;
use moonring_core::error::Error;
use moonring_core::text::counted;
use moonring_judge::{Problem, TestSet};

use crate::input;
use crate::limits::Bar;
use crate::output::{Exit, Failure, Out};

/// Stress-test a solution of any contest problem; solve and check 1194 and 32233
#[derive(clap::Subcommand)]
#[command(defer = true, after_help = "Example:\n  moonring judge stress 1194 -- solution.cpp")]
pub(super) enum Command {
    /// Read the judge's input and print the judge's output
    #[command(after_help = "\
Example:
  printf '1 7\\nf0.F..1\\n' | moonring judge solve 1194

Exit codes: 0 solved, 2 bad input.")]
    Solve {
        #[command(flatten)]
        which: Which,
        /// The input; `-` is standard input
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Hold an input to the problem's limits and exact white space
    Validate(check::Validate),
    /// Judge an output, accepting every right one
    Check(check::Check),
    /// Write a test set with answers, as NAME.in and NAME.out
    Gen(Gen),
    /// Find a small input that a program fails
    Stress(Box<stress::Stress>),
}

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  moonring judge gen 32233 --out test
  oj test --command ./solution --judge-command 'moonring judge check 32233'")]
pub(super) struct Gen {
    #[command(flatten)]
    which: Which,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The same seed gives the same set
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many cases to write
    #[arg(long, value_name = "N", value_parser = counts(), default_value_t = 200)]
    count: usize,
    /// Replace the tests of an earlier set
    #[arg(long)]
    force: bool,
    /// How many threads to use; no file depends on it [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<usize>,
}

impl Command {
    pub(super) fn run(self, out: &mut Out) -> Result<Exit, Failure> {
        match self {
            Self::Solve { which, file } => solve(which.problem, &file, out),
            Self::Validate(validate) => Ok(validate.run()),
            Self::Check(check) => Ok(check.run()),
            Self::Gen(generate) => generate.run(out),
            Self::Stress(stress) => stress.run(out),
        }
    }
}

fn solve(problem: Problem, file: &Path, out: &mut Out) -> Result<Exit, Failure> {
    let answer = if input::is_stdin(file) {
        problem.solve(io::stdin().lock())
    } else {
        File::open(file).map_err(Error::from).and_then(|file| problem.solve(file))
    };
    out.write_all(answer.map_err(|error| error.in_file(input::name(file)))?.as_bytes())?;
    Ok(Exit::YES)
}

impl Gen {
    fn run(self, out: &mut Out) -> Result<Exit, Failure> {
        let Self { seed, count, .. } = self;
        let set = TestSet::new(self.which.problem).with_seed(seed).with_count(count);
        let interrupt = Interrupt::put_off();
        let bar = Bar::new();
        let budget = bar.watch(interrupt.cancel(Budget::new().with_jobs(self.jobs.unwrap_or(0))));
        let written = set.with_overwrite(self.force).write(&self.out, &budget);
        bar.clear();
        drop(interrupt);
        written?;
        let cases = counted(count, "case");
        let folder = input::name(&self.out);
        writeln!(out, "wrote {cases} to {folder} (seed {seed})")?;
        Ok(Exit::YES)
    }
}
