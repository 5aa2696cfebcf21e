//! Why a step loses, in words.

use std::collections::VecDeque;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::{KindSet, ModelState, Passage};

use crate::reach::zone_graph::ZoneGraph;

/// The cause of a step between two states. `reached` says which zones are within reach after it.
pub(super) fn cause(
    graph: &ZoneGraph,
    before: &ModelState,
    passage: Passage,
    after: &ModelState,
    reached: &[bool],
    meter: &mut Meter,
) -> Result<String, Exhausted> {
    let level = graph.level;
    let paid = passage
        .doors
        .iter()
        .filter(|door| after.opened.contains(door) && !before.opened.contains(door));
    let paid = paid.flat_map(|&door| level.needs(door)).find(|&&need| level.is_spent(need));
    let (reward, doors) = nearest_reward(graph, after, reached, paid.map(|need| need.kind), meter)?;
    if let Some(need) = paid {
        let name = level.kind_name(need.kind);
        let keys = (0..)
            .zip(&level.keys)
            .filter(|(index, key)| key.kind == need.kind && !after.taken.contains(index));
        let near =
            keys.filter(|(_, key)| reached[graph.zone_of[key.spot as usize] as usize]).count();
        let left = after.stock[need.kind as usize] as usize + near;
        let deed = if need.count == 1 {
            format!("spending a key {name}")
        } else {
            format!("spending {} keys {name}", need.count)
        };
        let leaves = if left == 0 { "none".to_owned() } else { left.to_string() };
        return Ok(match doors {
            _ if doors <= left => format!("{deed} here leaves too few to get to {reward}"),
            1 => format!("{deed} here leaves none for the door before {reward}"),
            _ => format!("{deed} here leaves {leaves} for the {doors} doors before {reward}"),
        });
    }
    let flag = level
        .flag_numbers()
        .find(|&flag| before.flags.contains(flag) != after.flags.contains(flag));
    let new = level
        .keys_at(passage.to)
        .filter(|key| !before.taken.contains(key))
        .map(|key| level.kind_of(key));
    Ok(
        match (
            flag.filter(|&flag| graph.risky.contains(flag)),
            new.clone().find(|&kind| graph.risky.contains(kind)),
        ) {
            (Some(flag), _) => {
                let way = if after.flags.contains(flag) { "on" } else { "off" };
                format!("turning {} {way} here shuts the way to {reward}", level.kind_name(flag))
            }
            (_, Some(kind)) => {
                format!("picking up {} here shuts the way to {reward}", level.kind_name(kind))
            }
            _ => format!("there is no way back from here to {reward}"),
        },
    )
}

/// The lost kind or exit that lies behind the fewest shut doors of a kind, and how many those are.
fn nearest_reward(
    graph: &ZoneGraph,
    state: &ModelState,
    reached: &[bool],
    spent: Option<u32>,
    meter: &mut Meter,
) -> Result<(String, usize), Exhausted> {
    let level = graph.level;
    let items = &graph.row_at(state)[level.walkers()..];
    let within_reach: KindSet = level
        .keys
        .iter()
        .filter(|key| reached[graph.zone_of[key.spot as usize] as usize])
        .map(|key| key.kind)
        .collect();
    let is_wanted = |&key: &u32| {
        let kind = level.kind_of(key);
        graph.inventory.lacks(items, key)
            && Some(kind) != spent
            && (level.goal.needs_every_key() || !within_reach.contains(kind))
    };
    let mut is_seen = meter.budget.filled(false, graph.zones.len())?;
    let zones = state.walkers.iter().chain(level.starts.iter().filter(|_| spent.is_none()));
    let mut queue: VecDeque<_> = zones.map(|&spot| (graph.zone_of[spot as usize], 0)).collect();
    while let Some((number, doors)) = queue.pop_front() {
        let zone = graph.zone(number);
        if std::mem::replace(&mut is_seen[number as usize], true) {
            continue;
        }
        let is_lost = !reached[number as usize];
        if is_lost && zone.is_exit && level.goal.needs_exit() {
            return Ok(("the exit".to_owned(), doors));
        } else if let Some(key) = zone.things.keys.clone().find(is_wanted).filter(|_| is_lost) {
            return Ok((format!("key {}", level.kind_name(level.kind_of(key))), doors));
        }
        for passage in graph.leaving(number).map(|passage| graph.passage(passage)) {
            meter.spend(4)?;
            let is_shut = |door: &&u32| {
                !state.opened.contains(door)
                    && Some(**door) != zone.door
                    && level.needs(**door).iter().any(|need| Some(need.kind) == spent)
            };
            match passage.guard.doors.iter().filter(is_shut).count() {
                0 => queue.push_front((passage.to, doors)),
                more => queue.push_back((passage.to, doors + more)),
            }
        }
    }
    Ok(("the goal".to_owned(), 0))
}
