//! Which method has the next turn.
//!
//! It goes to the prover that raises the lower bound for the least work, or to one that would finish
//! the proof for no more than has been spent already. Work grows by a factor with each weight, so the
//! turns of the methods that lose in the end add up to little. The search for light words gets a
//! small share while a proof is in sight, and most of the work while none is.

use std::sync::{Mutex, PoisonError};

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{ErrorKind, Result};

use super::bounds::{Bounds, Prover};
use super::brouwer::Brouwer;
use super::clusters::Clusters;
use super::cycles::Cycles;
use super::halves::Halves;
use super::options::{Method, SearchOptions};
use super::stern::Stern;
use super::system::System;
use super::tableau::Tableau;
use super::trellis::Trellis;
use super::walsh::Walsh;

pub(crate) struct WordSearch<'a> {
    system: &'a System<'a>,
    bounds: Bounds<'a>,
    provers: Vec<Box<dyn Prover + 'a>>,
    stern: Option<Stern<'a>>,
    /// The most work for light words, as a multiple of the work for proofs.
    eagerness: f64,
    /// The most work for a proof. Light words get a fifth as much.
    allowed: f64,
    proving: f64,
    finding: f64,
}

impl<'a> WordSearch<'a> {
    /// For the lightest word with the same sum of columns as `known`, which is not 0.
    pub(crate) fn decoding(
        system: &'a System<'a>,
        known: &'a [usize],
        options: &SearchOptions,
        budget: &'a Budget,
    ) -> Self {
        let mut search = Self::new(system, known, known.to_vec(), options, budget);
        search.add(Method::Trellis, Box::new(Trellis::new(system)), options);
        search.add(Method::Halves, Box::new(Halves::new(system)), options);
        search.add(Method::Walsh, Box::new(Walsh::new(system)), options);
        search.bounds.raise(if system.nullity() == 0 { known.len() } else { 1 });
        Self { eagerness: 16.0, ..search }
    }

    /// For the lightest word that passes the checks and is not trivial, if there is any.
    pub(crate) fn distance(
        system: &'a System<'a>,
        options: &SearchOptions,
        budget: &'a Budget,
        setup: &Budget,
    ) -> Result<Option<Self>> {
        const QUICK: f64 = 3e7;
        let is_quick = !system.checks.is_sparse() || system.tableau_work() < QUICK;
        let tableau = is_quick.then(|| system.tableau(setup)).transpose()?;
        let word = match tableau {
            Some(tableau) => tableau.lightest_single(usize::MAX),
            None => system.any_word(setup)?,
        };
        let Some(word) = word else { return Ok(None) };
        let mut search = Self::new(system, &[], word, options, budget);
        search.bounds.note_parity(tableau.is_some_and(Tableau::has_parity));
        if let Some(logicals) = system.logicals {
            search.add(Method::Cycles, Box::new(Cycles::new(system, logicals)), options);
        }
        Ok(Some(search))
    }

    /// Every wanted word of this weight, once it is proved that there is no lighter one.
    pub(crate) fn all_words(
        &self,
        weight: usize,
        options: &SearchOptions,
    ) -> Result<Vec<Vec<usize>>> {
        let options = SearchOptions { stop_at: None, ..*options };
        let mut search =
            Self::new(self.system, &[], self.best().to_vec(), &options, self.bounds.budget);
        search.stern = None;
        search.bounds.collected = Some(Mutex::default());
        search.bounds.upper = weight + 1;
        search.bounds.raise(weight);
        while !search.is_over() {
            search.advance()?;
        }
        let words = search.bounds.collected.unwrap_or_default().into_inner();
        Ok(words.unwrap_or_else(PoisonError::into_inner).into_iter().collect())
    }

    fn new(
        system: &'a System<'a>,
        known: &'a [usize],
        best: Vec<usize>,
        options: &SearchOptions,
        budget: &'a Budget,
    ) -> Self {
        let is_forced = options.method.is_some();
        let mut search = Self {
            system,
            bounds: Bounds::new(best, options.stop_at.unwrap_or(0), budget),
            provers: Vec::new(),
            stern: (!is_forced).then(|| Stern::new(system, known, options.seed)),
            eagerness: if options.stop_at.is_some() { 16.0 } else { 1.0 },
            allowed: f64::INFINITY,
            proving: 0.0,
            finding: 0.0,
        };
        search.add(Method::Clusters, Box::new(Clusters::new(system, known, is_forced)), options);
        search.add(Method::Brouwer, Box::new(Brouwer::new(system, known)), options);
        search
    }

    fn add(&mut self, method: Method, prover: Box<dyn Prover + 'a>, options: &SearchOptions) {
        if options.method.is_none_or(|forced| forced == method) {
            self.provers.push(prover);
        }
    }

    pub(crate) fn within(mut self, allowed: f64, may_use_threads: bool) -> Self {
        self.allowed = allowed;
        self.bounds.may_use_threads = may_use_threads;
        self
    }

    pub(crate) fn lower(&self) -> usize {
        self.bounds.lower
    }

    pub(crate) fn best(&self) -> &[usize] {
        &self.bounds.best
    }

    /// From now on only words lighter than `weight` matter.
    pub(crate) fn cap(&mut self, weight: usize) {
        self.bounds.cap(weight);
    }

    pub(crate) fn is_over(&self) -> bool {
        self.bounds.upper <= self.bounds.lower.max(self.bounds.stop_at)
    }

    /// Takes a turn, unless the allowed work is done.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        self.bounds.tick()?;
        let mut next = None;
        let mut whole = f64::INFINITY;
        for (at, prover) in self.provers.iter().enumerate() {
            let [rise, all] = [self.bounds.lower + 1, self.bounds.upper]
                .map(|goal| prover.work(goal, &self.bounds));
            let trial = prover.trial_work(&self.bounds);
            let price = rise.min(all - self.proving).min(16.0 * trial);
            if price < next.map_or(f64::INFINITY, |(price, _, _)| price) {
                next = Some((price, at, rise.min(trial)));
            }
            whole = whole.min(all);
        }
        let planned = self.proving + next.map_or(f64::INFINITY, |(_, _, work)| work);
        let allowed = if whole > 4.0 * self.allowed { self.allowed / 16.0 } else { self.allowed };
        let next = next.filter(|_| planned <= allowed);
        let share = (whole / 32.0).clamp(planned / 32.0, planned * self.eagerness);
        let due = if next.is_some() { share } else { f64::INFINITY }.min(self.allowed / 5.0)
            - self.finding;
        if let Some(stern) = self.stern.as_mut().filter(|stern| due > stern.least_work()) {
            // A lighter word changes the estimates, so no turn is longer than all before it.
            let work = due.min(self.finding.max(stern.least_work())).min(1e9);
            self.finding += work;
            self.bounds.allowed = f64::INFINITY;
            if !is_possible(stern.advance(work, &mut self.bounds))? {
                self.stern = None;
            }
            return Ok(true);
        }
        let Some((_, at, _)) = next else {
            return if self.allowed < f64::INFINITY {
                Ok(false)
            } else {
                Err(Exhausted::Memory.into())
            };
        };
        self.bounds.allowed = 2.0 * self.allowed;
        if !is_possible(
            self.provers[at].advance(&mut self.bounds).map(|work| self.proving += work),
        )? {
            self.provers.remove(at);
        }
        Ok(true)
    }
}

/// A method that fails, as for lack of memory, leaves the search to the others.
fn is_possible(turn: Result<()>) -> Result<bool> {
    match turn {
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::Exhausted(Exhausted::Time | Exhausted::Cancelled)
            ) =>
        {
            Err(error)
        }
        turn => Ok(turn.is_ok()),
    }
}
