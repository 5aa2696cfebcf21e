//! Every step that can lose a level.
//!
//! A walker can go anywhere in a zone, so where one step of a passage between zones loses, all do.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Move, Passage, Spot, mark};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fatal::fatal_choices;
use super::stage_bfs::{Next, StageBfs};
use crate::reach::finish::Liveness;
use crate::reach::landmarks::Landmarks;
use crate::reach::scope::{Ending, Scope};
use crate::reach::sets::{Question, Rival};
use crate::reach::stages::Stages;
use crate::reach::walk::Walk;
use crate::reach::zone_graph::{Turn, ZoneGraph};

/// How long the first turn of the search is.
const FIRST_EFFORT: usize = 1 << 13;

/// Is given walks that differ only in where they cross into their last zone.
pub(crate) type Keep<'a> = &'a mut dyn FnMut(Vec<Vec<Move>>) -> Result<(), Exhausted>;

/// Gives a walk for each step from one place to another that can lose a solvable level.
pub(crate) fn every_fatal_step(
    graph: &ZoneGraph,
    keep: Keep,
    budget: &Budget,
) -> Result<(), Exhausted> {
    let level = graph.level;
    let mut meter = budget.checked_meter()?;
    // The steps between each two zones that might lose.
    let mut steps = FxHashMap::<(u32, u32), Vec<[Spot; 2]>>::default();
    for from in (0..level.marks.len() as Spot).filter(|&spot| !level.has(spot, mark::WALL)) {
        meter.spend(8)?;
        for to in (0..level.walkers())
            .flat_map(|walker| level.ways(walker, from))
            .map(|passage| passage.to)
        {
            let zones = (graph.zone_of[from as usize], graph.zone_of[to as usize]);
            if zones.0 != zones.1 || level.grid().is_none() {
                meter.spend(1)?;
                steps.entry(zones).or_default().push([from, to]);
            }
        }
    }
    let mut known_passages = FxHashSet::default();
    let mut known_steps = FxHashSet::default();
    let mut note = |mut walk: Walk, (walker, zone_passage): Turn| {
        let row = walk.row.clone();
        let length = walk.moves.len();
        let mut walks = Vec::new();
        for &[from, to] in &steps[&(zone_passage.from, zone_passage.to)] {
            let is_it =
                |passage: &Passage| passage.to == to && passage.guard() == zone_passage.guard;
            if level.ways(walker, from).any(|passage| is_it(&passage))
                && known_steps.insert([from, to])
            {
                walk.take(walker, zone_passage, &|spot, passage| spot == from && passage.to == to)?;
                meter.spend(walk.moves.len())?;
                walks.push(walk.moves.clone());
                walk.row.copy_from_slice(&row);
                walk.moves.truncate(length);
            }
        }
        keep(walks)
    };
    let scope = Scope::new(graph, Ending::Eager);
    let mut liveness = Liveness::new(scope, budget)?;
    // Walkers with a warp differ in where it leads.
    let name = |(walker, zone_passage): Turn| {
        (graph.number_of(zone_passage), if level.has_warp() { walker } else { 0 })
    };
    let mut rival = Rival::new(scope, &graph.start, Question::Lost, budget);
    if graph.is_reversible {
        let gives_up = &mut |stages: &Stages| rival.wins(stages.work());
        let is_whole = fatal_choices(graph, &mut liveness, gives_up, &mut |stages, path, last| {
            if !known_passages.insert(name((0, last.0))) {
                return Ok(());
            }
            let turns = stages.turns(&graph.start, &[path(), vec![last]].concat())?;
            let mut walk = Walk::new(graph, budget)?;
            let last = turns.len() - 1;
            walk.follow_collecting(scope, &turns[..last])?;
            note(walk, turns[last])
        })?;
        if is_whole {
            return Ok(());
        }
    } else {
        let landmarks = Landmarks::new(graph, &mut budget.meter())?;
        let mut search = StageBfs::new(graph, &landmarks, true, budget)?;
        let mut effort = if graph.has_no_thresholds { 0 } else { FIRST_EFFORT };
        loop {
            match search
                .next(&mut liveness, effort, &|turn| known_passages.contains(&name(turn)))?
            {
                Next::Fatal(turn) if known_passages.insert(name(turn)) => {
                    let (walk, walker) = search.walk_to(turn)?;
                    note(walk, (walker, turn.1))?;
                }
                Next::Fatal(_) => {}
                Next::Done => return Ok(()),
                Next::GaveUp if rival.wins(2 * effort)? => break,
                Next::GaveUp => effort = FIRST_EFFORT.max(2 * effort),
            }
        }
    }
    let mut sets = rival.answer();
    while let Some((walk, last)) =
        sets.next_fatal_walk(&|turn| known_passages.contains(&name(turn)))?
    {
        known_passages.insert(name(last));
        note(walk, last)?;
    }
    Ok(())
}
