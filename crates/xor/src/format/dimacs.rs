//! DIMACS XOR clauses: `x1 -2 0` says that the XOR of its literals is true.
//! So does `1+-2 0`, in the dialect XNF.
//!
//! Solvers pay little heed to the header, so real files often lack one or miscount. The clauses are
//! believed, and the disagreement is an assumption.

use std::io::{self, Write};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::contents::MatrixFile;
use super::source::{Line, Source, content_lines, fields};
use crate::bits::BitVec;
use crate::matrix::Matrix;
use crate::matrix::sparse::positions::Positions;
use crate::words::flip;

const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";

/// Whether a header or an XOR clause follows the comments, as it does not in `c1,c2` or `x1 x2`.
pub(super) fn is_likely(head: &[u8]) -> bool {
    let is_literals = |text: &[u8]| text.iter().all(|byte| b"-0123456789 \t".contains(byte));
    let starts = |word: &[u8]| content_lines(head).any(|line| fields(line).next() == Some(word));
    match content_lines(head).find(|line| line[0] != b'c') {
        Some([b'p', b' ' | b'\t', rest @ ..]) => rest.iter().any(u8::is_ascii_digit),
        Some([b'x', rest @ ..]) => is_literals(rest) && fields(rest).nth(1).is_some(),
        Some(_) => content_lines(head).skip(1).any(|line| line[0] == b'x' && line.ends_with(b" 0")),
        None => starts(b"c"),
    }
}

pub(super) fn read(source: &mut Source) -> Result<MatrixFile> {
    let first = source.expect(b'c', HEADER)?;
    let header = (first.first_byte() == Some(b'p')).then(|| header(first)).transpose()?;
    let (rows, columns) = header.unwrap_or_default();
    let mut system = System::new(rows, columns, source.budget)?;
    let mut has_line = header.is_none() || source.advance_past(b'c')?;
    // The files of SATLIB end with a line `%` and a stray 0.
    while has_line && source.line().text.trim_ascii() != b"%" {
        let line = source.line();
        fields(line.text).try_for_each(|field| system.take(line, field))?;
        has_line = source.advance_past(b'c')?;
    }
    if system.open.is_some() {
        return Err(source.ends_before("the 0 that closes its last clause"));
    }
    let clauses = system.done;
    let variables = system.variables;
    if header != Some((clauses, variables)) {
        let said = match header {
            Some(_) => format!("the header `p cnf {columns} {rows}` is taken to be wrong"),
            None => "there is no header".to_owned(),
        };
        let found = format!("{} in {}", counted(clauses, "clause"), counted(variables, "variable"));
        source.assumptions.push(format!(
            "{said}, and the file to be whole with {found}; if so, head it \
             `p cnf {variables} {clauses}`"
        ));
        system.resize(clauses, variables)?;
    }
    Ok(MatrixFile { side: Some(system.side), ..MatrixFile::of(system.matrix.finish()?) })
}

/// The clauses and the variables.
fn header(line: Line) -> Result<(usize, usize)> {
    let [_, kind, variables, clauses] = line.exactly(HEADER)?;
    if !["cnf", "xnf", "xcnf", "xor"].iter().any(|word| kind.eq_ignore_ascii_case(word.as_bytes()))
    {
        return Err(line.fault(kind, format!("expected {HEADER}")));
    }
    let variables = line.whole(variables, "the number of variables")?;
    Ok((line.whole(clauses, "the number of clauses")?, variables))
}

/// A clause that has begun and not ended. It may run over several lines.
enum Clause {
    Xor,
    /// An ordinary clause, with the line and column of its one literal, or of its one sum of them.
    Unit(usize, usize),
}

struct System<'a> {
    /// It may have room for more clauses and variables than there are.
    matrix: Positions<'a>,
    side: BitVec,
    done: usize,
    variables: usize,
    open: Option<Clause>,
}

impl<'a> System<'a> {
    fn new(clauses: usize, variables: usize, budget: &'a Budget) -> Result<Self> {
        let matrix = Positions::new(clauses, variables, 0, budget)?;
        let side = BitVec::zeros(clauses);
        Ok(Self { matrix, side, done: 0, variables, open: None })
    }

    fn resize(&mut self, rows: usize, columns: usize) -> Result<()> {
        self.matrix.resize(rows, columns)?;
        self.side = BitVec::from_words(rows, self.side.words());
        Ok(())
    }

    fn begin(&mut self, clause: Clause) -> Result<()> {
        if self.done == self.matrix.rows() {
            self.resize(self.done + self.done / 2 + 1, self.matrix.columns())?;
        }
        self.open = Some(clause);
        flip(self.side.words_mut(), self.done);
        Ok(())
    }

    fn take(&mut self, line: Line, field: &[u8]) -> Result<()> {
        const NOT_LINEAR: &str = "this is an ordinary clause; only XOR clauses, which start with \
                                  `x`, and clauses of one literal or one sum, such as `1+2`, \
                                  make a linear system";
        let literal = match (&self.open, field) {
            (None, [b'x', literal @ ..]) => self.begin(Clause::Xor).map(|()| literal)?,
            (None, [b'-' | b'1'..=b'9', ..]) => {
                let column = field.as_ptr().addr() - line.text.as_ptr().addr();
                self.begin(Clause::Unit(line.number, column)).map(|()| field)?
            }
            (None, _) => return Err(line.fault(field, "expected an XOR clause, such as `x1 -2 0`")),
            (_, [b'x', ..]) => return Err(line.fault(field, "the last clause has no closing 0")),
            (Some(Clause::Xor), _) | (_, b"0") => field,
            (&Some(Clause::Unit(line, column)), _) => {
                return Err(Error::invalid(NOT_LINEAR).at(line, column));
            }
        };
        match literal {
            b"" => {}
            b"0" => (self.done, self.open) = (self.done + 1, None),
            _ => literal.split(|&byte| byte == b'+').try_for_each(|term| self.add(line, term))?,
        }
        Ok(())
    }

    fn add(&mut self, line: Line, literal: &[u8]) -> Result<()> {
        let negated = literal.strip_prefix(b"-");
        let column = line.index(negated.unwrap_or(literal), Matrix::MAX_SIDE, "variable")?;
        if column >= self.matrix.columns() {
            let room = column.saturating_add(column / 2 + 1).min(Matrix::MAX_SIDE);
            self.resize(self.matrix.rows(), room)?;
        }
        self.variables = self.variables.max(column + 1);
        self.matrix.flip(self.done, column)?;
        if negated.is_some() {
            flip(self.side.words_mut(), self.done);
        }
        Ok(())
    }
}

/// The system in which the rows add up to `side`, or else to 0.
pub(super) fn write(matrix: &Matrix, side: Option<&BitVec>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", matrix.columns(), matrix.rows())?;
    for row in 0..matrix.rows() {
        let mut ones = matrix.ones_in(row);
        let sign = if side.is_some_and(|side| side.get(row)) { "" } else { "-" };
        match ones.next() {
            Some(first) => write!(out, "x{sign}{} ", first + 1)?,
            // Not every solver takes a clause with no literal, so this has a variable twice.
            None if matrix.columns() > 0 => write!(out, "x{sign}1 1 ")?,
            None => write!(out, "x")?,
        }
        ones.try_for_each(|column| write!(out, "{} ", column + 1))?;
        writeln!(out, "0")?;
    }
    Ok(())
}
