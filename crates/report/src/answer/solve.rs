//! The answer of `solve`. Its words are the [`Picture`](crate::Picture)'s.

use moonring_core::Exhausted;
use moonring_level::{Model, Route};
use moonring_solve::{Solution, Status};
use serde::ser::SerializeMap;

use super::Outcome;
use super::fields::Fields;

#[derive(Clone, Debug)]
pub(super) struct SolveAnswer(pub(super) Solution);

impl SolveAnswer {
    pub(super) fn outcome(&self) -> Outcome {
        match self.0.status() {
            Status::Solved => Outcome::Solved,
            Status::Unsolvable => Outcome::Unsolvable,
            Status::Unknown => Outcome::Unknown,
        }
    }

    pub(super) fn fields<M: SerializeMap>(
        &self,
        level: &Model,
        out: &mut Fields<M>,
    ) -> Result<(), M::Error> {
        route_fields(&self.0, level, out)?;
        limit_fields(self.0.exhausted(), &self.0, out)
    }
}

pub(super) fn route_fields<M: SerializeMap>(
    solution: &Solution,
    level: &Model,
    out: &mut Fields<M>,
) -> Result<(), M::Error> {
    let route = solution.route();
    out.always("goal", level.goal().name())?;
    out.always("status", solution.status().name())?;
    out.always("steps", route.map(Route::steps))?;
    out.always("route", route.map(Route::as_str))?;
    out.if_some("shortest", (route.is_some() && !solution.is_shortest()).then_some(false))
}

/// Why something is unknown, and the proved bound if it is the steps.
pub(super) fn limit_fields<M: SerializeMap>(
    reason: Option<Exhausted>,
    solution: &Solution,
    out: &mut Fields<M>,
) -> Result<(), M::Error> {
    out.if_some("reason", reason.map(Exhausted::name))?;
    out.if_some("lower_bound", solution.exhausted().and(solution.lower_bound()))
}

/// For a budget that ran out before there was any answer.
pub(super) fn unknown_fields<M: SerializeMap>(
    reason: Exhausted,
    out: &mut Fields<M>,
) -> Result<(), M::Error> {
    out.always("status", "unknown")?;
    out.always("steps", ())?;
    out.always("route", ())?;
    out.always("reason", reason.name())?;
    out.always("lower_bound", 0)
}
