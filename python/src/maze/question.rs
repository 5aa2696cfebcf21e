//! Asking a question of one level or many. A report's JSON fields become those of its result.

use std::ops::ControlFlow;
use std::sync::Arc;

use moonring::maze::{self, Accepted, Batch, Flaw, Place};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::level::{Level, render};
use super::reading::{Reading, Source};
use super::{place, record};
use crate::arguments::{Any, each, parsed, path, text};
use crate::errors::{OrRaise, keyword};
use crate::limits::{Limits, Options};

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Question(maze::Question);

#[pymethods]
impl Question {
    #[staticmethod]
    fn solve(quick: bool) -> Self {
        Self(maze::Question::solve(maze::Options::new().with_quick(quick)).without_impasse())
    }

    #[staticmethod]
    fn audit(quick: bool, all_soft_locks: bool, accept: &Any, allow: &Any) -> PyResult<Self> {
        let options = maze::Options::new().with_quick(quick).with_all_soft_locks(all_soft_locks);
        let allowed = flaws(allow)?;
        let audit = |options| maze::Question::audit(options, &allowed).without_impasse();
        Ok(Self(match Accept::new(accept)? {
            Accept::Nothing => audit(options),
            Accept::Steps(steps) => audit(options.with_accepted(steps)),
            Accept::Lists(lists) => audit(options).with_accepted(lists, 1),
        }))
    }

    #[staticmethod]
    fn verify(route: &Any) -> PyResult<Self> {
        Ok(Self(maze::Question::verify(text(route, "the route")?)))
    }

    #[staticmethod]
    fn fix(edits: &Any) -> PyResult<Self> {
        if edits.is_none() {
            return Ok(Self(maze::Question::fix()));
        }
        let edits: Vec<maze::EditKind> = each(edits, |_, edit| parsed(edit, "an edit"))?;
        Ok(Self(maze::Question::fix_by(&edits)))
    }

    #[staticmethod]
    fn key_logic(key: &Any) -> PyResult<Self> {
        Ok(Self(maze::Question::key_logic(text(key, "key")?)))
    }

    #[staticmethod]
    fn impasse() -> Self {
        Self(maze::Question::impasse())
    }

    fn ask<'py>(&self, source: &Any, options: &Options<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (reading, limits) = Reading::new(options)?;
        let source = Source::new(source, &reading)?;
        let report = limits.run(options.py(), |budget| match &source {
            Source::Level(level) => self.0.ask(Arc::clone(level), budget),
            _ => source.borrowed().ask(&self.0, &reading.reader, budget),
        })?;
        fields(options.py(), report.or_raise()?, &source)
    }

    fn ask_many<'py>(
        &self,
        sources: &Any,
        options: &Options<'py>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (reading, limits) = Reading::new(options)?;
        let sources = each(sources, |_, source| Source::new(source, &reading))?;
        let batch = Batch::new(sources.iter().map(Source::borrowed)).with_reader(reading.reader);
        let mut reports = Vec::new();
        limits.run(options.py(), |budget| {
            let keep = |more| {
                reports.extend(more);
                if budget.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            batch.ask(&self.0, |origin, report| (origin.source, report), keep, budget);
        })?;
        let fields = |(source, report)| fields(options.py(), report, &sources[source]);
        reports.into_iter().map(fields).collect()
    }
}

/// The fatal steps to accept.
pub(super) enum Accept {
    Nothing,
    Steps(Vec<[Place; 2]>),
    /// From a file, which may be about several levels.
    Lists(Vec<Accepted>),
}

impl Accept {
    /// From None, a path, or pairs of places.
    pub(super) fn new(accept: &Any) -> PyResult<Self> {
        if accept.is_none() {
            return Ok(Self::Nothing);
        }
        if accept.is_instance_of::<PyString>() || accept.hasattr("__fspath__")? {
            return Accepted::read(path(accept)?).or_raise().map(Self::Lists);
        }
        let step = |_, step: &Any| {
            let (from, to): (Any, Any) = step.extract()?;
            Ok([place(&from)?, place(&to)?])
        };
        each(accept, step).map(Self::Steps)
    }
}

pub(super) fn flaws(allow: &Any) -> PyResult<Vec<Flaw>> {
    each(allow, |_, flaw| parsed(flaw, "a flaw"))
}

/// The keywords that make a report's result. Its `level` and its `route` are objects in Python, so
/// the fields of those names go under others.
pub(super) fn fields<'py>(
    py: Python<'py>,
    report: maze::Report,
    source: &Source,
) -> PyResult<Bound<'py, PyDict>> {
    let report = report.without_file().worded(keyword);
    let fields = record(py, &report)?.cast_into::<PyDict>()?;
    let renamed = [
        (intern!(py, "level"), intern!(py, "label")),
        (intern!(py, "route"), intern!(py, "_route")),
    ];
    for (name, new_name) in renamed {
        if let Some(value) = fields.get_item(name)? {
            fields.del_item(name)?;
            fields.set_item(new_name, value)?;
        }
    }
    if let Source::File(path) = source {
        fields.set_item(intern!(py, "file"), path.as_os_str())?;
    }
    fields.set_item(intern!(py, "_report"), Report(report))?;
    Ok(fields)
}

/// Kept by a result, so that it can be drawn.
#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Report(maze::Report);

#[pymethods]
impl Report {
    fn level(&self) -> Option<Level> {
        self.0.level().cloned().map(Level)
    }

    fn passed(&self) -> bool {
        self.0.passed()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn picture(&self, py: Python, form: &str) -> PyResult<Option<String>> {
        Limits::default().run(py, |budget| {
            self.0.find_impasse(budget);
            self.0.picture().map(|picture| render(&picture, form))
        })
    }
}
