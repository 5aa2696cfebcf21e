//! Trying sets of edits of one size.

use std::cell::OnceCell;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Edit, EditKind, Model, ModelState, Move};
use rustc_hash::FxHashSet;

use super::candidates::{Wanted, candidates};
use super::trail::Trail;
use crate::audit::required::{Suspects, required_kinds};
use crate::audit::{Flaw, Options};
use crate::reach::drops::graph_with_drops;
use crate::reach::finish::Liveness;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::ZoneGraph;
use crate::search::solve_model;

/// So many fixes are enough to choose from.
const ENOUGH: usize = 10;
/// Nearly any cell will do for a reset, so a few leave room for fixes of other kinds.
const ENOUGH_RESETS: usize = 3;

/// How many witnesses are kept, and how many stages it is worth to learn whether one still loses.
const WITNESSES: usize = 32;
const STAGES_TO_JUDGE: usize = 256;

/// A walk after which the goal cannot be reached.
pub(super) fn witness(level: &Model, budget: &Budget) -> Result<Option<Vec<Move>>, Exhausted> {
    let options = Options::new().for_proof(&[Flaw::UnreachableKeys], Vec::new());
    let audit = options.audit_model(level, budget);
    if !audit.is_solvable? {
        return Ok(Some(Vec::new()));
    }
    Ok(audit.soft_lock_step()?.map(|step| step.route().moves().to_vec()))
}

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

pub(super) struct Search<'a> {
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
    /// Walks that have lost, the latest first.
    witnesses: Vec<Vec<Move>>,
    found: Vec<Found>,
}

impl<'a> Search<'a> {
    /// For a level that `walk` loses.
    pub(super) fn new(
        level: &'a Model,
        walk: Vec<Move>,
        kinds: &'a [EditKind],
        budget: &'a Budget,
    ) -> Self {
        Self {
            level,
            witnesses: vec![walk.clone()],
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
        let searched = self.deepen(self.level, &self.walk.clone(), edits);
        let mut found = std::mem::take(&mut self.found);
        if found.is_empty() {
            searched?;
        }
        let fewest = found.iter().map(|found| found.edits.len()).min();
        found.retain(|found| Some(found.edits.len()) == fewest);
        found.sort_by_key(|found| found.change);
        Ok(found.into_iter().take(ENOUGH).map(|found| found.edits).collect())
    }

    /// Finds the fixes that take so many edits more, of a level in which a walk loses.
    fn deepen(&mut self, level: &Model, walk: &[Move], more: usize) -> Result<(), Exhausted> {
        let trail = Trail::new(level, walk, more, self.budget)?;
        let wanted = Wanted { kinds: self.kinds, edits_left: more, every_cell: self.every_cell };
        let mut candidates = candidates(level, &trail, wanted, self.budget)?;
        drop(trail);
        self.has_left_out_cells |= !candidates.are_all;
        candidates.list.retain(|edits| !self.done.contains(edits));
        let before = self.edits.len();
        for edits in &candidates.list {
            if self.has_enough(edits[0].kind(), before + more) {
                continue;
            }
            self.tried += 1;
            self.budget.tick("sets of edits", self.tried, None)?;
            if let Ok(edited) = edits.iter().try_fold(level.clone(), Model::with_edit) {
                self.edits.extend_from_slice(edits);
                self.judge(&edited, more - edits.len())?;
                self.edits.truncate(before);
            }
            self.done.insert(edits.clone());
        }
        for edits in &candidates.list {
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

    /// Keeps a level that is mended, and tries so many edits more on one that is not.
    fn judge(&mut self, level: &Model, more: usize) -> Result<(), Exhausted> {
        let mut walk = self.old_witness(level)?;
        if walk.is_none() {
            walk = witness(level, self.budget)?;
            self.witnesses.splice(..0, walk.clone());
            self.witnesses.truncate(WITNESSES);
        }
        match walk {
            Some(walk) if more > 0 => self.deepen(level, &walk, more)?,
            Some(_) => {}
            None => {
                let before = self.character.get_or_init(|| Character::of(self.level, self.budget));
                let change = before.as_ref().map_or([0, 0], |before| {
                    let after = Character::of(level, self.budget);
                    after.map_or([usize::MAX; 2], |after| before.change_to(&after))
                });
                self.found.push(Found { edits: self.edits.clone(), change });
            }
        }
        Ok(())
    }

    /// The legal beginning of a walk that has lost before, if it is soon seen to lose here too.
    fn old_witness(&mut self, level: &Model) -> Result<Option<Vec<Move>>, Exhausted> {
        let budget = self.budget;
        if level.has_mechanics() {
            // The audit of such a level looks at the shortest walks first, so it is as quick.
            return Ok(None);
        }
        let graph = ZoneGraph::new(level, &level.start(), budget)?;
        let mut liveness = Liveness::new(Scope::new(&graph, Ending::Eager), budget)?;
        for index in 0..self.witnesses.len() {
            let (walk, state) = replay(level, &self.witnesses[index]);
            let most = liveness.stages.len() + STAGES_TO_JUDGE;
            if liveness.is_lost_within(&graph.row_at(&state), most)? == Some(true) {
                self.witnesses[..=index].rotate_right(1);
                return Ok(Some(walk));
            }
        }
        Ok(None)
    }
}

/// The legal beginning of a walk, and where it ends.
fn replay(level: &Model, walk: &[Move]) -> (Vec<Move>, ModelState) {
    let mut state = level.start();
    let legal = walk.iter().take_while(|&&step| level.advance(&mut state, step).is_ok());
    (legal.copied().collect(), state)
}
