//! `maze verify`.

use std::path::PathBuf;

use moonring_core::{Budget, Error, Result};
use moonring_level::Reader;
use moonring_report::{Question, Report};

use super::reading;
use super::single::Single;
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
        self.level.print(|reader, budget| self.check(reader, budget), out)
    }

    fn check(&self, reader: &Reader, budget: &Budget) -> Result<Report> {
        let ask = |route: &str| {
            reading::source(&self.level.file).ask(&Question::verify(route), reader, budget)
        };
        match &self.route_file {
            Some(file) if input::is_stdin(file) && input::is_stdin(&self.level.file) => {
                Err(Error::invalid("the level and the route cannot both be standard input"))
            }
            Some(file) => input::parse(file, budget, ask),
            None => {
                ask(self.route.as_deref().unwrap_or_default()).map_err(|e| e.in_file("--route"))
            }
        }
    }
}
