//! The states that a search has met, each with the best way to it so far.

use moonring_core::Budget;
use moonring_core::Exhausted;
use moonring_core::bits::members;

use super::legs::Leg;
use crate::row_table::RowTable;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Visit {
    pub(super) steps: u64,
    /// No walk from it to the goal has fewer steps, or fewer on bridges.
    pub(super) left: u32,
    pub(super) left_on_bridges: u32,
    pub(super) parent: u32,
    pub(super) leg: Leg,
    pub(super) is_expanded: bool,
}

impl Visit {
    /// No route that goes this way has fewer steps.
    pub(super) fn promise(&self) -> u64 {
        self.steps + u64::from(self.left)
    }
}

pub(super) struct States {
    pub(super) rows: RowTable,
    pub(super) visits: Vec<Visit>,
    /// The bits by which states have been outdone, by the low bits of their last walker's node.
    on_the_way: [u64; 64],
    richer: Vec<u64>,
}

impl States {
    pub(super) fn new(width: usize) -> Self {
        Self {
            rows: RowTable::new(width),
            visits: Vec::new(),
            on_the_way: [0; 64],
            richer: Vec::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        row: &[u64],
        visit: Visit,
        budget: &Budget,
    ) -> Result<u32, Exhausted> {
        budget.push(&mut self.visits, visit)?;
        self.rows.add(row, budget)
    }

    /// Whether it finds that the same places have been reached as soon with one more of some bits,
    /// where items are one word. Mostly it tries only the bits that have done so before.
    pub(super) fn is_dominated(&mut self, state: u32, bits: u64) -> bool {
        let row = self.rows.row(state);
        let steps = self.visits[state as usize].steps;
        let [.., node, held] = *row else { return false };
        let on_the_way = &mut self.on_the_way[node as usize % 64];
        let tried = !held & if state.is_multiple_of(16) { bits } else { *on_the_way };
        row.clone_into(&mut self.richer);
        let outdoes = |bit: &usize| {
            self.richer[row.len() - 1] = held | 1 << bit;
            self.rows
                .find(&self.richer)
                .is_some_and(|richer| self.visits[richer as usize].steps <= steps)
        };
        members(tried).find(outdoes).inspect(|bit| *on_the_way |= 1 << bit).is_some()
    }
}
