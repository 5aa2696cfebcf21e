//! Where the walks from a state get to, and the keys in the order that they come within reach.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Goal, Model, ModelState, Need, Passage, Spot, feature, mark};

use super::engine::{Engine, Manner};
use super::frontier::Frontier;
use super::hope::Aim;
use super::links::places;
use super::space::Reached;

/// How many states are looked at for a picture of where a walker is trapped.
const STATES_TO_SHADE: usize = 2_000;

/// What must be settled. Of all else, a [`Reached`] has what was met on the way.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wanted<'a> {
    Places(&'a [Spot]),
    /// Every place and every door.
    Everything,
}

/// What the walks from a state reach. `is_lost` promises that none of them meets the goal.
pub(crate) fn reach(
    level: &Model,
    from: &ModelState,
    wanted: Wanted,
    is_lost: bool,
    budget: &Budget,
) -> Result<Reached, Exhausted> {
    let mut reached = Reached {
        entered: budget.filled(false, level.marks.len())?,
        landed: budget.filled(false, level.marks.len())?,
        doors: budget.filled(false, level.doors.len())?,
    };
    from.walkers.iter().for_each(|&spot| reached.landed[spot as usize] = true);
    for &key in &from.taken {
        let spot = level.keys[key as usize].spot as usize;
        reached.entered[spot] |= reached.landed[spot];
    }
    if level.is_finished(from) {
        return Ok(reached);
    }
    let meter = &mut budget.checked_meter()?;
    let mut engine = Engine::new(level, from, budget)?;
    engine.space.reached = Some(reached);
    if is_lost {
        engine.aim_at(Aim::Places(places(level).collect()));
        let mut frontier = Frontier::new(engine.first);
        while let Some(number) = frontier.pop().filter(|_| frontier.nodes.len() < STATES_TO_SHADE) {
            engine.expand(&mut frontier, number, Manner::EVERY_STEP, meter)?;
        }
    }

    let manner = Manner { uses_pockets: is_lost || level.goal == Goal::Exit, ..Manner::GREEDY };
    let mut left = still_wanted(&engine, wanted);
    engine.aim_at(Aim::Places(left.clone()));
    let way_out = if manner.uses_pockets && !left.is_empty() {
        engine.leave_pockets(engine.first, meter)?
    } else {
        Some(Vec::new())
    };
    if let Some(way_out) = way_out {
        let mut frontier = Frontier::new(engine.space.follow(engine.first, &way_out, budget)?);
        // To take aim again costs a pass over the level, so as much work comes between two.
        let mut until_next_aim = level.marks.len();
        while let Some(number) = frontier.pop().filter(|_| !left.is_empty()) {
            if !frontier.nodes[number as usize].is_goal {
                engine.expand(&mut frontier, number, manner, meter)?;
            }
            until_next_aim -= 1;
            if until_next_aim == 0 {
                until_next_aim = level.marks.len();
                let before = std::mem::replace(&mut left, still_wanted(&engine, wanted));
                if left != before {
                    engine.aim_at(Aim::Places(left.clone()));
                }
            }
        }
    }
    Ok(engine.space.reached.expect("it was set above"))
}

fn still_wanted(engine: &Engine, wanted: Wanted) -> Vec<Spot> {
    let level = engine.space.level;
    let reached = engine.space.reached.as_ref().expect("the steps are noted");
    let is_new = |&spot: &Spot| {
        let must_enter = level.has(spot, mark::KEY) || level.mechanics.has(spot, feature::RESETS);
        if must_enter { !reached.entered[spot as usize] } else { !reached.has(spot) }
    };
    // The doors of a grid are places.
    let has_new_door = |spot: Spot| {
        let mut doors = level.passages(spot).flat_map(|passage| passage.doors);
        level.grid().is_none() && doors.any(|&door| !reached.doors[door as usize])
    };
    let is_new_door = |spot: Spot| {
        let grid = level.grid().filter(|_| level.has(spot, mark::DOOR));
        grid.is_some_and(|grid| !reached.doors[*grid.door_at(spot) as usize])
    };
    match wanted {
        Wanted::Places(places) => places.iter().copied().filter(is_new).collect(),
        Wanted::Everything => places(level)
            .filter(|&spot| is_new(&spot) || has_new_door(spot) || is_new_door(spot))
            .collect(),
    }
}

/// The indices of the keys of each sphere. Blocks are no obstacle, a slide may stop anywhere, a toll
/// only looks, and every plate is taken in the walker's favour.
pub(crate) fn spheres(level: &Model, budget: &Budget) -> Result<Vec<Vec<u32>>, Exhausted> {
    let mut meter = budget.checked_meter()?;
    let mut is_entered = budget.filled(false, level.marks.len())?;
    let mut has_stood = budget.filled(false, level.marks.len())?;
    let mut held = vec![0; level.kinds.len()];
    let mut spheres = Vec::new();
    let mut standing = level.starts.clone();
    let mut entered = level.starts.clone();
    let mut refused: Vec<Passage> = Vec::new();
    loop {
        let has = |need: &Need| held.get(need.kind as usize).is_none_or(|&held| held >= need.count);
        let is_open = |passage: Passage| {
            let needs = passage.doors.iter().flat_map(|&door| level.needs(door));
            needs.chain(level.toll(passage)).all(has)
                && (level.logic.conditions())
                    .holds_but_for_not(passage.when, &|test| has(&test.need()))
        };
        let mut pending = std::mem::take(&mut refused);
        while !pending.is_empty() || !standing.is_empty() {
            meter.spend(16)?;
            for spot in standing.drain(..) {
                let is_stopped = level.goal == Goal::Exit
                    && level.has(spot, mark::EXIT)
                    && !level.mechanics.has(spot, feature::ICE);
                if !std::mem::replace(&mut has_stood[spot as usize], true) && !is_stopped {
                    pending.extend(level.passages(spot));
                }
            }
            match pending.pop() {
                Some(passage) if is_open(passage) => {
                    entered.extend((!level.keys_at(passage.to).is_empty()).then_some(passage.to));
                    standing.push(level.landing(passage.to));
                }
                passage => refused.extend(passage),
            }
        }
        let new =
            entered.drain(..).filter(|&it| !std::mem::replace(&mut is_entered[it as usize], true));
        let keys: Vec<u32> = new.flat_map(|spot| level.keys_at(spot)).collect();
        if keys.is_empty() {
            return Ok(spheres);
        }
        for &key in &keys {
            held[level.kind_of(key) as usize] += 1;
        }
        spheres.push(keys);
    }
}
