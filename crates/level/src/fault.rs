//! What is wrong with a route.

use std::fmt;

/// The first thing that is wrong with a route. It prints for people, counting steps from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) step: Option<usize>,
    pub(crate) cause: String,
}

impl Fault {
    pub(crate) fn at(step: usize, cause: String) -> Self {
        Self { step: Some(step), cause }
    }

    /// The first bad step, counted from 0; `None` if all are legal but stop short of the goal.
    #[must_use]
    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// The cause in words.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step) => write!(f, "step {}: {}", step + 1, self.cause),
            None => f.write_str(&self.cause),
        }
    }
}
