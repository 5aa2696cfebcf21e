//! Reading a long file of levels piece by piece, each piece cut just before a size line.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use moonring_core::encoding::decode;
use moonring_core::{Budget, Error, Result};

use super::detect;
use super::entry::{Entries, Entry, Format};
use super::input::Input;
use super::options::Options;
use super::table::Table;
use super::text::{Cursor, Levels, after_end, begins_level, count_lines};

/// About how many bytes a piece has.
const PIECE: usize = 1 << 18;

struct Stream {
    input: Box<dyn Read + Send>,
    options: Options,
    /// What has been read and is in no piece yet.
    bytes: Vec<u8>,
    budget: Budget,
    is_read: bool,
    /// The line of the file on which `bytes` begins.
    line: usize,
    piece: Option<Levels<'static>>,
}

/// The levels of a file of any format.
pub(super) fn open(
    input: Box<dyn Read + Send>,
    path: Option<&Path>,
    options: &Options,
    budget: &Budget,
) -> Result<Entries<'static>> {
    let options = options.clone();
    let mut stream = Stream {
        input,
        options,
        bytes: Vec::new(),
        budget: budget.for_item(),
        is_read: false,
        line: 0,
        piece: None,
    };
    stream.read(1 << 13)?;
    if !stream.is_read && stream.can_be_cut() && stream.cut()? < stream.bytes.len() {
        return Ok(Box::new(stream));
    }
    while !stream.is_read {
        stream.read(PIECE)?;
        budget.check()?;
    }
    detect::split(decoded(stream.bytes, 0, path, stream.options)?, budget)
}

/// Bytes that begin on `line` of their file. Clean UTF-8 stays where it is.
fn decoded(
    bytes: Vec<u8>,
    line: usize,
    path: Option<&Path>,
    options: Options,
) -> Result<Input<'static>> {
    let shifted = |error: Error| {
        let place = (line + error.line().unwrap_or(0), error.column().unwrap_or(0));
        error.at(place.0, place.1)
    };
    let text = match decode(&bytes).map_err(shifted)? {
        Cow::Owned(text) => text,
        Cow::Borrowed(_) => String::from_utf8(bytes).unwrap_or_default(),
    };
    Ok(Input::new(text.into(), path, Cow::Owned(options)))
}

impl Stream {
    fn read(&mut self, more: usize) -> Result<()> {
        self.budget.reserve(&mut self.bytes, more)?;
        self.is_read = self.input.by_ref().take(more as u64).read_to_end(&mut self.bytes)? < more;
        Ok(())
    }

    /// Whether the file begins with a size line, in bytes that any other size line would have too.
    fn can_be_cut(&self) -> bool {
        let head =
            Input::new(String::from_utf8_lossy(&self.bytes), None, Cow::Borrowed(&self.options));
        let has_sizes = Cursor::new(head.text(), head.glyphs(), 0).is_ok_and(|at| at.has_sizes);
        has_sizes
            && !self.options.legend().is_xsb
            && !head.glyphs().has_blank
            && !head.glyphs().has_tokens()
            && !Table.claims(&head)
    }

    /// Reads on until there is a piece, and gives its length.
    fn cut(&mut self) -> Result<usize> {
        while !self.is_read {
            self.read(PIECE.max(self.bytes.len() / 2))?;
            if let Some(length) = last_size_line(&self.bytes) {
                return Ok(length);
            }
        }
        Ok(self.bytes.len())
    }

    fn next_piece(&mut self) -> Result<Levels<'static>> {
        let line = self.line;
        if self.piece.as_ref().is_some_and(|piece| piece.cursor.has_ended) {
            return Err(after_end(line));
        }
        let length = last_size_line(&self.bytes).map_or_else(|| self.cut(), Ok)?;
        let bytes = self.bytes.drain(..length).as_slice().to_vec();
        let input = Arc::new(decoded(bytes, line, None, self.options.clone())?);
        self.line += count_lines(input.text());
        let cursor = Cursor::new(input.text(), input.glyphs(), line)?;
        let index = self.piece.as_ref().map_or(0, |piece| piece.index);
        Ok(Levels { input, cursor, index, are_several: true })
    }
}

/// Where the last whole size line begins, unless it is the first line of all.
fn last_size_line(bytes: &[u8]) -> Option<usize> {
    let mut end = memchr::memrchr2(b'\n', b'\r', bytes)?;
    loop {
        let space = memchr::memrchr2(b' ', b'\t', &bytes[..end])?;
        let start = memchr::memrchr2(b'\n', b'\r', &bytes[..space])? + 1;
        let line = &bytes[start..space + memchr::memchr2(b'\n', b'\r', &bytes[space..])?];
        if str::from_utf8(line).is_ok_and(begins_level) {
            return bytes[..start].iter().any(u8::is_ascii_digit).then_some(start);
        }
        end = start;
    }
}

impl Iterator for Stream {
    type Item = Result<Entry<'static>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let entry = self.piece.as_mut().and_then(Iterator::next);
            if entry.is_some() || (self.is_read && self.bytes.is_empty()) {
                return entry;
            }
            match self.next_piece() {
                Ok(piece) => self.piece = Some(piece),
                Err(error) => {
                    self.is_read = true;
                    self.bytes = Vec::new();
                    return Some(Err(error));
                }
            }
        }
    }
}
