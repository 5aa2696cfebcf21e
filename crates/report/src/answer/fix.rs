//! The answer of `fix`.

use std::fmt::Write;

use moonring_core::text::counted;
use moonring_level::Edit;
use moonring_solve::Fixes;
use serde::ser::SerializeMap;

use super::fields::Fields;
use crate::picture::Advice;

#[derive(Clone, Debug)]
pub(super) struct FixAnswer(pub(super) Fixes);

impl FixAnswer {
    pub(super) fn is_yes(&self) -> bool {
        !self.0.is_needed() || !self.0.fixes().is_empty()
    }

    pub(super) fn fields<M: SerializeMap>(&self, out: &mut Fields<M>) -> Result<(), M::Error> {
        out.always("needed", self.0.is_needed())?;
        out.always("fixes", self.0.fixes())
    }

    pub(super) fn advice(&self) -> Advice {
        let mut lines = String::new();
        for (number, edits) in (1..).zip(self.0.fixes()) {
            let edits: Vec<_> = edits.iter().map(Edit::to_string).collect();
            _ = writeln!(lines, "  {number:>2}. {}", edits.join(",\n      and "));
        }
        let takes = |fix: &[Edit]| format!("takes {}, the fewest", counted(fix.len(), "edit"));
        let (verdict, reason) = match self.0.fixes() {
            _ if !self.0.is_needed() => {
                ("no fix is needed", "it is solvable, and has no soft-lock".to_owned())
            }
            [] => (
                "no fix",
                format!("it takes more than {} edits, if any will do", Fixes::MOST_EDITS),
            ),
            [only] => ("fixable", format!("this fix {}", takes(only))),
            [first, ..] => ("fixable", format!("each of these {}", takes(first))),
        };
        Advice { is_yes: self.is_yes(), verdict, reason, lines }
    }
}
