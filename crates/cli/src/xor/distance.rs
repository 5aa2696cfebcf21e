//! `moonring xor distance`.

use std::io::{self, Write};
use std::path::PathBuf;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;
use moonring_xor::{self as xor, Code, Wanted};

use super::common::{Common, Searching, listed};
use super::files::Input;
use crate::input;
use crate::output::{BAD, DOUBT, Exit, Failure, GOOD, Out};

#[derive(clap::Args)]
pub(crate) struct Distance {
    #[command(flatten)]
    input: Input,
    /// Count every sum of rows of this matrix as trivial, as a quantum code's stabilisers are
    #[arg(long, value_name = "G")]
    modulo: Option<PathBuf>,
    /// The two matrices are a CSS code: take the lesser distance of both ways round
    #[arg(long, requires = "modulo")]
    css: bool,
    /// Count a word only if it meets some row of this matrix oddly [default: those of a .dem FILE]
    #[arg(long, value_name = "L", conflicts_with = "modulo")]
    observables: Option<PathBuf>,
    /// Also count the lightest words
    #[arg(long, conflicts_with = "stop_at")]
    count: bool,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    common: Common,
}

impl Distance {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let (answer, noun) = self.common.within(out, |budget| self.search(budget))?;
        if self.common.json {
            self.common.write_json(out, &answer, &[])?;
        } else {
            self.show(&answer, noun, out)?;
        }
        Ok(match answer.exhausted() {
            Some(_) => Exit::UNKNOWN,
            None => self.common.exit(Exit::yes_if(answer.witness().is_some())),
        })
    }

    /// The answer, and what a column is called.
    fn search(&self, budget: &Budget) -> Result<(xor::Distance, &'static str)> {
        let Self { input, common, .. } = self;
        let second = self.modulo.as_deref().or(self.observables.as_deref());
        input.beside(second)?;
        let file = input.read(&input.file, Wanted::Matrix, common, budget)?;
        if self.modulo.is_some() && file.observables.is_some() {
            let cause = "a detector error model has its own observables; leave out --modulo";
            return Err(Error::invalid(cause).in_file(input::name(&input.file)));
        }
        if second.is_some() && file.is_pauli {
            let cause = "Pauli strings are a whole code; leave out the second matrix";
            return Err(Error::invalid(cause).in_file(input::name(&input.file)));
        }
        let noun = match (&file.observables, file.is_pauli) {
            (Some(_), _) => "error",
            (None, true) => "qubit",
            (None, false) => "column",
        };
        let other = match second {
            Some(path) => Some(input.read(path, Wanted::Matrix, common, budget)?.matrix),
            None => file.observables,
        };
        let code = match &other {
            None if file.is_pauli => Code::pauli(&file.matrix),
            None => Code::classical(&file.matrix),
            Some(other) if self.css => Code::css(&file.matrix, other),
            Some(other) if self.modulo.is_some() => Code::modulo(&file.matrix, other),
            Some(other) => Code::observables(&file.matrix, other),
        };
        let options = self.searching.options();
        let options = if self.count { options.with_count() } else { options };
        let answer = xor::distance(&code, &options, budget);
        Ok((answer.map_err(|error| error.in_file(input.name_with(second)))?, noun))
    }

    fn show(&self, answer: &xor::Distance, noun: &str, out: &mut Out) -> io::Result<()> {
        let (Some(witness), Some(lower)) = (answer.witness(), answer.lower_bound()) else {
            let cause = match (&self.modulo, &self.observables, noun) {
                (Some(_), ..) => {
                    "every word that passes the checks is a sum of rows of the other matrix"
                }
                (_, None, "column") => "only 0 passes the checks",
                (_, _, "qubit") => "the stabilisers leave no logical qubit",
                _ => "no word that passes the checks flips an observable",
            };
            self.common.open("no distance", BAD, out)?;
            return writeln!(out, ": {cause}");
        };
        let weight = witness.len();
        if answer.is_proved() {
            self.common.open(&format!("distance {weight}"), GOOD, out)?;
            match (answer.count(), answer.exhausted()) {
                (Some(count), _) => {
                    writeln!(out, ", proved, with {}", counted(count as usize, "lightest word"))?;
                }
                (None, Some(reason)) => {
                    writeln!(out, ", proved, but its words are not counted: {reason}")?;
                }
                (None, None) => writeln!(out, ", proved")?,
            }
        } else {
            let reason = answer.exhausted().map(|reason| format!(": {reason}")).unwrap_or_default();
            self.common.open(&format!("distance from {lower} to {weight}"), DOUBT, out)?;
            writeln!(out, "{reason}")?;
        }
        let checks =
            self.modulo.as_ref().filter(|_| answer.is_swapped()).unwrap_or(&self.input.file);
        let whose = if self.css {
            format!(", which passes {}", input::name(checks))
        } else {
            answer.operator().map(|operator| format!(" {operator}")).unwrap_or_default()
        };
        writeln!(
            out,
            "witness{whose}: {noun}{} {}",
            if weight == 1 { "" } else { "s" },
            listed(witness)
        )
    }
}
