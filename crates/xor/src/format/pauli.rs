//! Pauli strings, one to a line: `XZZXI`, or `+XZZX_` as Stim prints them. Signs are dropped.

use std::io::{self, Write};

use moonring_core::error::Result;
use moonring_core::text::counted;

use super::contents::MatrixFile;
use super::source::{Source, content_lines, shown};
use crate::lists::Lists;
use crate::matrix::Matrix;

/// The letters of a line, with neither its sign, nor its comment, nor what separates them.
fn letters(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let line = line[..memchr::memchr(b'#', line).unwrap_or(line.len())].trim_ascii();
    let line = match line {
        [b'+' | b'-', b'i', rest @ ..] | [b'+' | b'-', rest @ ..] => rest,
        _ => line,
    };
    line.chunks(1).filter(|letter| !b" \t,\"'".contains(&letter[0]))
}

/// The X part and the Z part.
fn parts(letter: u8) -> Option<[bool; 2]> {
    match letter.to_ascii_uppercase() {
        b'I' | b'_' | b'.' => Some([false, false]),
        b'X' => Some([true, false]),
        b'Y' => Some([true, true]),
        b'Z' => Some([false, true]),
        _ => None,
    }
}

/// The second line counts too, since `X,Y,Z` may be the header of rows of bits.
pub(super) fn is_likely(head: &[u8]) -> bool {
    let mut lines = content_lines(head).take(2).map(letters);
    let is_whole = lines.next().is_some_and(|mut first| first.all(|it| parts(it[0]).is_some()));
    is_whole
        && content_lines(head)
            .take(2)
            .all(|line| letters(line).next().is_some_and(|it| parts(it[0]).is_some()))
}

pub(super) fn read(source: &mut Source) -> Result<MatrixFile> {
    let mut rows = Lists::new();
    let mut qubits = None;
    let mut halves = [Vec::new(), Vec::new()];
    while source.advance_past(b'#')? {
        let line = source.line();
        let mut count = 0;
        for letter in letters(line.text) {
            let refuse = || line.fault(letter, format!("{} is not I, X, Y or Z", shown(letter)));
            for (half, is_there) in halves.iter_mut().zip(parts(letter[0]).ok_or_else(refuse)?) {
                if is_there {
                    source.budget.push(half, count as u32)?;
                }
            }
            count += 1;
        }
        let first = *qubits.get_or_insert(count);
        if count != first {
            let cause = format!("{}, but the first string has {first}", counted(count, "qubit"));
            return Err(line.fault(line.end(), cause));
        }
        let [x, z] = &mut halves;
        rows.push(x.drain(..).chain(z.drain(..).map(|qubit| qubit + count as u32)), source.budget)?;
    }
    let matrix = Matrix::from_lists(rows, 2 * qubits.unwrap_or(0), source.budget)?;
    Ok(MatrixFile { is_pauli: true, ..MatrixFile::of(matrix) })
}

pub(super) fn write(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    if !matrix.columns().is_multiple_of(2) {
        return Err(io::Error::other("Pauli strings need an even number of columns"));
    }
    let qubits = matrix.columns() / 2;
    for row in 0..matrix.rows() {
        let has = |column| usize::from(matrix.get(row, column));
        let letters = (0..qubits).map(|qubit| b"IXZY"[has(qubit) + 2 * has(qubits + qubit)]);
        out.write_all(&letters.chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(())
}
