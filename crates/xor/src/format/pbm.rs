//! Netpbm's bitmaps, plain (P1) and raw (P4). A black pixel is a 1.

use std::io::{self, Write};

use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::source::{Line, Source};
use crate::bytes::pack;
use crate::matrix::Matrix;
use crate::words::clear_past;

pub(super) fn read(source: &mut Source) -> Result<Matrix> {
    let mut header = Header { source, line: 0, column: 0 };
    let is_raw = header.field(|line, magic| match magic {
        b"P1" | b"P4" => Ok(magic == b"P4"),
        _ => Err(line.fault(magic, "a bitmap starts with P1 or P4; grey and colour have no bits")),
    })?;
    let columns = header.field(|line, field| line.whole(field, "the width"))?;
    let rows = header.field(|line, field| line.whole(field, "the height"))?;
    let line = header.line;
    let column = header.column;
    let mut matrix = Matrix::zeros_if_room(rows, columns, source.budget)?;
    if is_raw {
        read_raw(source, &mut matrix)?;
    } else {
        read_plain(source, &mut matrix).map_err(|error| match (error.line(), error.column()) {
            (Some(0), Some(across)) => error.at(line, column + across),
            (Some(down), Some(across)) => error.at(line + down, across),
            _ => error,
        })?;
    }
    Ok(matrix)
}

/// The header is read by the byte, because raw pixels may follow it on the same line.
struct Header<'a, 'b> {
    source: &'a mut Source<'b>,
    line: usize,
    column: usize,
}

impl Header<'_, '_> {
    fn field<T>(&mut self, parse: impl FnOnce(Line, &[u8]) -> Result<T>) -> Result<T> {
        let mut in_comment = false;
        while let rest @ &[byte, ..] = self.source.peek(2)? {
            let ends_line = byte == b'\n' || (byte == b'\r' && !rest.starts_with(b"\r\n"));
            in_comment = (in_comment || byte == b'#') && !ends_line;
            if !in_comment && !byte.is_ascii_whitespace() {
                break;
            }
            self.column = if ends_line { 0 } else { self.column + 1 };
            self.line += usize::from(ends_line);
            self.source.skip(1);
        }
        let rest = self.source.peek(32)?;
        let goes_on = |byte: &&u8| !byte.is_ascii_whitespace() && **byte != b'#';
        let text = &rest[..rest.iter().take(32).take_while(goes_on).count()];
        let (len, value) = match text {
            [] => (0, Err(Error::invalid("the file ends within its header"))),
            _ => (text.len(), parse(Line { text, number: 0 }, text)),
        };
        let value = value.map_err(|error| error.at(self.line, self.column))?;
        self.source.skip(len);
        self.column += len;
        Ok(value)
    }
}

fn read_raw(source: &mut Source, matrix: &mut Matrix) -> Result<()> {
    let rest = source.head()?;
    let comment = rest.iter().take_while(|byte| rest[0] == b'#' && !b"\r\n".contains(byte)).count();
    let separator = rest.get(comment).copied();
    source.skip(comment + usize::from(separator.is_some()));
    let len = matrix.columns().div_ceil(8);
    let mut words = Vec::new();
    for row in 0..if len == 0 { 0 } else { matrix.rows() } {
        let Some(bytes) = source.peek(len)?.get(..len) else {
            let row = row + 1;
            let rows = matrix.rows();
            return Err(Error::invalid(format!("the pixels end within row {row} of {rows}")));
        };
        let (eights, rest) = bytes.as_chunks();
        let last =
            rest.iter().rev().fold(0, |word, byte| word << 8 | u64::from(byte.reverse_bits()));
        words.clear();
        words.extend(eights.iter().map(|&eight| u64::from_be_bytes(eight).reverse_bits()));
        words.extend((!rest.is_empty()).then_some(last));
        clear_past(&mut words, matrix.columns());
        matrix.write_row(row, &words);
        source.skip(len);
    }
    // After a CRLF the pixels would all be one byte late, so then nothing more is forgiven.
    let rest = source.head()?;
    if rest.is_empty() || (rest.trim_ascii().is_empty() && separator != Some(b'\r')) {
        return Ok(());
    }
    Err(Error::invalid(format!("the file goes on after its {}", counted(matrix.rows(), "row"))))
}

/// Errors count their places from the end of the header.
fn read_plain(source: &mut Source, matrix: &mut Matrix) -> Result<()> {
    let columns = matrix.columns();
    let mut left = matrix.rows() * matrix.columns();
    let mut digits = Vec::new();
    let mut words = Vec::new();
    let mut row = 0;
    while source.advance()? {
        let line = source.line();
        for (at, &byte) in line.text.iter().enumerate().take_while(|(_, byte)| **byte != b'#') {
            match byte {
                b'0' | b'1' if left > 0 => digits.push(byte),
                b'0' | b'1' => return Err(line.fault(&line.text[at..], "one pixel too many")),
                _ if byte.is_ascii_whitespace() => continue,
                _ => return Err(line.not_a_bit(&line.text[at..=at])),
            }
            left -= 1;
            if digits.len() == columns {
                words.resize(matrix.words_per_row(), 0);
                pack(&digits, b'0', &mut words);
                matrix.write_row(row, &words);
                digits.clear();
                row += 1;
            }
        }
    }
    if left > 0 {
        return Err(source.ends_before(&format!("its last {}", counted(left, "pixel"))));
    }
    Ok(())
}

pub(super) fn write(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "P4\n{} {}", matrix.columns(), matrix.rows())?;
    let mut words = vec![0; matrix.words_per_row()];
    for row in 0..if words.is_empty() { 0 } else { matrix.rows() } {
        matrix.read_row(row, &mut words);
        for word in &mut words {
            *word = word.reverse_bits().to_be();
        }
        out.write_all(&bytemuck::cast_slice(&words)[..matrix.columns().div_ceil(8)])?;
    }
    Ok(())
}
