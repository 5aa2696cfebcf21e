//! Where levels come from, and the options that say how they are read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use moonring::maze::{self, Goal, Legend, Reader};
use moonring::{Budget, Error};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::cell;
use super::level::Level;
use crate::arguments::{Any, each, parsed, path, text, whole, wrong_type};
use crate::errors::{OrRaise, invalid};
use crate::limits::{Limits, Options};

pub(super) enum Source {
    Level(Arc<maze::Level>),
    Text(String),
    File(PathBuf),
}

impl Source {
    /// From a level, a path, or a str that may be either a text or a path.
    pub(super) fn new(value: &Any, reading: &Reading) -> PyResult<Self> {
        if !value.is_instance_of::<PyString>() {
            return match value.cast::<Level>() {
                Ok(level) => reading.apply(&level.get().0).map(Self::Level),
                Err(_) => path(value).map(Self::File),
            };
        }
        match text(value, "the level") {
            Ok(text) if names_a_file(&text) => Ok(Self::File(text.into_owned().into())),
            Ok(text) => Ok(Self::Text(text.into_owned())),
            // Python spells a file name that is not UTF-8 with lone surrogates.
            Err(error) => {
                path(value).ok().filter(|path| path.exists()).map(Self::File).ok_or(error)
            }
        }
    }

    pub(super) fn borrowed(&self) -> maze::Source<'_> {
        match self {
            Self::Level(level) => maze::Source::Level(level),
            Self::Text(text) => maze::Source::Text(text),
            Self::File(path) => maze::Source::File(path),
        }
    }

    pub(super) fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    fn levels(&self, reader: &Reader, budget: &Budget) -> moonring::Result<Vec<Arc<maze::Level>>> {
        let levels = match self {
            Self::Level(level) => return Ok(vec![Arc::clone(level)]),
            Self::Text(text) => reader.parse(text, budget)?,
            Self::File(path) => reader.read(path, budget)?,
        };
        Ok(levels.into_iter().map(Arc::new).collect())
    }

    pub(super) fn only(
        &self,
        reader: &Reader,
        budget: &Budget,
    ) -> moonring::Result<Arc<maze::Level>> {
        let levels = <[_; 1]>::try_from(self.levels(reader, budget)?);
        levels.map(|[level]| level).map_err(|levels| {
            let error = Error::invalid(format!(
                "there are {} levels where one was expected; choose one with level=, or use \
                 solve_many, audit_many or read_all",
                levels.len()
            ));
            self.file().into_iter().fold(error, |error, path| error.in_file(path.display()))
        })
    }
}

/// A line with a slash, with an ending such as `.txt`, or that is the name of a file.
fn names_a_file(text: &str) -> bool {
    if text.contains(['\n', '\r', '{']) || text.trim_start().starts_with("<?xml") {
        return false;
    }
    let has_extension = text.rsplit_once('.').is_some_and(|(stem, ending)| {
        let is_a_word = ending.bytes().all(|letter| letter.is_ascii_lowercase())
            || ending.bytes().all(|letter| letter.is_ascii_uppercase());
        is_a_word && (2..=5).contains(&ending.len()) && !stem.ends_with('.')
    });
    has_extension || text.contains(['/', '\\']) || Path::new(text).is_file()
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) reader: Reader,
    goal: Option<Goal>,
    has_warp: bool,
    /// An option that means nothing to a level that has been read already.
    for_files: Option<String>,
}

impl Reading {
    pub(super) fn new(options: &Options) -> PyResult<(Self, Limits)> {
        let mut reading = Self::default();
        let limits = Limits::among(options, |name, value| reading.take(name, value))?;
        Ok((reading, limits))
    }

    fn take(&mut self, name: &str, value: &Any) -> PyResult<bool> {
        if !["goal", "legend", "level", "world", "strict", "warp", "start", "exit"].contains(&name)
        {
            return Ok(false);
        }
        if value.is_none()
            || (["world", "strict", "warp"].contains(&name) && !value.extract::<bool>()?)
        {
            return Ok(true);
        }
        let reader = std::mem::take(&mut self.reader);
        self.reader = match name {
            "goal" => reader.with_goal(*self.goal.insert(parsed(value, name)?)),
            "legend" => reader.with_legend(legend(value)?),
            "level" => reader.with_level(level_name(value)?),
            "world" => reader.with_world(),
            "warp" => reader.with_warp(),
            "strict" => reader.with_strict(),
            "start" => cells(value)?.into_iter().fold(reader, |r, at| r.with_start(at.0, at.1)),
            _ => cells(value)?.into_iter().fold(reader, |r, at| r.with_exit(at.0, at.1)),
        };
        self.has_warp |= name == "warp";
        if name != "goal" && name != "warp" {
            self.for_files = Some(name.to_owned());
        }
        Ok(true)
    }

    fn apply(&self, level: &Arc<maze::Level>) -> PyResult<Arc<maze::Level>> {
        if let Some(name) = &self.for_files {
            return Err(invalid(format!("{name}= is for reading, and this is a Level already")));
        }
        if self.goal.is_none() && !self.has_warp {
            return Ok(Arc::clone(level));
        }
        let level = maze::Level::clone(level).with_warp(self.has_warp || level.has_warp());
        Ok(Arc::new(self.goal.into_iter().fold(level, maze::Level::with_goal)))
    }
}

/// From a built-in name, a TOML text, a path, or a dictionary.
fn legend(value: &Any) -> PyResult<Legend> {
    if value.hasattr("items")? {
        let toml = value.py().import("moonring.maze._sources")?.call_method1("toml", (value,))?;
        let legend = Legend::parse(&text(&toml, "the legend")?);
        return legend.map_err(|error| invalid(format!("the legend: {}", error.message())));
    }
    if value.is_instance_of::<PyString>() {
        let text = text(value, "the legend")?;
        if let Some(legend) = Legend::named(&text) {
            return Ok(legend);
        }
        if !Path::new(&*text).exists() {
            let cause = "is neither a file nor a built-in legend (vglc, generated)";
            let is_toml = text.is_empty() || text.contains(['\n', '=']);
            let missing = || Err(Error::invalid(format!("`{text}` {cause}")));
            return if is_toml { Legend::parse(&text) } else { missing() }.or_raise();
        }
    }
    Legend::read(path(value)?).or_raise()
}

/// The reader calls levels without names 1, 2 and so on.
fn level_name(value: &Any) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return Ok(text(value, "level")?.into_owned());
    }
    Ok((u128::from(whole::<u64>(value, "level")?) + 1).to_string())
}

/// One `(row, column)`, or any number of them.
fn cells(value: &Any) -> PyResult<Vec<(usize, usize)>> {
    let items = value.try_iter().map_err(|_| wrong_type(value, "a cell", "a (row, column)"))?;
    let items = PyTuple::new(value.py(), items.collect::<PyResult<Vec<_>>>()?)?;
    if items.iter().any(|item| item.try_iter().is_err()) {
        return Ok(vec![cell(&items)?]);
    }
    each(&items, |_, item| cell(item))
}

#[pyfunction]
pub(super) fn read_levels(source: &Any, options: &Options, only: bool) -> PyResult<Vec<Level>> {
    let (reading, limits) = Reading::new(options)?;
    let (source, reader) = (Source::new(source, &reading)?, &reading.reader);
    let levels = limits.run(options.py(), |budget| {
        if only {
            source.only(reader, budget).map(|level| vec![level])
        } else {
            source.levels(reader, budget)
        }
    })?;
    Ok(levels.or_raise()?.into_iter().map(Level).collect())
}

#[pyfunction]
pub(super) fn starter_legend(source: &Any, options: &Options) -> PyResult<String> {
    let source = Source::new(source, &Reading::default())?;
    let toml = Limits::new(options)?.run(options.py(), |budget| match &source {
        Source::Text(text) => Legend::starter(text, None, budget),
        Source::File(path) => Legend::starter_for_file(path, budget),
        Source::Level(_) => Err(Error::invalid("a Level has been read, and needs no legend")),
    })?;
    toml.or_raise()
}
