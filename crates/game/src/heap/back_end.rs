//! The ways to run the octal engine, for this crate's tests and benchmarks.

use fearless_simd::Level;
use moonring_core::Budget;
use moonring_core::simd::{level, levels};

use super::engine::Octal;
use super::rules::HeapRules;
use super::table::Engine;
use crate::rules::{Moves, Rules};

/// One way to run the engine: an instruction set, and the narrowest cells to use.
#[derive(Clone, Copy, Debug)]
pub struct BackEnd {
    level: Level,
    widenings: usize,
}

impl BackEnd {
    /// What users get.
    #[must_use]
    pub fn best() -> Self {
        Self { level: level(), widenings: 0 }
    }

    /// Each instruction set that this processor has, with cells of each width.
    #[must_use]
    pub fn all() -> Vec<Self> {
        levels().flat_map(|level| (0..3).map(move |widenings| Self { level, widenings })).collect()
    }

    /// The values of the first `len` heaps, each computed, with no use of a period.
    ///
    /// # Panics
    /// If these are not the rules of an octal game, a subtraction game or Grundy's game.
    pub fn every_value(self, rules: &Rules, len: usize) -> impl Iterator<Item = u64> + use<> {
        let rules = match rules.heap_game().map(|game| &game.moves) {
            Some(Moves::Code(code)) => code,
            Some(Moves::Interval(it)) => {
                &HeapRules::subtraction((it.least as usize..=it.most as usize).collect()).into()
            }
            _ => panic!("this engine does not play {rules}"),
        };
        assert!(rules.triples.is_empty(), "this engine splits no heap in three");
        let budget = Budget::new();
        let mut engine = Octal::new(rules, self.level, &budget).unwrap();
        (0..self.widenings).for_each(|_| engine.widen(&budget).unwrap());
        engine.extend(len, None, &mut budget.meter()).unwrap();
        let cells = engine.take(len);
        (0..len).map(move |heap| cells.get(heap))
    }
}
