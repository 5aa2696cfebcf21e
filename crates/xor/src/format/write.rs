//! Writing a matrix in any format.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use moonring_core::file::Inputs;

use super::output::MatrixOutput;
use super::{Format, alist, b8, bits, dimacs, mtx, npy, npz, pauli, pbm};
use crate::bits::BitVec;
use crate::matrix::Matrix;

impl Matrix {
    /// Writes the matrix so that [`MatrixFile::read`](crate::MatrixFile::read) gives it back.
    ///
    /// # Errors
    /// If `output` fails, the format is [`Format::Dem`], or there is no memory for the transpose
    /// that an alist needs.
    ///
    /// ```
    /// use moonring::xor::{Format, Matrix};
    ///
    /// let mut file = Vec::new();
    /// Matrix::identity(2)?.write(&mut file, Format::Dimacs)?;
    /// assert_eq!(file, b"p cnf 2 2\nx-1 0\nx-2 0\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn write(&self, output: impl Write, format: Format) -> io::Result<()> {
        self.write_system(None, output, format)
    }

    /// [`Self::write`] with a right-hand side, which only bits and DIMACS can hold.
    #[doc(hidden)]
    pub fn write_system(
        &self,
        side: Option<&BitVec>,
        output: impl Write,
        format: Format,
    ) -> io::Result<()> {
        let out = &mut BufWriter::with_capacity(1 << 16, output);
        let transpose = || self.transpose(&Budget::new()).map_err(io::Error::other);
        match (format, side) {
            (Format::Bits, Some(side)) => bits::write_system(self, side, out),
            (Format::Dimacs, _) => dimacs::write(self, side, out),
            (_, Some(_)) => Err(io::Error::other("this format holds no right-hand side")),
            (Format::Bits, _) => bits::write(self, out),
            (Format::Csv | Format::Tsv, _) => {
                let separator = if format == Format::Csv { b',' } else { b'\t' };
                bits::write_separated(self, separator, b"\n", out).and_then(|()| writeln!(out))
            }
            (Format::Json, _) if self.rows() == 0 => writeln!(out, "[]"),
            (Format::Json, _) => {
                write!(out, "[[")?;
                bits::write_separated(self, b',', b"],\n [", out).and_then(|()| writeln!(out, "]]"))
            }
            (Format::Pbm, _) => pbm::write(self, out),
            (Format::Mtx, _) => mtx::write(self, out),
            (Format::Alist, _) => {
                alist::write(self, &transpose()?, out).and_then(|()| alist::write_mark(self, out))
            }
            (Format::AlistRows, _) => alist::write(&transpose()?, self, out),
            (Format::Npy, _) => npy::write(self, out),
            (Format::Npz, _) => npz::write(self, out),
            (Format::Dem, _) => {
                Err(io::Error::other("a matrix has no probabilities for a `dem` file"))
            }
            (Format::Stim01, _) => bits::write_lines(self, out),
            (Format::Pauli, _) => pauli::write(self, out),
            (Format::B8, _) => b8::write(self, out),
        }?;
        out.flush()
    }

    /// Writes a file whole or not at all: in `format`, or the one that its name ends in, or bits.
    /// A name that ends in `.gz` gets it compressed.
    ///
    /// # Errors
    /// If the name promises another format, a file of another kind is there, the budget runs out,
    /// or as for [`Self::write`].
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        format: Option<Format>,
        budget: &Budget,
    ) -> Result<()> {
        MatrixOutput::claim(path.as_ref(), format, &Inputs::default())?.write(self, None, budget)
    }
}

/// Each row on a line, with no size line.
impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        bits::write_rows(self, b"\n", b"\n", |text| f.write_str(&String::from_utf8_lossy(text)))
    }
}
