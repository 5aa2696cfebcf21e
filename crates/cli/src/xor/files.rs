//! Where matrices come from, and where they go.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anstyle::Style;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file::{Inputs, Metered};
use moonring_xor::{BitVec, Format, Matrix, MatrixFile, MatrixOutput, Wanted};

use super::common::Common;
use crate::input;
use crate::output::{Failure, Out, note};

/// The formats that can be read, or those that can be written too.
pub(super) fn formats(to_write: bool) -> impl TypedValueParser<Value = Format> {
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

/// Reads a FILE of the command, and records what its reader assumed.
pub(super) fn read(
    path: &Path,
    format: Option<Format>,
    wanted: Wanted,
    common: &Common,
    budget: &Budget,
) -> Result<MatrixFile> {
    let file = if input::is_stdin(path) {
        stream(path, |input| MatrixFile::read(input, format, wanted, budget))?
    } else {
        MatrixFile::open(path, format, wanted, budget)?
    };
    common.assume(path, &file.assumptions)?;
    Ok(file)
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

    /// Reads FILE or another file of the command.
    pub(super) fn read(
        &self,
        path: &Path,
        wanted: Wanted,
        common: &Common,
        budget: &Budget,
    ) -> Result<MatrixFile> {
        read(path, self.format, wanted, common, budget)
    }

    /// How to name FILE in an error that is about another file too.
    pub(super) fn name_with(&self, other: Option<&Path>) -> String {
        let name = input::name(&self.file);
        other.map_or(name.clone(), |other| format!("{name} and {}", input::name(other)))
    }

    /// Refuses a second FILE that is standard input as well.
    pub(super) fn beside<'a>(&self, others: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let piped = others.into_iter().filter(|path| input::is_stdin(path)).count();
        if piped + usize::from(input::is_stdin(&self.file)) > 1 {
            return Err(Error::invalid("only one of the files can be standard input"));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub(super) struct Output {
    /// Write the resulting matrix here, in the format that the name ends in, such as .mtx, .csv or
    /// .alist.gz; else as bits
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format to write or print it in
    #[arg(long, value_name = "FORMAT", value_parser = formats(true))]
    out_format: Option<Format>,
}

impl Output {
    /// Where the result will go, if it may go there.
    pub(super) fn claim<'a>(
        &self,
        input: &Input,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Target<'_>> {
        let others: Vec<_> = others.into_iter().collect();
        input.beside(others.iter().copied())?;
        let path = self.out.as_deref().filter(|path| !input::is_stdin(path));
        let inputs = Inputs::new(others.into_iter().chain([input.file.as_path()]));
        let file =
            path.map(|path| MatrixOutput::claim(path, self.out_format, &inputs)).transpose()?;
        let format = file.as_ref().map(MatrixOutput::format).or(self.out_format);
        Ok(Target { file: path.zip(file), format: format.unwrap_or(Format::Bits), side: None })
    }

    pub(super) fn is_asked(&self) -> bool {
        self.out.is_some() || self.out_format.is_some()
    }
}

/// A file or standard output, ready for a matrix.
pub(super) struct Target<'a> {
    file: Option<(&'a Path, MatrixOutput)>,
    pub(super) format: Format,
    /// The right-hand side that goes with the matrix.
    pub(super) side: Option<BitVec>,
}

impl Target<'_> {
    /// Whether comments may be printed, as they may beside bits.
    pub(super) fn allows_comments(&self) -> bool {
        self.file.is_some() || self.format == Format::Bits
    }

    /// Writes the file, if one was asked for.
    pub(super) fn save(
        &self,
        matrix: &Matrix,
        common: &Common,
        out: &mut Out,
    ) -> Result<(), Failure> {
        let Some((_, file)) = &self.file else { return Ok(()) };
        let Err(error) = file.write(matrix, self.side.as_ref(), &common.budget()) else {
            return Ok(());
        };
        common.conclude(out, Some(&error))?;
        Err(error.into())
    }

    /// Prints the matrix, or where it went.
    pub(super) fn show(&self, matrix: &Matrix, common: &Common, out: &mut Out) -> io::Result<()> {
        if let Some((path, _)) = self.file {
            common.open("wrote", Style::new(), out)?;
            let side = if self.side.is_some() { " and its right-hand side" } else { "" };
            return writeln!(out, " {}{side} to {}", matrix.shape(), input::name(path));
        }
        match (common.is_unconfirmed(), self.allows_comments()) {
            (true, true) => writeln!(out, "# unconfirmed")?,
            (true, false) => note("this matrix is unconfirmed"),
            (false, _) => {}
        }
        matrix.write_system(self.side.as_ref(), Metered::new(out, &common.budget()), self.format)
    }
}
