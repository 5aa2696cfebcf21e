//! Every step that can lose a level.
//!
//! A walker can go anywhere in a zone, so where one passage of a passage loses, all do.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Move, Passage, Spot, mark};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fatal::fatal_choices;
use super::stage_bfs::{Next, StageBfs};
use crate::reach::finish::Liveness;
use crate::reach::landmarks::Landmarks;
use crate::reach::scope::{Ending, Scope};
use crate::reach::walk::Walk;
use crate::reach::zone_graph::{Turn, ZoneGraph};

/// Is given walks that differ only in the passage by which they take their last passage.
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
    if graph.is_reversible {
        let noted = fatal_choices(graph, &mut liveness, usize::MAX, &mut |stages, path, last| {
            if !known_passages.insert(name((0, last.0))) {
                return Ok(());
            }
            let turns = stages.turns(&graph.start, &[path(), vec![last]].concat())?;
            let mut walk = Walk::new(graph, budget)?;
            let last = turns.len() - 1;
            walk.follow_collecting(scope, &turns[..last])?;
            note(walk, turns[last])
        });
        return noted.map(drop);
    }
    let mut scratch = budget.meter();
    let landmarks = Landmarks::new(graph, &mut scratch)?;
    let mut search = StageBfs::new(graph, &landmarks, true, budget)?;
    while let Next::Fatal(turn) =
        search.next(&mut liveness, usize::MAX, &|turn| known_passages.contains(&name(turn)))?
    {
        if known_passages.insert(name(turn)) {
            let (walk, walker) = search.walk_to(turn)?;
            note(walk, (walker, turn.1))?;
        }
    }
    Ok(())
}
