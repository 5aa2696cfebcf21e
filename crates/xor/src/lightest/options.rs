//! What a caller can ask of a search for a lightest word.

/// The options of [`distance`](crate::distance()) and of
/// [`Matrix::solve_fewest`](crate::Matrix::solve_fewest).
///
/// ```
/// let options = moonring::xor::SearchOptions::new().with_seed(7).with_stop_at(31);
/// assert_ne!(options, moonring::xor::SearchOptions::new());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchOptions {
    pub(crate) seed: u64,
    pub(crate) stop_at: Option<usize>,
    pub(crate) counts: bool,
    pub(crate) method: Option<Method>,
}

impl SearchOptions {
    /// Seed 0, and no weight to stop at.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Decides the random search for light words. No proved weight depends on it.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Stops, proved or not, as soon as a word has at most this weight; and does not give up sooner.
    #[must_use]
    pub fn with_stop_at(mut self, weight: usize) -> Self {
        self.stop_at = Some(weight);
        self
    }

    /// Also counts the lightest words of a distance, once that is proved.
    #[must_use]
    pub fn with_count(mut self) -> Self {
        self.counts = true;
        self
    }

    /// Whether a word gives what was asked for: it is proved the lightest, or light enough to stop at.
    #[doc(hidden)]
    #[must_use]
    pub fn accepts(&self, weight: usize, is_proved: bool) -> bool {
        is_proved || self.stop_at.is_some_and(|enough| weight <= enough)
    }

    /// Uses this method and no other.
    #[doc(hidden)]
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        self.method = Some(method);
        self
    }
}

/// An exact method, for the tests to force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Growing words from the checks that they fail.
    Clusters,
    /// Enumeration within information sets.
    Brouwer,
    /// Shortest cycles.
    Cycles,
    /// A dynamic programme along the columns.
    Trellis,
    /// Meeting in the middle.
    Halves,
    /// A search of all sums.
    Walsh,
}
