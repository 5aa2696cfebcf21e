//! The answer of `fix`.

use std::fmt::Write;

use moonring_core::Exhausted;
use moonring_core::text::counted;
use moonring_level::Edit;
use moonring_solve::Fixes;
use serde::ser::SerializeMap;

use super::Outcome;
use super::fields::Fields;
use crate::picture::Advice;

#[derive(Clone, Debug)]
pub(super) struct FixAnswer(pub(super) Fixes);

impl FixAnswer {
    fn is_yes(&self) -> bool {
        !self.0.is_needed() || !self.0.fixes().is_empty()
    }

    pub(super) fn outcome(&self) -> Outcome {
        if self.0.exhausted().is_some() { Outcome::Unknown } else { Outcome::yes_if(self.is_yes()) }
    }

    fn tried(&self) -> Vec<&'static str> {
        self.0.tried().iter().map(|kind| kind.name()).collect()
    }

    pub(super) fn fields<M: SerializeMap>(&self, out: &mut Fields<M>) -> Result<(), M::Error> {
        out.always("needed", self.0.is_needed())?;
        out.always("fixes", self.0.fixes())?;
        out.always("tried", self.tried())?;
        out.if_some("fewest", self.0.exhausted().map(|_| false))?;
        out.if_some("reason", self.0.exhausted().map(Exhausted::name))
    }

    pub(super) fn advice(&self) -> Advice {
        let mut lines = String::new();
        for (number, edits) in (1..).zip(self.0.fixes()) {
            let edits: Vec<_> = edits.iter().map(Edit::to_string).collect();
            _ = writeln!(lines, "  {number:>2}. {}", edits.join(",\n      and "));
        }
        if self.0.is_needed() {
            _ = writeln!(lines, "  kinds of edit tried: {}", self.tried().join(", "));
        }
        let takes = |fix: &[Edit]| match self.0.exhausted() {
            None => format!("takes {}, the fewest", counted(fix.len(), "edit")),
            Some(reason) => {
                format!("takes {} edits; {reason} before fewer were ruled out", fix.len())
            }
        };
        let (verdict, reason) = match self.0.fixes() {
            _ if !self.0.is_needed() => {
                ("no fix is needed", "it is solvable, and has no soft-lock".to_owned())
            }
            [] => (
                "no fix",
                format!("no {} or fewer edits of the kinds tried will do", Fixes::MOST_EDITS),
            ),
            [only] => ("fixable", format!("this fix {}", takes(only))),
            [first, ..] => ("fixable", format!("each of these {}", takes(first))),
        };
        Advice { is_yes: self.is_yes(), verdict, reason, lines }
    }
}
