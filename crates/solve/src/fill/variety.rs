//! How much the seeds of a run differ.

use std::cmp::Reverse;
use std::fmt;

use moonring_core::text::{counted, quoted};
use moonring_level::model::Place;
use rustc_hash::FxHashMap;

use super::answer::{Fill, in_full};
use super::world::World;

/// With fewer seeds than this for each place, chance alone would keep items to a few.
const FEWEST_SEEDS: usize = 5;
/// An item of one copy is named if it keeps to at most so many locations, such as those of one room.
const FEW_PLACES: usize = 3;
/// "Nearly always" is at least so many seeds in 100.
const NEARLY_ALWAYS: usize = 80;

/// The summary of a run of seeds. It prints as a few lines for their author.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variety {
    /// How many seeds were proved.
    pub seeds: usize,
    /// How many placements were audited for them.
    pub attempts: u64,
    /// The items that are nearly always in one place or a few, though the pool does not put them there.
    pub nearly_fixed: Vec<NearlyFixed>,
}

/// An item that hardly moves from seed to seed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearlyFixed {
    /// The name that the pool gives it.
    pub item: String,
    /// Its locations, the commonest first.
    pub places: Vec<Place>,
    /// In how many seeds it is in one of those.
    pub seeds: usize,
}

/// Counts where the items lie.
#[derive(Default)]
pub(super) struct Census {
    variety: Variety,
    /// By location and item.
    counts: FxHashMap<(usize, u32), usize>,
}

impl Census {
    pub(super) fn add(&mut self, world: &World, fill: &Fill) {
        let Some(found) = &fill.found else { return };
        self.variety.seeds += 1;
        self.variety.attempts += fill.attempts;
        for location in world.occupied(&found.items) {
            *self.counts.entry((location, found.items[location])).or_default() += 1;
        }
    }

    pub(super) fn seeds(&self) -> usize {
        self.variety.seeds
    }

    pub(super) fn finish(self, world: &World) -> Variety {
        let pool = &world.pool;
        let mut counts: Vec<_> = self.counts.into_iter().collect();
        counts.retain(|&((location, _), _)| pool.locations[location].placed.is_none());
        counts.sort_unstable_by_key(|&((location, item), count)| (item, Reverse(count), location));
        let seeds = self.variety.seeds;
        let mut nearly_fixed = Vec::new();
        for counts in counts.chunk_by(|one, other| one.0.1 == other.0.1) {
            let item = &pool.items[counts[0].0.1 as usize];
            let finding = |counts: &[((usize, u32), usize)]| {
                let found: usize = counts.iter().map(|count| count.1).sum();
                // An item is bound to be often in any large part of the locations.
                let is_telling = 2 * counts.len() * item.count as usize <= world.locations()
                    && seeds >= FEWEST_SEEDS * counts.len()
                    && 100 * found >= NEARLY_ALWAYS * seeds;
                let places = counts.iter().map(|it| pool.level.place(pool.locations[it.0.0].spot));
                let item = &item.name;
                is_telling.then(|| NearlyFixed {
                    item: item.clone(),
                    places: places.collect(),
                    seeds: found,
                })
            };
            if item.count == 1 {
                let sizes = 1..=FEW_PLACES.min(counts.len());
                nearly_fixed.extend(sizes.into_iter().find_map(|size| finding(&counts[..size])));
            } else {
                nearly_fixed.extend(counts.chunks(1).filter_map(finding));
            }
        }
        Variety { nearly_fixed, ..self.variety }
    }
}

impl fmt::Display for Variety {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let attempts = counted(self.attempts as usize, "attempt");
        write!(f, "{} in {attempts}", counted(self.seeds, "seed"))?;
        if self.nearly_fixed.is_empty() && self.seeds >= FEWEST_SEEDS {
            write!(f, "; no item is nearly always in one place")?;
        }
        for NearlyFixed { item, places, seeds } in &self.nearly_fixed {
            let count = places.len();
            let of_them =
                if count == 1 { "place".to_owned() } else { format!("of {count} places") };
            let places = places.iter().map(in_full).collect::<Vec<_>>().join(" or ");
            let item = quoted(item);
            write!(
                f,
                "\n  {item} is nearly always in one {of_them}: {places}, in {seeds} of them"
            )?;
        }
        Ok(())
    }
}
