//! Reading files within a budget, and writing them without loss.
#![allow(clippy::missing_errors_doc, reason = "the system's errors, and the budget's")]

mod draft;
mod kind;
mod output;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

pub use self::kind::FileKind;
pub use self::output::{Inputs, Output};
use crate::budget::{Budget, Exhausted, Meter};
use crate::encoding::decode;
use crate::error::Result;

/// Reading or writing so many bytes is one step of a [`Meter`].
const BYTES_PER_STEP: usize = 64;

/// All of a file. Errors name it.
pub fn read(path: &Path, budget: &Budget) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        read_all(file, size, budget)
    };
    read().map_err(|error| error.in_file(path.display()))
}

/// What `parse` makes of the text of a file. Errors name the file.
pub fn read_named<T>(
    path: &Path,
    budget: &Budget,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    parse_named(&read(path, budget)?, &path.display(), parse)
}

/// What `parse` makes of bytes as text. Errors name where they came from.
pub fn parse_named<T>(
    bytes: &[u8],
    name: &dyn Display,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    decode(bytes).and_then(|text| parse(&text)).map_err(|error| error.in_file(name))
}

/// All of a stream of about `expected` bytes, unless the budget runs out.
pub fn read_all(mut input: impl Read, expected: usize, budget: &Budget) -> Result<Vec<u8>> {
    let mut meter = budget.meter();
    let mut bytes = Vec::new();
    meter.budget.reserve(&mut bytes, expected.saturating_add(1))?;
    loop {
        let room = (bytes.capacity() - bytes.len()).min(1 << 20);
        if input.by_ref().take(room as u64).read_to_end(&mut bytes)? < room {
            return Ok(bytes);
        }
        meter.spend(room / BYTES_PER_STEP)?;
        if bytes.len() == bytes.capacity() {
            meter.budget.reserve(&mut bytes, 1 << 16)?;
        }
    }
}

/// A writer that fails once the budget has run out. [`exhaustion`] knows that failure.
pub struct Metered<'a> {
    writer: &'a mut dyn Write,
    meter: Meter<'a>,
}

impl<'a> Metered<'a> {
    /// Counts what goes to `writer` against the time limit.
    pub fn new(writer: &'a mut dyn Write, budget: &'a Budget) -> Self {
        Self { writer, meter: budget.meter() }
    }
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(&bytes[..bytes.len().min(1 << 20)])?;
        if self.meter.is_due(written.div_ceil(BYTES_PER_STEP)) {
            self.meter.budget.check_time().map_err(io::Error::other)?;
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// What ran out, if that is why a [`Metered`] writer failed.
pub fn exhaustion(error: &io::Error) -> Option<Exhausted> {
    error.get_ref()?.downcast_ref().copied()
}
