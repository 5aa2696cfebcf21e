//! A pool together with its level, with numbers in place of names.

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Area, Item, Listing, Location, Pool};
use crate::model::{Key, KindSet, Model, Need, Pile, Place, Shape, Spot, feature, mark};

/// The most keys that all the items of a pool may give.
const MOST_KEYS: u64 = 1 << 22;
/// The most that the number of locations, times that of different items, may be.
const MOST_PAIRS: usize = 1 << 26;

/// A pool that fits its level.
#[derive(Clone, Debug)]
pub struct BoundPool {
    /// The level with all of the pool on its start. Its kinds and conditions are those of every
    /// seed, so [`Model::move_keys`] makes one of it.
    pub level: Model,
    /// The keys that are in the same place in every seed, with those of the starting items.
    pub fixed_keys: Vec<Key>,
    /// In the order of the pool.
    pub locations: Vec<BoundLocation>,
    /// In the order of the pool.
    pub items: Vec<BoundItem>,
}

/// A place that can hold one item.
#[derive(Clone, Debug)]
pub struct BoundLocation {
    /// Where it is.
    pub spot: Spot,
    /// The region of its room.
    pub region: Option<String>,
    /// The items that `only` and `never` let lie there.
    pub admits: KindSet,
    /// The item that stays there.
    pub placed: Option<u32>,
    /// Whether it must not get a needed item.
    pub is_excluded: bool,
    /// Whether it must get one.
    pub is_priority: bool,
}

/// All the copies of an item.
#[derive(Clone, Debug)]
pub struct BoundItem {
    /// What the pool calls it.
    pub name: String,
    /// The keys of one copy.
    pub gives: Vec<Need>,
    /// How many copies lie in locations: all but those that the player starts with.
    pub count: u32,
    /// Whether it must be within reach with nothing from the pool.
    pub is_early: bool,
    /// Whether a condition, a door, a toll or the goal asks for something that it gives.
    pub is_needed: bool,
}

impl BoundPool {
    /// Takes the kinds that the pool gives out of its locations.
    ///
    /// # Errors
    /// If the pool names a place, a tag or a region that is not there, or is past the limits.
    pub fn new(level: &Model, pool: &Pool) -> Result<Self> {
        match &pool.0 {
            Some(listing) => bind(level, listing),
            None => bind(level, &own_keys(level)),
        }
    }

    /// The same pool in a level that has so many more keys of these kinds, which lie nowhere.
    ///
    /// # Errors
    /// If they are too many.
    pub fn with_spare_keys(&self, spare: &[(&str, u32)]) -> Result<Self> {
        if spare.iter().map(|keys| u64::from(keys.1)).sum::<u64>() > MOST_KEYS {
            return Err(Error::too_large(format!(
                "too many keys in hand; the limit is {MOST_KEYS}"
            )));
        }
        let old = &self.level;
        let spare = spare.iter().map(|&(kind, count)| Pile { spot: old.starts[0], kind, count });
        let level = old.with_keys(&old.piles().chain(spare).collect::<Vec<_>>())?;
        let numbers: FxHashMap<&str, u32> = level.key_kinds().zip(0..).collect();
        let mut fixed_keys = self.fixed_keys.clone();
        let mut items = self.items.clone();
        let gifts = items.iter_mut().flat_map(|item| &mut item.gives).map(|need| &mut need.kind);
        for kind in fixed_keys.iter_mut().map(|key| &mut key.kind).chain(gifts) {
            *kind = numbers[old.kind_name(*kind)];
        }
        Ok(Self { level, fixed_keys, locations: self.locations.clone(), items })
    }

    /// The keys of a seed in which each of these items lies at its spot.
    pub fn keys(&self, items: impl IntoIterator<Item = (Spot, u32)>) -> Vec<Key> {
        let mut keys = self.fixed_keys.clone();
        for (spot, item) in items {
            for need in &self.items[item as usize].gives {
                let key = Key { spot, kind: need.kind };
                keys.extend(std::iter::repeat_n(key, need.count as usize));
            }
        }
        keys
    }
}

/// The keys that stand for an editor's switches are part of the level, and stay.
fn own_keys(level: &Model) -> Listing {
    let mut held: BTreeMap<Spot, BTreeMap<&str, u32>> = BTreeMap::new();
    for key in level.keys.iter().filter(|key| !level.kinds[key.kind as usize].look.is_switch) {
        *held.entry(key.spot).or_default().entry(level.kind_name(key.kind)).or_default() += 1;
    }
    let mut copies: BTreeMap<_, u32> = BTreeMap::new();
    for gives in held.values() {
        *copies.entry(gives.clone()).or_default() += 1;
    }
    let spots: BTreeSet<Spot> = held.keys().chain(&level.slots).copied().collect();

    let item = |(gives, count): (BTreeMap<&str, u32>, u32)| {
        let words = gives.iter().map(|(&kind, &count)| match count {
            1 => kind.to_owned(),
            _ => format!("{count} {kind}"),
        });
        let name = words.collect::<Vec<_>>().join(" + ");
        let gives = gives.into_iter().map(|(kind, count)| (kind.to_owned(), count)).collect();
        Item { name, gives, count, ..Item::default() }
    };
    Listing {
        locations: spots.into_iter().map(|spot| Location::plain(level.place(spot), 0)).collect(),
        items: copies.into_iter().map(item).collect(),
        ..Listing::default()
    }
}

fn bind(level: &Model, listing: &Listing) -> Result<BoundPool> {
    check_size(listing)?;
    check_areas(level, listing)?;
    let locations = bind_locations(level, listing)?;
    let is_location: FxHashSet<Spot> = locations.iter().map(|location| location.spot).collect();
    let given: FxHashSet<&str> =
        listing.items.iter().flat_map(|item| &item.gives).map(|gift| &*gift.0).collect();

    let start = level.starts[0];
    let stays = |pile: &Pile| !is_location.contains(&pile.spot) || !given.contains(pile.kind);
    let staying: Vec<Pile> = level.piles().filter(stays).collect();
    let mut piles = staying.clone();
    for item in &listing.items {
        let gifts = item.gives.iter();
        piles.extend(gifts.map(|gift| Pile {
            spot: start,
            kind: &gift.0,
            count: gift.1 * item.count,
        }));
    }
    let mut filled = level.with_keys(&piles).map_err(|error| blame_item(level, listing, error))?;

    let numbers: FxHashMap<&str, u32> = filled.key_kinds().zip(0..).collect();
    let needed = needed_kinds(&filled);
    let bind_item = |item: &Item| {
        let need = |gift: &(String, u32)| Need { kind: numbers[&*gift.0], count: gift.1 };
        let kinds: Vec<Need> = item.gives.iter().map(need).collect();
        let is_needed = kinds.iter().any(|need| needed.contains(need.kind));
        let name = item.name.clone();
        BoundItem { name, gives: kinds, count: item.count, is_early: item.is_early, is_needed }
    };
    let items = listing.items.iter().map(bind_item).collect();
    let keys = |pile: &Pile| {
        std::iter::repeat_n(Key { spot: pile.spot, kind: numbers[pile.kind] }, pile.count as usize)
    };
    let fixed_keys = staying.iter().flat_map(keys).collect();
    let remarks = near_misses(level, &filled, &given, &needed);

    filled.remarks.extend(remarks);

    let mut pool = BoundPool { level: filled, fixed_keys, locations, items };
    pool.fixed_keys = pool.keys(listing.start_with.iter().map(|&item| (start, item as u32)));
    listing.start_with.iter().for_each(|&item| pool.items[item].count -= 1);
    Ok(pool)
}

fn check_size(listing: &Listing) -> Result<()> {
    let mut keys: u64 = 0;
    for (index, item) in listing.items.iter().enumerate() {
        let each: u64 = item.gives.iter().map(|gift| u64::from(gift.1)).sum();
        keys = keys.saturating_add(each.max(1).saturating_mul(item.count.into()));
        let cause = if keys > MOST_KEYS {
            format!("the items give too many keys; the limit is {MOST_KEYS} in all")
        } else if index * (listing.locations.len() + listing.placed.len()) > MOST_PAIRS {
            format!("there are too many locations times different items; the limit is {MOST_PAIRS}")
        } else {
            continue;
        };
        return Err(listing.place(Error::too_large(cause), item.offset));
    }
    Ok(())
}

fn regions(level: &Model) -> &BTreeMap<Spot, String> {
    static NONE: BTreeMap<Spot, String> = BTreeMap::new();
    match &level.shape {
        Shape::Graph(graph) => &graph.regions,
        Shape::Grid(_) => &NONE,
    }
}

fn check_areas(level: &Model, listing: &Listing) -> Result<()> {
    let tags = listing.locations.iter().flat_map(|location| &location.tags);
    let known: FxHashSet<&str> = tags.chain(regions(level).values()).map(String::as_str).collect();
    let mut areas = listing.items.iter().flat_map(|item| item.only.iter().chain(&item.never));
    let Some(area) = areas.find(|area| !known.contains(&*area.name)) else { return Ok(()) };
    let hint = suggestion(&area.name, known);
    let cause = format!("{} is neither a location's tag nor a region{hint}", quoted(&area.name));
    Err(listing.fault(cause, area.offset))
}

/// A place under `placed` is a location, be it listed as one or not.
fn bind_locations(level: &Model, listing: &Listing) -> Result<Vec<BoundLocation>> {
    let mut locations = Vec::new();
    let mut numbers: FxHashMap<&Place, usize> = FxHashMap::default();
    for location in &listing.locations {
        numbers.insert(&location.at, locations.len());
        locations.push(bind_location(level, listing, location)?);
    }
    for placed in &listing.placed {
        let number = *numbers.entry(&placed.at).or_insert(locations.len());
        if number == locations.len() {
            let location = Location::plain(placed.at.clone(), placed.offset);
            locations.push(bind_location(level, listing, &location)?);
        }
        locations[number].placed = Some(placed.item as u32);
    }
    Ok(locations)
}

fn bind_location(level: &Model, listing: &Listing, location: &Location) -> Result<BoundLocation> {
    let spot = spot_of(level, &location.at).map_err(|why| listing.fault(why, location.offset))?;
    let region = regions(level).get(&spot).cloned();
    let is_in =
        |area: &Area| Some(&area.name) == region.as_ref() || location.tags.contains(&area.name);
    let admits = |item: &Item| {
        (item.only.is_empty() || item.only.iter().any(is_in)) && !item.never.iter().any(is_in)
    };
    let admits = (0..).zip(&listing.items).filter(|it| admits(it.1)).map(|it| it.0).collect();
    let Location { is_excluded, is_priority, .. } = *location;
    Ok(BoundLocation { spot, region, admits, placed: None, is_excluded, is_priority })
}

/// The spot of a location, or why no item can lie there.
fn spot_of(level: &Model, at: &Place) -> Result<Spot, String> {
    match (&level.shape, at) {
        (Shape::Graph(graph), Place::Room(name)) => level.spot(at).ok_or_else(|| {
            let hint = suggestion(name, graph.names.iter().map(String::as_str));
            format!("the level has no room {}{hint}", quoted(name))
        }),
        (Shape::Graph(_), Place::Cell(..)) => {
            Err("the level is a graph, so a location is a room's name".to_owned())
        }
        (Shape::Grid(_), Place::Room(_)) => {
            Err("the level is a grid, so a location is [row, column], counted from 0".to_owned())
        }
        (Shape::Grid(grid), Place::Cell(row, column)) => {
            let what = match level.spot(at) {
                None => format!("outside the level, which is {}x{}", grid.rows, grid.columns),
                Some(spot) if level.has(spot, mark::WALL) => "a wall".to_owned(),
                Some(spot) if level.twin(spot).is_some() => "a portal".to_owned(),
                Some(spot) => return Ok(spot),
            };
            Err(format!("[{row}, {column}] is {what}; a pool counts rows and columns from 0"))
        }
    }
}

/// Places an error about a kind at the first item that gives what the level has another use for.
fn blame_item(level: &Model, listing: &Listing, error: Error) -> Error {
    let is_at_fault = |item: &&Item| {
        let is_new = |gift: &&(String, u32)| !level.key_kinds().any(|kind| kind == gift.0);
        item.gives.iter().filter(is_new).any(|gift| error.message().contains(&*quoted(&gift.0)))
    };
    let offset = listing.items.iter().find(is_at_fault).map_or(0, |item| item.offset);
    listing.place(error, offset)
}

/// The kinds that a condition, a door, a toll or the goal asks for.
fn needed_kinds(level: &Model) -> KindSet {
    let names = &level.logic.conditions().names;
    let is_asked = |&kind: &u32| {
        level.goal.needs_keys() || names.binary_search(&level.kinds[kind as usize].name).is_ok()
    };
    let by_doors = (0..level.doors.len() as u32).flat_map(|door| level.needs(door));
    let tolled = level.mechanics.uses(feature::TOLL).then_some(0..level.marks.len() as Spot);
    let passages = tolled.into_iter().flatten().filter(|&spot| !level.has(spot, mark::WALL));
    let by_tolls = passages.flat_map(|spot| level.passages(spot)).flat_map(|it| level.toll(it));
    let paid = by_doors.chain(by_tolls).map(|need| need.kind);
    (0..level.key_kinds as u32).filter(is_asked).chain(paid).collect()
}

/// Remarks on the new kinds that nothing needs, and that look like one which the pool lacks.
fn near_misses(
    level: &Model,
    filled: &Model,
    given: &FxHashSet<&str>,
    needed: &KindSet,
) -> Vec<String> {
    const MOST: usize = 100;
    let known: FxHashSet<&str> = level.kinds.iter().map(|kind| &*kind.name).collect();
    let unused = (0..).zip(filled.key_kinds()).filter(|kind| !needed.contains(kind.0));
    let remark = |(_, name): (u32, &str)| {
        let others = level.kinds.iter().map(|kind| &*kind.name);
        let hint = suggestion(name, others.filter(|other| !given.contains(other)));
        let remark = format!("the pool gives {}, which the level has no use for", quoted(name));
        (!hint.is_empty()).then(|| remark + &hint)
    };
    unused.filter(|kind| !known.contains(kind.1)).take(MOST).filter_map(remark).collect()
}
