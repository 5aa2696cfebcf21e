//! Cutting what lies beyond a home into parts that share no passage and no spent kind.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_core::disjoint_sets::DisjointSets;
use moonring_level::model::{Goal, Guard, KindSet};
use rustc_hash::FxHashMap;

use super::zone_graph::{ZoneGraph, ZonePassage};
use crate::inventory::Access;

/// A part with no exit that ends the walk, and no guard that something outside it can help to open.
#[derive(Debug, Default)]
pub(super) struct ClosedPart {
    /// The kinds that are spent in it.
    pub(super) kinds: KindSet,
    /// Its passages that leave a zone of the home.
    pub(super) entrances: Vec<u32>,
}

/// The closed parts in which keys are spent, for a walker with these items and this home.
pub(super) fn closed_parts(
    graph: &ZoneGraph,
    is_home: &[bool],
    items: &[u64],
    meter: &mut Meter,
) -> Result<Vec<ClosedPart>, Exhausted> {
    let level = graph.level;
    let inventory = &graph.inventory;
    let zones = graph.zones.len() as u32;
    let kinds = level.flag_numbers().end;
    let spent = inventory.spent();
    meter.budget.ensure_room(16 * (zones + kinds) as usize)?;
    meter.spend(8 * graph.passages.len())?;
    let needs = |passage: &ZonePassage| {
        let shut = passage.guard.doors.iter().filter(|&&door| !inventory.is_opened(items, door));
        shut.flat_map(|&door| level.needs(door)).copied().collect::<Vec<_>>()
    };
    let nodes = |passage: &ZonePassage| {
        let costs = needs(passage).into_iter().filter(|need| spent.contains(need.kind));
        let ends = [passage.from, passage.to].into_iter().filter(|&zone| !is_home[zone as usize]);
        ends.chain(costs.map(|need| zones + need.kind))
    };
    let keys = level.keys.iter().map(|key| (key.spot, key.kind));
    let things = keys.chain(level.logic.switches.iter().map(|switch| (switch.spot, switch.flag)));
    let things = things.map(|(spot, kind)| (graph.zone_of[spot as usize], kind));
    let things: Vec<_> = things.filter(|&(zone, _)| !is_home[zone as usize]).collect();

    // The members are the zones, and then the kinds.
    let mut parts = DisjointSets::new((zones + kinds) as usize);
    let mut join = |one, other| parts.join(one, other);
    graph.passages.iter().for_each(|passage| _ = nodes(passage).reduce(&mut join));
    for &(zone, kind) in things.iter().filter(|thing| spent.contains(thing.1)) {
        join(zone, zones + kind);
    }

    // For each kind and flag, the lowest and the highest number of a part that gives it.
    let mut givers = vec![(u32::MAX, 0); kinds as usize];
    for &(zone, kind) in &things {
        let part = parts.first_of(zone);
        let (low, high) = givers[kind as usize];
        givers[kind as usize] = (low.min(part), high.max(part));
    }
    let exits = (0..zones).filter(|&zone| level.goal == Goal::Exit && graph.zone(zone).is_exit);
    let mut open: KindSet = exits.map(|exit| parts.first_of(exit)).collect();
    let mut entrances = FxHashMap::<u32, Vec<u32>>::default();
    for (number, passage) in (0..).zip(&graph.passages) {
        let Some(part) = nodes(passage).next().map(|node| parts.first_of(node)) else { continue };
        let lacked =
            needs(passage).into_iter().filter(|need| inventory.held(items, need.kind) < need.count);
        let mut lacked: KindSet = lacked.map(|need| need.kind).collect();
        if inventory.access(items, Guard { doors: &[], when: passage.guard.when }) == Access::Shut {
            lacked.extend(level.logic.conditions().kinds([passage.guard.when]).iter());
        }
        if lacked
            .iter()
            .map(|kind| givers[kind as usize])
            .any(|(low, high)| low < part || high > part)
        {
            open.insert(part);
        }
        if is_home[passage.from as usize] {
            entrances.entry(part).or_default().push(number);
        }
    }
    let mut closed = Vec::new();
    let mut indices = FxHashMap::default();
    for kind in spent.iter() {
        let part = parts.first_of(zones + kind);
        if let Some(entrances) = entrances.remove(&part).filter(|_| !open.contains(part)) {
            indices.insert(part, closed.len());
            closed.push(ClosedPart { kinds: KindSet::default(), entrances });
        }
        indices.get(&part).inspect(|&&index| _ = closed[index].kinds.insert(kind));
    }
    Ok(closed)
}
