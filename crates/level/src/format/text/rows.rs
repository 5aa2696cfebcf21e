//! The rows of one level: their size, their faults, and where each cell is in the file.

use moonring_core::encoding::BINARY;
use moonring_core::text::{counted, lines, quoted};
use moonring_core::{Budget, Error, Result};

use super::super::canvas::Canvas;
use super::super::input::Input;
use super::super::legend::Glyphs;
use super::super::limits::check_size;
use super::block::{Block, Size, count_lines, line_start};
use super::painter::Painter;
use crate::model::{Model, Positions};

/// A block without its blank lines, and with its size settled.
struct Layout<'a> {
    glyphs: &'a Glyphs,
    size: Option<Size>,
    body: &'a str,
    line: usize,
    /// The blanks before the first row, which the other rows may have too.
    indent: &'a str,
    rows: usize,
    columns: usize,
}

impl Block {
    pub(in super::super) fn level(
        &self,
        input: &Input,
        glyphs: &Glyphs,
        budget: &Budget,
    ) -> Result<Model> {
        let rows = Layout::new(self, input.text(), glyphs)?;
        let options = &*input.options;
        let first_line = self.size.map_or(rows.line, |size| size.line);
        let placed = |error: Error| match error.line() {
            None if !matches!(error.kind(), moonring_core::ErrorKind::Exhausted(_)) => {
                error.at(first_line, 0)
            }
            _ => error,
        };
        let canvas = Canvas::new(rows.rows, rows.columns, options, budget).map_err(placed)?;
        let mut painter = Painter::new(canvas, glyphs);
        rows.paint(&mut painter)?;
        let place = |error, row, column| rows.at(error, row, column);
        let mut level = painter.finish(options, &place).map_err(placed)?;
        level.positions = Positions::Corner(rows.line, rows.indent.chars().count());
        level.assumptions.extend(self.size.and_then(Size::assumption));
        Ok(level)
    }
}

impl<'a> Layout<'a> {
    fn new(block: &Block, text: &'a str, glyphs: &'a Glyphs) -> Result<Self> {
        let size = block.size;
        let body = &text[block.body.clone()];
        let line = block.line;
        let mut rows = Self { glyphs, size, body, line, indent: "", rows: 0, columns: 0 };
        if glyphs.has_blank {
            rows.measure_with_blanks();
        } else {
            rows.measure();
        }
        if let Some(size) = size {
            rows.check_size(size)?;
        }
        // Too few bytes must not cost a whole grid.
        if rows.body.len() / rows.rows.max(1) < rows.columns {
            let is_short = |line| rows.width(rows.trim(line)) < rows.columns;
            return Err(rows.fault(lines(rows.body).position(is_short).unwrap_or(0)));
        }
        Ok(rows)
    }

    fn measure(&mut self) {
        let body = self.body.trim_end();
        let first = body.len() - body.trim_start().len();
        let start = line_start(body, first);
        self.line += lines(&body[..start]).count();
        self.indent = &body[start..first];
        self.body = &body[start..];
        // No row is shorter than its cells, so in just so many bytes a wrong one shows when it is read.
        let is_exact = |size: &Size| {
            size.rows.checked_mul(size.columns.saturating_add(1)) == Some(self.body.len() + 1)
        };
        self.rows =
            self.size.filter(is_exact).map_or_else(|| count_lines(self.body), |size| size.rows);
        self.columns = match self.size {
            Some(size) => size.columns,
            None => self.width(self.trim(lines(self.body).next().unwrap_or_default())),
        };
    }

    /// Where space is a glyph, a blank line is a row if it is wide enough, and the spaces at the
    /// ends of the rows are cells as far as every row has them.
    fn measure_with_blanks(&mut self) {
        let all: Vec<&str> = lines(self.body).collect();
        let solid = all.iter().map(|row| self.width(row.trim_end())).max();
        let least = self.size.map_or(solid.unwrap_or(0), |size| size.columns);
        let spaced = |row: &str| self.width(self.trim(row));
        let is_row = |row: &&str| !row.trim().is_empty() || spaced(row) >= least;
        let first = all.iter().position(is_row).unwrap_or(0);
        let rows = &all[first..all.iter().rposition(is_row).map_or(0, |last| last + 1)];
        let narrowest = rows.iter().map(|row| spaced(row)).min().unwrap_or(0);
        self.columns = if self.size.is_some() { least } else { least.max(narrowest) };
        self.rows = rows.len();
        self.line += first;
        let mut rest = lines(self.body);
        rest.by_ref().take(first).for_each(drop);
        self.body = rest.rest();
    }

    fn check_size(&self, Size { rows, columns, line, .. }: Size) -> Result<()> {
        check_size(rows, columns).map_err(|error| error.at(line, 0))?;
        if self.rows == rows {
            return Ok(());
        }
        if let Some(blank) = lines(self.body).take(self.rows.min(rows)).position(str::is_empty) {
            return Err(self.fault(blank));
        }
        let found =
            if self.rows == 1 { "1 follows".into() } else { format!("{} follow", self.rows) };
        let cause = format!("the size line says {}, but {found}", counted(rows, "row"));
        Err(Error::invalid(cause).at(if self.rows > rows { self.line + rows } else { line }, 0))
    }

    fn width(&self, row: &str) -> usize {
        if row.is_ascii() { row.len() } else { self.glyphs.cells(row).count() }
    }

    /// A line without the indent, and without the blanks at its end that are no glyphs.
    fn trim<'b>(&self, line: &'b str) -> &'b str {
        let row = line.strip_prefix(self.indent).unwrap_or(line);
        let solid = row.trim_end().len();
        row[solid..].find(|c| !self.glyphs.has(c)).map_or(row, |extra| &row[..solid + extra])
    }

    fn paint(&self, painter: &mut Painter) -> Result<()> {
        let wall = self.commonest(&self.glyphs.walls);
        let floor = self.commonest(&self.glyphs.floors);
        let is_bare = self.indent.is_empty() && self.body.is_ascii();
        let mut rest = self.body;
        for row in 0..self.rows {
            painter.canvas.meter.spend(1 + self.columns / 16)?;
            // A line's end within the expected width is no glyph, so it need not be searched for.
            let is_read = if is_bare && rest.as_bytes().get(self.columns) == Some(&b'\n') {
                let bytes = &rest.as_bytes()[..self.columns];
                rest = &rest[self.columns + 1..];
                painter.ascii_row(row, bytes, wall, floor)?
            } else {
                let mut lines = lines(rest);
                let line = lines.next().unwrap_or_default();
                rest = lines.rest();
                match self.trim(line) {
                    text if text.is_ascii() && text.len() == self.columns => {
                        painter.ascii_row(row, text.as_bytes(), wall, floor)?
                    }
                    text => painter.any_row(row, text, self.columns)?,
                }
            };
            if !is_read {
                return Err(self.fault(row));
            }
        }
        Ok(())
    }

    /// The glyph that the first rows have most of; with none, a byte that no row has.
    fn commonest(&self, glyphs: &[u8]) -> u8 {
        if let [only] = glyphs {
            return *only;
        }
        let sample = &self.body.as_bytes()[..self.body.len().min(1 << 14)];
        let count = |glyph: &u8| memchr::memchr_iter(*glyph, sample).count();
        glyphs.iter().copied().max_by_key(count).unwrap_or(u8::MAX)
    }

    /// What is wrong with a row.
    #[cold]
    fn fault(&self, row: usize) -> Error {
        let text = self.trim(lines(self.body).nth(row).unwrap_or_default());
        let unknown = self.glyphs.cells(text).enumerate().find(|(_, cell)| cell.1.is_none());
        let (column, cause) = match (unknown, self.width(text)) {
            (Some((column, (glyph, _))), _) => (column, unknown_glyph(glyph)),
            (None, 0) => {
                (0, "a blank line in a level; several levels need a size line each".into())
            }
            (None, width) => {
                let by = match (self.size, self.glyphs.has_blank) {
                    (Some(_), _) => "the size line says",
                    (None, true) => "the widest has",
                    (None, false) => "the first has",
                };
                let glyphs = counted(width, "glyph");
                let columns = self.columns;
                (width.min(columns), format!("this row has {glyphs}, but {by} {columns}"))
            }
        };
        self.at(Error::invalid(cause), row, column)
    }

    /// Places an error at a cell.
    #[cold]
    fn at(&self, error: Error, row: usize, column: usize) -> Error {
        let line = lines(self.body).nth(row).unwrap_or_default();
        let indent = if line.starts_with(self.indent) { self.indent } else { "" };
        let before = self.glyphs.cells(&line[indent.len()..]).take(column).map(|cell| cell.0);
        error.at(self.line + row, before.chain([indent]).map(|text| text.chars().count()).sum())
    }
}

fn unknown_glyph(glyph: &str) -> String {
    let name = match glyph.chars().next().unwrap_or_default() {
        '\0' => return BINARY.to_owned(),
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        c if c.is_ascii() => quoted(glyph),
        c => format!("{} (U+{:04X})", quoted(glyph), u32::from(c)),
    };
    let or = match glyph {
        "," | ";" | " " | "\t" => ", or name it as the `separator` between cells",
        _ => "",
    };
    format!("unknown glyph: {name}; a legend can give it a role{or}")
}
