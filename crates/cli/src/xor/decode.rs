//! `moonring xor decode`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;
use moonring_xor::{Decoder, Decoding, Format, Matrix, Wanted, read_probabilities};

use super::common::{Common, listed};
use super::files::{self, Input, Output, formats};
use crate::input;
use crate::output::{BAD, DOUBT, Exit, Failure, GOOD, Out, note};

#[derive(clap::Args)]
#[command(
    mut_arg("file", |arg| arg.value_name("MODEL").help("A Stim .dem, or a matrix of detectors")),
    mut_arg("json", |arg| arg.help("Print a JSON object for each shot, counting from 0")),
    mut_arg("out", |arg| arg.help("Write the predicted observables here, a shot to a row"))
)]
pub(crate) struct Decode {
    #[command(flatten)]
    input: Input,
    /// The detectors that each shot set off: Stim's .01 or .b8, or any matrix with a shot to a row
    #[arg(long, value_name = "FILE")]
    shots: PathBuf,
    /// The format of --shots and --actual [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = formats(false))]
    shots_format: Option<Format>,
    /// The probability of each column's error, or one for all [default: those of a .dem]
    #[arg(long, value_name = "FILE")]
    probabilities: Option<PathBuf>,
    /// A row for each observable, with the errors that flip it [default: those of a .dem]
    #[arg(long, value_name = "L")]
    observables: Option<PathBuf>,
    /// The observables that each shot really flipped: count the logical errors
    #[arg(long, value_name = "FILE")]
    actual: Option<PathBuf>,
    /// Take errors with the same detectors and observables as one, with their joint probability
    #[arg(long)]
    merge: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    common: Common,
}

struct Answer {
    decodings: Vec<Decoding>,
    /// A row for each shot.
    predicted: Matrix,
    /// How many of those differ from the actual ones, if these are known.
    mistakes: Option<usize>,
}

impl Decode {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let common = &self.common;
        let optional = [&self.probabilities, &self.observables, &self.actual];
        let others = optional.into_iter().flatten().chain([&self.shots]);
        let target = self.output.claim(&self.input, others.map(PathBuf::as_path))?;
        let answer = common.within(out, |budget| self.decode(budget))?;
        // The hard shots may use up the time, which must not cost the answers.
        common.allow_for_writing(Duration::MAX);
        target.save(&answer.predicted, common, out)?;
        if common.json {
            answer.decodings.iter().try_for_each(|shot| common.write_json(out, shot, &[]))?;
            answer.mistakes().into_iter().for_each(note);
        } else if self.output.is_asked() {
            target.show(&answer.predicted, common, out)?;
            if target.allows_comments() {
                write!(out, "# ")?;
                answer.summarise(common, out)?;
            }
        } else {
            answer.summarise(common, out)?;
            if self.actual.is_none() {
                answer.list(out)?;
            }
        }
        if answer.count(|shot| !shot.is_proved()) > 0 {
            return Ok(Exit::UNKNOWN);
        }
        Ok(common.exit(Exit::yes_if(answer.count(|shot| shot.errors().is_none()) == 0)))
    }

    fn decode(&self, budget: &Budget) -> Result<Answer> {
        // However short the limit, a model of a usual size is read and each shot gets an answer.
        let setup = &budget.with_grace(Duration::from_secs(2));
        let decoder = self.decoder(setup)?;
        let read = |path, bits| {
            files::read(path, self.shots_format, Wanted::Shots(bits), &self.common, setup)
        };
        let shots = read(&self.shots, decoder.detectors())?.matrix;
        let actual = self.actual.as_deref().map(|path| {
            let actual = read(path, decoder.observables())?.matrix;
            if actual.rows() == shots.rows() {
                return Ok(actual);
            }
            let cause =
                format!("{} for {}", counted(actual.rows(), "row"), counted(shots.rows(), "shot"));
            Err(Error::invalid(cause).in_file(input::name(path)))
        });
        let actual = actual.transpose()?;
        let decodings = decoder.decode_batch(&shots, budget)?;
        let mistakes = actual.map(|actual| {
            let is_wrong =
                |&(row, shot): &(usize, &Decoding)| shot.observables() != Some(&actual.row(row));
            decodings.iter().enumerate().filter(is_wrong).count()
        });
        Ok(Answer { predicted: decoder.predictions(&decodings)?, decodings, mistakes })
    }

    fn decoder(&self, budget: &Budget) -> Result<Decoder> {
        const NONE: &str = "a matrix has no probabilities; give --probabilities FILE";
        let Self { input, common, .. } = self;
        let file = input.read(&input.file, Wanted::Matrix, common, budget)?;
        let probabilities = match &self.probabilities {
            Some(path) => files::stream(path, |input| read_probabilities(input, budget))?,
            None => file
                .probabilities
                .ok_or_else(|| Error::invalid(NONE).in_file(input::name(&input.file)))?,
        };
        let observables = match &self.observables {
            Some(path) => Some(files::read(path, None, Wanted::Matrix, common, budget)?.matrix),
            None => file.observables,
        };
        let build = if self.merge { Decoder::merged } else { Decoder::new };
        build(&file.matrix, observables.as_ref(), &probabilities, budget)
            .map_err(|error| error.in_file(input::name(&input.file)))
    }
}

impl Answer {
    fn count(&self, is_counted: impl Fn(&Decoding) -> bool) -> usize {
        self.decodings.iter().filter(|shot| is_counted(shot)).count()
    }

    fn mistakes(&self) -> Option<String> {
        let mistakes = self.mistakes?;
        let rate = mistakes as f64 / self.decodings.len().max(1) as f64;
        Some(format!("{}, a rate of {rate:.2e}", counted(mistakes, "logical error")))
    }

    fn summarise(&self, common: &Common, out: &mut Out) -> io::Result<()> {
        let impossible = self.count(|shot| shot.errors().is_none());
        let open = self.count(|shot| !shot.is_proved());
        let style = if open > 0 {
            DOUBT
        } else if impossible > 0 {
            BAD
        } else {
            GOOD
        };
        common.open(&format!("decoded {}", counted(self.decodings.len(), "shot")), style, out)?;
        if impossible > 0 {
            write!(out, ", {impossible} impossible")?;
        }
        if open > 0 {
            write!(out, ", {open} not proved the likeliest")?;
        } else if impossible == 0 {
            write!(out, ", each proved the likeliest")?;
        }
        writeln!(out, "{}", self.mistakes().map(|words| format!(": {words}")).unwrap_or_default())
    }

    fn list(&self, out: &mut Out) -> io::Result<()> {
        for (shot, number) in self.decodings.iter().zip(1_usize..) {
            write!(out, "shot {number}: ")?;
            match shot.errors() {
                None => write!(out, "no errors set off just these detectors")?,
                Some([]) => write!(out, "no error")?,
                Some(one @ [_]) => write!(out, "error {}", listed(one))?,
                Some(errors) => write!(out, "errors {}", listed(errors))?,
            }
            if let Some(observables) = shot.observables().filter(|bits| !bits.is_empty()) {
                write!(out, "; observables {observables}")?;
            }
            if let Some(cost) = shot.cost() {
                write!(out, "; cost {cost:.3}")?;
            }
            writeln!(out, "{}", if shot.is_proved() { "" } else { ", not proved the least" })?;
        }
        Ok(())
    }
}
