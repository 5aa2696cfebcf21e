//! The flags and the words that every command here shares.

use std::cell::{Ref, RefCell};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::Style;
use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{Error, ErrorKind, Result};
use moonring_core::file::{Metered, exhaustion};
use moonring_xor::{Matrix, SearchOptions, write_rows};
use serde::Serialize;
use serde_json::Value;

use crate::input;
use crate::limits::{Bar, Limits};
use crate::output::{DOUBT, Exit, Failure, Out, note};

#[derive(clap::Args)]
pub(super) struct Common {
    /// Print one JSON object, counting from 0
    #[arg(long)]
    pub(super) json: bool,
    /// Refuse a file that cannot be read without assuming something
    #[arg(long)]
    strict: bool,
    /// Take what the reader has to assume as true; without this the answer is unconfirmed, exit 3
    #[arg(long, conflicts_with = "strict")]
    assume: bool,
    #[command(flatten)]
    limits: Limits,
    #[arg(skip)]
    assumptions: RefCell<Vec<String>>,
    /// What the work has left, for writing its result.
    #[arg(skip)]
    budget: RefCell<Budget>,
}

impl Common {
    /// Does `work` within the limits. If they run out, JSON output says so.
    pub(super) fn within<T>(
        &self,
        out: &mut Out,
        work: impl FnOnce(&Budget) -> Result<T>,
    ) -> Result<T, Failure> {
        let (budget, bar) = self.limits.start();
        let result = work(&budget);
        drop(bar);
        self.budget.replace(budget);
        self.conclude(out, result.as_ref().err())?;
        Ok(result?)
    }

    /// Does more `work` on what was read [`Self::within`] the limits.
    pub(super) fn go_on<T>(
        &self,
        out: &mut Out,
        work: impl FnOnce(&Budget) -> Result<T, Exhausted>,
    ) -> Result<T, Failure> {
        let bar = Bar::new();
        let budget = bar.watch(self.budget().share(1));
        let result = work(&budget);
        drop(bar);
        if let Err(reason) = result
            && self.json
        {
            out.unknown(reason, None)?;
        }
        Ok(result?)
    }

    pub(super) fn budget(&self) -> Ref<'_, Budget> {
        self.budget.borrow()
    }

    pub(super) fn allow_for_writing(&self, least: Duration) {
        self.budget.replace_with(|budget| budget.with_grace(least));
    }

    pub(super) fn conclude(&self, out: &mut Out, error: Option<&Error>) -> io::Result<()> {
        if !self.json || error.is_some() {
            self.assumptions.borrow().iter().for_each(note);
        }
        match error.map(Error::kind) {
            Some(ErrorKind::Exhausted(reason)) if self.json => out.unknown(reason, None),
            _ => Ok(()),
        }
    }

    /// Records what the reader of a file assumed, or under `--strict` refuses the file.
    pub(super) fn assume(&self, path: &Path, assumptions: &[String]) -> Result<()> {
        let name = input::name(path);
        if self.strict && !assumptions.is_empty() {
            let cause = format!("--strict allows no assumption: {}", assumptions.join(". Also, "));
            return Err(Error::invalid(cause).in_file(name));
        }
        self.assumptions
            .borrow_mut()
            .extend(assumptions.iter().map(|what| format!("{name}: {what}")));
        Ok(())
    }

    /// Whether the answer rests on an assumption that nobody has accepted.
    pub(super) fn is_unconfirmed(&self) -> bool {
        !self.assume && !self.assumptions.borrow().is_empty()
    }

    /// The exit code of an answer that has this one once it is confirmed.
    pub(super) fn exit(&self, exit: Exit) -> Exit {
        if self.is_unconfirmed() { Exit::UNKNOWN } else { exit }
    }

    /// The first words of an answer, in their style unless it is unconfirmed.
    pub(super) fn open(&self, words: &str, style: Style, out: &mut Out) -> io::Result<()> {
        let doubt = out.style(DOUBT);
        let style = out.style(style);
        if self.is_unconfirmed() {
            write!(out, "{doubt}unconfirmed{doubt:#}: {words}")
        } else {
            write!(out, "{style}{words}{style:#}")
        }
    }

    /// The rows of a matrix, until the budget runs out.
    pub(super) fn print(&self, matrix: &Matrix, out: &mut Out) -> io::Result<()> {
        write!(Metered::new(out, &self.budget()), "{matrix}")
    }

    /// One JSON object: the `fields`, each matrix as a list of its rows, and any assumptions.
    /// The rows are streamed, since as values they would take eight times the matrix's memory.
    /// If the budget runs out they stop at the end of a row, and the object says so.
    pub(super) fn write_json(
        &self,
        out: &mut Out,
        fields: &impl Serialize,
        matrices: &[(&str, Option<&Matrix>)],
    ) -> io::Result<()> {
        let fields = serde_json::to_vec(fields)?;
        out.write_all(if self.is_unconfirmed() { b"{\"unconfirmed\":true," } else { b"{" })?;
        out.write_all(&fields[1..fields.len() - 1])?;
        let budget = self.budget();
        let mut cut = None;
        let mut meter = budget.meter();
        for (name, matrix) in matrices.iter().filter_map(|&(name, matrix)| Some((name, matrix?))) {
            let quote = if matrix.rows() == 0 { "" } else { "\"" };
            write!(out, ",\"{name}\":[{quote}")?;
            let written = write_rows(matrix, b"\",\"", b"", |rows| {
                // A row is open, so one more is always written.
                let (first, rest) = rows.split_at(matrix.columns().min(rows.len()));
                out.write_all(first)?;
                meter.spend(rows.len() / 64).map_err(io::Error::other)?;
                out.write_all(rest)
            });
            cut = written.err().map(|error| exhaustion(&error).ok_or(error)).transpose()?;
            write!(out, "{quote}]")?;
            if let Some(reason) = cut {
                write!(out, r#","status":"unknown","reason":"{}""#, reason.name())?;
                break;
            }
        }
        let assumptions = self.assumptions.borrow().clone();
        if !assumptions.is_empty() {
            write!(out, ",\"assumptions\":{}", Value::from(assumptions))?;
        }
        out.write_all(b"}\n")?;
        cut.map_or(Ok(()), |reason| Err(io::Error::other(reason)))
    }
}

// The flags of a search for a lightest word.
#[derive(clap::Args)]
pub(super) struct Searching {
    /// Stop, proved or not, once the weight is W or less
    #[arg(long, value_name = "W")]
    stop_at: Option<usize>,
    /// Decides the random search for light words [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Searching {
    pub(super) fn options(&self) -> SearchOptions {
        let options = SearchOptions::new().with_seed(self.seed.unwrap_or(0));
        self.stop_at.into_iter().fold(options, SearchOptions::with_stop_at)
    }
}

/// ` with 3, the fewest`.
pub(super) fn with_weight(weight: &str, is_fewest: bool) -> String {
    format!(" with {weight}, {}the fewest", if is_fewest { "" } else { "not proved " })
}

/// Places counted from 1: `2`, `2 and 5`, `1, 2 and 5`.
pub(super) fn listed(places: &[usize]) -> String {
    let mut items: Vec<_> = places.iter().map(|place| (place + 1).to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `row 2 is`, `rows 2 and 5 add up to`.
pub(super) fn rows_add_up(rows: &[usize]) -> String {
    match rows {
        [_] => format!("row {} is", listed(rows)),
        _ => format!("rows {} add up to", listed(rows)),
    }
}

/// The fields of two JSON objects in one.
#[derive(Serialize)]
pub(super) struct Both<A, B> {
    #[serde(flatten)]
    pub(super) first: A,
    #[serde(flatten)]
    pub(super) second: B,
}
