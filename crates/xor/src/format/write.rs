//! Writing a matrix in any format.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use super::{Format, alist, bits, dimacs, mtx, npy, npz, pbm};
use crate::matrix::Matrix;

impl Matrix {
    /// Writes the matrix so that [`Self::read`] gives it back.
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
        let out = &mut BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Bits => bits::write(self, out),
            Format::Pbm => pbm::write(self, out),
            Format::Mtx => mtx::write(self, out),
            Format::Alist => {
                let transpose = self.transpose(&Budget::new()).map_err(io::Error::other)?;
                alist::write(self, &transpose, out)
            }
            Format::Dimacs => dimacs::write(self, out),
            Format::Npy => npy::write(self, out),
            Format::Npz => npz::write(self, out),
            Format::Dem => Err(io::Error::other("a matrix has no probabilities for a `dem` file")),
        }?;
        out.flush()
    }

    /// Writes a file whole or not at all: in `format`, or the one that its extension names, or bits.
    ///
    /// # Errors
    /// As for [`Self::write`].
    pub fn save(&self, path: impl AsRef<Path>, format: Option<Format>) -> Result<()> {
        self.save_within(path, format, &Budget::new())
    }

    /// [`Self::save`], which leaves the file as it was if the budget runs out.
    ///
    /// # Errors
    /// As for [`Self::write`], and if the budget runs out.
    pub fn save_within(
        &self,
        path: impl AsRef<Path>,
        format: Option<Format>,
        budget: &Budget,
    ) -> Result<()> {
        let format = format.or_else(|| Format::of_path(&path)).unwrap_or(Format::Bits);
        moonring_core::file::write_within(path.as_ref(), budget, |file| self.write(file, format))
    }
}

/// Each row on a line, with no size line.
impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        bits::write_rows(self, b"\n", b"\n", |text| f.write_str(&String::from_utf8_lossy(text)))
    }
}
