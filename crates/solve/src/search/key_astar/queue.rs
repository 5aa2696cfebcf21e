//! The states that wait, by the least steps of a route through them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use moonring_core::Budget;
use moonring_core::Exhausted;
use rustc_hash::FxHashMap;

/// Many states make the same promise, so each promise has a stack of them.
#[derive(Default)]
pub(super) struct Queue {
    promises: BinaryHeap<Reverse<u64>>,
    /// The top entry of each stack.
    tops: FxHashMap<u64, u32>,
    /// A state, and the entry under it. The bottom one is under itself.
    entries: Vec<(u32, u32)>,
}

impl Queue {
    pub(super) fn push(
        &mut self,
        promise: u64,
        state: u32,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let entry = u32::try_from(self.entries.len()).map_err(|_| Exhausted::Memory)?;
        let under = self.tops.insert(promise, entry);
        if under.is_none() {
            self.promises.push(Reverse(promise));
        }
        budget.push(&mut self.entries, (state, under.unwrap_or(entry)))
    }

    /// The latest state of the least promise, after that promise.
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        let Reverse(promise) = *self.promises.peek()?;
        let top = self.tops.get_mut(&promise)?;
        let (state, under) = self.entries[*top as usize];
        if std::mem::replace(top, under) == under {
            self.tops.remove(&promise);
            self.promises.pop();
        }
        Some((promise, state))
    }
}
