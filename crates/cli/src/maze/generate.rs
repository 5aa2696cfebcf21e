//! `maze generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use moonring_core::file::{FileKind, Inputs, Output};
use moonring_core::ordered_map::in_order;
use moonring_core::{Budget, ErrorKind, Result};
use moonring_report::SharedBudget;
use moonring_solve::{Generated, Generator};
use serde_json::json;

use crate::limits::{Bar, Limits};
use crate::output::{Exit, Failure, Out, note};

/// About how many cells may wait to be printed.
const WAITING_CELLS: usize = 1 << 22;

const TEXT_LEVELS: FileKind =
    FileKind { name: "a generated level", endings: &["txt"], begins_like: is_generated };

const JSON_LINES: FileKind = FileKind {
    name: "a list of generated levels in JSON",
    endings: &["jsonl", "ndjson", "json"],
    begins_like: |start| start.starts_with(b"{\"seed\":"),
};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", crate::limits::for_each_level))]
pub(crate) struct Generate {
    /// How many rows the level has, its walls included
    #[arg(long, value_name = "R")]
    rows: usize,
    /// How many columns it has
    #[arg(long, value_name = "C")]
    columns: usize,
    /// How many kinds of key it has, up to 26; the exit cannot be reached without all
    #[arg(long, value_name = "K", default_value_t = 0)]
    keys: usize,
    /// How many walls are opened, each closing a loop
    #[arg(long, value_name = "L", default_value_t = 0)]
    loops: usize,
    /// Add so many spent keys and their doors; read the level with `--legend generated`
    #[arg(long, value_name = "N", default_value_t = 0)]
    spent_keys: usize,
    /// Add so many one-way cells; read the level with `--legend generated`
    #[arg(long, value_name = "N", default_value_t = 0)]
    one_way_cells: usize,
    /// Give only levels that pass the audit
    #[arg(long)]
    sound: bool,
    /// The same seed gives the same level everywhere [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make the levels of so many seeds from S on, each under its size line
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Write the text to this file in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object for each level, with its seed, its fewest steps and its text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Generate {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let written = match self.out.as_deref().filter(|path| !crate::input::is_stdin(path)) {
            Some(path) => {
                let kind = if self.json { JSON_LINES } else { TEXT_LEVELS };
                let output = Output::claim(path, &kind, &Inputs::default())?;
                let mut made = Ok(());
                // The time limit is for each level, and so not for the file.
                let written = output.write(&Budget::new(), |file| {
                    made = self.write(seed, file)?;
                    made.clone().map_err(io::Error::other)
                });
                made.and(written)
            }
            None => self.write(seed, out)?,
        };
        if self.json
            && let Err(ErrorKind::Exhausted(reason)) =
                written.as_ref().map_err(moonring_core::Error::kind)
        {
            out.unknown(reason, None)?;
        }
        written?;
        if self.seed.is_none() {
            out.flush()?;
            note(format_args!("--seed {seed} makes the same again"));
        }
        Ok(Exit::YES)
    }

    /// The outer error is the writer's, and the inner one the generator's.
    fn write(&self, first: u64, out: &mut dyn Write) -> io::Result<Result<()>> {
        let generator = Generator::new(self.rows, self.columns)
            .with_keys(self.keys)
            .with_loops(self.loops)
            .with_spent_keys(self.spent_keys)
            .with_one_way_cells(self.one_way_cells)
            .with_sound(self.sound);
        let (budget, bar) = self.limits.start();
        let count = self.count.unwrap_or(1);
        let shared = SharedBudget::new(&budget);
        let make = |seed: u64| {
            let generated =
                shared.attempt(count == 1, |budget| generator.generate(seed, budget), |_| None)?;
            Ok(self.text(seed, &generated))
        };
        let mut done = 0;
        let mut result = Ok(Ok(()));
        let deliver = |texts: Vec<Result<String>>| {
            done += texts.len() as u64;
            result = self.print(texts, out, &bar);
            shared.report("levels", done, Some(count));
            shared.go_on_if(matches!(result, Ok(Ok(()))))
        };
        let window = WAITING_CELLS / self.rows.saturating_mul(self.columns).max(1024);
        let seeds = (0..count).map(|index| first.wrapping_add(index));
        in_order(std::iter::once(seeds), |seeds| seeds, make, deliver, window, &budget);
        result
    }

    fn print(
        &self,
        texts: Vec<Result<String>>,
        out: &mut dyn Write,
        bar: &Bar,
    ) -> io::Result<Result<()>> {
        if !texts.is_empty() && self.out.is_none() && io::stdout().is_terminal() {
            bar.clear();
        }
        for text in texts {
            match text {
                Ok(text) => out.write_all(text.as_bytes())?,
                Err(error) => return Ok(Err(error)),
            }
        }
        out.flush().map(Ok)
    }

    fn text(&self, seed: u64, generated: &Generated) -> String {
        let steps = generated.solution().steps();
        let text = generated.text();
        match self.count {
            _ if self.json => {
                format!("{}\n", json!({ "seed": seed, "steps": steps, "text": text }))
            }
            Some(_) => format!("{} {}\n{text}", self.rows, self.columns),
            None => text.to_owned(),
        }
    }
}

/// Whether a file begins with rows of the generator's glyphs, which hold one start and one exit
/// unless the level goes on past `start`.
fn is_generated(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let is_size = |line: &&str| {
        line.split_once(' ')
            .is_some_and(|size| [size.0, size.1].iter().all(|it| it.parse::<u16>().is_ok()))
    };
    let rows = text.lines().skip_while(is_size).take_while(|line| !is_size(line));
    let cells: String = rows.collect();
    let cells = cells.trim_end_matches(char::REPLACEMENT_CHARACTER);
    let is_cut_short = cells.len() > 1 << 15 && cells.starts_with('#');
    let has_one = |glyph| match cells.matches(glyph).count() {
        0 => is_cut_short,
        count => count == 1,
    };
    cells.chars().all(|glyph| glyph.is_ascii_alphabetic() || "#.01$+↑↓←→".contains(glyph))
        && has_one('0')
        && has_one('1')
}
