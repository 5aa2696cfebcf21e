//! Matrices as people save them. Every reader streams, within the budget.

mod alist;
mod b8;
pub(crate) mod bits;
mod brackets;
pub(crate) mod contents;
mod dem;
mod dimacs;
mod header;
mod mtx;
mod npy;
mod npz;
pub(crate) mod numbers;
pub(crate) mod output;
mod pauli;
mod pbm;
pub(crate) mod probabilities;
mod read;
mod row;
mod sides;
mod source;
mod thousands;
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
    /// Rows with commas between the entries, and no size line.
    Csv,
    /// Likewise with tabs.
    Tsv,
    /// A list of lists.
    Json,
    /// A Netpbm bitmap: P1 or P4 is read, and P4 written.
    Pbm,
    /// Matrix Market.
    Mtx,
    /// The alist format of sparse codes, which gives the columns first.
    Alist,
    /// An alist that gives the rows first, as some programs write it.
    AlistRows,
    /// DIMACS XOR clauses. A matrix is written as the system in which every row adds up to 0.
    Dimacs,
    /// An array as `numpy.save` writes it.
    Npy,
    /// A sparse matrix as `scipy.sparse.save_npz` writes it; or one array, from `numpy.savez`.
    Npz,
    /// Stim's detector error model, with a row for each detector and a column for each error. It
    /// is only read, since a matrix has no probabilities.
    Dem,
    /// Stim's `01`: a shot on each line.
    Stim01,
    /// Stim's `b8`: whole bytes for each shot. It has no width of its own, so it is read only as
    /// right-hand sides.
    B8,
    /// A Pauli string on each line, such as `XZZXI`. Its row is the X part and then the Z part.
    Pauli,
}

impl Format {
    #[doc(hidden)]
    pub const ALL: [Self; 15] = [
        Self::Bits,
        Self::Csv,
        Self::Tsv,
        Self::Json,
        Self::Pbm,
        Self::Mtx,
        Self::Alist,
        Self::AlistRows,
        Self::Dimacs,
        Self::Npy,
        Self::Npz,
        Self::Dem,
        Self::Stim01,
        Self::B8,
        Self::Pauli,
    ];

    /// As `--format` has it.
    #[doc(hidden)]
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Bits => "bits",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::Pbm => "pbm",
            Self::Mtx => "mtx",
            Self::Alist => "alist",
            Self::AlistRows => "alist-rows",
            Self::Dimacs => "dimacs",
            Self::Npy => "npy",
            Self::Npz => "npz",
            Self::Dem => "dem",
            Self::Stim01 => "01",
            Self::B8 => "b8",
            Self::Pauli => "pauli",
        }
    }

    /// The format that a file's ending names, before any `.gz`: its own name, `mm`, `cnf` or `xnf`.
    fn of_path(path: &Path) -> Option<Self> {
        let path = if is_gzip_name(path) { Path::new(path.file_stem()?) } else { path };
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "mm" => Some(Self::Mtx),
            "cnf" | "xnf" => Some(Self::Dimacs),
            name => name.parse().ok(),
        }
    }
}

fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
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
