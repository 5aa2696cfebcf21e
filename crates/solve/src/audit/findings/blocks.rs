//! The findings of a level in which things move, from the [engine](crate::blocks) that knows its rules.

use std::sync::Arc;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{KindSet, Model, ModelState, Move};
use moonring_level::route::Route;
use rustc_hash::FxHashSet;

use super::{Findings, retry};
use crate::audit::fatal_step::{FatalStep, Lost};
use crate::audit::options::Options;
use crate::blocks::{self, Enough, Wanted};
use crate::search::solve_model;
use crate::solution::Solution;

/// Any route.
pub(super) fn quick_solution(level: &Model, budget: &Budget) -> Solution {
    blocks::any_route(level, None, budget).map_or_else(Solution::unknown, |moves| Solution {
        is_shortest: moves.is_none(),
        route: moves.map(|moves| Route::new(level, moves)),
        stopped: None,
    })
}

impl Findings {
    /// [`Self::find_missing`] for such a level.
    pub(super) fn find_missing_with_blocks(
        &mut self,
        level: &Model,
        options: &Options,
        budget: &dyn Fn() -> Budget,
    ) {
        self.announce("any route", options, budget);
        if self.is_solvable.is_err() {
            let mut solution = quick_solution(level, &budget());
            if let Some(reason) = solution.exhausted() {
                *self = Self::unknown(reason, options);
                return;
            }
            if !options.is_quick && solution.route.is_some() {
                solution.stopped = Some((Exhausted::Time, 0));
            }
            self.learn(solution);
        }
        let route = self.solution.route().map(|route| route.moves().to_vec());
        let route = route.as_deref();
        self.announce("a soft-lock", options, budget);
        retry(&mut self.soft_lock, || {
            let mut first = None;
            let keep = &mut |moves| {
                first = Some(FatalStep::new(level, moves));
                Ok(Enough::Yes)
            };
            route.map_or(Ok(()), |route| blocks::fatal_steps(level, route, keep, &budget()))?;
            Ok(first)
        });
        retry(&mut self.shortening, || {
            if let Some(step) = self.soft_lock.as_mut().map_err(|reason| *reason)? {
                step.is_shortest = true;
            }
            Ok(())
        });
        let is_trapped = matches!(self.soft_lock, Ok(Some(_))) && options.accepted.is_empty();
        if options.proof.is_some() && (is_trapped || route.is_none()) {
            return;
        }
        self.announce("unreachable keys", options, budget);
        retry(&mut self.unreachable_keys, || unreachable_keys(level, route, options, &budget()));
        if let (Ok(Some(step)), None) = (&mut self.soft_lock, &options.proof) {
            let moves = step.route().moves().to_vec();
            retry(&mut step.lost, || Ok(Lost::with_blocks(level, &moves, &budget())?.0.into()));
        }
        self.announce("a shortest route", options, budget);
        if self.solution.exhausted() == Some(Exhausted::Time) {
            let mut solution = solve_model(level, &budget());
            solution.route = solution.route.or(self.solution.route.take());
            self.learn(solution);
        }
        self.announce("the required keys and doors", options, budget);
        retry(&mut self.required_kinds, || {
            route.map_or(Ok(KindSet::default()), |route| required_kinds(level, route, &budget()))
        });
        retry(&mut self.required_doors, || {
            route.map_or(Ok(Vec::new()), |route| required_doors(level, route, &budget()))
        });
        self.announce("every fatal step", options, budget);
        if self.listing == Err(Exhausted::Time) {
            let route = route.filter(|_| self.soft_lock != Ok(None));
            self.listing = route.map_or(Ok(()), |it| self.list_with_blocks(level, it, &budget()));
        }
    }

    /// Adds the fatal steps that are not listed yet.
    fn list_with_blocks(
        &mut self,
        level: &Model,
        route: &[Move],
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let known: FxHashSet<_> = self.fatal_steps.iter().map(|step| step.ends).collect();
        self.trapped.resize(level.marks.len(), false);
        let keep = &mut |moves| {
            let mut step = FatalStep::new(level, moves);
            if !known.contains(&step.ends) {
                let (lost, trapped) = Lost::with_blocks(level, step.route().moves(), budget)?;
                self.trapped.iter_mut().zip(trapped).for_each(|(all, is_in)| *all |= is_in);
                step.lost = Ok(Arc::new(lost));
                self.fatal_steps.push(step);
            }
            Ok(Enough::No)
        };
        let listed = blocks::fatal_steps(level, route, keep, budget);
        if self.soft_lock.is_err() && (listed.is_ok() || !self.fatal_steps.is_empty()) {
            self.soft_lock = Ok(self.fatal_steps.first().cloned());
        }
        listed
    }
}

/// The state after as much of a walk as is legal, and the doors that it passes.
fn play(level: &Model, moves: &[Move]) -> (ModelState, KindSet) {
    let mut state = level.start();
    let mut doors = KindSet::default();
    for &step in moves {
        let played = level.advance_watched(&mut state, step, |entry, _| {
            doors.extend(entry.passage.doors.iter().copied());
        });
        if played.is_err() {
            break;
        }
    }
    (state, doors)
}

fn unreachable_keys(
    level: &Model,
    route: Option<&[Move]>,
    options: &Options,
    budget: &Budget,
) -> Result<Vec<u32>, Exhausted> {
    let taken = play(level, route.unwrap_or_default()).0.taken;
    let spot = |&key: &u32| level.keys[key as usize].spot;
    let is_open = |key: &u32| !taken.contains(key) && options.must_reach(spot(key));
    let mut keys: Vec<u32> = (0..level.keys.len() as u32).filter(is_open).collect();
    if !keys.is_empty() {
        let places: Vec<_> = keys.iter().map(spot).collect();
        let wanted = Wanted::Places(&places);
        let reached = blocks::reach(level, &level.start(), wanted, route.is_none(), budget)?;
        keys.retain(|key| !reached.entered[spot(key) as usize]);
    }
    Ok(keys)
}

fn required_kinds(level: &Model, route: &[Move], budget: &Budget) -> Result<KindSet, Exhausted> {
    let mut required = KindSet::default();
    for kind in 0..level.key_kinds as u32 {
        budget.check()?;
        let barred = level.barring(kind);
        let is_spared = barred.is_finished(&play(&barred, route).0);
        required.set(kind, !is_spared && blocks::any_route(&barred, None, budget)?.is_none());
    }
    Ok(required)
}

/// Each route that does without one door clears all the others that it does not pass.
fn required_doors(level: &Model, route: &[Move], budget: &Budget) -> Result<Vec<u32>, Exhausted> {
    let mut suspects: Vec<u32> = play(level, route).1.iter().collect();
    let mut required = Vec::new();
    while let Some(door) = suspects.pop() {
        budget.check()?;
        match blocks::any_route(level, Some(door), budget)? {
            None => required.push(door),
            Some(other) => {
                let passed = play(level, &other).1;
                suspects.retain(|&door| passed.contains(door));
            }
        }
    }
    Ok(required)
}
