//! Finding a shortest route.
//!
//! Most keys of a large level have no bearing on its shortest route, and each one that a search
//! tracks can double its states. So the search starts by tracking only what the goal asks for,
//! with all else open. No real route is shorter than the one that it finds. If that route
//! is legal, it is the answer; if not, the kinds that it lacked are tracked too, and the search
//! runs again. A route that needs no door at all ends this early, if it is as short.
//!
//! Each round takes the method that the [`plan`] picks, on a [`Terrain`] with no dead ends. Where
//! [`waves`] can track every kind, they are quicker than making one. A [`tree`] needs no rounds either.

mod bfs_queue;
mod bound;
mod cell_astar;
mod cell_bfs;
mod corridors;
mod dead_ends;
mod edge_finder;
mod flood;
mod forest;
mod key_astar;
mod key_graph;
mod plan;
mod round;
pub(super) mod state_bfs;
mod terrain;
mod tree;
mod waiting;
mod waves;

use moonring_core::{Budget, Exhausted, simd};
use moonring_level::Level;
use moonring_level::model::{Blocked, KindSet, Model, ModelState, Move, Need};
use moonring_level::route::Route;
pub use plan::Method;
use plan::plan;
use round::Outcome;
use terrain::Terrain;

use crate::inventory::{Inventory, View};
use crate::solution::Solution;

/// Finds a shortest route, or proves that there is none. It picks the method by itself.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Level, solve};
///
/// let solution = solve(&Level::parse("f0.F..1")?, &Budget::new());
/// assert_eq!(solution.steps(), Some(7));
/// assert_eq!(solution.route().unwrap().as_str(), "LRRRRRR");
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// # Complexity
/// Linear in the cells, and at worst exponential in the keys that matter: the problem is NP-hard.
/// When the budget runs out the status is [`Unknown`](crate::Status::Unknown).
#[must_use]
pub fn solve(level: &Level, budget: &Budget) -> Solution {
    solve_model(Model::of(level), budget)
}

pub(crate) fn solve_model(level: &Model, budget: &Budget) -> Solution {
    solution(level, search(level, &level.start(), budget))
}

/// [`solve`] by one method with every kind tracked, if that method accepts the level: once on each
/// back end, by turns as if the search were a long one and as if it were a short one.
#[must_use]
pub fn solve_by(level: &Level, method: Method, budget: &Budget) -> Vec<Solution> {
    let level = Model::of(level);
    if level.has_mechanics() {
        return Vec::new();
    }
    let from = level.start();
    let terrain = Terrain::new(level, &from, &Inventory::full(level), budget);
    let Some(terrain) = terrain.ok().filter(|_| !level.is_finished(&from)) else {
        return Vec::new();
    };
    let mut round = plan(&terrain, &terrain.kinds).round;
    let mut solutions = Vec::new();
    for (simd, costly_bound_after) in simd::levels().zip([0, usize::MAX].into_iter().cycle()) {
        round.simd = simd;
        round.costly_bound_after = costly_bound_after;
        let outcome = method.accepts(&round).then(|| method.run(&round, budget));
        solutions.extend(outcome.and_then(Result::ok).map(|outcome| solution(level, outcome)));
    }
    solutions
}

/// The method of each round that [`solve`] makes, and whether it tracks only some of the kinds.
#[must_use]
pub fn methods_planned(level: &Level, budget: &Budget) -> Vec<(Method, bool)> {
    let level = Model::of(level);
    let mut rounds = Vec::new();
    if level.has_mechanics() {
        return rounds;
    }
    let mut note = |method, is_exact: bool| rounds.push((method, !is_exact));
    _ = refine_tracked_kinds(level, &level.start(), &mut Known::default(), &mut note, budget);
    rounds
}

fn solution(level: &Model, Outcome { moves, stopped }: Outcome) -> Solution {
    let route = moves.map(|moves| Route::new(level, moves));
    debug_assert!(
        route.as_ref().is_none_or(|route| moonring_level::verify::is_valid(level, route))
    );
    Solution { route, is_shortest: stopped.is_none(), stopped }
}

/// A shortest walk from any state to the goal.
pub(crate) fn search(level: &Model, from: &ModelState, budget: &Budget) -> Outcome {
    if level.has_mechanics() {
        return match crate::blocks::shortest(level, from, budget) {
            Ok(moves) => Outcome { moves, stopped: None },
            Err(stopped) => Outcome { moves: None, stopped: Some((stopped.reason, stopped.least)) },
        };
    }
    let mut known = Known::default();
    let outcome = refine_tracked_kinds(level, from, &mut known, &mut |_, _| (), budget)
        .unwrap_or_else(|reason| Outcome { moves: None, stopped: Some((reason, 0)) });
    let Some((reason, least)) = outcome.stopped else { return outcome };
    let moves = outcome.moves.into_iter().chain(known.legal).min_by_key(Vec::len);
    Outcome { moves, stopped: Some((reason, least.max(known.least))) }
}

/// What the rounds so far have shown.
#[derive(Default)]
struct Known {
    /// No route has fewer steps.
    least: usize,
    legal: Option<Vec<Move>>,
}

/// Tracks more and more kinds until the route is legal.
fn refine_tracked_kinds(
    level: &Model,
    from: &ModelState,
    known: &mut Known,
    planned: &mut dyn FnMut(Method, bool),
    budget: &Budget,
) -> Result<Outcome, Exhausted> {
    if level.is_finished(from) {
        return Ok(Outcome { moves: Some(Vec::new()), stopped: None });
    }
    if level.goal.needs_exit() && level.exits.is_empty() {
        return Ok(Outcome::default());
    }
    known.least = 1;
    budget.ensure_room(2 * Inventory::bytes(level))?;
    let full = Inventory::full(level);
    if waves::accepts(level, from, &full) && waves::suits(level) {
        planned(Method::Waves, true);
        return waves::search(level, from, &full, simd::level(), budget);
    }
    let terrain = Terrain::new(level, from, &full, budget)?;
    if let Some(tree) = tree::fold(&terrain, &full, budget)? {
        planned(Method::Tree, true);
        return tree::search(&tree, simd::level(), budget);
    }
    let mut needed = terrain.wanted.clone();
    let mut has_flooded = false;
    loop {
        let plan = plan(&terrain, &needed);
        if plan.wants_flood && !has_flooded {
            if !flood::reaches_goal(&terrain, &full, budget)? {
                return Ok(Outcome::default());
            }
            has_flooded = true;
        }
        planned(plan.method, plan.is_exact);
        let mut outcome = plan.method.run(&plan.round, budget)?;
        let is_final = plan.is_exact && outcome.stopped.is_none();
        let Some(moves) = outcome.moves.as_mut().filter(|_| !is_final) else { return Ok(outcome) };
        let lacking = replay(level, from, moves);
        if lacking.is_empty() {
            return Ok(outcome);
        }
        if outcome.stopped.is_some() {
            return Ok(Outcome { moves: None, ..outcome });
        }
        known.least = moves.len();
        if needed.is_empty() && level.logic.conditions().is_empty() {
            known.legal = without_doors(&terrain, budget)?;
        }
        if let Some(moves) = known.legal.take_if(|moves| moves.len() == known.least) {
            return Ok(Outcome { moves: Some(moves), stopped: None });
        }
        let before = needed.len();
        needed.extend(lacking.iter().filter(|&kind| terrain.kinds.contains(kind)));
        assert!(needed.len() > before, "a route respects the kinds that are tracked");
    }
}

/// A shortest route that needs no further key.
fn without_doors(terrain: &Terrain, budget: &Budget) -> Result<Option<Vec<Move>>, Exhausted> {
    let view = |kind| if terrain.short.contains(kind) { View::Barred } else { View::Waived };
    let inventory = Inventory::new(terrain.level, &view);
    let terrain = Terrain::new(terrain.level, terrain.from, &inventory, budget)?;
    let mut plan = plan(&terrain, &KindSet::default());
    plan.round.inventory = inventory;
    let outcome = plan.method.run(&plan.round, budget)?;
    Ok(outcome.moves.filter(|_| outcome.stopped.is_none()))
}

/// The kinds and flags whose doors and conditions a walk passes against the rules. The walk is cut off at the goal.
fn replay(level: &Model, from: &ModelState, moves: &mut Vec<Move>) -> KindSet {
    let mut state = from.clone();
    let mut lacking = KindSet::default();
    let mut unmet = Vec::new();
    for (index, &step) in moves.iter().enumerate() {
        let Err(blocked) = level.advance(&mut state, step) else { continue };
        let from = state.walkers[step.walker()];
        let passage = level.way(step.walker(), from, step.way).expect("a route follows passages");
        match blocked {
            Blocked::Door { wanted, .. } => {
                let is_short = |need: &&Need| state.stock[need.kind as usize] < need.count;
                let needs = passage.doors.iter().flat_map(|&door| level.needs(door));
                lacking.extend(needs.filter(is_short).map(|need| need.kind).chain([wanted.kind]));
            }
            Blocked::Condition(when) => unmet.push(when),
            _ => {
                moves.truncate(index);
                break;
            }
        }
        level.force(&mut state, step.walker(), passage);
    }
    lacking.extend(level.logic.conditions().kinds(unmet).iter());
    lacking
}
