//! Sokoban collections in the XSB format: boards whose rows may be of any length, with titles and
//! comments between them.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use moonring_core::text::{lines, quoted};
use moonring_core::{Budget, Error, ErrorKind, Result};
use rustc_hash::FxHashSet;

use super::canvas::Canvas;
use super::entry::{Entries, Entry, Format, Label};
use super::input::Input;
use super::legend::{Glyphs, Legend, Role, Starter};
use super::text::Painter;
use crate::model::{Model, Positions};

pub(super) struct Xsb;

static SOKOBAN: LazyLock<Legend> =
    LazyLock::new(|| Legend::named("sokoban").expect("the built-in legends are valid"));

/// The rows of one level.
struct Board {
    /// Where they are in the text, and the line on which they begin.
    bytes: Range<usize>,
    line: usize,
    title: Option<String>,
}

impl Format for Xsb {
    fn claims(&self, input: &Input) -> bool {
        let ending = input.path.as_ref().and_then(|path| path.extension());
        input.options.legend().is_xsb
            || ending
                .is_some_and(|it| it.eq_ignore_ascii_case("xsb") || it.eq_ignore_ascii_case("sok"))
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, budget: &Budget) -> Result<Entries<'a>> {
        input.glyphs().check_no_tokens()?;
        let glyphs = Arc::new(input.glyphs().over(SOKOBAN.glyphs.over(Glyphs::of([]))));
        let boards = boards(input.text(), &glyphs, budget)?;
        if boards.is_empty() {
            return Err(Error::invalid("the file holds no Sokoban level").at(0, 0));
        }
        let titles: FxHashSet<_> = boards.iter().filter_map(|board| board.title.as_ref()).collect();
        let has_titles = titles.len() == boards.len();
        let are_several = boards.len() > 1;
        Ok(Box::new(boards.into_iter().enumerate().map(move |(index, board)| {
            let name = board.title.clone().filter(|_| has_titles);
            let label = are_several.then(|| name.map_or(Label::Index(index), Label::Name));
            let glyphs = Arc::clone(&glyphs);
            Ok(Entry::new(&input, label, move |input, budget| board.level(input, &glyphs, budget)))
        })))
    }

    fn starter(&self, _: &Input, starter: &mut Starter, _: &Budget) -> Result<()> {
        starter.line("xsb = true", "Sokoban's own glyphs need no line");
        Ok(())
    }
}

/// Whether a line belongs to a board. One that only looks as if it did is taken too, so that a slip
/// in it is reported, and does not cut the level in two.
fn is_row(line: &str, glyphs: &Glyphs) -> bool {
    let line = line.trim();
    let is_glyph = |cell: (&str, Option<u32>)| cell.1.is_some();
    let is_packed = |c: char| c.is_ascii_digit() || c == '|' || glyphs.has(c);
    !line.is_empty()
        && (glyphs.cells(line).all(is_glyph)
            || (line.ends_with('#')
                && (line.trim_start_matches(['-', '_']).starts_with('#')
                    || line.chars().all(is_packed))))
}

/// A board is a run of rows with a wall or a start in it. Its title is that of a `Title:` line right
/// below it, or else the last line of plain words above it.
fn boards(text: &str, glyphs: &Glyphs, budget: &Budget) -> Result<Vec<Board>> {
    let mut meter = budget.meter();
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let is_solid = |cell: (&str, Option<u32>)| {
        let roles = cell.1.map_or(&[][..], |glyph| glyphs.roles(glyph));
        roles.iter().any(|role| matches!(role, Role::Wall | Role::Start))
    };
    let mut boards: Vec<Board> = Vec::new();
    let mut heading = None;
    let mut is_below_board = false;
    let mut rest = lines(text).enumerate().peekable();
    while let Some((line, first)) = rest.next() {
        meter.spend(first.len())?;
        if is_row(first, glyphs) {
            let mut last = first;
            while let Some((_, row)) = rest.next_if(|(_, row)| is_row(row, glyphs)) {
                meter.spend(row.len())?;
                last = row;
            }
            let bytes = offset(first)..offset(last) + last.len();
            if glyphs.cells(&text[bytes.clone()]).any(is_solid) {
                boards.push(Board { bytes, line, title: heading.take() });
                is_below_board = true;
            }
            continue;
        }
        let words = first.trim().trim_start_matches(';').trim();
        is_below_board &= !words.is_empty();
        match words.split_once(':') {
            Some((field, title)) if field.eq_ignore_ascii_case("title") => {
                let above = boards.last_mut().filter(|_| is_below_board);
                *above.map_or(&mut heading, |board| &mut board.title) =
                    Some(title.trim().to_owned());
            }
            None if !words.is_empty() => heading = Some(words.to_owned()),
            _ => {}
        }
    }
    Ok(boards)
}

impl Board {
    /// The cells beyond the end of a row are walls.
    fn level(&self, input: &Input, glyphs: &Glyphs, budget: &Budget) -> Result<Model> {
        let rows: Vec<&str> = lines(&input.text()[self.bytes.clone()]).map(str::trim_end).collect();
        let columns = rows.iter().map(|row| glyphs.cells(row).count()).max().unwrap_or(0);
        let placed = |error: Error| match error.line() {
            None if !matches!(error.kind(), ErrorKind::Exhausted(_)) => error.at(self.line, 0),
            _ => error,
        };
        let place = |error: Error, row, column| error.at(self.line + row, column);
        let mut canvas =
            Canvas::new(rows.len(), columns, &input.options, budget).map_err(placed)?;
        SOKOBAN.logic.declare(&mut canvas.grid.logic, &str::to_owned)?;
        let mut painter = Painter::new(canvas, glyphs);
        for (row, text) in rows.iter().enumerate() {
            let mut cells = glyphs.cells(text);
            for column in 0..columns {
                match cells.next() {
                    Some((_, Some(glyph))) => painter.note(row, column, glyph),
                    Some((glyph, None)) => {
                        let cause = format!(
                            "unknown glyph: {}; a legend can give it a role",
                            quoted(glyph)
                        );
                        return Err(place(Error::invalid(cause), row, column));
                    }
                    None => _ = painter.canvas.grid.wall(row, column),
                }
            }
            painter.flush_if_full()?;
        }
        let mut level = painter.finish(&input.options, &place).map_err(placed)?;
        level.name.clone_from(&self.title);
        level.positions = Positions::Corner(self.line, 0);
        Ok(level)
    }
}
