//! From one bad placement to all that are bad for the same reason.
//!
//! A flood that fails still fails if the player is *granted* all the copies of some items. Then it
//! does not matter where those lie, nor what lies beyond the flood. It fails in every placement
//! whose locations within the flood hold what they do now, a granted item, or nothing.
//!
//! For a trap the walk must stay legal too. So the locations that it enters keep their items, but
//! for *harmless* ones, which no `not` and no goal looks at: such an item may be added anywhere, and
//! taken away wherever a replay shows that the walk does without it.

use moonring_core::Exhausted;
use moonring_level::model::{KindSet, Model, Move, feature};

use super::proof::Prover;
use super::standard::Standard;
use super::walks::{self, StateSearch};
use super::world::World;
use crate::circuit::{Flood, Gain, Moment, Work};

/// A placement is bad if each of these locations holds one of the items that go with it.
pub(super) type Nogood = Vec<(usize, KindSet)>;

/// What is so in any bad placement: the items that nothing needs have no part in it.
pub(super) fn needed_items_stay(world: &World, placement: &[u32]) -> Nogood {
    let needed = (0..placement.len()).filter(|&location| world.is_needed(placement[location]));
    needed.map(|location| (location, KindSet::from_iter([placement[location]]))).collect()
}

/// The part of a nogood that says that a location is not empty.
pub(super) fn is_occupied(world: &World, location: usize) -> (usize, KindSet) {
    (location, (0..world.empty()).collect())
}

/// The nogood of a placement in which a flood misses the goal or an item, if it does.
pub(super) fn of_flood(
    world: &World,
    standard: &Standard,
    placement: &[u32],
    work: &mut Work,
) -> Result<Option<Nogood>, Exhausted> {
    let mut flood = Flood::new(&world.circuit);
    work.flood(&world.circuit)?;
    world.flood(&mut flood, placement, &world.start);
    let fewest = if standard.must_reach_items() { world.copies() } else { 0 };
    let falls_short = |flood: &Flood| {
        !flood.has_goal() || (0..placement.len()).filter(|&at| flood.has(at)).count() < fewest
    };
    let mut nogood = Vec::new();
    let granted = if falls_short(&flood) {
        grant(world, &mut flood, placement, &world.start, &falls_short, work)?
    } else if let Some(missed) = world.occupied(placement).find(|&at| fewest > 0 && !flood.has(at))
    {
        nogood.push(is_occupied(world, missed));
        grant(world, &mut flood, placement, &world.start, &|flood| !flood.has(missed), work)?
    } else {
        return Ok(None);
    };
    let reached = (0..placement.len()).filter(|&location| flood.has(location));
    nogood.extend(reached.map(|location| (location, with(&granted, placement[location]))));
    Ok(Some(nogood))
}

/// The nogood of a placement that the prover has just laid out, and that is lost after a walk.
/// `None` if no flood sees the loss.
pub(super) fn of_trap(
    world: &World,
    standard: &Standard,
    prover: &mut Prover,
    placement: &[u32],
    mut walk: Vec<Move>,
    work: &mut Work,
) -> Result<Option<Nogood>, Exhausted> {
    let level = &prover.level;
    // In another placement the same walk may lose sooner, and that step must not be accepted.
    // And on ice, one more key may carry the walker further.
    if level.mechanics.uses(feature::ICE)
        || walks::steps(level, &walk).any(|ends| standard.accepts(level, ends))
    {
        return Ok(None);
    }
    let search = StateSearch { world, level, standard, is_greedy: true };
    let Some(lost) = walks::replay(level, &walk) else { return Ok(None) };
    let Some(further) = walks::until_plainly_lost(&search, placement, lost, work)? else {
        return Ok(None);
    };
    walk.extend(further);
    let Some(lost) = walks::replay(level, &walk) else { return Ok(None) };
    let lost = Moment::of(&world.circuit, level, &lost);
    let entered = entered(world, level, &walk);

    let mut flood = Flood::new(&world.circuit);
    world.flood(&mut flood, placement, &lost);
    let granted = grant(world, &mut flood, placement, &lost, &|flood| !flood.has_goal(), work)?;
    let harmless = harmless_items(world);
    let addable: KindSet = granted.iter().filter(|&item| harmless.contains(item)).collect();

    let mut nogood = Vec::new();
    let mut fewer = placement.to_vec();
    for (location, &item) in placement.iter().enumerate() {
        if !entered[location] {
            nogood.extend(flood.has(location).then(|| (location, with(&granted, item))));
            continue;
        }
        let mut can_go = harmless.contains(item);
        if can_go && world.is_needed(item) {
            work.spend(64 * (walk.len() + prover.level.keys.len()))?;
            fewer[location] = world.empty();
            prover.lay_out(world.keys(&fewer));
            can_go = walks::replay(&prover.level, &walk).is_some();
            fewer[location] = if can_go { world.empty() } else { item };
        }
        nogood.push((
            location,
            if can_go { with(&addable, item) } else { KindSet::from_iter([item]) },
        ));
    }
    Ok(Some(nogood))
}

/// For each location, whether a walk may have entered it.
fn entered(world: &World, level: &Model, walk: &[Move]) -> Vec<bool> {
    let mut entered = vec![false; world.locations()];
    let mut spots = level.starts.clone();
    let mut state = level.start();
    for &step in walk {
        _ = level.advance_watched(&mut state, step, |entry, _| spots.push(entry.passage.to));
    }
    for spot in spots {
        if let Some(location) = entered.get_mut(world.circuit.gate_of[spot as usize] as usize) {
            *location = true;
        }
    }
    entered
}

/// The items that can neither shut a passage nor end a walk, with "empty".
fn harmless_items(world: &World) -> KindSet {
    let level = &world.pool.level;
    let mut risky = level.logic.conditions().kinds(level.win());
    risky.extend(world.circuit.absences.iter().map(|absence| absence.0.kind));
    let is_harmless = |&item: &u32| {
        let mut gains = world.gains[item as usize].iter();
        gains.all(|gain| !risky.contains(gain.counter) && !level.goal.needs_keys())
    };
    (0..=world.empty()).filter(is_harmless).collect()
}

/// Adds all the copies of each item to a flood, if it still `fails` with them. Gives those items,
/// with "empty".
fn grant<'a>(
    world: &'a World,
    flood: &mut Flood<'a>,
    placement: &[u32],
    from: &Moment,
    fails: &dyn Fn(&Flood) -> bool,
    work: &mut Work,
) -> Result<KindSet, Exhausted> {
    let mut granted = KindSet::from_iter([world.empty()]);
    let mut trial = Flood::new(&world.circuit);
    for (number, item) in (0..).zip(&world.pool.items) {
        work.spend(world.circuit.size() / 4)?;
        trial.copy_from(flood);
        for &gain in &world.gains[number as usize] {
            trial.add(Gain { amount: gain.amount * item.count, ..gain });
        }
        trial.spread(world.pickups(placement, from));
        if fails(&trial) {
            granted.insert(number);
            std::mem::swap(flood, &mut trial);
        }
    }
    Ok(granted)
}

fn with(items: &KindSet, item: u32) -> KindSet {
    let mut items = items.clone();
    items.insert(item);
    items
}
