//! The flags that only `maze audit` has: what fails it, and how CI is told.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use moonring_core::{Budget, Result};
use moonring_report::Question;
use moonring_solve::{Accepted, Flaw, Options};

use crate::input;

#[derive(clap::Args)]
pub(crate) struct Auditing {
    /// Report this flaw, but do not fail for it; repeat it, or use commas
    #[arg(long, value_name = "FLAW", value_delimiter = ',', value_parser = flaw_parser())]
    allow: Vec<Flaw>,
    /// List every step that can lose a level
    #[arg(long)]
    all_soft_locks: bool,
    /// Do not fail for the steps in this earlier output of --all-soft-locks --json
    #[arg(long, value_name = "FILE")]
    pub(super) accept: Option<PathBuf>,
    /// Also print each finding as a workflow command; with --json, on standard error
    #[arg(long, value_name = "SERVICE", value_parser = ["github"])]
    annotate: Option<String>,
}

pub(super) fn flaw_parser() -> impl TypedValueParser<Value = Flaw> {
    PossibleValuesParser::new(["soft-lock", "unreachable-keys"])
        .try_map(|name| name.parse::<Flaw>())
}

impl Auditing {
    /// What is asked of so many files.
    pub(super) fn question(
        &self,
        options: Options,
        files: usize,
        budget: &Budget,
    ) -> Result<Question> {
        let question =
            Question::audit(options.with_all_soft_locks(self.all_soft_locks), &self.allow);
        Ok(match &self.accept {
            Some(file) => {
                question.with_accepted(input::parse(file, budget, Accepted::parse)?, files)
            }
            None => question,
        })
    }

    pub(super) fn annotates(&self) -> bool {
        self.annotate.is_some()
    }
}
