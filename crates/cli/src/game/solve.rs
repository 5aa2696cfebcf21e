//! `moonring game solve`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use moonring_core::Budget;
use moonring_core::file::{Inputs, Output};
use moonring_core::text::{counted, listed, printable};
use moonring_game::{Move, MoveList, Solution, Solver, Winner};

use super::stream::{self, Printed};
use super::sum::{self, OwnGame};
use super::{RULES, Reach, claim_picture, picture_file, table};
use crate::limits::Limits;
use crate::output;
use crate::output::{Exit, Failure, GOOD, Out};

/// A move with more edges than this names the rest only in JSON.
const MOST_PAIRS: usize = 300;

#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  moonring game solve kayles:20 nim:5 torus:7
  moonring game solve --misere 3 5 7
  moonring game solve torus:7 nim:6 --svg move.svg
  moonring game solve --moves examples/tower.moves at:roof nim:2

{RULES}"))]
pub(crate) struct Arguments {
    /// RULES:SIZE, or RULES:SIZE,SIZE for several; a bare number is a Nim heap [default: those on standard input, or the first position of --moves]
    #[arg(value_name = "PART")]
    parts: Vec<String>,
    /// Whoever makes the last move loses
    #[arg(long)]
    misere: bool,
    /// List every winning move as it is found; a huge heap can have 10^17
    #[arg(long)]
    all_moves: bool,
    #[command(flatten)]
    own_game: OwnGame,
    /// Draw the winning move in this file, if it is on a sphere or a torus
    #[arg(long, value_name = "OUT", value_parser = picture_file())]
    svg: Option<PathBuf>,
    /// Print one JSON object, counting from 0
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    limits: Limits,
}

impl Arguments {
    pub(super) fn run(&self, out: &mut Out) -> Result<Exit, Failure> {
        let (budget, bar) = self.limits.start();
        let inputs = Inputs::new(self.own_game.file().into_iter().chain([Path::new("-")]));
        let picture = claim_picture(self.svg.as_deref(), &inputs)?;
        let list = self.own_game.read(&budget)?;
        let parts = match list.as_ref().and_then(|list| Some((list, list.positions().next()?))) {
            Some((list, first)) if self.parts.is_empty() => vec![list.part(first)?],
            _ => sum::read(&self.parts, list.as_ref(), &budget)?,
        };
        let solve = if self.misere { Solver::solve_misere } else { Solver::solve };
        let solution = solve(&self.reach.solver(), &parts, &budget)?;
        bar.clear();
        if let Some(picture) = &picture {
            draw(&solution, picture)?;
        }
        let report = Report { solution, list, all_moves: self.all_moves.then_some(&budget) };
        let cut = if self.json { report.json(out)? } else { report.text(out)? };
        stream::exit(out, cut)
    }
}

/// Having nothing to draw is part of an answer, and no error.
fn draw(solution: &Solution, output: &Output) -> moonring_core::Result<()> {
    match solution.to_svg() {
        Ok(picture) => output.write_bytes(picture),
        Err(error) => {
            output::note(format_args!("no picture was written: {error}"));
            Ok(())
        }
    }
}

struct Report<'a> {
    solution: Solution,
    list: Option<MoveList>,
    /// The budget for listing all moves, if they are wanted.
    all_moves: Option<&'a Budget>,
}

impl Report<'_> {
    fn json(&self, out: &mut Out) -> Printed {
        let list = self.list.as_ref();
        write!(out, "{{")?;
        stream::fields(out, &self.solution.fields(list))?;
        let mut cut = None;
        if self.all_moves.is_some() {
            write!(out, r#","moves":["#)?;
            cut = self.each_move(|index, winning| {
                out.write_all(if index > 0 { b"," } else { b"" })?;
                Ok(serde_json::to_writer(&mut *out, &self.solution.move_fields(winning, list))?)
            })?;
            write!(out, "]")?;
        }
        stream::end_json(out, cut)
    }

    fn text(&self, out: &mut Out) -> Printed {
        let solution = &self.solution;
        let rows = self.rows();
        if solution.is_misere() {
            let parts = rows[..rows.len() - 1]
                .iter()
                .map(|[number, part, _]| [number.clone(), part.clone()]);
            table::print(out, &parts.collect::<Vec<_>>())?;
        } else {
            table::print(out, &rows)?;
        }
        table::remarks(out, solution.parts().iter())?;
        let style = out.style(GOOD);
        let winner = solution.winner().name();
        let (rule, effect) = match (solution.is_misere(), self.all_moves.is_some()) {
            (false, false) => ("", "This move makes the XOR 0"),
            (false, true) => ("", "These moves make the XOR 0"),
            (true, false) => (" when the last to move loses", "This move wins"),
            (true, true) => (" when the last to move loses", "These moves win"),
        };
        write!(out, "\n{style}The {winner} player wins{rule}.{style:#} ")?;
        match solution.winning_move() {
            Some(_) if self.all_moves.is_some() => writeln!(out, "{effect}:")?,
            Some(best) => writeln!(out, "{effect}:\n  {}", self.describe(best))?,
            None if solution.winner() == Winner::First => {
                writeln!(out, "There is no move to make.")?;
            }
            None if solution.is_misere() => writeln!(out, "Every move has a winning reply.")?,
            None => writeln!(out, "The values XOR to 0, and every move spoils that.")?,
        }
        self.each_move(|_, winning| writeln!(out, "  {}", self.describe(winning)))
    }

    fn rows(&self) -> Vec<[String; 3]> {
        let parts = self.solution.parts();
        let values = self.solution.values();
        let shown = parts.len().min(table::MOST_ROWS);
        let row = |at: usize| [(at + 1).to_string(), parts[at].to_string(), values[at].to_string()];
        let mut rows = vec![["", "part", "value"].map(String::from)];
        rows.extend((0..shown).map(row));
        if shown < parts.len() {
            let rest = values[shown..].iter().fold(0, |sum, value| sum ^ value);
            rows.push([String::new(), format!("{} more", parts.len() - shown), rest.to_string()]);
        }
        rows.push([String::new(), "XOR".to_owned(), self.solution.grundy().to_string()]);
        rows
    }

    fn each_move(&self, mut print: impl FnMut(usize, &Move) -> io::Result<()>) -> Printed {
        let Some(budget) = self.all_moves else { return Ok(None) };
        for (index, winning) in self.solution.winning_moves(budget).enumerate() {
            match winning {
                Ok(winning) => print(index, &winning)?,
                Err(exhausted) => return Ok(Some(exhausted)),
            }
        }
        Ok(None)
    }

    fn describe(&self, winning: &Move) -> String {
        let part = &self.solution.parts()[winning.part()];
        let taken = |leaves: &[u64]| part.size().unwrap_or(0) - leaves.iter().sum::<u64>();
        let action = match (winning.leaves(), winning.edges()) {
            (Some([]), _) => "take the whole heap".to_owned(),
            (Some(leaves @ [left]), _) => format!("take {} and leave {left}", taken(leaves)),
            (Some(leaves @ [smaller @ .., largest]), _) => {
                let heaps =
                    format!("{} and {largest}", listed(smaller.iter().map(u64::to_string), 2));
                match taken(leaves) {
                    0 => format!("split it into {heaps}"),
                    taken => format!("take {taken} and leave heaps of {heaps}"),
                }
            }
            (_, Some(edges)) => match self.solution.pairs(winning) {
                Some(pairs) => {
                    let names = pairs.iter().map(|[from, to]| format!("{}-{}", from + 1, to + 1));
                    format!("draw {}: {}", counted(pairs.len(), "edge"), listed(names, MOST_PAIRS))
                }
                None if edges == 1 => "draw 1 edge of a largest drawing".to_owned(),
                None => format!("draw {edges} edges of a largest drawing"),
            },
            _ => {
                let left =
                    self.list.as_ref().and_then(|it| self.solution.positions_left(winning, it));
                format!("move to {}", left.unwrap_or_default().join(" + "))
            }
        };
        let number = winning.part() + 1;
        let value = if self.solution.is_misere() {
            String::new()
        } else {
            format!(" (value {})", winning.grundy())
        };
        printable(&format!("in part {number}, {part}, {action}{value}")).into_owned()
    }
}
