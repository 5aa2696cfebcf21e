//! One line of a story, and its words.

use std::fmt;

use moonring_core::text::{printable, quoted};

use crate::model::{Place, Spot};

/// What a walker does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// It picks up a key, or several of one kind.
    Key,
    /// It is the first to pass a door.
    Door,
    /// It comes out of a portal.
    Portal,
    /// It ends the walk on an exit.
    Exit,
    /// It presses a switch that changes a flag, or one that opens doors for good.
    Switch,
    /// It is the first to pass a condition.
    Condition,
    /// It warps to its start.
    Warp,
    /// It ends the walk, since the condition of [`Goal::Win`](crate::Goal::Win) holds.
    Win,
    /// It pushes a block, for the last time in a row.
    Push,
    /// It pays a toll.
    Toll,
    /// It comes out on the landing of a teleport.
    Teleport,
    /// It puts blocks that have moved back where they began.
    Reset,
}

/// An [`Action`] with what it acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// It picks up keys of one kind.
    Keys {
        /// How many.
        count: usize,
    },
    /// A key that its level shows as a switch.
    Opener,
    /// It is the first to pass a door.
    Door {
        /// Its index in the level.
        door: u32,
        /// How many keys it uses up.
        cost: u64,
    },
    /// It comes out of a portal.
    Portal,
    /// It ends the walk on an exit.
    Exit,
    /// It changes a flag.
    Flag {
        /// Whether the flag is then on.
        is_on: bool,
    },
    /// It is the first to pass a condition.
    Condition,
    /// It warps to its start.
    Warp,
    /// It ends the walk by the condition `win`.
    Win,
    /// It pushes a block.
    Push {
        /// The row and the column where the block comes to rest.
        to: (usize, usize),
    },
    /// It pays a toll.
    Toll {
        /// How many keys of one kind that takes.
        count: u32,
    },
    /// It comes out on a landing.
    Teleport,
    /// It puts the blocks back.
    Reset,
}

/// One line of the story of a [`Route`](crate::Route). It prints as `picks up key a`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    #[doc(hidden)]
    pub steps: usize,
    #[doc(hidden)]
    pub walker: usize,
    #[doc(hidden)]
    pub action: Action,
    #[doc(hidden)]
    pub deed: Deed,
    #[doc(hidden)]
    pub spot: Spot,
    pub(super) name: String,
    pub(super) place: Place,
}

impl Deed {
    pub(super) fn action(self) -> Action {
        match self {
            Self::Keys { .. } => Action::Key,
            Self::Opener | Self::Flag { .. } => Action::Switch,
            Self::Door { .. } => Action::Door,
            Self::Portal => Action::Portal,
            Self::Exit => Action::Exit,
            Self::Condition => Action::Condition,
            Self::Warp => Action::Warp,
            Self::Win => Action::Win,
            Self::Push { .. } => Action::Push,
            Self::Toll { .. } => Action::Toll,
            Self::Teleport => Action::Teleport,
            Self::Reset => Action::Reset,
        }
    }
}

impl Event {
    /// How many steps have been made by then: 0 for a key that lies on a start.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Who acts, counted from 0.
    #[must_use]
    pub fn walker(&self) -> usize {
        self.walker
    }

    /// What the walker does.
    #[must_use]
    pub fn action(&self) -> Action {
        self.action
    }

    /// The kind of the key or the toll, the kinds that the door needs joined by `+`, the flag or the kind of
    /// the switch, or the text of the condition; otherwise empty.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many keys are picked up or paid at once; 1 for any other action.
    #[must_use]
    pub fn count(&self) -> usize {
        match self.deed {
            Deed::Keys { count } => count,
            Deed::Toll { count } => count as usize,
            _ => 1,
        }
    }

    /// Whether the flag of a switch is now on; `None` where no flag changes.
    #[must_use]
    pub fn is_on(&self) -> Option<bool> {
        if let Deed::Flag { is_on } = self.deed { Some(is_on) } else { None }
    }

    /// Where the walker then stands.
    #[must_use]
    pub fn place(&self) -> &Place {
        &self.place
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.action {
            Action::Door => door_title(&self.name, &self.place),
            Action::Condition | Action::Win => quoted(&self.name),
            _ => printable(&self.name).into_owned(),
        };
        match self.deed {
            Deed::Keys { count: 1 } => write!(f, "picks up key {name}"),
            Deed::Keys { count } => write!(f, "picks up {count} keys {name}"),
            Deed::Opener if name.to_lowercase().contains("switch") => write!(f, "presses {name}"),
            Deed::Opener => write!(f, "presses switch {name}"),
            Deed::Door { cost: 0, .. } => write!(f, "opens door {name}"),
            Deed::Door { cost: 1, .. } => write!(f, "spends a key on door {name}"),
            Deed::Door { cost, .. } => write!(f, "spends {cost} keys on door {name}"),
            Deed::Portal => f.write_str("comes out of a portal"),
            Deed::Exit => f.write_str("reaches the exit"),
            Deed::Flag { is_on: true } => write!(f, "presses a switch, turning {name} on"),
            Deed::Flag { is_on: false } => write!(f, "presses a switch, turning {name} off"),
            Deed::Condition => write!(f, "passes, as {name} holds"),
            Deed::Push { to: (row, column) } => {
                write!(f, "pushes a block to {}", Place::Cell(row, column))
            }
            Deed::Toll { count: 1 } => write!(f, "pays a key {name} as a toll"),
            Deed::Toll { count } => write!(f, "pays {count} keys {name} as a toll"),
            Deed::Teleport => f.write_str("teleports"),
            Deed::Reset => f.write_str("puts the blocks back"),
            Deed::Warp => f.write_str("warps to the start"),
            Deed::Win => write!(f, "wins, as {name} holds"),
        }
    }
}

/// What people call a door: on a grid, the door of the key `a` is `A`.
pub fn door_title(name: &str, place: &Place) -> String {
    let is_letter = name.len() == 1 && matches!(place, Place::Cell(..));
    printable(&if is_letter { name.to_uppercase() } else { name.to_owned() }).into_owned()
}
