//! The audit of one placement, within a bound on its work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Key, Model, Pile, Spot};
use rustc_hash::FxHashSet;

use super::standard::{Outcome, Standard};
use super::tally::Tally;
use super::walks;
use super::world::World;
use crate::audit::{Audit, Flaw, Options, Soundness};
use crate::circuit::{Caution, Safety, Work, safety, tour};

/// The kind of a key that only shows whether its place can be reached. No file can name it.
pub(super) const MARKER: &str = "\0";

/// About how long an audit works between two looks at its budget, in the steps of [`Work`].
const STEPS_FOR_A_CHECK: usize = 1 << 15;
/// About how often an audit looks at its budget only because it begins something.
const IDLE_CHECKS: u64 = 32;
/// An audit that finds nothing hard takes about as long as so many floods.
const FLOODS_FOR_AN_AUDIT: usize = 64;
/// The first bound on the work of an audit, in looks at its budget.
const FIRST_BOUND: u64 = 256;
/// With no time limit, an audit that nothing can stand in for is given up after so many.
const LAST_BOUND: u64 = 1 << 16;

/// What becomes of a placement for which the quick proofs fail, in a level that has them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// It is dropped, since drafting another takes less time than an audit.
    Hasty,
    Thorough,
}

pub(super) struct Prover<'a> {
    world: &'a World,
    standard: &'a Standard,
    /// The level of the placement that was laid out last.
    pub(super) level: Model,
    bound: u64,
    /// Where the next proof of safety begins.
    first_drop: usize,
    pub(super) tally: Tally,
}

impl<'a> Prover<'a> {
    pub(super) fn new(world: &'a World, standard: &'a Standard) -> Self {
        Self {
            world,
            standard,
            level: world.pool.level.clone(),
            bound: FIRST_BOUND,
            first_drop: 0,
            tally: Tally::default(),
        }
    }

    pub(super) fn lay_out(&mut self, keys: Vec<Key>) {
        self.level.move_keys(keys);
    }

    pub(super) fn audit(
        &mut self,
        placement: &[u32],
        effort: Effort,
        work: &mut Work,
    ) -> Result<Outcome, Exhausted> {
        self.lay_out(self.world.keys(placement));
        let outcome = if self.world.circuit.only_gathers {
            self.quick_outcome(placement, effort, work)?
        } else {
            let standard = self.standard;
            self.audited_outcome(placement, &standard.allowed, work)?
        };
        self.tally.add(&outcome, &self.level, placement);
        Ok(outcome)
    }

    /// Tries the proofs of the [circuit](crate::circuit), and leaves the audit only what they miss.
    fn quick_outcome(
        &mut self,
        placement: &[u32],
        effort: Effort,
        work: &mut Work,
    ) -> Result<Outcome, Exhausted> {
        let Self { world, standard, .. } = *self;
        let level = &self.level;
        let pickups = world.pickups(placement, &world.start);
        let is_hasty = effort == Effort::Hasty;
        let mut is_safe = true;
        if standard.forbids_traps() {
            match safety(level, &world.circuit, pickups, &mut self.first_drop, work)? {
                Safety::Proved => {}
                Safety::Suspect(lost) if is_hasty && standard.accepted.is_empty() => {
                    return Ok(Outcome::Doubted(Some(lost)));
                }
                Safety::Suspect(_) | Safety::Unknown => is_safe = false,
            }
        }
        let wanted = if standard.must_reach_items() { world.spots(placement) } else { Vec::new() };
        let mut route = None;
        for caution in [Caution::Sometimes, Caution::Always] {
            if route.is_none() && !(caution == Caution::Always && is_hasty && level.has_warp()) {
                let tour = tour(level, &world.circuit, pickups, &wanted, caution, work)?;
                route = tour.walk.filter(|walk| tour.unseen.is_empty() && walks::wins(level, walk));
            }
        }
        let mut settled = standard.allowed.clone();
        settled.extend(is_safe.then_some(Flaw::SoftLock));
        settled.extend((route.is_some() || is_hasty).then_some(Flaw::UnreachableKeys));
        let is_complete = route.is_some() || !is_hasty || wanted.is_empty();
        Ok(match route {
            Some(walk) if is_safe => Outcome::Passed(walk),
            None if is_safe && is_hasty => Outcome::Doubted(None),
            // Even a placement that will be dropped may have a trap to learn from.
            _ => match self.audited_outcome(placement, &settled, work)? {
                Outcome::Passed(_) if !is_complete => Outcome::Doubted(None),
                outcome => outcome,
            },
        })
    }

    /// The audit does not look for the `settled` flaws.
    fn audited_outcome(
        &mut self,
        placement: &[u32],
        settled: &[Flaw],
        work: &mut Work,
    ) -> Result<Outcome, Exhausted> {
        let world = self.world;
        let mut options = Options::new();
        if !settled.contains(&Flaw::SoftLock) && !self.standard.accepted.is_empty() {
            options = options.with_accepted(self.standard.accepted.iter().cloned());
        }
        let options = options.for_proof(settled, world.spots(placement));
        let marked = self.with_markers(placement);
        let level = marked.as_ref().unwrap_or(&self.level);

        let auditor = Unclocked::new(work.meter.budget, self.bound);
        let audit = auditor.audit(&options, level)?;
        work.spend(FLOODS_FOR_AN_AUDIT * world.circuit.size())?;
        work.spend(STEPS_FOR_A_CHECK * auditor.checks().saturating_sub(IDLE_CHECKS) as usize)?;
        let outcome = self.outcome(&audit, level, placement, settled);
        if matches!(outcome, Outcome::Undecided) {
            self.bound += self.bound / 8;
        }
        Ok(outcome)
    }

    /// The level with a key for each item that gives none, if there are any. A goal of keys would
    /// ask for those too, so under one such an item is only within the reach of a flood.
    fn with_markers(&self, placement: &[u32]) -> Option<Model> {
        let pool = &self.world.pool;
        let gives_nothing = |&at: &usize| pool.items[placement[at] as usize].gives.is_empty();
        let marker = |at: usize| Pile { spot: pool.locations[at].spot, kind: MARKER, count: 1 };
        let mut piles: Vec<_> =
            self.world.occupied(placement).filter(gives_nothing).map(marker).collect();
        if piles.is_empty() || pool.level.goal.needs_keys() || !self.standard.must_reach_items() {
            return None;
        }
        piles.extend(self.level.piles());
        self.level.with_keys(&piles).ok()
    }

    fn outcome(
        &self,
        audit: &Audit,
        level: &Model,
        placement: &[u32],
        settled: &[Flaw],
    ) -> Outcome {
        let verdict = audit.verdict_allowing(settled);
        match (verdict, audit.solution().route()) {
            (Soundness::Sound, Some(route)) => return Outcome::Passed(route.moves().to_vec()),
            (Soundness::Unsolvable, _) => return Outcome::Unwinnable,
            (Soundness::Flawed, _) => {}
            _ => return Outcome::Undecided,
        }
        let trap = if self.standard.accepted.is_empty() {
            audit.soft_lock_step().ok().flatten()
        } else {
            audit.fatal_steps().iter().find(|step| !step.is_accepted())
        };
        if let Some(trap) = trap.filter(|_| self.standard.forbids_traps()) {
            return Outcome::Trapped(trap.route().moves().to_vec());
        }
        let keys = audit.unreachable_keys().unwrap_or_default().iter();
        let spots: FxHashSet<Spot> = keys.map(|key| level.keys[key.index as usize].spot).collect();
        let is_unreachable = |&at: &usize| spots.contains(&self.world.pool.locations[at].spot);
        let locations: Vec<usize> = self.world.occupied(placement).filter(is_unreachable).collect();
        if locations.is_empty() { Outcome::Undecided } else { Outcome::Unreachable(locations) }
    }
}

/// Runs audits whose course does not depend on the clock. They are not told of the time limit, by
/// which they would share out their work, and only stop at it.
pub(super) struct Unclocked<'a> {
    outer: &'a Budget,
    inner: Budget,
    checks: Arc<AtomicU64>,
}

impl<'a> Unclocked<'a> {
    /// An audit is left undecided once it has looked at its budget `bound` times.
    pub(super) fn new(outer: &'a Budget, bound: u64) -> Self {
        let checks = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&checks);
        let clock = outer.share(1);
        let is_over = move || counter.fetch_add(1, Relaxed) >= bound || clock.check_time().is_err();
        Self {
            outer,
            inner: outer.for_item().without_time_limit().with_cancellation(is_over),
            checks,
        }
    }

    /// For an audit that nothing can stand in for.
    pub(super) fn longest(outer: &'a Budget) -> Self {
        Self::new(outer, if outer.time_left().is_some() { u64::MAX } else { LAST_BOUND })
    }

    /// Fails if any limit but its own bound ran out, since a seed must not depend on those.
    pub(super) fn audit(&self, options: &Options, level: &Model) -> Result<Audit, Exhausted> {
        let audit = options.audit_model(level, &self.inner);
        self.outer.check_time()?;
        if audit.exhausted() == Some(Exhausted::Memory) {
            Err(Exhausted::Memory)
        } else {
            Ok(audit)
        }
    }

    fn checks(&self) -> u64 {
        self.checks.load(Relaxed)
    }
}
