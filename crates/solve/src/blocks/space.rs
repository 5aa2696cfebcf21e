//! States as three numbers, and the steps between them.
//!
//! A step onto bare floor only moves a walker. Every other step is made by [`Model::advance`], so
//! no rule is written here a second time.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move, Passage, Spot, feature, mark};
use rustc_hash::FxBuildHasher;

use crate::row_table::RowTable;

/// A state, by the numbers that its [`Space`] has given to its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The spot of a lone walker, or the number of the list of several.
    pub(super) walkers: u32,
    /// The number of the list of the blocks' cells.
    pub(super) layout: u32,
    /// The number of all else: keys, doors, flags and switches that act once.
    pub(super) items: u32,
}

/// Where a legal move leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) state: State,
    pub(super) is_goal: bool,
}

/// What some steps have come to.
#[derive(Clone, Debug)]
pub(crate) struct Reached {
    /// For each place, whether a step has entered it, and so picked up its keys.
    pub(crate) entered: Vec<bool>,
    /// For each place, whether a walker has been put there: at first, or by a teleport.
    pub(super) landed: Vec<bool>,
    /// For each door, whether a step has passed it.
    pub(crate) doors: Vec<bool>,
}

impl Reached {
    /// Whether a walker has been at a place.
    pub(crate) fn has(&self, spot: Spot) -> bool {
        self.entered[spot as usize] || self.landed[spot as usize]
    }
}

/// The states of a level that have been met so far.
pub(super) struct Space<'a> {
    pub(super) level: &'a Model,
    /// No step may pass this door.
    pub(super) avoided_door: Option<u32>,
    /// Where the steps are noted, if anybody asks.
    pub(super) reached: Option<Reached>,
    teams: SpotLists,
    layouts: SpotLists,
    /// Each with no walkers and no blocks.
    items: Vec<ModelState>,
    item_numbers: HashTable<u32>,
    /// The state on which steps are made, and the number of the items that it now has.
    scratch: ModelState,
    scratch_items: Option<u32>,
    entered: Vec<Passage<'a>>,
}

impl<'a> Space<'a> {
    pub(super) fn new(level: &'a Model) -> Self {
        Self {
            level,
            avoided_door: None,
            reached: None,
            teams: SpotLists::new(level.walkers()),
            layouts: SpotLists::new(level.mechanics.blocks.len()),
            items: Vec::new(),
            item_numbers: HashTable::new(),
            scratch: ModelState::default(),
            scratch_items: None,
            entered: Vec::new(),
        }
    }

    pub(super) fn pack(&mut self, state: &ModelState, budget: &Budget) -> Result<State, Exhausted> {
        self.scratch.clone_from(state);
        Ok(State {
            walkers: self.scratch_team(budget)?,
            layout: self.layouts.number(&state.blocks, budget)?,
            items: self.number_scratch_items(budget)?,
        })
    }

    /// It stays valid until the next step.
    pub(super) fn unpack(&mut self, state: State) -> &ModelState {
        if self.scratch_items.replace(state.items) != Some(state.items) {
            self.scratch.clone_from(&self.items[state.items as usize]);
        }
        self.layouts.get(state.layout).clone_into(&mut self.scratch.blocks);
        self.scratch.walkers.clear();
        for walker in 0..self.level.walkers() {
            self.scratch.walkers.push(self.spot(state, walker));
        }
        &self.scratch
    }

    #[inline]
    pub(super) fn spot(&self, state: State, walker: usize) -> Spot {
        if self.level.walkers() == 1 {
            state.walkers
        } else {
            self.teams.get(state.walkers)[walker]
        }
    }

    /// In order.
    #[inline]
    pub(super) fn blocks(&self, state: State) -> &[Spot] {
        self.layouts.get(state.layout)
    }

    /// The state without its walkers and its blocks.
    #[inline]
    pub(super) fn items(&self, state: State) -> &ModelState {
        &self.items[state.items as usize]
    }

    /// The move of a walker along one of its ways, from a state that does not meet the goal.
    #[inline]
    pub(super) fn take(
        &mut self,
        from: State,
        walker: usize,
        passage: Passage,
        budget: &Budget,
    ) -> Result<Option<Arrival>, Exhausted> {
        let level = self.level;
        let is_bare = level.walkers() == 1
            && is_bare(level, passage.to)
            && passage.guard().is_empty()
            && !level.mechanics.has(from.walkers, feature::PLATE)
            && self.blocks(from).binary_search(&passage.to).is_err();
        if !is_bare {
            return self.advance(from, Move { walker: walker as u32, way: passage.way }, budget);
        }
        if let Some(reached) = &mut self.reached {
            reached.entered[passage.to as usize] = true;
        }
        Ok(Some(Arrival { state: State { walkers: passage.to, ..from }, is_goal: false }))
    }

    /// Any move; `None` if it is not legal.
    pub(super) fn advance(
        &mut self,
        from: State,
        step: Move,
        budget: &Budget,
    ) -> Result<Option<Arrival>, Exhausted> {
        self.unpack(from);
        let Self { level, scratch, entered, .. } = self;
        entered.clear();
        if level.advance_watched(scratch, step, |entry, _| entered.push(entry.passage)).is_err() {
            return Ok(None);
        }
        let is_goal = level.is_finished(scratch);
        let mut state = State { walkers: self.scratch_team(budget)?, ..from };
        if self.scratch.blocks != self.blocks(from) {
            state.layout = self.layouts.number(&self.scratch.blocks, budget)?;
        }
        if have_changed(self.items(from), &self.scratch) {
            state.items = self.number_scratch_items(budget)?;
        }
        let mut doors = self.entered.iter().flat_map(|passage| passage.doors);
        if self.avoided_door.is_some_and(|avoided| doors.any(|&door| door == avoided)) {
            return Ok(None);
        }
        if let Some(reached) = &mut self.reached {
            for passage in &self.entered {
                reached.entered[passage.to as usize] = true;
                reached.landed[self.level.landing(passage.to) as usize] = true;
                passage.doors.iter().for_each(|&door| reached.doors[door as usize] = true);
            }
        }
        Ok(Some(Arrival { state, is_goal }))
    }

    /// Where some legal moves lead.
    pub(super) fn follow(
        &mut self,
        from: State,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<State, Exhausted> {
        moves.iter().try_fold(from, |state, &step| {
            Ok(self.advance(state, step, budget)?.expect("the moves are legal").state)
        })
    }

    fn scratch_team(&mut self, budget: &Budget) -> Result<u32, Exhausted> {
        match self.scratch.walkers[..] {
            [spot] => Ok(spot),
            ref team => self.teams.number(team, budget),
        }
    }

    fn number_scratch_items(&mut self, budget: &Budget) -> Result<u32, Exhausted> {
        let Self { scratch, items, item_numbers, .. } = self;
        scratch.walkers.clear();
        scratch.blocks.clear();
        let hash = FxBuildHasher.hash_one(&*scratch);
        let known = item_numbers.find(hash, |&number| items[number as usize] == *scratch);
        let number = known.copied().unwrap_or(items.len() as u32);
        if known.is_none() {
            budget.push(items, scratch.clone())?;
            let rehash = |&number: &u32| FxBuildHasher.hash_one(&items[number as usize]);
            item_numbers.insert_unique(hash, number, rehash);
        }
        self.scratch_items = Some(number);
        Ok(number)
    }
}

/// Whether entering a place that has no block does nothing but put the walker there.
#[inline]
pub(super) fn is_bare(level: &Model, spot: Spot) -> bool {
    !level.has(spot, mark::EXIT | mark::KEY | mark::DOOR | mark::SPECIAL)
        && !level.mechanics.has(spot, !(feature::TARGET | feature::LANDING))
}

/// Whether a step has changed the items. Their sets only grow.
fn have_changed(before: &ModelState, after: &ModelState) -> bool {
    before.taken.len() != after.taken.len()
        || before.opened.len() != after.opened.len()
        || before.used.len() != after.used.len()
        || before.flags != after.flags
        || before.stock != after.stock
}

/// Lists of spots of one length, each stored once.
struct SpotLists {
    length: usize,
    rows: RowTable,
    row: Vec<u64>,
}

impl SpotLists {
    fn new(length: usize) -> Self {
        let width = length.div_ceil(2);
        Self { length, rows: RowTable::new(width), row: vec![0; width] }
    }

    #[inline]
    fn get(&self, number: u32) -> &[Spot] {
        &bytemuck::cast_slice(self.rows.row(number))[..self.length]
    }

    fn number(&mut self, spots: &[Spot], budget: &Budget) -> Result<u32, Exhausted> {
        bytemuck::cast_slice_mut(&mut self.row)[..self.length].copy_from_slice(spots);
        Ok(self.rows.insert(&self.row, budget)?.0)
    }
}
