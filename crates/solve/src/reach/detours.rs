//! Detours that come back, in a depth-first search of stages.
//!
//! A pit that holds the key to its own way out is a choice, and twenty of them make a million
//! stages. But suppose that one walker, by steps that cost and risk nothing, gets to a stage whose
//! home holds a place where it has been. It can then do again whatever it could since, with more
//! keys that never hurt. So the other choices of those earlier stages need not be tried.

use moonring_core::Exhausted;
use moonring_level::model::KindSet;
use rustc_hash::FxHashMap;

use super::stages::Stages;
use super::zone_graph::ZonePassage;

/// What one search has learnt.
#[derive(Default)]
pub(crate) struct Detours {
    /// The stage before each one that the search came to by such a step.
    earlier: FxHashMap<u32, u32>,
    outdone: KindSet,
}

impl Detours {
    /// Is told of each stage as the search first goes on from it, with the one before and the passage from there.
    pub(crate) fn note(
        &mut self,
        stages: &mut Stages,
        stage: u32,
        came_by: Option<(u32, &ZonePassage)>,
    ) -> Result<(), Exhausted> {
        let Some((before, _)) = came_by.filter(|&(before, by)| stages.is_harmless(before, by))
        else {
            return Ok(());
        };
        stages.meter.budget.insert(&mut self.earlier, stage, before)?;
        let earlier = std::iter::successors(Some(before), |stage| self.earlier.get(stage).copied());
        // Those before one that is outdone have mostly been looked at.
        let trail: Vec<u32> = earlier.take_while(|&stage| !self.outdone.contains(stage)).collect();
        if let Some(first) = stages.last_within_home(stage, &trail)? {
            // The search may come back to one with the same items, and then needs its choices.
            let poorer =
                trail[..=first].iter().filter(|&&other| stages.items(other) != stages.items(stage));
            self.outdone.extend(poorer.copied());
        }
        Ok(())
    }

    /// Whether a stage that the search has gone on to can do all that this one can.
    pub(crate) fn is_outdone(&self, stage: u32) -> bool {
        self.outdone.contains(stage)
    }
}
