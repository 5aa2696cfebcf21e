//! One round of a search: what its method is given, and what that finds.

use fearless_simd::Level as Simd;
use moonring_core::{Exhausted, simd};
use moonring_level::model::{Guard, Model, ModelState, Move, Passage, Spot, Things, mark};

use super::terrain::Terrain;
use crate::inventory::{Asks, Inventory};

pub(super) struct Round<'a> {
    pub(super) level: &'a Model,
    pub(super) from: &'a ModelState,
    pub(super) terrain: &'a Terrain<'a>,
    /// Of the kinds that this round tracks.
    pub(super) inventory: Inventory,
    /// The items of the first state.
    pub(super) items: Vec<u64>,
    pub(super) simd: Simd,
    /// States to expand before the costly bounds are turned on.
    pub(super) costly_bound_after: usize,
}

impl<'a> Round<'a> {
    pub(super) fn new(terrain: &'a Terrain<'a>, inventory: Inventory) -> Self {
        let level = terrain.level;
        let from = terrain.from;
        let mut items = Vec::new();
        inventory.pack(from, &mut items);
        Self {
            level,
            from,
            terrain,
            inventory,
            items,
            simd: simd::level(),
            costly_bound_after: 300,
        }
    }

    /// Whether a guard is floor in this round.
    #[inline]
    pub(super) fn is_free(&self, guard: Guard) -> bool {
        self.inventory.asks(guard) == Some(Asks::NOTHING)
    }

    /// Whether it may pay to leave a place only to enter it again: to press its switch, or to get
    /// rid of keys at its door.
    #[inline]
    pub(super) fn is_worth_returning_to(&self, spot: Spot) -> bool {
        self.inventory.effects(self.level.switches_at(spot)).next().is_some()
            || (!self.inventory.is_monotone() && self.level.has(spot, mark::DOOR))
    }

    /// Whether a passage is no more than a step on the way, but for the doors of the cell that it enters.
    #[inline]
    pub(super) fn is_floor(&self, from: Spot, passage: Passage) -> bool {
        self.is_free(self.terrain.guard_on(passage)) && !self.is_worth_returning_to(from)
    }

    /// What lies at a spot, unless none of it is tracked.
    pub(super) fn things_at(&self, spot: Spot) -> Things {
        let things = self.level.things_at(spot);
        let inventory = &self.inventory;
        let is_tracked = things.keys.clone().any(|key| inventory.tracks(key))
            || inventory.effects(things.switches.clone()).next().is_some();
        if is_tracked { things } else { Things::default() }
    }

    /// The bits of the first word that the keys at a spot set.
    #[inline]
    pub(super) fn gives(&self, spot: Spot) -> u64 {
        self.inventory.all_give(self.level.keys_at(spot))
    }
}

/// What a search from any state found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    /// The shortest walk to the goal that was found.
    pub(crate) moves: Option<Vec<Move>>,
    /// Why the search stopped early, and the fewest steps that it had not ruled out.
    pub(crate) stopped: Option<(Exhausted, usize)>,
}
