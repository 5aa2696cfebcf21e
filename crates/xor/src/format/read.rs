//! Telling a file's format, and reading it.

use std::io::Read;
use std::str::FromStr;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::counted;

use super::contents::{MatrixFile, Wanted};
use super::source::{Source, content_lines, fields, sniff};
use super::{Format, alist, bits, dem, dimacs, mtx, npy, npz, pbm};
use crate::bits::BitVec;
use crate::matrix::Matrix;

impl MatrixFile {
    /// Reads a file in `format`, or in the one detected.
    ///
    /// # Errors
    /// If the input is malformed or cannot be read, right-hand sides have the wrong length, or the
    /// budget runs out.
    pub fn read(
        mut input: impl Read,
        format: Option<Format>,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Self> {
        let mut file = read(&mut input, format, wanted, budget)?;
        let Wanted::Sides(rows) = wanted else { return Ok(file) };
        match (file.matrix.rows(), file.matrix.columns()) {
            (len, _) if len == rows => {}
            (1, len) if len == rows => file.matrix = file.matrix.transpose(budget)?,
            _ => {
                let is_turned = file.matrix.columns() == rows;
                let hint = if is_turned { "; each side is a column, so transpose it" } else { "" };
                let (shape, rows) = (file.matrix.shape(), counted(rows, "row"));
                let cause =
                    format!("the right-hand side is {shape}, but the matrix has {rows}{hint}");
                return Err(Error::invalid(cause));
            }
        }
        Ok(file)
    }
}

fn read(
    input: &mut dyn Read,
    format: Option<Format>,
    wanted: Wanted,
    budget: &Budget,
) -> Result<MatrixFile> {
    let (magic, mut input) = sniff(input)?;
    let binary = [(npy::MAGIC, Format::Npy), (npz::MAGIC, Format::Npz)];
    let marked = binary.iter().find(|(mark, _)| magic.starts_with(mark)).map(|known| known.1);
    match format.or(marked) {
        Some(Format::Npy) => return npy::read(&mut input, budget).map(MatrixFile::of),
        Some(Format::Npz) => return npz::read(&mut input, budget).map(MatrixFile::of),
        _ => {}
    }
    let mut source = Source::new(input, budget)?;
    let format = format.unwrap_or(detect(source.head()?));
    if format != Format::Pbm {
        source.refuse_binary()?;
    }
    let file = match format {
        Format::Pbm => MatrixFile::of(pbm::read(&mut source)?),
        Format::Mtx => MatrixFile::of(mtx::read(&mut source)?),
        Format::Alist => MatrixFile::of(alist::read(&mut source)?),
        Format::Dimacs => dimacs::read(&mut source)?,
        Format::Dem => dem::read(&mut source)?,
        _ => bits::read(&mut source, wanted)?,
    };
    Ok(MatrixFile { assumptions: source.assumptions, ..file })
}

fn detect(head: &[u8]) -> Format {
    let first = content_lines(head).next().and_then(|line| fields(line).next());
    match first.unwrap_or_default() {
        [b'P', b'1'..=b'7'] | [b'P', b'1'..=b'7', b'#', ..] => Format::Pbm,
        [b'%', ..] => Format::Mtx,
        _ if dimacs::is_likely(head) => Format::Dimacs,
        _ if dem::is_likely(head) => Format::Dem,
        _ if alist::is_likely(head) => Format::Alist,
        _ => Format::Bits,
    }
}

impl Matrix {
    /// Reads a matrix in `format`, or in the one detected. Of a system it gives the left side, and
    /// of two factors the first. [`MatrixFile::read`] also tells what it had to assume.
    ///
    /// # Errors
    /// If the input is malformed or cannot be read, or the budget runs out.
    ///
    /// ```
    /// let file = "%%MatrixMarket matrix coordinate pattern general\n2 3 1\n2 3\n";
    /// let matrix = moonring::xor::Matrix::read(file.as_bytes(), None, &moonring::Budget::new())?;
    /// assert_eq!(matrix.to_string(), "000\n001\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn read(input: impl Read, format: Option<Format>, budget: &Budget) -> Result<Self> {
        Ok(MatrixFile::read(input, format, Wanted::Matrix, budget)?.matrix)
    }

    /// Reads a matrix with the right-hand side that its file holds, if any: that of XOR clauses, or
    /// the one line after the rows that a size line announces.
    ///
    /// # Errors
    /// As for [`Self::read`].
    ///
    /// ```
    /// let file = "p cnf 2 2\nx1 2 0\nx-2 0\n".as_bytes();
    /// let (matrix, side) = moonring::xor::Matrix::read_system(file, None, &moonring::Budget::new())?;
    /// assert_eq!((matrix, side), ("11\n01".parse()?, Some("10".parse()?)));
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn read_system(
        input: impl Read,
        format: Option<Format>,
        budget: &Budget,
    ) -> Result<(Self, Option<BitVec>)> {
        MatrixFile::read(input, format, Wanted::System, budget).map(|file| (file.matrix, file.side))
    }

    /// Reads a matrix, and the second one that follows it under a size line `N M K`, if any.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn read_factors(
        input: impl Read,
        format: Option<Format>,
        budget: &Budget,
    ) -> Result<(Self, Option<Self>)> {
        MatrixFile::read(input, format, Wanted::Factors, budget)
            .map(|file| (file.matrix, file.factor))
    }

    /// Reads right-hand sides for this matrix, as [`Self::solve_many`] takes them. The file holds
    /// one side in each column, or a single side as its only row.
    ///
    /// # Errors
    /// If their length is not this matrix's number of rows, or as for [`Self::read`].
    pub fn read_sides(
        &self,
        input: impl Read,
        format: Option<Format>,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(MatrixFile::read(input, format, Wanted::Sides(self.rows()), budget)?.matrix)
    }
}

impl FromStr for Matrix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes(), None, &Budget::new())
    }
}
