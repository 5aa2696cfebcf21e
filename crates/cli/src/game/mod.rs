//! `moonring game`.

mod draw;
mod period;
mod rig;
mod solve;
mod stream;
mod sum;
mod table;
mod values;

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use moonring_core::ErrorKind;
use moonring_core::file::{FileKind, Inputs, Output};
use moonring_game::{Solver, parse_size};

use crate::output::{Exit, Failure, Out};
use crate::{input, output};

/// Solve, rig and study sums of impartial games
#[derive(clap::Subcommand)]
#[command(defer = true, after_help = format!("\
Examples:
  moonring game solve kayles:20 nim:5 torus:7
  moonring game solve --misere 3 5 7
  moonring game rig 8 10

{RULES}"))]
pub(super) enum Command {
    /// Find who wins a sum of games, and a winning move
    Solve(solve::Arguments),
    /// Find the fewest swaps that make the second player win, or prove that none do
    Rig(rig::Arguments),
    /// Prove that a game's values repeat, and find from where, how often and how much higher
    Period(period::Arguments),
    /// List or plot a game's Grundy values
    Values(values::Arguments),
    /// Draw as many edges as fit on a sphere or a torus, with no crossing
    Draw(draw::Arguments),
}

const RULES: &str = "\
Rules:
  nim, lasker, grundy, subtract1,3,4, subtract1-10, allbut2,3,7
  an octal or hexadecimal code, such as 0.137, 4.3 or 0.3F
  kayles, dawson-kayles, dawson-chess, treblecross, officers
  sphere, torus, projective, klein, genus2, crosscaps3 (any number of handles or crosscaps)";

impl Command {
    pub(super) fn run(self, out: &mut Out) -> Result<Exit, Failure> {
        let (json, result) = match self {
            Self::Solve(arguments) => (arguments.json, arguments.run(out)),
            Self::Rig(arguments) => (arguments.json, arguments.run(out)),
            Self::Period(arguments) => (arguments.json, arguments.run(out)),
            Self::Values(arguments) => (arguments.json, arguments.run(out)),
            Self::Draw(arguments) => (arguments.json, arguments.run(out)),
        };
        if json
            && let Err(Failure::Error(error)) = &result
            && let ErrorKind::Exhausted(exhausted) = error.kind()
        {
            out.unknown(exhausted, Some(output::in_words(error)))?;
        }
        result
    }
}

/// Where a picture goes. Standard output is for the result.
fn picture_file() -> impl TypedValueParser<Value = PathBuf> {
    let check = |path: PathBuf| {
        if input::is_stdin(&path) { Err("--svg needs a file, not -") } else { Ok(path) }
    };
    PathBufValueParser::new().try_map(check)
}

/// The file of `--svg`, if there is one.
fn claim_picture(path: Option<&Path>, inputs: &Inputs) -> moonring_core::Result<Option<Output>> {
    path.map(|path| Output::claim(path, &FileKind::SVG, inputs)).transpose()
}

/// A number such as `1000` or `1e6`.
fn size(text: &str) -> moonring_core::Result<u64> {
    text.parse().or_else(|_| parse_size(text, "a whole number, such as 1000 or 1e6"))
}

// How far a game's values are computed.
#[derive(clap::Args)]
struct Reach {
    /// Compute values up to this heap at most, in search of a period [default: some seconds' work]
    #[arg(long, value_name = "N", value_parser = size)]
    max_heap: Option<u64>,
}

impl Reach {
    fn solver(&self) -> Solver {
        self.max_heap.map_or(Solver::new(), |heap| Solver::new().with_max_heap(heap))
    }
}
