//! How the audits of one seed have failed, for the message when no placement passes.

use std::collections::BTreeMap;

use moonring_core::text::counted;
use moonring_level::model::{Model, Move, Spot};

use super::answer::{Cause, Obstacle, Trap};
use super::standard::Outcome;
use super::walks;
use super::world::{Placement, World};

#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) audits: u64,
    unwinnable: usize,
    unreachable: usize,
    undecided: usize,
    doubted: usize,
    /// By the ends of their last steps.
    traps: BTreeMap<[Spot; 2], Met>,
}

/// How often a trap was met, and the shortest walk into it.
#[derive(Debug, Default)]
struct Met {
    times: usize,
    walk: Vec<Move>,
    /// The one in which that walk loses.
    placement: Placement,
}

impl Tally {
    /// `level` is the one that was audited.
    pub(super) fn add(&mut self, outcome: &Outcome, level: &Model, placement: &[u32]) {
        self.audits += 1;
        match outcome {
            Outcome::Passed(_) => {}
            Outcome::Unwinnable => self.unwinnable += 1,
            Outcome::Unreachable(_) => self.unreachable += 1,
            Outcome::Undecided => self.undecided += 1,
            Outcome::Doubted(_) => self.doubted += 1,
            Outcome::Trapped(walk) => {
                let last = walks::steps(level, walk).last().unwrap_or_default();
                let met = self.traps.entry(last).or_default();
                met.times += 1;
                if met.times == 1 || walk.len() < met.walk.len() {
                    met.walk.clone_from(walk);
                    met.placement = placement.to_vec();
                }
            }
        }
    }

    /// For when every placement has been ruled out.
    pub(super) fn refutation(&self, world: &World) -> Obstacle {
        if self.audits == 0 {
            let message = "in every placement the goal or some item is out of reach";
            return Obstacle::new(Cause::EveryPlacement, message.to_owned());
        }
        self.obstacle(Cause::EveryPlacement, "every placement fails the audit", world)
    }

    /// For when the search was stopped.
    pub(super) fn hindrance(&self, world: &World) -> Option<Obstacle> {
        let lead = "no seed was found, nor a proof that there is none";
        (self.audits > 0).then(|| self.obstacle(Cause::Limit, lead, world))
    }

    fn obstacle(&self, cause: Cause, lead: &str, world: &World) -> Obstacle {
        let trapped = self.traps.values().map(|trap| trap.times).sum();
        let failures = [
            (trapped, "had a soft-lock"),
            (self.unwinnable, "could not be won"),
            (self.unreachable, "had an item out of reach"),
            (self.undecided, "took too long to decide"),
            (self.doubted, "failed a quick proof"),
        ];
        let failures = failures.iter().filter(|failure| failure.0 > 0);
        let failures: Vec<_> = failures.map(|(count, what)| format!("{count} {what}")).collect();
        let tried = counted(self.audits as usize, "placement");
        let message = format!("{lead}: of {tried} tried, {}", failures.join(", "));
        let Some(met) = self.traps.values().max_by_key(|trap| trap.times) else {
            return Obstacle::new(cause, message);
        };
        let trap = Trap::new(world, &met.placement, met.walk.clone());
        let message =
            format!("{message}; the commonest trap, in {}, is where {}", met.times, trap.step());
        Obstacle::new(cause, message).with_trap(trap)
    }
}
