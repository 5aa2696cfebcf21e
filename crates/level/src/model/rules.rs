//! Moves and states, what meets the goal, and why a move is not legal. [`step`](super::step) makes a move.

use std::collections::BTreeSet;

use moonring_core::text::{counted, quoted};
use moonring_core::{Error, Result};

use super::{
    Condition, Direction, Goal, KindSet, Model, Need, Place, Push, Spot, Test, WARP, Way, mark,
};

/// One walker's step: in a direction on a grid, along one passage of a graph, or by the warp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    #[doc(hidden)]
    pub walker: u32,
    #[doc(hidden)]
    pub way: Way,
}

impl Move {
    /// A step on a grid. The moves of a graph come from [`Level::moves`](crate::Level::moves).
    #[must_use]
    pub fn new(walker: usize, direction: Direction) -> Self {
        Self { walker: walker.try_into().unwrap_or(u32::MAX), way: direction as Way }
    }

    /// The warp to a walker's start, in a level that [has one](crate::Level::has_warp).
    #[must_use]
    pub fn warp(walker: usize) -> Self {
        Self { way: WARP, ..Self::new(walker, Direction::Up) }
    }

    /// Whether it is the warp.
    #[must_use]
    pub fn is_warp(self) -> bool {
        self.way == WARP
    }

    /// Who moves, counted from 0.
    #[must_use]
    pub fn walker(self) -> usize {
        self.walker as usize
    }

    /// The direction on a grid; `None` on a graph, and for the warp.
    #[must_use]
    pub fn direction(self) -> Option<Direction> {
        Direction::of(self.way)
    }
}

/// Where the walkers are and what they have done. Users see it as a `State`.
#[derive(Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ModelState {
    /// Where each walker stands.
    pub walkers: Vec<Spot>,
    /// The indices of the keys that have been picked up.
    pub taken: BTreeSet<u32>,
    /// The indices of the doors that keys have been spent on.
    pub opened: BTreeSet<u32>,
    /// How many keys of each kind are in hand.
    pub stock: Vec<u32>,
    /// The kinds that have ever been picked up.
    pub found: KindSet,
    /// The flags that are on.
    pub flags: KindSet,
    /// Where the blocks are, in order.
    pub blocks: Vec<Spot>,
    /// The places whose switches act once, and have acted.
    pub used: BTreeSet<Spot>,
}

/// A search copies a state for each move that it tries, so `clone_from` keeps its allocations.
impl Clone for ModelState {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        let Self { walkers, taken, opened, stock, found, flags, blocks, used } = self;
        walkers.clone_from(&other.walkers);
        stock.clone_from(&other.stock);
        found.clone_from(&other.found);
        flags.clone_from(&other.flags);
        blocks.clone_from(&other.blocks);
        for (set, other) in [(taken, &other.taken), (opened, &other.opened), (used, &other.used)] {
            if set != other {
                set.clone_from(other);
            }
        }
    }
}

impl ModelState {
    /// Whether a block stands on a place.
    #[inline]
    pub fn has_block(&self, spot: Spot) -> bool {
        self.blocks.binary_search(&spot).is_ok()
    }

    /// How many keys of a kind are in hand.
    #[inline]
    pub fn held(&self, kind: u32) -> u32 {
        self.stock.get(kind as usize).copied().unwrap_or(0)
    }

    pub(super) fn move_block(&mut self, push: Push) {
        self.blocks.retain(|&block| block != push.from);
        self.blocks.insert(self.blocks.partition_point(|&block| block < push.to), push.to);
    }
}

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    /// The goal is met already.
    Finished,
    /// The level has no such walker.
    NoWalker,
    /// That way leads nowhere.
    NoPassage,
    /// Too few keys are in hand for the doors.
    Door {
        /// What they need of one kind.
        wanted: Need,
        /// How many of it are in hand.
        held: u32,
    },
    /// This condition does not hold.
    Condition(Condition),
    /// Too few keys are in hand for the toll.
    Toll {
        /// What the step would spend of one kind.
        wanted: Need,
        /// How many of it are in hand.
        held: u32,
    },
    /// A block is in the way, and cannot move.
    Block,
    /// The walker would slide for ever.
    EndlessSlide,
}

impl Model {
    /// As [`Level::start`](super::Level::start).
    pub fn start(&self) -> ModelState {
        self.state_with(self.starts.clone())
    }

    /// The state with walkers at these spots, and only the keys under them taken.
    pub(super) fn state_with(&self, walkers: Vec<Spot>) -> ModelState {
        let mut state = ModelState {
            walkers: Vec::new(),
            taken: BTreeSet::new(),
            opened: BTreeSet::new(),
            stock: vec![0; self.key_kinds],
            found: KindSet::default(),
            flags: self
                .flag_numbers()
                .zip(&self.logic.flags)
                .filter(|flag| flag.1.is_on_at_first)
                .map(|flag| flag.0)
                .collect(),
            blocks: self.mechanics.blocks.clone(),
            used: BTreeSet::new(),
        };
        for &spot in &walkers {
            self.pick_up(&mut state, spot);
        }
        ModelState { walkers, ..state }
    }

    /// As [`Level::is_finished`](super::Level::is_finished).
    pub fn is_finished(&self, state: &ModelState) -> bool {
        let is_on_exit = || state.walkers.iter().any(|&spot| self.has(spot, mark::EXIT));
        (!self.goal.needs_exit() || is_on_exit())
            && (!self.goal.needs_keys() || state.found.len() == self.key_kinds)
            && (!self.goal.needs_every_key() || state.taken.len() == self.keys.len())
            && (self.goal != Goal::Win || self.win().is_some_and(|win| self.holds(win, state)))
    }

    /// Whether a condition holds in a state.
    pub fn holds(&self, condition: Condition, state: &ModelState) -> bool {
        self.logic.conditions().holds(condition, &|test: Test| {
            let kind = test.need().kind;
            test.passes(match self.counter(kind) {
                Some(counter) => counter.count(state),
                None => state.held(kind) + u32::from(state.flags.contains(kind)),
            })
        })
    }

    /// As [`Level::moves`](super::Level::moves).
    pub fn moves(&self, state: &ModelState) -> Vec<Move> {
        let moves = state.walkers.iter().zip(0..).flat_map(|(&spot, walker)| {
            self.ways(walker as usize, spot).map(move |passage| Move { walker, way: passage.way })
        });
        moves.filter(|&step| self.is_legal(state, step)).collect()
    }

    /// As [`Level::step`](super::Level::step).
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn step(&self, state: &mut ModelState, step: Move) -> Result<()> {
        let stepped = self.advance(state, step).map(drop);
        stepped.map_err(|blocked| Error::invalid(self.explain(state, step, blocked)))
    }

    /// As [`Level::places`](super::Level::places).
    pub fn places(&self, state: &ModelState) -> Vec<Place> {
        state.walkers.iter().map(|&spot| self.place(spot)).collect()
    }

    /// As [`Level::held`](super::Level::held).
    pub fn held(&self, state: &ModelState) -> Vec<(&str, u32)> {
        let stock = self.key_kinds().zip(state.stock.iter().copied());
        stock.filter(|&(_, count)| count > 0).collect()
    }

    /// As [`Level::flags_on`](super::Level::flags_on).
    pub fn flags_on(&self, state: &ModelState) -> Vec<&str> {
        state.flags.iter().map(|flag| self.kind_name(flag)).collect()
    }

    pub(crate) fn pick_up(&self, state: &mut ModelState, spot: Spot) {
        for index in self.keys_at(spot) {
            self.take_key(state, index);
        }
    }

    pub(super) fn take_key(&self, state: &mut ModelState, key: u32) {
        if state.taken.insert(key) {
            let kind = self.keys[key as usize].kind;
            state.stock[kind as usize] += 1;
            state.found.insert(kind);
        }
    }

    /// Why a move is not legal, in words.
    pub(crate) fn explain(&self, state: &ModelState, step: Move, blocked: Blocked) -> String {
        match blocked {
            Blocked::Finished => "the walk has already reached the goal".to_owned(),
            Blocked::NoWalker => {
                let walkers = counted(self.walkers(), "walker");
                format!("there is no walker {}: the level has {walkers}, from 0", step.walker)
            }
            Blocked::NoPassage => self.obstacle(state.walkers[step.walker()], step).to_owned(),
            Blocked::Condition(when) => {
                format!(
                    "the condition {} does not hold",
                    quoted(self.logic.conditions().text(when))
                )
            }
            Blocked::Toll { wanted, held } => {
                let kind = quoted(&self.kinds[wanted.kind as usize].name);
                format!(
                    "the toll takes {} {kind}, with {held} held",
                    counted(wanted.count as usize, "key")
                )
            }
            Blocked::Block if step.is_warp() => "a block stands on the start".to_owned(),
            Blocked::Block => "the block there cannot be pushed on".to_owned(),
            Blocked::EndlessSlide => "the walker would slide for ever".to_owned(),
            Blocked::Door { wanted, held } => {
                let kind = quoted(&self.kinds[wanted.kind as usize].name);
                match wanted.count as usize {
                    1 => format!("the door needs a key {kind}, and none is held"),
                    count => format!("the door needs {count} keys {kind}, with {held} held"),
                }
            }
        }
    }

    fn obstacle(&self, from: Spot, step: Move) -> &'static str {
        let Some((grid, direction)) = self.grid().zip(step.direction()) else {
            return match (step.is_warp(), self.has_warp()) {
                (true, true) => "the walker is on its start already",
                (true, false) => "the level has no warp",
                (false, _) => "no passage leads there",
            };
        };
        let (row, column) = grid.cell(from);
        let ahead = match direction {
            Direction::Up => grid.spot(row.wrapping_sub(1), column),
            Direction::Down => grid.spot(row + 1, column),
            Direction::Left => grid.spot(row, column.wrapping_sub(1)),
            Direction::Right => grid.spot(row, column + 1),
        };
        match ahead {
            None => "the level ends there",
            Some(spot) if self.has(spot, mark::WALL) => "a wall is in the way",
            Some(_) => "a one-way cell points another way",
        }
    }
}
