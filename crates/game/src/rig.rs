//! Swapping parts before play, so that a chosen player wins.
//!
//! A swap changes the value of the sum by the XOR of its two values. The second player needs
//! changes that XOR to the value of the sum. The first needs any other value: no swap, or one.

use moonring_core::{Budget, Exhausted};
use moonring_xor as xor;

use crate::part::Choice;
use crate::solve::Winner;
use crate::tables::Tables;

/// What [`rig`](crate::rig) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rigging {
    winner: Winner,
    values: Vec<u64>,
    changes: Vec<u64>,
    swap: Option<Vec<usize>>,
    fewest: bool,
    certificate: Option<u64>,
}

impl Rigging {
    pub(super) fn new(
        choices: &[Choice],
        tables: &Tables,
        winner: Winner,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        budget.ensure_room(choices.len() * 2 * size_of::<u64>())?;
        let value_and_change = |choice: &Choice| {
            let value = tables.grundy(choice.part());
            (value, choice.alternative().map_or(0, |other| value ^ tables.grundy(other)))
        };
        let (values, changes): (Vec<_>, Vec<_>) = choices.iter().map(value_and_change).unzip();
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let (swap, fewest, certificate) = if Winner::at(sum) == winner {
            (Some(vec![]), true, None)
        } else if winner == Winner::First {
            let any = changes.iter().position(|&change| change != 0);
            (any.map(|choice| vec![choice]), any.is_some(), None)
        } else {
            let subset = xor::fewest(&changes, sum, budget)?;
            (subset.indices().map(Vec::from), subset.is_fewest(), subset.certificate().copied())
        };
        let rigging = Self { winner, values, changes, swap, fewest, certificate };
        debug_assert!(rigging.verify());
        Ok(rigging)
    }

    /// The player who is meant to win.
    #[must_use]
    pub fn winner(&self) -> Winner {
        self.winner
    }

    /// Whether some swaps make that player win.
    #[must_use]
    pub fn is_possible(&self) -> bool {
        self.swap.is_some()
    }

    /// The choices to swap, counted from 0, in increasing order.
    #[must_use]
    pub fn swap(&self) -> Option<&[usize]> {
        self.swap.as_deref()
    }

    /// Whether it is proved that no fewer swaps will do.
    #[must_use]
    pub fn is_fewest(&self) -> bool {
        self.fewest
    }

    /// Where the second player cannot be made to win, a mask that shares an even number of ones
    /// with each of [`Self::changes`] and an odd number with the value of the sum.
    ///
    /// The first player's case has no mask: it fails only if that value and all changes are 0.
    #[must_use]
    pub fn certificate(&self) -> Option<u64> {
        self.certificate
    }

    /// The value of each choice before any swap.
    #[must_use]
    pub fn values(&self) -> &[u64] {
        &self.values
    }

    /// For each choice, what a swap XORs its value with; 0 if it cannot be swapped.
    #[must_use]
    pub fn changes(&self) -> &[u64] {
        &self.changes
    }

    /// The value of the sum before any swap.
    #[must_use]
    pub fn grundy_before(&self) -> u64 {
        self.values.iter().fold(0, |sum, value| sum ^ value)
    }

    /// The value of the sum after the swaps, if there are any.
    #[must_use]
    pub fn grundy_after(&self) -> u64 {
        let changes = self.swap.iter().flatten().map(|&choice| self.changes[choice]);
        changes.fold(self.grundy_before(), |sum, change| sum ^ change)
    }

    /// Checks the swaps, or the proof that there are none, against the values.
    #[must_use]
    pub fn verify(&self) -> bool {
        match (&self.swap, self.winner, self.certificate) {
            (Some(_), winner, _) => Winner::at(self.grundy_after()) == winner,
            (None, Winner::First, _) => {
                self.grundy_before() == 0 && self.changes.iter().all(|&change| change == 0)
            }
            (None, Winner::Second, mask) => mask.is_some_and(|mask| {
                let is_odd = |value: u64| (value & mask).count_ones() % 2 == 1;
                is_odd(self.grundy_before()) && !self.changes.iter().copied().any(is_odd)
            }),
        }
    }
}
