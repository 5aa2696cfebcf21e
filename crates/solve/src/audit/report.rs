//! What an audit found.

use std::str::FromStr;

use moonring_core::text::quoted;
use moonring_core::{Error, Exhausted};
use moonring_level::model::{PlacedDoor, PlacedKey, Spot};
use moonring_level::route::Route;

use super::fatal_step::FatalStep;
use crate::Assumptions;
use crate::solution::Solution;

/// What an audit proved of a level as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Soundness {
    /// It is solvable, and has no [`Flaw`].
    Sound,
    /// It is solvable, and has at least one.
    Flawed,
    /// No walk reaches the goal.
    Unsolvable,
    /// The budget ran out before any of those was proved.
    Unknown,
    /// An assumption is open. [`Audit::verdict_if_assumed`] is what holds if it is true.
    Unconfirmed,
}

impl Soundness {
    /// `sound`, `flawed`, `unsolvable`, `unknown` or `unconfirmed`.
    #[must_use]
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Flawed => "flawed",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
            Self::Unconfirmed => "unconfirmed",
        }
    }
}

/// What fails the audit of a solvable level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// After some legal walk the goal can no longer be reached.
    SoftLock,
    /// No legal walk picks up some key.
    UnreachableKeys,
}

/// From `soft-lock` or `unreachable-keys`.
impl FromStr for Flaw {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "soft-lock" => Ok(Self::SoftLock),
            "unreachable-keys" => Ok(Self::UnreachableKeys),
            _ => Err(Error::invalid(format!(
                "{} is no flaw (soft-lock, unreachable-keys)",
                quoted(name)
            ))),
        }
    }
}

/// What [`audit`](super::audit()) found. A field that the budget left unfinished is an `Err`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    /// What it rests on.
    #[doc(hidden)]
    pub assumptions: Assumptions,
    pub(super) solution: Solution,
    pub(super) is_solvable: Result<bool, Exhausted>,
    pub(super) soft_lock: Result<Option<FatalStep>, Exhausted>,
    /// Whether the soft-lock has been made a shortest one.
    pub(super) shortening: Result<(), Exhausted>,
    pub(super) fatal_steps: Vec<FatalStep>,
    /// Whether all of those have been listed.
    #[doc(hidden)]
    pub listing: Result<(), Exhausted>,
    /// For each spot, whether a walker can be there after one of them. Empty if none was looked for.
    #[doc(hidden)]
    pub trapped: Vec<bool>,
    /// The cells from which a block can reach no plate that needs it, in order, if they were found.
    #[doc(hidden)]
    pub dead_cells: Vec<Spot>,
    pub(super) unreachable_keys: Result<Vec<PlacedKey>, Exhausted>,
    pub(super) required_keys: Result<Vec<String>, Exhausted>,
    pub(super) required_doors: Result<Vec<PlacedDoor>, Exhausted>,
    pub(super) spheres: Result<Vec<Vec<PlacedKey>>, Exhausted>,
    pub(super) backtracking: Result<Option<usize>, Exhausted>,
}

impl Audit {
    /// What was proved, even if the budget ran out over something else.
    #[must_use]
    pub fn verdict(&self) -> Soundness {
        if self.assumptions.are_open() { Soundness::Unconfirmed } else { self.verdict_if_assumed() }
    }

    /// [`Self::verdict`] if the level's assumptions are true.
    #[must_use]
    pub fn verdict_if_assumed(&self) -> Soundness {
        self.verdict_on(&[Flaw::SoftLock, Flaw::UnreachableKeys].map(|flaw| self.has(flaw)))
    }

    /// [`Self::verdict`] for those who can live with some flaws, and with the fatal steps that are
    /// accepted: the level is sound if it has no other.
    #[must_use]
    #[doc(hidden)]
    pub fn verdict_allowing(&self, allowed: &[Flaw]) -> Soundness {
        if self.assumptions.are_open() {
            return Soundness::Unconfirmed;
        }
        let is_new = self.fatal_steps.iter().any(|step| !step.is_accepted());
        let has = |flaw| match flaw {
            _ if allowed.contains(&flaw) => Ok(false),
            Flaw::SoftLock if !is_new && !self.fatal_steps.is_empty() => {
                self.listing.map(|()| false)
            }
            _ => self.has(flaw),
        };
        self.verdict_on(&[Flaw::SoftLock, Flaw::UnreachableKeys].map(has))
    }

    fn verdict_on(&self, flaws: &[Result<bool, Exhausted>]) -> Soundness {
        match self.is_solvable {
            Ok(false) => Soundness::Unsolvable,
            Ok(true) if flaws.contains(&Ok(true)) => Soundness::Flawed,
            Ok(true) if flaws.iter().all(Result::is_ok) => Soundness::Sound,
            _ => Soundness::Unknown,
        }
    }

    /// Whether the level is proved sound, but for the fatal steps that are accepted.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.verdict_allowing(&[]) == Soundness::Sound
    }

    /// Whether the level has a flaw.
    ///
    /// # Errors
    /// If the budget ran out first.
    #[doc(hidden)]
    pub fn has(&self, flaw: Flaw) -> Result<bool, Exhausted> {
        match flaw {
            Flaw::SoftLock => self.soft_lock_step().map(|step| step.is_some()),
            Flaw::UnreachableKeys => self.unreachable_keys().map(|keys| !keys.is_empty()),
        }
    }

    /// What [`solve`](crate::solve) says of the level.
    #[must_use]
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// A shortest legal walk after which the goal can no longer be reached. An unsolvable level
    /// has none. That of a quick audit need not be shortest.
    ///
    /// # Errors
    /// If the budget ran out first.
    pub fn soft_lock(&self) -> Result<Option<&Route>, Exhausted> {
        match (self.soft_lock_step()?, self.shortening) {
            (Some(_), Err(reason)) if reason != Exhausted::Skipped => Err(reason),
            (step, _) => Ok(step.map(FatalStep::route)),
        }
    }

    /// The last step of the soft-lock, with what it loses. It is there as soon as the level is
    /// proved to have one, even if the budget then ran out before the shortest was found.
    ///
    /// # Errors
    /// If the budget ran out before that proof.
    pub fn soft_lock_step(&self) -> Result<Option<&FatalStep>, Exhausted> {
        known(&self.soft_lock).map(Option::as_ref)
    }

    /// Every step that can lose the level, by their places, if [all](super::Options::with_all_soft_locks) were asked for.
    #[must_use]
    pub fn fatal_steps(&self) -> &[FatalStep] {
        &self.fatal_steps
    }

    /// Whether that list is whole: false if it was not asked for, or the budget ran out.
    #[must_use]
    pub fn fatal_steps_complete(&self) -> bool {
        self.listing.is_ok()
    }

    /// The keys that no legal walk picks up. A walk ends at the goal, so they include those that
    /// lie beyond it.
    ///
    /// # Errors
    /// If the budget ran out first.
    pub fn unreachable_keys(&self) -> Result<&[PlacedKey], Exhausted> {
        known(&self.unreachable_keys).map(Vec::as_slice)
    }

    /// The names of the kinds that are needed, in order: with all doors of such a kind shut for
    /// good, and conditions that see none of it, the goal cannot be reached. An unsolvable level has none.
    ///
    /// # Errors
    /// If the budget ran out first.
    pub fn required_keys(&self) -> Result<&[String], Exhausted> {
        known(&self.required_keys).map(Vec::as_slice)
    }

    /// The doors that every solution passes. An unsolvable level has none.
    ///
    /// # Errors
    /// If the budget ran out first.
    pub fn required_doors(&self) -> Result<&[PlacedDoor], Exhausted> {
        known(&self.required_doors).map(Vec::as_slice)
    }

    /// Lists of keys, none empty. Each holds the new ones that can be reached from a start with
    /// the keys of the earlier lists in hand. Spent keys are taken as kept, every flag and every
    /// `not` is taken in the walker's favour, and only under [`Goal::Exit`](moonring_level::Goal::Exit) does an exit
    /// stop the way.
    ///
    /// # Errors
    /// If the budget ran out first.
    pub fn spheres(&self) -> Result<&[Vec<PlacedKey>], Exhausted> {
        known(&self.spheres).map(Vec::as_slice)
    }

    /// How many steps of the solution's route end where some walker has stood before; `None`
    /// where the level is unsolvable.
    ///
    /// # Errors
    /// If the budget ran out before the level was solved.
    pub fn backtracking(&self) -> Result<Option<usize>, Exhausted> {
        self.backtracking
    }

    /// Why some part is unknown, if any is.
    #[must_use]
    pub fn exhausted(&self) -> Option<Exhausted> {
        let reasons = [
            self.solution.exhausted(),
            self.soft_lock().err(),
            self.unreachable_keys().err(),
            self.required_keys().err(),
            self.required_doors().err(),
            self.spheres().err(),
            self.soft_lock_step().ok().flatten().and_then(|step| step.lost().err()),
            self.listing.err(),
        ];
        reasons.into_iter().flatten().find(|&reason| reason != Exhausted::Skipped)
    }
}

fn known<T>(field: &Result<T, Exhausted>) -> Result<&T, Exhausted> {
    field.as_ref().map_err(|&reason| reason)
}
