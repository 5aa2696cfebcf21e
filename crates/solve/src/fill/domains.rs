//! Which items may lie in each location, and the impossible requests that this alone shows.

use std::sync::OnceLock;

use moonring_core::Exhausted;
use moonring_core::text::{counted, listed, quoted};
use moonring_level::model::{KindSet, Pile};
use rustc_hash::FxHashSet;

use super::answer::{Cause, Obstacle};
use super::matching::{self, Shortage};
use super::proof::{MARKER, Unclocked};
use super::world::{Placement, World};
use crate::audit::Options;
use crate::circuit::{Flood, Work};

/// How many names a message lists.
const MOST_NAMES: usize = 8;

#[derive(Debug)]
pub(super) struct Domains {
    /// For each location, the items that a good seed may have there, "empty" among them.
    pub(super) admitted: Vec<KindSet>,
    /// One placement that keeps to them.
    pub(super) example: Placement,
    /// The trap that every placement has, if any, once a seed has had cause to look for it.
    pub(super) incurable_trap: OnceLock<Option<Obstacle>>,
}

impl Domains {
    /// Unless `must_reach_items`, only the goal has to be within reach.
    pub(super) fn new(
        world: &World,
        must_reach_items: bool,
        work: &mut Work,
    ) -> Result<Result<Self, Obstacle>, Exhausted> {
        let mut flood = Flood::new(&world.circuit);
        let placed = world.placed();
        let mut assumed = world.total(&world.free_items());
        flood_assuming(world, &mut flood, &placed, &assumed);
        if let Some(obstacle) = out_of_reach(world, &flood, must_reach_items) {
            return Ok(Err(obstacle));
        }

        let mut admitted = by_the_rules(world, work)?;
        let mut free_items = world.free_items();
        free_items.dedup();
        for item in free_items {
            work.flood(&world.circuit)?;
            let gains = &world.gains[item as usize];
            for gain in gains {
                assumed[gain.counter as usize] -= gain.amount;
            }
            flood_assuming(world, &mut flood, &placed, &assumed);
            for gain in gains {
                assumed[gain.counter as usize] += gain.amount;
            }
            if must_reach_items || !flood.has_goal() {
                let behind_it =
                    (0..placed.len()).filter(|&at| placed[at] != item && !flood.has(at));
                behind_it.for_each(|location| admitted[location].set(item, false));
            }
        }
        Ok(match matching::find(world, &admitted, &[], work)? {
            Ok(example) => Ok(Self { admitted, example, incurable_trap: OnceLock::new() }),
            Err(shortage) => Err(explain(world, &admitted, &shortage)),
        })
    }
}

fn flood_assuming(world: &World, flood: &mut Flood, placement: &[u32], assumed: &[u32]) {
    flood.restart(&world.start);
    flood.add_all(assumed);
    flood.spread(world.pickups(placement, &world.start));
}

/// What a flood shows that began with all the free items in hand.
fn out_of_reach(world: &World, flood: &Flood, must_reach_items: bool) -> Option<Obstacle> {
    let items = counted(world.copies(), "item");
    let reached = (0..world.locations()).filter(|&location| flood.has(location)).count();
    if world.copies() > world.locations() {
        let locations = counted(world.locations(), "location");
        let message = format!("there are more items than locations: {items} for {locations}");
        return Some(Obstacle::new(Cause::TooFewLocations, message));
    }
    let is_behind = |&location: &usize| !flood.has(location);
    if let Some(location) =
        world.occupied(&world.placed()).find(is_behind).filter(|_| must_reach_items)
    {
        let message = format!(
            "{} is placed at {}, which is out of reach even with all the items that are not placed",
            quoted(&world.pool.items[world.placed()[location] as usize].name),
            place(world, location),
        );
        return Some(Obstacle::new(Cause::Rule, message));
    }
    if must_reach_items && world.copies() > reached {
        let message = format!(
            "there are more items than locations within reach: {items}, and even with all of them \
             in hand only {reached} of the {} can be reached; the others are {}",
            counted(world.locations(), "location"),
            places(world, (0..world.locations()).filter(is_behind)),
        );
        return Some(Obstacle::new(Cause::TooFewLocations, message));
    }
    let message = "the goal is out of reach even with all the items that are not placed in hand";
    (!flood.has_goal()).then(|| Obstacle::new(Cause::Unwinnable, message.to_owned()))
}

/// What the pool's rules let lie in each location.
fn by_the_rules(world: &World, work: &mut Work) -> Result<Vec<KindSet>, Exhausted> {
    let early = early_locations(world, work)?;
    let mut all = Vec::new();
    for (location, is_early) in world.pool.locations.iter().zip(early) {
        work.spend(world.pool.items.len())?;
        let fits = |&number: &u32| {
            let item = &world.pool.items[number as usize];
            location.placed.is_none_or(|placed| placed == number)
                && if item.is_needed { !location.is_excluded } else { !location.is_priority }
                && (is_early || !item.is_early)
        };
        let empty = (location.placed.is_none() && !location.is_priority).then(|| world.empty());
        all.push(location.admits.iter().filter(fits).chain(empty).collect());
    }
    Ok(all)
}

/// For each location, whether some walk gets there with nothing from the pool but the starting
/// items. A flood may be too hopeful, so this takes an audit, and is left out if no item is early.
fn early_locations(world: &World, work: &Work) -> Result<Vec<bool>, Exhausted> {
    let pool = &world.pool;
    if !pool.items.iter().any(|item| item.is_early) {
        return Ok(vec![true; world.locations()]);
    }
    let mut level = pool.level.clone();
    let sealed = level.add_sealed_place();
    let copies =
        (0..).zip(&pool.items).flat_map(|it| std::iter::repeat_n(it.0, it.1.count as usize));
    level.move_keys(pool.keys(copies.map(|item| (sealed, item))));
    // With one on the start, the markers add nothing to the goal `keys`.
    let spots = pool.locations.iter().map(|location| location.spot).chain([level.starts[0]]);
    let markers = spots.map(|spot| Pile { spot, kind: MARKER, count: 1 });
    let marked = level.with_keys(&level.piles().chain(markers).collect::<Vec<_>>());
    let marked = marked.map_err(|_| Exhausted::Memory)?;
    let options = Options::new().with_quick(true);
    let audit = Unclocked::longest(work.meter.budget).audit(&options, &marked)?;
    let unreached = audit.unreachable_keys().map_err(|_| Exhausted::Time)?;
    let late: FxHashSet<_> =
        unreached.iter().map(|key| marked.keys[key.index as usize].spot).collect();
    Ok(pool.locations.iter().map(|location| !late.contains(&location.spot)).collect())
}

fn explain(world: &World, admitted: &[KindSet], shortage: &Shortage) -> Obstacle {
    let names = |items: &[u32]| {
        listed(
            items.iter().map(|&item| quoted(&world.pool.items[item as usize].name).clone()),
            MOST_NAMES,
        )
    };
    let copies = |items: &[u32]| -> usize {
        items.iter().map(|&item| world.pool.items[item as usize].count as usize).sum()
    };
    let to_place = (0..world.empty()).filter(|&item| world.pool.items[item as usize].count > 0);
    let (fitting, mut others): (Vec<u32>, Vec<u32>) =
        to_place.partition(|&item| shortage.items.contains(item));
    let homes = |items: &[u32]| -> Vec<usize> {
        let admits_any = |&at: &usize| items.iter().any(|&item| admitted[at].contains(item));
        (0..admitted.len()).filter(admits_any).collect()
    };
    let message = if let Some(location) = admitted.iter().position(KindSet::is_empty) {
        match world.pool.locations[location].placed {
            Some(item) => format!(
                "{} is placed at {}, where `only`, `never`, `early`, `excluded` or `priority` forbids it",
                names(&[item]),
                place(world, location),
            ),
            None => format!(
                "{} is a priority location, but no needed item may lie there and be within reach",
                place(world, location),
            ),
        }
    } else if shortage.items.contains(world.empty()) {
        // One item alone makes the plainest message.
        if let Some(&item) = others.iter().find(|&&item| homes(&[item]).len() < copies(&[item])) {
            others = vec![item];
        }
        let homes = homes(&others);
        format!(
            "{} ({}) can go to only {} that the rules allow and that can be reached without the \
             item itself: {}",
            counted(copies(&others), "item"),
            names(&others),
            counted(homes.len(), "location"),
            places(world, homes.into_iter()),
        )
    } else {
        format!(
            "{} must each get an item ({}), but only {} may lie there: {}",
            counted(shortage.locations.len(), "location"),
            places(world, shortage.locations.iter().copied()),
            counted(copies(&fitting), "item"),
            names(&fitting),
        )
    };
    Obstacle::new(Cause::Rule, format!("a rule cannot be met: {message}"))
}

fn place(world: &World, location: usize) -> String {
    world.pool.level.place(world.pool.locations[location].spot).to_string()
}

fn places(world: &World, locations: impl Iterator<Item = usize>) -> String {
    let place = |location| match world.pool.level.grid() {
        Some(_) => format!("({})", place(world, location)),
        None => place(world, location),
    };
    listed(locations.map(place), MOST_NAMES)
}
