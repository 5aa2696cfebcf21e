//! Counting work, so that no choice depends on the clock.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};

use super::Circuit;

/// The work on one answer. Every choice of how long to go on with a method is made by this count,
/// and none by the clock, so that the answer is the same on every machine.
#[derive(Debug)]
pub(crate) struct Work<'a> {
    pub(crate) meter: Meter<'a>,
    /// In steps of about a nanosecond.
    pub(crate) done: u64,
}

impl<'a> Work<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { meter: budget.meter(), done: 0 }
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.done += steps as u64;
        self.meter.spend(steps)
    }

    /// Counts one flood.
    pub(crate) fn flood(&mut self, circuit: &Circuit) -> Result<(), Exhausted> {
        self.spend(circuit.size())
    }
}
