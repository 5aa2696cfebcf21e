//! A level and its pool, made ready once for any number of seeds.

use std::fmt;
use std::sync::Arc;

use crate::circuit::{Circuit, Flood, Gain, Moment, Pickups};
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Key, Level, Model, Spot};
use moonring_level::pool::BoundPool;
use rustc_hash::FxHashMap;

/// The item at each location, by its index in the pool, or [`World::empty`].
pub(super) type Placement = Vec<u32>;

pub(super) struct World {
    pub(super) pool: BoundPool,
    /// The level of the pool, for the answers to share.
    pub(super) unfilled: Arc<Level>,
    pub(super) circuit: Circuit,
    /// What one copy of each item gives, and last the nothing of an empty location.
    pub(super) gains: Vec<Vec<Gain>>,
    pub(super) start: Moment,
    /// How many keys of each kind there are, and 1 for each flag.
    pub(super) supplies: Vec<u32>,
    item_numbers: FxHashMap<String, u32>,
    counter_numbers: FxHashMap<String, u32>,
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").finish_non_exhaustive()
    }
}

impl World {
    pub(super) fn new(pool: BoundPool, budget: &Budget) -> Result<Self, Exhausted> {
        let spots: Vec<Spot> = pool.locations.iter().map(|location| location.spot).collect();
        let circuit = Circuit::new(&pool.level, &spots, &pool.fixed_keys, &mut budget.meter())?;
        let gains = pool
            .items
            .iter()
            .map(|item| item.gives.iter().flat_map(|&keys| circuit.gains(keys)).collect());
        let gains = gains.chain([Vec::new()]).collect();
        let start = Moment::start(&circuit, &pool.level);
        let level = &pool.level;
        let mut supplies = vec![0; level.kinds.len()];
        level.keys.iter().for_each(|key| supplies[key.kind as usize] += 1);
        supplies.extend(level.flag_numbers().map(|_| 1));
        let counters = 0..level.flag_numbers().end;
        Ok(Self {
            unfilled: Arc::new(level.clone().into_level()),
            item_numbers: pool.items.iter().map(|item| item.name.clone()).zip(0..).collect(),
            counter_numbers: counters.map(|it| (level.kind_name(it).to_owned(), it)).collect(),
            pool,
            circuit,
            gains,
            start,
            supplies,
        })
    }

    /// The index of the item with this name.
    pub(super) fn item(&self, name: &str) -> Option<u32> {
        self.item_numbers.get(name).copied()
    }

    /// The counter of the kind or the flag with this name.
    pub(super) fn counter(&self, name: &str) -> Option<u32> {
        self.counter_numbers.get(name).copied()
    }

    /// The item that stands for none.
    pub(super) fn empty(&self) -> u32 {
        self.pool.items.len() as u32
    }

    pub(super) fn locations(&self) -> usize {
        self.pool.locations.len()
    }

    /// How many items a seed has.
    pub(super) fn copies(&self) -> usize {
        self.pool.items.iter().map(|item| item.count as usize).sum()
    }

    pub(super) fn is_needed(&self, item: u32) -> bool {
        self.pool.items.get(item as usize).is_some_and(|item| item.is_needed)
    }

    /// The items that the pool's `placed` puts, and no others.
    pub(super) fn placed(&self) -> Placement {
        self.pool.locations.iter().map(|location| location.placed.unwrap_or(self.empty())).collect()
    }

    /// Each item that `placed` leaves free, once for each copy.
    pub(super) fn free_items(&self) -> Vec<u32> {
        let mut counts: Vec<u32> = self.pool.items.iter().map(|item| item.count).collect();
        let placed = self.pool.locations.iter().filter_map(|location| location.placed);
        placed.for_each(|item| counts[item as usize] -= 1);
        (0..)
            .zip(counts)
            .flat_map(|(item, count)| std::iter::repeat_n(item, count as usize))
            .collect()
    }

    /// What some items add to each counter.
    pub(super) fn total(&self, items: &[u32]) -> Vec<u32> {
        let mut total = vec![0; self.circuit.counters()];
        for gain in items.iter().flat_map(|&item| &self.gains[item as usize]) {
            total[gain.counter as usize] += gain.amount;
        }
        total
    }

    /// The locations that hold an item.
    pub(super) fn occupied<'a>(
        &self,
        placement: &'a [u32],
    ) -> impl Iterator<Item = usize> + use<'a> {
        let empty = self.empty();
        (0..placement.len()).filter(move |&location| placement[location] != empty)
    }

    /// The spots of those locations.
    pub(super) fn spots(&self, placement: &[u32]) -> Vec<Spot> {
        self.occupied(placement).map(|location| self.pool.locations[location].spot).collect()
    }

    pub(super) fn keys(&self, placement: &[u32]) -> Vec<Key> {
        let item = |location: usize| (self.pool.locations[location].spot, placement[location]);
        self.pool.keys(self.occupied(placement).map(item))
    }

    pub(super) fn level(&self, placement: &[u32]) -> Model {
        let mut level = self.pool.level.clone();
        level.move_keys(self.keys(placement));
        level
    }

    pub(super) fn pickups<'a>(&'a self, placement: &'a [u32], from: &'a Moment) -> Pickups<'a> {
        Pickups { placement, gains: &self.gains, emptied: &from.emptied, caps: &[] }
    }

    /// Makes a flood all that might be reached from a moment.
    pub(super) fn flood(&self, flood: &mut Flood, placement: &[u32], from: &Moment) {
        flood.restart(from);
        flood.spread(self.pickups(placement, from));
    }
}
