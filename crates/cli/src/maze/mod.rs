//! `moonring maze`.

mod auditing;
mod examine;
mod fill;
mod generate;
mod listing;
mod pictures;
mod reading;
mod single;
mod verify;
mod wording;

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use moonring_level::EditKind;
use moonring_level::Legend;
use moonring_report::Question;

use self::auditing::Auditing;
use self::examine::Examine;
use self::single::Single;
use crate::input;
use crate::limits::Limits;
use crate::output::{Exit, Failure, Out};

/// Solve, audit, draw and generate mazes with keys and doors
#[derive(clap::Subcommand)]
#[command(
    defer = true,
    after_help = "Example:\n  moonring maze solve examples/levels/moonrise.txt"
)]
pub(super) enum Command {
    /// Find a shortest route through each level, or show why there is none
    #[command(after_help = "\
Examples:
  moonring maze solve level.txt --svg level.svg
  moonring maze solve levels/*.tmx --legend game.toml --json

In a text level # is a wall, . floor, 0 or @ a start, 1 an exit, a-z keys and A-Z their doors.
The time limit is for each level.
Exit codes: 0 solved, 1 unsolvable, 2 bad input, 3 unconfirmed or a limit ran out.
The highest wins.")]
    Solve(Examine),
    /// Check that a route is legal and ends just as it reaches the goal
    #[command(after_help = "\
Example:
  moonring maze verify level.txt --route LRRRRRR

Exit codes: 0 valid, 1 invalid, 2 the level or the route cannot be read, 3 unconfirmed.")]
    Verify(verify::Verify),
    /// Find soft-locks and unreachable keys, and what each level asks of every player
    #[command(after_help = "\
Examples:
  moonring maze audit dungeon.dot --legend vglc --html dungeon.html
  moonring maze audit levels/*.txt --allow unreachable-keys
  moonring maze audit seed.json --quick --all-soft-locks

The time limit is for each level.
Exit codes: 0 sound, 1 unsolvable or flawed, 2 bad input, 3 unconfirmed or a limit ran out.
The highest wins.")]
    Audit {
        #[command(flatten)]
        auditing: Auditing,
        #[command(flatten)]
        examine: Examine,
    },
    /// Find the fewest edits after which a level is solvable and has no soft-lock
    #[command(after_help = "\
Example:
  moonring maze fix dungeon.tmx --legend game.toml

A fix has at most three edits, and adds no key that the `win` condition names.
Exit codes: 0 there is a fix or none is needed, 1 there is none, 2 bad input,
3 unconfirmed or a limit ran out.")]
    Fix {
        /// The kinds of edit to try; repeat it, or use commas [default: all]
        #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = edit_kind())]
        edits: Vec<EditKind>,
        #[command(flatten)]
        level: Single,
    },
    /// Place the items of a pool, or shuffle the level's own keys, so that it passes its audit
    #[command(after_help = "\
Examples:
  moonring maze fill dungeon.tmx --legend game.toml --seed 7 --out shuffled.json
  moonring maze fill world.json --pool pool.toml --warp --seed 1 --count 1000 --json

Every seed passes `maze audit --quick` with the same flags. The time limit is for each seed.
Exit codes: 0 filled, 1 no seed exists, 2 bad input, 3 unconfirmed or a limit ran out.
The highest wins.")]
    Fill(fill::Filling),
    /// Say how many small keys make each place sure, in whatever order they are spent
    #[command(
        after_help = "Example:\n  moonring maze key-logic dungeon.dot --legend vglc --key small"
    )]
    KeyLogic {
        /// The kind of key to count
        #[arg(long, value_name = "KIND")]
        key: String,
        #[command(flatten)]
        level: Single,
    },
    /// Make a solvable level in which every key matters
    #[command(after_help = "\
Example:
  moonring maze generate --rows 15 --columns 41 --keys 4 --loops 3 --seed 7")]
    Generate(generate::Generate),
    /// Print a legend to start from: all that a file holds, with a guess at each role
    #[command(after_help = "Example:\n  moonring maze legend level.tmx > game.toml")]
    Legend {
        /// A level file of any format; - or none is standard input
        #[arg(default_value = "-", hide_default_value = true)]
        file: PathBuf,
        #[command(flatten)]
        limits: Limits,
    },
}

fn edit_kind() -> impl TypedValueParser<Value = EditKind> {
    PossibleValuesParser::new(EditKind::ALL.map(EditKind::name))
        .try_map(|name| name.parse::<EditKind>())
}

impl Command {
    pub(super) fn run(self, out: &mut Out) -> Result<Exit, Failure> {
        match self {
            Self::Solve(examine) => examine.run(None, out),
            Self::Audit { auditing, examine } => examine.run(Some(&auditing), out),
            Self::Fix { edits, level } if edits.is_empty() => level.run(&Question::fix(), out),
            Self::Fix { edits, level } => level.run(&Question::fix_by(&edits), out),
            Self::KeyLogic { key, level } => level.run(&Question::key_logic(key), out),
            Self::Fill(filling) => filling.run(out),
            Self::Verify(verify) => verify.run(out),
            Self::Generate(generate) => generate.run(out),
            Self::Legend { file, limits } => {
                let (budget, _bar) = limits.start();
                let path = (!input::is_stdin(&file)).then_some(&*file);
                let legend = input::parse(&file, &budget, |t| Legend::starter(t, path, &budget))?;
                out.write_all(legend.as_bytes())?;
                Ok(Exit::YES)
            }
        }
    }
}
