//! The cheapest errors that set off given detectors, by branch and bound.
//!
//! Some error of the answer covers each detector that is still set off, so try each error of one
//! such detector, and bar it from the tries after it. [`Prices`] bound what is still to pay. What an
//! error costs over the prices that it covers is its **excess**, and a set costs at least the prices
//! and all of its errors' excesses. So each step hands on only the errors whose excess still fits
//! under the ceiling, and the model shrinks to a few dozen errors within a step or two.
//!
//! The ceiling starts just above the first bound, and rises until some set fits under it. That set
//! becomes the ceiling for the rest of its pass, which so ends with the cheapest.

use moonring_core::budget::{Budget, Exhausted};

use super::model::Model;
use super::prices::{Prices, TOLERANCE, key_of};
use crate::lists::sum;

/// The search recurses once for each error.
const DEEPEST: usize = 500;
const WORK_PER_CHECK: usize = 1 << 18;
const QUIET: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Candidate {
    error: u32,
    group: u32,
    excess: f64,
}

/// Why a search ends without a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Work,
    Budget(Exhausted),
}

/// The two least excesses among a detector's candidates.
#[derive(Clone, Copy)]
struct Offers {
    least: f64,
    second: f64,
}

const NO_OFFERS: Offers = Offers { least: f64::INFINITY, second: f64::INFINITY };

/// The buffers of a search, which serve one shot after another.
pub(super) struct ErrorSearch {
    /// The cheapest set so far, if any is below the first ceiling.
    pub(super) best: Option<Vec<u32>>,
    /// It is proved that no set costs less.
    pub(super) floor: f64,
    /// In steps of about a nanosecond, since the run began.
    work: usize,
    allowed: usize,
    next_check: usize,
    ceiling: f64,
    prices: Prices,
    chosen: Vec<u32>,
    /// These three are stacks, with a part for each step on the way to this one.
    candidates: Vec<Candidate>,
    set_off: Vec<u32>,
    tries: Vec<usize>,
    /// For each detector its place among those set off, and its key; or [`QUIET`] and 0.
    places: Vec<u32>,
    keys: Vec<u64>,
    offers: Vec<Offers>,
    offered: Vec<u32>,
    /// For each error, whether it is among the first candidates, and the key of its group there.
    is_near: Vec<bool>,
    near_keys: Vec<u64>,
    /// How many candidates each detector that is set off has.
    loads: Vec<u32>,
    flipped: Vec<u32>,
}

/// One step of the search: where its parts of the stacks begin, and what it has paid.
#[derive(Clone, Copy)]
struct Step {
    candidates: usize,
    set_off: usize,
    paid: f64,
}

impl ErrorSearch {
    pub(super) fn new(model: &Model) -> Self {
        let detectors = model.errors_of.len();
        Self {
            best: None,
            work: 0,
            floor: 0.0,
            allowed: 0,
            next_check: 0,
            ceiling: 0.0,
            prices: Prices::default(),
            chosen: Vec::new(),
            candidates: Vec::new(),
            set_off: Vec::new(),
            tries: Vec::new(),
            places: vec![QUIET; detectors],
            keys: vec![0; detectors],
            offers: vec![NO_OFFERS; detectors],
            offered: Vec::new(),
            is_near: vec![false; model.costs.len()],
            near_keys: vec![0; model.costs.len()],
            loads: Vec::new(),
            flipped: Vec::new(),
        }
    }

    /// Turns to another shot: the detectors that are set off, in increasing order.
    pub(super) fn begin(&mut self, shot: &[u32]) {
        self.best = None;
        self.floor = 0.0;
        self.chosen.clear();
        self.tries.clear();
        shot.clone_into(&mut self.set_off);
    }

    /// Gives back what a hard shot took.
    pub(super) fn shrink(&mut self) {
        self.candidates.clear();
        self.candidates.shrink_to(1 << 16);
    }

    /// Looks for the cheapest set that costs less than `upper`. If it ends well, [`Self::best`] is
    /// that set, or there is none.
    pub(super) fn run(
        &mut self,
        model: &Model,
        upper: f64,
        allowed: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.set_off.is_empty() {
            self.best = (upper > TOLERANCE).then(Vec::new);
            return Ok(());
        }
        self.work = 0;
        self.next_check = 0;
        self.allowed = allowed;
        let bound = self.price_first(model);
        let near = self.candidates.len();
        let ended = self.raise_ceiling(model, bound, upper, budget);
        self.candidates[..near].iter().for_each(|near| self.is_near[near.error as usize] = false);
        ended
    }

    /// Each pass should take a few times the work of the last, so that only the last few count.
    fn raise_ceiling(
        &mut self,
        model: &Model,
        bound: f64,
        upper: f64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let near = self.candidates.len();
        let mut rise = model.usual_cost / 5.0;
        let mut last_work = 0;
        self.floor = self.floor.max(bound);
        while self.best.is_none() && self.floor < upper - TOLERANCE {
            // No set costs more than all of the errors do.
            if self.floor > 2.0 * model.usual_cost * model.costs.len() as f64 {
                break;
            }
            let before = self.work;
            let goal = upper.min(self.floor + rise);
            self.ceiling = model.ceiling_for(goal);
            if self.ceiling > self.floor {
                let gap = self.ceiling - bound;
                self.hand_on(0..near, gap);
                let cheap = model.costs.iter().zip(0..).take_while(|&(&cost, _)| cost < gap);
                let far = cheap.filter(|&(_, error)| !self.is_near[error as usize]);
                self.candidates.extend(far.map(|(&excess, error)| Candidate {
                    error,
                    group: 0,
                    excess,
                }));
                self.visit(model, Step { candidates: near, set_off: 0, paid: 0.0 }, budget)?;
                self.candidates.truncate(near);
                if self.work - before < 2 * last_work {
                    rise *= 1.5;
                }
                last_work = self.work - before;
            }
            self.floor = goal;
        }
        Ok(())
    }

    /// Makes the errors of the shot's detectors the first candidates, and prices them.
    fn price_first(&mut self, model: &Model) -> f64 {
        self.candidates.clear();
        self.mark(0);
        for &detector in &self.set_off {
            let key = self.keys[detector as usize];
            for &error in model.errors_of.get(detector as usize) {
                self.near_keys[error as usize] ^= key;
                if !std::mem::replace(&mut self.is_near[error as usize], true) {
                    self.candidates.push(Candidate { error, group: 0, excess: 0.0 });
                }
            }
        }
        self.prices.begin(self.set_off.len(), self.candidates.len());
        for candidate in &mut self.candidates {
            let error = candidate.error as usize;
            let key = std::mem::take(&mut self.near_keys[error]);
            let members = covered(model.detectors_of.get(error), &self.places);
            candidate.group = self.prices.add(key, members, model.costs[error]);
        }
        self.unmark(0);
        let bound = self.prices.settle(f64::INFINITY);
        for candidate in &mut self.candidates {
            candidate.excess =
                model.costs[candidate.error as usize] - self.prices.of_group(candidate.group);
        }
        self.work += 8 * self.candidates.len();
        bound
    }

    fn mark(&mut self, first: usize) {
        for (place, &detector) in self.set_off[first..].iter().enumerate() {
            self.places[detector as usize] = place as u32;
            self.keys[detector as usize] = key_of(place);
        }
    }

    fn unmark(&mut self, first: usize) {
        for &detector in &self.set_off[first..] {
            self.places[detector as usize] = QUIET;
            self.keys[detector as usize] = 0;
        }
    }

    /// Copies those of these candidates whose excess is below `gap` to the top of the stack.
    fn hand_on(&mut self, range: std::ops::Range<usize>, gap: f64) {
        self.work += range.len();
        for at in range {
            if self.candidates[at].excess < gap - TOLERANCE {
                self.candidates.push(self.candidates[at]);
            }
        }
    }

    fn visit(&mut self, model: &Model, step: Step, budget: &Budget) -> Result<(), Stop> {
        self.spend(budget)?;
        self.mark(step.set_off);
        let first_try = self.tries.len();
        let bound = self.narrow(model, step);
        if bound.is_some() {
            self.list_tries(step);
        }
        self.unmark(step.set_off);
        let Some(bound) = bound else { return Ok(()) };
        let candidates = self.candidates.len();
        let set_off = self.set_off.len();
        for index in first_try..self.tries.len() {
            let at = self.tries[index];
            let Candidate { error, excess, .. } = self.candidates[at];
            self.candidates[at].excess = f64::INFINITY;
            let gap = self.ceiling - bound - excess;
            if gap <= TOLERANCE {
                break;
            }
            let paid = step.paid + model.costs[error as usize];
            self.flipped
                .extend(sum(&self.set_off[step.set_off..], model.detectors_of.get(error as usize)));
            self.set_off.append(&mut self.flipped);
            self.chosen.push(error);
            if self.set_off.len() > set_off {
                self.hand_on(step.candidates..candidates, gap);
                self.visit(model, Step { candidates, set_off, paid }, budget)?;
            } else if paid < self.ceiling - TOLERANCE {
                self.ceiling = model.ceiling_for(paid);
                self.best = Some(self.chosen.clone());
            }
            self.chosen.pop();
            self.candidates.truncate(candidates);
            self.set_off.truncate(set_off);
        }
        self.tries.truncate(first_try);
        Ok(())
    }

    fn spend(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.work += 100 + std::mem::take(&mut self.prices.work);
        if self.work > self.allowed || self.chosen.len() > DEEPEST {
            return Err(Stop::Work);
        }
        if self.work >= self.next_check {
            self.next_check = self.work + WORK_PER_CHECK;
            budget.check().map_err(Stop::Budget)?;
        }
        Ok(())
    }

    /// Prices the step's detectors and drops the candidates that cannot fit, for as long as the one
    /// helps the other. It gives the bound on the whole cost, if that is below the ceiling.
    fn narrow(&mut self, model: &Model, step: Step) -> Option<f64> {
        loop {
            let count = self.candidates.len() - step.candidates;
            self.work += 12 * count;
            self.prices.begin(self.set_off.len() - step.set_off, count);
            for candidate in &mut self.candidates[step.candidates..] {
                let detectors = model.detectors_of.get(candidate.error as usize);
                let key = detectors.iter().fold(0, |key, &at| key ^ self.keys[at as usize]);
                let cost = model.costs[candidate.error as usize];
                candidate.group = self.prices.add(key, covered(detectors, &self.places), cost);
            }
            let room = self.ceiling - step.paid - TOLERANCE;
            let sum = self.prices.settle(room);
            if sum >= room {
                return None;
            }
            let gap = room - sum;
            let mut kept = step.candidates;
            for at in step.candidates..self.candidates.len() {
                let mut candidate = self.candidates[at];
                candidate.excess =
                    model.costs[candidate.error as usize] - self.prices.of_group(candidate.group);
                self.candidates[kept] = candidate;
                kept += usize::from(candidate.excess < gap);
            }
            self.candidates.truncate(kept);
            self.drop_unmatched(model, step.candidates, gap);
            if 3 * (self.candidates.len() - step.candidates) >= count {
                return Some(step.paid + sum);
            }
        }
    }

    /// An error that flips a quiet detector needs another to flip it back, and both must fit.
    fn drop_unmatched(&mut self, model: &Model, first: usize, gap: f64) {
        self.work += 25 * (self.candidates.len() - first);
        for candidate in &self.candidates[first..] {
            for &detector in model.detectors_of.get(candidate.error as usize) {
                let offers = &mut self.offers[detector as usize];
                if offers.least == f64::INFINITY {
                    self.offered.push(detector);
                }
                offers.second = offers.second.min(offers.least.max(candidate.excess));
                offers.least = offers.least.min(candidate.excess);
            }
        }
        let mut kept = first;
        for at in first..self.candidates.len() {
            let candidate = self.candidates[at];
            let detectors = model.detectors_of.get(candidate.error as usize);
            let fits = detectors.iter().all(|&detector| {
                let Offers { least, second } = self.offers[detector as usize];
                self.places[detector as usize] != QUIET
                    || least + second.max(candidate.excess) < gap
            });
            self.candidates[kept] = candidate;
            kept += usize::from(fits);
        }
        self.candidates.truncate(kept);
        self.offered.drain(..).for_each(|detector| self.offers[detector as usize] = NO_OFFERS);
    }

    /// Lists the candidates of the detector that has the fewest, least excess first.
    fn list_tries(&mut self, step: Step) {
        self.work += 10 * (self.candidates.len() - step.candidates);
        self.loads.clear();
        self.loads.resize(self.set_off.len() - step.set_off, 0);
        for candidate in &self.candidates[step.candidates..] {
            self.prices
                .members(candidate.group)
                .iter()
                .for_each(|&at| self.loads[at as usize] += 1);
        }
        let place =
            (0..self.loads.len() as u32).min_by_key(|&at| self.loads[at as usize]).unwrap_or(0);
        let first = self.tries.len();
        let covers = |&at: &usize| self.prices.members(self.candidates[at].group).contains(&place);
        self.tries.extend((step.candidates..self.candidates.len()).filter(covers));
        let excess = |&at: &usize| self.candidates[at].excess;
        self.tries[first..].sort_by(|a, b| excess(a).total_cmp(&excess(b)));
    }
}

/// The places of those of an error's detectors that are set off.
#[inline]
fn covered<'a>(detectors: &'a [u32], places: &'a [u32]) -> impl Iterator<Item = u32> + Clone + 'a {
    detectors.iter().map(|&detector| places[detector as usize]).filter(|&place| place != QUIET)
}
