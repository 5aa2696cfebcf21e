//! Where the levels of a batch come from.

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use moonring_core::text::printable;
use moonring_core::{Budget, Error, ErrorKind, Result};
use moonring_level::format::{Entries, Entry, Label, Reader};
use moonring_level::model::Level;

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
pub enum Found<'a> {
    Level(&'a Level),
    Entry(Entry<'a>),
    Failure(Error),
}

impl<'a> Found<'a> {
    pub fn label(&self) -> Option<Label> {
        match self {
            Self::Entry(entry) => entry.label(),
            Self::Level(_) | Self::Failure(_) => None,
        }
    }

    pub fn level(&self, budget: &Budget) -> Result<Cow<'a, Level>> {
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
    /// Its levels, or the failure to find them: at least one item. Errors do not name the source.
    #[doc(hidden)]
    pub fn open(
        self,
        reader: &'a Reader,
        budget: &Budget,
    ) -> Box<dyn Iterator<Item = Found<'a>> + Send + 'a> {
        let entries: Result<Entries<'a>> = match self {
            Self::Level(level) => return Box::new(std::iter::once(Found::Level(level))),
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
    #[doc(hidden)]
    pub fn blame(self, error: Error) -> Error {
        match self {
            Self::File(path) => error.in_file(printable(&path.to_string_lossy())),
            Self::Stdin => error.in_file("standard input"),
            Self::Text(_) | Self::Level(_) => error,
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
