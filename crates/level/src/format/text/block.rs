//! Cutting a text into its levels at the size lines.
//!
//! A size line has a space in it and a row has none, so one search for a space finds the end of a
//! level. Only where a legend makes space a glyph must the rows be counted instead.

use std::ops::Range;

use moonring_core::text::{lines, quoted};
use moonring_core::{Error, Result};

use super::super::legend::Glyphs;

/// A size line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) line: usize,
    /// Whether the file would be a level too if this were its first row.
    pub(crate) could_be_row: bool,
}

impl Size {
    pub(crate) fn assumption(self) -> Option<String> {
        self.could_be_row.then(|| {
            let line = self.line + 1;
            format!(
                "line {line} is taken as the size, though it could be a row; end the file with \
                 `0 0` if it is the size, or else put a size line above it"
            )
        })
    }
}

/// The lines of one level.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) size: Option<Size>,
    /// Where the rows are, perhaps between blank lines.
    pub(crate) body: Range<usize>,
    /// The line of the file on which `body` begins.
    pub(crate) line: usize,
}

/// A place in a text: its end, or the first line of a level or the end mark.
pub(crate) struct Cursor {
    offset: usize,
    line: usize,
    /// Whether the text begins with a size line.
    pub(crate) has_sizes: bool,
    /// Whether `0 0` has been passed.
    pub(crate) has_ended: bool,
    /// How wide the first size line would be as a row, if it is all glyphs.
    first_as_row: Option<usize>,
}

/// The number of lines in a text.
pub(crate) fn count_lines(text: &str) -> usize {
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        return lines(text).count();
    }
    let is_open = !text.is_empty() && !text.ends_with('\n');
    memchr::memchr_iter(b'\n', text.as_bytes()).count() + usize::from(is_open)
}

/// Where the line that holds an offset begins.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset];
    before.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |end| end + 1)
}

/// The two numbers of a size line, as they are written.
pub(crate) fn numbers(line: &str) -> Option<[&str; 2]> {
    let line = line.trim();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let (rows, rest) = line.split_at(digits);
    let columns = rest.trim_start();
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit());
    (is_number(rows) && is_number(columns)).then_some([rows, columns])
}

/// Whether a line is a size line, and not the end mark.
pub(crate) fn begins_level(line: &str) -> bool {
    numbers(line).is_some() && !is_end_mark(line)
}

pub(crate) fn is_end_mark(line: &str) -> bool {
    numbers(line).is_some_and(|words| words.iter().all(|word| word.bytes().all(|b| b == b'0')))
}

/// Whether a file's first line is a size line. If it could be a row too, the next decides.
fn begins_with_size(text: &str, glyphs: &Glyphs) -> bool {
    let mut lines = lines(text);
    let first = lines.next().unwrap_or_default();
    let Some([rows, columns]) = numbers(first) else { return false };
    let width = |row| glyphs.cells(row).count();
    let fits = |next| {
        let widths = width(str::trim_end(next)).max(1)..=width(next);
        rows != "0" && columns.parse().is_ok_and(|columns| widths.contains(&columns))
    };
    !first.trim().chars().all(|c| glyphs.has(c)) || lines.next().is_some_and(fits)
}

/// Where the next size line begins, at or after `from`; or the end.
fn next_size_line(text: &str, mut from: usize) -> usize {
    while let Some(space) = memchr::memchr2(b' ', b'\t', &text.as_bytes()[from..]) {
        let start = line_start(text, from + space);
        let line = lines(&text[start..]).next().unwrap_or_default();
        if numbers(line).is_some() {
            return start;
        }
        from = start + line.len();
    }
    text.len()
}

/// The error for text after the end mark.
pub(crate) fn after_end(line: usize) -> Error {
    Error::invalid("more text follows `0 0`, which ends the file").at(line, 0)
}

impl Cursor {
    /// At the first level of a text that begins on `line` of its file.
    pub(crate) fn new(text: &str, glyphs: &Glyphs, line: usize) -> Result<Self> {
        let Some(first) = text.find(|c: char| !c.is_whitespace()) else {
            return Err(Error::invalid("the file is empty: it holds no level").at(0, 0));
        };
        let first = line_start(text, first);
        let has_sizes = begins_with_size(&text[first..], glyphs);
        let mut cursor = Self { offset: 0, line, has_sizes, has_ended: false, first_as_row: None };
        if has_sizes {
            cursor.advance(text, first);
            let line = lines(&text[first..]).next().unwrap_or_default();
            cursor.first_as_row = line.chars().all(|c| glyphs.has(c)).then(|| line.chars().count());
            if !cursor.has_more(text) {
                let cause = "the file holds no level: `0 0` marks its end";
                return Err(Error::invalid(cause).at(cursor.line, 0));
            }
        }
        Ok(cursor)
    }

    /// Whether another level follows.
    pub(crate) fn has_more(&self, text: &str) -> bool {
        lines(&text[self.offset..]).next().is_some_and(|line| !is_end_mark(line))
    }

    pub(crate) fn next(&mut self, text: &str, glyphs: &Glyphs) -> Option<Result<Block>> {
        if self.offset == text.len() {
            return None;
        }
        let size =
            if self.offset > 0 || self.has_sizes { self.size(text).map(Some) } else { Ok(None) };
        let mut rest = lines(&text[self.offset..]);
        let end = match size {
            Ok(Some(Size { rows: 0, columns: 0, .. })) => {
                self.offset = text.len();
                self.has_ended = true;
                let extra = rest.position(|line| !line.trim().is_empty())?;
                return Some(Err(after_end(self.line + extra)));
            }
            Ok(None) if glyphs.has_blank => text.len(),
            Ok(Some(size)) if glyphs.has_blank => {
                rest.by_ref().take(size.rows).for_each(drop);
                next_size_line(text, text.len() - rest.rest().len())
            }
            _ => next_size_line(text, self.offset),
        };
        let body = self.offset..end;
        let line = self.line;
        let row = self.first_as_row.take().filter(|_| end == text.len());
        let size =
            size.map(|size| size.map(|s| Size { could_be_row: row == Some(s.columns), ..s }));
        self.advance(text, end);
        Some(size.map(|size| Block { size, body, line }))
    }

    fn advance(&mut self, text: &str, offset: usize) {
        if offset < text.len() {
            self.line += count_lines(&text[self.offset..offset]);
        }
        self.offset = offset;
    }

    /// Reads the size line that the cursor is on.
    fn size(&mut self, text: &str) -> Result<Size> {
        let mut lines = lines(&text[self.offset..]);
        let first = lines.next().unwrap_or_default();
        let line = self.line;
        self.offset = text.len() - lines.rest().len();
        self.line = line + 1;
        let [rows, columns] = numbers(first).unwrap_or([first; 2]).map(|word| {
            word.parse().map_err(|_| {
                let column = word.as_ptr().addr() - first.as_ptr().addr();
                Error::too_large(format!("the size {} is too large", quoted(word))).at(line, column)
            })
        });
        Ok(Size { rows: rows?, columns: columns?, line, could_be_row: false })
    }
}
