//! Telling a file's format, and reading it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use flate2::read::MultiGzDecoder;
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

use super::contents::{MatrixFile, Wanted};
use super::source::{Source, content_lines, fields, sniff};
use super::{Format, alist, b8, bits, dem, dimacs, mtx, npy, npz, pauli, pbm, sides};
use crate::matrix::Matrix;

pub(super) const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";

impl MatrixFile {
    /// Reads a stream in `format`, or in the one detected. It may be compressed with gzip.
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
        Reading { given: format, named: None, wanted, budget }.read(&mut input)
    }

    /// [`Self::read`] for a file. Its name tells the formats that have no mark of their own.
    ///
    /// # Errors
    /// As for [`Self::read`]. They name the file.
    pub fn open(
        path: impl AsRef<Path>,
        format: Option<Format>,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Self> {
        use Format::{Alist, B8, Csv, Stim01, Tsv};
        let path = path.as_ref();
        let named =
            Format::of_path(path).filter(|named| [Alist, Csv, Tsv, Stim01, B8].contains(named));
        let reading = Reading { given: format, named, wanted, budget };
        let read = || {
            let mut file = File::open(path)?;
            if super::is_gzip_name(path) && format.or(named) == Some(B8) {
                return reading.read(&mut MultiGzDecoder::new(file));
            }
            reading.read(&mut file)
        };
        read().map_err(|error| error.in_file(path.display()))
    }
}

struct Reading<'a> {
    /// The format that the caller gave, which settles all doubt.
    given: Option<Format>,
    /// The format that the file's name suggests.
    named: Option<Format>,
    wanted: Wanted,
    budget: &'a Budget,
}

impl Reading<'_> {
    fn read(&self, input: &mut dyn Read) -> Result<MatrixFile> {
        let format = self.given.or(self.named);
        let (magic, mut input) = sniff(input)?;
        // Any bytes at all may begin a `b8` file.
        let mut file = if format == Some(Format::B8) {
            MatrixFile::of(b8::read(&mut input, self.wanted.side_len(), self.budget)?)
        } else if magic.starts_with(GZIP_MAGIC) {
            self.read_unpacked(&mut MultiGzDecoder::new(input))?
        } else {
            self.read_unpacked(&mut input)?
        };
        sides::into_columns(&mut file, format, self.wanted, self.budget)?;
        Ok(file)
    }

    fn read_unpacked(&self, input: &mut dyn Read) -> Result<MatrixFile> {
        let (magic, mut input) = sniff(input)?;
        let binary = [(npy::MAGIC, Format::Npy), (npz::MAGIC, Format::Npz)];
        let marked = binary.iter().find(|(mark, _)| magic.starts_with(mark)).map(|known| known.1);
        match self.given.or(marked) {
            Some(Format::Npy) => npy::read(&mut input, self.budget).map(MatrixFile::of),
            Some(Format::Npz) => npz::read(&mut input, self.budget).map(MatrixFile::of),
            _ => self.read_text(Source::new(input, self.budget)?),
        }
    }

    fn read_text(&self, mut source: Source) -> Result<MatrixFile> {
        let format = match (self.given, detect(source.head()?)) {
            (Some(given), _) => given,
            (None, Format::Bits) if matches!(self.wanted, Wanted::Shots(_)) => Format::Stim01,
            (None, Format::Bits) => self.named.unwrap_or(Format::Bits),
            (None, detected) => detected,
        };
        if format != Format::Pbm {
            source.refuse_binary()?;
        }
        if self.given.is_none_or(|given| given == Format::Dem) {
            dem::refuse_circuit(source.head()?)?;
        }
        let file = match format {
            Format::Pauli => pauli::read(&mut source)?,
            Format::Pbm => MatrixFile::of(pbm::read(&mut source)?),
            Format::Mtx => MatrixFile::of(mtx::read(&mut source)?),
            Format::Alist => MatrixFile::of(alist::read(&mut source, self.given.is_some())?),
            Format::AlistRows => {
                MatrixFile::of(alist::read(&mut source, true)?.transpose(self.budget)?)
            }
            Format::Dimacs => dimacs::read(&mut source)?,
            Format::Dem => dem::read(&mut source)?,
            _ => bits::read(&mut source, format, self.wanted)?,
        };
        Ok(MatrixFile { assumptions: source.assumptions, ..file })
    }
}

pub(super) fn detect(head: &[u8]) -> Format {
    let first = content_lines(head).next().and_then(|line| fields(line).next());
    match first.unwrap_or_default() {
        [b'P', b'1'..=b'7'] | [b'P', b'1'..=b'7', b'#', ..] => Format::Pbm,
        [b'%', ..] => Format::Mtx,
        _ if pauli::is_likely(head) => Format::Pauli,
        _ if dimacs::is_likely(head) => Format::Dimacs,
        _ if dem::is_likely(head) => Format::Dem,
        _ if alist::is_likely(head) => Format::Alist,
        _ => Format::Bits,
    }
}

/// A text that cannot be read without assuming something is an error.
impl FromStr for Matrix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let file = MatrixFile::read(text.as_bytes(), None, Wanted::Matrix, &Budget::new())?;
        Ok(file.settled()?.matrix)
    }
}
