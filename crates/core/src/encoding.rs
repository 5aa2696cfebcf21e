//! Bytes to text, as people save it.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, Result};

/// The cause to give for a zero byte.
pub const BINARY: &str = "a zero byte: this is a binary file, not text";

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Clean UTF-8 is borrowed.
///
/// # Errors
/// If it is binary, or in any other encoding: bytes do not say which.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (encoding, body) = encoding(bytes);
    let (text, is_broken) = encoding.decode_without_bom_handling(body);
    if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
        return Err(Error::invalid(BINARY).at_offset(&text, offset));
    }
    if is_broken {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let cause = format!("this is not valid {} text; save it as UTF-8", encoding.name());
        return Err(Error::invalid(cause).at_offset(&text, offset));
    }
    Ok(text)
}

/// A stream whose ASCII is that of [`decode`], for readers of numbers: UTF-16 becomes UTF-8, and a
/// byte-order mark is dropped. All other bytes pass as they are.
///
/// # Errors
/// If the first bytes cannot be read.
pub fn ascii_stream<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::with_capacity(4);
    input.by_ref().take(4).read_to_end(&mut head)?;
    let (encoding, start) = encoding(&head);
    let body = io::Cursor::new(start.to_vec()).chain(input);
    if encoding.is_ascii_compatible() {
        return Ok(Box::new(body));
    }
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    Ok(Box::new(decoder.encoding(Some(encoding)).build(body)))
}

/// The encoding of some bytes, and those after the byte-order mark. This alone knows which
/// encodings are read.
pub fn encoding(bytes: &[u8]) -> (&'static Encoding, &[u8]) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [9..=126, 0] | [9..=126, 0, 9..=126, 0, ..] => (UTF_16LE, 0),
        [0, 9..=126] | [0, 9..=126, 0, 9..=126, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    (encoding, &bytes[mark..])
}

/// Text without the byte-order mark and the Ctrl-Z that editors put around it. Callers may hand
/// over text that they decoded themselves, so each entry point that takes a `&str` starts here.
pub fn body(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    let end = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{1a}').len();
    text[end..].find('\u{1a}').map_or(text, |mark| &text[..end + mark])
}
