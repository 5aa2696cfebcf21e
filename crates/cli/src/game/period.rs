//! `moonring game period`.

use std::io::{self, Write};

use moonring_game::{Period, Rules};
use serde_json::json;

use super::{RULES, Reach};
use crate::limits::Limits;
use crate::output::{Exit, Failure, Out};

#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  moonring game period kayles\n\n{RULES}"))]
pub(crate) struct Arguments {
    /// The game
    rules: String,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    limits: Limits,
}

impl Arguments {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let rules: Rules = self.rules.parse()?;
        let (budget, bar) = self.limits.start();
        let proved = self.reach.solver().period(&rules, &budget)?;
        bar.clear();
        match (proved, self.json) {
            (Some(proved), true) => out.json(&proved)?,
            (Some(proved), false) => print(out, &rules, proved)?,
            (None, true) => out.json(&json!({"status": "aperiodic"}))?,
            (None, false) => writeln!(out, "{rules} has no period: its values grow without end.")?,
        }
        Ok(if proved.is_some() { Exit::YES } else { Exit::UNKNOWN })
    }
}

fn print(out: &mut Out, rules: &Rules, proved: Period) -> io::Result<()> {
    let preperiod = proved.preperiod();
    let period = proved.period();
    let (numbers, growth) = match proved.saltus() {
        0 => (format!(" and period {period}"), String::new()),
        saltus => (format!(", period {period} and saltus {saltus}"), format!(" + {saltus}")),
    };
    writeln!(out, "{rules} has preperiod {preperiod}{numbers}, proved:")?;
    writeln!(out, "G(n + {period}) = G(n){growth} for every n >= {preperiod}.")
}
