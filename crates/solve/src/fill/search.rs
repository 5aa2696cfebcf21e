//! The search for one seed, in which the methods take turns.

use moonring_core::{Exhausted, Random};
use moonring_level::model::{ModelState, Move};
use rustc_hash::FxHashSet;

use super::answer::{Cause, Obstacle, Trap};
use super::domains::Domains;
use super::draft::{Care, Draft};
use super::exhaustive::{Exhaustive, Progress};
use super::proof::{Effort, Prover};
use super::repair::Repair;
use super::standard::{Outcome, Standard};
use super::walks;
use super::world::{Placement, World};
use crate::circuit::{Moment, Work};

/// A pool of at most so many items is first shuffled blindly, which favours no good placement
/// over another.
const FEW_ITEMS: usize = 12;
/// The work that those shuffles get.
const SHUFFLING: u64 = 1 << 21;
/// They also end after so many in a row that were tried before.
const MOST_REPEATS: usize = 32;
/// The exhaustive search gets one part in this many of the rest.
const EXHAUSTIVE_SHARE: u64 = 3;
/// Among so many first attempts, only a few that fail the quick proofs get an audit.
const HASTY_ATTEMPTS: u64 = 256;
/// One in so many does, so that no good placement is ruled out.
const AUDITED_ONE_IN: usize = 24;
/// After so many, it is worth a look whether every placement has one trap.
const FEW_ATTEMPTS: u64 = 4;
/// The exhaustive search begins after the work of so many floods for each location.
const FLOODS_FOR_AN_EASY_SEED: usize = 128;
/// With no time limit, a seed is given up after this much work: about half a minute.
const MOST_WORK: u64 = 1 << 34;

/// Which methods look for a seed. Tests choose one, and users have them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Method {
    #[default]
    All,
    /// What a large pool gets.
    NoShuffles,
    Exhaustive,
}

pub(super) enum Ending {
    /// A placement that passes, and a walk that wins it.
    Found(Placement, Vec<Move>),
    Impossible(Obstacle),
}

pub(super) struct SeedSearch<'a> {
    world: &'a World,
    standard: &'a Standard,
    domains: &'a Domains,
    pub(super) prover: Prover<'a>,
    random: Random,
    draft: Draft<'a>,
    /// Whether the draft is finished, and worth another audit once the lessons are applied.
    is_draft_alive: bool,
    repair: Repair<'a>,
    exhaustive: Option<Exhaustive<'a>>,
}

impl<'a> SeedSearch<'a> {
    pub(super) fn new(
        world: &'a World,
        standard: &'a Standard,
        domains: &'a Domains,
        seed: u64,
    ) -> Self {
        Self {
            world,
            standard,
            domains,
            prover: Prover::new(world, standard),
            // The streams of two seeds that differ by the generator's step would overlap.
            random: Random::new(Random::new(seed).word()),
            draft: Draft::new(world, &domains.admitted, standard.must_reach_items()),
            is_draft_alive: false,
            repair: Repair::new(world),
            exhaustive: None,
        }
    }

    pub(super) fn run(&mut self, method: Method, work: &mut Work) -> Result<Ending, Exhausted> {
        if method == Method::Exhaustive {
            loop {
                if let Some(ending) = self.rule_out_more(work)? {
                    return Ok(ending);
                }
            }
        }
        if method == Method::All
            && let Some(ending) = self.shuffle(work)?
        {
            return Ok(ending);
        }
        let most = if work.meter.budget.time_left().is_some() { u64::MAX } else { MOST_WORK };
        let mut credit = 0_i64;
        while work.done < most {
            let before = work.done;
            if let Some(ending) = self.attempt(work)? {
                return Ok(ending);
            }
            work.meter.budget.tick("attempts", self.prover.tally.audits, None)?;
            if self.is_hard(work) {
                credit += ((work.done - before) / (EXHAUSTIVE_SHARE - 1)) as i64;
            }
            while credit > 0 {
                let before = work.done;
                if let Some(ending) = self.rule_out_more(work)? {
                    return Ok(ending);
                }
                credit -= (work.done - before) as i64;
            }
        }
        Err(Exhausted::Time)
    }

    /// Most seeds take a few attempts, and should not pay for a proof that there is none.
    fn is_hard(&self, work: &Work) -> bool {
        work.done
            > (FLOODS_FOR_AN_EASY_SEED * self.world.circuit.size() * self.world.locations()) as u64
    }

    fn shuffle(&mut self, work: &mut Work) -> Result<Option<Ending>, Exhausted> {
        let mut tried = FxHashSet::default();
        let mut repeats = 0;
        while self.world.copies() <= FEW_ITEMS && work.done < SHUFFLING && repeats < MOST_REPEATS {
            work.spend(256)?;
            self.draft.clear(&mut self.random);
            let is_new = self.draft.finish(Care::Anywhere, &mut self.random, work)?
                && tried.insert(self.draft.placement.clone());
            repeats = if is_new { 0 } else { repeats + 1 };
            if is_new
                && self.draft.is_within_reach(work)?
                && let Outcome::Passed(walk) =
                    self.prover.audit(&self.draft.placement, Effort::Thorough, work)?
            {
                return Ok(Some(Ending::Found(self.draft.placement.clone(), walk)));
            }
        }
        Ok(None)
    }

    /// Audits one placement that no lesson speaks against, and learns from its failure.
    fn attempt(&mut self, work: &mut Work) -> Result<Option<Ending>, Exhausted> {
        let Self { draft, random, repair, prover, .. } = self;
        if !std::mem::take(&mut self.is_draft_alive) {
            work.spend(256)?;
            draft.clear(random);
            if !draft.finish(Care::WithinReach, random, work)? {
                return Ok(None);
            }
        }
        let is_repaired = repair.apply(draft, random, work)?;
        let is_hasty = prover.tally.audits < HASTY_ATTEMPTS && !random.chance(1, AUDITED_ONE_IN);
        let effort = if is_hasty { Effort::Hasty } else { Effort::Thorough };
        let outcome = prover.audit(&draft.placement, effort, work)?;
        let level = &self.prover.level;
        let moment = |state: ModelState| Moment::of(&self.world.circuit, level, &state);
        let is_sure_trap = matches!(outcome, Outcome::Trapped(_));
        let lost = match outcome {
            Outcome::Passed(walk) => {
                return Ok(Some(Ending::Found(self.draft.placement.clone(), walk)));
            }
            Outcome::Undecided => None,
            Outcome::Doubted(lost) => lost,
            Outcome::Unwinnable => Some(moment(level.start())),
            Outcome::Trapped(walk) => walks::replay(level, &walk).map(moment),
            Outcome::Unreachable(locations) => {
                self.is_draft_alive = self.move_away(&locations, work)?;
                return Ok(None);
            }
        };
        let Some(lost) = lost else { return Ok(None) };
        if (is_sure_trap || self.prover.tally.audits >= FEW_ATTEMPTS)
            && let Some(obstacle) = self.incurable_trap(work)?
        {
            return Ok(Some(Ending::Impossible(obstacle)));
        }
        let has_learnt = self.repair.learn(&self.draft.placement, lost, &mut self.random, work)?;
        self.is_draft_alive = has_learnt && is_repaired;
        Ok(None)
    }

    /// Places the items of some locations anew. False if it is better to begin again.
    fn move_away(&mut self, locations: &[usize], work: &mut Work) -> Result<bool, Exhausted> {
        let Self { world, draft, random, .. } = self;
        if random.chance(1, 8) || !locations.iter().all(|&location| draft.is_movable(location)) {
            return Ok(false);
        }
        for &location in locations {
            draft.lift(location);
            let vacancies: Vec<bool> =
                draft.placement.iter().map(|&it| it == world.empty()).collect();
            let is_wished = |at: usize| vacancies[at] && !locations.contains(&at);
            if !draft.place(Care::WithinReach, &is_wished, random, work)? {
                return Ok(false);
            }
        }
        draft.finish(Care::WithinReach, random, work)
    }

    /// The answer is the same for every seed, so it is worked out once, and its work is not counted.
    fn incurable_trap(&self, work: &Work) -> Result<Option<Obstacle>, Exhausted> {
        if !self.standard.forbids_traps() {
            return Ok(None);
        }
        if let Some(known) = self.domains.incurable_trap.get() {
            return Ok(known.clone());
        }
        let work = &mut Work::new(work.meter.budget);
        let walk =
            walks::trap_of_every_seed(self.world, self.standard, &self.domains.example, work)?;
        let obstacle = walk.map(|walk| {
            let trap = Trap::new(self.world, &self.domains.example, walk);
            let message = format!(
                "no placement cures this trap: a walk that enters no location has lost the goal by \
                 step {}, when {}",
                trap.route.steps(),
                trap.step(),
            );
            Obstacle::new(Cause::Trap, message).with_trap(trap)
        });
        Ok(self.domains.incurable_trap.get_or_init(|| obstacle).clone())
    }

    fn rule_out_more(&mut self, work: &mut Work) -> Result<Option<Ending>, Exhausted> {
        let exhaustive = self.exhaustive.get_or_insert_with(|| {
            // From where this seed happens to be, so that seeds which it finds differ.
            Exhaustive::new(self.world, self.standard, self.domains, &self.draft.placement)
        });
        Ok(match exhaustive.step(&mut self.prover, work)? {
            Progress::Found(walk) => Some(Ending::Found(exhaustive.placement.clone(), walk)),
            Progress::Unfinished => None,
            Progress::Finished => {
                let refutation = || self.prover.tally.refutation(self.world);
                Some(Ending::Impossible(self.incurable_trap(work)?.unwrap_or_else(refutation)))
            }
        })
    }
}
