//! [`Level`] and [`State`]: the model as users see it.
//!
//! The engines need the fields of a [`Model`]. The facade exports these wrappers and not the model,
//! so that its inner names can change freely.

use moonring_core::Result;

use super::kinds::MOST_KINDS;
use super::{Edit, Goal, Model, ModelState, Move, Place, PlacedDoor, PlacedKey, StateBuilder};

/// A maze with its goal: a grid of cells or a graph of rooms.
///
/// Read one from a file, or build one with a [`GridBuilder`](super::GridBuilder) or a
/// [`GraphBuilder`](super::GraphBuilder).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level(pub(crate) Model);

/// A moment of a walk: where the walkers and the blocks are, which keys and doors they have used, and which
/// flags are on.
///
/// A state belongs to the level that gave it. With another level, methods may panic.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(pub(crate) ModelState);

impl Model {
    /// The model behind a level.
    pub fn of(level: &Level) -> &Self {
        &level.0
    }

    /// The level to give to a user.
    pub fn into_level(self) -> Level {
        Level(self)
    }
}

impl ModelState {
    /// The model behind a state.
    pub fn of(state: &State) -> &Self {
        &state.0
    }
}

impl Level {
    /// The most kinds of key and flags that a level may have, together.
    #[doc(hidden)]
    pub const MOST_KINDS: usize = MOST_KINDS;
    /// The most walkers that a level may have.
    #[doc(hidden)]
    pub const MOST_WALKERS: usize = 8;
    /// The most rows, and the most columns, that a grid may have.
    #[doc(hidden)]
    pub const MOST_ROWS: usize = 4096;
    /// As the count of what a door needs: as many as the level has.
    pub const ALL: u32 = u32::MAX;

    /// The name that its file gives it, if any.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// What its reader guessed or left unbound, a sentence each. Show these to the user.
    #[must_use]
    pub fn remarks(&self) -> &[String] {
        self.0.remarks()
    }

    /// What its reader decided without being told, and that could change an answer. Each is a
    /// sentence that says how to settle it.
    #[must_use]
    pub fn assumptions(&self) -> &[String] {
        self.0.assumptions()
    }

    /// The same level with its assumptions taken as true, so that no answer is unconfirmed.
    #[must_use]
    pub fn with_assume(mut self) -> Self {
        self.0.is_assumed = !self.0.assumptions.is_empty();
        self
    }

    /// What ends a walk.
    #[must_use]
    pub fn goal(&self) -> Goal {
        self.0.goal()
    }

    /// Whether a reader chose the goal [`Goal::Keys`] because the level has keys and no exit.
    #[must_use]
    pub fn goal_is_assumed(&self) -> bool {
        self.0.goal_is_assumed()
    }

    /// The same level with another goal. Without a condition to win by, [`Goal::Win`] is never met.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self(self.0.with_goal(goal))
    }

    /// Whether a walker may go back to its start from anywhere, in one step.
    #[must_use]
    pub fn has_warp(&self) -> bool {
        self.0.has_warp()
    }

    /// The same level with or without that warp.
    #[must_use]
    pub fn with_warp(self, has_warp: bool) -> Self {
        Self(self.0.with_warp(has_warp))
    }

    /// The names of its flags, in order.
    #[must_use]
    pub fn flags(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.flags()
    }

    /// The rows and columns of a grid; `None` for a graph.
    #[must_use]
    pub fn size(&self) -> Option<(usize, usize)> {
        self.0.size()
    }

    /// How many walkers there are.
    #[must_use]
    pub fn walkers(&self) -> usize {
        self.0.walkers()
    }

    /// The names of the kinds of key that lie in the level, in order.
    #[must_use]
    pub fn key_kinds(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.key_kinds()
    }

    /// Its keys, in reading order or by room.
    ///
    /// ```
    /// use moonring::maze::{Level, Place};
    ///
    /// let level = Level::parse("f0#F..1")?;
    /// assert_eq!(level.keys().next().unwrap().place(), &Place::Cell(0, 0));
    /// assert_eq!(level.doors().next().unwrap().name(), "f");
    /// assert_eq!(level.walls().collect::<Vec<_>>(), [Place::Cell(0, 2)]);
    /// assert_eq!(level.exits().collect::<Vec<_>>(), [Place::Cell(0, 6)]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn keys(&self) -> impl ExactSizeIterator<Item = PlacedKey> {
        self.0.keys()
    }

    /// Its doors. One of several cells or passages comes once.
    #[must_use]
    pub fn doors(&self) -> impl ExactSizeIterator<Item = PlacedDoor> {
        self.0.doors()
    }

    /// Its exits.
    #[must_use]
    pub fn exits(&self) -> impl ExactSizeIterator<Item = Place> {
        self.0.exits()
    }

    /// The walls of a grid, in reading order. A graph has none.
    pub fn walls(&self) -> impl Iterator<Item = Place> {
        self.0.walls()
    }

    /// The state in which every walk begins. Keys that lie on a start are already in hand, but a
    /// switch there has not acted.
    #[must_use]
    pub fn start(&self) -> State {
        State(self.0.start())
    }

    /// Whether a state meets the goal.
    #[must_use]
    pub fn is_finished(&self, state: &State) -> bool {
        self.0.is_finished(&state.0)
    }

    /// The legal moves from a state. There are none once the goal is met.
    #[must_use]
    pub fn moves(&self, state: &State) -> Vec<Move> {
        self.0.moves(&state.0)
    }

    /// Makes one move.
    ///
    /// ```
    /// use moonring::maze::{Direction, GridBuilder, Move};
    ///
    /// let mut grid = GridBuilder::new(1, 2)?;
    /// grid.start(0, 0).exit(0, 1);
    /// let level = grid.build()?;
    /// let mut state = level.start();
    /// assert!(level.step(&mut state, Move::new(0, Direction::Up)).is_err());
    /// level.step(&mut state, Move::new(0, Direction::Right))?;
    /// assert!(level.is_finished(&state));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move is not legal. The state is then unchanged.
    pub fn step(&self, state: &mut State, step: Move) -> Result<()> {
        self.0.step(&mut state.0, step)
    }

    /// Where each walker stands.
    #[must_use]
    pub fn places(&self, state: &State) -> Vec<Place> {
        self.0.places(&state.0)
    }

    /// Where the blocks are, in reading order.
    #[must_use]
    pub fn blocks(&self, state: &State) -> Vec<Place> {
        state.0.blocks.iter().map(|&spot| self.0.place(spot)).collect()
    }

    /// The kinds of key in hand, each with its count.
    #[must_use]
    pub fn held(&self, state: &State) -> Vec<(&str, u32)> {
        self.0.held(&state.0)
    }

    /// The names of the flags that are on.
    #[must_use]
    pub fn flags_on(&self, state: &State) -> Vec<&str> {
        self.0.flags_on(&state.0)
    }

    /// Begins a state with the walkers at these places, no other key taken, no door opened and the
    /// flags as they are at first.
    ///
    /// ```
    /// use moonring::maze::{Level, Place};
    ///
    /// let level = Level::parse("f0.F..1")?;
    /// let state = level.state_at([Place::Cell(0, 2)]).holding("f", 1).build()?;
    /// assert_eq!(level.held(&state), [("f", 1)]);
    /// assert_eq!(level.moves(&state).len(), 2);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn state_at(&self, walkers: impl IntoIterator<Item = Place>) -> StateBuilder<'_> {
        self.0.state_at(walkers)
    }

    /// The same level with one change.
    ///
    /// # Errors
    /// If the level has no such place, door or one-way passage, or a key cannot lie there.
    pub fn with_edit(self, edit: &Edit) -> Result<Self> {
        self.0.with_edit(edit).map(Self)
    }
}
