//! The `moonring` command: arguments in, text or JSON out.
//!
//! Only the chosen subcommand's arguments are built (`defer`), which saves a quarter of a short run.
//! So its description belongs on its variant: a doc comment on a struct of arguments would replace it.

mod ctrl_c;
mod game;
mod input;
mod judge;
mod limits;
mod maze;
mod output;
mod xor;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser, Subcommand};
use output::{Exit, Failure, Out};

/// Exact solvers for key-and-door mazes and impartial games, with answers you can check
#[derive(Parser)]
#[command(name = "moonring", bin_name = "moonring", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  moonring maze solve level.txt
  moonring game rig 8 10

Exit codes: 0 yes, 1 proven no, 2 bad input or usage, 3 not proved.")]
struct Arguments {
    #[command(subcommand)]
    area: Area,
}

#[derive(Subcommand)]
enum Area {
    #[command(subcommand)]
    Maze(maze::Command),
    #[command(subcommand)]
    Game(game::Command),
    #[command(subcommand)]
    Xor(xor::Command),
    #[command(subcommand)]
    Judge(judge::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  moonring completions bash > moonring.bash")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// Runs a command line, whose first word is the program's name, and gives its exit code.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let mut words: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    judge::respell(&mut words);
    let misuse = judge::misuse_exit(&words);
    let area = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments.area,
        Err(usage) => {
            _ = usage.print();
            return if usage.use_stderr() { misuse.0 } else { Exit::YES.0 };
        }
    };
    let mut out = Out::new();
    let result = dispatch(area, &mut out);
    let flushed = out.flush().map_err(Failure::from);
    let exit = match result.and_then(|exit| flushed.map(|()| exit)) {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => Exit::CLOSED_PIPE,
        Err(Failure::Error(error)) => output::complain(&error),
    };
    ctrl_c::pass_on();
    exit.0
}

fn dispatch(area: Area, out: &mut Out) -> Result<Exit, Failure> {
    moonring_core::simd::check()?;
    match area {
        Area::Maze(command) => command.run(out),
        Area::Game(command) => command.run(out),
        Area::Xor(command) => command.run(out),
        Area::Judge(command) => command.run(out),
        Area::Completions { shell } => {
            // The generator panics when its writer fails, so it gets one that cannot.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "moonring", &mut script);
            out.write_all(&script)?;
            Ok(Exit::YES)
        }
    }
}
