//! Whether a solvable level can be lost.

use moonring_core::random::Random;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;
use rustc_hash::FxHashSet;

use super::few_states::decide_by_listing;
use super::rivals::{Decided, Rivals};
use super::stage_bfs::{Next, StageBfs};
use super::stuck::StuckSets;
use crate::audit::games::decide_quickly;
use crate::reach::finish::{Liveness, loose_way_out};
use crate::reach::landmarks::Landmarks;
use crate::reach::negations::{Negations, loosened};
use crate::reach::opening::Opening;
use crate::reach::random_walk::find_by_random_walks;
use crate::reach::scope::{Ending, Scope};
use crate::reach::stages::{Choices, ENDED, Stages, path_to};
use crate::reach::walk::Walk;
use crate::reach::zone_graph::{Turn, ZoneGraph};

/// How long the first turn of each method is, in looks at each passage.
const FIRST_EFFORT: usize = 32;

/// After the first, a turn is as long as if there were at least so many passages.
const LARGE: usize = 512;

/// Where only spending can lose, a stage is cheap beside the rivals' work, and one in so many counts for them.
const CHEAP_STAGES: usize = 4;

/// How many stages, times the passages of the level, it is worth to learn whether a walk is lost earlier.
const WORK_TO_JUDGE: usize = 1 << 20;

/// Some legal walk after which the level is lost, if there is one.
pub(crate) fn any_soft_lock(
    graph: &ZoneGraph,
    opening: &Opening,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let level = graph.level;
    if (graph.is_reversible && graph.inventory.spent().is_empty())
        || level.is_finished(&level.start())
    {
        return Ok(None);
    }
    let mut liveness = Liveness::new(Scope::new(graph, Ending::Eager), budget)?;
    let mut rivals = Rivals::new(graph, budget);
    let scope = Scope::new(graph, Ending::Eager);
    let lost = if let Some(Decided(lost)) = decide_quickly(graph, budget)? {
        Ok(lost)
    } else if let Some(negations) = negations_with_warp(scope, budget) {
        find_with_loose_negations(scope, negations, budget)
    } else if let Some(Decided(lost)) = rivals.decide(0)? {
        Ok(lost)
    } else if graph.is_reversible
        && graph.inventory.pays_for_every_door(&opening.row[level.walkers()..])
    {
        Ok(None)
    } else if let Some(sets) = StuckSets::new(graph, budget)? {
        find_stuck_set(graph, opening, sets, &mut rivals, budget)
    } else if graph.is_reversible {
        find_out_of_keys_lock(graph, opening, &mut liveness.stages, &mut rivals, budget)
    } else {
        find_irreversible_lock(graph, &mut liveness, &mut rivals, budget)
    };
    let Some(mut moves) = lost? else { return Ok(None) };
    // What is lost stays lost, so halving finds the step that loses. Where a state is too hard to
    // judge, the walk goes on to one that is proved lost.
    let mut live = level.start();
    let mut steps = 0;
    let mut lost = moves.len();
    while steps + 1 < lost {
        let mut state = live.clone();
        let middle = if lost == moves.len() { lost - 1 } else { steps.midpoint(lost) };
        moves[steps..middle].iter().for_each(|&step| _ = level.advance(&mut state, step));
        let most = liveness.stages.len() + WORK_TO_JUDGE / graph.passages.len();
        if liveness.is_lost_within(&graph.row_at(&state), most)? == Some(true) {
            lost = middle;
        } else {
            live = state;
            steps = middle;
        }
    }
    moves.truncate(lost);
    Ok(Some(moves))
}

/// The moves of an opening and then of the turns between some stages.
fn walk_of(
    graph: &ZoneGraph,
    opening: &Opening,
    turns: &[Turn],
    budget: &Budget,
) -> Result<Vec<Move>, Exhausted> {
    let mut walk = Walk::new(graph, budget)?;
    walk.open(opening)?;
    walk.follow_collecting(Scope::new(graph, Ending::Eager), turns).map(|()| walk.moves)
}

/// The search for a set of doors that uses up every key takes turns with random players and the rivals.
fn find_stuck_set(
    graph: &ZoneGraph,
    opening: &Opening,
    mut sets: StuckSets,
    rivals: &mut Rivals,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let scope = Scope::new(graph, Ending::Eager);
    let mut random = Random::new(2);
    let mut branches = LARGE;
    while sets.next(branches)?.is_none() {
        if sets.is_done() {
            return Ok(None);
        }
        let work = branches.saturating_mul(graph.passages.len()) / CHEAP_STAGES;
        if let Some(moves) = find_by_random_walks(scope, work, &mut random, budget)? {
            return Ok(Some(moves));
        }
        if let Some(Decided(lost)) = rivals.decide(work)? {
            return Ok(lost);
        }
        branches = branches.saturating_mul(2);
    }
    walk_of(graph, opening, &sets.turns, budget).map(Some)
}

/// Where only spending can lose, a lost walk can go on until it can pay for no door. So it is enough
/// to look for a stage with no choice, and no stage need be judged on the way.
fn find_out_of_keys_lock<'a>(
    graph: &'a ZoneGraph<'a>,
    opening: &Opening,
    stages: &mut Stages<'a>,
    rivals: &mut Rivals,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let mut met = vec![(stages.enter(&mut opening.row.clone())?, None)];
    let mut pending = vec![0];
    let mut futures = FxHashSet::default();
    while let Some(index) = pending.pop() {
        if let Some(Decided(lost)) = rivals.decide(stages.work() / CHEAP_STAGES)? {
            return Ok(lost);
        }
        let stage = met[index].0;
        if stage == ENDED || graph.inventory.pays_for_every_door(stages.items(stage)) {
            continue;
        }
        if stages.future(stage)?.is_some_and(|future| !futures.insert(future)) {
            continue;
        }
        let (row, turns) = stages.choices(stage, Choices::Wasteful)?;
        if turns.is_empty() {
            let turns = stages.turns(&opening.row, &path_to(&met, index))?;
            return walk_of(graph, opening, &turns, budget).map(Some);
        }
        let first = met.len();
        let known = stages.len();
        for turn in turns {
            let next = stages.after(&row, turn)?;
            if next as usize == known + met.len() - first {
                stages.meter.budget.push(&mut met, (next, Some((index as u32, turn.1))))?;
            }
        }
        // The poorest is tried first.
        let keys_to_spend = |index: usize| {
            u64::from(!graph.inventory.keys_to_spend(stages.items(met[index].0))) << 32
                | index as u64
        };
        let mut ranked: Vec<u64> = (first..met.len()).map(keys_to_spend).collect();
        ranked.sort_unstable();
        pending.extend(ranked.into_iter().map(|rank| rank as u32 as usize));
    }
    Ok(None)
}

/// The search of stages, the random players and the sets take turns, each longer than the last.
fn find_irreversible_lock<'a>(
    graph: &'a ZoneGraph<'a>,
    liveness: &mut Liveness<'a>,
    rivals: &mut Rivals,
    budget: &'a Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let scope = Scope::new(graph, Ending::Eager);
    let mut random = Random::new(2);
    let mut effort = FIRST_EFFORT * graph.passages.len();
    if let Some(Decided(lost)) = decide_by_listing(graph, budget)? {
        return Ok(lost);
    }
    if let Some(Decided(lost)) = rivals.decide(effort)? {
        return Ok(lost);
    }
    let landmarks = Landmarks::new(graph, &mut budget.meter())?;
    let mut search = StageBfs::new(graph, &landmarks, false, budget)?;
    loop {
        effort = (2 * effort).max(FIRST_EFFORT * LARGE);
        match search.next(liveness, effort, &|_| false)? {
            Next::Fatal(turn) => return search.moves_through(turn).map(Some),
            Next::Done => return Ok(None),
            Next::GaveUp => {}
        }
        if let Some(moves) = find_by_random_walks(scope, effort, &mut random, budget)? {
            return Ok(Some(moves));
        }
        if let Some(Decided(lost)) = rivals.decide(2 * effort)? {
            return Ok(lost);
        }
    }
}

/// The loose kinds of a level with a warp, in which only picking up keys can lose.
fn negations_with_warp<'a>(scope: Scope<'a>, budget: &'a Budget) -> Option<Negations<'a>> {
    let graph = scope.graph;
    let is_of_keys = graph.risky.iter().all(|kind| (kind as usize) < graph.level.key_kinds);
    let suits = graph.level.has_warp() && is_of_keys && graph.inventory.spent().is_empty();
    Negations::new(scope, budget).filter(|_| suits)
}

/// With a warp, a state is live if the start is with its items. That is judged with the loose
/// `not`s false, so a state that is live then really is. One that is not is judged again in full,
/// and unless it is lost, that leaves fewer kinds loose.
fn find_with_loose_negations(
    real: Scope,
    mut negations: Negations,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let level = real.graph.level;
    let landmarks = &Landmarks::new(real.graph, &mut budget.meter())?;
    let mut moves = Vec::new();
    let mut random = Random::new(1);
    loop {
        let mut state = level.start();
        for &step in &moves {
            _ = level.advance(&mut state, step);
        }
        if loose_way_out(&mut negations, &real.graph.row_at(&state), budget)?.is_none() {
            return Ok(Some(moves));
        }
        let suspect = negations.decide(&mut |scope, _, loose| {
            let careful = loosened(real, loose, &[], budget)?;
            let mut liveness = Liveness::new(Scope::new(&careful, Ending::Eager), budget)?;
            let mut search = StageBfs::new(scope.graph, landmarks, false, budget)?;
            let mut effort = FIRST_EFFORT * LARGE.max(real.graph.passages.len());
            loop {
                match search.next(&mut liveness, effort, &|_| false)? {
                    Next::Fatal(turn) => return search.moves_through(turn).map(Some),
                    Next::Done => return Ok(None),
                    Next::GaveUp => {}
                }
                if let Some(moves) = find_by_random_walks(real, effort, &mut random, budget)? {
                    return Ok(Some(moves));
                }
                effort *= 2;
            }
        })?;
        let Some(suspect) = suspect else { return Ok(None) };
        moves = suspect;
    }
}
