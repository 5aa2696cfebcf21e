//! The search that leaves no placement out, and so can prove that there is no seed.
//!
//! It takes any [matching](super::matching) within the domains of the locations. If that is bad, its
//! [nogood](super::nogood) names some locations, and a good placement differs at one of them. So the
//! search branches on which is the first that does, and each branch narrows the domains. The
//! branches do not overlap, counting is left to the matching, and a location that has no part in
//! any failure is never branched on.

use moonring_core::Exhausted;
use moonring_level::model::{KindSet, Move};

use super::domains::Domains;
use super::matching;
use super::nogood::{self, Nogood};
use super::proof::{Effort, Prover};
use super::standard::{Outcome, Standard};
use super::world::{Placement, World};
use crate::circuit::Work;

pub(super) struct Exhaustive<'a> {
    world: &'a World,
    standard: &'a Standard,
    domains: Vec<KindSet>,
    forks: Vec<Fork>,
    /// The latest matching.
    pub(super) placement: Placement,
}

struct Fork {
    nogood: Nogood,
    /// The domains that its locations had, as far as it has branched on them.
    earlier: Vec<KindSet>,
}

pub(super) enum Progress {
    /// The latest matching passes, and this walk wins it.
    Found(Vec<Move>),
    /// No placement is left.
    Finished,
    Unfinished,
}

impl<'a> Exhaustive<'a> {
    /// It begins `near` a placement, which need not be finished.
    pub(super) fn new(
        world: &'a World,
        standard: &'a Standard,
        domains: &Domains,
        near: &[u32],
    ) -> Self {
        let placement = near.to_vec();
        Self { world, standard, domains: domains.admitted.clone(), forks: Vec::new(), placement }
    }

    /// Deals with one branch.
    pub(super) fn step(
        &mut self,
        prover: &mut Prover,
        work: &mut Work,
    ) -> Result<Progress, Exhausted> {
        let Self { world, standard, .. } = *self;
        if let Ok(placement) = matching::find(world, &self.domains, &self.placement, work)? {
            self.placement = placement;
            let placement = &self.placement;
            let plain = || nogood::needed_items_stay(world, placement);
            let nogood = match nogood::of_flood(world, standard, placement, work)? {
                Some(nogood) => nogood,
                None => match prover.audit(placement, Effort::Thorough, work)? {
                    Outcome::Passed(walk) => return Ok(Progress::Found(walk)),
                    Outcome::Undecided | Outcome::Doubted(_) => return Ok(Progress::Unfinished),
                    Outcome::Unwinnable if standard.forbids_traps() => {
                        nogood::of_trap(world, standard, prover, placement, Vec::new(), work)?
                            .unwrap_or_else(plain)
                    }
                    Outcome::Unwinnable => plain(),
                    Outcome::Trapped(walk) => {
                        nogood::of_trap(world, standard, prover, placement, walk, work)?
                            .unwrap_or_else(plain)
                    }
                    Outcome::Unreachable(locations) => {
                        [vec![nogood::is_occupied(world, locations[0])], plain()].concat()
                    }
                },
            };
            self.forks.push(Fork { nogood, earlier: Vec::new() });
        }
        Ok(if self.next_branch() { Progress::Unfinished } else { Progress::Finished })
    }

    /// False if there is none.
    fn next_branch(&mut self) -> bool {
        let part = |domain: &KindSet, items: &KindSet, is_within: bool| -> KindSet {
            domain.iter().filter(|&item| items.contains(item) == is_within).collect()
        };
        while let Some(Fork { nogood, earlier }) = self.forks.last_mut() {
            if let Some(domain) = earlier.last() {
                let (location, items) = &nogood[earlier.len() - 1];
                self.domains[*location] = part(domain, items, true);
            }
            if let Some((location, items)) = nogood.get(earlier.len()) {
                let others = part(&self.domains[*location], items, false);
                earlier.push(std::mem::replace(&mut self.domains[*location], others));
                if !self.domains[*location].is_empty() {
                    return true;
                }
            } else {
                for (entry, domain) in nogood.iter().zip(earlier.drain(..)).rev() {
                    self.domains[entry.0] = domain;
                }
                self.forks.pop();
            }
        }
        false
    }
}
