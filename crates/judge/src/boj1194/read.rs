//! Reads a level, and holds it to the rules of 1194.

use std::io::Read;

use moonring_core::error::{Error, Result};
use moonring_core::text::{counted, quoted};

use super::grid::{EXIT, Grid, LONGEST_SIDE, START};

/// Hundreds of times the largest level.
const MOST_BYTES: usize = 1 << 20;

pub(super) fn read(input: &mut dyn Read) -> Result<Grid> {
    let mut bytes = Vec::new();
    input.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
    let grid = parse(&moonring_core::encoding::decode(&bytes)?)?;
    if bytes.len() == MOST_BYTES {
        return Err(Error::too_large("the input is a level and then a megabyte of white space"));
    }
    Ok(grid)
}

/// A line that is not blank, without the white space around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    number: usize,
    indent: usize,
}

impl Line<'_> {
    /// Places an error at a byte offset of the line's text.
    fn blame(self, offset: usize, error: Error) -> Error {
        error.at(self.number, self.indent + self.text[..offset].chars().count())
    }
}

fn parse(text: &str) -> Result<Grid> {
    let mut lines = moonring_core::text::lines(text).enumerate().filter_map(|(number, line)| {
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        Some(Line { text: line.trim(), number, indent }).filter(|line| !line.text.is_empty())
    });
    let empty = || Error::invalid("the input is empty; expected the size line, `ROWS COLUMNS`");
    let heading = lines.next().ok_or_else(|| empty().at(0, 0))?;
    let (rows, columns) = size(heading)?;
    let mut grid = Grid { columns, cells: Vec::new() };
    let mut last = heading;
    let promise = || format!("the size line says {}", counted(rows, "row"));
    for found in 0..rows {
        let too_few = || Error::invalid(format!("{}, but the input ends after {found}", promise()));
        last = lines.next().ok_or_else(|| too_few().at(last.number + 1, 0))?;
        add_row(&mut grid, last)?;
    }
    if let Some(extra) = lines.next() {
        return Err(extra.blame(0, Error::invalid(format!("{}, but there are more", promise()))));
    }
    for (glyph, name) in [(START, "start, `0`"), (EXIT, "exit, `1`")] {
        if !grid.cells.contains(&glyph) {
            return Err(heading.blame(0, Error::invalid(format!("this level has no {name}"))));
        }
    }
    Ok(grid)
}

fn size(line: Line<'_>) -> Result<(usize, usize)> {
    let mut words = line.text.split_whitespace();
    let offset = |word: &str| word.as_ptr().addr() - line.text.as_ptr().addr();
    let mut side = |what: &str| {
        let expected = format!("expected the number of {what} on the size line");
        let word =
            words.next().ok_or_else(|| line.blame(line.text.len(), Error::invalid(&expected)))?;
        let limits =
            || format!("the number of {what} is 1 to {LONGEST_SIDE}, not {}", quoted(word));
        let error = match word.parse() {
            _ if !word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Error::invalid(format!("{expected}, but found {}", quoted(word)))
            }
            Ok(side @ 1..=LONGEST_SIDE) => return Ok(side),
            Ok(0) => Error::invalid(limits()),
            _ => Error::too_large(format!("too large: {}", limits())),
        };
        Err(line.blame(offset(word), error))
    };
    let shape = (side("rows")?, side("columns")?);
    let Some(extra) = words.next() else { return Ok(shape) };
    let cause = format!("the size line has two numbers, but {} follows them", quoted(extra));
    Err(line.blame(offset(extra), Error::invalid(cause)))
}

fn add_row(grid: &mut Grid, line: Line<'_>) -> Result<()> {
    for (offset, glyph) in line.text.char_indices() {
        let cause = match glyph {
            '0' if grid.cells.contains(&START) => "a second start; 1194 has exactly one".to_owned(),
            '.' | '#' | '0' | '1' | 'a'..='f' | 'A'..='F' => {
                grid.cells.push(glyph as u8);
                continue;
            }
            _ => {
                let glyph = quoted(&glyph.to_string());
                format!("unknown glyph {glyph}; 1194 has `.`, `#`, `0`, `1`, `a`-`f` and `A`-`F`")
            }
        };
        return Err(line.blame(offset, Error::invalid(cause)));
    }
    let found = line.text.len();
    let wanted = grid.columns;
    if found == wanted {
        return Ok(());
    }
    let found_cells = counted(found, "cell");
    let wanted_columns = counted(wanted, "column");
    let cause = format!("this row has {found_cells}, but the size line says {wanted_columns}");
    Err(line.blame(found.min(wanted), Error::invalid(cause)))
}
