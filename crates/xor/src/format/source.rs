//! A stream of lines, so that no reader holds more of a file than one line.

use std::io::{Cursor, Read};
use std::ops::Range;

use moonring_core::budget::Budget;
use moonring_core::encoding::{BINARY, ascii_stream};
use moonring_core::error::{Error, Result};
use moonring_core::text::quoted;

/// How much is read at once, and how far [`Source::head`] looks.
pub(super) const CHUNK: usize = 1 << 16;

pub(super) struct Source<'a> {
    pub(super) budget: &'a Budget,
    pub(super) assumptions: Vec<String>,
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// Where the bytes not yet given out start.
    start: usize,
    line: Range<usize>,
    lines_read: usize,
    bytes_read: u64,
    ended: bool,
}

/// A line without its end, and its number from 0.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a [u8],
    pub(super) number: usize,
}

impl<'a> Source<'a> {
    pub(super) fn new(input: impl Read + 'a, budget: &'a Budget) -> Result<Self> {
        Ok(Self {
            budget,
            assumptions: Vec::new(),
            input: ascii_stream(input)?,
            buffer: Vec::new(),
            start: 0,
            line: 0..0,
            lines_read: 0,
            bytes_read: 0,
            ended: false,
        })
    }

    /// The bytes to come: at least `len` of them, if there are as many. The line is forgotten.
    pub(super) fn peek(&mut self, len: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.start < len && !self.ended {
            self.buffer.drain(..self.start);
            self.start = 0;
            self.line = 0..0;
            self.budget.reserve(&mut self.buffer, CHUNK)?;
            let read = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.buffer)?;
            self.ended = read < CHUNK;
            self.bytes_read += read as u64;
            if !self.ended {
                self.budget.tick("bytes", self.bytes_read, None)?;
            }
        }
        Ok(&self.buffer[self.start..])
    }

    /// Enough of what is to come to tell its format.
    pub(super) fn head(&mut self) -> Result<&[u8]> {
        self.peek(CHUNK).map(|bytes| &bytes[..bytes.len().min(CHUNK)])
    }

    pub(super) fn refuse_binary(&mut self) -> Result<()> {
        let head = self.head()?;
        let Some(offset) = memchr::memchr(0, head) else { return Ok(()) };
        let before = String::from_utf8_lossy(&head[..offset]);
        Err(Error::invalid(BINARY).at_offset(&before, before.len()))
    }

    /// Passes over bytes that [`Self::peek`] has shown.
    pub(super) fn skip(&mut self, len: usize) {
        self.start += len;
    }

    /// Moves to the next line, if there is one. Lines end as in [`moonring_core::text::lines`].
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        let mut len = 0;
        let ending = loop {
            let rest = &self.buffer[self.start..];
            len += line_len(&rest[len..]);
            match &rest[len..] {
                [b'\n', ..] => break 1,
                [b'\r', b'\n', ..] => break 2,
                [b'\r', b'\r', b'\n', ..] => break 3,
                [] if self.ended && len == 0 => return Ok(false),
                end if self.ended || end.len() > 2 => break end.len().min(1),
                _ => _ = self.peek(len + 3)?,
            }
        };
        self.line = self.start..self.start + len;
        self.start += len + ending;
        self.lines_read += 1;
        Ok(true)
    }

    /// Moves to the next line that is neither blank nor starts with the `comment` mark.
    #[inline]
    pub(super) fn advance_past(&mut self, comment: u8) -> Result<bool> {
        while self.advance()? {
            if self.line().first_byte().is_some_and(|first| first != comment) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// [`Self::advance_past`] where the file must go on with `what`.
    pub(super) fn expect(&mut self, comment: u8, what: &str) -> Result<Line<'_>> {
        if self.advance_past(comment)? { Ok(self.line()) } else { Err(self.ends_before(what)) }
    }

    #[inline]
    pub(super) fn line(&self) -> Line<'_> {
        Line { text: &self.buffer[self.line.clone()], number: self.lines_read.saturating_sub(1) }
    }

    pub(super) fn ends_before(&self, what: &str) -> Error {
        Error::invalid(format!("the file ends before {what}")).at(self.lines_read, 0)
    }
}

/// The first bytes of a stream, which tell the binary formats, and the whole stream.
pub(super) fn sniff(input: &mut dyn Read) -> Result<(Vec<u8>, impl Read)> {
    let mut magic = Vec::new();
    input.take(8).read_to_end(&mut magic)?;
    Ok((magic.clone(), Cursor::new(magic).chain(input)))
}

#[inline]
fn line_len(bytes: &[u8]) -> usize {
    let short = bytes.iter().take(4).position(|byte| matches!(byte, b'\n' | b'\r'));
    short.or_else(|| memchr::memchr2(b'\n', b'\r', bytes)).unwrap_or(bytes.len())
}

/// The lines of a [`Source::head`] that are neither blank nor comments, trimmed.
pub(super) fn content_lines(head: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    lines.filter(|line| line.first().is_some_and(|&first| first != b'#'))
}

/// The runs of `text` between white space.
#[inline]
pub(super) fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty())
}

/// The runs of `text` between white space, commas and semicolons.
#[inline]
pub(super) fn cells(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let separates = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b',' | b';');
    text.split(separates).filter(|cell| !cell.is_empty())
}

/// The value of decimal digits, or `usize::MAX` if it is more.
#[inline]
pub(super) fn whole(field: &[u8]) -> Option<usize> {
    let append = |value: usize, byte: &u8| {
        let digit = usize::from(byte.wrapping_sub(b'0'));
        (digit < 10).then(|| value.saturating_mul(10).saturating_add(digit))
    };
    field.iter().try_fold(0, append).filter(|_| !field.is_empty())
}

/// `0` or `1`, also as programs print them: `1.000e+00`, `"0"`, `True`.
pub(super) fn bit_value(field: &[u8]) -> Option<bool> {
    match field {
        [b'"', inner @ .., b'"'] if !inner.contains(&b'"') => bit_value(inner),
        b"0" | b"0.000000000000000000e+00" | b"False" | b"FALSE" | b"false" => Some(false),
        b"1" | b"1.000000000000000000e+00" | b"True" | b"TRUE" | b"true" => Some(true),
        // `01` is more likely two entries than one.
        _ if whole(field).is_some() => None,
        _ => match str::from_utf8(field).ok()?.replace(',', ".").parse::<f64>() {
            Ok(0.0) => Some(false),
            Ok(1.0) => Some(true),
            _ => None,
        },
    }
}

/// A field for a message.
pub(super) fn shown(field: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(&field[..field.len().min(256)]))
}

impl<'a> Line<'a> {
    #[inline]
    pub(super) fn first_byte(self) -> Option<u8> {
        self.text.trim_ascii_start().first().copied()
    }

    pub(super) fn indent(self) -> usize {
        self.text.len() - self.text.trim_ascii_start().len()
    }

    /// The empty field after the last one.
    pub(super) fn end(self) -> &'a [u8] {
        let text = self.text.trim_ascii_end();
        &text[text.len()..]
    }

    /// An error at `field`, which is a part of this line.
    #[cold]
    pub(super) fn fault(self, field: &[u8], cause: impl Into<String>) -> Error {
        let (offset, cause) = match memchr::memchr(0, self.text) {
            Some(offset) => (offset, BINARY.into()),
            None => (field.as_ptr().addr() - self.text.as_ptr().addr(), cause.into()),
        };
        let column = String::from_utf8_lossy(&self.text[..offset]).chars().count();
        Error::invalid(cause).at(self.number, column)
    }

    #[cold]
    pub(super) fn not_a_bit(self, field: &[u8]) -> Error {
        self.fault(field, format!("{} is not 0 or 1", shown(field)))
    }

    /// The value of `field`, which is `what`.
    #[inline]
    pub(super) fn whole(self, field: &[u8], what: &str) -> Result<usize> {
        match whole(field) {
            Some(usize::MAX) => Err(self.fault(field, format!("{} is too large", shown(field)))),
            Some(value) => Ok(value),
            None => Err(self.fault(field, format!("expected {what}, not {}", shown(field)))),
        }
    }

    /// The place, from 0, that `field` names by counting from 1 to `count`.
    #[inline]
    pub(super) fn index(self, field: &[u8], count: usize, noun: &str) -> Result<usize> {
        whole(field).map(|n| n.wrapping_sub(1)).filter(|&index| index < count).ok_or_else(|| {
            self.fault(field, format!("{noun} {} is out of the range 1 to {count}", shown(field)))
        })
    }

    /// Exactly `N` fields, which are `what`.
    #[inline]
    pub(super) fn exactly<const N: usize>(self, what: &str) -> Result<[&'a [u8]; N]> {
        let mut fields = fields(self.text);
        let found = [(); N].map(|()| fields.next().unwrap_or_default());
        match fields.next() {
            None if !found[N - 1].is_empty() => Ok(found),
            extra => Err(self.fault(extra.unwrap_or(self.end()), format!("expected {what}"))),
        }
    }

    /// Exactly `N` whole numbers, which are `what`.
    pub(super) fn numbers<const N: usize>(self, what: &str) -> Result<[usize; N]> {
        let mut numbers = [0; N];
        for (number, field) in numbers.iter_mut().zip(self.exactly::<N>(what)?) {
            *number = self.whole(field, "a whole number")?;
        }
        Ok(numbers)
    }
}
