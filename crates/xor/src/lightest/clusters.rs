//! The turns of the cluster search: one for each weight, by the walk of [`super::cluster_walk`].
//!
//! A search for the distance has to start somewhere. It needs only a set of columns that every wanted
//! word meets, and of those only one from each orbit of the code's symmetries. Both are looked for
//! once a turn costs enough to pay for that.

use moonring_core::error::Result;
use moonring_core::random::Random;

use super::bounds::{Bounds, Prover};
use super::cluster_walk::{Cluster, Turn};
use super::race::{self, WORTH_THREADS};
use super::symmetry;
use super::system::System;
use crate::matrix::Matrix;

/// It recurses once for each column.
const HEAVIEST: usize = 400;

pub(super) struct Clusters<'a> {
    system: &'a System<'a>,
    known: &'a [usize],
    /// For the distance, the sets of columns to start from.
    orbits: Vec<Vec<usize>>,
    all_orbits: Vec<Vec<usize>>,
    has_all_orbits: bool,
    /// The work of a turn from which the starts are worth choosing anew.
    choose_from: f64,
    /// The weight up to which the last turn looked, and its work.
    last: (usize, f64),
    /// By what factor the work grows with each column more.
    growth: f64,
    ones: usize,
    /// Whether to use every device however little it pays, as the tests want.
    is_forced: bool,
}

impl<'a> Clusters<'a> {
    pub(super) fn new(system: &'a System<'a>, known: &'a [usize], is_forced: bool) -> Self {
        let ones = system.checks.count_ones().max(1);
        let is_start = if known.is_empty() { system.logical_columns() } else { Vec::new() };
        let starts = (0..is_start.len()).filter(|&column| is_start[column]);
        Self {
            system,
            known,
            orbits: starts.map(|column| vec![column]).collect(),
            all_orbits: Vec::new(),
            has_all_orbits: false,
            choose_from: if is_forced { 0.0 } else { 200.0 * ones as f64 },
            last: (0, 0.0),
            growth: (ones as f64 / system.checks.rows().max(1) as f64).max(2.0),
            ones,
            is_forced,
        }
    }

    /// The weight up to which the next turn looks. It skips none, so that its estimates stay good.
    fn next_weight(&self, bounds: &Bounds) -> usize {
        bounds.possible(self.last.0 + 1)
    }

    fn work_at(&self, weight: usize) -> f64 {
        match self.last {
            _ if weight > HEAVIEST => f64::INFINITY,
            (0, _) => 20.0 * self.ones as f64 * self.growth.powi(weight as i32 - 1),
            (last, work) => work * self.growth.powi((weight - last) as i32),
        }
    }

    /// Chooses the starts anew with about `allowed` work, and tells the work that it took.
    fn choose_starts(&mut self, allowed: f64, bounds: &Bounds) -> Result<f64> {
        let before = self.orbits.len();
        let mut work = 0.0;
        if bounds.collected.is_some() {
            // A symmetry would hide all but one of the words that it exchanges.
            self.all_orbits = (0..self.system.columns()).map(|column| vec![column]).collect();
        } else if !self.has_all_orbits {
            (self.all_orbits, work) = symmetry::orbits(self.system, allowed, bounds.budget)?;
            self.has_all_orbits = work <= allowed;
        }
        let steps = allowed.min(1e9) as usize / 16 / self.system.exchange_work();
        let is_start = if self.system.checks.is_sparse() && self.system.tableau_work() > allowed {
            self.system.logical_columns()
        } else {
            self.few_starts(if self.all_orbits.len() > 8 { steps } else { 0 }, bounds)?
        };
        self.orbits.clone_from(&self.all_orbits);
        self.orbits.retain(|orbit| orbit.iter().any(|&column| is_start[column]));
        self.last.1 *= (4.0 * self.orbits.len() as f64 / before as f64).min(1.0);
        self.choose_from = 8.0 * allowed;
        Ok(work + allowed / 16.0)
    }

    /// Some columns that every wanted word meets: the free ones of a tableau whose own words are
    /// wanted, since any word is a sum of such words. Exchanges that add none make them fewer.
    fn few_starts(&self, steps: usize, bounds: &Bounds) -> Result<Vec<bool>> {
        let shared = self.system.tableau(bounds.budget)?;
        let mut meter = bounds.budget.meter();
        meter.budget.ensure_room(shared.bytes())?;
        let mut tableau = shared.clone();
        let mut random = Random::new(0);
        let mut change = Vec::new();
        for _ in 0..if self.system.logicals.is_some() { steps } else { 0 } {
            if let Some((row, place)) = tableau.random_pivot(&mut random)
                && tableau.wanted_gained(row, place) <= 0
            {
                tableau.exchange(row, place, &mut change);
            }
            meter.spend(self.system.exchange_work())?;
        }
        let mut is_start = vec![false; self.system.columns()];
        for (row, &column) in tableau.free.iter().enumerate() {
            is_start[column] = tableau.word(&[row], usize::MAX).is_some();
        }
        let given = self.system.logical_columns();
        let count = |starts: &[bool]| starts.iter().filter(|&&is_start| is_start).count();
        Ok(if count(&given) < count(&is_start) { given } else { is_start })
    }
}

impl Prover for Clusters<'_> {
    fn work(&self, goal: usize, bounds: &Bounds) -> f64 {
        let weights = self.next_weight(bounds)..goal.min(HEAVIEST + 3);
        let weights = weights.filter(|&weight| bounds.possible(weight) == weight);
        weights.map(|weight| self.work_at(weight)).sum()
    }

    fn trial_work(&self, bounds: &Bounds) -> f64 {
        self.work_at(self.next_weight(bounds))
    }

    fn advance(&mut self, bounds: &mut Bounds) -> Result<f64> {
        let tanner = self.system.tanner(bounds.budget)?;
        if self.last.0 == 0 {
            bounds.note_parity(tanner.checks_of.iter().all(|checks| checks.len() % 2 == 1));
        }
        let weight = self.next_weight(bounds);
        let estimate = self.trial_work(bounds);
        if self.known.is_empty() && estimate >= self.choose_from {
            return self
                .choose_starts(if self.is_forced { estimate.max(2e5) } else { estimate }, bounds);
        }
        // Tasks are the clusters of a size at which there are some hundreds.
        let branches = (self.ones as f64 / self.system.checks.rows() as f64 / 2.0).max(2.0);
        let levels =
            (500.0 / self.orbits.len().max(1) as f64).log(branches).ceil().max(0.0) as usize;
        let levels = if estimate < WORTH_THREADS { 0 } else { levels.min(weight / 3) };
        let task_size = levels + usize::from(self.known.is_empty());
        let bytes =
            16 * (self.system.checks.rows() + self.system.columns() + weight * tanner.degree);
        let budget = bounds.budget;
        // Clusters seldom grow to half of a heavy stabiliser, and it is slow to keep count of.
        let is_light =
            |rows: &&Matrix| self.is_forced || 4 * rows.count_ones() <= 3 * weight * rows.rows();
        let light = self.system.stabilisers.filter(is_light).filter(|_| bounds.collected.is_none());
        let both_ways = |rows: &Matrix| -> Result<_> {
            Ok([rows.row_lists(budget)?.into_owned(), rows.column_lists(budget)?])
        };
        let stabilisers = light.map(both_ways).transpose()?;
        let turn = Turn {
            system: self.system,
            tanner,
            stabilisers: stabilisers.as_ref(),
            uses_symmetries: self.orbits.iter().any(|orbit| orbit.len() > 1),
            heaviest: weight,
            task_size,
        };
        let work = race::run(bounds, estimate, bytes, &|runner| {
            Cluster::new(turn).search(self.known, &self.orbits, runner)
        })?;
        if work < f64::INFINITY && bounds.upper > bounds.stop_at {
            bounds.raise(weight + 1);
        }
        let work = work + self.ones as f64 / 4.0 + 500.0;
        if self.last.0 > 0 {
            self.growth = (work / self.last.1).powf(1.0 / (weight - self.last.0) as f64).max(1.5);
        }
        self.last = (weight, work);
        Ok(work.min(bounds.allowed))
    }
}
