//! The method of Brouwer and Zimmermann: every word that is light within some information set.
//!
//! Take information sets that overlap as little as can be. Once all words with fewer than w ones
//! in a set have been seen, any other word has at least w there, and so at least w less the
//! overlap in the columns that are that set's alone. Those bounds add up over the sets.

use moonring_core::error::Result;

use super::bounds::{Bounds, Prover};
use super::enumeration::{Plan, Table, visit_all};
use super::race;
use super::system::System;
use super::tableau::Tableau;
use crate::words::ones;

const MOST_SETS: usize = 16;

#[derive(Clone, Copy)]
struct Set {
    /// How many of its columns are in earlier sets.
    overlap: usize,
    /// All words with fewer ones in it have been seen.
    done: usize,
}

pub(super) struct Brouwer<'a> {
    system: &'a System<'a>,
    known: &'a [usize],
    /// Until there are tableaux, these are the best that can be hoped for.
    sets: Vec<Set>,
    tableaux: Vec<Tableau>,
    /// For each weight from 1, up to the nullity or to where it is out of reach.
    plans: Vec<Plan>,
}

fn bound(sets: &[Set]) -> usize {
    sets.iter().map(|set| set.done.saturating_sub(set.overlap)).sum()
}

/// The set that raises the bound soonest.
fn most_useful(sets: &[Set]) -> usize {
    (0..sets.len()).min_by_key(|&at| sets[at].done.max(sets[at].overlap)).unwrap_or(0)
}

impl<'a> Brouwer<'a> {
    pub(super) fn new(system: &'a System<'a>, known: &'a [usize]) -> Self {
        let nullity = system.nullity();
        let columns = system.columns();
        let firsts = (0..columns).step_by(nullity.max(1)).take(MOST_SETS);
        let set =
            |first: usize| Set { overlap: (first + nullity).saturating_sub(columns), done: 1 };
        let plans =
            (1..=nullity).map(|weight| Plan::new(nullity, system.rank.div_ceil(64).max(1), weight));
        let plans = plans.take_while(|plan| plan.work < 1e18).collect();
        Self { system, known, sets: firsts.map(set).collect(), tableaux: Vec::new(), plans }
    }

    fn work_at(&self, weight: usize) -> f64 {
        self.plans.get(weight - 1).map_or(f64::INFINITY, |plan| plan.work)
    }

    fn setup_work(&self) -> f64 {
        let exchanges = self.system.nullity().min(self.system.rank) * (self.sets.len() - 1);
        self.system.tableau_work() + (exchanges * self.system.exchange_work()) as f64
    }

    fn prepare(&mut self, bounds: &mut Bounds) -> Result<()> {
        let first = self.system.tableau(bounds.budget)?;
        bounds.note_parity(first.has_parity());
        let mut meter = bounds.budget.meter();
        meter.budget.ensure_room(first.bytes())?;
        let mut tableau = first.aimed_at(self.known);
        let mut change = Vec::new();
        let mut is_used = vec![false; self.system.columns()];
        self.sets.clear();
        while self.sets.len() < MOST_SETS {
            for row in 0..tableau.free.len() {
                let unused = ones(tableau.row(row)).find(|&place| !is_used[tableau.basic[place]]);
                if let Some(place) = unused.filter(|_| is_used[tableau.free[row]]) {
                    tableau.exchange(row, place, &mut change);
                    meter.spend(self.system.exchange_work())?;
                }
            }
            let overlap = tableau.free.iter().filter(|&&column| is_used[column]).count();
            if overlap == tableau.free.len() {
                break;
            }
            tableau.free.iter().for_each(|&column| is_used[column] = true);
            tableau.word(&[], bounds.upper).into_iter().for_each(|word| bounds.offer(word));
            bounds.budget.ensure_room(tableau.bytes())?;
            self.tableaux.push(tableau.clone());
            self.sets.push(Set { overlap, done: 1 });
        }
        Ok(())
    }

    /// The work of raising the sum of the sets' bounds to `goal`.
    fn work_by_bounds(&self, goal: usize, bounds: &Bounds) -> f64 {
        let mut sets = self.sets.clone();
        let mut work = 0.0;
        while bounds.possible(bound(&sets)) < goal && work < f64::INFINITY {
            let at = most_useful(&sets);
            work += self.work_at(sets[at].done);
            sets[at].done += 1;
        }
        work
    }

    /// The work of seeing all the words that could matter through the first set.
    fn work_by_first(&self, bounds: &Bounds) -> f64 {
        let weights = self.sets[0].done..bounds.upper.min(self.system.nullity() + 1);
        weights.take(self.plans.len() + 1).map(|weight| self.work_at(weight)).sum()
    }
}

impl Prover for Brouwer<'_> {
    fn work(&self, goal: usize, bounds: &Bounds) -> f64 {
        let setup = if self.tableaux.is_empty() { self.setup_work() } else { 0.0 };
        setup + self.work_by_bounds(goal, bounds).min(self.work_by_first(bounds))
    }

    fn advance(&mut self, bounds: &mut Bounds) -> Result<f64> {
        if self.tableaux.is_empty() {
            let work = self.setup_work();
            self.prepare(bounds)?;
            bounds.raise(bound(&self.sets));
            return Ok(work);
        }
        let has_one_set = self.work_by_first(bounds) < self.work_by_bounds(bounds.upper, bounds);
        let at = if has_one_set { 0 } else { most_useful(&self.sets) };
        let tableau = &self.tableaux[at];
        let weight = self.sets[at].done;
        let plan = self.plans[weight - 1];
        bounds.budget.ensure_room(plan.bytes)?;
        let table = Table::new(tableau, plan);
        race::run(bounds, plan.work, 0, &|runner| visit_all(self.system, tableau, &table, runner))?;
        if bounds.upper > bounds.stop_at {
            self.sets[at].done += 1;
            bounds.raise(if weight == tableau.free.len() {
                bounds.upper
            } else {
                bound(&self.sets)
            });
        }
        Ok(plan.work)
    }
}
