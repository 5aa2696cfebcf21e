//! `moonring game values`.

use std::io::Write;
use std::path::PathBuf;

use moonring_core::Budget;
use moonring_core::file::Inputs;
use moonring_core::text::printable;
use moonring_game as game;
use moonring_game::Values;

use super::stream::{self, Printed};
use super::{RULES, claim_picture, picture_file, size};
use crate::limits::Limits;
use crate::output::{Exit, Failure, Out};

#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  moonring game values kayles --up-to 100
  moonring game values officers --up-to 1000000 --svg officers.svg

{RULES}"))]
pub(crate) struct Arguments {
    /// The game
    rules: String,
    /// The largest heap, or number of points
    #[arg(long, value_name = "N", value_parser = size)]
    up_to: u64,
    /// Plot the values in this file, in place of the table
    #[arg(long, value_name = "OUT", value_parser = picture_file())]
    svg: Option<PathBuf>,
    /// Print a line `size,grundy` for each value
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Arguments {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let picture = claim_picture(self.svg.as_deref(), &Inputs::default())?;
        let (budget, bar) = self.limits.start();
        let values = game::values(&self.rules.parse()?, self.up_to, &budget)?;
        bar.clear();
        if let Some(picture) = picture {
            picture.write_bytes(values.to_svg())?;
        }
        let cut = if self.json {
            json(out, &values, &budget)?
        } else if self.csv {
            writeln!(out, "size,grundy")?;
            stream::each(values.iter(), 1, &budget, |(size, value)| {
                writeln!(out, "{size},{value}")
            })?
        } else if let Some(path) = &self.svg {
            let rules = values.rules();
            let path = path.to_string_lossy();
            writeln!(out, "Plotted {rules} up to {} in {}.", self.up_to, printable(&path))?;
            None
        } else {
            stream::each(values.table(), 10, &budget, |line| writeln!(out, "{line}"))?
        };
        stream::exit(out, cut)
    }
}

fn json(out: &mut Out, values: &Values, budget: &Budget) -> Printed {
    let rules = serde_json::Value::from(values.rules().to_string());
    let first = *values.sizes().start();
    write!(out, r#"{{"rules":{rules},"from":{first},"values":["#)?;
    let comma = |size| if size == first { "" } else { "," };
    let cut = stream::each(values.iter(), 1, budget, |(size, value)| {
        write!(out, "{}{value}", comma(size))
    })?;
    write!(out, "]")?;
    if let Some(proved) = values.period() {
        write!(out, ",")?;
        stream::fields(out, &proved)?;
    }
    stream::end_json(out, cut)
}
