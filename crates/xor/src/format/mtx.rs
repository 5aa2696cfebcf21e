//! Matrix Market: a list of entries or a full array, general or symmetric.

use std::io::{self, Write};

use moonring_core::error::{Error, Result};

use super::source::{Line, Source, bit_value, fields, shown};
use crate::matrix::Matrix;
use crate::matrix::sparse::positions::Positions;

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    General,
    /// Only the lower triangle is given.
    Symmetric,
    /// Likewise, without the diagonal. Over GF(2), -1 is 1.
    Skew,
}

struct Banner {
    is_array: bool,
    has_values: bool,
    symmetry: Symmetry,
}

pub(super) fn read(source: &mut Source) -> Result<Matrix> {
    let banner = banner(source.expect(b'#', "the banner")?)?;
    loop {
        let line = source.expect(b'#', "the size line")?;
        if line.first_byte() != Some(b'%') {
            break;
        }
        refuse_other_field(line)?;
    }
    let line = source.line();
    let [rows, columns, entries] = if banner.is_array {
        line.numbers("the rows and the columns").map(|[rows, columns]| [rows, columns, 0])?
    } else {
        line.numbers("the rows, the columns and the number of entries")?
    };
    if banner.symmetry != Symmetry::General && rows != columns {
        return Err(line.fault(line.text, "a symmetric matrix must be square"));
    }
    let matrix = if banner.is_array {
        let mut ones = Positions::new(rows, columns, usize::MAX, source.budget)?;
        read_array(source, banner.symmetry, &mut ones)?;
        ones.finish()?
    } else {
        read_entries(
            source,
            &banner,
            entries,
            Positions::new(rows, columns, entries, source.budget)?,
        )?
    };
    if source.advance_past(b'%')? {
        let line = source.line();
        return Err(line.fault(line.text, "there are more entries than the size line announces"));
    }
    Ok(matrix)
}

fn banner(line: Line) -> Result<Banner> {
    const FORM: &str = "a banner such as `%%MatrixMarket matrix coordinate integer general`";
    let [mark, object, layout, field, symmetry] = line.exactly(FORM)?;
    let choose = |word: &[u8], known: &[&str]| {
        let place = known.iter().position(|known| word.eq_ignore_ascii_case(known.as_bytes()));
        let refuse = || format!("expected {}, not {}", known.join(" or "), shown(word));
        place.ok_or_else(|| line.fault(word, refuse()))
    };
    choose(mark, &["%%MatrixMarket", "%MatrixMarket"])?;
    choose(object, &["matrix"])?;
    if field.eq_ignore_ascii_case(b"complex") {
        return Err(line.fault(field, "the field is complex, and only GF(2) can be read"));
    }
    let symmetries = [Symmetry::General, Symmetry::Symmetric, Symmetry::Skew];
    Ok(Banner {
        is_array: choose(layout, &["coordinate", "array"])? == 1,
        has_values: choose(field, &["pattern", "integer", "unsigned-integer", "real", "double"])?
            > 0,
        symmetry: symmetries[choose(symmetry, &["general", "symmetric", "skew-symmetric"])?],
    })
}

/// Files of quantum codes name their field in a comment: `% Field: GF(7)`.
fn refuse_other_field(line: Line) -> Result<()> {
    let mut words = line.text.split(|byte| b"%: \t".contains(byte)).filter(|word| !word.is_empty());
    let (Some(key), Some(field)) = (words.next(), words.next()) else { return Ok(()) };
    let name = field.to_ascii_uppercase();
    let is_binary = name.starts_with(b"GF(2)") || name.starts_with(b"GF(2^1)");
    if key.eq_ignore_ascii_case(b"field") && name.starts_with(b"GF(") && !is_binary {
        let cause = format!("the field is {}, and only GF(2) can be read", shown(field));
        return Err(line.fault(field, cause));
    }
    Ok(())
}

fn read_entries(
    source: &mut Source,
    banner: &Banner,
    entries: usize,
    mut matrix: Positions,
) -> Result<Matrix> {
    // Where the matrix cannot tell yet, the place and the line of each one.
    let mut unchecked = Vec::new();
    let mut ones = 0;
    for done in 0..entries {
        if !source.advance_past(b'%')? {
            return Err(source.ends_before(&format!("entry {} of {entries}", done + 1)));
        }
        let line = source.line();
        let [row, column, value] = if banner.has_values {
            line.exactly("a row, a column and a value")?
        } else {
            line.exactly("a row and a column").map(|[row, column]| [row, column, b"1"])?
        };
        let row = line.index(row, matrix.rows(), "row")?;
        let column = line.index(column, matrix.columns(), "column")?;
        if matrix.get(row, column) == Some(true) {
            return Err(twice(row, column).at(line.number, 0));
        }
        let added = place(&mut matrix, row, column, banner.symmetry, line, value)?;
        ones += added;
        if added > 0 && matrix.get(row, column).is_none() {
            let is_mirrored = added > 1 && row < column;
            let [row, column] = if is_mirrored { [column, row] } else { [row, column] };
            source.budget.push(&mut unchecked, [row, column, line.number].map(|at| at as u32))?;
        }
    }
    let matrix = matrix.finish()?;
    if matrix.count_ones() == ones {
        return Ok(matrix);
    }
    unchecked.sort_unstable();
    let repeats = unchecked.windows(2).filter(|pair| pair[0][..2] == pair[1][..2]);
    let first = repeats.map(|pair| pair[1].map(|at| at as usize)).min_by_key(|&[_, _, line]| line);
    Err(first.map_or_else(
        || Error::invalid("an entry is given twice"),
        |[row, column, line]| twice(row, column).at(line, 0),
    ))
}

fn twice(row: usize, column: usize) -> Error {
    Error::invalid(format!("row {}, column {} is given twice", row + 1, column + 1))
}

fn read_array(source: &mut Source, symmetry: Symmetry, matrix: &mut Positions) -> Result<()> {
    let rows = matrix.rows();
    let columns = matrix.columns();
    let top = |column| match symmetry {
        Symmetry::General => 0,
        Symmetry::Symmetric => column,
        Symmetry::Skew => column + 1,
    };
    let columns = 0..if rows == 0 { 0 } else { columns };
    let mut places = columns.flat_map(|c| (top(c)..rows).map(move |r| (r, c))).peekable();
    while places.peek().is_some() {
        let line = source.expect(b'%', "the last entry")?;
        for value in fields(line.text) {
            let (row, column) =
                places.next().ok_or_else(|| line.fault(value, "one entry too many"))?;
            place(matrix, row, column, symmetry, line, value)?;
        }
    }
    Ok(())
}

/// It tells how many ones that adds.
#[inline]
fn place(
    matrix: &mut Positions,
    row: usize,
    column: usize,
    symmetry: Symmetry,
    line: Line,
    value: &[u8],
) -> Result<usize> {
    if !bit_value(value).ok_or_else(|| line.not_a_bit(value))? {
        return Ok(0);
    }
    matrix.flip(row, column)?;
    if symmetry == Symmetry::General || row == column {
        return Ok(1);
    }
    matrix.flip(column, row).map(|()| 2)
}

pub(super) fn write(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "%%MatrixMarket matrix coordinate integer general\n% Field: GF(2)")?;
    writeln!(out, "{} {} {}", matrix.rows(), matrix.columns(), matrix.count_ones())?;
    matrix.ones().try_for_each(|(row, column)| writeln!(out, "{} {} 1", row + 1, column + 1))
}
