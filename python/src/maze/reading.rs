//! Where levels come from, and the options that say how they are read.

use std::path::PathBuf;
use std::sync::Arc;

use moonring::Error;
use moonring::maze::{self, Goal, Legend, Reader};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::level::Level;
use super::{cell, names};
use crate::arguments::{Any, each, parsed, path, text, whole, wrong_type};
use crate::errors::{OrRaise, invalid};
use crate::limits::{Limits, Options};

pub(super) enum Source {
    Level(Arc<maze::Level>),
    Text(String),
    File(PathBuf),
    /// Among many, it must not keep the others from their answers.
    Refused(Error),
}

impl Source {
    /// From a level, a path, a list of rows, or a str that may be either a text or a path.
    pub(super) fn new(value: &Any, reading: &Reading) -> PyResult<Self> {
        if value.is_instance_of::<PyList>() {
            let rows = each(value, |_, row| Ok(text(row, "the level")?.into_owned()))?;
            let checked = names::check_rows(&rows, reading.has_legend);
            return Ok(checked.map_or_else(Self::Refused, |()| Self::Text(rows.join("\n") + "\n")));
        }
        if !value.is_instance_of::<PyString>() {
            return match value.cast::<Level>() {
                Ok(level) => reading.apply(&level.get().0).map(Self::Level),
                Err(_) => path(value).map(Self::File),
            };
        }
        match text(value, "the level") {
            Ok(text) => Ok(match names::is_file(&text, reading.has_legend) {
                Ok(true) => Self::File(text.into_owned().into()),
                Ok(false) => Self::Text(text.into_owned()),
                Err(error) => Self::Refused(error),
            }),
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
            Self::Refused(error) => maze::Source::Refused(error),
        }
    }
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) reader: Reader,
    goal: Option<Goal>,
    has_warp: bool,
    is_assumed: bool,
    has_legend: bool,
    /// An option that means nothing to a level that has been read already.
    for_files: Option<String>,
}

impl Reading {
    pub(super) fn new(options: &Options) -> PyResult<(Self, Limits)> {
        let mut reading = Self::default();
        let limits = Limits::among(options, |name, value| reading.take(name, value))?;
        if let Some(value) = options.get_item("legend")?.filter(|value| !value.is_none()) {
            reading.reader = reading.reader.with_legend(legend(&value, &limits)?);
        }
        Ok((reading, limits))
    }

    fn take(&mut self, name: &str, value: &Any) -> PyResult<bool> {
        let is_switch = ["world", "strict", "assume", "warp"].contains(&name);
        if !is_switch && !["goal", "legend", "level", "start", "exit"].contains(&name) {
            return Ok(false);
        }
        if value.is_none() || (is_switch && !value.extract::<bool>()?) {
            return Ok(true);
        }
        let reader = std::mem::take(&mut self.reader);
        self.reader = match name {
            "goal" => reader.with_goal(*self.goal.insert(parsed(value, name)?)),
            "legend" => reader,
            "level" => reader.with_level(level_name(value)?),
            "world" => reader.with_world(),
            "warp" => reader.with_warp(),
            "assume" => reader.with_assume(),
            "strict" => reader.with_strict(),
            "start" => cells(value)?.into_iter().fold(reader, |r, at| r.with_start(at.0, at.1)),
            _ => cells(value)?.into_iter().fold(reader, |r, at| r.with_exit(at.0, at.1)),
        };
        self.has_warp |= name == "warp";
        self.is_assumed |= name == "assume";
        self.has_legend |= name == "legend";
        if !["goal", "warp", "assume"].contains(&name) {
            self.for_files = Some(name.to_owned());
        }
        Ok(true)
    }

    fn apply(&self, level: &Arc<maze::Level>) -> PyResult<Arc<maze::Level>> {
        if let Some(name) = &self.for_files {
            return Err(invalid(format!("{name}= is for reading, and this is a Level already")));
        }
        if self.goal.is_none() && !self.has_warp && !self.is_assumed {
            return Ok(Arc::clone(level));
        }
        let level = maze::Level::clone(level).with_warp(self.has_warp || level.has_warp());
        let level = if self.is_assumed { level.with_assume() } else { level };
        Ok(Arc::new(self.goal.into_iter().fold(level, maze::Level::with_goal)))
    }
}

/// From a built-in name, a TOML text, a path, or a dictionary.
fn legend(value: &Any, limits: &Limits) -> PyResult<Legend> {
    if value.hasattr("items")? {
        let toml = value.py().import("moonring.maze._toml")?.call_method1("toml", (value,))?;
        let legend = Legend::parse(&text(&toml, "the legend")?);
        return legend.map_err(|error| invalid(format!("the legend: {}", error.message())));
    }
    let path = path(value)?;
    if !value.is_instance_of::<PyString>() {
        return limits.run(value.py(), |budget| Legend::load(&path, budget))?.or_raise();
    }
    let text = text(value, "the legend")?;
    if (text.is_empty() || text.contains(['\n', '='])) && !path.exists() {
        return Legend::parse(&text).or_raise();
    }
    limits.run(value.py(), |budget| Legend::find(&path, budget))?.or_raise()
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
pub(super) fn read_level(source: &Any, options: &Options) -> PyResult<Level> {
    let (reading, limits) = Reading::new(options)?;
    let source = Source::new(source, &reading)?;
    let level = limits.run(options.py(), |budget| match &source {
        Source::Level(level) => Ok(Arc::clone(level)),
        _ => source.borrowed().level(&reading.reader, budget).map(Arc::new),
    })?;
    Ok(Level(level.or_raise()?))
}

#[pyfunction]
pub(super) fn read_levels(source: &Any, options: &Options) -> PyResult<Vec<Level>> {
    let (reading, limits) = Reading::new(options)?;
    let levels = match Source::new(source, &reading)? {
        Source::Level(level) => return Ok(vec![Level(level)]),
        Source::Refused(error) => Ok(Err(error)),
        Source::Text(text) => {
            limits.run(options.py(), |budget| reading.reader.parse(&text, budget))
        }
        Source::File(path) => limits.run(options.py(), |budget| reading.reader.read(&path, budget)),
    };
    Ok(levels?.or_raise()?.into_iter().map(|level| Level(level.into())).collect())
}

#[pyfunction]
pub(super) fn starter_legend(source: &Any, options: &Options) -> PyResult<String> {
    let source = Source::new(source, &Reading::default())?;
    let toml = Limits::new(options)?.run(options.py(), |budget| match &source {
        Source::Text(text) => Legend::starter(text, None, budget),
        Source::File(path) => Legend::starter_for_file(path, budget),
        Source::Refused(error) => Err(error.clone()),
        Source::Level(_) => Err(Error::invalid("a Level has been read, and needs no legend")),
    })?;
    toml.or_raise()
}
