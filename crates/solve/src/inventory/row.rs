//! A whole state as one *row* of words: each walker's spot, and then the items.

use moonring_level::model::{Model, ModelState, Passage, Spot, mark};

use super::{Access, Inventory};

impl Inventory {
    pub(crate) fn pack_row(&self, state: &ModelState, row: &mut Vec<u64>) {
        row.clear();
        row.extend(state.walkers.iter().map(|&spot| u64::from(spot)));
        self.pack(state, row);
    }

    /// Whether a row meets the goal.
    #[inline]
    pub(crate) fn is_finished(&self, level: &Model, row: &[u64]) -> bool {
        let (walkers, items) = row.split_at(level.walkers());
        self.meets_goal(items, walkers.iter().any(|&spot| level.has(spot as Spot, mark::EXIT)))
    }

    /// Takes a walker of a row through a passage, and says whether that is legal.
    #[inline]
    pub(crate) fn take(
        &self,
        level: &Model,
        row: &mut [u64],
        walker: usize,
        passage: Passage,
    ) -> bool {
        let (walkers, items) = row.split_at_mut(level.walkers());
        if self.access(items, passage.guard()) == Access::Shut {
            return false;
        }
        self.pay(items, passage.doors);
        self.enter(items, &level.things_at(passage.to));
        walkers[walker] = passage.to.into();
        true
    }
}
