//! The answer to a level.

use std::fmt;

use moonring_core::Exhausted;
use moonring_level::route::Route;

/// What is known about a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// There is a route: a shortest one, unless only a quick answer was asked for.
    Solved,
    /// No walk reaches the goal.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

impl Status {
    /// `solved`, `unsolvable` or `unknown`.
    #[must_use]
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What [`solve`](crate::solve) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) route: Option<Route>,
    /// Why the search stopped early, and the fewest steps that it had not ruled out.
    pub(super) stopped: Option<(Exhausted, usize)>,
    pub(super) is_shortest: bool,
}

impl Solution {
    pub(super) fn unknown(reason: Exhausted) -> Self {
        Self { route: None, stopped: Some((reason, 0)), is_shortest: false }
    }

    /// Whether there is a route, and it is proved to be a shortest one.
    #[must_use]
    pub fn is_shortest(&self) -> bool {
        self.is_shortest && self.route.is_some()
    }

    /// Solved, unsolvable or unknown.
    #[must_use]
    pub fn status(&self) -> Status {
        match (&self.stopped, &self.route) {
            (Some(_), _) => Status::Unknown,
            (None, Some(_)) => Status::Solved,
            (None, None) => Status::Unsolvable,
        }
    }

    /// The steps of the route, where the level is solved: the fewest, unless it was solved quickly.
    #[must_use]
    pub fn steps(&self) -> Option<usize> {
        self.route.as_ref().filter(|_| self.stopped.is_none()).map(Route::steps)
    }

    /// A shortest route; or, where the status is unknown, the best that was found, if any.
    #[must_use]
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// A number of steps that no route can beat; `None` where the level is unsolvable.
    #[must_use]
    pub fn lower_bound(&self) -> Option<usize> {
        self.stopped.map(|(_, bound)| bound).or_else(|| {
            self.steps().map(|steps| if self.is_shortest { steps } else { steps.min(1) })
        })
    }

    /// Why the status is unknown.
    #[must_use]
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.stopped.map(|(reason, _)| reason)
    }
}
