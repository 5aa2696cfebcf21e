//! `moonring game rig`.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use moonring_core::Error;
use moonring_core::text::counted;
use moonring_game::{Choice, Part, Rigging, Winner};

use super::sum::{self, OwnGame};
use super::{RULES, Reach, table};
use crate::limits::Limits;
use crate::output::{BAD, Exit, Failure, GOOD, Out};

#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  moonring game rig 8 10
  moonring game rig nim:5/nim:6 kayles:20/grundy:20 torus:4

{RULES}"))]
pub(crate) struct Arguments {
    /// PART/PART, what is there and what it may be swapped for; N for torus:N/sphere:N; or a lone
    /// PART, which stays [default: those on standard input]
    #[arg(value_name = "CHOICE")]
    choices: Vec<String>,
    /// Who is to win
    #[arg(long, value_name = "PLAYER", default_value = "second", value_parser = winner())]
    winner: Winner,
    /// Refused, with the reason
    #[arg(long, hide = true)]
    misere: bool,
    #[command(flatten)]
    own_game: OwnGame,
    /// Print one JSON object, counting from 0
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    limits: Limits,
}

fn winner() -> impl TypedValueParser<Value = Winner> {
    let winner = |name: String| if name == "first" { Winner::First } else { Winner::Second };
    PossibleValuesParser::new(["first", "second"]).map(winner)
}

impl Arguments {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        if self.misere {
            let cause = "misère play cannot be rigged: who wins it is no XOR of values, so a swap has no \
                         effect of its own; try each sum with `game solve --misere`";
            return Err(Error::invalid(cause).into());
        }
        let (budget, bar) = self.limits.start();
        let list = self.own_game.read(&budget)?;
        let choices = sum::read(&self.choices, list.as_ref(), &budget)?;
        let rigging = self.reach.solver().rig(&choices, self.winner, &budget)?;
        bar.clear();
        match rigging.swap() {
            _ if self.json => out.json(&rigging)?,
            Some(swap) => print_swaps(out, &choices, &rigging, swap)?,
            None => print_proof(out, &choices, &rigging)?,
        }
        let is_unproved = rigging.is_possible() && !rigging.is_fewest();
        Ok(if is_unproved { Exit::UNKNOWN } else { Exit::yes_if(rigging.is_possible()) })
    }
}

fn both(choice: &Choice) -> impl Iterator<Item = &Part> {
    std::iter::once(choice.part()).chain(choice.alternative())
}

fn print_swaps(
    out: &mut Out,
    choices: &[Choice],
    rigging: &Rigging,
    swap: &[usize],
) -> io::Result<()> {
    let mut rows = vec![["", "before", "value", "after", "value"].map(String::from)];
    let mut hidden = 0;
    let mut hidden_sum = 0;
    for (index, (choice, &value)) in choices.iter().zip(rigging.values()).enumerate() {
        let swapped = choice.alternative().filter(|_| swap.binary_search(&index).is_ok());
        let (after, change) = match swapped {
            Some(other) => (other.to_string(), rigging.changes()[index]),
            None if choices.len() <= table::MOST_ROWS => ("the same".to_owned(), 0),
            None => {
                hidden += 1;
                hidden_sum ^= value;
                continue;
            }
        };
        let number = (index + 1).to_string();
        let before = choice.part().to_string();
        rows.push([number, before, value.to_string(), after, (value ^ change).to_string()]);
    }
    if hidden > 0 {
        let name = counted(hidden, "other");
        let sum = hidden_sum.to_string();
        rows.push([String::new(), name, sum.clone(), "the same".to_owned(), sum]);
    }
    let before = rigging.grundy_before().to_string();
    let after = rigging.grundy_after().to_string();
    rows.push([String::new(), "XOR".to_owned(), before, String::new(), after]);
    table::print(out, &rows)?;
    table::remarks(out, choices.iter().flat_map(both))?;

    let style = out.style(GOOD);
    let winner = rigging.winner().name();
    if swap.is_empty() {
        return writeln!(out, "\n{style}The {winner} player wins{style:#} with no swap.");
    }
    let numbers: Vec<_> = swap.iter().map(|index| (index + 1).to_string()).collect();
    let numbers = numbers.join(", ");
    let swaps = counted(swap.len(), "swap");
    let fewest = if rigging.is_fewest() { "the fewest possible" } else { "not proved the fewest" };
    let noun = if swap.len() == 1 { "part" } else { "parts" };
    write!(out, "\n{style}The {winner} player wins{style:#} after {swaps}, {fewest}: ")?;
    writeln!(out, "{noun} {numbers}.")
}

fn print_proof(out: &mut Out, choices: &[Choice], rigging: &Rigging) -> io::Result<()> {
    let mut rows = vec![["", "part", "value", "or", "value"].map(String::from)];
    let values = rigging.values().iter().zip(rigging.changes());
    for ((number, choice), (value, change)) in (1..=table::MOST_ROWS).zip(choices).zip(values) {
        let other =
            choice.alternative().map(|other| [other.to_string(), (value ^ change).to_string()]);
        let [other, its_value] = other.unwrap_or_default();
        rows.push([
            number.to_string(),
            choice.part().to_string(),
            value.to_string(),
            other,
            its_value,
        ]);
    }
    let total = |name: String, sum: u64| {
        [String::new(), name, sum.to_string(), String::new(), String::new()]
    };
    if let Some(rest @ [_, ..]) = rigging.values().get(table::MOST_ROWS..) {
        rows.push(total(format!("{} more", rest.len()), rest.iter().fold(0, |sum, v| sum ^ v)));
    }
    rows.push(total("XOR".to_owned(), rigging.grundy_before()));
    table::print(out, &rows)?;
    table::remarks(out, choices.iter().flat_map(both))?;

    let style = out.style(BAD);
    let winner = rigging.winner().name();
    writeln!(out, "\n{style}No swaps make the {winner} player win.{style:#}")?;
    match rigging.certificate() {
        Some(mask) => writeln!(
            out,
            "The XOR has an odd number of ones under the mask {mask:#x}, and \
             no swap alters that."
        ),
        None => writeln!(out, "The XOR is 0, and no swap changes a value."),
    }
}
