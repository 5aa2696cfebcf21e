//! `maze solve` and `maze audit`: a batch of levels in, a report or an object for each out.

use std::io::Write;
use std::path::PathBuf;

use moonring_core::{Budget, Error, Result};
use moonring_report::{Batch, Detail, Origin, Question, Report, Style, without_commands};
use moonring_solve::Options;

use super::auditing::Auditing;
use super::listing::{Item, Listing, until_ctrl_c};
use super::pictures::Pictures;
use super::reading::{self, Reading};
use super::wording::{flag, json_line, style};
use crate::limits::Limits;
use crate::output::{Exit, Failure, Out, complaint};
use crate::{ctrl_c, input};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", crate::limits::for_each_level))]
pub(crate) struct Examine {
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    /// Text, Tiled, LDtk, DOT, JSON or MovingAI files; - or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object for each level, counting from 0
    #[arg(long)]
    json: bool,
    /// Show every level of a batch with its story, and cut nothing short
    #[arg(long, conflicts_with = "json")]
    full: bool,
    /// Only decide what can be done: walks are legal but need not be shortest
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

impl Examine {
    /// `auditing` is `None` for `solve`.
    pub(super) fn run(&self, auditing: Option<&Auditing>, out: &mut Out) -> Result<Exit, Failure> {
        let (budget, bar) = self.limits.start_listening();
        let annotates = auditing.is_some_and(Auditing::annotates);
        let accepted = auditing.and_then(|auditing| auditing.accept.as_deref());
        let prepared = self.reading.reader(&budget).and_then(|reader| {
            let question = self.question(auditing, &budget)?;
            let others = self.reading.legend_file().into_iter().chain(accepted);
            Ok((reader, question, self.pictures.gallery(&self.files, others, &budget)?))
        });
        let (reader, question, gallery) = match prepared {
            Ok(prepared) => prepared,
            Err(error) => return self.refuse(&error, annotates, out),
        };
        let is_shown = !self.json || gallery.is_wanted();
        let question = if is_shown { question } else { question.without_impasse() };
        let style = style(out);
        let present = |origin: &Origin, report: Report| {
            let report = report.worded(flag);
            let drawn = gallery.draw(origin, &report, &budget);
            let error = report.error().or(drawn.as_ref().err());
            let item = Item {
                text: self.text(&report, origin, style),
                complaint: error.map(complaint).unwrap_or_default(),
                annotations: String::new(),
                outcome: report.outcome(),
                exit: Exit(report.exit_code()).max(error.map_or(Exit::YES, Exit::of)),
            };
            if annotates { item.with_annotations(report.annotations()) } else { item }
        };
        let sources = self.files.iter().map(|file| reading::source(file));
        let batch = Batch::new(sources).with_reader(reader);
        let listing = Listing::new(out, &bar, !self.json, self.full);
        let is_pipe = matches!(&self.files[..], [file] if !file.is_file());
        if !is_pipe && !self.files.iter().any(|file| input::is_stdin(file)) {
            ctrl_c::catch();
        }
        Ok(listing.print(|deliver| {
            batch.ask(&question, present, |items| until_ctrl_c(items, deliver), &budget);
        })?)
    }

    fn question(&self, auditing: Option<&Auditing>, budget: &Budget) -> Result<Question> {
        let options = Options::new().with_quick(self.quick);
        match auditing {
            Some(auditing) => auditing.question(options, self.files.len(), budget),
            None => Ok(Question::solve(options)),
        }
    }

    fn text(&self, report: &Report, origin: &Origin, style: Style) -> String {
        let detail = match origin.is_alone {
            _ if self.json => return json_line(report),
            _ if self.full => Detail::Full,
            true => Detail::Usual,
            false => Detail::Brief,
        };
        report.styled_text(Style { detail, ..style })
    }

    /// An error that keeps every file from being read.
    fn refuse(&self, error: &Error, annotates: bool, out: &mut Out) -> Result<Exit, Failure> {
        let safe = |text: String| if annotates { without_commands(&text) } else { text };
        for file in self.files.iter().filter(|_| self.json) {
            let report = Report::failure(reading::source(file).subject(None), error.clone());
            out.write_all(safe(json_line(&report.worded(flag))).as_bytes())?;
        }
        out.flush()?;
        _ = anstream::stderr().write_all(safe(complaint(error)).as_bytes());
        Ok(Exit::of(error))
    }
}
