//! `moonring game period`.

use std::io::Write;

use moonring_game::Rules;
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
        match (proved.map(|it| (it.preperiod(), it.period(), it.saltus())), self.json) {
            (Some((preperiod, period, saltus)), true) => {
                out.json(&json!({"preperiod": preperiod, "period": period, "saltus": saltus}))?;
            }
            (Some((preperiod, period, 0)), false) => {
                writeln!(out, "{rules} has preperiod {preperiod} and period {period}, proved:")?;
                writeln!(out, "G(n + {period}) = G(n) for every n >= {preperiod}.")?;
            }
            (Some((preperiod, period, saltus)), false) => {
                writeln!(
                    out,
                    "{rules} has preperiod {preperiod}, period {period} and saltus {saltus}, proved:"
                )?;
                writeln!(out, "G(n + {period}) = G(n) + {saltus} for every n >= {preperiod}.")?;
            }
            (None, true) => out.json(&json!({"status": "aperiodic"}))?,
            (None, false) => writeln!(out, "{rules} has no period: its values grow without end.")?,
        }
        Ok(if proved.is_some() { Exit::YES } else { Exit::UNKNOWN })
    }
}
