//! The answer of `audit`, and what passes. Its words are the [`Picture`](crate::Picture)'s.

use moonring_core::Exhausted;
use moonring_level::{Model, Place};
use moonring_solve::{Audit, FatalStep, Flaw, Soundness};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::Outcome;
use super::fields::{Each, Fields, OrUnknown};
use super::solve::{limit_fields, route_fields};

#[derive(Clone, Debug)]
pub(super) struct AuditAnswer {
    pub(super) audit: Audit,
    /// The flaws that are reported, but do not fail the level.
    pub(super) allowed: Vec<Flaw>,
    /// Whether the fatal steps were listed to compare them with accepted ones.
    pub(super) has_accepted: bool,
}

impl AuditAnswer {
    pub(super) fn passed(&self) -> bool {
        self.audit.verdict_allowing(&self.allowed) == Soundness::Sound
    }

    pub(super) fn needs_fix(&self) -> bool {
        self.audit.verdict_if_assumed() == Soundness::Unsolvable
            || self.audit.has(Flaw::SoftLock) == Ok(true)
    }

    /// A proved flaw is a no whatever else ran out, unless it is the list that was asked for.
    pub(super) fn outcome(&self) -> Outcome {
        let audit = &self.audit;
        let lacks_list = self.is_listed() && !audit.fatal_steps_complete() && !self.has_accepted;
        match audit.verdict_allowing(&self.allowed) {
            Soundness::Unconfirmed => Outcome::Unconfirmed,
            Soundness::Unsolvable => Outcome::Unsolvable,
            Soundness::Flawed if !lacks_list => Outcome::Flawed,
            Soundness::Sound if audit.exhausted().is_none() => {
                if audit.verdict() == Soundness::Sound { Outcome::Sound } else { Outcome::Allowed }
            }
            _ => Outcome::Unknown,
        }
    }

    /// What the text ends with.
    pub(super) fn last_line(&self) -> &'static str {
        match self.outcome() {
            Outcome::Allowed if self.has_accepted => "  all of this is accepted or allowed\n",
            Outcome::Allowed => "  all of this is allowed\n",
            _ => "",
        }
    }

    fn is_listed(&self) -> bool {
        self.audit.listing != Err(Exhausted::Skipped)
    }

    pub(super) fn fields<M: SerializeMap>(
        &self,
        level: &Model,
        out: &mut Fields<M>,
    ) -> Result<(), M::Error> {
        let audit = &self.audit;
        let if_assumed = audit.assumptions.are_open().then(|| audit.verdict_if_assumed().name());
        route_fields(audit.solution(), level, out)?;
        out.always("verdict", audit.verdict().name())?;
        out.if_some("verdict_if_assumed", if_assumed)?;
        out.if_asked("soft_lock", audit.soft_lock_step().map(|step| step.map(SoftLock::first)))?;
        if self.is_listed() {
            out.always("fatal_steps", Each(audit.fatal_steps().iter().map(SoftLock::listed)))?;
            out.always("fatal_steps_complete", audit.fatal_steps_complete())?;
        }
        out.if_asked("unreachable_keys", audit.unreachable_keys())?;
        out.if_asked("required_keys", audit.required_keys())?;
        out.if_asked("required_doors", audit.required_doors())?;
        out.if_asked("spheres", audit.spheres())?;
        out.if_asked("backtracking", audit.backtracking())?;
        limit_fields(audit.exhausted(), audit.solution(), out)
    }
}

/// For an audit that never began.
pub(super) fn unknown_fields<M: SerializeMap>(out: &mut Fields<M>) -> Result<(), M::Error> {
    "verdict soft_lock unreachable_keys required_keys required_doors spheres backtracking"
        .split(' ')
        .try_for_each(|name| out.always(name, "unknown"))
}

#[derive(Serialize)]
struct SoftLock<'a> {
    steps: usize,
    route: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    from: &'a Place,
    to: &'a Place,
    lost: OrUnknown<Vec<Lost<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    accepted: bool,
}

#[derive(Serialize)]
struct Lost<'a> {
    what: &'a str,
    name: &'a str,
    at: &'a Place,
}

impl<'a> SoftLock<'a> {
    /// The level's soft-lock, which says so if it need not be shortest.
    fn first(step: &'a FatalStep) -> Self {
        Self { shortest: (!step.is_shortest()).then_some(false), ..Self::listed(step) }
    }

    fn listed(step: &'a FatalStep) -> Self {
        let lost = step.lost().map(|lost| {
            let keys = lost.keys().iter();
            let keys = keys.map(|key| Lost { what: "key", name: key.name(), at: key.place() });
            let exits = lost.exits().iter().map(|at| Lost { what: "exit", name: "exit", at });
            keys.chain(exits).collect()
        });
        Self {
            steps: step.route().steps(),
            route: step.route().as_str(),
            shortest: None,
            from: step.from(),
            to: step.to(),
            lost: OrUnknown(lost),
            cause: step.lost().ok().map(moonring_solve::Lost::cause),
            accepted: step.is_accepted(),
        }
    }
}
