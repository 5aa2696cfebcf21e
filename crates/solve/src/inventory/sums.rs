//! The same items without the words that count: what is in hand is then a sum over their bits.

use std::ops::Range;

use moonring_level::model::{Model, Test};

use super::{Inventory, NONE, View, is_set};

impl Inventory {
    /// The bits that each add one to a kind or a flag.
    pub(crate) fn gain_bits(&self, kind: u32) -> Range<u32> {
        let account = &self.accounts[kind as usize];
        match account.bit {
            NONE => 0..0,
            bit if account.keys.is_empty() => bit..bit + 1,
            _ => account.keys.clone(),
        }
    }

    /// The bit of each door on which a kind is spent, and how many keys that takes.
    pub(crate) fn cost_bits(&self, level: &Model, kind: u32) -> Vec<(u32, u32)> {
        let doors = (0..).zip(&self.doors).filter(|_| self.spent.contains(kind));
        let costs = doors.filter_map(|(door, &(_, bit))| {
            Some((bit, level.needs(door).iter().find(|need| need.kind == kind)?.count))
        });
        costs.collect()
    }

    pub(crate) fn key_bit(&self, key: u32) -> Option<u32> {
        Some(self.keys[key as usize].1).filter(|&bit| bit != NONE)
    }

    pub(crate) fn door_bit(&self, door: u32) -> Option<u32> {
        Some(self.doors[door as usize].1).filter(|&bit| bit != NONE)
    }

    /// The answer to a test, if the items have no bearing on it.
    pub(crate) fn fixed_answer(&self, test: Test) -> Option<bool> {
        let account = &self.accounts[test.need().kind as usize];
        match account.view {
            View::Waived => Some(true),
            View::Tracked if account.bit != NONE => {
                account.negation.filter(|_| matches!(test, Test::Lacks(_)))
            }
            _ => Some(test.passes(0)),
        }
    }

    pub(crate) fn has_bit(items: &[u64], bit: u32) -> bool {
        is_set(items, bit)
    }
}
