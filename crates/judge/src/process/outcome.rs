//! What a program left when it ended.

use std::io::{self, Seek};
use std::time::{Duration, UNIX_EPOCH};

use super::limits::Ending;
use super::scratch::Scratch;
use super::stderr;

/// Standard error starts afresh once it is longer than this.
pub(super) const MOST_ERRORS: u64 = 16 << 20;

pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    pub(crate) time: Duration,
    pub(crate) output: Vec<u8>,
    /// None, where it read a pipe.
    pub(super) input: Option<Scratch>,
    pub(super) errors: Scratch,
}

impl Outcome {
    /// What the program wrote to standard error, with the middle left out if it is long.
    pub(crate) fn errors(&self) -> io::Result<String> {
        let length = self.errors.metadata()?.len();
        let bytes = self.errors.read(length.saturating_sub(MOST_ERRORS)..length)?;
        Ok(stderr::excerpt(&String::from_utf8_lossy(&bytes)))
    }

    /// Whether there was a file of input, and the solution touched none of it. One that maps it or
    /// opens `/dev/stdin` leaves the position alone, but not the time of access.
    pub(crate) fn ignored_input(&self) -> io::Result<bool> {
        let Some(mut input) = self.input.as_deref() else { return Ok(false) };
        let file = input.metadata()?;
        let position = input.stream_position()?;
        Ok(file.len() > 0 && position == 0 && file.accessed().is_ok_and(|time| time == UNIX_EPOCH))
    }
}
