//! Matrices from and to bytes, words, vectors and lists of positions.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

use super::Matrix;
use crate::bits::BitVec;
use crate::bytes::{pack, unpack};
use crate::kernel::aligned::BITS;
use crate::words::{clear_past, highest, ones};

impl Matrix {
    /// From a byte for each entry, row after row.
    ///
    /// # Errors
    /// If there are not `rows * columns` bytes, or one is not 0 or 1, or as for [`Self::zeros`].
    ///
    /// ```
    /// let matrix = moonring::xor::Matrix::from_bytes(2, 3, &[1, 1, 0, 0, 0, 1])?;
    /// assert_eq!(matrix.to_string(), "110\n001\n");
    /// assert_eq!(matrix.to_bytes(), [1, 1, 0, 0, 0, 1]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_bytes(rows: usize, columns: usize, bytes: &[u8]) -> Result<Self> {
        expect_len((rows, columns), columns, bytes.len(), "bytes")?;
        Self::from_strided_bytes(rows, columns, bytes, 0, [columns as isize, 1])
    }

    /// From a byte for each entry, that of row `r` and column `c` being at
    /// `start + r * strides[0] + c * strides[1]`. It is quickest where either stride is 1.
    ///
    /// # Errors
    /// If an entry is outside `bytes`, or is not 0 or 1, or as for [`Self::zeros`].
    ///
    /// ```
    /// let by_columns = [1, 0, 1, 0, 0, 1];
    /// let matrix = moonring::xor::Matrix::from_strided_bytes(2, 3, &by_columns, 0, [1, 2])?;
    /// assert_eq!(matrix.to_string(), "110\n001\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_strided_bytes(
        rows: usize,
        columns: usize,
        bytes: &[u8],
        start: usize,
        strides: [isize; 2],
    ) -> Result<Self> {
        let zeros = Self::zeros(rows, columns)?;
        if rows == 0 || columns == 0 {
            return Ok(zeros);
        }
        let [down, across] = strides;
        let offset = |row: usize, column: usize| {
            start as i128 + row as i128 * down as i128 + column as i128 * across as i128
        };
        let corners = [(0, 0), (rows - 1, 0), (0, columns - 1), (rows - 1, columns - 1)];
        if !corners.iter().all(|&(r, c)| (0..bytes.len() as i128).contains(&offset(r, c))) {
            return Err(Error::invalid("the strides lead outside the bytes"));
        }
        let matrix = if down == 1 && across != 1 && rows >= 64 {
            let turned = Self::zeros(columns, rows)?.packed(bytes, start, [across, down]);
            turned.map(|turned| turned.transpose(&Budget::new())).transpose()?
        } else {
            zeros.packed(bytes, start, strides)
        };
        matrix.ok_or_else(|| {
            let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            let mut entries = places.map(|(r, c)| (r, c, bytes[offset(r, c) as usize]));
            let (row, column, value) = entries.find(|entry| entry.2 > 1).unwrap_or_default();
            Error::invalid(format!("the entry at ({row}, {column}) is {value}, not 0 or 1"))
        })
    }

    /// Nothing if some byte is not 0 or 1.
    fn packed(mut self, bytes: &[u8], start: usize, [down, across]: [isize; 2]) -> Option<Self> {
        let (mut words, mut gathered) = (vec![0; self.words_per_row()], Vec::new());
        for row in 0..self.rows {
            let first = start.wrapping_add_signed(row as isize * down);
            let entries = if across == 1 {
                &bytes[first..][..self.columns]
            } else {
                let entry = |column| bytes[first.wrapping_add_signed(column as isize * across)];
                gathered.clear();
                gathered.extend((0..self.columns).map(entry));
                &gathered
            };
            pack(entries, 0, &mut words).then(|| self.write_row(row, &words))?;
        }
        Some(self)
    }

    /// A byte for each entry, row after row.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.rows * self.columns];
        let mut words = vec![0; self.words_per_row()];
        for (row, bytes) in bytes.chunks_exact_mut(self.columns.max(1)).enumerate() {
            self.read_row(row, &mut words);
            unpack(&words, 0, bytes);
        }
        bytes
    }

    /// From `columns.div_ceil(64)` words for each row, the first column in the lowest bit. Bits
    /// past the last column are ignored.
    ///
    /// # Errors
    /// If there are more or fewer words, or as for [`Self::zeros`].
    ///
    /// ```
    /// let matrix = moonring::xor::Matrix::from_words(2, 3, &[0b011, 0b100])?;
    /// assert_eq!(matrix.to_string(), "110\n001\n");
    /// assert_eq!(matrix.to_words(), [0b011, 0b100]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_words(rows: usize, columns: usize, words: &[u64]) -> Result<Self> {
        expect_len((rows, columns), columns.div_ceil(64), words.len(), "words")?;
        let mut matrix = Self::zeros(rows, columns)?;
        let mut clean = vec![0; matrix.words_per_row()];
        for (row, words) in words.chunks_exact(clean.len().max(1)).enumerate() {
            clean.copy_from_slice(words);
            clear_past(&mut clean, columns);
            matrix.write_row(row, &clean);
        }
        Ok(matrix)
    }

    /// The words that [`Self::from_words`] takes.
    #[must_use]
    pub fn to_words(&self) -> Vec<u64> {
        let mut words = vec![0; self.rows * self.words_per_row()];
        let rows = words.chunks_exact_mut(self.words_per_row().max(1));
        rows.enumerate().for_each(|(row, words)| self.read_row(row, words));
        words
    }

    /// From its rows. Shorter ones count as followed by zeros.
    ///
    /// # Errors
    /// If a row has a one past the last column, or as for [`Self::zeros`].
    ///
    /// ```
    /// let matrix = moonring::xor::Matrix::from_rows(3, &["11".parse()?, 4.into()])?;
    /// assert_eq!(matrix.to_string(), "110\n001\n");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_rows(columns: usize, rows: &[BitVec]) -> Result<Self> {
        let mut matrix = Self::zeros(rows.len(), columns)?;
        let mut words = Vec::new();
        for (row, bits) in rows.iter().enumerate() {
            if let Some(last) = highest(bits.words()) {
                matrix.expect_inside(row, last)?;
                bits.words().clone_into(&mut words);
                words.resize(matrix.words_per_row(), 0);
                matrix.write_row(row, &words);
            }
        }
        Ok(matrix)
    }

    /// From the (row, column) of each one. A position given twice cancels.
    ///
    /// # Errors
    /// If a position is outside the matrix, or as for [`Self::zeros`].
    ///
    /// ```
    /// let matrix = moonring::xor::Matrix::from_positions(2, 3, [(1, 2), (0, 0)])?;
    /// assert_eq!(matrix.ones().collect::<Vec<_>>(), [(0, 0), (1, 2)]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn from_positions(
        rows: usize,
        columns: usize,
        ones: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        let mut matrix = Self::zeros(rows, columns)?;
        for (row, column) in ones {
            matrix.expect_inside(row, column)?;
            matrix.flip(row, column);
        }
        Ok(matrix)
    }

    /// The (row, column) of each one, in reading order.
    pub fn ones(&self) -> impl Iterator<Item = (usize, usize)> {
        let rows = if self.columns == 0 { 0 } else { self.rows };
        (0..rows).flat_map(|row| self.ones_in(row).map(move |column| (row, column)))
    }

    pub(crate) fn ones_in(&self, row: usize) -> impl Iterator<Item = usize> {
        let part = move |index| ones(self.strip(index).row(row)).map(move |at| index * BITS + at);
        (0..self.strip_count()).flat_map(part)
    }

    #[inline]
    fn expect_inside(&self, row: usize, column: usize) -> Result<()> {
        if row < self.rows && column < self.columns {
            return Ok(());
        }
        Err(Error::invalid(format!("({row}, {column}) is outside a {} matrix", self.shape())))
    }
}

fn expect_len(shape: (usize, usize), per_row: usize, len: usize, units: &str) -> Result<()> {
    let ((rows, columns), needed) = (shape, shape.0 as u128 * per_row as u128);
    if needed == len as u128 {
        return Ok(());
    }
    Err(Error::invalid(format!("a {rows} x {columns} matrix takes {needed} {units}, not {len}")))
}
