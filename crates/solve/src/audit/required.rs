//! The kinds and the doors that no solution of a solvable level does without.
//!
//! Either is required if the goal is out of reach once it is barred. That test is made for each
//! kind, but doors may be too many. A door on a *bridge*, a passage that every path to the exits or
//! to a needed kind takes, is required with no test. The rest are barred many at a time: if the
//! goal can still be reached none of them is required, and otherwise they are halved.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{KindSet, Model};
use moonring_level::route::Route;

use crate::inventory::{Inventory, View};
use crate::reach::finish::can_finish_on;
use crate::reach::scope::Scope;
use crate::reach::zone_graph::ZoneGraph;

/// The doors and kinds that may be required: those that a solution meets, if one is known.
pub(super) struct Suspects {
    pub(super) doors: Vec<u32>,
    kinds: KindSet,
}

impl Suspects {
    pub(super) fn new(level: &Model, solution: Option<&Route>) -> Self {
        let conditions = level.logic.conditions();
        let mut doors = KindSet::default();
        let mut kinds = if let Some(route) = solution {
            let met = route
                .passages(level)
                .inspect(|passage| doors.extend(passage.doors.iter().copied()));
            conditions.kinds(met.map(|passage| passage.when).chain(level.win()))
        } else {
            doors.extend(0..level.doors.len() as u32);
            conditions.kinds(conditions.all())
        };
        kinds.extend(doors.iter().flat_map(|door| level.needs(door)).map(|need| need.kind));
        Self { doors: doors.iter().collect(), kinds }
    }
}

pub(super) fn required_kinds(
    graph: &ZoneGraph,
    suspects: &Suspects,
    budget: &Budget,
) -> Result<KindSet, Exhausted> {
    let level = graph.level;
    budget.ensure_room(Inventory::bytes(level))?;
    let mut inventory = graph.inventory.clone();
    let mut required = KindSet::default();
    if level.goal.needs_exit() && !suspects.doors.is_empty() {
        let passages = bridges(graph, budget, &|zone| graph.zone(zone).is_exit)?;
        let doors = passages.into_iter().flat_map(|passage| graph.passage(passage).guard.doors);
        required.extend(doors.flat_map(|&door| level.needs(door)).map(|need| need.kind));
    }
    for kind in suspects.kinds.iter().take_while(|&kind| (kind as usize) < level.key_kinds) {
        if !required.contains(kind) {
            inventory
                .set_view(level, &|other| if other == kind { View::Barred } else { View::Tracked });
            let scope = Scope::barring(graph, &inventory, &[]);
            required.set(kind, !can_finish_on(scope, budget)?);
        }
    }
    Ok(required)
}

/// The required doors among `suspects`. Every solution picks up a key of each of `kinds`.
pub(super) fn required_doors(
    graph: &ZoneGraph,
    mut suspects: Vec<u32>,
    kinds: &KindSet,
    budget: &Budget,
) -> Result<Vec<u32>, Exhausted> {
    if suspects.is_empty() {
        return Ok(suspects);
    }
    let level = graph.level;
    let mut is_bridged = budget.filled(false, level.doors.len())?;
    let mut required = Vec::new();
    let exits = level.goal.needs_exit().then_some(None);
    for target in exits.into_iter().chain(kinds.iter().map(Some)) {
        let is_target =
            |zone| target.map_or(graph.zone(zone).is_exit, |kind| graph.holds(zone, kind));
        for passage in bridges(graph, budget, &is_target)? {
            graph
                .passage(passage)
                .guard
                .doors
                .iter()
                .for_each(|&door| is_bridged[door as usize] = true);
        }
        required.extend(suspects.extract_if(.., |&mut door| is_bridged[door as usize]));
        if suspects.is_empty() {
            break;
        }
    }

    let mut barred = budget.filled(false, level.doors.len())?;
    let mut groups = vec![&suspects[..]];
    while let Some(group) = groups.pop() {
        for &door in group {
            barred[door as usize] = true;
        }
        let scope = Scope::barring(graph, &graph.inventory, &barred);
        if !group.is_empty() && !can_finish_on(scope, budget)? {
            match group {
                &[door] => required.push(door),
                _ => groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2))),
            }
        }
        for &door in group {
            barred[door as usize] = false;
        }
    }
    Ok(required)
}

/// The passages that every path from a start to a target takes, whatever its doors need.
///
/// They all lie on any one such path. A flood that keeps off the path's passages goes as far along
/// it as it can; where it is stuck, the next passage is a bridge, and the flood goes on from there.
fn bridges(
    graph: &ZoneGraph,
    budget: &Budget,
    is_target: &dyn Fn(u32) -> bool,
) -> Result<Vec<u32>, Exhausted> {
    let mut meter = budget.checked_meter()?;
    let path = find_path(graph, is_target, &mut meter)?;
    // For each zone of the path, how many of its passages lead up to it.
    let mut progress = meter.budget.filled(0, graph.zones.len())?;
    (1..)
        .zip(&path)
        .for_each(|(count, &passage)| progress[graph.passage(passage).to as usize] = count);
    let mut is_reached = meter.budget.filled(false, graph.zones.len())?;
    let mut pending: Vec<u32> = graph.starts().collect();
    let mut passed = 0;
    let mut bridges = Vec::new();
    while passed < path.len() {
        let Some(zone) = pending.pop() else {
            bridges.push(path[passed]);
            pending.push(graph.passage(path[passed]).to);
            continue;
        };
        if std::mem::replace(&mut is_reached[zone as usize], true) {
            continue;
        }
        let at = progress[zone as usize] as usize;
        let reached = if is_target(zone) { path.len() } else { at.max(passed) };
        let passages = graph.leaving(zone).filter(|passage| path.get(at) != Some(passage));
        meter.spend(1 + graph.leaving(zone).len())?;
        for passage in passages.chain(path[passed..reached].iter().copied()) {
            meter.budget.push(&mut pending, graph.passage(passage).to)?;
        }
        passed = reached;
    }
    Ok(bridges)
}

/// The passages of a path with the fewest, from a start to a target; none if there is no path.
fn find_path(
    graph: &ZoneGraph,
    is_target: &dyn Fn(u32) -> bool,
    meter: &mut Meter,
) -> Result<Vec<u32>, Exhausted> {
    const UNSEEN: u32 = u32::MAX;
    const START: u32 = u32::MAX - 1;
    let mut came_by = meter.budget.filled(UNSEEN, graph.zones.len())?;
    let mut queue: Vec<u32> = graph.starts().collect();
    for &zone in &queue {
        came_by[zone as usize] = START;
    }
    let mut next = 0;
    while let Some(&zone) = queue.get(next) {
        if is_target(zone) {
            let passage_to =
                |zone: u32| Some(came_by[zone as usize]).filter(|&passage| passage != START);
            let passages = std::iter::successors(passage_to(zone), |&passage| {
                passage_to(graph.passage(passage).from)
            });
            let mut path: Vec<u32> = passages.collect();
            path.reverse();
            return Ok(path);
        }
        meter.spend(1 + graph.leaving(zone).len())?;
        for passage in graph.leaving(zone) {
            let to = graph.passage(passage).to;
            if came_by[to as usize] == UNSEEN {
                came_by[to as usize] = passage;
                meter.budget.push(&mut queue, to)?;
            }
        }
        next += 1;
    }
    Ok(Vec::new())
}
