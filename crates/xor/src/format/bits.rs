//! Rows of bits, with or without a size line.

use std::io::{self, Write};

use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::contents::{MatrixFile, Wanted};
use super::row::{Row, content, entry_at, is_comment};
use super::source::{CHUNK, Line, Source, cells, content_lines, whole};
use super::{Format, brackets, header};
use crate::bits::BitVec;
use crate::bytes::unpack;
use crate::matrix::Matrix;
use crate::matrix::builder::RowBuilder;

pub(super) fn read(source: &mut Source, format: Format, wanted: Wanted) -> Result<MatrixFile> {
    if brackets::is_likely(source.head()?) {
        return brackets::read(source).map(MatrixFile::of);
    }
    let mut row = Row::default();
    if !advance_to_row(source)? {
        return Err(source.ends_before("the first row"));
    }
    let first = source.line();
    let number = first.number + 1;
    let size = size_of_line(first.text);
    let as_row = row.read(first);
    let len = entry_count(first.text);
    let names = header::Header::of(first.text);
    let rest = source.head()?;
    let lens = content_lines(rest).map(entry_count).filter(|&len| len > 0);
    let lens: Vec<_> = lens.take(4).collect();
    let beginning = Beginning { len, is_row: as_row.is_ok(), lens: &lens, rest };
    // A table has no size line, unless its first line cannot be a row.
    let is_table =
        format != Format::Bits && as_row.is_ok() && lens.iter().all(|&other| other == len);
    let size = size.filter(|size| !is_table && is_size(size, &beginning, wanted));
    if let Some(labels) = names.filter(|_| as_row.is_err()).and_then(|names| names.labels(rest)) {
        return read_table(source, labels, number).map(MatrixFile::of);
    }
    let Some(size) = size else {
        return as_row.and_then(|()| read_unsized(source, row, false)).map(MatrixFile::of);
    };
    let rows = lens.len() + 1;

    let fits_as_row = wanted != Wanted::Square || rows == len;
    if fits_as_row && as_row.is_ok() && lens.iter().all(|&other| other == len) {
        source.assumptions.push(format!(
            "line {number} is taken as the size, though it could be a row; if it is a row, put \
             the size `{rows} {len}` above it"
        ));
    }
    Body { source, row, announced: format!("line {number} announces") }.read(&size)
}

/// `N`, `N M` or `N M K`.
fn size_of_line(text: &[u8]) -> Option<Vec<usize>> {
    let trimmed = content(text);
    let is_gap = |cell: &[u8]| cell.trim_ascii().is_empty();
    if trimmed.len() > 100 || trimmed.split(|byte| b",;".contains(byte)).any(is_gap) {
        return None;
    }
    let number = |cell: &[u8]| whole(cell).filter(|_| cell[0] != b'0' || cell.len() == 1);
    let size: Vec<_> = cells(text).take(4).map(number).collect::<Option<_>>()?;
    (1..=3).contains(&size.len()).then_some(size)
}

/// How many entries a line would have as a row.
fn entry_count(text: &[u8]) -> usize {
    let text = content(text);
    if text.iter().all(u8::is_ascii_digit) { text.len() } else { cells(text).take(CHUNK).count() }
}

/// A first line, and what follows it.
struct Beginning<'a> {
    /// How many entries the line has as a row.
    len: usize,
    is_row: bool,
    /// How many the next few lines have.
    lens: &'a [usize],
    rest: &'a [u8],
}

/// Whether a first line is the `size` that it could be, rather than a row.
fn is_size(size: &[usize], beginning: &Beginning, wanted: Wanted) -> bool {
    let &Beginning { len, is_row, lens, rest } = beginning;
    let rows = size[0];
    let columns = *size.get(1).unwrap_or(&size[0]);
    let is_even = lens.iter().all(|&other| other == len);
    if !is_row {
        // Otherwise it is better reported as a row with a wrong entry.
        return lens.first().is_none_or(|&next| next == columns || next != len);
    }
    if rows > 1 {
        let is_cut_short =
            lens.len() == 1 && rest.len() == CHUNK && (len + 1..rows).contains(&lens[0]);
        return lens.first() == Some(&rows) || is_cut_short;
    }
    // Every number is 0 or 1, so the file agrees only if it has a few lines of one entry each.
    let terms = size.get(2).map(|more| columns * more);
    let lines = rows * columns + terms.unwrap_or(0);
    let has_side = terms.is_none() && rows == 1 && lens.len() == lines + 1;
    let has_empty_row = rows == 0 || columns == 1 || !rest.is_empty();
    let agrees = lens.iter().all(|&len| len == 1) && (lens.len() == lines || has_side);
    let rows_are_meant = match wanted {
        Wanted::Sides(bits) | Wanted::Syndromes(bits)
            if lens.len() + 1 == bits || (lens.is_empty() && len == bits) =>
        {
            true
        }
        Wanted::Factors if terms.is_some() => false,
        Wanted::System if has_side => false,
        _ => terms.is_some() || has_side,
    };
    agrees && has_empty_row && !(is_even && rows_are_meant)
}

/// Moves to the next line that has entries.
#[inline]
fn advance_to_row(source: &mut Source) -> Result<bool> {
    while source.advance()? {
        match content(source.line().text) {
            [] | b"sep=" => {}
            text if is_comment(text) => {}
            _ => return Ok(true),
        }
    }
    Ok(false)
}

/// Reads the next row, if there is one.
#[inline]
fn next_row(source: &mut Source, row: &mut Row) -> Result<bool> {
    if !advance_to_row(source)? {
        return Ok(false);
    }
    row.read(source.line()).map(|()| true)
}

#[cold]
fn ragged(line: Line, len: usize, expected: usize, because: &str) -> Error {
    let entries = if len == 1 { "1 entry".to_owned() } else { format!("{len} entries") };
    line.fault(
        entry_at(line, expected),
        format!("this row has {entries}, but {because} {expected}"),
    )
}

/// The rows under a header, which is line `number`.
fn read_table(source: &mut Source, labels: header::Labels, number: usize) -> Result<Matrix> {
    if labels == header::Labels::Guessed {
        source.assumptions.push(format!(
            "the first entry of each row is taken as its label, since line {number} names one \
             column too few; if it is a bit, name its column too"
        ));
    }
    let mut row = Row::default();
    let has_labels = labels != header::Labels::None;
    if !advance_to_row(source)? {
        return Err(source.ends_before("the first row"));
    }
    row.read_from(source.line(), has_labels)?;
    read_unsized(source, row, has_labels)
}

/// The rest of a matrix that starts with `row`.
fn read_unsized(source: &mut Source, mut row: Row, has_labels: bool) -> Result<Matrix> {
    let columns = row.len;
    let mut rows = RowBuilder::new(row.len);
    rows.push(&row.words, source.budget)?;
    while advance_to_row(source)? {
        row.read_from(source.line(), has_labels)?;
        if row.len != columns {
            return Err(ragged(source.line(), row.len, columns, "the first row has"));
        }
        rows.push(&row.words, source.budget)?;
    }
    Ok(rows.finish())
}

/// The reader of what follows a size line.
struct Body<'a, 'b> {
    source: &'a mut Source<'b>,
    row: Row,
    announced: String,
}

impl Body<'_, '_> {
    fn read(mut self, size: &[usize]) -> Result<MatrixFile> {
        let rows = size[0];
        let columns = *size.get(1).unwrap_or(&size[0]);
        let budget = self.source.budget;
        let matrix = Matrix::zeros_if_room(rows, columns, budget)?;
        let factor =
            size.get(2).map(|&more| Matrix::zeros_if_room(columns, more, budget)).transpose()?;
        let mut contents = MatrixFile::of(self.fill(matrix)?);
        if let Some(factor) = factor {
            contents.factor = Some(self.fill(factor)?);
        } else if next_row(self.source, &mut self.row)? {
            if self.row.len != rows {
                let bits = counted(rows, "bit");
                return Err(self.too_many(rows, &format!(", and is no right-hand side of {bits}")));
            }
            contents.side = Some(BitVec::from_words(rows, &self.row.words[..]));
        }
        if next_row(self.source, &mut self.row)? {
            return Err(self.too_many(rows + contents.factor.map_or(0, |_| columns), ""));
        }
        contents.side = contents.side.or((rows == 0).then(BitVec::default));
        Ok(contents)
    }

    fn fill(&mut self, mut matrix: Matrix) -> Result<Matrix> {
        let rows = matrix.rows();
        let columns = matrix.columns();
        let announced = &self.announced;
        for at in 0..if columns == 0 { 0 } else { rows } {
            if !next_row(self.source, &mut self.row)? {
                let missing = format!("row {} of the {rows} that {announced}", at + 1);
                return Err(self.source.ends_before(&missing));
            }
            if self.row.len != columns {
                return Err(ragged(self.source.line(), self.row.len, columns, announced));
            }
            matrix.write_row(at, &self.row.words);
        }
        Ok(matrix)
    }

    fn too_many(&self, rows: usize, more: &str) -> Error {
        let line = self.source.line();
        let rows = counted(rows, "row");
        let announced = &self.announced;
        line.fault(line.text, format!("this line is past the {rows} that {announced}{more}"))
    }
}

/// Writes a size line only where the rows alone would read back as another matrix.
pub(super) fn write(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    let needs_size = match (matrix.rows(), matrix.columns()) {
        (0, _) | (_, 0) => true,
        (1, 1) => !matrix.get(0, 0),
        (2 | 3, 1) => matrix.get(0, 0),
        _ => false,
    };
    if needs_size {
        writeln!(out, "{} {}", matrix.rows(), matrix.columns())?;
    }
    write_lines(matrix, out)
}

/// The rows and nothing else.
pub(super) fn write_lines(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    write_rows(matrix, b"\n", b"\n", |text| out.write_all(text))
}

/// A size line, the rows, and the right-hand side.
pub(super) fn write_system(matrix: &Matrix, side: &BitVec, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} {}", matrix.rows(), matrix.columns())?;
    write_lines(matrix, out)?;
    writeln!(out, "{side}")
}

/// The rows, with a `separator` between their entries, and `between` them.
pub(super) fn write_separated(
    matrix: &Matrix,
    separator: u8,
    between: &[u8],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    for row in 0..matrix.rows() {
        text.clear();
        text.extend(matrix.row(row).iter().flat_map(|bit| [b'0' + u8::from(bit), separator]));
        text.pop();
        out.write_all(if row == 0 { b"" } else { between })?;
        out.write_all(&text)?;
    }
    Ok(())
}

/// Gives out the rows as ASCII, in large pieces, with `between` them and `after` the last.
///
/// # Errors
/// Those of `emit`.
pub fn write_rows<E>(
    matrix: &Matrix,
    between: &[u8],
    after: &[u8],
    mut emit: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    if matrix.rows() == 0 {
        return Ok(());
    }
    let len = matrix.columns() + between.len();
    let mut pattern = vec![b'0'; matrix.columns()];
    pattern.extend(between);
    let at_once = ((1 << 16) / len).clamp(1, matrix.rows());
    let mut text = pattern.repeat(at_once);
    let mut words = vec![0; matrix.words_per_row()];
    for first in (0..matrix.rows()).step_by(at_once) {
        for (text, row) in text.chunks_exact_mut(len).zip(first..matrix.rows()) {
            matrix.read_row(row, &mut words);
            unpack(&words, b'0', &mut text[..matrix.columns()]);
        }
        emit(&text[..((matrix.rows() - first) * len - between.len()).min(text.len())])?;
    }
    emit(after)
}
