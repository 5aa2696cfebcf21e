//! The flags that say how levels are read.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use moonring_core::{Budget, Result};
use moonring_level::{Goal, Legend, Reader};
use moonring_report::Source;

use crate::input;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading levels")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of the command")]
pub(super) struct Reading {
    /// What ends a walk [default: the legend's or the file's goal, or else an exit]
    #[arg(long, value_parser = goal())]
    goal: Option<Goal>,
    /// What glyphs, tiles and labels mean: a TOML file, or the built-in `vglc` or `generated`
    #[arg(long, value_name = "FILE|NAME")]
    legend: Option<PathBuf>,
    /// Read only this level of a file; levels without names are called 1, 2 and so on
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    /// Join the levels of an LDtk project into one
    #[arg(long, conflicts_with = "level")]
    world: bool,
    /// Start on this cell, counted from 1, and not on the file's starts; repeat for more walkers
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    start: Vec<(usize, usize)>,
    /// Make this cell an exit, counted from 1, in place of the file's; may be repeated
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    exit: Vec<(usize, usize)>,
    /// Let a walker go back to its start from anywhere in one step, as on loading a saved game
    #[arg(long)]
    warp: bool,
    /// Refuse, with exit code 2, a level that can be read only under an assumption
    #[arg(long)]
    strict: bool,
    /// Take the level's assumptions as true; otherwise its answer is unconfirmed, with exit code 3
    #[arg(long, conflicts_with = "strict")]
    assume: bool,
}

impl Reading {
    pub(super) fn reader(&self, budget: &Budget) -> Result<Reader> {
        let mut reader = Reader::new();
        if let Some(legend) = &self.legend {
            reader = reader.with_legend(Legend::find(legend, budget)?);
        }
        reader = self.goal.into_iter().fold(reader, Reader::with_goal);
        reader = self.level.iter().fold(reader, Reader::with_level);
        reader = self.start.iter().fold(reader, |r, &(row, column)| r.with_start(row, column));
        reader = self.exit.iter().fold(reader, |r, &(row, column)| r.with_exit(row, column));
        reader = if self.warp { reader.with_warp() } else { reader };
        reader = if self.strict { reader.with_strict() } else { reader };
        reader = if self.assume { reader.with_assume() } else { reader };
        Ok(if self.world { reader.with_world() } else { reader })
    }

    pub(super) fn legend_file(&self) -> Option<&Path> {
        self.legend.as_deref()
    }
}

fn goal() -> impl TypedValueParser<Value = Goal> {
    PossibleValuesParser::new(Goal::ALL.map(Goal::name)).try_map(|name| name.parse::<Goal>())
}

/// A row and a column that count from 1, as ones that count from 0.
fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1);
    let cell = text.split_once(',').and_then(|(row, column)| number(row).zip(number(column)));
    cell.ok_or("expected a row and a column that count from 1, such as 3,12")
}

pub(super) fn source(file: &Path) -> Source<'_> {
    if input::is_stdin(file) { Source::Stdin } else { Source::File(file) }
}
