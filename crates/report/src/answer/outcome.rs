//! How an answer came out, and the exit code for that.

use moonring_core::{Error, ErrorKind};

/// How an answer came out. The summary of a batch counts them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// A yes that has no word of its own.
    Yes,
    /// There is a route.
    Solved,
    /// There is no flaw.
    Sound,
    /// Every flaw is allowed or accepted.
    Allowed,
    /// A proved no that has no word of its own.
    No,
    /// There is a flaw.
    Flawed,
    /// There is no route.
    Unsolvable,
    /// The answer rests on an open assumption.
    Unconfirmed,
    /// Something that was asked for is not proved.
    Unknown,
    /// The input is bad.
    Unreadable,
    /// The work on it ended in a panic.
    Failed,
}

impl Outcome {
    pub(super) fn yes_if(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }

    pub(super) fn of_error(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Exhausted(_) => Self::Unknown,
            ErrorKind::Bug => Self::Failed,
            _ => Self::Unreadable,
        }
    }

    /// What follows its count in a summary.
    pub fn words(self) -> &'static str {
        match self {
            Self::Yes => "passed",
            Self::Solved => "solved",
            Self::Sound => "sound",
            Self::Allowed => "with allowed flaws",
            Self::No => "not passed",
            Self::Flawed => "flawed",
            Self::Unsolvable => "unsolvable",
            Self::Unconfirmed => "unconfirmed",
            Self::Unknown => "unknown",
            Self::Unreadable => "unreadable",
            Self::Failed => "hit a bug in moonring",
        }
    }

    /// The command's exit code.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Yes | Self::Solved | Self::Sound | Self::Allowed => 0,
            Self::No | Self::Flawed | Self::Unsolvable => 1,
            Self::Unreadable | Self::Failed => 2,
            Self::Unconfirmed | Self::Unknown => 3,
        }
    }
}
