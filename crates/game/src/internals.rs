//! Hooks for this crate's tests and benchmarks.

pub use crate::heap::back_end::BackEnd;
use crate::heap::rules::HeapRules;
use crate::rules::{Moves, Rules};

impl BackEnd {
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
        self.values(rules, len)
    }
}
