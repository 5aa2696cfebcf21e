//! The alist format of sparse codes, which lists the ones twice: by column, then by row.

use std::io::{self, Write};

use moonring_core::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::source::{Line, Source, content_lines, fields, whole};
use crate::matrix::Matrix;
use crate::matrix::sparse::positions::Positions;

/// Whether a file starts as an alist does, and as no rows of bits under a size line can.
pub(super) fn is_likely(head: &[u8]) -> bool {
    let lines: Vec<_> = content_lines(head).take(5).collect();
    let pair = |at: usize| {
        let numbers = fields(lines.get(at)?).take(3).map(whole).collect::<Option<Vec<_>>>()?;
        <[usize; 2]>::try_from(numbers).ok()
    };
    let (Some(size), Some(largest), [_, _, weights @ ..]) = (pair(0), pair(1), &lines[..]) else {
        return false;
    };
    let counts: Vec<_> = weights.iter().map(|line| fields(line).count()).collect();
    let expected: Vec<_> = size.into_iter().filter(|&count| count > 0).collect();
    let fits = lines.len() > 4 && counts.starts_with(&expected) && counts != [2; 3];
    let is_square = size == [2, 2] && lines.len() > 4;
    let is_heavy = largest.iter().any(|&weight| weight > 1) && counts.iter().any(|&n| n != 2);
    fits || is_square || is_heavy || counts.first().is_some_and(|&count| count > 1000)
}

/// The last line of an alist that we write with more rows than columns.
const COLUMNS_FIRST: &str = "# columns first";

/// Checks seldom outnumber their bits, so unless it `is_settled` such a file may give its rows first.
pub(super) fn read(source: &mut Source, mut is_settled: bool) -> Result<Matrix> {
    let what = "the numbers of columns and of rows";
    let [columns, rows] = source.expect(b'#', what)?.numbers(what)?;
    let mut ones = Positions::new(rows, columns, 0, source.budget)?;
    let what = "the largest weights of a column and of a row";
    let [tallest, widest] = source.expect(b'#', what)?.numbers(what)?;
    let heights = weights(source, "column", columns, tallest.min(rows), source.budget)?;
    let widths = weights(source, "row", rows, widest.min(columns), source.budget)?;
    let weights_line = source.line().number;

    let mut list = Vec::new();
    for (column, &weight) in heights.iter().enumerate() {
        Half { noun: "column", member: "row", members: rows }
            .read_list(source, column, weight, &mut list)?;
        list.iter().try_for_each(|&row| ones.flip(row, column))?;
    }
    let matrix = ones.finish()?;
    for (row, &weight) in widths.iter().enumerate() {
        Half { noun: "row", member: "column", members: columns }
            .read_list(source, row, weight, &mut list)?;
        if !matrix.ones_in(row).eq(list.iter().copied()) {
            let line = if weight == 0 { weights_line } else { source.line().number };
            return Err(disagreement(&matrix, row, &list).at(line, 0));
        }
    }
    while source.advance()? {
        let line = source.line();
        is_settled |= line.text.trim_ascii() == COLUMNS_FIRST.as_bytes();
        if line.first_byte() != Some(b'#') && indices(line).next().is_some() {
            return Err(line.fault(line.text, "this line comes after the last row's list"));
        }
    }
    if rows > columns && !is_settled {
        source.assumptions.push(format!(
            "this alist is taken as {rows} rows of {columns} columns, though some programs write \
             the rows first; name the format `alist` if so, or `alist-rows` for {columns} rows"
        ));
    }
    Ok(matrix)
}

fn weights(
    source: &mut Source,
    noun: &str,
    count: usize,
    largest: usize,
    budget: &Budget,
) -> Result<Vec<u32>> {
    let mut weights = Vec::new();
    if count == 0 {
        return Ok(weights);
    }
    let line = source.expect(b'#', &format!("the weight of each {noun}"))?;
    for field in fields(line.text) {
        let weight = line.whole(field, "a weight")?;
        if weight > largest {
            let cause = format!("a {noun} of this alist has a weight of at most {largest}");
            return Err(line.fault(field, cause));
        }
        budget.push(&mut weights, weight as u32)?;
    }
    if weights.len() != count {
        let found = counted(weights.len(), "weight");
        let count = counted(count, noun);
        return Err(line.fault(line.end(), format!("{found}, but this alist has {count}")));
    }
    Ok(weights)
}

/// The fields that are not padding.
fn indices(line: Line<'_>) -> impl Iterator<Item = &[u8]> {
    fields(line.text).filter(|field| field != b"0")
}

/// An empty list may be a blank line, a line of padding, or no line at all.
fn advance_to_list(source: &mut Source) -> Result<bool> {
    while source.advance_past(b'#')? {
        if indices(source.line()).next().is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The lists of the columns, or those of the rows.
struct Half {
    /// What has a list.
    noun: &'static str,
    /// What a list holds, and how many of those there are.
    member: &'static str,
    members: usize,
}

impl Half {
    /// Reads the sorted `list` of the column or row `at`.
    fn read_list(
        self,
        source: &mut Source,
        at: usize,
        weight: u32,
        list: &mut Vec<usize>,
    ) -> Result<()> {
        let Self { noun, member, members } = self;
        list.clear();
        if weight == 0 {
            return Ok(());
        }
        if !advance_to_list(source)? {
            return Err(source.ends_before(&format!("the list of {noun} {}", at + 1)));
        }
        let line = source.line();
        for field in indices(line) {
            list.push(line.index(field, members, member)?);
        }
        list.sort_unstable();
        let cause = match list.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => format!("{member} {} twice", pair[0] + 1),
            None if list.len() == weight as usize => return Ok(()),
            None => format!("{}, but its weight is {weight}", counted(list.len(), member)),
        };
        Err(line.fault(line.text, format!("{noun} {} lists {cause}", at + 1)))
    }
}

fn disagreement(matrix: &Matrix, row: usize, list: &[usize]) -> Error {
    let unlisted = || matrix.ones_in(row).find(|column| list.binary_search(column).is_err());
    let extra = list.iter().copied().find(|&column| !matrix.get(row, column));
    let column = format!("column {}", extra.or_else(unlisted).unwrap_or(0) + 1);
    let row = format!("row {}", row + 1);
    let (with, without) = if extra.is_some() { (row, column) } else { (column, row) };
    Error::invalid(format!(
        "the two halves disagree: {with} lists {without}, but {without} does not list {with}"
    ))
}

pub(super) fn write(matrix: &Matrix, transpose: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    let halves = [transpose, matrix];
    let weights = |half| (0..Matrix::rows(half)).map(move |row| half.ones_in(row).count());
    let largest = halves.map(|half| weights(half).max().unwrap_or(0));
    write_line(out, [matrix.columns(), matrix.rows()])?;
    write_line(out, largest)?;
    halves.into_iter().try_for_each(|half| write_line(out, weights(half)))?;
    for (half, largest) in halves.into_iter().zip(largest) {
        for row in 0..half.rows() {
            let list = half.ones_in(row).map(|at| at + 1).chain(std::iter::repeat(0));
            write_line(out, list.take(largest.max(1)))?;
        }
    }
    Ok(())
}

/// Marks what [`read`] would ask about. The mark comes last, where other readers have stopped.
pub(super) fn write_mark(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    if matrix.rows() > matrix.columns() { writeln!(out, "{COLUMNS_FIRST}") } else { Ok(()) }
}

fn write_line(out: &mut dyn Write, numbers: impl IntoIterator<Item = usize>) -> io::Result<()> {
    for (at, number) in numbers.into_iter().enumerate() {
        write!(out, "{}{number}", if at == 0 { "" } else { " " })?;
    }
    writeln!(out)
}
