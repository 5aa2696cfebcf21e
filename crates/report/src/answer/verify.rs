//! The answer of `verify`.

use moonring_core::text::counted;
use moonring_level::{Model, Verdict};
use serde::ser::SerializeMap;

use super::fields::Fields;
use crate::picture::Advice;

#[derive(Clone, Debug)]
pub(super) struct VerifyAnswer(pub(super) Verdict);

impl VerifyAnswer {
    fn status(&self) -> &'static str {
        if self.0.is_valid() { "valid" } else { "invalid" }
    }

    pub(super) fn fields<M: SerializeMap>(
        &self,
        level: &Model,
        out: &mut Fields<M>,
    ) -> Result<(), M::Error> {
        out.always("goal", level.goal().name())?;
        out.always("status", self.status())?;
        out.always("valid", self.0.is_valid())?;
        out.always("steps", self.0.steps())?;
        out.if_some("step", self.0.fault().map(moonring_level::Fault::step))?;
        out.if_some("cause", self.0.fault().map(moonring_level::Fault::cause))
    }

    pub(super) fn advice(&self) -> Advice {
        let reason = match self.0.fault() {
            Some(fault) => fault.to_string(),
            None => format!("the route reaches the goal in {}", counted(self.0.steps(), "step")),
        };
        Advice { is_yes: self.0.is_valid(), verdict: self.status(), reason, lines: String::new() }
    }
}
