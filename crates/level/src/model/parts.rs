//! What grids and graphs are both made of: places, passages, keys and doors.

use std::fmt;
use std::ops::Range;

/// The number of a place: a room's index, or a cell's index in a grid that is padded with walls.
pub type Spot = u32;

/// A way to leave a place: a [`Direction`](super::Direction) as a number, or `Graph::FIRST_WAY` plus the index of
/// a passage, or [`WARP`].
pub type Way = u32;

/// The way from anywhere to the walker's start.
pub const WARP: Way = Way::MAX;

/// The number of one of a level's conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Condition(pub u32);

impl Condition {
    /// What a passage with no condition has.
    pub const ALWAYS: Self = Self(0);
}

/// The bits of the one byte that each place takes.
pub mod mark {
    /// A cell that nothing enters.
    pub const WALL: u8 = 1;
    /// An exit.
    pub const EXIT: u8 = 2;
    /// At least one key lies there at first.
    pub const KEY: u8 = 4;
    /// On grids only; the doors of a graph are on its passages.
    pub const DOOR: u8 = 8;
    /// A portal, a place with a switch, or a cell with a condition. Each has its own list.
    pub const SPECIAL: u8 = 16;
    /// Its direction is in the two bits from `DIRECTION_SHIFT` up.
    pub const ONE_WAY: u8 = 32;
    pub(crate) const DIRECTION_SHIFT: u32 = 6;
}

/// Where something is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    /// The row and the column of a grid's cell, counted from 0.
    Cell(usize, usize),
    /// The name of a graph's room.
    Room(String),
}

/// For people, so rows and columns count from 1.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(row, column) => write!(f, "row {}, column {}", row + 1, column + 1),
            Self::Room(name) => write!(f, "room {}", moonring_core::text::quoted(name)),
        }
    }
}

/// One key of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// Where it lies.
    pub spot: Spot,
    /// Its index in the level's kinds.
    pub kind: u32,
}

/// One door of a level, on any number of cells or passages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    /// The index of its needs in the level's locks.
    pub lock: u32,
    /// On a grid its first cell, twice. On a graph the ends of its first passage.
    pub at: [Spot; 2],
}

/// What a switch does to its flag. Those of one place act in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// It turns the flag on.
    Sets,
    /// It turns the flag off.
    Clears,
    /// It turns the flag on if it is off, and off if it is on.
    Toggles,
}

impl Effect {
    /// Whether a flag is on afterwards.
    pub fn on(self, is_on: bool) -> bool {
        self == Self::Sets || (self == Self::Toggles && !is_on)
    }
}

/// What entering one place does to one flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Switch {
    /// The place.
    pub spot: Spot,
    /// What it does.
    pub effect: Effect,
    /// The number of the flag.
    pub flag: u32,
}

/// What entering a place meets, by their indices in the level.
#[derive(Clone, Debug, Default)]
pub struct Things {
    /// In the level's keys.
    pub keys: Range<u32>,
    /// In the logic's switches.
    pub switches: Range<u32>,
}

impl Things {
    /// Whether the place holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.switches.is_empty()
    }
}

/// What stands in the way of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Guard<'a> {
    /// The indices of the doors, all of which must open.
    pub doors: &'a [u32],
    /// What must hold.
    pub when: Condition,
}

impl<'a> Guard<'a> {
    /// Doors with no condition.
    #[inline]
    pub fn of(doors: &'a [u32]) -> Self {
        Self { doors, when: Condition::ALWAYS }
    }

    /// Whether nothing stands in the way.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.doors.is_empty() && self.when == Condition::ALWAYS
    }
}

/// One step's worth of a level: where a way leads, and what guards it.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// The way that takes it.
    pub way: Way,
    /// Where the walker then stands.
    pub to: Spot,
    /// The indices of its doors.
    pub doors: &'a [u32],
    /// What must hold.
    pub when: Condition,
}

impl<'a> Passage<'a> {
    /// Its doors and its condition.
    #[inline]
    pub fn guard(self) -> Guard<'a> {
        Guard { doors: self.doors, when: self.when }
    }
}
