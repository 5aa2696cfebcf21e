//! The rules, in one `step` function. The searches are fast ways to the same answers.

use std::collections::BTreeSet;

use moonring_core::text::{counted, quoted};
use moonring_core::{Error, Result};

use super::{
    Condition, Direction, Goal, KindSet, Model, Need, Passage, Place, Spot, Test, WARP, Way, mark,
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
    /// A step on a grid. The moves of a graph come from [`Level::moves`].
    #[must_use]
    pub fn new(walker: usize, direction: Direction) -> Self {
        Self { walker: walker.try_into().unwrap_or(u32::MAX), way: direction as Way }
    }

    /// The warp to a walker's start, in a level that [has one](Level::has_warp).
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

    fn holds(&self, condition: Condition, state: &ModelState) -> bool {
        self.logic.conditions().holds(condition, &|test: Test| {
            let kind = test.need().kind;
            let held = state.stock.get(kind as usize).copied();
            test.passes(held.unwrap_or_else(|| state.flags.contains(kind).into()))
        })
    }

    /// As [`Level::moves`](super::Level::moves).
    pub fn moves(&self, state: &ModelState) -> Vec<Move> {
        let moves = state.walkers.iter().zip(0..).flat_map(|(&spot, walker)| {
            self.ways(walker as usize, spot).map(move |passage| Move { walker, way: passage.way })
        });
        moves.filter(|&step| self.allow(state, step).is_ok()).collect()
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

    /// [`Self::step`], which gives the passage taken.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn advance(&self, state: &mut ModelState, step: Move) -> Result<Passage<'_>, Blocked> {
        let passage = self.allow(state, step)?;
        self.force(state, step.walker(), passage);
        Ok(passage)
    }

    /// Takes a passage, whatever guards it: pays, moves, picks up keys and presses switches.
    #[inline]
    pub fn force(&self, state: &mut ModelState, walker: usize, passage: Passage) {
        for &door in passage.doors {
            let costs = self.needs(door).iter().filter(|&&need| self.is_spent(need));
            if costs.clone().next().is_some() && state.opened.insert(door) {
                for need in costs {
                    let held = &mut state.stock[need.kind as usize];
                    *held = held.saturating_sub(need.count);
                }
            }
        }
        state.walkers[walker] = passage.to;
        self.pick_up(state, passage.to);
        for switch in self.switches_at(passage.to).map(|index| self.logic.switches[index as usize])
        {
            state.flags.set(switch.flag, switch.effect.on(state.flags.contains(switch.flag)));
        }
    }

    fn allow(&self, state: &ModelState, step: Move) -> Result<Passage<'_>, Blocked> {
        if self.is_finished(state) {
            return Err(Blocked::Finished);
        }
        let &from = state.walkers.get(step.walker()).ok_or(Blocked::NoWalker)?;
        let passage = self.way(step.walker(), from, step.way).ok_or(Blocked::NoPassage)?;
        if passage.when != Condition::ALWAYS && !self.holds(passage.when, state) {
            return Err(Blocked::Condition(passage.when));
        }
        let shut = passage.doors.iter().filter(|door| !state.opened.contains(door));
        let needs = shut.flat_map(|&door| self.needs(door));
        for &need in needs.clone() {
            let alike = needs.clone().filter(|other| other.kind == need.kind);
            let total = alike.map(|other| other.count).fold(0, u32::saturating_add);
            let count = if self.is_spent(need) { total } else { need.count };
            let held = state.stock.get(need.kind as usize).copied().unwrap_or(0);
            if held < count {
                return Err(Blocked::Door { wanted: Need { count, ..need }, held });
            }
        }
        Ok(passage)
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
