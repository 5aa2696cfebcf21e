//! Who wins a sum with a wild part: a depth-first search that remembers each sum.
//!
//! It stops at tame sums, and at the first option that loses. Most losing sums have the normal
//! value 0, so those options go first, which changes the time and never the answer. The stack is the
//! search's own, so play may be of any depth.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use rustc_hash::FxHashMap;

use super::forest::{Forest, Game, is_heap, simplify};

/// The wild sums that are decided, each with whether the player to move loses.
#[derive(Default)]
pub(super) struct WildSums {
    decided: FxHashMap<Box<[Game]>, bool>,
}

/// A sum whose options are being tried.
struct Frame {
    sum: Box<[Game]>,
    grundy: u64,
    /// Whether the options of normal value 0 are done.
    is_late: bool,
    /// The game to move in, and the next of its options.
    next: (usize, u64),
}

impl WildSums {
    /// Whether the player to move loses `sum`.
    pub(super) fn loses(
        &mut self,
        forest: &Forest,
        mut sum: Vec<Game>,
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        let mut stack = Vec::new();
        loop {
            meter.progress(16 + sum.len(), "positions", self.decided.len())?;
            simplify(&mut sum);
            let genus = forest.genus(&sum);
            let known = genus.misere_value().map(|value| value == 0);
            let mut loses = known.or_else(|| self.decided.get(&sum[..]).copied());
            if loses.is_none() {
                let frame = Frame {
                    sum: sum[..].into(),
                    grundy: genus.grundy,
                    is_late: false,
                    next: (0, 0),
                };
                meter.budget.push(&mut stack, frame)?;
            }
            // A sum is decided by an option that loses, or by having no more to try.
            loop {
                let Some(frame) = stack.last_mut() else { return Ok(loses == Some(true)) };
                let wins = loses == Some(true);
                if !wins && frame.advance(forest, &mut sum) {
                    break;
                }
                meter.budget.insert(&mut self.decided, std::mem::take(&mut frame.sum), !wins)?;
                stack.pop();
                loses = Some(!wins);
            }
        }
    }
}

impl Frame {
    /// Writes the next option into `sum`, if there is one.
    fn advance(&mut self, forest: &Forest, sum: &mut Vec<Game>) -> bool {
        loop {
            let (at, index) = self.next;
            let Some(&game) = self.sum.get(at) else {
                if std::mem::replace(&mut self.is_late, true) {
                    return false;
                }
                self.next = (0, 0);
                continue;
            };
            let zeroing = self.grundy ^ forest.genus(&[game]).grundy;
            let heap = [if self.is_late { index } else { zeroing }];
            let option = if at > 0 && self.sum[at - 1] == game {
                None
            } else if is_heap(game) {
                (heap[0] < game && (self.is_late || index == 0)).then_some((heap[0], &heap[..]))
            } else {
                forest.option(game, index)
            };
            self.next = if option.is_some() { (at, index + 1) } else { (at + 1, 0) };
            if let Some((grundy, leaves)) = option
                && (grundy == zeroing) != self.is_late
            {
                sum.clear();
                for games in [&self.sum[..at], &self.sum[at + 1..], leaves] {
                    sum.extend_from_slice(games);
                }
                return true;
            }
        }
    }
}
