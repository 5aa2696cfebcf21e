//! The *drops*: passages that a walk might take and go on from, and from which there may be no way back.
//!
//! A passage is none if it has a passage back that is no harder, or a way round without guards or risks.
//! Where more keys never hurt, it is also enough to get back to any place that the walk has been,
//! and take the same way again. That way back may use the passage's [landmarks](super::landmarks), but
//! nothing that is yet to be picked up: a free passage that is no drop never leaves a walker's home.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Condition, Goal, Model};

use super::flood::Flood;
use super::landmarks::Landmarks;
use super::scope::{Ending, Scope};
use super::zone_graph::{ZoneGraph, ZonePassage};
use crate::inventory::Access;

/// The most passages that are looked at for the last of those tests. A passage that is left untested
/// counts as a drop, which only costs time.
const MOST_WORK: usize = 1 << 22;

/// Nor does that test go on once it has left more drops than this: it pays most where it leaves none.
const FEW_DROPS: usize = 32;

/// The zone graph from the start of a level, with its drops marked.
pub(crate) fn graph_with_drops<'a>(
    level: &'a Model,
    budget: &Budget,
) -> Result<ZoneGraph<'a>, Exhausted> {
    let mut graph = ZoneGraph::new(level, &level.start(), budget)?;
    mark_drops(&mut graph, budget).map(|()| graph)
}

/// Marks the drops of a zone graph that was made for the start of its level.
pub(crate) fn mark_drops(graph: &mut ZoneGraph, budget: &Budget) -> Result<(), Exhausted> {
    let mut meter = budget.meter();
    let mut drops = suspects(graph, &mut meter)?;
    if graph.is_monotone() && !drops.is_empty() {
        keep_those_of_no_return(graph, &mut drops, None, &mut meter)?;
    }
    if graph.is_monotone() && (1..=FEW_DROPS).contains(&drops.len()) {
        let landmarks = Landmarks::new(graph, &mut meter)?;
        keep_those_of_no_return(graph, &mut drops, Some(&landmarks), &mut meter)?;
        graph.leans_on_landmarks = true;
    }
    for &passage in &drops {
        graph.passages[passage as usize].is_drop = true;
    }
    graph.is_reversible = drops.is_empty() && graph.is_monotone();
    Ok(())
}

/// The passages that might be taken, and have neither a passage back nor a way round.
fn suspects(graph: &ZoneGraph, meter: &mut Meter) -> Result<Vec<u32>, Exhausted> {
    let is_end = |zone: u32| graph.level.goal == Goal::Exit && graph.zone(zone).is_exit;
    // The way back to a switch presses it.
    let is_sure =
        |passage: &ZonePassage| passage.back.is_some() && !has_risky_switch(graph, passage.from);
    let passages = (0..).zip(&graph.passages);
    let mut suspects = passages
        .filter(|(_, passage)| !is_sure(passage) && !is_end(passage.to) && !is_end(passage.from))
        .peekable();
    if suspects.peek().is_none() || (graph.level.has_warp() && graph.is_monotone()) {
        return Ok(Vec::new());
    }
    let scope = Scope::new(graph, Ending::Eager);
    let mut zones = Flood::new(graph, meter)?;
    let items = &graph.start[graph.level.walkers()..];
    let obtainable = zones.reach_relaxed(scope, &graph.start, meter)?;
    let part = strong_parts(graph, meter)?;
    let mut drops = Vec::new();
    for (number, passage) in suspects {
        let is_round = part[passage.from as usize] == part[passage.to as usize]
            && !has_risky_switch(graph, passage.from);
        if !is_round && zones.has(passage.from) && scope.might_take(items, &obtainable, passage) {
            meter.budget.push(&mut drops, number)?;
        }
    }
    Ok(drops)
}

/// Takes out the passages after which a walker is sure to get to a place that it has been.
fn keep_those_of_no_return(
    graph: &ZoneGraph,
    drops: &mut Vec<u32>,
    landmarks: Option<&Landmarks>,
    meter: &mut Meter,
) -> Result<(), Exhausted> {
    let is_end = |zone: u32| graph.level.goal == Goal::Exit && graph.zone(zone).is_exit;
    let mut after = Flood::new(graph, meter)?;
    let mut before = Flood::new(graph, meter)?;
    let inventory = &graph.inventory;
    let mut work = 0;
    for number in std::mem::take(drops) {
        let passage = graph.passage(number);
        if work < MOST_WORK && drops.len() <= FEW_DROPS {
            let items = landmarks.map(|landmarks| {
                let mut items = graph.start[graph.level.walkers()..].to_vec();
                let mut facts = items[..inventory.fact_words()].to_vec();
                landmarks.note_passage(&mut facts, passage);
                inventory.set_facts(&mut items, &facts);
                items
            });
            let is_as_easy = |other: &ZonePassage| {
                [Condition::ALWAYS, passage.guard.when].contains(&other.guard.when)
                    && other.guard.doors.iter().all(|door| passage.guard.doors.contains(door))
            };
            let is_free = |other: &ZonePassage| {
                items
                    .as_ref()
                    .is_some_and(|items| inventory.access(items, other.guard) == Access::Free)
            };
            after.restart([passage.to]);
            after.spread(meter, |other| {
                !is_end(other.from) && (is_as_easy(other) || is_free(other))
            })?;
            before.restart(Some(passage.from).filter(|&from| !after.has(from)));
            before.spread_back(meter, |other| !after.has(other.from) && !is_end(other.from))?;
            work += 4 * (after.zones().len() + before.zones().len());
            if !graph.starts().any(|start| before.has(start)) {
                continue;
            }
        }
        drops.push(number);
    }
    Ok(())
}

fn has_risky_switch(graph: &ZoneGraph, zone: u32) -> bool {
    graph.zone(zone).is_risky && !graph.zone(zone).things.switches.is_empty()
}

fn is_plain(graph: &ZoneGraph, passage: &ZonePassage) -> bool {
    let has_ended = graph.level.goal == Goal::Exit && graph.zone(passage.from).is_exit;
    passage.guard.is_empty()
        && passage.only_for.is_none()
        && !graph.zone(passage.to).is_risky
        && !has_ended
}

/// For each zone, one that stands for all that it can go to and come back from by plain passages.
/// This is Kosaraju's method.
pub(super) fn strong_parts(graph: &ZoneGraph, meter: &mut Meter) -> Result<Vec<u32>, Exhausted> {
    const NONE: u32 = u32::MAX;
    let mut part = meter.budget.filled(NONE, graph.zones.len())?;
    let mut pending = Vec::new();
    for root in finishing_order(graph, meter)?.into_iter().rev() {
        meter.budget.push(&mut pending, root)?;
        while let Some(zone) = pending.pop() {
            if part[zone as usize] != NONE {
                continue;
            }
            part[zone as usize] = root;
            meter.spend(1 + graph.entering(zone).len())?;
            let passages = graph.entering(zone).iter().map(|&passage| graph.passage(passage));
            for passage in passages.filter(|passage| is_plain(graph, passage)) {
                meter.budget.push(&mut pending, passage.from)?;
            }
        }
    }
    Ok(part)
}

/// The zones in the order that a depth-first search by plain passages is done with them.
fn finishing_order(graph: &ZoneGraph, meter: &mut Meter) -> Result<Vec<u32>, Exhausted> {
    let mut is_seen = meter.budget.filled(false, graph.zones.len())?;
    let mut order = Vec::new();
    let mut path = Vec::new();
    for root in 0..graph.zones.len() as u32 {
        let mut next = Some(root);
        loop {
            meter.spend(1)?;
            if let Some(zone) = next
                && !std::mem::replace(&mut is_seen[zone as usize], true)
            {
                meter.budget.push(&mut path, (zone, graph.leaving(zone)))?;
            }
            let Some((zone, passages)) = path.last_mut() else { break };
            let open = passages
                .map(|passage| graph.passage(passage))
                .find(|passage| is_plain(graph, passage));
            next = open.map(|passage| passage.to);
            if next.is_none() {
                meter.budget.push(&mut order, *zone)?;
                path.pop();
            }
        }
    }
    Ok(order)
}
