//! What is within reach with some items in hand, for authors who keep a filler of their own.
//!
//! It is one [flood](crate::circuit::Flood). Where doors use up keys it is a flood for each set of doors
//! that the keys can pay for, so that one key does not open two doors in a row.

use std::sync::Arc;

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Budget, Error, Result};
use moonring_level::model::{KindSet, Need, Place, Spot};
use rustc_hash::FxHashSet;

use super::answer::PlacedItem;
use super::world::{Placement, World};
use crate::circuit::{Flood, Gain, Gate, Moment, NO_GATE};

/// Once the sets of doors, times the size of a flood, are more than this, spent keys are taken as kept.
const MOST_WORK: usize = 1 << 22;

/// The places and locations that are within reach with some items: see
/// [`Filler::reach`](super::Filler::reach).
#[derive(Clone, Debug)]
pub struct Reach {
    world: Arc<World>,
    /// For each gate of the circuit.
    is_on: Vec<bool>,
}

impl Reach {
    /// The cells or rooms, in reading order or by room.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let spots = 0..self.world.circuit.gate_of.len() as Spot;
        spots.filter(|&spot| self.has(spot)).map(|spot| self.world.pool.level.place(spot))
    }

    /// The locations, in the order of the pool.
    pub fn locations(&self) -> impl Iterator<Item = Place> {
        let spots = self.world.pool.locations.iter().map(|location| location.spot);
        spots.filter(|&spot| self.has(spot)).map(|spot| self.world.pool.level.place(spot))
    }

    /// Whether a place is among them.
    #[must_use]
    pub fn contains(&self, place: &Place) -> bool {
        self.world.pool.level.spot(place).is_some_and(|spot| self.has(spot))
    }

    /// Whether the goal is within reach.
    #[must_use]
    pub fn has_goal(&self) -> bool {
        self.is_on[self.world.circuit.goal as usize]
    }

    fn has(&self, spot: Spot) -> bool {
        let gate = self.world.circuit.gate_of[spot as usize];
        gate != NO_GATE && self.is_on[gate as usize]
    }

    pub(super) fn new(
        world: &Arc<World>,
        holding: &[(&str, u32)],
        placed: &[PlacedItem],
    ) -> Result<Self> {
        let keys = keys_in_hand(world, holding)?;
        let spare = spare_keys(world, &keys);
        let larger = (!spare.is_empty()).then(|| -> Result<_> {
            Ok(Arc::new(World::new(world.pool.with_spare_keys(&spare)?, &Budget::new())?))
        });
        let larger = larger.transpose()?;
        let world = larger.as_ref().unwrap_or(world);
        let mut from = world.start.clone();
        for &(name, count) in &keys {
            let gains = world.counter(name).into_iter().flat_map(|kind| {
                let is_key = (kind as usize) < world.pool.level.key_kinds;
                world.circuit.gains(Need { kind, count }).take(1 + usize::from(is_key))
            });
            for Gain { counter, amount } in gains {
                from.held[counter as usize] = from.held[counter as usize].saturating_add(amount);
            }
        }
        from.note_absences(&world.circuit, &world.pool.level);
        let is_on = flood(world, &placement(world, placed)?, &from);
        Ok(Self { world: Arc::clone(world), is_on })
    }
}

/// The name of each kind or flag that some items give, with how many.
fn keys_in_hand<'a>(world: &'a World, holding: &[(&'a str, u32)]) -> Result<Vec<(&'a str, u32)>> {
    let level = &world.pool.level;
    let mut keys = Vec::new();
    for &(name, count) in holding {
        if let Some(item) = world.item(name) {
            let gives = world.pool.items[item as usize].gives.iter();
            keys.extend(gives.map(|it| (level.kind_name(it.kind), it.count.saturating_mul(count))));
        } else if world.counter(name).is_some() || is_in_conditions(world, name) {
            keys.push((name, count));
        } else {
            let items = world.pool.items.iter().map(|item| &*item.name);
            let hint = suggestion(name, items.chain(level.key_kinds()).chain(level.flags()));
            let cause = "is neither an item, a kind of key nor a flag";
            return Err(Error::invalid(format!("{} {cause}{hint}", quoted(name))));
        }
    }
    keys.sort_unstable();
    keys.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 = earlier.1.saturating_add(if is_same { later.1 } else { 0 });
        is_same
    });
    Ok(keys)
}

fn is_in_conditions(world: &World, name: &str) -> bool {
    world.pool.level.logic.conditions().names.binary_search_by(|it| (**it).cmp(name)).is_ok()
}

/// The keys in hand that the level and the pool do not have. A condition is read with what there
/// is, so it must be read again to see them.
fn spare_keys<'a>(world: &World, keys: &[(&'a str, u32)]) -> Vec<(&'a str, u32)> {
    let spare = |&(name, count): &(&'a str, u32)| {
        let supply = world.counter(name).and_then(|kind| world.supplies.get(kind as usize));
        let spare = count.saturating_sub(supply.copied().unwrap_or(0));
        (spare > 0 && is_in_conditions(world, name)).then_some((name, spare))
    };
    keys.iter().filter_map(spare).collect()
}

fn placement(world: &World, placed: &[PlacedItem]) -> Result<Placement> {
    let mut placement = world.placed();
    for PlacedItem { at, item } in placed {
        let gate = world.pool.level.spot(at).map(|spot| world.circuit.gate_of[spot as usize]);
        let location = gate.and_then(|gate| placement.get_mut(gate as usize));
        let location = location.ok_or_else(|| Error::invalid(format!("{at} is not a location")))?;
        *location = world.item(item).ok_or_else(|| {
            let hint = suggestion(item, world.pool.items.iter().map(|item| &*item.name));
            Error::invalid(format!("there is no item {}{hint}", quoted(item)))
        })?;
    }
    Ok(placement)
}

/// For each gate, whether it is on for some choice of the doors to pay for.
fn flood(world: &World, placement: &[u32], from: &Moment) -> Vec<bool> {
    let circuit = &world.circuit;
    let gates = 0..circuit.thresholds.len() as Gate;
    let mut first = Flood::new(circuit);
    first.restart(from);
    circuit.paid_doors.iter().for_each(|door| first.bar(door.is_affordable));
    let mut is_on = vec![false; gates.len()];
    let mut seen = FxHashSet::default();
    let mut pending = vec![(first, KindSet::default())];
    while let Some((mut flood, opened)) = pending.pop() {
        flood.spread(world.pickups(placement, from));
        let is_given_up = seen.len() * circuit.size() > MOST_WORK;
        if is_given_up {
            world.flood(&mut flood, placement, from);
        }
        is_on.iter_mut().zip(gates.clone()).for_each(|(on, gate)| *on |= flood.is_on(gate));
        if is_given_up {
            break;
        }
        for (number, door) in (0..).zip(&circuit.paid_doors) {
            let mut more = opened.clone();
            if flood.can_open(door, &world.pool.level)
                && more.insert(number)
                && seen.insert(more.clone())
            {
                let mut next = flood.clone();
                next.open(door, &world.pool.level);
                pending.push((next, more));
            }
        }
    }
    is_on
}
