//! Reads the counts from a stream.
//!
//! Two readers share one small buffer. The quick one takes plain counts between spaces and line
//! feeds. It stops at anything else, be that a fault, other white space or the end of the buffer.
//! The careful one then takes one word byte by byte, and alone makes errors. So the quick one needs
//! to be right only about what it accepts.

use std::io::{ErrorKind, Read};

use moonring_core::error::{Error, Result};
use moonring_core::text::{counted, quoted};

use super::counts::{COUNTS, MOST_TORI};
use super::digits::{self, MARGIN};

const BUFFER: usize = 1 << 16;
const BATCH: usize = 512;
/// A word is cut off here, which is more than a message quotes.
const LONGEST_WORD: usize = 80;

/// Gives the counts of an input to `take`, in order and some hundreds at a time.
pub(super) fn scan(input: &mut dyn Read, mut take: impl FnMut(&[u64])) -> Result<()> {
    let mut scanner = Scanner::new(moonring_core::encoding::ascii_stream(input)?);
    let Some(first) = scanner.word()? else {
        return Err(Error::invalid("the input is empty; expected the number of tori").at(0, 0));
    };
    let tori = first.number_of_tori()?;
    let mut left = tori;
    let mut batch = [0; BATCH];
    loop {
        let plain = scanner.plain_counts(&mut batch[..left.min(BATCH)]);
        take(&batch[..plain]);
        left -= plain;
        match scanner.word()? {
            None if left == 0 => return Ok(()),
            None => {
                let found = tori - left;
                let wanted = counted(tori, "count");
                let cause = format!("too few numbers: expected {wanted}, and found {found}");
                return Err(Error::invalid(cause).at(scanner.last_end.0, scanner.last_end.1));
            }
            Some(word) if left == 0 => {
                word.number()?;
                let wanted = counted(tori, "count");
                return Err(word.fault(&format!("is a number too many: expected {wanted}")));
            }
            Some(word) => take(&[word.count()?]),
        }
        left -= 1;
    }
}

struct Scanner<R> {
    input: R,
    buffer: Vec<u8>,
    /// The unread part of the buffer.
    at: usize,
    end: usize,
    /// A terminal must not be asked again once it has ended the input.
    finished: bool,
    line: usize,
    column: usize,
    /// The line and the column just after the last word.
    last_end: (usize, usize),
}

impl<R: Read> Scanner<R> {
    fn new(input: R) -> Self {
        Self {
            input,
            buffer: vec![0; MARGIN + BUFFER],
            at: MARGIN,
            end: MARGIN,
            finished: false,
            line: 0,
            column: 0,
            last_end: (0, 0),
        }
    }

    /// Reads the plain counts that follow a word into `batch`, and tells how many.
    fn plain_counts(&mut self, batch: &mut [u64]) -> usize {
        let (taken, end) = digits::plain_counts(&self.buffer[..self.end], self.at, batch);
        let passed = &self.buffer[self.at..end];
        match memchr::memrchr(b'\n', passed) {
            Some(last) => {
                self.line += memchr::memchr_iter(b'\n', passed).count();
                self.column = passed.len() - last - 1;
            }
            None => self.column += passed.len(),
        }
        self.at = end;
        self.last_end = (self.line, self.column);
        taken
    }

    fn word(&mut self) -> Result<Option<Word>> {
        self.skip_white_space()?;
        let mut word =
            Word { bytes: [0; LONGEST_WORD], length: 0, line: self.line, column: self.column };
        while word.length < LONGEST_WORD {
            let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) else { break };
            word.bytes[word.length] = byte;
            word.length += 1;
            self.at += 1;
        }
        self.column += word.length;
        Ok((word.length > 0).then_some(word))
    }

    fn skip_white_space(&mut self) -> Result<()> {
        let mut returns = 0;
        while let Some(byte) = self.peek()?.filter(u8::is_ascii_whitespace) {
            match byte {
                // Its carriage returns were counted as line ends, and CRCRLF is only one.
                b'\n' if returns > 0 => self.line -= usize::from(returns > 1),
                b'\n' | b'\r' => (self.line, self.column) = (self.line + 1, 0),
                _ => self.column += 1,
            }
            returns = if byte == b'\r' { returns + 1 } else { 0 };
            self.at += 1;
        }
        Ok(())
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>> {
        if self.at == self.end && !self.finished {
            self.refill()?;
        }
        Ok((self.at < self.end).then(|| self.buffer[self.at]))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let length = loop {
            match self.input.read(&mut self.buffer[MARGIN..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read?,
            }
        };
        self.at = MARGIN;
        self.end = MARGIN + length;
        self.finished = length == 0;
        Ok(())
    }
}

struct Word {
    bytes: [u8; LONGEST_WORD],
    length: usize,
    line: usize,
    column: usize,
}

impl Word {
    fn number_of_tori(&self) -> Result<usize> {
        match self.number()? {
            ..1 => Err(self.fault("is too few tori: there is at least 1")),
            tori if tori <= MOST_TORI as i128 => Ok(tori as usize),
            _ => Err(self.too_large("is too large: there are at most 10^6 tori")),
        }
    }

    fn count(&self) -> Result<u64> {
        match self.number()? {
            ..2 => Err(self.fault("is too small: a torus has at least 2 points")),
            count if count <= i128::from(*COUNTS.end()) => Ok(count as u64),
            _ => Err(self.too_large("is too large: a torus has at most 10^18 points")),
        }
    }

    /// The whole number, or the nearest that fits. A word that was cut off is too large.
    fn number(&self) -> Result<i128> {
        let bytes = &self.bytes[..self.length];
        let digits = bytes.strip_prefix(b"-").unwrap_or(bytes);
        if let Some(zero) = bytes.iter().position(|&byte| byte == 0) {
            return Err(
                Error::invalid(moonring_core::encoding::BINARY).at(self.line, self.column + zero)
            );
        }
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(self.fault("is not a whole number"));
        }
        let append =
            |n: u64, digit: &u8| n.saturating_mul(10).saturating_add((digit - b'0').into());
        let size =
            if self.length == LONGEST_WORD { u64::MAX } else { digits.iter().fold(0, append) };
        Ok(if digits.len() < bytes.len() { -i128::from(size) } else { size.into() })
    }

    fn fault(&self, cause: &str) -> Error {
        Error::invalid(self.blame(cause)).at(self.line, self.column)
    }

    fn too_large(&self, cause: &str) -> Error {
        Error::too_large(self.blame(cause)).at(self.line, self.column)
    }

    fn blame(&self, cause: &str) -> String {
        format!("{} {cause}", quoted(&String::from_utf8_lossy(&self.bytes[..self.length])))
    }
}
