//! The fewest edits after which a level can be won and cannot be lost.
//!
//! A level that is not so has a witness: a walk that loses, which is empty where it is unsolvable.
//! Any fix must change that walk or what can follow it, so only the edits that could are tried. Each
//! gives a level with a witness of its own, or one that is mended. Depth by depth, that finds the
//! fewest. An edit that has been tried is not tried again after its later rivals. Most edits leave one
//! of the latest witnesses as it is, so those are tried before any search for a new one.

mod candidates;

use moonring_core::{Budget, Exhausted};
use moonring_level::Level;
use moonring_level::model::{Edit, Model, Move};
use rustc_hash::FxHashSet;

use self::candidates::candidates;
use super::required::{Suspects, required_kinds};
use super::soft_lock::decide::any_soft_lock;
use crate::reach::drops::{graph_with_drops, mark_drops};
use crate::reach::finish::{Liveness, way_out};
use crate::reach::opening::Opening;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::ZoneGraph;
use crate::search::solve_model;

/// So many fixes are enough to choose from.
const ENOUGH: usize = 10;

/// How many witnesses are kept, and how many stages it is worth to learn whether they still lose.
const WITNESSES: usize = 4;
const STAGES_TO_JUDGE: usize = 256;

/// What [`fix`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixes {
    is_needed: bool,
    alternatives: Vec<Vec<Edit>>,
}

impl Fixes {
    /// The most edits that a fix has.
    #[doc(hidden)]
    pub const MOST_EDITS: usize = 3;

    /// False if the level is solvable and has no soft-lock as it is.
    #[must_use]
    pub fn is_needed(&self) -> bool {
        self.is_needed
    }

    /// Up to ten fixes, each with the fewest edits; none if none is needed, or none has few enough.
    /// Those come first that keep the length of the route and the required keys, and among equals
    /// those whose edits lie furthest from the start.
    #[must_use]
    pub fn fixes(&self) -> &[Vec<Edit>] {
        &self.alternatives
    }
}

/// Finds the fewest edits after which a level is solvable and has no soft-lock. Each fix is proved
/// by auditing its result.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{GraphBuilder, audit, fix};
///
/// let mut rooms = GraphBuilder::new();
/// rooms.start("hall").exit("yard").passage("hall", "yard", &[]).one_way("hall", "pit", &[]);
/// let (level, budget) = (rooms.build()?, Budget::new());
///
/// let edit = fix(&level, &budget)?.fixes()[0][0].clone();
/// assert_eq!(edit.to_string(), "make the passage from room `hall` to room `pit` two-way");
/// assert!(audit(&level.with_edit(&edit)?, &budget).passed());
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// # Errors
/// If the budget runs out before any fix is found. If it does so later, there may be fewer
/// alternatives, in another order.
///
/// # Complexity
/// A quick audit for each set of edits that is tried, which is up to the cube of the places.
pub fn fix(level: &Level, budget: &Budget) -> Result<Fixes, Exhausted> {
    let level = Model::of(level);
    if level.has_mechanics() {
        return Err(Exhausted::Skipped);
    }
    let graph = graph_with_drops(level, budget)?;
    let Some(walk) = witness(&graph, budget)? else {
        return Ok(Fixes { is_needed: false, alternatives: Vec::new() });
    };
    let (edits, done, tried, found) = Default::default();
    let mut search = Search { budget, edits, done, tried, witnesses: vec![walk.clone()], found };
    for depth in 1..=Fixes::MOST_EDITS {
        match search.deepen(&graph, &walk, depth) {
            Err(reason) if search.found.is_empty() => return Err(reason),
            _ if search.found.is_empty() => {}
            _ => break,
        }
    }
    let before = character(level, budget);
    let mut ranked = Vec::new();
    for (index, (_, mended)) in search.found.iter().enumerate() {
        let change = before.as_ref().zip(character(mended, budget)).map(|(before, after)| {
            let kinds = before.1.symmetric_difference(&after.1).count();
            (kinds.min(0xff) << 24 | before.0.abs_diff(after.0).min(0xff_ffff)) as u64
        });
        ranked.push(change.unwrap_or(u32::MAX.into()) << 32 | index as u64);
        if ranked.iter().filter(|&&rank| rank >> 32 == 0).count() == ENOUGH {
            break;
        }
    }
    ranked.sort_unstable();
    let best = ranked
        .into_iter()
        .take(ENOUGH)
        .map(|rank| std::mem::take(&mut search.found[rank as u32 as usize].0));
    Ok(Fixes { is_needed: true, alternatives: best.collect() })
}

/// A walk after which the goal cannot be reached.
fn witness(graph: &ZoneGraph, budget: &Budget) -> Result<Option<Vec<Move>>, Exhausted> {
    let opening = Opening::new(graph, budget)?;
    if way_out(graph, &opening, budget)?.is_some() {
        any_soft_lock(graph, &opening, budget)
    } else {
        Ok(Some(Vec::new()))
    }
}

/// The fewest steps and the required kinds of a solvable level, if the budget allows.
fn character(level: &Model, budget: &Budget) -> Option<(usize, FxHashSet<String>)> {
    let (budget, graph) = (budget.share(4), graph_with_drops(level, budget).ok()?);
    let solution = solve_model(level, &budget);
    let kinds = required_kinds(&graph, &Suspects::new(level, solution.route()), &budget).ok()?;
    Some((solution.steps()?, kinds.iter().map(|kind| level.kind_name(kind).to_owned()).collect()))
}

struct Search<'a> {
    budget: &'a Budget,
    edits: Vec<Edit>,
    /// Edits that need not follow those, since they have been tried in place of one of them.
    done: FxHashSet<Edit>,
    tried: u64,
    /// Walks that have lost, the latest first.
    witnesses: Vec<Vec<Move>>,
    found: Vec<(Vec<Edit>, Model)>,
}

impl Search<'_> {
    /// Finds the fixes that take so many edits more, of a level in which a walk loses.
    fn deepen(&mut self, graph: &ZoneGraph, walk: &[Move], more: usize) -> Result<(), Exhausted> {
        let mut edits = candidates(graph, walk, more, self.budget)?;
        edits.retain(|edit| !self.done.contains(edit));
        for edit in &edits {
            // All fixes of one edit are ranked. Of longer ones there may be thousands.
            if self.found.len() >= ENOUGH && self.edits.len() + more > 1 {
                break;
            }
            if let Ok(edited) = graph.level.clone().with_edit(edit) {
                self.tried += 1;
                self.budget.report("sets of edits", self.tried, None);
                self.edits.push(edit.clone());
                self.judge(&edited, more - 1)?;
                self.edits.pop();
            }
            self.done.insert(edit.clone());
        }
        for edit in &edits {
            self.done.remove(edit);
        }
        Ok(())
    }

    /// Keeps a level that is mended, and tries so many edits more on one that is not.
    fn judge(&mut self, level: &Model, more: usize) -> Result<(), Exhausted> {
        let mut graph = ZoneGraph::new(level, &level.start(), self.budget)?;
        let mut walk = self.old_witness(&graph)?;
        if walk.is_none() || more > 0 {
            mark_drops(&mut graph, self.budget)?;
        }
        if walk.is_none() {
            walk = witness(&graph, self.budget)?;
            self.witnesses.splice(..0, walk.clone());
            self.witnesses.truncate(WITNESSES);
        }
        match walk {
            Some(walk) if more > 0 => self.deepen(&graph, &walk, more)?,
            Some(_) => {}
            None => self.found.push((self.edits.clone(), level.clone())),
        }
        Ok(())
    }

    /// The legal beginning of a walk that has lost before, if it is soon seen to lose here too.
    fn old_witness(&mut self, graph: &ZoneGraph) -> Result<Option<Vec<Move>>, Exhausted> {
        let mut liveness = Liveness::new(Scope::new(graph, Ending::Eager), self.budget)?;
        for (index, walk) in self.witnesses.iter().enumerate() {
            let mut state = graph.level.start();
            let legal =
                walk.iter().take_while(|&&step| graph.level.advance(&mut state, step).is_ok());
            let walk = legal.copied().collect();
            if liveness.is_lost_within(&graph.row_at(&state), STAGES_TO_JUDGE)? == Some(true) {
                self.witnesses[..=index].rotate_right(1);
                return Ok(Some(walk));
            }
        }
        Ok(None)
    }
}
