//! What one file can hold.

use crate::bits::BitVec;
use crate::matrix::Matrix;

/// A matrix, with what else its file holds and what the reader had to assume.
///
/// ```
/// use moonring::xor::{MatrixFile, Wanted};
///
/// let file = MatrixFile::read(&b"1\n0\n"[..], None, Wanted::Matrix, &moonring::Budget::new())?;
/// assert_eq!(file.matrix.to_string(), "0\n");
/// assert!(file.assumptions[0].starts_with("line 1 is taken as the size"));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MatrixFile {
    /// The matrix: of a system the left side, and of two factors the first.
    pub matrix: Matrix,
    /// The right-hand side of XOR clauses, or the line after the rows that a size line announces.
    pub side: Option<BitVec>,
    /// The second matrix under a size line `N M K`.
    pub factor: Option<Matrix>,
    /// Of a detector error model, a row for each observable, with the errors that flip it.
    pub observables: Option<Matrix>,
    /// What the reader decided without being told, each a sentence that says how to settle it.
    pub assumptions: Vec<String>,
}

impl MatrixFile {
    pub(super) fn of(matrix: Matrix) -> Self {
        Self { matrix, ..Self::default() }
    }
}

/// What a file is read for. It settles the few tiny files of bits that can be read in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// One matrix.
    Matrix,
    /// A matrix and its right-hand side.
    System,
    /// Two matrices to multiply.
    Factors,
    /// Right-hand sides for so many rows, one in each column. A single row is made a column.
    Sides(usize),
}
