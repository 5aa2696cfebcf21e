//! What every reader of grids does alike: roles go on cells, and the reader's options on top.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Error, Result};
use rustc_hash::FxHashSet;

use super::doors::{self, Pieces};
use super::legend::Role;
use super::limits::check_size;
use super::logic::respelled;
use super::options::Options;
use crate::model::{Goal, GridBuilder, Model, Place, mark};

/// A grid that is being read.
pub(super) struct Canvas<'a> {
    pub(super) grid: GridBuilder,
    size: (usize, usize),
    options: &'a Options,
    pub(super) meter: Meter<'a>,
    pub(super) has_exit: bool,
    /// The object that each cell of a door object belongs to.
    pub(super) pieces: Pieces,
    /// Where kinds are guessed, the names by which the legend's conditions find them.
    pub(super) known: FxHashSet<String>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        rows: usize,
        columns: usize,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self> {
        let meter = budget.meter();
        check_size(rows, columns)?;
        meter.budget.ensure_room(rows * columns)?;
        let grid = GridBuilder::new(rows, columns)?;
        let has_exit = !options.exits().is_empty();
        Ok(Self {
            grid,
            size: (rows, columns),
            options,
            meter,
            has_exit,
            pieces: Pieces::default(),
            known: FxHashSet::default(),
        })
    }

    /// Makes sure of room for more keys, doors or the like, before they are put.
    #[inline]
    pub(super) fn expect(&mut self, things: usize) -> Result<()> {
        const BYTES_EACH: usize = 32;
        self.meter.budget.ensure_room(things * BYTES_EACH)?;
        Ok(self.meter.spend(things)?)
    }

    /// Gives a cell a role, for which one thing has been [expected](Self::expect). Floor changes nothing.
    pub(super) fn put(&mut self, row: usize, column: usize, role: &Role) -> Result<()> {
        match role {
            Role::Key(_, count @ 2..) => self.expect(*count as usize)?,
            Role::Effect(_, flag) => self.expect(3 + flag.len() / 32)?,
            _ => {}
        }
        let grid = &mut self.grid;
        match role {
            Role::Wall => grid.wall(row, column),
            Role::Start if self.options.starts().is_empty() => grid.start(row, column),
            Role::Exit if self.options.exits().is_empty() => {
                self.has_exit = true;
                grid.exit(row, column)
            }
            Role::Key(kind, count) => (0..*count).fold(grid, |grid, _| grid.key(row, column, kind)),
            Role::Door(needs) => {
                grid.door(row, column, needs.iter().map(|(kind, count)| (&**kind, *count)))
            }
            Role::OneWay(direction) => grid.one_way(row, column, *direction),
            Role::When(condition) => grid.when(row, column, condition),
            Role::Effect(effect, flag) => grid.switch(row, column, *effect, flag),
            Role::Portal(name) => grid.portal(row, column, name),
            Role::Block => grid.block(row, column),
            Role::Plate(name) => grid.plate(row, column, name),
            Role::Target(name) => grid.target(row, column, name),
            Role::Ice => grid.ice(row, column),
            Role::Resets => grid.resets(row, column),
            Role::Toll(needs) => {
                grid.toll(row, column, needs.iter().map(|(kind, count)| (&**kind, *count)))
            }
            Role::Once => grid.once(row, column),
            Role::Teleport(name) => grid.teleport(row, column, name),
            Role::Landing(name) => grid.landing(row, column, name),
            Role::Slot => grid.slot(row, column),
            _ => grid,
        };
        Ok(())
    }

    /// The level. `goal` counts only if the reader has none; `place` finds a cell in the file.
    pub(super) fn finish(
        mut self,
        goal: Option<Goal>,
        place: &dyn Fn(Error, usize, usize) -> Error,
    ) -> Result<Model> {
        if let Some(asked) = &self.options.asked {
            let glyph = |marks: &u8| if marks & mark::WALL == 0 { '.' } else { '#' };
            let row = |row| self.grid.row_mut(row).iter().map(glyph).collect();
            asked.keep_outline((0..self.size.0).map(row).collect());
        }
        for &(row, column) in self.options.starts() {
            self.check_open("start", row, column)?;
            self.grid.start(row, column);
        }
        for &(row, column) in self.options.exits() {
            self.check_open("exit", row, column)?;
            self.grid.exit(row, column);
        }
        if let Some(goal) = self.options.goal().or(goal) {
            self.grid.goal(goal);
        }
        let logic = &self.options.legend().logic;
        let spell = |text: &str| respelled(text, &|name| self.known.contains(name));
        logic.declare(&mut self.grid.logic, &spell)?;
        let mut level = self.grid.build_naming(place, &|error, name| logic.blame(error, name))?;
        self.options.adjust(&mut level)?;
        if self.options.legend().separate_doors == Some(true) {
            doors::separate(&mut level, &self.pieces);
        }
        Ok(level)
    }

    /// Places an error at a cell, for a file whose lines are not its rows.
    pub(super) fn at_cell(error: Error, row: usize, column: usize) -> Error {
        error.within(format_args!("at {}", Place::Cell(row, column)))
    }

    pub(super) fn is_wall(&mut self, row: usize, column: usize) -> bool {
        self.grid.row_mut(row)[column] & mark::WALL != 0
    }

    fn check_open(&mut self, noun: &str, row: usize, column: usize) -> Result<()> {
        let (rows, columns) = self.size;
        let fault = if row >= rows || column >= columns {
            format!("outside the grid of {rows}x{columns}")
        } else if self.is_wall(row, column) {
            "on a wall".to_owned()
        } else {
            return Ok(());
        };
        let place = Place::Cell(row.min(usize::MAX - 1), column.min(usize::MAX - 1));
        Err(Error::invalid(format!("the {noun} given at {place} is {fault}")))
    }
}
