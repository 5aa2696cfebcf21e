//! Matrices as people save them. Every reader streams, within the budget.

mod alist;
pub mod bits;
mod brackets;
pub mod contents;
mod dem;
mod dimacs;
mod header;
mod mtx;
mod npy;
mod npz;
pub mod numbers;
mod pbm;
mod read;
mod row;
mod source;
mod write;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use moonring_core::error::{Error, Result};
use moonring_core::text::quoted;

/// A way to save a matrix. It parses from, and prints as, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A row of `0`s and `1`s on each line, joined or separated, perhaps under a size line.
    Bits,
    /// A Netpbm bitmap: P1 or P4 is read, and P4 written.
    Pbm,
    /// Matrix Market.
    Mtx,
    /// The alist format of sparse codes.
    Alist,
    /// DIMACS XOR clauses. A matrix is written as the system in which every row adds up to 0.
    Dimacs,
    /// An array as `numpy.save` writes it.
    Npy,
    /// A sparse matrix as `scipy.sparse.save_npz` writes it; or one array, from `numpy.savez`.
    Npz,
    /// Stim's detector error model, with a row for each detector and a column for each error. It
    /// is only read, since a matrix has no probabilities.
    Dem,
}

impl Format {
    #[doc(hidden)]
    pub const ALL: [Self; 8] = [
        Self::Bits,
        Self::Pbm,
        Self::Mtx,
        Self::Alist,
        Self::Dimacs,
        Self::Npy,
        Self::Npz,
        Self::Dem,
    ];

    /// `bits`, `pbm`, `mtx`, `alist`, `dimacs`, `npy`, `npz` or `dem`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Bits => "bits",
            Self::Pbm => "pbm",
            Self::Mtx => "mtx",
            Self::Alist => "alist",
            Self::Dimacs => "dimacs",
            Self::Npy => "npy",
            Self::Npz => "npz",
            Self::Dem => "dem",
        }
    }

    /// The format that a file's extension names: a format's own name, `mm`, `cnf` or `xnf`.
    #[must_use]
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "mm" => Some(Self::Mtx),
            "cnf" | "xnf" => Some(Self::Dimacs),
            name => name.parse().ok(),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|format| name.eq_ignore_ascii_case(format.name())).ok_or_else(
            || {
                let known = Self::ALL.map(Self::name).join(", ");
                Error::invalid(format!("{} is not a format; they are {known}", quoted(name)))
            },
        )
    }
}
