//! Which format a file's name gets, and which files a matrix may replace.

use std::io::Read;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file::{FileKind, Inputs, Output};

use super::read::detect;
use super::source::content_lines;
use super::{Format, is_gzip_name, npy, npz};
use crate::bits::BitVec;
use crate::matrix::Matrix;

/// A file that a matrix may be written to.
#[derive(Debug)]
pub struct MatrixOutput {
    output: Output,
    format: Format,
}

impl MatrixOutput {
    /// Claims `path` for `format`, or for the one that its name ends in, or for bits.
    ///
    /// # Errors
    /// If the name promises a format that it would not get, or the file may not be replaced.
    pub fn claim(path: &Path, format: Option<Format>, inputs: &Inputs) -> Result<Self> {
        let named = Format::of_path(path).filter(|&named| named != Format::Dem);
        let format = format.or(named).unwrap_or(Format::Bits);
        let mut kind = format.kind();
        if is_gzip_name(path) {
            if let Some(cause) = kind.refuses_name(&path.with_extension("")) {
                return Err(Error::invalid(cause).in_file(path.display()));
            }
            kind = COMPRESSED;
        }
        Ok(Self { output: Output::claim(path, &kind, inputs)?, format })
    }

    /// What will be written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Writes the matrix, with any right-hand side, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or the budget runs out.
    pub fn write(&self, matrix: &Matrix, side: Option<&BitVec>, budget: &Budget) -> Result<()> {
        self.output.write(budget, |file| {
            if !is_gzip_name(self.output.path()) {
                return matrix.write_system(side, file, self.format);
            }
            let mut packer = GzEncoder::new(file, flate2::Compression::fast());
            matrix.write_system(side, &mut packer, self.format)?;
            packer.try_finish()
        })
    }
}

const COMPRESSED: FileKind = FileKind {
    name: "a compressed matrix",
    endings: &["gz"],
    begins_like: |start| {
        let mut inner = Vec::new();
        // The stream is cut short, which leaves what was unpacked.
        _ = MultiGzDecoder::new(start).take(1 << 16).read_to_end(&mut inner);
        let mut formats =
            Format::ALL.into_iter().filter(|format| ![Format::Dem, Format::B8].contains(format));
        !inner.is_empty() && formats.any(|format| (format.kind().begins_like)(&inner))
    },
};

impl Format {
    fn kind(self) -> FileKind {
        let kind = |name, endings, begins_like| FileKind { name, endings, begins_like };
        match self {
            Self::Bits => kind("a matrix of bits", &["txt", "bits"], is_rows_of_bits),
            Self::Csv => kind("a table of bits", &["csv"], |start| has_only(start, b"01,")),
            Self::Tsv => kind("a table of bits", &["tsv"], |start| has_only(start, b"01")),
            Self::Json => {
                kind("a list of rows of bits", &["json"], |start| has_only(start, b"01,[]"))
            }
            Self::Pbm => {
                kind("a bitmap", &["pbm"], |start| matches!(start, [b'P', b'1' | b'4', ..]))
            }
            Self::Mtx => {
                kind("a Matrix Market file", &["mtx", "mm"], |start| start.starts_with(b"%%Matrix"))
            }
            Self::Alist | Self::AlistRows => {
                kind("an alist", &["alist"], |start| detect(start) == Self::Alist)
            }
            Self::Dimacs => kind("XOR clauses", &["cnf", "xnf", "dimacs"], is_xor_clauses),
            Self::Npy => kind("a numpy array", &["npy"], |start| start.starts_with(npy::MAGIC)),
            Self::Npz => kind("a sparse matrix", &["npz"], is_sparse_archive),
            Self::Dem => kind("a detector error model", &["dem"], |_| false),
            Self::Pauli => {
                kind("Pauli strings", &["txt", "pauli"], |start| detect(start) == Self::Pauli)
            }
            Self::Stim01 => kind("shots", &["01"], |start| has_only(start, b"01")),
            // Any bytes are shots, but real ones are mostly zeros, and are no text.
            Self::B8 => kind("shots", &["b8"], |start| start.iter().any(|&byte| byte < b'\t')),
        }
    }
}

fn has_only(text: &[u8], allowed: &[u8]) -> bool {
    text.iter().all(|byte| byte.is_ascii_whitespace() || allowed.contains(byte))
}

/// A first line of other digits is a size, and then its rows must follow.
fn is_rows_of_bits(start: &[u8]) -> bool {
    let (first, rest) = start.split_at(memchr::memchr(b'\n', start).unwrap_or(start.len()));
    let size: Vec<_> = super::source::fields(first).collect();
    let is_empty = size.len() == 2 && size.contains(&&b"0"[..]);
    let is_size = has_only(first, b"0123456789") && (is_empty || !rest.trim_ascii().is_empty());
    (is_size || has_only(first, b"01")) && has_only(rest, b"01")
}

/// A formula with ordinary clauses is another kind of file.
fn is_xor_clauses(start: &[u8]) -> bool {
    detect(start) == Format::Dimacs && content_lines(start).all(|line| b"cpx".contains(&line[0]))
}

/// Documents and spreadsheets are zip archives too, and `numpy.savez` may hold anything.
fn is_sparse_archive(start: &[u8]) -> bool {
    const FIRST_NAME: usize = 30;
    let name = start.get(FIRST_NAME..).unwrap_or_default();
    let firsts = ["format.npy", "indices.npy", "row.npy", "coords.npy", "offsets.npy"];
    start.starts_with(npz::MAGIC) && firsts.iter().any(|first| name.starts_with(first.as_bytes()))
}
