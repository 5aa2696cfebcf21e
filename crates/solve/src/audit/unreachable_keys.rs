//! The keys that no legal walk picks up.
//!
//! A walk ends at the goal, so here [stages](crate::reach::stages) must not run into it while they saturate.
//! Under the goal `exit` that makes entering an exit a choice. Where the goal asks for keys, each
//! walk finds some kind last, or never. So there is one search for each kind, in which the first
//! key of that kind is a choice, and all other keys can be picked up with no fear of ending the walk.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::Goal;

use super::options::Options;
use super::reached::Reached;
use super::short_of_win;
use crate::reach::opening::Opening;
use crate::reach::scope::{Ending, Scope};
use crate::reach::stages::Choices;
use crate::reach::zone_graph::ZoneGraph;

/// Their indices.
pub(super) fn unreachable_keys(
    graph: &ZoneGraph,
    opening: &Opening,
    is_solvable: bool,
    options: &Options,
    budget: &Budget,
) -> Result<Vec<u32>, Exhausted> {
    let level = graph.level;
    if is_solvable && level.goal.needs_every_key() {
        return Ok(Vec::new());
    }
    let is_missing =
        |&kind: &u32| !graph.inventory.has_found(&graph.start[level.walkers()..], kind);
    let missing: Vec<_> = (0..level.key_kinds as u32).filter(is_missing).collect();
    let in_win = level.logic.conditions().kinds(level.win());
    let is_win_plain = is_solvable
        && level.goal == Goal::Win
        && !graph.is_finished(&graph.start)
        && short_of_win::asks_only_for_kept_keys(graph);
    let endings = match level.goal {
        _ if !is_solvable => vec![Ending::Eager],
        Goal::Win if is_win_plain => Vec::new(),
        Goal::Win => vec![Ending::AtWin(&in_win)],
        Goal::Keys | Goal::KeysThenExit if !missing.is_empty() => {
            missing.into_iter().map(Ending::LastKind).collect()
        }
        _ => vec![Ending::AtExit],
    };
    let mut reach = Reached::at(graph, &graph.start, budget)?;
    opening.reached.iter().for_each(|zone| reach.zones[zone as usize] = true);
    // What an opening picks up may bring other goals nearer, and so hide what lies beyond them.
    let first = if level.goal == Goal::Exit { &opening.row } else { &graph.start };
    let must_reach = |key: u32| options.must_reach(level.keys[key as usize].spot);
    let is_new = |reach: &Reached, zone: u32| {
        !reach.zones[zone as usize] && graph.zone(zone).things.keys.clone().any(must_reach)
    };
    if is_win_plain {
        short_of_win::extend(
            &mut reach,
            graph,
            &|reach, passage| is_new(reach, passage.to),
            budget,
        )?;
    }
    for ending in endings {
        if reach.is_whole || !(0..graph.zones.len() as u32).any(|zone| is_new(&reach, zone)) {
            break;
        }
        // An empty dead end can serve a walker that has to keep off the exit.
        let waits = level.goal == Goal::KeysThenExit && level.walkers() > 1;
        let choices = if waits { Choices::All } else { Choices::Useful(&[]) };
        let scope = Scope::new(graph, ending);
        reach.extend(scope, first, choices, budget, &|reach, passage| is_new(reach, passage.to))?;
    }
    let unreached = graph.zones.iter().zip(&reach.zones).filter(|&(_, &reached)| !reached);
    Ok(unreached
        .flat_map(|(zone, _)| zone.things.keys.clone())
        .filter(|&key| must_reach(key))
        .collect())
}
