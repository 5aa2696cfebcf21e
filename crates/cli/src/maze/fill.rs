//! `maze fill`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use moonring_core::file::{FileKind, Inputs, Output};
use moonring_core::{Budget, Error, Result};
use moonring_level::{Level, Pool, Reader};
use moonring_report::{Hint, Report, Subject};
use moonring_solve::fill::{Fill, Filler};
use moonring_solve::{Accepted, Flaw};

use super::auditing::flaw_parser;
use super::reading::{self, Reading};
use super::wording::{flag, hint, json_line, style};
use crate::input;
use crate::limits::{Bar, Limits};
use crate::output::{Exit, Failure, Out, note};

const STORED_LEVEL: FileKind = FileKind {
    name: "a level in moonring's own JSON",
    endings: &["json"],
    begins_like: |start| start.starts_with(b"{\"moonring\":"),
};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", for_each_seed))]
pub(crate) struct Filling {
    /// A level file of any format; - or none is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// The locations, the items and their rules, in JSON or TOML [default: the level's own keys]
    #[arg(long, value_name = "POOL")]
    pool: Option<PathBuf>,
    /// The same seed gives the same placement everywhere [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make so many seeds from S on, and say how much they vary
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Let seeds have this flaw; repeat it, or use commas
    #[arg(long, value_name = "FLAW", value_delimiter = ',', value_parser = flaw_parser())]
    allow: Vec<Flaw>,
    /// Let seeds be lost by the steps in this output of `maze audit --all-soft-locks --json`
    #[arg(long, value_name = "FILE")]
    accept: Option<PathBuf>,
    /// Add a playthrough, the required locations and the barren regions
    #[arg(long)]
    spoiler: bool,
    /// Write the filled level, as JSON; for several seeds OUT is a folder
    #[arg(long, value_name = "OUT")]
    out: Option<PathBuf>,
    /// Print one JSON object for each seed, counting from 0
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

fn for_each_seed(time_limit: clap::Arg) -> clap::Arg {
    time_limit.help(
        "Give up on a seed after this long, with exit code 3 [default: after a fixed amount of work]",
    )
}

/// All that is read and checked before the first seed.
struct Run<'a> {
    filler: Filler,
    subject: Subject,
    reader: Reader,
    destination: Option<Destination<'a>>,
}

/// Where the filled levels go.
struct Destination<'a> {
    path: &'a Path,
    is_folder: bool,
    inputs: Inputs,
}

impl Filling {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let result = self.print_seeds(out);
        if let (Err(Failure::Error(error)), true) = (&result, self.json) {
            let failure = Report::failure(reading::source(&self.file).subject(None), error.clone());
            out.write_all(json_line(&failure.worded(flag)).as_bytes())?;
        }
        result
    }

    fn print_seeds(&self, out: &mut Out) -> Result<Exit, Failure> {
        let first = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let seeds = (0..self.count.unwrap_or(1)).map(move |index| first.wrapping_add(index));
        let (budget, bar) = self.limits.start();
        let run = self.prepare(first, &budget)?;
        let mut result = Ok(Exit::YES);
        let variety = run.filler.fill_many(seeds, &budget, |fill| {
            let worst = *result.as_ref().unwrap_or(&Exit::YES);
            result = self.print(&run, fill, &bar, out).map(|exit| exit.max(worst));
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        bar.clear();
        if result.is_ok() && self.count.is_some() && variety.seeds > 0 {
            _ = writeln!(anstream::stderr(), "{variety}");
        }
        result
    }

    fn prepare(&self, first_seed: u64, budget: &Budget) -> Result<Run<'_>> {
        let destination =
            self.out.as_deref().map(|path| self.destination(path, first_seed)).transpose()?;
        let reader = self.reading.reader(budget)?;
        let pool = match &self.pool {
            Some(file) if input::is_stdin(file) => input::parse(file, budget, Pool::parse)?,
            Some(file) => Pool::read(file)?,
            None => Pool::own_keys(),
        };
        let accepted = self.accept.as_ref().map(|file| input::parse(file, budget, Accepted::parse));
        let accepted = accepted.transpose()?.unwrap_or_default();
        let (subject, filler) =
            reading::source(&self.file).filler(&pool, accepted, &reader, budget)?;
        let filler = filler.with_allowed(&self.allow).with_spoiler(self.spoiler);
        Ok(Run { filler, subject, reader, destination })
    }

    fn destination<'a>(&self, path: &'a Path, first_seed: u64) -> Result<Destination<'a>> {
        if input::is_stdin(path) {
            return Err(Error::invalid("--out needs a file or a folder, not -"));
        }
        let others = [self.pool.as_deref(), self.accept.as_deref(), self.reading.legend_file()];
        let inputs = Inputs::new(others.into_iter().flatten().chain([&*self.file]));
        let is_folder = self.count.is_some_and(|count| count > 1)
            || path.is_dir()
            || path.to_string_lossy().ends_with(std::path::is_separator);
        if is_folder && path.is_file() {
            let cause = "this is a file, but the levels of several seeds need a folder";
            return Err(Error::invalid(cause).in_file(path.display()));
        }
        let destination = Destination { path, is_folder, inputs };
        destination.claim(first_seed).map(|_| destination)
    }

    fn print(&self, run: &Run, fill: Fill, bar: &Bar, out: &mut Out) -> Result<Exit, Failure> {
        let has_trap = fill.obstacle().is_some_and(|obstacle| obstacle.trap.is_some());
        let seed = fill.placement().map(|_| fill.seed());
        let report = Report::of_fill(run.subject.clone(), fill);
        let report = reading::source(&self.file).check_strictly(report, &run.reader)?;
        if let (Some(destination), Some(seed)) = (&run.destination, seed) {
            report.level().map(|level| destination.store(seed, level)).transpose()?;
        }
        let text = if self.json { json_line(&report) } else { report.styled_text(style(out)) };
        bar.clear();
        out.write_all(text.as_bytes())?;
        out.flush()?;
        if has_trap && self.json {
            note(hint(Hint::Trap));
        }
        Ok(Exit(report.exit_code()))
    }
}

impl Destination<'_> {
    fn claim(&self, seed: u64) -> Result<Output> {
        let in_folder = self.is_folder.then(|| self.path.join(format!("seed-{seed}.json")));
        Output::claim(in_folder.as_deref().unwrap_or(self.path), &STORED_LEVEL, &self.inputs)
    }

    fn store(&self, seed: u64, level: &Level) -> Result<()> {
        if self.is_folder {
            fs::create_dir_all(self.path)
                .map_err(|error| Error::from(error).in_file(self.path.display()))?;
        }
        self.claim(seed)?.write_bytes(level.to_json() + "\n")
    }
}
