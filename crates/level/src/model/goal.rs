//! What ends a walk.

use std::fmt;
use std::str::FromStr;

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Error, Result};

/// What ends a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Any walker enters an exit.
    Exit,
    /// Every kind of key in the level has been picked up. Exits are floor.
    Keys,
    /// Every kind has been picked up, and a walker is on an exit.
    KeysThenExit,
    /// Every key of the level has been picked up, not just every kind. Exits are floor.
    EveryKey,
    /// Every key has been picked up, and a walker is on an exit.
    EveryKeyThenExit,
    /// The level's condition `win` holds. Exits are floor.
    Win,
}

impl Goal {
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [
        Self::Exit,
        Self::Keys,
        Self::KeysThenExit,
        Self::EveryKey,
        Self::EveryKeyThenExit,
        Self::Win,
    ];

    /// `exit`, `keys`, `keys-then-exit`, `every-key`, `every-key-then-exit` or `win`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Keys => "keys",
            Self::KeysThenExit => "keys-then-exit",
            Self::EveryKey => "every-key",
            Self::EveryKeyThenExit => "every-key-then-exit",
            Self::Win => "win",
        }
    }

    /// Whether it asks for a key of every kind, at least.
    #[doc(hidden)]
    pub fn needs_keys(self) -> bool {
        !matches!(self, Self::Exit | Self::Win)
    }

    #[doc(hidden)]
    pub fn needs_every_key(self) -> bool {
        matches!(self, Self::EveryKey | Self::EveryKeyThenExit)
    }

    #[doc(hidden)]
    pub fn needs_exit(self) -> bool {
        matches!(self, Self::Exit | Self::KeysThenExit | Self::EveryKeyThenExit)
    }

    /// The goal that was given, or else `win`, or else the exit. A missed exit must never look like success.
    pub(super) fn given_or_implied(
        given: Option<Self>,
        has_win: bool,
        has_exit: bool,
    ) -> Result<Self> {
        if given == Some(Self::Win) && !has_win {
            return Err(Error::invalid("the goal is `win`, but no condition says what wins"));
        }
        let cause = "the level has no exit; mark one, or say what ends a walk";
        let goal = given.or(has_win.then_some(Self::Win)).or(has_exit.then_some(Self::Exit));
        goal.ok_or_else(|| Error::invalid(cause).with_options(&["goal"]))
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        Self::ALL.into_iter().find(|goal| goal.name() == name).ok_or_else(|| {
            let hint = suggestion(text, Self::ALL.map(Self::name));
            let text = quoted(text);
            let all = Self::ALL.map(Self::name).join(", ");
            Error::invalid(format!("{text} is not a goal ({all}){hint}"))
        })
    }
}

/// What follows "solved in 7 steps" under a goal.
#[must_use]
pub fn goal_clause(goal: Goal) -> &'static str {
    match goal {
        Goal::Exit => "",
        Goal::Keys => ", with every kind of key",
        Goal::KeysThenExit => ", with every kind of key and then an exit",
        Goal::EveryKey => ", with every key",
        Goal::EveryKeyThenExit => ", with every key and then an exit",
        Goal::Win => ", to where the game is won",
    }
}
