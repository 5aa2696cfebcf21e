//! What one file can hold.

use moonring_core::error::{Error, Result};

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
    /// Of a detector error model, the probability of each error.
    pub probabilities: Option<Vec<f64>>,
    /// Whether the rows were Pauli strings, and so are what [`Code::pauli`](crate::Code::pauli) takes.
    pub is_pauli: bool,
    /// What the reader decided without being told, each a sentence that says how to settle it.
    pub assumptions: Vec<String>,
}

impl MatrixFile {
    pub(super) fn of(matrix: Matrix) -> Self {
        Self { matrix, ..Self::default() }
    }

    /// The file, unless its reader had to assume something.
    ///
    /// # Errors
    /// The assumptions, if there are any.
    pub fn settled(self) -> Result<Self> {
        if self.assumptions.is_empty() {
            return Ok(self);
        }
        Err(Error::invalid(self.assumptions.join(". Also, ")))
    }

    /// What to tell someone who decodes this file by the count of its errors.
    #[doc(hidden)]
    #[must_use]
    pub fn caution_for_fewest(&self) -> Option<&'static str> {
        const CAUTION: &str = "the fewest errors need not be the likeliest: the probabilities of \
                               this model are ignored";
        self.observables.as_ref().map(|_| CAUTION)
    }

    /// What the right-hand sides of this file's matrix are read as.
    #[doc(hidden)]
    #[must_use]
    pub fn wanted_sides(&self) -> Wanted {
        let rows = self.matrix.rows();
        if self.observables.is_some() { Wanted::Syndromes(rows) } else { Wanted::Sides(rows) }
    }
}

/// What a file is read for. It settles the few tiny files of bits that can be read in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// One matrix.
    Matrix,
    /// One matrix, which must be square.
    Square,
    /// A matrix and its right-hand side.
    System,
    /// Two matrices to multiply.
    Factors,
    /// Right-hand sides for so many rows, which come back as columns. The file has one in each
    /// column, or a single one as its row; in Stim's formats it has one in each row.
    Sides(usize),
    /// Likewise for the detectors of an error model, where the file may have them either way.
    Syndromes(usize),
    /// Shots of so many bits, one in each row, as they come back.
    Shots(usize),
}

impl Wanted {
    /// How many bits each right-hand side has.
    pub(super) fn side_len(self) -> Option<usize> {
        match self {
            Self::Sides(len) | Self::Syndromes(len) | Self::Shots(len) => Some(len),
            _ => None,
        }
    }
}
