//! `maze verify`.

use std::path::PathBuf;

use moonring_core::text::counted;
use moonring_core::{Budget, Error, Result};
use moonring_level::{Level, verify};

use super::single::{Reply, Single};
use crate::input;
use crate::output::{Exit, Failure, Out};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("given").required(true).args(["route", "route_file"]))]
pub(crate) struct Verify {
    /// The route: LRRD on a grid, 0:UUL 2:RD with several walkers, the rooms' names on a graph
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    route: Option<String>,
    /// Read the route from a file; - is standard input
    #[arg(long, value_name = "FILE")]
    route_file: Option<PathBuf>,
    #[command(flatten)]
    level: Single,
}

impl Verify {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        self.level.run(&|level, budget| self.check(level, budget), out)
    }

    fn check(&self, level: &Level, budget: &Budget) -> Result<Reply> {
        let verdict = match &self.route_file {
            Some(file) if input::is_stdin(file) && input::is_stdin(&self.level.file) => {
                return Err(Error::invalid(
                    "the level and the route cannot both be standard input",
                ));
            }
            Some(file) => input::parse(file, budget, |route| verify(level, route))?,
            None => verify(level, self.route.as_deref().unwrap_or_default())
                .map_err(|error| error.in_file("--route"))?,
        };
        let (is_yes, steps) = (verdict.is_valid(), verdict.steps());
        let status = if is_yes { "valid" } else { "invalid" };
        let mut fields = vec![
            ("goal", level.goal().name().into()),
            ("status", status.into()),
            ("valid", is_yes.into()),
            ("steps", steps.into()),
        ];
        fields.extend(
            verdict
                .fault()
                .into_iter()
                .flat_map(|fault| [("step", fault.step().into()), ("cause", fault.cause().into())]),
        );
        let rest = verdict.fault().map_or_else(
            || format!("the route reaches the goal in {}", counted(steps, "step")),
            ToString::to_string,
        );
        Ok(Reply { is_yes, fields, words: (status, rest, String::new()) })
    }
}
