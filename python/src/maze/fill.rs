//! Pools, the seeds that are filled from them, and what their items reach.

use std::ops::ControlFlow;

use moonring::Budget;
use moonring::maze::{self, Report};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::level::Level;
use super::question::{Accept, fields, flaws};
use super::reading::{Reading, Source};
use super::{counts, place, record};
use crate::arguments::{Any, each, path, text, whole};
use crate::errors::OrRaise;
use crate::limits::{Options, released};

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Pool(maze::Pool);

#[pymethods]
impl Pool {
    #[staticmethod]
    fn parse(pool: &Any) -> PyResult<Self> {
        let text = text(pool, "the pool")?;
        released(pool.py(), || maze::Pool::parse(&text))?.or_raise().map(Self)
    }

    #[staticmethod]
    fn read(file: &Any) -> PyResult<Self> {
        let path = path(file)?;
        released(file.py(), || maze::Pool::read(path))?.or_raise().map(Self)
    }

    fn text(&self) -> &str {
        self.0.text()
    }
}

fn or_own_keys(pool: Option<&Pool>) -> maze::Pool {
    pool.map_or_else(maze::Pool::own_keys, |pool| pool.0.clone())
}

/// Which seeds to make, and what to ask of them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Request<'py> {
    seed: Any<'py>,
    count: Any<'py>,
    allow: Any<'py>,
    accept: Any<'py>,
    spoiler: Any<'py>,
}

/// The fields of each seed, and those of their variety.
#[pyfunction]
pub(super) fn fill_seeds<'py>(
    source: &Any,
    pool: Option<&Pool>,
    request: Request,
    options: &Options<'py>,
) -> PyResult<(Vec<Bound<'py, PyDict>>, Bound<'py, PyDict>)> {
    let py = options.py();
    let Request { seed, count, allow, accept, spoiler } = request;
    let first: u64 = whole(&seed, "seed")?;
    let seeds = (0..whole(&count, "count")?).map(move |index: u64| first.wrapping_add(index));
    let allowed = flaws(&allow)?;
    let (steps, lists) = match Accept::new(&accept)? {
        Accept::Nothing => Default::default(),
        Accept::Steps(steps) => (steps, Vec::new()),
        Accept::Lists(lists) => (Vec::new(), lists),
    };
    let wants_spoiler = spoiler.extract()?;
    let pool = or_own_keys(pool);
    let (reading, limits) = Reading::new(options)?;
    let source = Source::new(source, &reading)?;

    let mut fills = Vec::new();
    let variety = limits.run(py, |budget| {
        let (_, filler) = source.borrowed().filler(&pool, lists, &reading.reader, budget)?;
        let filler = filler.with_allowed(&allowed).with_accepted(steps).with_spoiler(wants_spoiler);
        let variety = filler.fill_many(seeds, budget, |fill| {
            fills.push(fill);
            if budget.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Ok::<_, moonring::Error>(variety)
    })?;
    let variety = variety.or_raise()?;

    let seed_fields = |fill| {
        let report = source.borrowed().check_strictly(Report::from(fill), &reading.reader);
        fields(py, report.or_raise()?, &source)
    };
    let summary = PyDict::new(py);
    summary.set_item("attempts", variety.attempts)?;
    summary.set_item("summary", variety.to_string())?;
    let nearly_fixed = variety.nearly_fixed.iter().map(|it| (&it.item, &it.places, it.seeds));
    summary.set_item("nearly_fixed", record(py, &nearly_fixed.collect::<Vec<_>>())?)?;
    Ok((fills.into_iter().map(seed_fields).collect::<PyResult<_>>()?, summary))
}

/// A level and a pool, made ready for `Level.reach`.
#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Filler(maze::Filler);

#[pymethods]
impl Filler {
    #[new]
    fn new(py: Python, level: &Level, pool: Option<&Pool>) -> PyResult<Self> {
        let pool = or_own_keys(pool);
        released(py, || maze::Filler::new(&level.0, &pool, &Budget::new()))?.or_raise().map(Self)
    }

    /// `holding` has pairs of a name and a count, and `placed` of a place and an item.
    fn reach(&self, holding: &Any, placed: &Any) -> PyResult<Reach> {
        let holding = counts(holding)?;
        let placed = each(placed, |_, pair| {
            let (at, item): (Any, Any) = pair.extract()?;
            Ok(maze::PlacedItem::new(place(&at)?, text(&item, "an item")?))
        })?;
        let holding = holding.iter().map(|(name, count)| (name.as_str(), *count));
        self.0.reach_with_placed(holding, &placed).or_raise().map(Reach)
    }
}

#[pyclass(frozen, module = "moonring._native")]
pub(super) struct Reach(maze::Reach);

#[pymethods]
impl Reach {
    fn places<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.0.places().collect::<Vec<_>>())
    }

    fn locations<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        record(py, &self.0.locations().collect::<Vec<_>>())
    }

    fn has_goal(&self) -> bool {
        self.0.has_goal()
    }

    fn contains(&self, at: &Any) -> PyResult<bool> {
        Ok(self.0.contains(&place(at)?))
    }
}
