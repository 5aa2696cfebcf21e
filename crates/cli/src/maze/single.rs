//! What the commands that take one level share.

use std::io::Write;
use std::path::PathBuf;

use moonring_core::{Budget, Result};
use moonring_level::Reader;
use moonring_report::{Question, Report};

use super::reading::{self, Reading};
use super::wording::{flag, json_line, style};
use crate::limits::Limits;
use crate::output::{Exit, Failure, Out, note};

#[derive(clap::Args)]
pub(crate) struct Single {
    /// A level file of any format; - or none is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub(super) file: PathBuf,
    /// Print a JSON object, counting from 0
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

impl Single {
    /// Reads the level, and prints the answer to a question.
    pub(super) fn run(&self, question: &Question, out: &mut Out) -> Result<Exit, Failure> {
        self.print(|reader, budget| reading::source(&self.file).ask(question, reader, budget), out)
    }

    /// Prints the report that `ask` gives.
    pub(super) fn print(
        &self,
        ask: impl FnOnce(&Reader, &Budget) -> Result<Report>,
        out: &mut Out,
    ) -> Result<Exit, Failure> {
        let (budget, bar) = self.limits.start_listening();
        let report = self.reading.reader(&budget).and_then(|reader| ask(&reader, &budget));
        let proved = bar.proved().filter(|_| report.is_err());
        bar.clear();
        if let Some(proved) = proved {
            note(format_args!("proved so far: {proved}"));
        }
        if let (Err(error), true) = (&report, self.json) {
            let subject = reading::source(&self.file).subject(None);
            let failure = Report::failure(subject, error.clone());
            out.write_all(json_line(&failure.worded(flag)).as_bytes())?;
        }
        let report = report?;
        let text = if self.json { json_line(&report) } else { report.styled_text(style(out)) };
        out.write_all(text.as_bytes())?;
        Ok(Exit(report.exit_code()))
    }
}
