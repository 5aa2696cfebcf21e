//! The fewest edits after which a level can be won and cannot be lost.
//!
//! A level that is not so has a witness: a walk that loses, which is empty where it is unsolvable.
//! Any fix must change that walk or what can follow it, so only the edits that could are tried. Each
//! gives a level with a witness of its own, or one that is mended. Depth by depth, that finds the
//! fewest. An edit that has been tried is not tried again after its later rivals. Most edits leave one
//! of the latest witnesses as it is, so those are tried before any search for a new one. A last edit
//! that fails [rules out](ruled_out) others.
//!
//! On a grid, cells that are [alike] for an edit are tried as one. That is exact for the last edit of
//! a fix, and any fix that is found is proved. Only to prove that there is none of two or three edits
//! are such cells told apart, in a second search.

mod alike;
mod candidates;
mod ruled_out;
mod search;
mod trail;
mod witnesses;

use moonring_core::{Budget, Exhausted};
use moonring_level::Level;
use moonring_level::model::{Edit, EditKind, Model};

use self::search::FixSearch;
use self::witnesses::witness;

/// What is sought and what is proved by then, for each number of edits.
const STAGES: [[&str; 2]; Fixes::MOST_EDITS] = [
    ["a fix of 1 edit", "a fix is needed"],
    ["a fix of 2 edits", "no single edit will do"],
    ["a fix of 3 edits", "no single edit will do"],
];

/// What [`fix`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixes {
    is_needed: bool,
    tried: Vec<EditKind>,
    alternatives: Vec<Vec<Edit>>,
    stopped: Option<Exhausted>,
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

    /// The kinds of edit that were tried; none if no fix is needed.
    #[must_use]
    pub fn tried(&self) -> &[EditKind] {
        &self.tried
    }

    /// What ran out before it was proved that no fewer edits will do, if anything did.
    #[must_use]
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.stopped
    }
}

/// Finds the fewest edits after which a level is solvable and has no soft-lock. Each fix is proved
/// by auditing its result, and none adds a key that the `win` condition names.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{GraphBuilder, audit, fix};
///
/// let mut rooms = GraphBuilder::new();
/// rooms.start("hall").exit("yard").passage("hall", "yard", &[]).one_way("hall", "pit", &[]);
/// let level = rooms.build()?;
/// let budget = Budget::new();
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
/// A quick audit for each set of edits that is tried, which is up to the cube of the zones. To rule
/// out two or three edits on a grid that can be lost, it is up to the square of the cells.
pub fn fix(level: &Level, budget: &Budget) -> Result<Fixes, Exhausted> {
    fix_by(level, &EditKind::ALL, budget)
}

/// [`fix`] with only some kinds of edit.
///
/// # Errors
/// As for [`fix`].
pub fn fix_by(level: &Level, kinds: &[EditKind], budget: &Budget) -> Result<Fixes, Exhausted> {
    let level = Model::of(level);
    let mut fixes =
        Fixes { is_needed: false, tried: Vec::new(), alternatives: Vec::new(), stopped: None };
    budget.announce("a flaw", "");
    let Some(walk) = witness(level, budget)? else { return Ok(fixes) };
    fixes.is_needed = true;
    fixes.tried = EditKind::ALL.into_iter().filter(|kind| kinds.contains(kind)).collect();
    let mut search = FixSearch::new(level, walk, kinds, budget);
    let mut in_doubt = Vec::new();
    for (edits, [sought, proved]) in (1..).zip(STAGES) {
        budget.announce(sought, proved);
        fixes.alternatives = search.run(edits, false)?;
        if !fixes.alternatives.is_empty() {
            break;
        }
        in_doubt.extend(search.has_left_out_cells.then_some(edits));
    }
    for edits in in_doubt {
        let [sought, proved] = STAGES[edits - 1];
        let is_fixable = !fixes.alternatives.is_empty();
        budget.announce(sought, if is_fixable { "3 edits will do" } else { proved });
        match search.run(edits, true) {
            Ok(fewer) if fewer.is_empty() => {}
            Ok(fewer) => return Ok(Fixes { alternatives: fewer, ..fixes }),
            Err(reason) if is_fixable => return Ok(Fixes { stopped: Some(reason), ..fixes }),
            Err(reason) => return Err(reason),
        }
    }
    Ok(fixes)
}
