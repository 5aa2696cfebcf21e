//! How shots share the threads and the time: the easy ones first, and the hard ones what is left.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::threads::MOST_THREADS;

use super::estimate::{estimate, improve};
use super::model::Model;
use super::search::{ErrorSearch, Stop};
use crate::lightest::race::on_threads;
use crate::lists::Lists;

/// What a proof may take, in steps of about a nanosecond, if there is no time limit.
const USUAL_WORK: usize = 2_000_000_000;

/// The best that is known for a shot.
pub(crate) struct Found {
    /// Nothing if no set makes the shot.
    errors: Option<Vec<u32>>,
    pub(crate) is_proved: bool,
    /// No set costs less.
    floor: f64,
}

/// A model, and the buffers that searches of it have left.
pub(crate) struct Solver {
    model: Model,
    idle: Mutex<Vec<ErrorSearch>>,
}

impl Solver {
    pub(crate) fn new(model: Model) -> Self {
        Self { model, idle: Mutex::default() }
    }

    /// The columns of what was found, in increasing order.
    pub(crate) fn columns(&self, found: &Found) -> Option<Vec<u32>> {
        let errors = found.errors.as_ref()?.iter();
        let mut columns: Vec<_> = errors.map(|&error| self.model.columns[error as usize]).collect();
        columns.sort_unstable();
        Some(columns)
    }

    /// Some answer for each shot, for a bounded effort.
    pub(crate) fn first_answers(
        &self,
        shots: &Lists,
        budget: &Budget,
    ) -> Result<Vec<Found>, Exhausted> {
        let jobs = if shots.total() < 256 { 1 } else { budget.jobs() };
        self.each(shots.len(), jobs, budget, |index, search| {
            budget.report("shots", index as u64, Some(shots.len() as u64));
            self.first_answer(shots.get(index), search, budget)
        })
    }

    fn first_answer(
        &self,
        shot: &[u32],
        search: &mut ErrorSearch,
        budget: &Budget,
    ) -> Result<Found, Exhausted> {
        let model = &self.model;
        search.begin(shot);
        // About as much as an estimate takes.
        let allowed = 100_000 + 50 * model.errors_of.total();
        let is_proved = search.run(model, f64::INFINITY, allowed, budget).is_ok();
        let floor = search.floor;
        if is_proved {
            return Ok(Found { errors: search.best.take(), is_proved, floor });
        }
        let sets = [search.best.take(), estimate(model, shot, budget)?].into_iter().flatten();
        let best = sets.min_by(|a, b| model.cost_of(a).total_cmp(&model.cost_of(b)));
        let errors = best.map(|errors| improve(model, errors, search, budget));
        Ok(Found { is_proved: errors.is_none(), errors, floor })
    }

    /// Goes on with the shots that are not proved, each for an even share of the time.
    pub(crate) fn prove(
        &self,
        shots: &Lists,
        all: &mut [Found],
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let open: Vec<_> = (0..all.len()).filter(|&index| !all[index].is_proved).collect();
        if open.is_empty() {
            return Ok(());
        }
        let allowed = if budget.time_left().is_some() { usize::MAX } else { USUAL_WORK };
        let jobs = budget.jobs();
        let untimed = &budget.with_grace(Duration::MAX);
        let better = self.each(open.len(), jobs, untimed, |turn, search| {
            budget.report("hard shots", turn as u64, Some(open.len() as u64));
            let Found { errors, floor, .. } = &all[open[turn]];
            let upper = self.model.cost_of(errors.as_deref().unwrap_or_default());
            let share = budget.share((open.len() - turn).div_ceil(jobs) as u32);
            search.begin(shots.get(open[turn]));
            search.floor = *floor;
            let ended = search.run(&self.model, upper, allowed, &share);
            if ended == Err(Stop::Budget(Exhausted::Cancelled)) {
                return Err(Exhausted::Cancelled);
            }
            let errors = search.best.take().or_else(|| errors.clone());
            search.shrink();
            Ok(Found { errors, is_proved: ended.is_ok(), floor: search.floor })
        })?;
        open.into_iter().zip(better).for_each(|(index, found)| all[index] = found);
        Ok(())
    }

    fn each(
        &self,
        count: usize,
        jobs: usize,
        budget: &Budget,
        work: impl Fn(usize, &mut ErrorSearch) -> Result<Found, Exhausted> + Sync,
    ) -> Result<Vec<Found>, Exhausted> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        budget.ensure_room(count.saturating_mul(2 * size_of::<Found>()))?;
        let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let failure = OnceLock::new();
        on_threads(jobs.min(MOST_THREADS).min(count), budget, &|| {
            let kept = idle().pop();
            let mut search = kept.unwrap_or_else(|| ErrorSearch::new(&self.model));
            let mut meter = budget.meter();
            while let index = next.fetch_add(1, Relaxed)
                && index < count
                && failure.get().is_none()
            {
                match meter.spend(1024).and_then(|()| work(index, &mut search)) {
                    Ok(found) => _ = results[index].set(found),
                    Err(reason) => _ = failure.set(reason),
                }
            }
            idle().push(search);
        });
        match failure.into_inner() {
            Some(reason) => Err(reason),
            None => Ok(results.into_iter().filter_map(OnceLock::into_inner).collect()),
        }
    }
}
