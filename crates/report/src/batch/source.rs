//! Where the levels of a batch come from.

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use moonring_core::text::printable;
use moonring_core::{Budget, Error, ErrorKind, Result};
use moonring_level::Pool;
use moonring_level::format::{Entries, Entry, Label, Reader};
use moonring_level::model::{Level, refuse_assumptions};
use moonring_solve::{Accepted, Filler};

use crate::answer::AcceptedLists;
use crate::{Question, Report, Subject};

/// Where a [`Batch`](super::Batch) gets one level or many.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Source<'a> {
    /// A file of any format.
    File(&'a Path),
    /// All of standard input.
    Stdin,
    /// A text of any format.
    Text(&'a str),
    /// A level that needs no reading.
    Level(&'a Level),
    /// What a front end could not make a source of. It fails alone.
    #[doc(hidden)]
    Refused(&'a Error),
}

impl<'a> From<&'a Path> for Source<'a> {
    fn from(path: &'a Path) -> Self {
        Self::File(path)
    }
}

impl<'a> From<&'a PathBuf> for Source<'a> {
    fn from(path: &'a PathBuf) -> Self {
        Self::File(path)
    }
}

impl<'a> From<&'a Level> for Source<'a> {
    fn from(level: &'a Level) -> Self {
        Self::Level(level)
    }
}

/// A level that is found, and may still have to be parsed.
pub(super) enum Found<'a> {
    Level(&'a Level),
    Entry(Entry<'a>),
    Failure(Error),
}

impl<'a> Found<'a> {
    pub(super) fn label(&self) -> Option<Label> {
        match self {
            Self::Entry(entry) => entry.label(),
            Self::Level(_) | Self::Failure(_) => None,
        }
    }

    pub(super) fn level(&self, budget: &Budget) -> Result<Cow<'a, Level>> {
        match self {
            Self::Level(level) => Ok(Cow::Borrowed(level)),
            Self::Entry(entry) => {
                entry.level(budget).map(Cow::Owned).map_err(|e| of_level(e, entry))
            }
            Self::Failure(error) => Err(error.clone()),
        }
    }
}

impl<'a> Source<'a> {
    /// For the front ends: the report on its only level.
    ///
    /// # Errors
    /// If there are several, or as for [`Question::ask`]. Only those of reading name the source.
    #[doc(hidden)]
    pub fn ask(self, question: &Question, reader: &'a Reader, budget: &Budget) -> Result<Report> {
        let read = self.only(reader, budget).and_then(|found| {
            Ok((found.label(), found.level(budget).map_err(|error| self.blame(error))?))
        });
        let (label, level) = match read {
            Ok(read) => read,
            Err(error) if question.reports(&error) => {
                return Ok(question.failed(self.subject(None), error));
            }
            Err(error) => return Err(error),
        };
        let report = question.ask_about(self.subject(label), level.into_owned().into(), budget)?;
        self.check_strictly(report, reader)
    }

    /// For the front ends: its only level.
    #[doc(hidden)]
    pub fn level(self, reader: &'a Reader, budget: &Budget) -> Result<Level> {
        let level = self.only(reader, budget)?.level(budget);
        level.map(Cow::into_owned).map_err(|error| self.blame(error))
    }

    /// For the front ends: its only level, made ready to be filled. The pool may settle what
    /// strict reading would refuse, so that is left to [`Self::check_strictly`].
    #[doc(hidden)]
    pub fn filler(
        self,
        pool: &Pool,
        accepted: Vec<Accepted>,
        reader: &Reader,
        budget: &Budget,
    ) -> Result<(Subject, Filler)> {
        let reader = reader.clone().deferring_refusal();
        let source: Source = self;
        let found = source.only(&reader, budget)?;
        let subject = self.subject(found.label());
        let filler = found.level(budget).and_then(|level| {
            let steps = AcceptedLists::new(accepted, 1).steps_for(&subject, &level)?;
            Ok(Filler::new(&level, pool, budget)?.with_accepted(steps))
        });
        Ok((subject, filler.map_err(|error| self.blame(error))?))
    }

    /// For the front ends: what a report calls one of its levels.
    #[doc(hidden)]
    pub fn subject(self, label: Option<Label>) -> Subject {
        let file = match self {
            Self::File(path) => Some(path.to_string_lossy().into_owned()),
            Self::Stdin => Some("-".to_owned()),
            Self::Text(_) | Self::Level(_) | Self::Refused(_) => None,
        };
        Subject { file, label }
    }

    fn only(self, reader: &'a Reader, budget: &Budget) -> Result<Found<'a>> {
        let mut levels = self.open(reader, budget);
        let error = match (levels.next(), levels.next()) {
            (Some(found), None) => return Ok(found),
            (Some(Found::Failure(error)), _) | (_, Some(Found::Failure(error))) => error,
            _ => {
                let count = 2 + levels.count();
                Error::invalid(format!(
                    "there are {count} levels where one was expected; choose one"
                ))
                .with_options(&["level"])
            }
        };
        Err(self.blame(error))
    }

    /// Strict reading lets through what only an answer can settle, so it has its last word here.
    #[doc(hidden)]
    pub fn check_strictly(self, report: Report, reader: &Reader) -> Result<Report> {
        if reader.is_strict() {
            refuse_assumptions(report.assumptions()).map_err(|error| self.blame(error))?;
        }
        Ok(report)
    }

    /// Its levels, or the failure to find them: at least one item. Errors do not name the source.
    pub(super) fn open(
        self,
        reader: &'a Reader,
        budget: &Budget,
    ) -> Box<dyn Iterator<Item = Found<'a>> + Send + 'a> {
        let entries: Result<Entries<'a>> = match self {
            Self::Level(level) => return Box::new(std::iter::once(Found::Level(level))),
            Self::Refused(error) => Err(error.clone()),
            Self::Text(text) => reader.split(text, None, budget),
            Self::Stdin => reader.open(Box::new(std::io::stdin()), None, budget).map(shorten),
            Self::File(path) => {
                open_file(path, reader, budget).map(shorten).map_err(|e| of_folder(e, path))
            }
        };
        match entries {
            Ok(entries) => Box::new(entries.map(|e| e.map_or_else(Found::Failure, Found::Entry))),
            Err(error) => Box::new(std::iter::once(Found::Failure(error))),
        }
    }

    /// Names the source in an error that came from it.
    pub(super) fn blame(self, error: Error) -> Error {
        match self {
            Self::File(path) => error.in_file(printable(&path.to_string_lossy())),
            Self::Stdin => error.in_file("standard input"),
            Self::Text(_) | Self::Level(_) | Self::Refused(_) => error,
        }
    }
}

fn open_file(path: &Path, reader: &Reader, budget: &Budget) -> Result<Entries<'static>> {
    reader.open(Box::new(File::open(path)?), Some(path), budget)
}

/// An iterator's item does not take a shorter lifetime by itself.
#[expect(clippy::map_identity, reason = "it changes the lifetime")]
fn shorten<'a>(entries: Entries<'static>) -> Entries<'a> {
    Box::new(entries.map(|entry| -> Result<Entry<'a>> { entry }))
}

/// Says which level of its file an error is about, unless a line does.
fn of_level(error: Error, entry: &Entry) -> Error {
    match entry.label() {
        Some(label) if error.line().is_none() && error.file().is_none() => {
            error.within(format_args!("level {}", printable(&label.to_string())))
        }
        _ => error,
    }
}

fn of_folder(error: Error, path: &Path) -> Error {
    if !path.is_dir() {
        return error;
    }
    let files = printable(&path.join("*").to_string_lossy()).into_owned();
    Error::new(ErrorKind::Io, format!("this is a folder; name the files in it, as in {files}"))
}
