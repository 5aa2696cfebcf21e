//! From the rows of a table to a level.

use std::borrow::Cow;
use std::collections::BTreeMap;

use moonring_core::text::{counted, quoted};
use moonring_core::{Budget, Error, Result};

use super::super::canvas::Canvas;
use super::super::input::Input;
use super::super::legend::{Cut, Starter, string};
use super::super::text::{Found, Painter, Size, write_glyphs};
use super::super::tree::Node;
use super::cells::{cells, tile_number};
use crate::model::{Model, Positions};

/// A level of more cells does not keep where each is in its file.
const MOST_PLACED: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    /// A line of the file, or a JSON string.
    Text(&'a str),
    List(Node<'a>),
}

pub(super) struct Grid<'a> {
    pub(super) input: &'a Input<'a>,
    pub(super) cut: Option<&'a Cut>,
    pub(super) size: Option<Size>,
    pub(super) rows: Vec<Row<'a>>,
}

/// What the cells of a table have shown of themselves.
#[derive(Default)]
struct Seen {
    has_blank: bool,
    has_word: bool,
    /// How many cells are `0`, and how many `1`.
    digits: [usize; 2],
}

impl<'a> Grid<'a> {
    fn cells(&self, row: Row<'a>) -> Result<Vec<Cow<'a, str>>> {
        let cell = |cell: Node<'a>| {
            if cell.is_list() || cell.is_object() {
                Err(cell.expected("a number or a string, as the cell of a row"))
            } else {
                Ok(cell.scalar())
            }
        };
        match row {
            Row::Text(text) => {
                Ok(cells(text, self.cut, self.input.glyphs()).into_iter().map(Cow::from).collect())
            }
            Row::List(list) => list.items()?.map(cell).collect(),
        }
    }

    /// Blank cells that end every row, as after a last comma, are no column.
    fn columns(&self, budget: &Budget) -> Result<usize> {
        if let Some(size) = self.size {
            return Ok(size.columns);
        }
        let mut solid = 0;
        let mut least = usize::MAX;
        let mut meter = budget.meter();
        for (index, &row) in self.rows.iter().enumerate() {
            let cells = self.cells(row)?;
            meter.spend(cells.len())?;
            if index == 0 && (self.cut.is_none() || cells.last().is_some_and(|c| !c.is_empty())) {
                return Ok(cells.len());
            }
            solid =
                solid.max(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1));
            least = least.min(cells.len());
        }
        // Only one empty cell can come of a last separator, and none if the legend has a use for it.
        let is_spare = self.input.glyphs().of_token("").is_none();
        let spaced = match self.cut {
            Some(Cut::Separator(_)) => least.saturating_sub(is_spare.into()),
            _ => least.saturating_sub(1),
        };
        Ok(if self.rows.is_empty() { 0 } else { solid.max(spaced) })
    }

    /// The cells of a row, which must be so many.
    fn row(&self, row: usize, columns: usize) -> Result<Vec<Cow<'a, str>>> {
        let mut cells = self.cells(self.rows[row])?;
        if matches!(self.rows[row], Row::Text(text) if text.trim().is_empty())
            && cells.len() < columns
        {
            let cause = "a blank line in a level; several levels need a size line each";
            return Err(self.at(Error::invalid(cause), row, 0));
        }
        if cells.len() < columns || cells[columns..].iter().any(|cell| !cell.trim().is_empty()) {
            let by = if self.size.is_some() { "the size line says" } else { "the table has" };
            let cause =
                format!("this row has {}, but {by} {columns}", counted(cells.len(), "cell"));
            return Err(self.at(Error::invalid(cause), row, columns.min(cells.len())));
        }
        cells.truncate(columns);
        Ok(cells)
    }

    /// Where a cell is in the file, if that holds it letter for letter.
    fn offset(&self, cell: &str) -> Option<usize> {
        let file = self.input.text();
        cell.as_ptr().addr().checked_sub(file.as_ptr().addr()).filter(|&start| start <= file.len())
    }

    /// Places an error at a cell: by its line and column if it can.
    fn at(&self, error: Error, row: usize, column: usize) -> Error {
        let cells = self.cells(self.rows[row]).unwrap_or_default();
        let offset = cells.get(column).or(cells.last()).and_then(|cell| {
            Some(self.offset(cell)? + if column < cells.len() { 0 } else { cell.len() })
        });
        match offset {
            Some(offset) => error.at_offset(self.input.text(), offset),
            None => Canvas::at_cell(error, row, column),
        }
    }

    pub(super) fn level(&self, budget: &Budget) -> Result<Model> {
        let glyphs = self.input.glyphs();
        let options = &*self.input.options;
        let columns = self.columns(budget)?;
        let canvas = Canvas::new(self.rows.len(), columns, options, budget)?;
        let mut painter = Painter::new(canvas, glyphs);
        let mut seen = Seen::default();
        let mut offsets = Vec::new();
        for row in 0..self.rows.len() {
            painter.canvas.meter.spend(8 * columns)?;
            for (column, cell) in self.row(row, columns)?.iter().enumerate() {
                offsets.extend(self.offset(cell).filter(|_| offsets.len() < MOST_PLACED));
                let number = tile_number(cell);
                seen.has_word |= number.is_none() && !cell.is_empty();
                if let Some(digit) = ["0", "1"].iter().position(|&d| number.as_deref() == Some(d)) {
                    seen.digits[digit] += 1;
                }
                let blank = || glyphs.of_byte(b' ').filter(|_| cell.is_empty());
                match glyphs.of_token(cell).or_else(|| glyphs.of_token(&number?)).or_else(blank) {
                    Some(glyph) => painter.note(row, column, glyph),
                    None if cell.is_empty() => seen.has_blank = true,
                    None => {
                        let cause = format!(
                            "unknown glyph: {}; a legend can give it a role, and `moonring maze legend` starts one",
                            quoted(cell)
                        );
                        return Err(self.at(Error::invalid(cause), row, column));
                    }
                }
            }
            painter.flush_if_full()?;
        }
        let assumptions = self.assumptions(&seen, columns)?;
        let mut level =
            painter.finish(options, &|error, row, column| self.at(error, row, column))?;
        level.assumptions.extend(assumptions);
        if offsets.len() == self.rows.len() * columns {
            level.positions = Positions::of_offsets(self.input.text(), &offsets);
        }
        Ok(level)
    }

    fn assumptions(&self, seen: &Seen, columns: usize) -> Result<Vec<String>> {
        let glyphs = self.input.glyphs();
        let mut all = Vec::from_iter(self.size.and_then(Size::assumption));
        for (digit, role) in [(0, "a start"), (1, "an exit")] {
            let is_default =
                glyphs.of_byte(b'0' + digit).is_some_and(|g| glyphs.declared(g).is_none());
            let cure = format!("give `{digit}` a role in a legend");
            match seen.digits[usize::from(digit)] {
                _ if seen.has_word || !is_default || self.is_of_characters() => {}
                0 => {}
                1 => all.push(format!("the tile number `{digit}` is taken as {role}; {cure}")),
                _ => {
                    let cause = format!("the cells are tile numbers, which need a legend; {cure}");
                    return Err(Error::invalid(cause + ", and see `moonring maze legend`"));
                }
            }
        }
        if seen.has_blank && !matches!(self.cut, Some(Cut::Width(_))) {
            all.push("empty cells are taken as floor; give \"\" a role in a legend".to_owned());
        }
        let first = self.row(0, columns)?;
        let counts_from =
            |from| (from..).zip(&first).all(|(n, cell): (usize, _)| *cell == n.to_string());
        if self.size.is_none() && self.rows.len() > 1 && columns > 3 && (0..2).any(counts_from) {
            let what =
                "the first row is taken as cells, though it counts the columns like a header";
            all.push(format!("{what}; take it out, or put a size line above it"));
        }
        Ok(all)
    }

    /// Whether its rows are strings of glyphs, as in a text level.
    fn is_of_characters(&self) -> bool {
        self.cut.is_none() && matches!(self.rows.first(), Some(Row::Text(_)))
    }
}

/// Lists the tokens of some tables that are cut alike.
pub(super) fn starter(grids: &[Grid], starter: &mut Starter, budget: &Budget) -> Result<()> {
    let mut counts = BTreeMap::<String, usize>::new();
    let mut meter = budget.meter();
    for grid in grids {
        let columns = grid.columns(budget)?;
        for row in 0..grid.rows.len() {
            meter.spend(8 * columns)?;
            for cell in grid.row(row, columns)? {
                *counts
                    .entry(tile_number(&cell).unwrap_or(cell.clone()).into_owned())
                    .or_default() += 1;
            }
        }
    }
    let Some(grid) = grids.first() else { return Ok(()) };
    if let Some(Cut::Separator(separator)) = grid.cut {
        starter.line(&format!("separator = {}", string(separator)), "");
    }
    let has_word = counts.keys().any(|cell| tile_number(cell).is_none() && !cell.is_empty());
    let mut found = Found::new();
    found.extend(counts.iter().map(|(cell, &count)| (cell.as_str(), count)));
    write_glyphs(
        &found,
        (has_word || grid.is_of_characters()).then(|| grid.input.glyphs()),
        starter,
    );
    Ok(())
}
