//! Trying sets of edits of one size.

use std::cell::OnceCell;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Edit, EditKind, Model, Move};
use rustc_hash::FxHashSet;

use super::candidates::{Candidates, Wanted, candidates};
use super::ruled_out::rule_out;
use super::trail::Trail;
use super::witnesses::{Judge, Witnesses};
use crate::audit::required::{Suspects, required_kinds};
use crate::reach::drops::graph_with_drops;
use crate::reach::zone_graph::ZoneGraph;
use crate::search::solve_model;

/// So many fixes are enough to choose from.
const ENOUGH: usize = 10;
/// Nearly any cell will do for a reset, so a few leave room for fixes of other kinds.
const ENOUGH_RESETS: usize = 3;

/// What a fix should leave as it is.
struct Character {
    steps: usize,
    required: FxHashSet<String>,
}

impl Character {
    /// `None` if the level is unsolvable, or its shortest route is a hard puzzle of its own.
    fn of(level: &Model, budget: &Budget) -> Option<Self> {
        if level.has_mechanics() {
            return None;
        }
        let budget = budget.share(4);
        let solution = solve_model(level, &budget);
        let steps = solution.steps()?;
        let graph = graph_with_drops(level, &budget).ok()?;
        let kinds =
            required_kinds(&graph, &Suspects::new(level, solution.route()), &budget).ok()?;
        let required = kinds.iter().map(|kind| level.kind_name(kind).to_owned()).collect();
        Some(Self { steps, required })
    }

    fn change_to(&self, other: &Self) -> [usize; 2] {
        [
            self.required.symmetric_difference(&other.required).count(),
            self.steps.abs_diff(other.steps),
        ]
    }
}

struct Found {
    edits: Vec<Edit>,
    /// How many required kinds differ, and then how many steps.
    change: [usize; 2],
}

pub(super) struct FixSearch<'a> {
    level: &'a Model,
    walk: Vec<Move>,
    kinds: &'a [EditKind],
    budget: &'a Budget,
    character: OnceCell<Option<Character>>,
    every_cell: bool,
    /// Whether the last search left out cells that might have given a fix.
    pub(super) has_left_out_cells: bool,
    edits: Vec<Edit>,
    /// Edits that need not follow those, since they have been tried in place of one of them.
    done: FxHashSet<Vec<Edit>>,
    tried: u64,
    witnesses: Witnesses,
    found: Vec<Found>,
}

impl<'a> FixSearch<'a> {
    /// For a level that `walk` loses.
    pub(super) fn new(
        level: &'a Model,
        walk: Vec<Move>,
        kinds: &'a [EditKind],
        budget: &'a Budget,
    ) -> Self {
        Self {
            level,
            witnesses: Witnesses(vec![walk.clone()]),
            walk,
            kinds,
            budget,
            character: OnceCell::new(),
            every_cell: false,
            has_left_out_cells: false,
            edits: Vec::new(),
            done: FxHashSet::default(),
            tried: 0,
            found: Vec::new(),
        }
    }

    /// The best fixes of so many edits. A limit is an error only until the first is found.
    pub(super) fn run(
        &mut self,
        edits: usize,
        every_cell: bool,
    ) -> Result<Vec<Vec<Edit>>, Exhausted> {
        self.every_cell = every_cell;
        self.has_left_out_cells = false;
        self.edits.clear();
        self.done.clear();
        let searched = self.judge(self.level, edits);
        let mut found = std::mem::take(&mut self.found);
        if found.is_empty() {
            searched?;
        }
        let fewest = found.iter().map(|found| found.edits.len()).min();
        found.retain(|found| Some(found.edits.len()) == fewest);
        found.sort_by_key(|found| found.change);
        Ok(found.into_iter().take(ENOUGH).map(|found| found.edits).collect())
    }

    /// Keeps a level that is mended. On any other, tries so many edits more, and gives a walk that loses it.
    fn judge(&mut self, level: &Model, more: usize) -> Result<Option<Vec<Move>>, Exhausted> {
        let budget = self.budget;
        let graph = (!level.has_mechanics()).then(|| ZoneGraph::new(level, &level.start(), budget));
        let graph = graph.transpose()?;
        let mut judge = graph.as_ref().map(|graph| Judge::new(graph, budget)).transpose()?;
        let walk = match self.edits[..] {
            [] => Some(self.walk.clone()),
            _ => self.witnesses.find(level, judge.as_mut(), budget)?,
        };
        match &walk {
            Some(walk) if more > 0 => {
                let trail = match &mut judge {
                    Some(judge) => self.least_trail(judge, walk, more)?,
                    None => Trail::everywhere(level),
                };
                let Self { kinds, every_cell, .. } = *self;
                let wanted = Wanted { kinds, edits_left: more, every_cell };
                let candidates = candidates(level, &trail, wanted, budget)?;
                drop(trail);
                self.try_each(level, &candidates, judge.filter(|_| more == 1), more)?;
            }
            Some(_) => {}
            None => {
                let before = self.character.get_or_init(|| Character::of(self.level, budget));
                let change = before.as_ref().map_or([0, 0], |before| {
                    let after = Character::of(level, budget);
                    after.map_or([usize::MAX; 2], |after| before.change_to(&after))
                });
                self.found.push(Found { edits: self.edits.clone(), change });
            }
        }
        Ok(walk)
    }

    /// Any walk that loses will do. Where edits are to follow, it pays to choose one that few touch.
    fn least_trail(
        &self,
        judge: &mut Judge,
        walk: &[Move],
        more: usize,
    ) -> Result<Trail, Exhausted> {
        let mut least = Trail::new(judge.graph, walk, more, self.budget)?;
        for other in self.witnesses.0.iter().filter(|_| more > 1) {
            if let Some(other) = judge.losing(other)? {
                let trail = Trail::new(judge.graph, other, more, self.budget)?;
                least = std::cmp::min_by_key(least, trail, Trail::size);
            }
        }
        Ok(least)
    }

    /// With a `judge` of the level, each edit that fails rules out others.
    fn try_each(
        &mut self,
        level: &Model,
        candidates: &Candidates,
        mut judge: Option<Judge>,
        more: usize,
    ) -> Result<(), Exhausted> {
        self.has_left_out_cells |= !candidates.are_all;
        let untried = candidates.list.iter().rev().filter(|it| !self.done.contains(&it.edits));
        let mut untried: Vec<_> = untried.collect();
        let mut done = Vec::new();
        let before = self.edits.len();
        while let Some(candidate) = untried.pop() {
            let edits = &candidate.edits;
            if self.has_enough(edits[0].kind(), before + more) {
                continue;
            }
            self.tried += 1;
            self.budget.tick("sets of edits", self.tried, None)?;
            if let Ok(edited) = edits.iter().try_fold(level.clone(), Model::with_edit) {
                self.edits.extend_from_slice(edits);
                let walk = self.judge(&edited, more - edits.len())?;
                self.edits.truncate(before);
                if let (Some(walk), Some(judge)) = (walk, &mut judge) {
                    rule_out(&mut untried, candidate, &walk, judge, self.budget)?;
                }
            }
            if more > 1 {
                self.done.insert(edits.clone());
                done.push(edits);
            }
        }
        for edits in done {
            self.done.remove(edits);
        }
        Ok(())
    }

    /// Of single edits more are ranked than are shown. Of longer fixes there may be thousands.
    fn has_enough(&self, kind: EditKind, size: usize) -> bool {
        let count = |test: &dyn Fn(&Found) -> bool| self.found.iter().filter(|it| test(it)).count();
        let of_kind = if kind == EditKind::AddReset { ENOUGH_RESETS } else { 3 * ENOUGH };
        count(&|found| size > 1 || found.change == [0, 0]) >= ENOUGH
            || count(&|found| found.edits.iter().any(|edit| edit.kind() == kind)) >= of_kind
    }
}
