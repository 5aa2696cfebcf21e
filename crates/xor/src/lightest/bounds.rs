//! What a search knows so far, and what a method must offer to improve on it.

use std::sync::Mutex;

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use rustc_hash::FxHashSet;

pub(super) struct Bounds<'a> {
    /// No wanted word is lighter, unless it is at least as heavy as `upper`.
    pub(super) lower: usize,
    /// Only words lighter than this are of interest.
    pub(super) upper: usize,
    /// The columns of the lightest wanted word so far.
    pub(super) best: Vec<usize>,
    /// Whether the weights of all wanted words are even, or all odd.
    has_parity: bool,
    /// A word of this weight ends the search, proved or not.
    pub(super) stop_at: usize,
    /// The most work that the present turn may take.
    pub(super) allowed: f64,
    pub(super) may_use_threads: bool,
    /// If there is this, every word lighter than `upper` goes here, and none lowers that.
    pub(super) collected: Option<Mutex<FxHashSet<Vec<usize>>>>,
    pub(super) budget: &'a Budget,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(best: Vec<usize>, stop_at: usize, budget: &'a Budget) -> Self {
        let upper = best.len();
        let allowed = f64::INFINITY;
        let lower = upper.min(1);
        Self {
            lower,
            upper,
            best,
            has_parity: false,
            stop_at,
            allowed,
            may_use_threads: true,
            collected: None,
            budget,
        }
    }

    /// The least weight from `weight` up that a wanted word can have.
    pub(super) fn possible(&self, weight: usize) -> usize {
        weight + usize::from(self.has_parity && (weight ^ self.best.len()) & 1 == 1)
    }

    pub(super) fn note_parity(&mut self, has_parity: bool) {
        self.has_parity |= has_parity;
        self.raise(self.lower);
    }

    /// Records that no wanted word is lighter than `weight`.
    pub(super) fn raise(&mut self, weight: usize) {
        self.lower = self.possible(weight.clamp(self.lower, self.upper)).min(self.upper);
    }

    /// Records that some word, here or in another search, has this weight.
    pub(super) fn cap(&mut self, weight: usize) {
        self.upper = self.upper.min(weight);
        self.lower = self.lower.min(self.upper);
    }

    pub(super) fn offer(&mut self, word: Vec<usize>) {
        if word.len() < self.best.len() {
            self.cap(word.len());
            self.best = word;
        }
    }

    /// Records a word that is proved to be the lightest.
    pub(super) fn settle(&mut self, word: Vec<usize>) {
        self.offer(word);
        self.lower = self.upper;
    }

    /// Tells the budget's listener both bounds, and asks whether work may go on.
    pub(super) fn tick(&self) -> Result<()> {
        const UNIT: &str = "ones proved necessary, of the fewest found";
        Ok(self.budget.tick(UNIT, self.lower as u64, Some(self.upper as u64))?)
    }
}

/// A method that raises the lower bound, a turn at a time.
pub(super) trait Prover {
    /// About how much more work it needs to raise the bound to `goal`; infinite if it cannot.
    fn work(&self, goal: usize, bounds: &Bounds) -> f64;

    /// The work of its next turn, if that turn would make the estimates better.
    fn trial_work(&self, _bounds: &Bounds) -> f64 {
        f64::INFINITY
    }

    /// Takes a turn, and tells how much work that was.
    fn advance(&mut self, bounds: &mut Bounds) -> Result<f64>;
}
