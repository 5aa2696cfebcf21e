//! A breadth-first search over all 2^rank sums, a whole layer at a time.
//!
//! The next layer is where the XOR convolution of this layer with the keys is not 0. The
//! Walsh-Hadamard transform turns that convolution into a product, so the number of keys does not
//! matter. Transforming twice gives each count times 2^rank, which is below 2^64, so wrapping
//! arithmetic is exact.

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::Result;

use super::bounds::{Bounds, Prover};
use super::system::System;

const UNREACHED: u8 = u8::MAX;
const LARGEST_RANK: usize = 31;

pub(super) struct Walsh<'a>(&'a System<'a>);

impl<'a> Walsh<'a> {
    pub(super) fn new(system: &'a System<'a>) -> Self {
        Self(system)
    }
}

impl Prover for Walsh<'_> {
    fn work(&self, _goal: usize, bounds: &Bounds) -> f64 {
        match self.0.rank {
            rank @ ..=LARGEST_RANK => {
                self.0.tableau_work() + (bounds.upper * (rank + 2)) as f64 * 2_f64.powi(rank as i32)
            }
            _ => f64::INFINITY,
        }
    }

    fn advance(&mut self, bounds: &mut Bounds) -> Result<f64> {
        let work = self.work(0, bounds);
        let keys = self.0.tableau(bounds.budget)?.keys();
        let target = bounds.best.iter().fold(0, |sum, &column| sum ^ keys[column]);
        bounds.settle(solve(&keys, target, self.0.rank, bounds.budget)?);
        Ok(work)
    }
}

/// A smallest subset of `keys`, which have `rank` bits and span them all.
fn solve(keys: &[u64], target: u64, rank: usize, budget: &Budget) -> Result<Vec<usize>, Exhausted> {
    let mut spectrum = budget.filled(0_u64, 1 << rank)?;
    let mut layer = budget.filled(0_u64, 1 << rank)?;
    let mut steps = budget.filled(UNREACHED, 1 << rank)?;
    for &key in keys {
        spectrum[key as usize] = 1;
    }
    transform(&mut spectrum, budget)?;
    steps[0] = 0;
    let mut depth = 0;
    while steps[target as usize] == UNREACHED {
        layer.iter_mut().zip(&steps).for_each(|(one, &steps)| *one = u64::from(steps == depth));
        transform(&mut layer, budget)?;
        layer.iter_mut().zip(&spectrum).for_each(|(a, b)| *a = a.wrapping_mul(*b));
        transform(&mut layer, budget)?;
        depth += 1;
        for (steps, _) in steps.iter_mut().zip(&layer).filter(|(_, ways)| **ways != 0) {
            *steps = depth.min(*steps);
        }
    }
    let mut sum = target;
    let step_back = |depth| {
        let item = keys.iter().position(|key| steps[(sum ^ key) as usize] == depth);
        let item = item.expect("each layer is reached from the one before");
        sum ^= keys[item];
        item
    };
    Ok((0..depth).rev().map(step_back).collect())
}

fn transform(values: &mut [u64], budget: &Budget) -> Result<(), Exhausted> {
    const IN_CACHE: usize = 1 << 12;
    if values.len() <= IN_CACHE {
        for half in (0..values.len().ilog2()).map(|level| 1 << level) {
            values.chunks_exact_mut(2 * half).for_each(butterflies);
        }
        return Ok(());
    }
    for half in values.chunks_exact_mut(values.len() / 2) {
        transform(half, budget)?;
    }
    butterflies(values);
    budget.check()
}

#[inline]
fn butterflies(values: &mut [u64]) {
    let (low, high) = values.split_at_mut(values.len() / 2);
    for (a, b) in low.iter_mut().zip(high) {
        (*a, *b) = (a.wrapping_add(*b), a.wrapping_sub(*b));
    }
}
