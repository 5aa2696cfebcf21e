//! The arguments that several commands of `judge` share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use moonring_judge::Problem;

#[derive(clap::Args)]
pub(crate) struct Which {
    /// The problem's number
    #[arg(value_parser = problems())]
    pub(super) problem: Problem,
}

fn problems() -> impl TypedValueParser<Value = Problem> {
    let known =
        Problem::all().iter().map(|known| PossibleValue::new(known.id()).help(known.title()));
    PossibleValuesParser::new(known).try_map(|id| id.parse::<Problem>())
}

/// A number of cases.
pub(super) fn counts() -> impl TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=1_000_000_000)
}
