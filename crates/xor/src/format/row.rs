//! One row of the `bits` format, however its entries are separated.

use moonring_core::error::{Error, Result};

use super::source::{Line, bit_value, fields};
use crate::bytes::pack;

/// The last row read.
#[derive(Default)]
pub(super) struct Row {
    pub(super) words: Vec<u64>,
    pub(super) len: usize,
    digits: Vec<u8>,
}

impl Row {
    #[inline]
    pub(super) fn read(&mut self, line: Line) -> Result<()> {
        self.read_from(line, false)
    }

    #[inline]
    pub(super) fn read_from(&mut self, line: Line, has_label: bool) -> Result<()> {
        let text = content(if has_label { past_label(line.text) } else { line.text });
        let is_joined = text.get(1).is_none_or(u8::is_ascii_digit);
        if is_joined && self.pack(text) { Ok(()) } else { self.read_apart(line, text) }
    }

    #[inline]
    fn pack(&mut self, digits: &[u8]) -> bool {
        self.len = digits.len();
        self.words.resize(self.len.div_ceil(64), 0);
        pack(digits, b'0', &mut self.words)
    }

    fn read_apart(&mut self, line: Line, text: &[u8]) -> Result<()> {
        let mut digits = std::mem::take(&mut self.digits);
        if !(evenly_spaced(text, &mut digits) && self.pack(&digits)) {
            digits.clear();
            for_each_entry(text, |entry| {
                let bit = bit_value(entry).ok_or_else(|| refuse(line, entry, text))?;
                digits.push(b'0' + u8::from(bit));
                Ok(())
            })?;
            self.pack(&digits);
        }
        self.digits = digits;
        Ok(())
    }
}

/// Without the white space and brackets around it, and the separators after it.
#[inline]
pub(super) fn content(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'[', rest @ ..] = text {
        text = rest;
    }
    while let [rest @ .., b' ' | b'\t' | b']' | b',' | b';'] = text {
        text = rest;
    }
    text
}

/// What follows the first entry and its separator.
fn past_label(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii_start();
    let end = b";,\t ".iter().find_map(|&separator| memchr::memchr(separator, text));
    &text[end.map_or(text.len(), |end| end + 1)..]
}

/// Whether `text` starts with a comment. What a spreadsheet leaves in a broken cell, such as `#N/A`
/// or `#DIV/0!`, is none: it must be refused, and not vanish.
pub(super) fn is_comment(text: &[u8]) -> bool {
    const UNMARKED: [&[u8]; 5] = [b"N/A", b"N/D", b"N/B", b"NV", b"GETTING_DATA"];
    let [b'#', rest @ ..] = text else { return false };
    let word = rest.split(|byte| b" \t,;]".contains(byte)).next().unwrap_or_default();
    let is_marked = matches!(word, [_, _, _, .., b'!' | b'?']);
    !(UNMARKED.contains(&word) || (is_marked && !word.iter().any(u8::is_ascii_lowercase)))
}

/// The quick way for single bytes with one same separator between each two.
fn evenly_spaced(text: &[u8], digits: &mut Vec<u8>) -> bool {
    let (pairs @ [[_, separator @ (b' ' | b'\t' | b',' | b';')], ..], [last]) =
        text.as_chunks::<2>()
    else {
        return false;
    };
    if pairs.iter().fold(0, |others, pair| others | pair[1] ^ separator) != 0 {
        return false;
    }
    digits.clear();
    digits.extend(pairs.iter().map(|&pair| u16::from_le_bytes(pair) as u8));
    digits.push(*last);
    true
}

/// Beside semicolons or tabs, a comma is a decimal comma.
pub(super) fn for_each_entry(text: &[u8], visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let has = |byte| memchr::memchr(byte, text).is_some();
    let is_tabbed = has(b'\t') && !text.windows(2).any(|pair| pair == b",\t");
    let separator = if has(b';') { b';' } else { b',' };
    if has(b';') || (has(b',') && !is_tabbed) {
        text.split(|&byte| byte == separator).map(<[u8]>::trim_ascii).try_for_each(visit)
    } else {
        fields(text).try_for_each(visit)
    }
}

#[cold]
fn refuse(line: Line, entry: &[u8], text: &[u8]) -> Error {
    let good = entry.iter().take_while(|byte| matches!(byte, b'0' | b'1')).count();
    if entry.is_empty() {
        line.fault(entry, "an entry is missing")
    } else if entry.len() == text.len() && good > 0 && entry[good] != b'.' {
        let is_continuation = |byte: &&u8| **byte >> 6 == 2;
        line.not_a_bit(
            &entry[good..][..=entry[good + 1..].iter().take_while(is_continuation).count()],
        )
    } else {
        line.not_a_bit(entry)
    }
}

/// Where entry number `index` starts, or the end if there are too few.
pub(super) fn entry_at(line: Line<'_>, index: usize) -> &[u8] {
    let text = content(line.text);
    let is_joined = text.iter().all(u8::is_ascii_digit);
    let entry = if is_joined { text.get(index..) } else { super::source::cells(text).nth(index) };
    entry.unwrap_or(line.end())
}
