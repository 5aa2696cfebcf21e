//! How many keys of a kind make a place sure, in whatever order they are spent.
//!
//! Where each door takes one key, the worst order for a place opens every door that it can without
//! getting there, and one key more is then enough. That is one flood for each place. Doors that
//! take several keys, or that open several ways at once, need every set of doors tried.

use std::collections::BTreeMap;

use moonring_core::budget::Meter;
use moonring_core::text::{quoted, suggestion};
use moonring_core::{Budget, Error, Exhausted, Result};
use moonring_level::Level;
use moonring_level::model::{KindSet, Model, Place, Spot};

use crate::reach::flood::Flood;
use crate::reach::zone_graph::{ZoneGraph, ZonePassage};
use crate::row_table::RowTable;

/// For each room of a graph, or each key and exit of a grid, the fewest keys of a kind with which
/// it is sure to come within reach of the start; `None` if no number is enough.
///
/// The level's own keys of the kind are left out, all other doors stand open, every condition holds
/// and nothing ends the walk. The walker opens doors in the worst order, until it can pay for none.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{GraphBuilder, Place, key_logic};
///
/// let mut rooms = GraphBuilder::new();
/// let gate = rooms.door([("small", 1)]);
/// let closet = rooms.door([("small", 1)]);
/// rooms.spent("small").start("hall").exit("yard");
/// rooms.passage("hall", "yard", &[gate]).passage("hall", "closet", &[closet]);
///
/// let places = key_logic(&rooms.build()?, "small", &Budget::new())?;
/// assert_eq!(places[1], (Place::Room("yard".into()), Some(2)));
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// # Errors
/// If the level has no such kind, has things that move, or the budget runs out.
///
/// # Complexity
/// A flood for each place, or exponential in the doors where some take several keys.
pub fn key_logic(
    level: &Level,
    kind: &str,
    budget: &Budget,
) -> Result<Vec<(Place, Option<usize>)>> {
    let level = Model::of(level);
    if level.has_mechanics() {
        return Err(Error::invalid(
            "key logic counts keys and doors alone, and this level has blocks, plates, ice, tolls, \
             teleports or a switch that acts once; audit it instead",
        ));
    }
    let names = || level.kinds.iter().map(|kind| kind.name.as_str());
    let Some(number) = names().position(|name| name == kind) else {
        let cause =
            format!("the level has no key or door {}{}", quoted(kind), suggestion(kind, names()));
        return Err(Error::invalid(cause));
    };
    let graph = ZoneGraph::new(level, &level.start(), budget)?;
    let mut spots: Vec<Spot> = match level.grid() {
        Some(_) => {
            level.keys.iter().map(|key| key.spot).chain(level.exits.iter().copied()).collect()
        }
        None => (0..level.marks.len() as Spot).collect(),
    };
    spots.sort_unstable();
    spots.dedup();
    let count = |door| {
        level
            .needs(door)
            .iter()
            .find(|need| need.kind as usize == number)
            .map_or(0, |need| need.count as usize)
    };
    let mut meter = budget.meter();
    let counts = (0..level.doors.len() as u32).map(count).collect();
    let mut doors = Doors { graph: &graph, counts, region: Flood::new(&graph, &mut meter)?, meter };
    let zones: Vec<u32> = spots.iter().map(|&spot| graph.zone_of[spot as usize]).collect();
    let keys = if !level.kinds[number].spent {
        doors.kept(&zones)?
    } else if let Some(keys) = doors.one_key_each(&zones)? {
        keys
    } else {
        doors.every_set(&zones)?
    };
    Ok(spots.into_iter().map(|spot| level.place(spot)).zip(keys).collect())
}

struct Doors<'a> {
    graph: &'a ZoneGraph<'a>,
    /// How many keys of the kind each door needs.
    counts: Vec<usize>,
    region: Flood<'a>,
    meter: Meter<'a>,
}

type Keys = Vec<Option<usize>>;

impl Doors<'_> {
    /// The keys are kept, so the order is all one.
    fn kept(&mut self, zones: &[u32]) -> Result<Keys, Exhausted> {
        let Self { graph, counts, region, meter } = self;
        let needs = |passage: &ZonePassage| {
            passage.guard.doors.iter().map(|&door| counts[door as usize]).max().unwrap_or(0)
        };
        let mut keys = vec![None; zones.len()];
        let mut held = Some(0);
        region.restart(graph.starts());
        while let Some(count) = held {
            region.retry(meter, |passage| needs(passage) <= count)?;
            for (keys, _) in keys.iter_mut().zip(zones).filter(|place| region.has(*place.1)) {
                keys.get_or_insert(count);
            }
            held = region.refused().map(needs).min();
        }
        Ok(keys)
    }

    /// `None` unless each passage takes one key at most, and no door that leads to a place can be
    /// opened from elsewhere.
    fn one_key_each(&mut self, zones: &[u32]) -> Result<Option<Keys>, Exhausted> {
        let Self { graph, counts, region, meter } = self;
        let cost = |passage: &ZonePassage| {
            passage.guard.doors.iter().map(|&door| counts[door as usize]).sum::<usize>()
        };
        if graph.passages.iter().any(|passage| cost(passage) > 1) {
            return Ok(None);
        }
        let mut near = Flood::new(graph, meter)?;
        let mut keys = Vec::new();
        for &zone in zones {
            // From these zones the place is reached with no key.
            near.restart([zone]);
            near.spread_back(meter, |passage| cost(passage) == 0)?;
            if graph.starts().any(|start| near.has(start)) {
                keys.push(Some(0));
                continue;
            }
            region.restart(graph.starts());
            region.spread(meter, |passage| !near.has(passage.to))?;
            let mut opened = KindSet::default();
            let mut last = KindSet::default();
            for passage in region
                .zones()
                .iter()
                .flat_map(|&zone| graph.leaving(zone))
                .map(|passage| graph.passage(passage))
            {
                let doors =
                    passage.guard.doors.iter().copied().filter(|&door| counts[door as usize] > 0);
                if near.has(passage.to) { last.extend(doors) } else { opened.extend(doors) }
            }
            if last.iter().any(|door| opened.contains(door)) {
                return Ok(None);
            }
            keys.push((!last.is_empty()).then(|| opened.len() + 1));
        }
        Ok(Some(keys))
    }

    /// A set of doors is where the walker ends with any number of keys from what it costs, up to
    /// one too few for the cheapest door more. Those numbers are too few for the places outside it.
    fn every_set(&mut self, zones: &[u32]) -> Result<Keys, Exhausted> {
        let Self { graph, counts, region, meter } = self;
        let mut row = vec![0_u64; 1 + counts.len().div_ceil(64)];
        let mut sets = RowTable::new(row.len());
        sets.add(&row, meter.budget)?;
        // For each place, each first number that is too few, and the end of those that follow it.
        let mut too_few = vec![BTreeMap::<usize, usize>::new(); zones.len()];
        let mut next = 0;
        while next < sets.len() {
            let set = sets.row(next as u32).to_vec();
            let is_shut = |&&door: &&u32| {
                counts[door as usize] > 0 && set[1 + door as usize / 64] >> (door % 64) & 1 == 0
            };
            region.restart(graph.starts());
            region
                .spread(meter, |passage| !passage.guard.doors.iter().any(|door| is_shut(&door)))?;
            let mut end = usize::MAX;
            for passage in region.refused() {
                row.copy_from_slice(&set);
                for &door in passage.guard.doors.iter().filter(is_shut) {
                    row[0] += counts[door as usize] as u64;
                    row[1 + door as usize / 64] |= 1 << (door % 64);
                }
                end = end.min(row[0] as usize);
                sets.insert(&row, meter.budget)?;
            }
            meter.progress(zones.len(), "sets of doors", next)?;
            for (too_few, _) in too_few.iter_mut().zip(zones).filter(|place| !region.has(*place.1))
            {
                let known = too_few.entry(set[0] as usize).or_default();
                *known = end.max(*known);
            }
            next += 1;
        }
        let least = |spans: BTreeMap<usize, usize>| {
            let least = spans
                .into_iter()
                .fold(0, |least, (first, end)| if first <= least { least.max(end) } else { least });
            (least < usize::MAX).then_some(least)
        };
        Ok(too_few.into_iter().map(least).collect())
    }
}
