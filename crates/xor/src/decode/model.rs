//! The errors that a search chooses among, cheapest first.

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use rustc_hash::FxHashMap;

use crate::lists::Lists;

pub(crate) struct Model {
    pub(super) detectors_of: Lists,
    pub(super) errors_of: Lists,
    /// None is negative.
    pub(super) costs: Vec<f64>,
    /// The column of each error.
    pub(super) columns: Vec<u32>,
    /// The scale of the costs, which is not 0.
    pub(super) usual_cost: f64,
    has_equal_costs: bool,
}

impl Model {
    /// From the detectors and the cost of each column. It leaves out the columns that no cheapest
    /// set needs: those of infinite cost, with no detector, or with the same ones as a cheaper one.
    pub(crate) fn new(
        detectors: usize,
        detectors_of: &Lists,
        cost_of: impl Fn(usize) -> f64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut cheapest = FxHashMap::default();
        budget.reserve_entries(&mut cheapest, detectors_of.len())?;
        let mut meter = budget.meter();
        for (column, own) in detectors_of.iter().enumerate() {
            if !own.is_empty() && cost_of(column).is_finite() {
                let known = cheapest.entry(own).or_insert(column as u32);
                if cost_of(column) < cost_of(*known as usize) {
                    *known = column as u32;
                }
            }
            meter.spend(8)?;
        }
        // The bits of numbers that are not negative are in their order.
        let key = |column: u32| (cost_of(column as usize).to_bits(), column);
        let mut sorted: Vec<_> = cheapest.into_values().map(key).collect();
        sorted.sort_unstable();
        let (costs, columns): (Vec<_>, Vec<_>) =
            sorted.into_iter().map(|(cost, column)| (f64::from_bits(cost), column)).unzip();
        let mut kept = Lists::new();
        for &column in &columns {
            kept.push(detectors_of.get(column as usize).iter().copied(), budget)?;
        }
        let mean = costs.iter().sum::<f64>() / costs.len().max(1) as f64;
        Ok(Self {
            errors_of: kept.transposed(detectors, budget)?,
            detectors_of: kept,
            usual_cost: mean.max(1e-3),
            has_equal_costs: mean > 1e-3 && costs.first() == costs.last(),
            costs,
            columns,
        })
    }

    pub(super) fn cost_of(&self, errors: &[u32]) -> f64 {
        errors.iter().map(|&error| self.costs[error as usize]).sum()
    }

    /// A ceiling that admits the same sets as `cost` does. Where costs are equal, it is lower.
    pub(super) fn ceiling_for(&self, cost: f64) -> f64 {
        if !self.has_equal_costs {
            return cost;
        }
        (((cost - super::prices::TOLERANCE) / self.costs[0]).floor() + 1e-4) * self.costs[0]
    }

    /// The detectors that these errors set off, in increasing order.
    pub(super) fn shot_of(&self, errors: &[u32]) -> Vec<u32> {
        flipped_by(errors, &self.detectors_of)
    }
}

/// The sum of the errors' lists.
pub(super) fn flipped_by(errors: &[u32], flips_of: &Lists) -> Vec<u32> {
    odd_ones(errors.iter().flat_map(|&error| flips_of.get(error as usize)).copied().collect())
}

/// The numbers that occur an odd number of times, in increasing order.
pub(super) fn odd_ones(mut all: Vec<u32>) -> Vec<u32> {
    all.sort_unstable();
    all.chunk_by(u32::eq).filter(|same| same.len() % 2 == 1).map(|same| same[0]).collect()
}
