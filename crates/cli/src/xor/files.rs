//! Where matrices come from, and where they go.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file::Metered;
use moonring_xor::format::Format;
use moonring_xor::format::contents::{MatrixFile, Wanted};
use moonring_xor::matrix::Matrix;

use super::common::Common;
use crate::input;
use crate::output::{Failure, Out, protect_inputs};

/// The formats that can be read, or those that can be written too.
fn formats(to_write: bool) -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.into_iter().filter(|&format| !to_write || format != Format::Dem);
    PossibleValuesParser::new(formats.map(Format::name)).try_map(|name| name.parse::<Format>())
}

/// What `read` makes of a FILE as a stream. Errors name the file.
pub(super) fn stream<T>(path: &Path, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
    let result = if input::is_stdin(path) {
        read(&mut io::stdin().lock())
    } else {
        File::open(path).map_err(Error::from).and_then(|mut file| read(&mut file))
    };
    result.map_err(|error| error.in_file(input::name(path)))
}

#[derive(clap::Args)]
pub(super) struct Input {
    /// The matrix; `-` is standard input
    #[arg(default_value = "-")]
    pub(super) file: PathBuf,
    /// The format of the matrix [default: detected]
    #[arg(long, value_parser = formats(false))]
    format: Option<Format>,
}

impl Input {
    pub(super) fn matrix(&self, common: &Common, budget: &Budget) -> Result<Matrix> {
        Ok(self.read(&self.file, Wanted::Matrix, common, budget)?.matrix)
    }

    /// Reads FILE or another file of the command. `--format` is not about right-hand sides.
    pub(super) fn read(
        &self,
        path: &Path,
        wanted: Wanted,
        common: &Common,
        budget: &Budget,
    ) -> Result<MatrixFile> {
        let format = self.format_of(path).filter(|_| !matches!(wanted, Wanted::Sides(_)));
        let file = stream(path, |input| MatrixFile::read(input, format, wanted, budget))?;
        common.assume(path, &file.assumptions)?;
        Ok(file)
    }

    /// An alist has no mark of its own, so its extension is believed.
    fn format_of(&self, path: &Path) -> Option<Format> {
        self.format.or(Format::of_path(path).filter(|format| *format == Format::Alist))
    }

    /// How to name FILE in an error that is about another file too.
    pub(super) fn name_with(&self, other: Option<&Path>) -> String {
        let name = input::name(&self.file);
        other.map_or(name.clone(), |other| format!("{name} and {}", input::name(other)))
    }

    /// Refuses a second FILE that is standard input as well.
    pub(super) fn beside(&self, other: Option<&Path>) -> Result<()> {
        if input::is_stdin(&self.file) && other.is_some_and(input::is_stdin) {
            return Err(Error::invalid("only one of the two files can be standard input"));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// Write the resulting matrix here, in the format of the extension: .pbm, .mtx, .alist, .cnf,
    /// .npy, .npz, else bits
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format to write or print it in, whatever the extension
    #[arg(long, value_name = "FORMAT", value_parser = formats(true))]
    out_format: Option<Format>,
}

impl Output {
    fn path(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| !input::is_stdin(path))
    }

    pub(super) fn protect(&self, input: &Input, other: Option<&Path>) -> Result<()> {
        input.beside(other)?;
        let inputs = other.into_iter().chain([input.file.as_path()]);
        self.path().map_or(Ok(()), |path| protect_inputs(path, inputs))
    }

    pub(super) fn is_asked(&self) -> bool {
        self.out.is_some() || self.out_format.is_some()
    }

    /// Whether the matrix is printed as bits, where comments may go beside it.
    pub(super) fn allows_comments(&self) -> bool {
        self.path().is_some() || self.out_format.is_none_or(|format| format == Format::Bits)
    }

    /// Writes the file, if one was asked for.
    pub(super) fn save(
        &self,
        matrix: &Matrix,
        common: &Common,
        out: &mut Out,
    ) -> Result<(), Failure> {
        let save = |path| matrix.save_within(path, self.out_format, &common.budget());
        let Some(Err(error)) = self.path().map(save) else { return Ok(()) };
        common.conclude(out, Some(&error))?;
        Err(error.into())
    }

    /// Prints the matrix, or where it went.
    pub(super) fn show(
        &self,
        matrix: &Matrix,
        common: &Common,
        out: &mut Out,
    ) -> Result<(), Failure> {
        match self.path() {
            Some(path) => writeln!(out, "wrote {} to {}", matrix.shape(), input::name(path))?,
            None => matrix.write(
                Metered::new(out, &common.budget()),
                self.out_format.unwrap_or(Format::Bits),
            )?,
        }
        Ok(())
    }
}
