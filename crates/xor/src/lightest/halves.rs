//! Meeting in the middle: breadth-first searches from 0 and from the target.
//!
//! While the sums within `a` steps of 0 and those within `b` steps of the target share nothing, no
//! subset of `a + b` keys works. So the first meeting is a smallest subset. The last step stores
//! nothing, since it only has to look.

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{Error, Result};
use rustc_hash::FxHashMap;

use super::bounds::{Bounds, Prover};
use super::system::System;

/// What one visit to a large hash table costs, in steps of work.
const VISIT: f64 = 15.0;

pub(super) struct Halves<'a> {
    system: &'a System<'a>,
    keys: Vec<u64>,
    /// The ball whose rim is to be looked from, and the other.
    balls: Option<[Ball; 2]>,
    /// No subset of this size or less works.
    done: usize,
}

struct Ball {
    centre: u64,
    /// For each sum, the key that first led to it.
    reached_by: FxHashMap<u64, usize>,
    rim: Vec<u64>,
}

impl<'a> Halves<'a> {
    pub(super) fn new(system: &'a System<'a>) -> Self {
        Self { system, keys: Vec::new(), balls: None, done: 0 }
    }
}

impl Prover for Halves<'_> {
    fn work(&self, goal: usize, _bounds: &Bounds) -> f64 {
        let keys = self.system.columns() as f64;
        let all = 2_f64.powi(self.system.rank.min(64) as i32);
        let sums = |steps: usize| {
            (0..steps).fold(1.0, |rim, at| all.min(rim * (keys / (at + 1) as f64).max(1.0))) * keys
        };
        // Each size but the first grows a ball by a step, and then looks from the smaller one.
        let work =
            |size: usize| VISIT * (sums((size - 1) / 2) + 4.0 * sums(size.saturating_sub(2) / 2));
        let setup = if self.balls.is_none() { self.system.tableau_work() } else { 0.0 };
        if goal > 24 { f64::INFINITY } else { setup + (self.done + 1..goal).map(work).sum::<f64>() }
    }

    fn advance(&mut self, bounds: &mut Bounds) -> Result<f64> {
        let work = self.work(self.done + 2, bounds);
        let budget = bounds.budget;
        let [mut near, mut far] = if let Some(balls) = self.balls.take() {
            balls
        } else {
            self.keys = self.system.tableau(budget)?.keys();
            let target = bounds.best.iter().fold(0, |sum, &column| sum ^ self.keys[column]);
            [Ball::around(0), Ball::around(target)]
        };
        let keys = &self.keys;
        if self.done > 0 {
            near.grow(keys, budget)?;
            std::mem::swap(&mut near, &mut far);
        }
        for &sum in &near.rim {
            if let Some(last) = keys.iter().position(|key| far.holds(sum ^ key)) {
                let path = near.path(sum, keys).chain(far.path(sum ^ keys[last], keys));
                let subset: Vec<_> = path.chain([last]).collect();
                // Above rank 64 the keys are a projection, which may let a wrong subset through.
                if !self.system.passes(&[&subset[..], &bounds.best].concat()) {
                    return Err(Error::too_large("two sums have the same key"));
                }
                bounds.settle(subset);
                return Ok(work);
            }
            bounds.tick()?;
        }
        self.balls = Some([near, far]);
        self.done += 1;
        bounds.raise(self.done + 1);
        Ok(work)
    }
}

impl Ball {
    fn around(centre: u64) -> Self {
        Self { centre, reached_by: [(centre, 0)].into_iter().collect(), rim: vec![centre] }
    }

    fn holds(&self, sum: u64) -> bool {
        self.reached_by.contains_key(&sum)
    }

    fn grow(&mut self, keys: &[u64], budget: &Budget) -> Result<(), Exhausted> {
        for sum in std::mem::take(&mut self.rim) {
            budget.check()?;
            budget.reserve_entries(&mut self.reached_by, keys.len())?;
            budget.reserve(&mut self.rim, keys.len())?;
            for (item, key) in keys.iter().enumerate() {
                self.reached_by.entry(sum ^ key).or_insert_with(|| {
                    self.rim.push(sum ^ key);
                    item
                });
            }
        }
        Ok(())
    }

    /// The keys that lead from `sum` back to the centre.
    fn path(&self, mut sum: u64, keys: &[u64]) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let item = (sum != self.centre).then(|| self.reached_by[&sum])?;
            sum ^= keys[item];
            Some(item)
        })
    }
}
