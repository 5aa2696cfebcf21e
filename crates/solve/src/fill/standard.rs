//! What a seed has to pass, and how a placement fares.

use moonring_level::model::{Model, Move, Place, Spot};
use rustc_hash::FxHashSet;

use crate::audit::Flaw;
use crate::circuit::Moment;

#[derive(Clone, Debug, Default)]
pub(super) struct Standard {
    pub(super) allowed: Vec<Flaw>,
    pub(super) accepted: FxHashSet<[Place; 2]>,
}

impl Standard {
    pub(super) fn must_reach_items(&self) -> bool {
        !self.allowed.contains(&Flaw::UnreachableKeys)
    }

    pub(super) fn forbids_traps(&self) -> bool {
        !self.allowed.contains(&Flaw::SoftLock)
    }

    /// Whether a step between these spots may lose a seed.
    pub(super) fn accepts(&self, level: &Model, ends: [Spot; 2]) -> bool {
        !self.accepted.is_empty() && self.accepted.contains(&ends.map(|spot| level.place(spot)))
    }
}

#[derive(Debug)]
pub(super) enum Outcome {
    /// It passes, and this walk wins.
    Passed(Vec<Move>),
    Unwinnable,
    /// This walk loses, by a step that is not accepted.
    Trapped(Vec<Move>),
    /// No walk gets the items of these locations.
    Unreachable(Vec<usize>),
    /// The audit was given up. The next one gets longer.
    Undecided,
    /// A quick proof failed, and no audit was made. It may have a moment that looks lost.
    Doubted(Option<Moment>),
}
